#include "lib/analysis/defects/TruncatedGrids.h"
#include "lib/analysis/values/Buffers.h"
#include "lib/analysis/values/KernelIndices.h"
#include "lib/analysis/values/Syntax.h"
#include "lib/model/Names.h"

using namespace clang;

namespace thrust_tidy {
namespace {

struct Launch {
  const CallExpr *Call = nullptr;
  const FunctionDecl *Kernel = nullptr;
  const Expr *Grid = nullptr, *Block = nullptr;
};

/// The division that a number of blocks comes from.
struct Quotient {
  Value Division;
  bool InCeil = false;
  /// The variables that hold it on its way.
  SmallVector<const ValueDecl *> Holders;
};

/// What else the holders of a quotient are used for.
enum class Reliance : uint8_t { None, Sizes, Remainder };

} // namespace

static std::optional<Launch> launchOf(const CallExpr &Call, Tracer &Trace) {
  if (const auto *Chevrons = dyn_cast<CUDAKernelCallExpr>(&Call)) {
    const CallExpr *Config = Chevrons->getConfig();
    if (!Config || Config->getNumArgs() < 2)
      return std::nullopt;
    return Launch{&Call, Call.getDirectCallee(), Config->getArg(0),
                  Config->getArg(1)};
  }
  const StringRef Name = calleeName(Call);
  if ((Name != "cudaLaunchKernel" && Name != "cudaLaunchCooperativeKernel") ||
      Call.getNumArgs() < 3)
    return std::nullopt;
  const Expr *Kernel = Trace.source({Call.getArg(0)}).E;
  if (const auto *Address = dyn_cast<UnaryOperator>(Kernel))
    Kernel = Address->getSubExpr();
  return Launch{&Call, dyn_cast_or_null<FunctionDecl>(declarationOf(*Kernel)),
                Call.getArg(1), Call.getArg(2)};
}

static std::optional<Quotient> quotientOf(Value Blocks, Tracer &Trace) {
  Quotient Result;
  for (unsigned Wrappers = 0; Blocks && Wrappers < 8; ++Wrappers) {
    const SmallVector<Value> Path = Trace.path(Blocks);
    for (const Value Step : Path)
      if (isa<DeclRefExpr, MemberExpr>(Step.E))
        Result.Holders.push_back(declarationOf(*Step.E));
    Blocks = Path.back();
    if (const auto *Binary = Blocks.as<BinaryOperator>()) {
      const bool Divides =
          Binary->getOpcode() == BO_Div || Binary->getOpcode() == BO_Shr;
      if (!Divides || (Result.InCeil && !Binary->getType()->isIntegerType()))
        break;
      Result.Division = Blocks;
      return Result;
    }
    const StringRef Name = calleeName(*Blocks.E);
    const bool Rounds =
        (Name.starts_with("ceil") || Name.starts_with("floor")) &&
        Name.size() <= 6 && argumentsOf(*Blocks.E).size() == 1;
    Result.InCeil |= Rounds && Name.starts_with("ceil");
    Blocks = Rounds ? Blocks.with(argumentsOf(*Blocks.E)[0])
                    : chosenOperand(Blocks, Trace);
  }
  return std::nullopt;
}

/// Whether \p Count already has the divisor, or one less, added to it.
static bool isPadded(Value Count, Value Divisor, std::optional<int64_t> Known,
                     Tracer &Trace) {
  const SmallVector<Summand> Parts = summands(Count, Trace);
  for (size_t I = 0; Parts.size() > 1 && I < Parts.size(); ++I)
    for (const size_t Kept :
         {Parts.size() - I - 1, std::min<size_t>(1, Parts.size() - I - 1)}) {
      // The padding is all that follows one part, the next part, or the first.
      SmallVector<Summand> Padding(Kept ? ArrayRef(Parts).slice(I + 1, Kept)
                                        : ArrayRef(Parts).take_front());
      if (!Known)
        Padding.push_back({Divisor, true});
      const std::optional<int64_t> Sum = total(Padding, Trace);
      const int64_t Whole = Known.value_or(0);
      if (Sum == Whole || Sum == Whole - 1)
        return true;
    }
  return false;
}

static Reliance relianceOn(const Quotient &Q, Tracer &Trace) {
  Reliance Result = Reliance::None;
  for (const ValueDecl *Holder : Q.Holders)
    for (const Expr *Use : Trace.Code.uses(*Holder)) {
      const Stmt *User = consumer(*Use, Trace.Code);
      while (isa_and_nonnull<MemberExpr, ExplicitCastExpr>(User))
        User = consumer(*cast<Expr>(User), Trace.Code);
      if (isa_and_nonnull<CUDAKernelCallExpr>(User))
        return Reliance::Remainder;
      const auto *Binary = dyn_cast_or_null<BinaryOperator>(User);
      if (!Binary || Binary->isAssignmentOp() || Binary->isComparisonOp())
        continue;
      if (measuredType({Binary->getLHS()}, Trace).isNull() &&
          measuredType({Binary->getRHS()}, Trace).isNull())
        return Reliance::Remainder;
      Result = Reliance::Sizes;
    }
  return Result;
}

/// Whether the function of \p S, or one that leads to it, works out what is
/// left of \p Count.
static bool takesRemainder(const Stmt &S, const Frame *In, Value Count,
                           Tracer &Trace) {
  const FunctionDecl *F = Trace.Code.function(S);
  const auto IsRemainder = [&](const Stmt &Node) {
    const auto *Binary = dyn_cast<BinaryOperator>(&Node);
    return Binary &&
           (Binary->getOpcode() == BO_Rem || Binary->getOpcode() == BO_And) &&
           total({{{Binary->getLHS(), In}, false}, {Count, true}}, Trace) == 0;
  };
  return (F && findIn(F->getBody(), IsRemainder)) ||
         (In && takesRemainder(*In->Call, In->Caller, Count, Trace));
}

static std::optional<TruncatedGrid> examine(const Launch &L, const Frame *In,
                                            const FieldDecl &Axis, Value Blocks,
                                            Tracer &Trace) {
  std::optional<Quotient> Q = quotientOf(Blocks, Trace);
  if (!Q)
    return std::nullopt;
  if (const ValueDecl *Grid = declarationOf(*L.Grid))
    Q->Holders.push_back(Grid);
  const auto *Division = Q->Division.as<BinaryOperator>();
  const Value Count = Q->Division.with(Division->getLHS());
  const Value Divisor = Q->Division.with(Division->getRHS());
  TruncatedGrid Found{
      L.Call,   In, Division, evaluate(Count, Trace), evaluate(Divisor, Trace),
      Q->InCeil};
  const bool Shifts = Division->getOpcode() == BO_Shr;
  if (Shifts && Found.Divisor)
    Found.Divisor = int64_t{1} << std::clamp<int64_t>(*Found.Divisor, 0, 62);
  if (Found.Count && Found.Divisor) {
    if (*Found.Count <= 0 || *Found.Divisor <= 0 ||
        *Found.Count % *Found.Divisor == 0)
      return std::nullopt;
  } else if (Q->InCeil) {
    Found.Count = std::nullopt;
  } else {
    return std::nullopt;
  }
  const bool IsZero = Found.Count && *Found.Count < *Found.Divisor;
  if (!L.Call)
    return IsZero ? std::optional(Found) : std::nullopt;
  if (isPadded(Count, Divisor, Found.Divisor, Trace) ||
      isRuledOut(*L.Call, In, Trace))
    return std::nullopt;

  const Value Threads = Trace.field({L.Block, In}, Axis);
  const std::optional<int64_t> PerBlock = evaluate(Threads, Trace);
  const bool OnePerThread =
      Threads &&
      (PerBlock
           ? PerBlock == Found.Divisor
           : !Shifts && total({{Threads, false}, {Divisor, true}}, Trace) == 0);
  const bool CoversElements = OnePerThread || (PerBlock > 1 && Found.Divisor &&
                                               *Found.Divisor % *PerBlock == 0);
  const Reliance Others = relianceOn(*Q, Trace);
  if (!IsZero && (!CoversElements || !L.Kernel || mayAdaptToGrid(*L.Kernel) ||
                  Others == Reliance::Remainder ||
                  takesRemainder(*L.Call, In, Count, Trace)))
    return std::nullopt;
  Found.CanRoundUp = OnePerThread && Others == Reliance::None &&
                     isa<CUDAKernelCallExpr>(L.Call) && L.Kernel &&
                     checksBounds(*Trace.enter({L.Call, In}, *L.Kernel),
                                  Axis.getName(), Count, Trace);
  return Found;
}

static void examine(const Launch &L, Tracer &Trace,
                    std::vector<TruncatedGrid> &Found) {
  if (plainName(L.Grid->getType()) != "dim3")
    return;
  for (const FieldDecl *Axis : L.Grid->getType()->getAsRecordDecl()->fields())
    for (const Frame *In : Trace.contexts(*L.Grid))
      if (const auto One =
              examine(L, In, *Axis, Trace.field({L.Grid, In}, *Axis), Trace)) {
        Found.push_back(*One);
        if (!In)
          break;
      }
}

std::vector<TruncatedGrid> findTruncatedGrids(Tracer &Trace) {
  std::vector<TruncatedGrid> Found;
  for (const CallExpr *Call : all<CallExpr>(Trace.Code))
    if (const std::optional<Launch> L = launchOf(*Call, Trace))
      examine(*L, Trace, Found);
  // Clang drops the configuration of a launch whose arguments do not compile.
  for (const DeclaratorDecl *D : Trace.Code.variables())
    if (const auto *Grid = dyn_cast<VarDecl>(D))
      if (Grid->isLocalVarDecl() && Grid->getInit() && Grid->isReferenced() &&
          !Grid->isTemplated() && Trace.Code.uses(*Grid).empty())
        examine({nullptr, nullptr, Grid->getInit()}, Trace, Found);
  return Found;
}

} // namespace thrust_tidy
