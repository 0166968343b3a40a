// The part of Lowering that handles the library functions which call a
// constructor or a function of the user's with their own arguments.

#include "lib/analysis/lower/Lowering.h"
#include "lib/analysis/lower/PatternLowering.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy::lower {

/// A library is going to construct a \p T with arguments that are not followed.
void Lowering::exposeConstructors(QualType T) {
  const CXXRecordDecl *Class = T.isNull() ? nullptr : T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || isLibrary(*Class))
    return;
  nameVirtuals(*Class);
  for (const CXXConstructorDecl *Constructor : Class->ctors())
    if (Constructor->isUserProvided()) {
      Whole.AddressTaken.insert(Constructor->getCanonicalDecl());
      Whole.function(*Constructor, Out.Runs);
      Whole.CallsUnseen |=
          !Constructor->isDefined() && !Constructor->isTemplateInstantiation();
    }
}

/// Whether \p F takes \p Args, as far as their number and their sorts tell.
static bool accepts(const FunctionDecl &F, ArrayRef<const Expr *> Args) {
  if (Args.size() < F.getMinRequiredArguments() ||
      Args.size() > F.getNumParams())
    return false;
  return llvm::all_of(llvm::zip(Args, F.parameters()), [](const auto &Pair) {
    const QualType From = std::get<0>(Pair)->getType();
    const QualType To = std::get<1>(Pair)->getType().getNonReferenceType();
    if (plainName(From) == "std::reference_wrapper")
      return true;
    if (To->isRecordType())
      return declaresSameEntity(From->getAsRecordDecl(), To->getAsRecordDecl());
    return !From->isRecordType() && From->isRealType() == To->isRealType();
  });
}

Call Lowering::forward(const Site &S, const FunctionDecl &Callee, Reg Object,
                       ArrayRef<const Expr *> Args) {
  SmallVector<Passed, 0> Arguments{{Object, node(S)}, {}};
  for (auto [Written, Param] : llvm::zip(Args, Callee.parameters())) {
    const Expr *Arg = Written;
    if (plainName(Arg->getType()) == "std::reference_wrapper")
      Arg = argumentsOf(asWritten(*Arg)).size() == 1
                ? argumentsOf(asWritten(*Arg)).front()
                : nullptr;
    const NodeId At = Whole.node(Written, &Callee, S.E.getExprLoc());
    const QualType T = Param->getType();
    Reg Value = reg(Arg);
    if (Arg && !T->isReferenceType() && Whole.isScalar(T))
      Value = valueOf(*Arg);
    else if (Arg && !T->isReferenceType())
      put(Value = local(At), T, reg(Arg));
    // What the copy or move of an owner leaves is not followed.
    if (!T->isReferenceType() && T.isDestructedType())
      escape(Value, true);
    Arguments.push_back({Value, At});
  }
  return callOf(Callee, node(S.E, &Callee), std::move(Arguments));
}

Reg Lowering::makeOwned(const Site &S) {
  const QualType T = pointeeOf(S.E.getType());
  const CXXRecordDecl *Class = T.isNull() ? nullptr : T->getAsCXXRecordDecl();
  if (Class && !Class->hasDefinition())
    Class = nullptr;
  const QualType Made = typeArgument(S.E.getType(), 0);
  const bool IsArray = !Made.isNull() && Made->isArrayType();
  SmallVector<const CXXConstructorDecl *> Fitting;
  if (Class && !IsArray && !isLibrary(*Class))
    llvm::copy_if(Class->ctors(), std::back_inserter(Fitting),
                  [&](const CXXConstructorDecl *Each) {
                    return !Each->isDeleted() && accepts(*Each, S.Args);
                  });
  // A class may have an operator new of its own, also in a base.
  const auto HasOwnNew = [&](const CXXRecordDecl *Each) {
    return !Each->lookup(AST.DeclarationNames.getCXXOperatorName(OO_New))
                .empty();
  };
  const bool IsOnHeap =
      Out.Runs == Side::Host &&
      (S.Name == "make_shared" || !Class ||
       (!HasOwnNew(Class) && Class->forallBases(std::not_fn(HasOwnNew))));
  const Reg Object =
      define(Allocate{IsOnHeap ? Space::Host : Space::Unknown, Owner::Unknown,
                      !IsArray         ? bytes(T)
                      : S.Args.empty() ? UnknownReg
                                       : bytes(valueOf(*S.Args[0]), T),
                      node(S)});
  if (Fitting.size() == 1 && codeOf(*Fitting[0])) {
    nameVirtuals(*Class);
    define(forward(S, *Fitting[0], Object, S.Args));
    return Object;
  }
  callUnknown(S);
  exposeConstructors(T);
  return offset(Object);
}

bool Lowering::startThread(const Site &S) {
  ArrayRef<const Expr *> Args = S.Args;
  const std::string Name =
      S.Class.isNull() ? plainName(*S.Callee) : plainName(S.Class);
  if (Args.empty() || !(Name == "std::async" ||
                        (isa<CXXConstructExpr>(S.E) &&
                         (Name == "std::thread" || Name == "std::jthread"))))
    return false;
  if (Args.size() > 1 && Args.front()->getType()->isEnumeralType())
    Args = Args.drop_front();
  const Expr *Work = &asWritten(*Args.front());
  if (const auto *Address = dyn_cast<UnaryOperator>(Work))
    Work = Address->getSubExpr();
  const auto *Callee = dyn_cast_or_null<FunctionDecl>(declarationOf(*Work));
  Reg Object = UnknownReg;
  if (const auto Operators = callOperators(Work->getType());
      Operators.size() == 1) {
    Callee = Operators.front();
    Object = reg(Args.front());
  } else if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
             Method && Method->isInstance() && Args.size() > 1) {
    Args = Args.drop_front();
    Object = Args.front()->getType()->isPointerType() ? valueOf(*Args.front())
                                                      : UnknownReg;
  }
  Args = Args.drop_front();
  if (!Callee || isLibrary(*Callee) || Callee->isVirtualAsWritten() ||
      !accepts(*Callee, Args))
    return false;
  Call Started = forward(S, *Callee, Object, Args);
  Started.IsDetached = true;
  define(std::move(Started));
  return true;
}

} // namespace thrust_tidy::lower
