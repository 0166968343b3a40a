// The place for a statement that must come between two others.

#ifndef THRUST_TIDY_LIB_FIX_ORDER_GAP_H
#define THRUST_TIDY_LIB_FIX_ORDER_GAP_H

#include "lib/analysis/ir/Ids.h"
#include "lib/fix/EditBuilder.h"

namespace thrust_tidy {

struct Gap {
  /// Null if there is no such place.
  const clang::Stmt *Beside = nullptr;
  bool IsAfter = false;
  /// The first of the two.
  const clang::Stmt *First = nullptr;
};

/// As late as it can be while both are in one block. With a \p Loop, the second
/// is in a later turn.
Gap gapBetween(ir::NodeId First, ir::NodeId Second, ir::NodeId Loop,
               EditContext &Context);

void fill(const Gap &Place, const std::string &Statement, EditBuilder &Edits);

} // namespace thrust_tidy

#endif // THRUST_TIDY_LIB_FIX_ORDER_GAP_H
