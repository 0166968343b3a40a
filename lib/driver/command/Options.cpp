#include "lib/driver/command/Options.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

using namespace llvm;

namespace thrust_tidy {

namespace {

enum class Values : std::uint8_t {
  None,
  One,
  List,
  /// The name is the start of a family of options without values.
  Family,
};

struct NvccOption {
  StringLiteral Long;
  StringLiteral Short;
  Values Takes;
  Effect What;
};

struct HostOption {
  StringLiteral Name;
  Values Takes;
  Effect What;
};

} // namespace

static constexpr NvccOption NvccOptions[] = {
#define OPTION(Long, Short, Takes, What)                                       \
  {Long, Short, Values::Takes, Effect::What},
#include "lib/driver/command/NvccOptions.def"
};

/// The first row that matches counts.
static constexpr HostOption HostOptions[] = {
    {"-D", Values::One, Effect::Define},
    {"-U", Values::One, Effect::Undefine},
    {"-I", Values::One, Effect::Include},
    {"-iquote", Values::One, Effect::Quote},
    {"-isystem", Values::One, Effect::System},
    {"-idirafter", Values::One, Effect::After},
    {"-include-pch", Values::One, Effect::Precompiled},
    {"-include", Values::One, Effect::Force},
    {"-imacros", Values::One, Effect::Force},
    {"--define-macro", Values::One, Effect::Define},
    {"--undefine-macro", Values::One, Effect::Undefine},
    {"--include-directory-after", Values::One, Effect::After},
    {"--include-directory", Values::One, Effect::Include},
    {"--include", Values::One, Effect::Force},
    {"-cxx-isystem", Values::One, Effect::System},
    {"-isysroot", Values::One, Effect::Sysroot},
    {"--sysroot", Values::One, Effect::Sysroot},
    {"-target", Values::One, Effect::Target},
    {"--target", Values::One, Effect::Target},
    {"-x", Values::One, Effect::Language},
    {"-std=", Values::One, Effect::Standard},
    {"--std", Values::One, Effect::Standard},
    {"@", Values::One, Effect::OptionsFile},
    {"--cuda-path", Values::One, Effect::Toolkit},
    {"--cuda-gpu-arch", Values::One, Effect::Architecture},
    {"--offload-arch", Values::One, Effect::Architecture},
    {"-fgpu-rdc", Values::None, Effect::Relocatable},
    {"-fcuda-rdc", Values::None, Effect::Relocatable},
    {"-fopenmp", Values::Family, Effect::OpenMP},
    {"-ftemplate-depth=", Values::One, Effect::TemplateDepth},
    {"-fconstexpr-depth=", Values::Family, Effect::Keep},
    {"-fconstexpr-steps=", Values::Family, Effect::Keep},
    {"-fbracket-depth=", Values::Family, Effect::Keep},
    {"-fchar8_t", Values::None, Effect::Keep},
    {"-fno-char8_t", Values::None, Effect::Keep},
    {"-fsigned-char", Values::None, Effect::Keep},
    {"-funsigned-char", Values::None, Effect::Keep},
    {"-fshort-enums", Values::None, Effect::Keep},
    {"-fshort-wchar", Values::None, Effect::Keep},
    {"-fms-extensions", Values::None, Effect::Keep},
    {"-fno-operator-names", Values::None, Effect::Keep},
    {"-fno-access-control", Values::None, Effect::Keep},
    {"-march=", Values::Family, Effect::Keep},
    {"-mavx256", Values::Family, Effect::Ignore},
    {"-mavx", Values::Family, Effect::Keep},
    {"-msse", Values::Family, Effect::Keep},
    {"-mssse3", Values::None, Effect::Keep},
    {"-mfma", Values::None, Effect::Keep},
    {"-mf16c", Values::None, Effect::Keep},
    {"-nostdinc", Values::Family, Effect::Keep},
    {"-stdlib=", Values::Family, Effect::Keep},
    {"--gcc-toolchain=", Values::Family, Effect::Keep},
    {"--gcc-install-dir=", Values::Family, Effect::Keep},
    {"-Wp,", Values::List, Effect::HostFlags},
    {"-o", Values::One, Effect::Ignore},
    {"-MF", Values::One, Effect::Ignore},
    {"-MT", Values::One, Effect::Ignore},
    {"-MQ", Values::One, Effect::Ignore},
    {"-MJ", Values::One, Effect::Ignore},
    {"-L", Values::One, Effect::Ignore},
    {"-l", Values::One, Effect::Ignore},
    {"-B", Values::One, Effect::Ignore},
    {"-mllvm", Values::One, Effect::Ignore},
    {"--param", Values::One, Effect::Ignore},
    {"-Xclang", Values::One, Effect::FrontEndFlag},
    {"-Xpreprocessor", Values::One, Effect::FrontEndFlag},
    {"--host-only", Values::None, Effect::Ignore},
    {"-Xlinker", Values::One, Effect::Ignore},
    {"-Xassembler", Values::One, Effect::Ignore},
    {"-Xcuda-ptxas", Values::One, Effect::Ignore},
    {"-Xcuda-fatbinary", Values::One, Effect::Ignore},
};

/// The starts of options about warnings, code generation and linking.
static constexpr StringLiteral IgnoredFamilies[] = {"-W",
                                                    "-w",
                                                    "-f",
                                                    "-g",
                                                    "-m",
                                                    "-M",
                                                    "-O",
                                                    "-c",
                                                    "-p",
                                                    "-s",
                                                    "-v",
                                                    "-rdynamic",
                                                    "-nocuda",
                                                    "-nogpu",
                                                    "--cuda-",
                                                    "--no-cuda-",
                                                    "--coverage",
                                                    "--pedantic",
                                                    "-resource-dir="};

/// Splits at the commas that are neither quoted nor escaped.
static std::vector<std::string> splitList(StringRef Text) {
  std::vector<std::string> Items(1);
  bool Quoted = false;
  for (; !Text.empty(); Text = Text.drop_front()) {
    Quoted ^= Text.front() == '"';
    if (Text.front() == ',' && !Quoted) {
      Items.emplace_back();
      continue;
    }
    if (Text.starts_with("\\,"))
      Text = Text.drop_front();
    Items.back() += Text.front();
  }
  return Items;
}

static Option withValue(Values Takes, Effect What,
                        std::optional<StringRef> Joined,
                        ArrayRef<std::string> &Words) {
  if (!Joined && !Words.empty()) {
    Joined = Words.front();
    Words = Words.drop_front();
  }
  Option Result{What, {Joined.value_or("").str()}, !Joined};
  if (Takes == Values::List)
    Result.Values = splitList(Result.Values.front());
  erase(Result.Values, "");
  return Result;
}

static std::optional<Option> takeNvccOption(StringRef Word,
                                            ArrayRef<std::string> &Words) {
  const auto [Name, Value] = Word.drop_front().split('=');
  for (const NvccOption &Known : NvccOptions) {
    if (Name != Known.Short &&
        !(Name.starts_with("-") && Name.drop_front() == Known.Long))
      continue;
    if (Known.Takes == Values::None)
      return Option{Known.What, {Word.str()}};
    return withValue(Known.Takes, Known.What,
                     Word.contains('=') ? std::optional(Value) : std::nullopt,
                     Words);
  }
  // These take their value with no separator, as in -DNAME and -t4.
  for (const NvccOption &Known : NvccOptions)
    if (Known.Short.size() == 1 && Word[1] == Known.Short[0] &&
        (StringRef("DUIlLO").contains(Word[1]) ||
         (Word[1] == 't' && isDigit(Word.back()) && Word.size() <= 4)))
      return withValue(Known.Takes, Known.What, Word.drop_front(2), Words);
  return std::nullopt;
}

static Option takeHostOption(StringRef Word, ArrayRef<std::string> &Words) {
  for (const HostOption &Known : HostOptions) {
    StringRef Rest = Word;
    if (!Rest.consume_front(Known.Name) ||
        (Known.Takes == Values::None && !Rest.empty()))
      continue;
    if (Known.Takes == Values::None || Known.Takes == Values::Family)
      return {Known.What, {Word.str()}};
    if (Rest.empty())
      return withValue(Known.Takes, Known.What, std::nullopt, Words);
    Rest.consume_front("=");
    return withValue(Known.Takes, Known.What, Rest, Words);
  }
  const bool Harmless = !Word.starts_with("-") || Word == "--" ||
                        any_of(IgnoredFamilies, [&](StringRef Family) {
                          return Word.starts_with(Family);
                        });
  return {Harmless ? Effect::Ignore : Effect::Unknown, {Word.str()}};
}

Option takeOption(ArrayRef<std::string> &Words, bool Nvcc) {
  const StringRef Word = Words.front();
  Words = Words.drop_front();
  if (Nvcc && Word.size() > 1 && Word.front() == '-')
    if (std::optional<Option> Taken = takeNvccOption(Word, Words))
      return *Taken;
  return takeHostOption(Word, Words);
}

} // namespace thrust_tidy
