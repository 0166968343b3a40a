// The part of Replay that tells a repair on which stream to run an algorithm.

#include "lib/analysis/stream/Replay.h"
#include "llvm/ADT/STLExtras.h"

namespace thrust_tidy::stream {

bool Replay::holdsStill(const Activation &F, Reg Value) const {
  llvm::DenseSet<unsigned> Needed{Value};
  bool Holds = true;
  const auto Need = [&](Reg Result, std::initializer_list<Reg> Operands) {
    if (Needed.contains(Result))
      Needed.insert(Operands.begin(), Operands.end());
  };
  // A register is set before it is used.
  for (const Block &Each : llvm::reverse(F.At.Inside->Code->Blocks))
    for (const Fact &Any : llvm::reverse(Each.Facts))
      std::visit(
          Match{[&](const Load &S) {
                  if (Needed.contains(S.Result)) {
                    Holds &=
                        load(F.Registers[S.Address]) == F.Registers[S.Result];
                    Needed.insert(S.Address);
                  }
                },
                [&](const Call &S) { Holds &= !Needed.contains(S.Result); },
                [&](const Member &S) { Need(S.Result, {S.Object}); },
                [&](const Advance &S) { Need(S.Result, {S.Pointer, S.Index}); },
                [&](const Compute &S) { Need(S.Result, {S.Left, S.Right}); },
                [&](const Select &S) {
                  Need(S.Result, {S.Condition, S.IfTrue, S.IfFalse});
                },
                [&](const Decay &S) { Need(S.Result, {S.Pointer}); },
                [&](const Retype &S) { Need(S.Result, {S.Pointer}); },
                [&](const Mark &S) { Need(S.Result, {S.Pointer}); },
                [&](const Mention &S) { Need(S.Result, {S.Value}); },
                [](const auto & /*Fixed*/) {}},
          Any);
  return Holds;
}

void Replay::place(const Activation &F, NodeId Algorithm, Datum Data) {
  const Space In = Data.points() ? spaceOf(Data.Region) : Space::Unknown;
  if (In == Space::Host)
    return;
  // No caller has work on what the run has allocated.
  const bool IsOwn =
      In != Space::Unknown && !memoryOf(wholeOf(Data.Region)).IsGlobal;
  Placement &Found = Placements.emplace_back(Placement{Algorithm});
  if (Capturing)
    return;
  Found.FitsDefaultStream = Running.isCoveredBy(busy(F, NullReg), IsOwn);
  // A stream that the callers pass is taken to be that of their data.
  forEach<Load>(*F.At.Inside->Code, [&](unsigned /*Block*/, const Load &Name) {
    const Datum Handle = F.Registers[Name.Result];
    if (Name.Node && Handle.Is != Datum::Number && !Handle.isNameless() &&
        llvm::any_of(
            Running.streams(),
            [&](const Backlog::Busy &Each) { return Each.Handle == Handle; }) &&
        holdsStill(F, Name.Result) &&
        Running.isCoveredBy(busy(F, Name.Result),
                            IsOwn || streamOf(F, Name.Result) == AnyStream))
      Found.Names.push_back(Name.Node);
  });
}

} // namespace thrust_tidy::stream
