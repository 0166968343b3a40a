#include "lib/fix/functor/Wrappers.h"
#include "lib/fix/functor/ExtendedLambda.h"
#include "lib/model/Algorithms.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace thrust_tidy {

static bool carries(QualType T, const CXXRecordDecl &Functor,
                    llvm::SmallPtrSetImpl<const Decl *> &Seen) {
  if (T.isNull())
    return false;
  if (T->isPointerOrReferenceType())
    return carries(T->getPointeeType(), Functor, Seen);
  const CXXRecordDecl *Class =
      T->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Seen.insert(Class).second)
    return false;
  if (Class->getLocation() == Functor.getLocation())
    return true;
  const auto Has = [&](const auto &Part) {
    return carries(Part.getType(), Functor, Seen);
  };
  if (!isLibrary(*Class))
    return Class->hasDefinition() &&
           (llvm::any_of(llvm::make_pointee_range(Class->fields()), Has) ||
            llvm::any_of(Class->bases(), Has));
  const auto Names = [&](const TemplateArgument &Argument) {
    return Argument.getKind() == TemplateArgument::Type &&
           carries(Argument.getAsType(), Functor, Seen);
  };
  return llvm::any_of(
      templateArguments(T), [&](const TemplateArgument &Argument) {
        return Argument.getKind() == TemplateArgument::Pack
                   ? llvm::any_of(Argument.pack_elements(), Names)
                   : Names(Argument);
      });
}

bool carries(QualType T, const CXXRecordDecl &Functor) {
  llvm::SmallPtrSet<const Decl *, 8> Seen;
  return carries(T, Functor, Seen);
}

bool onlyPacks(const Expr &Call) {
  const FunctionDecl *Callee = calleeOf(Call);
  if (!Callee || !isLibrary(*Callee))
    return false;
  const std::string Qualified = plainName(*Callee);
  if (!StringRef(Qualified).starts_with("std::"))
    return !isa<CallExpr>(Call) || !algorithmOf(cast<CallExpr>(Call));
  return llvm::is_contained({"move", "forward", "addressof", "as_const"},
                            calleeName(Call));
}

namespace {

/// A lambda has a type of its own, so the types tell all the code that can
/// reach it.
class WrapperSearch {
public:
  explicit WrapperSearch(const FunctorFault &Fault) : Fault(Fault) {}

  void readCall(const Expr &Call);
  void readEntered();

  WrapperWork Work;

private:
  bool has(QualType T) const { return carries(T, *Fault.Functor); }
  bool isOwn(const FunctionDecl &F) const;
  void readLibraryCall(const Expr &Call);
  void readOpenCall(const CallExpr &Call, unsigned Depth);
  void read(const Stmt &S);

  const FunctorFault &Fault;
  llvm::SmallSetVector<const FunctionDecl *, 8> Entered;
};

} // namespace

/// Whether \p F is a member of the functor or of a base.
bool WrapperSearch::isOwn(const FunctionDecl &F) const {
  const auto *Class = dyn_cast<CXXRecordDecl>(F.getDeclContext());
  return Class && (Class->getLocation() == Fault.Functor->getLocation() ||
                   Fault.Functor->isDerivedFrom(Class));
}

void WrapperSearch::readLibraryCall(const Expr &Call) {
  const auto *Plain = dyn_cast<CallExpr>(&Call);
  const StringRef Name = calleeName(Call);
  if (const auto Algorithm = Plain ? algorithmOf(*Plain) : std::nullopt) {
    Work.MayStray |= !Algorithm->runsOnGpu();
    Work.Launches = true;
    Work.QueriesResult |= queriesResult(Algorithm->Name);
  } else if (onlyPacks(Call) && has(Call.getType())) {
    Work.QueriesResult |= !partsOf(Call.getType()).empty();
  } else {
    Work.Launches |= Name.starts_with("cudaLaunch");
    Work.MayStray |=
        !Name.starts_with("cudaLaunch") || Name == "cudaLaunchHostFunc";
  }
}

