#include "lib/driver/library/Builder.h"
#include "lib/driver/cache/SharedInputs.h"
#include "lib/driver/library/BodyHeaders.h"
#include "lib/driver/library/Generator.h"
#include "lib/driver/parse/Compile.h"
#include "lib/report/Text.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/PPCallbacks.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"
#include <set>

using namespace clang;

namespace thrust_tidy {

namespace {

/// What one attempt gives.
struct Product {
  Manifest Contents;
  std::shared_ptr<PCHBuffer> AST = std::make_shared<PCHBuffer>();
  /// The includes in which errors arose.
  std::set<std::string> Faulty;
  /// The checks do not look into a precompiled header.
  bool HasUserCode = false;
  Withheld Skipped;
};

class GraphLog : public PPCallbacks {
public:
  GraphLog(const Preprocessor &PP, const Toolkit &Kit, Product &Out)
      : PP(PP), Kit(Kit), Out(Out) {
    Out.Contents.Files.push_back({"", /*IsImplicit=*/true});
  }

  void InclusionDirective(SourceLocation Hash, const Token & /*Include*/,
                          StringRef Name, bool Angled, CharSourceRange /*At*/,
                          OptionalFileEntryRef File, StringRef Folder,
                          StringRef /*Relative*/, const Module * /*Suggested*/,
                          bool /*Imported*/,
                          SrcMgr::CharacteristicKind Kind) override {
    const SourceManager &Sources = PP.getSourceManager();
    if (Sources.isWrittenInMainFile(Hash)) {
      blameCurrent();
      Current = Name;
    }
    if (!File)
      return;
    const std::string From = offsetOf(Sources, Hash).File;
    const StringRef Path = PP.getFileManager().getCanonicalName(*File);
    if (Angled || realFolder(Folder) != llvm::sys::path::parent_path(From))
      Searched.insert(Name.str());
    Out.HasUserCode |= !SrcMgr::isSystem(Kind) &&
                       !isUnder(Path, VirtualFolder) &&
                       !Sources.isInSystemHeader(Hash);
    if (Current.empty()) {
      if (Implicit.insert(Path).second)
        Out.Contents.Files.push_back({Path.str(), /*IsImplicit=*/true});
      return;
    }
    const unsigned To = indexOf(Path);
    const unsigned Includer = indexOf(From);
    Out.Contents.Files[Includer].Includes.push_back(To);
  }

  void Defined(const Token &Name, const MacroDefinition & /*Definition*/,
               SourceRange /*Range*/) override {
    test(Name);
  }
  using PPCallbacks::Ifdef;
  void Ifdef(SourceLocation /*Loc*/, const Token &Name,
             const MacroDefinition & /*Definition*/) override {
    test(Name);
  }
  using PPCallbacks::Ifndef;
  void Ifndef(SourceLocation /*Loc*/, const Token &Name,
              const MacroDefinition & /*Definition*/) override {
    test(Name);
  }

  void HasInclude(SourceLocation /*Loc*/, StringRef Name, bool /*Angled*/,
                  OptionalFileEntryRef /*File*/,
                  SrcMgr::CharacteristicKind /*Kind*/) override {
    Searched.insert(Name.str());
  }

  void EndOfMainFile() override {
    blameCurrent();
    if (!Out.Contents.InOrder)
      noteTests();
    Out.Contents.WithheldMacros = Out.Skipped.Macros;
    for (const std::string &Path : Out.Skipped.Files)
      markBehindBodyHeader(indexOf(Path));
    Out.Contents.Searched.assign(Searched.begin(), Searched.end());
    Out.Contents.Identifiers = Vocabulary(PP.getIdentifierTable());
  }

private:
  StringRef realFolder(StringRef Path) const {
    FileManager &Files = PP.getFileManager();
    const OptionalDirectoryEntryRef Found = Files.getOptionalDirectoryRef(Path);
    return Found ? Files.getCanonicalName(*Found) : Path;
  }

  unsigned indexOf(StringRef Path) {
    const auto [Entry, IsNew] =
        Indices.try_emplace(Path, Out.Contents.Files.size());
    if (IsNew)
      Out.Contents.Files.push_back({Path.str()});
    return Entry->second;
  }

  /// The path of \p Loc if it is in a toolkit's file that not every source has.
  std::string optionalToolkitFile(SourceLocation Loc) const {
    const SourceManager &Sources = PP.getSourceManager();
    std::string Path = offsetOf(Sources, Sources.getExpansionLoc(Loc)).File;
    const auto Holds = [&](const std::string &Folder) {
      return Folder != "/usr/include" && isUnder(Path, Folder);
    };
    return !Implicit.contains(Path) && llvm::any_of(Kit.Includes, Holds) ? Path
                                                                         : "";
  }

  /// Some of the toolkit's headers declare more after others.
  void test(const Token &Name) {
    if (!Current.empty())
      Tests.try_emplace(
          {Name.getIdentifierInfo(),
           PP.getSourceManager().getFileID(
               PP.getSourceManager().getExpansionLoc(Name.getLocation()))},
          Name.getIdentifierInfo()->hasMacroDefinition());
  }

