#include "lib/fix/view/Staging.h"
#include "lib/fix/Mentions.h"
#include "lib/fix/device/Streams.h"
#include "lib/fix/view/ViewType.h"
#include "lib/model/Containers.h"
#include "lib/source/Names.h"
#include "clang/Basic/CharInfo.h"

using namespace clang;

namespace thrust_tidy {

std::string nameFor(StringRef Text) {
  Text.consume_front("this->");
  std::string Name;
  for (const char C : Text)
    if (isAlphanumeric(C))
      Name += C;
    else if (!Name.empty() && Name.back() != '_')
      Name += '_';
  return StringRef(Name).rtrim('_').str();
}

const ValueDecl *rootOf(const Expr &E) {
  const Expr &Written = asWritten(E);
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Written))
    return Name->getDecl();
  if (const auto *Star = dyn_cast<UnaryOperator>(&Written))
    return Star->getOpcode() == UO_Deref ? rootOf(*Star->getSubExpr())
                                         : nullptr;
  const auto *Member = dyn_cast<MemberExpr>(&Written);
  if (!Member || !isa<FieldDecl>(Member->getMemberDecl()))
    return nullptr;
  return isa<CXXThisExpr>(asWritten(*Member->getBase()))
             ? Member->getMemberDecl()
             : rootOf(*Member->getBase());
}

/// Whether a copy of the bytes of a \p T would still point to host memory.
static bool holdsPointer(QualType T) {
  const Type *Base = T->getBaseElementTypeUnsafe();
  if (Base->isPointerType() || Base->isReferenceType())
    return true;
  const CXXRecordDecl *Class = Base->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return false;
  return llvm::any_of(
             Class->fields(),
             [](const FieldDecl *F) { return holdsPointer(F->getType()); }) ||
         llvm::any_of(Class->bases(), [](const CXXBaseSpecifier &B) {
           return holdsPointer(B.getType());
         });
}

HostRange rangeOfObject(EditBuilder &Edits, StringRef Text, QualType T) {
  const ASTContext &AST = Edits.context().AST;
  T = T.getNonReferenceType();
  const std::string Object =
      Text.starts_with("*") ? "(" + Text.str() + ")" : Text.str();
  HostRange Result;
  Result.Name = nameFor(Text);
  Result.ReadOnly = T.isConstant(AST);
  const std::optional<Container> Held = containerOf(T);
  QualType Element = T;
  if (Held || plainName(T) == "std::array") {
    Element = Held ? Held->Element : typeArgument(T, 0);
    if (const auto *Written = T->getAs<TemplateSpecializationType>();
        Written && !Held && !Written->isTypeAlias())
      Element = Written->template_arguments().front().getAsType();
    Result.Begin = Object + ".begin()";
    Result.End = Object + ".end()";
  } else if (T->isConstantArrayType()) {
    Element = AST.getAsArrayType(T)->getElementType();
    Result.Begin = Object;
    Result.End =
        Object + " + sizeof(" + Object + ") / sizeof(" + Object + "[0])";
  } else {
    Result.Single = true;
    Result.Begin = Text.starts_with("*") ? Text.substr(1).str() : "&" + Object;
    Result.End = Result.Begin + " + 1";
  }
  if (Element.isNull() || holdsPointer(Element))
    Edits.refuse("a copy of the elements would hold pointers");
  else
    Result.Holder = Held ? T : AST.getPointerType(Element);
  return Result;
}

static std::optional<HostRange> rangeOfExpr(EditBuilder &Edits, const Expr &E) {
  const Expr &Object = asWritten(E);
  if (!rootOf(Object))
    return std::nullopt;
  HostRange Result = rangeOfObject(Edits, Edits.text(Object), Object.getType());
  Result.Root = rootOf(Object);
  return Result;
}

/// Whether \p Variable is a local that keeps its first value.
static bool isFixed(EditContext &Context, const ValueDecl &Variable) {
  if (Variable.getType().isConstQualified() || isa<EnumConstantDecl>(Variable))
    return true;
  const auto *Local = dyn_cast<VarDecl>(&Variable);
  const FunctionDecl *Function = functionAt(Context, Variable.getLocation());
  return Local && Local->hasLocalStorage() && Function &&
         llvm::none_of(
             mentionsOf(Context, Variable, Function->getSourceRange()),
             [&](const TokenRun &P) {
               return mayWrite(Context, P, Variable.getType());
             });
}

