// Functors that exist only for the GPU, in algorithms that run on the host.

#ifndef THRUST_TIDY_LIB_ANALYSIS_PATTERNS_DEVICECALLABLES_H
#define THRUST_TIDY_LIB_ANALYSIS_PATTERNS_DEVICECALLABLES_H

#include "lib/analysis/Analysis.h"

namespace thrust_tidy {

struct DeviceCallable {
  const clang::CallExpr *Call;
  clang::QualType Functor;
  const clang::CXXMethodDecl *Operator;
  /// Whether only raw pointers to memory that the GPU can reach send the call
  /// to the host.
  bool HasGpuPointers;
  /// Whether the host can reach all ranges.
  bool HasHostRanges;
};

/// Leaves out the calls whose memory is a finding of its own.
std::vector<DeviceCallable> findDeviceCallables(const Analysis &Flow);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_PATTERNS_DEVICECALLABLES_H
