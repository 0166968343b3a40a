// One translation unit as a program of facts, and the way back to its AST.

#ifndef THRUST_TIDY_LIB_ANALYSIS_LOWER_UNIT_H
#define THRUST_TIDY_LIB_ANALYSIS_LOWER_UNIT_H

#include "lib/analysis/flow/Facts.h"
#include "lib/model/Calls.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace thrust_tidy::flow {

struct Node {
  const clang::Stmt *S = nullptr;
  /// The variable, field or callee that it concerns.
  const clang::NamedDecl *D = nullptr;
  clang::SourceLocation Loc;
};

/// A functor that a Thrust algorithm copies to the GPU.
struct FunctorRun {
  const clang::Expr *Call;
  const clang::CXXRecordDecl *Functor;
};

class Unit : public Program {
public:
  Unit(clang::ASTContext &AST, const CallTable &Table)
      : AST(AST), Table(Table) {}

  const Body *body(FunctionId F) override;
  const Layout &layout(unsigned Id) const override { return Layouts[Id]; }
  llvm::SmallVector<FunctionId> overriders(FunctionId /*F*/) const override {
    return {};
  }
  bool isClosed(FieldId F) const override;
  bool isLibraryField(FieldId F) const override;
  bool hasOnlySeenCallers(FunctionId F) const override;
  bool hasOnlySeenCallers(const clang::FunctionDecl &F) const;
  /// Whether \p F may be called where no call names it.
  bool isExposed(const clang::FunctionDecl &F) const;
  bool isWholeProgram() const { return DefinesMain && !CallsUnseen; }

  NodeId node(const clang::Stmt *S, const clang::NamedDecl *D = nullptr,
              clang::SourceLocation Loc = {});
  const Node &at(NodeId Id) const { return Nodes[Id]; }
  llvm::ArrayRef<Node> nodes() const { return Nodes; }

  /// A function, or the initialiser of a global variable.
  FunctionId function(const clang::ValueDecl &D, Side Runs);
  const clang::ValueDecl &declOf(FunctionId F) const {
    return *Functions[F].Decl;
  }
  Side sideOf(FunctionId F) const { return Functions[F].Runs; }
  /// The number of functions that have been named so far.
  FunctionId functions() const { return Functions.size(); }

  /// A field or a global variable.
  FieldId field(const clang::ValueDecl &D);
  /// The same, with the variable's initialiser among the functions.
  FieldId global(const clang::VarDecl &D);
  FieldId parameter(const clang::FunctionDecl &F, unsigned Position);
  /// A member of a tuple, pair or fancy iterator.
  static FieldId part(unsigned Index);
  /// A container's pointer to its elements.
  static FieldId storage(Space Elements);
  /// Null unless \p F is a field of a class.
  const clang::FieldDecl *fieldDecl(FieldId F) const;

  /// A declaration and, for a parameter, its position.
  using FieldKey = std::pair<const clang::ValueDecl *, unsigned>;
  /// From FirstDeclared on.
  llvm::ArrayRef<FieldKey> declaredFields() const { return Fields; }

  const std::deque<Layout> &layouts() const { return Layouts; }
  unsigned layoutOf(clang::QualType T);
  /// Whether an object of type \p T holds anything that the solver follows.
  bool holdsFacts(clang::QualType T) { return !layout(layoutOf(T)).empty(); }
  /// Whether a prvalue of type \p T is a register's value, not an address.
  bool isScalar(clang::QualType T);
  const std::optional<Signature> &signatureOf(const clang::FunctionDecl &F);

  clang::ASTContext &AST;
  /// Functions that are called through pointers or by a library.
  llvm::DenseSet<const clang::Decl *> AddressTaken;
  /// Whether the unit uses a function or variable that another unit defines.
  bool CallsUnseen = false;
  bool DefinesMain = false;
  std::vector<FunctorRun> FunctorRuns;
  /// The calls in host code of flat functions that take a byte count.
  std::vector<const clang::CallExpr *> SizedCalls;
  /// The functions for which Clang could build no CFG.
  std::vector<FunctionId> Unlowered;

private:
  struct Function {
    const clang::ValueDecl *Decl;
    Side Runs;
    bool Lowered = false;
    std::optional<Body> Facts;
  };

  FieldId field(FieldKey Key);
  Layout computeLayout(clang::QualType T);
  bool isPrivateToUnit(const clang::Decl &D) const;

  const CallTable &Table;
  std::vector<Node> Nodes{{}};
  llvm::DenseMap<std::tuple<const clang::Stmt *, const clang::NamedDecl *,
                            clang::SourceLocation>,
                 NodeId>
      NodeIds;
  std::deque<Function> Functions;
  llvm::DenseMap<FieldKey, FunctionId> FunctionIds;
  std::vector<FieldKey> Fields;
  llvm::DenseMap<FieldKey, FieldId> FieldIds;
  std::deque<Layout> Layouts{{}};
  llvm::DenseMap<const clang::Type *, unsigned> LayoutIds;
  llvm::DenseMap<const clang::Type *, bool> Scalars;
  llvm::DenseMap<const clang::FunctionDecl *,
                 std::unique_ptr<std::optional<Signature>>>
      Signatures;
};

/// The members without code that can write the private \p Field. Nothing if
/// code outside its class can.
std::optional<llvm::SmallVector<const clang::CXXMethodDecl *>>
unseenWriters(const clang::FieldDecl &Field);

/// Whether \p T is a bool or an enumeration.
bool isFlag(clang::QualType T);
/// Whether \p T is a pointer or the driver's integer for one.
bool isAddress(clang::QualType T);

} // namespace thrust_tidy::flow

#endif // THRUST_TIDY_LIB_ANALYSIS_LOWER_UNIT_H
