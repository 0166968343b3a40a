// The objects that pointers can point to, and how each pointer got its value.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_MEMORY_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_MEMORY_H

#include "lib/analysis/ir/Program.h"
#include "llvm/ADT/DenseMap.h"
#include <tuple>

namespace thrust_tidy::solve {

using namespace ir;

/// An object, or a field of one. The elements of an array are one location,
/// which may have the first of them as fields.
using LocId = unsigned;
constexpr LocId UnknownLoc = 0;
/// A list of events. Zero is the empty one.
using TraceId = unsigned;

struct Object {
  enum Kind : std::uint8_t {
    Unknown,
    /// The integer Id, as the value of a flag.
    Constant,
    /// The function Id.
    Function,
    /// Made at the node Id: by the function, or as Source by a call.
    Site,
    Globals,
    /// What host code has in place of the device's variable Id.
    StandIn,
    /// What the argument at position Source points to. Id is its parameter.
    Parameter,
    /// What the location Source points to when the function begins.
    Input,
    /// What the field Id points to, in any object at any time.
    Cell,
    /// Any of the program's allocations in the space In.
    Allocation,
  };
  Kind Is = Unknown;
  unsigned Id = 0;
  unsigned Source = 0;
  /// Stands for several objects, of which a store or a free hits only one.
  bool Many = false;
  Space In = Space::Unknown;
  Owner Owned = Owner::Unknown;

  bool isBorrowed() const {
    return Owned == Owner::Container || Owned == Owner::Scope;
  }
  bool isConstant() const { return Is == Constant || Is == Function; }
  /// Whether the caller knows more.
  bool isFromCaller() const { return Is == Parameter || Is == Input; }
  bool isVisibleToCaller() const { return isFromCaller() || Is == Globals; }
  /// Whether the solver follows what it holds.
  bool isTracked() const { return isVisibleToCaller() || Is == Site; }
  /// Whether its space may be found out later.
  bool isSymbolic() const {
    return In == Space::Unknown && (isFromCaller() || Is == Cell);
  }
};

struct Target {
  LocId Loc;
  TraceId Trace = 0;
};

/// All that a pointer may point to. Null is no target.
struct Value {
  /// Sorted by location.
  llvm::SmallVector<Target, 2> Targets;
  /// Set if it may point to any element of its targets.
  bool Inexact = false;

  static Value of(LocId Loc, TraceId Trace = 0) { return {{{Loc, Trace}}}; }
  static Value unknown() { return of(UnknownLoc); }

  void add(Target New);
  void join(const Value &Other);
  bool isExact() const { return Targets.size() == 1 && !Inexact; }
  /// Ignores the traces.
  bool operator==(const Value &Other) const;
};

struct Step {
  Event What = Event::Declared;
  NodeId Node = NoNode;
  auto members() { return std::tie(What, Node); }
};

class Memory {
public:
  Memory();

  /// The location of the whole object \p O.
  LocId intern(const Object &O);
  LocId constant(unsigned N) { return intern({Object::Constant, N}); }
  LocId globals(Space In) {
    return intern({Object::Globals, 0, 0, false, In, Owner::Scope});
  }
  LocId input(LocId Source, bool Many);
  /// What \p L holds when only its field is known.
  LocId cell(LocId L);
  LocId member(LocId L, FieldId F);
  Value member(const Value &V, llvm::ArrayRef<FieldId> Fields);

  /// \p V with all but a few allocations of each space folded into one target.
  Value fold(Value V);

  const Object &object(LocId L) const { return Objects[Locs[L].Object]; }
  void markMany(LocId L) { Objects[Locs[L].Object].Many = true; }
  LocId root(LocId L) const { return Locs[L].Root; }
  LocId parent(LocId L) const { return Locs[L].Parent; }
  /// The field that leads from the parent of \p L to it.
  FieldId step(LocId L) const { return Locs[L].Field; }
  /// The array that \p L is an element of; else \p L.
  LocId array(LocId L) const { return isElement(step(L)) ? parent(L) : L; }
  /// The last field on the way to \p L that is no element.
  FieldId field(LocId L) const { return step(array(L)); }
  /// The elements of \p L that have a location.
  llvm::SmallVector<LocId, 4> elements(LocId L) const {
    return Elements.lookup(L);
  }
  Path path(LocId L) const;
  /// The location from which the object of \p L is reached by loads.
  LocId origin(LocId L) const;

  TraceId extend(TraceId First, Step Next, TraceId Rest = 0);
  TraceId concat(TraceId First, TraceId Rest) {
    return extend(First, {}, Rest);
  }
  Value mark(Value V, Step Next);
  /// The first and the last steps of \p T, if it is very long.
  std::vector<Step> steps(TraceId T) const;

private:
  struct Location {
    unsigned Object;
    LocId Root, Parent;
    FieldId Field;
    /// The fields and loads that lead here.
    unsigned Depth;
  };
  struct Trace {
    TraceId First;
    Step Next;
    TraceId Rest;
  };
  using Key = std::tuple<unsigned, unsigned, unsigned, unsigned>;

  std::vector<Step> walk(TraceId T, bool Backwards, size_t Limit) const;

  std::vector<Object> Objects;
  std::vector<Location> Locs;
  std::vector<Trace> Traces{{}};
  llvm::DenseMap<Key, LocId> Roots;
  llvm::DenseMap<std::pair<LocId, unsigned>, LocId> Members;
  llvm::DenseMap<LocId, llvm::SmallVector<LocId, 4>> Elements;
  llvm::DenseMap<Key, TraceId> TraceIds;
};

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_MEMORY_H
