#include "checks/HostDataInKernelCheck.h"
#include "lib/fix/kernel/KernelRepair.h"
#include "lib/fix/kernel/ReferenceParam.h"

using namespace clang;

namespace thrust_tidy {

/// Such a parameter is the finding of cuda-kernel-container-param.
static bool takesContainer(EditContext &Context, const ParmVarDecl &Param) {
  const auto &Kernel = *cast<FunctionDecl>(Param.getDeclContext());
  const FunctionDecl *Pattern = Kernel.getTemplateInstantiationPattern();
  const FunctionDecl *Written = Pattern ? Pattern : Kernel.getDefinition();
  return Written &&
         llvm::any_of(containerParams(Context, *Written),
                      [&](const ContainerParam &P) {
                        return P.Index == Param.getFunctionScopeIndex();
                      });
}

void HostDataInKernelCheck::inspect(const Analysis &Flow) {
  for (const FlowFinding *F : Flow.findings(FlowFinding::KernelAccess)) {
    const Place &At = F->Argument ? F->Argument
                      : F->Launch ? F->Launch
                                  : F->Use;
    const auto *Param = dyn_cast_or_null<ParmVarDecl>(F->Argument.D);
    const FieldDecl *Field = F->Fields.empty() ? nullptr : F->Fields.back();
    if (!isFirst(At.Loc, Field ? Field->getLocation() : culpritOf(*F)) ||
        (Param && takesContainer(edits(), *Param)))
      continue;
    std::string Text =
        subject(At) + (F->Indirect ? " leads" : " points") + " to host memory";
    if (Field)
      Text = "the member " + quoted(Field) + " of " + subject(At) +
             " leads to host memory";
    else if (Param && Param->getType()->isReferenceType())
      Text = subject(At) + " is passed by reference and is in host memory";
    else if (F->Launch && !F->Argument)
      Text = "a device variable leads to host memory";
    Warning W{At.Loc,
              Text + ", but " +
                  (F->Launch ? "kernel " + quoted(F->Launch.D) : quoted(At.D)) +
                  " dereferences it on the GPU",
              tell(F->Trace)};
    if (F->Launch)
      W.Notes.push_back({F->Use.Loc, "dereferenced here", NoteRole::Use});
    W.Fix.Advice = "copy the data to the device, or use managed memory";
    if (Param && !Field && !F->Indirect)
      W.Fix = repairReference(edits(), *Param).value_or(W.Fix);
    blame(*F, std::move(W));
  }
}

} // namespace thrust_tidy
