// The words that the checks share: quoted code, and notes on where memory has
// been.

#ifndef THRUST_TIDY_CHECKS_WORDING_H
#define THRUST_TIDY_CHECKS_WORDING_H

#include "lib/analysis/Analysis.h"
#include "lib/analysis/lower/Labels.h"
#include "lib/report/Warning.h"

namespace thrust_tidy {

/// \p E as it is written, in quotes.
std::string quoted(const clang::Expr &E, const clang::ASTContext &AST);
std::string quoted(const Place &At, const clang::ASTContext &AST);
std::string quoted(clang::QualType T, const clang::ASTContext &AST);
/// The function or class that \p Call names, in quotes.
std::string quotedCallee(const clang::Expr &Call);
std::string quotedCallee(const Place &Call);
/// The pointer that \p At dereferences or passes, quoted: "'keys'".
std::string subject(const Place &At, const clang::ASTContext &AST);

/// Where the memory of \p F comes from; invalid if that is not known.
clang::SourceLocation originOf(const FlowFinding &F);
/// The notes that tell \p Trace.
std::vector<Note> tell(llvm::ArrayRef<TraceStep> Trace);
/// Adds a note for each of \p Calls.
void noteCalls(Warning &W, llvm::ArrayRef<ir::NodeId> Calls,
               const Analysis &Flow);

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_WORDING_H
