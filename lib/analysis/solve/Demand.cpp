#include "lib/analysis/solve/Demand.h"
#include "llvm/ADT/STLExtras.h"

namespace thrust_tidy::solve {

std::optional<bool> FlagTest::holds(const Memory &Heap) const {
  std::optional<bool> Result;
  for (const Target &T : Flag.Targets) {
    const Object &O = Heap.object(T.Loc);
    const bool Holds = (O.Id == Constant) == Equal;
    if (O.Is != Object::Constant || Result == !Holds)
      return std::nullopt;
    Result = Holds;
  }
  return Result;
}

bool FlagTest::canHold(const Memory &Heap) const {
  return llvm::any_of(Flag.Targets, [&](const Target &T) {
    return FlagTest{Value::of(T.Loc), Equal, Constant}.holds(Heap) == true;
  });
}

bool needsSpace(UseKind Kind) {
  return llvm::is_contained({UseKind::Access, UseKind::Container,
                             UseKind::Range, UseKind::DirectedCopy,
                             UseKind::Transfer, UseKind::Release},
                            Kind);
}

bool isRepairable(UseKind Kind) {
  return Kind == UseKind::Range || Kind == UseKind::DirectedCopy ||
         Kind == UseKind::Transfer || Kind == UseKind::Release ||
         Kind == UseKind::Observe;
}

} // namespace thrust_tidy::solve
