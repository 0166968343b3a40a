#include "lib/driver/library/Visibility.h"
#include "lib/driver/library/BodyHeaders.h"
#include "lib/driver/library/Sharing.h"
#include "lib/driver/parse/Compile.h"
#include "llvm/ADT/STLExtras.h"
#include <cstring>

using namespace clang;

namespace thrust_tidy {

/// Parsing more of other libraries than this each time costs more than giving
/// the source a header of its own.
static constexpr size_t MaxLibraryBytes = size_t{4} << 20;

Visibility::Visibility(const Header &Libraries, Preprocessor &PP, Verdict &Out)
    : Cmd(Libraries.Cmd), Contents(Libraries.Contents), PP(PP),
      Sources(PP.getSourceManager()), Out(Out),
      IncludedAt(Contents.Files.size()) {
  for (const auto &[Index, File] : llvm::enumerate(Contents.Files))
    if (!File.IsImplicit)
      Indices[File.Path] = Index;
  PP.setPreprocessToken(true);
  PP.setTokenWatcher([this](const Token &Next) { see(Next); });
}

bool Visibility::isUsers(SourceLocation Loc) const {
  Loc = Sources.getExpansionLoc(Loc);
  return !Sources.isInSystemHeader(Loc) &&
         Sources.getFileEntryRefForID(Sources.getFileID(Loc));
}

bool Visibility::isBefore(SourceLocation A, SourceLocation B) const {
  return Sources.isBeforeInTranslationUnit(Sources.getExpansionLoc(A), B);
}

/// The file of \p Loc; 0 if it is the source's own, or one that all can see.
unsigned Visibility::indexOf(SourceLocation Loc) {
  if (Loc.isInvalid())
    return 0;
  Loc = Sources.getExpansionLoc(Loc);
  if (Sources.isLocalSourceLocation(Loc))
    return 0;
  const auto [Entry, IsNew] = IndicesByID.try_emplace(Sources.getFileID(Loc));
  if (!IsNew)
    return Entry->second;
  // A file may be read both before the header's source and from it.
  FileID Root = Entry->first;
  for (SourceLocation At = Sources.getIncludeLoc(Root);
       Sources.getFileEntryRefForID(Root) && At.isValid() &&
       Sources.isLoadedSourceLocation(At);
       At = Sources.getIncludeLoc(Root))
    Root = Sources.getFileID(Sources.getExpansionLoc(At));
  if (Sources.getFileEntryRefForID(Root))
    Entry->second = Indices.lookup(offsetOf(Sources, Loc).File);
  return Entry->second;
}

bool Visibility::isVisible(SourceLocation Loc, SourceLocation Use) {
  const unsigned Index = indexOf(Loc);
  return Index == 0 || (IncludedAt[Index].isValid() &&
                        (Use.isInvalid() || !isBefore(Use, IncludedAt[Index])));
}

bool Visibility::precedesIncludes(SourceLocation Loc) const {
  const size_t Held = std::min(Contents.Includes.size(), EarlyAt.size());
  return !Contents.InOrder || (Held != 0 && isBefore(Loc, EarlyAt[Held - 1]));
}

bool Visibility::precedesOtherLibrary(SourceLocation Loc) const {
  return Contents.InOrder &&
         llvm::any_of(llvm::zip(Contents.Includes, EarlyAt), [&](auto Next) {
           return isBefore(Loc, std::get<1>(Next)) &&
                  !isSharable(Cmd, std::get<0>(Next));
         });
}

void Visibility::endEarlyIncludes(SourceLocation Loc) {
  while (Contents.InOrder && Loc.isValid() && !EarlyAt.empty() &&
         isBefore(Loc, EarlyAt.back())) {
    EarlyAt.pop_back();
    Out.EarlyIncludes.pop_back();
  }
}

bool Visibility::holds(FileEntryRef File) const {
  const StringRef Path = PP.getFileManager().getCanonicalName(File);
  return llvm::any_of(Contents.Files, [&](const HeaderFile &Held) {
    return Held.Path == Path;
  });
}

void Visibility::adopt(const Footprint &Done, SourceLocation Hash) {
  for (const unsigned Index : Done.Included)
    if (IncludedAt[Index].isInvalid())
      include(Index, Hash, Contents.Files[Index].Path);
  if (Influence.empty())
    Influence = Done.Influence;
}

void Visibility::finish() {
  Out.Left.Influence = Influence;
  if (const IdentifierInfo *Macro = macroOfOtherLibrary())
    Out.Left.Influence = ("the macro '" + Macro->getName() + "'").str();
  Out.Left.StrayMacros = Out.StrayMacros;
  if (Contents.InOrder && EarlyAt.size() < Contents.Includes.size())
    Out.object("<" + Contents.Includes[EarlyAt.size()] + "> is not included");
  const IdentifierTable &Seen = PP.getIdentifierTable();
  for (const std::string &Macro : Contents.WithheldMacros)
    if (Seen.find(Macro) != Seen.end())
      Out.object("it may lack the macro '" + Macro + "'");
}

void Visibility::InclusionDirective(
    SourceLocation Hash, const Token & /*Include*/, StringRef Name,
    bool /*Angled*/, CharSourceRange /*At*/, OptionalFileEntryRef File,
    StringRef /*Folder*/, StringRef /*Relative*/, const Module * /*Suggested*/,
    bool /*Imported*/, SrcMgr::CharacteristicKind Kind) {
  SkipsNextFile = false;
  if (!File)
    return;
  const unsigned Index =
      Indices.lookup(PP.getFileManager().getCanonicalName(*File));
  const bool IsNew = Index != 0 && IncludedAt[Index].isInvalid();
  const bool IsLibrary = SrcMgr::isSystem(Kind);
  if (Influence.empty() && OpenBraces > 0 && (IsNew || IsLibrary) &&
      isUsers(Hash))
    Influence = "a '{'";
  if (Contents.InOrder && EarlyAt.size() < Contents.Includes.size() &&
      (IsNew || IsLibrary)) {
    if (Influence.empty() && !isUsers(Hash))
      Influence = ("<" + Name + ">").str();
    SkipsNextFile = Index != 0 && Influence.empty() &&
                    Name == Contents.Includes[EarlyAt.size()];
    if (!SkipsNextFile)
      Out.object((Influence.empty() ? "<" + Name.str() + ">" : Influence) +
                 " precedes <" + Contents.Includes[EarlyAt.size()] + ">");
  }
  if (Influence.empty() && IsLibrary && isUsers(Hash)) {
    Out.EarlyIncludes.push_back(Name.str());
    EarlyAt.push_back(Hash);
  }
  if (IsNew)
    include(Index, Hash, Name);
}

/// Takes a file that the source has not included before.
void Visibility::include(unsigned Index, SourceLocation Hash, StringRef Name) {
  if (!Influence.empty())
    Out.object(Influence + " precedes <" + Name + ">");
  if (const IdentifierInfo *Macro = macroOfOtherLibrary())
    Out.object("the macro '" + Macro->getName() + "' precedes <" + Name + ">");
  Out.Left.Included.push_back(Index);
  std::vector<unsigned> Revealed;
  reveal(Index, Hash, Revealed);
  for (const unsigned Each : Revealed) {
    const HeaderFile &File = Contents.Files[Each];
    for (const unsigned Other : File.SawMacrosOf)
      if (IncludedAt[Other].isInvalid())
        Out.object("'" + File.Path + "' has seen a macro of '" +
                   Contents.Files[Other].Path + "'");
    for (const unsigned Other : File.MissedMacrosOf)
      if (IncludedAt[Other].isValid() && IncludedAt[Other] != Hash)
        Out.object("'" + File.Path + "' has missed a macro of '" +
                   Contents.Files[Other].Path + "'");
  }
}

void Visibility::reveal(unsigned Index, SourceLocation Hash,
                        std::vector<unsigned> &Revealed) {
  if (IncludedAt[Index].isValid())
    return;
  IncludedAt[Index] = Hash;
  Revealed.push_back(Index);
  if (const auto Found = Out.Forbidden.find(Contents.Files[Index].Path);
      Found != Out.Forbidden.end())
    Out.object(Found->second);
  for (const unsigned Included : Contents.Files[Index].Includes)
    reveal(Included, Hash, Revealed);
}

void Visibility::LexedFileChanged(FileID ID, LexedFileChangeReason Reason,
                                  SrcMgr::CharacteristicKind Kind,
                                  FileID /*Previous*/, SourceLocation /*Loc*/) {
  if (Reason != LexedFileChangeReason::EnterFile || !SrcMgr::isSystem(Kind))
    return;
  if (!Contents.InOrder && Influence.empty())
    LibraryBytes += Sources.getFileIDSize(ID);
  if (LibraryBytes > MaxLibraryBytes)
    Out.object("it lacks a large library");
  // After a conflict, only the source's own includes are of interest.
  if (std::exchange(SkipsNextFile, false) || !Out.Conflict.empty())
    skipCurrentFile(PP);
}

void Visibility::PragmaDirective(SourceLocation Loc,
                                 PragmaIntroducerKind /*Introducer*/) {
  const char *Text = Sources.getCharacterData(Sources.getSpellingLoc(Loc));
  const StringRef Line(Text, std::strcspn(Text, "\n"));
  if (Influence.empty() &&
      (Line.contains("pack(") || Line.contains("pack (") ||
       (isUsers(Loc) &&
        (Line.contains("clang attribute") || Line.contains("force_cuda") ||
         Line.contains("poison")))))
    Influence = "a pragma";
}

void Visibility::see(const Token &Next) {
  // The count leaves out the tokens of directives and of macros' arguments.
  const bool IsCode =
      std::exchange(Tokens, PP.getTokenCount()) != PP.getTokenCount();
  if (IsCode && Next.isOneOf(tok::l_brace, tok::r_brace))
    OpenBraces += Next.is(tok::l_brace) ? 1 : -1;
  // No callback tells of a macro that the header has undefined.
  if (Next.is(tok::identifier) && (IsCode || PP.isParsingIfOrElifDirective()) &&
      Next.getIdentifierInfo()->hadMacroDefinition() &&
      !Next.getIdentifierInfo()->hasMacroDefinition())
    use(Next);
}

void Visibility::set(const Token &Name) {
  const IdentifierInfo *Macro = Name.getIdentifierInfo();
  const StringRef Text = Macro->getName();
  if (!Contents.Identifiers.has(Text))
    return;
  if (isUsers(Name.getLocation())) {
    if (Influence.empty())
      Influence = ("the macro '" + Text + "'").str();
    return;
  }
  // The command's macros are compared elsewhere, and the C library's headers
  // pass the others to each other to choose what to declare.
  const std::string File = offsetOf(Sources, Name.getLocation()).File;
  if (!File.empty() && !isUnder(File, VirtualFolder) &&
      !Text.starts_with("__need_") && !Text.starts_with("__GLIBC_"))
    LibraryMacros.insert(Macro);
}

static bool sameMacro(const MacroDirective *A, const MacroDirective *B,
                      Preprocessor &PP) {
  const auto Definition = [](const MacroDirective *Directive) {
    return Directive && Directive->isDefined() ? Directive->getMacroInfo()
                                               : nullptr;
  };
  const MacroInfo *First = Definition(A);
  const MacroInfo *Second = Definition(B);
  return First == Second ||
         (First && Second &&
          First->isIdenticalTo(*Second, PP, /*Syntactically=*/true));
}

/// One that the header has a use for, and was built without.
const IdentifierInfo *Visibility::macroOfOtherLibrary() const {
  for (const IdentifierInfo *Macro : LibraryMacros) {
    const MacroDirective *Latest = PP.getLocalMacroDirectiveHistory(Macro);
    const MacroDirective *Held = Latest;
    while (Held && !Sources.isLoadedSourceLocation(Held->getLocation()))
      Held = Held->getPrevious();
    if (!sameMacro(Latest, Held, PP))
      return Macro;
  }
  return nullptr;
}

void Visibility::use(const Token &Name) {
  const IdentifierInfo *Macro = Name.getIdentifierInfo();
  const MacroDirective *Latest = PP.getLocalMacroDirectiveHistory(Macro);
  if (!Latest)
    return;
  // Several headers define such macros as NULL and assert.
  const MacroDirective *Own = Latest;
  while (Own && !isVisible(Own->getLocation()))
    Own = Own->getPrevious();
  if (sameMacro(Latest, Own, PP))
    return;
  const bool IsFirst = Out.Conflict.empty();
  Out.object("the macro '" + Macro->getName() + "' is not included");
  if (Contents.InOrder && IsFirst && Influence.empty())
    Influence = ("the macro '" + Macro->getName() + "'").str();
  // With one definition, only its file could bring the macro back.
  const HeaderFile &File = Contents.Files[indexOf(Latest->getLocation())];
  if (!Contents.InOrder && !Latest->getPrevious() && !File.IsBehindBodyHeader &&
      (IsFirst || !Out.StrayMacros.empty()))
    Out.StrayMacros[Macro->getName().str()] = File.Path;
}

} // namespace thrust_tidy
