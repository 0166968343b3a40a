// What one parse of one side gives, and how two make the result of a unit.

#ifndef THRUST_TIDY_LIB_DRIVER_PARSE_PASS_H
#define THRUST_TIDY_LIB_DRIVER_PARSE_PASS_H

#include "lib/driver/parse/Compile.h"
#include "lib/driver/parse/Result.h"

namespace thrust_tidy {

/// Source text whose compile errors a finding explains.
struct Explained {
  FileOffset Begin;
  unsigned End = 0;
};

struct Pass {
  UnitResult Result;
  Dependencies Read;
  std::vector<CompileError> Errors;
  /// How many of them are those of a preamble, which holds no edit.
  size_t PrecompiledErrors = 0;
  std::vector<Explained> Explanations;
  /// Whether a parse of the other side would add nothing.
  bool Suffices = true;
  /// Set during a parse whose result will be discarded, to hurry it.
  bool Abandoned = false;
};

inline auto fields(Explained &V) { return std::tie(V.Begin, V.End); }
inline auto fields(CompileError &V) {
  return std::tie(V.Said, V.Places, V.Fatal, V.Kind, V.Macros);
}
inline auto fields(Pass &V) {
  return std::tie(V.Result, V.Read, V.Errors, V.PrecompiledErrors,
                  V.Explanations, V.Suffices);
}

/// The errors of \p Parsed that matter and that none of its findings explains.
std::vector<CompileError> unexplained(const Pass &Parsed);

/// Whether \p Parsed has to be made again, with `__shared__` variables made
/// ordinary ones.
bool needsPlainShared(const Pass &Parsed);

/// Adds \p Errors to the problems of \p Result.
void addErrors(UnitResult &Result, llvm::ArrayRef<CompileError> Errors);

/// The passes that a unit has had so far.
struct Passes {
  std::optional<Pass> &on(Side Parsed) {
    return Parsed == Side::Host ? Host : Device;
  }
  bool areEnough() const {
    return (Host && (Device || Host->Suffices)) || (Device && Device->Suffices);
  }
  /// That of the one that suffices, else their union.
  UnitResult result() &&;

  std::optional<Pass> Host, Device;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PARSE_PASS_H
