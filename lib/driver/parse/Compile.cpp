#include "lib/driver/parse/Compile.h"
#include "lib/driver/parse/MacroNotes.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/Cuda.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/Utils.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/BuryPointer.h"
#if LLVM_VERSION_MAJOR >= 22
#include "clang/Driver/CreateInvocationFromArgs.h"
#endif

using namespace clang;

namespace thrust_tidy {

namespace {

class ErrorLog : public DiagnosticConsumer {
public:
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override;

  void BeginSourceFile(const LangOptions & /*Language*/,
                       const Preprocessor *Current) override {
    PP = Current;
  }
  void EndSourceFile() override { PP = nullptr; }

  ArrayRef<CompileError> errors() const { return Errors; }
  std::vector<CompileError> take() { return std::move(Errors); }

private:
  std::vector<CompileError> Errors;
  const Preprocessor *PP = nullptr;
  bool InError = false;
};

} // namespace

FileOffset offsetOf(const SourceManager &Sources, SourceLocation Loc) {
  const auto [ID, Offset] = Sources.getDecomposedLoc(Loc);
  const OptionalFileEntryRef File = Sources.getFileEntryRefForID(ID);
  return {File ? Sources.getFileManager().getCanonicalName(*File).str() : "",
          Offset};
}

Message messageAt(const SourceManager &Sources, SourceLocation Loc,
                  std::string Text) {
  constexpr size_t LongestExcerpt = 400;
  Message Said;
  Said.Text = std::move(Text);
  if (Loc.isInvalid())
    return Said;
  Loc = Sources.getFileLoc(Loc);
  Said.At = offsetOf(Sources, Loc);
  if (Said.At.File.empty())
    return Said;
  Said.Line = Sources.getSpellingLineNumber(Loc);
  Said.Column = Sources.getSpellingColumnNumber(Loc);
  const StringRef Line =
      Sources.getBufferData(Sources.getFileID(Loc))
          .substr(Said.At.Offset - (Said.Column - 1))
          .take_until([](char C) { return C == '\n' || C == '\r'; });
  if (Line.size() <= LongestExcerpt)
    Said.Excerpt = Line;
  return Said;
}

static Strictness strictnessOf(const Diagnostic &Info) {
  switch (Info.getID()) {
  case diag::err_shared_var_init:
    return Strictness::SharedConstructor;
  case diag::err_ref_bad_target: {
    // Clang takes a `__managed__` variable for one of the host's.
    const bool IsVariable = Info.getRawArg(1) != 0;
    const auto Caller = static_cast<CUDAFunctionTarget>(Info.getRawArg(3));
    return IsVariable || Caller == CUDAFunctionTarget::HostDevice
               ? Strictness::Harmless
               : Strictness::Error;
  }
  case diag::err_redeclaration_different_type:
    // cuRAND declares `blockDim` again, and Clang keeps the first.
    return Info.getSourceManager()
                   .getFilename(Info.getLocation())
                   .ends_with("/curand_mtgp32_kernel.h")
               ? Strictness::Harmless
               : Strictness::Error;
#if LLVM_VERSION_MAJOR >= 22
  case diag::err_deduction_guide_target_attr:
#endif
  case diag::err_asm_invalid_escape:
  case diag::err_pragma_loop_compatibility:
  case diag::err_pragma_loop_precedes_nonloop:
    return Strictness::Harmless;
  default:
    return Strictness::Error;
  }
}

void ErrorLog::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                const Diagnostic &Info) {
  if (Level != DiagnosticsEngine::Note)
    InError = Level >= DiagnosticsEngine::Error;
  if (!InError)
    return;
  const SourceLocation Loc = Info.getLocation();
  if (Level != DiagnosticsEngine::Note) {
    SmallString<256> Text("error: ");
    Info.FormatDiagnostic(Text);
    CompileError &Added = Errors.emplace_back();
    Added.Said.Text = Text.str();
    Added.Fatal = Level == DiagnosticsEngine::Fatal;
    Added.Kind = strictnessOf(Info);
    if (Loc.isValid())
      Added.Said = messageAt(Info.getSourceManager(), Loc, Added.Said.Text);
    if (Loc.isValid() && PP)
      Added.Macros = macroNotes(*PP, Loc);
  }
  if (Loc.isInvalid())
    return;
  const SourceManager &Sources = Info.getSourceManager();
  for (const SourceLocation Place :
       {Sources.getFileLoc(Loc), Sources.getExpansionLoc(Loc)})
    Errors.back().Places.push_back(offsetOf(Sources, Place));
}

