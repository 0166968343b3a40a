#include "lib/fix/pointer/CopyRepair.h"
#include "lib/analysis/lower/Operands.h"
#include "lib/fix/EditBuilder.h"

using namespace clang;

namespace thrust_tidy {

const Expr *addressedPointer(const Expr &Arg) {
  const auto *Address = dyn_cast<UnaryOperator>(Arg.IgnoreParenCasts());
  return Address && Address->getOpcode() == UO_AddrOf &&
                 Address->getSubExpr()->getType()->isPointerType()
             ? Address->getSubExpr()
             : nullptr;
}

/// The side that a copy kind has to name for every space in \p Seen.
static std::optional<Side> sideOf(solve::Spaces Seen) {
  if (Seen.within({Space::Host, Space::Pinned}))
    return Side::Host;
  if (Seen.within({Space::Device, Space::Managed}))
    return Side::Device;
  return std::nullopt;
}

Repair repairAddress(EditContext &Context, const Analysis &Flow,
                     const CallExpr &Call, unsigned Position, Space Needs) {
  EditBuilder Edits(Context);
  const Expr &Address = *Call.getArg(Position)->IgnoreParenCasts();
  const solve::Spaces Seen = Flow.spacesAt(Call, Position, lower::InnerLeaf);
  if (sideOf(Seen) != (Needs == Space::Host ? Side::Host : Side::Device))
    Edits.refuse("the pointer is not known to point to the right side either");
  if (Seen.isOpen())
    Edits.markUnsafe();
  Edits.replace(Address.getSourceRange(),
                Edits.text(*addressedPointer(Address)));
  return Edits.finish("remove the '&'");
}

/// The variable or field from which the address \p E is computed.
static const ValueDecl *baseOf(const Stmt &S) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&S))
    return isa<VarDecl>(Name->getDecl()) ? Name->getDecl() : nullptr;
  if (const auto *Member = dyn_cast<MemberExpr>(&S);
      Member && isa<FieldDecl>(Member->getMemberDecl()))
    return Member->getMemberDecl();
  for (const Stmt *Child : S.children())
    if (const ValueDecl *Base = Child ? baseOf(*Child) : nullptr)
      return Base;
  return nullptr;
}

/// With both ends wrong, either the kind or the order of the ends is the
/// mistake. The device end shows which: one that is only worked on after the
/// copy is its destination, and one only worked on before is its source.
static bool endsAreInOrder(EditContext &Context, const Analysis &Flow,
                           const CallExpr &Call, const Expr &Source,
                           const Expr &OnDevice) {
  if (const QualType T = Source.IgnoreParenImpCasts()->getType();
      T->isPointerType() ? T->getPointeeType().isConstQualified()
                         : T.isConstant(Context.AST))
    return true;
  const UserCode &Code = Context.code();
  const ValueDecl *Base = baseOf(OnDevice);
  bool Before = false, After = false;
  for (const Expr *Mention :
       Base ? Code.uses(*Base) : ArrayRef<const Expr *>()) {
    bool Works = Code.function(*Mention) == Code.function(Call),
         IsPassed = false;
    for (const Stmt *S = Mention; Works && isa_and_nonnull<Expr>(S);
         S = Code.parent(*S))
      if (const auto *Outer = dyn_cast<CallExpr>(S)) {
        const FunctionDecl *Callee = Outer->getDirectCallee();
        const auto Roles = Callee ? Flow.calls().lookup(*Callee) : std::nullopt;
        IsPassed = true;
        Works = Outer != &Call && !(Roles && (Roles->find(Role::Allocates) ||
                                              Roles->find(Role::Releases)));
      }
    if (Works && IsPassed)
      (Context.SM.isBeforeInTranslationUnit(Mention->getBeginLoc(),
                                            Call.getBeginLoc())
           ? Before
           : After) = true;
  }
  return &Source == &OnDevice ? Before && !After : After && !Before;
}

Repair repairCopyKind(EditContext &Context, const Analysis &Flow,
                      const CallExpr &Call, const Signature &Roles) {
  const auto To = Roles.find(Role::Destination),
             From = Roles.find(Role::Source);
  // The other end is a symbol or an array.
  const auto SideAt = [&](std::optional<unsigned> Position) {
    return Position ? sideOf(Flow.spacesAt(Call, *Position)) : Side::Device;
  };
  const std::optional<Side> Target = SideAt(To), Origin = SideAt(From);
  const bool Open = (To && Flow.spacesAt(Call, *To).isOpen()) ||
                    (From && Flow.spacesAt(Call, *From).isOpen());
  const auto Word = [](Side S) { return S == Side::Host ? "Host" : "Device"; };
  const std::string Right =
      Target && Origin && !Open
          ? std::string("cudaMemcpy") + Word(*Origin) + "To" + Word(*Target)
          : "cudaMemcpyDefault";

  EditBuilder Edits(Context);
  const Expr &Kind = *Call.getArg(*Roles.find(Role::Kind));
  const auto *Written = dyn_cast<DeclRefExpr>(Kind.IgnoreParenImpCasts());
  if (!Written || !isa<EnumConstantDecl>(Written->getDecl())) {
    Edits.refuse("the kind is not written in the call");
    return Edits.finish("copy with '" + Right + "'");
  }
  const StringRef Given = Written->getDecl()->getName();
  const bool Uploads = Given == "cudaMemcpyHostToDevice";
  const bool MayBeSwapped = To && From &&
                            (Uploads || Given == "cudaMemcpyDeviceToHost") &&
                            (!Target || !Origin || Target != Origin);
  if (MayBeSwapped) {
    Edits.markUnsafe();
    if (!endsAreInOrder(Context, Flow, Call, *Call.getArg(*From),
                        *Call.getArg(Uploads ? *From : *To)))
      Edits.refuse("the source and the destination may be swapped instead");
  }
  Edits.replace(Written->getSourceRange(), Right);
  return Edits.finish("copy with '" + Right + "'");
}

} // namespace thrust_tidy
