#include "lib/driver/Linter.h"
#include "lib/driver/Build.h"
#include "lib/driver/gate/Changes.h"
#include "lib/driver/gate/Gate.h"
#include "lib/driver/gate/ReportFile.h"
#include "lib/driver/gate/Suppressions.h"
#include "lib/driver/link/CrossFile.h"
#include "lib/driver/project/Config.h"
#include "lib/driver/repair/Commit.h"
#include "lib/driver/repair/Fixer.h"
#include "lib/report/Patch.h"
#include "lib/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace thrust_tidy {

namespace {

class Linter {
public:
  explicit Linter(const Settings &Asked)
      : Asked(Asked), Planned(Asked), Run(Asked, Planned.scanner()),
        Joined(Asked, Run, Units, Results),
        Keeper(Asked, Planned, Units, Results), Destination(Asked) {}

  Error analyse();
  Error fix();
  Expected<ExitStatus> report();

private:
  Error prepare(ArrayRef<Unit> Sources);
  Error check(std::vector<Unit> More);
  Error join();
  void noteFailures();
  void gather();

  const Settings &Asked;
  Plan Planned;
  Runner Run;
  std::vector<Unit> Units;
  std::vector<UnitResult> Results;
  CrossFile Joined;
  Review Current;
  /// The findings that --fix has removed.
  std::vector<Finding> Repaired;
  Gate Keeper;
  /// Without a value, every unit is analysed.
  std::optional<ChangeSet> Changed;
  /// The files of the units that no change affects.
  StringSet<> Unaffected;
  /// Their units, which a change in another file can still give a finding.
  std::vector<Unit> Spare;
  ReportFile Destination;
  Report Whole{toolVersion()};
  Summary &Totals = Whole.Totals;
};

} // namespace

/// The repository that the user is in, if the sources are too; else theirs.
static std::string rootOf(ArrayRef<Unit> Sources, const Settings &Asked) {
  const std::string Own = rootAround(realPath("."));
  if (sys::fs::exists(Own + "/.git") &&
      any_of(Sources, [&](const Unit &U) { return isUnder(U.Cmd.File, Own); }))
    return Own;
  std::string First = realPath(Asked.Paths.empty() ? "." : Asked.Paths.front());
  if (Asked.Paths.empty() && !Sources.empty())
    First = Sources.front().Cmd.File;
  return rootAround(
      sys::fs::is_directory(First) ? First : sys::path::parent_path(First));
}

/// Does all that can fail before the long wait.
Error Linter::prepare(ArrayRef<Unit> Sources) {
  Whole.Root = rootOf(Sources, Asked);
  if (Error Failed = Keeper.open(Whole.Root))
    return Failed;
  if (!Asked.ChangedSince.empty()) {
    if (Error Failed =
            ChangeSet::since(Asked.ChangedSince, Whole.Root).moveInto(Changed))
      return Failed;
    const std::string Cause =
        Changed->affectingAll(Planned.project(), Asked.Baseline);
    if (!Cause.empty()) {
      printNote("'" + shortPath(Cause) +
                "' changed, which can affect every file");
      Changed.reset();
    }
  }
  return Destination.open();
}

Error Linter::check(std::vector<Unit> More) {
  if (Units.empty() && !More.empty() &&
      all_of(More, [](const Unit &U) { return U.Options.Checks->empty(); }))
    return createStringError("no checks are enabled; see --list-checks");
  if (Error Failed = Keeper.configure(More))
    return Failed;
  if (Changed)
    erase_if(More, [&](const Unit &Each) {
      const Closure Reached = Planned.scanner().reach(Each.Cmd);
      if (Changed->affects(Each, Reached))
        return false;
      Unaffected.insert(Reached.Files.begin(), Reached.Files.end());
      Spare.push_back(Each);
      return true;
    });
  append_range(
      Results,
      Run.check(to_vector_of<const Unit *>(make_pointer_range(More)), {}));
  append_range(Units, More);
  return Error::success();
}

Error Linter::join() {
  if (!Joined.isNeeded())
    return Error::success();
  std::vector<Unit> Plain = Planned.unrelated(), Unasked;
  if (Error Failed = Keeper.configure(Plain))
    return Failed;
  if (Error Failed = Planned.unasked().moveInto(Unasked))
    return Failed;
  append_range(Spare, Plain);
  Joined.start(std::move(Spare), std::move(Unasked),
               !Planned.database().empty() && Asked.Excluded.empty());
  return Error::success();
}

void Linter::noteFailures() {
  std::set<StringRef> Files;
  Totals.Failures.clear();
  for (const auto &[Subject, Result] : zip_equal(Units, Results)) {
    const std::string &File = Subject.Cmd.File;
    Files.insert(File);
    if (!Result.Problems.empty() &&
        (Totals.Failures.empty() || Totals.Failures.back().File != File))
      Totals.Failures.push_back({File, Result.Problems.front()});
  }
  Totals.Files = Files.size();
}

