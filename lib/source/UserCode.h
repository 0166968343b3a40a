// An index of the user's own declarations and statements, with the
// instantiations of their templates. It never enters a library.

#ifndef THRUST_TIDY_LIB_SOURCE_USERCODE_H
#define THRUST_TIDY_LIB_SOURCE_USERCODE_H

#include "lib/source/PrecompiledCode.h"
#include "lib/source/Sides.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/DenseMap.h"
#include <vector>

namespace thrust_tidy {

class UserCode {
public:
  UserCode(clang::ASTContext &AST, const PrecompiledCode &Earlier);

  /// Null for a function's body and for initialisers outside functions.
  const clang::Stmt *parent(const clang::Stmt &S) const {
    return Places.lookup(&S).Parent;
  }
  /// The innermost function or lambda that holds \p S; null if none does.
  const clang::FunctionDecl *function(const clang::Stmt &S) const {
    return Places.lookup(&S).Function;
  }
  /// The variable or field of which \p S is the whole initialiser.
  const clang::ValueDecl *initialised(const clang::Stmt &S) const {
    return Initialised.lookup(&S);
  }
  /// \p E with the parentheses and implicit nodes around it.
  const clang::Expr &outermost(const clang::Expr &E) const;

  /// The expressions that name \p D, or an overload set that holds it.
  llvm::ArrayRef<const clang::Expr *> uses(const clang::Decl &D) const;
  /// The constructor calls, braced lists and lambdas that make a \p Class.
  llvm::ArrayRef<const clang::Expr *>
  constructions(const clang::CXXRecordDecl &Class) const;

  llvm::ArrayRef<const clang::FunctionDecl *> functions() const {
    return Functions;
  }
  /// Every statement and expression, each before those in it.
  llvm::ArrayRef<const clang::Stmt *> statements() const { return Statements; }
  /// Every variable and field, and the parameters of definitions.
  llvm::ArrayRef<const clang::DeclaratorDecl *> variables() const {
    return Variables;
  }
  /// The declarations at namespace scope with the name \p Name.
  llvm::ArrayRef<const clang::NamedDecl *> named(llvm::StringRef Name) const;

  /// The instances of templates, each template's in the order of their making.
  llvm::ArrayRef<const clang::Decl *> instances() const { return Instances; }
  SideNaming sideNaming() const { return Naming; }

  clang::ASTContext &AST;

private:
  class Indexer;
  struct Place {
    const clang::Stmt *Parent = nullptr;
    const clang::FunctionDecl *Function = nullptr;
  };
  using ExprIndex =
      llvm::DenseMap<const clang::Decl *, std::vector<const clang::Expr *>>;

  llvm::DenseMap<const clang::Stmt *, Place> Places;
  llvm::DenseMap<const clang::Stmt *, const clang::ValueDecl *> Initialised;
  ExprIndex Uses;
  ExprIndex Constructions;
  std::vector<const clang::FunctionDecl *> Functions;
  std::vector<const clang::Stmt *> Statements;
  std::vector<const clang::DeclaratorDecl *> Variables;
  llvm::StringMap<std::vector<const clang::NamedDecl *>> Named;
  std::vector<const clang::Decl *> Instances;
  SideNaming Naming;
};

/// \p E without the parentheses, implicit casts, temporaries and implicit
/// copies or conversions by a constructor around what is written.
const clang::Expr &asWritten(const clang::Expr &E);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_SOURCE_USERCODE_H
