#include "lib/model/Calls.h"
#include "lib/model/Algorithms.h"
#include "lib/source/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace thrust_tidy {

static constexpr std::pair<llvm::StringLiteral, Operand> Words[] = {
    {"_", {}},
    {"alloc-device", {Role::Allocates, Space::Device}},
    {"alloc-managed", {Role::Allocates, Space::Managed}},
    {"alloc-pinned", {Role::Allocates, Space::Pinned}},
    {"alloc-pooled", {Role::Allocates, Space::Unknown}},
    {"alloc-host", {Role::Allocates, Space::Host}},
    {"device", {Role::Receives, Space::Device}},
    {"managed", {Role::Receives, Space::Managed}},
    {"pinned", {Role::Receives, Space::Pinned}},
    {"host", {Role::Receives, Space::Host}},
    {"unknown", {Role::Receives, Space::Unknown}},
    {"free-device", {Role::Releases, Space::Device}},
    {"free-pinned", {Role::Releases, Space::Pinned}},
    {"free-host", {Role::Releases, Space::Host}},
    {"create", {Role::Allocates, Space::Unknown}},
    {"destroy", {Role::Destroys}},
    {"data", {Role::Data}},
    {"gpu-data", {Role::Data, Space::Device}},
    {"dst", {Role::Destination}},
    {"dst-device", {Role::Destination, Space::Device}},
    {"dst-host", {Role::Destination, Space::Host}},
    {"src", {Role::Source}},
    {"src-device", {Role::Source, Space::Device}},
    {"src-host", {Role::Source, Space::Host}},
    {"kind", {Role::Kind}},
    {"bytes", {Role::Bytes}},
    {"symbol", {Role::Symbol}},
    {"gpu-callable", {Role::Callable}},
    {"register", {Role::Registers}},
    {"query", {Role::Queries}},
    {"gpu-read", {Role::Data, Space::Device, Operand::Reads}},
    {"gpu-write", {Role::Data, Space::Device, Operand::Writes}},
    {"stream", {Role::Stream}},
    {"event", {Role::Event}},
    {"flags", {Role::Flags}},
    {"callback", {Role::Callback}},
    {"map", {Role::Maps}},
    {"graph", {Role::Graph}},
    {"new-graph", {Role::NewGraph}},
    {"copy-3d", {Role::BoxCopy, Space::Device}},
    {"fill-3d", {Role::BoxFill, Space::Device}},
};

static constexpr std::pair<llvm::StringLiteral, Effect> Effects[] = {
    {"waits", Effect::Waits},
    {"polls", Effect::Polls},
    {"records", Effect::Records},
    {"defers", Effect::Defers},
    {"makes-stream", Effect::MakesStream},
    {"unregisters", Effect::Unregisters},
    {"captures", Effect::Captures},
    {"ends-capture", Effect::EndsCapture},
    {"makes-graph", Effect::MakesGraph},
    {"launches-graph", Effect::LaunchesGraph},
};

std::optional<unsigned> Signature::find(Role Wanted) const {
  for (const auto [Position, Parameter] : llvm::enumerate(Parameters))
    if (Parameter.Does == Wanted)
      return Position;
  return std::nullopt;
}

bool Signature::involvesCuda() const {
  return llvm::any_of(
      llvm::concat<const Operand>(Parameters, ArrayRef(Result)),
      [](const Operand &O) {
        return O.Does == Role::Kind || O.Does == Role::Registers ||
               (O.In != Space::Host &&
                (O.In != Space::Unknown || O.Does == Role::Allocates));
      });
}

bool Signature::hasGpuWork() const {
  return llvm::any_of(Parameters, [](const Operand &O) {
    return llvm::is_contained(
               {Role::Kind, Role::Callback, Role::BoxCopy, Role::BoxFill},
               O.Does) ||
           (O.In == Space::Device &&
            llvm::is_contained({Role::Data, Role::Destination, Role::Source},
                               O.Does));
  });
}

