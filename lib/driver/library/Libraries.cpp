#include "lib/driver/library/Libraries.h"
#include "lib/driver/cache/Archive.h"
#include "lib/driver/library/Builder.h"
#include "lib/driver/library/Sharing.h"
#include "lib/driver/parse/ResultCache.h"
#include "lib/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace thrust_tidy {

namespace {

struct Order {
  Command Cmd;
  Side Parsed = Side::Host;
  /// In the order of the first source, which the others are likely to keep.
  SetVector<std::string, std::vector<std::string>, std::set<std::string>>
      Includes;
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

static Bodies bodiesFor(Purpose For) {
  return For == Purpose::Compile ? Bodies::All : Bodies::Users;
}

static std::string sharedKey(const Command &Cmd, Side Parsed, Bodies Kept) {
  return keyOf(pack(describeParse(Cmd, Parsed), Kept));
}

std::optional<Header> Libraries::load(const std::string &Key,
                                      const Command &Cmd) {
  auto Found = loadAST<Manifest>(Entries, Key);
  if (!Found || !Inputs.unchanged(Found->first.InputsKey))
    return std::nullopt;
  return Header{Cmd, std::move(Found->first), std::move(Found->second)};
}

static std::map<std::string, Order>
ordersFor(ArrayRef<Request> Requests, Bodies Kept, IncludeScanner &Scanner) {
  std::map<std::string, Order> Orders;
  for (const auto &[Subject, Parsed] : Requests) {
    if (Subject->Cmd.Lang == Language::C)
      continue;
    const Command Cmd = sharedCommand(Subject->Cmd);
    Order &Wanted =
        Orders.try_emplace(sharedKey(Cmd, Parsed, Kept), Order{Cmd, Parsed})
            .first->second;
    for (const Inclusion &Library : Scanner.reach(Subject->Cmd).Outside)
      Wanted.Includes.insert(Library.Name);
  }
  return Orders;
}

void Libraries::prepareShared(ArrayRef<Request> Requests, Bodies Kept,
                              IncludeScanner &Scanner) {
  const std::map<std::string, Order> Orders =
      ordersFor(Requests, Kept, Scanner);
  std::vector<std::pair<std::string, Manifest>> Builds;
  for (const auto &[Key, Wanted] : Orders) {
    std::optional<Header> &Current = Shared[Key];
    if (!Current)
      Current = load(Key, Wanted.Cmd);
    Manifest Next = Current ? Current->Contents : Manifest();
    Next.Kept = Kept;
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
        noteFailedBuild(Built.takeError(), Asked);
        const std::string &Key = Builds[I].first;
        Shared[Key] = load(Key, Orders.at(Key).Cmd);
        Line.advance();
      });
}

const Header *Libraries::sharedHeader(Request Job, Purpose For) const {
  const auto Found = Shared.find(
      sharedKey(sharedCommand(Job.Subject->Cmd), Job.Parsed, bodiesFor(For)));
  const bool IsUsable = For != Purpose::Confirm && Found != Shared.end() &&
                        Found->second && !Found->second->AST.Bytes.empty();
  return IsUsable ? &*Found->second : nullptr;
}

std::vector<const Preamble *> Libraries::prepare(ArrayRef<Request> Requests,
                                                 Purpose For,
                                                 IncludeScanner &Scanner,
                                                 const Overlay &Changes) {
  if (Asked.CacheFolder.empty())
    return {Requests.size(), nullptr};
  if (For != Purpose::Confirm)
    prepareShared(Requests, bodiesFor(For), Scanner);
  std::vector<Preambles::Need> Needs;
  for (const Request &Job : Requests)
    Needs.push_back({&Job.Subject->Cmd, Job.Parsed, bodiesFor(For),
                     sharedHeader(Job, For)});
  std::vector<const Preamble *> Given = Leads.provide(Needs, Scanner, Changes);

  // One that the shared header does not fit can do without it.
  std::vector<Preambles::Need> Again;
  std::vector<const Preamble **> Places;
  for (const auto &[Need, Own] : zip_equal(Needs, Given))
    if (Own && Need.Shared && !Own->Contents.Refusal.empty() &&
        !Own->Contents.IsFaulty) {
      Again.push_back({Need.Cmd, Need.Parsed, Need.Kept, nullptr,
                       /*WantsAllLibraries=*/For == Purpose::Check});
      Places.push_back(&Own);
    }
  for (const auto &[Place, Own] :
       zip_equal(Places, Leads.provide(Again, Scanner, Changes)))
    if (Own)
      *Place = Own;
  return Given;
}

std::optional<Header>
Libraries::narrow(const Command &Full, Side Parsed,
                  const std::vector<std::string> &Includes) {
  const Command Cmd = headerCommand(Full);
  const std::string Key =
      keyOf(pack(sharedKey(Cmd, Parsed, Bodies::Users), Includes));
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

/// Whether \p Out, which rests on precompiled headers, is as good as any. If
/// not,
/// \p Fit has the reason.
static bool counts(const Pass &Out, Purpose For, Verdict &Fit) {
  if (!Fit.Conflict.empty())
    return false;
  if (For != Purpose::Compile && needsPlainShared(Out))
    return true;
  // An error may be the header's doing, and is worded by what is declared.
  const std::vector<CompileError> Errors = unexplained(Out);
  Fit.HasError = !Errors.empty();
  if (Fit.HasError)
    Fit.Conflict = Errors.front().Said.Text;
  return !Fit.HasError;
}

Pass Libraries::parse(Request Job, Purpose For, const Preamble *Own,
                      const Overlay &Changes, Parser Run) {
  const Unit &Subject = *Job.Subject;
  const StringRef Done = For == Purpose::Check     ? "parsed"
                         : For == Purpose::Confirm ? "parsed again"
                                                   : "compiled";
  Verdict Fit;
  const auto Try = [&](Prefix Start, StringRef Name) -> std::optional<Pass> {
    Fit = {};
    Pass Out = parseAfter(Start, Subject, Job.Parsed, Changes, Fit, Run);
    if ((Start.Libraries || Start.Leads) && !counts(Out, For, Fit)) {
      tell(Subject, Name + " does not fit: " + Fit.Conflict);
      return std::nullopt;
    }
    tell(Subject, Done + " with " + Name +
                      (Job.Parsed == Side::Device ? ", for the device" : ""));
    return Out;
  };

  const Header *Next = sharedHeader(Job, For);
  std::optional<Pass> Out;
  if (Own && !Own->Contents.Refusal.empty())
    tell(Subject, "it has no preamble: " + Own->Contents.Refusal);
  else if (Own && Own->IsOnSharedHeader)
    Out = Try({Next, Own}, "a preamble on the shared header");
  else if (Own)
    Out = Try({nullptr, Own}, "a preamble");
  if (!Out && Next && !Fit.HasError)
    Out = Try({Next}, "the shared header");

  constexpr size_t MaxOwnHeaders = 3;
  std::set<std::vector<std::string>> Tried;
  while (!Out && Next && !Fit.HasError && For == Purpose::Check &&
         Tried.size() < MaxOwnHeaders) {
    const auto [Includes, IsNew] =
        Tried.insert(withoutCheapEnd(Subject.Cmd, Fit.EarlyIncludes));
    const std::optional<Header> Narrow =
        IsNew ? narrow(Subject.Cmd, Job.Parsed, *Includes) : std::nullopt;
    if (!Narrow || Narrow->AST.Bytes.empty())
      break;
    Out = Try({&*Narrow}, "its own header");
  }
  if (!Out)
    Out = Try({}, "no header");
  return std::move(*Out);
}

} // namespace thrust_tidy
