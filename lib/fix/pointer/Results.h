// Keeps the uses of what a Thrust algorithm returns right, once its raw
// pointers are known to be on the device.

#ifndef THRUST_TIDY_LIB_FIX_POINTER_RESULTS_H
#define THRUST_TIDY_LIB_FIX_POINTER_RESULTS_H

#include "lib/analysis/FlowFinding.h"
#include "lib/fix/EditBuilder.h"
#include "lib/model/Algorithms.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace thrust_tidy {

class Results {
public:
  /// \p Raw has the positions of the arguments that point to the device.
  Results(EditBuilder &Edits, const clang::CallExpr &Call,
          const AlgorithmCall &Model, llvm::ArrayRef<unsigned> Raw);

  /// Whether the result can be given its old type if the arguments are cast.
  bool survivesCast() const;
  /// Makes the host fetch each element that it reads through the result.
  /// Refuses unless that covers all of \p Dereferences.
  void repair(bool Casts, llvm::ArrayRef<Place> Dereferences);

private:
  /// The expression that holds \p E, if its value is used.
  const clang::Expr *user(const clang::Expr &E) const;
  bool isDiscarded(const clang::Expr &E) const;
  const clang::VarDecl *soleHolder(const clang::Expr &E) const;
  /// \p IsTagged says whether \p E is now a device_ptr.
  void followPointer(const clang::Expr &E, bool IsTagged);
  void followPair(const clang::Expr &E, bool IsTagged);
  void fetch(const clang::Expr &Element, const clang::Expr &Pointer,
             bool IsTagged);

  EditBuilder &Edits;
  const UserCode &Code;
  const clang::CallExpr &Call;
  /// For each returned iterator, whether it is a raw device pointer.
  llvm::SmallVector<bool, 2> IsRaw;
  llvm::SmallPtrSet<const clang::VarDecl *, 4> Followed;
  llvm::DenseSet<clang::SourceLocation> Fetched;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_POINTER_RESULTS_H
