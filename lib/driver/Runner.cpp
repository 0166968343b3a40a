#include "lib/driver/Runner.h"
#include "lib/driver/cache/Archive.h"
#include "lib/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace thrust_tidy {

Runner::Runner(const Settings &Asked, IncludeScanner &Scanner)
    : Asked(Asked), Scanner(Scanner), Entries(Asked.CacheFolder),
      Inputs(Entries), Headers(Asked, Entries, Inputs) {}

Runner::~Runner() {
  if (HasParsed)
    Entries.trim(Asked.CacheMegabytes);
}

/// Runs \p Work, and writes its time trace if that is asked for.
static std::string traced(const Settings &Asked, const Twine &Name,
                          function_ref<std::string()> Work) {
  if (Asked.TraceFolder.empty())
    return Work();
  constexpr unsigned Microseconds = 100;
  timeTraceProfilerInitialize(Microseconds, "thrust-tidy");
  std::string Result = Work();
  if (Error Failed = timeTraceProfilerWrite(
          joinPath(Asked.TraceFolder, (Name + ".json").str()), ""))
    printNote(toString(std::move(Failed)));
  timeTraceProfilerCleanup();
  return Result;
}

Pass Runner::work(const Job &Next, Purpose For, const Preamble *Own,
                  const Overlay &Changes) {
  if (For == Purpose::Compile)
    return Headers.parse(Next.What, For, Own, Changes, [&](Parse &Each) {
      compileSide(Each, Next.Untouched);
    });
  const Unit &Given = *Next.What.Subject;
  return checkUnit(Given, [&](const Unit &Variant) {
    return Headers.parse({&Variant, Next.What.Parsed}, For,
                         &Variant == &Given ? Own : nullptr, Changes,
                         For == Purpose::Check ? checkSide : confirmSide);
  });
}

void Runner::run(ArrayRef<Job> Jobs, Purpose For, const ResultCache &Cache,
                 const Overlay &Changes) {
  HasParsed |= !Jobs.empty();
  const std::vector<const Preamble *> Own = Headers.prepare(
      map_to_vector(Jobs, [](const Job &Each) { return Each.What; }), For,
      Scanner, Changes);
  Progress Line(For == Purpose::Check     ? "analysing"
                : For == Purpose::Confirm ? "confirming fixes"
                                          : "verifying fixes",
                Jobs.size());
  runTasks(
      Jobs.size(), Asked.Bounds,
      [&](size_t I) {
        const Job &Next = Jobs[I];
        return traced(Asked,
                      sys::path::filename(Next.What.Subject->Cmd.File) + "-" +
                          Next.Key.substr(0, 8),
                      [&] {
                        Pass Fresh = work(Next, For, Own[I], Changes);
                        Cache.add(Next.Key, Fresh);
                        Fresh.Read = {};
                        return pack(Fresh);
                      });
      },
      [&](size_t I, Expected<std::string> Bytes) {
        *Jobs[I].Result = Bytes ? unpack<Pass>(*Bytes).value_or(Pass{
                                      aborted("the analysis gave no result")})
                                : Pass{aborted(toString(Bytes.takeError()))};
        Line.advance();
      });
}

/// The sides to parse next. The guess at the first changes no result.
static SmallVector<Side, 2> nextSides(const Passes &Done, const Command &Cmd,
                                      IncludeScanner &Scanner) {
  if (Done.areEnough())
    return {};
  if (Done.Host || Done.Device)
    return {Done.Host ? Side::Device : Side::Host};
  switch (Cmd.Lang == Language::Cuda ? Scanner.reach(Cmd).Naming
                                     : SideNaming::Nowhere) {
  case SideNaming::Nowhere:
    return {Side::Host};
  case SideNaming::InDeviceCode:
    return {Side::Device};
  case SideNaming::Anywhere:
    break;
  }
  return {Side::Host, Side::Device};
}

