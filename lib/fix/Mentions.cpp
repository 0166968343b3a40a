#include "lib/fix/Mentions.h"
#include "lib/model/Containers.h"
#include "lib/source/Names.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace thrust_tidy {

ArrayRef<Word> wordsOf(EditContext &Context, SourceRange Range) {
  if (Range.isInvalid())
    return {};
  return Context.Files.wordsIn(Context.SM.getExpansionRange(Range));
}

bool contains(const SourceManager &SM, SourceRange Range, SourceLocation Loc) {
  if (Range.isInvalid() || Loc.isInvalid())
    return false;
  const CharSourceRange Text = SM.getExpansionRange(Range);
  Loc = SM.getExpansionLoc(Loc);
  return Text.getBegin() <= Loc && Loc <= Text.getEnd();
}

std::string lineOf(const SourceManager &SM, SourceLocation Loc) {
  return "line " + std::to_string(SM.getExpansionLineNumber(Loc));
}

const FunctionDecl *functionAt(EditContext &Context, SourceLocation Loc) {
  // A local class's methods come after the function that holds them.
  for (const FunctionDecl *F : llvm::reverse(Context.code().functions())) {
    const auto *Method = dyn_cast<CXXMethodDecl>(F);
    if (F->doesThisDeclarationHaveABody() && !F->isTemplateInstantiation() &&
        !(Method && Method->getParent()->isLambda()) &&
        contains(Context.SM, F->getSourceRange(), Loc))
      return F;
  }
  return nullptr;
}

const NamedDecl *memberNamed(QualType T, StringRef Name) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (const auto *Dependent = T->getAs<TemplateSpecializationType>();
      Dependent && !Class)
    if (const auto *Template = dyn_cast_or_null<ClassTemplateDecl>(
            Dependent->getTemplateName().getAsTemplateDecl()))
      Class = Template->getTemplatedDecl();
  if (!Class || !Class->hasDefinition())
    return nullptr;
  Class = Class->getDefinition();
  const auto Found = Class->lookup(&Class->getASTContext().Idents.get(Name));
  if (!Found.empty())
    return Found.front();
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (!Base.getType()->isDependentType())
      if (const NamedDecl *Inherited = memberNamed(Base.getType(), Name))
        return Inherited;
  return nullptr;
}

const ValueDecl *variableAt(EditContext &Context, StringRef Name,
                            SourceLocation Loc) {
  const SourceManager &SM = Context.SM;
  const ValueDecl *Result = nullptr;
  const auto Consider = [&](const Decl *D) {
    const auto *Variable = dyn_cast_or_null<ValueDecl>(D);
    if (Variable && Variable->getIdentifier() && Variable->getName() == Name &&
        !SM.isBeforeInTranslationUnit(
            Loc, SM.getExpansionLoc(Variable->getLocation())))
      Result = Variable;
  };
  llvm::for_each(Context.code().named(Name), Consider);
  const FunctionDecl *Function = functionAt(Context, Loc);
  if (!Function)
    return Result;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Function))
    if (const NamedDecl *Member = memberNamed(
            Context.AST.getTypeDeclType(cast<TypeDecl>(Method->getParent())),
            Name))
      Result = dyn_cast<ValueDecl>(Member);
  llvm::for_each(Function->parameters(), Consider);
  for (const Stmt *Scope = Function->getBody(); Scope;) {
    if (const auto *Lambda = dyn_cast<LambdaExpr>(Scope)) {
      for (const LambdaCapture &Capture : Lambda->captures())
        if (Lambda->isInitCapture(&Capture) &&
            contains(SM, Lambda->getBody()->getSourceRange(), Loc))
          Consider(Capture.getCapturedVar());
      llvm::for_each(Lambda->getCallOperator()->parameters(), Consider);
    }
    const Stmt *Inner = nullptr;
    for (const Stmt *Child : Scope->children()) {
      if (const auto *Declarations = dyn_cast_or_null<DeclStmt>(Child))
        llvm::for_each(Declarations->decls(), Consider);
      if (Child && contains(SM, Child->getSourceRange(), Loc))
        Inner = Child;
    }
    Scope = Inner;
  }
  return Result;
}