bool isStream(QualType T) {
  return T->isPointerType() && plainName(T->getPointeeType()) == "CUstream_st";
}

bool hasOwnDefaultStream(ASTContext &AST) {
  return AST.Idents.get("CUDA_API_PER_THREAD_DEFAULT_STREAM")
      .hasMacroDefinition();
}

bool mayWait(StringRef Name) {
  return llvm::any_of(ArrayRef<StringRef>{"cuda::stream",
                                          "cuda::event",
                                          "cub::",
                                          "rmm::",
                                          "at::",
                                          "c10::",
                                          "torch::",
                                          "thrust::cuda_cub::sync",
                                          "MPI_",
                                          "std::thread::",
                                          "std::future::",
                                          "std::function::operator()",
                                          "std::atomic",
                                          "std::__atomic",
                                          "std::condition_variable",
                                          "cuda::atomic",
                                          "cuda::std::__atomic",
                                          "pthread_",
                                          "__sync_",
                                          "__atomic_"},
                      [&](StringRef Start) { return Name.starts_with(Start); });
}

bool neverWaits(StringRef Name) {
  return llvm::any_of(
             ArrayRef<StringRef>{"cudaGet",
                                 "cudaPeek",
                                 "cudaSetDevice",
                                 "cudaFunc",
                                 "cudaOccupancy",
                                 "cudaDeviceGet",
                                 "cudaStreamGet",
                                 "cudaMemGetInfo",
                                 "cudaMemAdvise",
                                 "cudaEventElapsedTime",
                                 "cudaProfiler",
                                 "cudaGraphAdd",
                                 "cudaGraphGet",
                                 "cudaGraphDestroy",
                                 "cudaGraphExecDestroy",
                                 "cudaGraphUpload",
                                 "cudaGraphDebug",
                                 "cudaMemPool",
                                 "cudaMemRange",
                                 "cudaStreamAttach",
                                 "cudaStreamIs",
                                 "cudaDeviceCan",
                                 "cudaDriverGet",
                                 "cudaRuntimeGet",
                                 "cudaHostGet",
                                 "cublasCreate",
                                 "cublasSet",
                                 "std::"},
             [&](StringRef Start) { return Name.starts_with(Start); }) &&
         !mayWait(Name);
}

bool changesGraph(StringRef Name) {
  return (Name.starts_with("cudaGraph") || Name.starts_with("cuGraph")) &&
         (Name.contains("Set") || Name.contains("Update") ||
          Name.contains("DestroyNode"));
}

bool readsInput(const FunctionDecl &F) {
  return isLibrary(F) && llvm::is_contained({"atoi", "atol", "strtol", "strcmp",
                                             "getenv", "std::stoi"},
                                            plainName(F));
}

static llvm::Expected<Operand> parseRole(StringRef Word) {
  for (const auto &[Known, Meaning] : Words)
    if (Known == Word.trim())
      return Meaning;
  return llvm::createStringError("'" + Word.trim() + "' is not a role");
}

/// Parses `(role, ...) -> role`, of which either half may be missing.
static llvm::Expected<Signature> parseSignature(StringRef Text) {
  auto [List, Returned] = Text.split("->");
  Signature Result;
  List = List.trim();
  if (!List.empty() && !(List.consume_front("(") && List.consume_back(")")))
    return llvm::createStringError("expected roles in parentheses, not '" +
                                   Text.trim() + "'");
  if (!List.trim().empty())
    for (const StringRef Word : llvm::split(List, ','))
      if (llvm::Error E =
              parseRole(Word).moveInto(Result.Parameters.emplace_back()))
        return E;
  if (!Text.contains("->"))
    return Result;
  for (const auto &[Known, Meaning] : Effects)
    if (Known == Returned.trim())
      Result.Does = Meaning;
  Result.Returns = Returned.trim() == "queues";
  if (Result.Does != Effect::None || Result.Returns)
    return Result;
  if (llvm::Error E = parseRole(Returned).moveInto(Result.Result))
    return E;
  if (!llvm::is_contained({Role::Allocates, Role::Receives, Role::Ignored},
                          Result.Result.Does))
    return llvm::createStringError("a result cannot be '" + Returned.trim() +
                                   "'");
  return Result;
}

