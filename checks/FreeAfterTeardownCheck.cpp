#include "checks/FreeAfterTeardownCheck.h"
#include "lib/analysis/patterns/LateFrees.h"

using namespace clang;

namespace thrust_tidy {

void FreeAfterTeardownCheck::inspect(const Analysis & /*Flow*/) {

  for (const auto &[Owner, Holds, Reset] : findLateFrees(edits().code())) {
    const std::string Frees =
        " frees the memory of a '" + Holds.Held.Name + "'";
    Warning W{Owner->getLocation()};
    if (Reset.empty()) {
      W.Text = quoted(Owner) + " has static lifetime, so it" + Frees +
               " at exit, when the CUDA runtime may have shut down";
      W.Fix.Advice = "make it a local of 'main', or empty the vector with "
                     "'clear' and 'shrink_to_fit' before 'main' returns";
    } else {
      W.Text = quoted(Owner) + Frees + " after " + quotedCallee(*Reset.back()) +
               " has destroyed the context";
      W.Fix.Advice = "end its scope before the reset, or remove the reset";
    }
    for (const FieldDecl *Field : Holds.Fields)
      W.Notes.push_back(
          {Field->getLocation(), "held in the member " + quoted(Field)});
    for (const Expr *Call : Reset)
      W.Notes.push_back(
          {Call->getBeginLoc(), quotedCallee(*Call) + " is called here"});
    // One reset that comes too early is one bug, however many owners outlive
    // it.
    add(std::move(W),
        Reset.empty() ? SourceLocation() : Reset.front()->getBeginLoc());
  }
}

} // namespace thrust_tidy
