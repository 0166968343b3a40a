// Registers the catalogue with clang-tidy.

#include "checks/ByteCountCheck.h"
#include "checks/DanglingPointerCheck.h"
#include "checks/DeviceDataOnHostCheck.h"
#include "checks/DeviceReferenceCheck.h"
#include "checks/DivergentBarrierCheck.h"
#include "checks/ElementAccessCheck.h"
#include "checks/FreeAfterTeardownCheck.h"
#include "checks/GlobalRaceCheck.h"
#include "checks/HostCallableCheck.h"
#include "checks/HostDataInFunctorCheck.h"
#include "checks/HostDataInKernelCheck.h"
#include "checks/IndexOverflowCheck.h"
#include "checks/InvalidLaunchCheck.h"
#include "checks/KernelContainerParamCheck.h"
#include "checks/MemcpyDirectionCheck.h"
#include "checks/MemoryLeakCheck.h"
#include "checks/MismatchedFreeCheck.h"
#include "checks/MissingSyncCheck.h"
#include "checks/NarrowInitCheck.h"
#include "checks/NestedContainerCheck.h"
#include "checks/OutOfBoundsCheck.h"
#include "checks/RangeEndCheck.h"
#include "checks/RawDevicePointerCheck.h"
#include "checks/SharedRaceCheck.h"
#include "checks/StreamRaceCheck.h"
#include "checks/SymbolMisuseCheck.h"
#include "checks/SystemMismatchCheck.h"
#include "checks/TruncatedGridCheck.h"
#include "checks/UninitializedMemoryCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#if LLVM_VERSION_MAJOR < 22
#include "clang-tidy/ClangTidyModuleRegistry.h"
#endif

using namespace clang::tidy;

namespace thrust_tidy {
namespace {

class Module : public ClangTidyModule {
public:
  void addCheckFactories(ClangTidyCheckFactories &Factories) override {
#define CHECK(Name, Class) Factories.registerCheck<Class>(Name);
#include "checks/Catalogue.def"
  }
};

} // namespace

static const ClangTidyModuleRegistry::Add<Module>
    Registration("thrust-tidy",
                 "Finds host/device memory misuse in CUDA and Thrust code.");

} // namespace thrust_tidy
