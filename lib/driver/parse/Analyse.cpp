#include "lib/driver/parse/Analyse.h"
#include "lib/driver/command/Support.h"
#include "lib/driver/parse/CheckConsumer.h"
#include "lib/driver/parse/SourceLog.h"
#include "lib/driver/parse/Untouched.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;

namespace thrust_tidy {

namespace {

class ConsumingAction : public ASTFrontendAction {
public:
  ConsumingAction(llvm::function_ref<Consumers(CompilerInstance &)> Make,
                  TranslationUnitKind Kind)
      : Make(Make), Kind(Kind) {}

protected:
  TranslationUnitKind getTranslationUnitKind() override { return Kind; }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef /*File*/) override {
    return std::make_unique<MultiplexConsumer>(Make(Compiler));
  }

private:
  llvm::function_ref<Consumers(CompilerInstance &)> Make;
  TranslationUnitKind Kind;
};

/// A parse that counts is the last of its worker, which need not free it.
class Keeper : public ASTConsumer {
public:
  Keeper(CompilerInstance &Compiler, const Pass &Out)
      : Compiler(Compiler), Out(Out) {}

  void HandleTranslationUnit(ASTContext &AST) override {
    Compiler.getFrontendOpts().DisableFree =
        !Out.Abandoned && !hasHarmfulError(AST.getDiagnostics());
  }

private:
  CompilerInstance &Compiler;
  const Pass &Out;
};

} // namespace

/// Quotes the user's launches as they are written, not as Clang saw them.
static void restoreExcerpts(Pass &Out, const SourceView &View) {
  const auto Restore = [&](Message &Said) {
    const StringRef Written = View.textBeforeJoining(Said.At.File);
    if (!Written.empty() && Said.Line != 0)
      Said.Excerpt = Written.substr(Said.At.Offset - (Said.Column - 1),
                                    Said.Excerpt.size());
  };
  for (Finding &Found : Out.Result.Findings) {
    Restore(Found.Head);
    llvm::for_each(Found.Notes, Restore);
  }
  for (CompileError &Error : Out.Errors)
    Restore(Error.Said);
}

Parse::Parse(Unit Subject, Side Parsed, const Overlay &Changes)
    : Subject(std::move(Subject)), Parsed(Parsed),
      View(llvm::makeIntrusiveRefCnt<SourceView>(Changes)) {}

void Parse::run(
    Bodies Kept,
    llvm::function_ref<void(CompilerInstance &, Consumers &)> Consume,
    TranslationUnitKind Kind) {
  const auto Make = [&](CompilerInstance &Compiler) {
    logSources(Compiler.getPreprocessor(), *View, Out.Result.Sources);
    Consumers All;
    if (Watch)
      Watch(Compiler, All);
    Consume(Compiler, All);
    All.push_back(std::make_unique<Keeper>(Compiler, Out));
    return All;
  };
  ConsumingAction Action(Make, Kind);
  Out.Errors = compile(
      Subject.Cmd, Parsed, *View, Action, [&](CompilerInvocation &Invocation) {
        Invocation.getFrontendOpts().SkipFunctionBodies = Kept != Bodies::All;
        Invocation.getLangOpts().CompilingPCH = Kind == TU_Prefix;
        PreprocessorOptions &Options = Invocation.getPreprocessorOpts();
        Options.ImplicitPCHInclude = Precompiled;
        // Clang would compare times, and the cache has compared contents.
        Options.DisablePCHOrModuleValidation =
            DisableValidationForModuleKind::PCH;
      });
  restoreExcerpts(Out, *View);
  Out.Read.Inputs = View->inputs();
}

void checkSide(Parse &Job) {
  Job.run(Bodies::Users, [&](CompilerInstance &Compiler, Consumers &All) {
    All.push_back(runChecks(Compiler, Job.Subject, Job.Earlier, Job.Out));
  });
}

void confirmSide(Parse &Job) {
  Job.run(Bodies::Users, [&](CompilerInstance &Compiler, Consumers &All) {
    All.push_back(runChecks(Compiler, Job.Subject, Job.Earlier, Job.Out));
    All.push_back(listUntouched(Job.Earlier, Job.Out.Result));
  });
}

void compileSide(Parse &Job, ArrayRef<uint64_t> Untouched) {
  Job.run(Bodies::All, [&](CompilerInstance & /*Compiler*/, Consumers &All) {
    All.push_back(skipUntouched(Untouched));
  });
}

Pass checkUnit(const Unit &Subject,
               llvm::function_ref<Pass(const Unit &)> Check) {
  Expected<std::string> Text = readFile(Subject.Cmd.File);
  if (!Text)
    return {aborted(toString(Text.takeError()))};
  if (StringRef(*Text).contains('\0'))
    return {aborted("it is a binary file, or text in UTF-16")};
  Pass Out = Check(Subject);
  if (!needsPlainShared(Out))
    return Out;
  Unit Plain = Subject;
  auto &Forced = Plain.Cmd.ForcedIncludes;
  Forced.insert(Forced.begin(), joinPath(VirtualFolder, PlainSharedHeader));
  return Check(Plain);
}

} // namespace thrust_tidy
