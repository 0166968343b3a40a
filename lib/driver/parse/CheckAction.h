// The front-end action that runs the checks on the user's code.

#ifndef THRUST_TIDY_LIB_DRIVER_PARSE_CHECKACTION_H
#define THRUST_TIDY_LIB_DRIVER_PARSE_CHECKACTION_H

#include "clang-tidy/ClangTidyOptions.h"
#include "lib/driver/parse/Recorder.h"
#include "clang/Frontend/FrontendAction.h"
#include <memory>

namespace thrust_tidy {

/// The top-level declarations outside system headers.
std::vector<clang::Decl *> userDeclarations(const clang::ASTContext &AST);

class CheckAction : public clang::ASTFrontendAction {
public:
  CheckAction(const clang::tidy::ClangTidyOptions &Options,
              const SourceView &View, Pass &Out)
      : Options(Options), View(View), Out(Out) {}

protected:
  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &Compiler,
                    llvm::StringRef File) override;

private:
  const clang::tidy::ClangTidyOptions &Options;
  const SourceView &View;
  Pass &Out;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PARSE_CHECKACTION_H
