#include "lib/analysis/stream/Replay.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace thrust_tidy::stream {

using run::mix;
using run::Region;

static constexpr int64_t RootSteps = 400'000;
/// For a loop that queues nothing, and for one that does.
static constexpr int64_t IdleSteps = 1000, BusySteps = 40'000;
static constexpr unsigned MaxTurns = 40, MaxDepth = 24;

void Replay::replay(const solve::Solution &Root) {
  // A library has hundreds of roots, which mostly call the same code.
  StepsLeft = Allowed = Root.Code->IsMain ? RootSteps : RootSteps / 4;
  Entered.insert(&Root);
  Activation &Start = activate({&Root});
  forEach<Argument>(*Root.Code, [&](unsigned /*Block*/, const Argument &Each) {
    Start.Arguments.resize(
        std::max<size_t>(Start.Arguments.size(), Each.Position + 1));
    Start.Arguments[Each.Position] =
        Outside.fresh(/*IsInput=*/Each.IsInteger || Each.Holds == Scalar::Flag);
  });
  if (!Root.Code->IsMain)
    Running.add({{}, Backlog::Busy::Callers});
  runFunction(Start);
}

void Replay::derive(Datum Result, Datum A, Datum B) {
  if (!IsOnDevice)
    Outside.derive(Result, A, B);
}

Replay::Memory &Replay::memoryOf(unsigned Region) {
  Memories.resize(Regions.size());
  return Memories[Region];
}

Space Replay::spaceOf(unsigned Region) {
  const Memory &Whole = memoryOf(wholeOf(Region));
  return Whole.IsRegistered                               ? Space::Pinned
         : Regions[wholeOf(Region)].Is == Region::Private ? Space::Host
                                                          : Whole.In;
}

/// A pointer that is not known leads to memory of its own.
Datum Replay::resolve(Datum Pointer) {
  if (Pointer.Is != Datum::Unknown || Pointer.isNameless() ||
      (IsOnDevice && !Pointer.IsLarge))
    return {};
  return Datum::at(
      region({Region::Global, Pointer.Value}, {Region::Global}).Region);
}

/// Equal offsets that the host has computed lead to one part of the buffer.
Datum Replay::shift(Datum Pointer, Datum Bytes) {
  if (Pointer.Is == Datum::Inside ||
      (IsOnDevice && !Bytes.IsLarge && !Bytes.isNameless()) ||
      Regions[Pointer.Region].Is == Region::Private ||
      (!IsOnDevice && Bytes.isNameless()))
    return Interpreter::shift(Pointer, Bytes);
  const unsigned Whole = wholeOf(Pointer.Region);
  const unsigned Part =
      region({Region::Shared,
              mix(Pointer.Region,
                  Bytes.isNameless() ? fresh().Value : Bytes.name())},
             {Region::Global})
          .Region;
  memoryOf(Part).Whole = Whole;
  return Datum::at(Part, Pointer.Value);
}

Datum Replay::outside(Activation & /*F*/, Reg /*Result*/,
                      std::optional<Scalar> Holds, Datum Address) {
  const bool IsData =
      Address.points() && Regions[Address.Region].Is != Region::Private;
  if (IsOnDevice)
    return IsData && Holds != Scalar::Pointer ? fresh() : Datum();
  const Datum New = fresh();
  if (Address.Is == Datum::Address && remembers(Address, New))
    store(Address, New);
  return New;
}

/// Of memory that the GPU may write, only the pointers are kept, and of arrays
/// of data only the start.
bool Replay::remembers(Datum Address, Datum New) {
  constexpr int64_t MaxOffset = 4096;
  if (Regions[Address.Region].Is == Region::Private &&
      !memoryOf(Address.Region).IsRegistered)
    return New.points() ||
           Address.Value <
               (Regions[Address.Region].IsArray ? MaxOffset / 32 : MaxOffset);
  if (IsOnDevice || memoryOf(Address.Region).Whole)
    return false;
  const Space In = spaceOf(Address.Region);
  return New.points() || (In == Space::Unknown && Address.Value < MaxOffset) ||
         (In == Space::Host && Address.Value < MaxOffset / 32);
}

