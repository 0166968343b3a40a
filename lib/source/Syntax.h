// Small questions about where a node stands in the user's code.

#ifndef THRUST_TIDY_LIB_SOURCE_SYNTAX_H
#define THRUST_TIDY_LIB_SOURCE_SYNTAX_H

#include "lib/source/UserCode.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <vector>

namespace thrust_tidy {

/// Whether \p S is in a template rather than in one of its instantiations.
bool isInPattern(const clang::Stmt &S, const UserCode &Code);

/// The nodes of one class outside templates and in their instantiations.
template <typename Node> std::vector<const Node *> all(const UserCode &Code) {
  std::vector<const Node *> Found;
  for (const clang::Stmt *S : Code.statements())
    if (llvm::isa<Node>(S) && !isInPattern(*S, Code))
      Found.push_back(llvm::cast<Node>(S));
  return Found;
}

/// The first node in or at \p Root that \p Test accepts; else null.
const clang::Stmt *findIn(const clang::Stmt *Root,
                          llvm::function_ref<bool(const clang::Stmt &)> Test);

/// Whether \p Inner is \p Outer or lies in it.
bool encloses(const clang::Stmt *Outer, const clang::Stmt &Inner,
              const UserCode &Code);

/// The node that holds \p E, beyond parentheses and implicit nodes.
const clang::Stmt *consumer(const clang::Expr &E, const UserCode &Code);

bool isLoop(const clang::Stmt &S);
/// Whether \p S, or the end of the block \p S, leaves the statements after it.
bool jumpsAway(const clang::Stmt *S);

/// The variable, field or function that \p E names as written; else null.
const clang::ValueDecl *declarationOf(const clang::Expr &E);
/// The identifier of the function that \p S calls; else empty.
llvm::StringRef calleeName(const clang::Stmt &S);

/// The function or constructor that \p Call names; else null.
const clang::FunctionDecl *calleeOf(const clang::Stmt &Call);
/// The arguments that \p Call binds to parameters, without the object.
llvm::ArrayRef<const clang::Expr *> argumentsOf(const clang::Stmt &Call);
/// The parameter of the callee's definition that \p Argument is bound to. Null
/// for a library's function and for one without a body.
const clang::ParmVarDecl *parameterFor(const clang::Stmt &Call,
                                       const clang::Expr &Argument);
/// The calls, launches and constructions that name \p F.
std::vector<const clang::Expr *> callsOf(const clang::FunctionDecl &F,
                                         const UserCode &Code);

/// Whether the author marked \p F as a kernel or for the device. What Clang
/// infers for lambdas and constexpr functions does not count: nvcc does not.
bool isMarkedForDevice(const clang::FunctionDecl &F);
/// Whether \p S can run on the device, as can a lambda in a device function.
bool isDeviceCode(const clang::Stmt &S, const UserCode &Code);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_SOURCE_SYNTAX_H
