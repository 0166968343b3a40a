#include "lib/analysis/link/Join.h"
#include "lib/analysis/link/LinkedProgram.h"
#include "lib/analysis/rules/Census.h"
#include "llvm/Support/TimeProfiler.h"
#include <map>

using namespace thrust_tidy::ir;

namespace thrust_tidy::link {

/// Gives \p Found the numbers of the module \p Home.
static void deal(rules::Report Found, unsigned Home, const LinkedProgram &Code,
                 Share &To) {
  if (const auto *Fault = std::get_if<rules::MemoryFault>(&Found);
      Fault && Fault->Entry)
    To.Blamed.push_back(Code.excerpt(Fault->Entry).File);
  const llvm::ArrayRef<FieldId> Declared = Code.fieldsOf(Home);
  IdWalk(Match{[&](NodeId &Id) {
                 const auto [From, Own] = Code.origin(Id);
                 if (From != Home && Own)
                   To.Faults->Foreign.push_back(Code.excerpt(Id));
                 Id = From == Home || !Own
                          ? Own
                          : NodeId(Import::ForeignBit |
                                   (To.Faults->Foreign.size() - 1));
               },
               [&](FieldId &Id) {
                 const auto *Own = llvm::find(Declared, Id);
                 Id = Own == Declared.end()
                          ? NoField
                          : FieldId(FirstDeclared + (Own - Declared.begin()));
               }})(Found);
  To.Faults->Reports.push_back(std::move(Found));
}

/// A call in a header has a node in each unit, and a repair changes them all.
static void dealSpaces(const solve::Judge &Verdicts, const LinkedProgram &Code,
                       llvm::MutableArrayRef<Share> Shares) {
  using Place = std::tuple<llvm::StringRef, unsigned, unsigned>;
  const auto PlaceOf = [&](auto Operand) {
    const auto [From, Own] = Code.origin(NodeId(Operand.first));
    const Module &Holder = Code.modules()[From];
    const Module::Node &N = Holder.Nodes[Own];
    return Place(Holder.Files[N.File], N.Offset, Operand.second);
  };
  // Calls that begin at one place, as in a macro, count as one.
  std::map<Place, solve::Spaces> Everywhere;
  for (const auto &[Operand, Seen] : Verdicts.operands())
    Everywhere[PlaceOf(Operand)].add(Seen);
  for (const auto &[Operand, Seen] : Verdicts.operands())
    if (const auto [From, Own] = Code.origin(NodeId(Operand.first));
        Shares[From].Faults && !Shares[From].Faults->Reports.empty())
      Shares[From].Faults->Operands.push_back(
          {Own, Operand.second, Everywhere[PlaceOf(Operand)]});
}

std::vector<Share> join(std::vector<Module> Modules, const Group &Whole) {
  const llvm::TimeTraceScope Scope("thrust-tidy link");
  LinkedProgram Code(std::move(Modules), Whole);
  solve::Engine Solved(Code);
  Solved.run(Code.entries());
  solve::Inspector Program(Solved);

  std::vector<Share> Shares(Whole.Members.size());
  for (const auto [Each, Its] : llvm::zip(Code.modules(), Shares))
    Its.Faults = {unsigned(Each.Nodes.size())};
  for (rules::Report &Found : rules::reportsOf(Program)) {
    const unsigned Home =
        Code.origin(
                std::visit([](const auto &Each) { return Each.home(); }, Found))
            .first;
    deal(std::move(Found), Home, Code, Shares[Home]);
  }
  for (const auto [Each, Its] : llvm::zip(Code.modules(), Shares))
    if (!Each.HasReports && Its.Faults->Reports.empty())
      Its.Faults.reset();
  dealSpaces(Solved.Verdicts, Code, Shares);
  for (const rules::CountedUse &Each : rules::censusOf(Program))
    Shares[Code.origin(Each.Node).first].Census.push_back(
        visibilityOf(Code.excerpt(Each.Node), Each.Part, Each.IsKnown,
                     Code.excerpt(Each.HiddenBy).Says));
  for (const FunctionId F : Solved.Unfinished)
    Shares[Code.moduleOf(F)].IsUnfinished = true;
  return Shares;
}

} // namespace thrust_tidy::link
