// Turns one function into facts. Each group of members has a source of its own.
//
// The register of a glvalue holds its address, and so does that of a prvalue of
// class type, which is made where it is going to live. The register of any
// other prvalue, and of a library handle such as device_ptr, holds its value.

#ifndef THRUST_TIDY_LIB_ANALYSIS_LOWER_LOWERING_H
#define THRUST_TIDY_LIB_ANALYSIS_LOWER_LOWERING_H

#include "lib/analysis/lower/Unit.h"
#include "lib/model/Algorithms.h"
#include "lib/model/Containers.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ParentMap.h"
#include "clang/Analysis/CFG.h"

namespace thrust_tidy::flow {

class Lowering {
public:
  /// \p D is a function, or a global variable with an initialiser.
  Lowering(Unit &Whole, const clang::ValueDecl &D, Side Runs);

  /// Nothing if the code that runs on this side is not known.
  std::optional<Body> lower();

private:
  friend class Sketch;

  /// A call of a function, member, operator or constructor.
  struct Site {
    const clang::Expr &E;
    const clang::FunctionDecl *Callee;
    llvm::ArrayRef<const clang::Expr *> Args;
    /// Null for a free function; else with its type as it is written.
    Reg This = UnknownReg;
    clang::QualType Class;
    /// Without its scope: "data", "operator[]"; empty for a constructor.
    std::string Name;
    /// Whether an overrider may run instead.
    bool IsVirtual = false;
  };

  // Lowering.cpp: functions, blocks and statements.
  bool lowerCFG(const clang::Stmt &Code);
  void enter();
  void lowerElement(const clang::CFGElement &Element);
  void lowerStatement(const clang::Stmt &S);
  void lowerInitializer(const clang::CXXCtorInitializer &Init);
  void lowerDestructor(const clang::CFGImplicitDtor &Element);
  void destroy(Reg Address, clang::QualType T, NodeId At);

  // Edges.cpp: what holds on each branch.
  void lowerEdges(const clang::CFGBlock &From,
                  const llvm::DenseMap<const clang::CFGBlock *, unsigned> &To);
  std::optional<Test> testOf(const clang::Expr &Condition, bool Holds);
  std::optional<Test> compare(const clang::Expr &Subject, bool Equal,
                              unsigned Constant);
  void addCaseTests(const clang::CFGBlock &From, const clang::CFGBlock &To,
                    Block::Edge &Edge);

  // Places.cpp: variables, and where objects are made.
  Reg emit(Fact F);
  Reg member(Reg Object, FieldId F);
  Reg offset(Reg Pointer);
  Reg load(Reg Address);
  Reg mark(Reg Pointer, Event What, NodeId At);
  Reg local(NodeId At);
  void use(UseKind Kind, Reg Pointer, Space Needs, NodeId At,
           unsigned Part = 0);
  void access(Reg Address, const clang::Expr &E);
  void escape(Reg Pointer, bool Writable);
  /// Stores the register \p From, which stands for a \p T, at \p Address.
  void put(Reg Address, clang::QualType T, Reg From, NodeId At = 0);
  /// Completes the object that \p Init initialises.
  void initialise(Reg Address, clang::QualType T, const clang::Expr &Init,
                  const clang::NamedDecl *Field = nullptr);
  Reg variable(const clang::ValueDecl &D, const clang::Expr *Mention = nullptr);
  Reg global(const clang::VarDecl &D, Space In);
  Reg thisPointer();
  Reg destination(const clang::Expr &E);
  /// Nothing if \p E is a temporary.
  std::optional<Reg> placeOf(const clang::Expr &E);
  Reg initialised(const clang::CXXCtorInitializer &Init);
  Reg element(const clang::Expr &List, Reg Object, unsigned Index);
  Space ownSpace() const;

  // Expressions.cpp.
  Reg reg(const clang::Expr *E, Reg Missing = UnknownReg) const;
  /// The register that \p E would have as a prvalue.
  Reg valueOf(const clang::Expr &E);
  /// For code that is not in the CFG, such as a default argument.
  Reg lowerTree(const clang::Expr *E);
  Reg lowerExpr(const clang::Expr &E);
  Reg lowerName(const clang::DeclRefExpr &E);
  Reg lowerMember(const clang::MemberExpr &E);
  Reg lowerCast(const clang::CastExpr &E);
  Reg lowerUnary(const clang::UnaryOperator &E);
  Reg lowerBinary(const clang::BinaryOperator &E);
  Reg lowerList(const clang::Expr &E,
                llvm::ArrayRef<const clang::Expr *> Inits);
  Reg lowerLambda(const clang::LambdaExpr &E);
  Reg unknown(const clang::Expr &E);

