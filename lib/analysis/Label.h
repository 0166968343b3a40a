// What a note needs to know of a piece of code, which may be in another file.

#ifndef THRUST_TIDY_LIB_ANALYSIS_LABEL_H
#define THRUST_TIDY_LIB_ANALYSIS_LABEL_H

#include "lib/analysis/ir/Facts.h"
#include <cstdint>
#include <string>
#include <tuple>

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
  /// For a function that may hand out memory, its row for `MemoryFunctions`.
  std::string Row;

  auto members() {
    return std::tie(Is, Name, NamesFunction, NamesLibrary, Container, Row);
  }
};

/// "device memory".
std::string nameOf(Space In);
/// What happens to a pointer at \p At. Empty if it is not worth a note.
std::string describe(ir::Event What, const Label &At);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_ANALYSIS_LABEL_H
