#include "lib/analysis/ir/Satisfy.h"
#include "llvm/Support/MathExtras.h"
#include <z3.h>

namespace thrust_tidy::ir {

static constexpr unsigned MaxSolverSteps = 20'000;
static constexpr size_t MaxSolverSymbols = 24;
static constexpr int64_t LargestSize = 1 << 24;

namespace {

class Query {
public:
  explicit Query(TermTable &Terms);
  Query(const Query &) = delete;
  Query &operator=(const Query &) = delete;
  ~Query() {
    Z3_solver_dec_ref(Z, Solver);
    Z3_del_context(Z);
  }
  bool solve(llvm::ArrayRef<TermId> Truths, Valuation &Wanted);
  bool hasGivenUp() const { return HasGivenUp; }

private:
  Z3_ast number(int64_t Value) {
    return Z3_mk_int64(Z, Value, Z3_mk_int_sort(Z));
  }
  Z3_ast holds(Z3_ast Value) {
    return Z3_mk_not(Z, Z3_mk_eq(Z, Value, number(0)));
  }
  Z3_ast translate(TermId Id);
  Z3_ast symbol(TermId Id);
  /// Null for an operation that is left to the check of the model.
  Z3_ast operation(const Term &T);
  /// Reads the model into \p Found, if there is one with \p Extra.
  bool check(Z3_ast Extra, Valuation &Found);

