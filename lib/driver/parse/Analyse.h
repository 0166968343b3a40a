// The two kinds of parse: a fast one for the checks, a full one for errors.

#ifndef THRUST_TIDY_LIB_DRIVER_PARSE_ANALYSE_H
#define THRUST_TIDY_LIB_DRIVER_PARSE_ANALYSE_H

#include "lib/driver/parse/CheckAction.h"
#include "lib/driver/parse/Recorder.h"
#include "lib/driver/project/Plan.h"

namespace thrust_tidy {

/// Runs the checks on one side, with the library's function bodies skipped.
Pass checkSide(const Unit &Subject, Side Parsed, const Overlay &Changes);

/// The same in \p View, after the precompiled header at the path \p Precompiled
/// unless that is empty.
void checkSide(const Unit &Subject, Side Parsed, SourceView &View, Pass &Out,
               llvm::StringRef Precompiled, CheckAction::Observer Observe);

/// Whether \c checkUnit will discard \p Parsed, and try again with `__shared__`
/// variables made ordinary ones.
bool needsPlainShared(const Pass &Parsed);

/// The union of the passes that \p Check gives: the host side's, and the
/// device side's if the user's code differs there.
Outcome checkUnit(const Unit &Subject,
                  llvm::function_ref<Pass(const Unit &, Side)> Check);

/// Parses one side as a compiler would. The problems are its errors.
Outcome compileSide(const Command &Cmd, Side Parsed, const Overlay &Changes);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_DRIVER_PARSE_ANALYSE_H
