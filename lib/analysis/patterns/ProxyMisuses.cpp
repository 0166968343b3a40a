#include "lib/analysis/patterns/ProxyMisuses.h"
#include "lib/model/Containers.h"
#include "lib/source/Lexing.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace thrust_tidy {

using ProxyFault = ProxyMisuse::Kind;

QualType proxiedType(QualType T) {
  return plainName(T) == "thrust::device_reference" ? typeArgument(T, 0)
                                                    : QualType();
}

/// The element type if subscripts of \p T yield proxies; else null.
static QualType proxiedElement(QualType T) {
  if (T.isNull())
    return {};
  T = T.getNonReferenceType();
  const std::optional<Container> Held = containerOf(T);
  if (Held)
    return Held->Name == "thrust::device_vector" ? Held->Element : QualType();
  return plainName(T) == "thrust::device_ptr" ? typeArgument(T, 0) : QualType();
}

static bool isFollowedBy(const Expr &E, const ASTContext &AST,
                         std::initializer_list<tok::TokenKind> Kinds) {
  const std::optional<Word> Next = wordAfter(E.getEndLoc(), AST);
  return Next && llvm::is_contained(Kinds, Next->Kind);
}

/// Whether \p Method does nothing but change its object.
static bool onlySets(const CXXMethodDecl *Method) {
  return Method && !Method->isConst() &&
         Method->getReturnType()->isVoidType() &&
         !findIn(Method->getBody(),
                 [](const Stmt &S) { return isa<CallExpr>(S); }) &&
         findIn(Method->getBody(), [](const Stmt &S) {
           const auto *Binary = dyn_cast<BinaryOperator>(&S);
           const auto *Unary = dyn_cast<UnaryOperator>(&S);
           const Expr *Target =
               Binary && Binary->isAssignmentOp()         ? Binary->getLHS()
               : Unary && Unary->isIncrementDecrementOp() ? Unary->getSubExpr()
                                                          : nullptr;
           return Target && isa<MemberExpr>(asWritten(*Target));
         });
}

/// The statement that writes to \p Object, or a part of it, and yields nothing.
static const Expr *writeTo(const Expr &Object, const UserCode &Code) {
  for (const Expr *Part = &Object;;) {
    const auto *User = dyn_cast_or_null<Expr>(consumer(*Part, Code));
    if (!User)
      return nullptr;
    const Expr &Whole = Code.outermost(*Part);
    const auto *Operator = dyn_cast<CXXOperatorCallExpr>(User);
    if ((Operator ? Operator->getArg(0) : *User->child_begin()) != &Whole)
      return nullptr;
    const auto *Member = dyn_cast<MemberExpr>(User);
    if ((Member && !Member->isArrow()) ||
        (isa<ArraySubscriptExpr>(User) && Part->getType()->isArrayType()) ||
        (Operator && Operator->getOperator() == OO_Subscript &&
         StringRef(plainName(Part->getType())).ends_with("std::array"))) {
      Part = User;
      continue;
    }
    const auto *Binary = dyn_cast<BinaryOperator>(User);
    const auto *Unary = dyn_cast<UnaryOperator>(User);
    const auto *Call = dyn_cast<CXXMemberCallExpr>(User);
    const bool Writes =
        (Binary && Binary->isAssignmentOp()) ||
        (Unary && Unary->isIncrementDecrementOp()) ||
        (Operator && Operator->isAssignmentOp()) ||
        (Call && onlySets(Call->getMethodDecl())) ||
        (isa<RecoveryExpr>(User) && !Part->isLValue() &&
         isFollowedBy(Whole, Code.AST,
                      {tok::equal, tok::plusequal, tok::minusequal,
                       tok::starequal, tok::slashequal, tok::percentequal,
                       tok::ampequal, tok::pipeequal, tok::caretequal,
                       tok::lesslessequal, tok::greatergreaterequal,
                       tok::plusplus, tok::minusminus}));
    const Stmt *Next = consumer(*User, Code);
    return Writes && !isa_and_nonnull<Expr, DeclStmt, ReturnStmt>(Next)
               ? User
               : nullptr;
  }
}

