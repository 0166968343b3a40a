// The part of Lowering that handles PyTorch. A tensor is a struct with a
// pointer to its elements, their number and the lengths of its first axes. A
// device or a set of options has a pointer to some memory of that device.

#include "lib/analysis/lower/Lowering.h"
#include "lib/model/Tensors.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy::lower {

Reg Lowering::tensorMemory(Space In, NodeId At) {
  // The CPU's tensors are pageable unless they are pinned.
  if (In == Space::Unknown ||
      (In == Space::Host && Function &&
       findIn(Function->getBody(), [](const Stmt &Each) {
         return llvm::is_contained({"is_pinned", "pin_memory", "pinned_memory"},
                                   calleeName(Each));
       })))
    return UnknownReg;
  return define(Allocate{In, Owner::Unknown, UnknownReg, At});
}

Reg Lowering::memoryNamedBy(const Expr &E, NodeId At) {
  if (torchTypeOf(E.getType()) != TorchType::Tensor && namesDevice(E) == false)
    return tensorMemory(Space::Host, At);
  if (const Space Named = spaceNamedBy(E, AST); Named != Space::Unknown)
    return tensorMemory(Named, At);
  return torchTypeOf(E.getType()) == TorchType::None
             ? UnknownReg
             : load(member(reg(&E), TensorField));
}

/// Whether \p F may put its result anywhere, whatever the tensors that it gets.
static bool choosesOwnDevice(const FunctionDecl &F, StringRef Name) {
  return Name.starts_with("_") || Name.contains("pin_") ||
         llvm::is_contained({"hip", "ve", "vulkan", "metal", "meta", "grad",
                             "toBackend", "to_mkldnn", "load"},
                            Name) ||
         llvm::any_of(F.parameters(), [](const ParmVarDecl *Param) {
           const QualType T = Param->getType().getNonReferenceType();
           return torchTypeOf(typeArgument(T, 0)) == TorchType::Place;
         });
}

Reg Lowering::placeOfResult(const Site &S, ArrayRef<Reg> Tensors) {
  if (S.Name == "cuda" || S.Name == "cpu")
    return tensorMemory(S.Name == "cuda" ? Space::Device : Space::Host,
                        node(S));
  if (choosesOwnDevice(*S.Callee, S.Name))
    return UnknownReg;
  for (const Expr *Arg : S.Args)
    if (torchTypeOf(Arg->getType()) == TorchType::Place) {
      const std::optional<bool> Names = namesDevice(*Arg);
      // Such a tensor may be on another device than it is said to be.
      if (S.Name == "from_blob" && Names != true)
        return UnknownReg;
      if (Tensors.empty() || Names == true)
        return memoryNamedBy(*Arg, node(S));
      if (!Names)
        return UnknownReg;
    }
  // A scalar on the CPU may meet a tensor on the GPU.
  Reg Place = UnknownReg;
  for (const Reg Each :
       S.Name == "to" || S.Name == "type_as" ? Tensors.take_back() : Tensors) {
    const Reg Its = load(member(Each, TensorField));
    Place = Place ? define(Select{UnknownReg, Place, Its}) : Its;
  }
  return Place;
}

void Lowering::shapeTensor(const Site &S, Reg Object, ArrayRef<Reg> Tensors) {
  const Expr *List =
      takesShape(S.Name) && !S.Args.empty() ? S.Args.front() : nullptr;
  const auto *Sizes =
      List ? dyn_cast<CXXMemberCallExpr>(&asWritten(*List)) : nullptr;
  if (Sizes && calleeName(*Sizes) == "sizes" &&
      torchTypeOf(Sizes->getObjectType()) == TorchType::Tensor)
    return put(Object, S.E.getType(), reg(Sizes->getImplicitObjectArgument()));
  if (keepsShape(S.Name) && !Tensors.empty())
    return put(Object, S.E.getType(), Tensors.front());
  emit(Overwrite{Object, node(S)});
  const auto Lengths = List ? lengthsIn(*List) : std::nullopt;
  if (!Lengths)
    return;
  Reg Count = number(1);
  for (const auto [Axis, Each] : llvm::enumerate(*Lengths)) {
    const Reg Length = valueOf(*Each);
    if (Axis < TensorAxes)
      store(member(Object, partField(Axis)), Length, Scalar::Number);
    Count = compute(Operator::Multiply, Count, Length);
  }
  // Other code is going to resize a tensor that is made empty.
  if (llvm::none_of(*Lengths, [&](const Expr *Each) {
        return Each->IgnoreImplicit()->isNullPointerConstant(
            AST, Expr::NPC_ValueDependentIsNotNull);
      }))
    store(member(Object, SizeField), Count, Scalar::Number);
}

