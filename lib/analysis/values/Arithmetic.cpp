#include "lib/analysis/values/Arithmetic.h"
#include "lib/analysis/values/Syntax.h"
#include "lib/model/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include <cmath>

using namespace clang;

namespace thrust_tidy {

/// The most nodes that one question visits. Definitions that each use the one
/// before twice would otherwise take exponential time.
static constexpr int MaxWork = 600;

namespace {

/// Works in doubles, which hold every size exactly, so that `ceil(n / 256.0)`
/// needs no second kind of number.
class Evaluator {
public:
  using Number = std::optional<double>;

  explicit Evaluator(Tracer &Trace) : Trace(Trace) {}

  Number number(Value V) {
    if (!V || --Work < 0 || V.E->isValueDependent())
      return std::nullopt;
    const Number Result = compute(V);
    const QualType T = V.E->getType();
    if (!Result || !(std::abs(*Result) < 0x1p53) ||
        (*Result < 0 && T->isUnsignedIntegerType()))
      return std::nullopt;
    if (T->isBooleanType())
      return *Result != 0;
    return T->isIntegerType() ? std::trunc(*Result) : Result;
  }

  Value chosen(Value V) {
    if (const auto *Choice = V.as<ConditionalOperator>()) {
      const Number Truth = number(V.with(Choice->getCond()));
      if (!Truth)
        return {};
      return V.with(*Truth != 0 ? Choice->getTrueExpr()
                                : Choice->getFalseExpr());
    }
    const StringRef Name = libraryCall(V, 2);
    if (Name != "min" && Name != "max")
      return {};
    const Value Left = V.with(argumentsOf(*V.E)[0]);
    const Value Right = V.with(argumentsOf(*V.E)[1]);
    const Number A = number(Left);
    const Number B = number(Right);
    if (!A || !B)
      return {};
    if (*A == *B)
      return Trace.source(Left).as<IntegerLiteral>() ? Right : Left;
    return (*A < *B) == (Name == "min") ? Left : Right;
  }

private:
  static StringRef libraryCall(Value V, size_t Arguments) {
    const FunctionDecl *Callee = calleeOf(*V.E);
    return Callee && (isLibrary(*Callee) || !Callee->hasBody()) &&
                   argumentsOf(*V.E).size() == Arguments
               ? calleeName(*V.E)
               : "";
  }

  Number compute(Value V) {
    if (const Value Next = Trace.step(V))
      return number(Next);
    if (const Value Operand = chosen(V))
      return number(Operand);
    if (const auto *Binary = V.as<BinaryOperator>()) {
      const Number Left = number(V.with(Binary->getLHS()));
      const Number Right = Left ? number(V.with(Binary->getRHS())) : Left;
      return Right ? apply(Binary->getOpcode(), *Left, *Right) : Right;
    }
    if (const auto *Unary = V.as<UnaryOperator>();
        Unary && Unary->getOpcode() == UO_LNot) {
      const Number Operand = number(V.with(Unary->getSubExpr()));
      return Operand ? Number(*Operand == 0) : Operand;
    }
    const StringRef Name = libraryCall(V, 1);
    if (Name.starts_with("ceil") || Name.starts_with("floor")) {
      const Number X = number(V.with(argumentsOf(*V.E)[0]));
      return !X ? X : Name.starts_with("ceil") ? std::ceil(*X) : std::floor(*X);
    }
    Expr::EvalResult Constant;
    if (!V.E->getType()->isArithmeticType() &&
        !V.E->getType()->isEnumeralType())
      return std::nullopt;
    if (!V.E->EvaluateAsRValue(Constant, Trace.AST))
      return std::nullopt;
    if (Constant.Val.isInt())
      return Constant.Val.getInt().roundToDouble(
          Constant.Val.getInt().isSigned());
    const auto *Literal = V.as<FloatingLiteral>();
    return Literal ? Number(Literal->getValueAsApproximateDouble()) : Number();
  }

