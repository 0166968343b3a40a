// Repairs of one argument of a launch.

#ifndef THRUST_TIDY_LIB_FIX_KERNEL_ARGUMENTS_H
#define THRUST_TIDY_LIB_FIX_KERNEL_ARGUMENTS_H

#include "lib/fix/kernel/LaunchSites.h"
#include "lib/fix/view/Staging.h"

namespace thrust_tidy {

/// Whether the host can read the \p Objects of a pointer of type \p Pointer.
/// Where that is only likely, the repair becomes unsafe.
bool isHostObject(EditBuilder &Edits, const Pointees &Objects,
                  clang::QualType Pointer);
/// Whether \p Pointer names a local that is null, or not known, at some time.
bool isNullAtTimes(EditContext &Context, const clang::Expr &Pointer);
/// The `p` of `p.get()` for a smart pointer; else null.
const clang::Expr *smartPointerOf(const clang::Expr &Pointer);

void refuseCopy(EditBuilder &Edits, const Launch &Call);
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
