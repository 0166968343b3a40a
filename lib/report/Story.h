// What a check says of its warning and its notes beside their words, so that a
// report can put them in the program's order.

#ifndef THRUST_TIDY_LIB_REPORT_STORY_H
#define THRUST_TIDY_LIB_REPORT_STORY_H

#include <cstdint>
#include <string>
#include <tuple>

namespace thrust_tidy {

enum class NoteRole : std::uint8_t {
  /// It keeps its place before the warning.
  Plain,
  /// Where the memory, or the like, comes from.
  Origin,
  PartialWrite,
  /// One of the calls that lead to the fault, the innermost first.
  Call,
  Launch,
  /// The faulty use, if the warning is on code that comes before it.
  Use,
  /// The two sides of a conflict. For queued work, the notes that follow are of
  /// that side too.
  FirstSide,
  SecondSide,
  Stream,
  /// A wait that does not help.
  Wait,
};

struct Story {
  enum Kind : std::uint8_t {
    /// The notes are in order. The warning comes before the first use or
    /// launch.
    Traced,
    /// The notes are in order, and the warning comes last.
    EndsInWarning,
    /// The notes go from the use outwards.
    Witnessed,
    Threads,
    Streams,
  };
  Kind Is = Traced;
  /// "with n = 1000, in thread 232 of block 3".
  std::string Witness;
  /// For each side of a conflict: who it is, and what it does.
  std::string First, Second, FirstDoes, SecondDoes;
  /// What is missing between them.
  std::string Gap;
  auto members() {
    return std::tie(Is, Witness, First, Second, FirstDoes, SecondDoes, Gap);
  }
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_REPORT_STORY_H
