#include "lib/analysis/Values.h"
#include "lib/source/Syntax.h"

using namespace clang;
using namespace thrust_tidy::ir;

namespace thrust_tidy {

using solve::Context;

Context Values::contextOf(const FunctionDecl *F) const {
  for (const Side Runs : {Side::Host, Side::Device})
    if (const auto Id = F ? Whole.findFunction(*F, Runs) : std::nullopt)
      if (const solve::Solved *Found = Program.Whole.solved(*Id))
        return {&Found->Inside};
  return {};
}

Context Values::contextOf(const Stmt &S) const {
  return contextOf(Code.function(S));
}

Context Values::contextOf(const Stmt &S, ArrayRef<NodeId> Calls) {
  Context At = contextOf(S);
  for (const NodeId Call : Calls) {
    const SmallVector<Context> Longer =
        At ? Program.callers(At) : SmallVector<Context>();
    const auto *Found = llvm::find_if(Longer, [&](Context Each) {
      return solve::callsOf(Each).back() == Call;
    });
    At = Found == Longer.end() ? Context() : *Found;
  }
  return At;
}

void Values::search(const Stmt &S, llvm::function_ref<bool(Context)> Visit) {
  if (const Context At = contextOf(S))
    Program.search(*At.Inside, Visit);
}

TermId Values::term(Context At, const Expr &E) {
  return At ? Program.term(At, Whole.registers(At.Inside->Function).of(&E))
            : NoTerm;
}

TermId Values::value(Context At, const Expr &E) {
  if (!At || !E.isGLValue())
    return term(At, E);
  return Program.term(At,
                      Whole.registers(At.Inside->Function).Contents.lookup(&E));
}

QualType Values::measuredType(TermId Id) const {
  const Term &Source = Terms[Terms.source(Id)];
  return Source.Is == Term::SizeOf ? Whole.Types.original(TypeId(Source.Id))
                                   : QualType();
}

const Expr *Values::exprAt(NodeId Id) const {
  return Id < Whole.nodes().size() ? dyn_cast_or_null<Expr>(Whole.at(Id).S)
                                   : nullptr;
}

solve::Spaces Values::spacesHeldBy(const ValueDecl &Pointer) {
  solve::Engine &Solved = Program.Whole;
  solve::Value Held = solve::Value::unknown();
  const auto *Variable = dyn_cast<VarDecl>(&Pointer);
  if (!Variable || !Variable->hasLocalStorage()) {
    Held = solve::Value::of(Solved.Heap.intern(
        {solve::Object::Cell, Whole.field(Pointer), 0, true}));
  } else if (const Context At = contextOf(dyn_cast_or_null<FunctionDecl>(
                 Variable->getParentFunctionOrMethod()))) {
    const solve::Value &Address =
        At.Inside->Pointers[Whole.registers(At.Inside->Function)
                                .Variables.lookup(Variable)];
    if (Address.isExact() &&
        At.Inside->EverHeld.contains(Address.Targets[0].Loc))
      Held = At.Inside->EverHeld.at(Address.Targets[0].Loc);
  }
  solve::Spaces All;
  for (const solve::Target &Each : Held.Targets)
    for (const solve::Target &T :
         Solved.Always
             .resolve(solve::Value::of(Each.Loc),
                      {/*IsLive=*/true, solve::Trust::Allocations})
             .Targets)
      All.add(Solved.Heap.object(T.Loc).In);
  return All;
}

const Signature *Values::signatureOf(const Stmt &Call) const {
  const FunctionDecl *Callee = calleeOf(Call);
  if (!Callee)
    return nullptr;
  const std::optional<Signature> &Known = Whole.signatureOf(*Callee);
  return Known && Known->Parameters.size() <= argumentsOf(Call).size()
             ? &*Known
             : nullptr;
}

} // namespace thrust_tidy
