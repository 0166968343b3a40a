#include "lib/driver/parse/CheckConsumer.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "lib/driver/parse/Recorder.h"
#include "lib/driver/project/Config.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace thrust_tidy {

namespace {

/// Takes the complaints of checks about their options.
class OptionLog : public DiagnosticConsumer {
public:
  explicit OptionLog(Pass &Out) : Out(Out) {}

  void HandleDiagnostic(DiagnosticsEngine::Level /*Level*/,
                        const Diagnostic &Info) override {
    SmallString<128> Text;
    Info.FormatDiagnostic(Text);
    Out.Result.Problems.emplace_back().Text = Text.str();
  }

private:
  Pass &Out;
};

class CheckConsumer : public ASTConsumer {
public:
  CheckConsumer(CompilerInstance &Compiler, const Unit &Subject,
                const PrecompiledCode &Earlier, Pass &Out);

  bool shouldSkipFunctionBody(Decl *D) override {
    return Out.Abandoned || isLibraryBody(*D);
  }
  void HandleTranslationUnit(ASTContext &AST) override;

private:
  const Pass &Out;
  OptionLog Complaints;
  tidy::ClangTidyContext Context;
  IntrusiveRefCntPtr<DiagnosticsEngine> Engine;
  Recorder Findings;
  std::vector<std::unique_ptr<tidy::ClangTidyCheck>> Checks;
  ast_matchers::MatchFinder Finder;
};

} // namespace

CheckConsumer::CheckConsumer(CompilerInstance &Compiler, const Unit &Subject,
                             const PrecompiledCode &Earlier, Pass &Out)
    : Out(Out), Complaints(Out),
      Context(std::make_unique<tidy::DefaultOptionsProvider>(
          tidy::ClangTidyGlobalOptions(), Subject.Options)),
      Findings(Context, Compiler.getASTContext(), Out, Subject, Earlier) {
#if LLVM_VERSION_MAJOR >= 21
  Engine =
      new DiagnosticsEngine(new DiagnosticIDs, Compiler.getDiagnosticOpts(),
                            &Complaints, /*ShouldOwnClient=*/false);
  Context.setDiagnosticsEngine(nullptr, Engine.get());
#else
  Engine = new DiagnosticsEngine(new DiagnosticIDs, new DiagnosticOptions,
                                 &Complaints, /*ShouldOwnClient=*/false);
  Context.setDiagnosticsEngine(Engine.get());
#endif
  Context.setSourceManager(&Compiler.getSourceManager());
  Context.setCurrentFile(Subject.Cmd.File);
  Context.setASTContext(&Compiler.getASTContext());
  Checks = checkFactories().createChecksForLanguage(&Context);
  Preprocessor &PP = Compiler.getPreprocessor();
  for (const auto &Check : Checks) {
    Check->registerMatchers(&Finder);
    Check->registerPPCallbacks(Compiler.getSourceManager(), &PP, &PP);
  }
}

void CheckConsumer::HandleTranslationUnit(ASTContext &AST) {
  if (Out.Abandoned)
    return;
  // The checks match the unit itself, and walk what they need.
  AST.setTraversalScope({});
  Finder.matchAST(AST);
}

std::unique_ptr<ASTConsumer> runChecks(CompilerInstance &Compiler,
                                       const Unit &Subject,
                                       const PrecompiledCode &Earlier,
                                       Pass &Out) {
  return std::make_unique<CheckConsumer>(Compiler, Subject, Earlier, Out);
}

} // namespace thrust_tidy
