// The part of Lowering that handles the library types which only carry
// pointers: tagged and smart pointers, iterators, spans and tuples.

#include "lib/analysis/lower/Lowering.h"
#include "lib/source/Names.h"

using namespace clang;

namespace thrust_tidy::lower {

static bool isOneOf(StringRef Name, std::initializer_list<StringRef> Names) {
  return llvm::is_contained(Names, Name);
}

static bool isProxy(QualType T) {
  return StringRef(plainName(T)).ends_with("reference");
}

static bool isOwner(QualType T) {
  return isOneOf(plainName(T), {"std::unique_ptr", "std::shared_ptr"});
}

/// The only field of a std::array; null for other types.
static const FieldDecl *arrayField(QualType T) {
  if (!isOneOf(plainName(T), {"std::array", "cuda::std::array"}))
    return nullptr;
  const RecordDecl &Record = *T->getAsRecordDecl();
  return Record.field_empty() ? nullptr : *Record.field_begin();
}

/// The memory that a pointer, handle, array or container \p E gives access to.
Reg Lowering::pointerIn(const Expr &E) {
  const QualType T = E.IgnoreParenImpCasts()->getType();
  if (const auto Held = containerOf(T); Held && Held->Contiguous)
    return elementsOf(reg(&E), *Held, E);
  if (const FieldDecl *Elements = arrayField(T))
    return define(Decay{member(reg(&E), Whole.field(*Elements)),
                        bytes(lengthOf(E), typeArgument(T, 0)),
                        node(*E.IgnoreParenImpCasts())});
  if (E.isGLValue() && isHandle(T))
    return Regs.Contents[&E] =
               load(reg(&E), Scalar::Pointer, node(*E.IgnoreParenImpCasts()));
  return Whole.isScalar(T) || T->isArrayType() ? valueOf(E) : UnknownReg;
}

Reg Lowering::lengthOf(const Expr &E) {
  QualType T = E.IgnoreParenImpCasts()->getType();
  if (const auto Held = containerOf(T); Held && Held->Contiguous)
    return load(member(reg(&E), SizeField), Scalar::Number);
  if (const FieldDecl *Elements = arrayField(T))
    T = Elements->getType();
  const ConstantArrayType *Array =
      AST.getAsConstantArrayType(E.getType()->isArrayType() ? E.getType() : T);
  return Array ? number(Array->getSExtSize()) : UnknownReg;
}

/// The register of \p E, which is a pointer, a reference or an iterator.
Reg Lowering::deliver(const Expr &E, Reg Pointer) {
  if (E.isGLValue() || Whole.isScalar(E.getType()))
    return Pointer;
  if (partsOf(E.getType()).size() != 1)
    return unknown(E);
  const Reg Object = destination(E);
  put(member(Object, partField(0)), AST.VoidPtrTy, Pointer);
  return Object;
}

void Lowering::exchange(Reg First, Reg Second, QualType T, const Expr &E) {
  const Reg Spare = local(Whole.node(&E));
  for (const auto &[To, From] :
       {std::pair(Spare, First), {First, Second}, {Second, Spare}})
    emit(Copy{To, From, Whole.layoutOf(T)});
}

void Lowering::destroyOwner(Reg Address, QualType T, NodeId At) {
  if (plainName(T) != "std::unique_ptr")
    return;
  const QualType Deleter = typeArgument(T, 1);
  const SmallVector<const CXXMethodDecl *> Operators = callOperators(Deleter);
  if (Operators.size() == 1 && !isLibrary(*Operators.front()))
    invoke(*Operators.front(), At, {{}, {}, {load(Address)}});
  else if (const auto *Function =
               Deleter->isFunctionPointerType()
                   ? Deleter->getPointeeType()->getAs<FunctionType>()
                   : nullptr;
           Function && Function->getReturnType()->isEnumeralType())
    emit(Free{load(Address), Event::Destroyed, At});
  else if (const QualType Owned = typeArgument(T, 0);
           plainName(Deleter) == "std::default_delete" &&
           Owned->isRecordType() && !isLibrary(*Owned->getAsRecordDecl()) &&
           Owned->getAsCXXRecordDecl()->hasDefinition())
    destroy(load(Address), Owned, At);
}

/// Also the new value of a handle that \p S assigns or resets.
Reg Lowering::makeHandle(const Site &S, QualType T) {
  if (S.Args.empty())
    return NullReg;
  const Expr &From = *S.Args.front();
  const Reg Pointer = pointerIn(From);
  const NodeId At = Whole.node(&S.E, S.Callee);
  if (From.isXValue() && isOwner(From.getType()))
    put(reg(&From), AST.VoidPtrTy, NullReg);
  if (!From.getType()->isPointerType())
    return Pointer;
  if (systemOfIterator(T) == System::Device)
    return mark(Pointer, Event::Tagged, At);
  if (!isOwner(T) || Out.Runs == Side::Device)
    return Pointer;
  // The deleter is known where the owner takes the pointer.
  const QualType Deleter = typeArgument(T, 1);
  const QualType Element = pointeeOf(T);
  if (S.Args.size() > 1) {
    const auto *Function = dyn_cast_or_null<FunctionDecl>(
        S.Args[1]->IgnoreImplicit()->getReferencedDeclOfCallee());
    if (const auto &Roles =
            Function ? Whole.signatureOf(*Function) : std::nullopt;
        Roles && Roles->find(Role::Releases) == 0U)
      use(UseKind::Release, Pointer, Roles->Parameters[0].In,
          Whole.node(S.Args[1], Function));
    else if (Roles && Roles->find(Role::Destroys) == 0U)
      escape(Pointer, false, At);
    // An offset pointer is judged by the release, but not yet freed.
    else if (const auto Operators = callOperators(S.Args[1]->getType());
             Operators.size() == 1 && !isLibrary(*Operators.front()))
      invoke(*Operators.front(), At, {{}, {}, {offset(Pointer)}});
  } else if ((Deleter.isNull() ||
              plainName(Deleter) == "std::default_delete") &&
             !Element.isNull() && Element.isTrivialType(AST) &&
             !Element->isRecordType()) {
    use(UseKind::Release, Pointer, Space::Host, At);
  }
  return Pointer;
}

Reg Lowering::callProxy(const Site &S) {
  const Reg Element = load(S.This);
  if (S.Name == "operator&")
    return Element;
  const QualType T = pointeeOf(S.Class);
  const AccessMode Mode = S.Name == "operator=" ? AccessMode::Write
                          : isa<CXXConversionDecl>(S.Callee)
                              ? AccessMode::Read
                              : AccessMode::Update;
  if (Out.Runs == Side::Device)
    access(Element, S.E, Mode);
  else if (deviceSystemIsCuda(S.Class))
    emit(Use{UseKind::Range, Element, Space::Device, node(S.E), 0, Mode,
             bytes(T)});
  if (Mode != AccessMode::Read)
    emit(Overwrite{Element, node(S.E)});
  if (S.Name == "operator=" && Whole.holdsPointers(T)) {
    if (AST.hasSameUnqualifiedType(S.Args[0]->getType(), T))
      put(Element, T, valueOf(*S.Args[0]));
    else
      escape(Element, true);
  }
  if (const std::optional<Scalar> Holds = Whole.scalarOf(S.E.getType());
      Holds && Mode == AccessMode::Read && S.E.isPRValue())
    return load(Element, *Holds, node(S.E));
  return S.E.isGLValue() ? S.This : unknown(S.E);
}

std::optional<Reg> Lowering::callHandle(const Site &S) {
  access(S.This, S.E);
  if (isProxy(S.Class))
    return callProxy(S);
  const Reg Pointer =
      load(S.This, Scalar::Pointer, S.Object ? node(*S.Object) : NoNode);
  const QualType Element = pointeeOf(S.Class);
  if (isOneOf(S.Name, {"operator*", "operator->"}))
    return Pointer;
  if (givesPlace(methodNamed(S.Name)) &&
      (S.E.isGLValue() || Whole.holdsPointers(S.E.getType())))
    return deliver(S.E, placeIn(S, Pointer, UnknownReg, Element));
  const bool Backwards = StringRef(S.Name).contains('-');
  if (isOneOf(S.Name, {"operator+", "operator-"}) && S.Args.size() == 1)
    return Whole.holdsPointers(S.E.getType())
               ? deliver(S.E, advance(Pointer, valueOf(*S.Args[0]), Element,
                                      node(S.E), Move::Sum, Backwards))
               : compute(Operator::Divide,
                         compute(Operator::Subtract, Pointer,
                                 pointerIn(*S.Args[0])),
                         bytes(Element));
  if (S.Name == "base")
    return S.This;
  if (S.Name == "operator=" || S.Name == "reset") {
    if (isOwner(S.Class))
      destroyOwner(S.This, S.Class, Whole.node(&S.E, S.Callee));
    put(S.This, S.Class, makeHandle(S, S.Class));
    return S.This;
  }
  if (isOneOf(S.Name, {"operator++", "operator--",
                       "operator+=", "operator-=", "release"})) {
    put(S.This, S.Class,
        S.Name == "release"
            ? NullReg
            : advance(Pointer,
                      S.Name.back() == '=' ? valueOf(*S.Args[0]) : number(1),
                      Element, node(S.E), Move::Sum, Backwards));
    return S.E.isGLValue() ? S.This : Pointer;
  }
  if (cast<CXXMethodDecl>(S.Callee)->isConst())
    return unknown(S.E);
  return std::nullopt;
}

/// Fills a tuple or fancy iterator from its parts, or from one like it.
void Lowering::assemble(Reg Object, QualType T, ArrayRef<const Expr *> Args) {
  const SmallVector<QualType> Parts = partsOf(T);
  // A part that owns something is not copied byte for byte.
  if (T.isDestructedType()) {
    for (const Expr *Arg : Args)
      escape(reg(Arg), Arg->isXValue());
    return escape(Object, true);
  }
  if (Args.size() == 1 &&
      (plainName(Args[0]->getType()) == plainName(T) ||
       (plainName(T) == "cuda::zip_iterator" &&
        StringRef(plainName(Args[0]->getType())).ends_with("tuple"))))
    return put(Object, T, reg(Args[0]));
  if (Parts.size() == 1 && !partsOf(Parts[0]).empty())
    return assemble(member(Object, partField(0)), Parts[0], Args);
  if (Args.size() > Parts.size() ||
      (Args.size() == 1 && Parts.size() > 1 &&
       !AST.hasSameUnqualifiedType(Args[0]->getType(), Parts[0]))) {
    for (const Expr *Arg : Args)
      escape(reg(Arg), false);
    return escape(Object, true);
  }
  for (const auto [Index, Arg] : llvm::enumerate(Args)) {
    if (Parts[Index]->isReferenceType())
      escape(reg(Arg), true);
    else if (Whole.isScalar(Parts[Index]) == Whole.isScalar(Arg->getType()) ||
             Arg->getType()->isArrayType())
      put(member(Object, partField(Index)), Parts[Index], valueOf(*Arg));
  }
}

std::optional<Reg> Lowering::callComposite(const Site &S) {
  if (isa<CXXConstructExpr>(S.E) || S.Name == "operator=") {
    assemble(S.This, S.Class, S.Args);
    return S.This;
  }
  if (!isOneOf(S.Name, {"operator+", "operator-", "operator++", "operator--",
                        "operator+=", "operator-="}) ||
      Whole.isScalar(S.E.getType()))
    return std::nullopt;
  if (S.E.isGLValue())
    return S.This;
  const Reg Moved = destination(S.E);
  put(Moved, S.Class, S.This);
  return Moved;
}

std::optional<Reg> Lowering::callUtility(const Site &S) {
  if (S.Args.empty() && !StringRef(S.Name).starts_with("make_"))
    return std::nullopt;
  const QualType T = S.E.getType();
  if (isOneOf(S.Name, {"make_unique", "make_shared"}))
    return makeOwned(S);
  if (StringRef(S.Name).starts_with("make_") && !partsOf(T).empty()) {
    const Reg Object = destination(S.E);
    assemble(Object, T, S.Args);
    return Object;
  }
  if (S.Args.empty())
    return std::nullopt;
  const Expr &First = *S.Args.front();
  if (S.Args.size() == 1 && First.isGLValue() &&
      isOneOf(S.Name, {"move", "forward", "addressof", "as_const"}))
    return reg(&First);
  if (S.Name == "swap" && S.Args.size() == 2 && !isProxy(First.getType())) {
    for (const Expr *Arg : S.Args)
      access(reg(Arg), *Arg);
    exchange(reg(&First), reg(S.Args[1]), First.getType(), S.E);
    return UnknownReg;
  }
  if (S.Name == "exchange" && S.Args.size() == 2 && Whole.isScalar(T)) {
    const Reg Old = valueOf(First);
    put(reg(&First), T,
        S.Args[1]->getType()->isNullPtrType() ? NullReg : valueOf(*S.Args[1]));
    return Old;
  }
  if (const TemplateArgumentList *Which =
          S.Callee->getTemplateSpecializationArgs();
      S.Name == "get" && Which &&
      Which->get(0).getKind() == TemplateArgument::Integral) {
    const unsigned Index = Which->get(0).getAsIntegral().getLimitedValue();
    const SmallVector<QualType> Parts =
        partsOf(First.IgnoreParenImpCasts()->getType());
    if (Index < Parts.size() && !Parts[Index]->isReferenceType() &&
        S.E.isGLValue())
      return member(reg(&First), partField(Index));
  }
  if (S.Name == "device_pointer_cast")
    return makeHandle(S, T);
  if (isOneOf(S.Name, {"raw_pointer_cast", "static_pointer_cast",
                       "reinterpret_pointer_cast"}))
    return pointerIn(First);
  return callOnIterators(S);
}

/// The free functions that give or compare places in a range.
std::optional<Reg> Lowering::callOnIterators(const Site &S) {
  const QualType T = S.E.getType();
  const Expr *First = S.Args.front(), *Second = S.Args.back();
  const Method Does = methodNamed(S.Name);
  const bool GivesPointer =
      Whole.scalarOf(T) == Scalar::Pointer && S.E.isPRValue();
  if (GivesPointer && S.Args.size() == 1 && S.Name != "get" && givesPlace(Does))
    return placeIn(S, pointerIn(*First), lengthOf(*First), pointeeOf(T));
  if (GivesPointer && S.Args.size() == 2 &&
      isOneOf(S.Name, {"next", "prev", "operator+", "operator-"})) {
    if (First->getType()->isArithmeticType())
      std::swap(First, Second);
    return advance(pointerIn(*First), valueOf(*Second), pointeeOf(T), node(S.E),
                   Move::Sum, S.Name == "prev" || S.Name == "operator-");
  }
  if (Does == Method::Size)
    return lengthOf(*First);
  if (S.Name == "distance")
    std::swap(First, Second);
  if (const QualType Element =
          pointeeOf(First->IgnoreParenImpCasts()->getType());
      !Element.isNull() && T->isIntegerType() &&
      isOneOf(S.Name, {"distance", "operator-"}))
    return compute(
        Operator::Divide,
        compute(Operator::Subtract, pointerIn(*First), pointerIn(*Second)),
        bytes(Element));
  if (isOneOf(S.Name, {"distance", "operator-",
                       "operator==", "operator!=", "operator<"}))
    return unknown(S.E);
  return std::nullopt;
}

std::optional<Reg> Lowering::callLibrary(const Site &S) {
  if (startThread(S))
    return isa<CXXConstructExpr>(S.E) ? S.This : unknown(S.E);
  if (S.Name == "__builtin_expect" && !S.Args.empty())
    return reg(S.Args.front());
  for (const auto Lower : {&Lowering::callTorch, &Lowering::callDoubleBuffer,
                           &Lowering::callResource})
    if (const std::optional<Reg> Result = (this->*Lower)(S))
      return Result;
  if (S.Class.isNull())
    return callUtility(S);
  if (const auto Held = containerOf(S.Class))
    return callContainer(S, *Held);
  if (isHandle(S.Class))
    return callHandle(S);
  if (const FieldDecl *Elements = arrayField(S.Class); Elements && S.Object) {
    const ConstantArrayType *Array =
        AST.getAsConstantArrayType(Elements->getType());
    const Reg Count = number(Array ? Array->getSExtSize() : 0);
    const Reg Address = member(S.This, Whole.field(*Elements));
    const QualType Element = typeArgument(S.Class, 0);
    if (methodNamed(S.Name) == Method::Size)
      return Count;
    if (givesPlace(methodNamed(S.Name)))
      return deliver(S.E, placeIn(S,
                                  define(Decay{Address, bytes(Count, Element),
                                               node(*S.Object)}),
                                  Count, Element, Address));
  }
  return partsOf(S.Class).empty() ? std::nullopt : callComposite(S);
}

} // namespace thrust_tidy::lower
