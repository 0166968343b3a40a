#include "checks/ByteCountCheck.h"
#include "lib/analysis/patterns/ShortPitches.h"
#include "lib/fix/size/LimitRepair.h"
#include "lib/fix/size/SizeRepair.h"
#include "lib/source/Syntax.h"

using namespace clang;

namespace thrust_tidy {

using rules::WrongByteCount;

static std::string describe(const WrongByteCount &Found, const Analysis &Flow,
                            const ASTContext &AST) {
  const std::string Wrong = quoted(Flow.placeOf(Found.Wrong), AST);
  const std::string Callee = quotedCallee(Flow.placeOf(Found.Call));
  if (Found.Is == WrongByteCount::SizeOfTwice)
    return Wrong +
           " multiplies a size that is already in bytes before it reaches " +
           Callee;
  const QualType Own = Flow.values().Whole.Types.find(Found.ElementKey);
  const std::string Element =
      Own.isNull() ? "'" + Found.Element + "'" : quoted(Own, AST);
  if (Found.Is == WrongByteCount::BytesAsLimit)
    return quoted(Flow.placeOf(Found.Entry), AST) +
           " is a size in bytes, but is passed as a number of " + Element +
           " elements";
  if (Found.Is == WrongByteCount::Elements)
    return Wrong + " counts " + Element + " elements, but " + Callee +
           " takes bytes";
  return Wrong + " is the size of " +
         (Found.Is == WrongByteCount::SizeOfPointer     ? "a pointer"
          : Found.Is == WrongByteCount::SizeOfContainer ? "the container object"
                                                        : "another type") +
         ", but " + Callee + " is given " + Element + " elements";
}

void ByteCountCheck::inspect(const Analysis &Flow) {
  std::vector<WrongByteCount> All;
  for (const WrongByteCount &Found : Flow.reports<WrongByteCount>())
    if (Found.Is == WrongByteCount::NoScratch)
      add({Flow.placeOf(Found.Wrong).Loc,
           quoted(Flow.placeOf(Found.Wrong), edits().AST) +
               " is 0, so the scratch memory is null, and " +
               quotedCallee(Flow.placeOf(Found.Evidence)) +
               " only asks for its size",
           {{Flow.placeOf(Found.Evidence).Loc, "used as scratch memory here"}},
           {"allocate the size that a first call with a null pointer gives"}});
    else if (Found.Is != WrongByteCount::BytesAsLimit)
      All.push_back(Found);
    else
      add({Flow.placeOf(Found.Entry).Loc,
           describe(Found, Flow, edits().AST),
           {{Flow.placeOf(Found.Wrong).Loc,
             "it is the size of a whole array here"},
            {Flow.placeOf(Found.Evidence).Loc,
             "used as a number of elements here"}},
           repairLimit(edits(), Found)});
  const std::vector<Repair> Fixes = repairSizes(edits(), All);
  for (const auto [Found, Fix] : llvm::zip_equal(All, Fixes)) {
    const Place Wrong = Flow.placeOf(Found.Wrong),
                Call = Flow.placeOf(Found.Call);
    Warning W{Wrong.Loc, describe(Found, Flow, edits().AST), {}, Fix};
    if (const Place Evidence = Flow.placeOf(Found.Evidence);
        Evidence && Evidence.Loc != Wrong.Loc)
      W.Notes.push_back({Evidence.Loc, Found.Is == WrongByteCount::Elements
                                           ? "used as a number of elements here"
                                           : "the other 'sizeof' is here"});
    if (const Place Entry = Flow.placeOf(Found.Entry); Entry && Found.IsLimit)
      W.Notes.push_back({Entry.Loc, "it gets there through this argument"});
    if (!encloses(Call.S, *Wrong.S, edits().code()))
      W.Notes.push_back({Flow.placeOf(Found.Bytes).Loc,
                         "passed to " + quotedCallee(Call) + " here"});
    noteCalls(W, Found.Calls, Flow);
    add(std::move(W));
  }
  for (const ShortPitch &Found : findShortPitches(Flow.values()))
    add({Found.Pitch->getBeginLoc(),
         "the pitch " + quoted(*Found.Pitch, edits().AST) + " counts " +
             quoted(Found.Element, edits().AST) + " elements, but " +
             quotedCallee(*Found.Call) + " takes bytes",
         {{Found.Width->getBeginLoc(), "a row has more bytes than the pitch"}},
         repairPitch(edits(), Found)});
}

} // namespace thrust_tidy
