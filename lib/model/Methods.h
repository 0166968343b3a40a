// What a member of a library container or pointer class does, by its name.

#ifndef THRUST_TIDY_LIB_MODEL_METHODS_H
#define THRUST_TIDY_LIB_MODEL_METHODS_H

#include "llvm/ADT/StringSwitch.h"
#include <cstdint>

namespace thrust_tidy {

enum class Method : std::uint8_t {
  Other,
  // These give a pointer, an iterator or a reference.
  Start,
  End,
  /// A place that is not worked out.
  Inside,
  Element,
  Front,
  Back,

  Size,
  IsEmpty,

  // These change the elements or their number.
  Resize,
  Reserve,
  Assign,
  /// Adds one element at the end.
  Append,
  Insert,
  Remove,
  Clear,
  /// Gives back the memory that the elements do not need.
  Shrink,
  Swap,
  Reset,
  Release,
};

inline Method methodNamed(llvm::StringRef Name) {
  return llvm::StringSwitch<Method>(Name)
#define METHOD(Spelling, Role) .Case(Spelling, Method::Role)
#include "lib/model/Methods.def"
      .Default(Method::Other);
}

/// Whether \p Does gives a place among the elements.
inline bool givesPlace(Method Does) {
  return Does == Method::Start || Does == Method::End ||
         Does == Method::Inside || Does == Method::Element ||
         Does == Method::Front || Does == Method::Back;
}

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_MODEL_METHODS_H
