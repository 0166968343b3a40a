// What flat functions do with their arguments: the CUDA runtime and driver, its
// libraries, the C and C++ libraries, and those that a project describes.

#ifndef THRUST_TIDY_LIB_MODEL_CALLS_H
#define THRUST_TIDY_LIB_MODEL_CALLS_H

#include "lib/model/Formula.h"
#include "lib/model/Space.h"
#include "clang/AST/Decl.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace thrust_tidy {

enum class Role : std::uint8_t {
  /// Nothing that the checks follow.
  Ignored,
  /// Receives a new allocation.
  Allocates,
  /// Receives a pointer to memory that something else owns.
  Receives,
  Releases,
  /// Ends a stream, an event or another object that is no memory.
  Destroys,
  /// Is dereferenced: by the GPU if the space is the device, else by the
  /// caller.
  Data,
  /// Is handed to code that is not followed.
  Unseen,
  /// Is dereferenced on the side that the mode of the handle says.
  Moded,
  /// The GPU's scratch memory. If it is null, the call only asks for its size.
  Scratch,
  /// Device memory that the library keeps for later calls.
  Keeps,
  /// The same, as the values of the handle.
  Values,
  /// A handle whose values the GPU reads or writes.
  Descriptor,
  /// The handle whose stream, mode and counts the call uses, or the address
  /// that
  /// receives a new one. Its space is its first mode.
  Handle,
  MakesHandle,
  /// The new stream or mode of the handle. One that is written receives it.
  HandleStream,
  Mode,
  /// The ends of a copy. Without a space they are as the call's kind says, or
  /// else are dereferenced by the caller. Managed stands for either side.
  Destination,
  Source,
  /// A cudaMemcpyKind.
  Kind,
  Bytes,
  /// A `__device__` or `__constant__` variable.
  Symbol,
  /// A functor that the GPU runs.
  Callable,
  /// Host memory that is mapped for the GPU.
  Registers,
  /// A pointer whose space is asked for.
  Queries,
  Stream,
  Event,
  /// Those of a new stream, of a record or of a wait.
  Flags,
  /// A host function that a stream runs with the next argument, or points to a
  /// struct of the two.
  Callback,
  /// Receives the device's address of the next argument.
  Maps,
  /// A graph or its executable form, and the address that receives one.
  Graph,
  NewGraph,
  /// Points to the description of a copy in three dimensions.
  BoxCopy,
  /// A cudaPitchedPtr to fill. Its extent is the next argument but one.
  BoxFill,
};

/// What a function does about the order of the GPU's work.
enum class Effect : std::uint8_t {
  None,
  /// For its event, else for its stream, else for the device.
  Waits,
  /// Asks whether its event or its stream is done.
  Polls,
  Records,
  /// Makes its stream wait for its event.
  Defers,
  MakesStream,
  /// Waits, and makes its first argument pageable again.
  Unregisters,
  Captures,
  EndsCapture,
  /// The new graph is a copy of the one that it gets, or else is empty.
  MakesGraph,
  LaunchesGraph,
};

struct Operand {
  Role Does = Role::Ignored;
  Space In = Space::Unknown;
  /// For data, if the type of the pointer does not tell.
  enum : std::uint8_t {
    Either,
    Reads,
    Writes,
    Updates,
    /// It may be read, written or left alone.
    Perhaps,
    /// It is read, and holds pointers that the GPU dereferences.
    Lists,
    /// It is read, and is the factor of the old values of what is written.
    Weighs
  } Only = Either;
};

struct Signature {
  /// Parameters past the end are ignored.
  llvm::SmallVector<Operand> Parameters;
  /// Allocates, Receives or Ignored.
  Operand Result;
  Effect Does = Effect::None;
  /// Whether it returns before its work is done, though it names no stream.
  bool Returns = false;
  /// Whether it copies or fills on the default stream, and returns as the
  /// runtime's calls do.
  bool Transfers = false;
  /// For each parameter, its number of elements; for a handle, those to keep.
  std::vector<std::vector<Formula>> Counts;

  llvm::ArrayRef<Formula> countsOf(unsigned Position) const {
    return Position < Counts.size() ? llvm::ArrayRef(Counts[Position])
                                    : llvm::ArrayRef<Formula>();
  }
  /// The position of the first parameter that has the role \p Wanted.
  std::optional<unsigned> find(Role Wanted) const;
  /// Whether the function works on memory that is not the host's.
  bool involvesCuda() const;
  /// Whether it has the GPU copy or compute something.
  bool hasGpuWork() const;
};

/// A row, which becomes a signature once the parameters are known.
struct Description {
  struct Item {
    /// Globs of the parameters' names; none for the one at the item's position.
    std::vector<std::string> Names;
    Operand Is;
    std::vector<Formula> Counts;
  };
  std::vector<Item> Items;
  Operand Result;
  Effect Does = Effect::None;
  /// Set if the row has an effect.
  std::optional<bool> Returns;
  bool Transfers = false;

  /// Overrides what \p Roles says of the parameters of \p F that it names.
  Signature applyTo(const clang::FunctionDecl &F, Signature Roles = {}) const;
};

/// Signatures by plain name. A row reads `name(role, ...) -> role`;
/// docs/configuration.md lists the roles.
class CallTable {
public:
  /// Adds rows, which semicolons or line ends separate.
  llvm::Error add(llvm::StringRef Rows);

  /// Looks at the annotations of \p F, at this table, then at the libraries.
  std::optional<Signature> lookup(const clang::FunctionDecl &F) const;

  /// The rows of Calls.def and Driver.def.
  static const CallTable &libraries();

private:
  llvm::StringMap<Description> Signatures;
};

bool isStream(clang::QualType T);
/// Whether stream 0 is that of each thread, and not the legacy one.
bool hasOwnDefaultStream(clang::ASTContext &AST);

/// The row that describes \p F if it allocates device memory, for the user to
/// correct. Empty if it can hand out no pointer.
std::string allocatorRow(const clang::FunctionDecl &F);

/// Whether \p F has an annotation for this tool that is no valid signature.
llvm::Error checkAnnotations(const clang::FunctionDecl &F);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_MODEL_CALLS_H
