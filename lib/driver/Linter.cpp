#include "lib/driver/Linter.h"
#include "lib/driver/repair/Commit.h"
#include "lib/driver/repair/Fixer.h"
#include "lib/report/Patch.h"
#include "lib/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace thrust_tidy {

namespace {

class Linter {
public:
  explicit Linter(const Settings &Asked)
      : Asked(Asked), Planned(Asked), Run(Asked, Planned.scanner()) {}

  Error analyse();
  Error fix();
  ExitStatus report();

private:
  Error check(Expected<std::vector<Unit>> More);
  void noteFailures();

  const Settings &Asked;
  Plan Planned;
  Runner Run;
  std::vector<Unit> Units;
  std::vector<UnitResult> Results;
  Review Current;
  Summary Totals;
};

} // namespace

Error Linter::check(Expected<std::vector<Unit>> More) {
  if (!More)
    return More.takeError();
  const auto Subjects = to_vector_of<const Unit *>(make_pointer_range(*More));
  if (Units.empty() && !More->empty() &&
      all_of(*More, [](const Unit &U) { return U.Options.Checks->empty(); }))
    return createStringError("no checks are enabled; see --list-checks");
  append_range(Results, Run.check(Subjects, {}));
  append_range(Units, *More);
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
  if (Error Failed = check(Planned.sources()))
    return Failed;
  StringSet<> Read;
  for (const UnitResult &Result : Results)
    for (const SourceFile &Source : Result.Sources)
      Read.insert(Source.Path);
  if (Error Failed = check(Planned.leftovers(Read)))
    return Failed;
  if (Units.empty() && Asked.Excluded.empty())
    return createStringError("found no CUDA sources to analyse");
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
  Fixer Repairs(Planned, Run, Units, Results,
                Asked.UnsafeFixes ? Safety::Unsafe : Safety::Safe);
  Repairs.fixAll(Current);
  Totals.Fixed = Repairs.fixed().size();
  Totals.ChangedFiles = Repairs.changes().size();
  Totals.OnlyPatch = Asked.Diff;
  if (Asked.Diff) {
    printChanges(Repairs.originals(), Repairs.changes());
    Current.Findings = Repairs.initial();
    return Error::success();
  }
  noteFailures();
  Current.Findings.insert(Current.Findings.begin(), Repairs.fixed().begin(),
                          Repairs.fixed().end());
  return commit(Repairs.originals(), Repairs.changes());
}

ExitStatus Linter::report() {
  bool Remain = false;
  for (const Finding &Found : Current.Findings) {
    if (Found.Suppressed)
      continue;
    printFinding(Asked.Diff ? errs() : outs(), Found);
    ++Totals.Findings;
    Remain |= !Found.Fixed;
    if (Found.Fixed || Found.Fix.Edits.empty())
      continue;
    if (Found.Fix.Level == Safety::Safe)
      Totals.SafeFixes += !Asked.Diff;
    else
      Totals.UnsafeFixes += !Asked.Diff || !Asked.UnsafeFixes;
  }
  outs().flush();
  printSummary(errs(), Totals);
  if (!Totals.Failures.empty() && !Asked.AllowPartial)
    return ExitStatus::Failure;
  return Remain ? ExitStatus::Findings : ExitStatus::Clean;
}

Expected<ExitStatus> lint(const Settings &Asked) {
  Linter Whole(Asked);
  if (Error Failed = Whole.analyse())
    return Failed;
  if (Asked.Fix || Asked.Diff)
    if (Error Failed = Whole.fix())
      return Failed;
  return Whole.report();
}

} // namespace thrust_tidy