/// For a call in a template, which names a set of functions, and a lambda that
/// only the GPU can run. It is enough that nothing can keep the lambda, or
/// change what it sees.
void WrapperSearch::readOpenCall(const CallExpr &Call, unsigned Depth) {
  constexpr unsigned MaxDepth = 4;
  const auto *Set =
      dyn_cast<UnresolvedLookupExpr>(Call.getCallee()->IgnoreParens());
  Work.Launches = true;
  Work.MayStray |= !Set || Set->getNumDecls() == 0 || Depth > MaxDepth;
  if (Work.MayStray)
    return;
  for (const NamedDecl *Found : Set->decls()) {
    const FunctionDecl *F = Found->getUnderlyingDecl()->getAsFunction();
    const std::string Name = F ? plainName(*F) : "";
    if (F && isLibrary(*F)) {
      Work.MayStray |=
          Depth == 0 && (!StringRef(Name).starts_with("thrust::") ||
                         StringRef(Name).contains("::make_"));
      Work.QueriesResult |= queriesResult(Name);
      continue;
    }
    if (!F || isa<CXXMethodDecl>(F) || !F->hasBody(F) ||
        (Depth == 0 && !F->getReturnType()->isVoidType() &&
         !F->getReturnType()->isScalarType()) ||
        llvm::any_of(F->parameters(), [](const ParmVarDecl *Param) {
          const QualType T = Param->getType();
          return (T->isLValueReferenceType() || T->isPointerType()) &&
                 !T->getPointeeType().isConstQualified();
        })) {
      Work.MayStray = true;
      return;
    }
    findIn(F->getBody(), [&](const Stmt &S) {
      const auto *Name = dyn_cast<DeclRefExpr>(&S);
      const auto *Variable =
          Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
      Work.MayStray |=
          isa<CXXNewExpr>(S) ||
          (Variable && Variable->hasGlobalStorage() && !isLibrary(*Variable) &&
           !Variable->getType()->isScalarType());
      if (const auto *Inner = dyn_cast<CallExpr>(&S);
          Inner && !isa<CUDAKernelCallExpr>(S) &&
          isa<UnresolvedLookupExpr>(Inner->getCallee()) &&
          !isa<CXXOperatorCallExpr>(S))
        readOpenCall(*Inner, Depth + 1);
      return Work.MayStray;
    });
  }
}

void WrapperSearch::readCall(const Expr &Call) {
  const bool IsKnown = llvm::any_of(Fault.Runs, [&](const Expr *Run) {
    return Run->getSourceRange() == Call.getSourceRange();
  });
  const FunctionDecl *Callee = calleeOf(Call);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  const auto *Constructor = dyn_cast_or_null<CXXConstructorDecl>(Callee);
  Work.IsFaulty |= IsKnown;
  if (isa<CUDAKernelCallExpr>(Call) ||
      (IsKnown && (!Callee || (isLibrary(*Callee) && isa<CallExpr>(Call) &&
                               !algorithmOf(cast<CallExpr>(Call))))))
    Work.Launches = true;
  else if (isa<CallExpr>(Call) && Fault.Functor->isDependentContext())
    readOpenCall(cast<CallExpr>(Call), 0);
  else if (Constructor && Constructor->isCopyOrMoveConstructor() &&
           (!Constructor->isUserProvided() || isOwn(*Constructor)))
    return;
  else if (!Callee || isOwn(*Callee) ||
           (Method && (Method->isVirtual() ||
                       Method->getOverloadedOperator() == OO_Equal)))
    Work.MayStray = true;
  else if (isLibrary(*Callee))
    readLibraryCall(Call);
  else if (Callee->hasBody(Callee) && Callee->getBody())
    Entered.insert(Callee);
  else
    Work.MayStray = true;
}

void WrapperSearch::read(const Stmt &S) {
  const auto *E = dyn_cast<Expr>(&S);
  const auto *Lambda = dyn_cast<LambdaExpr>(&S);
  bool Takes = false;
  for (const Stmt *Child : S.children()) {
    // A lambda's body counts where it is called.
    if (!Child || (Lambda && Child == Lambda->getBody()))
      continue;
    read(*Child);
    Takes |= isa<Expr>(Child) && has(cast<Expr>(Child)->getType());
  }
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&S))
    Takes |= has(Member->getImplicitObjectArgument()->getType());
  // The arguments of such a launch have lost their types.
  Takes |= calleeName(S).starts_with("cudaLaunch");
  if (Takes && isa<CallExpr, CXXConstructExpr, RecoveryExpr>(S))
    readCall(*E);
  const ValueDecl *Named =
      isa<DeclRefExpr, MemberExpr>(S) ? declarationOf(*E) : nullptr;
  const auto *Variable = dyn_cast_or_null<VarDecl>(Named);
  const auto *Assignment = dyn_cast<BinaryOperator>(&S);
  Work.MayStray |=
      (isa<CXXNewExpr>(S) && has(E->getType())) ||
      (Takes && Assignment && Assignment->isAssignmentOp()) ||
      (Variable && Variable->hasGlobalStorage() && has(Variable->getType())) ||
      (Named && llvm::any_of(Fault.Members, [&](const FunctorFault::Member &M) {
         return isa<FieldDecl>(Named) &&
                M.Field->getLocation() == Named->getLocation();
       }));
}

void WrapperSearch::readEntered() {
  for (size_t Next = 0; Next < Entered.size() && !Work.MayStray; ++Next) {
    const FunctionDecl &F = *Entered[Next];
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&F))
      for (const CXXCtorInitializer *Init : Constructor->inits())
        read(*Init->getInit());
    read(*F.getBody());
  }
}

WrapperWork workOf(const FunctorFault &Fault, const Expr &Call) {
  WrapperSearch Search(Fault);
  Search.readCall(Call);
  Search.readEntered();
  return Search.Work;
}

} // namespace thrust_tidy
