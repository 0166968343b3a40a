// How much of a source line a message is about.

#ifndef THRUST_TIDY_LIB_REPORT_SPAN_H
#define THRUST_TIDY_LIB_REPORT_SPAN_H

#include "lib/report/Finding.h"

namespace thrust_tidy {

/// A message's line in three parts, each of them printable.
struct MarkedLine {
  std::string Before;
  std::string Marked;
  std::string After;
};

/// Marks what \p Said points at: the code there that it quotes, or the name
/// there with its arguments, subscripts and members.
MarkedLine markedLineOf(const Message &Said);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_REPORT_SPAN_H