std::vector<const FunctionDecl *> calleesOf(EditContext &Context,
                                            const CallAround &Call) {
  std::vector<const FunctionDecl *> Result;
  for (const FunctionDecl *F : Context.code().functions())
    if (F->getIdentifier() && F->getName() == Call.Callee.text() &&
        F->isFirstDecl() && !F->isTemplateInstantiation() &&
        Call.Index < F->getNumParams())
      Result.push_back(F->getDefinition() ? F->getDefinition() : F);
  // The commas of a template's arguments may have been counted too.
  const auto Differs = [&](const FunctionDecl *F) {
    return !F->isVariadic() && !F->parameters().back()->isParameterPack() &&
           (Call.Arguments < F->getMinRequiredArguments() ||
            Call.Arguments > F->getNumParams());
  };
  if (!llvm::all_of(Result, Differs))
    llvm::erase_if(Result, Differs);
  return Result;
}

/// The replacement list of each of the user's macros called \p Name, without
/// its parameters.
static std::vector<TokenRun> macroWords(UserFiles &Files, StringRef Name) {
  std::vector<TokenRun> Result;
  for (const SourceLocation Loc : Files.mentions(Name)) {
    const TokenRun Macro(Files, Loc);
    if (Macro.before() != "define" || Macro.before(2) != "#")
      continue;
    const ArrayRef<Word> Rest = Files.wordsFrom(Loc).drop_front().take_until(
        [](const Word &W) { return W.StartsLine; });
    ArrayRef<Word> Parameters;
    if (Macro.after() == "(" && Rest.begin()->Loc == Macro.range().getEnd())
      Parameters = Macro.withBrackets().words().drop_front();
    for (const Word &W : Rest)
      if (llvm::none_of(Parameters,
                        [&](const Word &P) { return P.Text == W.Text; }))
        Result.emplace_back(Files, W.Loc);
  }
  return Result;
}

std::vector<TokenRun> wordsReachedFrom(EditContext &Context,
                                       SourceRange Range) {
  std::vector<TokenRun> Result;
  for (const Word &W : wordsOf(Context, Range))
    Result.emplace_back(Context.Files, W.Loc);
  llvm::StringSet<> Seen;
  for (size_t I = 0; I < Result.size(); ++I)
    if (Seen.insert(Result[I].text()).second)
      llvm::append_range(Result, macroWords(Context.Files, Result[I].text()));
  return Result;
}

std::vector<TokenRun> mentionsOf(EditContext &Context,
                                 const ValueDecl &Variable, SourceRange Range) {
  std::vector<TokenRun> Result;
  if (!Variable.getIdentifier())
    return Result;
  for (const TokenRun &Name : wordsReachedFrom(Context, Range)) {
    if (Name.text() != Variable.getName() ||
        Name.location() == Variable.getLocation())
      continue;
    if (llvm::is_contained({".", "->", "::"}, Name.before())) {
      if (Name.before(2) == "this" && isa<FieldDecl>(Variable))
        Result.push_back(Name.grown(2, 0));
      continue;
    }
    const ValueDecl *Meant =
        contains(Context.SM, Range, Name.location())
            ? variableAt(Context, Name.text(), Name.location())
            : nullptr;
    if (!Meant || Meant->getLocation() == Variable.getLocation())
      Result.push_back(Name);
  }
  return Result;
}

/// Whether \p Place initialises a reference through which it can be written.
static bool bindsReference(const TokenRun &Place) {
  if ((Place.before() != "=" && Place.before() != ":") ||
      (Place.before(3) != "&" && Place.before(3) != "&&"))
    return false;
  return Place.before(4) != "const" && Place.before(5) != "const";
}

