// Runs the checks on the user's code at the end of a parse.

#ifndef THRUST_TIDY_LIB_DRIVER_PARSE_CHECKCONSUMER_H
#define THRUST_TIDY_LIB_DRIVER_PARSE_CHECKCONSUMER_H

#include "lib/driver/parse/Pass.h"
#include "lib/driver/project/Plan.h"
#include "lib/source/PrecompiledCode.h"
#include "clang/Frontend/CompilerInstance.h"

namespace thrust_tidy {

/// \p Earlier may be filled during the parse.
std::unique_ptr<clang::ASTConsumer> runChecks(clang::CompilerInstance &Compiler,
                                              const Unit &Subject,
                                              const PrecompiledCode &Earlier,
                                              Pass &Out);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PARSE_CHECKCONSUMER_H
