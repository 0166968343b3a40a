#include "lib/model/Tensors.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace thrust_tidy {

TorchType torchTypeOf(QualType T) {
  const RecordDecl *Class = T.isNull() ? nullptr : T->getAsRecordDecl();
  if (!Class || !Class->getIdentifier() ||
      (!Class->getName().contains("Tensor") && Class->getName() != "Device") ||
      !isLibrary(*Class))
    return TorchType::None;
  const std::string Qualified = plainName(*Class);
  const StringRef Name = Qualified;
  if (Name == "at::Tensor" || Name == "at::TensorBase")
    return TorchType::Tensor;
  if (Name == "c10::TensorOptions" || Name == "c10::Device")
    return TorchType::Place;
  return (Name.starts_with("at::") || Name.starts_with("torch::")) &&
                 Name.ends_with("TensorAccessor")
             ? TorchType::Accessor
             : TorchType::None;
}

static StringRef tagOf(const Expr &E) {
  const TagDecl *Tag = E.getType()->getAsTagDecl();
  return Tag ? Tag->getName() : "";
}

Space spaceNamedBy(const Expr &E, const ASTContext &AST) {
  const Expr &Written = asWritten(E);
  if (const auto *Text = dyn_cast<StringLiteral>(&Written))
    return Text->getBytes().starts_with("cuda") ? Space::Device
           : Text->getBytes() == "cpu"          ? Space::Host
                                                : Space::Unknown;
  Expr::EvalResult Known;
  if (tagOf(Written) != "DeviceType" || Written.isValueDependent() ||
      !Written.EvaluateAsInt(Known, AST))
    return Space::Unknown;
  return Known.Val.getInt() == 0   ? Space::Host
         : Known.Val.getInt() == 1 ? Space::Device
                                   : Space::Unknown;
}

/// The object of the call \p E of a member; else null.
static const Expr *objectOf(const Expr &E) {
  const auto *Call = dyn_cast<CXXMemberCallExpr>(&E);
  return Call ? &asWritten(*Call->getImplicitObjectArgument()) : nullptr;
}

std::optional<bool> namesDevice(const Expr &E) {
  const Expr &Written = asWritten(*asWritten(E).IgnoreParenCasts());
  if (E.isDefaultArgument() ||
      llvm::is_contained({"ScalarType", "TypeMeta", "Layout", "MemoryFormat"},
                         tagOf(Written)))
    return false;
  const StringRef Name = calleeName(Written);
  if (tagOf(Written) != "TensorOptions" || Name == "device" ||
      Name == "options")
    return true;
  if (const auto *Made = dyn_cast<CXXConstructExpr>(&Written))
    return Made->getNumArgs() == 0 ? false : namesDevice(*Made->getArg(0));
  if (llvm::is_contained({"dtype", "layout", "requires_grad", "memory_format"},
                         Name))
    return objectOf(Written) ? namesDevice(*objectOf(Written)) : false;
  // A variable may get a device later, but does not lose one.
  const auto *Variable = dyn_cast_or_null<VarDecl>(declarationOf(Written));
  if (Variable && Variable->getInit() && !isa<ParmVarDecl>(Variable) &&
      !findIn(Variable->getInit(),
              [&](const Stmt &Part) { return &Part == &Written; }) &&
      namesDevice(*Variable->getInit()) == true)
    return true;
  return std::nullopt;
}

/// Whether \p S ends in a throw, or in a call that does not return.
static bool failsIn(const Stmt *S) {
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(S))
    return !Block->body_empty() && failsIn(Block->body_back());
  const auto *E = dyn_cast_or_null<Expr>(S);
  if (!E)
    return false;
  const FunctionDecl *Callee = calleeOf(asWritten(*E));
  return isa<CXXThrowExpr>(asWritten(*E)) || (Callee && Callee->isNoReturn());
}

