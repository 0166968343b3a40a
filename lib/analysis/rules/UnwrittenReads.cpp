// The rule for reads of device memory that nothing has written.

#include "lib/analysis/ir/ControlFlow.h"
#include "lib/analysis/ir/Structure.h"
#include "lib/analysis/rules/KernelRuns.h"
#include "lib/analysis/rules/SparseWrites.h"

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
  bool followsOwnRead(const Timeline::Entry &Write);
  bool sparesStart(const Timeline::Entry &Write);
  /// False if there is a write whose stretch is not known. \p When is the read,
  /// or the launch of its graph.
  bool collectWrites(const Timeline::Entry &Read, const Timeline::Entry &When);
  bool addKernelWrite(const Timeline::Entry &Write,
                      const Timeline::Entry &Read);
  bool findBuffer(const Timeline::Entry &Read, const Timeline::Entry &When);
  bool isUnwritten(const Valuation &Sample,
                   std::optional<int64_t> Offset) const;
  bool confirmInKernel(const Timeline::Entry &Read, UnwrittenRead &Found);
  bool confirmOnHost(const Timeline::Entry &Read, UnwrittenRead &Found);
  llvm::SmallVector<TermId> sizes() const;
  bool fitsFirstUse(const Valuation &Sample) const;

  Inspector &Program;
  TermTable &Terms;
  Timeline &Events;
  const Solution &Owner;
  const LocId Site;
  TermId Pointer = NoTerm, Buffer = NoTerm;
  std::vector<Written> Writes;
  std::optional<SparseWrite> Sparse;
  /// An earlier kernel's, which begins with whatever its cell holds.
  NodeId Update = NoNode;
  llvm::DenseMap<const Timeline::Entry *, std::optional<SparseWrite>> Judged;
  /// Whether some paths reuse the memory of an earlier call.
  bool IsKept = false;
  /// Whether \c Writes is right only for the first turn of the host's loops,
  /// and whether the launch writes cells that it has not read.
  bool IsFirstTurn = false, LaunchWrites = false;
};

} // namespace

static bool isHostAccess(const Timeline::Entry &E) {
  return E.Does && !E.Kernel && E.Does->Kind == UseKind::Access &&
         E.Does->Needs == Space::Host;
}

bool UnwrittenRule::mayWrite(const Timeline::Entry &E) const {
  if (E.Does && E.Does->Mode == AccessMode::Read)
    return false;
  if (pointsHere(E.Pointer))
    return true;
  const auto IsElsewhere = [&](const Use &Does) {
    return isHostAccess(E) ||
           isInShared(Program.term(E.At, Does.Pointer), Terms) ||
           sideOfCopy(Terms.value(Program.term(E.At, Does.CopyKind)),
                      Does.Mode) == Space::Host;
  };
  return Owner.Published.contains(Site) &&
         llvm::any_of(E.Pointer.Targets,
                      [&](const Target &T) {
                        const Object &O = Program.Whole.Heap.object(T.Loc);
                        return O.In == Space::Unknown ||
                               O.Is == Object::Allocation;
                      }) &&
         !(E.Does && IsElsewhere(*E.Does));
}

/// Whether the thread has read the same cell before, as in `x = x + y`.
bool UnwrittenRule::followsOwnRead(const Timeline::Entry &Write) {
  const TermId Target = Program.term(Write.At, Write.Does->Pointer);
  return llvm::any_of(Events.Entries, [&](const Timeline::Entry &Read) {
    return Read.At.In == Write.At.In && Read.Does &&
           Read.Does->Mode == AccessMode::Read && pointsHere(Read.Pointer) &&
           Terms.isEqual(Program.term(Read.At, Read.Does->Pointer), Target) &&
           Timeline::dominates(Read, Write);
  });
}

