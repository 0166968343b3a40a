#ifndef THRUST_TIDY_CHECKS_SYMBOLMISUSECHECK_H
#define THRUST_TIDY_CHECKS_SYMBOLMISUSECHECK_H

#include "checks/TracingCheck.h"

namespace thrust_tidy {

/// Finds device variables used as host data, and wrong symbol arguments.
class SymbolMisuseCheck : public TracingCheck {
public:
  using TracingCheck::TracingCheck;

private:
  void examine(Tracer &Trace) override;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_SYMBOLMISUSECHECK_H
