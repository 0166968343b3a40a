// Solves a program: computes summaries on demand, then settles the uses that no
// caller has decided.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_ENGINE_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_ENGINE_H

#include "lib/analysis/solve/Solver.h"
#include <deque>

namespace thrust_tidy::solve {

class Engine : public World {
public:
  using World::World;

  /// Solves \p Entries and all that they call. Call it once.
  void run(llvm::ArrayRef<FunctionId> Entries);

  /// Null if the function is unknown, too large or never called.
  const Solved *solved(FunctionId F) const { return Best.lookup(F); }
  /// One for each function that \c run has solved.
  llvm::ArrayRef<const Solved *> functions() const { return Functions; }

  /// The functions on which the solver gave up.
  std::vector<FunctionId> Unfinished;

private:
  const Solved *solve(FunctionId F, Constants Flags);
  void settleAll();
  /// Whether the program releases a field that \p U reads in another way too.
  bool hasRivalRelease(const Demand &U) const;
  void settle(Demand U, bool IsLast, bool IsOpen, bool IsLive);

  std::deque<std::optional<Solved>> Results;
  std::map<std::pair<FunctionId, Constants>, const std::optional<Solved> *>
      Known;
  llvm::DenseMap<unsigned, unsigned> Variants;
  llvm::DenseSet<unsigned> Active;
  /// The one for any flags, or else the first.
  llvm::DenseMap<unsigned, const Solved *> Best;
  std::vector<const Solved *> Functions;
  /// For each field, the spaces that its releases are for.
  llvm::DenseMap<unsigned, Spaces> Releases;
};

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_ENGINE_H
