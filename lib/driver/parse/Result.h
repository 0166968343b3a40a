// What parsing and checking one translation unit gives.

#ifndef THRUST_TIDY_LIB_DRIVER_PARSE_RESULT_H
#define THRUST_TIDY_LIB_DRIVER_PARSE_RESULT_H

#include "lib/analysis/link/Module.h"
#include "lib/driver/cache/Inputs.h"
#include "lib/report/Finding.h"
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

namespace thrust_tidy {

struct ByteRange {
  unsigned Begin = 0;
  unsigned End = 0;
};

/// A file of the user's that a unit read.
struct SourceFile {
  std::string Path;
  /// Its \c contentsDigest when it was read.
  uint64_t Digest = 0;
  /// The branches that the preprocessor did not take.
  std::vector<ByteRange> Skipped;
};

/// What a unit gives to the analysis of its program.
struct ProgramPart {
  link::Interface Names;
  /// A packed link::Module.
  std::string Facts;
};

/// Instances of templates that an edit cannot give a new error, as sorted
/// digests.
struct UntouchedInstances {
  /// Those that have nothing to do with the user's code.
  std::vector<uint64_t> ByAnyEdit;
  /// Those, and the others that \c LocalEdits cannot reach.
  std::vector<uint64_t> ByLocalEdits;
  /// Of the findings' edits, those that add includes or stay in a body that no
  /// other code depends on.
  std::vector<Edit> LocalEdits;

  auto members() { return std::tie(ByAnyEdit, ByLocalEdits, LocalEdits); }
};

struct UnitResult {
  std::vector<Finding> Findings;
  /// Why the unit is not fully analysed, such as the compile errors that no
  /// finding explains.
  std::vector<Message> Problems;
  /// The notes on the first problem.
  std::vector<Message> ProblemNotes;
  std::vector<SourceFile> Sources;
  /// Whether the parse ended early, so that later errors went unseen.
  bool Aborted = false;
  /// Nothing if the flow analysis did not run.
  std::optional<ProgramPart> Part;
  std::vector<link::Visibility> Census;
  /// The names of the kernels that were followed only in part.
  std::vector<std::string> CappedKernels;
  /// The questions about sizes that Z3 did not answer.
  unsigned QueriesGivenUp = 0;
  /// Empty unless the result confirms edits.
  UntouchedInstances Untouched;
  /// As in the unit that gave this result. It is not archived.
  std::string Imported;
};

/// What a result depends on.
struct Dependencies {
  std::vector<Input> Inputs;
  /// The keys of the inputs of precompiled headers.
  std::vector<std::string> SharedKeys;
};

/// The result of a unit that could not be parsed.
inline UnitResult aborted(std::string Reason) {
  UnitResult Result;
  Result.Problems.emplace_back().Text = std::move(Reason);
  Result.Aborted = true;
  return Result;
}

inline auto fields(FileOffset &V) { return std::tie(V.File, V.Offset); }
inline auto fields(Edit &V) { return std::tie(V.At, V.Length, V.Text); }
inline auto fields(NewFile &V) { return std::tie(V.Path, V.Contents); }
inline auto fields(SharedChange &V) {
  return std::tie(V.Key, V.Name, V.Mentions, V.HasDefinition);
}
inline auto fields(Repair &V) {
  return std::tie(V.Advice, V.Refusal, V.Level, V.Edits, V.NewFiles, V.Shared);
}
inline auto fields(Message &V) {
  return std::tie(V.At, V.Line, V.Column, V.Excerpt, V.Text, V.Role);
}
inline auto fields(Finding &V) {
  return std::tie(V.Check, V.Head, V.Notes, V.Fix, V.Identity, V.Secondary,
                  V.Use, V.Suppressed, V.Spellings, V.Told);
}
inline auto fields(Dependencies &V) { return std::tie(V.Inputs, V.SharedKeys); }
inline auto fields(ByteRange &V) { return std::tie(V.Begin, V.End); }
inline auto fields(SourceFile &V) {
  return std::tie(V.Path, V.Digest, V.Skipped);
}
inline auto fields(ProgramPart &V) { return std::tie(V.Names, V.Facts); }
inline auto fields(UnitResult &V) {
  return std::tie(V.Findings, V.Problems, V.ProblemNotes, V.Sources, V.Aborted,
                  V.Part, V.Census, V.CappedKernels, V.QueriesGivenUp,
                  V.Untouched);
}

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PARSE_RESULT_H
