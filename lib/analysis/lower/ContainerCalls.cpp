// The part of Lowering that handles the members of library containers. Each is
// a struct with one field, which points to its elements.

#include "lib/analysis/lower/Growth.h"
#include "lib/analysis/lower/Lowering.h"

using namespace clang;

namespace thrust_tidy::flow {

Reg Lowering::elementsOf(Reg Object, const Container &Held, const Expr &At) {
  return mark(offset(load(member(Object, Unit::storage(Held.Elements)))),
              Event::Borrowed, Whole.node(&At));
}

/// Reads the arguments, and follows the pointers among the new elements.
void Lowering::fillContainer(const Site &S, const Container &Held,
                             Reg Elements) {
  const bool Follows = Whole.holdsFacts(Held.Element);
  if (Follows && !Held.Element.isTrivialType(AST))
    escape(Elements, true);
  for (const Expr *Arg : S.Args) {
    const QualType T = Arg->getType();
    const std::optional<Container> Other = containerOf(T);
    const bool Constructs =
        StringRef(S.Name).starts_with("emplace") &&
        (Held.Element.isNull() || !Held.Element->isScalarType());
    if (Constructs || (Follows && Held.Element.isDestructedType())) {
      // The element's constructor may take what the argument owns.
      escape(reg(Arg), Arg->isXValue());
      escape(Follows ? Elements : UnknownReg, true);
    } else if (Follows && AST.hasSameUnqualifiedType(T, Held.Element)) {
      put(Elements, T, valueOf(*Arg));
    } else if (Other && Follows) {
      emit({Op::Copy, 0, Elements, elementsOf(reg(Arg), *Other, *Arg),
            Whole.layoutOf(Held.Element)});
    } else if (Other) {
      continue;
    } else if (Follows && !T->isArithmeticType() &&
               !isa<CXXDefaultArgExpr>(Arg)) {
      escape(Elements, true);
      escape(reg(Arg), false);
    } else if (T->isPointerType() && Held.Elements == Space::Host) {
      use(UseKind::Access, valueOf(*Arg), Space::Host,
          Whole.node(Arg, S.Callee));
    } else if (isHandle(T) && systemOfIterator(T) == System::Device) {
      use(UseKind::Range, valueOf(*Arg), Space::Device, Whole.node(Arg));
    } else if (Arg->isGLValue() && T->isArithmeticType()) {
      access(reg(Arg), *Arg);
    }
  }
}

void Lowering::changeContainer(const Site &S, const Container &Held) {
  const Reg Field = member(S.This, Unit::storage(Held.Elements));
  const NodeId At = Whole.node(&S.E, S.Callee);
  const auto Replace = [&](Reg Where) {
    const Reg New = emit(
        {Op::Allocate, 0, 0, 0, unsigned(Owner::Container), At, Held.Elements});
    put(Where, AST.VoidPtrTy, New);
    return offset(New);
  };
  const auto Release = [&] {
    emit({Op::Free, 0, load(Field), 0, unsigned(Event::Resized), At});
  };
  const auto *Method = cast<CXXMethodDecl>(S.Callee);
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(Method);
  if (Constructor ? Constructor->isMoveConstructor()
                  : Method->isMoveAssignmentOperator()) {
    const Reg Other = member(reg(S.Args[0]), Unit::storage(Held.Elements));
    if (!Constructor)
      Release();
    put(Field, AST.VoidPtrTy, load(Other));
    Replace(Other);
  } else if (Constructor) {
    fillContainer(S, Held, Replace(Field));
  } else if (Held.Elements != Space::Host && grows(S.E, S.Name, S.Args, AST)) {
    const Reg Old = offset(load(Field));
    Release();
    const Reg New = Replace(Field);
    emit({Op::Copy, 0, New, Old, Whole.layoutOf(Held.Element)});
    fillContainer(S, Held, New);
    if (S.Name == "reserve")
      put(Field, AST.VoidPtrTy, New);
  } else {
    // It may now have room to spare, so growing need not move the elements.
    const Reg Elements = offset(load(Field));
    if (Held.Elements != Space::Host && S.Name != "operator=")
      put(Field, AST.VoidPtrTy, Elements);
    fillContainer(S, Held, Elements);
  }
}

std::optional<Reg> Lowering::callContainer(const Site &S,
                                           const Container &Held) {
  const bool Constructs = isa<CXXConstructExpr>(S.E);
  if (Out.Runs == Side::Device && !Constructs) {
    use(UseKind::Container, S.This, Space::Device, Whole.node(&S.E));
    return unknown(S.E);
  }
  if (StringRef(S.Name).starts_with("emplace"))
    exposeConstructors(Held.Element);
  Out.Withdraws |= Held.Elements == Space::Host &&
                   (S.Name == "erase" || S.Name == "extract" ||
                    StringRef(S.Name).starts_with("pop"));
  if (!Held.Contiguous)
    return std::nullopt;
  if (!Constructs)
    access(S.This, S.E);
  if (llvm::is_contained({"data", "c_str", "begin", "end", "cbegin", "cend",
                          "rbegin", "rend", "crbegin", "crend", "operator[]",
                          "at", "front", "back", "element_ptr"},
                         S.Name))
    return deliver(S.E, elementsOf(S.This, Held, S.E));
  if (S.Name == "swap" && S.Args.size() == 1)
    exchange(S.This, reg(S.Args[0]), S.Class, S.E);
  else if (!cast<CXXMethodDecl>(S.Callee)->isConst())
    changeContainer(S, Held);
  return Constructs || S.Name == "operator=" ? S.This : unknown(S.E);
}

} // namespace thrust_tidy::flow
