#include "lib/fix/bounds/BoundsRepairs.h"
#include "lib/analysis/Values.h"
#include "lib/fix/TypeNames.h"
#include "lib/fix/size/LimitRepair.h"
#include "lib/source/Syntax.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace thrust_tidy {

/// For `values[i]` in a kernel that computes `i` first, and does not look at
/// its count.
static std::optional<Repair> addGuard(EditContext &Context,
                                      const rules::Overrun &Found) {
  const UserCode &Code = Context.code();
  const auto *Element =
      dyn_cast_or_null<ArraySubscriptExpr>(Context.values().exprAt(Found.Node));
  const auto *Index =
      Element ? dyn_cast_or_null<VarDecl>(declarationOf(*Element->getIdx()))
              : nullptr;
  const FunctionDecl *Kernel = Index ? Code.function(*Element) : nullptr;
  if (!Found.Count || Found.With.Culprit || !Kernel ||
      !Kernel->hasAttr<CUDAGlobalAttr>() || !Index->getInit() ||
      !isa_and_nonnull<ParmVarDecl>(declarationOf(*Element->getBase())))
    return std::nullopt;
  const auto *Body = cast<CompoundStmt>(Kernel->getBody());
  const ParmVarDecl &Count = *Kernel->getParamDecl(*Found.Count);
  const auto *Declaration =
      llvm::find_if_not(Body->body(), [&](const Stmt *Each) {
        return isa<DeclStmt>(Each) && !encloses(Each, *Index->getInit(), Code);
      });
  // Code that compares the index may have work for the threads past the end.
  const auto IsCompared = [&](const Expr *Use) {
    const auto *Test = dyn_cast_or_null<BinaryOperator>(consumer(*Use, Code));
    return Test && Test->isComparisonOp();
  };
  if (Declaration == Body->body_end() || !isa<DeclStmt>(*Declaration) ||
      Count.getName().empty() || !Context.values().keepsValue(*Index) ||
      llvm::any_of(Code.uses(*Index), IsCompared) ||
      !Context.values().keepsValue(Count) ||
      // Another buffer may be longer.
      findIn(Body, [&](const Stmt &S) {
        const auto *Other = dyn_cast<ArraySubscriptExpr>(&S);
        return Other && declarationOf(*Other->getIdx()) != Index &&
               !Code.outermost(*Other).isPRValue();
      }))
    return std::nullopt;
  EditBuilder Edits(Context);
  Edits.markUnsafe();
  const std::string Test = (Index->getName() + " >= " + Count.getName()).str();
  Edits.insertStatements(**Declaration, {}, "if (" + Test + ") return;");
  return Edits.finish("return where '" + Test + "'");
}

Repair repairOverrun(EditContext &Context, const rules::Overrun &Found) {
  if (std::optional<Repair> Guarded = addGuard(Context, Found))
    return std::move(*Guarded);
  if (std::optional<Repair> Counted = repairLimit(Context, Found))
    return std::move(*Counted);
  if (!Found.SharedBytes)
    return {Found.With.Launch
                ? "test the index, or make the buffer larger"
                : "correct the length, or make the buffer larger"};
  const Expr *Size = Context.values().exprAt(Found.SharedBytes),
             *Access = Context.values().exprAt(Found.Node);
  if (!Found.CountsElements || !Size || !Access || !Access->isGLValue() ||
      Found.With.Culprit)
    return {"give the launch the bytes of shared memory that the kernel uses"};
  EditBuilder Edits(Context);
  // With other sizes, the product may be more than a block can have.
  if (!Found.With.Calls.empty() || !Found.With.Sizes.empty())
    Edits.markUnsafe();
  const std::string Unit =
      "sizeof(" +
      spellType(Access->getType().getUnqualifiedType(), Access, *Size, Edits) +
      ")";
  Edits.replace(asWritten(*Size).getSourceRange(),
                (isa<IntegerLiteral>(asWritten(*Size))
                     ? Edits.text(*Size)
                     : Edits.operand(asWritten(*Size))) +
                    " * " + Unit);
  return Edits.finish("multiply the size by '" + Unit + "'");
}

const Expr *receiverOf(const CallExpr *Call) {
  const auto *Address =
      Call && Call->getNumArgs() > 0
          ? dyn_cast<UnaryOperator>(Call->getArg(0)->IgnoreParenCasts())
          : nullptr;
  return Address && Address->getOpcode() == UO_AddrOf ? Address->getSubExpr()
                                                      : nullptr;
}

/// Whether \p Target is added to, so that zero is the value to begin with.
static bool isSum(const Expr &Target, const UserCode &Code) {
  const Stmt *User = consumer(Target, Code);
  if (const auto *Update = dyn_cast_or_null<CompoundAssignOperator>(User))
    return Update->getOpcode() == BO_AddAssign;
  return User && calleeName(*User) == "atomicAdd";
}

