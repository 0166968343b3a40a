// The rule for work on the default stream that uses a PyTorch tensor, whose own
// work is on the current stream.

#include "lib/analysis/rules/Activity.h"
#include "lib/analysis/rules/Scratch.h"

namespace thrust_tidy::rules {

namespace {

/// The facts from an \c Enqueue to its \c Submit.
struct QueuedWork {
  const Enqueue *Start;
  llvm::ArrayRef<Fact> Facts;
  unsigned Block;
};

} // namespace

static llvm::SmallVector<QueuedWork> workIn(const Solution &Inside) {
  llvm::SmallVector<QueuedWork> All;
  for (const auto [Number, Each] : llvm::enumerate(Inside.Code->Blocks))
    for (const auto [Index, Any] : llvm::enumerate(Each.Facts))
      if (const auto *Start = std::get_if<Enqueue>(&Any);
          Start && Inside.Holding[Number])
        All.push_back({Start,
                       llvm::ArrayRef(Each.Facts)
                           .drop_front(Index)
                           .take_until([](const Fact &Next) {
                             return std::holds_alternative<Submit>(Next);
                           }),
                       unsigned(Number)});
  return All;
}

static bool isFromTensor(TermId Pointer, const TermTable &Terms) {
  return Terms.mentions(Pointer, [](const Term &T) {
    return T.Is == Term::Loaded && T.Value == TensorField;
  });
}

/// Whether \p F is a use of memory on the device.
static bool isOnDevice(const Use &F, Context At, Inspector &Program) {
  if (F.Kind != UseKind::DirectedCopy)
    return F.Needs == Space::Device && !F.PointerMode &&
           !isInQuery(F, At, Program);
  return sideOfCopy(Program.Terms.value(Program.term(At, F.CopyKind)),
                    F.Mode) == Space::Device;
}

static bool passesTensor(const Call &Launch, Context At, Inspector &Program) {
  const TermTable &Terms = Program.Terms;
  bool HasObject = false;
  for (const Passed &Each : Launch.Arguments) {
    if (isFromTensor(Program.term(At, Each.Value), Terms))
      return true;
    HasObject |= Terms[At.Inside->Terms[Each.Value]].isLocal();
  }
  // Only the kernel's code shows what an accessor or a struct leads to.
  for (const CallSite &Site : At.Inside->Calls)
    if (HasObject && Site.Fact == &Launch)
      return llvm::any_of(activityOf(Program.enter(At, Site), Program).Accesses,
                          [&](const Access &Each) {
                            return isFromTensor(Each.Pointer, Terms);
                          });
  return false;
}

static bool usesTensor(const QueuedWork &Work, Context At, Inspector &Program) {
  return llvm::any_of(Work.Facts, [&](const Fact &Any) {
    if (const auto *Does = std::get_if<Use>(&Any))
      return isOnDevice(*Does, At, Program) &&
             isFromTensor(Program.term(At, Does->Pointer), Program.Terms);
    const auto *Launch = std::get_if<Call>(&Any);
    return Launch && Launch->Crosses && passesTensor(*Launch, At, Program);
  });
}

/// Whether \p Code waits, or makes a stream wait, before \p Stop.
static bool ordersBefore(const Body &Code, const void *Stop) {
  for (const Block &Each : Code.Blocks)
    for (const Fact &Any : Each.Facts) {
      if (std::get_if<Call>(&Any) == Stop || std::get_if<Enqueue>(&Any) == Stop)
        return false;
      if (const auto *Does = std::get_if<Order>(&Any);
          Does &&
          llvm::is_contained({Order::WaitForDevice, Order::StreamWaits,
                              Order::WaitForStream, Order::WaitForEvent},
                             Does->Does))
        return true;
    }
  return false;
}

/// Adds the functions that lead to those in \p Around. False if the program
/// takes care of the order itself, or chooses the current stream.
static bool addCallers(llvm::SetVector<const Solution *> &Around,
                       Inspector &Program) {
  for (size_t Next = 0; Next < Around.size(); ++Next) {
    if (Around[Next]->Code->IsMain)
      return false;
    for (const Context Each : Program.callers({Around[Next]})) {
      if (ordersBefore(*Each.outer().Inside->Code, &Each.In->Bound.call()))
        return false;
      Around.insert(Each.outer().Inside);
    }
  }
  return true;
}

static bool isOnDefault(const QueuedWork &Work, Context At,
                        Inspector &Program) {
  return Program.Terms.value(Program.term(At, Work.Start->Stream)) == 0;
}

/// All that \p Around and their callees queue on the default stream.
static std::vector<NodeId>
defaultWorkIn(llvm::SetVector<const Solution *> Around, Inspector &Program) {
  std::vector<NodeId> All;
  for (size_t Next = 0; Next < Around.size(); ++Next) {
    const Solution &Inside = *Around[Next];
    for (const CallSite &Site : Inside.Calls)
      if (!Site.Fact->Crosses)
        Around.insert(Site.Callee);
    for (const QueuedWork &Work : workIn(Inside))
      Program.search(Inside, [&](Context At) {
        if (!isOnDefault(Work, At, Program))
          return false;
        All.push_back(Work.Start->Node);
        return true;
      });
  }
  return All;
}

void findTensorStreams(Inspector &Program, std::vector<Report> &Found) {
  bool HasTensors = false;
  Program.forEach<Member>(
      [&](const Member &F, const Solution & /*Inside*/, unsigned /*Block*/) {
        HasTensors |= F.Field == TensorField;
      });
  if (!HasTensors)
    return;
  for (const Solved *Each : Program.Whole.functions())
    for (const QueuedWork &Work : workIn(Each->Inside)) {
      llvm::SetVector<const Solution *> Around;
      Around.insert(&Each->Inside);
      if (ordersBefore(*Each->Inside.Code, Work.Start) ||
          !addCallers(Around, Program))
        continue;
      bool IsFound = false;
      Program.search(Each->Inside, [&](Context At) {
        if (!IsFound && isOnDefault(Work, At, Program) &&
            !Program.isRuledOut(At, Work.Block) &&
            usesTensor(Work, At, Program)) {
          IsFound = true;
          Found.emplace_back(TensorOffStream{Work.Start->Node, callsOf(At),
                                             defaultWorkIn(Around, Program)});
        }
        return IsFound;
      });
    }
}

} // namespace thrust_tidy::rules