  TermTable &Terms;
  Z3_context Z;
  Z3_solver Solver;
  llvm::DenseMap<TermId, Z3_ast> Symbols;
  llvm::SmallVector<Z3_ast> Assumed;
  bool HasGivenUp = false;
};

} // namespace

Query::Query(TermTable &Terms)
    : Terms(Terms), Z(Z3_mk_context(nullptr)), Solver(Z3_mk_simple_solver(Z)) {
  Z3_solver_inc_ref(Z, Solver);
  Z3_set_error_handler(Z, nullptr);
  Z3_params Limits = Z3_mk_params(Z);
  Z3_params_inc_ref(Z, Limits);
  Z3_params_set_uint(Z, Limits, Z3_mk_string_symbol(Z, "rlimit"),
                     MaxSolverSteps);
  Z3_solver_set_params(Z, Solver, Limits);
  Z3_params_dec_ref(Z, Limits);
}

Z3_ast Query::operation(const Term &T) {
  const std::array<Z3_ast, 2> Both{translate(T.first()), translate(T.second())};
  const auto [A, B] = Both;
  if (T.Is == Term::Select)
    return Z3_mk_ite(Z, holds(A), B, translate(T.Operands[2]));
  const auto Bit = [&](Z3_ast Test) {
    return Z3_mk_ite(Z, Test, number(1), number(0));
  };
  switch (Operator(T.Id)) {
  case Operator::Divide:
    return Z3_mk_div(Z, A, B);
  case Operator::Remainder:
    return Z3_mk_mod(Z, A, B);
  case Operator::And:
    for (const unsigned Side : {0, 1})
      if (const auto Mask = Terms.value(T.Operands[Side]);
          Mask && llvm::isMask_32(*Mask))
        return Z3_mk_mod(Z, Both[1 - Side], number(*Mask + 1));
    return nullptr;
  case Operator::Min:
    return Z3_mk_ite(Z, Z3_mk_lt(Z, A, B), A, B);
  case Operator::Max:
    return Z3_mk_ite(Z, Z3_mk_lt(Z, A, B), B, A);
  case Operator::Less:
    return Bit(Z3_mk_lt(Z, A, B));
  case Operator::LessOrEqual:
    return Bit(Z3_mk_le(Z, A, B));
  case Operator::Equal:
    return Bit(Z3_mk_eq(Z, A, B));
  case Operator::NotEqual:
    return Bit(Z3_mk_not(Z, Z3_mk_eq(Z, A, B)));
  case Operator::Both:
    return Z3_mk_ite(Z, holds(A), Bit(holds(B)), number(0));
  case Operator::Either:
    return Z3_mk_ite(Z, holds(A), number(1), Bit(holds(B)));
  default:
    return nullptr;
  }
}

Z3_ast Query::symbol(TermId Id) {
  if (Z3_ast Known = Symbols.lookup(Id))
    return Known;
  const Term T = Terms[Id];
  Z3_ast Made =
      T.Is == Term::Operation || T.Is == Term::Select ? operation(T) : nullptr;
  if (!Made)
    Made = Z3_mk_fresh_const(Z, "size", Z3_mk_int_sort(Z));
  return Symbols[Id] = Made;
}

Z3_ast Query::translate(TermId Id) {
  if (!Id)
    return Z3_mk_fresh_const(Z, "unknown", Z3_mk_int_sort(Z));
  llvm::SmallVector<Z3_ast> Sum{number(0)};
  for (const Polynomial::Product &Each : Terms.polynomial(Id).Products) {
    llvm::SmallVector<Z3_ast> Factors{number(Each.Scale)};
    for (const TermId Factor : Each.Symbols)
      Factors.push_back(symbol(Factor));
    Sum.push_back(Z3_mk_mul(Z, Factors.size(), Factors.data()));
  }
  return Z3_mk_add(Z, Sum.size(), Sum.data());
}

// Z3 counts its steps only in a check, so nothing is asserted after the first.
bool Query::check(Z3_ast Extra, Valuation &Found) {
  Assumed.push_back(Extra);
  const Z3_lbool Answer =
      HasGivenUp ? Z3_L_UNDEF
                 : Z3_solver_check_assumptions(Z, Solver, Assumed.size(),
                                               Assumed.data());
  HasGivenUp = Answer == Z3_L_UNDEF;
  if (Answer != Z3_L_TRUE) {
    Assumed.pop_back();
    return false;
  }
  Z3_model Model = Z3_solver_get_model(Z, Solver);
  Z3_model_inc_ref(Z, Model);
  for (auto &[Id, Number] : Found.Numbers)
    if (Z3_ast Value = nullptr;
        Z3_model_eval(Z, Model, symbol(Id), /*model_completion=*/true, &Value))
      Z3_get_numeral_int64(Z, Value, &Number);
  Z3_model_dec_ref(Z, Model);
  return true;
}

bool Query::solve(llvm::ArrayRef<TermId> Truths, Valuation &Wanted) {
  const auto Preferred = Wanted.Numbers;
  for (const TermId Id : llvm::make_first_range(Preferred)) {
    Z3_solver_assert(Z, Solver, Z3_mk_ge(Z, symbol(Id), number(0)));
    Z3_solver_assert(Z, Solver, Z3_mk_le(Z, symbol(Id), number(LargestSize)));
  }
  for (const TermId Each : Truths)
    Z3_solver_assert(Z, Solver, holds(translate(Wanted.chosen(Each))));
  HasGivenUp = Symbols.size() > MaxSolverSymbols;
  if (!check(Z3_mk_true(Z), Wanted))
    return false;
  for (const auto &[Id, Number] : Preferred)
    if (!check(Z3_mk_eq(Z, symbol(Id), number(Number)), Wanted) &&
        !check(Z3_mk_gt(Z, symbol(Id), number(Number)), Wanted))
      check(Z3_mk_gt(Z, symbol(Id), number(0)), Wanted);
  return true;
}

bool satisfy(llvm::ArrayRef<TermId> Truths, Valuation &Wanted, TermTable &Terms,
             QueryBudget &Budget) {
  const auto AllHold = [&] {
    return llvm::all_of(
        Truths, [&](TermId Each) { return Wanted(Each).value_or(0) != 0; });
  };
  if (AllHold())
    return true;
  // A nearby number mostly does, and the rounder it is the less else it breaks.
  const auto Preferred = Wanted.Numbers;
  for (int64_t Step = 128; Step > 0; Step /= 2) {
    for (int64_t &Number : llvm::make_second_range(Wanted.Numbers))
      Number += Step;
    if (AllHold())
      return true;
    Wanted.Numbers = Preferred;
  }
  for (const int64_t Unit : {32, 1024}) {
    for (int64_t &Number : llvm::make_second_range(Wanted.Numbers))
      Number = llvm::alignTo(Number, Unit);
    if (AllHold())
      return true;
  }
  Wanted.Numbers = Preferred;
  if (Preferred.empty())
    return false;
  if (Budget.Left-- <= 0) {
    ++Budget.GivenUp;
    return false;
  }
  Query Asked(Terms);
  const bool IsSolved = Asked.solve(Truths, Wanted);
  Budget.GivenUp += !IsSolved && Asked.hasGivenUp();
  return IsSolved && AllHold();
}

} // namespace thrust_tidy::ir
