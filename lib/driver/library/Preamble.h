// The includes that sources begin with, precompiled: the project's own headers
// and any library's. A preamble rests on the shared header, or on nothing.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_PREAMBLE_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_PREAMBLE_H

#include "lib/driver/library/StoredAST.h"
#include "lib/driver/library/Verdict.h"
#include "lib/driver/parse/Pass.h"

namespace thrust_tidy {

/// What is in a preamble. Declarations and places have the numbers that its AST
/// gives them.
struct PreambleContents {
  struct Include {
    std::string Path;
    /// The start of the file; 0 if it had been read before.
    unsigned Start = 0;

    auto members() { return std::tie(Path, Start); }
  };

  /// Why it could not be built; empty if it was.
  std::string Refusal;
  /// Whether that is an error in its code, not the fault of the shared header.
  bool IsFaulty = false;
  std::vector<Include> Includes;
  std::vector<SourceFile> Sources;
  /// Harmless ones.
  std::vector<CompileError> Errors;
  /// The functions with an error that only a caller brings out.
  std::vector<uint64_t> Faulty;
  /// As in \c PrecompiledCode.
  std::vector<uint64_t> Declarations, Instances;
  std::vector<unsigned> FileStarts;
  Vocabulary Identifiers;
  Footprint Left;
  /// The inputs are those of \c Sources, and the keys name all that was read.
  Dependencies Read;

  auto members() {
    return std::tie(Refusal, IsFaulty, Includes, Sources, Errors, Faulty,
                    Declarations, Instances, FileStarts, Identifiers, Left,
                    Read);
  }
};

struct Preamble {
  /// The directives that it was built from.
  std::string Source;
  bool IsOnSharedHeader = false;
  PreambleContents Contents;
  StoredEntry AST;
};

/// Where the source of a preamble seems to be.
inline std::string preamblePath() {
  return joinPath(VirtualFolder, "preamble.h");
}

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LIBRARY_PREAMBLE_H
