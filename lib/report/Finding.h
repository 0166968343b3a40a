// A warning as plain data, which outlives its AST and its process.

#ifndef THRUST_TIDY_LIB_REPORT_FINDING_H
#define THRUST_TIDY_LIB_REPORT_FINDING_H

#include "lib/fix/Repair.h"
#include "lib/report/Story.h"
#include <string>
#include <vector>

namespace thrust_tidy {

/// A message and the place it points at. \c Line is 0 if there is no place.
struct Message {
  FileOffset At;
  unsigned Line = 0;
  unsigned Column = 0;
  /// The source line, to show under the message.
  std::string Excerpt;
  std::string Text;
  NoteRole Role = NoteRole::Plain;
};

struct ChangedLine {
  /// '-', '+', or ' ' for a line beside those.
  char Mark = ' ';
  /// In the old text for a line that goes; else in the new.
  unsigned Number = 0;
  std::string Text;
};

struct FileChange {
  std::string File;
  /// None for a new file.
  std::vector<ChangedLine> Lines;
  bool IsNew = false;
};

struct Finding {
  std::string Check;
  Message Head;
  std::vector<Message> Notes;
  Repair Fix;
  /// As in \c Warning.
  std::string Identity;
  bool Secondary = false;
  /// With no file unless the warning is on a call.
  FileOffset Use;
  /// Silenced by NOLINT.
  bool Suppressed = false;
  /// Whether this run has written the fix.
  bool Fixed = false;
  /// Where NOLINT can silence it: its place in the file and in each macro.
  std::vector<FileOffset> Spellings;
  /// Shown, but no reason to fail.
  bool Advisory = false;
  /// Hidden by the baseline.
  bool Baselined = false;
  /// Names it from run to run, wherever it moves in its function.
  std::string Fingerprint;
  /// What the fix would change, if the report shows that.
  std::vector<FileChange> Preview;
  Story Told;
};

/// A translation unit that was not fully analysed, and the first reason.
struct Failure {
  std::string File;
  Message Reason;
  std::vector<Message> Notes;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_REPORT_FINDING_H
