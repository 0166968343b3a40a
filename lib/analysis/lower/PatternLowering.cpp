#include "lib/analysis/lower/PatternLowering.h"
#include "lib/source/Lexing.h"
#include "lib/source/Names.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace thrust_tidy::lower {

const FunctionDecl *codeOf(const FunctionDecl &F) {
  const FunctionDecl *Code = nullptr;
  if (F.hasBody(Code) && Code->getBody())
    return Code;
  if (!isa<CXXMethodDecl>(F) || isa<CXXConstructorDecl, CXXDestructorDecl>(F))
    return nullptr;
  const FunctionDecl *Pattern = F.getTemplateInstantiationPattern();
  if (const FunctionTemplateDecl *Template = F.getDescribedFunctionTemplate())
    if (const auto *From = Template->getInstantiatedFromMemberTemplate())
      Pattern = From->getTemplatedDecl();
  return Pattern && Pattern != &F ? codeOf(*Pattern) : nullptr;
}

/// The members of \p T, or of its nearest base, with the name \p Name.
static SmallVector<const NamedDecl *> lookup(QualType T, DeclarationName Name) {
  const CXXRecordDecl *Class = T.isNull() ? nullptr : T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || T->isDependentType())
    return {};
  auto Found = llvm::to_vector_of<const NamedDecl *>(
      Class->getDefinition()->lookup(Name));
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (Found.empty())
      Found = lookup(Base.getType(), Name);
  return Found;
}

PatternLowering::Item PatternLowering::field(Reg Object,
                                             const FieldDecl &Field) {
  const Reg Address = Into.member(Object, Into.Whole.field(Field));
  const QualType T = Field.getType();
  return {T->isReferenceType() ? Into.load(Address) : Address,
          T.getNonReferenceType(), true};
}

/// `*this`.
PatternLowering::Item PatternLowering::self() {
  if (const FieldDecl *Captured = Into.CapturedThis) {
    const QualType T = Captured->getType();
    return {Into.thisPointer(), T->isPointerType() ? T->getPointeeType() : T,
            true};
  }
  const auto *Method = dyn_cast<CXXMethodDecl>(Into.Function);
  if (!Method || Method->isStatic())
    return {};
  return {Into.This, Method->getThisType()->getPointeeType(), true};
}

PatternLowering::Item PatternLowering::member(Item Object,
                                              DeclarationName Name) {
  const SmallVector<const NamedDecl *> Found = lookup(Object.T, Name);
  const auto *Field = Found.empty() ? nullptr : dyn_cast<FieldDecl>(Found[0]);
  return Field && Object.IsPlace ? field(Object.R, *Field) : Item();
}

/// Without \p At it only follows the pointer.
PatternLowering::Item PatternLowering::read(Item Operand, const Stmt *At) {
  if (!Operand.IsPlace)
    return Operand;
  if (Operand.T->isArrayType())
    return {Into.offset(Operand.R), Operand.T};
  if (At)
    Into.use(UseKind::Access, Operand.R, Into.ownSpace(), Into.Whole.node(At));
  if (!Into.Whole.isScalar(Operand.T))
    return Operand;
  return {Into.load(Operand.R,
                    Into.Whole.scalarOf(Operand.T).value_or(Scalar::Pointer)),
          Operand.T};
}

PatternLowering::Item PatternLowering::dereference(Item Pointer,
                                                   const Stmt *At) {
  const QualType Element = pointeeOf(Pointer.T);
  if (Element.isNull() || (Into.Out.Runs == Side::Host && isHandle(Pointer.T)))
    return {};
  return {Into.offset(read(Pointer, At).R), Element, true};
}

std::optional<std::pair<PatternLowering::Item, DeclarationName>>
PatternLowering::memberOf(const Expr &E) {
  const auto Of = [&](const auto &Member, DeclarationName Name) {
    if (Member.isImplicitAccess())
      return std::pair(self(), Name);
    const Item Base = evaluate(Member.getBase());
    return std::pair(Member.isArrow() ? dereference(Base, &E) : Base, Name);
  };
  if (const auto *Member = dyn_cast<MemberExpr>(&E))
    return Of(*Member, Member->getMemberDecl()->getDeclName());
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(&E))
    return Of(*Member, Member->getMember());
  if (const auto *Member = dyn_cast<UnresolvedMemberExpr>(&E))
    return Of(*Member, Member->getMemberName());
  return std::nullopt;
}

Reg PatternLowering::invoke(const FunctionDecl &Callee, Reg Object,
                            const Expr &At, ArrayRef<const Expr *> Args) {
  const NodeId Node = Into.Whole.node(&At, &Callee);
  const std::optional<Signature> &Roles = Into.Whole.signatureOf(Callee);
  SmallVector<Passed, 0> Arguments{{Object, Node}, {}};
  for (const auto [Index, Arg] : llvm::enumerate(Args)) {
    const bool Binds = Index < Callee.getNumParams() &&
                       Callee.getParamDecl(Index)->getType()->isReferenceType();
    const Item Given = Binds ? evaluate(Arg) : read(evaluate(Arg), Arg);
    Arguments.push_back({Binds && !Given.IsPlace ? UnknownReg : Given.R, Node});
    if (Roles && Roles->find(Role::Data) == Index)
      read(dereference(Given, Arg), Arg);
  }
  return isLibrary(Callee) ? UnknownReg
                           : Into.invoke(Callee, Node, std::move(Arguments));
}

