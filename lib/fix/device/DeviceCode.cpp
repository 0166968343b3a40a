#include "lib/fix/device/DeviceCode.h"
#include "lib/analysis/lower/PatternLowering.h"
#include "lib/fix/Mentions.h"
#include "lib/model/Symbols.h"
#include "lib/source/Names.h"
#include "lib/source/Sides.h"
#include "lib/source/Syntax.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace thrust_tidy {

bool hasHiddenArgument(ArrayRef<TemplateArgument> Arguments) {
  return llvm::any_of(Arguments, [](const TemplateArgument &Argument) {
    return Argument.getKind() == TemplateArgument::Pack
               ? hasHiddenArgument(Argument.getPackAsArray())
               : Argument.getKind() == TemplateArgument::Type &&
                     isHiddenFromGpu(Argument.getAsType());
  });
}

bool isHiddenFromGpu(QualType T) {
  if (T->isPointerOrReferenceType())
    return isHiddenFromGpu(T->getPointeeType());
  const TagDecl *Tag = T->getBaseElementTypeUnsafe()->getAsTagDecl();
  if (const auto *Class = dyn_cast_or_null<CXXRecordDecl>(Tag);
      Class && Class->isLambda())
    return !runsOnDevice(*Class->getLambdaCallOperator());
  for (; Tag; Tag = dyn_cast<TagDecl>(Tag->getDeclContext()))
    if (!isLibrary(*Tag) &&
        (Tag->getParentFunctionOrMethod() || Tag->getAccess() == AS_private ||
         Tag->getAccess() == AS_protected || !Tag->hasNameForLinkage()))
      return true;
  return hasHiddenArgument(templateArguments(T));
}

/// Whether nvcc is given `--expt-relaxed-constexpr`.
static bool callsConstexpr(ASTContext &AST) {
  return AST.Idents.get("__CUDACC_RELAXED_CONSTEXPR__").hasMacroDefinition();
}

static bool hasDeviceOverload(const FunctionDecl &F) {
  return F.getIdentifier() &&
         llvm::any_of(F.getTranslationUnitDecl()->lookup(F.getDeclName()),
                      [](const NamedDecl *Other) {
                        return Other->getAsFunction() &&
                               runsOnDevice(*Other->getAsFunction());
                      });
}

/// Clang's own headers mark parts of the standard library for the device. Of
/// that library nvcc has little more than the functions of C.
static bool libraryHasOnGpu(const FunctionDecl &F) {
  const std::string Qualified = plainName(F);
  const StringRef Name = Qualified;
  if ((F.isConstexpr() && callsConstexpr(F.getASTContext())) ||
      Name.starts_with("__builtin_") || Name == "std::pow" ||
      ((Name == "std::move" || Name == "std::forward") &&
       F.getNumParams() == 1))
    return true;
  if (Name.contains("::") && !Name.starts_with("std::"))
    return runsOnDevice(F);
  if (F.getTemplatedKind() != FunctionDecl::TK_NonTemplate ||
      isa<CXXMethodDecl>(F))
    return !Name.starts_with("std::") && runsOnDevice(F);
  return hasDeviceOverload(F) || (!Name.contains("::") && runsOnDevice(F));
}

/// Of the host's globals the GPU has only the values of scalar constants.
static bool isOnGpu(const VarDecl &Variable, bool OnlyValue) {
  const QualType T = Variable.getType();
  return !Variable.hasGlobalStorage() || Variable.hasAttr<CUDASharedAttr>() ||
         !symbolSpace(Variable).empty() ||
         (OnlyValue && T.isConstQualified() &&
          (T->isArithmeticType() || T->isEnumeralType() ||
           T->isTemplateTypeParmType()));
}

namespace {

class DeviceCodeCheck {
public:
  bool canCall(const FunctionDecl &F);
  bool compiles(const FunctionDecl &F);

private:
  bool canCallOneOf(const OverloadExpr &Set);
  bool isHostOnly(const Stmt &S, bool InTemplate);

  llvm::SmallPtrSet<const DeclContext *, 8> Entered;
};

} // namespace

bool DeviceCodeCheck::canCall(const FunctionDecl &F) {
  if (F.isTrivial() || (isa<CXXMethodDecl>(F) && F.isDefaulted()))
    return true;
  if (isLibrary(F) || F.getBuiltinID())
    return libraryHasOnGpu(F);
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  const bool IsMarked =
      runsOnDevice(F) ||
      (isLambdaCallOperator(&F)
           ? Entered.contains(F.getParent()->getParent())
           : F.isConstexpr() && callsConstexpr(F.getASTContext()));
  return IsMarked && !(Method && Method->isVirtual()) && compiles(F);
}

/// A call in a template may mean any of the user's overloads.
bool DeviceCodeCheck::canCallOneOf(const OverloadExpr &Set) {
  bool Any = false;
  for (const NamedDecl *Found : Set.decls()) {
    const FunctionDecl *F = Found->getUnderlyingDecl()->getAsFunction();
    if (F && canCall(*F))
      Any = true;
    else if (!F || !isLibrary(*F))
      return false;
  }
  return Any;
}