/// Whether \p E has the same value at \p Use as where it is written.
static bool isStable(EditContext &Context, const Stmt &E, SourceLocation Use) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E)) {
    const ValueDecl &Variable = *Name->getDecl();
    const ValueDecl *Meant = Variable.getIdentifier()
                                 ? variableAt(Context, Variable.getName(), Use)
                                 : nullptr;
    return isFixed(Context, Variable) &&
           (!Meant || Meant->getLocation() == Variable.getLocation());
  }
  return !isa<CallExpr, MemberExpr, ArraySubscriptExpr>(E) &&
         llvm::all_of(E.children(), [&](const Stmt *Child) {
           return !Child || isStable(Context, *Child, Use);
         });
}

/// The number of elements that \p Allocation gives to \p Pointer, as text.
static std::optional<std::string> allocatedCount(EditBuilder &Edits,
                                                 const Expr &Allocation,
                                                 const VarDecl &Pointer,
                                                 SourceLocation Use) {
  const Expr *Source = Allocation.IgnoreParenCasts();
  const Expr *Size = nullptr;
  const auto *New = dyn_cast<CXXNewExpr>(Source);
  const auto *Call = dyn_cast<CallExpr>(Source);
  if (New && New->getNumPlacementArgs() == 0 && New->isArray())
    Size = New->getArraySize().value_or(nullptr);
  else if (Call && Call->getDirectCallee() && Call->getNumArgs() == 1 &&
           plainName(*Call->getDirectCallee()) == "malloc")
    Size = Call->getArg(0);
  if (!Size || !isStable(Edits.context(), *Size, Use))
    return std::nullopt;
  const std::string Text = isa<IntegerLiteral>(asWritten(*Size))
                               ? Edits.text(*Size)
                               : Edits.operand(*Size);
  return New ? Text : Text + " / sizeof(*" + Pointer.getNameAsString() + ")";
}

static std::optional<HostRange> rangeOfVariable(EditBuilder &Edits,
                                                const DeclRefExpr &Use) {
  EditContext &Context = Edits.context();
  const auto *Pointer = dyn_cast<VarDecl>(Use.getDecl());
  if (!Pointer || isa<ParmVarDecl>(Pointer) || !Pointer->getInit() ||
      !Pointer->isLocalVarDecl() || !isFixed(Context, *Pointer))
    return std::nullopt;
  const SourceLocation Loc = Context.SM.getExpansionLoc(Use.getLocation());
  const std::optional<std::string> Count =
      allocatedCount(Edits, *Pointer->getInit(), *Pointer, Loc);
  if (!Count) {
    std::optional<HostRange> Target =
        rangeOfPointer(Edits, *Pointer->getInit());
    const ValueDecl *Meant =
        Target ? variableAt(Context, Target->Root->getName(), Loc) : nullptr;
    if (!Meant || Meant->getLocation() != Target->Root->getLocation())
      return std::nullopt;
    return Target;
  }
  const std::string Name = Pointer->getNameAsString();
  HostRange Result =
      rangeOfObject(Edits, "*" + Name, Pointer->getType()->getPointeeType());
  Result.End = Name + " + " + *Count;
  Result.Single = false;
  Result.Root = Pointer;
  return Result;
}

std::optional<HostRange> rangeOfPointer(EditBuilder &Edits,
                                        const Expr &Pointer) {
  const Expr &E = asWritten(Pointer);
  if (E.getType()->isConstantArrayType())
    return rangeOfExpr(Edits, E);
  if (const auto *Name = dyn_cast<DeclRefExpr>(&E))
    return Name->getType()->isPointerType() ? rangeOfVariable(Edits, *Name)
                                            : std::nullopt;
  const auto IsSequence = [](const Expr &Object) {
    const QualType T = asWritten(Object).getType();
    const std::optional<Container> Held = containerOf(T);
    return T->isConstantArrayType() || plainName(T) == "std::array" ||
           (Held && Held->Elements == Space::Host && Held->Contiguous);
  };
  if (const auto *Method = dyn_cast<CXXMemberCallExpr>(&E)) {
    const Expr &Object = *Method->getImplicitObjectArgument();
    if (Method->getMethodDecl() &&
        Method->getMethodDecl()->getNameAsString() == "data" &&
        IsSequence(Object))
      return rangeOfExpr(Edits, Object);
    return std::nullopt;
  }
  if (const auto *Call = dyn_cast<CallExpr>(&E))
    if (Call->getDirectCallee() &&
        plainName(*Call->getDirectCallee()) == "thrust::raw_pointer_cast")
      return rangeOfPointer(Edits, *Call->getArg(0));
  const auto *Address = dyn_cast<UnaryOperator>(&E);
  if (!Address || Address->getOpcode() != UO_AddrOf)
    return std::nullopt;
  const Expr &Target = asWritten(*Address->getSubExpr());
  const Expr *Base = nullptr;
  const Expr *Index = nullptr;
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&Target))
    std::tie(Base, Index) = std::pair(Element->getBase(), Element->getIdx());
  else if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Target);
           Operator && Operator->getOperator() == OO_Subscript)
    std::tie(Base, Index) = std::pair(Operator->getArg(0), Operator->getArg(1));
  if (!Base)
    return IsSequence(Target) ? std::nullopt : rangeOfExpr(Edits, Target);
  const auto *Literal = dyn_cast<IntegerLiteral>(&asWritten(*Index));
  if (!Literal || Literal->getValue() != 0)
    return std::nullopt;
  return IsSequence(*Base) ? rangeOfExpr(Edits, *Base)
                           : rangeOfPointer(Edits, *Base);
}

