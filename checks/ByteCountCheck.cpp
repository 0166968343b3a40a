#include "checks/ByteCountCheck.h"
#include "lib/analysis/defects/ByteCounts.h"
#include "lib/analysis/values/Syntax.h"
#include "lib/fix/TypeNames.h"

using namespace clang;

namespace thrust_tidy {

using ByteFault = WrongByteCount::Kind;

static Repair repair(const WrongByteCount &Found, EditContext &Context) {
  const UserCode &Code = Context.code();
  const Expr &Wrong = asWritten(*Found.Wrong);
  EditBuilder Edits(Context);
  if (Found.Is != ByteFault::Elements || Found.Bytes.In)
    Edits.markUnsafe();
  if (Found.IsShared)
    Edits.refuse("another call needs this size as it is");
  if (Found.Is == ByteFault::SizeOfTwice) {
    const auto *Product =
        dyn_cast_or_null<BinaryOperator>(consumer(Wrong, Code));
    if (!Product || !encloses(Found.Call, Wrong, Code))
      Edits.refuse("other code may use the size");
    else if (Found.Bytes.In)
      Edits.refuse("the mistake may be the caller's");
    else
      Edits.replace(Product->getSourceRange(),
                    Edits.text(encloses(Product->getLHS(), Wrong, Code)
                                   ? *Product->getRHS()
                                   : *Product->getLHS()));
    return Edits.finish("multiply by the size of an element once");
  }
  const Expr &Use =
      Code.function(Wrong) && Found.Bytes.In ? Wrong : *Found.Call;
  const std::string Size =
      "sizeof(" + spellType(Found.Element, Use, Edits) + ")";
  if (Found.Is == ByteFault::Elements) {
    const auto *Binary = dyn_cast<BinaryOperator>(&Wrong);
    const bool Bare = !isa<ConditionalOperator>(Wrong) &&
                      (!Binary || Binary->getOpcode() == BO_Mul);
    Edits.wrap(Wrong.getSourceRange(), Bare ? "" : "(",
               (Bare ? " * " : ") * ") + Size);
    return Edits.finish("multiply it by '" + Size + "'");
  }
  if (Found.Is != ByteFault::SizeOfOther && !Found.HasCount)
    Edits.refuse("the number of elements is not known here");
  Edits.replace(Wrong.getSourceRange(), Size);
  return Edits.finish("use the number of elements times '" + Size + "'");
}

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
  for (const WrongByteCount &Found : findWrongByteCounts(Trace)) {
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
    W.Fix = repair(Found, edits());
    add(std::move(W));
  }
}

} // namespace thrust_tidy