  void noteTests() {
    for (const auto &[Test, WasDefined] : Tests) {
      const MacroDirective *First =
          PP.getLocalMacroDirectiveHistory(Test.first);
      while (First && First->getPrevious())
        First = First->getPrevious();
      if (!First || First->getLocation().isInvalid())
        continue;
      const std::string Definer = optionalToolkitFile(First->getLocation());
      const std::string Tester = optionalToolkitFile(
          PP.getSourceManager().getLocForStartOfFile(Test.second));
      if (Definer.empty() || Tester.empty() || Definer == Tester)
        continue;
      const unsigned Index = indexOf(Definer);
      HeaderFile &File = Out.Contents.Files[indexOf(Tester)];
      auto &Others = WasDefined ? File.SawMacrosOf : File.MissedMacrosOf;
      if (!llvm::is_contained(Others, Index))
        Others.push_back(Index);
    }
  }

  void markBehindBodyHeader(unsigned Index) {
    HeaderFile &File = Out.Contents.Files[Index];
    if (!std::exchange(File.IsBehindBodyHeader, true))
      for (const unsigned Included : File.Includes)
        markBehindBodyHeader(Included);
  }

  void blameCurrent() {
    const unsigned Now = PP.getDiagnostics().getNumErrors();
    if (std::exchange(Errors, Now) != Now)
      Out.Faulty.insert(Current);
  }

  const Preprocessor &PP;
  const Toolkit &Kit;
  Product &Out;
  llvm::StringSet<> Implicit;
  /// Whether a macro was defined when a file first tested it.
  llvm::MapVector<std::pair<const IdentifierInfo *, FileID>, bool> Tests;
  llvm::StringMap<unsigned> Indices;
  std::set<std::string> Searched;
  /// The include of the header's source that is being read; empty before it.
  std::string Current;
  unsigned Errors = 0;
};

class PrecompileAction : public ASTFrontendAction {
public:
  PrecompileAction(const Toolkit &Kit, Product &Out, bool Lean)
      : Kit(Kit), Out(Out), Lean(Lean) {}

protected:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef /*File*/) override {
    Preprocessor &PP = Compiler.getPreprocessor();
    PP.addPPCallbacks(std::make_unique<GraphLog>(PP, Kit, Out));
    // The callbacks that are added last are called first.
    if (Lean)
      PP.addPPCallbacks(skipBodyHeaders(PP, Out.Skipped));
    return std::make_unique<Generator>(Compiler, Out.AST,
                                       /*AllowsErrors=*/false);
  }

private:
  const Toolkit &Kit;
  Product &Out;
  bool Lean;
};

} // namespace

/// A missing header is a fatal error, which hides those after it.
static constexpr unsigned MaxAttempts = 4;

void buildHeader(const CacheStore &Entries, StringRef Key, const Command &Cmd,
                 Side Parsed, const Manifest &Wanted) {
  std::vector<std::string> Includes = Wanted.Includes;
  std::vector<std::string> Refused = Wanted.Refused;
  const bool SkipsBodies = Wanted.Kept != Bodies::All;
  bool Lean = SkipsBodies && !Wanted.InOrder;
  for (unsigned Attempt = 1;; ++Attempt) {
    const auto View = llvm::makeIntrusiveRefCnt<SourceView>(noChanges());
    Product Out;
    Out.Contents.InOrder = Wanted.InOrder;
    Out.Contents.Kept = Wanted.Kept;
    Out.Contents.Includes = Includes;
    View->addVirtual(Cmd.File, headerSource(Out.Contents));
    PrecompileAction Action(Cmd.Kit, Out, Lean);
    const bool Compiles =
        compile(Cmd, Parsed, *View, Action,
                [&](CompilerInvocation &Invocation) {
                  Invocation.getFrontendOpts().SkipFunctionBodies = SkipsBodies;
                  Invocation.getLangOpts().CompilingPCH = true;
                  // Else each file that uses the header would do this work
                  // again.
                  Invocation.getLangOpts().PCHInstantiateTemplates = true;
                })
            .empty();
    // This version of a library may need them for its declarations too.
    if (!Compiles && Out.Skipped.Any) {
      Lean = false;
      continue;
    }
    const auto IsFaulty = [&](const std::string &Name) {
      return Out.Faulty.count(Name) != 0;
    };
    if (Wanted.InOrder)
      Includes.erase(llvm::find_if(Includes, IsFaulty), Includes.end());
    llvm::erase_if(Includes, IsFaulty);
    llvm::append_range(Refused, Out.Faulty);
    if (!Out.Faulty.empty() && Out.Faulty.count("") == 0 &&
        Attempt < MaxAttempts)
      continue;
    const bool Usable = Compiles && Out.AST->IsComplete && !Out.HasUserCode;
    if (!Usable)
      llvm::append_range(Refused, std::exchange(Includes, {}));
    Out.Contents.Includes = Includes;
    Out.Contents.Refused = Refused;
    Out.Contents.InputsKey = storeInputs(Entries, View->inputs());
    if (!Usable)
      Out.AST->Data.clear();
    return saveAST(Entries, Key, std::move(Out.AST->Data), pack(Out.Contents));
  }
}

void noteFailedBuild(llvm::Error Failed, const Settings &Asked) {
  if (const std::string Why = toString(std::move(Failed));
      Asked.Verbose && !Why.empty())
    printNote("precompiling failed: " + Why);
}

} // namespace thrust_tidy
