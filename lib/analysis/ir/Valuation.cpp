#include "lib/analysis/ir/Valuation.h"
#include "lib/analysis/ir/Structure.h"

namespace thrust_tidy::ir {

TermId Valuation::chosen(TermId Id) const {
  return Terms->rewrite(
      Id,
      [this](TermId Part) -> std::optional<TermId> {
        const Term T = (*Terms)[Part];
        if (const TermId Taken =
                T.Is == Term::Merged ? T.Operands[IsLate] : NoTerm)
          return chosen(Taken);
        // In any turn, such a pointer may be where it was in the first.
        if (T.Is == Term::Merged && T.Node &&
            !buffersOf(T.first(), *Terms).empty())
          return chosen(T.first());
        if (T.Is == Term::Instance && T.Id != 0 && ChoosesInCallees)
          return chosen(T.second());
        if (T.Is == Term::Instance && T.second() && T.Operands[2])
          return chosen(T.Operands[IsLate ? 2 : 1]);
        if (llvm::is_contained(
                {Term::Merged, Term::Opaque, Term::Instance, Term::Part}, T.Is))
          return Part;
        return std::nullopt;
      },
      Chosen);
}

void Valuation::addSymbols(TermId Id, llvm::SetVector<TermId> &To) const {
  llvm::SmallSetVector<TermId, 8> Parts;
  Parts.insert(chosen(Id));
  for (size_t Next = 0; Next < Parts.size(); ++Next)
    for (const Polynomial::Product &Each :
         Parts[Next] ? Terms->polynomial(Parts[Next]).Products
                     : Polynomial().Products)
      for (const TermId Symbol : Each.Symbols)
        if (const Term &T = (*Terms)[Symbol];
            T.Is == Term::Operation || T.Is == Term::Select)
          Parts.insert(T.Operands.begin(), T.Operands.end());
        else
          To.insert(Symbol);
}

std::optional<int64_t> Valuation::valueOfSymbol(TermId Id) const {
  const Term T = (*Terms)[Id];
  if (T.Is == Term::Null)
    return 0;
  if (T.Is != Term::Operation && T.Is != Term::Select) {
    const auto *Found = Numbers.find(Id);
    return Found == Numbers.end() ? std::nullopt : std::optional(Found->second);
  }
  const std::optional<int64_t> First = valueOf(T.first());
  if (First && T.Is == Term::Select)
    return valueOf(T.Operands[*First != 0 ? 1 : 2]);
  const std::optional<int64_t> Second =
      First ? valueOf(T.second()) : std::nullopt;
  return Second ? evaluate(Operator(T.Id), *First, *Second) : std::nullopt;
}

std::optional<int64_t> Valuation::valueOf(TermId Id) const {
  if (!Id)
    return std::nullopt;
  std::optional<int64_t> Sum = 0;
  for (const Polynomial::Product &Each : Terms->polynomial(Id).Products) {
    std::optional<int64_t> Product = Each.Scale;
    for (const TermId Symbol : Each.Symbols) {
      const std::optional<int64_t> Factor =
          Product ? valueOfSymbol(Symbol) : std::nullopt;
      Product = Factor ? evaluate(Operator::Multiply, *Product, *Factor)
                       : std::nullopt;
    }
    Sum =
        Sum && Product ? evaluate(Operator::Add, *Sum, *Product) : std::nullopt;
  }
  return Sum;
}

} // namespace thrust_tidy::ir
