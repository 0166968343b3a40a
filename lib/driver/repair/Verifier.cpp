#include "lib/driver/repair/Verifier.h"
#include "lib/report/Text.h"
#include "llvm/ADT/STLExtras.h"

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

void Verifier::compile(ArrayRef<size_t> Indices, const Overlay &Changes) {
  std::vector<size_t> New;
  std::vector<const Unit *> Subjects;
  for (const size_t Index : Indices)
    if (Compiled.count(stateOf(Index, Changes)) == 0) {
      New.push_back(Index);
      Subjects.push_back(&Units[Index]);
    }
  for (auto &&[Index, Result] : zip_equal(New, Run.compile(Subjects, Changes)))
    Compiled[stateOf(Index, Changes)] = std::move(Result);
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

std::map<size_t, std::string>
Verifier::harmed(const Overlay &Changes, const std::set<std::string> &Edited) {
  std::map<size_t, std::string> Reasons;
  const auto Unverifiable = [&](size_t Index) {
    Reasons[Index] = "'" + shortPath(Units[Index].Cmd.File) +
                     "' cannot be parsed to its end to try it";
  };
  std::vector<size_t> Affected;
  for (const auto &[Index, Result] : enumerate(Results)) {
    if (!readsAny(Result, Edited))
      continue;
    if (Result.Aborted)
      Unverifiable(Index);
    else
      Affected.push_back(Index);
  }
  compile(Affected, Changes);
  erase_if(Affected, [&](size_t Index) {
    return Compiled[stateOf(Index, Changes)].Problems.empty();
  });
  compile(Affected, {});
  for (const size_t Index : Affected) {
    const UnitResult &After = Compiled[stateOf(Index, Changes)];
    const Message *Added = addedError(Compiled[stateOf(Index, {})], After);
    if (Added && Added->Line != 0)
      Reasons[Index] = "'" + shortPath(Units[Index].Cmd.File) +
                       "' would not compile with it (" + Added->Text + ")";
    else if (Added || After.Aborted)
      Unverifiable(Index);
  }
  return Reasons;
}

} // namespace thrust_tidy
