#include "lib/fix/TypeNames.h"
#include "lib/model/Containers.h"
#include "lib/source/Lexing.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/TypeLoc.h"

using namespace clang;

namespace thrust_tidy {

std::string typeName(QualType T, const ASTContext &AST) {
  PrintingPolicy Policy = AST.getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  Policy.SuppressInlineNamespace =
      llvm::to_underlying(PrintingPolicy::SuppressInlineNamespaceMode::All);
  Policy.AnonymousTagLocations = false;
  return T.getCanonicalType().getUnqualifiedType().getAsString(Policy);
}

using Binding = std::pair<const NamedDecl *, TemplateArgument>;

/// The parameters of the templates around \p Use, with their arguments.
static SmallVector<Binding> bindingsAt(const Stmt &Use, const UserCode &Code) {
  SmallVector<Binding> Bindings;
  const auto Add = [&](const TemplateDecl &Template,
                       const TemplateArgumentList &Given) {
    for (const auto [Parameter, Argument] :
         llvm::zip(*Template.getTemplateParameters(), Given.asArray()))
      Bindings.emplace_back(Parameter, Argument);
  };
  for (const DeclContext *Scope = Code.function(Use); Scope;
       Scope = Scope->getParent()) {
    const auto *F = dyn_cast<FunctionDecl>(Scope);
    const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Scope);
    if (F && F->getPrimaryTemplate() && F->isTemplateInstantiation())
      Add(*F->getPrimaryTemplate(), *F->getTemplateSpecializationArgs());
    else if (Class && !Class->isExplicitSpecialization())
      Add(*Class->getSpecializedTemplate(), Class->getTemplateArgs());
  }
  return Bindings;
}

bool isInInstantiation(const Stmt &Use, const UserCode &Code) {
  return !bindingsAt(Use, Code).empty();
}

namespace {

/// A type as it is written, and the scope in which that text has its meaning.
struct WrittenType {
  TypeLoc Text;
  const DeclContext *Scope = nullptr;
};

} // namespace

/// Where \p Holder writes \p T as its pointee, element or template argument.
static WrittenType findElement(WrittenType Holder, QualType T,
                               const ASTContext &AST, bool IsPart = false) {
  for (TypeLoc At = Holder.Text; At; At = At.getNextTypeLoc()) {
    At = At.getUnqualifiedLoc();
    if (IsPart && AST.hasSameUnqualifiedType(At.getType(), T) &&
        !At.getType()->getContainedAutoType())
      return {At, Holder.Scope};
    if (const auto *Alias = dyn_cast<TypedefType>(At.getTypePtr());
        Alias && !isLibrary(*Alias->getDecl()))
      return findElement({Alias->getDecl()->getTypeSourceInfo()->getTypeLoc(),
                          Alias->getDecl()->getDeclContext()},
                         T, AST);
    if (const auto List = At.getAs<TemplateSpecializationTypeLoc>())
      for (unsigned I = 0; I < List.getNumArgs(); ++I)
        if (const TemplateArgumentLoc Argument = List.getArgLoc(I);
            Argument.getArgument().getKind() == TemplateArgument::Type)
          if (const WrittenType Found = findElement(
                  {Argument.getTypeSourceInfo()->getTypeLoc(), Holder.Scope}, T,
                  AST, true);
              Found.Text)
            return Found;
    IsPart |= At.getAs<PointerTypeLoc>() || At.getAs<ArrayTypeLoc>() ||
              At.getAs<FunctionTypeLoc>();
  }
  return {};
}

static WrittenType findElement(const DeclaratorDecl &D, QualType T) {
  // A template's parameters mean nothing where the template is used.
  const auto *F = dyn_cast<FunctionDecl>(&D);
  if (!D.getTypeSourceInfo() || isLibrary(D) ||
      (F ? F->getPrimaryTemplate() != nullptr
         : isa<VarTemplateSpecializationDecl>(D)))
    return {};
  return findElement({D.getTypeSourceInfo()->getTypeLoc(), D.getDeclContext()},
                     T, D.getASTContext());
}

static WrittenType findElement(const Stmt *Source, QualType T,
                               EditContext &Context, unsigned Depth = 0) {
  WrittenType Found;
  findIn(Source, [&](const Stmt &S) {
    const auto *Cast = dyn_cast<ExplicitCastExpr>(&S);
    const auto *Made = dyn_cast<CXXTemporaryObjectExpr>(&S);
    const auto *Named = dyn_cast_or_null<DeclaratorDecl>(
        isa<DeclRefExpr, MemberExpr>(S) ? declarationOf(cast<Expr>(S))
                                        : nullptr);
    if (Cast || Made)
      Found = findElement(
          {(Cast ? Cast->getTypeInfoAsWritten() : Made->getTypeSourceInfo())
               ->getTypeLoc(),
           Context.code().function(S)},
          T, Context.AST);
    else if (Named)
      Found = findElement(*Named, T);
    if (const auto *Variable = dyn_cast_or_null<VarDecl>(Named);
        Variable && !Found.Text && Depth < 4 &&
        Variable->getType()->getContainedAutoType())
      Found = findElement(Variable->getInit(), T, Context, Depth + 1);
    return !Found.Text.isNull();
  });
  return Found;
}