Error Linter::analyse() {
  if (Error Failed = Planned.prepare())
    return Failed;
  std::vector<Unit> Next;
  if (Error Failed = Planned.sources().moveInto(Next))
    return Failed;
  if (Error Failed = prepare(Next))
    return Failed;
  if (Error Failed = check(std::move(Next)))
    return Failed;
  StringSet<> Read = Unaffected;
  for (const UnitResult &Result : Results)
    for (const SourceFile &Source : Result.Sources)
      Read.insert(Source.Path);
  if (Error Failed = Planned.leftovers(Read).moveInto(Next))
    return Failed;
  if (Error Failed = check(std::move(Next)))
    return Failed;
  if (Units.empty() && !Unaffected.empty())
    printNote("no change since '" + Asked.ChangedSince + "' affects a source");
  else if (Units.empty() && Asked.Excluded.empty())
    return createStringError("found no CUDA sources to analyse");
  if (Error Failed = join())
    return Failed;
  noteFailures();
  Current = review(Results, Planned, {});
  return Error::success();
}

/// The paths start at the current folder, or at the nearest one above it that
/// holds all the files, since `git apply` takes no "..".
static void printChanges(const Overlay &Originals, const Overlay &Changes) {
  const std::string Here = realPath(".");
  StringRef Base = Here;
  for (const std::string &File : make_first_range(Changes))
    while (!isUnder(File, Base))
      Base = sys::path::parent_path(Base);
  if (Base != Here)
    printNote("apply the patch in '" + Base + "'");
  for (const auto &[File, Text] : Changes) {
    std::optional<StringRef> Old;
    if (Originals.count(File) != 0)
      Old = Originals.at(File);
    printPatch(outs(), StringRef(File).drop_front(Base.size()), Old, Text);
  }
}

Error Linter::fix() {
  const std::vector<UnitResult> Before = Results;
  const std::vector<FixGroup> Offered = Current.Fixes;
  Fixer Repairs(Planned, Run, Joined, Units, Results,
                Asked.UnsafeFixes ? Safety::Unsafe : Safety::Safe);
  Repairs.fixAll(
      Current, [&](Review &Round) { Keeper.judge(Round, Repairs.changes()); });
  Totals.Fixed = Repairs.fixed().size();
  Totals.ChangedFiles = Repairs.changes().size();
  Totals.OnlyPatch = Asked.Diff;
  if (Asked.Diff) {
    printChanges(Repairs.originals(), Repairs.changes());
    Current = {Repairs.initial(), Offered};
    Results = Before;
    return Error::success();
  }
  noteFailures();
  Repaired = Repairs.fixed();
  return commit(Repairs.originals(), Repairs.changes());
}

/// Fills the report with the findings to show, and counts them.
void Linter::gather() {
  for (Finding &Found : concat<Finding>(Repaired, Current.Findings)) {
    if (Found.Suppressed)
      continue;
    if (Found.Baselined && !Found.Fixed) {
      ++Totals.Baselined;
      continue;
    }
    ++Totals.Findings;
    Totals.Advisory += Found.Advisory && !Found.Fixed;
    if (!Found.Fixed && !Found.Fix.Edits.empty()) {
      if (Found.Fix.Level == Safety::Safe)
        Totals.SafeFixes += !Asked.Diff;
      else
        Totals.UnsafeFixes += !Asked.Diff || !Asked.UnsafeFixes;
    }
    Whole.Findings.push_back(std::move(Found));
  }
  for (const std::string &Name : checkNames())
    Whole.Rules.push_back({Name, checkPage(Name)});
  Whole.Rules.push_back({UnusedNoLint.str(), unusedNoLintPage()});
  Whole.AllowPartial = Asked.AllowPartial;
}

Expected<ExitStatus> Linter::report() {
  // A report's reader must get all of a fix that several units contribute to.
  for (const FixGroup &Group : Current.Fixes)
    for (const size_t Member : Group.Members)
      if (Repair &Fix = Current.Findings[Member].Fix; !Fix.Edits.empty()) {
        Fix.Edits = Group.Change.Edits;
        Fix.NewFiles = Group.Change.NewFiles;
      }
  if (Error Failed = Keeper.close(Current.Findings, Totals))
    return Failed;
  gather();
  printReport(Asked.Diff ? errs() : outs(), Whole,
              Asked.Output.empty() ? Asked.ReportFormat : Format::Text);
  outs().flush();
  printSummary(errs(), Totals);
  if (Error Failed = Destination.write(Whole))
    return Failed;
  if (!Totals.Failures.empty() && !Asked.AllowPartial)
    return ExitStatus::Failure;
  return all_of(
             Whole.Findings,
             [](const Finding &Found) { return Found.Fixed || Found.Advisory; })
             ? ExitStatus::Clean
             : ExitStatus::Findings;
}

Expected<ExitStatus> lint(const Settings &Asked) {
  Linter Job(Asked);
  if (Error Failed = Job.analyse())
    return Failed;
  if (Asked.Fix || Asked.Diff)
    if (Error Failed = Job.fix())
      return Failed;
  return Job.report();
}

} // namespace thrust_tidy
