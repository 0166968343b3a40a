// The part of Lowering that handles the members of library containers. Each is
// a struct with two fields: its size, and a pointer to its elements.

#include "lib/analysis/lower/Lowering.h"
#include "lib/source/Names.h"

using namespace clang;

namespace thrust_tidy::lower {

Reg Lowering::elementsOf(Reg Object, const Container &Held, const Expr &At,
                         const Expr *Named) {
  const Reg Size = Held.TakesCount
                       ? load(member(Object, SizeField), Scalar::Number)
                       : UnknownReg;
  const Reg First =
      define(Decay{load(member(Object, storageField(Held.Elements))),
                   Held.Element.isNull() ? Size : bytes(Size, Held.Element),
                   node(Named ? *Named : *At.IgnoreParenImpCasts())});
  return mark(First, Event::Borrowed, node(At));
}

Reg Lowering::placeIn(const Site &S, Reg First, Reg Count, QualType Element,
                      Reg Array) {
  const NodeId At = node(S.E);
  switch (methodNamed(S.Name)) {
  case Method::Start:
    return First;
  case Method::End:
    return advance(First, Count, Element, At, Move::End);
  case Method::Element:
    return advance(First, valueOf(*S.Args.back()), Element, At, Move::Element,
                   /*Backwards=*/false, exactElement(Array, *S.Args.back()));
  case Method::Front:
    return advance(First, number(0), Element, At, Move::Element);
  case Method::Back:
    return advance(advance(First, Count, Element, NoNode, Move::End), number(1),
                   Element, At, Move::Element, /*Backwards=*/true);
  default:
    return offset(First);
  }
}

/// Reads the arguments, and follows the pointers among the new elements.
void Lowering::fillContainer(const Site &S, const Container &Held,
                             Reg Elements) {
  const bool Follows = Whole.holdsPointers(Held.Element);
  for (const unsigned Index :
       llvm::seq<unsigned>(1, std::max<size_t>(S.Args.size(), 1)))
    if (Index < S.Callee->getNumParams() &&
        S.Callee->getParamDecl(Index)->getName() == "last" &&
        methodNamed(S.Name) != Method::Remove &&
        !pointeeOf(S.Args[Index]->getType()).isNull())
      emit(rangeOf(*S.Args[Index - 1], *S.Args[Index], node(S)));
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
      emit(Copy{Elements, elementsOf(reg(Arg), *Other, *Arg),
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

Reg Lowering::countOf(const Site &S, const Container &Held) {
  if (S.Args.empty() || S.Args[0]->isDefaultArgument())
    return number(0);
  const Expr &First = *S.Args[0];
  const QualType T = First.getType();
  if (T->isIntegerType())
    return Held.TakesCount ? valueOf(First) : UnknownReg;
  if (const auto *List =
          dyn_cast<CXXStdInitializerListExpr>(First.IgnoreImplicit()))
    return lengthOf(*List->getSubExpr());
  if (containerOf(T))
    return lengthOf(First);
  if (S.Args.size() < 2 || pointeeOf(T).isNull() ||
      !AST.hasSameUnqualifiedType(T, S.Args[1]->getType()))
    return UnknownReg;
  return compute(
      Operator::Divide,
      compute(Operator::Subtract, valueOf(*S.Args[1]), valueOf(First)),
      bytes(pointeeOf(T)));
}

/// A pool frees what it still holds, so that its memory is never lost.
std::optional<Reg> Lowering::callResource(const Site &S) {
  const StringRef Name = S.Name;
  if (!S.Object || Out.Runs == Side::Device || !Name.contains("allocate") ||
      !StringRef(plainName(S.Class)).starts_with("rmm::mr::"))
    return std::nullopt;
  const std::optional<Space> In = spaceOfResource(S.Class);
  const bool Frees = Name.starts_with("deallocate");
  const auto *Operand = llvm::find_if(S.Args, [&](const Expr *Arg) {
    return Frees ? Arg->getType()->isVoidPointerType()
                 : Arg->getType()->isIntegerType();
  });
  if (!In || Operand == S.Args.end())
    return std::nullopt;
  lowerUnknownOrder(S);
  if (!Frees)
    return define(Allocate{*In, Owner::Unknown, reg(*Operand), node(S)});
  use(UseKind::Touch, reg(*Operand), Space::Unknown, node(S));
  emit(Free{reg(*Operand), Event::Released, node(S)});
  return UnknownReg;
}

void Lowering::constructContainer(const Site &S, const Container &Held) {
  Space In = Held.Elements;
  if (StringRef(Held.Name).starts_with("rmm::") &&
      Whole.callsAny(setsDefaultResource))
    In = Space::Unknown;
  for (const Expr *Arg : S.Args)
    if (!Arg->isDefaultArgument() && StringRef(Held.Name).starts_with("rmm::"))
      In = spaceOfResource(asWritten(*Arg).getType()).value_or(In);
  const Reg Count = countOf(S, Held);
  store(member(S.This, SizeField), Count, Scalar::Number);
  // The product shows what the number counts.
  bytes(Count, Held.Element);
  const Reg Elements =
      define(Allocate{In, Owner::Container, UnknownReg, node(S)});
  store(member(S.This, storageField(Held.Elements)), Elements);
  fillContainer(S, Held, offset(Elements));
}

// A vector whose pointer is exact is full, so that growing moves its elements.
void Lowering::changeContainer(const Site &S, const Container &Held) {
  const Method Does = methodNamed(S.Name);
  const Reg Storage = member(S.This, storageField(Held.Elements));
  const Reg Size = member(S.This, SizeField);
  const Reg Old = load(Storage), Before = load(Size, Scalar::Number);
  Reg Needed = UnknownReg;
  if (Does == Method::Resize || Does == Method::Reserve ||
      Does == Method::Assign)
    Needed = countOf(S, Held);
  else if (Does == Method::Append ||
           (Does == Method::Insert && S.Args.size() == 2))
    Needed = compute(Operator::Add, Before, number(1));
  else if (Does == Method::Clear)
    Needed = number(0);
  if (Does != Method::Reserve && Does != Method::Shrink)
    emit(Store{Size, Needed, Scalar::Number, node(S)});
  // The elements may come to fill more than their present number shows.
  const auto Reserved = [&](Reg First) {
    return llvm::is_contained({Method::Reserve, Method::Append, Method::Insert},
                              Does)
               ? define(Decay{First, UnknownReg, node(S)})
               : First;
  };
  if (Held.Elements == Space::Host && Does == Method::Reserve)
    store(Storage, Reserved(Old));
  if (Held.Elements == Space::Host)
    return fillContainer(S, Held, offset(Old));
  const auto IfShown = [&](Reg Positive, Reg Then, Reg Otherwise) {
    return define(
        Select{Positive, Then, Otherwise, NoNode, /*NeedsProof=*/true});
  };
  const Reg Growth = Does == Method::Insert
                         ? number(1)
                         : compute(Operator::Subtract, Needed, Before);
  emit(Free{IfShown(Growth, Old, NullReg), Event::Resized, node(S),
            Held.Elements});
  const Reg New = define(
      Allocate{Held.Elements, Owner::Container, UnknownReg, node(S), Old});
  const Reg Roomy = define(Decay{New});
  const Reg Now = IfShown(
      Growth, Does == Method::Reserve ? Roomy : IfShown(Before, Roomy, New),
      S.Name == "operator=" ? Old : define(Decay{Old}));
  if (Whole.holdsPointers(Held.Element))
    emit(Copy{Roomy, offset(Old), Whole.layoutOf(Held.Element)});
  store(Storage, Reserved(Now));
  fillContainer(S, Held, offset(Now));
}

std::optional<Reg> Lowering::callContainer(const Site &S,
                                           const Container &Held) {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(S.Callee);
  if (Out.Runs == Side::Device && !Constructor) {
    use(UseKind::Container, S.This, Space::Device, node(S.E));
    return unknown(S.E);
  }
  const Method Does = methodNamed(S.Name);
  if (StringRef(S.Name).starts_with("emplace"))
    exposeConstructors(Held.Element);
  Out.Withdraws |= Held.Elements == Space::Host && Does == Method::Remove;
  if (!Held.Contiguous)
    return std::nullopt;
  if (!Constructor)
    access(S.This, S.E);
  const auto Size = [&] {
    return load(member(S.This, SizeField), Scalar::Number,
                givesPlace(Does) ? NoNode : node(S));
  };
  if (givesPlace(Does))
    return deliver(S.E, placeIn(S, elementsOf(S.This, Held, S.E, S.Object),
                                Does == Method::End || Does == Method::Back
                                    ? Size()
                                    : UnknownReg,
                                Held.Element));
  // RMM's other members copy an element or name a stream, and move nothing.
  if (Does == Method::Other && !Constructor &&
      StringRef(Held.Name).starts_with("rmm::"))
    return callUnknown(
        Site{S.E, S.Callee, S.Args, UnknownReg, S.Class, S.Object, S.Name});
  if (Does == Method::Size)
    return Size();
  if (Does == Method::IsEmpty)
    return compute(Operator::Equal, Size(), number(0));
  const auto &Member = *cast<CXXMethodDecl>(S.Callee);
  if (Constructor ? Constructor->isMoveConstructor()
                  : Member.isMoveAssignmentOperator()) {
    const FieldId Storage = storageField(Held.Elements);
    if (!Constructor)
      emit(Free{load(member(S.This, Storage)), Event::Resized, node(S),
                Held.Elements});
    store(member(S.This, Storage), load(member(reg(S.Args[0]), Storage)));
    store(member(S.This, SizeField), lengthOf(*S.Args[0]), Scalar::Number);
    store(
        member(reg(S.Args[0]), Storage),
        define(Allocate{Held.Elements, Owner::Container, UnknownReg, node(S)}));
    store(member(reg(S.Args[0]), SizeField), number(0), Scalar::Number);
  } else if (Constructor) {
    constructContainer(S, Held);
  } else if (Does == Method::Swap && S.Args.size() == 1) {
    exchange(S.This, reg(S.Args[0]), S.Class, S.E);
  } else if (!Member.isConst()) {
    changeContainer(S, Held);
  }
  return Constructor || S.Name == "operator=" ? S.This : unknown(S.E);
}

} // namespace thrust_tidy::lower
