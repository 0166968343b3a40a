#include "lib/analysis/lower/Lowering.h"
#include "lib/analysis/lower/PatternLowering.h"
#include "lib/source/Names.h"
#include "lib/source/Sides.h"
#include "lib/source/Syntax.h"
#include "clang/AST/Attr.h"
#include "clang/Analysis/Analyses/PostOrderCFGView.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"
#include <functional>

using namespace clang;

namespace thrust_tidy::lower {

Lowering::Lowering(UnitProgram &Whole, const ValueDecl &D, Side Runs,
                   Registers &Regs)
    : Whole(Whole), AST(Whole.AST), Subject(D), Regs(Regs) {
  Out.Runs = Runs;
  Out.Blocks.emplace_back();
}

/// Whether the preprocessor may give \p F other code on \p Runs than was
/// parsed.
static bool differsOn(const FunctionDecl &F, Side Runs, const UserCode &Code) {
  return (Runs == Side::Device) !=
             F.getASTContext().getLangOpts().CUDAIsDevice &&
         differsBySide(F, Code.sideNaming());
}

/// A class of the user's among the template's arguments may bring code of its
/// own.
static uint64_t familyOf(const FunctionDecl &Kernel) {
  std::string Key;
  const auto Add = [&](const NamedDecl &D) {
    Key += plainName(D) + ':' +
           llvm::utostr(
               D.getASTContext().getSourceManager().getExpansionLineNumber(
                   D.getLocation()));
  };
  const std::function<void(ArrayRef<TemplateArgument>)> AddAll =
      [&](ArrayRef<TemplateArgument> Arguments) {
        for (const TemplateArgument &Each : Arguments)
          if (Each.getKind() == TemplateArgument::Pack) {
            AddAll(Each.pack_elements());
          } else if (const RecordDecl *Class =
                         Each.getKind() == TemplateArgument::Type
                             ? Each.getAsType()->getAsRecordDecl()
                             : nullptr;
                     Class && !isLibrary(*Class)) {
            Add(*Class);
            if (const auto *Instance =
                    dyn_cast<ClassTemplateSpecializationDecl>(Class))
              AddAll(Instance->getTemplateArgs().asArray());
          }
      };
  const TemplateArgumentList *Arguments =
      Kernel.getTemplateSpecializationArgs();
  if (!Arguments)
    return 0;
  Add(Kernel);
  AddAll(Arguments->asArray());
  return llvm::xxh3_64bits(Key);
}

Body Lowering::finish() {
  llvm::append_range(Prologue, Out.Blocks.front().Facts);
  Out.Blocks.front().Facts = std::move(Prologue);
  return std::move(Out);
}

std::optional<Body> Lowering::lower() {
  if (const auto *Global = dyn_cast<VarDecl>(&Subject)) {
    if (!lowerCFG(*Global->getAnyInitializer()))
      return std::nullopt;
    initialise(member(UnknownReg, Whole.field(*Global)), Global->getType(),
               *Global->getAnyInitializer(), Global);
    return finish();
  }
  const auto &Named = cast<FunctionDecl>(Subject);
  const FunctionDecl *Written = codeOf(Named);
  // Clang's CFG crashes on the invalid members of a class that is destroyed.
  const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Named);
  if (!Written || (Destructor && Destructor->getParent()->isInvalidDecl()))
    return std::nullopt;
  const bool Differs = differsOn(*Written, Out.Runs, Whole.Code);
  Whole.LacksOtherSide |= Differs;
  if (Differs && Written->hasAttr<CUDAHostAttr>() &&
      Written->hasAttr<CUDADeviceAttr>())
    return std::nullopt;
  const bool IsPattern = Written->isDependentContext();
  Out.IsPartial = Differs || IsPattern;
  Out.IsMain = Named.isMain();
  if (Written->hasAttr<CUDAGlobalAttr>()) {
    Out.Kernel = Whole.node(nullptr, Written);
    Out.Family = familyOf(*Written);
  }
  Out.HasOwnDefaultStream = hasOwnDefaultStream(AST);
  if (const auto *Limit = Written->getAttr<CUDALaunchBoundsAttr>();
      Limit && !IsPattern)
    if (const auto Threads =
            Limit->getMaxThreads()->getIntegerConstantExpr(AST)) {
      Out.MaxThreads = Threads->getExtValue();
      Out.Bounds = node(*Limit->getMaxThreads());
    }
  Function = IsPattern ? &Named : Written;
  enter();
  if (Out.Runs == Side::Device)
    PatternLowering(*this).addMentions(*Written->getBody());
  if (IsPattern) {
    PatternLowering(*this).addPattern(*Written);
    return finish();
  }
  if (!lowerCFG(*Function->getBody())) {
    Whole.Unlowered.push_back(Whole.function(Subject, Out.Runs));
    return std::nullopt;
  }
  if (const std::optional<Scalar> Holds =
          Whole.scalarOf(Function->getReturnType()))
    Out.Returned = load(Returned, *Holds);
  return finish();
}

