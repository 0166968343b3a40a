#include "lib/analysis/flow/Solver.h"
#include "lib/analysis/flow/Invocation.h"

namespace thrust_tidy::flow {

/// Far above real code, which needs a few passes.
static constexpr unsigned MaxPasses = 200;
static constexpr size_t MaxWork = 50'000'000;

Solver::Solver(Engine &Whole, const Body &Facts, const Constants &Flags)
    : Whole(Whole), Heap(Whole.Heap), Facts(Facts), Flags(Flags), Index(Heap),
      Regs(Facts.Registers), Carried(Facts.Blocks.size()), Now(Index) {
  Regs[UnknownReg] = Value::unknown();
}

std::optional<Summary> Solver::solve() {
  bool Loops = false;
  for (const auto [Number, Block] : llvm::enumerate(Facts.Blocks))
    for (const Block::Edge &E : Block.Edges)
      Loops |= E.To <= Number;
  for (unsigned Passes = 0; Loops && pass(); ++Passes)
    if (Passes == MaxPasses || Work > MaxWork)
      return std::nullopt;
  if (Loops && Frees) {
    Repeating = true;
    pass();
    Repeating = false;
  }
  Final = true;
  pass();
  return Work > MaxWork ? std::nullopt : std::optional(summarise());
}

bool Solver::merge(std::optional<Point> &Into, Point From) {
  if (!Into) {
    Into = std::move(From);
    return true;
  }
  const Point Before = *Into;
  Into->Memory.join(From.Memory);
  Into->Branch = Choices.common(Into->Branch, From.Branch);
  return Into->Branch != Before.Branch || !(Into->Memory == Before.Memory);
}

bool Solver::pass() {
  std::vector<std::optional<Point>> Arrived(Facts.Blocks.size());
  Arrived[0] = Point{State(Index), 0};
  bool Changed = false;
  for (const auto [Number, Block] : llvm::enumerate(Facts.Blocks)) {
    std::optional<Point> Start = std::exchange(Arrived[Number], std::nullopt);
    if (Carried[Number] && Repeating)
      Start = Carried[Number];
    else if (Carried[Number])
      merge(Start, *Carried[Number]);
    Reached = Start && Work <= MaxWork;
    if (!Reached)
      continue;
    Now = std::move(Start->Memory);
    Branch = Start->Branch;
    for (const Fact &F : Block.Facts)
      if (Reached)
        apply(F);
    Work += Block.Facts.size();
    for (const auto [Choice, Edge] : llvm::enumerate(Block.Edges))
      if (auto Next = Reached ? follow(Number, Choice) : std::nullopt) {
        const bool Back = Edge.To <= Number;
        Changed |=
            merge((Back ? Carried : Arrived)[Edge.To], std::move(*Next)) &&
            Back;
      }
  }
  return Changed;
}

std::optional<Solver::Point> Solver::follow(unsigned Number, unsigned Choice) {
  const Block &From = Facts.Blocks[Number];
  Point Next{Now, Branch};
  llvm::SmallVector<Guard, 1> Guards;
  bool Decided = !From.Edges[Choice].Tests.empty();
  for (const Test &T : From.Edges[Choice].Tests) {
    const Value &Subject = Regs[T.Subject];
    if (T.IsPointer) {
      if (T.Equal && Subject.isExact() &&
          Heap.object(Subject.Targets[0].Loc).isTracked() &&
          Now.at(Subject.Targets[0].Loc).Status != Life::Freed)
        Next.Memory.edit(Subject.Targets[0].Loc).Status = Life::Absent;
      Decided = false;
      continue;
    }
    Guard Needed{Subject, T.Equal, T.Constant};
    const std::optional<bool> Holds = Needed.holds(Heap);
    if (Holds == false)
      return std::nullopt;
    Decided &= Holds.has_value();
    if (!Holds)
      Guards.push_back(std::move(Needed));
  }
  if (From.Selects && !Decided)
    Next.Branch = Choices.take(Branch, Number, Choice, Guards, From.ReadsState);
  return Next;
}

/// The space that the cudaMemcpyKind \p Kind gives to the end \p End.
static Space sideOfCopy(const Memory &Heap, const Value &Kind, Op End) {
  constexpr unsigned ToDevice = 1, FromDevice = 2;
  if (!Kind.isExact())
    return Space::Unknown;
  const Object &O = Heap.object(Kind.Targets[0].Loc);
  if (O.Is != Object::Constant || O.Id > (ToDevice | FromDevice))
    return Space::Unknown;
  return O.Id & (End == Op::Send ? FromDevice : ToDevice) ? Space::Device
                                                          : Space::Host;
}

void Solver::apply(const Fact &F) {
  const auto Set = [&](Value V) { Regs[F.To] = std::move(V); };
  switch (F.Code) {
  case Op::Argument: {
    const auto Flag = llvm::find_if(
        Flags, [&](const auto &Known) { return Known.first == F.A; });
    return Set(Value::of(Flag != Flags.end()
                             ? Flag->second
                             : Heap.intern({Object::Parameter, F.Id, F.A})));
  }
  case Op::Local:
    return Set(Value::of(
        Heap.intern({Object::Site, F.Node, 0, false, F.In, Owner::Scope}),
        Heap.extend(0, {Event::Declared, F.Node})));
  case Op::Globals:
    return Set(Value::of(Heap.globals(F.In),
                         Heap.extend(0, {Event::Declared, F.Node})));
  case Op::Constant:
    return Set(Value::of(Heap.constant(F.Id)));
  case Op::Function:
    return Set(Value::of(Heap.intern({Object::Function, F.Id})));
  case Op::Member:
    return Set(Heap.member(Regs[F.A], F.Id));
  case Op::Offset:
    return Set({Regs[F.A].Targets, true});
  case Op::Join:
    Set(Regs[F.A]);
    return Regs[F.To].join(Regs[F.B]);
  case Op::Mark:
    return Set(Heap.mark(Regs[F.A], {Event(F.Id), F.Node}));
  case Op::Load:
    return Set(Now.load(Regs[F.A]));
  case Op::Store:
    return store(Regs[F.A], Heap.mark(Regs[F.B], {Event::Stored, F.Node}));
  case Op::Copy:
    return copy(F);
  case Op::Allocate: {
    const LocId Site =
        Heap.intern({Object::Site, F.Node, 0, false, F.In, Owner(F.Id)});
    allocate(Site);
    const NodeId Shown = Owner(F.Id) == Owner::Container ? 0 : F.Node;
    const Event How =
        Owner(F.Id) == Owner::Program ? Event::Allocated : Event::Obtained;
    return Set(Value::of(Site, Heap.extend(0, {How, Shown})));
  }
  case Op::Free:
    return free(Regs[F.A], Heap.extend(0, {Event(F.Id), F.Node}));
  case Op::Escape:
    useUnseen(Regs[F.A]);
    return escape(Regs[F.A], F.Id);
  case Op::Interfere:
    return interfere();
  case Op::Use:
    return use({UseKind(F.Id), F.In, F.Node, F.B, Regs[F.A]});
  case Op::Send:
  case Op::Receive:
    return use({UseKind::DirectedCopy, sideOfCopy(Heap, Regs[F.B], F.Code),
                F.Node, F.Id, Regs[F.A]});
  case Op::Call:
    return Set(Invocation(*this, Facts.Calls[F.Id], F.Node).run());
  }
}

void Solver::allocate(LocId Site) {
  // A loop is making another while the last one lives.
  if (Now.at(Site).Status == Life::Live &&
      Heap.object(Site).Owned != Owner::Scope)
    Heap.markMany(Site);
  Now.edit(Site).Status = Life::Live;
}

void Solver::store(const Value &Address, const Value &New) {
  Now.store(Address, New);
  if (!Final)
    return;
  Whole.Always.record(Address, New);
  if (llvm::any_of(Address.Targets, [this](const Target &T) {
        return !Heap.object(T.Loc).isTracked();
      }))
    for (const Target &T : New.Targets)
      Accounted.insert(Heap.root(T.Loc));
}

void Solver::copy(const Fact &F) {
  const Layout &Leaves = Whole.Code.layout(F.Id);
  Work += Leaves.size();
  for (const Path &Leaf : Leaves)
    store(Heap.member(Regs[F.A], Leaf),
          Heap.mark(Now.load(Heap.member(Regs[F.B], Leaf)),
                    {Event::Copied, F.Node}));
}

void Solver::free(const Value &Pointer, TraceId How) {
  for (const Target &T : Pointer.Targets) {
    const Object &O = Heap.object(T.Loc);
    Accounted.insert(T.Loc);
    if (!Pointer.isExact() || T.Loc != Heap.root(T.Loc) || O.Many ||
        !O.isTracked() || O.In == Space::Host || O.Owned == Owner::Scope ||
        Now.at(T.Loc).Status == Life::Freed)
      continue;
    Slot &Here = Now.edit(T.Loc);
    Frees = true;
    Here.Status = Life::Freed;
    Here.FreedBy = Heap.concat(T.Trace, How);
  }
}

void Solver::escape(const Value &Pointer, bool Writable) {
  llvm::SmallSetVector<std::pair<LocId, unsigned>, 8> Reach;
  for (const Target &T : Pointer.Targets)
    Reach.insert({T.Loc, Writable});
  for (size_t Next = 0; Next < Reach.size(); ++Next) {
    const auto [L, Written] = Reach[Next];
    if (Final && Written)
      Whole.Always.record(Heap.field(L), Value::unknown());
    if (!Heap.object(L).isTracked())
      continue;
    for (const LocId Inner : Index.within(L))
      for (const Target &T : Now.at(Inner).Held.Targets)
        Reach.insert({T.Loc, true});
    if (Written)
      Now.clobber(L);
    if (Final) {
      Escaped.insert({L, Written});
      Accounted.insert(Heap.root(L));
    }
  }
  Work += Reach.size();
}

void Solver::interfere() {
  Interferes = true;
  Now.clobber(Heap.globals(Space::Host));
  Now.clobber(Heap.globals(Space::Device));
}

void Solver::useUnseen(const Value &Pointer) {
  if (Branch)
    use({UseKind::Unseen, Space::Unknown, 0, 0, Pointer});
}

void Solver::use(Use U) {
  if (!Final && !Repeating)
    return;
  ++Work;
  const bool OnDevice = Facts.Runs == Side::Device;
  // The launch has to say which member of a functor is the container.
  const bool KeepsField = OnDevice && U.Kind == UseKind::Container;
  bool Undecided = !U.Pointer.Targets.empty();
  for (const Target &T : std::exchange(U.Pointer, {}).Targets) {
    const Object &O = Heap.object(T.Loc);
    Undecided &= O.isFromCaller() || (O.isSymbolic() && !KeepsField);
    U.Pointer.add({KeepsField ? T.Loc : Heap.root(T.Loc), T.Trace});
  }
  if (Repeating) {
    Whole.Verdicts.isDangling(U, Now);
    return;
  }
  // Device code is judged at its launch, which the finding has to name.
  if (OnDevice ? !Undecided : !Whole.Verdicts.examine(U, &Now))
    return;
  U.Branch = Branch;
  U.DependsOnState |= Choices.dependsOnState(Branch);
  U.Guards.append(Choices.guards(Branch));
  Pending.push_back(std::move(U));
}

} // namespace thrust_tidy::flow
