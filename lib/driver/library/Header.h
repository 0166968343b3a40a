// Library headers, precompiled.

#ifndef THRUST_TIDY_LIB_DRIVER_LIBRARY_HEADER_H
#define THRUST_TIDY_LIB_DRIVER_LIBRARY_HEADER_H

#include "lib/driver/command/Command.h"
#include "lib/driver/library/StoredAST.h"
#include "lib/driver/parse/Compile.h"
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace thrust_tidy {

struct HeaderFile {
  /// A real path. The first file has none and stands for the command line.
  std::string Path;
  /// Whether this stands for its reading before every source. A later reading
  /// has an entry of its own.
  bool IsImplicit = false;
  /// Whether a skipped body header may include it.
  bool IsBehindBodyHeader = false;
  /// Indices of the files that it includes.
  std::vector<unsigned> Includes;
  /// Indices of the toolkit's files whose macros it tested: after they were
  /// defined, and before.
  std::vector<unsigned> SawMacrosOf;
  std::vector<unsigned> MissedMacrosOf;
};

/// What is in a precompiled header.
struct Manifest {
  /// The headers asked for: those that compiled, and those that did not.
  std::vector<std::string> Includes;
  std::vector<std::string> Refused;
  /// Whether these are the first includes of a source, in its order. If not,
  /// they are those of many sources.
  bool InOrder = false;
  Bodies Kept = Bodies::Users;
  /// The macros that only the skipped body headers would bring.
  std::vector<std::string> WithheldMacros;
  /// Every name that was looked up on the include path, sorted.
  std::vector<std::string> Searched;
  std::vector<HeaderFile> Files;
  Vocabulary Identifiers;
  /// Names the stored list of all that was read.
  std::string InputsKey;

  bool covers(const std::string &Include) const;
};

inline auto fields(HeaderFile &V) {
  return std::tie(V.Path, V.IsImplicit, V.IsBehindBodyHeader, V.Includes,
                  V.SawMacrosOf, V.MissedMacrosOf);
}
inline auto fields(Manifest &V) {
  return std::tie(V.Includes, V.Refused, V.InOrder, V.Kept, V.WithheldMacros,
                  V.Searched, V.Files, V.Identifiers, V.InputsKey);
}

struct Header {
  /// The command that it was built with.
  Command Cmd;
  Manifest Contents;
  /// Empty if it could not be built.
  StoredEntry AST;
};

/// The source that a header is built from.
std::unique_ptr<llvm::MemoryBuffer> headerSource(const Manifest &Contents);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_LIBRARY_HEADER_H
