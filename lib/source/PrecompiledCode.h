// The part of the user's code that a parse takes from a precompiled header.

#ifndef THRUST_TIDY_LIB_SOURCE_PRECOMPILEDCODE_H
#define THRUST_TIDY_LIB_SOURCE_PRECOMPILEDCODE_H

#include "clang/AST/DeclBase.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include <vector>

namespace thrust_tidy {

/// Clang loads such code piecemeal and in no order, so this keeps what the
/// parse of its text would have shown.
struct PrecompiledCode {
  /// The top-level declarations, in order.
  std::vector<const clang::Decl *> Declarations;
  /// For the instances of its templates, the order in which they were made.
  llvm::DenseMap<const clang::Decl *, unsigned> Ranks;
  std::vector<clang::FileID> Files;
  /// The source's own directives for the files that the header begins with.
  llvm::DenseMap<clang::FileID, clang::SourceLocation> IncludedAt;
  /// The empty readings of those files, where the source includes them.
  llvm::DenseSet<clang::FileID> PassedOver;
};

/// The readings of files that are not system headers, those of \p Earlier
/// first.
std::vector<clang::FileID> nonSystemFiles(const clang::SourceManager &SM,
                                          const PrecompiledCode &Earlier);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_SOURCE_PRECOMPILEDCODE_H