  static Number apply(BinaryOperatorKind Operator, double A, double B) {
    switch (Operator) {
    case BO_Add:
      return A + B;
    case BO_Sub:
      return A - B;
    case BO_Mul:
      return A * B;
    case BO_Div:
      return B != 0 ? Number(A / B) : Number();
    case BO_Rem:
      return std::fmod(A, B);
    case BO_Shl:
      return A * std::exp2(B);
    case BO_Shr:
      return std::floor(A / std::exp2(B));
    case BO_And:
      return static_cast<int64_t>(A) & static_cast<int64_t>(B);
    case BO_LT:
      return A < B;
    case BO_GT:
      return A > B;
    case BO_LE:
      return A <= B;
    case BO_GE:
      return A >= B;
    case BO_EQ:
      return A == B;
    case BO_NE:
      return A != B;
    case BO_LAnd:
      return A != 0 && B != 0;
    case BO_LOr:
      return A != 0 || B != 0;
    default:
      return std::nullopt;
    }
  }

  Tracer &Trace;
  int Work = MaxWork;
};

} // namespace

std::optional<int64_t> evaluate(Value V, Tracer &Trace) {
  const Evaluator::Number Result = Evaluator(Trace).number(V);
  if (!Result || *Result != std::trunc(*Result))
    return std::nullopt;
  return static_cast<int64_t>(*Result);
}

Value chosenOperand(Value Choice, Tracer &Trace) {
  return Evaluator(Trace).chosen(Choice);
}

bool isRuledOut(const Stmt &S, const Frame *In, Tracer &Trace) {
  const auto Is = [&](const IfStmt &If, bool Truth) {
    const std::optional<int64_t> Known = evaluate({If.getCond(), In}, Trace);
    return Known && (*Known != 0) == Truth;
  };
  const Stmt *Inner = &S;
  for (const Stmt *Outer; (Outer = Trace.Code.parent(*Inner)); Inner = Outer) {
    if (const auto *If = dyn_cast<IfStmt>(Outer))
      if ((Inner == If->getThen() && Is(*If, false)) ||
          (Inner == If->getElse() && Is(*If, true)))
        return true;
    if (!isa<CompoundStmt>(Outer))
      continue;
    for (const Stmt *Earlier : Outer->children()) {
      if (Earlier == Inner)
        break;
      const auto *If = dyn_cast<IfStmt>(Earlier);
      if (If && jumpsAway(If->getThen()) && Is(*If, true))
        return true;
    }
  }
  return In && isRuledOut(*In->Call, In->Caller, Trace);
}

/// Splits \p Parts at the operators \p Joins and \p Inverts.
static SmallVector<Summand> flatten(ArrayRef<Summand> Parts,
                                    BinaryOperatorKind Joins,
                                    BinaryOperatorKind Inverts, Tracer &Trace) {
  SmallVector<Summand> Pending(llvm::reverse(Parts));
  SmallVector<Summand> Leaves;
  for (int Work = MaxWork / 10; !Pending.empty(); --Work) {
    const Summand Part = Pending.pop_back_val();
    const Value Source = Trace.source(Part.V);
    const auto *Binary = Source.as<BinaryOperator>();
    if (Work < 0 || !Binary ||
        (Binary->getOpcode() != Joins && Binary->getOpcode() != Inverts)) {
      Leaves.push_back(Part);
      continue;
    }
    Pending.push_back({Source.with(Binary->getRHS()),
                       Part.Negative != (Binary->getOpcode() != Joins)});
    Pending.push_back({Source.with(Binary->getLHS()), Part.Negative});
  }
  return Leaves;
}

SmallVector<Value> factors(Value V, Tracer &Trace) {
  return llvm::map_to_vector(flatten({{V, false}}, BO_Mul, BO_Mul, Trace),
                             [](const Summand &S) { return S.V; });
}

SmallVector<Summand> summands(Value V, Tracer &Trace) {
  return flatten({{V, false}}, BO_Add, BO_Sub, Trace);
}

static std::string key(const void *Node) {
  return "@" + llvm::utohexstr(reinterpret_cast<uintptr_t>(Node));
}

std::string objectIdentity(Value V, Tracer &Trace) {
  V = Trace.object(V);
  if (V.as<CXXThisExpr>())
    return "this";
  const ValueDecl *Named = declarationOf(*V.E);
  if (!Named)
    return key(V.E);
  const auto *Member = V.as<MemberExpr>();
  return (Member ? objectIdentity(V.with(Member->getBase()), Trace) : "") +
         key(Named->getCanonicalDecl());
}

static std::string identity(Value V, Tracer &Trace, bool AnyObject, int &Work) {
  if (V.E->getType()->isRecordType() || V.E->getType()->isArrayType())
    return objectIdentity(V, Trace);
  const Value Source = Trace.source(V);
  if (--Work < 0)
    return key(Source.E);
  if (const auto *Literal = Source.as<IntegerLiteral>()) {
    const SourceManager &SM = Trace.AST.getSourceManager();
    const SourceLocation Loc = Literal->getLocation();
    const bool InMacroBody =
        SM.getSpellingLoc(Loc) != SM.getFileLoc(Loc) && Loc.isMacroID();
    if (InMacroBody || Literal != V.E->IgnoreParenCasts())
      return "#" + llvm::utostr(SM.getSpellingLoc(Loc).getRawEncoding());
    return llvm::toString(Literal->getValue(), 10, false);
  }
  if (const auto *Binary = Source.as<BinaryOperator>()) {
    SmallVector<Value> Operands{Source.with(Binary->getLHS()),
                                Source.with(Binary->getRHS())};
    if (Binary->getOpcode() == BO_Mul)
      Operands = factors(Source, Trace);
    auto Keys = llvm::map_to_vector(Operands, [&](Value Operand) {
      return identity(Operand, Trace, AnyObject, Work);
    });
    if (Binary->getOpcode() == BO_Mul || Binary->getOpcode() == BO_Add)
      llvm::sort(Keys);
    const std::string Joined = llvm::join(Keys, Binary->getOpcodeStr());
    // A name for `16 * 16` has an origin, as one for 256 has.
    if (AnyObject && Joined.find_first_of("@#") == std::string::npos &&
        Binary != V.E->IgnoreParenCasts())
      return key(Binary);
    return "(" + Joined + ")";
  }
  if (const auto *Call = Source.as<CXXMemberCallExpr>())
    if (Call->getNumArgs() == 0 && Call->getMethodDecl() &&
        Call->getMethodDecl()->isConst())
      return objectIdentity(Source.with(Call->getImplicitObjectArgument()),
                            Trace) +
             "." + calleeName(*Call).str();
  const ValueDecl *Named = declarationOf(*Source.E);
  if (!Named)
    return key(Source.E);
  if (AnyObject && isa<FieldDecl>(Named) && !isLibrary(*Named))
    return key(Named);
  return objectIdentity(Source, Trace) +
         key(Trace.Changes.reaching(*Named, nullptr, *Source.E).Last);
}

std::string identity(Value V, Tracer &Trace) {
  int Work = MaxWork / 10;
  return identity(V, Trace, /*AnyObject=*/false, Work);
}

std::string roleIdentity(Value V, Tracer &Trace) {
  int Work = MaxWork / 10;
  return identity(V, Trace, /*AnyObject=*/true, Work);
}

std::string roleIdentity(ArrayRef<Value> Factors, Tracer &Trace) {
  auto Keys = llvm::map_to_vector(
      Factors, [&](Value Factor) { return roleIdentity(Factor, Trace); });
  llvm::sort(Keys);
  return "(" + llvm::join(Keys, "*") + ")";
}

std::optional<int64_t> total(ArrayRef<Summand> Parts, Tracer &Trace) {
  int64_t Sum = 0;
  std::map<std::string, int> Unknowns;
  for (const auto &[V, Negative] : flatten(Parts, BO_Add, BO_Sub, Trace)) {
    if (const std::optional<int64_t> Known = evaluate(V, Trace))
      Sum += Negative ? -*Known : *Known;
    else
      Unknowns[identity(V, Trace)] += Negative ? -1 : 1;
  }
  if (llvm::any_of(llvm::make_second_range(Unknowns),
                   [](int Count) { return Count != 0; }))
    return std::nullopt;
  return Sum;
}

} // namespace thrust_tidy
