// Notes the user's files as the preprocessor enters them.

#ifndef THRUST_TIDY_LIB_DRIVER_PARSE_SOURCELOG_H
#define THRUST_TIDY_LIB_DRIVER_PARSE_SOURCELOG_H

#include "lib/driver/parse/Result.h"
#include "lib/driver/parse/SourceView.h"
#include "clang/Lex/Preprocessor.h"

namespace thrust_tidy {

void logSources(clang::Preprocessor &PP, const SourceView &View,
                std::vector<SourceFile> &Out);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PARSE_SOURCELOG_H
