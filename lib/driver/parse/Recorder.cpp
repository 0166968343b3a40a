#include "lib/driver/parse/Recorder.h"
#include "lib/analysis/Analysis.h"
#include "lib/driver/cache/Archive.h"
#include "lib/source/Lexing.h"
#include "clang/Tooling/Core/Diagnostic.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;

namespace thrust_tidy {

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
                   Pass &Out, const Unit &Subject,
                   const PrecompiledCode &Earlier)
    : Collector(Context), AST(AST), Out(Out), Subject(Subject),
      Earlier(Earlier) {}

Recorder::~Recorder() = default;

void Recorder::analysed(Analysis &Flow) {
  const link::Module Part = Flow.exported(Subject.KeepsFacts);
  Out.Suffices = Flow.coversBothSides();
  if (AST.getLangOpts().CUDAIsDevice) {
    // Each side drops other code for an error.
    Out.Suffices &= !hasHarmfulError(AST.getDiagnostics());
    // Of two passes, the host's gives the facts.
    if (!Out.Suffices)
      return;
  }
  Out.Result.Part = {Part.interface(), pack(Part)};
  Out.Result.Census = Flow.census();
  Out.Result.QueriesGivenUp = Flow.values().Program.Queries.GivenUp;
  for (const rules::CappedKernel &Each : Flow.reports<rules::CappedKernel>())
    if (const NamedDecl *Kernel = Flow.placeOf(Each.Kernel).D)
      Out.Result.CappedKernels.push_back(Kernel->getQualifiedNameAsString());
  if (Subject.Imported.empty())
    return;
  Joined = std::make_unique<link::Import>(
      unpack<link::Import>(Subject.Imported).value());
  if (!Flow.import(*Joined))
    incomplete({}, "it changed while it was analysed");
}

bool Recorder::isSuppressed(StringRef Check, SourceLocation Loc) {
  std::vector<std::string> Errors;
  const bool Suppressed = Comments.silences(Check, Loc, AST, Errors);
  for (const std::string &Error : Errors)
    incomplete({}, Error);
  return Suppressed;
}

void Recorder::warning(StringRef Check, Warning W) {
  const SourceManager &Sources = AST.getSourceManager();
  for (const SourceRange Range : W.Explains) {
    if (Range.isInvalid())
      continue;
    const CharSourceRange Text = expandedCharactersOf(Range, AST);
    if (Text.isValid())
      Out.Explanations.push_back({offsetOf(Sources, Text.getBegin()),
                                  Sources.getFileOffset(Text.getEnd())});
  }
  if (Sources.isInSystemHeader(Sources.getFileLoc(W.Loc)))
    return;
  Finding Found{Check.str(), messageAt(Sources, W.Loc, std::move(W.Text))};
  for (Note &Step : W.Notes)
    Found.Notes.emplace_back(messageAt(Sources, Step.Loc, std::move(Step.Text)))
        .Role = Step.Role;
  Found.Told = std::move(W.Told);
  Found.Fix = std::move(W.Fix);
  Found.Identity = std::move(W.Identity);
  Found.Secondary = W.Secondary;
  if (W.Use.isValid())
    Found.Use = offsetOf(Sources, Sources.getFileLoc(W.Use));
  for (const SourceLocation Loc : {W.Loc, W.Use})
    if (Loc.isValid() && isSuppressed(Check, Loc))
      llvm::append_range(Found.Spellings, spellingsOf(Sources, Loc));
  Found.Suppressed = !Found.Spellings.empty();
  Out.Result.Findings.push_back(std::move(Found));
}

void Recorder::incomplete(SourceLocation Loc, StringRef Reason) {
  Out.Result.Problems.push_back(
      messageAt(AST.getSourceManager(), Loc, Reason.str()));
}

} // namespace thrust_tidy