/// The value that \p Test has if the program goes on.
static std::optional<bool> requiredOf(const Expr &Test, const UserCode &Code) {
  const Stmt *Outer = consumer(Test, Code);
  const Expr *Whole = &Code.outermost(Test);
  if (const auto *Branch = dyn_cast_or_null<IfStmt>(Outer);
      Branch && Branch->getCond() == Whole && failsIn(Branch->getThen()))
    return false;
  if (const auto *Choice = dyn_cast_or_null<ConditionalOperator>(Outer);
      Choice && Choice->getCond() == Whole && failsIn(Choice->getFalseExpr()))
    return true;
  const auto *Around = dyn_cast_or_null<Expr>(Outer);
  const std::optional<bool> Its =
      Around ? requiredOf(*Around, Code) : std::nullopt;
  if (!Its || isa<CastExpr>(Around) ||
      calleeName(*Around) == "__builtin_expect")
    return Its;
  if (const auto *Not = dyn_cast<UnaryOperator>(Around);
      Not && Not->getOpcode() == UO_LNot)
    return !*Its;
  const auto *Joined = dyn_cast<BinaryOperator>(Around);
  return Joined && Joined->getOpcode() == (*Its ? BO_LAnd : BO_LOr)
             ? Its
             : std::nullopt;
}

std::optional<DeviceTest> deviceTestAt(const Expr &Call, const UserCode &Code) {
  const auto Test = [&](const Expr &E, Space IfTrue, bool Holds) {
    const std::optional<bool> Required = requiredOf(E, Code);
    if (!Required || IfTrue == Space::Unknown)
      return DeviceTest();
    return DeviceTest{(IfTrue == Space::Device) == (*Required == Holds)
                          ? Space::Device
                          : Space::Host};
  };
  const StringRef Name = calleeName(Call);
  if (Name == "is_cuda" || Name == "is_cpu")
    return Test(Call, Name == "is_cuda" ? Space::Device : Space::Host, true);
  // The CPU's index is -1.
  if (const auto *Compared =
          dyn_cast_or_null<BinaryOperator>(consumer(Call, Code));
      Name == "get_device" && Compared && Compared->isComparisonOp() &&
      !requiredOf(*Compared, Code))
    return DeviceTest();
  if (!llvm::is_contained({"device", "type", "options", "device_type"}, Name) ||
      !argumentsOf(Call).empty())
    return std::nullopt;
  const Stmt *Outer = consumer(Call, Code);
  if (isa_and_nonnull<MemberExpr>(Outer))
    if (const auto *Next = dyn_cast_or_null<Expr>(Code.parent(*Outer)))
      return deviceTestAt(*Next, Code);
  const auto *Plain = dyn_cast_or_null<BinaryOperator>(Outer);
  const auto *Overloaded = dyn_cast_or_null<CXXOperatorCallExpr>(Outer);
  const OverloadedOperatorKind Does =
      Plain        ? BinaryOperator::getOverloadedOperator(Plain->getOpcode())
      : Overloaded ? Overloaded->getOperator()
                   : OO_None;
  if (Does != OO_EqualEqual && Does != OO_ExclaimEqual)
    return isa_and_nonnull<SwitchStmt>(Outer) ? std::optional(DeviceTest())
                                              : std::nullopt;
  for (const Stmt *Side : Outer->children())
    if (const Space Named = spaceNamedBy(*cast<Expr>(Side), Code.AST);
        Named != Space::Unknown)
      return Test(*cast<Expr>(Outer), Named, Does == OO_EqualEqual);
  // That two tensors must be in one place changes nothing.
  return requiredOf(*cast<Expr>(Outer), Code) ? std::nullopt
                                              : std::optional(DeviceTest());
}

/// These give a view whose elements are seldom side by side.
static bool scatters(StringRef Name) {
  return llvm::is_contained({"t", "transpose", "permute", "expand"}, Name);
}

/// Whether \p Conversion, which gives its own tensor if there is nothing to do,
/// may have something to do for all that the code shows.
static bool mayConvert(const Expr &Conversion, const UserCode &Code) {
  const StringRef Name = calleeName(Conversion);
  const Expr &Source = *objectOf(Conversion);
  const auto *Variable = dyn_cast_or_null<VarDecl>(declarationOf(Source));
  const Expr *Origin = !Variable ? &Source : Variable->getInit();
  if (Name == "contiguous" && !isa_and_nonnull<ParmVarDecl>(Variable) &&
      !(Origin && scatters(calleeName(asWritten(*Origin)))))
    return false;
  return !Variable || llvm::none_of(Code.uses(*Variable), [&](const Expr *Use) {
    const Stmt *User = consumer(*Use, Code);
    if (const auto *Operator = dyn_cast_or_null<CXXOperatorCallExpr>(User))
      return Operator->getOperator() == OO_Equal;
    const auto *Member = dyn_cast_or_null<MemberExpr>(User);
    const std::string Asked =
        Member ? Member->getMemberDecl()->getNameAsString() : "";
    return Name == "contiguous" ? Asked == "is_contiguous"
           : Name == "cpu"      ? Asked == "is_cpu"
           : Name == "cuda"     ? Asked == "is_cuda"
                                : Asked == "dtype" || Asked == "scalar_type";
  });
}

