// The part of Lowering that handles what the numerical libraries and CUB add to
// a flat call: handles with a state, counts, and iterators.

#include "lib/analysis/lower/Lowering.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy::lower {

/// The position of the parameter of \p F whose name passes \p Test.
static std::optional<unsigned>
parameterNamed(const FunctionDecl &F,
               llvm::function_ref<bool(StringRef)> Test) {
  for (const FunctionDecl *Each : F.redecls())
    for (const ParmVarDecl *Param : Each->parameters())
      if (Test(Param->getName()))
        return Param->getFunctionScopeIndex();
  return std::nullopt;
}

static const Expr *argumentNamed(const FunctionDecl &F,
                                 ArrayRef<const Expr *> Args, StringRef Name) {
  const std::optional<unsigned> Position =
      parameterNamed(F, [&](StringRef Each) { return Each == Name; });
  return Position && *Position < Args.size() ? Args[*Position] : nullptr;
}

static Operator operatorOf(Formula::Kind Is) {
  static constexpr std::pair<Formula::Kind, Operator> Operators[] = {
      {Formula::Add, Operator::Add},
      {Formula::Subtract, Operator::Subtract},
      {Formula::Multiply, Operator::Multiply},
      {Formula::Divide, Operator::Divide},
      {Formula::Equal, Operator::Equal},
      {Formula::And, Operator::And},
      {Formula::Or, Operator::Or},
      {Formula::Min, Operator::Min}};
  return llvm::find_if(Operators,
                       [&](const auto &Each) { return Each.first == Is; })
      ->second;
}

Reg Lowering::evaluateArgument(const Site &S, const Formula &Count) {
  const Expr *Arg = argumentNamed(
      *S.Callee, S.Args,
      (Count.Is == Formula::Parameter ? Count : Count.Operands[0]).Name);
  if (!Arg)
    return UnknownReg;
  if (Count.Is == Formula::Size) {
    const std::optional<int64_t> Size = sizeNamedBy(*Arg, AST);
    return Size ? number(*Size) : UnknownReg;
  }
  if (Count.Is == Formula::Given)
    return define(
        Select{reg(Arg), number(1), number(0), NoNode, /*NeedsProof=*/true});
  if (Count.Is != Formula::At)
    return Arg->isGLValue() ? contentOf(*Arg) : reg(Arg);
  // Only the elements of an array that is named are told apart.
  const int64_t Index = Count.Operands[1].Value;
  const Expr &Bare = *Arg->IgnoreParenImpCasts();
  if (Bare.getType()->isArrayType() && elementField(Index))
    return load(member(reg(&Bare), elementField(Index)), Scalar::Number);
  return Index == 0 ? load(reg(Arg), Scalar::Number) : define(Opaque{});
}

Lowering::Stretch Lowering::evaluate(const Site &S, const Formula &Count) {
  if (Count.Is == Formula::Number)
    return {number(Count.Value)};
  if (Count.Is == Formula::Kept) {
    const unsigned First = 2 * Count.Operands[0].Value;
    return {load(member(S.Handle, countField(First)), Scalar::Number),
            load(member(S.Handle, countField(First + 1)), Scalar::Number)};
  }
  if (llvm::is_contained(
          {Formula::Parameter, Formula::Size, Formula::Given, Formula::At},
          Count.Is))
    return {evaluateArgument(S, Count)};
  SmallVector<Reg, 3> All, Solid;
  for (const Formula &Each : Count.Operands) {
    const Stretch Part = evaluate(S, Each);
    if (!Part.Reach)
      return {};
    All.push_back(Part.Reach);
    Solid.push_back(Part.solid());
  }
  if (Count.Is == Formula::Strided) {
    Reg Reach = compute(Operator::Add, All[2],
                        compute(Operator::Multiply,
                                compute(Operator::Subtract, All[0], number(1)),
                                All[1]));
    // Stretches of no length reach nowhere, as in a product with k = 0.
    if (Count.Operands[2].Is != Formula::Number)
      Reach = define(Select{compute(Operator::Equal, All[2], number(0)),
                            number(0), Reach});
    return {Reach, define(Select{compute(Operator::Equal, All[1], Solid[2]),
                                 Reach, Solid[2]})};
  }
  const auto Combine = [&](ArrayRef<Reg> Parts) {
    return Count.Is == Formula::Choice
               ? define(Select{Parts[0], Parts[1], Parts[2]})
               : compute(operatorOf(Count.Is), Parts[0], Parts[1]);
  };
  return {Combine(All), All == Solid ? UnknownReg : Combine(Solid)};
}

/// The bytes of each element of the argument \p Index; 0 if they are not known.
static int64_t unitOf(const FunctionDecl &F, ArrayRef<const Expr *> Args,
                      unsigned Index) {
  ASTContext &AST = F.getASTContext();
  const QualType Element = pointeeOf(Args[Index]->getType());
  if (!Element.isNull() && !Element->isVoidType())
    return sizeOf(Element, AST);
  // An untyped array counts bytes, unless another argument names its type.
  const std::string Own =
      Index < F.getNumParams() ? F.getParamDecl(Index)->getName().lower() : "";
  const std::optional<unsigned> Type = parameterNamed(F, [&](StringRef Each) {
    return Each.lower() == Own + "type" || Each.lower() == "datatype" + Own;
  });
  return Type ? sizeNamedBy(*Args[*Type], AST).value_or(0) : 1;
}

