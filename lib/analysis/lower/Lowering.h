// Turns one function into facts. Each group of members has a source of its own.
//
// The register of a glvalue holds its address, and so does that of a prvalue of
// class type, which is made where it is going to live. The register of any
// other prvalue, and of a library handle such as device_ptr, holds its value.

#ifndef THRUST_TIDY_LIB_ANALYSIS_LOWER_LOWERING_H
#define THRUST_TIDY_LIB_ANALYSIS_LOWER_LOWERING_H

#include "lib/analysis/lower/UnitProgram.h"
#include "lib/model/Algorithms.h"
#include "lib/model/Containers.h"
#include "lib/model/Methods.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ParentMap.h"
#include "clang/Analysis/CFG.h"
#include <map>

namespace thrust_tidy::lower {

class Lowering {
public:
  /// \p D is a function, or a global variable with an initialiser.
  Lowering(UnitProgram &Whole, const clang::ValueDecl &D, Side Runs,
           Registers &Regs);

  /// Nothing if the code that runs on this side is not known.
  std::optional<Body> lower();

private:
  friend class PatternLowering;

  /// A call of a function, member, operator or constructor.
  struct Site {
    const clang::Expr &E;
    const clang::FunctionDecl *Callee;
    llvm::ArrayRef<const clang::Expr *> Args;
    /// Null for a free function; else with its type as it is written.
    Reg This = UnknownReg;
    clang::QualType Class;
    /// As it is written; null for a free function or a constructor.
    const clang::Expr *Object = nullptr;
    /// Without its scope: "data", "operator[]"; empty for a constructor.
    std::string Name;
    /// Whether an overrider may run instead.
    bool IsVirtual = false;
    /// The arguments of a flat call that the others depend on.
    Reg Handle = UnknownReg, Scratch = UnknownReg;
  };

  /// Elements or bytes, from the first that a call uses to the last.
  struct Stretch {
    Reg Reach = UnknownReg;
    /// As in \c Use.
    Reg Unbroken = UnknownReg;
    Reg solid() const { return Unbroken ? Unbroken : Reach; }
  };

  /// An argument as the callee gets it, and where it is written.
  using Given = std::pair<const clang::Expr *, Reg>;

  // Lowering.cpp: functions, blocks and statements.
  bool lowerCFG(const clang::Stmt &Code);
  void enter();
  Body finish();
  void lowerElement(const clang::CFGElement &Element);
  void lowerStatement(const clang::Stmt &S);
  void lowerVariable(const clang::VarDecl &D);
  void lowerAssembly(const clang::AsmStmt &S);
  void lowerInitializer(const clang::CXXCtorInitializer &Init);
  void lowerDestructor(const clang::CFGImplicitDtor &Element);
  void destroy(Reg Address, clang::QualType T, NodeId At);

  // Edges.cpp: what holds on each branch.
  void lowerEdges(const clang::CFGBlock &From,
                  const llvm::DenseMap<const clang::CFGBlock *, unsigned> &To);
  std::optional<Assume> testOf(const clang::Expr &Condition, bool Holds);
  std::optional<Assume> compare(const clang::Expr &Subject, bool Equal,
                                int64_t Value);
  void addCaseTests(const clang::CFGBlock &From, const clang::CFGBlock &To,
                    Edge &Way);

