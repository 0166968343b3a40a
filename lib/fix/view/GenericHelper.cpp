// The part of ViewUses that changes the signature of a helper.

#include "lib/fix/view/ViewUses.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace thrust_tidy {

/// Whether every mention of \p Helper stays valid for a template.
static bool isOnlyCalled(EditContext &Context, const FunctionDecl &Helper) {
  return llvm::all_of(
      Context.Files.mentions(Helper.getName()), [&](SourceLocation Loc) {
        const TokenRun Name(Context.Files, Loc);
        return Name.after() == "(" ||
               (Name.after() != "<" && variableAt(Context, Name.text(), Loc) !=
                                           Helper.getMostRecentDecl());
      });
}

/// The one type parameter of \p Template, if it is what \p Param holds.
static const NamedDecl *elementParameter(const FunctionTemplateDecl &Template,
                                         const ParmVarDecl &Param) {
  const QualType Element = containerOf(heldType(Param.getType()))->Element;
  const TemplateParameterList &List = *Template.getTemplateParameters();
  return List.size() == 1 && !Element.isNull() &&
                 Element->isTemplateTypeParmType() &&
                 Template.getMostRecentDecl()->isFirstDecl()
             ? List.getParam(0)
             : nullptr;
}

static void makeDeclarationGeneric(EditBuilder &Edits, const FunctionDecl &F) {
  EditContext &Context = Edits.context();
  SmallVector<std::string> Names;
  const ParmVarDecl *First = nullptr;
  for (const ParmVarDecl *Param : F.parameters()) {
    const QualType T = Param->getType();
    if (!containerOf(heldType(T)))
      continue;
    First = First ? First : Param;
    std::string Name = "Vector";
    for (unsigned Number = 2;
         llvm::is_contained(Names, Name) ||
         llvm::any_of(wordsOf(Context, F.getDefinition()->getSourceRange()),
                      [&](const Word &W) { return W.Text == Name; });
         ++Number)
      Name = "Vector" + std::to_string(Number);
    Names.push_back(Name);
    const ArrayRef<Word> Type = wordsOf(
        Context, Param->getTypeSourceInfo()->getTypeLoc().getSourceRange());
    if (Param->getLocation().isMacroID() || Param->hasDefaultArg() ||
        Type.empty())
      return Edits.refuse("a helper's parameter cannot take a view");
    const bool Indirect = T->isReferenceType() || T->isPointerType();
    const StringRef Last = Type.back().Text;
    if (Indirect && Last != "&" && Last != "*")
      return Edits.refuse("a helper's parameter cannot take a view");
    Edits.replace(rangeOf(Type.drop_back(Indirect)),
                  Indirect && Type.drop_back().back().Text == "const"
                      ? Name + " const"
                      : Name);
  }
  const std::string List = "class " + llvm::join(Names, ", class ");
  if (const FunctionTemplateDecl *Template = F.getDescribedFunctionTemplate()) {
    const NamedDecl *Element = elementParameter(*Template, *First);
    if (!Element)
      return Edits.refuse("a helper's template parameters cannot be deduced "
                          "from a view");
    return Edits.wrap(Element->getSourceRange(), List + ", ",
                      " = typename " + Names.front() + "::value_type");
  }
  const Word &Start = wordsOf(Context, F.getSourceRange()).front();
  Edits.wrap(rangeOf(Start),
             "template <" + List + ">" +
                 (Start.StartsLine
                      ? "\n" + Context.Files.indentation(Start.Loc).str()
                      : " "),
             "");
}

void makeGeneric(EditBuilder &Edits, const FunctionDecl &Helper) {
  const SourceManager &SM = Edits.context().SM;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Helper);
  if (Helper.isExternC() || !isOnlyCalled(Edits.context(), Helper) ||
      (Method && (Method->isVirtual() || Method->getParent()->isLocalClass() ||
                  Helper.getNumTemplateParameterLists() > 0)))
    return Edits.refuse("the helper '" + Helper.getName() +
                        "' cannot become a template");
  for (const FunctionDecl *F : Helper.redecls())
    if (F->getLocation().isFileID() &&
        SM.isWrittenInSameFile(F->getLocation(), Helper.getLocation()))
      makeDeclarationGeneric(Edits, *F);
    else
      Edits.refuse("the helper '" + Helper.getName() +
                   "' is declared in another file or by a macro");
}

} // namespace thrust_tidy
