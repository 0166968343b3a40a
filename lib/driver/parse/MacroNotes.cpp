#include "lib/driver/parse/MacroNotes.h"
#include "lib/driver/parse/Compile.h"
#include "lib/source/Lexing.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace thrust_tidy {

/// The definition that \p Name has at \p Use; null if it is no macro there.
static const MacroInfo *definitionAt(const Preprocessor &PP, StringRef Name,
                                     SourceLocation Use) {
  const auto Known = PP.getIdentifierTable().find(Name);
  const MacroDirective *History =
      Known == PP.getIdentifierTable().end()
          ? nullptr
          : PP.getLocalMacroDirectiveHistory(Known->second);
  return History ? History->findDirectiveAtLoc(Use, PP.getSourceManager())
                       .getMacroInfo()
                 : nullptr;
}

std::vector<Message> macroNotes(const Preprocessor &PP, SourceLocation Loc) {
  const SourceManager &Sources = PP.getSourceManager();
  const SourceLocation Use = Sources.getExpansionLoc(Loc);
  llvm::SetVector<StringRef> Names;
  for (SourceLocation Step = Loc; Step.isMacroID();
       Step = Sources.getImmediateMacroCallerLoc(Step))
    Names.insert(Lexer::getImmediateMacroName(Step, Sources, PP.getLangOpts()));
  const size_t Expanded = Names.size();
  // The parser may stumble only after the macro, or the macro may be empty.
  const std::string Line = messageAt(Sources, Loc, "").Excerpt;
  for (const Word &Word : lexWords(Line))
    if (Word.Kind == tok::raw_identifier)
      Names.insert(Word.Text);

  std::vector<Message> Notes;
  for (const auto [Index, Name] : llvm::enumerate(Names)) {
    const MacroInfo *Macro = definitionAt(PP, Name, Use);
    const SourceLocation At =
        Macro ? Macro->getDefinitionLoc() : SourceLocation();
    if (At.isInvalid())
      continue;
    const std::string Start = ("macro '" + Name + "' is defined ").str();
    // A library's macro is to blame only for replacing a name of the user's.
    const bool ReplacesName = Index + 1 == Expanded && Macro->isObjectLike() &&
                              !Sources.isInSystemHeader(Use);
    if (Sources.isWrittenInCommandLineFile(At))
      Notes.emplace_back().Text = Start + "on the command line";
    else if (!Sources.isWrittenInBuiltinFile(At) &&
             (ReplacesName || !Sources.isInSystemHeader(At)))
      Notes.push_back(messageAt(Sources, At, Start + "here"));
  }
  return Notes;
}

} // namespace thrust_tidy
