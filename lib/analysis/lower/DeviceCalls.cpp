// The part of Lowering that handles dim3, the built-in variables and barriers.

#include "lib/analysis/lower/Lowering.h"
#include "lib/source/Names.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace thrust_tidy::lower {

/// What the class of a built-in variable, or a member of a thread block, tells.
static std::optional<Dimension> dimensionNamed(StringRef Name) {
  return llvm::StringSwitch<std::optional<Dimension>>(Name)
      .Case("__cuda_builtin_threadIdx_t", Dimension::ThreadIndex)
      .Case("__cuda_builtin_blockIdx_t", Dimension::BlockIndex)
      .Case("__cuda_builtin_blockDim_t", Dimension::BlockSize)
      .Case("__cuda_builtin_gridDim_t", Dimension::GridSize)
      .Case("thread_index", Dimension::ThreadIndex)
      .Case("group_index", Dimension::BlockIndex)
      .Case("group_dim", Dimension::BlockSize)
      .Case("dim_threads", Dimension::BlockSize)
      .Default(std::nullopt);
}

Reg Lowering::makeTriple(const Site &S,
                         llvm::function_ref<Reg(unsigned)> Along) {
  const Reg Object = isa<CXXConstructExpr>(S.E) ? S.This : destination(S.E);
  for (const FieldDecl *Axis :
       S.E.getType()->getBaseElementTypeUnsafe()->getAsRecordDecl()->fields())
    store(member(Object, Whole.field(*Axis)), Along(Axis->getFieldIndex()),
          Scalar::Number);
  return Object;
}

Reg Lowering::linear(Dimension Size, std::optional<Dimension> Index) {
  Reg Total = number(Index ? 0 : 1);
  for (const unsigned Axis : {2, 1, 0}) {
    Total = compute(Operator::Multiply, Total,
                    define(Coordinate{Size, Axis, /*IsImplied=*/Axis > 0}));
    if (Index)
      Total = compute(Operator::Add, Total,
                      define(Coordinate{*Index, Axis, /*IsImplied=*/Axis > 0}));
  }
  return Total;
}

/// The number of threads in \p Group, if it is a tile.
static std::optional<int64_t> sizeOfTile(const CXXRecordDecl *Group) {
  const auto *Tile = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Group);
  if (!Tile ||
      (!Tile->getName().contains("thread_block_tile") &&
       !Tile->getName().ends_with("_tile_base")) ||
      Tile->getTemplateArgs()[0].getKind() != TemplateArgument::Integral)
    return std::nullopt;
  return Tile->getTemplateArgs()[0].getAsIntegral().getExtValue();
}

/// Whether the type of \p Tile says that it is a part of a whole block.
static bool isTileOfBlock(const CXXRecordDecl &Tile) {
  const TemplateArgument &Parent = cast<ClassTemplateSpecializationDecl>(Tile)
                                       .getTemplateArgs()
                                       .asArray()
                                       .back();
  return Parent.getKind() == TemplateArgument::Type &&
         StringRef(plainName(Parent.getAsType())).ends_with("::thread_block");
}

/// A function of cooperative groups, whose group is its object or its first
/// argument.
std::optional<Reg> Lowering::callGroup(const Site &S) {
  const auto *Method = dyn_cast<CXXMethodDecl>(S.Callee);
  const CXXRecordDecl *Group =
      !S.Class.isNull() ? S.Class->getAsCXXRecordDecl()
      : Method          ? Method->getParent()
      : S.Args.empty()
          ? nullptr
          : S.Args[0]->IgnoreParenImpCasts()->getType()->getAsCXXRecordDecl();
  const StringRef Class = Group ? Group->getName() : "";
  const std::optional<int64_t> Tile = sizeOfTile(Group);
  const bool IsBlock = Class == "thread_block", IsGrid = Class == "grid_group";
  const StringRef Name = S.Name;
  if (Name == "this_grid" || IsGrid)
    define(Coordinate{Dimension::GridSize});
  if (Name == "sync")
    emit(Barrier{IsBlock               ? Barrier::Block
                 : IsGrid              ? Barrier::Grid
                 : Tile && *Tile <= 32 ? Barrier::Warp
                                       : Barrier::Unknown,
                 node(S)});
  else if (Name.contains("wait") || Name.contains("arrive") ||
           (Tile > 32 && !Method))
    emit(Barrier{Barrier::Unknown, node(S)});
  else if (Name.starts_with("shfl") || Name == "reduce")
    emit(Barrier{Barrier::Exchange, node(S)});
  if (!IsBlock && !IsGrid && !Tile)
    return std::nullopt;
  const auto Rank = [&] {
    return linear(Dimension::BlockSize, Dimension::ThreadIndex);
  };
  if (Name == "thread_rank" && IsGrid)
    return compute(Operator::Add,
                   compute(Operator::Multiply,
                           linear(Dimension::GridSize, Dimension::BlockIndex),
                           linear(Dimension::BlockSize)),
                   Rank());
  if (Name == "thread_rank")
    return Tile ? compute(Operator::Remainder, Rank(), number(*Tile)) : Rank();
  if (Name == "meta_group_rank" && Tile && isTileOfBlock(*Group))
    return compute(Operator::Divide, Rank(), number(*Tile));
  if (Name == "size" || Name == "num_threads")
    return Tile ? number(*Tile)
                : compute(Operator::Multiply, linear(Dimension::BlockSize),
                          IsGrid ? linear(Dimension::GridSize) : number(1));
  return std::nullopt;
}