Reg Lowering::makeTensor(const Site &S) {
  SmallVector<Reg> Tensors;
  if (S.Object)
    Tensors.push_back(S.This);
  for (const Expr *Arg : S.Args)
    if (torchTypeOf(Arg->getType()) == TorchType::Tensor)
      Tensors.push_back(reg(Arg));
    else if (Whole.holdsPointers(Arg->getType()) &&
             torchTypeOf(Arg->getType()) == TorchType::None)
      escape(reg(Arg), mayChange(*Arg), node(S));
  const Reg Place = placeOfResult(S, Tensors), Object = destination(S.E);
  shapeTensor(S, Object, Tensors);
  store(member(Object, TensorField), define(Alike{Place, node(S)}));
  lowerUnknownOrder(S);
  return Object;
}

Reg Lowering::dataOf(const Site &S) {
  if (const Expr *Maker = dyingOwnerOf(S.E, Whole.Code)) {
    const NodeId At = node(*Maker, calleeOf(*Maker));
    const Reg Gone = define(
        Allocate{calleeName(*Maker) == "cpu" ? Space::Host : Space::Unknown,
                 Owner::Temporary, UnknownReg, At});
    emit(Free{Gone, Event::Destroyed, node(*Maker)});
    return Gone;
  }
  // The copies of a tensor share its shape, but here each has its own.
  const Reg Count = Whole.callsAny(reshapesInPlace)
                        ? UnknownReg
                        : load(member(S.This, SizeField), Scalar::Number);
  const int64_t Unit = sizeOf(pointeeOf(S.E.getType()), AST);
  return define(Decay{load(member(S.This, TensorField)),
                      scaled({Count}, Unit).Reach, node(*S.Object)});
}

std::optional<Reg> Lowering::callTensor(const Site &S) {
  const StringRef Name = S.Name;
  const QualType T = S.E.getType();
  const Reg Data = member(S.This, TensorField);
  if (const std::optional<DeviceTest> Test = deviceTestAt(S.E, Whole.Code)) {
    if (Test->Asserted == Space::Unknown)
      use(UseKind::Query, load(Data), Space::Unknown, node(S));
    const Reg Memory = tensorMemory(Test->Asserted, node(S));
    const Store Shown{Data, Memory ? mark(Memory, Event::Checked, node(S))
                                   : UnknownReg};
    emit(Shown);
    // The way that skips this test meets this one before the check fails.
    for (const Stmt *Outer = Parents->getParent(&S.E);
         Shown.Value && isa_and_nonnull<Expr>(Outer);
         Outer = Parents->getParent(Outer))
      if (isa<UnaryOperator, ExplicitCastExpr>(Outer))
        Checked[Outer].push_back(Shown);
  }
  if (!S.Object || (Name == "operator=" && S.Object->isLValue())) {
    if (S.Args.size() != 1 ||
        torchTypeOf(S.Args[0]->getType()) != TorchType::Tensor)
      return std::nullopt;
    put(S.This, S.Class, reg(S.Args[0]));
    return S.This;
  }
  if (T->isPointerType() && (Name == "data" || Name.ends_with("data_ptr")))
    return dataOf(S);
  if (torchTypeOf(T) == TorchType::Accessor) {
    const Reg Object = destination(S.E);
    store(member(Object, TensorField), load(Data));
    return Object;
  }
  if (reshapesInPlace(Name)) {
    if (Name.starts_with("set_"))
      store(Data, UnknownReg);
    emit(Overwrite{S.This, node(S)});
  }
  Expr::EvalResult Axis;
  if (Name == "numel" && T->isIntegerType())
    return load(member(S.This, SizeField), Scalar::Number, node(S));
  if (Name == "size" && S.Args.size() == 1 && T->isIntegerType() &&
      !S.Args[0]->isValueDependent() && S.Args[0]->EvaluateAsInt(Axis, AST) &&
      Axis.Val.getInt() >= 0 && Axis.Val.getInt() < TensorAxes &&
      !Whole.callsAny(reshapesInPlace))
    return load(member(S.This, partField(Axis.Val.getInt().getExtValue())),
                Scalar::Number, node(S));
  if (torchTypeOf(T) == TorchType::Tensor && S.E.isGLValue() &&
      Name.ends_with("_")) {
    lowerUnknownOrder(S);
    return S.This;
  }
  return std::nullopt;
}