  // Emit.cpp: one fact each.
  void emit(Fact F);
  template <typename Kind> Reg define(Kind F) {
    const Reg Result = F.Result = Reg(Out.Registers++);
    emit(std::move(F));
    return Result;
  }
  NodeId node(const clang::Stmt &S, const clang::NamedDecl *D = nullptr) {
    return Whole.node(&S, D);
  }
  NodeId node(const Site &S) { return Whole.node(&S.E, S.Callee); }
  Reg member(Reg Object, FieldId F);
  Reg member(Reg Object, llvm::ArrayRef<FieldId> Fields);
  /// Somewhere in the buffer of \p Pointer.
  Reg offset(Reg Pointer);
  Reg advance(Reg Pointer, Reg Index, clang::QualType Element, NodeId At,
              Move Written = Move::Sum, bool Backwards = false,
              Reg Exactly = UnknownReg);
  Reg load(Reg Address, Scalar Holds = Scalar::Pointer, NodeId At = NoNode);
  void store(Reg Address, Reg Value, Scalar Holds = Scalar::Pointer);
  Reg compute(Operator Does, Reg Left, Reg Right, NodeId At = NoNode);
  Reg number(int64_t Value);
  /// \p Value as a \p T holds it, in device code.
  Reg wrap(Reg Value, clang::QualType T);
  /// The size of a \p T, and of \p Count of them.
  Reg bytes(clang::QualType T);
  Reg bytes(Reg Count, clang::QualType T);
  Reg mark(Reg Pointer, Event What, NodeId At);
  Reg local(NodeId At);
  void use(UseKind Kind, Reg Pointer, Space Needs, NodeId At, unsigned Part = 0,
           AccessMode Mode = AccessMode::Unknown);
  void access(Reg Address, const clang::Expr &E,
              AccessMode Mode = AccessMode::Read);
  void escape(Reg Pointer, bool Writable, NodeId At = NoNode);
  /// Stores the register \p From, which stands for a \p T, at \p Address.
  void put(Reg Address, clang::QualType T, Reg From, NodeId At = NoNode);
  Space ownSpace() const;

  // Places.cpp: variables, and where objects are made.
  /// Completes the object that \p Init initialises.
  void initialise(Reg Address, clang::QualType T, const clang::Expr &Init,
                  const clang::NamedDecl *Field = nullptr);
  /// Sets each member of a struct to zero, but for those in arrays and unions.
  void clear(Reg Address, clang::QualType T);
  Reg variable(const clang::ValueDecl &D, const clang::Expr *Mention = nullptr);
  Reg global(const clang::VarDecl &D, Space In);
  Reg thisPointer();
  Reg destination(const clang::Expr &E);
  /// Nothing if \p E is a temporary.
  std::optional<Reg> placeOf(const clang::Expr &E);
  Reg initialised(const clang::CXXCtorInitializer &Init);
  Reg element(const clang::Expr &List, Reg Object, unsigned Index);
  /// The element \p Index of the array at \p Array, if it can be told from the
  /// others.
  Reg exactElement(Reg Array, const clang::Expr &Index);
  /// The first element of the array \p E.
  Reg decay(const clang::Expr &E);

  // Arithmetic.cpp.
  /// Nothing unless \p E is a literal, a \c sizeof or another such leaf.
  std::optional<Reg> lowerLeaf(const clang::Expr &E);
  Reg constant(const clang::Expr &E, const clang::APValue &Value,
               clang::SourceLocation Origin, bool IsNamed);
  /// For a constant expression that is not in the CFG.
  Reg lowerConstant(const clang::Expr &E);
  /// The value of \p E if it names a constant that the function does not hold.
  std::optional<Reg> namedConstant(const clang::Expr &E);
  Reg arithmetic(clang::BinaryOperatorKind Kind, Reg Left, Reg Right,
                 clang::QualType T, NodeId At);
  Reg lowerUnary(const clang::UnaryOperator &E);
  Reg lowerBinary(const clang::BinaryOperator &E);
  Reg lowerAssignment(const clang::BinaryOperator &E);
  /// The value of a condition, of which the CFG may have only the parts.
  Reg truthOf(const clang::Expr &E);
  std::optional<Reg> callArithmetic(const Site &S);

  // Expressions.cpp.
  Reg reg(const clang::Expr *E, Reg Missing = UnknownReg) const {
    return Regs.of(E, Missing);
  }
  /// The register that \p E would have as a prvalue.
  Reg valueOf(const clang::Expr &E);
  /// The same for a scalar glvalue, with no access.
  Reg contentOf(const clang::Expr &E);
  /// For code that is not in the CFG, such as a default argument.
  Reg lowerTree(const clang::Expr *E);
  Reg lowerExpr(const clang::Expr &E);
  Reg lowerName(const clang::DeclRefExpr &E);
  Reg lowerMember(const clang::MemberExpr &E);
  Reg lowerCast(const clang::CastExpr &E);
  /// \p Pointer, which remembers the type that \p E has.
  Reg retype(Reg Pointer, const clang::Expr &E);
  Reg lowerList(const clang::Expr &E,
                llvm::ArrayRef<const clang::Expr *> Values);
  Reg lowerLambda(const clang::LambdaExpr &E);
  Reg unknown(const clang::Expr &E);

