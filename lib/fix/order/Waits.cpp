#include "lib/fix/order/Waits.h"
#include "lib/fix/device/Streams.h"
#include "lib/fix/order/Gap.h"
#include "lib/model/Algorithms.h"
#include "lib/model/Calls.h"
#include "lib/source/Lexing.h"
#include "lib/source/Names.h"
#include "lib/source/Syntax.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace thrust_tidy {

const Expr *streamArgumentOf(const Expr *Work) {
  const auto *Call = dyn_cast_or_null<CallExpr>(Work);
  if (const auto *Launch = dyn_cast_or_null<CUDAKernelCallExpr>(Call))
    Call = Launch->getConfig();
  else if (const auto *Bound =
               Call && Call->getNumArgs() > 0
                   ? dyn_cast<CallExpr>(Call->getArg(0)->IgnoreImplicit())
                   : nullptr;
           Bound && calleeName(*Bound) == "on")
    Call = Bound;
  if (!Call)
    return nullptr;
  for (const Expr *Each : Call->arguments())
    if (isStream(Each->IgnoreParenImpCasts()->getType()) &&
        !Each->isDefaultArgument() &&
        !isa<IntegerLiteral, CXXNullPtrLiteralExpr>(
            Each->IgnoreParenImpCasts()))
      return Each->IgnoreParenImpCasts();
  return nullptr;
}

/// \p Call as a statement, in the macro with which the function of \p Near
/// checks the runtime's calls.
static std::string checked(const std::string &Call, const Stmt &Near,
                           EditContext &Context) {
  const SourceManager &SM = Context.SM;
  std::string Macro;
  const Stmt *Body = Context.code().function(Near)->getBody();
  findIn(Body, [&](const Stmt &Each) {
    const SourceLocation Start = Each.getBeginLoc();
    if (!calleeName(Each).starts_with("cuda") ||
        !SM.isMacroArgExpansion(Start) || isa<CUDAKernelCallExpr>(Each))
      return false;
    const StringRef Own = textOf(Each.getSourceRange(), Context.AST),
                    All = textOf(expandedCharactersOf(Each.getSourceRange(),
                                                      Context.AST),
                                 Context.AST);
    const auto [Name, Rest] = All.split('(');
    // NDEBUG would take the wait away with an assert.
    if (!Own.empty() && Rest.drop_back().trim() == Own &&
        !findIn(Body, [&](const Stmt &Part) {
          return calleeName(Part).starts_with("__assert") &&
                 SM.getExpansionLoc(Part.getBeginLoc()) ==
                     SM.getExpansionLoc(Start);
        }))
      Macro = Name.trim();
    return !Macro.empty();
  });
  return (Macro.empty() ? Call : Macro + "(" + Call + ")") + ";";
}

/// Puts a Thrust algorithm that has the default policy on \p Stream.
static bool moveToStream(const Expr *Work, const Expr &Stream,
                         EditBuilder &Edits) {
  const auto *Call = dyn_cast_or_null<CallExpr>(Work);
  const std::optional<AlgorithmCall> Model =
      Call ? algorithmOf(*Call) : std::nullopt;
  const ValueDecl *Policy =
      Model && Model->HasPolicy ? declarationOf(*Call->getArg(0)) : nullptr;
  if (!Policy || !isLibrary(*Policy) ||
      (Policy->getName() != "device" && Policy->getName() != "par"))
    return false;
  Edits.insertAfter(Call->getArg(0)->getSourceRange(),
                    ".on(" + Edits.text(Stream) + ")");
  return true;
}

Repair repairConflict(EditContext &Context,
                      const rules::StreamConflict &Found) {
  if (Found.IsInCapture)
    return {"order the two with an event, since the host cannot wait during a "
            "capture"};
  // With a wait, the later turn would still overwrite the result of the
  // earlier.
  if (!Found.IsOnHost && Found.Loop &&
      Found.First.Does == stream::Verb::Writes &&
      Found.Second.Does == stream::Verb::Writes)
    return {"give each stream memory of its own, or wait until the earlier "
            "result has been used"};
  const Gap Place =
      gapBetween(Found.First.Step, Found.Second.Step, Found.Loop, Context);
  if (!Place.Beside || Found.MayHang)
    return {"wait for that work first"};
  EditBuilder Edits(Context);
  const Expr *Stream = Found.First.Step == Found.First.Node
                           ? streamArgumentOf(cast<Expr>(Place.First))
                           : nullptr;
  const bool IsNamed = Stream && Found.NeedsOneStream &&
                       (!Found.Loop || Place.IsAfter) &&
                       holdsUntil(*Stream, *Place.Beside, Context);
  if (IsNamed && !Found.Loop && Found.Second.Step == Found.Second.Node &&
      moveToStream(Context.values().exprAt(Found.Second.Node), *Stream,
                   Edits)) {
    // It no longer waits for the default stream.
    Edits.markUnsafe();
    return Edits.finish("run it on that stream");
  }
  const std::string Wait =
      IsNamed ? "cudaStreamSynchronize(" + Edits.text(*Stream) + ")"
              : "cudaDeviceSynchronize()";
  fill(Place, checked(Wait, *Place.Beside, Context), Edits);
  return Edits.finish("wait with '" + Wait + "' first");
}

} // namespace thrust_tidy
