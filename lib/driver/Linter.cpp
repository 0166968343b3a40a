#include "lib/driver/Linter.h"
#include "lib/driver/Build.h"
#include "lib/driver/Inspection.h"
#include "lib/driver/KnownShare.h"
#include "lib/driver/Preview.h"
#include "lib/driver/Survey.h"
#include "lib/driver/gate/Gate.h"
#include "lib/driver/gate/ReportFile.h"
#include "lib/driver/gate/Suppressions.h"
#include "lib/driver/link/CrossFile.h"
#include "lib/driver/project/CheckList.h"
#include "lib/driver/repair/Commit.h"
#include "lib/driver/repair/Fixer.h"
#include "lib/driver/repair/Merge.h"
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
        Surveyed(Planned, Run, Units, Results),
        Joined(Asked, Run, Units, Results),
        Keeper(Asked, Planned, Units, Results), Destination(Asked) {}

  Error analyse();
  Error fix();
  Expected<ExitStatus> report();
  Expected<ExitStatus> inspect();

private:
  Error prepare(ArrayRef<Unit> Sources);
  Expected<std::optional<ChangeSet>> changes() const;
  Error rejectEmptyRun() const;
  Error join();
  void noteFailures();
  void gather();

  const Settings &Asked;
  Plan Planned;
  Runner Run;
  std::vector<Unit> Units;
  std::vector<UnitResult> Results;
  Survey Surveyed;
  CrossFile Joined;
  Review Current;
  /// The findings that --fix has removed.
  std::vector<Finding> Repaired;
  Gate Keeper;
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
  return rootAround(folderOf(First));
}

/// Does all that can fail before the long wait.
Error Linter::prepare(ArrayRef<Unit> Sources) {
  Whole.Root = rootOf(Sources, Asked);
  if (!Asked.TraceFolder.empty())
    if (const std::error_code Failed =
            sys::fs::create_directories(Asked.TraceFolder))
      return createFileError(Asked.TraceFolder, Failed);
  if (Error Failed = Keeper.open(Whole.Root))
    return Failed;
  return Destination.open();
}

/// Without a value, every unit is analysed.
Expected<std::optional<ChangeSet>> Linter::changes() const {
  if (Asked.ChangedSince.empty())
    return std::nullopt;
  Expected<ChangeSet> Changed =
      ChangeSet::since(Asked.ChangedSince, Whole.Root);
  if (!Changed)
    return Changed.takeError();
  const std::string Cause = Changed->affectingAll(Planned.project());
  if (Cause.empty())
    return std::move(*Changed);
  printNote("'" + shortPath(Cause) + "' changed, which can affect every file");
  return std::nullopt;
}

/// A run that analyses nothing passes only if the user can have meant that.
Error Linter::rejectEmptyRun() const {
  const Selection &Chosen = Planned.selection();
  if (!Units.empty() || !Chosen.Unreadable.empty())
    return Error::success();
  if (Surveyed.sparedUnaffected()) {
    printNote("no change since '" + Asked.ChangedSince + "' affects a source");
    return Error::success();
  }
  if (Surveyed.sparedUnchecked())
    return createStringError("no checks are enabled; see --list-checks");
  // A hook passes whichever files a commit touches.
  if (!Asked.Paths.empty() && none_of(Asked.Paths, [](const std::string &Path) {
        return sys::fs::is_directory(Path);
      }))
    return Error::success();
  const std::vector<Omission> LeftOut = Surveyed.omissions({});
  printOmissions(LeftOut, Asked.Verbose);
  return createStringError(
      "found no CUDA sources to analyse" +
      (LeftOut.empty() ? ""
                       : ", apart from " + counted(LeftOut.size(), "file") +
                             " left out or excluded"));
}

Error Linter::join() {
  if (!Joined.isNeeded())
    return Error::success();
  std::vector<Unit> Spare = Surveyed.takeSpare(), Unasked;
  if (Error Failed = Planned.unasked().moveInto(Unasked))
    return Failed;
  StringSet<> Present;
  for (const Unit &Each : Units)
    Present.insert(Each.Cmd.File);
  erase_if(Unasked,
           [&](const Unit &U) { return Present.contains(U.Cmd.File); });
  for (const std::string &File :
       Joined.start(std::move(Spare), std::move(Unasked),
                    !Planned.database().empty() && Asked.Excluded.empty()))
    Surveyed.addProxy(File);
  return Error::success();
}

