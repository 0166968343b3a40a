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

void Pointees::add(const Pointees &Other) {
  In.add(Other.In);
  MayBeNull |= Other.MayBeNull;
  MayBeElement |= Other.MayBeElement;
}

static solve::Spaces spacesIn(const solve::Value &Pointer,
                              const solve::Memory &Heap) {
  solve::Spaces All;
  for (const solve::Target &T : Pointer.Targets)
    All.add(Heap.object(T.Loc).In);
  return All;
}

solve::Spaces Values::spacesOf(Context At, const Expr &E) {
  return spacesIn(
      At ? Program.pointer(At, Whole.registers(At.Inside->Function).of(&E))
         : solve::Value::unknown(),
      Program.Whole.Heap);
}

static bool mayBeNull(TermId Pointer, const TermTable &Terms) {
  const Term &T = Terms[Terms.source(Pointer)];
  return T.Is == Term::Null ||
         (T.Is == Term::Select &&
          (mayBeNull(T.second(), Terms) || mayBeNull(T.Operands[2], Terms)));
}

Pointees Values::pointeesOf(const Expr &E) {
  const Context Start = contextOf(E);
  const solve::Memory &Heap = Program.Whole.Heap;
  Pointees All;
  if (!Start) {
    All.In.add(Space::Unknown);
    return All;
  }
  const Reg R = Whole.registers(Start.Inside->Function).of(&E);
  const int64_t Bytes = lower::sizeOf(
      E.isGLValue() ? E.getType() : E.getType()->getPointeeType(), Code.AST);
  Program.search(*Start.Inside, [&](Context At) {
    const TermId Pointer = Program.term(At, R);
    All.MayBeNull |= mayBeNull(Pointer, Terms);
    if (!Program.callers(At).empty())
      return false;
    const solve::Value Held = Program.pointer(At, R);
    All.In.add(spacesIn(Held, Heap));
    All.MayBeElement |=
        Held.Inexact ||
        llvm::any_of(Held.Targets,
                     [&](const solve::Target &T) {
                       return Heap.array(T.Loc) != T.Loc ||
                              Heap.object(T.Loc).In == Space::Unknown;
                     }) ||
        llvm::any_of(buffersOf(Pointer, Terms), [&](TermId Buffer) {
          return Terms.value(Terms[Buffer].second()) != Bytes;
        });
    return true;
  });
  if (All.In.empty() || All.In.has(Space::Unknown)) {
    All.MayBeElement = true;
    All.In = spacesIn(Program.Whole.Always.resolve(
                          Start.Inside->Pointers[R],
                          {/*IsLive=*/true, solve::Trust::Allocations}),
                      Heap);
  }
  return All;
}

bool Values::keepsValue(const VarDecl &Variable) {
  if (Variable.getType().isConstQualified())
    return true;
  const Context At = contextOf(
      dyn_cast_or_null<FunctionDecl>(Variable.getParentFunctionOrMethod()));
  if (!At || At.Inside->Code->IsPartial || !Variable.hasLocalStorage() ||
      Variable.getType()->isReferenceType())
    return false;
  const std::vector<solve::Value> &Pointers = At.Inside->Pointers;
  const solve::Value &Address = Pointers[Whole.registers(At.Inside->Function)
                                             .Variables.lookup(&Variable)];
  if (!Address.isExact() || Address.Targets[0].Loc == solve::UnknownLoc)
    return false;
  const auto IsHere = [&](Reg R) {
    return llvm::any_of(Pointers[R].Targets, [&](const solve::Target &T) {
      return Program.Whole.Heap.root(T.Loc) == Address.Targets[0].Loc;
    });
  };
  unsigned Writes = !isa<ParmVarDecl>(Variable) && !Variable.getInit();
  bool IsLent = false;
  for (const ir::Block &Each : At.Inside->Code->Blocks)
    for (const Fact &F : Each.Facts)
      std::visit(Match{[&](const Store &S) {
                         Writes += IsHere(S.Address);
                         IsLent |= IsHere(S.Value);
                       },
                       [&](const Copy &C) { Writes += IsHere(C.Target); },
                       [&](const Overwrite &O) { IsLent |= IsHere(O.Pointer); },
                       [&](const Escape &E) {
                         IsLent |= E.Writable && IsHere(E.Pointer);
                       },
                       [&](const Call &C) {
                         for (const Passed &Given : C.Arguments)
                           IsLent |= Given.Writable && IsHere(Given.Value);
                       },
                       [](const auto & /*Other*/) {}},
                 F);
  return Writes <= 1 && !IsLent;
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
