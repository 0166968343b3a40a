#include "lib/driver/repair/Verifier.h"
#include "lib/driver/project/Config.h"
#include "lib/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace thrust_tidy {

bool readsAny(const UnitResult &Result, const std::set<std::string> &Files) {
  return any_of(Result.Sources, [&](const SourceFile &Source) {
    return Files.count(Source.Path) != 0;
  });
}

Verifier::State Verifier::stateOf(size_t Index, const Overlay &Changes) const {
  Overlay Read;
  for (const SourceFile &Source : Results[Index].Sources)
    if (const auto Changed = Changes.find(Source.Path);
        Changed != Changes.end())
      Read.insert(*Changed);
  return {Index, Read};
}

static ArrayRef<uint64_t> untouchedBy(ArrayRef<Edit> Made,
                                      const UnitResult &Result) {
  const UntouchedInstances &Known = Result.Untouched;
  const auto Parts = [](const Edit &E) {
    return std::tie(E.At.Offset, E.Length, E.Text, E.At.File);
  };
  const auto IsLocal = [&](const Edit &Change) {
    return !readsAny(Result, {Change.At.File}) ||
           any_of(Known.LocalEdits,
                  [&](const Edit &Own) { return Parts(Own) == Parts(Change); });
  };
  return all_of(Made, IsLocal) ? Known.ByLocalEdits : Known.ByAnyEdit;
}

std::vector<UnitResult> Verifier::compile(ArrayRef<size_t> Indices,
                                          const Overlay &Changes,
                                          ArrayRef<Edit> Made) {
  std::vector<UnitResult *> All, New;
  std::vector<Runner::Trial> Trials;
  for (const size_t Index : Indices) {
    const ArrayRef<uint64_t> Untouched = untouchedBy(Made, Results[Index]);
    const auto [Entry, IsNew] =
        Compiled.try_emplace({stateOf(Index, Changes), Untouched.vec()});
    All.push_back(&Entry->second);
    if (IsNew) {
      New.push_back(&Entry->second);
      Trials.push_back({&Units[Index], Untouched});
    }
  }
  for (auto &&[Place, Result] : zip_equal(New, Run.compile(Trials, Changes)))
    *Place = std::move(Result);
  const auto Errors = make_pointee_range(All);
  return {Errors.begin(), Errors.end()};
}

/// The first error of \p After that \p Before lacks. Edits move errors, so
/// their lines do not count.
static const Message *addedError(const UnitResult &Before,
                                 const UnitResult &After) {
  std::map<std::pair<StringRef, StringRef>, int> Allowed;
  for (const Message &Error : Before.Problems)
    ++Allowed[{Error.At.File, Error.Text}];
  for (const Message &Error : After.Problems)
    if (--Allowed[{Error.At.File, Error.Text}] < 0)
      return &Error;
  return nullptr;
}

static std::string unverifiable(const Unit &Subject) {
  return "'" + shortPath(Subject.Cmd.File) +
         "' cannot be parsed to its end to try it";
}

std::map<size_t, std::string>
Verifier::broken(const Overlay &Changes, const std::set<std::string> &Edited,
                 ArrayRef<Edit> Made) {
  std::map<size_t, std::string> Reasons;
  std::vector<size_t> Affected;
  for (const auto &[Index, Result] : enumerate(Results)) {
    if (!readsAny(Result, Edited))
      continue;
    if (Result.Aborted)
      Reasons[Index] = unverifiable(Units[Index]);
    else
      Affected.push_back(Index);
  }
  std::vector<size_t> Failing;
  std::vector<UnitResult> Failures;
  for (auto &&[Index, After] :
       zip_equal(Affected, compile(Affected, Changes, Made)))
    if (!After.Problems.empty()) {
      Failing.push_back(Index);
      Failures.push_back(std::move(After));
    }
  for (const auto &[Index, Before, After] :
       zip_equal(Failing, compile(Failing, {}, Made), Failures)) {
    const Message *Added = addedError(Before, After);
    if (Added && Added->Line != 0)
      Reasons[Index] = "'" + shortPath(Units[Index].Cmd.File) +
                       "' would not compile with it (" + Added->Text + ")";
    else if (Added || After.Aborted)
      Reasons[Index] = unverifiable(Units[Index]);
  }
  return Reasons;
}

void Verifier::check(ArrayRef<size_t> Indices, const Overlay &Changes) {
  std::vector<size_t> New;
  std::vector<Unit> Subjects;
  for (const size_t Index : Indices)
    if (Checked.count(stateOf(Index, Changes)) == 0) {
      New.push_back(Index);
      Subjects.emplace_back(Units[Index]).Options.Checks =
          llvm::join(checkNames(), ",");
    }
  for (auto &&[Index, Result] : zip_equal(
           New,
           Run.look(to_vector_of<const Unit *>(make_pointer_range(Subjects)),
                    Changes)))
    Checked[stateOf(Index, Changes)] = std::move(Result);
}

/// Why \p After has more findings than \p Before has beside \p Repaired; empty
/// if it has not. Edits move findings and change their words, so those of each
/// check are counted.
static std::string addedFinding(const UnitResult &Before,
                                const UnitResult &After,
                                ArrayRef<const Finding *> Repaired) {
  const auto Place = [](const Finding &F) {
    return std::tie(F.Check, F.Head.At.File, F.Head.At.Offset);
  };
  std::map<std::pair<StringRef, StringRef>, int> Allowed;
  for (const Finding &Old : Before.Findings)
    Allowed[{Old.Check, Old.Head.At.File}] += none_of(
        Repaired, [&](const Finding *F) { return Place(*F) == Place(Old); });
  // No repair takes a release away or adds a product, but one may let a pointer
  // be followed to its end, or an index to its array.
  const auto IsOnlyRevealed = [&](const Finding &New) {
    return (New.Check == "cuda-memory-leak" ||
            New.Check == "cuda-index-overflow") &&
           none_of(Repaired,
                   [&](const Finding *F) { return F->Check == New.Check; });
  };
  for (const Finding &New : After.Findings)
    if (--Allowed[{New.Check, New.Head.At.File}] < 0 && !IsOnlyRevealed(New))
      return "the edited code would have a finding of '" + New.Check + "' (" +
             New.Head.Text + ")";
  return "";
}

std::map<size_t, std::string>
Verifier::harmed(const Overlay &Changes, const std::set<std::string> &Edited,
                 const Overlay &Earlier, ArrayRef<const Finding *> Repaired,
                 ArrayRef<Edit> Made) {
  std::map<size_t, std::string> Reasons = broken(Changes, Edited, Made);
  std::vector<size_t> Compiling;
  for (const auto &[Index, Result] : enumerate(Results))
    if (readsAny(Result, Edited) && Reasons.count(Index) == 0)
      Compiling.push_back(Index);
  check(Compiling, Changes);
  erase_if(Compiling, [&](size_t Index) {
    const UnitResult &After = Checked[stateOf(Index, Changes)];
    if (After.Aborted)
      Reasons[Index] = unverifiable(Units[Index]);
    return After.Aborted || After.Findings.empty();
  });
  check(Compiling, Earlier);
  for (const size_t Index : Compiling)
    if (std::string Reason =
            addedFinding(Checked[stateOf(Index, Earlier)],
                         Checked[stateOf(Index, Changes)], Repaired);
        !Reason.empty())
      Reasons[Index] = std::move(Reason);
  return Reasons;
}

} // namespace thrust_tidy