/// Examines the copy of the element that converting \p Found's proxy makes.
static std::optional<ProxyMisuse>
examineCopy(ProxyMisuse Found, const Expr *Copy, const UserCode &Code) {
  while (isa_and_nonnull<ExplicitCastExpr, CXXConstructExpr>(
      consumer(*Copy, Code))) {
    Copy = cast<Expr>(consumer(*Copy, Code));
    if (!Code.AST.hasSameUnqualifiedType(Copy->getType(), Found.Element))
      return std::nullopt;
  }
  Found.Is = ProxyFault::WritesTemporary;
  Found.Copy = &Code.outermost(*Copy);
  if ((Found.Use = writeTo(*Copy, Code)))
    return Found;
  Found.Is = ProxyFault::WritesCopy;
  Found.Variable =
      dyn_cast_or_null<VarDecl>(Code.initialised(Code.outermost(*Copy)));
  if (!Found.Variable || !Found.Variable->isLocalVarDecl())
    return std::nullopt;
  const Expr *Latest = nullptr;
  for (const Expr *Name : Code.uses(*Found.Variable)) {
    const Expr *Write = writeTo(*Name, Code);
    // `p.x = p.x * 2` reads the copy only to write it.
    if (!Write && Latest && !encloses(Latest, *Name, Code))
      return std::nullopt;
    Latest = Write ? Write : Latest;
    Found.Use = Found.Use ? Found.Use : Write;
  }
  // In a loop that the copy outlasts, an earlier read may see a later write.
  for (const Stmt *S = Found.Use; S && !encloses(S, *Copy, Code);
       S = Code.parent(*S))
    if (isLoop(*S))
      return std::nullopt;
  return Found.Use ? std::optional(Found) : std::nullopt;
}

/// Whether a function that \p Broken may call wants an element by reference.
static const VarDecl *referenceParameter(const RecoveryExpr &Broken,
                                         const Expr &Argument, QualType Element,
                                         const ASTContext &AST) {
  const ArrayRef<const Expr *> Parts = Broken.subExpressions();
  const auto *Name = dyn_cast<UnresolvedLookupExpr>(Parts.front());
  const size_t Index = llvm::find(Parts, &Argument) - Parts.begin() - 1;
  if (!Name || Name->getNumDecls() != 1)
    return nullptr;
  const auto *F = dyn_cast<FunctionDecl>(*Name->decls_begin());
  return F && Index < F->getNumParams() &&
                 AST.hasSameType(F->getParamDecl(Index)->getType(),
                                 AST.getLValueReferenceType(Element))
             ? F->getParamDecl(Index)
             : nullptr;
}

static std::optional<ProxyMisuse> examine(const Expr &Proxy, QualType Element,
                                          const UserCode &Code) {
  const Expr *Passed = &Proxy;
  // A named proxy is copied when it is passed.
  if (const auto *Copy =
          dyn_cast_or_null<CXXConstructExpr>(consumer(Proxy, Code));
      Copy && &asWritten(*Copy) == &Proxy)
    Passed = Copy;
  const Expr &Whole = Code.outermost(*Passed);
  const auto *User = dyn_cast_or_null<Expr>(Code.parent(Whole));
  ProxyMisuse Found{ProxyFault::Member, Proxy.getSourceRange(), &Proxy, Element,
                    User};
  if (const auto *Member = dyn_cast_or_null<MemberExpr>(User))
    return isa<CXXConversionDecl>(Member->getMemberDecl()) &&
                   Code.parent(*Member)
               ? examineCopy(Found, cast<Expr>(Code.parent(*Member)), Code)
               : std::nullopt;
  if (const auto *Call = dyn_cast_or_null<CallExpr>(User)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    const ArrayRef<const Expr *> Arguments = argumentsOf(*Call);
    Found.Is = ProxyFault::Variadic;
    return Callee && Callee->isVariadic() &&
                   Arguments.size() > Callee->getNumParams() &&
                   llvm::is_contained(
                       Arguments.drop_front(Callee->getNumParams()), &Whole)
               ? std::optional(Found)
               : std::nullopt;
  }
  // In device code the container is the mistake, and its repair ends this one.
  const auto *Broken = dyn_cast_or_null<RecoveryExpr>(User);
  if (!Broken ||
      (isDeviceCode(Proxy, Code) && findIn(&Proxy, [](const Stmt &S) {
         return isa<Expr>(S) && containerOf(cast<Expr>(S).getType());
       })))
    return std::nullopt;
  if (Broken->getBeginLoc() == Whole.getBeginLoc() &&
      isFollowedBy(Whole, Code.AST, {tok::period, tok::arrow}))
    return Found;
  Found.Is = ProxyFault::BindsReference;
  Found.Variable =
      dyn_cast_or_null<VarDecl>(Code.initialised(Code.outermost(*Broken)));
  if (!Found.Variable || Broken->subExpressions().size() > 1)
    Found.Variable = referenceParameter(*Broken, Whole, Element, Code.AST);
  return Found.Variable && Found.Variable->getType()->isLValueReferenceType() &&
                 !Found.Variable->getType()->getPointeeType().isConstQualified()
             ? std::optional(Found)
             : std::nullopt;
}

