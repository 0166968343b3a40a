#include "lib/driver/parse/Untouched.h"
#include "lib/driver/parse/Compile.h"
#include "lib/source/Names.h"
#include "lib/source/UserCode.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"
#include <set>

using namespace clang;

namespace thrust_tidy {

/// The name alone, which is quick to find.
static uint64_t shortDigestOf(const FunctionDecl &Instance) {
  return llvm::xxh3_64bits(Instance.getNameAsString());
}

static uint64_t digestOf(const FunctionDecl &Instance) {
  const PrintingPolicy Policy = Instance.getASTContext().getPrintingPolicy();
  std::string Text = Instance.getType().getCanonicalType().getAsString(Policy);
  llvm::raw_string_ostream OS(Text);
  Instance.getNameForDiagnostic(OS, Policy, /*Qualified=*/true);
  return llvm::xxh3_64bits(Text);
}

/// Whether other code compiles alike whatever the body of \p F is. The errors
/// of a device function show only through its callers.
static bool hidesItsBody(const FunctionDecl &F) {
  return F.doesThisDeclarationHaveABody() && F.getBody() && !F.isTemplated() &&
         !F.getTemplateInstantiationPattern() && !F.isConstexpr() &&
         !F.hasAttr<CUDADeviceAttr>() && !F.getParentFunctionOrMethod() &&
         !F.getDeclaredReturnType()->getContainedDeducedType();
}

static bool isInBody(const Edit &Change, const FunctionDecl &F) {
  const SourceManager &SM = F.getASTContext().getSourceManager();
  const SourceRange Body = F.getBody()->getSourceRange();
  if (!Body.getBegin().isFileID() ||
      !SM.isWrittenInSameFile(Body.getBegin(), Body.getEnd()))
    return false;
  return SM.getFileOffset(Body.getBegin()) < Change.At.Offset &&
         Change.At.Offset + Change.Length <= SM.getFileOffset(Body.getEnd()) &&
         offsetOf(SM, Body.getBegin()).File == Change.At.File;
}

static bool onlyIncludes(const Edit &Change) {
  return Change.Length == 0 &&
         llvm::all_of(llvm::split(Change.Text, '\n'), [](StringRef Line) {
           return Line.trim().empty() || Line.starts_with("#include ");
         });
}

static bool isUsers(const Decl &D) { return !isLibrary(D); }

static bool isHostOnly(const FunctionDecl *F) {
  return F && !F->hasAttr<CUDADeviceAttr>() && !F->hasAttr<CUDAGlobalAttr>();
}

/// An edit may call a function on a side that it does not compile for. So one
/// for both sides is left out only if the host has called it already, and if
/// every other call has to name it, where the trial will see that.
static bool maySpare(const FunctionDecl &Instance, const UserCode &Code) {
  return !Instance.hasAttr<CUDADeviceAttr>() ||
         (!isa<CXXMethodDecl>(Instance) && Instance.getIdentifier() &&
          llvm::any_of(Code.uses(Instance), [&](const Expr *Use) {
            return isHostOnly(Code.function(*Use));
          }));
}

namespace {

/// Tells whether edits can reach a declaration: its own text, a scope around it
/// or one of their template arguments.
class EditReach : DynamicRecursiveASTVisitor {
public:
  explicit EditReach(llvm::function_ref<bool(const Decl &)> IsEdited)
      : IsEdited(IsEdited) {}

  bool reaches(const Decl &D) {
    if (isa<TranslationUnitDecl, NamespaceDecl, LinkageSpecDecl>(D))
      return false;
    if (const auto [Entry, IsNew] = Known.try_emplace(&D, false); !IsNew)
      return Entry->second;
    const bool Reached = IsEdited(D) ||
                         reaches(*cast<Decl>(D.getDeclContext())) ||
                         reaches(argumentsOf(D));
    return Known[&D] = Reached;
  }

private:
  static ArrayRef<TemplateArgument> argumentsOf(const Decl &D) {
    if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D))
      return Class->getTemplateArgs().asArray();
    const auto *F = dyn_cast<FunctionDecl>(&D);
    return F && F->getTemplateSpecializationArgs()
               ? F->getTemplateSpecializationArgs()->asArray()
               : ArrayRef<TemplateArgument>();
  }

  bool reaches(ArrayRef<TemplateArgument> Arguments) {
    return llvm::any_of(Arguments, [&](const TemplateArgument &Each) {
      switch (Each.getKind()) {
      case TemplateArgument::Pack:
        return reaches(Each.pack_elements());
      case TemplateArgument::Type:
        return !TraverseType(Each.getAsType().getCanonicalType());
      case TemplateArgument::Integral:
        return !TraverseType(Each.getIntegralType().getCanonicalType());
      case TemplateArgument::Declaration:
        return reaches(*Each.getAsDecl());
      case TemplateArgument::Template:
        return !Each.getAsTemplate().getAsTemplateDecl() ||
               reaches(*Each.getAsTemplate().getAsTemplateDecl());
      default:
        return true;
      }
    });
  }

  /// The walk of a type ends at the first part that is reached.
  bool VisitType(clang::Type *T) override {
    return !isa<TagType>(T) || !reaches(*T->getAsTagDecl());
  }

  llvm::function_ref<bool(const Decl &)> IsEdited;
  llvm::DenseMap<const Decl *, bool> Known;
};

