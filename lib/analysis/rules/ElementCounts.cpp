#include "lib/analysis/rules/ElementCounts.h"
#include "lib/analysis/ir/Structure.h"

namespace thrust_tidy::rules {

TermId ElementCounts::role(TermId Count, bool IsNamed) {
  const auto Replace = [&](TermId Id) -> std::optional<TermId> {
    const Term T = Terms[Id];
    if (T.isWaypoint())
      return role(T.first(), /*IsNamed=*/true);
    if (T.Is == Term::Constant && (IsNamed || T.Id % 2 != 0))
      return Terms.make(
          {Term::Opaque, NoNode, T.Id / 2, -2 - std::abs(T.Value)});
    const FieldId F = T.Is == Term::Input  ? Program.Whole.Heap.step(T.Id)
                      : T.Is == Term::Part ? FieldId(T.Id)
                                           : NoField;
    if (Program.Whole.Code.exposure(F) != Exposure::Library)
      return Terms.make({Term::Global, NoNode, F});
    return std::nullopt;
  };
  return Terms.rewrite(Count, Replace, Roles[IsNamed]);
}

void ElementCounts::add(TermId Count, Evidence Seen, const Solution &Inside,
                        Index &To) {
  Program.search(Inside, [&](Context At) {
    const TermId Given = Program.resolve(Count, At.In),
                 Key = Terms.normal(role(Given));
    Seen.Entry = At.In ? entryOf(Given, At, Terms) : NoNode;
    const auto [Known, IsNew] = To.try_emplace(Key, Seen);
    if (!IsNew && !Known->second.At)
      Known->second.At = Seen.At;
    return false;
  });
}

/// The last place where the code writes the number \p Id.
static NodeId placeOf(TermId Id, const TermTable &Terms) {
  for (const TermId Each : waypointsOf(Id, Terms))
    if (Terms[Each].Node)
      return Terms[Each].Node;
  return NoNode;
}

ElementCounts::Index ElementCounts::collect(uint64_t Element) {
  Index Counts;
  const auto Is = [&](TypeId T) {
    return Program.Whole.Code.type(T).Key == Element;
  };
  const auto IsUnit = [&](TermId Factor) {
    const Term &Source = Terms[Terms.source(Factor)];
    return Source.Is == Term::SizeOf && Is(TypeId(Source.Id));
  };
  Program.forEach<Compute>([&](const Compute &F, const Solution &Inside,
                               unsigned /*Block*/) {
    if (F.Does != Operator::Multiply)
      return;
    llvm::SmallVector<TermId> Rest = factorsOf(Inside.Terms[F.Result], Terms);
    if (llvm::count_if(Rest, IsUnit) != 1)
      return;
    for (const auto &[Unit, Other] :
         {std::pair(F.Left, F.Right), {F.Right, F.Left}})
      if (const TermId Count = Inside.Terms[Other]; IsUnit(Inside.Terms[Unit]))
        return add(Count, {placeOf(Count, Terms)}, Inside, Counts);
    // In `sizeof(T) * rows * columns` the count is no expression.
    llvm::erase_if(Rest, IsUnit);
    TermId Count = Rest.pop_back_val();
    for (const TermId Factor : Rest)
      Count = Terms.compute(Operator::Multiply, Count, Factor);
    add(Count, {F.Node}, Inside, Counts);
  });
  Program.forEach<Advance>(
      [&](const Advance &F, const Solution &Inside, unsigned Block) {
        if (F.Written != Move::Element || !Is(F.Element))
          return;
        const TermId Subscript = Program.term({&Inside}, F.Index);
        if (Terms.value(Subscript))
          return;
        for (const Bound &Each : Program.bounds({&Inside}, Block))
          if (!Each.IsWeak && Terms.isEqual(Each.Small, Subscript))
            add(Each.Large, {Terms[Each.Large].Node, /*IsLimit=*/true}, Inside,
                Counts);
      });
  return Counts;
}

std::optional<ElementCounts::Evidence>
ElementCounts::evidence(TermId Count, const Type &Element) {
  const TermId Key = Terms.normal(role(Count));
  // Two bare numbers may agree by chance.
  if (!Key || Terms.value(Key))
    return std::nullopt;
  if (!ByElement.count(Element.Key))
    ByElement.emplace(Element.Key, collect(Element.Key));
  const Index &Counts = ByElement[Element.Key];
  const auto Found = Counts.find(Key);
  return Found == Counts.end() ? std::nullopt : std::optional(Found->second);
}

bool ElementCounts::isReadAsBytes(TermId Pointer) {
  if (!ByteArrays) {
    ByteArrays.emplace();
    Program.forEach<Advance>(
        [&](const Advance &F, const Solution &Inside, unsigned /*Block*/) {
          if (F.Written == Move::Element && F.Stride == 1)
            Program.search(Inside, [&](Context At) {
              ByteArrays->insert(Terms.normal(Program.term(At, F.Pointer)));
              return false;
            });
        });
  }
  return Pointer && ByteArrays->contains(Terms.normal(Pointer));
}

} // namespace thrust_tidy::rules