/// The declaration that \p Name finds at \p Loc in \p F, if it has proxies.
static QualType elementOfName(StringRef Name, SourceLocation Loc,
                              const FunctionDecl &F,
                              ArrayRef<const DeclaratorDecl *> Variables) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&F);
  const DeclaratorDecl *Nearest = nullptr;
  for (const DeclaratorDecl *D : Variables) {
    if (D->getName() != Name)
      continue;
    const DeclContext *Scope = D->getDeclContext();
    if (Scope == &F ? D->getLocation() < Loc
                    : !Nearest && (Scope->isFileContext() ||
                                   (Method && Scope == Method->getParent())))
      Nearest = D;
  }
  return Nearest ? proxiedElement(Nearest->getType()) : QualType();
}

/// Reads the text of \p F for `v[i][j]`, which leaves no trace in the AST, and
/// in a template also for `v[i].x`, which no instantiation survives.
static void scanText(const FunctionDecl &F,
                     ArrayRef<const DeclaratorDecl *> Variables,
                     const UserCode &Code, std::vector<ProxyMisuse> &Found) {
  const SourceManager &SM = Code.AST.getSourceManager();
  const SourceRange Body = F.getBody()->getSourceRange();
  if (Body.getBegin().isMacroID() || Body.getEnd().isMacroID() ||
      isMarkedForDevice(F))
    return;
  const auto [File, Offset] = SM.getDecomposedLoc(Body.getBegin());
  std::vector<Word> Words =
      lexWords(File, Code.AST, Offset, SM.getFileOffset(Body.getEnd()));
  // Text that the preprocessor may have skipped proves nothing.
  Words.erase(std::adjacent_find(Words.begin(), Words.end(),
                                 [](const Word &Sign, const Word &Name) {
                                   return Sign.is(tok::hash) &&
                                          Name.Text.starts_with("if");
                                 }),
              Words.end());
  for (size_t I = 1; I + 1 < Words.size(); ++I) {
    if (!Words[I].is(tok::raw_identifier) || !Words[I + 1].is(tok::l_square) ||
        Words[I - 1].is(tok::period, tok::arrow, tok::coloncolon))
      continue;
    const size_t Close = closingBracket(Words, I + 1).value_or(Words.size());
    if (Close + 2 >= Words.size())
      continue;
    const bool Member =
        Words[Close + 1].is(tok::period) && F.isDependentContext() &&
        Words[Close + 2].is(tok::raw_identifier) &&
        !llvm::is_contained({"swap", "operator"}, Words[Close + 2].Text);
    if (!Member && !Words[Close + 1].is(tok::l_square))
      continue;
    const SourceLocation Loc = Words[I].Loc;
    const QualType Element = elementOfName(Words[I].Text, Loc, F, Variables);
    // A proxy of a pointer converts to it, and what survives has other types.
    if (Element.isNull() || Element->isPointerType() || containerOf(Element) ||
        findIn(F.getBody(), [&](const Stmt &S) {
          return isa<DeclRefExpr, MemberExpr>(S) &&
                 SM.getFileLoc(cast<Expr>(S).getExprLoc()) == Loc &&
                 proxiedElement(cast<Expr>(S).getType()).isNull();
        }))
      continue;
    Found.push_back({Member ? ProxyFault::Member : ProxyFault::Subscript,
                     {Loc, Words[Close].Loc},
                     nullptr,
                     Element});
    Found.back().Body = F.getBody();
  }
}

std::vector<ProxyMisuse> findProxyMisuses(const UserCode &Code) {
  std::vector<ProxyMisuse> Found;
  for (const Expr *E : all<Expr>(Code))
    if (isa<CallExpr, DeclRefExpr>(E))
      if (const QualType Element = proxiedType(E->getType()); !Element.isNull())
        if (const auto One = examine(*E, Element.getUnqualifiedType(), Code))
          Found.push_back(*One);
  const auto Variables =
      llvm::filter_to_vector(Code.variables(), [](const DeclaratorDecl *D) {
        return D->getIdentifier();
      });
  if (llvm::any_of(Variables, [](const DeclaratorDecl *D) {
        return !proxiedElement(D->getType()).isNull();
      }))
    for (const FunctionDecl *F : Code.functions())
      if (F->doesThisDeclarationHaveABody() && F->getBody() &&
          !F->isTemplateInstantiation())
        scanText(*F, Variables, Code, Found);
  return Found;
}

} // namespace thrust_tidy
