// The rule for reads of device memory that nothing has written.

#include "lib/analysis/ir/Structure.h"
#include "lib/analysis/rules/KernelRuns.h"
#include "lib/analysis/rules/Timeline.h"

namespace thrust_tidy::rules {

namespace {

/// Judges the reads of one allocation.
class UnwrittenRule {
public:
  UnwrittenRule(Inspector &Program, Timeline &Events, const Solution &Owner,
                LocId Site)
      : Program(Program), Terms(Program.Terms), Events(Events), Owner(Owner),
        Site(Site) {}
  std::optional<UnwrittenRead> examine(const Timeline::Entry &Read);

private:
  /// A stretch of the allocation that a copy or a fill writes.
  struct Written {
    TermId Offset, Bytes;
    NodeId Node;
  };
  bool pointsHere(const Value &Pointer) const {
    return llvm::any_of(Pointer.Targets, [&](const Target &T) {
      return Program.Whole.Heap.root(T.Loc) == Site;
    });
  }
  bool mayWrite(const Timeline::Entry &E) const;
  bool followsOwnRead(const Timeline::Entry &Write,
                      const Timeline::Entry &Read);
  bool sparesStart(const Timeline::Entry &Write);
  /// False if there is a write whose stretch is not known.
  bool collectWrites(const Timeline::Entry &Read);
  bool isUnwritten(const Valuation &Sample,
                   std::optional<int64_t> Offset) const;
  bool confirmInKernel(const Timeline::Entry &Read, UnwrittenRead &Found);
  bool confirmOnHost(const Timeline::Entry &Read, UnwrittenRead &Found);
  llvm::SmallVector<TermId> sizes() const;