llvm::Error CallTable::add(StringRef Rows) {
  SmallVector<StringRef> Lines;
  llvm::SplitString(Rows, Lines, ";\n");
  for (const StringRef Line : Lines) {
    if (Line.trim().empty())
      continue;
    const size_t Roles = std::min(Line.find('('), Line.find("->"));
    const StringRef Name = Line.take_front(Roles).trim().ltrim(':');
    if (Roles == StringRef::npos || Name.empty())
      return llvm::createStringError("expected 'name(roles)', not '" +
                                     Line.trim() + "'");
    if (llvm::Error E =
            parseSignature(Line.drop_front(Roles)).moveInto(Signatures[Name]))
      return E;
  }
  return llvm::Error::success();
}

const CallTable &CallTable::libraries() {
  static const CallTable Table = [] {
    CallTable Built;
    const auto Add = [&Built](StringRef Name, StringRef Roles) {
      const auto [Before, After] = Name.split('?');
      for (const StringRef Letter :
           llvm::split(After.empty() ? "" : "S D C Z", ' '))
        llvm::cantFail(Built.add((Before + Letter + After + Roles).str()));
    };
#define CALL(Name, Roles) Add(Name, Roles);
#include "lib/model/Calls.def"
    return Built;
  }();
  return Table;
}

static std::optional<StringRef> annotationOf(const FunctionDecl &F) {
  for (const auto *Attribute :
       F.getMostRecentDecl()->specific_attrs<AnnotateAttr>())
    if (StringRef Text = Attribute->getAnnotation();
        Text.consume_front("thrust-tidy:"))
      return Text;
  return std::nullopt;
}

std::string allocatorRow(const FunctionDecl &F) {
  const bool Returns = F.getReturnType()->isPointerType();
  bool Allocates = Returns, HasSize = false;
  SmallVector<StringRef> Roles;
  for (const ParmVarDecl *Param : F.parameters()) {
    const QualType T = Param->getType(), Pointee = T->getPointeeType();
    if (!Pointee.isNull() && Pointee->isPointerType() &&
        !Pointee.isConstQualified() && !std::exchange(Allocates, true))
      Roles.push_back("alloc-device");
    else if (T->isIntegerType() &&
             Param->getName().contains_insensitive("byte") &&
             !std::exchange(HasSize, true))
      Roles.push_back("bytes");
    else
      Roles.push_back("_");
  }
  if (!Allocates || !F.getIdentifier())
    return "";
  return plainName(F) + "(" + llvm::join(Roles, ", ") +
         (Returns ? ") -> alloc-device" : ")");
}

llvm::Error checkAnnotations(const FunctionDecl &F) {
  const auto Text = annotationOf(F);
  return Text ? parseSignature(*Text).takeError() : llvm::Error::success();
}

/// CUB's convention is `d_name` for what the GPU dereferences. An array of such
/// pointers is itself read by the host.
static Signature cubAlgorithm(const FunctionDecl &F) {
  Signature Result;
  for (const ParmVarDecl *Param : F.parameters()) {
    const QualType T = Param->getType();
    Operand &Next = Result.Parameters.emplace_back();
    const QualType Element = StringRef(plainName(T)).ends_with("std::array")
                                 ? typeArgument(T, 0)
                                 : T->getPointeeType();
    if (Param->getName().starts_with("d_") &&
        (Element.isNull() || !Element->isPointerType()))
      Next = {Role::Data, Space::Device,
              Param->getName().ends_with("_in") ||
                      Param->getName().ends_with("_offsets") ||
                      llvm::is_contained({"d_samples", "d_levels", "d_flags"},
                                         Param->getName())
                  ? Operand::Reads
                  : Operand::Either};
    else if (isStream(T))
      Next = {Role::Stream};
    else if (!callOperators(T).empty())
      Next = {Role::Callable};
  }
  return Result;
}