void Lowering::enter() {
  const auto Argument = [this](unsigned Position, QualType T = {}) {
    const std::optional<Scalar> Holds = Whole.scalarOf(T);
    return define(ir::Argument{Position, Whole.parameter(*Function, Position),
                               Holds,
                               Holds == Scalar::Number && T->isIntegerType()});
  };
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Function)) {
    This = Argument(ThisPosition);
    if (Method->getParent()->isLambda())
      Method->getParent()->getCaptureFields(Captures, CapturedThis);
  }
  Returned = Whole.isScalar(Function->getReturnType())
                 ? local(Whole.node(nullptr, Function))
                 : Argument(ResultPosition);
  for (const auto [Index, Param] : llvm::enumerate(Function->parameters())) {
    const QualType T = Param->getType();
    const NodeId At = Whole.node(nullptr, Param);
    const Reg Given = Argument(FirstPosition + Index, T);
    const Reg Address = Whole.isScalar(T) ? local(At) : Given;
    Regs.Variables[Param] = Address;
    if (Whole.isScalar(T))
      put(Address, T, Given);
    if (!T->isReferenceType() && Whole.holdsPointers(T))
      Out.ByValue.push_back({Address, Whole.layoutOf(T), At});
  }
}

/// Leaves the exit as the block that takes further facts.
bool Lowering::lowerCFG(const Stmt &Code) {
  CFG::BuildOptions Options;
  Options.AddInitializers = Options.AddImplicitDtors = true;
  Options.AddTemporaryDtors = Options.AddCXXNewAllocator = true;
  Options.AddCXXDefaultInitExprInCtors = true;
  Options.AddEHEdges =
      findIn(&Code, [](const Stmt &S) { return isa<CXXTryStmt>(S); });
  Options.setAllAlwaysAdd();
  auto *Root = const_cast<Stmt *>(&Code);
  const std::unique_ptr<CFG> Graph =
      CFG::buildCFG(Function, Root, &AST, Options);
  if (!Graph)
    return false;
  Parents.emplace(Root);
  if (const auto *Constructor = dyn_cast_or_null<CXXConstructorDecl>(Function))
    for (const CXXCtorInitializer *Init : Constructor->inits()) {
      Expr *Value = Init->getInit();
      if (auto *Default = dyn_cast<CXXDefaultInitExpr>(Value))
        Value = Default->getExpr();
      Parents->addStmt(Value);
      Inits[Value] = Init;
    }

  std::vector<const CFGBlock *> Order;
  for (const CFGBlock *B : PostOrderCFGView(Graph.get()))
    if (B != &Graph->getExit())
      Order.push_back(B);
  Order.push_back(&Graph->getExit());
  llvm::DenseMap<const CFGBlock *, unsigned> Numbers;
  for (const auto [Number, B] : llvm::enumerate(Order))
    Numbers[B] = Number;
  for (const CFGBlock *B : Order) {
    if (B != Order.front())
      Out.Blocks.emplace_back();
    for (const CFGElement &Element : *B)
      lowerElement(Element);
    lowerEdges(*B, Numbers);
  }
  return true;
}

void Lowering::lowerElement(const CFGElement &Element) {
  if (const auto Statement = Element.getAs<CFGStmt>())
    lowerStatement(*Statement->getStmt());
  else if (const auto Init = Element.getAs<CFGInitializer>())
    lowerInitializer(*Init->getInitializer());
  else if (const auto New = Element.getAs<CFGNewAllocator>()) {
    const Reg Object = allocateNew(*New->getAllocatorExpr());
    Regs.OfExpressions[New->getAllocatorExpr()] = Object;
  } else if (const auto Destructor = Element.getAs<CFGImplicitDtor>())
    lowerDestructor(*Destructor);
}