Lowering::Stretch Lowering::countOf(const Site &S, const Signature &Roles,
                                    unsigned Index) {
  // Each thread's call would seem to race with the others.
  return Roles.countsOf(Index).empty() || Out.Runs == Side::Device
             ? Stretch()
             : evaluate(S, Roles.countsOf(Index).front());
}

Lowering::Stretch Lowering::scaled(Stretch Count, int64_t Unit) {
  const auto Bytes = [&](Reg Part) {
    return Part && Unit != 0 ? compute(Operator::Multiply, Part, number(Unit))
                             : UnknownReg;
  };
  return {Bytes(Count.Reach), Bytes(Count.Unbroken)};
}

Lowering::Stretch Lowering::stretchOf(const Site &S, const Signature &Roles,
                                      unsigned Index) {
  const Stretch Count = countOf(S, Roles, Index);
  return Count.Reach ? scaled(Count, unitOf(*S.Callee, S.Args, Index)) : Count;
}

/// Whether the handle that \p Address receives is followed wherever it goes.
/// One that is a number gets lost in any variable of another type.
static bool staysInSight(const Expr &Address, const UserCode &Code) {
  if (const QualType Handle = pointeeOf(Address.getType());
      Handle.isNull() || !Handle->isIntegerType())
    return true;
  const auto *Taken = dyn_cast<UnaryOperator>(Address.IgnoreParens());
  const auto *Variable =
      Taken ? dyn_cast_or_null<VarDecl>(declarationOf(*Taken->getSubExpr()))
            : nullptr;
  return Variable && Variable->hasLocalStorage() &&
         isRuntimeObject(Variable->getType()) &&
         llvm::all_of(Code.uses(*Variable), [&](const Expr *Use) {
           const Stmt *User = consumer(*Use, Code);
           return User == Taken ||
                  (User && calleeName(*User).starts_with("cufft"));
         });
}

void Lowering::openHandle(Site &S, const Signature &Roles) {
  const auto Made = Roles.find(Role::MakesHandle);
  const auto Position = Made ? Made : Roles.find(Role::Handle);
  if (!Position || *Position >= S.Args.size() || Out.Runs == Side::Device)
    return;
  const Expr &Arg = *S.Args[*Position];
  S.Handle =
      !Made ? valueOf(Arg)
            : define(Allocate{Space::Unknown,
                              staysInSight(Arg, Whole.Code) ? Owner::Program
                                                            : Owner::Unknown,
                              UnknownReg, node(S)});
  if (Made) {
    store(reg(&Arg), S.Handle);
    store(member(S.Handle, StreamField), NullReg);
    store(member(S.Handle, ModeField),
          define(Constant{Roles.Parameters[*Made].In == Space::Device, NoNode,
                          0, /*IsNamed=*/false, /*IsFlag=*/true}),
          Scalar::Flag);
  }
  unsigned Next = 0;
  for (const Formula &Each : Roles.countsOf(*Position).take_front(KeptCounts)) {
    const Stretch Count = evaluate(S, Each);
    for (const Reg Part : {Count.Reach, Count.solid()})
      store(member(S.Handle, countField(Next++)),
            define(Mention{Part, node(S)}), Scalar::Number);
  }
}

Reg Lowering::modeOf(const Site &S) {
  return load(member(S.Handle, ModeField), Scalar::Flag);
}

Use Lowering::useOf(const Site &S, unsigned Index, Reg Pointer, AccessMode Mode,
                    Stretch Bytes) {
  Use Made{UseKind::Access,
           Pointer,
           Space::Device,
           node(*S.Args[Index], S.Callee),
           0,
           Mode,
           Bytes.Reach};
  Made.Unbroken = Bytes.Unbroken;
  Made.Scratch = S.Scratch;
  return Made;
}

void Lowering::lowerModed(const Site &S, const Signature &Roles, unsigned Index,
                          Space Needs) {
  const Expr &Arg = *S.Args[Index];
  const bool Writes = Roles.Parameters[Index].Only == Operand::Writes;
  Use Made =
      useOf(S, Index, reg(&Arg), Writes ? AccessMode::Write : AccessMode::Read,
            Needs == Space::Device ? stretchOf(S, Roles, Index) : Stretch());
  Made.Needs = Needs;
  Made.PointerMode = modeOf(S);
  emit(Made);
  if (Writes && Needs == Space::Host)
    emit(Overwrite{reg(&Arg), node(S)});
}

