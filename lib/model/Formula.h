// Sizes that a row computes from the arguments of a call.

#ifndef THRUST_TIDY_LIB_MODEL_FORMULA_H
#define THRUST_TIDY_LIB_MODEL_FORMULA_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace clang {
class ASTContext;
class Expr;
} // namespace clang

namespace thrust_tidy {

/// An expression as in C, over whole numbers and the names of parameters.
struct Formula {
  enum Kind : std::uint8_t {
    Number,
    Parameter,
    Add,
    Subtract,
    Multiply,
    Divide,
    Equal,
    And,
    Or,
    Choice,
    /// `min(a, b)`.
    Min,
    /// `strided(count, stride, length)`: from the start of the first of so many
    /// stretches to the end of the last.
    Strided,
    /// `size(type)`: the bytes of the type that an enumerator names.
    Size,
    /// `given(pointer)`: whether it is not null.
    Given,
    /// `at(array, index)`.
    At,
    /// `kept(index)`: a count that an earlier call has left in the handle.
    Kept,
  };
  Kind Is = Number;
  std::vector<Formula> Operands;
  int64_t Value = 0;
  std::string Name;
};

/// How many counts a handle keeps.
constexpr unsigned KeptCounts = 2;

llvm::Expected<Formula> parseFormula(llvm::StringRef Text);

/// The bytes of the type that \p E names, if it is a constant such as
/// `CUDA_R_32F` or `ncclFloat`.
std::optional<int64_t> sizeNamedBy(const clang::Expr &E,
                                   const clang::ASTContext &AST);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_MODEL_FORMULA_H
