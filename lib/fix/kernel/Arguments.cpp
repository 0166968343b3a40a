#include "lib/fix/kernel/Arguments.h"
#include "lib/fix/view/ViewType.h"
#include "lib/model/Containers.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy {

bool isHostObject(EditBuilder &Edits, const Pointees &Objects,
                  QualType Pointer) {
  if (!Objects.In.has(Space::Unknown))
    return !Objects.In.has(Space::Device);
  Edits.markUnsafe();
  EditContext &Context = Edits.context();
  return llvm::none_of(
      Context.code().variables(), [&](const DeclaratorDecl *D) {
        return D->getType()->isPointerType() &&
               Context.AST.hasSameUnqualifiedType(heldType(D->getType()),
                                                  heldType(Pointer)) &&
               Context.values().spacesHeldBy(*D).has(Space::Device);
      });
}

bool isNullAtTimes(EditContext &Context, const Expr &Pointer) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(declarationOf(Pointer));
  return Variable && Variable->isLocalVarDecl() &&
         Context.values().contextOf(Pointer) &&
         Context.values().spacesHeldBy(*Variable).has(Space::Unknown);
}

const Expr *smartPointerOf(const Expr &Pointer) {
  const auto *Call = dyn_cast<CXXMemberCallExpr>(&Pointer);
  if (!Call || calleeName(*Call) != "get")
    return nullptr;
  const Expr &Owner = asWritten(*Call->getImplicitObjectArgument());
  return llvm::is_contained({"std::unique_ptr", "std::shared_ptr"},
                            plainName(Owner.getType()))
             ? &Owner
             : nullptr;
}

void refuseCopy(EditBuilder &Edits, const Launch &Call) {
  Edits.refuse("a device copy cannot be made for the launch on " +
               lineOf(Edits.context().SM, Call.Range.getBegin()));
}

std::string stageArgument(EditBuilder &Edits, std::optional<Staging> &Copies,
                          const Launch &Call, const LaunchArgument &Argument,
                          bool Written) {
  const bool Owned = Argument.Owner.isValid();
  const SourceRange Object = Owned ? Argument.Owner : Argument.Range;
  const QualType T = Owned ? Argument.OwnerType : Argument.Type;
  if (!Call.Call || Call.InInstantiation || T->isPointerType() ||
      (!Owned && !rootOf(*Argument.Value)) ||
      Argument.Value->HasSideEffects(Edits.context().AST, false)) {
    refuseCopy(Edits, Call);
    return "";
  }
  if (!Copies)
    Copies.emplace(Edits, *Call.Call);
  return Copies->upload(rangeOfObject(Edits, Edits.text(Object), T), Written);
}

Repair repairPointerArgument(EditContext &Context, const Launch &Call,
                             const LaunchArgument &Argument,
                             QualType Parameter) {
  EditBuilder Edits(Context);
  const bool Owned = Argument.Owner.isValid();
  const QualType T = Owned ? Argument.OwnerType : Argument.Type;
  const std::optional<Container> Held = containerOf(T);
  QualType Element = Held ? Held->Element : devicePointee(T);
  const QualType Wanted = Parameter->getPointeeType();
  if (Held && !Element.isNull() && T.isConstQualified())
    Element.addConst();
  if (Element.isNull() ||
      (Held && !StringRef(Held->Name).ends_with("vector")) ||
      (Held && Held->Elements == Space::Unknown))
    Edits.refuse("it is not known how to reach the elements");
  else if ((Element.isConstQualified() && !Wanted.isConstQualified() &&
            !Wanted->isDependentType()) ||
           (!Wanted->isDependentType() && !Element->isDependentType() &&
            !Wanted->isVoidType() &&
            !Context.AST.hasSameUnqualifiedType(Element, Wanted)))
    Edits.refuse("the elements are not of the type that the kernel takes");

  if (Held && Held->Elements == Space::Host) {
    std::optional<Staging> Copies;
    const std::string Copy = stageArgument(Edits, Copies, Call, Argument,
                                           !Wanted.isConstQualified());
    Edits.replace(Argument.Range,
                  "thrust::raw_pointer_cast(" + Copy + ".data())");
    if (Copies)
      Copies->insert(Call.Call);
    return Edits.finish("copy the elements to the device and pass a pointer to "
                        "the copy");
  }
  if (Held && !Owned && Argument.IsTemporary)
    Edits.refuse("the container is a temporary");
  if (!Held) {
    Edits.wrap(Argument.Range, "thrust::raw_pointer_cast(", ")");
  } else {
    std::string Vector =
        Owned || !Argument.Value
            ? Edits.text(Owned ? Argument.Owner : Argument.Range)
            : Edits.operand(*Argument.Value);
    if (StringRef(Vector).starts_with("*"))
      Vector = "(" + Vector + ")";
    Edits.replace(Argument.Range,
                  "thrust::raw_pointer_cast(" + Vector + ".data())");
  }
  return Edits.finish("pass the address with 'thrust::raw_pointer_cast'");
}

} // namespace thrust_tidy
