#include "checks/ByteCountCheck.h"
#include "lib/analysis/defects/ByteCounts.h"
#include "lib/analysis/values/Syntax.h"
#include "lib/fix/size/SizeRepair.h"

using namespace clang;

namespace thrust_tidy {

using ByteFault = WrongByteCount::Kind;

static std::string describe(const WrongByteCount &Found,
                            const ASTContext &AST) {
  const std::string Wrong = quoted(*Found.Wrong, AST);
  const std::string Callee = quotedCallee(*Found.Call);
  if (Found.Is == ByteFault::SizeOfTwice)
    return Wrong +
           " multiplies a size that is already in bytes before it reaches " +
           Callee;
  const std::string Element = quoted(Found.Element, AST);
  if (Found.Is == ByteFault::Elements)
    return Wrong + " counts " + Element + " elements, but " + Callee +
           " takes bytes";
  return Wrong + " is the size of " +
         (Found.Is == ByteFault::SizeOfPointer     ? "a pointer"
          : Found.Is == ByteFault::SizeOfContainer ? "the container object"
                                                   : "another type") +
         ", but " + Callee + " is given " + Element + " elements";
}

void ByteCountCheck::examine(Tracer &Trace) {
  const std::vector<WrongByteCount> All = findWrongByteCounts(Trace);
  const std::vector<Repair> Fixes = repairSizes(edits(), Trace, All);
  for (const auto [Found, Fix] : llvm::zip_equal(All, Fixes)) {
    Warning W{Found.Wrong->getBeginLoc(), describe(Found, Trace.AST)};
    if (Found.Evidence && Found.Evidence != &asWritten(*Found.Wrong))
      W.Notes.push_back({Found.Evidence->getBeginLoc(),
                         Found.Is == ByteFault::Elements
                             ? "used as a number of elements here"
                             : "the other 'sizeof' is here"});
    if (!encloses(Found.Call, *Found.Wrong, Trace.Code))
      W.Notes.push_back({Found.Bytes.E->getBeginLoc(),
                         "passed to " + quotedCallee(*Found.Call) + " here"});
    noteCalls(W, Found.Bytes.In);
    W.Fix = Fix;
    add(std::move(W));
  }
}

} // namespace thrust_tidy
