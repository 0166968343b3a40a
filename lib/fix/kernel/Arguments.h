// Repairs of one argument of a launch.

#ifndef THRUST_TIDY_LIB_FIX_KERNEL_ARGUMENTS_H
#define THRUST_TIDY_LIB_FIX_KERNEL_ARGUMENTS_H

#include "lib/fix/kernel/LaunchSites.h"
#include "lib/fix/view/Staging.h"

namespace thrust_tidy {

/// Returns the name of a device copy of the host container in \p Argument.
std::string stageArgument(EditBuilder &Edits, std::optional<Staging> &Copies,
                          const Launch &Call, const LaunchArgument &Argument,
                          bool Written);

/// Passes a raw pointer for \p Argument, a vector or a Thrust pointer.
Repair repairPointerArgument(EditContext &Context, const Launch &Call,
                             const LaunchArgument &Argument,
                             clang::QualType Parameter);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_KERNEL_ARGUMENTS_H
