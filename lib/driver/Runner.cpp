#include "lib/driver/Runner.h"
#include "lib/driver/cache/Archive.h"
#include "lib/report/Text.h"
#include "llvm/ADT/STLExtras.h"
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

/// Does the jobs that have no result yet.
void Runner::run(StringRef Verb, MutableArrayRef<Job> Jobs,
                 const ResultCache &Cache,
                 function_ref<Outcome(const Job &)> Work) {
  std::vector<Job *> Open;
  for (Job &Each : Jobs)
    if (!Each.Result)
      Open.push_back(&Each);
  HasParsed |= !Open.empty();
  Progress Line(Verb, Open.size());
  runTasks(
      Open.size(), Asked.Bounds,
      [&](size_t I) {
        return traced(Asked,
                      sys::path::filename(Open[I]->Subject->Cmd.File) + "-" +
                          Open[I]->Key.substr(0, 8),
                      [&] {
                        const Outcome Fresh = Work(*Open[I]);
                        Cache.add(Open[I]->Key, Fresh);
                        return pack(Fresh.Result);
                      });
      },
      [&](size_t I, Expected<std::string> Bytes) {
        Open[I]->Result = Bytes ? unpack<UnitResult>(*Bytes).value_or(
                                      aborted("the analysis gave no result"))
                                : aborted(toString(Bytes.takeError()));
        Line.advance();
      });
}

/// Replaces each result that has an edit by that of a parse with no header.
void Runner::confirmEdits(MutableArrayRef<Job> Jobs, ResultCache &Cache,
                          const Overlay &Changes) {
  for (Job &Each : Jobs)
    if (any_of(Each.Result->Findings, [](const Finding &Found) {
          return !Found.Suppressed && !Found.Fix.Edits.empty();
        })) {
      Each.Key = keyOf(Each.Key + " with no header");
      Each.Result = Cache.find(Each.Key);
    }
  run("confirming fixes", Jobs, Cache, [&](const Job &Next) {
    if (Asked.Verbose)
      printNote(shortPath(Next.Subject->Cmd.File) +
                ": parsed again with no header, to confirm its fixes");
    return checkUnit(*Next.Subject, [&](const Unit &Subject, Side Parsed) {
      return checkSide(Subject, Parsed, Changes);
    });
  });
}

std::vector<UnitResult> Runner::check(ArrayRef<const Unit *> Units,
                                      const Overlay &Changes) {
  ResultCache Cache(Entries, Inputs, Changes);
  std::vector<Job> Jobs;
  std::vector<const Unit *> Missed;
  for (const Unit *Subject : Units) {
    const std::string Key = Cache.keyOfCheck(*Subject);
    Jobs.push_back({Key, Subject, Side::Host, Cache.find(Key)});
    if (!Jobs.back().Result)
      Missed.push_back(Subject);
    else if (Asked.Verbose)
      printNote(shortPath(Subject->Cmd.File) + ": found in the cache");
  }
  Headers.prepare(Missed, Scanner);
  run("analysing", Jobs, Cache, [&](const Job &Next) {
    return checkUnit(*Next.Subject, [&](const Unit &Subject, Side Parsed) {
      return Headers.check(Subject, Parsed, Changes);
    });
  });
  if ((Asked.Fix || Asked.Diff) && !Asked.CacheFolder.empty())
    confirmEdits(Jobs, Cache, Changes);
  std::vector<UnitResult> Results;
  for (Job &Done : Jobs)
    Results.push_back(std::move(*Done.Result));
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

std::vector<UnitResult> Runner::compile(ArrayRef<const Unit *> Units,
                                        const Overlay &Changes) {
  ResultCache Cache(Entries, Inputs, Changes);
  std::vector<Job> Jobs;
  for (const Unit *Subject : Units)
    for (const Side Parsed : {Side::Host, Side::Device})
      if (Parsed == Side::Host || Subject->Cmd.Lang == Language::Cuda) {
        const std::string Key = Cache.keyOfCompile(Subject->Cmd, Parsed);
        Jobs.push_back({Key, Subject, Parsed, Cache.find(Key)});
      }
  run("verifying fixes", Jobs, Cache, [&](const Job &Next) {
    return compileSide(Next.Subject->Cmd, Next.Parsed, Changes);
  });
  std::vector<UnitResult> Results;
  for (const Job &Done : Jobs) {
    if (Done.Parsed == Side::Host)
      Results.emplace_back();
    append_range(Results.back().Problems, Done.Result->Problems);
    Results.back().Aborted |= Done.Result->Aborted;
  }
  return Results;
}

} // namespace thrust_tidy
