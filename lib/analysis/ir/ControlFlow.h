// Questions about the order in which the blocks of a function run.

#ifndef THRUST_TIDY_LIB_ANALYSIS_IR_CONTROLFLOW_H
#define THRUST_TIDY_LIB_ANALYSIS_IR_CONTROLFLOW_H

#include "lib/analysis/ir/Program.h"
#include "llvm/ADT/BitVector.h"

namespace thrust_tidy::ir {

constexpr unsigned NoBlock = ~0U;

/// The blocks that can run after \p From, on ways that end at \p Stop.
llvm::BitVector blocksAfter(const Body &Code, unsigned From,
                            unsigned Stop = NoBlock);
/// Whether every way from the entry to \p Later passes \p Block.
bool dominates(const Body &Code, unsigned Block, unsigned Later);
/// Whether a way leads from \p Block to \p Later that begins no new turn of a
/// loop around both.
bool precedesInTurn(const Body &Code, llvm::ArrayRef<llvm::BitVector> Loops,
                    unsigned Block, unsigned Later);
/// The head of the outermost loop around \p Block, if each turn of each of them
/// runs it or the next loop; else \c NoBlock. Outside loops it is \p Block.
unsigned entryOfTurns(const Body &Code, llvm::ArrayRef<llvm::BitVector> Loops,
                      unsigned Block);
/// A loop of which every turn runs \p Block; else none.
NodeId loopThrough(const Body &Code, unsigned Block);
/// The blocks of the loop that begins at each block; empty if none does.
std::vector<llvm::BitVector> loopsOf(const Body &Code);

/// For each block, the first that all of its ways to the exit pass. \c NoBlock
/// if it has no way there. No exception is thrown.
std::vector<unsigned> meetingBlocks(const Body &Code);
/// Whether all ways from \p From to the exit pass \p Block, by those \p Meets.
bool alwaysLeadsTo(llvm::ArrayRef<unsigned> Meets, unsigned From,
                   unsigned Block);

} // namespace thrust_tidy::ir

#endif // THRUST_TIDY_LIB_ANALYSIS_IR_CONTROLFLOW_H
