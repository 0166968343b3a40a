// Evidence that a number counts elements of some type.

#ifndef THRUST_TIDY_LIB_ANALYSIS_RULES_ELEMENTCOUNTS_H
#define THRUST_TIDY_LIB_ANALYSIS_RULES_ELEMENTCOUNTS_H

#include "lib/analysis/rules/Reports.h"

namespace thrust_tidy::rules {

class ElementCounts {
public:
  struct Evidence {
    /// None if the code only implies the count, as it does for a container.
    NodeId At = NoNode;
    bool IsLimit = false;
    /// The argument that hands the number to that code, if one does.
    NodeId Entry = NoNode;
  };

  explicit ElementCounts(Inspector &Program)
      : Program(Program), Terms(Program.Terms) {}

  /// Code that takes \p Count for a number of \p Element objects: an array's
  /// bound, a container's size, a product with sizeof or an index's limit.
  std::optional<Evidence> evidence(TermId Count, const Type &Element);
  /// Whether some code takes \p Pointer for the start of an array of bytes.
  bool isReadAsBytes(TermId Pointer);

private:
  using Index = llvm::DenseMap<unsigned, Evidence>;

  /// Equal for two numbers that have one origin. Constants with different names
  /// differ, and a field is the same number in every object.
  TermId role(TermId Count, bool IsNamed = false);
  void add(TermId Count, Evidence Seen, const Solution &Inside, Index &To);
  Index collect(uint64_t Element);

  Inspector &Program;
  TermTable &Terms;
  TermTable::Rewritten Roles[2];
  std::map<uint64_t, Index> ByElement;
  std::optional<llvm::DenseSet<unsigned>> ByteArrays;
};

} // namespace thrust_tidy::rules

#endif // THRUST_TIDY_LIB_ANALYSIS_RULES_ELEMENTCOUNTS_H
