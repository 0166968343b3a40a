// The domains that the solver runs.

#ifndef THRUST_TIDY_LIB_ANALYSIS_SOLVE_DOMAINS_H
#define THRUST_TIDY_LIB_ANALYSIS_SOLVE_DOMAINS_H

#include "lib/analysis/solve/Conditions.h"
#include "lib/analysis/solve/Demands.h"
#include "lib/analysis/solve/Lifetimes.h"
#include "lib/analysis/solve/Numbers.h"
#include "lib/analysis/solve/Ownership.h"
#include "lib/analysis/solve/PointsTo.h"

namespace thrust_tidy::solve {

struct Domains {
  explicit Domains(Workspace &Here) : Here(Here) {}

  Workspace &Here;
  PointsTo Pointers{Here};
  Numbers Sizes{Here};
  Lifetimes Lives{Here};
  Conditions Tests{Here};
  Ownership Debts{Here, Tests};
  Demands Uses{Here, Lives};

  /// In the order in which they see each fact.
  auto all() { return std::tie(Pointers, Sizes, Lives, Tests, Debts, Uses); }
};

template <typename Tuple> struct PartsOf;
template <typename... Each> struct PartsOf<std::tuple<Each &...>> {
  using States = std::tuple<typename Each::State...>;
  using Loops = std::tuple<typename Each::Loop...>;
  using Summaries = std::tuple<typename Each::Summary...>;
};
using Parts = PartsOf<decltype(std::declval<Domains>().all())>;

/// What a function does, in terms of its arguments and the globals.
struct Summary {
  bool Returns = false;
  /// Whether it runs unseen code that may write the globals.
  bool Interferes = false;
  std::vector<Exposed> Escapes;
  Parts::Summaries Effects;

  template <typename Which> const typename Which::Summary &of() const {
    return std::get<typename Which::Summary>(Effects);
  }
};

} // namespace thrust_tidy::solve

#endif // THRUST_TIDY_LIB_ANALYSIS_SOLVE_DOMAINS_H