/// Device functions that move data through each pointer that they get.
static constexpr llvm::StringLiteral BlockTransfers[] = {
    "__pipeline_memcpy_async",
    "cooperative_groups::__v1::memcpy_async",
    "cuda::memcpy_async",
    "cub::BlockLoad::Load",
    "cub::BlockStore::Store",
    "cub::WarpLoad::Load",
    "cub::WarpStore::Store",
    "nvcuda::wmma::load_matrix_sync",
    "nvcuda::wmma::store_matrix_sync"};

static Signature blockTransfer(const FunctionDecl &F) {
  Signature Result;
  for (const ParmVarDecl *Param : F.parameters())
    Result.Parameters.push_back(
        {Param->getType()->isPointerType() ? Role::Data : Role::Ignored});
  return Result;
}

/// One overload takes the device's number first.
static Signature cubAllocator(const FunctionDecl &F) {
  Signature Result{{{Role::Receives, Space::Device}, {Role::Bytes}}};
  if (F.getNumParams() > 0 && F.getParamDecl(0)->getType()->isIntegerType())
    Result.Parameters.insert(Result.Parameters.begin(), Operand());
  return Result;
}

/// The standard library's convention is `__first` for the start of a range.
static std::optional<Signature> standardAlgorithm(const FunctionDecl &F,
                                                  StringRef Name) {
  if (isa<CXXMethodDecl>(F) || Name == "std::distance" ||
      takesParallelPolicy(F))
    return std::nullopt;
  Signature Result;
  for (const ParmVarDecl *Param : F.parameters()) {
    const StringRef Written = Param->getName();
    if (Param->getType()->isReferenceType() ||
        !callOperators(Param->getType()).empty())
      Result.Parameters.push_back({Role::Ignored});
    else if (Written.starts_with("__first"))
      Result.Parameters.push_back({Role::Data});
    else
      Result.Parameters.push_back(
          {Written == "__result" ? Role::Destination : Role::Ignored});
  }
  return Result.find(Role::Data) ? std::optional(Result) : std::nullopt;
}

std::optional<Signature> CallTable::lookup(const FunctionDecl &F) const {
  if (const auto Text = annotationOf(F))
    if (auto Annotated = llvm::expectedToOptional(parseSignature(*Text)))
      return Annotated;
  const std::string Qualified = plainName(F);
  const StringRef Name = Qualified;
  if (const auto Row = Signatures.find(Name); Row != Signatures.end())
    return Row->second;
  // A project may define a function of a library's name for itself.
  if (F.isDefined() && !isLibrary(F))
    return std::nullopt;
  // With a pointer, it constructs in the memory that it is given.
  if (Name == "thrust::device_new" && F.getNumParams() > 1)
    return std::nullopt;
  const auto &Known = libraries().Signatures;
  if (const auto Row = Known.find(Name); Row != Known.end())
    return Row->second;
  if (Name.starts_with("atomic") || Name.starts_with("__ld") ||
      Name.starts_with("__st"))
    return F.hasAttr<CUDADeviceAttr>()
               ? std::optional(Signature{{{Role::Data}}})
               : std::nullopt;
  if (llvm::is_contained(BlockTransfers, Name))
    return blockTransfer(F);
  if (Name == "cub::CachingDeviceAllocator::DeviceAllocate")
    return cubAllocator(F);
  if (Name.starts_with("cub::Device"))
    return cubAlgorithm(F);
  return Name.starts_with("std::") ? standardAlgorithm(F, Name) : std::nullopt;
}

} // namespace thrust_tidy
