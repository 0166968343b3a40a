#include "lib/fix/pointer/DispatchRepair.h"
#include "lib/analysis/lower/Operands.h"
#include "lib/fix/EditBuilder.h"
#include "lib/fix/device/Streams.h"
#include "lib/fix/pointer/Portability.h"
#include "lib/fix/pointer/Results.h"
#include "lib/source/Names.h"

using namespace clang;

namespace thrust_tidy {

using solve::Spaces;

/// The spaces of all the pointers in the range that \p Index begins or ends.
static Spaces spacesOf(const Analysis &Flow, const CallExpr &Call,
                       const AlgorithmCall &Model, size_t Index) {
  const auto At = [&](size_t Which) {
    Spaces All;
    for (unsigned Leaf = 0; Leaf < lower::InnerLeaf; ++Leaf)
      All.add(Flow.spacesAt(Call, Model.Iterators[Which].Position, Leaf));
    return All;
  };
  const size_t Begin = Index - Model.Iterators[Index].IsEnd;
  Spaces Both = At(Begin);
  if (Begin + 1 == Model.Iterators.size() || !Model.Iterators[Begin + 1].IsEnd)
    return Both;
  // Either end says where the range is.
  const Spaces End = At(Begin + 1);
  if (Both.has(Space::Unknown) && !End.has(Space::Unknown))
    return End;
  if (!End.has(Space::Unknown))
    Both.add(End);
  return Both;
}

static bool suitsGpu(Spaces Seen) {
  return Seen.within({Space::Device, Space::Managed, Space::Pinned});
}

static bool suitsHost(Spaces Seen) {
  return Seen.within({Space::Host, Space::Managed, Space::Pinned});
}

static bool holdsAlgorithm(const Stmt &S) {
  const auto *Call = dyn_cast<CallExpr>(&S);
  return (Call && algorithmOf(*Call)) ||
         llvm::any_of(S.children(), [](const Stmt *Child) {
           return Child && holdsAlgorithm(*Child);
         });
}

static void castToDevice(EditBuilder &Edits, const Expr &Pointer) {
  Edits.wrap(Pointer.getSourceRange(), "thrust::device_pointer_cast(", ")");
  Edits.include(Pointer.getBeginLoc(), "thrust/device_ptr.h");
}

namespace {

/// What can be done about the iterators of one call.
struct Plan {
  /// The positions of the raw pointers to the device.
  SmallVector<unsigned> Raw;
  bool CanCast = true;
  /// Whether the GPU can reach every range.
  bool AllOnDevice = true;
  bool IsOpen = false;
  std::string Obstacle;
};

} // namespace

static Plan planFor(const Analysis &Flow, const CallExpr &Call,
                    const AlgorithmCall &Model) {
  Plan Result;
  for (const auto [Index, It] : llvm::enumerate(Model.Iterators)) {
    const Spaces Seen = spacesOf(Flow, Call, Model, Index);
    const Expr &Arg = *Call.getArg(It.Position);
    if (It.Selects != System::Host)
      continue;
    Result.IsOpen |= Seen.isOpen();
    Result.AllOnDevice &= suitsGpu(Seen);
    if (Model.isCopy() && suitsHost(Seen) && !Seen.within({Space::Managed})) {
      Result.AllOnDevice = false;
      if (!Arg.getType()->isPointerType() && !isHandle(Arg.getType()))
        Result.Obstacle = "a fancy iterator cannot be transferred as it is";
    } else if (!suitsGpu(Seen)) {
      Result.Obstacle = Seen.has(Space::Host)
                            ? "host memory reaches this call too"
                            : "it is not known where every range is";
    } else {
      Result.Raw.push_back(It.Position);
      Result.CanCast &= Arg.getType()->isPointerType() && !holdsAlgorithm(Arg);
    }
  }
  return Result;
}

static constexpr llvm::StringLiteral Overtakes =
    "it would not wait for the work on another stream";

/// The policy for the GPU, with the header that it needs.
static std::string policyOn(const StreamChoice &Stream, const CallExpr &Call,
                            EditBuilder &Edits) {
  Edits.include(Call.getBeginLoc(), "thrust/execution_policy.h");
  if (!Stream.Named && !Stream.FitsDefault)
    Edits.refuse(Overtakes);
  return Stream.Named
             ? "thrust::cuda::par.on(" + Edits.text(*Stream.Named) + ")"
             : "thrust::device";
}

Repair repairRawPointers(EditContext &Context, const Analysis &Flow,
                         const FlowFinding &Raw, FixStyle Style) {
  const auto &Call = *Raw.Use.as<CallExpr>();
  const AlgorithmCall Model = *algorithmOf(Call);
  Plan Chosen = planFor(Flow, Call, Model);
  EditBuilder Edits(Context);
  if (!Chosen.Obstacle.empty())
    Edits.refuse(Chosen.Obstacle);
  if (Chosen.IsOpen)
    Edits.markUnsafe();
  StreamChoice Stream = streamFor(Context, Call);
  for (const Expr *Instance : Flow.instances(Call)) {
    const auto &Other = *cast<CallExpr>(Instance);
    const StreamChoice Its = streamFor(Context, Other);
    Stream.FitsDefault &= Its.FitsDefault;
    if (Stream.Named && (!Its.Named || Its.Named->getSourceRange() !=
                                           Stream.Named->getSourceRange()))
      Stream.Named = nullptr;
    const std::optional<AlgorithmCall> Twin = algorithmOf(Other);
    if (!Twin || Twin->HasPolicy ||
        Twin->Iterators.size() != Model.Iterators.size()) {
      Edits.refuse("another instantiation calls another overload");
      break;
    }
    const Plan Theirs = planFor(Flow, Other, *Twin);
    Chosen.CanCast &= Theirs.CanCast && Theirs.Raw == Chosen.Raw;
    Chosen.AllOnDevice &= Theirs.AllOnDevice;
    if (const std::string Why = whyNotOnGpu(Context, Flow, Other, *Twin);
        !Why.empty())
      Edits.refuse(Why);
  }
  if (const auto *Name =
          dyn_cast<DeclRefExpr>(Call.getCallee()->IgnoreImpCasts());
      !Name || Name->hasExplicitTemplateArgs())
    Edits.refuse("the call spells out its template arguments");

  Results Returned(Edits, Call, Model, Chosen.Raw);
  const bool Casts =
      Chosen.CanCast && Returned.survivesCast() &&
      ((Style == FixStyle::Cast && !Stream.Named) || !Chosen.AllOnDevice);
  std::string Policy;
  if (Casts) {
    if (!Stream.FitsDefault)
      Edits.refuse(Overtakes);
    for (const unsigned Position : Chosen.Raw)
      castToDevice(Edits, *Call.getArg(Position));
  } else if (Chosen.AllOnDevice) {
    Policy = policyOn(Stream, Call, Edits);
    const ArrayRef<Word> Rest = Context.Files.wordsFrom(
        Context.SM.getSpellingLoc(Call.getCallee()->getEndLoc()));
    if (Rest.size() < 3 || Rest[1].Kind != tok::l_paren ||
        Edits.editable(Call.getSourceRange()).isInvalid())
      Edits.refuse("the code is in a macro");
    else
      Edits.replace(CharSourceRange::getCharRange(Rest[1].Loc, Rest[1].end()),
                    "(" + Policy + (Rest[2].StartsLine ? "," : ", "));
  } else {
    Edits.refuse("a transfer takes no policy, and a cast does not fit here");
  }
  Returned.repair(Casts, Raw.Consequences);
  return Edits.finish(
      Casts || Edits.refused()
          ? "wrap the device pointers in 'thrust::device_pointer_cast'"
          : "pass the policy '" + Policy + "'");
}

Repair repairPolicy(EditContext &Context, const Analysis &Flow,
                    const CallExpr &Call) {
  const AlgorithmCall Model = *algorithmOf(Call);
  if (!Model.HasPolicy)
    return {"only 'thrust::copy' transfers; copy the host range to the device "
            "first"};
  EditBuilder Edits(Context);
  Edits.markUnsafe();
  if (!Model.runsOnGpu() && Model.Returns.empty() &&
      Flow.instances(Call).size() == 1 &&
      planFor(Flow, Call, Model).AllOnDevice &&
      whyNotOnGpu(Context, Flow, Call, Model).empty()) {
    const std::string Policy = policyOn(streamFor(Context, Call), Call, Edits);
    Edits.replace(Call.getArg(0)->getSourceRange(), Policy);
    return Edits.finish("pass the policy '" + Policy + "'");
  }
  System Selected = System::Any;
  for (const auto [Index, It] : llvm::enumerate(Model.Iterators)) {
    const Spaces Seen = spacesOf(Flow, Call, Model, Index);
    Selected = commonSystem(Selected, It.Selects);
    if (It.Selects == System::Host ? !suitsHost(Seen) : Seen.has(Space::Host))
      Edits.refuse("the types of the iterators do not say where they point");
  }
  if (Selected == System::Unknown || Flow.instances(Call).size() > 1)
    Edits.refuse("the types of the iterators do not say where they point");
  else if (Selected == System::Mixed && !Model.isCopy())
    Edits.refuse("only 'thrust::copy' can mix host and device ranges");
  else if (const std::string Why =
               Selected == System::Host
                   ? whyNotOnHost(Flow, Call, Model)
                   : whyNotOnGpu(Context, Flow, Call, Model);
           !Why.empty())
    Edits.refuse(Why);
  else if (Selected != System::Host && !streamFor(Context, Call).FitsDefault)
    Edits.refuse(Overtakes);
  const CharSourceRange Policy =
      Edits.editable(Call.getArg(0)->getSourceRange());
  const CharSourceRange Next = Edits.editable(Call.getArg(1)->getSourceRange());
  if (Policy.isValid() && Next.isValid())
    Edits.replace(
        CharSourceRange::getCharRange(Policy.getBegin(), Next.getBegin()), "");
  return Edits.finish(
      "remove the policy, so that the iterators choose the side");
}

} // namespace thrust_tidy