class InstanceLog : public ASTConsumer {
public:
  InstanceLog(const PrecompiledCode &Earlier, UnitResult &Out)
      : Earlier(Earlier), Out(Out) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (const Decl *D : Group)
      if (const auto *F = dyn_cast<FunctionDecl>(D);
          F && F->isTemplateInstantiation())
        Instances.emplace_back(F, digestOf(*F));
    return true;
  }

  /// These are loaded, not made, and may come during the walk.
  void HandleInterestingDecl(DeclGroupRef /*Group*/) override {}

  void HandleTranslationUnit(ASTContext &AST) override {
    const UserCode Code(AST, Earlier);
    llvm::DenseSet<const Decl *> Edited;
    for (const Finding &Found : Out.Findings)
      for (const Edit &Change : Found.Fix.Edits) {
        const auto *Holder =
            llvm::find_if(Code.functions(), [&](const FunctionDecl *F) {
              return hidesItsBody(*F) && isInBody(Change, *F);
            });
        if (Holder != Code.functions().end())
          Edited.insert(*Holder);
        if (Holder != Code.functions().end() || onlyIncludes(Change))
          Out.Untouched.LocalEdits.push_back(Change);
      }
    Out.Untouched.ByAnyEdit = untouchedBy(Code, isUsers);
    Out.Untouched.ByLocalEdits =
        untouchedBy(Code, [&](const Decl &D) { return Edited.contains(&D); });
  }

private:
  std::vector<uint64_t>
  untouchedBy(const UserCode &Code,
              llvm::function_ref<bool(const Decl &)> IsEdited) const {
    EditReach Edits(IsEdited);
    // Two local classes may have one name.
    std::set<uint64_t> Spared, Reached;
    for (const auto &[F, Digest] : Instances)
      if (!maySpare(*F, Code) || Edits.reaches(*F))
        Reached.insert(Digest);
      else
        Spared.insert({shortDigestOf(*F), Digest});
    std::vector<uint64_t> Digests;
    std::set_difference(Spared.begin(), Spared.end(), Reached.begin(),
                        Reached.end(), std::back_inserter(Digests));
    return Digests;
  }

  const PrecompiledCode &Earlier;
  UnitResult &Out;
  std::vector<std::pair<const FunctionDecl *, uint64_t>> Instances;
};

class InstanceFilter : public SemaConsumer, DynamicRecursiveASTVisitor {
public:
  explicit InstanceFilter(ArrayRef<uint64_t> Untouched) : Untouched(Untouched) {
    ShouldVisitImplicitCode = true;
    ShouldWalkTypesOfTypeLocs = false;
  }

  void InitializeSema(Sema &S) override { Analyser = &S; }

  /// Clang has just queued \p F, and will pass over it if it seems defined.
  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *F) override {
    if (!llvm::binary_search(Untouched, shortDigestOf(*F)) ||
        !llvm::binary_search(Untouched, digestOf(*F)))
      return;
    F->setHasSkippedBody();
    if (F->hasAttr<CUDADeviceAttr>())
      ForHostAlone.insert(F);
  }

  /// This gets each declaration that is parsed, and each instance.
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      if (!ForHostAlone.empty())
        TraverseDecl(D);
    return true;
  }
  void HandleInterestingDecl(DeclGroupRef /*Group*/) override {}

private:
  bool TraverseDecl(Decl *D) override {
    const llvm::SaveAndRestore Inside(
        IsOnHost,
        isa_and_present<FunctionDecl>(D)
            ? isHostOnly(cast<FunctionDecl>(D))
            : IsOnHost && !isa_and_present<RecordDecl, ParmVarDecl>(D));
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  /// Queues a function again if the device may call it.
  bool VisitDeclRefExpr(DeclRefExpr *Name) override {
    if (auto *F = dyn_cast<FunctionDecl>(Name->getDecl());
        !IsOnHost && ForHostAlone.erase(F)) {
      F->setHasSkippedBody(false);
      Analyser->PendingInstantiations.emplace_back(F, Name->getLocation());
    }
    return true;
  }

  ArrayRef<uint64_t> Untouched;
  Sema *Analyser = nullptr;
  /// The skipped functions for both sides that only host code has named.
  llvm::DenseSet<const FunctionDecl *> ForHostAlone;
  bool IsOnHost = false;
};

} // namespace

std::unique_ptr<ASTConsumer> listUntouched(const PrecompiledCode &Earlier,
                                           UnitResult &Out) {
  return std::make_unique<InstanceLog>(Earlier, Out);
}

std::unique_ptr<ASTConsumer> skipUntouched(ArrayRef<uint64_t> Untouched) {
  return std::make_unique<InstanceFilter>(Untouched);
}

void instantiateLibraries(CompilerInstance &Compiler) {
  Sema &Actions = Compiler.getSema();
  EditReach AnyEdit(isUsers);
  decltype(Actions.PendingInstantiations) Later;
  for (const auto &Each : std::exchange(Actions.PendingInstantiations, {}))
    (AnyEdit.reaches(*Each.first) ? Later : Actions.PendingInstantiations)
        .push_back(Each);
  // Clang has let go of the scope in which it declares builtins.
  const llvm::SaveAndRestore Outermost(Actions.TUScope, Actions.getCurScope());
  // With this, those whose template has no definition yet stay pending.
  Compiler.getLangOpts().PCHInstantiateTemplates = true;
  Actions.PerformPendingInstantiations();
  Compiler.getLangOpts().PCHInstantiateTemplates = false;
  llvm::append_range(Actions.PendingInstantiations, Later);
}

} // namespace thrust_tidy
