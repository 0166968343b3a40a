#include "checks/Editor.h"
#include "lib/driver/Build.h"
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
  // clangd would look for Clang's headers beside the program.
  std::string Headers = "--resource-dir=" + resourceFolder().str();
  std::vector<char *> Words(Arguments, Arguments + Count + 1);
  Words.insert(Words.begin() + 1, Headers.data());
  return clang::clangd::clangdMain(Count + 1, Words.data());
}
