// Code that takes a thrust::device_reference for the element that it stands
// for. Most of it does not compile.

#ifndef THRUST_TIDY_LIB_ANALYSIS_PATTERNS_PROXYMISUSES_H
#define THRUST_TIDY_LIB_ANALYSIS_PATTERNS_PROXYMISUSES_H

#include "lib/source/UserCode.h"

namespace thrust_tidy {

struct ProxyMisuse {
  enum class Kind : uint8_t {
    /// `static_cast<P>(v[i]).x = 1`.
    WritesTemporary,
    /// `P p = v[i]; p.x = 1;`, and nothing reads \c p.
    WritesCopy,
    /// `v[i].x`.
    Member,
    /// `v[i][j]`.
    Subscript,
    /// `int &r = v[i]`, or a reference parameter.
    BindsReference,
    /// `printf("%d", v[i])`.
    Variadic,
  };
  Kind Is;
  /// The tokens of the proxy.
  clang::SourceRange Range;
  /// Null if Clang has dropped the statement.
  const clang::Expr *Proxy = nullptr;
  clang::QualType Element;
  /// The write, the member access or the call.
  const clang::Expr *Use = nullptr;
  /// The copy or the reference.
  const clang::VarDecl *Variable = nullptr;
  /// The temporary copy.
  const clang::Expr *Copy = nullptr;
  /// The body of the function that has lost the statement.
  const clang::Stmt *Body = nullptr;
};

std::vector<ProxyMisuse> findProxyMisuses(const UserCode &Code);

/// The \c T of a thrust::device_reference<T>; else null.
clang::QualType proxiedType(clang::QualType T);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_PATTERNS_PROXYMISUSES_H