/// One of CUB's collectives begins by writing its storage and ends by reading
/// it, with a barrier between and none after.
std::optional<Reg> Lowering::callCollective(const Site &S) {
  const std::string Class = plainName(S.Class);
  if (!llvm::is_contained({"cub::BlockReduce", "cub::BlockScan",
                           "cub::BlockRadixSort", "cub::BlockExchange",
                           "cub::BlockDiscontinuity"},
                          StringRef(Class))) {
    if (StringRef(Class).starts_with("cub::Block") &&
        !isa<CXXConstructExpr>(S.E))
      emit(Barrier{Barrier::Unknown, node(S)});
    return std::nullopt;
  }
  if (isa<CXXConstructExpr>(S.E)) {
    if (S.Args.size() != 1)
      return std::nullopt;
    escape(reg(S.Args[0]), true, node(S));
    store(S.This, reg(S.Args[0]));
    return S.This;
  }
  const Reg Storage = load(S.This);
  use(UseKind::Access, Storage, Space::Device, node(S), 0, AccessMode::Write);
  emit(Barrier{Barrier::Block, node(S)});
  use(UseKind::Access, Storage, Space::Device, node(S), 0, AccessMode::Read);
  for (const Expr *Arg : S.Args)
    if (Arg->isGLValue() || Whole.holdsPointers(Arg->getType()))
      escape(reg(Arg), mayChange(*Arg), node(S));
  return unknown(S.E);
}

std::optional<Reg> Lowering::callIntrinsic(const Site &S) {
  const auto *Method = dyn_cast<CXXMethodDecl>(S.Callee);
  const StringRef Class = Method ? Method->getParent()->getName() : "";
  if (Class == "dim3" && isa<CXXConstructExpr>(S.E) && S.Args.size() == 3)
    return makeTriple(S, [&](unsigned Axis) { return reg(S.Args[Axis]); });
  if (Out.Runs == Side::Host)
    return std::nullopt;
  StringRef Name = S.Name;
  if (const auto Of = dimensionNamed(Class == "thread_block" ? Name : Class)) {
    const auto Along = [&](unsigned Axis) {
      return define(Coordinate{*Of, Axis});
    };
    if (Name.consume_front("__fetch_builtin_"))
      return Along(Name.front() - 'x');
    if (S.E.getType()->isRecordType())
      return makeTriple(S, Along);
  }
  const std::string Qualified = plainName(*S.Callee);
  const StringRef Scoped = Qualified;
  if (Scoped.starts_with("cooperative_groups::"))
    return callGroup(S);
  if (Scoped.starts_with("cub::") && !S.Class.isNull())
    return callCollective(S);
  if (Name.starts_with("__syncthreads"))
    emit(Barrier{Barrier::Block, node(S)});
  else if (Name == "__syncwarp" ||
           (Name.starts_with("__") && Name.ends_with("_sync") &&
            !Name.contains("barrier")))
    emit(Barrier{Name == "__syncwarp" ? Barrier::Warp : Barrier::Exchange,
                 node(S), S.Args.empty() ? UnknownReg : reg(S.Args[0])});
  else if (Name.contains("fence"))
    emit(Barrier{Barrier::Fence, node(S)});
  else if (Name.contains_insensitive("sync") || Name.contains("barrier") ||
           Name.contains("wait") || Class.contains("atomic"))
    emit(Barrier{Barrier::Unknown, node(S)});
  return std::nullopt;
}

} // namespace thrust_tidy::lower
