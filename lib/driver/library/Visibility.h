// Follows which files of a precompiled header the source has included so far,
// and objects where the preprocessor would have gone another way without it.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_VISIBILITY_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_VISIBILITY_H

#include "lib/driver/library/Header.h"
#include "lib/driver/library/Verdict.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/SetVector.h"

namespace thrust_tidy {

class Visibility : public clang::PPCallbacks {
public:
  Visibility(const Header &Libraries, clang::Preprocessor &PP, Verdict &Out);

  const Manifest &contents() const { return Contents; }

  /// Whether the source has included \p Loc before \p Use, or by now if \p Use
  /// is invalid.
  bool isVisible(clang::SourceLocation Loc, clang::SourceLocation Use = {});

  /// Whether the header may hold more than the source has included at \p Loc.
  bool precedesIncludes(clang::SourceLocation Loc) const;
  /// Whether the header's next includes after \p Loc hold a library that the
  /// user's declarations may affect.
  bool precedesOtherLibrary(clang::SourceLocation Loc) const;
  /// Drops the early includes after \p Loc, unless the header is a shared one.
  void endEarlyIncludes(clang::SourceLocation Loc);
  bool holds(clang::FileEntryRef File) const;
  /// Takes it that the source has done \p Done in the include at \p Hash.
  void adopt(const Footprint &Done, clang::SourceLocation Hash);
  /// Makes the checks that need the whole source.
  void finish();

  void InclusionDirective(clang::SourceLocation Hash,
                          const clang::Token &Include, llvm::StringRef Name,
                          bool Angled, clang::CharSourceRange At,
                          clang::OptionalFileEntryRef File,
                          llvm::StringRef Folder, llvm::StringRef Relative,
                          const clang::Module *Suggested, bool Imported,
                          clang::SrcMgr::CharacteristicKind Kind) override;
  void LexedFileChanged(clang::FileID ID, LexedFileChangeReason Reason,
                        clang::SrcMgr::CharacteristicKind Kind,
                        clang::FileID Previous,
                        clang::SourceLocation Loc) override;
  void PragmaDirective(clang::SourceLocation Loc,
                       clang::PragmaIntroducerKind Introducer) override;
  void MacroDefined(const clang::Token &Name,
                    const clang::MacroDirective * /*Directive*/) override {
    set(Name);
  }
  void MacroUndefined(const clang::Token &Name,
                      const clang::MacroDefinition & /*Old*/,
                      const clang::MacroDirective * /*Directive*/) override {
    set(Name);
  }
  void MacroExpands(const clang::Token &Name,
                    const clang::MacroDefinition & /*Definition*/,
                    clang::SourceRange /*Range*/,
                    const clang::MacroArgs * /*Arguments*/) override {
    use(Name);
  }
  void Defined(const clang::Token &Name,
               const clang::MacroDefinition & /*Definition*/,
               clang::SourceRange /*Range*/) override {
    use(Name);
  }
#define THRUST_TIDY_TEST(Directive)                                            \
  using PPCallbacks::Directive;                                                \
  void Directive(clang::SourceLocation, const clang::Token &Name,              \
                 const clang::MacroDefinition &) override {                    \
    use(Name);                                                                 \
  }
  THRUST_TIDY_TEST(Ifdef)
  THRUST_TIDY_TEST(Ifndef)
  THRUST_TIDY_TEST(Elifdef)
  THRUST_TIDY_TEST(Elifndef)
#undef THRUST_TIDY_TEST

private:
  bool isUsers(clang::SourceLocation Loc) const;
  bool isBefore(clang::SourceLocation A, clang::SourceLocation B) const;
  unsigned indexOf(clang::SourceLocation Loc);
  void include(unsigned Index, clang::SourceLocation Hash,
               llvm::StringRef Name);
  void reveal(unsigned Index, clang::SourceLocation Hash,
              std::vector<unsigned> &Revealed);
  void see(const clang::Token &Next);
  void set(const clang::Token &Name);
  void use(const clang::Token &Name);
  const clang::IdentifierInfo *macroOfOtherLibrary() const;

  const Command &Cmd;
  const Manifest &Contents;
  clang::Preprocessor &PP;
  const clang::SourceManager &Sources;
  Verdict &Out;
  llvm::StringMap<unsigned> Indices;
  llvm::DenseMap<clang::FileID, unsigned> IndicesByID;
  /// For each file, the directive that brought it in; invalid for none yet.
  std::vector<clang::SourceLocation> IncludedAt;
  /// The directives of the early includes.
  std::vector<clang::SourceLocation> EarlyAt;
  /// The first thing of the user's that later includes would see.
  std::string Influence;
  /// The macros set by library headers that are not precompiled.
  llvm::SetVector<const clang::IdentifierInfo *> LibraryMacros;
  size_t LibraryBytes = 0;
  /// Whether the header holds the very inclusion that comes next.
  bool SkipsNextFile = false;
  unsigned Tokens = 0;
  int OpenBraces = 0;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LIBRARY_VISIBILITY_H
