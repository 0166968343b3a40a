// Follows an expression back to where its value comes from: through variables,
// fields, parameters and the results of helpers. It stops where more than one
// definition is possible.

#ifndef THRUST_TIDY_LIB_ANALYSIS_VALUES_TRACER_H
#define THRUST_TIDY_LIB_ANALYSIS_VALUES_TRACER_H

#include "lib/analysis/values/Writes.h"
#include "lib/model/Calls.h"
#include <deque>

namespace thrust_tidy {

/// A call that gives values to the parameters of a function.
struct Frame {
  const clang::Expr *Call;
  const clang::FunctionDecl *Callee;
  const Frame *Caller;
};

/// An expression, and the calls through which its function was entered.
struct Value {
  const clang::Expr *E = nullptr;
  const Frame *In = nullptr;

  explicit operator bool() const { return E != nullptr; }
  Value with(const clang::Expr *Other) const { return {Other, In}; }
  template <typename Node> const Node *as() const {
    return llvm::dyn_cast_or_null<Node>(E);
  }
};

class Tracer {
public:
  Tracer(clang::ASTContext &AST, const UserCode &Code, const CallTable &Calls)
      : AST(AST), Code(Code), Changes(Code), Calls(Calls) {}

  /// One step towards the source of \p V; none if \p V is that source.
  Value step(Value V);
  /// \p V and every step from it.
  llvm::SmallVector<Value> path(Value V);
  Value source(Value V) { return path(V).back(); }
  /// The object that \p V designates, beyond references but not copies.
  Value object(Value V);
  /// What was stored in \p Field of the object \p Object.
  Value field(Value Object, const clang::FieldDecl &Field);
  /// The count with which a container that has kept its size was made.
  Value initialSize(Value Container);

  /// No frame, and then the chains of calls that lead to the function of \p S,
  /// the shortest first.
  llvm::ArrayRef<const Frame *> contexts(const clang::Stmt &S);
  const Frame *enter(Value Call, const clang::FunctionDecl &Callee);
  /// \p E, in a function whose parameters are known if it is called once.
  Value fromSoleCaller(const clang::Expr &E);
  /// What the flat function that \p Call names does with each argument given.
  std::optional<Signature> signatureOf(const clang::Stmt &Call) const;

  clang::ASTContext &AST;
  const UserCode &Code;
  Writes Changes;

private:
  Value variable(Value Use, const clang::VarDecl &D,
                 const clang::FieldDecl *Field);
  Value anyObjectsField(const clang::FieldDecl &Field);
  Value constructed(Value Construction, const clang::FieldDecl &Field);
  Value result(Value Call);

  const CallTable &Calls;
  std::deque<Frame> Frames;
  std::map<const clang::FunctionDecl *, std::vector<const Frame *>> Contexts;
  llvm::DenseMap<const clang::FunctionDecl *, const clang::Expr *> Results;
  llvm::DenseMap<const clang::FieldDecl *, Value> Fields;
  unsigned Depth = 0;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_VALUES_TRACER_H