  // UserCalls.cpp: calls of the user's code and of unknown code.
  Reg lowerCall(const clang::CallExpr &E);
  void nameVirtuals(const clang::CXXRecordDecl &Class);
  Reg lowerConstruction(const clang::CXXConstructExpr &E);
  Reg dispatch(const Site &S);
  Reg callUser(const Site &S);
  Reg callThroughPointer(const clang::CallExpr &E);
  Reg callUnknown(const Site &S);
  Call callOf(const clang::FunctionDecl &Callee, NodeId At,
              llvm::SmallVector<Passed, 0> Arguments, bool Crosses = false);
  Reg invoke(const clang::FunctionDecl &Callee, NodeId At,
             llvm::SmallVector<Passed, 0> Arguments, bool Crosses = false) {
    return define(callOf(Callee, At, std::move(Arguments), Crosses));
  }
  Reg allocateNew(const clang::CXXNewExpr &E);
  void lowerDelete(const clang::CXXDeleteExpr &E);

  // Forwarding.cpp: library functions that call the user's with their
  // arguments.
  void exposeConstructors(clang::QualType T);
  Call forward(const Site &S, const clang::FunctionDecl &Callee, Reg Object,
               llvm::ArrayRef<const clang::Expr *> Args);
  Reg makeOwned(const Site &S);
  bool startThread(const Site &S);

  // Launches.cpp: every way to start a kernel.
  bool lowerLaunch(const Site &S);
  void lowerShape(const clang::Expr &Grid, const clang::Expr *Block, NodeId At,
                  Reg SharedBytes = UnknownReg);
  /// \p Grid and \p Block are the addresses of two objects of type \p Triple.
  void lowerShape(clang::QualType Triple, Reg Grid, Reg Block, NodeId At,
                  Reg SharedBytes);
  llvm::SmallVector<Given> unpack(const clang::Expr &Table,
                                  const clang::FunctionDecl *Kernel);
  Reg unpackOne(Reg Table, unsigned Index, clang::QualType T);
  /// \p Through is the kernel's address, if \p Kernel only says what it takes.
  void launch(const clang::Expr &E, const clang::Expr &Kernel,
              llvm::ArrayRef<Given> Args, Enqueue Queued,
              Reg Through = UnknownReg);
  bool addKernelNode(const Site &S);
  Reg copyToDevice(Reg Object, clang::QualType T, NodeId At);

  // DeviceCalls.cpp: what a thread knows of its launch, and how it meets
  // others.
  std::optional<Reg> callIntrinsic(const Site &S);
  /// Sets the three members of the dim3 or uint3 that \p S makes.
  Reg makeTriple(const Site &S, llvm::function_ref<Reg(unsigned)> Along);

  std::optional<Reg> callGroup(const Site &S);
  std::optional<Reg> callCollective(const Site &S);
  /// The product of a dimension's axes, or with \p Index the number of a place
  /// in it.
  Reg linear(Dimension Size, std::optional<Dimension> Index = std::nullopt);

  // StreamCalls.cpp: what a call means for the order of the GPU's work.
  /// The stream that \p Position names among the arguments, or the default one.
  Reg argumentOf(const Site &S, std::optional<unsigned> Position);
  /// These go around the facts of a flat call. The first tells whether they are
  /// queued work.
  bool beginWork(const Site &S, const Signature &Roles);
  void submitWork(const Site &S, const Signature &Roles);
  void lowerOrder(const Site &S, const Signature &Roles);
  /// For a library function with no signature.
  void lowerUnknownOrder(const Site &S);
  std::optional<Reg> bindStream(const Site &S);
  void beginAlgorithm(const clang::CallExpr &E, const AlgorithmCall &Model);
  void submitAlgorithm(const clang::CallExpr &E, const AlgorithmCall &Model);

