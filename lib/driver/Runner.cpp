#include "lib/driver/Runner.h"
#include "lib/driver/cache/Archive.h"
#include "lib/driver/parse/Analyse.h"
#include "lib/report/Text.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace thrust_tidy {

std::vector<UnitResult> Runner::run(StringRef Verb, size_t Count,
                                    function_ref<UnitResult(size_t)> Task) {
  std::vector<UnitResult> Results(Count);
  Progress Line(Verb, Count);
  runTasks(
      Count, Asked.Bounds, [&](size_t I) { return pack(Task(I)); },
      [&](size_t I, Expected<std::string> Bytes) {
        Results[I] = Bytes ? unpack<UnitResult>(*Bytes).value_or(
                                 aborted("the analysis gave no result"))
                           : aborted(toString(Bytes.takeError()));
        Line.advance();
      });
  return Results;
}

std::vector<UnitResult> Runner::check(ArrayRef<const Unit *> Units,
                                      const Overlay &Changes) {
  return run("analysing", Units.size(), [&](size_t I) {
    return checkUnit(*Units[I], [&](Side Parsed) {
      return checkSide(*Units[I], Parsed, Changes);
    });
  });
}

std::vector<UnitResult> Runner::compile(ArrayRef<const Unit *> Units,
                                        const Overlay &Changes) {
  std::vector<std::pair<size_t, Side>> Parses;
  for (size_t I = 0; I < Units.size(); ++I) {
    Parses.emplace_back(I, Side::Host);
    if (Units[I]->Cmd.Lang == Language::Cuda)
      Parses.emplace_back(I, Side::Device);
  }
  const std::vector<UnitResult> Sides =
      run("verifying fixes", Parses.size(), [&](size_t I) {
        return compileSide(Units[Parses[I].first]->Cmd, Parses[I].second,
                           Changes);
      });
  std::vector<UnitResult> Results(Units.size());
  for (const auto &[Parse, OneSide] : zip_equal(Parses, Sides)) {
    append_range(Results[Parse.first].Problems, OneSide.Problems);
    Results[Parse.first].Aborted |= OneSide.Aborted;
  }
  return Results;
}

} // namespace thrust_tidy
