// The parts of a host object that device code reaches, such as `model->scale`.

#ifndef THRUST_TIDY_LIB_FIX_VIEW_MEMBERPATHS_H
#define THRUST_TIDY_LIB_FIX_VIEW_MEMBERPATHS_H

#include "lib/fix/EditBuilder.h"
#include "lib/fix/Mentions.h"

namespace thrust_tidy {

struct MemberPath {
  /// An expression that host code can evaluate.
  std::string Text;
  clang::QualType Type;
  /// The last member; null for the root itself.
  const clang::FieldDecl *Last = nullptr;
  std::vector<TokenRun> Mentions;
  /// Set if it leads through a pointer or a reference member.
  bool Indirect = false;
  /// Set if it ends at a pointer that may point to host memory.
  bool ToHost = false;
  /// Set if \c Type is that of one instantiation of a template.
  bool Varies = false;
  /// If set, how a template writes that type, or the elements of a container.
  std::string Written{};
  /// Set if the elements of a host container get a copy on the device.
  bool IsStaged = false;
  /// If it ends with a call: the object that the result depends on.
  std::string CalledOn{};
  /// For a root: the device code, if the host evaluates the paths right before
  /// that runs or is made. They may then have calls and subscripts too.
  clang::SourceRange Scope{};
};

/// Whether a copy of a \p T on the GPU is as good as the original.
bool isPlain(const clang::ASTContext &AST, clang::QualType T);

/// A raw pointer for a smart pointer to an object with a container; else \p T.
clang::QualType asPointer(const clang::ASTContext &AST, clang::QualType T);

/// Whether \p Member is a method with which the host can compute a number from
/// the object's own numbers and sizes.
bool isAccessor(EditContext &Context, const clang::NamedDecl *Member);

/// Follows every member access after \p Root, which has the type \p T.
MemberPath longestPath(const TokenRun &Root, llvm::StringRef Text,
                       clang::QualType T);

/// Whether \p T is a C array or a `std::array`.
bool isArray(clang::QualType T);

/// Whether host code may read through \p Pointer, whoever has set it.
bool isHostReadable(EditContext &Context, const clang::ValueDecl &Pointer);

/// The plain values and containers that the mentions \p Roots lead to. With
/// \p Through, the root is a pointer to a host object. \p HostFields are known
/// to hold host addresses. Nothing if a mention needs more of the object than
/// its data members.
std::optional<std::vector<MemberPath>>
pathsFrom(EditContext &Context, llvm::ArrayRef<TokenRun> Roots,
          const MemberPath &Root, bool Through,
          llvm::ArrayRef<const clang::FieldDecl *> HostFields = {});

/// Whether some mention may write the object at the end of \p Path.
bool isWritten(EditContext &Context, const MemberPath &Path);

/// Refuses if threads update one object without an atomic: moving the object
/// to the GPU would turn a crash into a wrong result.
void refuseRace(EditBuilder &Edits, llvm::ArrayRef<TokenRun> Mentions);

/// Refuses if \p Path ends at a pointer that may point to host memory.
void refuseHostPointer(EditBuilder &Edits, const MemberPath &Path);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_VIEW_MEMBERPATHS_H
