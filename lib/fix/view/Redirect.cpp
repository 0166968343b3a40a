#include "lib/fix/view/Redirect.h"
#include "lib/fix/view/Staging.h"
#include "lib/fix/view/ViewUses.h"
#include "clang/AST/QualTypeNames.h"

using namespace clang;

namespace thrust_tidy {

std::string unusedIn(EditContext &Context, const Decl &Scope,
                     std::string Name) {
  while (llvm::any_of(wordsOf(Context, Scope.getSourceRange()),
                      [&](const Word &W) { return W.Text == Name; }))
    Name += "_";
  return Name;
}

/// Whether \p Scope could not name \p T, or the elements of that.
static bool isDeclaredAfter(QualType T, const Decl &Scope) {
  const auto IsLate = [&](const Decl *D) {
    return D &&
           Scope.getASTContext().getSourceManager().isBeforeInTranslationUnit(
               Scope.getLocation(), D->getLocation());
  };
  T = heldType(T);
  if (const std::optional<Container> Held = containerOf(T)) {
    const auto *Written = T->getAs<TemplateSpecializationType>();
    T = Written && !Written->isTypeAlias()
            ? Written->template_arguments().front().getAsType()
            : Held->Element;
  }
  const auto *Alias = T.isNull() ? nullptr : T->getAs<TypedefType>();
  return T.isNull() || IsLate(Alias ? Alias->getDecl() : nullptr) ||
         IsLate(T->getAsTagDecl());
}

static std::string replaceMentions(EditBuilder &Edits, ViewType &View,
                                   const MemberPath &Path, StringRef Name,
                                   const Decl &Scope) {
  EditContext &Context = Edits.context();
  const std::string Deduced =
      "typename std::decay<decltype(" +
      std::string(isIndirectContainer(Path) ? "*" : "") + Path.Text +
      ")>::type";
  if (Path.Varies)
    Edits.include(Scope.getBeginLoc(), "type_traits");
  else if (Path.Last && Path.Written.empty() &&
           (Path.Last->getParent()->isDependentContext() ||
            isDeclaredAfter(Path.Type, Scope)))
    Edits.refuse("the type of '" + Path.Text + "' is declared too late");
  const QualType Object = heldType(Path.Type);
  if (const std::optional<Container> Held = containerOf(Object)) {
    if (Held->Elements == Space::Host && !Path.IsStaged)
      Edits.refuse("'" + Path.Text + "' has its elements in host memory too");
    ViewNeeds Needs;
    ViewUses Uses(Edits, Needs, Path.Type);
    for (const TokenRun &Mention : Path.Mentions)
      Uses.adapt(Mention, Name);
    if (!Path.Written.empty())
      return View.spell((Object.isConstQualified() ? "const " : "") +
                            Path.Written,
                        Scope.getBeginLoc());
    if (Path.Varies)
      return View.spell((Object.isConstQualified() ? "const " : "") + Deduced +
                            "::value_type",
                        Scope.getBeginLoc());
    return View.spell(Object, Object.isConstQualified(), Scope.getBeginLoc());
  }
  refuseHostPointer(Edits, Path);
  if (isWritten(Context, Path))
    Edits.refuse("the code writes '" + Path.Text + "'");
  const CXXRecordDecl *Record = Path.Type->getAsCXXRecordDecl();
  if (isArray(Path.Type) || (Record && !Record->hasDefaultConstructor()))
    Edits.refuse("there is no way to pass a copy of '" + Path.Text + "'");
  for (const TokenRun &Mention : Path.Mentions)
    Edits.replace(Mention.range(), Name);
  if (!Path.Written.empty())
    return Path.Written;
  if (Path.Varies)
    return Deduced;
  PrintingPolicy Policy = Context.AST.getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  return TypeName::getFullyQualifiedName(Path.Type.getUnqualifiedType(),
                                         Context.AST, Policy);
}

std::string redirect(EditBuilder &Edits, ViewType &View, const MemberPath &Path,
                     StringRef Name, const Decl &Scope) {
  const std::string Type = replaceMentions(Edits, View, Path, Name, Scope);
  return (Type + (StringRef(Type).ends_with("*") ? "" : " ") + Name).str();
}

std::string nameOfPath(EditContext &Context, const MemberPath &Path,
                       const Decl &Scope) {
  const char *Kind = containerOf(heldType(Path.Type)) ? "_view" : "_value";
  return unusedIn(Context, Scope,
                  nameFor(Path.Text) +
                      (Path.Last || !Path.CalledOn.empty() ? "" : Kind));
}

bool isIndirectContainer(const MemberPath &Path) {
  return Path.Type->isPointerType() && containerOf(heldType(Path.Type));
}

} // namespace thrust_tidy
