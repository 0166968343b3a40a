// What a call of a Thrust algorithm does, from its declaration and the types of
// its arguments.

#ifndef THRUST_TIDY_LIB_MODEL_ALGORITHMS_H
#define THRUST_TIDY_LIB_MODEL_ALGORITHMS_H

#include "lib/model/Iterators.h"
#include "clang/AST/Expr.h"
#include <optional>
#include <string>

namespace thrust_tidy {

/// Positions are indices of the call's arguments.
struct AlgorithmCall {
  struct Iterator {
    unsigned Position;
    System Selects;
    /// Ends the range that the iterator before it begins.
    bool IsEnd;
    bool IsOutput;
  };

  /// "thrust::sort".
  std::string Name;
  /// Whether the first argument is an execution policy.
  bool HasPolicy = false;
  /// Never Any. Mixed means that there is no policy and the iterators disagree:
  /// a copy then transfers, and every other algorithm runs on the GPU.
  System Runs = System::Unknown;
  llvm::SmallVector<Iterator> Iterators;
  llvm::SmallVector<unsigned, 2> Callables;
  /// The initial value of a reduction or scan.
  std::optional<unsigned> Init;
  /// The iterator that the result advances, or two for a pair.
  llvm::SmallVector<unsigned, 2> Returns;

  bool isCopy() const {
    return Name == "thrust::copy" || Name == "thrust::copy_n";
  }
  /// Whether each iterator moves over as many elements as the first.
  bool isInStep() const;
  /// Whether it reads, and only reads, through each iterator that is no output.
  bool readsInputs() const;
  /// Whether it only writes its range.
  bool fills() const;
  /// Whether it allocates nothing, and returns nothing that depends on the
  /// data.
  bool needsNoScratch() const;
  /// Whether host code that makes this call starts a kernel.
  bool runsOnGpu() const {
    return Runs == System::Device || (Runs == System::Mixed && !isCopy());
  }
};

/// Describes \p Call if it is a resolved call of a Thrust algorithm.
std::optional<AlgorithmCall> algorithmOf(const clang::CallExpr &Call);

/// Whether \p F takes `std::execution::par` or `par_unseq`, with which
/// `nvc++ -stdpar` runs a standard algorithm on the GPU.
bool takesParallelPolicy(const clang::FunctionDecl &F);

/// The call operators of a class and its bases; for a template, its pattern.
llvm::SmallVector<const clang::CXXMethodDecl *>
callOperators(clang::QualType T);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_MODEL_ALGORITHMS_H
