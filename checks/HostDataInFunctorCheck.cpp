#include "checks/HostDataInFunctorCheck.h"
#include "lib/fix/FunctorRepair.h"
#include "lib/model/Containers.h"
#include "lib/source/Names.h"

using namespace clang;

namespace thrust_tidy {

static std::string describe(const CXXRecordDecl &Class,
                            const FunctorFault::Member &M) {
  const std::string Name = "'" + memberName(*M.Field) + "'";
  const std::string Holder =
      Class.isLambda() ? "a lambda that runs on the GPU captures "
                       : quoted(&Class) + " runs on the GPU, but has ";
  const std::string Member =
      Holder + (Class.isLambda() ? "" : "the member ") + Name;
  const QualType T = M.Field->getType();
  const bool Indirect = T->isPointerOrReferenceType();
  switch (M.What) {
  case FunctorFault::Kind::DeviceContainer:
  case FunctorFault::Kind::HostContainer:
    return Member + ", a " + (Indirect ? "host address of a '" : "'") +
           containerOf(Indirect ? T->getPointeeType() : T)->Name + "'";
  case FunctorFault::Kind::HostThis:
    return Holder + "'this', which points to host memory";
  case FunctorFault::Kind::HostOnlyCopy:
    return Member + ", which only the host can copy or destroy";
  default:
    return Member + (T->isReferenceType() ? ", a reference to host memory"
                                          : ", which leads to host memory");
  }
}

void HostDataInFunctorCheck::inspect(const Analysis &Flow) {
  for (const FaultyFunctor &Found : faultyFunctors(Flow)) {
    const FunctorFault &Fault = Found.Fault;
    if (!isFirst(Fault.Functor->getLocation()))
      continue;
    Warning W;
    W.Told.Is = Story::EndsInWarning;
    for (const auto [M, F] : llvm::zip(Fault.Members, Found.Evidence)) {
      const SourceLocation Loc = F ? F->Use.Loc : M.Field->getLocation();
      if (W.Text.empty())
        std::tie(W.Loc, W.Text) = std::pair(Loc, describe(*Fault.Functor, M));
      else
        W.Notes.push_back({Loc, "also, " + describe(*Fault.Functor, M)});
      if (F && F->In != Space::Device)
        llvm::append_range(W.Notes, tell(F->Trace));
    }
    W.Explains.push_back(
        Fault.Functor->isLambda()
            ? Fault.Functor->getLambdaCallOperator()->getSourceRange()
            : Fault.Functor->getSourceRange());
    for (const CXXMethodDecl *Method : Fault.Functor->methods())
      if (const FunctionDecl *Definition = Method->getDefinition())
        W.Explains.push_back(Definition->getSourceRange());
    llvm::DenseSet<SourceLocation> Told;
    for (const Expr *Run : Fault.Runs) {
      if (Told.insert(Run->getBeginLoc()).second)
        W.Notes.push_back({Run->getBeginLoc(), "sent to the GPU here"});
      W.Explains.push_back(Run->getSourceRange());
    }
    W.Fix = repairFunctor(edits(), Fault);
    report(std::move(W));
  }
  for (const CapturedOwner &Found : capturedOwners(edits().code())) {
    const QualType T = Found.Variable->getType().getNonReferenceType();
    const std::optional<Container> Held = containerOf(T);
    // Where the GPU reads host memory, a device vector's members work there.
    if ((acceptsHostMemory() && Held && Held->Elements != Space::Host) ||
        !isFirst(Found.Lambda->getLambdaClass()->getLocation()))
      continue;
    Warning W{Found.Mention, "a lambda that runs on the GPU captures " +
                                 quoted(Found.Variable) + ", a '" +
                                 (Held ? Held->Name : plainName(T)) + "'"};
    W.Explains.push_back(Found.Lambda->getSourceRange());
    W.Fix = repairFunctor(edits(), Found);
    report(std::move(W));
  }
}

} // namespace thrust_tidy
