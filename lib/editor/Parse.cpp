// Makes clangd parse as the linter does. Clang adds a registered plugin to each
// parse of a preamble or a file.

#include "lib/driver/parse/Chevrons.h"
#include "lib/driver/parse/Compile.h"
#include "lib/editor/CompileCommands.h"
#include "lib/source/UserHeaders.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace thrust_tidy {

static void joinChevronsIn(FileEntryRef File, SourceManager &SM) {
  if (const auto Text = SM.getMemoryBufferForFileOrNone(File))
    if (const auto Joined = joinChevrons(Text->getBuffer()))
      SM.overrideFileContents(
          File, llvm::MemoryBuffer::getMemBufferCopy(*Joined, File.getName()));
}

namespace {

class HeaderReader : public PPCallbacks {
public:
  explicit HeaderReader(Preprocessor &PP) : PP(PP) {}

  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (!File || SrcMgr::isSystem(Kind))
      return;
    SourceManager &SM = PP.getSourceManager();
    if (PP.getLangOpts().CUDA)
      joinChevronsIn(*File, SM);
    // The checks read a header's text, which may have changed on disk by then.
    // This stores it in the preamble.
    SM.setFileIsTransient(*File);
  }

private:
  Preprocessor &PP;
};

/// Keeps the functions of the user's headers, which clangd would skip.
class PreambleConsumer : public ASTConsumer {
public:
  explicit PreambleConsumer(Preprocessor &PP) : PP(PP) {}

  bool shouldSkipFunctionBody(Decl *D) override {
    return !usesCuda() || isLibraryBody(*D);
  }
  void HandleTranslationUnit(ASTContext &AST) override {
    if (usesCuda())
      markUserHeaders(AST);
  }

private:
  bool usesCuda() {
    return PP.getLangOpts().CUDA || PP.isMacroDefined("CUDART_VERSION") ||
           PP.isMacroDefined("CUDA_VERSION") ||
           PP.isMacroDefined("THRUST_VERSION");
  }

  Preprocessor &PP;
};

class ProblemConsumer : public ASTConsumer {
public:
  explicit ProblemConsumer(StringRef File) : Problem(setUpProblem(File)) {}

  void Initialize(ASTContext &AST) override {
    if (Problem.empty())
      return;
    const SourceManager &SM = AST.getSourceManager();
    DiagnosticsEngine &Engine = AST.getDiagnostics();
    Engine.Report(
        SM.getLocForStartOfFile(SM.getMainFileID()),
        Engine.getCustomDiagID(DiagnosticsEngine::Error, "[thrust-tidy] %0"))
        << Problem;
  }

private:
  std::string Problem;
};

class ParseAction : public PluginASTAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    SourceManager &SM = Compiler.getSourceManager();
    if (const auto Main = SM.getFileEntryRefForID(SM.getMainFileID());
        Main && Compiler.getLangOpts().CUDA)
      joinChevronsIn(*Main, SM);
    PP.addPPCallbacks(std::make_unique<HeaderReader>(PP));
    if (Compiler.getPreprocessorOpts().GeneratePreamble)
      return std::make_unique<PreambleConsumer>(PP);
    return std::make_unique<ProblemConsumer>(File);
  }

  bool ParseArgs(const CompilerInstance & /*Compiler*/,
                 const std::vector<std::string> & /*Arguments*/) override {
    return true;
  }
  /// The main action of a preamble writes it to disk.
  ActionType getActionType() override { return AddBeforeMainAction; }
};

} // namespace

static const FrontendPluginRegistry::Add<ParseAction>
    Registration("thrust-tidy", "Parses CUDA as the thrust-tidy linter does.");

} // namespace thrust_tidy
