#include "checks/MemcpyDirectionCheck.h"
#include "lib/fix/pointer/CopyRepair.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy {

/// Whether \p Size measures a pointer.
static bool countsPointers(const Stmt &Size) {
  const auto *Measure = dyn_cast<UnaryExprOrTypeTraitExpr>(&Size);
  if (Measure)
    return Measure->getTypeOfArgument().getNonReferenceType()->isPointerType();
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Size))
    if (const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
        Variable && Variable->getType().isConstQualified() &&
        Variable->getInit())
      return isa<UnaryExprOrTypeTraitExpr>(
                 Variable->getInit()->IgnoreParenCasts()) &&
             countsPointers(*Variable->getInit()->IgnoreParenCasts());
  return llvm::any_of(Size.children(), [](const Stmt *Child) {
    return Child && countsPointers(*Child);
  });
}

/// The end of a copy that is `&p`, where the other end has the type of `p`.
static std::optional<unsigned> strayAddress(const CallExpr &Call,
                                            const Signature &Roles) {
  const auto To = Roles.find(Role::Destination),
             From = Roles.find(Role::Source);
  const unsigned Bytes = *Roles.find(Role::Bytes);
  if (!To || !From || !Roles.find(Role::Kind) ||
      std::max({*To, *From, Bytes}) >= Call.getNumArgs() ||
      countsPointers(*Call.getArg(Bytes)))
    return std::nullopt;
  for (const auto &[End, Other] : {std::pair(*To, *From), {*From, *To}}) {
    const Expr *Pointer = addressedPointer(*Call.getArg(End));
    const Type *Element = Call.getArg(Other)
                              ->IgnoreParenCasts()
                              ->getType()
                              ->getPointeeOrArrayElementType();
    if (Pointer && !Element->isVoidType() && !Element->isCharType() &&
        Pointer->getType()->getPointeeType()->getCanonicalTypeUnqualified() ==
            Element->getCanonicalTypeUnqualified())
      return End;
  }
  return std::nullopt;
}

/// An end of a copy or fill that takes an address and is given a CUDA array.
static const Expr *arrayAsAddress(const CallExpr &Call,
                                  const Signature &Roles) {
  for (const auto [Argument, Kind] :
       llvm::zip(argumentsOf(Call), Roles.Parameters))
    if (const QualType T = Argument->IgnoreParenCasts()->getType();
        (Kind.Does == Role::Destination || Kind.Does == Role::Source) &&
        Roles.involvesCuda() && Argument->getType()->isVoidPointerType() &&
        T->isPointerType() && plainName(T->getPointeeType()) == "cudaArray")
      return Argument;
  return nullptr;
}

void MemcpyDirectionCheck::inspect(const Analysis &Flow) {
  const auto ReportAddress = [&](const CallExpr &Call, unsigned Position,
                                 Space Needs) {
    const Expr &Arg = *Call.getArg(Position);
    const Place At{&Arg, Call.getDirectCallee(), Arg.getBeginLoc()};
    Warning W{At.Loc, subject(At) +
                          " is the address of the pointer, not of the "
                          "memory that it points to"};
    W.Fix = repairAddress(edits(), Flow, Call, Position, Needs);
    report(std::move(W));
  };
  for (const FlowFinding *F : Flow.findings(FlowFinding::CopyDirection)) {
    const auto *Call = F->Use.as<CallExpr>();
    if (!Call || !isFirst(F->Use.Loc, culpritOf(*F)))
      continue;
    const Signature Roles = *Flow.calls().lookup(*cast<FunctionDecl>(F->Use.D));
    const Expr &Arg = *Call->getArg(F->Position);
    const bool Copies = Roles.find(Role::Source).has_value();
    if (addressedPointer(Arg) && F->Needs == Space::Device &&
        (!Roles.find(Role::Kind) || !countsPointers(*Call))) {
      ReportAddress(*Call, F->Position, F->Needs);
      continue;
    }
    const bool IsSource = Roles.Parameters[F->Position].Does == Role::Source;
    Warning W{F->Use.Loc,
              subject({&Arg, F->Use.D}) + " points to " + nameOf(F->In) +
                  ", but " + quoted(F->Use.D) +
                  (F->How == ir::UseKind::DirectedCopy ? " is told that its "
                                                       : " needs its ") +
                  (IsSource ? "source"
                   : Copies ? "destination"
                            : "target") +
                  (F->How == ir::UseKind::DirectedCopy ? " is" : "") +
                  (F->Needs == Space::Host ? " on the host" : " on the device"),
              tell(F->Trace)};
    if (F->How == ir::UseKind::DirectedCopy)
      W.Fix = repairCopyKind(edits(), Flow, *Call, Roles);
    blame(*F, std::move(W));
  }
  for (const CallExpr *Call : all<CallExpr>(edits().code())) {
    const Signature *Roles = Flow.values().signatureOf(*Call);
    if (!Roles || !Roles->find(Role::Bytes) ||
        isDeviceCode(*Call, edits().code()))
      continue;
    if (const auto Position = strayAddress(*Call, *Roles);
        Position && isFirst(Call->getBeginLoc()))
      ReportAddress(*Call, *Position, Space::Host);
    else if (const Expr *Array = arrayAsAddress(*Call, *Roles))
      add({Array->getBeginLoc(),
           quoted(*Array, edits().AST) +
               " is the handle of a CUDA array, but " + quotedCallee(*Call) +
               " takes an address",
           {},
           {"copy with 'cudaMemcpy2DToArray' or 'cudaMemcpy2DFromArray'"}});
  }
}

} // namespace thrust_tidy
