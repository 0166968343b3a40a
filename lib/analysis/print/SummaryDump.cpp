#include "lib/analysis/ir/Structure.h"
#include "lib/analysis/print/Dumps.h"

namespace thrust_tidy::print {

/// ", of 4 * n bytes"; empty unless \p Pointer begins a buffer of a known size.
static std::string extentOf(TermId Pointer, Namer &Names) {
  TermTable &Terms = Names.Solved.Terms;
  const llvm::SmallVector<TermId> Buffers = buffersOf(Pointer, Terms);
  return Buffers.empty()
             ? ""
             : ", with " +
                   Names.term(remainingIn(Buffers.back(), Pointer, Terms)) +
                   " bytes";
}

static void printSummary(llvm::raw_ostream &OS, const solve::Summary &Does,
                         Namer &Names) {
  using namespace solve;
  for (const Demand &U : Does.of<Demands>().Open)
    OS << "  uses " << Names.value(U.Pointer) << " at " << Names.place(U.Node)
       << ": " << describeUse(U.Kind, U.Mode, U.Needs)
       << (U.FlagTests.empty() ? "\n" : ", under a flag\n");
  llvm::MapVector<LocId, TermId> Stored;
  for (const auto &[L, Held] : Does.of<Numbers>().Writes)
    Stored[L] = Held;
  for (const PointsTo::Summary::Write &W : Does.of<PointsTo>().Writes) {
    OS << "  points " << Names.location(W.Loc) << " to " << Names.value(W.Held)
       << extentOf(Stored.lookup(W.Loc), Names) << '\n';
    Stored.erase(W.Loc);
  }
  for (const auto &[L, Held] : Stored)
    if (const std::string Number = Names.term(Held); Number != "?")
      OS << "  sets " << Names.location(L) << " to " << Number << '\n';
    else if (!Does.Interferes ||
             Names.Solved.Heap.object(L).Is != Object::Globals)
      OS << "  changes " << Names.location(L) << '\n';
  for (const Target &Freed : Does.of<Lifetimes>().Frees)
    OS << "  frees " << Names.location(Freed.Loc) << '\n';
  for (const Exposed &Each : Does.Escapes)
    OS << "  hands " << Names.location(Each.Loc) << " to unseen code\n";
  if (Does.Interferes)
    OS << "  runs unseen code\n";
  const TermId Result = Does.of<Numbers>().Result;
  if (!Does.Returns)
    OS << "  does not return\n";
  else if (const Value &Pointer = Does.of<PointsTo>().Result;
           !(Pointer == Value::unknown()))
    OS << "  returns " << Names.value(Pointer) << extentOf(Result, Names)
       << '\n';
  else if (const std::string Number = Names.term(Result); Number != "?")
    OS << "  returns " << Number << '\n';
}

void printSummaries(llvm::raw_ostream &OS, Namer &Names, unsigned Module) {
  for (const unsigned Number : llvm::seq(Names.Code.countFunctions()))
    if (const auto F = FunctionId(Number);
        Names.Code.moduleOf(F) == Module && Names.Solved.solved(F)) {
      OS << Names.function(F) << ":\n";
      printSummary(OS, Names.Solved.solved(F)->Effects, Names);
    }
}

} // namespace thrust_tidy::print
