#include "lib/analysis/solve/Numbers.h"

namespace thrust_tidy::solve {

/// A function that writes more is only said to write the objects.
static constexpr size_t MaxNumberWrites = 128;

TermId Numbers::opaque(NodeId At, unsigned Part, TermId DependsOn) {
  const TermId Symbol =
      Terms.make({Term::Opaque, At, Part, Here.Serial, {DependsOn}});
  return Symbol ? Symbol : opaque(At, Part);
}

TermId Numbers::known(Reg R, NodeId At) {
  return term(R) ? term(R) : opaque(At, R);
}

void Numbers::define(Reg Result, const Term &T) {
  const TermId Made = Terms.make(T);
  term(Result) = Made ? Made : opaque(T.Node);
}

void Numbers::apply(const Argument &F) {
  define(F.Result, {Term::Parameter, NoNode, F.Parameter, F.Position});
}

void Numbers::apply(const Local &F) {
  // Every mention of a variable gives the same address.
  define(F.Result, {Term::Opaque, F.Node, F.Node, Term::LocalStep});
}

void Numbers::apply(const Global &F) {
  define(F.Result, {Term::Global, F.Node, F.Variable});
}

void Numbers::apply(const Shared &F) {
  define(F.Result, {Term::Opaque, F.Node, F.Node, Term::SharedStep});
}

void Numbers::apply(const Constant &F) {
  define(F.Result, {Term::Constant, F.Node, F.Origin * 2 + F.IsNamed, F.Value});
}

void Numbers::apply(const SizeOf &F) {
  define(F.Result, {Term::SizeOf, F.Node, F.Type, F.Bytes});
}

void Numbers::apply(const Coordinate &F) {
  define(F.Result, {Term::Coordinate, NoNode, unsigned(F.Of), F.Axis});
}

void Numbers::apply(const Compute &F) {
  define(F.Result, {Term::Operation,
                    F.Node,
                    unsigned(F.Does),
                    0,
                    {known(F.Left, F.Node), known(F.Right, F.Node)}});
}

void Numbers::apply(const Select &F) {
  if (F.NeedsProof) {
    term(F.Result) =
        term(Terms.isPositive(term(F.Condition)) ? F.IfTrue : F.IfFalse);
    return;
  }
  define(F.Result, {Term::Select,
                    F.Node,
                    0,
                    0,
                    {known(F.Condition, F.Node), known(F.IfTrue, F.Node),
                     known(F.IfFalse, F.Node)}});
}

void Numbers::apply(const Member &F) {
  define(F.Result,
         {Term::Member, NoNode, F.Field, 0, {known(F.Object, NoNode)}});
}

void Numbers::apply(const Advance &F) {
  const TermId Index =
      F.Stride != 0 ? known(F.Index, F.Node) : opaque(F.Node, 0, term(F.Index));
  define(F.Result, {Term::Advance,
                    F.Node,
                    unsigned(F.Written),
                    F.Stride != 0 ? F.Stride : 1,
                    {known(F.Pointer, F.Node), Index}});
}

void Numbers::apply(const Decay &F) {
  define(
      F.Result,
      {Term::Buffer, F.Node, 0, 0, {known(F.Pointer, F.Node), term(F.Bytes)}});
}

void Numbers::apply(const Retype &F) {
  define(F.Result,
         {Term::Typed, F.Node, F.Pointee, 0, {known(F.Pointer, F.Node)}});
}

void Numbers::apply(const Mention &F) {
  define(F.Result, {F.IsVariable ? Term::Loaded : Term::Handed,
                    F.Node,
                    0,
                    0,
                    {known(F.Value, F.Node)}});
}

TermId Numbers::load(const Value &Address, TermId Pointer, NodeId At) {
  if (const TermId Held = Now.load(Address))
    return Held;
  const LocId First =
      Address.Targets.empty() ? UnknownLoc : Address.Targets[0].Loc;
  const TermId Symbol = opaque(At, First, Pointer);
  const FieldId F = Heap.step(First);
  const TermId Part =
      F ? Terms.make({Term::Part, NoNode, F, 0, {Symbol}}) : NoTerm;
  return Part ? Part : Symbol;
}

void Numbers::apply(const Load &F) {
  const Value &Address = pointer(F.Address);
  const LocId From =
      Address.Targets.empty() ? UnknownLoc : Address.Targets[0].Loc;
  define(F.Result, {Term::Loaded,
                    F.Node,
                    From,
                    Heap.field(From),
                    {load(Address, term(F.Address), F.Node)}});
}

void Numbers::store(const Value &Address, TermId New, NodeId At,
                    std::optional<LocId> From) {
  ++Here.Work;
  Invariants &Always = Here.Whole.Always;
  for (const Target &T : Address.Targets) {
    const LocId L = Address.Inexact ? Heap.array(T.Loc) : T.Loc;
    if (isFinal() && (!From || !Always.isSameField(L, *From)))
      Always.record(L, {Here.Out.Function, Here.Serial, New});
    if (isFinal() && !New)
      for (const LocId Inner : Now.within(L))
        if (Now.at(Inner))
          Always.record(Inner, {});
    if (Heap.object(L).isTracked())
      Now.replace(L, New && Now.isOneLocation(Address) ? New : opaque(At, L));
  }
}

void Numbers::apply(const Store &F) {
  store(pointer(F.Address), known(F.Value, F.Node), F.Node);
}

void Numbers::apply(const Copy &F) {
  const Layout &Leaves = Here.Whole.Code.layout(F.Leaves);
  if (Leaves.IsTruncated)
    store(pointer(F.Target), NoTerm, F.Node);
  for (const Path &Leaf :
       llvm::concat<const Path>(Leaves.Pointers, Leaves.Numbers)) {
    const Value Source = Heap.member(pointer(F.Source), Leaf);
    store(Heap.member(pointer(F.Target), Leaf), load(Source, NoTerm, F.Node),
          F.Node, Source.Targets.empty() ? UnknownLoc : Source.Targets[0].Loc);
  }
}

void Numbers::apply(const Allocate &F) {
  define(F.Result,
         {Term::Buffer, F.Node, 0, 0, {opaque(F.Node), term(F.Bytes)}});
}

void Numbers::apply(const Interfere &F) {
  for (const Space In : {Space::Host, Space::Device, Space::Managed})
    Now.replace(Heap.globals(In), opaque(F.Node, Heap.globals(In)));
}

void Numbers::apply(const Exposed &F) {
  if (F.Writable)
    store(Value::of(F.Loc), NoTerm, F.Node);
}

TermId Numbers::joined(LocId L, const TermMap &Other) {
  const TermId A = Now.held(L), B = Other.held(L);
  // Nothing is done with a variable that is not set, nor with a null pointer.
  const auto IsUnset = [this](TermId T) {
    return !T || Terms[Terms.source(T)].Is == Term::Null;
  };
  if (Terms.isEqual(A, B) || IsUnset(B))
    return A ? Now.at(L) : B;
  if (IsUnset(A))
    return B;
  const TermId Symbol =
      Terms.make({Term::Merged, NoNode, L, Here.Serial, {A, B}});
  return Symbol ? Symbol : Terms.make({Term::Merged, NoNode, L, Here.Serial});
}

/// Keeps what the first turn leaves, for the pass that begins with the second.
bool Numbers::closeLoop(Loop &Carried, const TermMap &Head) {
  const size_t Before = Carried.Changed.size();
  if (!Carried.Last)
    Carried.Last = Now;
  for (const LocId L : Now.differences(Head))
    if (!Terms.isEqual(Now.held(L), Head.held(L)) && Carried.Changed.insert(L))
      Carried.Last->edit(L) = Now.at(L);
  return Carried.Changed.size() != Before;
}

void Numbers::enterLoop(const Loop &Carried, NodeId At) {
  if (Here.Stage == Pass::Repeating)
    return SlotDomain::enterLoop(Carried, At);
  const TermMap Before = Now;
  for (const LocId L : Carried.Changed) {
    const TermId Symbol =
        Terms.make({Term::Merged, At, L, Here.Serial, {Before.held(L)}});
    Now.edit(L) = Symbol ? Symbol : opaque(At, L);
  }
}

Numbers::Summary Numbers::summarise() {
  Summary Result{term(Here.Out.Code->Returned)};
  for (const LocId L : Now.all())
    if (Now.at(L) && (Heap.object(L).isVisibleToCaller() ||
                      Here.Reachable.contains(Heap.root(L))))
      Result.Writes.emplace_back(L, Now.at(L));
  if (Result.Writes.size() > MaxNumberWrites)
    for (auto &[L, Held] : Result.Writes)
      std::tie(L, Held) = std::pair(Heap.root(L), opaque(NoNode, Heap.root(L)));
  // A location is made after the one that holds it.
  llvm::sort(Result.Writes);
  Result.Writes.erase(llvm::unique(Result.Writes), Result.Writes.end());
  return Result;
}

void Numbers::call(const Summary &Callee, Binding &Bound) {
  const Call &F = Bound.call();
  for (const auto &[L, Held] : Callee.Writes)
    // What one thread leaves is not what a kernel leaves.
    store(Bound.translate(L), F.Crosses ? NoTerm : Bound.translate(Held),
          F.Node, L);
  if (const TermId Result = Bound.translate(Callee.Result))
    define(F.Result, {Term::Handed, F.Node, 0, 0, {Result}});
}

} // namespace thrust_tidy::solve
