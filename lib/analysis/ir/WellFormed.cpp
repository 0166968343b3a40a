#include "lib/analysis/ir/WellFormed.h"
#include "llvm/ADT/STLExtras.h"

namespace thrust_tidy::ir {

template <typename Kind>
static auto resultOf(const Kind &F, int /*Best*/) -> decltype(F.Result) {
  return F.Result;
}
template <typename Kind>
static Reg resultOf(const Kind & /*F*/, long /*Otherwise*/) {
  return UnknownReg;
}

bool isWellFormed(const Body &Code) {
  std::vector<unsigned> Definitions(Code.Registers);
  bool IsRight = !Code.Blocks.empty();
  for (const Block &Each : Code.Blocks) {
    for (const Fact &F : Each.Facts)
      if (const Reg Result =
              std::visit([](const auto &Any) { return resultOf(Any, 0); }, F);
          Result < Code.Registers)
        ++Definitions[Result];
    IsRight &= llvm::all_of(Each.Edges, [&](const Edge &Way) {
      return Way.To < Code.Blocks.size();
    });
  }
  Body Copy = Code;
  IdWalk([&](Reg &R) {
    IsRight &= R < FirstReg || (R < Code.Registers && Definitions[R] == 1);
  })(Copy);
  return IsRight;
}

} // namespace thrust_tidy::ir
