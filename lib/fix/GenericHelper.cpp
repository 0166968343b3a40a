#include "lib/fix/GenericHelper.h"
#include "lib/fix/Mentions.h"
#include "lib/fix/view/ViewType.h"
#include "lib/model/Containers.h"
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

static void retypeContainer(EditBuilder &Edits, const ParmVarDecl &Param,
                            const std::string &Name) {
  const QualType T = Param.getType();
  const ArrayRef<Word> Type =
      wordsOf(Edits.context(),
              Param.getTypeSourceInfo()->getTypeLoc().getSourceRange());
  const bool Indirect = T->isReferenceType() || T->isPointerType();
  if (Param.getLocation().isMacroID() || Param.hasDefaultArg() ||
      Type.empty() ||
      (Indirect && Type.back().Text != "&" && Type.back().Text != "*"))
    return Edits.refuse("a helper's parameter cannot take a view");
  Edits.replace(rangeOf(Type.drop_back(Indirect)),
                Indirect && Type.drop_back().back().Text == "const"
                    ? Name + " const"
                    : Name);
}

/// Gives the template parameter that \p Param had for its elements a default,
/// since \p Name does not let it be deduced.
static void keepElement(EditBuilder &Edits,
                        const FunctionTemplateDecl &Template,
                        const ParmVarDecl &Param, const std::string &Name,
                        llvm::SmallPtrSetImpl<const NamedDecl *> &Done) {
  const std::optional<Container> Held = containerOf(heldType(Param.getType()));
  const QualType Element = Held ? Held->Element : heldType(Param.getType());
  if (!Element.isNull() && !Param.getType()->isDependentType())
    return;
  const auto *Open =
      Element.isNull() ? nullptr : Element->getAs<TemplateTypeParmType>();
  const TemplateParameterList &List = *Template.getTemplateParameters();
  if (!Open || !Template.getMostRecentDecl()->isFirstDecl())
    return Edits.refuse(
        "a helper's template parameters could no longer be deduced");
  if (Open->getDepth() != List.getDepth())
    return;
  const auto *Deduced =
      cast<TemplateTypeParmDecl>(List.getParam(Open->getIndex()));
  if (Deduced->hasDefaultArgument())
    return Edits.refuse(
        "a helper's template parameters could no longer be deduced");
  if (!Done.insert(Deduced).second)
    return;
  if (!Held)
    Edits.include(Template.getBeginLoc(), "iterator");
  Edits.insertAfter(Deduced->getSourceRange(),
                    " = typename " +
                        (Held ? Name : "std::iterator_traits<" + Name + ">") +
                        "::value_type");
}

static void makeDeclarationGeneric(EditBuilder &Edits, const FunctionDecl &F,
                                   ArrayRef<unsigned> Positions) {
  EditContext &Context = Edits.context();
  const FunctionTemplateDecl *Template = F.getDescribedFunctionTemplate();
  SmallVector<std::string> Names;
  llvm::SmallPtrSet<const NamedDecl *, 2> Defaulted;
  for (const unsigned Position : Positions) {
    const ParmVarDecl &Param = *F.getParamDecl(Position);
    const bool IsContainer = containerOf(heldType(Param.getType())).has_value();
    const std::string Base = IsContainer ? "Vector" : "Pointer";
    std::string Name = Base;
    for (unsigned Number = 2;
         llvm::is_contained(Names, Name) ||
         llvm::any_of(wordsOf(Context, F.getDefinition()->getSourceRange()),
                      [&](const Word &W) { return W.Text == Name; });
         ++Number)
      Name = Base + std::to_string(Number);
    Names.push_back(Name);
    if (IsContainer)
      retypeContainer(Edits, Param, Name);
    else
      replaceType(Edits, Param, Name);
    if (Template)
      keepElement(Edits, *Template, Param, Name, Defaulted);
  }
  const std::string List = "class " + llvm::join(Names, ", class ");
  if (Template)
    return Edits.insertBefore(
        Template->getTemplateParameters()->getParam(0)->getSourceRange(),
        List + ", ");
  const Word &Start = wordsOf(Context, F.getSourceRange()).front();
  Edits.wrap(rangeOf(Start),
             "template <" + List + ">" +
                 (Start.StartsLine
                      ? "\n" + Context.Files.indentation(Start.Loc).str()
                      : " "),
             "");
}

void makeGeneric(EditBuilder &Edits, const FunctionDecl &Helper,
                 ArrayRef<unsigned> Positions) {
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
      makeDeclarationGeneric(Edits, *F, Positions);
    else
      Edits.refuse("the helper '" + Helper.getName() +
                   "' is declared in another file or by a macro");
}

void makeGeneric(EditBuilder &Edits, const FunctionDecl &Helper) {
  SmallVector<unsigned> Containers;
  for (const ParmVarDecl *Param : Helper.parameters())
    if (containerOf(heldType(Param->getType())))
      Containers.push_back(Param->getFunctionScopeIndex());
  makeGeneric(Edits, Helper, Containers);
}

} // namespace thrust_tidy
