#include "lib/driver/parse/Recorder.h"
#include "lib/driver/cache/Formats.h"
#include "clang/Lex/Lexer.h"
#include "clang/Tooling/Core/Diagnostic.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;

namespace thrust_tidy {

std::vector<CompileError> unexplained(const Pass &Parsed) {
  const auto IsCovered = [&](const FileOffset &Place) {
    return llvm::any_of(Parsed.Explanations, [&](const Explained &Range) {
      return Range.Begin.Offset <= Place.Offset && Place.Offset <= Range.End &&
             Range.Begin.File == Place.File;
    });
  };
  std::vector<CompileError> Rest;
  for (const CompileError &Error : Parsed.Errors)
    // Clang stops instantiating templates at a fatal error.
    if (Error.Fatal || (Error.Kind != Strictness::Harmless &&
                        llvm::none_of(Error.Places, IsCovered)))
      Rest.push_back(Error);
  return Rest;
}

static std::vector<FileOffset> spellingsOf(const SourceManager &Sources,
                                           SourceLocation Loc) {
  std::vector<FileOffset> Places;
  for (; Loc.isMacroID();
       Loc = Sources.getImmediateExpansionRange(Loc).getBegin())
    Places.push_back(offsetOf(Sources, Sources.getSpellingLoc(Loc)));
  Places.push_back(offsetOf(Sources, Loc));
  return Places;
}

Recorder::Recorder(const tidy::ClangTidyContext &Context, ASTContext &AST,
                   Pass &Out, StringRef Imported)
    : Collector(Context), AST(AST), Out(Out) {
  // The facts are those of the host's side.
  if (!Imported.empty() && !AST.getLangOpts().CUDAIsDevice)
    Joined =
        std::make_unique<link::Import>(unpack<link::Import>(Imported).value());
}

Recorder::~Recorder() = default;

void Recorder::exported(const link::Module &Part) {
  Out.Result.Part = {Part.interface(), pack(Part)};
}

bool Recorder::isSuppressed(StringRef Check, SourceLocation Loc) {
  const DiagnosticStorage NoArguments{};
  const Diagnostic Info(&AST.getDiagnostics(), Loc, 0, NoArguments, "");
  SmallVector<tooling::Diagnostic, 1> Unmatched;
  const bool Suppressed =
      NoLint.shouldSuppress(DiagnosticsEngine::Warning, Info, Check, Unmatched,
                            /*AllowIO=*/true, /*EnableNoLintBlocks=*/true);
  for (const tooling::Diagnostic &Error : Unmatched)
    incomplete({}, Error.Message.FilePath + ": " + Error.Message.Message);
  return Suppressed;
}

void Recorder::warning(StringRef Check, Warning W) {
  const SourceManager &Sources = AST.getSourceManager();
  for (const SourceRange Range : W.Explains) {
    if (Range.isInvalid())
      continue;
    const CharSourceRange Text = Lexer::getAsCharRange(
        Sources.getExpansionRange(Range), Sources, AST.getLangOpts());
    if (Text.isValid())
      Out.Explanations.push_back({offsetOf(Sources, Text.getBegin()),
                                  Sources.getFileOffset(Text.getEnd())});
  }
  if (Sources.isInSystemHeader(Sources.getFileLoc(W.Loc)))
    return;
  Finding Found{Check.str(), messageAt(Sources, W.Loc, std::move(W.Text))};
  for (Note &Step : W.Notes)
    Found.Notes.push_back(messageAt(Sources, Step.Loc, std::move(Step.Text)));
  Found.Fix = std::move(W.Fix);
  Found.Identity = std::move(W.Identity);
  Found.Secondary = W.Secondary;
  Found.Suppressed = isSuppressed(Check, W.Loc);
  if (Found.Suppressed)
    Found.Spellings = spellingsOf(Sources, W.Loc);
  Out.Result.Findings.push_back(std::move(Found));
}

void Recorder::incomplete(SourceLocation Loc, StringRef Reason) {
  Out.Result.Problems.push_back(
      messageAt(AST.getSourceManager(), Loc, Reason.str()));
}

} // namespace thrust_tidy
