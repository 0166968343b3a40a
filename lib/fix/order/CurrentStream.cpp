#include "lib/fix/order/CurrentStream.h"
#include "lib/analysis/Values.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace thrust_tidy {

static constexpr llvm::StringLiteral CurrentStream =
    "at::cuda::getCurrentCUDAStream()";

/// The configuration of \p Work, if it is a launch that names no stream or
/// writes it as zero.
static const CallExpr *plainConfiguration(const Expr *Work) {
  const auto *Launch = dyn_cast_or_null<CUDAKernelCallExpr>(Work);
  const CallExpr *Config = Launch ? Launch->getConfig() : nullptr;
  return Config && Config->getNumArgs() == 4 &&
                 isa<CXXDefaultArgExpr, IntegerLiteral, CXXNullPtrLiteralExpr>(
                     Config->getArg(3)->IgnoreParenImpCasts())
             ? Config
             : nullptr;
}

/// The work on the default stream is in order, so that all of it moves or none.
Repair repairTensorStream(EditContext &Context,
                          const rules::TensorOffStream &Found) {
  const std::string Advice = ("queue it on '" + CurrentStream + "'").str();
  if (!plainConfiguration(Context.values().exprAt(Found.Node)))
    return {Advice};
  EditBuilder Edits(Context);
  if (Context.AST.getTranslationUnitDecl()
          ->lookup(&Context.AST.Idents.get("c10"))
          .empty())
    Edits.refuse("this file does not include PyTorch");
  llvm::DenseSet<SourceLocation> Edited;
  for (const ir::NodeId Each : Found.Beside) {
    const CallExpr *Config = plainConfiguration(Context.values().exprAt(Each));
    if (!Config) {
      Edits.refuse("other work on the default stream would have to move too");
      break;
    }
    if (!Edited.insert(Context.SM.getSpellingLoc(Config->getBeginLoc())).second)
      continue;
    if (!Config->getArg(3)->isDefaultArgument())
      Edits.replace(Config->getArg(3)->getSourceRange(), CurrentStream);
    else if (!Config->getArg(2)->isDefaultArgument())
      Edits.insertAfter(Config->getArg(2)->getSourceRange(),
                        ", " + CurrentStream);
    else
      Edits.insertAfter(Config->getArg(1)->getSourceRange(),
                        ", 0, " + CurrentStream);
    Edits.include(Config->getArg(1)->getBeginLoc(), "c10/cuda/CUDAStream.h");
  }
  return Edits.finish(Advice);
}

} // namespace thrust_tidy
