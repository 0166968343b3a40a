#include "lib/driver/library/PreambleBuilder.h"
#include "lib/driver/cache/SharedInputs.h"
#include "lib/driver/library/Fit.h"
#include "lib/driver/library/Generator.h"
#include "lib/driver/parse/Untouched.h"
#include "lib/source/UserCode.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"

using namespace clang;

namespace thrust_tidy {

/// The functions with an error that Clang reports once some code runs them on
/// the parsed side.
static std::vector<const Decl *> withDeferredErrors(Sema &Actions,
                                                    Bodies Kept) {
  std::vector<const Decl *> Functions;
  for (const auto &Entry : Actions.DeviceDeferredDiags) {
    const FunctionDecl *Function = Entry.first;
    const auto Counts = [&](const PartialDiagnosticAt &Each) {
      const unsigned Id = Each.second.getDiagID();
      // nvcc accepts such a call, but a fix must not add one.
      const bool IsHarmless = Kept != Bodies::All &&
                              Id == diag::err_ref_bad_target &&
                              Actions.CUDA().IdentifyTarget(Function) ==
                                  CUDAFunctionTarget::HostDevice;
      return !IsHarmless && Actions.getDiagnostics().getDiagnosticLevel(
                                Id, Each.first) >= DiagnosticsEngine::Error;
    };
    if (llvm::any_of(Entry.second, Counts))
      Functions.push_back(Function);
  }
  return Functions;
}

namespace {

class DirectiveLog : public PPCallbacks {
public:
  DirectiveLog(const Preprocessor &PP, PreambleContents &Out)
      : PP(PP), Out(Out) {}

  void InclusionDirective(SourceLocation Hash, const Token & /*Include*/,
                          StringRef /*Name*/, bool /*Angled*/,
                          CharSourceRange /*At*/, OptionalFileEntryRef File,
                          StringRef /*Folder*/, StringRef /*Relative*/,
                          const Module * /*Suggested*/, bool /*Imported*/,
                          SrcMgr::CharacteristicKind /*Kind*/) override {
    if (File && PP.getSourceManager().isWrittenInMainFile(Hash))
      Out.Includes.push_back(
          {PP.getFileManager().getCanonicalName(*File).str()});
  }

  void LexedFileChanged(FileID ID, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind /*Kind*/, FileID Previous,
                        SourceLocation /*Loc*/) override {
    const SourceManager &Sources = PP.getSourceManager();
    if (Reason == LexedFileChangeReason::EnterFile && !Out.Includes.empty() &&
        Previous == Sources.getMainFileID())
      Out.Includes.back().Start =
          Sources.getLocForStartOfFile(ID).getRawEncoding();
  }

private:
  const Preprocessor &PP;
  PreambleContents &Out;
};

class PreambleGenerator : public Generator {
public:
  PreambleGenerator(CompilerInstance &Compiler,
                    const std::shared_ptr<PCHBuffer> &AST, Bodies Kept,
                    const Pass &Watched, PreambleContents &Out)
      : Generator(Compiler, AST, /*AllowsErrors=*/true), Kept(Kept),
        Watched(Watched), Out(Out) {}

  bool shouldSkipFunctionBody(Decl *D) override {
    return Watched.Abandoned || Generator::shouldSkipFunctionBody(D);
  }

  void HandleTranslationUnit(ASTContext &AST) override {
    if (Kept == Bodies::All && !Watched.Abandoned)
      instantiateLibraries(Compiler);
    if (Watched.Abandoned || hasHarmfulError(AST.getDiagnostics()))
      return;
    const SourceManager &Sources = AST.getSourceManager();
    for (const FileID File : nonSystemFiles(Sources, PrecompiledCode()))
      if (File != Sources.getMainFileID())
        Out.FileStarts.push_back(
            Sources.getLocForStartOfFile(File).getRawEncoding());
    Out.Identifiers =
        Vocabulary(Compiler.getPreprocessor().getIdentifierTable());
    const UserCode Code(AST, PrecompiledCode());
    Generator::HandleTranslationUnit(AST);
    const auto NumberOf = [this](const Decl *D) {
      return getWriter().getDeclID(D).getRawValue();
    };
    for (const Decl *D : AST.getTranslationUnitDecl()->noload_decls())
      if (!D->isFromASTFile() && !D->isImplicit() &&
          !Sources.isInSystemHeader(D->getLocation()))
        Out.Declarations.push_back(NumberOf(D));
    for (const Decl *D : withDeferredErrors(Compiler.getSema(), Kept))
      if (!D->isFromASTFile())
        Out.Faulty.push_back(NumberOf(D));
    for (const Decl *D : Code.instances())
      Out.Instances.push_back(NumberOf(D->getCanonicalDecl()));
  }

private:
  const Bodies Kept;
  const Pass &Watched;
  PreambleContents &Out;
};

} // namespace

void buildPreamble(const CacheStore &Entries, StringRef Key, const Command &Cmd,
                   Side Parsed, Bodies Kept, StringRef Source,
                   const Header *Shared) {
  Unit Subject{Cmd};
  Subject.Cmd.File = preamblePath();
  PreambleContents Contents;
  std::shared_ptr<PCHBuffer> AST;
  Verdict Fit;
  Pass Out =
      parseAfter({Shared}, Subject, Parsed, noChanges(), Fit, [&](Parse &Job) {
        Contents = {};
        AST = std::make_shared<PCHBuffer>();
        Job.View->addVirtual(preamblePath(),
                             llvm::MemoryBuffer::getMemBufferCopy(Source));
        Job.run(
            Kept,
            [&](CompilerInstance &Compiler, Consumers &All) {
              Preprocessor &PP = Compiler.getPreprocessor();
              PP.addPPCallbacks(std::make_unique<DirectiveLog>(PP, Contents));
              All.push_back(std::make_unique<PreambleGenerator>(
                  Compiler, AST, Kept, Job.Out, Contents));
            },
            TU_Prefix);
      });
  Contents.Refusal = Fit.Conflict;
  Contents.IsFaulty = Fit.Conflict.empty() && !AST->IsComplete;
  if (const std::vector<CompileError> Errors = unexplained(Out);
      Contents.IsFaulty)
    Contents.Refusal =
        Errors.empty() ? "Clang did not write it" : Errors.front().Said.Text;
  Contents.Errors = std::move(Out.Errors);
  Contents.Sources = std::move(Out.Result.Sources);
  Contents.Left = std::move(Fit.Left);
  llvm::StringSet<> Users;
  for (const SourceFile &Each : Contents.Sources)
    Users.insert(Each.Path);
  for (const Input &Each : Out.Read.Inputs)
    if (Each.What == Input::Seen::Contents &&
        Users.contains(realPath(Each.Path)))
      Contents.Read.Inputs.push_back(Each);
  Contents.Read.SharedKeys = {storeInputs(Entries, Out.Read.Inputs)};
  saveAST(Entries, Key, std::move(AST->Data), pack(Contents));
}

} // namespace thrust_tidy
