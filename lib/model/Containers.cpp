#include "lib/model/Containers.h"
#include "lib/model/Iterators.h"
#include "lib/source/Names.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/TemplateBase.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace thrust_tidy {
namespace {

struct Row {
  llvm::StringLiteral Name;
  /// The space of the elements with the default allocator.
  Space Elements;
  bool Contiguous;
  /// The position of the allocator among the template arguments, or 0.
  unsigned Allocator;
};

} // namespace

static constexpr Row Rows[] = {
    {"thrust::device_vector", Space::Device, true, 1},
    {"thrust::host_vector", Space::Host, true, 1},
    {"thrust::detail::vector_base", Space::Unknown, true, 1},
    {"rmm::device_uvector", Space::Device, true, 0},
    {"rmm::device_buffer", Space::Device, true, 0},
    {"rmm::device_scalar", Space::Device, true, 0},
    {"std::vector", Space::Host, true, 1},
    {"std::basic_string", Space::Host, true, 2},
    {"std::valarray", Space::Host, true, 0},
    {"std::deque", Space::Host, false, 1},
    {"std::list", Space::Host, false, 1},
    {"std::forward_list", Space::Host, false, 1},
    {"std::set", Space::Host, false, 2},
    {"std::multiset", Space::Host, false, 2},
    {"std::map", Space::Host, false, 3},
    {"std::multimap", Space::Host, false, 3},
    {"std::unordered_set", Space::Host, false, 3},
    {"std::unordered_multiset", Space::Host, false, 3},
    {"std::unordered_map", Space::Host, false, 4},
    {"std::unordered_multimap", Space::Host, false, 4},
};

/// Whether \p Name is \p T or one of its template arguments, at any depth.
static bool mentions(QualType T, StringRef Name) {
  if (T.isNull())
    return false;
  if (StringRef(plainName(T)).ends_with(Name))
    return true;
  for (const TemplateArgument &Argument : templateArguments(T)) {
    if (Argument.getKind() == TemplateArgument::Type &&
        mentions(Argument.getAsType(), Name))
      return true;
    if (Argument.getKind() == TemplateArgument::Declaration &&
        plainName(*Argument.getAsDecl()) == Name)
      return true;
  }
  return false;
}

static Space allocatorSpace(QualType Allocator) {
  const std::string Name = plainName(Allocator);
  if (Name == "std::allocator")
    return Space::Host;
  if (Name == "thrust::device_allocator" ||
      Name == "thrust::device_malloc_allocator" ||
      Name == "rmm::mr::thrust_allocator")
    return deviceSystemIsCuda(Allocator) ? Space::Device : Space::Host;
  if (Name != "thrust::mr::stateless_resource_allocator")
    return Space::Unknown;
  if (mentions(Allocator, "cudaMallocHost"))
    return Space::Pinned;
  if (mentions(Allocator, "thrust::system::cuda::detail::cudaMallocManaged"))
    return Space::Managed;
  return mentions(Allocator, "cudaMalloc") ? Space::Device : Space::Unknown;
}

static Container describe(const Row &Known, QualType T) {
  Container Result{Known.Name.str(), typeArgument(T, 0), Known.Elements,
                   Known.Contiguous, Known.Name.contains("vector")};
  if (Known.Allocator != 0)
    if (const QualType Allocator = typeArgument(T, Known.Allocator);
        !Allocator.isNull())
      Result.Elements = allocatorSpace(Allocator);
  Result.TakesCount |= Known.Name == "rmm::device_buffer";
  if (Known.Name == "std::basic_string")
    Result.Name = "std::string";
  // These are aliases, which only the allocator tells apart.
  if (Known.Name == "thrust::detail::vector_base")
    Result.Name = Result.Elements == Space::Managed ? "thrust::universal_vector"
                  : Result.Elements == Space::Pinned
                      ? "thrust::universal_host_pinned_vector"
                  : Result.Elements == Space::Host ? "thrust::host_vector"
                                                   : "thrust::device_vector";
  return Result;
}

std::optional<Container> containerOf(QualType T) {
  const std::string Name = plainName(T);
  if (Name.empty())
    return std::nullopt;
  for (const Row &Known : Rows)
    if (Known.Name == Name)
      return describe(Known, T);
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || T->isDependentType())
    return std::nullopt;
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (auto Inherited = containerOf(Base.getType()))
      return Inherited;
  return std::nullopt;
}

std::optional<Space> spaceOfResource(QualType T) {
  const QualType Class = T->isPointerType() ? T->getPointeeType() : T;
  const std::string Qualified = plainName(Class);
  const StringRef Name = Qualified;
  if (!Name.contains("resource") && Name != "rmm::mr::owning_wrapper")
    return std::nullopt;
  // Pools and adaptors hand out the memory of the resource under them.
  if (const QualType Upstream = typeArgument(Class, 0);
      Name.starts_with("rmm::mr::") && !Upstream.isNull())
    return spaceOfResource(Upstream).value_or(Space::Unknown);
  return llvm::StringSwitch<Space>(Name)
      .Case("rmm::mr::cuda_memory_resource", Space::Device)
      .Case("rmm::mr::cuda_async_memory_resource", Space::Device)
      .Case("rmm::mr::managed_memory_resource", Space::Managed)
      .Case("rmm::mr::pinned_host_memory_resource", Space::Pinned)
      .Case("rmm::mr::pinned_memory_resource", Space::Pinned)
      .Case("rmm::mr::new_delete_resource", Space::Host)
      .Default(Space::Unknown);
}

bool setsDefaultResource(StringRef Name) {
  return Name.starts_with("set_current_device_resource") ||
         Name.starts_with("set_per_device_resource");
}

QualType devicePointee(QualType T) {
  const std::string Name = plainName(T);
  if (Name == "thrust::device_ptr" || Name == "thrust::pointer")
    return typeArgument(T, 0);
  return {};
}

} // namespace thrust_tidy
