// On which side a function runs.

#ifndef THRUST_TIDY_LIB_SOURCE_SIDES_H
#define THRUST_TIDY_LIB_SOURCE_SIDES_H

#include "clang/AST/Decl.h"

namespace thrust_tidy {

/// Whether nvcc compiles \p F for the GPU, or for the host.
bool runsOnDevice(const clang::FunctionDecl &F);
bool runsOnHost(const clang::FunctionDecl &F);

/// Whether \p F is host code whatever calls it. Other functions are solved for
/// the sides from which they are called.
bool isHostEntry(const clang::FunctionDecl &F);

/// Whether \p Source names a macro that tells the host side from the device's.
bool namesSide(llvm::StringRef Source);

/// Where the user's code names such a macro.
enum class SideNaming : std::uint8_t {
  Nowhere,
  /// Only in the bodies of device code, so that nothing else can differ.
  InDeviceCode,
  Anywhere
};

/// \p Functions are all that \p Files define.
SideNaming sideNamingIn(llvm::ArrayRef<clang::FileID> Files,
                        llvm::ArrayRef<const clang::FunctionDecl *> Functions,
                        const clang::ASTContext &AST);

/// Whether the preprocessor may give the body of \p F other code than was
/// parsed.
bool isConditional(const clang::FunctionDecl &F);
/// Whether it may do so on the other side.
bool differsBySide(const clang::FunctionDecl &F, SideNaming InUnit);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_SOURCE_SIDES_H