/// Whether \p Read is all that a loop does with memory, and is `volatile`: it
/// waits for another thread's write, which so need not come first.
static bool polls(const Timeline::Entry &Read) {
  const auto [Code, At] = Read.Way.back();
  if (Read.Does->Is != Ordering::Volatile)
    return false;
  return llvm::any_of(loopsOf(*Code), [&, Code = Code, Block = At.Block](
                                          const llvm::BitVector &Loop) {
    return !Loop.empty() && Loop[Block] &&
           llvm::all_of(Loop.set_bits(), [&](unsigned Each) {
             return llvm::all_of(Code->Blocks[Each].Facts,
                                 [&](const Fact &Any) {
                                   const auto *Other = std::get_if<Use>(&Any);
                                   const auto *Sum = std::get_if<Compute>(&Any);
                                   return (!Other || Other == Read.Does) &&
                                          !std::holds_alternative<Call>(Any) &&
                                          (!Sum || Sum->Does != Operator::Add);
                                 });
           });
  });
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

/// False unless the kernel's \p Write is seen to leave out some cells.
bool UnwrittenRule::addKernelWrite(const Timeline::Entry &Write,
                                   const Timeline::Entry &Read) {
  if (!Read.Kernel && sparesStart(Write)) {
    // For all that is known, it writes everything else.
    Writes.push_back(
        {Terms.constant(1), Terms[Buffer].second(), Write.Does->Node});
    return true;
  }
  const auto [Known, IsNew] = Judged.try_emplace(&Write);
  if (IsNew)
    Known->second = asSparseWrite(Write, Events, Program);
  const std::optional<SparseWrite> &New = Known->second;
  // The host may copy what it ignores.
  if (!New || (!New->Flag && !Read.Kernel))
    return false;
  // Two tests may together cover all data, which a single flag is not worth.
  if (Sparse && (!New->Flag || New->Flag != Sparse->Flag ||
                 (Write.Does != Sparse->Write->Does &&
                  !(New->IsOneCell && Sparse->IsOneCell))))
    return false;
  if (New->SureBytes != 0)
    Writes.push_back(
        {Terms.constant(0), Terms.constant(New->SureBytes), Write.Does->Node});
  Sparse = New;
  return true;
}

bool UnwrittenRule::collectWrites(const Timeline::Entry &Read,
                                  const Timeline::Entry &When) {
  Writes.clear();
  Sparse.reset();
  Update = NoNode;
  IsFirstTurn = LaunchWrites = false;
  const Moment Start = When.Way.front().second;
  for (const Moment Given : Owner.Handovers.lookup(Site))
    if (Events.mayPrecede(*Owner.Code, Given, Start) || Given == Start)
      return false;
  for (const Timeline::Entry &E : Events.Entries) {
    if (&E == &Read || !mayWrite(E))
      continue;
    // The threads of a launch have no order.
    if (Read.Kernel && E.Kernel.In == Read.Kernel.In) {
      if (!E.Does)
        return false;
      if (E.Does->Mode == AccessMode::Update || followsOwnRead(E))
        continue;
      if (!Timeline::dominates(Read, E) && !polls(Read))
        return false;
      LaunchWrites = true;
    } else if (Events.mayPrecede(E, When) &&
               !Events.areCapturedInOrder(Read, E)) {
      if (Events.follows(E, When)) {
        IsFirstTurn = true;
        continue;
      }
      if (E.Does && E.Kernel && E.Does->Mode == AccessMode::Update) {
        Update = E.Does->Node;
        continue;
      }
      if (E.Does && E.Kernel && E.Does->Mode == AccessMode::Write &&
          addKernelWrite(E, Read))
        continue;
      if (!E.Does || E.Kernel || E.Does->Mode != AccessMode::Write ||
          Events.repeatsBefore(E, When) ||
          // A library's count may only be a lower bound.
          (E.Does->Kind == UseKind::Access && E.Does->Unbroken))
        return false;
      IsFirstTurn |= Events.repeats(E);
      const TermId Target = Program.term(E.At, E.Does->Pointer),
                   Bytes = Program.term(E.At, E.Does->Bytes);
      if (!Bytes || !Terms.isEqual(wholeBufferOf(Target, Terms), Buffer) ||
          (Terms.isEqual(Target, Buffer) &&
           Terms.isEqual(Bytes, Terms[Buffer].second())))
        return false;
      Writes.push_back({Terms.minus(Target, Buffer), Bytes, E.Does->Node});
    }
  }
  return (!LaunchWrites || Writes.empty()) &&
         // Another result may tell the host that the cell has been written.
         (!Sparse || (!Update && Events.leadsTo(*Sparse->Write, When))) &&
         (!IsFirstTurn || Events.runsInFirstTurn(When));
}

bool UnwrittenRule::isUnwritten(const Valuation &Sample,
                                std::optional<int64_t> Offset) const {
  if (Offset ? *Offset < 0 || Offset >= Sample(Terms[Buffer].second())
             : Sparse.has_value())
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

/// In the call that allocates, a count may be zero unless it sizes the buffer.
bool UnwrittenRule::fitsFirstUse(const Valuation &Sample) const {
  llvm::SetVector<TermId> Own;
  Sample.addSymbols(Terms[Buffer].second(), Own);
  return !IsKept ||
         llvm::all_of(llvm::make_first_range(Sample.Numbers),
                      [&](TermId Each) { return Own.contains(Each); });
}

bool UnwrittenRule::confirmInKernel(const Timeline::Entry &Read,
                                    UnwrittenRead &Found) {
  const std::optional<kernel::Launch> Launched =
      kernel::launchOf(Read.Kernel, Program);
  if (!Launched)
    return false;
  KernelRuns Runs(*Launched, kernel::Purpose::Reach, sizes());
  if (IsFirstTurn)
    Runs.keepToFirstTurn();
  // Whichever cell the data choose, nothing has written it.
  const bool AnyCellCounts =
      Writes.empty() && !IsFirstTurn && !Sparse && !IsKept &&
      (Read.Does->Mode == AccessMode::Update || polls(Read));
  const std::vector<KernelRuns::Sighting> Seen =
      Runs.confirmed([&](const KernelRuns::Run &Ran) {
        KernelRuns::Sightings All;
        for (const kernel::Trace &Block : Ran.Blocks)
          for (const kernel::Touch &T : Block.Touches)
            if (T.Node == Found.Node && (T.IsCertain || AnyCellCounts) &&
                Terms.isEqual(Ran.regionOf(T).Start, Buffer) &&
                isUnwritten(Ran.Sample, T.Offset)) {
              KernelRuns::sight(All, T, Block);
              return All;
            }
        return All;
      });
  if (Seen.empty()) {
    // The threads have not been followed that far, or need other sizes.
    Found.With.Launch = Launched->Fact->Node;
    return AnyCellCounts && Runs.example() &&
           (Runs.example()->isCapped() || Runs.everReaches(Found.Node));
  }
  Found.With = Runs.witness(Seen[0].Wrong);
  Found.Offset = Seen[0].Wrong.Does->Offset;
  return fitsFirstUse(Runs.example()->Sample);
}

bool UnwrittenRule::confirmOnHost(const Timeline::Entry &Read,
                                  UnwrittenRead &Found) {
  const TermId First = Terms.minus(Pointer, Buffer),
               Bytes = Program.term(Read.At, Read.Does->Unbroken
                                                 ? Read.Does->Unbroken
                                                 : Read.Does->Bytes);
  if (!Bytes)
    return Writes.empty() && !IsFirstTurn &&
           Read.Does->Kind != UseKind::Range &&
           Read.Does->Kind != UseKind::Access;
  llvm::SmallVector<TermId> All = sizes();
  All.append({First, Bytes});
  Samples Sizes(Program, Read.At, Read.Way.back().second.Block, All);
  if (IsFirstTurn)
    Sizes.keepToFirstTurn();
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
    // A kernel's test may only begin with the second element.
    return Sparse ? Samples::NotReached : Samples::Right;
  };
  if (!Sizes.confirm(Judge) || Judge(*Sizes.example()) != Samples::Wrong)
    return false;
  Found.With.Sizes = Sizes.named();
  return fitsFirstUse(*Sizes.example());
}

/// Memory that is allocated on first use is new on the path through its
/// allocation, if that always leads to the read.
bool UnwrittenRule::findBuffer(const Timeline::Entry &Read,
                               const Timeline::Entry &When) {
  Pointer = Program.term(Read.At, Read.Does->Pointer);
  Buffer = wholeBufferOf(Pointer, Terms);
  IsKept = !Buffer;
  if (Buffer)
    return Read.Pointer.Targets.size() == 1;
  if (llvm::any_of(Read.Pointer.Targets, [&](const Target &T) {
        return T.Loc != UnknownLoc && Program.Whole.Heap.root(T.Loc) != Site;
      }))
    return false;
  const auto Made = NodeId(Program.Whole.Heap.object(Site).Id);
  TermTable::Rewritten Done;
  Pointer = Terms.rewrite(
      Pointer,
      [&](TermId Part) -> std::optional<TermId> {
        const Term T = Terms[Part];
        if ((T.Is == Term::Merged && !T.Node) ||
            (T.Is == Term::Instance && T.Operands[2]))
          for (const TermId Each :
               llvm::drop_begin(T.Operands, T.Is == Term::Instance))
            if (const TermId Whole = wholeBufferOf(Each, Terms);
                Whole && Terms[Terms[Whole].first()].Node == Made &&
                Terms.isEqual(Each, Whole))
              return Each;
        return std::nullopt;
      },
      Done);
  Buffer = wholeBufferOf(Pointer, Terms);
  const Body &Code = *Owner.Code;
  unsigned From = NoBlock;
  const auto Find = [&](unsigned Block, const auto &Each) {
    From = Each.Node == Made ? Block : From;
  };
  forEach<Allocate>(Code, Find);
  forEach<Call>(Code, Find);
  const unsigned Block = When.Way.front().second.Block;
  // A choice that comes after the allocation need not be of this buffer.
  if (Read.Pointer.Targets.size() != 1 && dominates(Code, From, Block))
    return false;
  return Buffer && Events.runsInFirstTurn(When) &&
         alwaysLeadsTo(Program.meetsOf(Code), From,
                       entryOfTurns(Code, Program.loopsOf(Code), Block));
}

std::optional<UnwrittenRead>
UnwrittenRule::examine(const Timeline::Entry &Read) {
  if (!Read.Does ||
      (Read.Does->Mode != AccessMode::Read &&
       Read.Does->Mode != AccessMode::Update) ||
      !pointsHere(Read.Pointer) || isHostAccess(Read))
    return std::nullopt;
  const Timeline::Entry *When = Events.firstRunOf(Read);
  if (!When || !findBuffer(Read, *When) || !collectWrites(Read, *When) ||
      Program.isRuledOut(Read.At, Read.Way.back().second.Block))
    return std::nullopt;
  UnwrittenRead Found{Read.Does->Node, Read.Does->Mode, Terms[Buffer].Node};
  const auto Confirm = [&] {
    return Read.Kernel ? confirmInKernel(Read, Found)
                       : confirmOnHost(Read, Found);
  };
  // What a later turn reads may not be known, or may have been written.
  if (!Confirm() &&
      (Writes.empty() || std::exchange(IsFirstTurn, true) ||
       !Events.repeats(Read) || !Events.runsInFirstTurn(Read) || !Confirm()))
    return std::nullopt;
  const Moment Start = Read.Way.front().second;
  const auto *Outer =
      std::get_if<Call>(&Owner.Code->Blocks[Start.Block].Facts[Start.Index]);
  const auto Made = NodeId(Program.Whole.Heap.object(Site).Id);
  Found.Made = Outer && Outer->Node == Made ? Found.Buffer : Made;
  for (const Written &Each : Writes)
    Found.Writes.push_back(Each.Node);
  if (Writes.empty()) {
    Found.Offset.reset();
    Found.With.Sizes.clear();
  }
  if (Sparse)
    std::tie(Found.Sparse, Found.Test) =
        std::tie(Sparse->Write->Does->Node, Sparse->Test);
  Found.Update = Update;
  if (When != &Read) {
    const auto [Code, At] = When->Way.back();
    Found.GraphLaunch =
        std::get<Order>(Code->Blocks[At.Block].Facts[At.Index]).Node;
  }
  const std::vector<NodeId> Calls = callsOf(Read.At);
  Found.Start = Calls.empty() ? NoNode : Calls.back();
  return Found;
}

void findUnwrittenReads(Inspector &Program, std::vector<Report> &Found) {
  const Memory &Heap = Program.Whole.Heap;
  for (const Solved *Each : Program.Whole.functions()) {
    // Each allocation is compared with all that the function does.
    constexpr size_t MaxAllocations = 1024;
    if (Each->Inside.Made.size() > MaxAllocations ||
        !Timeline::canList(Each->Inside))
      continue;
    std::optional<Timeline> Events;
    for (const LocId Site : Each->Inside.Made) {
      if (Heap.object(Site).In != Space::Device)
        continue;
      if (!Events)
        Events.emplace(Each->Inside, Program);
      UnwrittenRule Rule(Program, *Events, Each->Inside, Site);
      for (const Timeline::Entry &Read : Events->Entries)
        if (const std::optional<UnwrittenRead> One = Rule.examine(Read)) {
          Found.emplace_back(*One);
          break;
        }
    }
  }
}

} // namespace thrust_tidy::rules
