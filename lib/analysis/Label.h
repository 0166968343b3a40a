// What a note needs to know of a piece of code, which may be in another file.

#ifndef THRUST_TIDY_LIB_ANALYSIS_LABEL_H
#define THRUST_TIDY_LIB_ANALYSIS_LABEL_H

#include <cstdint>
#include <string>

namespace thrust_tidy {

struct Label {
  enum Form : std::uint8_t {
    /// A declaration, or the end of a scope.
    NoCode,
    Expression,
    /// Of a function or a constructor.
    Call,
    New,
    NewArray,
  };
  Form Is = NoCode;
  /// Of the variable, field, class or callee that the code concerns, in quotes
  /// unless it is a phrase such as "a lambda". Empty if there is none.
  std::string Name;
  bool NamesFunction = false;
  bool NamesLibrary = false;
  /// The kind of container that the code is or calls a member of, if any.
  std::string Container;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_LABEL_H
