// The two kinds of parse: a fast one for the checks, a full one for errors.

#ifndef THRUST_TIDY_LIB_DRIVER_PARSE_ANALYSE_H
#define THRUST_TIDY_LIB_DRIVER_PARSE_ANALYSE_H

#include "lib/driver/parse/Pass.h"
#include "lib/driver/project/Plan.h"
#include "lib/source/PrecompiledCode.h"
#include "clang/Frontend/CompilerInstance.h"
#include <functional>

namespace thrust_tidy {

using Consumers = std::vector<std::unique_ptr<clang::ASTConsumer>>;

/// One parse of one side, with the precompiled headers that it starts from.
struct Parse {
  Parse(Unit Subject, Side Parsed, const Overlay &Changes);

  /// Feeds the consumers of \c Watch and then those that \p Consume adds, and
  /// notes the errors and all that is read.
  void
  run(Bodies Kept,
      llvm::function_ref<void(clang::CompilerInstance &, Consumers &)> Consume,
      clang::TranslationUnitKind Kind = clang::TU_Complete);

  Unit Subject;
  const Side Parsed;
  const llvm::IntrusiveRefCntPtr<SourceView> View;
  /// The path in \c View of the last precompiled header; empty for none.
  std::string Precompiled;
  std::function<void(clang::CompilerInstance &, Consumers &)> Watch;
  PrecompiledCode Earlier;
  Pass Out;
};

/// Runs a parse, which it may be given again with other headers.
using Parser = llvm::function_ref<void(Parse &)>;

/// Runs the checks, with the library's function bodies skipped.
void checkSide(Parse &Job);
/// The same, and tells what the edits of the findings leave untouched.
void confirmSide(Parse &Job);
/// Parses as a compiler would, but does not instantiate the \p Untouched.
void compileSide(Parse &Job, llvm::ArrayRef<uint64_t> Untouched);

/// What \p Check gives for \p Subject, or for a variant that Clang can parse.
Pass checkUnit(const Unit &Subject,
               llvm::function_ref<Pass(const Unit &)> Check);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PARSE_ANALYSE_H
