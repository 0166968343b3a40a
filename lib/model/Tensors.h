// PyTorch's types and functions, as far as they tell where a tensor is.

#ifndef THRUST_TIDY_LIB_MODEL_TENSORS_H
#define THRUST_TIDY_LIB_MODEL_TENSORS_H

#include "lib/model/Space.h"
#include "lib/source/UserCode.h"
#include <optional>

namespace thrust_tidy {

enum class TorchType : std::uint8_t {
  None,
  Tensor,
  /// A `Device` or `TensorOptions`.
  Place,
  Accessor,
};

TorchType torchTypeOf(clang::QualType T);

/// The memory of the device that \p E names, if it is a constant such as
/// `torch::kCUDA` or "cpu".
Space spaceNamedBy(const clang::Expr &E, const clang::ASTContext &AST);

/// Whether the options \p E have a device; nothing if the code does not show.
std::optional<bool> namesDevice(const clang::Expr &E);

/// A test of the device of a tensor.
struct DeviceTest {
  /// Where the tensor is if the program goes on after the test; unknown if it
  /// goes on either way.
  Space Asserted = Space::Unknown;
};

/// The test that begins with \p Call, a call of a tensor's member.
std::optional<DeviceTest> deviceTestAt(const clang::Expr &Call,
                                       const UserCode &Code);

/// If \p Access gives a pointer into a temporary tensor that may be the only
/// owner of its memory, and the pointer is kept: the call that makes it.
const clang::Expr *dyingOwnerOf(const clang::Expr &Access,
                                const UserCode &Code);

/// The lengths of the axes that the argument \p E lists; nothing if it is no
/// list.
std::optional<llvm::SmallVector<const clang::Expr *>>
lengthsIn(const clang::Expr &E);

/// Whether the function \p Name gives a tensor of the shape of its own.
bool keepsShape(llvm::StringRef Name);
/// Whether its first list of numbers is the shape of its result.
bool takesShape(llvm::StringRef Name);
/// Whether it may change the shape or the memory of a tensor that it gets.
bool reshapesInPlace(llvm::StringRef Name);
/// Whether the function with the plain name \p Name orders PyTorch's current
/// stream with others, or chooses it.
bool ordersCurrentStream(llvm::StringRef Name);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_MODEL_TENSORS_H
