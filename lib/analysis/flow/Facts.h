// A function as the solver sees it: blocks of facts over registers. Nothing in
// this folder knows the AST.

#ifndef THRUST_TIDY_LIB_ANALYSIS_FLOW_FACTS_H
#define THRUST_TIDY_LIB_ANALYSIS_FLOW_FACTS_H

#include "lib/model/Space.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>
#include <vector>

namespace thrust_tidy::flow {

/// A place in the source. Zero is none.
using NodeId = unsigned;
/// A field, a global variable or a parameter. Zero is none.
using FieldId = unsigned;
/// The first fields are the containers' pointers to their elements, by space,
/// and the parts of tuples.
constexpr FieldId FirstStorage = 1;
constexpr FieldId FirstPart = FirstStorage + unsigned(Space::Managed) + 1;
constexpr FieldId FirstDeclared = FirstPart + 64;
/// The space of the elements, if \p F is a container's pointer to them.
constexpr Space storageOf(FieldId F) {
  return F >= FirstStorage && F < FirstPart ? Space(F - FirstStorage)
                                            : Space::Unknown;
}
/// A function on one side.
using FunctionId = unsigned;
/// Holds a pointer, an address or a flag. Each is set by one fact.
using Reg = unsigned;
constexpr Reg UnknownReg = 0;
constexpr Reg NullReg = 1;

/// The fields that lead from an object to one of its pointers or flags.
using Path = llvm::SmallVector<FieldId, 2>;
using Layout = std::vector<Path>;

/// Objects of class type are passed and returned by their address.
enum Position : std::uint8_t { ThisPosition, ResultPosition, FirstPosition };

enum class Owner : std::uint8_t {
  /// The program must release it.
  Program,
  Container,
  /// A variable or a temporary.
  Scope,
  /// It is only known to be in its space.
  Unknown,
};

enum class UseKind : std::uint8_t {
  /// A read or write.
  Access,
  /// A call of a container's member in device code.
  Container,
  /// An iterator of a Thrust algorithm, or an access through a tagged pointer.
  Range,
  /// An end of a copy whose kind is an argument.
  DirectedCopy,
  /// An end of another copy, or the target of a memset.
  Transfer,
  Release,
  /// Needs the memory to exist, in any space.
  Touch,
  /// Needs nothing, but a repair wants to know the space.
  Observe,
  Register,
  /// Unseen code gets the pointer.
  Unseen,
  /// The program asks which space the pointer is in.
  Query,
};

/// What happened to a pointer on its way to a use.
enum class Event : std::uint8_t {
  Allocated,
  /// Returned by a function that is known to hand out such memory.
  Obtained,
  Declared,
  /// Taken from a container.
  Borrowed,
  /// Given a type that claims device memory.
  Tagged,
  Stored,
  /// Copied with the object that holds it.
  Copied,
  Passed,
  Returned,
  /// Returned by a Thrust algorithm.
  Advanced,
  Released,
  Resized,
  Destroyed,
};

enum class Op : std::uint8_t {
  /// To = the argument at position A, whose parameter is the field Id.
  Argument,
  /// To = the address of the local Node, in the space In.
  Local,
  /// To = the object whose fields are the global variables of the space In.
  Globals,
  /// To = the integer Id.
  Constant,
  /// To = the address of the function Id.
  Function,
  /// To = the address of the field Id of A.
  Member,
  /// To = A, moved by an unknown number of elements.
  Offset,
  /// To = A or B.
  Join,
  /// To = A, to which the Event Id has happened.
  Mark,
  /// To = *A.
  Load,
  /// *A = B.
  Store,
  /// *A = *B, for the layout Id.
  Copy,
  /// To = new memory in the space In, with the Owner Id.
  Allocate,
  /// The Event Id ends the life of A.
  Free,
  /// Unseen code gets A, and may write through it if Id is set.
  Escape,
  /// Unseen code of the program runs.
  Interfere,
  /// The UseKind Id needs A in the space In. B tells operands apart.
  Use,
  /// A, the operand Id, is the source or the destination of a copy of kind B.
  Send,
  Receive,
  /// To = the result of the call Id.
  Call,
};

struct Fact {
  Op Code;
  Reg To = UnknownReg;
  Reg A = UnknownReg;
  Reg B = UnknownReg;
  unsigned Id = 0;
  NodeId Node = 0;
  Space In = Space::Unknown;
};

struct Call {
  struct Argument {
    Reg Value = UnknownReg;
    NodeId Node = 0;
    FieldId Parameter = 0;
    /// Whether the callee may write pointers there, as far as types tell.
    bool Writable = true;
  };
  FunctionId Callee;
  /// By position.
  llvm::SmallVector<Argument> Arguments;
  /// Whether host code starts the callee on the GPU.
  bool Crosses = false;
  /// For an indirect call, which has no Callee.
  std::optional<Reg> Through;
  bool IsVirtual = false;
};

/// What holds on an edge: a flag is or is not a constant, or a pointer is null.
struct Test {
  Reg Subject;
  bool IsPointer;
  bool Equal;
  unsigned Constant;
};

struct Block {
  struct Edge {
    unsigned To;
    llvm::SmallVector<Test, 1> Tests;
  };
  std::vector<Fact> Facts;
  llvm::SmallVector<Edge, 2> Edges;
  /// Whether the branch could be choosing between host and device code.
  bool Selects = false;
  /// Whether it does so by a count or a like state that no test describes.
  bool ReadsState = false;
};

struct Body {
  /// A parameter that the caller does not see again.
  struct Copy {
    Reg Address;
    unsigned Layout;
    NodeId Node;
  };
  Side Runs = Side::Host;
  /// In reverse post-order. The first is the entry and the last the exit.
  std::vector<Block> Blocks;
  std::vector<Call> Calls;
  std::vector<Copy> ByValue;
  /// Holds the returned pointer or flag at the exit.
  Reg Result = UnknownReg;
  unsigned Registers = NullReg + 1;
  /// Whether it takes an entry out of a container, as a pool does.
  bool Withdraws = false;
};

/// The code to solve.
class Program {
public:
  virtual ~Program() = default;
  /// Null if the function's code is not known.
  virtual const Body *body(FunctionId F) = 0;
  virtual const Layout &layout(unsigned Id) const = 0;
  /// All that a virtual call of \p F may run; empty if that is not known.
  virtual llvm::SmallVector<FunctionId> overriders(FunctionId F) const = 0;
  /// Whether no unseen code can write \p F. Valid once all is solved.
  virtual bool isClosed(FieldId F) const = 0;
  /// Whether \p F is a library's, so that unrelated objects share it.
  virtual bool isLibraryField(FieldId F) const = 0;
  /// Whether no unseen code can call \p F. Valid once all is solved.
  virtual bool hasOnlySeenCallers(FunctionId F) const = 0;
};

} // namespace thrust_tidy::flow

#endif // THRUST_TIDY_LIB_ANALYSIS_FLOW_FACTS_H
