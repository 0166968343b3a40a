#include "lib/fix/FunctorRepair.h"
#include "lib/fix/Mentions.h"
#include "lib/fix/functor/LambdaRepair.h"
#include "lib/fix/functor/StructRepair.h"
#include "lib/fix/view/MemberPaths.h"
#include "lib/fix/view/ViewType.h"

using namespace clang;

namespace thrust_tidy {

static Repair repairAt(EditContext &Context, const FunctorFault &Fault,
                       Timing When) {
  for (const Expr *Made : Context.code().constructions(*Fault.Functor))
    if (const auto *Lambda = dyn_cast<LambdaExpr>(Made))
      return repairLambda(Context, Fault, *Lambda, When);
  if (Fault.Functor->isLambda())
    return {"capture values and views of device memory, by copy",
            "the functor is made far from where it runs"};
  return repairStruct(Context, Fault, When);
}

static Repair repairInstance(EditContext &Context, const FunctorFault &Fault) {
  // A view that is taken once is the smaller change.
  Repair Early = repairAt(Context, Fault, Timing::AtConstruction);
  if (Early.Refusal.empty())
    return Early;
  Repair Late = repairAt(Context, Fault, Timing::AtEachRun);
  return Late.Refusal.empty() && !Late.Edits.empty() ? Late : Early;
}

/// The classes that other instantiations make of the text of \p Functor.
static std::vector<const CXXRecordDecl *>
twinsOf(const UserCode &Code, const CXXRecordDecl &Functor) {
  std::vector<const CXXRecordDecl *> Twins;
  for (const FunctionDecl *F : Code.functions()) {
    const auto *Class = dyn_cast<CXXRecordDecl>(F->getDeclContext());
    if (Class && Class != &Functor && !Class->isDependentContext() &&
        Class->getLocation() == Functor.getLocation() &&
        !Code.constructions(*Class).empty() &&
        !llvm::is_contained(Twins, Class))
      Twins.push_back(Class);
  }
  return Twins;
}

/// Whether Clang has dropped the lambda \p Functor from some instantiation of
/// its function, which it does if the body does not compile there.
static bool lacksTwin(const UserCode &Code, const CXXRecordDecl &Functor,
                      ArrayRef<const CXXRecordDecl *> Twins) {
  const auto *Maker = dyn_cast<FunctionDecl>(Functor.getDeclContext());
  return Maker && llvm::any_of(Code.functions(), [&](const FunctionDecl *F) {
           return F != Maker && F->getLocation() == Maker->getLocation() &&
                  F->isTemplateInstantiation() && !F->isTemplated() &&
                  (F->hasBody() || F->isUsed()) &&
                  llvm::none_of(Twins, [&](const CXXRecordDecl *Twin) {
                    return declaresSameEntity(
                        cast<Decl>(Twin->getDeclContext()), F);
                  });
         });
}

/// \p Fault with the members of \p Twin that stand in the same places.
static FunctorFault transferred(FunctorFault Fault, const CXXRecordDecl &Twin) {
  const auto Transfer = [&](const FieldDecl *&Field) {
    if (Field && Field->getParent() == Fault.Functor)
      for (const FieldDecl *Other : Twin.fields())
        if (Other->getFieldIndex() == Field->getFieldIndex())
          Field = Other;
  };
  for (FunctorFault::Member &Member : Fault.Members)
    Transfer(Member.Field);
  for (auto &[Member, Holder] : Fault.HostPointers) {
    Transfer(Member);
    Transfer(Holder);
  }
  Fault.Functor = &Twin;
  return Fault;
}

static bool isSameEdit(const Edit &A, const Edit &B) {
  return std::tie(A.At.File, A.At.Offset, A.Length, A.Text) ==
         std::tie(B.At.File, B.At.Offset, B.Length, B.Text);
}

static bool haveSameEdits(const Repair &A, const Repair &B) {
  return llvm::equal(A.Edits, B.Edits, isSameEdit);
}

static void refuseForInstances(Repair &Result) {
  if (Result.Refusal.empty())
    Result.Refusal = "the template's instantiations need different edits";
  Result.Edits.clear();
  Result.NewFiles.clear();
}

Repair repairFunctor(EditContext &Context, const FunctorFault &Fault) {
  Repair Result = repairInstance(Context, Fault);
  const auto Agrees = [&](const CXXRecordDecl *Twin) {
    return haveSameEdits(Result,
                         repairInstance(Context, transferred(Fault, *Twin)));
  };
  const auto Twins = twinsOf(Context.code(), *Fault.Functor);
  if (Result.Refusal.empty() &&
      (lacksTwin(Context.code(), *Fault.Functor, Twins) ||
       !llvm::all_of(Twins, Agrees)))
    refuseForInstances(Result);
  return Result;
}

Repair repairFunctor(EditContext &Context, const CapturedOwner &Found) {
  const LambdaExpr &Lambda = *Found.Lambda;
  FunctorFault Fault{Lambda.getLambdaClass()};
  if (!Fault.Functor->isDependentContext()) {
    for (const FieldDecl *Field : Fault.Functor->fields())
      if (!isPlain(Context.AST, heldType(Field->getType())))
        Fault.Members.push_back({Field, FunctorFault::Kind::HostObject});
    return repairFunctor(Context, Fault);
  }
  const FunctionDecl *Pattern =
      functionAt(Context, Lambda.getBody()->getBeginLoc());
  std::optional<Repair> Result;
  for (const FunctionDecl *F : Context.code().functions()) {
    if (!Pattern || F->isTemplated() ||
        F->getTemplateInstantiationPattern() != Pattern)
      continue;
    const Repair Its =
        repairLambda(Context, Fault, Lambda, Timing::AtConstruction, F);
    if (!Result)
      Result = Its;
    else if (!haveSameEdits(*Result, Its))
      refuseForInstances(*Result);
  }
  return Result ? *Result
                : repairLambda(Context, Fault, Lambda, Timing::AtConstruction);
}

} // namespace thrust_tidy