void Linter::noteFailures() {
  Totals.Failures = Planned.selection().Unreadable;
  for (const auto &[Subject, Result] : zip_equal(Units, Results)) {
    const std::string &File = Subject.Cmd.File;
    if (!Result.Problems.empty() &&
        (Totals.Failures.empty() || Totals.Failures.back().File != File))
      Totals.Failures.push_back(
          {File, Result.Problems.front(), Result.ProblemNotes});
  }
}

Error Linter::analyse() {
  if (Error Failed = Planned.prepare())
    return Failed;
  std::vector<Unit> Sources;
  if (Error Failed = Planned.sources().moveInto(Sources))
    return Failed;
  if (Error Failed = prepare(Sources))
    return Failed;
  std::optional<ChangeSet> Changed;
  if (Error Failed = changes().moveInto(Changed))
    return Failed;
  if (Error Failed = Surveyed.analyse(std::move(Sources), std::move(Changed)))
    return Failed;
  if (Error Failed = rejectEmptyRun())
    return Failed;
  if (Error Failed = join())
    return Failed;
  Keeper.configure(Units);
  if (Error Failed = Destination.claim(Results, Planned.project()))
    return Failed;
  Surveyed.setAsideUnwanted();
  noteFailures();
  Current = review(Results, Planned, {});
  Totals.Files = Surveyed.fileCount();
  Totals.LeftOut = Surveyed.omissions(Current.Findings);
  for (const StringRef Glob : Planned.project().idleExclusions())
    printNote("--exclude '" + Glob + "' matches nothing in the project");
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
  const auto ShowsFixes = [](Format Chosen) {
    return Chosen == Format::Pretty || Chosen == Format::Html;
  };
  for (Finding &Found : concat<Finding>(Repaired, Current.Findings)) {
    if (Found.Suppressed)
      continue;
    if (Found.Baselined && !Found.Fixed) {
      ++Totals.Baselined;
      continue;
    }
    if (!Whole.Findings.empty() && absorb(Whole.Findings.back(), Found))
      continue;
    ++Totals.Findings;
    Totals.Advisory += Found.Advisory && !Found.Fixed;
    if (!Found.Fixed && !Found.Fix.Edits.empty()) {
      if (ShowsFixes(Asked.ScreenFormat) || ShowsFixes(Asked.ReportFormat))
        Found.Preview = previewOf(Found.Fix);
      if (Found.Fix.Level == Safety::Safe)
        Totals.SafeFixes += !Asked.Diff;
      else
        Totals.UnsafeFixes += !Asked.Diff || !Asked.UnsafeFixes;
    }
    Whole.Findings.push_back(std::move(Found));
  }
  Totals.Share = knownShareOf(Results);
  if (Asked.Verbose)
    noteCappedWork(Results);
  const std::string Manual = manualAddress();
  for (const std::string &Name : checkNames())
    Whole.Rules.push_back(
        {Name, checkPage(Name), Manual + "/checks/" + Name + ".md"});
  Whole.Rules.push_back(
      {UnusedNoLint.str(), unusedNoLintPage(), Manual + "/ci.md"});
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
  printReport(Asked.Diff ? errs() : outs(), Whole, Asked.ScreenFormat);
  outs().flush();
  printOmissions(Totals.LeftOut, Asked.Verbose);
  printSummary(errs(), Totals,
               !Asked.Verbose && (Asked.ScreenFormat == Format::Pretty ||
                                  Asked.ScreenFormat == Format::Statistics));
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

Expected<ExitStatus> Linter::inspect() {
  printFailures(errs(), Totals.Failures, /*Brief=*/false);
  if (Error Failed = thrust_tidy::inspect(Asked, Joined))
    return Failed;
  return Totals.Failures.empty() || Asked.AllowPartial ? ExitStatus::Clean
                                                       : ExitStatus::Failure;
}

Expected<ExitStatus> lint(const Settings &Asked) {
  Linter Job(Asked);
  if (Error Failed = Job.analyse())
    return Failed;
  if (Asked.inspects())
    return Job.inspect();
  if (Asked.Fix || Asked.Diff)
    if (Error Failed = Job.fix())
      return Failed;
  return Job.report();
}

} // namespace thrust_tidy