/// The call in the temporary \p Tensor that may make its memory; else null.
static const Expr *makerOf(const Expr &Tensor, const UserCode &Code) {
  if (!isa<CallExpr>(Tensor) || !Tensor.isPRValue() || !calleeOf(Tensor) ||
      !isLibrary(*calleeOf(Tensor)))
    return nullptr;
  const StringRef Name = calleeName(Tensor);
  const Expr *Source = objectOf(Tensor);
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Tensor))
    return Operator->isInfixBinaryOp() ? &Tensor : nullptr;
  if (Name == "clone" || takesShape(Name) || Name.ends_with("_like"))
    return &Tensor;
  const bool Converts = llvm::is_contained(
      {"contiguous", "cpu", "cuda", "to", "toType", "type_as"}, Name);
  if (Source && Converts && mayConvert(Tensor, Code))
    return &Tensor;
  return Source && (Converts || scatters(Name) ||
                    llvm::is_contained({"view", "reshape", "flatten", "detach",
                                        "squeeze", "unsqueeze"},
                                       Name))
             ? makerOf(*Source, Code)
             : nullptr;
}

/// Whether the pointer \p E is stored or returned.
static bool isKept(const Expr &E, const UserCode &Code) {
  const Expr &Whole = Code.outermost(E);
  const Stmt *Outer = Code.parent(Whole);
  if (const ValueDecl *Holder = Code.initialised(Whole))
    return Holder->getType()->isPointerType();
  const auto *Binary = dyn_cast_or_null<BinaryOperator>(Outer);
  if (isa_and_nonnull<CastExpr>(Outer) || (Binary && Binary->isAdditiveOp()))
    return isKept(*cast<Expr>(Outer), Code);
  return E.getType()->isPointerType() &&
         (isa_and_nonnull<ReturnStmt>(Outer) ||
          (Binary && Binary->getOpcode() == BO_Assign));
}

const Expr *dyingOwnerOf(const Expr &Access, const UserCode &Code) {
  return objectOf(Access) && isKept(Access, Code)
             ? makerOf(*objectOf(Access), Code)
             : nullptr;
}

std::optional<SmallVector<const Expr *>> lengthsIn(const Expr &E) {
  const Expr &Bare = *E.IgnoreImplicit();
  if (Bare.getType()->isIntegerType())
    return SmallVector<const Expr *>{&E};
  if (const auto *Made = dyn_cast<CXXConstructExpr>(&Bare);
      Made && Made->getNumArgs() == 1)
    return lengthsIn(*Made->getArg(0));
  const auto *Wrapper = dyn_cast<CXXStdInitializerListExpr>(&Bare);
  const auto *List =
      Wrapper ? dyn_cast<InitListExpr>(Wrapper->getSubExpr()->IgnoreImplicit())
              : nullptr;
  if (!List)
    return std::nullopt;
  return SmallVector<const Expr *>(List->inits());
}

bool keepsShape(StringRef Name) {
  return Name.ends_with("_like") ||
         llvm::is_contained({"contiguous", "clone", "cpu", "cuda", "to",
                             "toType", "type_as", "detach"},
                            Name);
}

bool takesShape(StringRef Name) {
  Name.consume_front("new_");
  return llvm::is_contained({"empty", "zeros", "ones", "full", "rand", "randn"},
                            Name);
}

bool reshapesInPlace(StringRef Name) {
  return Name.ends_with("_out") ||
         llvm::is_contained({"resize_", "resize_as_", "resize_output", "set_",
                             "set_data", "squeeze_", "unsqueeze_", "t_",
                             "transpose_", "as_strided_"},
                            Name);
}

bool ordersCurrentStream(StringRef Name) {
  return (Name.starts_with("c10::cuda::") || Name.starts_with("at::cuda::") ||
          Name.starts_with("torch::cuda::")) &&
         (Name.ends_with("synchronize") || Name.ends_with("::block") ||
          Name.ends_with("setCurrentCUDAStream") ||
          Name.contains("StreamGuard::"));
}

} // namespace thrust_tidy