  Inspector &Program;
  TermTable &Terms;
  Timeline &Events;
  const Solution &Owner;
  const LocId Site;
  TermId Pointer = NoTerm, Buffer = NoTerm;
  std::vector<Written> Writes;
};

} // namespace

bool UnwrittenRule::mayWrite(const Timeline::Entry &E) const {
  if (E.Does && E.Does->Mode == AccessMode::Read)
    return false;
  return pointsHere(E.Pointer) ||
         (Owner.Published.contains(Site) &&
          llvm::any_of(E.Pointer.Targets, [&](const Target &T) {
            const Object &O = Program.Whole.Heap.object(T.Loc);
            return O.In == Space::Unknown || O.Is == Object::Allocation;
          }));
}

/// Whether \p Write is the second half of `x = x + y`.
bool UnwrittenRule::followsOwnRead(const Timeline::Entry &Write,
                                   const Timeline::Entry &Read) {
  return Write.At.In == Read.At.In &&
         (Write.Way.back().second.Block == Read.Way.back().second.Block
              ? Write.Way.back().second.Index > Read.Way.back().second.Index
              : !Events.mayPrecede(*Read.At.Inside->Code,
                                   Write.Way.back().second,
                                   Read.Way.back().second) &&
                    Events.mayPrecede(*Read.At.Inside->Code,
                                      Read.Way.back().second,
                                      Write.Way.back().second)) &&
         Terms.isEqual(Program.term(Write.At, Write.Does->Pointer), Pointer);
}

/// Whether a kernel's \p Write leaves out the first element, as a stencil does
/// with its border.
bool UnwrittenRule::sparesStart(const Timeline::Entry &Write) {
  const TermId Target = Program.term(Write.At, Write.Does->Pointer);
  const std::optional<kernel::Launch> Launched =
      kernel::launchOf(Write.Kernel, Program);
  if (!Launched || !Terms.isEqual(wholeBufferOf(Target, Terms), Buffer))
    return false;
  // The offset grows with every index, from zero for the first thread, so that
  // no other thread can write there.
  const TermId Offset = Terms.minus(Target, Buffer);
  std::array<std::array<bool, 3>, 2> Grows{};
  for (const Polynomial::Product &Each : Terms.polynomial(Offset).Products) {
    unsigned Indices = 0;
    for (const TermId Symbol : Each.Symbols)
      if (const Term &T = Terms[Symbol];
          T.Is == Term::Coordinate && T.Id <= unsigned(Dimension::BlockIndex)) {
        Grows[T.Id][T.Value] = true;
        ++Indices;
      } else if (T.Is != Term::Coordinate &&
                 !llvm::any_of(
                     Terms.polynomial(Terms[Buffer].second()).Products,
                     [&](const Polynomial::Product &Size) {
                       return llvm::is_contained(Size.Symbols, Symbol);
                     })) {
        return false;
      }
    if (Each.Scale < 0 || Indices != 1)
      return false;
  }
  for (const unsigned Axis : {0, 1, 2})
    if ((!Grows[0][Axis] && Terms.value(Launched->Threads[Axis]) != 1) ||
        (!Grows[1][Axis] && Terms.value(Launched->Blocks[Axis]) != 1))
      return false;
  KernelRuns Runs(*Launched, kernel::Purpose::Reach);
  return !Runs.confirmed([&](const KernelRuns::Run &Ran) {
                KernelRuns::Sightings All;
                for (const kernel::Trace &Block : Ran.Blocks) {
                  const bool IsFirst = Block.Block == kernel::Triple{};
                  if (IsFirst &&
                      (Block.Threads.empty() || Block.Threads[0].Thread != 0 ||
                       !Block.Threads[0].IsWhole))
                    return KernelRuns::Sightings();
                  for (const kernel::Touch &T : Block.Touches)
                    if (T.Node == Write.Does->Node && IsFirst && T.Thread == 0)
                      return KernelRuns::Sightings();
                    else if (T.Node == Write.Does->Node)
                      KernelRuns::sight(All, T, Block);
                }
                return All;
              })
              .empty();
}

bool UnwrittenRule::collectWrites(const Timeline::Entry &Read) {
  Writes.clear();
  const Moment Start = Read.Way.front().second;
  for (const Moment Given : Owner.Handovers.lookup(Site))
    if (Events.mayPrecede(*Owner.Code, Given, Start) ||
        (Given.Block == Start.Block && Given.Index == Start.Index))
      return false;
  for (const Timeline::Entry &E : Events.Entries) {
    if (&E == &Read || !mayWrite(E))
      continue;
    // The threads of a launch have no order.
    if (Read.Kernel && E.Kernel.In == Read.Kernel.In) {
      if (!E.Does ||
          (E.Does->Mode != AccessMode::Update && !followsOwnRead(E, Read)))
        return false;
    } else if (Events.mayPrecede(E, Read)) {
      if (E.Does && E.Kernel && !Read.Kernel &&
          E.Does->Mode == AccessMode::Write && sparesStart(E)) {
        // For all that is known, it writes everything else.
        Writes.push_back(
            {Terms.constant(1), Terms[Buffer].second(), E.Does->Node});
        continue;
      }
      if (!E.Does || E.Kernel || E.Does->Mode != AccessMode::Write ||
          Events.repeats(E) ||
          // A library's count may only be a lower bound.
          (E.Does->Kind == UseKind::Access && E.Does->Unbroken))
        return false;
      const TermId Target = Program.term(E.At, E.Does->Pointer),
                   Bytes = Program.term(E.At, E.Does->Bytes);
      if (!Bytes || !Terms.isEqual(wholeBufferOf(Target, Terms), Buffer) ||
          (Terms.isEqual(Target, Buffer) &&
           Terms.isEqual(Bytes, Terms[Buffer].second())))
        return false;
      Writes.push_back({Terms.minus(Target, Buffer), Bytes, E.Does->Node});
    }
  }
  return true;
}

bool UnwrittenRule::isUnwritten(const Valuation &Sample,
                                std::optional<int64_t> Offset) const {
  if (Offset && (*Offset < 0 || Offset >= Sample(Terms[Buffer].second())))
    return false;
  return llvm::all_of(Writes, [&](const Written &Each) {
    const std::optional<int64_t> First = Sample(Each.Offset),
                                 Bytes = Sample(Each.Bytes);
    return Offset && First && Bytes &&
           (*Offset < *First || *Offset >= *First + *Bytes);
  });
}

llvm::SmallVector<TermId> UnwrittenRule::sizes() const {
  llvm::SmallVector<TermId> All{Terms[Buffer].second()};
  for (const Written &Each : Writes)
    All.append({Each.Offset, Each.Bytes});
  return All;
}

bool UnwrittenRule::confirmInKernel(const Timeline::Entry &Read,
                                    UnwrittenRead &Found) {
  const std::optional<kernel::Launch> Launched =
      kernel::launchOf(Read.Kernel, Program);
  if (!Launched)
    return false;
  KernelRuns Runs(*Launched, kernel::Purpose::Reach, sizes());
  const std::vector<KernelRuns::Sighting> Seen =
      Runs.confirmed([&](const KernelRuns::Run &Ran) {
        KernelRuns::Sightings All;
        for (const kernel::Trace &Block : Ran.Blocks)
          for (const kernel::Touch &T : Block.Touches)
            if (T.Node == Found.Node &&
                (T.IsCertain ||
                 (Writes.empty() && T.Mode == AccessMode::Update)) &&
                Terms.isEqual(Ran.regionOf(T).Start, Buffer) &&
                isUnwritten(Ran.Sample, T.Offset) &&
                KernelRuns::sight(All, T, Block))
              return All;
        return All;
      });
  if (Seen.empty())
    return false;
  Found.With = Runs.witness(Seen[0].Wrong);
  Found.Offset = Seen[0].Wrong.Does->Offset;
  return true;
}

bool UnwrittenRule::confirmOnHost(const Timeline::Entry &Read,
                                  UnwrittenRead &Found) {
  const TermId First = Terms.minus(Pointer, Buffer),
               Bytes = Program.term(Read.At, Read.Does->Unbroken
                                                 ? Read.Does->Unbroken
                                                 : Read.Does->Bytes);
  if (!Bytes)
    return Writes.empty() && Read.Does->Kind != UseKind::Range &&
           Read.Does->Kind != UseKind::Access;
  llvm::SmallVector<TermId> All = sizes();
  All.append({First, Bytes});
  Samples Sizes(Program, Read.At, Read.Way.back().second.Block, All);
  const auto Judge = [&](const Valuation &Sample) {
    const std::optional<int64_t> Start = Sample(First), Length = Sample(Bytes);
    if (!Start || Length <= 0)
      return Samples::Right;
    if (Writes.empty())
      return Samples::Wrong;
    llvm::SmallVector<int64_t> Candidates{*Start};
    for (const Written &Each : Writes)
      Candidates.push_back(
          Sample(Terms.compute(Operator::Add, Each.Offset, Each.Bytes))
              .value_or(*Start));
    for (const int64_t Offset : Candidates)
      if (Offset >= *Start && Offset < *Start + *Length &&
          isUnwritten(Sample, Offset)) {
        Found.Offset = Offset;
        return Samples::Wrong;
      }
    return Samples::Right;
  };
  if (!Sizes.confirm(Judge) || Judge(*Sizes.example()) != Samples::Wrong)
    return false;
  Found.With.Sizes = Sizes.named();
  return true;
}

std::optional<UnwrittenRead>
UnwrittenRule::examine(const Timeline::Entry &Read) {
  if (!Read.Does ||
      (Read.Does->Mode != AccessMode::Read &&
       Read.Does->Mode != AccessMode::Update) ||
      Read.Pointer.Targets.size() != 1 || !pointsHere(Read.Pointer) ||
      (!Read.Kernel && Read.Does->Kind == UseKind::Access &&
       Read.Does->Needs == Space::Host))
    return std::nullopt;
  Pointer = Program.term(Read.At, Read.Does->Pointer);
  Buffer = wholeBufferOf(Pointer, Terms);
  if (!Buffer || !collectWrites(Read) ||
      Program.isRuledOut(Read.At, Read.Way.back().second.Block))
    return std::nullopt;
  UnwrittenRead Found{Read.Does->Node, Read.Does->Mode, Terms[Buffer].Node};
  if (!(Read.Kernel ? confirmInKernel(Read, Found)
                    : confirmOnHost(Read, Found)))
    return std::nullopt;
  for (const Written &Each : Writes)
    Found.Writes.push_back(Each.Node);
  if (Writes.empty())
    Found.Offset.reset();
  if (Writes.empty())
    Found.With.Sizes.clear();
  const std::vector<NodeId> Calls = callsOf(Read.At);
  Found.Start = Calls.empty() ? NoNode : Calls.back();
  return Found;
}

void findUnwrittenReads(Inspector &Program, std::vector<Report> &Found) {
  const Memory &Heap = Program.Whole.Heap;
  for (const Solved *Each : Program.Whole.functions()) {
    // Each allocation is compared with all that the function does.
    constexpr size_t MaxAllocations = 1024;
    if (Each->Inside.Made.size() > MaxAllocations)
      continue;
    std::optional<Timeline> Events;
    for (const LocId Site : Each->Inside.Made) {
      if (Heap.object(Site).In != Space::Device)
        continue;
      if (!Events)
        Events.emplace(Each->Inside, Program);
      UnwrittenRule Rule(Program, *Events, Each->Inside, Site);
      for (size_t Next = 0; !Events->IsPartial && Next < Events->Entries.size();
           ++Next)
        if (const std::optional<UnwrittenRead> One =
                Rule.examine(Events->Entries[Next])) {
          Found.emplace_back(*One);
          break;
        }
    }
  }
}

} // namespace thrust_tidy::rules
