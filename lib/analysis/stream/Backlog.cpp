#include "lib/analysis/stream/Backlog.h"
#include "llvm/ADT/STLExtras.h"

namespace thrust_tidy::stream {

void Backlog::add(const Busy &New) {
  if (llvm::none_of(All, [&](const Busy &Old) {
        return Old.Handle == New.Handle && Old.Is == New.Is;
      }))
    All.push_back(New);
}

void Backlog::finish(std::optional<run::Datum> Handle, unsigned Doubts) {
  llvm::erase_if(All, [&](const Busy &Each) {
    return Each.Doubts >= Doubts &&
           (!Handle || (!Handle->isNameless() && Each.Handle == *Handle));
  });
}

void Backlog::leaveWay(unsigned Doubts) {
  for (Busy &Each : All)
    Each.Doubts = std::min(Each.Doubts, Doubts - 1);
}

bool Backlog::isCoveredBy(const Busy &Stream, bool IgnoresCallers) const {
  return llvm::all_of(All, [&](const Busy &Each) {
    if (Each.Is == Busy::Callers)
      return IgnoresCallers;
    return (Each.Handle == Stream.Handle && !Each.Handle.isNameless()) ||
           (Each.Is == Busy::Legacy && Stream.Is == Busy::Blocking) ||
           (Each.Is == Busy::Blocking && Stream.Is == Busy::Legacy);
  });
}

} // namespace thrust_tidy::stream
