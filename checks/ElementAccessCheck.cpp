#include "checks/ElementAccessCheck.h"
#include "lib/analysis/patterns/ElementTransfers.h"

using namespace clang;

namespace thrust_tidy {

void ElementAccessCheck::inspect(const Analysis &Flow) {
  for (const ElementTransfer &Found : findElementTransfers(Flow.values())) {
    const std::string Buffer = quoted(*Found.Buffer, edits().AST);
    Warning W{Found.Access->getBeginLoc()};
    if (Found.Loop == Found.Access) {
      W.Text = quotedCallee(*Found.Access) + " transfers the elements of " +
               Buffer + " one at a time";
    } else {
      W.Text = "each round of the loop transfers one element of " + Buffer +
               " between the host and the device";
      noteCalls(W, Found.Calls, Flow);
      W.Notes.push_back({Found.Loop->getBeginLoc(), "the loop is here"});
    }
    W.Fix.Advice = "work on a 'thrust::host_vector' and copy it whole, or use "
                   "a Thrust algorithm";
    add(std::move(W));
  }
}

} // namespace thrust_tidy
