// A worded finding, as a check hands it to the program that runs the check.

#ifndef THRUST_TIDY_LIB_REPORT_WARNING_H
#define THRUST_TIDY_LIB_REPORT_WARNING_H

#include "lib/fix/Repair.h"
#include "lib/report/Story.h"
#include "clang/Basic/SourceLocation.h"
#include <string>
#include <vector>

namespace thrust_tidy {

struct Note {
  clang::SourceLocation Loc;
  std::string Text;
  NoteRole Role = NoteRole::Plain;
};

struct Warning {
  clang::SourceLocation Loc;
  std::string Text;
  /// The way from the cause to the use.
  std::vector<Note> Notes;
  Repair Fix;
  /// Code that cannot compile because of this bug. It explains each error that
  /// lies in it or has a note, such as an instantiation's, in it.
  std::vector<clang::SourceRange> Explains;
  /// Warnings of one check with the same non-empty identity are one bug, even
  /// if translation units place them differently.
  std::string Identity;
  /// Yields to a warning of the same identity that is not secondary, as one on
  /// a declaration yields to one on the definition.
  bool Secondary = false;
  /// For a warning on a call, the use in the callee. A NOLINT or a baseline's
  /// entry there hides it too.
  clang::SourceLocation Use;
  Story Told;
};

/// The note that closes a warning: what its fix does, or why it has none.
/// Empty if the check gave no advice.
std::string describe(const Repair &Fix);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_REPORT_WARNING_H