static bool calleeMayWrite(EditContext &Context, const TokenRun &Argument,
                           bool Through) {
  const std::optional<CallAround> Call = callAround(Context.Files, Argument);
  if (!Call)
    return Through;
  const StringRef Name = Call->Callee.text();
  const std::vector<const FunctionDecl *> Callees = calleesOf(Context, *Call);
  if (Callees.empty())
    return Through ||
           llvm::is_contained({"swap", "tie", "ref", "move"}, Name) ||
           llvm::any_of(macroWords(Context.Files, Name), [](const TokenRun &W) {
             return isAssignment(W.text());
           });
  return llvm::any_of(Callees, [&](const FunctionDecl *F) {
    const QualType T = F->getParamDecl(Call->Index)->getType();
    if (Through ? !T->isPointerType() : !T->isReferenceType())
      return Through;
    return !T->getPointeeType().isConstQualified();
  });
}

bool mayWriteThrough(EditContext &Context, TokenRun Pointer, QualType T) {
  if (T.isConstQualified())
    return false;
  Pointer = Pointer.withParentheses();
  if (Pointer.after() == "[")
    return mayWrite(Context, Pointer.withBrackets(), T);
  if (Pointer.after() == "->")
    return mayWrite(Context, Pointer, T);
  if (Pointer.followsUnary("*"))
    return mayWrite(Context, Pointer.grown(1, 0), T);
  return calleeMayWrite(Context, Pointer, true);
}

static bool mayWriteMember(EditContext &Context, const TokenRun &Place,
                           QualType T) {
  const StringRef Name = Place.after(2);
  if (const std::optional<Container> Held = containerOf(T)) {
    if (llvm::is_contained({"at", "front", "back"}, Name))
      return mayWrite(Context, Place.grown(0, 2).withBrackets(), Held->Element);
    return !llvm::is_contained({"size", "empty", "cbegin", "cend"}, Name);
  }
  const NamedDecl *Member = memberNamed(T, Name);
  if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Member))
    return !Method->isConst();
  const auto *Field = dyn_cast_or_null<FieldDecl>(Member);
  return (!Field && Place.after(3) == "(") ||
         mayWrite(Context, Place.grown(0, 2),
                  Field ? Field->getType() : Context.AST.DependentTy);
}

bool mayWrite(EditContext &Context, TokenRun Place, QualType T) {
  T = T.isNull() ? Context.AST.DependentTy : T.getNonReferenceType();
  if (T.isConstQualified())
    return false;
  Place = Place.withParentheses();
  const bool Pointer = T->isPointerType() || !devicePointee(T).isNull() ||
                       !findBase(T, "thrust::iterator_facade").isNull();
  if (Pointer &&
      (Place.after() == "[" || Place.after() == "->" || Place.after() == "." ||
       (Place.followsUnary("*") && Place.after() != "++" &&
        Place.after() != "--")))
    return false;
  if (Place.after() == "." || Place.after() == "->")
    return mayWriteMember(Context, Place, T);
  if (const ArrayType *Array = Context.AST.getAsArrayType(T))
    return mayWriteThrough(Context, Place, Array->getElementType());
  const std::optional<Container> Held = containerOf(T);
  if (Place.after() == "[" && (Held || T->isDependentType()))
    return mayWrite(Context, Place.withBrackets(),
                    Held ? Held->Element : QualType());
  if (Place.after() == "[" || Place.after() == "(") {
    // A const operator, as a view has, leaves the object as it is.
    const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
    const auto Kind = Place.after() == "[" ? OO_Subscript : OO_Call;
    return Class && Class->hasDefinition() &&
           llvm::none_of(Class->methods(), [&](const CXXMethodDecl *M) {
             return M->getOverloadedOperator() == Kind && M->isConst();
           });
  }
  if (Place.followsUnary("&"))
    return mayWriteThrough(Context, Place.grown(1, 0), T);
  return Place.isAssigned() || bindsReference(Place) ||
         calleeMayWrite(Context, Place, false);
}

} // namespace thrust_tidy