static std::unique_ptr<CompilerInvocation>
invocationFor(ArrayRef<std::string> Arguments, SourceView &View,
              ErrorLog &Log) {
  std::vector<const char *> Words;
  for (const std::string &Argument : Arguments)
    Words.push_back(Argument.c_str());
  CreateInvocationOptions Options;
  Options.VFS = &View;
#if LLVM_VERSION_MAJOR >= 21
  DiagnosticOptions Defaults;
#else
  auto *Defaults = new DiagnosticOptions;
#endif
  Options.Diags =
      CompilerInstance::createDiagnostics(View, Defaults, &Log,
                                          /*ShouldOwnClient=*/false);
  return createInvocation(Words, Options);
}

std::vector<CompileError>
compile(const Command &Cmd, Side Parsed, SourceView &View,
        FrontendAction &Action,
        llvm::function_ref<void(CompilerInvocation &)> Adjust) {
  ErrorLog Log;
  View.addSupportFiles(Cmd);
  std::shared_ptr<CompilerInvocation> Invocation =
      invocationFor(clangArguments(Cmd, Parsed, VirtualFolder), View, Log);
  std::vector<CompileError> Errors = Log.take();
  if (!Invocation && Errors.empty())
    Errors.emplace_back().Said.Text = "Clang does not accept the command";
  if (!Errors.empty())
    return Errors;
  // A worker may parse several times, and should hold one AST at a time.
  Invocation->getFrontendOpts().DisableFree = false;
  Invocation->getDiagnosticOpts().ShowCarets = false;
  // Any frame of an instantiation may be the one that a finding explains.
  Invocation->getDiagnosticOpts().TemplateBacktraceLimit = 0;
  // nvcc runs a simple constructor of a `__device__` variable as it compiles.
  Invocation->getLangOpts().GPUAllowDeviceInit = Cmd.Nvcc;
  Adjust(*Invocation);
#if LLVM_VERSION_MAJOR >= 21
  CompilerInstance Compiler(std::move(Invocation));
#else
  CompilerInstance Compiler;
  Compiler.setInvocation(std::move(Invocation));
#endif
#if LLVM_VERSION_MAJOR >= 22
  Compiler.setVirtualFileSystem(&View);
  Compiler.createDiagnostics(&Log, /*ShouldOwnClient=*/false);
#else
  Compiler.createDiagnostics(View, &Log, /*ShouldOwnClient=*/false);
  Compiler.createFileManager(&View);
#endif
  Compiler.ExecuteAction(Action);
  return Log.take();
}

bool hasHarmfulError(const DiagnosticsEngine &Engine) {
  return llvm::any_of(
      static_cast<const ErrorLog *>(Engine.getClient())->errors(),
      [](const CompileError &Error) {
        return Error.Kind != Strictness::Harmless;
      });
}

bool constructsUserObject(const Decl &Function) {
  const FunctionDecl *Named = Function.getAsFunction();
  return Named && Named->getIdentifier() && Named->getName() == "make_unique";
}

bool isLibraryBody(const Decl &Function) {
  return Function.getASTContext().getSourceManager().isInSystemHeader(
             Function.getLocation()) &&
         !constructsUserObject(Function);
}

} // namespace thrust_tidy
