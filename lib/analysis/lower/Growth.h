// Whether a change to a vector is seen to need more room than the vector has.

#ifndef THRUST_TIDY_LIB_ANALYSIS_LOWER_GROWTH_H
#define THRUST_TIDY_LIB_ANALYSIS_LOWER_GROWTH_H

#include "clang/AST/Expr.h"

namespace thrust_tidy::flow {

/// \p Call calls the member \p Name of a vector that is full.
bool grows(const clang::Expr &Call, llvm::StringRef Name,
           llvm::ArrayRef<const clang::Expr *> Args,
           const clang::ASTContext &AST);

} // namespace thrust_tidy::flow

#endif // THRUST_TIDY_LIB_ANALYSIS_LOWER_GROWTH_H
