#include "lib/analysis/solve/Samples.h"
#include "lib/analysis/ir/Satisfy.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/MathExtras.h"

namespace thrust_tidy::solve {

static int64_t exampleAt(size_t Position) {
  static constexpr int64_t Odd[] = {1000, 100, 60, 36, 20, 12, 10, 6};
  return Odd[Position % std::size(Odd)];
}

Samples::Samples(Inspector &Program, Context At, unsigned Block,
                 llvm::ArrayRef<TermId> Sizes)
    : Terms(Program.Terms), Queries(Program.Queries), Sizes(Sizes) {
  for (const TermId Each : Sizes)
    Terms.mentions(Each, [&](const Term &T) {
      if (T.Is == Term::Merged)
        Choices.try_emplace({T.Id, T.Value}, Terms.make(T));
      return false;
    });
  // That some other loop has ended says nothing of its first turn.
  for (const Condition &Test : Program.conditions(At, Block))
    if (!Terms.mentions(Test.Subject, [&](const Term &T) {
          return T.Is == Term::Merged && T.Node &&
                 !Choices.contains({T.Id, T.Value});
        }))
      Tests.push_back(
          Terms.compute(Test.Equal ? Operator::Equal : Operator::NotEqual,
                        Test.Subject, Terms.constant(Test.Value)));
}

TermId Samples::withChoices(TermId Normal) const {
  TermTable::Rewritten Done;
  return Terms.rewrite(
      Normal,
      [this](TermId Part) -> std::optional<TermId> {
        const Term T = Terms[Part];
        if (const TermId Whole =
                T.Is == Term::Merged ? Choices.lookup({T.Id, T.Value}) : NoTerm)
          return Whole;
        return std::nullopt;
      },
      Done);
}

std::optional<Valuation>
Samples::make(bool IsLate, llvm::function_ref<int64_t(size_t)> Number) {
  Valuation Sample(Terms, IsLate);
  Sample.ChoosesInCallees = IsFirstTurn;
  llvm::SetVector<TermId> Symbols;
  for (const TermId Each : Sizes)
    Sample.addSymbols(Each, Symbols);
  if (Symbols.size() > MaxSymbols)
    return std::nullopt;
  // The first paths do not lead here, or leave a count at zero.
  if (!IsLate && llvm::any_of(llvm::concat<TermId>(Required, Tests),
                              [&](TermId Each) { return Sample(Each) == 0; }))
    return IsFirstTurn ? std::nullopt : make(/*IsLate=*/true, Number);
  llvm::SmallVector<TermId> Truths = Required;
  for (const TermId Test : Tests) {
    llvm::SetVector<TermId> Its;
    Sample.addSymbols(Test, Its);
    if (Test && (Its.empty() || llvm::any_of(Its, [&](TermId Each) {
                   return Symbols.contains(Each);
                 }))) {
      Truths.push_back(Test);
      Symbols.set_union(Its);
    }
  }
  llvm::SetVector<TermId> Small;
  for (const TermId Each : Exponents)
    Sample.addSymbols(Each, Small);
  for (const auto [Position, Symbol] : llvm::enumerate(Symbols)) {
    int64_t Its = Number(Position);
    if (Small.contains(Symbol) && Its > 2)
      Its = llvm::Log2_64(Its - 1);
    // A loop that begins at 3 does not show that it ever has 1.
    if (const Term T = Terms[withChoices(Symbol)];
        T.Is == Term::Merged && T.Node && Terms.value(T.first()) > 1) {
      Its = std::max<int64_t>(Its, 2);
      Truths.push_back(
          Terms.compute(Operator::Less, Terms.constant(1), Symbol));
    }
    Sample.Numbers[Symbol] = Its;
  }
  for (const auto &[Symbol, Its] : Preferred)
    if (const TermId Bare = Terms.normal(Sample.chosen(Symbol));
        Symbols.contains(Bare))
      Sample.Numbers[Bare] = Its;
  Valuation Odd = Sample;
  llvm::SmallVector<TermId> All = Truths;
  llvm::copy_if(Expected, std::back_inserter(All),
                [&](TermId Each) { return !Terms.value(Sample.chosen(Each)); });
  if (All.size() > Truths.size() && satisfy(All, Odd, Terms, Queries))
    return Odd;
  return satisfy(Truths, Sample, Terms, Queries) ? std::optional(Sample)
                                                 : std::nullopt;
}

Valuation Samples::plain(int64_t Number) const {
  Valuation Sample(Terms, /*IsLate=*/false);
  llvm::SetVector<TermId> Symbols;
  for (const TermId Each : Sizes)
    Sample.addSymbols(Each, Symbols);
  for (const TermId Symbol : Symbols)
    Sample.Numbers[Symbol] = Number;
  return Sample;
}

const std::optional<Valuation> &Samples::example() {
  if (!Example)
    Example = make(/*IsLate=*/false, exampleAt);
  return *Example;
}

bool Samples::confirm(llvm::function_ref<Verdict(const Valuation &)> Judge,
                      Verdict Unmade) {
  if (!example())
    return false;
  if (example()->Numbers.empty() && Choices.empty())
    return true;
  if (!Others) {
    Others.emplace();
    for (const bool IsLate : {false, true}) {
      if (IsLate && (Choices.empty() || IsFirstTurn))
        break;
      for (const int64_t All : {1, 32, 256, 1024, 16384})
        Others->push_back(
            make(IsLate, [&](size_t /*Position*/) { return All; }));
      const size_t Count = Others->back() ? Others->back()->Numbers.size() : 0;
      for (size_t One = 0; One < Count; ++One) {
        constexpr int64_t Huge = 1 << 26, Round = 256;
        Others->push_back(make(IsLate, [&](size_t Position) {
          return Position == One ? Huge : exampleAt(Position);
        }));
        if (Count > 1)
          Others->push_back(make(IsLate, [&](size_t Position) {
            return Position == One ? 1 : Round;
          }));
      }
    }
  }
  unsigned Confirmed = 0;
  for (const std::optional<Valuation> &Each : *Others) {
    const Verdict Its = Each ? Judge(*Each) : Unmade;
    if (Its == Right)
      return false;
    Confirmed += Its == Wrong;
  }
  return Confirmed > 1;
}

std::vector<NamedSize> Samples::named() {
  std::vector<NamedSize> Names;
  llvm::DenseSet<TermId> Seen;
  llvm::SetVector<TermId> Parts;
  for (const TermId Each : Sizes)
    Parts.insert(example()->chosen(Each));
  for (size_t Next = 0; Next < Parts.size(); ++Next) {
    const TermId Id = Parts[Next];
    const Term T = Terms[Id];
    if (!Id || Terms.value(Id))
      continue;
    const bool IsNamed = T.Is == Term::Loaded && T.Node &&
                         (example()->Numbers.contains(Terms.normal(Id)) ||
                          Terms[Terms.source(Id)].Is == Term::Select);
    if (!IsNamed)
      Parts.insert(T.Operands.begin(), T.Operands.end());
    else if (const auto Number = (*example())(Id);
             Number && Seen.insert(Terms.normal(Id)).second)
      Names.push_back({T.Node, *Number});
  }
  if (Names.empty() && !example()->Numbers.empty())
    Names.emplace_back();
  return Names;
}

} // namespace thrust_tidy::solve
