#include "checks/KernelContainerParamCheck.h"
#include "lib/model/Containers.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace thrust_tidy {

void KernelContainerParamCheck::inspect(ASTContext &AST) {
  const auto Kernel = functionDecl(isDefinition(), hasAttr(attr::CUDAGlobal),
                                   unless(isExpansionInSystemHeader()));
  for (const BoundNodes &Match : match(Kernel.bind("kernel"), AST))
    for (const ParmVarDecl *Param :
         Match.getNodeAs<FunctionDecl>("kernel")->parameters())
      if (auto Held = containerOf(Param->getType().getNonReferenceType()))
        report({Param->getLocation(),
                "kernel parameter is a '" + Held->Name + "'"});
}

} // namespace thrust_tidy
