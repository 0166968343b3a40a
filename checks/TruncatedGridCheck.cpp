#include "checks/TruncatedGridCheck.h"
#include "lib/fix/size/GridRepair.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace thrust_tidy {

using rules::TruncatedGrid;

static std::string consequence(const TruncatedGrid &Found) {
  if (Found.Threads)
    return llvm::formatv("is for blocks of {0} threads, but they have {1}, so "
                         "only {1} of every {0} elements get a thread",
                         *Found.Divisor, *Found.Threads);
  if (Found.Factor)
    return llvm::formatv("is for one count, but the kernel has {0} times as "
                         "many elements, so only 1 of every {0} gets a thread",
                         *Found.Factor);
  if (Found.IsExample)
    return llvm::formatv("is rounded down, though the kernel expects a tail: "
                         "with a count of {0}, the last {1} get no thread",
                         *Found.Count, *Found.Count % *Found.Divisor);
  if (!Found.Count)
    return "is rounded down before 'ceil' sees it, so the last elements get no "
           "thread";
  if (*Found.Count < *Found.Divisor)
    return llvm::formatv("is {0} / {1}, which is 0 blocks, so the launch fails",
                         *Found.Count, *Found.Divisor);
  return llvm::formatv(
      "rounds {0} / {1} down, so the last {2} of {0} get no thread",
      *Found.Count, *Found.Divisor, *Found.Count % *Found.Divisor);
}

void TruncatedGridCheck::inspect(const Analysis &Flow) {
  for (const TruncatedGrid &Found : Flow.reports<TruncatedGrid>()) {
    const auto *Division = Flow.placeOf(Found.Division).as<BinaryOperator>();
    if (!Division)
      continue;
    Warning W{Division->getOperatorLoc(), "grid size " +
                                              quoted(*Division, edits().AST) +
                                              " " + consequence(Found)};
    if (const Place Launch = Flow.placeOf(Found.Launch))
      W.Notes.push_back(
          {Launch.Loc, "the kernel is launched here", NoteRole::Launch});
    noteCalls(W, Found.Calls, Flow);
    W.Fix = Found.Threads ? Repair{"divide by the number of threads in a block"}
            : Found.Factor ? Repair{"divide the count that the kernel tests"}
                           : repairGrid(edits(), Found, *Division);
    add(std::move(W));
  }
}

} // namespace thrust_tidy
