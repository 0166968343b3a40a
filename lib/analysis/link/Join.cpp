#include "lib/analysis/link/Join.h"
#include "lib/analysis/link/Image.h"

using namespace thrust_tidy::flow;

namespace thrust_tidy::link {

/// Gives \p Found the numbers of the module \p Home.
static void deal(Report Found, unsigned Home, const Image &Code, Import &To) {
  const auto MoveNode = [&](NodeId &Id) {
    const auto [From, Own] = Code.origin(Id);
    Id = Own;
    if (From == Home || !Own)
      return;
    const Module &Other = Code.modules()[From];
    const Module::Node &N = Other.Nodes[Own];
    Id = To.OwnNodes + To.Foreign.size();
    To.Foreign.push_back(
        {Other.Files[N.File], N.Offset, Other.Labels[N.Label]});
  };
  for (NodeId *Id : {&Found.Node, &Found.Entry, &Found.Crossed.Call,
                     &Found.Crossed.Argument})
    MoveNode(*Id);
  for (Step &S : llvm::concat<Step>(Found.Trace, Found.Freed))
    MoveNode(S.Node);
  const llvm::ArrayRef<FieldId> Declared = Code.fieldsOf(Home);
  for (FieldId &F :
       llvm::concat<FieldId>(Found.Crossed.Fields, Found.Crossed.Holder)) {
    const auto *Own = llvm::find(Declared, F);
    F = Own == Declared.end() ? 0 : FirstDeclared + (Own - Declared.begin());
  }
  To.Reports.push_back(std::move(Found));
}

/// A call in a header has a node in each unit, and a repair changes them all.
static void dealSpaces(const Judge &Verdicts, const Image &Code,
                       llvm::MutableArrayRef<Share> Shares) {
  using Place = std::tuple<llvm::StringRef, unsigned, unsigned>;
  const auto PlaceOf = [&](std::pair<NodeId, unsigned> Operand) {
    const auto [From, Own] = Code.origin(Operand.first);
    const Module &Holder = Code.modules()[From];
    const Module::Node &N = Holder.Nodes[Own];
    return Place(Holder.Files[N.File], N.Offset, Operand.second);
  };
  // Calls that begin at one place, as in a macro, count as one.
  std::map<Place, Spaces> Everywhere;
  for (const auto &[Operand, Seen] : Verdicts.operands())
    Everywhere[PlaceOf(Operand)].add(Seen);
  for (const auto &[Operand, Seen] : Verdicts.operands())
    if (const auto [From, Own] = Code.origin(Operand.first);
        !Shares[From].Faults.Reports.empty())
      Shares[From].Faults.Operands.push_back(
          {Own, Operand.second, Everywhere[PlaceOf(Operand)]});
}

std::vector<Share> join(std::vector<Module> Modules, const Group &Whole) {
  Image Code(std::move(Modules), Whole);
  Engine Solved(Code);
  for (const FunctionId F : Code.entries())
    Solved.summary(F);
  Solved.finish();

  std::vector<Share> Shares(Whole.Members.size());
  for (const auto [Each, Its] : llvm::zip(Code.modules(), Shares))
    Its.Faults.OwnNodes = Each.Nodes.size();
  for (Report &Found : reportsOf(Solved)) {
    const unsigned Home = Code.origin(Found.home()).first;
    deal(std::move(Found), Home, Code, Shares[Home].Faults);
  }
  dealSpaces(Solved.Verdicts, Code, Shares);
  for (const FunctionId F : Solved.Unfinished)
    Shares[Code.moduleOf(F)].IsUnfinished = true;
  return Shares;
}

} // namespace thrust_tidy::link