static std::string textOf(TypeLoc Written, const ASTContext &AST) {
  return textOf(Written.getSourceRange(), AST).str();
}

/// Whether a macro of its own stands for all of \p Written.
static bool isMacro(TypeLoc Written, const ASTContext &AST) {
  return Written && Written.getBeginLoc().isMacroID() &&
         !AST.getSourceManager().isMacroArgExpansion(Written.getBeginLoc()) &&
         !textOf(Written, AST).empty();
}

std::string macroForElement(const DeclaratorDecl &D, QualType T) {
  const TypeLoc Written = findElement(D, T).Text;
  return isMacro(Written, D.getASTContext())
             ? textOf(Written, D.getASTContext())
             : "";
}

/// The first alias on the way from \p T to its canonical type that all code
/// after it can name; empty if there is none.
static std::string publicAlias(QualType T, const Stmt &Use,
                               const SourceManager &SM) {
  for (const TypedefType *Alias; (Alias = T->getAs<TypedefType>());
       T = Alias->desugar()) {
    const TypedefNameDecl &D = *Alias->getDecl();
    const auto *Class = dyn_cast<CXXRecordDecl>(D.getDeclContext());
    const std::string Name = plainName(D);
    if (!D.getParentFunctionOrMethod() && !D.getName().starts_with("_") &&
        !StringRef(Name).contains("detail::") &&
        (!Class || (D.getAccess() == AS_public && !isLibrary(D) &&
                    !isa<ClassTemplateSpecializationDecl>(Class))) &&
        SM.isBeforeInTranslationUnit(D.getLocation(), Use.getBeginLoc()))
      return Name;
  }
  return "";
}

std::string spellType(QualType T, const Stmt *Source, const Stmt &Use,
                      EditBuilder &Edits) {
  EditContext &Context = Edits.context();
  const SmallVector<Binding> Bindings = bindingsAt(Use, Context.code());
  const FunctionDecl *Here = Context.code().function(Use);
  const auto [Text, Scope] = findElement(Source, T, Context);
  if (Text && !textOf(Text, Context.AST).empty() &&
      Context.SM.isBeforeInTranslationUnit(Text.getBeginLoc(),
                                           Use.getEndLoc()) &&
      (Scope == Here ||
       (Bindings.empty() && (isMacro(Text, Context.AST) ||
                             (Scope && Here && Scope->Encloses(Here))))))
    return textOf(Text, Context.AST);
  const std::string Plain = typeName(T, Context.AST);
  if (Bindings.empty()) {
    const std::string Alias =
        publicAlias(Text ? Text.getType() : T, Use, Context.SM);
    if (Alias.empty() && StringRef(Plain).contains('('))
      Edits.refuse("the type has no name");
    return Alias.empty() ? Plain : Alias;
  }
  // A definition outside its class may rename the parameters.
  const FunctionDecl *Pattern = Here->getTemplateInstantiationPattern();
  const SourceRange Written =
      Pattern ? Pattern->getSourceRange() : SourceRange();
  const bool MayRename =
      Pattern && (Pattern->isOutOfLine() || Pattern->getPreviousDecl());
  SmallVector<std::string> Direct, Nested;
  for (const auto &[Parameter, Argument] : Bindings) {
    if (Argument.getKind() != TemplateArgument::Type ||
        Parameter->isImplicit() || !Parameter->getIdentifier())
      continue;
    const StringRef Name = Parameter->getName();
    if (MayRename &&
        llvm::none_of(
            Context.Files.wordsIn(Context.SM.getExpansionRange(Written)),
            [&](const Word &W) { return W.Text == Name; }))
      continue;
    const std::optional<Container> Held = containerOf(Argument.getAsType());
    if (Context.AST.hasSameUnqualifiedType(Argument.getAsType(), T))
      Direct.push_back(Name.str());
    else if (Held && !Held->Element.isNull() &&
             Context.AST.hasSameUnqualifiedType(Held->Element, T))
      Nested.push_back(("typename " + Name + "::value_type").str());
  }
  const ArrayRef<std::string> Names = Direct.empty() ? Nested : Direct;
  if (Names.size() == 1)
    return Names.front();
  Edits.refuse("the template has no one name for the type");
  return Plain;
}

} // namespace thrust_tidy
