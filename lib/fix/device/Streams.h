// Whether the work that a repair adds agrees with the streams around it.

#ifndef THRUST_TIDY_LIB_FIX_DEVICE_STREAMS_H
#define THRUST_TIDY_LIB_FIX_DEVICE_STREAMS_H

#include "lib/fix/EditContext.h"

namespace thrust_tidy {

/// Whether, at \p Call, work may be queued on a stream that the default stream
/// does not wait for. The streams of a unit are not told apart.
bool mayOvertakeStream(EditContext &Context, const clang::Stmt &Call);

/// Whether \p Work may run while a stream is being recorded into a graph.
bool mayBeCaptured(EditContext &Context, const clang::Stmt &Work);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_DEVICE_STREAMS_H
