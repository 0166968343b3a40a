#include "checks/Editor.h"
#include "lib/driver/Files.h"
#include "lib/driver/project/Project.h"

using namespace thrust_tidy;

namespace clang::clangd {
int clangdMain(int Count, char **Arguments);
} // namespace clang::clangd

int main(int Count, char **Arguments) {
  IsProjectHeader = [](llvm::StringRef Header, llvm::StringRef File) {
    Project Own;
    Own.addNamed(realPath(File));
    return Own.owns(realPath(Header));
  };
  return clang::clangd::clangdMain(Count, Arguments);
}
