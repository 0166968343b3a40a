#include "lib/model/Calls.h"
#include "lib/model/Algorithms.h"
#include "lib/source/Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"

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
    {"destroy-all", {Role::Destroys, Space::Device}},
    {"gpu-update", {Role::Data, Space::Device, Operand::Updates}},
    {"gpu-use", {Role::Data, Space::Device, Operand::Perhaps}},
    {"gpu-table", {Role::Data, Space::Device, Operand::Lists}},
    {"gpu-kept", {Role::Keeps}},
    {"gpu-values", {Role::Values}},
    {"values-read", {Role::Descriptor, Space::Device, Operand::Reads}},
    {"values-write", {Role::Descriptor, Space::Device, Operand::Writes}},
    {"mode-read", {Role::Moded, Space::Device, Operand::Reads}},
    {"mode-write", {Role::Moded, Space::Device, Operand::Writes}},
    {"mode-weight", {Role::Moded, Space::Device, Operand::Weighs}},
    {"scratch", {Role::Scratch, Space::Device}},
    {"dst-any", {Role::Destination, Space::Managed}},
    {"src-any", {Role::Source, Space::Managed}},
    {"unseen", {Role::Unseen}},
    {"handle", {Role::Handle}},
    {"new-handle", {Role::MakesHandle, Space::Host}},
    {"new-gpu-handle", {Role::MakesHandle, Space::Device}},
    {"set-stream", {Role::HandleStream}},
    {"get-stream", {Role::HandleStream, Space::Unknown, Operand::Writes}},
    {"set-mode", {Role::Mode}},
    {"get-mode", {Role::Mode, Space::Unknown, Operand::Writes}},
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
    {"queues", Effect::None},
    {"finishes", Effect::None},
    {"transfers", Effect::None},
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
           ((O.In == Space::Device || O.In == Space::Managed) &&
            llvm::is_contained({Role::Data, Role::Destination, Role::Source,
                                Role::Moded, Role::Scratch, Role::Descriptor},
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

static llvm::Expected<Operand> parseRole(StringRef Word) {
  for (const auto &[Known, Meaning] : Words)
    if (Known == Word.trim())
      return Meaning;
  return llvm::createStringError("'" + Word.trim() + "' is not a role");
}

/// The parts of \p List between the commas that are in no brackets.
static SmallVector<StringRef> itemsOf(StringRef List) {
  SmallVector<StringRef> Items;
  int Depth = 0;
  size_t Start = 0;
  for (const auto [Index, C] : llvm::enumerate(List)) {
    Depth += int(C == '(' || C == '[') - int(C == ')' || C == ']');
    if (C == ',' && Depth == 0)
      Items.push_back(List.slice(std::exchange(Start, Index + 1), Index));
  }
  Items.push_back(List.drop_front(Start));
  return Items;
}

/// Parses `name name: role[count, count]`, of which only the role must be
/// there.
static llvm::Expected<Description::Item> parseItem(StringRef Text) {
  Description::Item Result;
  StringRef Word = Text.take_until([](char C) { return C == '['; });
  StringRef Counts = Text.drop_front(Word.size()).trim();
  if (const auto [Names, Rest] = Word.split(':'); Word.contains(':')) {
    SmallVector<StringRef> Each;
    llvm::SplitString(Names, Each);
    Result.Names.assign(Each.begin(), Each.end());
    Word = Each.empty() ? Word : Rest;
  }
  if (llvm::Error E = parseRole(Word).moveInto(Result.Is))
    return E;
  if (Counts.empty())
    return Result;
  if (!Counts.consume_back("]"))
    return llvm::createStringError("expected ']' after '" + Counts + "'");
  for (const StringRef Count : itemsOf(Counts.drop_front()))
    if (llvm::Error E =
            parseFormula(Count).moveInto(Result.Counts.emplace_back()))
      return E;
  return Result;
}

/// Parses `(role, ...) -> role`, of which either half may be missing.
static llvm::Expected<Description> parseSignature(StringRef Text) {
  auto [List, Returned] = Text.split("->");
  Description Result;
  List = List.trim();
  if (!List.empty() && !(List.consume_front("(") && List.consume_back(")")))
    return llvm::createStringError("expected roles in parentheses, not '" +
                                   Text.trim() + "'");
  if (!List.trim().empty())
    for (const StringRef Item : itemsOf(List))
      if (llvm::Error E = parseItem(Item).moveInto(Result.Items.emplace_back()))
        return E;
  if (!Text.contains("->"))
    return Result;
  for (const auto &[Known, Meaning] : Effects)
    if (Known == Returned.trim()) {
      Result.Does = Meaning;
      Result.Returns = Known == "queues";
      Result.Transfers = Known == "transfers";
      return Result;
    }
  if (llvm::Error E = parseRole(Returned).moveInto(Result.Result))
    return E;
  if (!llvm::is_contained({Role::Allocates, Role::Receives, Role::Ignored},
                          Result.Result.Does))
    return llvm::createStringError("a result cannot be '" + Returned.trim() +
                                   "'");
  return Result;
}

/// Whether \p T points to a library's object that only the library can see.
static bool isOpaque(QualType T) {
  return T->isPointerType() && T->getPointeeType()->isRecordType() &&
         T->getPointeeType()->isIncompleteType();
}

/// Whether a parameter of type \p T can have \p Does. One name may stand for a
/// pointer in one function, and for a number or a handle in the next.
static bool suits(Role Does, QualType T) {
  if (Does == Role::Handle)
    return isOpaque(T) || T->isIntegerType();
  if (!llvm::is_contained(
          {Role::Data, Role::Unseen, Role::Moded, Role::Keeps, Role::Values},
          Does))
    return true;
  return !isOpaque(T) && !T->isArithmeticType() && !T->isEnumeralType();
}

Signature Description::applyTo(const FunctionDecl &F, Signature Roles) const {
  for (const auto [Index, Each] : llvm::enumerate(Items)) {
    const auto Set = [&, &Each = Each](size_t Position) {
      Roles.Parameters.resize(std::max(Roles.Parameters.size(), Position + 1));
      Roles.Counts.resize(Roles.Parameters.size());
      Roles.Parameters[Position] = Each.Is;
      Roles.Counts[Position] = Each.Counts;
    };
    if (Each.Names.empty())
      Set(Index);
    for (const std::string &Name : Each.Names)
      if (const auto Glob =
              llvm::expectedToOptional(llvm::GlobPattern::create(Name)))
        for (const ParmVarDecl *Param : F.parameters())
          if (Glob->match(Param->getName()) &&
              (suits(Each.Is.Does, Param->getType()) ||
               (Each.Is.Does == Role::Unseen && Name == Param->getName())))
            Set(Param->getFunctionScopeIndex());
  }
  Roles.Result = Result;
  if (Returns)
    std::tie(Roles.Does, Roles.Returns, Roles.Transfers) =
        std::tuple(Does, *Returns, Transfers);
  return Roles;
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
#define CALL(Name, Roles) llvm::cantFail(Built.add(Name Roles));
#include "lib/model/Calls.def"
#include "lib/model/Driver.def"
#undef CALL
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

/// Whether \p F, named \p Name, is of a library that Libraries.def may know.
/// Its header need not be a system header.
static bool isOfFamily(const FunctionDecl &F, StringRef Name) {
  if (Name.contains(':'))
    return Name.starts_with("cub::");
  if ((!Name.starts_with("cu") && !Name.starts_with("nccl")) ||
      F.hasAttr<CUDADeviceAttr>())
    return false;
  const SourceManager &SM = F.getASTContext().getSourceManager();
  return isLibrary(F) ||
         llvm::sys::path::filename(SM.getFilename(F.getLocation())) == "nccl.h";
}

static std::optional<Signature> familyOf(const FunctionDecl &F,
                                         StringRef Name) {
  if (!isOfFamily(F, Name))
    return std::nullopt;
  static const auto Rows = [] {
    constexpr size_t MaxAlternatives = 64;
    std::vector<std::pair<llvm::GlobPattern, Description>> Built;
    const auto Add = [&](StringRef Names, StringRef Roles) {
      Built.emplace_back(
          llvm::cantFail(llvm::GlobPattern::create(Names, MaxAlternatives)),
          llvm::cantFail(parseSignature(Roles)));
    };
#define FAMILY(Names, Roles) Add(Names, Roles);
#include "lib/model/Libraries.def"
    return Built;
  }();
  if (Name.starts_with("cublas"))
    Name.consume_back("_64");
  std::optional<Signature> Result;
  for (const auto &[Names, Row] : Rows) {
    if (!Names.match(Name))
      continue;
    if (!Result) {
      Result.emplace();
      for (const ParmVarDecl *Param : F.parameters())
        Result->Parameters.push_back({suits(Role::Unseen, Param->getType())
                                          ? Role::Unseen
                                          : Role::Ignored});
    }
    Result = Row.applyTo(F, std::move(*Result));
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
      return Annotated->applyTo(F);
  const std::string Qualified = plainName(F);
  const StringRef Name = Qualified;
  if (const auto Row = Signatures.find(Name); Row != Signatures.end())
    return Row->second.applyTo(F);
  // A project may define a function of a library's name for itself.
  if (F.isDefined() && !isLibrary(F))
    return std::nullopt;
  // With a pointer, it constructs in the memory that it is given.
  if (Name == "thrust::device_new" && F.getNumParams() > 1)
    return std::nullopt;
  const auto &Known = libraries().Signatures;
  if (const auto Row = Known.find(Name); Row != Known.end())
    return Row->second.applyTo(F);
  if (Name.starts_with("atomic") || Name.starts_with("__ld") ||
      Name.starts_with("__st"))
    return F.hasAttr<CUDADeviceAttr>()
               ? std::optional(Signature{{{Role::Data}}})
               : std::nullopt;
  if (llvm::is_contained(BlockTransfers, Name))
    return blockTransfer(F);
  if (Name == "cub::CachingDeviceAllocator::DeviceAllocate")
    return cubAllocator(F);
  return Name.starts_with("std::") ? standardAlgorithm(F, Name)
                                   : familyOf(F, Name);
}

} // namespace thrust_tidy
