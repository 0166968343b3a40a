// How the linter takes warnings from the checks with their whole repairs,
// which a clang-tidy diagnostic cannot carry.

#ifndef THRUST_TIDY_LIB_REPORT_COLLECTOR_H
#define THRUST_TIDY_LIB_REPORT_COLLECTOR_H

#include "lib/report/Warning.h"
#include "llvm/ADT/StringRef.h"

namespace clang::tidy {
class ClangTidyContext;
} // namespace clang::tidy

namespace thrust_tidy {

class Analysis;
struct PrecompiledCode;

/// While it lives, the checks of its context report to it and emit no
/// diagnostics. A context has at most one.
class Collector {
public:
  explicit Collector(const clang::tidy::ClangTidyContext &Context);
  Collector(const Collector &) = delete;
  Collector &operator=(const Collector &) = delete;
  virtual ~Collector();

  /// Null in clang-tidy and clangd.
  static Collector *of(const clang::tidy::ClangTidyContext &Context);

  virtual const PrecompiledCode &precompiled() const = 0;

  virtual void warning(llvm::StringRef Check, Warning W) = 0;
  /// The analysis gave up on the code at \p Loc.
  virtual void incomplete(clang::SourceLocation Loc,
                          llvm::StringRef Reason) = 0;

  /// Comes before any warning, and may add what other units show.
  virtual void analysed(Analysis &Flow) = 0;

private:
  const clang::tidy::ClangTidyContext &Context;
};

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_REPORT_COLLECTOR_H
