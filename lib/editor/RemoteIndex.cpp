// Stands in for clangd's client of remote indexes, which would need gRPC.

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <memory>

namespace clang::clangd::remote {

/// clangd takes the null for a pointer to its index class, and does without.
std::unique_ptr<char> getClient(llvm::StringRef Address,
                                llvm::StringRef /*ProjectRoot*/) {
  llvm::errs() << "thrust-clangd cannot use the remote index at " << Address
               << "\n";
  return nullptr;
}

} // namespace clang::clangd::remote
