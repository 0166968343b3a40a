#include "lib/analysis/patterns/DeviceCallables.h"
#include "lib/model/Algorithms.h"
#include "lib/source/Sides.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy {

static bool isMisdirected(const CallExpr &Call, const Analysis &Flow) {
  for (const FlowFinding::Kind Is :
       {FlowFinding::RawPointer, FlowFinding::SystemMismatch})
    if (llvm::any_of(Flow.findings(Is),
                     [&](const FlowFinding *F) { return F->Use.S == &Call; }))
      return true;
  return false;
}

std::vector<DeviceCallable> findDeviceCallables(const Analysis &Flow) {
  Values &Known = Flow.values();
  std::vector<DeviceCallable> Found;
  for (const CallExpr *Call : all<CallExpr>(Known.Code)) {
    const std::optional<AlgorithmCall> Model = algorithmOf(*Call);
    if (!Model || Model->Runs != System::Host ||
        isDeviceCode(*Call, Known.Code))
      continue;
    for (const unsigned Position : Model->Callables) {
      const QualType T = Call->getArg(Position)->getType();
      const auto Operators = callOperators(T);
      if (Operators.empty() ||
          llvm::any_of(
              Operators,
              [](const CXXMethodDecl *Each) { return runsOnHost(*Each); }) ||
          isMisdirected(*Call, Flow))
        continue;
      solve::Spaces Ranges;
      bool AreRaw = !Model->HasPolicy;
      for (const AlgorithmCall::Iterator &It : Model->Iterators)
        if (It.Selects == System::Host) {
          Ranges.add(Flow.spacesAt(*Call, It.Position));
          AreRaw &= Call->getArg(It.Position)->getType()->isPointerType();
        }
      Found.push_back(
          {Call, T, Operators.front(), AreRaw && !Ranges.has(Space::Host),
           Ranges.within({Space::Host, Space::Pinned, Space::Managed})});
      break;
    }
  }
  return Found;
}

} // namespace thrust_tidy
