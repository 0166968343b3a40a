#include "lib/report/Escape.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace thrust_tidy {

/// Copies \p Text, but for the characters and stray bytes that are unsafe to
/// show, which \p Replace writes.
static void copySafely(raw_ostream &OS, StringRef Text,
                       function_ref<void(StringRef)> Replace) {
  for (size_t At = 0; At < Text.size();) {
    StringRef Character = Text.substr(At, getNumBytesForUTF8(Text[At]));
    if (!json::isUTF8(Character))
      Character = Character.take_front();
    // The runners of GitHub and Azure obey these anywhere in a line.
    const StringRef Before = Text.take_front(At);
    const bool OpensCommand = Character == "[" && (Before.ends_with("##") ||
                                                   Before.ends_with("##vso"));
    if (OpensCommand || sys::unicode::columnWidthUTF8(Character) < 0)
      Replace(Character);
    else
      OS << Character;
    At += Character.size();
  }
}

std::string printable(StringRef Text) {
  std::string Result;
  raw_string_ostream OS(Result);
  copySafely(OS, Text,
             [&](StringRef Unsafe) { OS << (Unsafe == "\t" ? ' ' : '?'); });
  return Result;
}

std::string percentEncoded(StringRef Text, function_ref<bool(char)> IsSpecial) {
  std::string Result;
  for (const char Byte : Text)
    if (Byte == '%' || IsSpecial(Byte))
      Result += '%' + toHex(StringRef(&Byte, 1));
    else
      Result += Byte;
  return Result;
}

std::string percentDecoded(StringRef Text) {
  std::string Result;
  for (size_t At = 0; At < Text.size(); ++At)
    if (uint8_t Byte = 0;
        Text[At] == '%' && At + 2 < Text.size() &&
        tryGetHexFromNibbles(Text[At + 1], Text[At + 2], Byte)) {
      Result += static_cast<char>(Byte);
      At += 2;
    } else {
      Result += Text[At];
    }
  return Result;
}

json::Value jsonText(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

void printDocument(raw_ostream &OS, const json::Value &Document) {
  // Outside of strings, JSON has nothing to replace but its line ends.
  copySafely(OS, formatv("{0:2}\n", Document).str(), [&](StringRef Unsafe) {
    if (Unsafe == "\n") {
      OS << Unsafe;
      return;
    }
    SmallVector<UTF16, 4> Units;
    convertUTF8ToUTF16String(Unsafe, Units);
    for (const UTF16 Unit : Units)
      OS << "\\u" << format_hex_no_prefix(Unit, 4);
  });
}

} // namespace thrust_tidy
