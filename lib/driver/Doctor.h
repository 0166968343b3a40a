// Prints what the linter finds on this machine, and what is wrong with it.

#ifndef THRUST_TIDY_LIB_DRIVER_DOCTOR_H
#define THRUST_TIDY_LIB_DRIVER_DOCTOR_H

#include "lib/driver/Linter.h"

namespace thrust_tidy {

ExitStatus doctor(const Settings &Asked);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_DOCTOR_H