bool Replay::isEvent(const Fact &Any) const {
  return std::holds_alternative<Enqueue>(Any) ||
         std::holds_alternative<Order>(Any) ||
         std::holds_alternative<Allocate>(Any);
}

bool Replay::cutsShort(const Activation & /*F*/, const Loop &Turning) {
  return Turning.Turn > (IsOnDevice ? 2 : MaxTurns) ||
         (!IsOnDevice && StepsLeft < Allowed / 4) ||
         (Turning.Turn > 2 &&
          Turning.Steps - StepsLeft >
              (Events == Turning.Events ? IdleSteps : BusySteps));
}

bool Replay::makesStreams(const Activation &F, unsigned Head) {
  const Body &Code = *F.At.Inside->Code;
  const auto [Known, IsNew] = StreamLoops.try_emplace({&Code, Head});
  if (IsNew)
    for (const unsigned In : F.Ways->Loops[Head].set_bits())
      for (const Fact &Each : Code.Blocks[In].Facts)
        if (const auto *Call = std::get_if<Order>(&Each))
          Known->second |= Call->Does == Order::Create;
  return Known->second;
}

std::optional<unsigned> Replay::guess(Activation &F, unsigned Block,
                                      llvm::ArrayRef<unsigned> Ways) {
  if (!IsOnDevice)
    noteBranch(F, Block, /*EndsLoop=*/!F.Loops.empty() &&
                             llvm::any_of(Ways, [&](unsigned Way) {
                               return !F.Ways->Loops[F.Loops.back().Head][Way];
                             }));
  // More turns would store at an unknown index, and so lose the first streams.
  return guessTurn(F, Block, Ways, /*Leaves=*/!F.Loops.empty() &&
                                       makesStreams(F, F.Loops.back().Head));
}

/// It may wait for anything, and may change any global.
void Replay::callUnseen(const Call &Fact) {
  if (Open)
    return;
  assumeWait(Fact.Node);
  llvm::erase_if(Now, [&](const Cell &Each) {
    return memoryOf(Each.Address.Region).IsGlobal;
  });
}

bool Replay::call(Activation &F, const Call &Fact) {
  const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  if (Fact.Crosses) {
    launch(F, Fact);
    return true;
  }
  if (Depth > MaxDepth || (Fact.IsDetached && !Open)) {
    F.Registers[Fact.Result] = {};
    callUnseen(Fact);
    return true;
  }
  if (const Activation *Callee = calleeOf(F, Fact))
    Entered.insert(Callee->At.Inside);
  const bool Returns = Interpreter::call(F, Fact);
  if (F.Registers[Fact.Result].isNameless() && Fact.Result && !IsOnDevice)
    F.Registers[Fact.Result] = fresh();
  return Returns;
}

/// Work that only some ways queue is no longer known to be queued where they
/// meet.
void Replay::leaveWay(bool /*Repeats*/) {
  if (Open)
    return;
  const auto IsOfThisWay = [&](const Pending &Each) {
    return Each.Doubts >= Doubts;
  };
  llvm::erase_if(Unfinished, IsOfThisWay);
  Running.leaveWay(Doubts);
  if (!Capturing)
    return;
  llvm::erase_if(Capturing->Recorded, IsOfThisWay);
  if (Capturing->Doubts >= Doubts) {
    Capturing->Members.clear();
    Capturing->IsExact = false;
  }
}

void Replay::leaveFunction(Activation &F) {
  if (Open || Unfinished.empty() || F.At.Inside->Code->IsMain)
    return;
  Position = F.Ways->Starts.back();
  for (const unsigned Each : F.Locals)
    touchOnHost(Span{Each, 0, 1, Verb::Ends, /*IsAll=*/true},
                Regions[Each].Node);
}

