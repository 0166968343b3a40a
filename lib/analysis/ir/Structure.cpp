#include "lib/analysis/ir/Structure.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace thrust_tidy::ir {

/// Definitions that each use the one before twice have exponentially many
/// parts.
static constexpr unsigned MaxSplits = 64;

llvm::SmallVector<TermId> waypointsOf(TermId Id, const TermTable &Terms) {
  llvm::SmallVector<TermId> Way{Id};
  while (Terms[Way.back()].isWaypoint())
    Way.push_back(Terms[Way.back()].first());
  return Way;
}

/// Splits \p Id at the operators \p Joins and \p Inverts.
static llvm::SmallVector<Summand>
split(TermId Id, Operator Joins, Operator Inverts, const TermTable &Terms) {
  llvm::SmallVector<Summand> Pending{{Id, false}}, Leaves;
  for (unsigned Splits = 0; !Pending.empty();) {
    const Summand Part = Pending.pop_back_val();
    const Term &Source = Terms[Terms.source(Part.Value)];
    if ((!Source.is(Joins) && !Source.is(Inverts)) || ++Splits > MaxSplits) {
      Leaves.push_back(Part);
      continue;
    }
    Pending.push_back({Source.second(), Part.IsNegative == Source.is(Joins)});
    Pending.push_back({Source.first(), Part.IsNegative});
  }
  return Leaves;
}

llvm::SmallVector<TermId> factorsOf(TermId Id, const TermTable &Terms) {
  return llvm::map_to_vector(
      split(Id, Operator::Multiply, Operator::Multiply, Terms),
      [](const Summand &Part) { return Part.Value; });
}

llvm::SmallVector<Summand> summandsOf(TermId Id, const TermTable &Terms) {
  return split(Id, Operator::Add, Operator::Subtract, Terms);
}

TermId chosenOperand(TermId Id, TermTable &Terms) {
  const Term T = Terms[Id];
  const bool IsExtreme = T.is(Operator::Min) || T.is(Operator::Max);
  const std::optional<int64_t> First =
      IsExtreme || T.Is == Term::Select ? Terms.value(T.first()) : std::nullopt;
  if (!First)
    return NoTerm;
  if (!IsExtreme)
    return T.Operands[*First != 0 ? 1 : 2];
  const std::optional<int64_t> Second = Terms.value(T.second());
  if (!Second)
    return NoTerm;
  if (First == Second)
    return Terms[Terms.source(T.first())].Is == Term::Constant ? T.second()
                                                               : T.first();
  return (First < Second) == T.is(Operator::Min) ? T.first() : T.second();
}

llvm::SmallVector<TermId> lineageOf(TermId Pointer, TermTable &Terms) {
  llvm::SmallVector<TermId> Line;
  while (Pointer) {
    Line.push_back(Pointer);
    const Term &T = Terms[Pointer];
    const bool Derives =
        T.isWaypoint() || T.Is == Term::Advance || T.Is == Term::Buffer;
    Pointer = Derives ? T.first() : chosenOperand(Pointer, Terms);
  }
  return Line;
}

bool isInShared(TermId Pointer, TermTable &Terms) {
  if (!Pointer)
    return false;
  const Term Start = Terms[lineageOf(Pointer, Terms).back()];
  return Start.Is == Term::Member || Start.Is == Term::Instance
             ? isInShared(Start.first(), Terms)
             : Start.Is == Term::Opaque && Start.Value == Term::SharedStep;
}

llvm::SmallVector<TermId> buffersOf(TermId Pointer, TermTable &Terms) {
  llvm::SmallVector<TermId> Buffers = lineageOf(Pointer, Terms);
  llvm::erase_if(Buffers, [&](TermId Each) {
    return Terms[Each].Is != Term::Buffer || !Terms[Each].second();
  });
  return Buffers;
}

TermId wholeBufferOf(TermId Pointer, TermTable &Terms) {
  const llvm::SmallVector<TermId> Buffers = buffersOf(Pointer, Terms);
  if (Buffers.empty())
    return NoTerm;
  // A row of a table that a pointer leads to is no whole either.
  const llvm::SmallVector<TermId> Line = lineageOf(Buffers.back(), Terms);
  const auto IsPart = [&](TermId Each) {
    const Term &T = Terms[Each];
    const bool IsReserved = T.Is == Term::Buffer && !T.second() && T.Node &&
                            Terms[T.first()].Is != Term::Opaque &&
                            Terms[T.first()].Is != Term::Instance;
    return T.Is == Term::Member || T.Is == Term::Advance || IsReserved;
  };
  const Term &Start = Terms[Terms[Buffers.back()].first()];
  return llvm::any_of(Line, IsPart) ||
                 (Start.Is == Term::Loaded && Start.Value != TensorField &&
                  storageOf(FieldId(Start.Value)) == Space::Unknown)
             ? NoTerm
             : Buffers.back();
}

TermId remainingIn(TermId Buffer, TermId Pointer, TermTable &Terms) {
  return Terms.minus(Terms[Buffer].second(), Terms.minus(Pointer, Buffer));
}

NodeId holderOf(TermId Pointer, TermTable &Terms, TermId Buffer) {
  NodeId Variable = NoNode, Nearest = NoNode;
  for (const TermId Each : lineageOf(Pointer, Terms)) {
    const Term &T = Terms[Each];
    if (T.Is == Term::Loaded && T.Node)
      Variable = T.Node;
    Nearest = Nearest ? Nearest : Variable;
    if (T.Is != Term::Buffer || !T.Node || (Buffer && Each != Buffer))
      continue;
    const Term &Start = Terms[T.first()];
    // The variables of a callee that allocates mean nothing to its caller.
    if (Start.Is == Term::Instance && Nearest &&
        Terms[Start.first()].Node == T.Node)
      return Nearest;
    const bool IsAllocated = Start.Is == Term::Opaque && Start.Node == T.Node;
    return IsAllocated && Variable ? Variable : T.Node;
  }
  return Variable;
}

} // namespace thrust_tidy::ir