/// A result is also read if it is added to. Of the weights that do so, only 1
/// is a number that is followed.
void Lowering::lowerWeighted(const Site &S, const Signature &Roles,
                             const Use &Result) {
  const auto *Weight = llvm::find_if(Roles.Parameters, [](const Operand &Each) {
    return Each.Only == Operand::Weighs;
  });
  const size_t Position = Weight - Roles.Parameters.begin();
  if (Weight == Roles.Parameters.end() || Position >= S.Args.size() ||
      !Result.Bytes)
    return;
  Use Read = Result;
  Read.Kind = UseKind::Touch;
  Read.Mode = AccessMode::Read;
  Read.Bytes = UnknownReg;
  Read.Unbroken =
      compute(Operator::Multiply,
              compute(Operator::Equal,
                      load(reg(S.Args[Position]), Scalar::Number), number(1)),
              Stretch{Result.Bytes, Result.Unbroken}.solid());
  emit(Read);
}

void Lowering::lowerState(const Site &S, const Signature &Roles,
                          unsigned Index) {
  const Operand Kind = Roles.Parameters[Index];
  const Expr &Arg = *S.Args[Index];
  const bool IsMode = Kind.Does == Role::Mode;
  const Scalar Holds = IsMode ? Scalar::Flag : Scalar::Pointer;
  if (Kind.Does == Role::Keeps || Kind.Does == Role::Values) {
    // The library may read and write it in any later call.
    escape(reg(&Arg), /*Writable=*/true, node(S));
    emit(useOf(S, Index, reg(&Arg), AccessMode::Unknown,
               stretchOf(S, Roles, Index)));
    if (Kind.Does == Role::Values)
      store(member(S.Handle, ValuesField), reg(&Arg));
  } else if (Kind.Does == Role::Descriptor) {
    use(UseKind::Touch, load(member(reg(&Arg), ValuesField)), Space::Device,
        node(Arg, S.Callee), 0,
        Kind.Only == Operand::Writes ? AccessMode::Write : AccessMode::Read);
  } else if (const Reg State =
                 member(S.Handle, IsMode ? ModeField : StreamField);
             Kind.Only == Operand::Writes) {
    store(reg(&Arg), load(State, Holds), Holds);
  } else {
    store(State, valueOf(Arg), Holds);
  }
}

/// The array in which a `cub::DoubleBuffer` has its two pointers; else null.
static const FieldDecl *buffersIn(QualType T) {
  if (plainName(T) == "cub::DoubleBuffer")
    for (const FieldDecl *Field : T->getAsRecordDecl()->fields())
      if (Field->getType()->isArrayType())
        return Field;
  return nullptr;
}

std::optional<Reg> Lowering::callDoubleBuffer(const Site &S) {
  const FieldDecl *Buffers = buffersIn(S.Class);
  if (!Buffers)
    return std::nullopt;
  const Reg Array = member(S.This, Whole.field(*Buffers));
  if (S.Name == "Current" || S.Name == "Alternate")
    return load(offset(Array));
  if (!isa<CXXConstructorDecl>(S.Callee) || S.Args.size() == 1)
    return std::nullopt;
  for (const unsigned Which : {0, 1})
    store(member(Array, elementField(Which)),
          S.Args.empty() ? NullReg : reg(S.Args[Which]));
  return S.This;
}

void Lowering::lowerParts(const Site &S, unsigned Index, Reg Object, QualType T,
                          AccessMode Mode, Stretch Count) {
  if (T.isNull())
    return;
  if (Whole.isScalar(T)) {
    if (!pointeeOf(T).isNull() && !T->isFunctionPointerType())
      emit(useOf(S, Index, Object, Mode,
                 scaled(Count, sizeOf(pointeeOf(T), AST))));
    if (Whole.holdsPointers(pointeeOf(T)))
      escape(Object, Mode != AccessMode::Read, node(S));
    return;
  }
  if (const FieldDecl *Buffers = buffersIn(T)) {
    for (const unsigned Which : {0, 1})
      lowerParts(
          S, Index,
          load(member(Object, {Whole.field(*Buffers), elementField(Which)})),
          pointeeOf(Buffers->getType()), AccessMode::Unknown, Count);
    // The call flips the selector.
    for (const FieldDecl *Other : Buffers->getParent()->fields())
      if (Other != Buffers)
        emit(Overwrite{member(Object, Whole.field(*Other)), node(S)});
    return;
  }
  const SmallVector<QualType> Parts = partsOf(T);
  if (Parts.empty())
    return callOperators(T).empty()
               ? escape(Object, false, node(S))
               : runFunctor(S.E, *S.Args[Index], Object, T, Space::Device);
  // How far a fancy iterator has been moved is not followed.
  const bool IsList = T == S.Args[Index]->getType() &&
                      StringRef(plainName(T)).ends_with("tuple");
  for (const auto [Which, Part] : llvm::enumerate(Parts)) {
    const Reg Address = member(Object, partField(Which));
    const bool IsPointer = !Part.isNull() && Whole.isScalar(Part);
    lowerParts(S, Index,
               !IsPointer ? Address
               : IsList   ? load(Address)
                          : offset(load(Address)),
               Part, Mode == AccessMode::Read ? Mode : AccessMode::Unknown,
               IsList ? Count : Stretch());
  }
}

} // namespace thrust_tidy::lower