std::optional<Span> Replay::spanOf(Datum Pointer, Datum Bytes, Verb Does) {
  Pointer = Pointer.points() ? Pointer : resolve(Pointer);
  if (!Pointer.points() || Pointer.Part != 0 || Bytes == Datum::of(0) ||
      (Pointer.Is == Datum::Inside && !IsOnDevice))
    return std::nullopt;
  const bool IsExact = Pointer.Is == Datum::Address;
  const Memory &In = memoryOf(Pointer.Region);
  return Span{Pointer.Region,
              IsExact ? std::optional(Pointer.Value) : std::nullopt,
              Bytes.Is == Datum::Number ? Bytes.Value : 1, Does,
              Does == Verb::Frees || Does == Verb::Allocates ||
                  (IsExact && Pointer.Value == 0 && !Bytes.isNameless() &&
                   Bytes == In.Bytes)};
}

void Replay::use(Activation &F, const Use &Fact) {
  const Datum Pointer = F.Registers[Fact.Pointer],
              Bytes = F.Registers[Fact.Unbroken ? Fact.Unbroken : Fact.Bytes];
  if (Fact.PointerMode && !(F.Registers[Fact.PointerMode] ==
                            Datum::of(Fact.Needs == Space::Device)))
    return;
  if (Fact.Kind == UseKind::Register) {
    if (const std::optional<Span> Mapped = spanOf(Pointer, {}, Verb::Reads))
      memoryOf(wholeOf(Mapped->Region)).IsRegistered = true;
    return;
  }
  if (Fact.Kind == UseKind::Release && Fact.Needs == Space::Host && !Open)
    return touchOnHost(spanOf(Pointer, {}, Verb::Frees), Fact.Node);
  if (!llvm::is_contained({UseKind::Access, UseKind::Range,
                           UseKind::DirectedCopy, UseKind::Transfer,
                           UseKind::Touch},
                          Fact.Kind))
    return;
  // Code that polls knows that the other side is running.
  HasSpinningKernel |= IsOnDevice && Fact.Is == Ordering::Volatile &&
                       Fact.Mode == AccessMode::Read && Pointer.points() &&
                       spaceOf(Pointer.Region) != Space::Device;
  if (Fact.Is == Ordering::Volatile && !Open && Fact.Mode != AccessMode::Write)
    waitFor(Streams.everything(), Fact.Node);
  if (Fact.Is == Ordering::Volatile)
    return;
  const bool MayOnlyRead = Fact.Mode == AccessMode::Unknown &&
                           (IsOnDevice ? Fact.Is != Ordering::Atomic
                                       : !Open || Fact.Kind == UseKind::Range);
  std::optional<Span> Touched =
      spanOf(Pointer, Bytes,
             Fact.Mode == AccessMode::Read || MayOnlyRead ? Verb::Reads
                                                          : Verb::Writes);
  if (!Open) {
    // The launch that follows is going to use it.
    if (Fact.Kind == UseKind::Access && Fact.Needs == Space::Device)
      return;
    if (Fact.Kind == UseKind::Range && Fact.Needs == Space::Host)
      place(F, Fact.Node, Pointer);
    // Thrust copies each element that the host asks for.
    if (Fact.Kind == UseKind::Access || Fact.Needs == Space::Host)
      return touchOnHost(Touched, Fact.Node);
    if (Fact.Kind == UseKind::Touch)
      return;
    begin(F, NullReg, Fact.Node);
    use(F, Fact);
    return submit(Submit::WhenDone);
  }
  // A library's other operands may be optional.
  IsEmpty |= F.Registers[Fact.Scratch] == Datum::of(0) ||
             (!IsOnDevice && Pointer == Datum::of(0) &&
              Fact.Kind != UseKind::Access && Fact.Kind != UseKind::Touch);
  const Datum Kind = F.Registers[Fact.CopyKind];
  const bool IsDeclaredDevice =
      Fact.Needs == Space::Device ||
      (Fact.Kind == UseKind::Touch && !Fact.Unbroken) ||
      (Kind.Is == Datum::Number &&
       sideOfCopy(Kind.Value, Fact.Mode) == Space::Device);
  IsVague |= !Touched && !IsDeclaredDevice;
  if (Touched)
    Touched->In = spaceOf(Touched->Region) == Space::Unknown && IsDeclaredDevice
                      ? Space::Device
                      : spaceOf(Touched->Region);
  if (!Touched || ((IsOnDevice || Fact.Needs == Space::Device) &&
                   spaceOf(Touched->Region) == Space::Host))
    return;
  Touched->Inner = Within != Open->Within ? Fact.Node : NoNode;
  Touched->IsAtomic = Fact.Is == Ordering::Atomic;
  Open->Spans.push_back(*Touched);
}

