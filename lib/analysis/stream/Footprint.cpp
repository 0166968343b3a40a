// The part of Replay that finds some of the memory that a kernel is sure to
// use.

#include "lib/analysis/stream/Replay.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace thrust_tidy::stream {

static constexpr int64_t ThreadSteps = 3000;

/// The spans of the thread \p Number of the first row of the grid.
std::vector<Span> Replay::runThread(Activation &F, const Call &Fact,
                                    int64_t Number) {
  const Datum Width = Coordinates[unsigned(Dimension::BlockSize)][0];
  const int64_t PerBlock =
      Width.Is == Datum::Number && Width.Value > 0 ? Width.Value : INT32_MAX;
  const Datum Zero = Datum::of(0);
  Coordinates[unsigned(Dimension::ThreadIndex)] = {Datum::of(Number % PerBlock),
                                                   Zero, Zero};
  Coordinates[unsigned(Dimension::BlockIndex)] = {Datum::of(Number / PerBlock),
                                                  Zero, Zero};
  std::vector<Span> Before = std::exchange(Open->Spans, {});
  const Cells Host = Now;
  const int64_t Left = std::exchange(StepsLeft, ThreadSteps);
  Interpreter::call(F, Fact);
  StepsLeft = Left - (ThreadSteps - StepsLeft) / 8;
  Now = Host;
  return std::exchange(Open->Spans, std::move(Before));
}

/// A kernel that takes one element for each thread, and one count, gets to the
/// last of that many.
void Replay::addLastElements(Activation &F, const Call &Fact, Span Second) {
  llvm::SmallVector<Datum> Counts;
  forEach<Argument>(
      *calleeOf(F, Fact)->At.Inside->Code,
      [&](unsigned /*Block*/, const Argument &Each) {
        if (Each.IsInteger &&
            F.Registers[Fact.Arguments[Each.Position].Value].IsLarge)
          Counts.push_back(F.Registers[Fact.Arguments[Each.Position].Value]);
      });
  if (Counts.size() != 1)
    return;
  const Datum Last =
      shift(Datum::at(Second.Region, *Second.Offset - Second.Bytes),
            compute(Operator::Multiply,
                    compute(Operator::Subtract, Counts[0], Datum::of(1)),
                    Datum::of(Second.Bytes)));
  std::tie(Second.Region, Second.Offset) = std::tie(Last.Region, Last.Value);
  if (Last.Is == Datum::Address)
    Open->Spans.push_back(Second);
}

void Replay::launch(Activation &F, const Call &Fact) {
  // A functor runs for elements that are not known.
  if (!Open || IsOnDevice || !calleeOf(F, Fact) ||
      !calleeOf(F, Fact)->At.Inside->Code->Kernel)
    return;
  const llvm::SaveAndRestore OnDevice(IsOnDevice, true);
  const llvm::SaveAndRestore Registers(F.Registers);
  const llvm::SaveAndRestore Host(Now);
  const auto Enlarge = [](Datum &Each) {
    Each.IsLarge = Each.Is == Datum::Unknown && !Each.isNameless();
  };
  // The first thread is within any count that the host passes.
  for (const Passed &Each : Fact.Arguments) {
    Datum &Given = F.Registers[Each.Value];
    Enlarge(Given);
    for (Cell &Part : Now)
      if (Given.points() && Part.Address.Region == Given.Region)
        Enlarge(Part.Held);
  }
  for (const Dimension Of : {Dimension::BlockSize, Dimension::GridSize})
    for (Datum &Each : Coordinates[unsigned(Of)])
      Enlarge(Each = Shaped == Fact.Node ? Each : fresh());

  const Datum All = compute(Operator::Multiply,
                            Coordinates[unsigned(Dimension::BlockSize)][0],
                            Coordinates[unsigned(Dimension::GridSize)][0]);
  const bool IsCounted = All.Is == Datum::Number;
  if (IsCounted && All.Value < 1)
    return;
  const std::vector<Span> First = runThread(F, Fact, 0);
  llvm::append_range(Open->Spans, First);
  if (IsCounted && All.Value < 2)
    return;
  const std::vector<Span> Second = runThread(F, Fact, 1);
  llvm::append_range(Open->Spans, Second);
  if (!IsCounted) {
    for (const Span &Each : Second)
      if (llvm::any_of(First, [&](const Span &Before) {
            return Before.Inner == Each.Inner && Before.Offset &&
                   Each.Offset == *Before.Offset + Each.Bytes;
          }))
        addLastElements(F, Fact, Each);
    return;
  }

  // The last thread that does as much as the second.
  int64_t Low = 1;
  std::vector<Span> Last;
  for (int64_t High = All.Value, Next = High - 1; Low < Next;
       Next = Low + (High - Low) / 2)
    if (std::vector<Span> Its = runThread(F, Fact, Next);
        !Its.empty() && Its.size() * 2 >= Second.size()) {
      Low = Next;
      Last = std::move(Its);
    } else {
      High = Next;
    }
  // If some threads between the two take the elements between, all are taken
  // to.
  std::vector<std::pair<int64_t, std::vector<Span>>> Probes{
      {Low, std::move(Last)}};
  for (const int64_t Eighths : {1, 3, 4, 5, 7})
    Probes.emplace_back(1 + (Low - 1) * Eighths / 8,
                        runThread(F, Fact, 1 + (Low - 1) * Eighths / 8));
  for (Span Each : Second)
    if (Each.Offset && llvm::all_of(Probes, [&](const auto &Probe) {
          return llvm::any_of(Probe.second, [&](const Span &Other) {
            return Other.Inner == Each.Inner && Other.Region == Each.Region &&
                   Other.Offset ==
                       *Each.Offset + (Probe.first - 1) * Each.Bytes;
          });
        })) {
      Each.Bytes *= Low;
      Open->Spans.push_back(Each);
    }
}

} // namespace thrust_tidy::stream
