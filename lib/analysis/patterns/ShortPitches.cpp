#include "lib/analysis/patterns/ShortPitches.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy {

/// The type that a factor of \p Size measures; null if none does.
static QualType measuredIn(ir::TermId Size, Values &Known) {
  for (const ir::TermId Factor : factorsOf(Size, Known.Terms))
    if (const QualType T = Known.measuredType(Factor); !T.isNull())
      return T;
  return {};
}

std::vector<ShortPitch> findShortPitches(Values &Known) {
  std::vector<ShortPitch> Found;
  ir::TermTable &Terms = Known.Terms;
  for (const CallExpr *Call : all<CallExpr>(Known.Code)) {
    const Signature *Roles =
        calleeName(*Call).contains("2D") ? Known.signatureOf(*Call) : nullptr;
    const auto Position = Roles ? Roles->find(Role::Bytes) : std::nullopt;
    if (!Position)
      continue;
    const Expr *Width = Call->getArg(*Position);
    const ir::TermId Row = Known.value(*Width);
    const QualType Element = measuredIn(Row, Known);
    for (unsigned End = 0; !Element.isNull() && End + 1 < *Position; ++End) {
      if (!llvm::is_contained({Role::Destination, Role::Source},
                              Roles->Parameters[End].Does))
        continue;
      const ir::TermId Pitch = Known.value(*Call->getArg(End + 1));
      const ir::TermId Spare = Terms.minus(
          Terms.times(Pitch, lower::sizeOf(Element, Known.Code.AST)), Row);
      // The runtime refuses a pitch that is less than the width.
      if (measuredIn(Pitch, Known).isNull() &&
          Terms.isPositive(Terms.minus(Row, Pitch)) &&
          (Terms.value(Spare) == 0 || Terms.isPositive(Spare)))
        Found.push_back({Call, Call->getArg(End), Call->getArg(End + 1), Width,
                         Element, Terms.value(Spare) == 0});
    }
  }
  return Found;
}

} // namespace thrust_tidy
