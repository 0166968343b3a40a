#include "lib/fix/view/ViewType.h"
#include "lib/fix/Includes.h"
#include "lib/fix/Mentions.h"
#include "lib/fix/TypeNames.h"
#include "lib/model/Containers.h"
#include "lib/source/Names.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/QualTypeNames.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace thrust_tidy {

static constexpr llvm::StringLiteral Header = "thrust_tidy/kernel_array.h";
static constexpr llvm::StringLiteral HeaderText =
#include "KernelArray.inc"
    ;

/// Whether \p Class converts from a vector and has, as a vector does, the
/// members in \p Needs.
static bool meets(const CXXRecordDecl &Class, const ViewNeeds &Needs) {
  const bool Converts =
      llvm::any_of(Class.ctors(), [](const CXXConstructorDecl *C) {
        return C->getNumParams() == 1 && !C->isExplicit() &&
               C->getAccess() == AS_public &&
               C->getParamDecl(0)->getType()->isReferenceType() &&
               plainName(C->getParamDecl(0)->getType()->getPointeeType()) ==
                   "thrust::device_vector";
      });
  const auto Has = [&](StringRef Name) {
    return llvm::any_of(Class.methods(), [&](const CXXMethodDecl *M) {
      if (!M->hasAttr<CUDADeviceAttr>() || M->getAccess() != AS_public)
        return false;
      const QualType Result = M->getReturnType();
      if (Name == "[]")
        return M->getOverloadedOperator() == OO_Subscript &&
               Result->isReferenceType() &&
               !Result->getPointeeType().isConstQualified();
      return M->getNameAsString() == Name &&
             (Name != "size" || Result->isUnsignedIntegerType());
    });
  };
  return !Needs.Exact && Converts && llvm::all_of(Needs.Members.keys(), Has);
}

ViewType::ViewType(EditBuilder &Edits, const ViewNeeds &Needs,
                   SourceLocation FirstUse)
    : Edits(Edits) {
  EditContext &Context = Edits.context();
  for (const StringRef Name : {"KernelArray", "convertToKernel"})
    for (const NamedDecl *D : Context.code().named(Name)) {
      if (isa<UsingDecl>(D) || StringRef(plainName(*D)).contains("thrust_tidy"))
        continue;
      Qualified = true;
      const auto *Own = dyn_cast<ClassTemplateDecl>(D);
      Reused |=
          Own && plainName(*D) == "KernelArray" &&
          Own->getTemplateParameters()->size() == 1 &&
          Own->isThisDeclarationADefinition() &&
          Context.SM.isBeforeInTranslationUnit(D->getEndLoc(), FirstUse) &&
          meets(*Own->getTemplatedDecl(), Needs);
    }
  for (const SourceLocation Loc :
       Context.Files.mentions("THRUST_TIDY_NO_GLOBAL_NAMES"))
    Qualified |= TokenRun(Context.Files, Loc).before() == "define";
}

/// Whether our definition comes before \p Use, in a way that every unit sees.
static bool isVisible(EditContext &Context, SourceLocation Use) {
  const SourceManager &SM = Context.SM;
  return isIncluded(Context, Header, Use) ||
         llvm::any_of(
             Context.code().named("KernelArray"), [&](const NamedDecl *D) {
               return plainName(*D) == "thrust_tidy::KernelArray" &&
                      SM.isBeforeInTranslationUnit(D->getLocation(), Use) &&
                      (SM.isWrittenInMainFile(Use) ||
                       SM.isWrittenInSameFile(D->getLocation(), Use));
             });
}

void ViewType::provide(SourceLocation Use) {
  EditContext &Context = Edits.context();
  Use = Context.SM.getExpansionLoc(Use);
  // Uses come in order, so the main file has what an earlier one brought.
  if (Reused ||
      (std::exchange(Provided, true) && Context.SM.isWrittenInMainFile(Use)))
    return;
  if (isVisible(Context, Use))
    return;
  const StringRef Opening =
      Qualified ? "#define THRUST_TIDY_NO_GLOBAL_NAMES\n" : "";
  if (Context.isOnIncludePath(Header))
    return Edits.addToPreamble(Use, Opening + "#include <" + Header + ">\n");
  if (Context.Extent == Reach::MainFile)
    return Edits.addToPreamble(Use, "\n" + Opening + HeaderText);
  SmallString<256> Path(Context.Files.offsetOf(Use).File);
  llvm::sys::path::remove_filename(Path);
  llvm::sys::path::append(Path, Header);
  if (!Context.SM.getFileManager().getVirtualFileSystem().exists(Path))
    Edits.createFile({Path.str().str(), HeaderText.str()});
  Edits.addToPreamble(Use, Opening + "#include \"" + Header + "\"\n");
}

std::string ViewType::spell(StringRef Element, SourceLocation Use) {
  provide(Use);
  return (Qualified && !Reused ? "thrust_tidy::KernelArray<" : "KernelArray<") +
         Element.str() + ">";
}