void Lowering::lowerStatement(const Stmt &S) {
  if (isa<ReturnStmt>(S))
    Out.Blocks.back().Return = node(S);
  if (const auto *E = dyn_cast<Expr>(&S)) {
    const Reg Result = lowerExpr(*E);
    Regs.OfExpressions[E] = Result;
    for (const Store &Shown : Checked.lookup(E))
      emit(Shown);
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(&S)) {
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        lowerVariable(*Variable);
  } else if (const auto *Assembly = dyn_cast<AsmStmt>(&S)) {
    lowerAssembly(*Assembly);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(&S)) {
    if (Function && Return->getRetValue())
      initialise(Returned, Function->getReturnType(), *Return->getRetValue());
  }
}

void Lowering::lowerVariable(const VarDecl &D) {
  if (!D.getInit() || !D.hasLocalStorage())
    return;
  initialise(variable(D), D.getType(), *D.getInit());
  // Clang drops the configuration of a launch whose arguments do not compile.
  if (D.getType()->isRecordType() && D.isReferenced() &&
      Whole.Code.uses(D).empty() && plainName(D.getType()) == "dim3")
    lowerShape(*D.getInit(), nullptr, NoNode);
}

/// Whether the PTX \p S only computes its outputs, or reads a special register.
static bool isArithmetic(const AsmStmt &S, const ASTContext &AST) {
  const std::string Text = S.generateAsmString(AST);
  return S.getNumOutputs() > 0 && S.getNumClobbers() == 0 &&
         llvm::none_of(
             ArrayRef<StringRef>{"[", "bar", "sync", "cvta", "exit", "trap",
                                 "bra", "ctaid", "tid"},
             [&](StringRef Part) { return StringRef(Text).contains(Part); });
}

void Lowering::lowerAssembly(const AsmStmt &S) {
  Out.IsPartial |= Out.Runs == Side::Host;
  for (const Stmt *Child : const_cast<AsmStmt &>(S).Stmt::children())
    if (const auto *Operand = cast<Expr>(Child);
        Operand->isGLValue() || Operand->getType()->isPointerType())
      escape(reg(Operand), mayChange(*Operand), node(S));
  if (Out.Runs == Side::Device && !isArithmetic(S, AST)) {
    Out.HasAssembly = true;
    emit(Barrier{Barrier::Assembly, node(S)});
  }
}

void Lowering::lowerInitializer(const CXXCtorInitializer &Init) {
  const Expr *Value = Init.getInit();
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Value))
    Value = Default->getExpr();
  if (const FieldDecl *Field = Init.getAnyMember())
    initialise(initialised(Init), Field->getType(), *Value, Field);
}

void Lowering::lowerDestructor(const CFGImplicitDtor &Element) {
  if (const auto Automatic = Element.getAs<CFGAutomaticObjDtor>()) {
    const VarDecl &Variable = *Automatic->getVarDecl();
    const Stmt *End = Automatic->getTriggerStmt();
    if (!Variable.isNRVOVariable() && !isa<ParmVarDecl>(Variable))
      destroy(variable(Variable), Variable.getType(),
              Whole.node(nullptr, &Variable, End->getEndLoc()));
  } else if (const auto Temporary = Element.getAs<CFGTemporaryDtor>()) {
    const CXXBindTemporaryExpr &Bound = *Temporary->getBindTemporaryExpr();
    if (!Whole.isScalar(Bound.getType()) && !placeOf(Bound))
      destroy(reg(&Bound), Bound.getType(), Whole.node(&Bound));
  } else if (const auto Member = Element.getAs<CFGMemberDtor>()) {
    const FieldDecl &Field = *Member->getFieldDecl();
    destroy(member(This, Whole.field(Field)), Field.getType(),
            Whole.node(nullptr, &Field));
  } else if (const auto Base = Element.getAs<CFGBaseDtor>()) {
    const CXXBaseSpecifier &Written = *Base->getBaseSpecifier();
    destroy(This, Written.getType(),
            Whole.node(nullptr, nullptr, Written.getBeginLoc()));
  }
}

void Lowering::destroy(Reg Address, QualType T, NodeId At) {
  if (T->isArrayType())
    return destroy(offset(Address), pointeeOf(T), At);
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || Class->hasTrivialDestructor())
    return;
  if (!isLibrary(*Class)) {
    const CXXDestructorDecl *Destructor = Class->getDestructor();
    if (Destructor && (Destructor->hasBody() || Destructor->isUserProvided()))
      invoke(*Destructor, At, {{Address}});
  } else if (const auto Held = containerOf(T)) {
    emit(Free{load(member(Address, storageField(Held->Elements))),
              Event::Destroyed, At, Held->Elements});
  } else {
    destroyOwner(Address, T, At);
  }
}

} // namespace thrust_tidy::lower
