// The steps that a function takes, over registers.

#ifndef THRUST_TIDY_LIB_ANALYSIS_IR_FACTS_H
#define THRUST_TIDY_LIB_ANALYSIS_IR_FACTS_H

#include "lib/analysis/ir/Ids.h"

namespace thrust_tidy::ir {

/// Objects of class type are passed and returned by their address.
enum Position : std::uint8_t { ThisPosition, ResultPosition, FirstPosition };

enum class Scalar : std::uint8_t {
  Pointer,
  /// A bool or an enumeration, which may choose between host and device code.
  Flag,
  Number,
};

enum class Owner : std::uint8_t {
  /// The program must release it.
  Program,
  Container,
  /// A variable or a temporary.
  Scope,
  /// It is only known to be in its space.
  Unknown,
  /// A tensor that is a temporary.
  Temporary,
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
  /// The GPU is going to call the function that the pointer points to.
  Invoke,
  /// An argument of a launch, whatever the kernel does with it.
  Launched,
  Register,
  /// Unseen code gets the pointer.
  Unseen,
  /// The program asks which space the pointer is in.
  Query,
};

enum class AccessMode : std::uint8_t { Read, Write, Update, Unknown };

enum class Ordering : std::uint8_t { Plain, Volatile, Atomic };

/// What happened to a pointer on its way to a use.
enum class Event : std::uint8_t {
  Allocated,
  /// Returned by a function that is known to hand out such memory.
  Obtained,
  Declared,
  /// Taken from a container.
  Borrowed,
  /// Known to be in its space, as the program fails otherwise.
  Checked,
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

enum class Operator : std::uint8_t {
  Add,
  Subtract,
  Multiply,
  /// Of whole numbers.
  Divide,
  /// Of floating-point numbers.
  Ratio,
  Remainder,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
  Min,
  Max,
  Less,
  LessOrEqual,
  Equal,
  NotEqual,
  Both,
  Either,
  /// These ignore their right operand.
  Ceil,
  Floor,
};

enum class Dimension : std::uint8_t {
  ThreadIndex,
  BlockIndex,
  BlockSize,
  GridSize
};

/// How the code moves a pointer.
enum class Move : std::uint8_t {
  Sum,
  /// A subscript, front() or back().
  Element,
  /// end().
  End,
};

// Facts that only give a register its value.

struct Argument {
  unsigned Position = 0;
  FieldId Parameter = NoField;
  /// Nothing for an object.
  std::optional<Scalar> Holds;
  bool IsInteger = false;
  Reg Result = UnknownReg;
  auto members() {
    return std::tie(Position, Parameter, Holds, IsInteger, Result);
  }
};

/// The address of a variable or temporary.
struct Local {
  Space In = Space::Unknown;
  NodeId Node = NoNode;
  Reg Result = UnknownReg;
  auto members() { return std::tie(In, Node, Result); }
};

/// The address of a global variable. With no space, it is the stand-in that
/// host code has for a variable on the device.
struct Global {
  FieldId Variable = NoField;
  Space In = Space::Unknown;
  NodeId Node = NoNode;
  Reg Result = UnknownReg;
  auto members() { return std::tie(Variable, In, Node, Result); }
};

/// The address of a `__shared__` variable.
struct Shared {
  /// 0 for an `extern` one, whose size the launch gives.
  int64_t Bytes = 0;
  NodeId Node = NoNode;
  Reg Result = UnknownReg;
  auto members() { return std::tie(Bytes, Node, Result); }
};

struct FunctionAddress {
  FunctionId Function = FirstFunction;
  NodeId Node = NoNode;
  Reg Result = UnknownReg;
  auto members() { return std::tie(Function, Node, Result); }
};

struct Constant {
  int64_t Value = 0;
  NodeId Node = NoNode;
  /// Tells it from an equal number that is written elsewhere.
  unsigned Origin = 0;
  /// Whether it comes from a macro, an enumerator or the like.
  bool IsNamed = false;
  bool IsFlag = false;
  Reg Result = UnknownReg;
  auto members() {
    return std::tie(Value, Node, Origin, IsNamed, IsFlag, Result);
  }
};

struct SizeOf {
  int64_t Bytes = 0;
  TypeId Type = NoType;
  NodeId Node = NoNode;
  Reg Result = UnknownReg;
  auto members() { return std::tie(Bytes, Type, Node, Result); }
};

struct Coordinate {
  Dimension Of = Dimension::ThreadIndex;
  /// 0 for x, 1 for y, 2 for z.
  unsigned Axis = 0;
  /// Whether it is only a part of a rank or a size over all axes.
  bool IsImplied = false;
  Reg Result = UnknownReg;
  auto members() { return std::tie(Of, Axis, IsImplied, Result); }
};

/// A value that the code does not show.
struct Opaque {
  NodeId Node = NoNode;
  /// Whether it is a library's error code, which is zero for success.
  bool IsStatus = false;
  /// The argument, for a function of one floating-point number.
  Reg Of = UnknownReg;
  /// Whether the program's user chooses it, as the result of `getenv`.
  bool IsInput = false;
  Reg Result = UnknownReg;
  auto members() { return std::tie(Node, IsStatus, Of, IsInput, Result); }
};

struct Compute {
  Operator Does = Operator::Add;
  Reg Left = UnknownReg;
  Reg Right = UnknownReg;
  NodeId Node = NoNode;
  Reg Result = UnknownReg;
  auto members() { return std::tie(Does, Left, Right, Node, Result); }
};

/// A number as an integer type holds it. Terms take it for the number itself.
struct Wrap {
  Reg Value = UnknownReg;
  unsigned Bits = 0;
  bool IsSigned = false;
  Reg Result = UnknownReg;
  auto members() { return std::tie(Value, Bits, IsSigned, Result); }
};

struct Select {
  Reg Condition = UnknownReg;
  Reg IfTrue = UnknownReg;
  Reg IfFalse = UnknownReg;
  NodeId Node = NoNode;
  /// Whether it is \c IfTrue only if the condition is seen to be above zero.
  bool NeedsProof = false;
  Reg Result = UnknownReg;
  auto members() {
    return std::tie(Condition, IfTrue, IfFalse, Node, NeedsProof, Result);
  }
};

/// The address of a field.
struct Member {
  Reg Object = UnknownReg;
  FieldId Field = NoField;
  /// In bytes, if the field is declared.
  std::optional<int64_t> Offset;
  Reg Result = UnknownReg;
  auto members() { return std::tie(Object, Field, Offset, Result); }
};

/// A pointer, moved by a number of elements.
struct Advance {
  Reg Pointer = UnknownReg;
  Reg Index = UnknownReg;
  /// Negative for a move backwards, and 0 if it is not known.
  int64_t Stride = 0;
  Move Written = Move::Sum;
  TypeId Element = NoType;
  NodeId Node = NoNode;
  /// The same address as a field of its array, if the index is a small
  /// constant.
  Reg Exactly = UnknownReg;
  Reg Result = UnknownReg;
  auto members() {
    return std::tie(Pointer, Index, Stride, Written, Element, Node, Exactly,
                    Result);
  }
};

/// A pointer to the first element of an array or container.
struct Decay {
  Reg Pointer = UnknownReg;
  Reg Bytes = UnknownReg;
  NodeId Node = NoNode;
  Reg Result = UnknownReg;
  auto members() { return std::tie(Pointer, Bytes, Node, Result); }
};

/// A pointer that is about to lose the type of what it points to.
struct Retype {
  Reg Pointer = UnknownReg;
  TypeId Pointee = NoType;
  NodeId Node = NoNode;
  Reg Result = UnknownReg;
  auto members() { return std::tie(Pointer, Pointee, Node, Result); }
};

/// A value as an argument, or under the name of a constant.
struct Mention {
  Reg Value = UnknownReg;
  NodeId Node = NoNode;
  bool IsVariable = false;
  Reg Result = UnknownReg;
  auto members() { return std::tie(Value, Node, IsVariable, Result); }
};

/// A pointer to which something has happened that a note should tell.
struct Mark {
  Reg Pointer = UnknownReg;
  Event What = Event::Declared;
  NodeId Node = NoNode;
  Reg Result = UnknownReg;
  auto members() { return std::tie(Pointer, What, Node, Result); }
};

/// A pointer to other memory, in the space of what \c Like points to.
struct Alike {
  Reg Like = UnknownReg;
  NodeId Node = NoNode;
  Reg Result = UnknownReg;
  auto members() { return std::tie(Like, Node, Result); }
};

// Facts that read or change memory.

struct Load {
  Reg Address = UnknownReg;
  Scalar Holds = Scalar::Pointer;
  NodeId Node = NoNode;
  Reg Result = UnknownReg;
  auto members() { return std::tie(Address, Holds, Node, Result); }
};

struct Store {
  Reg Address = UnknownReg;
  Reg Value = UnknownReg;
  Scalar Holds = Scalar::Pointer;
  NodeId Node = NoNode;
  auto members() { return std::tie(Address, Value, Holds, Node); }
};

struct Copy {
  Reg Target = UnknownReg;
  Reg Source = UnknownReg;
  LayoutId Leaves = EmptyLayout;
  NodeId Node = NoNode;
  /// 0 unless it copies just one object.
  int64_t Bytes = 0;
  auto members() { return std::tie(Target, Source, Leaves, Node, Bytes); }
};

/// A library stores numbers that are not known.
struct Overwrite {
  Reg Pointer = UnknownReg;
  NodeId Node = NoNode;
  auto members() { return std::tie(Pointer, Node); }
};

struct Allocate {
  Space In = Space::Unknown;
  Owner Owned = Owner::Unknown;
  Reg Bytes = UnknownReg;
  NodeId Node = NoNode;
  /// A vector's old elements. If they may have had room to spare, so do the
  /// new.
  Reg Replaces = UnknownReg;
  Reg Result = UnknownReg;
  auto members() { return std::tie(In, Owned, Bytes, Node, Replaces, Result); }
};

struct Free {
  Reg Pointer = UnknownReg;
  Event Why = Event::Released;
  NodeId Node = NoNode;
  /// Where a container keeps its elements.
  Space In = Space::Unknown;
  auto members() { return std::tie(Pointer, Why, Node, In); }
};

/// Unseen code gets a pointer.
struct Escape {
  Reg Pointer = UnknownReg;
  bool Writable = false;
  NodeId Node = NoNode;
  auto members() { return std::tie(Pointer, Writable, Node); }
};

/// Unseen code of the program runs, and may write any global.
struct Interfere {
  NodeId Node = NoNode;
  auto members() { return std::tie(Node); }
};

struct Passed {
  Reg Value = UnknownReg;
  NodeId Node = NoNode;
  FieldId Parameter = NoField;
  /// Whether the callee may write there, as far as types tell.
  bool Writable = true;
  auto members() { return std::tie(Value, Node, Parameter, Writable); }
};

struct Call {
  FunctionId Callee = FirstFunction;
  /// By \c Position.
  llvm::SmallVector<Passed, 0> Arguments;
  NodeId Node = NoNode;
  /// Whether host code starts the callee on the GPU.
  bool Crosses = false;
  /// For an indirect call, which has no \c Callee.
  std::optional<Reg> Through;
  bool IsVirtual = false;
  /// Whether another thread runs the callee, whose effects may come at any
  /// time.
  bool IsDetached = false;
  Reg Result = UnknownReg;
  auto members() {
    return std::tie(Callee, Arguments, Node, Crosses, Through, IsVirtual,
                    IsDetached, Result);
  }
};

// Facts that change nothing, and that rules judge.

struct Use {
  UseKind Kind = UseKind::Access;
  Reg Pointer = UnknownReg;
  Space Needs = Space::Unknown;
  NodeId Node = NoNode;
  /// Tells the operands of one node apart.
  unsigned Part = 0;
  AccessMode Mode = AccessMode::Unknown;
  Reg Bytes = UnknownReg;
  /// For a \c DirectedCopy, the cudaMemcpyKind that says what it needs.
  Reg CopyKind = UnknownReg;
  Ordering Is = Ordering::Plain;
  /// If the bytes are rows with gaps between: how many of them, from the start,
  /// have no gap.
  Reg Unbroken = UnknownReg;
  /// The scratch memory of its call, which does nothing if that is null.
  Reg Scratch = UnknownReg;
  /// If set, the use happens only if this mode of a handle is 1 for the device,
  /// or 0 for the host.
  Reg PointerMode = UnknownReg;
  auto members() {
    return std::tie(Kind, Pointer, Needs, Node, Part, Mode, Bytes, CopyKind, Is,
                    Unbroken, Scratch, PointerMode);
  }
};

/// The space that the cudaMemcpyKind \p Kind gives to the \p End of a copy.
constexpr Space sideOfCopy(std::optional<int64_t> Kind, AccessMode End) {
  constexpr int64_t ToDevice = 1, FromDevice = 2;
  if (!Kind || *Kind < 0 || *Kind > (ToDevice | FromDevice))
    return Space::Unknown;
  return *Kind & (End == AccessMode::Read ? FromDevice : ToDevice)
             ? Space::Device
             : Space::Host;
}

struct SizedOperand {
  Reg Pointer = UnknownReg;
  /// Whether it points to the pointer that receives an allocation.
  bool IsIndirect = false;
  auto members() { return std::tie(Pointer, IsIndirect); }
};

/// An allocation, copy or fill that takes a number of bytes.
struct SizedCall {
  Reg Bytes = UnknownReg;
  llvm::SmallVector<SizedOperand, 2> Operands;
  NodeId Node = NoNode;
  bool InvolvesCuda = false;
  /// The size of its symbol, if that is a pointer; else 0.
  int64_t SymbolBytes = 0;
  auto members() {
    return std::tie(Bytes, Operands, Node, InvolvesCuda, SymbolBytes);
  }
};

struct OtherRange {
  Reg First = UnknownReg;
  int64_t Stride = 0;
  auto members() { return std::tie(First, Stride); }
};

/// Two iterators that a library takes for the start and the end of a range.
struct Range {
  Reg First = UnknownReg;
  Reg Last = UnknownReg;
  int64_t Stride = 0;
  /// The other iterators of the call.
  llvm::SmallVector<OtherRange, 0> Others;
  bool IsCopy = false;
  bool IsText = false;
  NodeId Node = NoNode;
  auto members() {
    return std::tie(First, Last, Stride, Others, IsCopy, IsText, Node);
  }
};

/// The configuration of the launch at \c Node. A launch that does not compile
/// has no node.
struct Shape {
  /// Along x, y and z.
  llvm::SmallVector<Reg, 3> Blocks, Threads;
  NodeId Node = NoNode;
  Reg SharedBytes = UnknownReg;
  auto members() { return std::tie(Blocks, Threads, Node, SharedBytes); }
};

/// Threads wait for each other, or exchange values.
struct Barrier {
  enum Kind : std::uint8_t {
    Block,
    Warp,
    /// A shuffle or a vote, which does not order memory.
    Exchange,
    Grid,
    /// It makes nobody wait, but may be a part of a signal between blocks.
    Fence,
    /// A lock or a pipeline, which orders threads in a way that is not
    /// modelled.
    Unknown,
    /// Inline PTX, which may do that and may also write shared memory.
    Assembly,
  };
  Kind Of = Unknown;
  NodeId Node = NoNode;
  /// The lanes that must take part.
  Reg Mask = UnknownReg;
  auto members() { return std::tie(Of, Node, Mask); }
};

/// The facts from here to the next \c Submit are work on a stream.
struct Enqueue {
  Reg Stream = UnknownReg;
  NodeId Node = NoNode;
  /// Whether \c Stream is a graph, which gets the work as a node.
  bool IsNode = false;
  auto members() { return std::tie(Stream, Node, IsNode); }
};

struct Submit {
  /// When the host goes on.
  enum Kind : std::uint8_t {
    AtOnce,
    WhenDone,
    /// These depend on the memory. docs/checks/cuda-missing-sync.md has the
    /// rules.
    LikeCopy,
    LikeAsyncCopy,
    LikeFill,
  };
  Kind Returns = AtOnce;
  /// If set, the host waits unless this flag is 1.
  Reg Mode = UnknownReg;
  auto members() { return std::tie(Returns, Mode); }
};

/// A call that orders the work on streams, or says how it is ordered.
struct Order {
  enum Kind : std::uint8_t {
    Create,
    /// \c Other is the event.
    Record,
    StreamWaits,
    WaitForStream,
    WaitForEvent,
    WaitForDevice,
    /// A call that may wait for anything, and may queue work on any stream.
    MayWait,
    /// It frees \c Other, and may wait for anything.
    Release,
    PollStream,
    PollEvent,
    /// \c Other is memory that the stream allocates or frees.
    Allocate,
    Free,
    /// \c Other is pageable again.
    Unregister,
    BeginCapture,
    /// For these \c Other is the address that receives a graph. The copy is of
    /// \c Stream.
    EndCapture,
    MakeGraph,
    CopyGraph,
    /// \c Other is the graph.
    LaunchGraph,
    /// Any graph may hold other work from here on.
    ChangeGraph,
  };
  Kind Does = WaitForDevice;
  Reg Stream = UnknownReg;
  Reg Other = UnknownReg;
  NodeId Node = NoNode;
  /// Those of a new stream, of a record or of a stream's wait.
  Reg Flags = NullReg;
  /// The graph that \c Other has received.
  Reg Made = UnknownReg;
  auto members() { return std::tie(Does, Stream, Other, Node, Flags, Made); }
};

/// The pointer at \c Address becomes the device's name for some host memory.
struct Map {
  Reg Address = UnknownReg;
  Reg Host = UnknownReg;
  auto members() { return std::tie(Address, Host); }
};

using Fact =
    std::variant<Argument, Local, Global, Shared, FunctionAddress, Constant,
                 SizeOf, Coordinate, Opaque, Compute, Wrap, Select, Member,
                 Advance, Decay, Retype, Mention, Mark, Alike, Load, Store,
                 Copy, Overwrite, Allocate, Free, Escape, Interfere, Call, Use,
                 SizedCall, Range, Shape, Barrier, Enqueue, Submit, Order, Map>;

} // namespace thrust_tidy::ir

#endif // THRUST_TIDY_LIB_ANALYSIS_IR_FACTS_H
