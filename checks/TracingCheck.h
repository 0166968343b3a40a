// The base of the checks that rest on types and on where values come from.

#ifndef THRUST_TIDY_CHECKS_TRACINGCHECK_H
#define THRUST_TIDY_CHECKS_TRACINGCHECK_H

#include "checks/Check.h"
#include "lib/analysis/values/Tracer.h"
#include "llvm/ADT/MapVector.h"

namespace thrust_tidy {

class TracingCheck : public Check {
public:
  using Check::Check;

protected:
  virtual void examine(Tracer &Trace) = 0;

  /// Instantiations, callers and macros find one bug many times. The warnings
  /// with one \p Cause become the first of them, which keeps its fix only if
  /// they all have it. By default the cause is where the warning is.
  void add(Warning W, clang::SourceLocation Cause = {});

private:
  void inspect(clang::ASTContext &AST) final;

  using Place = std::pair<clang::SourceLocation, clang::SourceLocation>;
  llvm::MapVector<Place, Warning> Found;
};

/// \p E as it is written, in quotes.
std::string quoted(const clang::Expr &E, const clang::ASTContext &AST);
std::string quoted(clang::QualType T, const clang::ASTContext &AST);
std::string quoted(const clang::NamedDecl &D);
/// The function or class that \p Call names, in quotes.
std::string quotedCallee(const clang::Expr &Call);

/// Adds a note for each call of \p In, the innermost first.
void noteCalls(Warning &W, const Frame *In);

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_TRACINGCHECK_H
