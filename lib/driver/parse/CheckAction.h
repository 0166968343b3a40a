// The front-end action that runs the checks on the user's code.

#ifndef THRUST_TIDY_LIB_DRIVER_PARSE_CHECKACTION_H
#define THRUST_TIDY_LIB_DRIVER_PARSE_CHECKACTION_H

#include "lib/driver/parse/Recorder.h"
#include "lib/driver/project/Plan.h"
#include "clang/Frontend/FrontendAction.h"
#include <functional>
#include <memory>

namespace thrust_tidy {

/// The top-level declarations outside system headers.
std::vector<clang::Decl *> userDeclarations(const clang::ASTContext &AST);

class CheckAction : public clang::ASTFrontendAction {
public:
  /// Makes a second consumer of the parse.
  using Observer =
      std::function<std::unique_ptr<clang::ASTConsumer>(clang::Preprocessor &)>;

  CheckAction(const Unit &Subject, const SourceView &View, Pass &Out,
              Observer Observe = nullptr)
      : Subject(Subject), View(View), Out(Out), Observe(std::move(Observe)) {}

protected:
  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &Compiler,
                    llvm::StringRef File) override;

private:
  const Unit &Subject;
  const SourceView &View;
  Pass &Out;
  Observer Observe;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PARSE_CHECKACTION_H
