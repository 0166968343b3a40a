// The part of Lowering that handles dim3, the built-in variables and barriers.

#include "lib/analysis/lower/Lowering.h"
#include "lib/source/Names.h"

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
  if (Name == "this_grid" || Class == "grid_group")
    define(Coordinate{Dimension::GridSize});
  if (Name.contains("sync"))
    emit(Barrier{node(S)});
  return std::nullopt;
}

} // namespace thrust_tidy::lower
