// The part of TermTable that compares and evaluates terms. They stand for whole
// numbers that do not overflow, and what is not a sum or product is a symbol.

#include "lib/analysis/ir/Terms.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/MathExtras.h"

namespace thrust_tidy::ir {

/// A larger polynomial is kept as one symbol.
static constexpr size_t MaxProducts = 24;
static constexpr size_t MaxDegree = 6;

static Polynomial number(int64_t Value) {
  return Value == 0 ? Polynomial() : Polynomial{{{Value, {}}}};
}

static std::optional<int64_t> numberIn(const Polynomial &Sum) {
  if (Sum.Products.empty())
    return 0;
  if (Sum.Products.size() == 1 && Sum.Products[0].Symbols.empty())
    return Sum.Products[0].Scale;
  return std::nullopt;
}

/// Adds \p Left times \p Right to \p Sum; false if that gets too large.
static bool addProduct(Polynomial &Sum, const Polynomial &Left,
                       const Polynomial &Right) {
  for (const Polynomial::Product &A : Left.Products)
    for (Polynomial::Product New : Right.Products) {
      New.Symbols.append(A.Symbols);
      llvm::sort(New.Symbols);
      auto *At = llvm::partition_point(Sum.Products, [&](const auto &Old) {
        return Old.Symbols < New.Symbols;
      });
      if (At == Sum.Products.end() || At->Symbols != New.Symbols)
        At = Sum.Products.insert(At, {0, New.Symbols});
      if (llvm::MulOverflow(A.Scale, New.Scale, New.Scale) ||
          llvm::AddOverflow(At->Scale, New.Scale, At->Scale) ||
          At->Scale == INT64_MIN || New.Symbols.size() > MaxDegree ||
          Sum.Products.size() > MaxProducts)
        return false;
      if (At->Scale == 0)
        Sum.Products.erase(At);
    }
  return true;
}

std::optional<int64_t> evaluate(Operator Does, int64_t A, int64_t B) {
  const bool Divides = B != 0 && A != INT64_MIN;
  const bool Shifts = B >= 0 && B < 62;
  switch (Does) {
  case Operator::Add:
    return llvm::checkedAdd(A, B);
  case Operator::Subtract:
    return llvm::checkedSub(A, B);
  case Operator::Multiply:
    return llvm::checkedMul(A, B);
  case Operator::ShiftLeft:
    return Shifts ? llvm::checkedMul(A, int64_t{1} << B) : std::nullopt;
  case Operator::ShiftRight:
    return Shifts ? std::optional(A >> B) : std::nullopt;
  case Operator::Ratio:
    return Divides && A % B == 0 ? std::optional(A / B) : std::nullopt;
  case Operator::Ceil:
  case Operator::Floor:
    return A;
  case Operator::Less:
    return A < B;
  case Operator::LessOrEqual:
    return A <= B;
  case Operator::Equal:
    return A == B;
  case Operator::NotEqual:
    return A != B;
  case Operator::Divide:
    return Divides ? std::optional(A / B) : std::nullopt;
  case Operator::Remainder:
    return Divides ? std::optional(A % B) : std::nullopt;
  case Operator::And:
    return A & B;
  case Operator::Or:
    return A | B;
  case Operator::Xor:
    return A ^ B;
  case Operator::Min:
    return std::min(A, B);
  case Operator::Max:
    return std::max(A, B);
  case Operator::Both:
    return A != 0 && B != 0;
  case Operator::Either:
    return A != 0 || B != 0;
  }
  llvm_unreachable("every operator has a value");
}

static std::optional<bool> compare(Operator Does, int64_t Difference) {
  switch (Does) {
  case Operator::Less:
    return Difference < 0;
  case Operator::LessOrEqual:
    return Difference <= 0;
  case Operator::Equal:
    return Difference == 0;
  case Operator::NotEqual:
    return Difference != 0;
  default:
    return std::nullopt;
  }
}

Polynomial TermTable::symbol(Term T) {
  T.Node = NoNode;
  for (TermId &Operand : T.Operands)
    Operand = normal(Operand);
  const TermId Id = intern(T, 1);
  Polynomial Itself{{{1, {Id}}}};
  Entries[Id].Sum = Itself;
  Entries[Id].Normal = Id;
  return Itself;
}

Polynomial TermTable::expandOperation(const Term &T) {
  const Polynomial &Left = polynomial(T.first());
  const Polynomial &Right = polynomial(T.second());
  const std::optional<int64_t> A = numberIn(Left), B = numberIn(Right);
  const auto Does = Operator(T.Id);
  const bool Shifts = B && *B >= 0 && *B < 62;
  Polynomial Sum;
  switch (Does) {
  case Operator::Multiply:
    return addProduct(Sum, Left, Right) ? Sum : symbol(T);
  case Operator::ShiftLeft:
    return Shifts && addProduct(Sum, Left, number(int64_t{1} << *B))
               ? Sum
               : symbol(T);
  case Operator::ShiftRight:
    return Shifts ? expandOperation({Term::Operation,
                                     NoNode,
                                     unsigned(Operator::Divide),
                                     0,
                                     {T.first(), constant(int64_t{1} << *B)}})
                  : symbol(T);
  case Operator::Divide:
  case Operator::Ratio:
    if (!B || *B <= 0 || llvm::any_of(Left.Products, [&](const auto &Each) {
          return Each.Scale % *B != 0;
        }))
      break;
    Sum = Left;
    for (Polynomial::Product &Each : Sum.Products)
      Each.Scale /= *B;
    return Sum;
  case Operator::Ceil:
  case Operator::Floor: {
    const Term &Inner = (*this)[normal(T.first())];
    if (!Inner.is(Operator::Ratio))
      return mentions(normal(T.first()),
                      [](const Term &Part) { return Part.is(Operator::Ratio); })
                 ? symbol(T)
                 : Left;
    TermId Count = Inner.first();
    if (Does == Operator::Ceil)
      Count = minus(compute(Operator::Add, Count, Inner.second()), constant(1));
    return polynomial(compute(Operator::Divide, Count, Inner.second()));
  }
  case Operator::Both:
    if (A == 0 || B == 0)
      return {};
    break;
  case Operator::Either:
    if (A.value_or(0) != 0 || B.value_or(0) != 0)
      return number(1);
    break;
  default:
    Sum = Left;
    if (!addProduct(Sum, Right, number(Does == Operator::Add ? 1 : -1)))
      break;
    if (Does == Operator::Add || Does == Operator::Subtract)
      return Sum;
    if (const std::optional<int64_t> Apart = numberIn(Sum))
      if (const std::optional<bool> Truth = compare(Does, *Apart))
        return number(*Truth);
  }
  const std::optional<int64_t> Known =
      A && B ? evaluate(Does, *A, *B) : std::nullopt;
  return Known ? number(*Known) : symbol(T);
}

Polynomial TermTable::expand(TermId Id) {
  Term T = (*this)[Id];
  switch (T.Is) {
  case Term::Null:
  case Term::Constant:
  case Term::SizeOf:
    return number(T.Value);
  case Term::Buffer:
  case Term::Typed:
  case Term::Loaded:
  case Term::Handed:
    return polynomial(T.first());
  case Term::Advance: {
    Polynomial Sum = polynomial(T.first());
    return addProduct(Sum, polynomial(T.second()), number(T.Value)) ? Sum
                                                                    : symbol(T);
  }
  case Term::Operation:
    return expandOperation(T);
  case Term::Select:
    if (const std::optional<int64_t> Truth = value(T.first()))
      return polynomial(T.Operands[*Truth != 0 ? 1 : 2]);
    return symbol(T);
  case Term::Opaque:
  case Term::Merged:
    T.Operands = {};
    return symbol(T);
  case Term::Instance:
    T.Operands = {T.first()};
    return symbol(T);
  case Term::None:
    return {{{1, {NoTerm}}}};
  case Term::Coordinate:
  case Term::Parameter:
  case Term::Input:
  case Term::Global:
  case Term::Part:
  case Term::Member:
    return symbol(T);
  }
  llvm_unreachable("every kind has a normal form");
}

const Polynomial &TermTable::polynomial(TermId Id) {
  if (!Entries[Id].Sum)
    Entries[Id].Sum = expand(Id);
  return *Entries[Id].Sum;
}

TermId TermTable::normal(TermId Id) {
  if (!Id || Entries[Id].Normal)
    return Entries[Id].Normal;
  const auto Join = [this](Operator Does, TermId Left, TermId Right) {
    return !Left
               ? Right
               : intern({Term::Operation, {}, unsigned(Does), 0, {Left, Right}},
                        2);
  };
  TermId Sum = NoTerm;
  for (const Polynomial::Product &Each : polynomial(Id).Products) {
    TermId Product = Each.Scale == 1 && !Each.Symbols.empty()
                         ? NoTerm
                         : constant(Each.Scale);
    for (const TermId Symbol : Each.Symbols)
      Product = Join(Operator::Multiply, Product, Symbol);
    Sum = Join(Operator::Add, Sum, Product);
  }
  return Entries[Id].Normal = Sum ? Sum : constant(0);
}

std::optional<int64_t> TermTable::value(TermId Id) {
  return numberIn(polynomial(Id));
}

bool TermTable::isPositive(TermId Id) {
  const Polynomial &Sum = polynomial(Id);
  return Id && !Sum.Products.empty() &&
         llvm::all_of(Sum.Products,
                      [](const auto &Each) { return Each.Scale > 0; });
}

} // namespace thrust_tidy::ir
