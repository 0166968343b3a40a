#include "lib/driver/parse/CheckAction.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "lib/driver/project/Config.h"
#include "lib/driver/project/IncludeScan.h"
#include "lib/source/Sides.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace thrust_tidy {

namespace {

/// Notes the user's files as the preprocessor enters them.
class SourceLog : public PPCallbacks {
public:
  SourceLog(const SourceManager &Sources, const SourceView &View, Pass &Out)
      : Sources(Sources), View(View), Out(Out) {}

  void LexedFileChanged(FileID ID, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID /*Previous*/,
                        SourceLocation /*Loc*/) override {
    if (Reason != LexedFileChangeReason::EnterFile || SrcMgr::isSystem(Kind))
      return;
    const std::string Path =
        offsetOf(Sources, Sources.getLocForStartOfFile(ID)).File;
    if (Path.empty() || isUnder(Path, VirtualFolder) ||
        !Seen.insert(Path).second)
      return;
    Out.Result.Sources.push_back({Path, View.digestOf(Path)});
    Out.DependsOnSide |= namesSide(Sources.getBufferData(ID));
  }

  void SourceRangeSkipped(SourceRange Range,
                          SourceLocation /*Endif*/) override {
    if (Sources.isInSystemHeader(Range.getBegin()))
      return;
    const FileOffset Begin = offsetOf(Sources, Range.getBegin());
    for (SourceFile &Source : Out.Result.Sources)
      if (Source.Path == Begin.File)
        Source.Skipped.push_back(
            {Begin.Offset, Sources.getFileOffset(Range.getEnd())});
  }

private:
  const SourceManager &Sources;
  const SourceView &View;
  Pass &Out;
  llvm::StringSet<> Seen;
};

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
  CheckConsumer(CompilerInstance &Compiler, StringRef File, const Unit &Subject,
                Pass &Out);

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

CheckConsumer::CheckConsumer(CompilerInstance &Compiler, StringRef File,
                             const Unit &Subject, Pass &Out)
    : Out(Out), Complaints(Out),
      Context(std::make_unique<tidy::DefaultOptionsProvider>(
          tidy::ClangTidyGlobalOptions(), Subject.Options)),
      Findings(Context, Compiler.getASTContext(), Out, Subject) {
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
  Context.setCurrentFile(File);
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
  // A walk over the libraries would load all of a precompiled header.
  AST.setTraversalScope(userDeclarations(AST));
  Finder.matchAST(AST);
}

std::vector<Decl *> userDeclarations(const ASTContext &AST) {
  std::vector<Decl *> Own;
  for (Decl *D : AST.getTranslationUnitDecl()->noload_decls())
    if (!D->isFromASTFile() && D->getLocation().isValid() &&
        !AST.getSourceManager().isInSystemHeader(D->getLocation()))
      Own.push_back(D);
  return Own;
}

std::unique_ptr<ASTConsumer>
CheckAction::CreateASTConsumer(CompilerInstance &Compiler, StringRef File) {
  Compiler.getPreprocessor().addPPCallbacks(
      std::make_unique<SourceLog>(Compiler.getSourceManager(), View, Out));
  std::vector<std::unique_ptr<ASTConsumer>> Consumers;
  if (Observe)
    Consumers.push_back(Observe(Compiler.getPreprocessor()));
  Consumers.push_back(
      std::make_unique<CheckConsumer>(Compiler, File, Subject, Out));
  return std::make_unique<MultiplexConsumer>(std::move(Consumers));
}

} // namespace thrust_tidy
