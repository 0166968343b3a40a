#include "lib/fix/FunctorRepair.h"

namespace thrust_tidy {

Repair repairFunctor(EditContext & /*Context*/, const FunctorFault &Fault) {
  return {Fault.Functor->isLambda()
              ? "capture values and views of device memory by copy"
              : "hold values and views of device memory in the functor"};
}

} // namespace thrust_tidy
