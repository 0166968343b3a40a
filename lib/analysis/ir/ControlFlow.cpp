#include "lib/analysis/ir/ControlFlow.h"
#include "llvm/ADT/STLExtras.h"

namespace thrust_tidy::ir {

llvm::BitVector blocksAfter(const Body &Code, unsigned From, unsigned Stop) {
  llvm::BitVector Seen(Code.Blocks.size());
  for (llvm::SmallVector<unsigned> Pending{From}; !Pending.empty();)
    for (const Edge &Way : Code.Blocks[Pending.pop_back_val()].Edges)
      if (!Seen[Way.To]) {
        Seen.set(Way.To);
        if (Way.To != Stop)
          Pending.push_back(Way.To);
      }
  return Seen;
}

bool dominates(const Body &Code, unsigned Block, unsigned Later) {
  return Block == 0 || Block == Later ||
         (Later != 0 && !blocksAfter(Code, 0, Block)[Later]);
}

bool precedesInTurn(const Body &Code, llvm::ArrayRef<llvm::BitVector> Loops,
                    unsigned Block, unsigned Later) {
  unsigned Common = NoBlock;
  for (const auto [Head, Inside] : llvm::enumerate(Loops))
    if (!Inside.empty() && Inside[Block] && Inside[Later])
      Common = Head;
  return Block == Common ||
         (Later != Common && blocksAfter(Code, Block, Common)[Later]);
}

unsigned entryOfTurns(const Body &Code, llvm::ArrayRef<llvm::BitVector> Loops,
                      unsigned Block) {
  for (unsigned Head = Block; Head-- > 0;)
    if (!Loops[Head].empty() && Loops[Head][Block]) {
      for (const unsigned Last : Loops[Head].set_bits())
        if (llvm::any_of(Code.Blocks[Last].Edges,
                         [&](const Edge &Way) { return Way.To == Head; }) &&
            !dominates(Code, Block, Last))
          return NoBlock;
      Block = Head;
    }
  return Block;
}

NodeId loopThrough(const Body &Code, unsigned Block) {
  for (const auto [Last, Each] : llvm::enumerate(Code.Blocks))
    for (const Edge &Way : Each.Edges)
      if (Way.To <= Last && Way.To <= Block && Code.Blocks[Way.To].Loop &&
          blocksAfter(Code, Block, Way.To)[Last] &&
          dominates(Code, Block, Last))
        return Code.Blocks[Way.To].Loop;
  return NoNode;
}

std::vector<llvm::BitVector> loopsOf(const Body &Code) {
  std::vector<llvm::SmallVector<unsigned, 2>> Before(Code.Blocks.size());
  for (const auto [From, Each] : llvm::enumerate(Code.Blocks))
    for (const Edge &Way : Each.Edges)
      Before[Way.To].push_back(From);
  std::vector<llvm::BitVector> Loops(Code.Blocks.size());
  for (const auto [Head, Inside] : llvm::enumerate(Loops)) {
    llvm::SmallVector<unsigned> Open;
    for (const unsigned From : Before[Head])
      if (From >= Head)
        Open.push_back(From);
    if (Open.empty())
      continue;
    Inside.resize(Loops.size());
    Inside.set(Head);
    while (!Open.empty())
      if (const unsigned Next = Open.pop_back_val();
          Next > Head && !Inside[Next]) {
        Inside.set(Next);
        Open.append(Before[Next]);
      }
  }
  return Loops;
}

std::vector<unsigned> meetingBlocks(const Body &Code) {
  const unsigned Count = Code.Blocks.size(), Exit = Count - 1;
  // What every way from each block passes. All of them, where there is no way.
  std::vector<llvm::BitVector> Passed(Count, llvm::BitVector(Count + 1, true));
  Passed[Exit].reset().set(Exit);
  for (bool Changed = true; std::exchange(Changed, false);)
    for (unsigned Number = Exit; Number-- > 0;) {
      llvm::BitVector Common(Count + 1, true);
      for (const Edge &Way : Code.Blocks[Number].Edges)
        if (!Way.Unwinds)
          Common &= Passed[Way.To];
      Changed |= Common.set(Number) != Passed[Number];
      Passed[Number] = std::move(Common);
    }
  std::vector<unsigned> Meets(Count, NoBlock), Sizes;
  for (const llvm::BitVector &Each : Passed)
    Sizes.push_back(Each.count());
  Meets[Exit] = Exit;
  for (unsigned Number = 0; Number < Exit; ++Number)
    if (!Passed[Number][Count])
      Meets[Number] =
          *llvm::find_if(Passed[Number].set_bits(), [&](unsigned Later) {
            return Sizes[Later] + 1 == Sizes[Number];
          });
  return Meets;
}

bool alwaysLeadsTo(llvm::ArrayRef<unsigned> Meets, unsigned From,
                   unsigned Block) {
  while (From != Block && From != NoBlock && From + 1 != Meets.size())
    From = Meets[From];
  return From == Block && From != NoBlock;
}

} // namespace thrust_tidy::ir
