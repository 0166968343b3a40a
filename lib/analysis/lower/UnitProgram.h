// One translation unit as a program of facts, and the way back to its AST.

#ifndef THRUST_TIDY_LIB_ANALYSIS_LOWER_UNITPROGRAM_H
#define THRUST_TIDY_LIB_ANALYSIS_LOWER_UNITPROGRAM_H

#include "lib/analysis/lower/TypeTable.h"
#include "lib/model/Calls.h"
#include "lib/source/UserCode.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>
#include <map>

namespace thrust_tidy::lower {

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

/// The registers of one function's code.
struct Registers {
  llvm::DenseMap<const clang::Expr *, Reg> OfExpressions;
  /// What is read from a glvalue.
  llvm::DenseMap<const clang::Expr *, Reg> Contents;
  /// The addresses of the variables and parameters.
  llvm::DenseMap<const clang::ValueDecl *, Reg> Variables;

  Reg of(const clang::Expr *E, Reg Missing = UnknownReg) const;
};

class UnitProgram : public Program {
public:
  /// Lowers the host's functions, and all that they name.
  UnitProgram(clang::ASTContext &AST, const UserCode &Code,
              const CallTable &Table);

  const Body *body(FunctionId F) override;
  const Layout &layout(LayoutId Id) const override { return Layouts[Id]; }
  const ir::Type &type(TypeId Id) override { return Types[Id]; }
  llvm::SmallVector<FunctionId> overriders(FunctionId F) override;
  Exposure exposure(FieldId F) const override {
    return isClosed(F) ? Exposure::None : exposureIfOpen(F);
  }
  bool hasOnlySeenCallers(FunctionId F) const override;

  bool hasOnlySeenCallers(const clang::FunctionDecl &F) const;
  /// Whether this unit has all the code that can write \p F.
  bool isClosed(FieldId F) const;
  Exposure exposureIfOpen(FieldId F) const;
  /// Whether \p F may be called where no call names it.
  bool isExposed(const clang::FunctionDecl &F) const;
  bool isWholeProgram() const { return DefinesMain && !CallsUnseen; }
  /// The functions that are solved even if nothing calls them.
  llvm::ArrayRef<FunctionId> entries() const { return Entries; }

  NodeId node(const clang::Stmt *S, const clang::NamedDecl *D = nullptr,
              clang::SourceLocation Loc = {});
  const Node &at(NodeId Id) const { return Nodes[Id]; }
  llvm::ArrayRef<Node> nodes() const { return Nodes; }

  /// A function, or the initialiser of a global variable.
  FunctionId function(const clang::ValueDecl &D, Side Runs);
  /// Nothing if no code has named it on that side.
  std::optional<FunctionId> findFunction(const clang::Decl &D, Side Runs) const;
  const clang::ValueDecl &declOf(FunctionId F) const {
    return *Functions[F].Decl;
  }
  Side sideOf(FunctionId F) const { return Functions[F].Runs; }
  const Registers &registers(FunctionId F) const { return Functions[F].Regs; }
  /// Lowers every function that has been named, and returns their number.
  unsigned lowerAll();

  /// A field or a global variable.
  FieldId field(const clang::ValueDecl &D);
  /// The same, with the variable's initialiser among the functions.
  FieldId global(const clang::VarDecl &D);
  FieldId parameter(const clang::FunctionDecl &F, unsigned Position);
  /// Null for a field that is not declared.
  const clang::ValueDecl *declOf(FieldId F) const {
    return F < FirstDeclared ? nullptr : Fields[F - FirstDeclared].first;
  }
  /// Null unless \p F is a field of a class.
  const clang::FieldDecl *fieldDecl(FieldId F) const {
    return llvm::dyn_cast_or_null<clang::FieldDecl>(declOf(F));
  }
  /// A declaration and, for a parameter, its position.
  using FieldKey = std::pair<const clang::ValueDecl *, unsigned>;
  /// From FirstDeclared on.
  llvm::ArrayRef<FieldKey> declaredFields() const { return Fields; }

  // Layouts.cpp.
  const std::deque<Layout> &layouts() const { return Layouts; }
  LayoutId layoutOf(clang::QualType T);
  const std::vector<Path> &pointersIn(clang::QualType T) {
    return layout(layoutOf(T)).Pointers;
  }
  /// Whether an object of type \p T holds a pointer or a flag.
  bool holdsPointers(clang::QualType T) { return !pointersIn(T).empty(); }
  /// Whether a prvalue of type \p T is a register's value, not an address.
  bool isScalar(clang::QualType T);
  /// Nothing for a type whose values are not followed, or are objects.
  std::optional<Scalar> scalarOf(clang::QualType T);

  const std::optional<Signature> &signatureOf(const clang::FunctionDecl &F);
  /// Whether the user's code calls a library function whose name \p Test takes.
  bool callsAny(bool (*Test)(llvm::StringRef));

  clang::ASTContext &AST;
  const UserCode &Code;
  TypeTable Types{AST};
  /// Functions that are called through pointers or by a library.
  llvm::DenseSet<const clang::Decl *> AddressTaken;
  /// Whether the unit uses a function or variable that another unit defines.
  bool CallsUnseen = false;
  bool DefinesMain = false;
  /// Whether a function runs on the side that was not parsed, and reads
  /// differently there.
  bool LacksOtherSide = false;
  std::vector<FunctorRun> FunctorRuns;
  /// The functions for which Clang could build no CFG.
  std::vector<FunctionId> Unlowered;

private:
  struct Function {
    Function(const clang::ValueDecl *Decl, Side Runs)
        : Decl(Decl), Runs(Runs) {}
    const clang::ValueDecl *Decl;
    Side Runs;
    bool Lowered = false;
    std::optional<Body> Facts;
    Registers Regs;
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
  std::vector<FunctionId> Entries;
  /// The members that directly override each virtual function.
  llvm::DenseMap<const clang::Decl *,
                 llvm::SmallVector<const clang::CXXMethodDecl *, 2>>
      Overriders;
  std::vector<FieldKey> Fields;
  llvm::DenseMap<FieldKey, FieldId> FieldIds;
  std::deque<Layout> Layouts{{}};
  llvm::DenseMap<const clang::Type *, LayoutId> LayoutIds;
  llvm::DenseMap<const clang::Type *, bool> Handles;
  std::map<bool (*)(llvm::StringRef), bool> Called;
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
/// Whether \p T names a stream, an event, an array, a texture, a surface or a
/// plan of cuFFT.
bool isRuntimeObject(clang::QualType T);

} // namespace thrust_tidy::lower

#endif // THRUST_TIDY_LIB_ANALYSIS_LOWER_UNITPROGRAM_H