  // Boxes.cpp: copies and fills that a struct describes.
  /// The address of the member \p Name of the \p T at \p Object.
  std::pair<Reg, clang::QualType> memberNamed(Reg Object, clang::QualType T,
                                              llvm::StringRef Name);
  std::optional<Reg> makeBoxPart(const Site &S);
  void lowerBox(const Site &S, Role Does, unsigned Index);

  // FlatCalls.cpp: the functions that have a signature.
  Reg callFlat(Site S, const Signature &Roles);
  void lowerOperand(const Site &S, const Signature &Roles, unsigned Index);
  void lowerEnd(const Site &S, const Signature &Roles, unsigned Index);
  void lowerCopied(const Site &S, const Signature &Roles);
  void lowerSymbol(const Site &S, const Signature &Roles, unsigned Index);
  void lowerSizedCall(const Site &S, const Signature &Roles, Reg Result);
  /// How many bytes \p S allocates, copies or fills, in one stretch.
  Reg extentOf(const Site &S, const Signature &Roles);
  /// The bytes from row to row, if \p S allocates rows.
  Reg pitchOf(const Site &S);
  Reg obtain(Operand Kind, Reg Bytes, NodeId At);

  // LibraryCalls.cpp: handles with a state, counts, and CUB's iterators.
  Stretch evaluate(const Site &S, const Formula &Count);
  Reg evaluateArgument(const Site &S, const Formula &Count);
  /// The elements, and the bytes, that the row gives to the argument \p Index.
  Stretch countOf(const Site &S, const Signature &Roles, unsigned Index);
  Stretch stretchOf(const Site &S, const Signature &Roles, unsigned Index);
  Stretch scaled(Stretch Count, int64_t Unit);
  /// Sets the handle of \p S, and makes it or stores its counts.
  void openHandle(Site &S, const Signature &Roles);
  Reg modeOf(const Site &S);
  /// A use by the GPU of memory that the argument \p Index leads to.
  Use useOf(const Site &S, unsigned Index, Reg Pointer, AccessMode Mode,
            Stretch Bytes);
  /// The use that an argument has if the mode of the handle is \p Needs.
  void lowerModed(const Site &S, const Signature &Roles, unsigned Index,
                  Space Needs);
  void lowerWeighted(const Site &S, const Signature &Roles, const Use &Result);
  void lowerState(const Site &S, const Signature &Roles, unsigned Index);
  void lowerParts(const Site &S, unsigned Index, Reg Object, clang::QualType T,
                  AccessMode Mode, Stretch Count);
  std::optional<Reg> callDoubleBuffer(const Site &S);

  // TensorCalls.cpp: PyTorch.
  std::optional<Reg> callTorch(const Site &S);
  std::optional<Reg> callTensor(const Site &S);
  std::optional<Reg> callAccessor(const Site &S);
  std::optional<Reg> makePlace(const Site &S);
  Reg makeTensor(const Site &S);
  /// \p Tensors are the addresses of those that \p S gets.
  Reg placeOfResult(const Site &S, llvm::ArrayRef<Reg> Tensors);
  void shapeTensor(const Site &S, Reg Object, llvm::ArrayRef<Reg> Tensors);
  Reg dataOf(const Site &S);
  Reg tensorMemory(Space In, NodeId At);
  /// Some memory of the device that \p E names or is on.
  Reg memoryNamedBy(const clang::Expr &E, NodeId At);

  // AlgorithmCalls.cpp.
  Reg callAlgorithm(const clang::CallExpr &E, const AlgorithmCall &Model);
  void observe(const clang::CallExpr &E, unsigned Position, Reg Functor,
               clang::QualType T);
  void iterate(const clang::CallExpr &E, unsigned Position, Reg Iterator,
               clang::QualType T, Space Needs, unsigned &Leaf,
               AccessMode Mode = AccessMode::Unknown, Reg Count = UnknownReg);
  /// How many elements the algorithm \p E takes in its first range.
  Reg countOf(const clang::CallExpr &E, const AlgorithmCall &Model);
  /// \p Last ends the range that \p First begins.
  Range rangeOf(const clang::Expr &First, const clang::Expr &Last, NodeId At);
  void runFunctor(const clang::Expr &Call, const clang::Expr &Written,
                  Reg Object, clang::QualType T, Space Where);

