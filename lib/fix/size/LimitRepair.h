// Turns a size in bytes that is passed as a number of elements into one.

#ifndef THRUST_TIDY_LIB_FIX_SIZE_LIMITREPAIR_H
#define THRUST_TIDY_LIB_FIX_SIZE_LIMITREPAIR_H

#include "lib/fix/EditContext.h"

namespace thrust_tidy {

Repair repairLimit(EditContext &Context, const rules::WrongByteCount &Found);
/// Nothing unless the launch passes the bytes of the buffer that is overrun as
/// the limit of an index.
std::optional<Repair> repairLimit(EditContext &Context,
                                  const rules::Overrun &Found);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_SIZE_LIMITREPAIR_H
