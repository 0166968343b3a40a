#include "lib/analysis/ir/Terms.h"
#include "llvm/ADT/SetVector.h"

namespace thrust_tidy::ir {

/// Keeps the recursion over a term short.
static constexpr unsigned MaxTermDepth = 96;

TermId TermTable::intern(const Term &T, unsigned Depth) {
  const auto Pair = [](uint64_t High, unsigned Low) {
    return High << 32 | Low;
  };
  const auto [Known, IsNew] = Ids.try_emplace(
      {Pair(T.Is, T.Node), Pair(T.Id, T.Operands[0]),
       Pair(T.Operands[1], T.Operands[2]), static_cast<uint64_t>(T.Value)},
      TermId(Entries.size()));
  if (IsNew)
    Entries.push_back({T, Depth});
  return Known->second;
}

TermId TermTable::make(const Term &T) {
  assert(T.Is != Term::None && "NoTerm stands for that");
  unsigned Depth = 0;
  for (const TermId Operand : T.Operands)
    Depth = std::max(Depth, Entries[Operand].Depth + 1);
  return Depth > MaxTermDepth ? NoTerm : intern(T, Depth);
}

TermId TermTable::compute(Operator Does, TermId Left, TermId Right, NodeId At) {
  return Left && Right
             ? make({Term::Operation, At, unsigned(Does), 0, {Left, Right}})
             : NoTerm;
}

TermId
TermTable::rewrite(TermId Id,
                   llvm::function_ref<std::optional<TermId>(TermId)> Replace,
                   Rewritten &Done) {
  if (!Id)
    return Id;
  if (const auto Known = Done.find(Id); Known != Done.end())
    return Known->second;
  std::optional<TermId> Result = Replace(Id);
  if (!Result) {
    Term Copy = (*this)[Id];
    bool IsLost = false;
    for (TermId &Operand : Copy.Operands)
      if (Operand)
        IsLost |= !(Operand = rewrite(Operand, Replace, Done));
    if (IsLost)
      Result = NoTerm;
    else
      Result = Copy.Operands == (*this)[Id].Operands ? Id : make(Copy);
  }
  return Done[Id] = *Result;
}

bool TermTable::mentions(TermId Id,
                         llvm::function_ref<bool(const Term &)> Test) const {
  llvm::SmallSetVector<TermId, 16> Seen;
  Seen.insert(Id);
  for (size_t Next = 0; Next < Seen.size(); ++Next) {
    const Term &T = (*this)[Seen[Next]];
    if (Seen[Next] && Test(T))
      return true;
    // Where a pointer points does not depend on the size of its buffer.
    Seen.insert(T.Operands.begin(), T.Is == Term::Buffer
                                        ? T.Operands.begin() + 1
                                        : T.Operands.end());
  }
  return false;
}

TermId TermTable::source(TermId Id) const {
  while ((*this)[Id].isWaypoint())
    Id = (*this)[Id].first();
  return Id;
}

} // namespace thrust_tidy::ir
