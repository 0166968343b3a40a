// The part of Lowering that reads the structs which describe a copy or a fill
// in three dimensions.

#include "lib/analysis/lower/Lowering.h"
#include "lib/analysis/lower/Operands.h"
#include "llvm/ADT/STLExtras.h"

using namespace clang;

namespace thrust_tidy::lower {

std::pair<Reg, QualType> Lowering::memberNamed(Reg Object, QualType T,
                                               StringRef Name) {
  if (const RecordDecl *Class = T.isNull() ? nullptr : T->getAsRecordDecl())
    for (const FieldDecl *Field : Class->fields())
      if (Field->getName() == Name)
        return {member(Object, Whole.field(*Field)), Field->getType()};
  return {UnknownReg, QualType()};
}

/// These take the members of their result, in order.
std::optional<Reg> Lowering::makeBoxPart(const Site &S) {
  if (!llvm::is_contained(
          {"make_cudaPitchedPtr", "make_cudaPos", "make_cudaExtent"}, S.Name))
    return std::nullopt;
  const Reg Made = destination(S.E);
  for (const auto [Field, Arg] :
       llvm::zip(S.E.getType()->getAsRecordDecl()->fields(), S.Args))
    put(member(Made, Whole.field(*Field)), Field->getType(), reg(Arg));
  return Made;
}

/// An end that is a CUDA array has a null pointer.
void Lowering::lowerBox(const Site &S, Role Does, unsigned Index) {
  using Object = std::pair<Reg, QualType>;
  const auto Part = [&](const Object &Of, StringRef Name) {
    return memberNamed(Of.first, Of.second, Name);
  };
  const auto Number = [&](const Object &Of, StringRef Name) {
    return load(Part(Of, Name).first, Scalar::Number);
  };
  const auto Given = [&](unsigned At) {
    return Object(reg(S.Args[At]), S.Args[At]->getType());
  };
  // The bytes from the start that have no gap: one row, one slice or all.
  const auto Unbroken = [&](const Object &End, const Object &Extent) {
    const Reg Row = Number(Extent, "width"), Height = Number(Extent, "height"),
              Slice = compute(Operator::Multiply, Row, Height);
    const Reg Slices = define(Select{
        compute(Operator::Equal, Number(End, "ysize"), Height),
        compute(Operator::Multiply, Slice, Number(Extent, "depth")), Slice});
    return define(Select{compute(Operator::Equal, Number(End, "pitch"), Row),
                         Slices, Row});
  };
  if (Does == Role::BoxFill) {
    if (Index + 2 < S.Args.size())
      emit(Use{UseKind::Touch, load(Part(Given(Index), "ptr").first),
               Space::Unknown, node(S), partOf(Index), AccessMode::Write,
               UnknownReg, UnknownReg, Ordering::Plain,
               Unbroken(Given(Index), Given(Index + 2))});
    return;
  }
  const Object Box{reg(S.Args[Index]),
                   S.Args[Index]->getType()->getPointeeType()};
  for (const bool IsTarget : {false, true}) {
    const Object End = Part(Box, IsTarget ? "dstPtr" : "srcPtr"),
                 Place = Part(Box, IsTarget ? "dstPos" : "srcPos");
    const Reg Rows = compute(
        Operator::Add,
        compute(Operator::Multiply, Number(Place, "z"), Number(End, "ysize")),
        Number(Place, "y"));
    const Reg Offset = compute(
        Operator::Add, compute(Operator::Multiply, Rows, Number(End, "pitch")),
        Number(Place, "x"));
    emit(Use{UseKind::Touch,
             define(Advance{load(Part(End, "ptr").first), Offset, 1}),
             Space::Unknown, node(S), partOf(Index, IsTarget),
             IsTarget ? AccessMode::Write : AccessMode::Read, UnknownReg,
             UnknownReg, Ordering::Plain, Unbroken(End, Part(Box, "extent"))});
  }
}

} // namespace thrust_tidy::lower
