#include "lib/model/Families.h"
#include "lib/source/Names.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;

namespace thrust_tidy {

bool mayWait(StringRef Name) {
  return llvm::any_of(ArrayRef<StringRef>{"cuda::stream",
                                          "cuda::event",
                                          "cub::",
                                          "rmm::",
                                          "at::",
                                          "c10::",
                                          "torch::",
                                          "thrust::cuda_cub::sync",
                                          "MPI_",
                                          "std::thread::",
                                          "std::future::",
                                          "std::function::operator()",
                                          "std::atomic",
                                          "std::__atomic",
                                          "std::condition_variable",
                                          "cuda::atomic",
                                          "cuda::std::__atomic",
                                          "pthread_",
                                          "__sync_",
                                          "__atomic_"},
                      [&](StringRef Start) { return Name.starts_with(Start); });
}

bool neverWaits(StringRef Name) {
  return llvm::any_of(
             ArrayRef<StringRef>{"cudaGet",
                                 "cudaPeek",
                                 "cudaSetDevice",
                                 "cudaFunc",
                                 "cudaOccupancy",
                                 "cudaDeviceGet",
                                 "cudaStreamGet",
                                 "cudaMemGetInfo",
                                 "cudaMemAdvise",
                                 "cudaEventElapsedTime",
                                 "cudaProfiler",
                                 "cudaGraphAdd",
                                 "cudaGraphGet",
                                 "cudaGraphDestroy",
                                 "cudaGraphExecDestroy",
                                 "cudaGraphUpload",
                                 "cudaGraphDebug",
                                 "cudaMemPool",
                                 "cudaMemRange",
                                 "cudaStreamAttach",
                                 "cudaStreamIs",
                                 "cudaDeviceCan",
                                 "cudaDriverGet",
                                 "cudaRuntimeGet",
                                 "cudaHostGet",
                                 "std::"},
             [&](StringRef Start) { return Name.starts_with(Start); }) &&
         !mayWait(Name);
}

bool changesGraph(StringRef Name) {
  return (Name.starts_with("cudaGraph") || Name.starts_with("cuGraph")) &&
         (Name.contains("Set") || Name.contains("Update") ||
          Name.contains("DestroyNode"));
}

bool readsInput(const FunctionDecl &F) {
  return isLibrary(F) && llvm::is_contained({"atoi", "atol", "strtol", "strcmp",
                                             "getenv", "std::stoi"},
                                            plainName(F));
}

} // namespace thrust_tidy
