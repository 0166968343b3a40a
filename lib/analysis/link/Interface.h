// The names that a translation unit defines and needs.

#ifndef THRUST_TIDY_LIB_ANALYSIS_LINK_INTERFACE_H
#define THRUST_TIDY_LIB_ANALYSIS_LINK_INTERFACE_H

#include <string>
#include <tuple>
#include <vector>

namespace thrust_tidy::link {

/// A function or global variable by the name that the linker sees.
struct Symbol {
  std::string Name;
  /// The file that declares it first.
  std::string Header;

  auto members() { return std::tie(Name, Header); }
};

struct Interface {
  bool DefinesMain = false;
  std::vector<Symbol> Defines;
  std::vector<Symbol> Needs;

  auto members() { return std::tie(DefinesMain, Defines, Needs); }
};

} // namespace thrust_tidy::link

#endif // THRUST_TIDY_LIB_ANALYSIS_LINK_INTERFACE_H
