// Most of a full parse goes to instantiating templates. An instance that the
// unedited code has too, and that no edit can reach, has no new error. The
// trial of a fix leaves those out.

#ifndef THRUST_TIDY_LIB_DRIVER_PARSE_UNTOUCHED_H
#define THRUST_TIDY_LIB_DRIVER_PARSE_UNTOUCHED_H

#include "lib/driver/parse/Result.h"
#include "lib/source/PrecompiledCode.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"

namespace thrust_tidy {

/// Fills \p Out.Untouched at the end of a parse, from the findings that it has
/// by then.
std::unique_ptr<clang::ASTConsumer>
listUntouched(const PrecompiledCode &Earlier, UnitResult &Out);

/// Keeps a parse from instantiating the bodies of \p Untouched.
std::unique_ptr<clang::ASTConsumer>
skipUntouched(llvm::ArrayRef<uint64_t> Untouched);

/// For a precompiled header: makes the pending instances that have nothing of
/// the user's in them, so that no trial has to. The others wait for the source,
/// which may declare what they need.
void instantiateLibraries(clang::CompilerInstance &Compiler);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PARSE_UNTOUCHED_H