std::vector<UnitResult> Runner::analyse(ArrayRef<const Unit *> Units,
                                        Purpose For, const Overlay &Changes) {
  ResultCache Cache(Entries, Inputs, Changes);
  const auto KeyOf = [&](const Unit &Subject, Side Parsed) {
    return keyOf(pack(Cache.keyOfCheck(Subject, Parsed), For));
  };
  std::vector<Passes> All(Units.size());
  for (const auto &[Subject, Done] : zip_equal(Units, All)) {
    for (const Side Parsed : {Side::Host, Side::Device})
      if (!Done.areEnough())
        Done.on(Parsed) = Cache.find(KeyOf(*Subject, Parsed));
    if (Asked.Verbose && For == Purpose::Check && Done.areEnough())
      printNote(shortPath(Subject->Cmd.File) + ": found in the cache");
  }
  while (true) {
    std::vector<Job> Jobs;
    for (const auto &[Subject, Done] : zip_equal(Units, All))
      for (const Side Parsed : nextSides(Done, Subject->Cmd, Scanner))
        Jobs.push_back(
            {{Subject, Parsed}, KeyOf(*Subject, Parsed), &Done.on(Parsed)});
    if (Jobs.empty())
      break;
    run(Jobs, For, Cache, Changes);
  }
  std::vector<UnitResult> Results;
  Results.reserve(All.size());
  for (Passes &Done : All)
    Results.push_back(std::move(Done).result());
  return Results;
}

std::vector<UnitResult> Runner::check(ArrayRef<const Unit *> Units,
                                      const Overlay &Changes) {
  std::vector<UnitResult> Results = look(Units, Changes);
  if ((!Asked.Fix && !Asked.Diff) || Asked.CacheFolder.empty())
    return Results;
  // No edit rests on a header that holds more than its source includes.
  std::vector<const Unit *> Editing;
  std::vector<UnitResult *> Places;
  for (const auto &[Subject, Result] : zip_equal(Units, Results))
    if (any_of(Result.Findings, [](const Finding &Found) {
          return !Found.Suppressed && !Found.Fix.Edits.empty();
        })) {
      Editing.push_back(Subject);
      Places.push_back(&Result);
    }
  for (auto &&[Place, Result] :
       zip_equal(Places, analyse(Editing, Purpose::Confirm, Changes)))
    *Place = std::move(Result);
  return Results;
}

void Runner::compute(StringRef Verb, ArrayRef<std::string> Descriptions,
                     function_ref<std::string(size_t)> Work,
                     function_ref<void(size_t, Expected<std::string>)> Done) {
  std::vector<std::pair<size_t, std::string>> Open;
  for (const auto [Index, Description] : enumerate(Descriptions)) {
    std::string Key = keyOf(pack(Description, programKey()));
    if (const std::optional<StoredEntry> Old = Entries.get(Key))
      Done(Index, Old->Bytes.str());
    else
      Open.emplace_back(Index, std::move(Key));
  }
  Progress Line(Verb, Open.size());
  runTasks(
      Open.size(), Asked.Bounds,
      [&](size_t I) {
        std::string Bytes = traced(Asked, "link-" + Open[I].second.substr(0, 8),
                                   [&] { return Work(Open[I].first); });
        Entries.put(Open[I].second, Bytes);
        return Bytes;
      },
      [&](size_t I, Expected<std::string> Bytes) {
        Done(Open[I].first, std::move(Bytes));
        Line.advance();
      });
}

std::vector<UnitResult> Runner::compile(ArrayRef<Trial> Trials,
                                        const Overlay &Changes) {
  ResultCache Cache(Entries, Inputs, Changes);
  std::vector<Passes> All(Trials.size());
  std::vector<Job> Jobs;
  for (const auto &[Each, Done] : zip_equal(Trials, All))
    for (const Side Parsed : {Side::Host, Side::Device}) {
      const Command &Cmd = Each.Subject->Cmd;
      if (Parsed == Side::Device && Cmd.Lang != Language::Cuda)
        continue;
      const std::string Key =
          keyOf(pack(Cache.keyOfCompile(Cmd, Parsed), Each.Untouched.vec()));
      Done.on(Parsed) = Cache.find(Key);
      if (!Done.on(Parsed))
        Jobs.push_back(
            {{Each.Subject, Parsed}, Key, &Done.on(Parsed), Each.Untouched});
    }
  run(Jobs, Purpose::Compile, Cache, Changes);
  std::vector<UnitResult> Results(Trials.size());
  const auto HasNothingNew = [](const std::optional<Pass> &Own) {
    return !Own || (Own->Result.Problems.empty() &&
                    Own->Errors.size() == Own->PrecompiledErrors);
  };
  for (const auto &[Done, Result] : zip_equal(All, Results)) {
    if (!Changes.empty() && HasNothingNew(Done.Host) &&
        HasNothingNew(Done.Device))
      continue;
    for (const Side Parsed : {Side::Host, Side::Device})
      if (const std::optional<Pass> &Own = Done.on(Parsed)) {
        append_range(Result.Problems, Own->Result.Problems);
        Result.Aborted |= Own->Result.Aborted;
        addErrors(Result, Own->Errors);
      }
  }
  return Results;
}

} // namespace thrust_tidy