/// Whether \p Address is that of a handle's stream or mode.
static bool isOfHandle(Datum Address) {
  return Address.Is == Datum::Address &&
         (Address.Part == uint16_t(mix(0, StreamField)) ||
          Address.Part == uint16_t(mix(0, ModeField)));
}

void Replay::observe(Activation &F, const Fact &Any) {
  std::vector<Datum> &R = F.Registers;
  std::visit(
      Match{
          [&](const Global &S) {
            R[S.Result] = region({Region::DynamicShared, S.Variable},
                                 {Region::Global, {}, S.Node});
            memoryOf(R[S.Result].Region).IsGlobal = true;
            memoryOf(R[S.Result].Region).In =
                S.In == Space::Unknown ? Space::Device : S.In;
          },
          [&](const Allocate &S) {
            // A vector on the GPU is filled on the default stream.
            if (S.Owned == Owner::Container && S.In != Space::Host && !Open)
              waitForStream(LegacyStream, NoNode);
            R[S.Result] =
                Datum::at(addRegion({Region::Global, {}, S.Node}).Region);
            Memory &Made = memoryOf(R[S.Result].Region);
            Made = {S.In, R[S.Bytes]};
            Made.IsEvent = S.In == Space::Unknown;
          },
          [&](const Free &S) {
            if (const Datum Gone = R[S.Pointer];
                S.Why == Event::Released &&
                (!Gone.points() || memoryOf(Gone.Region).Stream))
              retireNames();
            if (S.Why != Event::Released && !Open && S.In != Space::Host &&
                (!R[S.Pointer].points() ||
                 spaceOf(R[S.Pointer].Region) != Space::Host))
              waitFor(Streams.everything(), NoNode);
          },
          [&](const Opaque &S) {
            R[S.Result] = S.IsStatus ? Datum::of(std::exchange(Status, 0))
                                     : Outside.fresh(S.IsInput);
          },
          [&](const Coordinate &S) {
            R[S.Result] = Coordinates[unsigned(S.Of)][S.Axis];
          },
          [&](const Shape &S) {
            Shaped = S.Node;
            for (const unsigned Axis :
                 llvm::seq<unsigned>(std::min<size_t>(S.Blocks.size(), 3))) {
              Coordinates[unsigned(Dimension::GridSize)][Axis] =
                  R[S.Blocks[Axis]];
              Coordinates[unsigned(Dimension::BlockSize)][Axis] =
                  R[S.Threads[Axis]];
            }
          },
          [&](const Interfere &S) { callUnseen({FirstFunction, {}, S.Node}); },
          [&](const Barrier &S) {
            if (Open && S.Of == Barrier::Grid)
              Open->IsCooperative = true;
          },
          [&](const Store &S) {
            // A library's handle that is not known may be any that is.
            if (const Datum State = R[S.Address];
                isOfHandle(State) && !memoryOf(State.Region).IsEvent)
              llvm::erase_if(Now, [&](const Cell &Each) {
                return Each.Address.Part == State.Part;
              });
          },
          [&](const Use &S) { use(F, S); },
          [&](const Map &S) { store(R[S.Address], R[S.Host]); },
          [&](const Enqueue &S) {
            begin(F, S.Stream, S.Node);
            IsNode = S.IsNode;
          },
          [&](const Submit &S) {
            submit(!S.Mode || R[S.Mode] == Datum::of(1) ? S.Returns
                                                        : Submit::WhenDone);
          },
          [&](const Order &S) { order(F, S); },
          [](const auto & /*Unknown*/) {}},
      Any);
}

} // namespace thrust_tidy::stream