PatternLowering::Item PatternLowering::callMember(Item Object,
                                                  DeclarationName Name,
                                                  const Expr &At,
                                                  ArrayRef<const Expr *> Args) {
  if (!Object.T.isNull() && containerOf(Object.T)) {
    if (Into.Out.Runs == Side::Device)
      Into.use(UseKind::Container, Object.R, Space::Device,
               Into.Whole.node(&At));
  } else if (const auto Found = lookup(Object.T, Name);
             !Found.empty() && Found[0]->getAsFunction() &&
             llvm::all_of(Found, [&](const NamedDecl *Overload) {
               return Overload->getAsFunction() &&
                      Overload->getAsFunction()->getNumParams() ==
                          Found[0]->getAsFunction()->getNumParams();
             })) {
    const FunctionDecl &Callee = *Found[0]->getAsFunction();
    const Reg Result = invoke(Callee, Object.R, At, Args);
    const QualType T = Callee.getReturnType();
    return T->isDependentType() || !Into.Whole.isScalar(T)
               ? Item()
               : Item{Result, T.getNonReferenceType(), T->isReferenceType()};
  }
  for (const Expr *Arg : Args)
    read(evaluate(Arg), Arg);
  return {};
}

PatternLowering::Item PatternLowering::call(const CallExpr &E) {
  ArrayRef<const Expr *> Args(E.getArgs(), E.getNumArgs());
  DeclarationNameTable &Names = Into.AST.DeclarationNames;
  const Expr &Callee = *E.getCallee()->IgnoreParenImpCasts();
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&E)) {
    const OverloadedOperatorKind Kind = Operator->getOperator();
    const Item First = evaluate(Args.front());
    Args = Args.drop_front();
    if (Kind == OO_Amp && Args.empty() && First.IsPlace)
      return {First.R, Into.AST.getPointerType(First.T)};
    if (pointeeOf(First.T).isNull() &&
        (Kind == OO_Call || Kind == OO_Subscript))
      return callMember(First, Names.getCXXOperatorName(Kind), E, Args);
    for (const Expr *Arg : Args)
      read(evaluate(Arg), Arg);
    if (Kind == OO_Subscript || (Kind == OO_Star && Args.empty()))
      return dereference(First, &E);
    const Item Value = read(First, &E);
    return Kind == OO_Plus || Kind == OO_Arrow ? Value : Item();
  }
  if (const auto Member = memberOf(Callee)) {
    if (const Item Functor = member(Member->first, Member->second);
        Functor.IsPlace)
      return callMember(Functor, Names.getCXXOperatorName(OO_Call), E, Args);
    return callMember(Member->first, Member->second, E, Args);
  }
  const FunctionDecl *Function = E.getDirectCallee();
  if (const auto *Set = dyn_cast<UnresolvedLookupExpr>(&Callee);
      Set && Set->getNumDecls() > 0) {
    const auto *First = dyn_cast<FunctionDecl>(*Set->decls_begin());
    if (First && (Set->getNumDecls() == 1 || isLibrary(*First)))
      Function = First;
  }
  if (!Function)
    return callMember(evaluate(&Callee), Names.getCXXOperatorName(OO_Call), E,
                      Args);
  invoke(*Function, UnknownReg, E, Args);
  return {};
}

void PatternLowering::declare(const VarDecl &Variable) {
  const Item Value = evaluate(Variable.getInit());
  const Item Held = Variable.getType()->isReferenceType()
                        ? Value
                        : read(Value, Variable.getInit());
  if (Variable.getType()->isReferenceType() || !Held.IsPlace)
    Aliases[&Variable] = Held;
}