/// Whether the program makes a stream that does not wait for the default one.
static bool makesUnorderedStream(Values &Known) {
  bool Makes = false;
  Known.Program.forEach<ir::Order>([&](const ir::Order &F,
                                       const solve::Solution &Inside,
                                       unsigned /*Block*/) {
    if (F.Does != ir::Order::Create)
      return;
    Makes |= Inside.Code->HasOwnDefaultStream;
    Known.Program.search(Inside, [&](solve::Context At) {
      const std::optional<int64_t> Flags =
          F.Other == ir::NullReg
              ? 0
              : Known.Terms.value(Known.Program.term(At, F.Other));
      Makes |= Flags ? *Flags != 0 : Known.Program.callers(At).empty();
      return Flags.has_value();
    });
  });
  return Makes;
}

Repair repairUnwritten(EditContext &Context,
                       const rules::UnwrittenRead &Found) {
  const auto *Allocation =
      dyn_cast_or_null<CallExpr>(Context.values().exprAt(Found.Buffer));
  const Expr *Read = Context.values().exprAt(Found.Node),
             *Pointer = receiverOf(Allocation);
  if (!Read || !Pointer || Found.Offset ||
      calleeName(*Allocation) != "cudaMalloc" ||
      !isSum(*Read, Context.code()) || Pointer->HasSideEffects(Context.AST) ||
      Allocation->getArg(1)->HasSideEffects(Context.AST) ||
      makesUnorderedStream(Context.values()))
    return {"write it before it is read"};
  EditBuilder Edits(Context);
  Edits.markUnsafe();
  Edits.insertStatements(*Allocation, {},
                         {"cudaMemset(" + Edits.text(*Pointer) + ", 0, " +
                          Edits.text(*Allocation->getArg(1)) + ");"});
  return Edits.finish("clear it after the allocation");
}

static StringRef releaseFor(StringRef Maker) {
  return llvm::StringSwitch<StringRef>(Maker)
      .Case("cudaMalloc", "cudaFree")
      .Case("cudaMallocPitch", "cudaFree")
      .Case("cudaMallocManaged", "cudaFree")
      .Case("cudaMallocHost", "cudaFreeHost")
      .Case("cudaHostAlloc", "cudaFreeHost")
      .StartsWith("cudaStreamCreate", "cudaStreamDestroy")
      .StartsWith("cudaEventCreate", "cudaEventDestroy")
      .Default("");
}

Repair repairLeak(EditContext &Context, const rules::Leak &Found) {
  const UserCode &Code = Context.code();
  const auto *Call =
      dyn_cast_or_null<CallExpr>(Context.values().exprAt(Found.Made));
  const auto *Name = dyn_cast_or_null<DeclRefExpr>(receiverOf(Call));
  const StringRef Release = Name ? releaseFor(calleeName(*Call)) : "";
  if (Release.empty())
    return {"release it after its last use"};
  // The block that declares the variable is the last to need it.
  const auto *Scope = dyn_cast_or_null<CompoundStmt>(Code.parent(*Call));
  for (const Stmt *Outer = Call;
       Outer && (!Scope || !Context.SM.isPointWithin(
                               Name->getDecl()->getLocation(),
                               Scope->getBeginLoc(), Scope->getEndLoc()));
       Outer = Code.parent(*Outer))
    Scope = dyn_cast<CompoundStmt>(Outer);
  const Stmt *Last = Found.At && !Found.IsInLoop
                         ? Context.values().Whole.at(Found.At).S
                     : Scope ? Scope->body_back()
                             : nullptr;
  const auto IsName = [&](const Stmt &S) {
    return isa<Expr>(S) && declarationOf(cast<Expr>(S)) == Name->getDecl();
  };
  const auto *Maker = Scope
                          ? llvm::find_if(Scope->body(),
                                          [&](const Stmt *Each) {
                                            return encloses(Each, *Call, Code);
                                          })
                          : nullptr;
  if (!Scope || !encloses(Scope, *Last, Code) ||
      !isa<Expr, DoStmt, CompoundStmt>(*Maker) ||
      (jumpsAway(Last) && findIn(Last, IsName)))
    return {"release it with '" + Release.str() + "' after its last use"};
  EditBuilder Edits(Context);
  Edits.markUnsafe();
  const std::string Statement =
      (Release + "(" + Edits.text(*Name) + ");").str();
  if (jumpsAway(Last))
    Edits.insertStatements(*Last, Statement);
  else
    Edits.insertStatements(*Last, {}, Statement);
  return Edits.finish("release it with '" + Release + "'");
}

} // namespace thrust_tidy
