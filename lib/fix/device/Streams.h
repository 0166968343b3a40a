// Whether the work that a repair adds agrees with the streams around it.

#ifndef THRUST_TIDY_LIB_FIX_DEVICE_STREAMS_H
#define THRUST_TIDY_LIB_FIX_DEVICE_STREAMS_H

#include "lib/fix/EditContext.h"

namespace thrust_tidy {

/// The streams on which new work would come after all that may still be
/// running.
struct StreamChoice {
  bool FitsDefault = false;
  const clang::Expr *Named = nullptr;
};
/// For an algorithm that runs on the host now.
StreamChoice streamFor(EditContext &Context, const clang::CallExpr &Call);

/// Whether \p Stream means at \p Later what it means where it is written.
bool holdsUntil(const clang::Expr &Stream, const clang::Stmt &Later,
                EditContext &Context);

/// Whether \p Work may run while a stream is being recorded into a graph.
bool mayBeCaptured(EditContext &Context, const clang::Stmt &Work);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_DEVICE_STREAMS_H
