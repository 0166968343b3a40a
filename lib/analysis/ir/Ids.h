// The numbers by which facts refer to things. Nothing in this folder knows the
// AST.

#ifndef THRUST_TIDY_LIB_ANALYSIS_IR_IDS_H
#define THRUST_TIDY_LIB_ANALYSIS_IR_IDS_H

#include "lib/model/Space.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>
#include <tuple>
#include <variant>
#include <vector>

namespace thrust_tidy::ir {

/// A place in the source.
enum NodeId : unsigned { NoNode };
/// A function on one side.
enum FunctionId : unsigned { FirstFunction };
enum TypeId : unsigned { NoType };
enum LayoutId : unsigned { EmptyLayout };
/// Holds a pointer, an address or a number. Each is set by one fact.
enum Reg : unsigned { UnknownReg, NullReg, FirstReg };
/// A field, a global variable or a parameter.
enum FieldId : unsigned { NoField };

/// The first fields are not declared: a container's size, a tensor's pointer to
/// its elements, the state of a library's handle, a container's pointer to its
/// elements, the parts of a tuple, and the first elements of an array.
constexpr FieldId SizeField{1}, TensorField{2};
constexpr FieldId StreamField{3}, ModeField{4}, ValuesField{5};
constexpr unsigned FirstCount = ValuesField + 1;
constexpr unsigned FirstStorage = FirstCount + 4;
constexpr unsigned FirstPart = FirstStorage + SpaceCount;
constexpr unsigned FirstElement = FirstPart + 64;
constexpr unsigned FirstDeclared = FirstElement + 32;

/// The axes of a tensor whose lengths are followed, as its parts.
constexpr unsigned TensorAxes = 4;

constexpr FieldId countField(unsigned Index) {
  return FieldId(FirstCount + Index);
}
constexpr bool isCount(FieldId F) {
  return F >= FirstCount && F < FirstStorage;
}
constexpr FieldId storageField(Space Elements) {
  return FieldId(FirstStorage + unsigned(Elements));
}
/// The space of the elements, if \p F is a container's pointer to them.
constexpr Space storageOf(FieldId F) {
  return F >= FirstStorage && F < FirstPart ? Space(F - FirstStorage)
                                            : Space::Unknown;
}
constexpr FieldId partField(unsigned Index) {
  return FieldId(std::min(FirstPart + Index, FirstElement - 1));
}
/// \c NoField if the element is too far in to be told from the others.
constexpr FieldId elementField(uint64_t Index) {
  return Index < FirstDeclared - FirstElement ? FieldId(FirstElement + Index)
                                              : NoField;
}
constexpr bool isElement(FieldId F) {
  return F >= FirstElement && F < FirstDeclared;
}

/// The fields that lead from an object to one of its parts.
using Path = llvm::SmallVector<FieldId, 2>;

/// Visits a variant with one lambda for each alternative.
template <typename... Cases> struct Match : Cases... {
  using Cases::operator()...;
};
template <typename... Cases> Match(Cases...) -> Match<Cases...>;

/// Calls \p Visit on every id that it takes, at any depth. A struct takes part
/// through a function \c members that ties its fields.
template <typename Visitor> class IdWalk {
public:
  explicit IdWalk(Visitor Visit) : Visit(Visit) {}

  template <typename T> void operator()(T &Value) { walk(Value, 0); }

private:
  template <typename T>
  auto walk(T &Value, int /*Best*/) -> decltype(void(Value.members())) {
    std::apply([this](auto &...Each) { ((*this)(Each), ...); },
               Value.members());
  }
  template <typename T>
  auto walk(T &Items, int /*Best*/) -> decltype(void(Items.emplace_back())) {
    for (auto &Item : Items)
      (*this)(Item);
  }
  template <typename T> void walk(std::optional<T> &Item, int /*Best*/) {
    if (Item)
      (*this)(*Item);
  }
  template <typename... T> void walk(std::variant<T...> &Item, int /*Best*/) {
    std::visit(*this, Item);
  }
  template <typename T> void walk(T &Value, long /*Otherwise*/) {
    if constexpr (std::is_invocable_v<Visitor, T &>)
      Visit(Value);
  }

  Visitor Visit;
};

} // namespace thrust_tidy::ir

#endif // THRUST_TIDY_LIB_ANALYSIS_IR_IDS_H
