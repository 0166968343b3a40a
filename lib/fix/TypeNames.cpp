#include "lib/fix/TypeNames.h"
#include "lib/model/Containers.h"
#include "clang/AST/DeclTemplate.h"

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

std::string spellType(QualType T, const Stmt &Use, EditBuilder &Edits) {
  EditContext &Context = Edits.context();
  const SmallVector<Binding> Bindings = bindingsAt(Use, Context.code());
  const std::string Plain = typeName(T, Context.AST);
  if (Bindings.empty()) {
    if (StringRef(Plain).contains('('))
      Edits.refuse("the type has no name");
    return Plain;
  }
  // A definition outside its class may rename the parameters.
  const FunctionDecl *Pattern =
      Context.code().function(Use)->getTemplateInstantiationPattern();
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
