// Numbers the types that facts name, and describes them without the AST.

#ifndef THRUST_TIDY_LIB_ANALYSIS_LOWER_TYPETABLE_H
#define THRUST_TIDY_LIB_ANALYSIS_LOWER_TYPETABLE_H

#include "lib/analysis/ir/Program.h"
#include "clang/AST/ASTContext.h"
#include <deque>

namespace thrust_tidy::lower {

using namespace ir; // NOLINT(google-build-using-namespace)

class TypeTable {
public:
  explicit TypeTable(const clang::ASTContext &AST) : AST(AST) {}

  /// \c NoType if \p T has no size.
  TypeId add(clang::QualType T);
  const ir::Type &operator[](TypeId Id) const { return Described[Id]; }
  clang::QualType original(TypeId Id) const { return Originals[Id]; }
  /// The type that has the key \p Key; else null.
  clang::QualType find(uint64_t Key) const;
  const std::deque<ir::Type> &all() const { return Described; }

private:
  void addParts(clang::QualType T, ir::Type &Whole);

  const clang::ASTContext &AST;
  std::deque<ir::Type> Described{{}};
  std::vector<clang::QualType> Originals{{}};
  llvm::DenseMap<const clang::Type *, TypeId> Ids;
};

/// In bytes; 0 if \p T has no size.
int64_t sizeOf(clang::QualType T, const clang::ASTContext &AST);

} // namespace thrust_tidy::lower

#endif // THRUST_TIDY_LIB_ANALYSIS_LOWER_TYPETABLE_H
