// HeaderFilterRegex and ExcludeHeaderFilterRegex of .clang-tidy.

#ifndef THRUST_TIDY_LIB_DRIVER_PROJECT_HEADERFILTER_H
#define THRUST_TIDY_LIB_DRIVER_PROJECT_HEADERFILTER_H

#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/Regex.h"

namespace thrust_tidy {

class HeaderFilter {
public:
  explicit HeaderFilter(const clang::tidy::ClangTidyOptions &Options);

  /// Fails if an expression is invalid.
  llvm::Error validate() const;
  bool isSet() const { return Wanted || Unwanted; }
  /// The key that leaves out the header with these \p Names; else empty.
  llvm::StringRef keyAgainst(llvm::ArrayRef<std::string> Names) const;

private:
  std::optional<llvm::Regex> Wanted;
  std::optional<llvm::Regex> Unwanted;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PROJECT_HEADERFILTER_H
