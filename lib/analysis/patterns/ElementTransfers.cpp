#include "lib/analysis/patterns/ElementTransfers.h"
#include "lib/analysis/patterns/HeldContainers.h"
#include "lib/analysis/patterns/ProxyMisuses.h"
#include "lib/model/Algorithms.h"
#include "lib/model/Methods.h"
#include "lib/source/Lexing.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"
#include "clang/AST/StmtCXX.h"
#include <set>

using namespace clang;

using namespace thrust_tidy::ir;

namespace thrust_tidy {
namespace {

struct MovedElement {
  const Expr *Buffer;
  /// Points to the element; null if each access takes another.
  const Expr *Place;
};

} // namespace

static std::optional<MovedElement> elementMovedBy(const CallExpr &Call,
                                                  Values &Known) {
  if (isa<CXXOperatorCallExpr>(Call) && !proxiedType(Call.getType()).isNull() &&
      Call.isPRValue() && deviceSystemIsCuda(Call.getType())) {
    // Taking the address moves nothing.
    const Stmt *User = consumer(Call, Known.Code);
    const auto *Outer = dyn_cast_or_null<CXXOperatorCallExpr>(User);
    if ((Outer && Outer->getOperator() == OO_Amp && Outer->getNumArgs() == 1) ||
        isa_and_nonnull<UnaryExprOrTypeTraitExpr, RecoveryExpr>(User) ||
        (User && calleeName(*User) == "raw_reference_cast"))
      return std::nullopt;
    return MovedElement{Call.getArg(0), &Call};
  }
  if (const auto *Member = dyn_cast<CXXMemberCallExpr>(&Call)) {
    const Method Does = methodNamed(calleeName(Call));
    return (Does == Method::Append ||
            (Does == Method::Insert && Call.getNumArgs() == 2)) &&
                   deviceContainerOf(Member->getObjectType())
               ? std::optional(
                     MovedElement{Member->getImplicitObjectArgument(), nullptr})
               : std::nullopt;
  }
  if (calleeName(Call) != "cudaMemcpy" || Call.getNumArgs() != 4)
    return std::nullopt;
  const QualType Unit = Known.measuredType(Known.value(*Call.getArg(2)));
  const ValueDecl *Kind = declarationOf(*Call.getArg(3));
  if (Unit.isNull() || !Unit->isArithmeticType() || !Kind)
    return std::nullopt;
  const Expr *Pointer =
      Call.getArg(Kind->getName().ends_with("ToHost") ? 1 : 0);
  return MovedElement{Pointer, Pointer};
}

/// Whether \p Pointer may move in its buffer from one round of \p Loop to the
/// next.
static bool movesIn(const Stmt &Loop, TermId Pointer, Values &Known) {
  const auto Changes = [&](const Term &T) {
    const lower::Node &At = Known.Whole.at(T.Node);
    return T.Is == Term::Merged ? At.S == &Loop
                                : T.Is == Term::Opaque && At.D && At.S &&
                                      encloses(&Loop, *At.S, Known.Code);
  };
  return llvm::any_of(lineageOf(Pointer, Known.Terms), [&](TermId Id) {
    const Term T = Known.Terms[Id];
    return T.Is == Term::Advance ? Known.Terms.mentions(T.second(), Changes)
                                 : T.Is == Term::Merged && Changes(T);
  });
}

/// Whether each round starts work on the GPU, next to which one element is
/// cheap.
static bool launchesWork(const Stmt *Body, unsigned Depth = 0) {
  return findIn(Body, [&](const Stmt &S) {
    const auto *Call = dyn_cast<CallExpr>(&S);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    if (!Callee)
      return false;
    const auto Algorithm = algorithmOf(*Call);
    return isa<CUDAKernelCallExpr>(S) ||
           (Algorithm && Algorithm->Runs != System::Host) ||
           (Depth < 2 && !isLibrary(*Callee) &&
            launchesWork(Callee->getBody(), Depth + 1));
  });
}

static const Stmt *bodyOf(const Stmt &Loop) {
  if (const auto *Do = dyn_cast<DoStmt>(&Loop))
    return Do->getBody();
  const Stmt *Last = nullptr;
  for (const Stmt *Child : Loop.children())
    Last = Child;
  return Last;
}

/// The loop around \p At that takes \p Pointer to another element in each
/// round. Without a pointer, any loop does.
static const Stmt *loopOver(const Stmt &At, std::optional<TermId> Pointer,
                            Values &Known) {
  const Stmt *Inner = &At;
  for (const Stmt *Outer;
       (Outer = Known.Code.parent(*Inner)) && !isa<LambdaExpr>(Outer);
       Inner = Outer) {
    const auto *For = dyn_cast<ForStmt>(Outer);
    if (!isLoop(*Outer) || (For && Inner == For->getInit()))
      continue;
    if (launchesWork(bodyOf(*Outer)))
      return nullptr;
    if (!Pointer || movesIn(*Outer, *Pointer, Known))
      return Outer;
  }
  return nullptr;
}

/// The first device iterator that a standard algorithm steps through.
static const Expr *steppedByStandardAlgorithm(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  const StringRef Name = calleeName(Call);
  if (!Callee || !Callee->isInStdNamespace() || Call.getNumArgs() < 2 ||
      takesParallelPolicy(*Callee) || Name.empty() ||
      Name.starts_with("make_") ||
      llvm::is_contained({"distance", "advance", "next", "prev", "swap",
                          "iter_swap", "tie", "min", "max", "exchange",
                          "lower_bound", "upper_bound", "binary_search",
                          "equal_range", "bind", "async", "invoke",
                          "forward_as_tuple"},
                         Name))
    return nullptr;
  for (const Expr *Argument : Call.arguments())
    if (systemOfIterator(Argument->getType()) == System::Device)
      return Argument;
  return nullptr;
}

/// The vector or variable that the pointer \p E comes from.
static const Expr *holderIn(const Expr &E, Values &Known) {
  if (containerOf(E.IgnoreParenImpCasts()->getType()))
    return &E;
  const Expr *Holder = Known.exprAt(holderOf(Known.value(E), Known.Terms));
  return Holder ? Holder : &E;
}

std::vector<ElementTransfer> findElementTransfers(Values &Known) {
  std::vector<ElementTransfer> Found;
  std::set<std::pair<const Stmt *, std::string>> Seen;
  for (const CallExpr *Call : all<CallExpr>(Known.Code)) {
    if (isDeviceCode(*Call, Known.Code))
      continue;
    if (const Expr *Iterator = steppedByStandardAlgorithm(*Call))
      Found.push_back({Call, Call, holderIn(*Iterator, Known)});
    const std::optional<MovedElement> Moved = elementMovedBy(*Call, Known);
    if (!Moved)
      continue;
    bool IsFound = false;
    Known.search(*Call, [&](solve::Context At) {
      const std::vector<NodeId> Calls = callsOf(At);
      const Expr *Outermost = Calls.empty() ? Call : Known.exprAt(Calls.back());
      const Stmt *Loop =
          IsFound || !Outermost
              ? nullptr
              : loopOver(*Outermost,
                         Moved->Place
                             ? std::optional(Known.term(At, *Moved->Place))
                             : std::nullopt,
                         Known);
      if (!Loop)
        return IsFound;
      const auto *Each = dyn_cast<CXXForRangeStmt>(Loop);
      const Expr *Buffer =
          Each && encloses(Each->getLoopVarStmt(), *Call, Known.Code)
              ? Each->getRangeInit()
              : holderIn(*Moved->Buffer, Known);
      if (Seen.emplace(Loop, textOf(Buffer->getSourceRange(), Known.Code.AST))
              .second)
        Found.push_back({Loop, Call, Buffer, Calls});
      return IsFound = true;
    });
  }
  return Found;
}

} // namespace thrust_tidy
