#include "lib/analysis/defects/ElementTransfers.h"
#include "lib/analysis/defects/ProxyMisuses.h"
#include "lib/analysis/values/Buffers.h"
#include "lib/analysis/values/Holdings.h"
#include "lib/analysis/values/Syntax.h"
#include "lib/model/Algorithms.h"
#include "lib/model/Names.h"
#include "clang/AST/StmtCXX.h"
#include <set>

using namespace clang;

namespace thrust_tidy {
namespace {

struct Access {
  const Expr *Buffer;
  /// What picks the element; null if each access takes another.
  const Expr *Index;
};

} // namespace

static std::optional<Access> accessOf(const CallExpr &Call, Tracer &Trace) {
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
  if (Operator && !proxiedType(Call.getType()).isNull() && Call.isPRValue() &&
      deviceSystemIsCuda(Call.getType())) {
    // Taking the address moves nothing.
    const Stmt *User = consumer(Call, Trace.Code);
    const auto *Outer = dyn_cast_or_null<CXXOperatorCallExpr>(User);
    if ((Outer && Outer->getOperator() == OO_Amp && Outer->getNumArgs() == 1) ||
        isa_and_nonnull<UnaryExprOrTypeTraitExpr, RecoveryExpr>(User) ||
        (User && calleeName(*User) == "raw_reference_cast"))
      return std::nullopt;
    return Access{Call.getArg(0), Call.getArg(Call.getNumArgs() - 1)};
  }
  if (const auto *Method = dyn_cast<CXXMemberCallExpr>(&Call)) {
    const Expr *Vector = Method->getImplicitObjectArgument();
    const bool Appends =
        calleeName(Call) == "push_back" ||
        (calleeName(Call) == "insert" && Call.getNumArgs() == 2);
    return Appends && deviceContainerOf(Method->getObjectType())
               ? std::optional(Access{Vector, nullptr})
               : std::nullopt;
  }
  if (calleeName(Call) != "cudaMemcpy" || Call.getNumArgs() != 4)
    return std::nullopt;
  const QualType Unit = measuredType({Call.getArg(2)}, Trace);
  const ValueDecl *Kind = declarationOf(*Call.getArg(3));
  if (Unit.isNull() || !Unit->isArithmeticType() || !Kind)
    return std::nullopt;
  const Expr *Pointer =
      Call.getArg(Kind->getName().ends_with("ToHost") ? 1 : 0);
  const std::optional<Position> P = positionOf({Pointer}, Trace);
  if (!P || P->Offset.Parts.empty())
    return std::nullopt;
  return Access{P->Buffer.E, P->Offset.Parts.front().V.E};
}

/// Whether \p V may differ from one round of \p Loop to the next.
static bool varies(Value V, const Stmt &Loop, Tracer &Trace,
                   unsigned Depth = 0) {
  return Depth < 6 &&
         findIn(
             V.E,
             [&](const Stmt &S) {
               const auto *Name = dyn_cast<DeclRefExpr>(&S);
               const auto *Variable =
                   Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
               if (!Variable ||
                   containerOf(Variable->getType().getNonReferenceType()))
                 return false;
               if (Variable->isCXXForRangeDecl())
                 return encloses(&Loop, *Variable->getInit(), Trace.Code);
               if (llvm::any_of(Trace.Changes.of(*Variable),
                                [&](const Write &W) {
                                  return encloses(&Loop, *W.At, Trace.Code);
                                }))
                 return true;
               const Value Definition = Trace.step(V.with(Name));
               return Definition && varies(Definition, Loop, Trace, Depth + 1);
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

/// The loop around \p At that takes \p A to another element in each round.
static const Stmt *loopOver(const Stmt &At, const Access &A, const Frame *In,
                            Tracer &Trace) {
  const Stmt *Inner = &At;
  for (const Stmt *Outer;
       (Outer = Trace.Code.parent(*Inner)) && !isa<LambdaExpr>(Outer);
       Inner = Outer) {
    const auto *For = dyn_cast<ForStmt>(Outer);
    if (!isLoop(*Outer) || (For && Inner == For->getInit()))
      continue;
    if (launchesWork(bodyOf(*Outer)))
      return nullptr;
    if (!A.Index || varies({A.Index, In}, *Outer, Trace))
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

std::vector<ElementTransfer> findElementTransfers(Tracer &Trace) {
  std::vector<ElementTransfer> Found;
  std::set<std::pair<const Stmt *, std::string>> Seen;
  for (const CallExpr *Call : all<CallExpr>(Trace.Code)) {
    if (isDeviceCode(*Call, Trace.Code))
      continue;
    const auto BufferOf = [&](const Expr *E) {
      const std::optional<Position> P = positionOf({E}, Trace);
      return P ? P->Buffer.E : E;
    };
    if (const Expr *Iterator = steppedByStandardAlgorithm(*Call))
      Found.push_back({Call, Call, BufferOf(Iterator), nullptr});
    std::optional<Access> A = accessOf(*Call, Trace);
    if (!A)
      continue;
    for (const Frame *In : Trace.contexts(*Call)) {
      const Stmt *Outermost = Call;
      for (const Frame *F = In; F; F = F->Caller)
        Outermost = F->Call;
      const Stmt *Loop = loopOver(*Outermost, *A, In, Trace);
      if (!Loop)
        continue;
      const auto *Each = dyn_cast<CXXForRangeStmt>(Loop);
      const Expr *Buffer =
          Each && encloses(Each->getLoopVarStmt(), *Call, Trace.Code)
              ? Each->getRangeInit()
              : BufferOf(A->Buffer);
      if (Seen.emplace(Loop, objectIdentity({Buffer, In}, Trace)).second)
        Found.push_back({Loop, Call, Buffer, In});
      break;
    }
  }
  return Found;
}

} // namespace thrust_tidy
