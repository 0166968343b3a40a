// Keeps users' text from meaning anything to whatever shows a report.

#ifndef THRUST_TIDY_LIB_REPORT_ESCAPE_H
#define THRUST_TIDY_LIB_REPORT_ESCAPE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/raw_ostream.h"
#include <string>

namespace thrust_tidy {

/// \p Text as valid UTF-8 on one line, with nothing that a terminal or a CI
/// runner would obey.
std::string printable(llvm::StringRef Text);

/// \p Text with "%XX" for each '%' and each byte that \p IsSpecial.
std::string percentEncoded(llvm::StringRef Text,
                           llvm::function_ref<bool(char)> IsSpecial);
std::string percentDecoded(llvm::StringRef Text);

/// \p Text as a JSON string, which must be UTF-8.
llvm::json::Value jsonText(llvm::StringRef Text);

/// Prints \p Document with an escape for all that \c printable would replace.
void printDocument(llvm::raw_ostream &OS, const llvm::json::Value &Document);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_REPORT_ESCAPE_H