static void addOnce(std::vector<std::string> &Lines, const Twine &Line) {
  if (!llvm::is_contained(Lines, Line.str()))
    Lines.push_back(Line.str());
}

std::string Staging::declare(StringRef Base, const Twine &Value) {
  std::string Name = Edits.freshName(Base, Site);
  addOnce(Before, "auto " + Name + " = " + Value + ";");
  return Name;
}

std::string Staging::moveUpload(const HostRange &Range) {
  if (Range.Holder.isNull())
    return "";
  if (mayBeCaptured(Edits.context(), Site))
    Edits.refuse("a device copy cannot be made while a graph is captured");
  std::string Element = spellElement(Edits, Range.Holder);
  const FunctionDecl *Function = Edits.context().code().function(Site);
  // The type may be that of one instantiation.
  if (Function &&
      (Function->isTemplateInstantiation() ||
       (Function->isDependentContext() && !Range.Holder->isDependentType())))
    Element = spellElementIn(Edits, Range.Holder, *Function);
  if (Element.empty()) {
    Edits.include(Site.getBeginLoc(), "iterator");
    Element = "typename std::iterator_traits<decltype(" + Range.End +
              ")>::value_type";
  }
  std::string Name = Edits.freshName("d_" + Range.Name, Site);
  Edits.include(Site.getBeginLoc(), "thrust/device_vector.h");
  addOnce(Before, "thrust::device_vector<" + Element + "> " + Name + "(" +
                      Range.Begin + ", " + Range.End + ");");
  return Name;
}

std::string Staging::upload(const HostRange &Range, bool CopyBack) {
  Edits.markUnsafe();
  Uploads = true;
  std::string Name = moveUpload(Range);
  if (CopyBack && !Range.ReadOnly) {
    Edits.include(Site.getBeginLoc(), "thrust/copy.h");
    addOnce(After, "thrust::copy(" + Name + ".begin(), " + Name + ".end(), " +
                       Range.Begin + ");");
  }
  return Name;
}

/// Whether the GPU is known to have finished when \p Run returns.
static bool waits(const Expr &Run) {
  const auto *Call = dyn_cast<CallExpr>(&Run);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return Callee && StringRef(plainName(*Callee)).starts_with("thrust::") &&
         !StringRef(plainName(*Callee)).contains("async") &&
         llvm::none_of(Call->arguments(), [](const Expr *Argument) {
           return StringRef(plainName(asWritten(*Argument).getType()))
               .contains("nosync");
         });
}

/// Whether the device is reset while a variable declared at \p Site lives.
static bool isResetLater(EditBuilder &Edits, const Stmt &Site) {
  const Stmt *Statement = Edits.statementOf(Site);
  const Stmt *Scope =
      Statement ? Edits.context().code().parent(*Statement) : nullptr;
  return isa_and_nonnull<CompoundStmt>(Scope) &&
         llvm::any_of(
             wordsReachedFrom(Edits.context(),
                              {Statement->getEndLoc(), Scope->getEndLoc()}),
             [](const TokenRun &W) { return W.text() == "cudaDeviceReset"; });
}

void Staging::insert(ArrayRef<const Expr *> Runs) {
  if (Before.empty())
    return;
  if (Uploads && isResetLater(Edits, Site))
    Edits.refuse("a device copy would be freed after 'cudaDeviceReset'");
  std::vector<std::string> AfterSite;
  for (const Expr *Run : Runs) {
    std::vector<std::string> Lines = After;
    if (!Lines.empty() && !waits(*Run))
      Lines.insert(Lines.begin(), "cudaDeviceSynchronize();");
    if (Edits.statementOf(*Run) == Edits.statementOf(Site))
      AfterSite = Lines;
    else
      Edits.insertStatements(*Run, {}, Lines);
  }
  Edits.insertStatements(Site, Before, AfterSite);
}

} // namespace thrust_tidy