  // Calls.cpp: calls of the user's code and of unknown code.
  Reg lowerCall(const clang::CallExpr &E);
  void nameVirtuals(const clang::CXXRecordDecl &Class);
  void exposeConstructors(clang::QualType T);
  Reg lowerConstruction(const clang::CXXConstructExpr &E);
  Reg dispatch(const Site &S);
  bool mayChange(const clang::Expr &Arg);
  Reg callUser(const Site &S);
  Reg callThroughPointer(const clang::CallExpr &E);
  Reg callUnknown(const Site &S);
  Reg invoke(const clang::FunctionDecl &Callee, NodeId At,
             llvm::SmallVector<Call::Argument> Arguments, bool Crosses = false);
  void launch(const clang::Expr &E, const clang::FunctionDecl &Kernel,
              llvm::ArrayRef<std::pair<const clang::Expr *, Reg>> Args);
  bool launchIndirectly(const Site &S);
  Reg copyToDevice(Reg Object, clang::QualType T, NodeId At);
  Reg allocateNew(const clang::CXXNewExpr &E);
  void lowerDelete(const clang::CXXDeleteExpr &E);

  // FlatCalls.cpp: the functions that have a signature.
  Reg callFlat(const Site &S, const Signature &Roles);
  void lowerOperand(const Site &S, const Signature &Roles, unsigned Index);
  void lowerCopied(const Site &S, const Signature &Roles);
  void lowerSymbol(const Site &S, const Signature &Roles, unsigned Index);
  Reg obtain(Operand Kind, NodeId At);

  // AlgorithmCalls.cpp.
  Reg callAlgorithm(const clang::CallExpr &E, const AlgorithmCall &Model);
  void observe(const clang::CallExpr &E, unsigned Position, Reg Functor,
               clang::QualType T);
  void iterate(const clang::CallExpr &E, unsigned Position, Reg Iterator,
               clang::QualType T, Space Needs, unsigned &Leaf);
  void runFunctor(const clang::Expr &Call, const clang::Expr &Written,
                  Reg Object, clang::QualType T, Space Where);

  // ContainerCalls.cpp.
  std::optional<Reg> callContainer(const Site &S, const Container &Held);
  void changeContainer(const Site &S, const Container &Held);
  void fillContainer(const Site &S, const Container &Held, Reg Elements);
  Reg elementsOf(Reg Object, const Container &Held, const clang::Expr &At);

  // HandleCalls.cpp: tagged and smart pointers, iterators, tuples.
  std::optional<Reg> callLibrary(const Site &S);
  std::optional<Reg> callUtility(const Site &S);
  std::optional<Reg> callHandle(const Site &S);
  Reg makeHandle(const Site &S, clang::QualType T);
  Reg callProxy(const Site &S);
  std::optional<Reg> callComposite(const Site &S);
  void assemble(Reg Object, clang::QualType T,
                llvm::ArrayRef<const clang::Expr *> Args);
  Reg pointerIn(const clang::Expr &E);
  Reg deliver(const clang::Expr &E, Reg Pointer);
  void exchange(Reg First, Reg Second, clang::QualType T, const clang::Expr &E);
  void destroyOwner(Reg Address, clang::QualType T, NodeId At);

  Unit &Whole;
  clang::ASTContext &AST;
  const clang::ValueDecl &Subject;
  /// The definition; null for a global's initialiser.
  const clang::FunctionDecl *Function = nullptr;
  Body Out;

  std::optional<clang::ParentMap> Parents;
  llvm::DenseMap<const clang::Stmt *, const clang::CXXCtorInitializer *> Inits;
  llvm::DenseMap<const clang::Expr *, Reg> Regs;
  /// The addresses of the parameters.
  llvm::DenseMap<const clang::ValueDecl *, Reg> Parameters;
  llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> Captures;
  clang::FieldDecl *CapturedThis = nullptr;
  Reg This = UnknownReg;
  /// Where a return statement puts its operand.
  Reg Returned = UnknownReg;
};

/// What a pointer, handle or array of type \p T points to; else null.
clang::QualType pointeeOf(clang::QualType T);

} // namespace thrust_tidy::flow

#endif // THRUST_TIDY_LIB_ANALYSIS_LOWER_LOWERING_H
