#include "checks/DivergentBarrierCheck.h"
#include "checks/Witnesses.h"
#include "checks/Wording.h"

using namespace clang;

namespace thrust_tidy {

void DivergentBarrierCheck::inspect(const Analysis &Flow) {
  for (const rules::DivergentBarrier &Found :
       Flow.reports<rules::DivergentBarrier>()) {
    const Place At = Flow.placeOf(Found.Node);
    Warning W{At.Loc, withSizes(Found.Comer, Flow) + threadOf(Found.Comer) +
                          " comes to " + quotedCallee(At) + ", but " +
                          threadInBlock(Found.Absent) +
                          ", which it waits for, does not"};
    noteAt(W, Flow.placeOf(Found.Instead),
           threadInBlock(Found.Absent) + " comes here instead");
    noteWay(W, Found.Comer, Flow);
    W.Fix = {"move it to where all of its threads come"};
    add(std::move(W));
  }
}

} // namespace thrust_tidy
