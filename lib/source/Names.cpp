#include "lib/source/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace thrust_tidy {

std::string plainName(const NamedDecl &D) {
  SmallVector<std::string, 4> Parts{D.getNameAsString()};
  // With a default stream for each thread, macros rename CUDA's functions.
  if (StringRef Own = Parts.front();
      Own.starts_with("cu") &&
      (Own.consume_back("_ptds") || Own.consume_back("_ptsz")))
    Parts.front().resize(Own.size());
  for (const DeclContext *Scope = D.getDeclContext(); Scope;
       Scope = Scope->getParent()) {
    if (const auto *Class = dyn_cast<RecordDecl>(Scope))
      Parts.push_back(Class->getNameAsString());
    const auto *Space = dyn_cast<NamespaceDecl>(Scope);
    if (!Space || Space->isInline() || Space->isAnonymousNamespace())
      continue;
    Parts.push_back(Space->getName().str());
    if (Parts.back() == "thrust" || Parts.back() == "cub")
      break;
  }
  return llvm::join(llvm::reverse(Parts), "::");
}

static const TemplateSpecializationType *dependentSpecialization(QualType T) {
  return dyn_cast<TemplateSpecializationType>(T.getCanonicalType());
}

std::string plainName(QualType T) {
  if (T.isNull())
    return "";
  if (const RecordDecl *Class = T->getAsRecordDecl())
    return plainName(*Class);
  if (const auto *Dependent = dependentSpecialization(T))
    if (const TemplateDecl *Template =
            Dependent->getTemplateName().getAsTemplateDecl())
      return plainName(*Template);
  return "";
}

ArrayRef<TemplateArgument> templateArguments(QualType T) {
  if (T.isNull())
    return {};
  if (const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
          T->getAsCXXRecordDecl()))
    return Class->getTemplateArgs().asArray();
  if (const auto *Dependent = dependentSpecialization(T))
    return Dependent->template_arguments();
  return {};
}

QualType typeArgument(QualType T, unsigned Index) {
  const ArrayRef<TemplateArgument> Arguments = templateArguments(T);
  if (Index >= Arguments.size() ||
      Arguments[Index].getKind() != TemplateArgument::Type)
    return {};
  return Arguments[Index].getAsType();
}

QualType findBase(QualType T, StringRef Name) {
  if (T.isNull() || plainName(T) == Name)
    return T;
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || T->isDependentType())
    return {};
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (const QualType Found = findBase(Base.getType(), Name); !Found.isNull())
      return Found;
  return {};
}

bool isLibrary(const Decl &D) {
  if (D.getASTContext().getSourceManager().isInSystemHeader(D.getLocation()))
    return true;
  for (const DeclContext *Scope = D.getDeclContext(); Scope;
       Scope = Scope->getParent()) {
    const auto *Space = dyn_cast<NamespaceDecl>(Scope);
    if (!Space)
      continue;
    const StringRef Name = Space->getName();
    if (Name == "thrust" || Name == "cub" || Name == "rmm" || Name == "std")
      return true;
  }
  return false;
}

} // namespace thrust_tidy
