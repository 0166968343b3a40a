#include "lib/driver/library/PreambleWatch.h"
#include "lib/driver/library/BodyHeaders.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Serialization/ASTReader.h"
#include <cstring>

using namespace clang;

namespace thrust_tidy {

namespace {

class LeadWatch : public PPCallbacks {
public:
  LeadWatch(Preprocessor &PP, const PreambleContents &Held, Visibility *Shared,
            Verdict &Fit, PrecompiledCode &Out)
      : PP(PP), Held(Held), Shared(Shared), Fit(Fit), Out(Out) {}

  /// The names in the source's directives for the preamble's includes.
  ArrayRef<SourceLocation> directives() const { return Directives; }

  void InclusionDirective(SourceLocation Hash, const Token & /*Include*/,
                          StringRef Name, bool /*Angled*/, CharSourceRange At,
                          OptionalFileEntryRef File, StringRef /*Folder*/,
                          StringRef /*Relative*/, const Module * /*Suggested*/,
                          bool /*Imported*/,
                          SrcMgr::CharacteristicKind Kind) override {
    SkipsNextFile = false;
    if (!isWatching() || !File)
      return;
    if (PP.getTokenCount() != *TokensBefore)
      return object("code");
    const StringRef Path = PP.getFileManager().getCanonicalName(*File);
    const auto IsThis = [&](const SourceFile &Each) {
      return Each.Path == Path;
    };
    if (Path == Held.Includes[Directives.size()].Path) {
      SkipsNextFile = true;
      Directives.push_back(At.getBegin());
      if (Shared && !isWatching())
        Shared->adopt(Held.Left, Hash);
    } else if (Shared && Directives.empty() && Shared->holds(*File)) {
      SkipsNextFile = true;
    } else if (SrcMgr::isSystem(Kind) || llvm::any_of(Held.Sources, IsThis)) {
      object("<" + Name + ">");
    }
  }

  void LexedFileChanged(FileID ID, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind /*Kind*/,
                        FileID /*Previous*/, SourceLocation /*Loc*/) override {
    if (Reason == LexedFileChangeReason::ExitFile) {
      // The first file to end in the source holds the command's macros.
      if (!TokensBefore && ID == PP.getSourceManager().getMainFileID())
        TokensBefore = PP.getTokenCount();
    } else if (std::exchange(SkipsNextFile, false)) {
      Out.PassedOver.insert(ID);
      skipCurrentFile(PP);
    }
  }

  void PragmaDirective(SourceLocation Loc,
                       PragmaIntroducerKind /*Introducer*/) override {
    if (!isWatching())
      return;
    const SourceManager &Sources = PP.getSourceManager();
    const char *Text = Sources.getCharacterData(Sources.getSpellingLoc(Loc));
    StringRef Line = StringRef(Text, std::strcspn(Text, "\n")).ltrim("# \t");
    if (!Line.consume_front("pragma") || !Line.ltrim().starts_with("once"))
      object("a pragma");
  }
  void If(SourceLocation /*Loc*/, SourceRange /*Condition*/,
          ConditionValueKind /*Value*/) override {
    object("a condition");
  }
  void SourceRangeSkipped(SourceRange /*Range*/,
                          SourceLocation /*Endif*/) override {
    object("a condition");
  }
  void MacroDefined(const Token &Name,
                    const MacroDirective * /*Directive*/) override {
    touch(Name);
  }
  void MacroUndefined(const Token &Name, const MacroDefinition & /*Old*/,
                      const MacroDirective * /*Directive*/) override {
    touch(Name);
  }
  void MacroExpands(const Token &Name, const MacroDefinition & /*Definition*/,
                    SourceRange /*Range*/,
                    const MacroArgs * /*Arguments*/) override {
    touch(Name);
  }
  using PPCallbacks::Ifdef;
  void Ifdef(SourceLocation /*Loc*/, const Token &Name,
             const MacroDefinition & /*Definition*/) override {
    touch(Name);
  }
  using PPCallbacks::Ifndef;
  void Ifndef(SourceLocation /*Loc*/, const Token &Name,
              const MacroDefinition & /*Definition*/) override {
    touch(Name);
  }

private:
  bool isWatching() const {
    return TokensBefore && Directives.size() < Held.Includes.size();
  }
  void object(const Twine &What) {
    if (isWatching())
      Fit.object(What + " precedes '" + Held.Includes[Directives.size()].Path +
                 "'");
  }
  void touch(const Token &Name) {
    const StringRef Text = Name.getIdentifierInfo()->getName();
    if (isWatching() && Held.Identifiers.has(Text))
      object("the macro '" + Text + "'");
  }

