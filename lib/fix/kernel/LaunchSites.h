// The launches of a kernel, also those that Clang has dropped.

#ifndef THRUST_TIDY_LIB_FIX_KERNEL_LAUNCHSITES_H
#define THRUST_TIDY_LIB_FIX_KERNEL_LAUNCHSITES_H

#include "lib/fix/EditBuilder.h"
#include "lib/fix/Mentions.h"

namespace thrust_tidy {

struct LaunchArgument {
  clang::SourceRange Range;
  /// Null if it is not known.
  clang::QualType Type;
  /// For `&v`, `&v[0]`, `v.data()` and `v.begin()`, the container `v`.
  clang::SourceRange Owner;
  clang::QualType OwnerType;
  /// Whether the argument is `&v`.
  bool IsAddress = false;
  bool IsTemporary = false;
  /// Null in a launch that Clang has dropped.
  const clang::Expr *Value = nullptr;
};

struct Launch {
  clang::SourceRange Range;
  std::vector<LaunchArgument> Arguments;
  /// Null if Clang has dropped it.
  const clang::Expr *Call = nullptr;
  bool InInstantiation = false;
  /// Set for the call of a template that takes a kernel and its arguments, and
  /// deduces their types.
  bool IsForwarded = false;
};

/// Every place where a kernel's name is written.
struct KernelMentions {
  std::vector<Launch> Launches;
  /// Declarations, launches, and other uses that fit any signature.
  std::vector<clang::SourceLocation> Understood;
  /// Uses that may depend on the signature.
  std::vector<clang::SourceLocation> Others;
};

/// \p Kernel is no instantiation of a template.
KernelMentions mentionsOfKernel(EditContext &Context,
                                const clang::FunctionDecl &Kernel);

/// What the argument \p Index of \p Call points to in all instantiations, which
/// are among \p Launches. Unless \p IsPointer, the argument itself.
Pointees pointeesAt(EditContext &Context, llvm::ArrayRef<Launch> Launches,
                    const Launch &Call, unsigned Index, bool IsPointer);

/// Whether \p Call, with so many \p Arguments, must make its views itself: its
/// types are deduced, or a vector would bring in an algorithm of Thrust's with
/// the kernel's name, such as `advance`, which needs no conversion.
bool needsExactViews(const clang::FunctionDecl &Kernel, const Launch &Call,
                     size_t Arguments);

void refuseOtherMentions(EditBuilder &Edits, const KernelMentions &Mentions);
/// Other units may declare, define or launch the kernel too.
void shareSignature(EditBuilder &Edits, const clang::FunctionDecl &Kernel,
                    const KernelMentions &Mentions);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_KERNEL_LAUNCHSITES_H
