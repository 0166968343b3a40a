#include "lib/analysis/solve/Inspector.h"
#include "lib/analysis/ir/ControlFlow.h"
#include "lib/analysis/ir/Structure.h"

namespace thrust_tidy::solve {

/// Callers beyond these are not looked at.
static constexpr unsigned MaxCallDepth = 5;
static constexpr size_t MaxContexts = 64;

llvm::ArrayRef<Inspector::Caller> Inspector::callersOf(FunctionId F) {
  if (!Callers) {
    Callers.emplace();
    for (const Solved *Each : Whole.functions())
      for (const CallSite &Site : Each->Inside.Calls)
        (*Callers)[Site.Callee->Function].emplace_back(&Each->Inside, &Site);
  }
  const auto Found = Callers->find(F);
  return Found == Callers->end() ? llvm::ArrayRef<Caller>()
                                 : llvm::ArrayRef(Found->second);
}

size_t Inspector::countCalls(FunctionId F) { return callersOf(F).size(); }

const Frame *Inspector::frame(Caller Site, const Frame *Outer) {
  auto Known = Frames.find({Site.second, Outer});
  if (Known == Frames.end())
    Known =
        Frames
            .try_emplace(
                {Site.second, Outer},
                Frame{{Whole.Heap, Terms, *Site.first, *Site.second}, Outer})
            .first;
  return &Known->second;
}

Context Inspector::enter(Context From, const CallSite &Site) {
  assert(&Site >= From.Inside->Calls.data() &&
         &Site <= &From.Inside->Calls.back() && "the call is the caller's");
  return {Site.Callee, frame({From.Inside, &Site}, From.In)};
}

std::vector<NodeId> callsOf(Context At) {
  std::vector<NodeId> Calls;
  for (const Frame *In = At.In; In; In = In->Outer)
    Calls.push_back(In->node());
  return Calls;
}

NodeId entryOf(TermId Value, Context At, const TermTable &Terms) {
  NodeId Entry = Terms[Value].Node;
  for (const TermId Id : waypointsOf(Value, Terms))
    for (const Frame *In = At.In; In && Terms[Id].Is == Term::Handed;
         In = In->Outer)
      for (const Passed &Each :
           llvm::drop_begin(In->Bound.call().Arguments, FirstPosition))
        if (Each.Node && Each.Node == Terms[Id].Node)
          Entry = Each.Node;
  return Entry;
}

llvm::SmallVector<Context> Inspector::callers(Context At) {
  llvm::SmallVector<Caller, MaxCallDepth> Chain;
  for (const Frame *In = At.In; In; In = In->Outer)
    Chain.emplace_back(&In->Bound.Caller, &In->Bound.Site);
  llvm::SmallVector<Context> Longer;
  if (Chain.size() >= MaxCallDepth)
    return Longer;
  for (const Caller &Site :
       callersOf((Chain.empty() ? At.Inside : Chain.back().first)->Function)) {
    const Frame *In = frame(Site, nullptr);
    for (const Caller &Inner : llvm::reverse(Chain))
      In = frame(Inner, In);
    Longer.push_back({At.Inside, In});
  }
  return Longer;
}

void Inspector::search(const Solution &Inside,
                       llvm::function_ref<bool(Context)> Visit) {
  std::vector<Context> Queue{{&Inside}};
  // Every direct call counts, since each may be the one to blame.
  for (size_t Next = 0; Next < Queue.size(); ++Next)
    if (!Visit(Queue[Next]) && Queue.size() < MaxContexts)
      llvm::append_range(Queue, callers(Queue[Next]));
}

bool Inspector::admits(const Body &Kernel) {
  constexpr size_t MaxInstances = 12;
  if (Kernel.Family == 0)
    return true;
  llvm::SmallVector<const Body *> &First = Admitted[Kernel.Family];
  if (First.size() < MaxInstances && !llvm::is_contained(First, &Kernel))
    First.push_back(&Kernel);
  return llvm::is_contained(First, &Kernel);
}

llvm::ArrayRef<llvm::BitVector> Inspector::loopsOf(const Body &Code) {
  const auto [Known, IsNew] = Loops.try_emplace(&Code);
  if (IsNew)
    Known->second = ir::loopsOf(Code);
  return Known->second;
}

llvm::ArrayRef<unsigned> Inspector::meetsOf(const Body &Code) {
  const auto [Known, IsNew] = Meets.try_emplace(&Code);
  if (IsNew)
    Known->second = meetingBlocks(Code);
  return Known->second;
}

std::vector<Context> Inspector::wholeChains(const Solution &Inside,
                                            unsigned Block) {
  constexpr size_t MaxChains = 6;
  std::vector<Context> Whole;
  search(Inside, [&](Context At) {
    if (Whole.size() == MaxChains || isRuledOut(At, Block))
      return true;
    if (countCalls(At.outermost().Inside->Function) == 0)
      Whole.push_back(At);
    return false;
  });
  return Whole;
}

Context Inspector::shortened(Context At, size_t Count) {
  if (Count == 0)
    return {At.Inside};
  return {At.Inside, frame({&At.In->Bound.Caller, &At.In->Bound.Site},
                           shortened(At.outer(), Count - 1).In)};
}

TermId Inspector::lift(TermId T, const Frame *In) {
  for (; In; In = In->Outer)
    T = In->Bound.translate(T);
  return T;
}

TermId Inspector::settle(TermId T, bool MayBeUnset) {
  TermTable::Rewritten &Done = Settled[MayBeUnset];
  const auto Replace = [&](TermId Symbol) -> std::optional<TermId> {
    const auto Sole = Whole.Always.assignmentOf(Symbol);
    if (!Sole || (MayBeUnset && Sole->IsAlsoZero))
      return std::nullopt;
    // Two fields may each be set from the other.
    Done[Symbol] = Symbol;
    TermId Value = Sole->Step.Value;
    FunctionId F = Sole->Step.Function;
    for (unsigned Depth = 0; Depth < MaxCallDepth && countCalls(F) == 1;
         ++Depth) {
      const Caller Only = callersOf(F).front();
      Value = lift(Value, frame(Only, nullptr));
      F = Only.first->Function;
    }
    Value = settle(Value, MayBeUnset);
    return Value ? Value : Symbol;
  };
  return Terms.rewrite(T, Replace, Done);
}

TermId Inspector::resolve(TermId T, const Frame *In) {
  return settle(lift(T, In), /*MayBeUnset=*/false);
}

Value Inspector::pointer(Context At, Reg R) {
  Value Held = At.Inside->Pointers[R];
  for (const Frame *In = At.In; In; In = In->Outer)
    Held = In->Bound.translate(Held, /*IsUse=*/true);
  return Whole.Always.resolve(Held, {/*IsLive=*/false});
}

std::vector<Condition> Inspector::conditions(Context At, unsigned Block) {
  std::vector<Condition> All;
  if (At.In)
    All = conditions(At.outer(), At.In->Bound.Site.Block);
  const std::vector<Condition> &Own = At.Inside->Conditions;
  for (unsigned Next = At.Inside->Holding[Block].value_or(0); Next != 0;
       Next = Own[Next].Previous)
    All.emplace_back(Own[Next]).Subject =
        settle(lift(Own[Next].Subject, At.In), /*MayBeUnset=*/true);
  return All;
}

void Inspector::addBounds(TermId Test, bool Truth, std::vector<Bound> &All) {
  const Term T = Terms[Terms.source(Test)];
  if (T.is(Operator::Less) || T.is(Operator::LessOrEqual)) {
    All.push_back({T.Operands[Truth ? 0 : 1], T.Operands[Truth ? 1 : 0],
                   T.is(Operator::Less) != Truth});
  } else if (T.is(Truth ? Operator::Both : Operator::Either)) {
    addBounds(T.first(), Truth, All);
    addBounds(T.second(), Truth, All);
  } else if ((T.is(Operator::Equal) || T.is(Operator::NotEqual)) &&
             Terms.value(T.second()) == 0) {
    addBounds(T.first(), Truth == T.is(Operator::NotEqual), All);
  }
}

std::vector<Bound> Inspector::bounds(Context At, unsigned Block) {
  std::vector<Bound> All;
  for (const Condition &Test : conditions(At, Block))
    if (Test.Value == 0)
      addBounds(Test.Subject, !Test.Equal, All);
  return All;
}

bool Inspector::contradicts(const Condition &Test) {
  const std::optional<int64_t> Known = Terms.value(Test.Subject);
  return Known && (*Known == Test.Value) != Test.Equal;
}

bool Inspector::isRuledOut(Context At, unsigned Block) {
  return llvm::any_of(conditions(At, Block), [this](const Condition &Test) {
    return contradicts(Test);
  });
}

} // namespace thrust_tidy::solve
