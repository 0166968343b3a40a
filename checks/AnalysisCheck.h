// The base of every check: reads the options that they share, and makes the
// analysis.

#ifndef THRUST_TIDY_CHECKS_ANALYSISCHECK_H
#define THRUST_TIDY_CHECKS_ANALYSISCHECK_H

#include "checks/Check.h"
#include "checks/Wording.h"
#include "llvm/ADT/MapVector.h"
#include <set>

namespace thrust_tidy {

class AnalysisCheck : public Check {
public:
  AnalysisCheck(llvm::StringRef Name, clang::tidy::ClangTidyContext *Context);

  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Map) override;

protected:
  virtual void inspect(const Analysis &Flow) = 0;

  /// Whether no earlier finding has had this key. Instantiations of a template
  /// share their locations.
  bool isFirst(clang::SourceLocation Loc, clang::SourceLocation With = {});
  /// Instantiations, callers and macros find one bug many times. The warnings
  /// with one \p Cause become the first of them, which keeps its fix only if
  /// they all have it. By default the cause is where the warning is.
  void add(Warning W, clang::SourceLocation Cause = {});
  /// Reports \p W, which is on the use of \p F, at the caller if that is to
  /// blame.
  void blame(const FlowFinding &F, Warning W);

  bool acceptsHostMemory() const { return PageableAccess.value_or(false); }
  std::string subject(const Place &At) const {
    return thrust_tidy::subject(At, edits().AST);
  }

private:
  void inspect(clang::ASTContext &AST) final;
  void analyse();

  using Locations = std::pair<clang::SourceLocation, clang::SourceLocation>;

  const std::string Functions;
  /// Without a value if the option is invalid.
  const std::optional<bool> PageableAccess;
  std::set<Locations> Keys;
  llvm::MapVector<Locations, Warning> Added;
};

/// The call that \p F blames; invalid if it blames the use.
inline clang::SourceLocation culpritOf(const FlowFinding &F) {
  return F.blamesCaller() ? F.Caller.Loc : clang::SourceLocation();
}

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_ANALYSISCHECK_H
