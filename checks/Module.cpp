// Registers the catalogue with clang-tidy.

#include "checks/KernelContainerParamCheck.h"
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