std::string ViewType::spell(QualType Vector, bool Const, SourceLocation Use) {
  return spell(spellElement(Edits, Vector, Const), Use);
}

std::string ViewType::converter(SourceLocation Use) {
  provide(Use);
  return Qualified ? "thrust_tidy::convertToKernel" : "convertToKernel";
}

void ViewType::retype(const DeclaratorDecl &D, bool AddConst) {
  const QualType Vector = heldType(D.getType());
  replaceType(
      Edits, D,
      spell(Vector, AddConst || Vector.isConstQualified(), D.getLocation()));
}

QualType heldType(QualType T) {
  T = T.getNonReferenceType();
  return T->isPointerType() ? T->getPointeeType() : T;
}

/// Prefers the user's own words, such as `real`, to the canonical type.
static QualType writtenElement(const ASTContext &AST, QualType Holder,
                               bool &ThroughAlias) {
  if (const ArrayType *Array = AST.getAsArrayType(Holder))
    return Array->getElementType();
  if (Holder->isPointerType())
    return Holder->getPointeeType();
  const std::optional<Container> Held = containerOf(Holder);
  if (!Held || Held->Element.isNull())
    return {};
  ThroughAlias = !isa<TemplateSpecializationType>(Holder);
  if (const auto *Written = Holder->getAs<TemplateSpecializationType>())
    for (const TemplateArgument &Argument : Written->template_arguments())
      if (Argument.getKind() == TemplateArgument::Type &&
          AST.hasSameType(Argument.getAsType(), Held->Element))
        return Argument.getAsType();
  return Held->Element;
}

std::string spellElement(EditBuilder &Edits, QualType Holder, bool Const) {
  const ASTContext &AST = Edits.context().AST;
  bool ThroughAlias = false;
  QualType Element =
      writtenElement(AST, Holder.getNonReferenceType(), ThroughAlias);
  if (Element.isNull() || Element->isArrayType() || Element->isVoidType() ||
      containerOf(Element)) {
    Edits.refuse("the elements are not plain values");
    return "";
  }
  if (const CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
      Class && Class->hasDefinition() && !Element->isDependentType() &&
      (Class->isDynamicClass() || !Class->hasTrivialDestructor()))
    Edits.refuse("the elements are not plain values");
  if (Element.isConstQualified())
    Element = Element.getUnqualifiedType();
  if (Const)
    Element.addConst();
  PrintingPolicy Policy = AST.getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  std::string Text = ThroughAlias && !Element->isDependentType()
                         ? TypeName::getFullyQualifiedName(Element, AST, Policy)
                         : Element.getAsString(Policy);
  // Each written specialisation is a type of its own, which finds its text.
  for (const DeclaratorDecl *D : Edits.context().code().variables())
    if (containerOf(heldType(D->getType())) &&
        heldType(D->getType()).getTypePtr() ==
            Holder.getNonReferenceType().getTypePtr())
      if (const std::string Macro = macroForElement(*D, Element);
          !Macro.empty())
        return (Const ? "const " : "") + Macro;
  if (StringRef(Text).contains("type-parameter-") ||
      StringRef(Text).contains("(unnamed") || Text == "auto")
    Edits.refuse("the type of the elements has no name here");
  return Text;
}

std::string spellElementIn(EditBuilder &Edits, QualType Holder,
                           const FunctionDecl &F) {
  bool ThroughAlias = false;
  const QualType Element =
      writtenElement(Edits.context().AST, Holder, ThroughAlias);
  if (Element.isNull() || ThroughAlias)
    return "";
  if (isa<BuiltinType>(Element))
    return spellElement(Edits, Holder);
  const auto *Parameter = dyn_cast<SubstTemplateTypeParmType>(Element);
  const Decl *Owner = Parameter ? Parameter->getAssociatedDecl() : nullptr;
  if (!Owner || (Owner->getLocation() != F.getLocation() &&
                 Owner != cast<Decl>(F.getDeclContext())))
    return "";
  return Parameter->getReplacedParameter()->getNameAsString();
}

void replaceType(EditBuilder &Edits, const DeclaratorDecl &D,
                 const Twine &Type) {
  EditContext &Context = Edits.context();
  if (D.getLocation().isMacroID())
    return Edits.refuse("the declaration is in a macro");
  const ArrayRef<Word> Words =
      Context.Files.wordsIn(CharSourceRange::getCharRange(
          Context.SM.getExpansionLoc(D.getBeginLoc()), D.getLocation()));
  if (Words.empty())
    return Edits.refuse("the declaration is in a macro");
  const TokenRun Old(Context.Files, Words);
  const bool Named = D.getIdentifier() != nullptr;
  const StringRef Next = Old.after(Named ? 2 : 1);
  if (Next == "[" || Next == "=" || Next == "{")
    return Edits.refuse("the declaration has a size or a default value");
  const bool Touches = Named && Words.back().end() == D.getLocation();
  Edits.replace(Old.range(), Type + (Touches ? " " : ""));
}

} // namespace thrust_tidy
