#include "lib/driver/library/Libraries.h"
#include "lib/driver/cache/Archive.h"
#include "lib/driver/library/Builder.h"
#include "lib/driver/library/Fit.h"
#include "lib/driver/library/Sharing.h"
#include "lib/driver/parse/ResultCache.h"
#include "lib/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace thrust_tidy {

namespace {

struct Order {
  Command Cmd;
  Side Parsed = Side::Host;
  std::set<std::string> Includes;
};

} // namespace

/// \p Cmd for a source that only includes libraries.
static Command headerCommand(Command Cmd) {
  Cmd.File = joinPath(VirtualFolder, "libraries.h");
  Cmd.ForcedIncludes.clear();
  return Cmd;
}

/// Portability layers replace the headers that every CUDA source reads.
static bool wrapsRuntime(StringRef Folder) {
  return sys::fs::exists(Folder + "/cuda_runtime.h") ||
         sys::fs::exists(Folder + "/cuda_runtime_api.h");
}

/// The same, without the flags that are only for the user's code. That is a
/// guess, which each parse checks.
static Command sharedCommand(const Command &Full) {
  Command Cmd = headerCommand(Full);
  Cmd.QuoteFolders.clear();
  erase_if(Cmd.IncludeFolders, [](const std::string &Folder) {
    return !holdsCccl(Folder) && !wrapsRuntime(Folder);
  });
  erase_if(Cmd.Macros, [](const std::string &Flag) {
    return !isForLibraries(macroName(Flag));
  });
  return Cmd;
}

static std::string sharedKey(const Command &Cmd, Side Parsed) {
  return keyOf(describeParse(Cmd, Parsed));
}

std::optional<Header> Libraries::load(const std::string &Key,
                                      const Command &Cmd) {
  std::optional<Header> Found = loadHeader(Entries, Key, Cmd);
  return Found && Inputs.unchanged(Found->Contents.InputsKey) ? Found
                                                              : std::nullopt;
}

static std::map<std::string, Order> ordersFor(ArrayRef<const Unit *> Units,
                                              IncludeScanner &Scanner) {
  std::map<std::string, Order> Orders;
  for (const Unit *Subject : Units) {
    if (Subject->Cmd.Lang == Language::C)
      continue;
    const Command Cmd = sharedCommand(Subject->Cmd);
    const Closure Reached = Scanner.reach(Subject->Cmd);
    for (const Side Parsed : {Side::Host, Side::Device}) {
      if (Parsed == Side::Device &&
          !(Reached.DependsOnSide && Cmd.Lang == Language::Cuda))
        continue;
      Order &Wanted =
          Orders.try_emplace(sharedKey(Cmd, Parsed), Order{Cmd, Parsed})
              .first->second;
      for (const Inclusion &Library : Reached.Outside)
        Wanted.Includes.insert(Library.Name);
    }
  }
  return Orders;
}

void Libraries::prepare(ArrayRef<const Unit *> Units, IncludeScanner &Scanner) {
  const std::map<std::string, Order> Orders = ordersFor(Units, Scanner);
  std::vector<std::pair<std::string, Manifest>> Builds;
  for (const auto &[Key, Wanted] : Orders) {
    std::optional<Header> &Current = Shared[Key];
    if (!Current)
      Current = load(Key, Wanted.Cmd);
    Manifest Next = Current ? Current->Contents : Manifest();
    const size_t Had = Next.Includes.size();
    for (const std::string &Name : Wanted.Includes)
      if (!Next.covers(Name) && isSharable(Wanted.Cmd, Name))
        Next.Includes.push_back(Name);
    if (Entries.isWritable() && (!Current || Next.Includes.size() != Had))
      Builds.emplace_back(Key, std::move(Next));
  }
  if (Asked.Verbose && !Builds.empty())
    printNote("precompiling " + counted(Builds.size(), "shared header"));
  Progress Line("precompiling library headers", Builds.size());
  runTasks(
      Builds.size(), Asked.Bounds,
      [&](size_t I) {
        const auto &[Key, Next] = Builds[I];
        buildHeader(Entries, Key, Orders.at(Key).Cmd, Orders.at(Key).Parsed,
                    Next);
        return std::string();
      },
      [&](size_t I, Expected<std::string> Built) {
        // The files are then parsed without it, and tell what is wrong.
        consumeError(Built.takeError());
        const std::string &Key = Builds[I].first;
        Shared[Key] = load(Key, Orders.at(Key).Cmd);
        Line.advance();
      });
}

std::optional<Header>
Libraries::narrow(const Command &Full, Side Parsed,
                  const std::vector<std::string> &Includes) {
  const Command Cmd = headerCommand(Full);
  const std::string Key = keyOf(pack(describeParse(Cmd, Parsed), Includes));
  if (std::optional<Header> Found = load(Key, Cmd);
      Found || !Entries.isWritable())
    return Found;
  buildHeader(Entries, Key, Cmd, Parsed,
              Manifest{Includes, {}, /*InOrder=*/true});
  return load(Key, Cmd);
}

void Libraries::tell(const Unit &Subject, const Twine &What) const {
  if (Asked.Verbose)
    printNote(shortPath(Subject.Cmd.File) + ": " + What);
}

/// Sources that differ only in cheap includes after a large library can share a
/// header.
static std::vector<std::string>
withoutCheapEnd(const Command &Cmd, std::vector<std::string> Includes) {
  const auto IsSharable = [&](StringRef Name) { return isSharable(Cmd, Name); };
  if (!all_of(Includes, IsSharable))
    while (IsSharable(Includes.back()) &&
           !StringRef(Includes.back()).contains('/'))
      Includes.pop_back();
  return Includes;
}

Pass Libraries::check(const Unit &Subject, Side Parsed,
                      const Overlay &Changes) {
  constexpr size_t MaxOwnHeaders = 3;
  std::set<std::vector<std::string>> Tried;
  std::optional<Header> Own;
  const std::optional<Header> *Next =
      &Shared[sharedKey(sharedCommand(Subject.Cmd), Parsed)];
  while (*Next && !(*Next)->AST.Bytes.empty()) {
    const StringRef Kind = Next == &Own ? "its own" : "the shared";
    Verdict Fit;
    Pass Out = checkWithHeader(Subject, Parsed, Changes, **Next, Fit);
    if (Fit.Conflict.empty() && needsPlainShared(Out))
      return Out;
    // An error may be the header's doing, and is worded by what is declared.
    const std::vector<CompileError> Errors =
        Fit.Conflict.empty() ? unexplained(Out) : std::vector<CompileError>();
    if (!Errors.empty())
      Fit.Conflict = Errors.front().Said.Text;
    if (Fit.Conflict.empty()) {
      tell(Subject, "parsed with " + Kind + " header");
      return Out;
    }
    tell(Subject, Kind + " header does not fit: " + Fit.Conflict);
    const std::vector<std::string> Includes =
        withoutCheapEnd(Subject.Cmd, Fit.EarlyIncludes);
    if (!Errors.empty() || Tried.size() == MaxOwnHeaders ||
        !Tried.insert(Includes).second)
      break;
    Own = narrow(Subject.Cmd, Parsed, Includes);
    Next = &Own;
  }
  tell(Subject, "parsed with no header");
  return checkSide(Subject, Parsed, Changes);
}

} // namespace thrust_tidy
