#include "lib/model/Iterators.h"
#include "lib/source/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace thrust_tidy {

static bool isOneOf(StringRef Name, std::initializer_list<StringRef> Names) {
  return llvm::is_contained(Names, Name);
}

static bool wrapsPointer(StringRef Name) {
  return isOneOf(Name, {"thrust::detail::normal_iterator",
                        "__gnu_cxx::__normal_iterator", "std::__wrap_iter",
                        "cuda::std::__wrap_iter"});
}

bool isHandle(QualType T) {
  const std::string Name = plainName(T);
  return wrapsPointer(Name) ||
         isOneOf(Name, {"thrust::device_ptr", "thrust::pointer",
                        "thrust::device_reference", "thrust::reference",
                        "thrust::tagged_reference", "cuda::std::span",
                        "std::span", "std::unique_ptr", "std::shared_ptr",
                        "std::__shared_ptr", "std::__shared_ptr_access"});
}

QualType pointeeOf(QualType T) {
  if (T.isNull())
    return T;
  if (const ArrayType *Array = T->getAsArrayTypeUnsafe())
    return Array->getElementType();
  if (!isHandle(T))
    return T->getPointeeType();
  const QualType Inner = typeArgument(T, 0);
  const bool Wraps = StringRef(plainName(T)).contains("_iter");
  return Wraps || (!Inner.isNull() && Inner->isArrayType()) ? pointeeOf(Inner)
                                                            : Inner;
}

QualType elementType(QualType Iterator) {
  Iterator = Iterator.getNonReferenceType();
  if (Iterator->isPointerType())
    return Iterator->getPointeeType();
  const CXXRecordDecl *Class = Iterator->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return {};
  for (const NamedDecl *Found : Class->getDefinition()->lookup(
           &Class->getASTContext().Idents.get("value_type")))
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(Found))
      return Alias->getUnderlyingType();
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (const QualType Inherited = elementType(Base.getType());
        !Inherited.isNull())
      return Inherited;
  return {};
}

SmallVector<QualType> partsOf(QualType T) {
  const std::string Qualified = plainName(T);
  StringRef Name = Qualified;
  // libcu++'s zip takes its iterators one by one, and Thrust's as a tuple.
  const bool IsList = Name == "cuda::zip_iterator";
  if (!Name.consume_front("thrust::") && !Name.consume_front("std::") &&
      !Name.consume_front("cuda::std::") && !Name.consume_front("cuda::"))
    return {};
  const auto At = [T](unsigned Index) { return typeArgument(T, Index); };
  if (!IsList && isOneOf(Name, {"zip_iterator", "reverse_iterator",
                                "move_iterator", "zip_function"}))
    return {At(0)};
  if (isOneOf(Name, {"permutation_iterator", "strided_iterator", "pair"}))
    return {At(0), At(1)};
  if (isOneOf(Name, {"transform_iterator", "transform_output_iterator"}))
    return {At(1), At(0)};
  if (Name == "transform_input_output_iterator")
    return {At(2), At(0), At(1)};
  SmallVector<QualType> Parts;
  if (Name != "tuple" && !IsList)
    return Parts;
  for (const TemplateArgument &Outer : templateArguments(T))
    for (const TemplateArgument &Member :
         Outer.getKind() == TemplateArgument::Pack ? Outer.getPackAsArray()
                                                   : ArrayRef(Outer))
      if (Member.getKind() == TemplateArgument::Type &&
          plainName(Member.getAsType()) != "thrust::null_type")
        Parts.push_back(Member.getAsType());
  return Parts;
}

System commonSystem(System A, System B) {
  if (A == System::Unknown || B == System::Unknown)
    return System::Unknown;
  if (A == System::Any || A == B)
    return B;
  return B == System::Any ? A : System::Mixed;
}

System systemOfPolicy(QualType T) {
  // A tag may be incomplete, so that its bases are not known.
  const std::string Qualified = plainName(T);
  const StringRef Name = Qualified;
  if (Name == "thrust::cuda_cub::tag" ||
      !findBase(T, "thrust::cuda_cub::execution_policy").isNull())
    return System::Device;
  if ((Name.starts_with("thrust::system::") &&
       Name.ends_with("::detail::tag")) ||
      !findBase(T, "thrust::system::cpp::detail::execution_policy").isNull())
    return System::Host;
  if (!findBase(T, "thrust::system::detail::sequential::execution_policy")
           .isNull())
    return System::Sequential;
  return Name == "thrust::any_system_tag" ? System::Any : System::Unknown;
}

bool deviceSystemIsCuda(QualType T) {
  const Decl *Class = T->getAsRecordDecl();
  for (const DeclContext *Scope = Class ? Class->getDeclContext() : nullptr;
       Scope; Scope = Scope->getParent())
    for (const NamedDecl *Found :
         Scope->lookup(&Class->getASTContext().Idents.get("device_system_tag")))
      if (const auto *Tag = dyn_cast<TypedefNameDecl>(Found))
        return systemOfPolicy(Tag->getUnderlyingType()) != System::Host;
  return true;
}

/// The system that the argument at \p Index names, or else \p Default.
static System namedSystem(QualType T, unsigned Index, System Default) {
  const QualType Tag = typeArgument(T, Index);
  return Tag.isNull() || plainName(Tag) == "thrust::use_default"
             ? Default
             : systemOfPolicy(Tag);
}

System systemOfIterator(QualType T) {
  if (T.isNull() || T->isDependentType())
    return System::Unknown;
  T = T.getNonReferenceType();
  if (T->isPointerType() || T->isArrayType())
    return System::Host;
  const std::string Qualified = plainName(T);
  const StringRef Name = Qualified;
  if (Name == "thrust::device_ptr")
    return deviceSystemIsCuda(T) ? System::Device : System::Host;
  if (Name == "thrust::pointer")
    return systemOfPolicy(typeArgument(T, 1));
  if (wrapsPointer(Name))
    return systemOfIterator(typeArgument(T, 0));
  if (isOneOf(Name, {"thrust::counting_iterator",
                     "thrust::tabulate_output_iterator"}))
    return namedSystem(T, 1, System::Any);
  if (Name == "thrust::constant_iterator")
    return namedSystem(T, 2, System::Any);
  if (Name == "thrust::discard_iterator")
    return namedSystem(T, 0, System::Any);
  if (isOneOf(Name, {"cuda::counting_iterator", "cuda::constant_iterator",
                     "cuda::discard_iterator", "cuda::shuffle_iterator",
                     "cuda::tabulate_output_iterator"}))
    return System::Any;

  const SmallVector<QualType> Parts = partsOf(T);
  if ((Name.contains("::transform_") || Name.ends_with("::strided_iterator")) &&
      !Parts.empty())
    return systemOfIterator(Parts.front());
  System Common = System::Any;
  for (const QualType Part : Parts)
    Common = commonSystem(Common, systemOfIterator(Part));
  if (!Parts.empty())
    return Common;

  if (const QualType Adaptor = findBase(T, "thrust::iterator_adaptor");
      !Adaptor.isNull())
    return namedSystem(Adaptor, 3, systemOfIterator(typeArgument(Adaptor, 1)));
  return Name.starts_with("std::") ? System::Host : System::Unknown;
}

} // namespace thrust_tidy
