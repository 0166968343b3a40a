// Turns the warnings of the checks into findings.

#ifndef THRUST_TIDY_LIB_DRIVER_PARSE_RECORDER_H
#define THRUST_TIDY_LIB_DRIVER_PARSE_RECORDER_H

#include "lib/driver/parse/Compile.h"
#include "lib/driver/parse/Result.h"
#include "lib/driver/project/Plan.h"
#include "lib/report/Collector.h"
#include "lib/report/NoLint.h"
#include "clang/AST/ASTContext.h"
#include <vector>

namespace thrust_tidy {

/// Source text whose compile errors a finding explains.
struct Explained {
  FileOffset Begin;
  unsigned End = 0;
};

/// What one parse of one side gives.
struct Pass {
  UnitResult Result;
  Dependencies Read;
  std::vector<CompileError> Errors;
  std::vector<Explained> Explanations;
  /// Whether the user's code reads differently on the other side.
  bool DependsOnSide = false;
  /// Set during a parse whose result will be discarded, to hurry it.
  bool Abandoned = false;
};

/// The errors of \p Parsed that matter and that none of its findings explains.
std::vector<CompileError> unexplained(const Pass &Parsed);

class Recorder : public Collector {
public:
  Recorder(const clang::tidy::ClangTidyContext &Context, clang::ASTContext &AST,
           Pass &Out, const Unit &Subject);
  ~Recorder() override;

  void warning(llvm::StringRef Check, Warning W) override;
  void incomplete(clang::SourceLocation Loc, llvm::StringRef Reason) override;
  void analysed(Analysis &Flow) override;

private:
  bool isSuppressed(llvm::StringRef Check, clang::SourceLocation Loc);

  clang::ASTContext &AST;
  Pass &Out;
  const Unit &Subject;
  NoLint Comments;
  std::unique_ptr<link::Import> Joined;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PARSE_RECORDER_H
