#include "lib/analysis/kernel/Simulation.h"
#include "lib/analysis/ir/Structure.h"
#include "llvm/ADT/STLExtras.h"
#include <algorithm>
#include <cassert>

namespace thrust_tidy::kernel {

using run::Datum;
using run::mix;

Simulation::Simulation(const Launch &Launched, const Valuation &Sample,
                       Purpose For, const Simulation *Earlier)
    : Interpreter(Launched.Program, Launched.Outlined), Launched(Launched),
      Sample(Sample), For(For) {
  ExactTurns = For == Purpose::Order ? 2 : 1;
  if (Earlier)
    Partners = Earlier->Partners;
  for (const unsigned Axis : {0, 1, 2}) {
    Blocks[Axis] = Sample(Launched.Blocks[Axis]).value_or(0);
    Threads[Axis] = Sample(Launched.Threads[Axis]).value_or(0);
    assert(Blocks[Axis] > 0 && Threads[Axis] > 0 &&
           "a sample makes a valid launch");
  }
}

Triple Simulation::indexOf(unsigned Number) const {
  return {Number % Threads[0], Number / Threads[0] % Threads[1],
          Number / Threads[0] / Threads[1]};
}

Datum Simulation::uniform(Activation &F, Reg R, bool IsPointer) {
  std::optional<Datum> &Known = F.Given[R];
  if (Known)
    return *Known;
  TermTable &Terms = Program.Terms;
  const TermId Id = Program.term(F.At, R);
  Known = Datum();
  // Only a launch tells the kernel's own choices from the host's.
  if (!Launched.Kernel.In &&
      Terms.mentions(Id, [](const Term &T) { return T.Is == Term::Merged; }))
    return *Known;
  Known = Datum::of(Sample(Id));
  const llvm::SmallVector<TermId> Line = lineageOf(Sample.chosen(Id), Terms);
  const auto Whole = llvm::find_if(llvm::reverse(Line), [&](TermId Each) {
    return Terms[Each].Is == Term::Buffer;
  });
  const std::optional<int64_t> Offset =
      Whole == Line.rend() ? std::nullopt : Sample(Terms.minus(Id, *Whole));
  if (Offset) {
    const TermId Start = Terms.normal(*Whole),
                 Sized = wholeBufferOf(Line.front(), Terms);
    const Region Buffer{Region::Global,
                        Terms.isEqual(Sized, Start)
                            ? Sample(Terms[Sized].second())
                            : std::nullopt,
                        Terms[Sized ? Sized : *Whole].Node, Start};
    Known = Datum::at(region({Region::Global, Start}, Buffer).Region, *Offset);
  } else if (IsPointer && Id && For == Purpose::Order && Known->isNameless()) {
    const TermId Start = Terms.normal(Id);
    Known = Datum::at(
        region({Region::Global, Start}, {Region::Global, {}, NoNode, Start})
            .Region);
  }
  return *Known;
}

/// The cell that says where the object at \p Address has been copied from.
static Datum originOf(Datum Address) {
  Address.Part = UINT16_MAX;
  return Address;
}

Datum Simulation::outside(Activation &F, Reg Result,
                          std::optional<Scalar> Holds, Datum Address) {
  const bool IsPointer = Holds == Scalar::Pointer;
  if (Address.points() && Regions[Address.Region].Is != Region::Private) {
    if (const Datum Pointer = IsPointer ? uniform(F, Result, false) : Datum();
        Pointer.points())
      return Pointer;
    // Each block has shared memory of its own.
    return Datum::named(
        Regions[Address.Region].isShared()
            ? mix(mix(mix(Address.name(), Log.Block[0]), Log.Block[1]),
                  Log.Block[2])
            : Address.name());
  }
  if (const Datum Origin = Address.Is == Datum::Address && !IsPointer
                               ? load(originOf(Datum::at(Address.Region)))
                               : Datum();
      !Origin.isNameless())
    return Datum::named(mix(Origin.Value, Address.Value));
  const bool IsFromHost = Address.Is == Datum::Address &&
                          llvm::is_contained(Parameters, Address.Region) &&
                          !Regions[Address.Region].IsChanged;
  return uniform(F, Result, IsPointer && IsFromHost);
}

void Simulation::passArguments() {
  forEach<Argument>(*Kernel->At.Inside->Code, [&](unsigned /*Block*/,
                                                  const Argument &Each) {
    Kernel->Arguments.resize(
        std::max<size_t>(Kernel->Arguments.size(), Each.Position + 1));
    Datum &Given = Kernel->Arguments[Each.Position];
    Given = Each.Holds
                ? uniform(*Kernel, Each.Result, Each.Holds == Scalar::Pointer)
                : addRegion({});
    if (!Each.Holds)
      Parameters.push_back(Given.Region);
    else if (Each.IsInteger && Given.Is == Datum::Number && Given.Value > 0)
      Counts.push_back(Given.Value);
  });
}

bool Simulation::remembers(Datum Address, Datum New) {
  // Further on, a variable is an array of data.
  constexpr int64_t MaxOffset = 256;
  const Region &In = Regions[Address.Region];
  return In.Is == Region::Private &&
         (New.points() ||
          (New.Is == Datum::Number ? !In.IsArray || Address.Value < MaxOffset
                                   : !In.IsArray && For == Purpose::Order));
}

void Simulation::touch(Datum Address, NodeId Node, AccessMode Mode,
                       int64_t Bytes, Ordering Is) {
  if (!Address.points() ||
      (Regions[Address.Region].Is == Region::Private &&
       (!Regions[Address.Region].Bytes || For == Purpose::Order)))
    return;
  Touch &New = Log.Touches.emplace_back(Present);
  New.Node = Node;
  New.Region = Address.Region;
  if (Address.Is == Datum::Address && Address.Part == 0 &&
      Mode != AccessMode::Unknown)
    New.Offset = Address.Value;
  New.Bytes = Bytes;
  New.Mode = Mode;
  New.Is = Is;
  New.IsCertain = Doubts == 0 && Node;
  New.Within = Within;
  New.Position = Position;
}

void Simulation::expose(Datum Address) {
  if (For == Purpose::Reach)
    touch(Address, NoNode, AccessMode::Unknown);
}

void Simulation::callUnseen(const Call &Fact) {
  // It may name a shared variable itself, and may wait at a barrier.
  Log.WholePhases = std::min(Log.WholePhases, Present.Phase);
  pass({Barrier::Unknown, Fact.Node}, {});
}

/// A thread that spins on a flag goes on after another.
void Simulation::leaveWay(bool Repeats) {
  if (Repeats && HasPolled)
    Present.IsFenced = Present.WasFenced = true;
}

void Simulation::pass(const Barrier &Met, Datum Mask) {
  Log.Threads.back().Arrivals.push_back(
      {Met.Of, Met.Node,
       Mask.Is == Datum::Number ? std::optional(Mask.Value) : std::nullopt,
       Doubts == 0, Log.Threads.back().Guesses, Within, Position});
  const bool IsOfBlock = Met.Of == Barrier::Block || Met.Of == Barrier::Grid;
  if (Met.Of == Barrier::Warp) {
    Present.PassedInWarp = mix(Present.PassedInWarp, Met.Node);
  } else if (IsOfBlock && Doubts == 0) {
    ++Present.Phase;
    Present.GridPhase += Met.Of == Barrier::Grid;
    Present.Passed = mix(Present.Passed, Met.Node);
    Present.PassedInWarp = 0;
    Present.IsFenced = HasPolled = false;
  } else if (Met.Of == Barrier::Exchange) {
    HasExchanged = true;
  } else if (Met.Of == Barrier::Fence) {
    Present.WasFenced = true;
  } else {
    Log.HasSurePhases &= !IsOfBlock;
    Present.IsFenced = Present.WasFenced = true;
  }
}

void Simulation::observe(Activation &F, const Fact &Any) {
  std::vector<Datum> &R = F.Registers;
  std::visit(
      Match{
          [&](const Global &S) {
            if (!R[S.Result].points())
              R[S.Result] = region({Region::Global, ~uint64_t{S.Variable} - 2},
                                   {Region::Global, {}, S.Node});
          },
          [&](const Shared &S) {
            if (R[S.Result].points())
              return;
            R[S.Result] =
                S.Bytes != 0
                    ? region({Region::Shared, S.Node},
                             {Region::Shared, S.Bytes, S.Node})
                    : Datum::at(region({Region::DynamicShared, 0},
                                       {Region::DynamicShared,
                                        For == Purpose::Reach
                                            ? Sample(Launched.SharedBytes)
                                            : std::nullopt,
                                        S.Node})
                                    .Region);
          },
          [&](const Coordinate &S) {
            const Triple &Of = S.Of == Dimension::ThreadIndex  ? ThreadIndex
                               : S.Of == Dimension::BlockIndex ? Log.Block
                               : S.Of == Dimension::BlockSize  ? Threads
                                                               : Blocks;
            R[S.Result] = Datum::of(Of[S.Axis]);
          },
          [&](const Use &S) {
            HasPolled |= S.Is != Ordering::Plain &&
                         S.Mode != AccessMode::Write && Doubts != 0;
            if (S.Kind == UseKind::Access && (!S.Bytes || R[S.Bytes].Value > 0))
              touch(R[S.Pointer], S.Node, S.Mode,
                    R[S.Bytes].Is == Datum::Number ? R[S.Bytes].Value : 1,
                    S.Is);
            else if (S.Mode != AccessMode::Read)
              expose(R[S.Pointer]);
          },
          [&](const Store &S) {
            if (Touch *Last =
                    Log.Touches.empty() ? nullptr : &Log.Touches.back();
                Last && R[S.Address].points() &&
                Last->Region == R[S.Address].Region &&
                Last->Offset == R[S.Address].Value)
              // Lanes that have exchanged values may hold the same, however
              // they got it.
              Last->Value = HasExchanged ? 0 : R[S.Value].name();
          },
          [&](const Copy &S) {
            if (const Datum From = R[S.Source], To = R[S.Target];
                For == Purpose::Order && From.points() &&
                To.Is == Datum::Address &&
                Regions[From.Region].Is == Region::Global)
              store(originOf(To), Datum::named(From.name()));
          },
          [&](const Opaque &S) {
            R[S.Result] = R[S.Of].isNameless()
                              ? Datum()
                              : Datum::named(mix(R[S.Of].name(), 0));
          },
          [&](const Barrier &S) {
            if (S.Of == Barrier::Assembly)
              callUnseen({FirstFunction, {}, S.Node});
            else
              pass(S, R[S.Mask]);
          },
          [](const auto & /*Unknown*/) {}},
      Any);
}

} // namespace thrust_tidy::kernel
