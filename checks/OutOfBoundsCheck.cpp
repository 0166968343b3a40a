#include "checks/OutOfBoundsCheck.h"
#include "checks/Witnesses.h"
#include "lib/fix/bounds/BoundsRepairs.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace thrust_tidy {

/// "element 1000 of a buffer of 1000".
static std::string reachOf(const rules::Overrun &Found) {
  const std::string Buffer =
      Found.SharedBytes ? "dynamic shared memory" : "a buffer";
  if (!Found.With.Launch && !Found.IsAccess)
    return llvm::formatv(
        "{0} bytes{1} {2} of {3}", Found.Bytes,
        Found.Offset == 0 ? " of"
                          : " from byte " + llvm::itostr(Found.Offset) + " of",
        Buffer, Found.Extent);
  if (Found.Offset % Found.Bytes == 0 && Found.Extent % Found.Bytes == 0)
    return llvm::formatv("element {0} of {1} with room for {2}",
                         Found.Offset / Found.Bytes, Buffer,
                         Found.Extent / Found.Bytes);
  return llvm::formatv("bytes {0} to {1} of {2} of {3}", Found.Offset,
                       Found.Offset + Found.Bytes - 1, Buffer, Found.Extent);
}

void OutOfBoundsCheck::inspect(const Analysis &Flow) {
  for (const rules::Overrun &Found : Flow.reports<rules::Overrun>()) {
    const Place Use = Flow.placeOf(Found.Node);
    Warning W{Flow.placeOf(Found.home()).Loc,
              withSizes(Found.With, Flow) +
                  (Found.With.Launch || Found.IsAccess
                       ? (Found.IsAccess ? "the last turn of the loop"
                                         : threadOf(Found.With)) +
                             " " + verbOf(Found.Mode) + " " +
                             quoted(Use, edits().AST) + ", which is "
                       : quotedCallee(Use) + " " + verbOf(Found.Mode) + " ") +
                  reachOf(Found)};
    noteAt(W, Use, "the access is here", NoteRole::Use);
    noteAt(W, Flow.placeOf(Found.Planned), "its length is set here");
    noteBuffer(W, Flow.placeOf(Found.Buffer));
    noteWay(W, Found.With, Flow);
    W.Fix = repairOverrun(edits(), Found);
    add(std::move(W), Found.With.Culprit ? SourceLocation() : Use.Loc);
  }
}

} // namespace thrust_tidy