PatternLowering::Item PatternLowering::evaluate(const Stmt *S) {
  if (!S || isa<UnaryExprOrTypeTraitExpr, LambdaExpr>(S))
    return {};
  if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        declare(*Variable);
    return {};
  }
  if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
    const Item Value = evaluate(Return->getRetValue());
    const Reg Result = Into.Function->getReturnType()->isReferenceType()
                           ? Value.R
                           : read(Value, Return->getRetValue()).R;
    Into.Out.Returned =
        Into.define(Select{UnknownReg, Into.Out.Returned, Result});
    return {};
  }
  if (const auto *E = dyn_cast<Expr>(S)) {
    if (const Expr *Bare = E->IgnoreParenImpCasts(); Bare != E)
      return evaluate(Bare);
    if (const auto Member = memberOf(*E))
      return member(Member->first, Member->second);
  }
  if (isa<CXXThisExpr>(S)) {
    const Item Object = self();
    return Object.IsPlace ? Item{Object.R, Into.AST.getPointerType(Object.T)}
                          : Item();
  }
  if (const auto *Name = dyn_cast<DeclRefExpr>(S)) {
    const FieldDecl *Capture = Into.Captures.lookup(Name->getDecl());
    return Capture ? field(Into.This, *Capture)
                   : Aliases.lookup(Name->getDecl());
  }
  if (const auto *Call = dyn_cast<CallExpr>(S))
    return call(*Call);
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(S)) {
    const Item Base = evaluate(Subscript->getLHS());
    if (pointeeOf(Base.T).isNull())
      return callMember(
          Base, Into.AST.DeclarationNames.getCXXOperatorName(OO_Subscript),
          *Subscript, Subscript->getRHS());
    read(evaluate(Subscript->getRHS()), Subscript->getRHS());
    return dereference(Base, S);
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(S)) {
    const Item Operand = evaluate(Unary->getSubExpr());
    if (Unary->getOpcode() == UO_Deref)
      return dereference(Operand, S);
    if (Unary->getOpcode() == UO_AddrOf && Operand.IsPlace)
      return {Operand.R, Into.AST.getPointerType(Operand.T)};
    return read(Operand, S);
  }
  const auto *Binary = dyn_cast<BinaryOperator>(S);
  if (Binary && Binary->getOpcode() == BO_Assign)
    if (const auto *Name = dyn_cast<DeclRefExpr>(Binary->getLHS());
        Name && !Name->getDecl()->getType()->isReferenceType())
      Aliases.erase(Name->getDecl());
  Item Pointer;
  for (const Stmt *Child : S->children())
    if (const Item Value = read(evaluate(Child), Child);
        !pointeeOf(Value.T).isNull())
      Pointer = Value;
  return (Binary && Binary->isAdditiveOp()) || isa<ExplicitCastExpr>(S)
             ? Pointer
             : Item();
}

void PatternLowering::addPattern(const FunctionDecl &Pattern) {
  for (const auto [Written, Actual] :
       llvm::zip(Pattern.parameters(), Into.Function->parameters())) {
    const QualType T = Actual->getType();
    if (const Reg Address = Into.Regs.Variables.lookup(Actual);
        !T->isDependentType())
      Aliases[Written] = {T->isReferenceType() ? Into.load(Address) : Address,
                          T.getNonReferenceType(), true};
  }
  Into.Out.Returned = NullReg;
  evaluate(Pattern.getBody());
}

void PatternLowering::addMentions(const Stmt &Code) {
  ASTContext &AST = Into.AST;
  const SourceManager &SM = AST.getSourceManager();
  if (!isa<CXXMethodDecl>(Into.Function) || Code.getSourceRange().isInvalid())
    return;
  llvm::StringMap<const FieldDecl *> Captured;
  for (const auto &[Variable, Field] : Into.Captures)
    Captured[Variable->getName()] = Field;
  const auto [File, Begin] =
      SM.getDecomposedLoc(SM.getFileLoc(Code.getBeginLoc()));
  const unsigned End = SM.getFileOffset(SM.getFileLoc(Code.getEndLoc()));
  const StringRef Text = SM.getBufferData(File);
  if (End > Text.size() || Text.slice(Begin, End).contains("#if"))
    return;
  const Item Self = self();
  Item Current;
  Word Previous{};
  // Where the `(*` before the current names is.
  SourceLocation Star;
  for (const Word &Next : lexWords(File, AST, Begin, End)) {
    // Only a container that is subscripted or has a member named is used.
    const bool IsStarred = Next.is(tok::r_paren) && Star.isValid() &&
                           AST.getDiagnostics().hasErrorOccurred();
    if ((Next.is(tok::arrow, tok::l_square) || IsStarred) &&
        !Current.T.isNull() && Current.T->isPointerType())
      Current = dereference(Current, nullptr);
    if (Next.is(tok::arrow, tok::period, tok::l_square, tok::r_paren) &&
        Current.IsPlace && containerOf(Current.T))
      Into.use(
          UseKind::Container, std::exchange(Current, {}).R, Space::Device,
          Into.Whole.node(nullptr, nullptr, IsStarred ? Star : Previous.Loc));
    if (!Next.is(tok::raw_identifier, tok::arrow, tok::period))
      std::tie(Current, Star) =
          std::pair(Item(), Next.is(tok::star) && Previous.is(tok::l_paren)
                                ? Previous.Loc
                                : SourceLocation());
    else if (Next.is(tok::raw_identifier) &&
             Previous.is(tok::arrow, tok::period))
      Current = member(Current, &AST.Idents.get(Next.Text));
    else if (const FieldDecl *Field = Captured.lookup(Next.Text))
      Current = field(Into.This, *Field);
    else if (Next.is(tok::raw_identifier))
      Current =
          Next.Text == "this" ? Self : member(Self, &AST.Idents.get(Next.Text));
    Previous = Next;
  }
}

} // namespace thrust_tidy::lower