std::optional<Reg> Lowering::makePlace(const Site &S) {
  const bool Sets =
      isa<CXXConstructExpr>(S.E) || (S.Name == "device" && !S.Args.empty());
  const bool Keeps = llvm::is_contained({"device", "options", "dtype", "layout",
                                         "requires_grad", "memory_format"},
                                        S.Name);
  if (!Sets &&
      (!Keeps || (S.Object && torchTypeOf(S.Class) == TorchType::None)))
    return std::nullopt;
  const Reg Memory = Sets && !S.Args.empty()
                         ? memoryNamedBy(*S.Args.front(), node(S))
                     : S.Object ? load(member(S.This, TensorField))
                                : tensorMemory(Space::Host, node(S));
  const Reg Object = isa<CXXConstructExpr>(S.E) ? S.This : destination(S.E);
  store(member(Object, TensorField), Memory);
  return Object;
}

/// The strides are not followed, so that an element is anywhere in the tensor.
std::optional<Reg> Lowering::callAccessor(const Site &S) {
  if (!S.Object || (S.Name != "operator[]" && S.Name != "data"))
    return std::nullopt;
  const Reg Inside = offset(load(member(S.This, TensorField)));
  if (torchTypeOf(S.E.getType()) != TorchType::Accessor)
    return Inside;
  const Reg Row = destination(S.E);
  store(member(Row, TensorField), Inside);
  return Row;
}

std::optional<Reg> Lowering::callTorch(const Site &S) {
  const TorchType Own = torchTypeOf(S.Class);
  if (Own == TorchType::Accessor)
    return callAccessor(S);
  if (Out.Runs == Side::Device)
    return std::nullopt;
  const std::string Qualified = plainName(*S.Callee);
  const StringRef Name = Qualified;
  if (!Name.starts_with("at::") && !Name.starts_with("torch::") &&
      !Name.starts_with("c10::"))
    return std::nullopt;
  if (ordersCurrentStream(Name))
    emit(Order{Order::WaitForDevice, UnknownReg, UnknownReg, node(S)});
  if (Own == TorchType::Tensor)
    if (const std::optional<Reg> Result = callTensor(S))
      return Result;
  const TorchType Made =
      S.E.isPRValue() ? torchTypeOf(S.E.getType()) : TorchType::None;
  if (Made == TorchType::Place)
    return makePlace(S);
  if (Own == TorchType::Place && S.Object)
    use(UseKind::Query, load(member(S.This, TensorField)), Space::Unknown,
        node(S));
  // The functions of deeper namespaces do all sorts of things.
  if (Made == TorchType::Tensor &&
      (S.Object ? Own == TorchType::Tensor : Name.count("::") == 1))
    return makeTensor(S);
  return std::nullopt;
}

} // namespace thrust_tidy::lower
