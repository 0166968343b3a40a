#include "lib/analysis/solve/Binding.h"
#include "lib/analysis/ir/Structure.h"

namespace thrust_tidy::solve {

Value Binding::translateObject(LocId Root) {
  if (const auto Known = Objects.find(Root); Known != Objects.end())
    return Known->second;
  Object O = Heap.object(Root);
  Value Result = Value::of(Root);
  if (O.Is == Object::Parameter) {
    Result = O.Source < call().Arguments.size()
                 ? Caller.Pointers[call().Arguments[O.Source].Value]
                 : Value::unknown();
  } else if (O.Is == Object::Input) {
    Value Address = translate(O.Source);
    Address.Inexact |= O.Many;
    Result = Site.Pointers.load(Address);
    Result.Inexact |= O.Many;
  } else if (O.Is == Object::Site) {
    O.Id = call().Node;
    O.Source = Root;
    Result = Value::of(Heap.intern(O));
    if (O.Many)
      Heap.markMany(Result.Targets[0].Loc);
  }
  return Objects[Root] = Result;
}

Value Binding::translate(LocId L) {
  return Heap.member(translateObject(Heap.root(L)), Heap.path(L));
}

const Passed *Binding::argumentOf(LocId L) const {
  const Object &O = Heap.object(Heap.origin(L));
  return O.Is == Object::Parameter && O.Source < call().Arguments.size()
             ? &call().Arguments[O.Source]
             : nullptr;
}

Value Binding::translate(const Value &V, bool IsUse) {
  Value Result{{}, V.Inexact};
  for (const Target &Inner : V.Targets) {
    const Value Outer = translate(Inner.Loc);
    const Passed *Through = IsUse ? argumentOf(Inner.Loc) : nullptr;
    const Step In{Event::Passed, Through ? Through->Node : NoNode};
    const bool IsNew = !IsUse && Heap.object(Inner.Loc).Is == Object::Site;
    const Step Out{Event::Returned, IsNew ? call().Node : NoNode};
    for (const Target &T : Outer.Targets)
      Result.add(
          {T.Loc, Heap.extend(Heap.extend(T.Trace, In, Inner.Trace), Out)});
    Result.Inexact |= Outer.Inexact;
  }
  return Result;
}

std::optional<TermId> Binding::translateSymbol(TermId Id) {
  const Term T = Terms[Id];
  const auto Instance = [&](TermId DependsOn, TermId Other = NoTerm,
                            bool IsHostChoice = false) {
    return Terms.make({Term::Instance,
                       call().Node,
                       IsHostChoice,
                       Site.Serial,
                       {Id, DependsOn, Other}});
  };
  switch (T.Is) {
  case Term::Parameter:
    if (size_t(T.Value) < call().Arguments.size())
      if (const Passed &Given = call().Arguments[T.Value];
          const TermId Held = Caller.Terms[Given.Value])
        return Terms.make({Term::Handed, Given.Node, 0, 0, {Held}});
    return Instance(NoTerm);
  case Term::Input: {
    const Value Address = translate(LocId{T.Id});
    if (const TermId Held = Site.Numbers.load(Address))
      return Held;
    const FieldId F = Heap.step(T.Id);
    return F ? Terms.make({Term::Part, NoNode, F, 0, {Instance(NoTerm)}})
             : Instance(NoTerm);
  }
  case Term::Opaque:
    return Instance(translate(T.first()));
  case Term::Merged: {
    // A kernel's threads make their own choices.
    const bool IsOfHost = Caller.Code->Runs == Side::Host && !call().Crosses,
               ChoosesBuffer = IsOfHost && !buffersOf(T.first(), Terms).empty();
    return Instance(
        translate(T.first()),
        ChoosesBuffer ? translate(T.second() ? T.second() : T.first()) : NoTerm,
        IsOfHost);
  }
  case Term::Instance:
    return Instance(translate(T.second()), translate(T.Operands[2]), T.Id != 0);
  default:
    return std::nullopt;
  }
}

TermId Binding::translate(TermId T) {
  return Terms.rewrite(
      T, [this](TermId Part) { return translateSymbol(Part); }, Translated);
}

} // namespace thrust_tidy::solve
