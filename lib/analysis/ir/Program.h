// Functions as blocks of facts, and what the solver may ask about a program.

#ifndef THRUST_TIDY_LIB_ANALYSIS_IR_PROGRAM_H
#define THRUST_TIDY_LIB_ANALYSIS_IR_PROGRAM_H

#include "lib/analysis/ir/Facts.h"
#include <string>

namespace thrust_tidy::ir {

/// What holds on an edge: a value is, or is not, a constant.
struct Assume {
  Reg Subject = UnknownReg;
  Scalar Holds = Scalar::Number;
  bool Equal = false;
  int64_t Value = 0;
  auto members() { return std::tie(Subject, Holds, Equal, Value); }
};

struct Edge {
  unsigned To = 0;
  llvm::SmallVector<Assume, 2> Assumed;
  /// Whether an exception takes it, before or after the facts of its block.
  bool Unwinds = false;
  auto members() { return std::tie(To, Assumed, Unwinds); }
};

struct Block {
  std::vector<Fact> Facts;
  llvm::SmallVector<Edge, 2> Edges;
  /// Whether the branch could be choosing between host and device code.
  bool Selects = false;
  /// Whether it does so by a count or a like state that no flag describes.
  bool ReadsState = false;
  /// The loop that begins here.
  NodeId Loop = NoNode;
  /// The return statement that it ends with.
  NodeId Return = NoNode;
  auto members() {
    return std::tie(Facts, Edges, Selects, ReadsState, Loop, Return);
  }
};

/// A parameter that the caller does not see again.
struct CopiedParameter {
  Reg Address = UnknownReg;
  LayoutId Leaves = EmptyLayout;
  NodeId Node = NoNode;
  auto members() { return std::tie(Address, Leaves, Node); }
};

struct Body {
  Side Runs = Side::Host;
  /// In reverse post-order. The first is the entry and the last the exit.
  std::vector<Block> Blocks;
  std::vector<CopiedParameter> ByValue;
  /// Holds the returned pointer or number at the exit.
  Reg Returned = UnknownReg;
  unsigned Registers = FirstReg;
  /// Whether it takes an entry out of a container, as a pool does.
  bool Withdraws = false;
  /// Whether it has code that the facts leave out, as under an `#if`.
  bool IsPartial = false;
  /// Whether it has inline PTX that may use any memory, or order threads.
  bool HasAssembly = false;
  bool IsMain = false;
  /// Whether it asks for more shared memory than a kernel gets by default.
  bool RaisesSharedLimit = false;
  /// Whether its default stream is that of its thread, and not the legacy one.
  bool HasOwnDefaultStream = false;
  /// Its declaration, if it is a kernel.
  NodeId Kernel = NoNode;
  /// The same for the instances of a kernel that differ only in numbers and in
  /// the types of their data; 0 for no template.
  uint64_t Family = 0;
  /// The `__launch_bounds__` of a kernel; 0 for none.
  int64_t MaxThreads = 0;
  NodeId Bounds = NoNode;
  auto members() {
    return std::tie(Runs, Blocks, ByValue, Returned, Registers, Withdraws,
                    IsPartial, HasAssembly, IsMain, RaisesSharedLimit,
                    HasOwnDefaultStream, Kernel, Family, MaxThreads, Bounds);
  }
};

/// The parts of an object that the solver follows.
struct Layout {
  /// With the flags.
  std::vector<Path> Pointers;
  std::vector<Path> Numbers;
  /// Whether it has more numbers than are listed.
  bool IsTruncated = false;
  auto members() { return std::tie(Pointers, Numbers, IsTruncated); }
};

/// A type, by numbers that are the same in every unit.
struct Type {
  std::string Name;
  uint64_t Key = 0;
  int64_t Bytes = 0;
  /// The elements of an array, at any depth; else the type itself.
  TypeId Unit = NoType;
  /// What a pointer points to, and the elements of a container.
  TypeId Pointee = NoType;
  TypeId Element = NoType;
  bool IsPointer = false;
  /// Numbers of one size have one. Other types have their \c Key.
  uint64_t Likeness = 0;
  /// The likenesses of all that it is made of, and its own.
  std::vector<uint64_t> Parts;
  bool HasUnion = false;
  auto members() {
    return std::tie(Name, Key, Bytes, Unit, Pointee, Element, IsPointer,
                    Likeness, Parts, HasUnion);
  }
};

/// Which code that the analysis does not see can write a field.
enum class Exposure : std::uint8_t {
  None,
  /// Members of its class, or other units that declare the global.
  Unlikely,
  /// The field is public, or is a parameter of a function that others call.
  Open,
  /// The same, for a constructor's parameter, which begins another object.
  Constructing,
  /// The field is a library's, so that unrelated objects share it.
  Library,
};

/// The code to solve.
class Program {
public:
  virtual ~Program() = default;
  /// Null if the function's code is not known.
  virtual const Body *body(FunctionId F) = 0;
  virtual const Layout &layout(LayoutId Id) const = 0;
  virtual const Type &type(TypeId Id) = 0;
  /// All that a virtual call of \p F may run; empty if that is not known.
  virtual llvm::SmallVector<FunctionId> overriders(FunctionId F) = 0;
  virtual Exposure exposure(FieldId F) const = 0;
  /// Whether no unseen code can call \p F.
  virtual bool hasOnlySeenCallers(FunctionId F) const = 0;
};

/// Calls \p Visit with the number of each block and each of its facts that is a
/// \p Kind.
template <typename Kind, typename Visitor>
void forEach(const Body &Code, Visitor Visit) {
  for (unsigned Number = 0; Number < Code.Blocks.size(); ++Number)
    for (const Fact &Each : Code.Blocks[Number].Facts)
      if (const Kind *Wanted = std::get_if<Kind>(&Each))
        Visit(Number, *Wanted);
}

} // namespace thrust_tidy::ir

#endif // THRUST_TIDY_LIB_ANALYSIS_IR_PROGRAM_H
