// The base of the checks that word the findings of the flow analysis.

#ifndef THRUST_TIDY_CHECKS_FLOWCHECK_H
#define THRUST_TIDY_CHECKS_FLOWCHECK_H

#include "checks/Check.h"
#include "lib/analysis/Analysis.h"
#include "lib/analysis/lower/Labels.h"
#include <set>

namespace thrust_tidy {

class FlowCheck : public Check {
public:
  FlowCheck(llvm::StringRef Name, clang::tidy::ClangTidyContext *Context);

  void storeOptions(clang::tidy::ClangTidyOptions::OptionMap &Map) override;

protected:
  virtual void inspect(const Analysis &Flow) = 0;

  /// Whether no earlier finding has had this key. Instantiations of a template
  /// share their locations.
  bool isFirst(clang::SourceLocation Loc, clang::SourceLocation With = {});
  bool acceptsHostMemory() const { return PageableAccess.value_or(false); }
  /// The pointer that \p At dereferences or passes, quoted: "'keys'".
  std::string subject(const Place &At) const;

private:
  void inspect(clang::ASTContext &AST) final;

  const std::string Functions;
  /// Without a value if the option is invalid.
  const std::optional<bool> PageableAccess;
  std::set<std::pair<clang::SourceLocation, clang::SourceLocation>> Keys;
};

/// The notes that tell \p Trace.
std::vector<Note> tell(llvm::ArrayRef<TraceStep> Trace);
/// "device memory".
std::string nameOf(Space In);
/// Where the memory of \p F comes from; invalid if that is not known.
clang::SourceLocation originOf(const FlowFinding &F);

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_FLOWCHECK_H
