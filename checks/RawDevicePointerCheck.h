#ifndef THRUST_TIDY_CHECKS_RAWDEVICEPOINTERCHECK_H
#define THRUST_TIDY_CHECKS_RAWDEVICEPOINTERCHECK_H

#include "checks/AnalysisCheck.h"
#include "lib/fix/pointer/DispatchRepair.h"

namespace thrust_tidy {

/// Finds raw device pointers that send a Thrust algorithm to the host.
class RawDevicePointerCheck : public AnalysisCheck {
public:
  RawDevicePointerCheck(llvm::StringRef Name,
                        clang::tidy::ClangTidyContext *Context);
  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Map) override;

private:
  void inspect(const Analysis &Flow) override;

  const FixStyle Style;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_RAWDEVICEPOINTERCHECK_H
