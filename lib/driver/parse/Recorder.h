// Turns the warnings of the checks into findings.

#ifndef THRUST_TIDY_LIB_DRIVER_PARSE_RECORDER_H
#define THRUST_TIDY_LIB_DRIVER_PARSE_RECORDER_H

#include "lib/driver/parse/Pass.h"
#include "lib/driver/project/Plan.h"
#include "lib/report/Collector.h"
#include "lib/report/NoLint.h"
#include "clang/AST/ASTContext.h"
#include <vector>

namespace thrust_tidy {

class Recorder : public Collector {
public:
  Recorder(const clang::tidy::ClangTidyContext &Context, clang::ASTContext &AST,
           Pass &Out, const Unit &Subject, const PrecompiledCode &Earlier);
  ~Recorder() override;

  const PrecompiledCode &precompiled() const override { return Earlier; }
  void warning(llvm::StringRef Check, Warning W) override;
  void incomplete(clang::SourceLocation Loc, llvm::StringRef Reason) override;
  void analysed(Analysis &Flow) override;

private:
  bool isSuppressed(llvm::StringRef Check, clang::SourceLocation Loc);

  clang::ASTContext &AST;
  Pass &Out;
  const Unit &Subject;
  const PrecompiledCode &Earlier;
  NoLint Comments;
  std::unique_ptr<link::Import> Joined;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PARSE_RECORDER_H