  Preprocessor &PP;
  const PreambleContents &Held;
  Visibility *Shared;
  Verdict &Fit;
  PrecompiledCode &Out;
  std::vector<SourceLocation> Directives;
  /// Nothing until the source begins.
  std::optional<unsigned> TokensBefore;
  bool SkipsNextFile = false;
};

class CodeLoader : public SemaConsumer {
public:
  CodeLoader(CompilerInstance &Compiler, const PreambleContents &Held,
             const LeadWatch &Leads, Verdict &Fit, PrecompiledCode &Out)
      : Compiler(Compiler), Held(Held), Leads(Leads), Fit(Fit), Out(Out) {}

  /// A precompiled header does not keep deferred errors. Any in their place
  /// makes the linter parse the source without it.
  void InitializeSema(Sema &Actions) override {
    const unsigned Id = Actions.getDiagnostics().getCustomDiagID(
        DiagnosticsEngine::Error, "a precompiled function has an error");
    for (const uint64_t Number : Held.Faulty) {
      const auto *Function = cast<FunctionDecl>(declOf(Number));
      Actions.DeviceDeferredDiags[Function].emplace_back(
          Function->getLocation(), Actions.PDiag(Id));
    }
  }

  void HandleTranslationUnit(ASTContext &AST) override {
    if (const size_t Met = Leads.directives().size();
        Met < Held.Includes.size())
      Fit.object("'" + Held.Includes[Met].Path + "' is not included");
    if (!Fit.Conflict.empty())
      return;
    const auto FileAt = [&](unsigned Start) {
      return AST.getSourceManager().getFileID(reader().TranslateSourceLocation(
          last(), SourceLocation::getFromRawEncoding(Start)));
    };
    for (const uint64_t Number : Held.Declarations)
      Out.Declarations.push_back(declOf(Number));
    for (const auto [Rank, Number] : llvm::enumerate(Held.Instances))
      Out.Ranks.try_emplace(declOf(Number)->getCanonicalDecl(), Rank);
    for (const unsigned Start : Held.FileStarts)
      Out.Files.push_back(FileAt(Start));
    for (const auto &[Each, Directive] :
         llvm::zip_equal(Held.Includes, Leads.directives()))
      if (Each.Start != 0)
        Out.IncludedAt[FileAt(Each.Start)] = Directive;
  }

private:
  ASTReader &reader() const { return *Compiler.getASTReader(); }
  serialization::ModuleFile &last() const {
    return reader().getModuleManager().getPrimaryModule();
  }
  const Decl *declOf(uint64_t Number) const {
    return reader().GetLocalDecl(last(),
                                 LocalDeclID::get(reader(), last(), Number));
  }

  CompilerInstance &Compiler;
  const PreambleContents &Held;
  const LeadWatch &Leads;
  Verdict &Fit;
  PrecompiledCode &Out;
};

} // namespace

std::unique_ptr<ASTConsumer> watchPreamble(CompilerInstance &Compiler,
                                           const PreambleContents &Held,
                                           Visibility *Shared, Verdict &Fit,
                                           PrecompiledCode &Out) {
  Preprocessor &PP = Compiler.getPreprocessor();
  auto Leads = std::make_unique<LeadWatch>(PP, Held, Shared, Fit, Out);
  auto Loader = std::make_unique<CodeLoader>(Compiler, Held, *Leads, Fit, Out);
  PP.addPPCallbacks(std::move(Leads));
  return Loader;
}

bool isInLastHeader(const Decl &D, CompilerInstance &Compiler) {
  ASTReader &Reader = *Compiler.getASTReader();
  return Reader.getOwningModuleFile(&D) ==
         &Reader.getModuleManager().getPrimaryModule();
}

} // namespace thrust_tidy
