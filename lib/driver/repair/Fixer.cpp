#include "lib/driver/repair/Fixer.h"
#include "lib/driver/cache/Inputs.h"
#include "lib/driver/repair/Edits.h"
#include "lib/driver/repair/Format.h"
#include "lib/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace thrust_tidy {

/// A fix waits for the next round if it overlaps another, or is behind one.
static constexpr unsigned MaxRounds = 8;

static std::set<std::string> editedBy(ArrayRef<const FixGroup *> Groups) {
  std::set<std::string> Files;
  for (const FixGroup *Group : Groups)
    for (const Edit &Each : Group->Change.Edits)
      Files.insert(Each.At.File);
  return Files;
}

/// Reads the files that \p Group edits. Returns why it cannot edit them.
std::string Fixer::load(const FixGroup &Group) {
  for (const std::string &File : editedBy(&Group)) {
    if (Changes.count(File) == 0 && Originals.count(File) == 0)
      Originals[File] = readFileOrEmpty(File);
    const uint64_t Digest = contentsDigest(
        File, Changes.count(File) != 0 ? Changes[File] : Originals[File]);
    for (const UnitResult &Result : Results)
      for (const SourceFile &Source : Result.Sources)
        if (Source.Digest != Digest && Source.Path == File)
          return "'" + shortPath(File) + "' changed during the run";
  }
  return "";
}

Fixer::Groups Fixer::choose(Review &Current) {
  Groups Chosen;
  std::vector<Edit> All;
  for (const FixGroup &Group : Current.Fixes) {
    if (Group.Change.Level > Allowed)
      continue;
    if (const std::string Reason = load(Group); !Reason.empty())
      Current.withdraw(Group, Reason);
    else if (mergeEdits(All, Group.Change.Edits))
      Chosen.push_back(&Group);
  }
  return Chosen;
}

Overlay Fixer::changesWith(const Groups &Applied) {
  Overlay Files = Changes;
  for (const std::string &File : editedBy(Applied))
    if (Files.count(File) == 0)
      Files[File] = Originals.at(File);
  std::vector<Edit> All;
  for (const FixGroup *Group : Applied) {
    mergeEdits(All, Group->Change.Edits);
    for (const NewFile &Added : Group->Change.NewFiles)
      if (!sys::fs::exists(Added.Path))
        Files.emplace(realPath(Added.Path), Added.Contents);
  }
  applyEdits(All, Files);
  formatEdits(All, Files, StyleProblems);
  return Files;
}

/// Finds the harmful ones among \p Tried by halving, and admits the others.
void Fixer::admit(const Groups &Tried, Groups &Admitted, Review &Current) {
  Groups Together = Admitted;
  append_range(Together, Tried);
  // Insertions at one place go in the order of the findings.
  sort(Together);
  std::vector<const Finding *> Repaired;
  std::vector<Edit> Made;
  for (const FixGroup *Group : Together) {
    append_range(Made, Group->Change.Edits);
    for (const size_t Member : Group->Members)
      Repaired.push_back(&Current.Findings[Member]);
  }
  const auto Harmed = Judge.harmed(changesWith(Together), editedBy(Tried),
                                   Changes, Repaired, Made);
  if (Harmed.empty()) {
    Admitted = Together;
    return;
  }
  if (Tried.size() == 1)
    return Current.withdraw(*Tried.front(), Harmed.begin()->second);
  // The fixes of one harmed unit stay together, so as to parse it seldom.
  Groups Parts = Tried;
  auto Middle = std::stable_partition(
      Parts.begin(), Parts.end(), [&](const FixGroup *Group) {
        return !readsAny(Results[Harmed.begin()->first], editedBy(Group));
      });
  if (Middle == Parts.begin())
    Middle += Parts.size() / 2;
  admit({Parts.begin(), Middle}, Admitted, Current);
  admit({Middle, Parts.end()}, Admitted, Current);
}

void Fixer::recheck(const std::set<std::string> &Edited) {
  std::vector<const Unit *> Stale;
  for (const auto &[Subject, Result] : zip_equal(Units, Results))
    if (readsAny(Result, Edited))
      Stale.push_back(&Subject);
  for (auto &&[Subject, Result] : zip_equal(Stale, Run.check(Stale, Changes)))
    Results[Subject - Units.data()] = std::move(Result);
  Joined.update(Changes);
}

static size_t countAlike(const Finding &Model, ArrayRef<Finding> Findings) {
  return count_if(Findings, [&](const Finding &Other) {
    return Other.Head.Text == Model.Head.Text &&
           Other.Head.At.File == Model.Head.At.File;
  });
}

void Fixer::fixAll(Review &Current, function_ref<void(Review &)> Narrow) {
  // Findings that their fix did not remove must not get it again and again.
  std::vector<Finding> Stubborn;
  for (unsigned Round = 0; Round < MaxRounds; ++Round) {
    Narrow(Current);
    erase_if(Current.Fixes, [&](const FixGroup &Group) {
      const bool Again =
          countAlike(Current.Findings[Group.Members[0]], Stubborn);
      if (Again)
        Current.withdraw(Group, "it was tried and the finding remains");
      return Again;
    });
    Groups Admitted;
    admit(choose(Current), Admitted, Current);
    if (Round == 0)
      Initial = Current.Findings;
    if (Admitted.empty())
      break;
    Changes = changesWith(Admitted);
    recheck(editedBy(Admitted));
    Review Next = review(Results, Planned, Changes);
    for (const FixGroup *Group : Admitted)
      for (const size_t Member : Group->Members) {
        const Finding &Found = Current.Findings[Member];
        const bool Gone = countAlike(Found, Next.Findings) <
                          countAlike(Found, Current.Findings);
        (Gone ? Fixed : Stubborn).emplace_back(Found).Fixed = true;
      }
    Current = std::move(Next);
  }
  for (const std::string &Problem : StyleProblems)
    errs() << "thrust-tidy: the fixes are not formatted: " << Problem << "\n";
}

} // namespace thrust_tidy
