// A misuse of memory that the flow analysis can show, in terms of the AST.

#ifndef THRUST_TIDY_LIB_ANALYSIS_FLOWFINDING_H
#define THRUST_TIDY_LIB_ANALYSIS_FLOWFINDING_H

#include "lib/analysis/Label.h"
#include "lib/analysis/ir/Facts.h"
#include "clang/AST/Expr.h"

namespace thrust_tidy {

/// A piece of code, with the variable, field or callee that it concerns. One in
/// another translation unit has only its location and its label.
struct Place {
  const clang::Stmt *S = nullptr;
  const clang::NamedDecl *D = nullptr;
  /// Invalid if there is no such place.
  clang::SourceLocation Loc;
  Label Says;
  /// As it is written, if it is in another unit.
  llvm::StringRef Text;

  explicit operator bool() const { return Loc.isValid(); }
  template <typename Node> const Node *as() const {
    return llvm::dyn_cast_or_null<Node>(S);
  }
};

/// Something that happens to a pointer.
struct TraceStep {
  ir::Event What;
  Place At;
};

struct FlowFinding {
  enum Kind : std::uint8_t {
    /// Host code dereferences device memory.
    HostAccess,
    /// A kernel, or a library on the GPU, dereferences host memory.
    KernelAccess,
    /// A functor on the GPU reaches host memory or a container.
    FunctorAccess,
    /// The types of its iterators send a Thrust algorithm to the host.
    RawPointer,
    /// A policy or a tagged pointer contradicts the memory.
    SystemMismatch,
    CopyDirection,
    WrongRelease,
    LostAllocation,
    Dangling,
    /// Host code takes its stand-in for a variable on the device.
    StandIn,
  };
  Kind Is;
  ir::UseKind How;
  ir::AccessMode Mode;
  Place Use;
  /// Which argument, if the use is a Thrust call or a copy.
  unsigned Position = 0;
  Space Needs = Space::Unknown;

  /// These describe the first of the objects that the pointer may point to.
  Space In = Space::Unknown;
  ir::Owner Owned = ir::Owner::Unknown;
  std::vector<TraceStep> Trace;
  bool HasOneTarget = true;
  /// For a dangling pointer, the way of the pointer that was freed.
  std::vector<TraceStep> Freed;

  /// The outermost argument that is handed down to the use unchanged.
  Place Entry;
  /// The call that has that argument.
  Place Caller;
  /// Where the pointer goes to the GPU, in which argument and in which of its
  /// fields.
  Place Launch;
  Place Argument;
  llvm::SmallVector<const clang::FieldDecl *, 2> Fields;
  /// Whether the pointer is loaded through the argument.
  bool Indirect = false;
  /// The field that holds the pointer itself; null if no field does.
  const clang::FieldDecl *Holder = nullptr;

  /// Host code that dereferences what a misdirected Thrust call returns.
  std::vector<Place> Consequences;

  /// Whether a caller hands the memory to a function that may be right for
  /// other memory.
  bool blamesCaller() const { return Entry && Caller.Loc != Launch.Loc; }

  /// The last step of the trace that is a \p What; else null.
  const TraceStep *find(ir::Event What) const {
    for (const TraceStep &Step : llvm::reverse(Trace))
      if (Step.What == What)
        return &Step;
    return nullptr;
  }
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_FLOWFINDING_H
