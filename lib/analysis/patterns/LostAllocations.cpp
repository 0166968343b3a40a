#include "lib/analysis/patterns/LostAllocations.h"

using namespace clang;

namespace thrust_tidy {

static bool allocatesInto(const Decl *Callee, unsigned Position,
                          const CallTable &Table) {
  const FunctionDecl *F = Callee ? Callee->getAsFunction() : nullptr;
  const std::optional<Signature> Roles = F ? Table.lookup(*F) : std::nullopt;
  return Roles && Roles->find(Role::Allocates) == Position &&
         Roles->Parameters[Position].In != Space::Host;
}

/// The call that allocates into \p Name, which it takes as `&Name`; else null.
static const CallExpr *allocationInto(const Expr &Name, const UserCode &Code,
                                      const CallTable &Table) {
  const auto *Address =
      dyn_cast_or_null<UnaryOperator>(Code.parent(Code.outermost(Name)));
  if (!Address || Address->getOpcode() != UO_AddrOf)
    return nullptr;
  const Stmt *Argument = Address;
  while (isa_and_nonnull<CastExpr, ParenExpr>(Code.parent(*Argument)))
    Argument = Code.parent(*Argument);
  const auto *Call = dyn_cast_or_null<CallExpr>(Code.parent(*Argument));
  if (!Call)
    return nullptr;
  const ArrayRef<const Expr *> Args(Call->getArgs(), Call->getNumArgs());
  const unsigned Position = llvm::find(Args, Argument) - Args.begin();
  const auto Allocates = [&](const Decl *Callee) {
    return allocatesInto(Callee, Position, Table);
  };
  const auto *Set = dyn_cast<UnresolvedLookupExpr>(Call->getCallee());
  const bool Found =
      Set ? Set->getNumDecls() > 0 && llvm::all_of(Set->decls(), Allocates)
          : Allocates(Call->getCalleeDecl());
  return Found ? Call : nullptr;
}

std::vector<LostAllocation> lostInTemplates(const UserCode &Code,
                                            const CallTable &Table) {
  std::vector<LostAllocation> All;
  for (const FunctionDecl *F : Code.functions()) {
    if (!F->isDependentContext() || !F->doesThisDeclarationHaveABody())
      continue;
    for (const ParmVarDecl *Param : F->parameters()) {
      const ArrayRef<const Expr *> Uses = Code.uses(*Param);
      const auto Allocation = [&](const Expr *Use) {
        return allocationInto(*Use, Code, Table);
      };
      if (Param->getType()->isPointerType() && !Uses.empty() &&
          llvm::all_of(Uses, Allocation))
        All.push_back({Param, Allocation(Uses.front())});
    }
  }
  return All;
}

} // namespace thrust_tidy
