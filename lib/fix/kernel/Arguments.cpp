#include "lib/fix/kernel/Arguments.h"
#include "lib/model/Containers.h"

using namespace clang;

namespace thrust_tidy {

std::string stageArgument(EditBuilder &Edits, std::optional<Staging> &Copies,
                          const Launch &Call, const LaunchArgument &Argument,
                          bool Written) {
  const bool Owned = Argument.Owner.isValid();
  const SourceRange Object = Owned ? Argument.Owner : Argument.Range;
  const QualType T = Owned ? Argument.OwnerType : Argument.Type;
  if (!Call.Call || Call.InInstantiation || T->isPointerType() ||
      (!Owned && !rootOf(*Argument.Value)) ||
      Argument.Value->HasSideEffects(Edits.context().AST, false)) {
    Edits.refuse("a device copy cannot be made for the launch on " +
                 lineOf(Edits.context().SM, Call.Range.getBegin()));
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
