// Names a place in a source by the code around it, not by line or layout.

#ifndef THRUST_TIDY_LIB_DRIVER_GATE_ANCHORS_H
#define THRUST_TIDY_LIB_DRIVER_GATE_ANCHORS_H

#include "lib/source/Lexing.h"
#include <string>
#include <vector>

namespace thrust_tidy {

struct Anchor {
  /// Empty outside of functions.
  std::string Function;
  /// The statement, with no comments and no spaces that it does not need.
  std::string Code;
};

class Anchors {
public:
  explicit Anchors(std::string Source);
  Anchors(const Anchors &) = delete;
  Anchors &operator=(const Anchors &) = delete;

  Anchor at(size_t Offset) const;

private:
  /// A run of tokens: a simple statement, or the head of a block.
  struct Statement {
    size_t Begin;
    llvm::StringRef Function;
  };

  void divide();
  size_t endOfDirective(size_t Begin) const;

  std::string Source;
  std::vector<Word> Tokens;
  std::vector<Statement> Statements;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_GATE_ANCHORS_H
