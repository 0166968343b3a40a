#include "lib/analysis/ir/Structure.h"
#include "lib/analysis/print/Dumps.h"
#include "lib/analysis/rules/Census.h"
#include "llvm/ADT/StringExtras.h"

namespace thrust_tidy::print {

/// Where the analysis loses track of \p Pointer.
static std::string explainLoss(TermId Pointer, Namer &Names) {
  const NodeId Origin = rules::originOf(Pointer, Names.Solved.Terms);
  if (!Origin)
    return "  it comes from a caller or a store that is not in sight\n";
  const Label At = Names.Code.excerpt(Origin).Says;
  const std::string Place = "  " + Names.place(Origin) + ": ";
  if (!At.NamesFunction)
    return Place + "it is read from memory that is not followed\n";
  return Place + "it is set by " + At.Name + ", which is not followed\n" +
         (At.Row.empty()
              ? ""
              : "  describe it in MemoryFunctions, as in: " + At.Row + "\n");
}

static std::string explain(NodeId Node, Reg R, solve::Context At,
                           solve::Inspector &Program, Namer &Names) {
  const solve::Memory &Heap = Program.Whole.Heap;
  const solve::Value Pointer = Program.pointer(At, R);
  const TermId Address = Program.term(At, R);
  llvm::SmallVector<std::string> Spaces;
  std::string Notes;
  for (const NodeId Call : callsOf(At))
    Notes += "  " + Names.place(Call) + ": when it is called here\n";
  for (const solve::Target &T : Pointer.Targets) {
    const Space In = Heap.object(T.Loc).In;
    if (const std::string Name =
            (In == Space::Unknown ? "unknown " : "") + thrust_tidy::nameOf(In);
        !llvm::is_contained(Spaces, Name))
      Spaces.push_back(Name);
    for (const solve::Step &S : Heap.steps(T.Trace))
      if (const std::string Text =
              describe(S.What, Names.Code.excerpt(S.Node).Says);
          !Text.empty() && In != Space::Unknown)
        Notes += "  " + Names.place(S.Node) + ": " + Text + "\n";
  }
  std::string Text =
      Names.place(Node) + ": '" + Names.code(Node) +
      (Spaces.empty() ? "' is null"
                      : "' points to " + llvm::join(Spaces, " or "));
  if (const llvm::SmallVector<TermId> Buffers =
          buffersOf(Address, Program.Terms);
      !Buffers.empty())
    Text += ", at byte " +
            Names.term(Program.Terms.minus(Address, Buffers.back())) + " of " +
            Names.term(Program.Terms[Buffers.back()].second());
  return Text + "\n" + Notes +
         (rules::isKnown(Pointer, Heap) ? "" : explainLoss(Address, Names));
}

std::vector<std::string> explainLine(Namer &Names, llvm::StringRef File,
                                     unsigned Line) {
  solve::Inspector Program(Names.Solved);
  std::vector<std::string> All;
  const auto Add = [&](const auto &F, const solve::Solution &Inside,
                       unsigned /*Block*/) {
    if (!F.Node || Names.Code.excerpt(F.Node).File != File ||
        Names.lineOf(F.Node) != Line)
      return;
    Program.search(Inside, [&](solve::Context At) {
      if (!rules::originOf(Program.term(At, F.Result), Program.Terms) &&
          !Program.callers(At).empty())
        return false;
      All.push_back(explain(F.Node, F.Result, At, Program, Names));
      return true;
    });
  };
  Program.forEach<Load>(
      [&](const Load &F, const solve::Solution &Inside, unsigned Block) {
        if (F.Holds == Scalar::Pointer)
          Add(F, Inside, Block);
      });
  Program.forEach<Decay>(Add);
  Program.forEach<Allocate>(Add);
  return All;
}

} // namespace thrust_tidy::print
