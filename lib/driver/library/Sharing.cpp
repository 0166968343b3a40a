#include "lib/driver/library/Sharing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace thrust_tidy {

/// The toolkit's folder may be that of the system or of a conda environment.
static constexpr StringRef ToolkitPrefixes[] = {"cooperative_groups",
                                                "cublas",
                                                "cuComplex.h",
                                                "cuda.h",
                                                "cuda/",
                                                "cuda_",
                                                "cufft",
                                                "curand",
                                                "cusolver",
                                                "cusparse",
                                                "math_constants.h",
                                                "mma.h",
                                                "npp",
                                                "nvtx3/"};

bool isSharable(const Command &Cmd, StringRef Name) {
  const auto Holds = [&](const std::string &Folder) {
    return sys::fs::is_regular_file(Folder + "/" + Name);
  };
  const std::vector<std::string> Environment = includeVariableFolders();
  for (const std::string &Folder : concat<const std::string>(
           Cmd.IncludeFolders, Environment, Cmd.SystemFolders))
    if (Holds(Folder) && !is_contained(Cmd.Kit.Includes, Folder))
      return holdsCccl(Folder) &&
             (isCcclName(Name) || Name.starts_with("cuda/"));
  if (Name.find_first_of("./") == StringRef::npos)
    return true;
  const auto StartsIt = [&](StringRef Start) {
    return Name.starts_with(Start);
  };
  return (isCcclName(Name) || any_of(ToolkitPrefixes, StartsIt)) &&
         any_of(Cmd.Kit.Includes, Holds);
}

} // namespace thrust_tidy
