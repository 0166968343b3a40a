#include "lib/fix/device/Streams.h"
#include "lib/fix/Mentions.h"
#include "lib/source/Lexing.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace thrust_tidy {

static bool namesStream(const Stmt &S) {
  return isa<DeclRefExpr, MemberExpr, ArraySubscriptExpr, CallExpr>(S) &&
         isStream(cast<Expr>(S).getType());
}

static bool beginsCapture(const Stmt *S) {
  return calleeName(*S).contains("StreamBeginCapture");
}

/// Whether the legacy default stream orders with every stream of the unit.
static bool hasOnlyBlockingStreams(EditContext &Context) {
  bool Creates = false;
  for (const Stmt *S : Context.code().statements()) {
    const StringRef Name = calleeName(*S);
    if (beginsCapture(S))
      return false;
    if (!Name.starts_with("cu") || !Name.contains("StreamCreate"))
      continue;
    Creates = true;
    const ArrayRef<const Expr *> Arguments = argumentsOf(*S);
    bool HasFlags = true;
    if (Arguments.size() > 1 &&
        (Arguments[1]->isValueDependent() ||
         !Arguments[1]->EvaluateAsBooleanCondition(HasFlags, Context.AST) ||
         HasFlags))
      return false;
  }
  return Creates && !hasOwnDefaultStream(Context.AST);
}

static bool holdsStream(const DeclaratorDecl *D) {
  return isStream(QualType(D->getType()->getBaseElementTypeUnsafe(), 0));
}

/// Whether a stream is in reach of \p F: in a member or global, or in what
/// \p F or one of its callers runs.
static bool reachesStream(const UserCode &Code, const FunctionDecl &F) {
  if (llvm::any_of(Code.variables(), [](const DeclaratorDecl *D) {
        return holdsStream(D) && !D->getDeclContext()->isFunctionOrMethod();
      }))
    return true;
  llvm::SmallSetVector<const FunctionDecl *, 8> Reached;
  Reached.insert(&F);
  for (size_t I = 0; I < Reached.size(); ++I) {
    if (const DeclContext *Outer = Reached[I]->getParentFunctionOrMethod())
      if (const auto *Holder = dyn_cast<FunctionDecl>(Outer))
        Reached.insert(Holder);
    for (const Expr *Call : callsOf(*Reached[I], Code))
      if (const FunctionDecl *Caller = Code.function(*Call))
        Reached.insert(Caller);
  }
  for (size_t I = 0; I < Reached.size(); ++I)
    if (findIn(Reached[I]->getBody(), [&](const Stmt &S) {
          if (const FunctionDecl *Callee = calleeOf(S);
              Callee && !isLibrary(*Callee))
            Reached.insert(Callee);
          return namesStream(S);
        }))
      return true;
  return false;
}

bool mayBeCaptured(EditContext &Context, const Stmt &Work) {
  const UserCode &Code = Context.code();
  const FunctionDecl *Home = Code.function(Work);
  return Home && llvm::any_of(Code.statements(), beginsCapture) &&
         reachesStream(Code, *Home);
}

/// The statement that declares \p Variable, among those around \p Use.
static const Stmt &scopeOf(const VarDecl &Variable, const Stmt &Use,
                           EditContext &Context) {
  const SourceManager &SM = Context.SM;
  const Stmt *Scope = &Use;
  while (Context.code().parent(*Scope) &&
         !SM.isPointWithin(Variable.getLocation(),
                           SM.getExpansionLoc(Scope->getBeginLoc()),
                           SM.getExpansionLoc(Scope->getEndLoc())))
    Scope = Context.code().parent(*Scope);
  return *Scope;
}

static bool namesVariable(const Expr &E,
                          llvm::function_ref<bool(const VarDecl &)> Test) {
  return findIn(&E, [&](const Stmt &Part) {
    const auto *Name = dyn_cast<DeclRefExpr>(&Part);
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    return Variable && Test(*Variable);
  });
}

/// Whether \p E can be written again at \p Later.
static bool canRepeat(const Expr &E, const Stmt &Later, EditContext &Context) {
  return !E.HasSideEffects(Context.AST) &&
         !namesVariable(E, [&](const VarDecl &Variable) {
           return !encloses(&scopeOf(Variable, E, Context), Later,
                            Context.code());
         });
}

bool holdsUntil(const Expr &Stream, const Stmt &Later, EditContext &Context) {
  const UserCode &Code = Context.code();
  return canRepeat(Stream, Later, Context) &&
         !namesVariable(Stream, [&](const VarDecl &Variable) {
           const bool CountsLoop = isLoop(scopeOf(Variable, Stream, Context));
           // Any other index may name another stream by then.
           return (Variable.getType()->isIntegerType() &&
                   !Variable.getType().isConstQualified() && !CountsLoop) ||
                  llvm::any_of(Code.uses(Variable), [&](const Expr *Use) {
                    const Stmt *User = consumer(*Use, Code);
                    const auto *Assignment =
                        dyn_cast_or_null<BinaryOperator>(User);
                    return (Assignment && Assignment->isAssignmentOp() &&
                            !CountsLoop) ||
                           (User && calleeName(*User) == "swap");
                  });
         });
}

StreamChoice streamFor(EditContext &Context, const CallExpr &Call) {
  const UserCode &Code = Context.code();
  const FunctionDecl *Home = Code.function(Call);
  if (!Home || !reachesStream(Code, *Home))
    return {/*FitsDefault=*/true};
  // Every run that gets to the call must agree.
  std::optional<stream::Placement> All;
  for (stream::Placement &One :
       Context.analysis()->reports<stream::Placement>()) {
    if (Context.values().exprAt(One.Node) != &Call)
      continue;
    if (All) {
      One.FitsDefaultStream &= All->FitsDefaultStream;
      llvm::erase_if(One.Names, [&](ir::NodeId Name) {
        return !llvm::is_contained(All->Names, Name);
      });
    }
    All = std::move(One);
  }
  StreamChoice Chosen{(All && All->FitsDefaultStream) ||
                      hasOnlyBlockingStreams(Context)};
  for (const ir::NodeId Name :
       All ? ArrayRef(All->Names) : ArrayRef<ir::NodeId>())
    if (const Expr *Stream = Context.values().exprAt(Name);
        Stream && isStream(Stream->getType()) &&
        !textOf(Stream->getSourceRange(), Context.AST).empty() &&
        canRepeat(*Stream, Call, Context))
      Chosen.Named = Stream;
  return Chosen;
}

} // namespace thrust_tidy