  // ContainerCalls.cpp.
  std::optional<Reg> callContainer(const Site &S, const Container &Held);
  std::optional<Reg> callResource(const Site &S);
  void constructContainer(const Site &S, const Container &Held);
  void changeContainer(const Site &S, const Container &Held);
  void fillContainer(const Site &S, const Container &Held, Reg Elements);
  /// The number of elements that the arguments of \p S stand for.
  Reg countOf(const Site &S, const Container &Held);
  Reg elementsOf(Reg Object, const Container &Held, const clang::Expr &At,
                 const clang::Expr *Named = nullptr);
  /// The place that \p S asks for among \p Count elements from \p First on.
  Reg placeIn(const Site &S, Reg First, Reg Count, clang::QualType Element,
              Reg Array = UnknownReg);

  // HandleCalls.cpp: tagged and smart pointers, iterators, tuples.
  std::optional<Reg> callLibrary(const Site &S);
  std::optional<Reg> callUtility(const Site &S);
  std::optional<Reg> callOnIterators(const Site &S);
  std::optional<Reg> callHandle(const Site &S);
  Reg makeHandle(const Site &S, clang::QualType T);
  Reg callProxy(const Site &S);
  std::optional<Reg> callComposite(const Site &S);
  void assemble(Reg Object, clang::QualType T,
                llvm::ArrayRef<const clang::Expr *> Args);
  Reg pointerIn(const clang::Expr &E);
  /// The number of elements in a container or array.
  Reg lengthOf(const clang::Expr &E);
  Reg deliver(const clang::Expr &E, Reg Pointer);
  void exchange(Reg First, Reg Second, clang::QualType T, const clang::Expr &E);
  void destroyOwner(Reg Address, clang::QualType T, NodeId At);

  UnitProgram &Whole;
  clang::ASTContext &AST;
  const clang::ValueDecl &Subject;
  /// The definition; null for a global's initialiser.
  const clang::FunctionDecl *Function = nullptr;
  Body Out;
  Registers &Regs;
  /// Facts that need no state, and that begin the function so that all of it
  /// can use their registers.
  std::vector<Fact> Prologue;
  bool InPrologue = false;
  std::optional<clang::ParentMap> Parents;
  llvm::DenseMap<const clang::Stmt *, const clang::CXXCtorInitializer *> Inits;
  /// The position of each child in a list or a lambda.
  llvm::DenseMap<const clang::Stmt *, unsigned> Positions;
  /// The constants in the prologue: of expressions, sizes of types, and
  /// numbers.
  llvm::DenseMap<const clang::Expr *, Reg> Constants;
  llvm::DenseMap<unsigned, Reg> Sizes;
  std::map<int64_t, Reg> Numbers;
  /// The numbers of the host whose address is taken, so that queued work may
  /// use them.
  llvm::DenseSet<const clang::ValueDecl *> Lent;
  /// What a check of a tensor's device has shown once each expression has its
  /// value.
  llvm::DenseMap<const clang::Stmt *, llvm::SmallVector<Store, 0>> Checked;
  /// The registers that hold a pointer as an integer.
  llvm::DenseSet<unsigned> Addresses;
  llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> Captures;
  clang::FieldDecl *CapturedThis = nullptr;
  Reg This = UnknownReg;
  /// Where a return statement puts its operand.
  Reg Returned = UnknownReg;
};

/// Whether a callee may write to, or through, the argument \p Arg.
bool mayChange(const clang::Expr &Arg);

/// Whether \p T is the type of a CUDA library's error codes.
bool isStatus(clang::QualType T);

} // namespace thrust_tidy::lower

#endif // THRUST_TIDY_LIB_ANALYSIS_LOWER_LOWERING_H
