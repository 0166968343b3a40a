#include "checks/RawDevicePointerCheck.h"
#include "lib/analysis/patterns/DeviceCallables.h"
#include "lib/fix/pointer/CallerRepair.h"

using namespace clang;

template <> struct tidy::OptionEnumMapping<thrust_tidy::FixStyle> {
  static ArrayRef<std::pair<thrust_tidy::FixStyle, StringRef>>
  getEnumMapping() {
    static constexpr std::pair<thrust_tidy::FixStyle, StringRef> Names[] = {
        {thrust_tidy::FixStyle::Cast, "cast"},
        {thrust_tidy::FixStyle::Policy, "policy"}};
    return Names;
  }
};

namespace thrust_tidy {

RawDevicePointerCheck::RawDevicePointerCheck(StringRef Name,
                                             tidy::ClangTidyContext *Context)
    : AnalysisCheck(Name, Context),
      Style(Options.get("FixStyle", FixStyle::Cast)) {}

void RawDevicePointerCheck::storeOptions(
    tidy::ClangTidyOptions::OptionMap &Map) {
  AnalysisCheck::storeOptions(Map);
  Options.store(Map, "FixStyle", Style);
}

void RawDevicePointerCheck::inspect(const Analysis &Flow) {
  for (const FlowFinding *F : Flow.findings(FlowFinding::RawPointer)) {
    if (!isFirst(F->Use.Loc, culpritOf(*F)))
      continue;
    const auto &Call = *F->Use.as<CallExpr>();
    const Expr &Arg = *Call.getArg(F->Position);
    const bool Transfers = algorithmOf(Call)->Runs == System::Mixed;
    Warning W{F->Use.Loc,
              subject({&Arg, F->Use.D}) + " points to device memory, but " +
                  quoted(F->Use.D) +
                  (Transfers ? " will take it for host memory"
                             : " will run on the host"),
              tell(F->Trace)};
    W.Fix = repairRawPointers(edits(), Flow, *F, Style);
    if (!W.Fix.Refusal.empty() && F->blamesCaller())
      if (Repair Outer = repairAtCaller(edits(), *F);
          !Outer.Edits.empty() ||
          (!Outer.Refusal.empty() &&
           Flow.spacesAt(Call, F->Position).has(Space::Host)))
        W.Fix = std::move(Outer);
    blame(*F, std::move(W));
  }
  for (const DeviceCallable &Found : findDeviceCallables(Flow)) {
    if (!Found.HasGpuPointers || !isFirst(Found.Call->getBeginLoc()))
      continue;
    FlowFinding Raw{FlowFinding::RawPointer,
                    ir::UseKind::Range,
                    ir::AccessMode::Unknown,
                    {Found.Call}};
    report({Found.Call->getBeginLoc(),
            "raw pointers make " + quotedCallee(*Found.Call) +
                " run on the host, but its functor exists only on the GPU",
            {{Found.Operator->getLocation(),
              "the call operator is not marked '__host__'"}},
            repairRawPointers(edits(), Flow, Raw, Style)});
  }
}

} // namespace thrust_tidy
