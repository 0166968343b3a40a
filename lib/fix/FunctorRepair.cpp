#include "lib/fix/FunctorRepair.h"
#include "lib/fix/functor/LambdaRepair.h"
#include "lib/fix/functor/StructRepair.h"

using namespace clang;

namespace thrust_tidy {

static Repair repairInstance(EditContext &Context, const FunctorFault &Fault) {
  for (const Expr *Made : Context.code().constructions(*Fault.Functor))
    if (const auto *Lambda = dyn_cast<LambdaExpr>(Made))
      return repairLambda(Context, Fault, *Lambda);
  if (Fault.Functor->isLambda())
    return {"capture values and views of device memory, by copy",
            "the functor is made far from where it runs"};
  // A view in place of the member is the smaller change.
  Repair Early = repairStruct(Context, Fault, Timing::AtConstruction);
  if (Early.Refusal.empty())
    return Early;
  Repair Late = repairStruct(Context, Fault, Timing::AtEachRun);
  return Late.Refusal.empty() ? Late : Early;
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

Repair repairFunctor(EditContext &Context, const FunctorFault &Fault) {
  Repair Result = repairInstance(Context, Fault);
  const auto Agrees = [&](const CXXRecordDecl *Twin) {
    const Repair Other = repairInstance(Context, transferred(Fault, *Twin));
    return std::equal(Result.Edits.begin(), Result.Edits.end(),
                      Other.Edits.begin(), Other.Edits.end(), isSameEdit);
  };
  const auto Twins = twinsOf(Context.code(), *Fault.Functor);
  if (Result.Refusal.empty() &&
      (lacksTwin(Context.code(), *Fault.Functor, Twins) ||
       !llvm::all_of(Twins, Agrees))) {
    Result.Refusal = "the template's instantiations need different edits";
    Result.Edits.clear();
    Result.NewFiles.clear();
  }
  return Result;
}

} // namespace thrust_tidy
