// Words the sizes, the thread and the calls with which a fault shows.

#ifndef THRUST_TIDY_CHECKS_WITNESSES_H
#define THRUST_TIDY_CHECKS_WITNESSES_H

#include "checks/Wording.h"

namespace thrust_tidy {

/// "with n = 1000, "; empty if no size is a symbol.
std::string withSizes(const rules::Witness &With, const Analysis &Flow);
/// "thread 232 of block 3".
std::string threadOf(const rules::Witness &With);
/// "thread 232".
std::string threadInBlock(const rules::Witness &With);
/// "reads", "writes" or "updates".
std::string verbOf(ir::AccessMode Mode);
/// Adds \p Text as a note, unless \p At is no place or is that of the warning.
void noteAt(Warning &W, const Place &At, std::string Text,
            NoteRole Role = NoteRole::Plain);
/// Adds a note for each of the \p Calls that lead to a fault.
void noteWay(Warning &W, llvm::ArrayRef<ir::NodeId> Calls,
             const Analysis &Flow);
/// Adds notes for the launch and the calls, and tells the way by its witness.
void noteWay(Warning &W, const rules::Witness &With, const Analysis &Flow);
/// Adds a note where \p Buffer gets its memory.
void noteBuffer(Warning &W, const Place &Buffer);

} // namespace thrust_tidy

#endif // THRUST_TIDY_CHECKS_WITNESSES_H
