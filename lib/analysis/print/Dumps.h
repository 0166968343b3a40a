// Prints what each stage has made of one module of a program.

#ifndef THRUST_TIDY_LIB_ANALYSIS_PRINT_DUMPS_H
#define THRUST_TIDY_LIB_ANALYSIS_PRINT_DUMPS_H

#include "lib/analysis/print/Namer.h"

namespace thrust_tidy::print {

void printFacts(llvm::raw_ostream &OS, Namer &Names, unsigned Module);
void printSummaries(llvm::raw_ostream &OS, Namer &Names, unsigned Module);
/// What is known of each pointer on a line: one text for each pointer and chain
/// of calls.
std::vector<std::string> explainLine(Namer &Names, llvm::StringRef File,
                                     unsigned Line);

} // namespace thrust_tidy::print

#endif // THRUST_TIDY_LIB_ANALYSIS_PRINT_DUMPS_H
