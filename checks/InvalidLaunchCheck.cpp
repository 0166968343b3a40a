#include "checks/InvalidLaunchCheck.h"
#include "checks/Witnesses.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace thrust_tidy {

using rules::InvalidLaunch;

/// What is wrong, and the advice.
static std::pair<std::string, std::string>
wordLaunch(const InvalidLaunch &Found) {
  const char Axis = "xyz"[Found.Axis];
  switch (Found.Is) {
  case InvalidLaunch::Threads:
    return {llvm::formatv("a block has {0} threads, but the limit is {1}",
                          Found.Asked, Found.Limit),
            "use smaller blocks, and more of them"};
  case InvalidLaunch::Swapped:
    return {llvm::formatv("the grid and the block are swapped: a block has {0} "
                          "threads, but the limit is {1}",
                          Found.Asked, Found.Limit),
            "give the number of blocks first"};
  case InvalidLaunch::BlockDepth:
    return {
        llvm::formatv("a block has {0} threads along z, but the limit is {1}",
                      Found.Asked, Found.Limit),
        "put them along x or y"};
  case InvalidLaunch::GridLength:
    return {
        llvm::formatv("the grid has {0} blocks along {1}, but the limit is {2}",
                      Found.Asked, Axis, Found.Limit),
        "put the long axis on x, or launch in parts"};
  case InvalidLaunch::Empty:
    return {llvm::formatv("the grid or the block has length 0 along {0}", Axis),
            "give an unused axis the length 1"};
  case InvalidLaunch::SharedBytes:
    return {
        llvm::formatv(
            "a block needs {0} bytes of shared memory, but the limit is {1}",
            Found.Asked, Found.Limit),
        "use less, or raise 'cudaFuncAttributeMaxDynamicSharedMemorySize'"};
  case InvalidLaunch::Bounds:
    return {llvm::formatv("a block has {0} threads, but the kernel's "
                          "'__launch_bounds__' allow {1}",
                          Found.Asked, Found.Limit),
            "use smaller blocks, or raise the bound"};
  }
  llvm_unreachable("every kind has its words");
}

void InvalidLaunchCheck::inspect(const Analysis &Flow) {
  for (const InvalidLaunch &Found : Flow.reports<InvalidLaunch>()) {
    const auto [Text, Advice] = wordLaunch(Found);
    Warning W{Flow.placeOf(Found.home()).Loc,
              "the launch fails: " + withSizes(Found.With, Flow) + Text,
              {},
              {Advice}};
    noteAt(W, Flow.placeOf(Found.Launch), "the kernel is launched here",
           NoteRole::Launch);
    noteAt(W, Flow.placeOf(Found.Declared), "the bound is declared here",
           NoteRole::Origin);
    noteWay(W, Found.With, Flow);
    add(std::move(W));
  }
}

} // namespace thrust_tidy