bool DeviceCodeCheck::isHostOnly(const Stmt &S, bool InTemplate) {
  if (isa<CXXThrowExpr, CXXTryStmt, CXXTypeidExpr, CXXDynamicCastExpr,
          RecoveryExpr>(S))
    return true;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl()))
      return Name->isNonOdrUse() != NOUR_Unevaluated &&
             !isOnGpu(*Variable, InTemplate || Name->isNonOdrUse());
  if (const auto *Member = dyn_cast<MemberExpr>(&S))
    if (const auto *Variable = dyn_cast<VarDecl>(Member->getMemberDecl()))
      return !isOnGpu(*Variable, InTemplate || Member->isNonOdrUse());
  if (const auto *Made = dyn_cast<CXXConstructExpr>(&S))
    if (const FunctionDecl *End =
            Made->getConstructor()->getParent()->getDestructor();
        End && !canCall(*End))
      return true;
  if (const FunctionDecl *Callee = calleeOf(S))
    return !canCall(*Callee);
  const auto *Call = dyn_cast<CallExpr>(&S);
  if (!Call || isa<CXXOperatorCallExpr>(Call))
    return false;
  const auto *Set = dyn_cast<OverloadExpr>(Call->getCallee()->IgnoreParens());
  return !Set || !canCallOneOf(*Set);
}

bool DeviceCodeCheck::compiles(const FunctionDecl &F) {
  const FunctionDecl *Code = lower::codeOf(F);
  if (!Code || !Entered.insert(Code).second)
    return Code != nullptr;
  SmallVector<const Stmt *> Parts{Code->getBody()};
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Code))
    for (const CXXCtorInitializer *Init : Constructor->inits())
      Parts.push_back(Init->getInit());
  return llvm::none_of(Parts, [&](const Stmt *Part) {
    return findIn(Part, [&](const Stmt &S) {
      return isHostOnly(S, Code->isDependentContext());
    });
  });
}

bool compilesForGpu(const FunctionDecl &F) {
  return DeviceCodeCheck().canCall(F);
}

bool bodyCompilesForGpu(const FunctionDecl &F) {
  return DeviceCodeCheck().compiles(F);
}

/// Whether `std::Name` is a function or class that only the host has.
static bool isHostOnlyStandard(ASTContext &AST, StringRef Name) {
  if (Name == "numeric_limits" || Name == "array")
    return !callsConstexpr(AST);
  bool IsFunction = false;
  for (const NamedDecl *Space :
       AST.getTranslationUnitDecl()->lookup(&AST.Idents.get("std")))
    if (const auto *Standard = dyn_cast<NamespaceDecl>(Space))
      for (const NamedDecl *Found : Standard->lookup(&AST.Idents.get(Name)))
        if (const auto *F = Found->getUnderlyingDecl()->getAsFunction()) {
          if (libraryHasOnGpu(*F))
            return false;
          IsFunction = true;
        }
  return IsFunction;
}

/// Adds the device functions that \p Name calls to \p Reached.
static bool
namesHostOnly(EditContext &Context, const TokenRun &Name,
              llvm::SmallSetVector<const FunctionDecl *, 4> &Reached) {
  if (Name.before() == "." || Name.before() == "->")
    return false;
  if (Name.before() == "::" && Name.before(2) == "std")
    return Name.before(4) != "cuda" &&
           isHostOnlyStandard(Context.AST, Name.text());
  if (Name.after() == "[" || Name.after() == ".") {
    const auto *Variable = dyn_cast_or_null<VarDecl>(
        variableAt(Context, Name.text(), Name.location()));
    return Variable && !Variable->isLocalVarDecl() && !isOnGpu(*Variable, true);
  }
  if (Name.after() != "(" && Name.after() != "<")
    return false;
  bool OnHost = false, OnGpu = false;
  for (const FunctionDecl *F : Context.code().functions()) {
    if (!F->getIdentifier() || F->getName() != Name.text())
      continue;
    OnHost |= F->isConstexpr() && !callsConstexpr(Context.AST);
    OnGpu |= runsOnDevice(*F);
    if (runsOnDevice(*F) && F->doesThisDeclarationHaveABody() && F->getBody() &&
        !isConditional(*F))
      Reached.insert(F);
  }
  return OnHost && !OnGpu;
}

void refuseHostOnlyNames(EditBuilder &Edits, SourceRange Body) {
  llvm::SmallSetVector<const FunctionDecl *, 4> Reached;
  for (size_t Next = 0;; Body = Reached[Next++]->getBody()->getSourceRange()) {
    for (const TokenRun &Name : wordsReachedFrom(Edits.context(), Body))
      if (namesHostOnly(Edits.context(), Name, Reached))
        return Edits.refuse("nvcc does not have '" + Name.text() +
                            "' on the GPU");
    if (Next == Reached.size())
      return;
  }
}

} // namespace thrust_tidy
