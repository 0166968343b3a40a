#include "lib/driver/command/Wrapper.h"
#include "lib/driver/Files.h"
#include "lib/driver/command/Translator.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace thrust_tidy {

/// \p Word with the values of "$NAME", "${NAME}" and "${NAME:-DEFAULT}".
static std::string expandVariables(StringRef Word,
                                   const StringMap<std::string> &Assigned) {
  constexpr size_t LongestPath = 4096;
  static const Regex Use("\\$([A-Za-z_][A-Za-z_0-9]*)|"
                         "\\$\\{([A-Za-z_][A-Za-z_0-9]*)(:?[-=]([^}]*))?\\}");
  std::string Result;
  for (SmallVector<StringRef, 5> Parts; Use.match(Word, &Parts);) {
    const StringRef Name = Parts[1].empty() ? Parts[2] : Parts[1];
    const std::string Value = Assigned.contains(Name)
                                  ? Assigned.lookup(Name)
                                  : sys::Process::GetEnv(Name).value_or("");
    const size_t Start = Parts[0].data() - Word.data();
    Result += Word.take_front(Start);
    Result += Value.empty() ? expandVariables(Parts[4], Assigned) : Value;
    Word = Word.drop_front(Start + Parts[0].size());
  }
  return (Result + Word.str()).substr(0, LongestPath);
}

/// The last nvcc that \p Script names; empty if there is none.
static std::string nvccIn(const std::string &Script) {
  constexpr uint64_t LongestScript = 1 << 16;
  uint64_t Size = 0;
  if (sys::fs::file_size(Script, Size) || Size > LongestScript)
    return "";
  const std::string Text = readFileOrEmpty(Script);
  if (!StringRef(Text).starts_with("#!"))
    return "";
  static const Regex OwnFolder(
      "\\$\\(dirname +\"?(\\$0|\\$\\{0\\}|\\$\\((readlink -f|realpath) "
      "+\"?\\$0\"?\\))\"?\\)|\\$\\{0%/\\*\\}");
  StringMap<std::string> Assigned{
      {"THRUST_TIDY_SCRIPT_FOLDER", folderOf(realPath(Script))}};
  std::string Last;
  for (const StringRef Line : split(Text, '\n')) {
    if (Line.ltrim().starts_with("#"))
      continue;
    for (const std::string &Written :
         splitCommand(OwnFolder.sub("${THRUST_TIDY_SCRIPT_FOLDER}", Line))) {
      const std::string Word = expandVariables(Written, Assigned);
      if (const auto [Name, Value] = StringRef(Word).split('=');
          !Value.empty() && !Name.contains('/'))
        Assigned[Name] = Value;
      else if (sys::path::is_absolute(Word) &&
               sys::path::filename(Word).starts_with("nvcc") &&
               sys::fs::can_execute(Word))
        Last = Word;
    }
  }
  return Last;
}

std::vector<std::string> followWrappers(const std::string &Program) {
  std::vector<std::string> Chain;
  for (std::string Next = Program;
       !Next.empty() && none_of(Chain,
                                [&](const std::string &Seen) {
                                  return sys::fs::equivalent(Seen, Next);
                                });
       Next = nvccIn(Next))
    Chain.push_back(Next);
  return Chain;
}

} // namespace thrust_tidy
