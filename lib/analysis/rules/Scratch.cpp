#include "lib/analysis/rules/Scratch.h"
#include "lib/analysis/ir/Structure.h"

namespace thrust_tidy::rules {

/// The buffer of no bytes that the scratch memory of \p F is, if it is one.
static TermId emptyScratchOf(const Use &F, Context At, Inspector &Program) {
  TermTable &Terms = Program.Terms;
  const TermId Buffer = wholeBufferOf(Program.term(At, F.Scratch), Terms);
  return Buffer && Terms.value(Terms[Buffer].second()) == 0 ? Buffer : NoTerm;
}

static bool isOfContainer(TermId Buffer, const TermTable &Terms) {
  return Terms[Terms[Buffer].first()].Is == Term::Loaded;
}

bool isInQuery(const Use &F, Context At, Inspector &Program) {
  if (!F.Scratch)
    return false;
  const TermId Empty = emptyScratchOf(F, At, Program);
  return Empty ? isOfContainer(Empty, Program.Terms)
               : Program.Terms.value(Program.term(At, F.Scratch)) == 0;
}

void findEmptyScratch(Inspector &Program, std::vector<Report> &Found) {
  const TermTable &Terms = Program.Terms;
  Program.forEach<Use>(
      [&](const Use &F, const Solution &Inside, unsigned Block) {
        if (!F.Scratch || F.Scratch != F.Pointer)
          return;
        Program.search(Inside, [&](Context At) {
          const TermId Empty = emptyScratchOf(F, At, Program);
          if (!Empty || isOfContainer(Empty, Terms) ||
              Program.isRuledOut(At, Block))
            return false;
          WrongByteCount Wrong{WrongByteCount::NoScratch, Terms[Empty].Node,
                               Terms[Terms[Empty].second()].Node};
          Wrong.Wrong = Wrong.Bytes ? Wrong.Bytes : Wrong.Call;
          Wrong.Evidence = F.Node;
          Found.emplace_back(std::move(Wrong));
          return true;
        });
      });
}

} // namespace thrust_tidy::rules
