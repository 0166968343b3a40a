// The part of Lowering that handles Thrust's algorithms and their functors.

#include "lib/analysis/lower/Lowering.h"
#include "lib/analysis/lower/Operands.h"
#include "lib/source/Names.h"

using namespace clang;

namespace thrust_tidy::lower {

void Lowering::runFunctor(const Expr &Call, const Expr &Written, Reg Object,
                          QualType T, Space Where) {
  const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
  if (Where == Space::Device && Out.Runs == Side::Host &&
      (T->isFunctionPointerType() || T->isFunctionType()))
    use(UseKind::Invoke, Object, Space::Unknown, node(Call));
  if (!Class || Where == Space::Unknown)
    return escape(Object, false);
  if (isLibrary(*Class)) {
    for (const auto [Index, Part] : llvm::enumerate(partsOf(T))) {
      const Reg Address = member(Object, partField(Index));
      runFunctor(Call, Written,
                 !Part.isNull() && Whole.isScalar(Part) ? load(Address)
                                                        : Address,
                 Part, Where);
    }
    return;
  }
  const bool Crosses = Where != ownSpace();
  const NodeId At = Whole.node(&Written, Class, Call.getExprLoc());
  if (Crosses) {
    Whole.FunctorRuns.push_back({&Call, Class});
    Object = copyToDevice(Object, T, At);
  }
  // Which of several overloads runs depends on the library's code.
  const SmallVector<const CXXMethodDecl *> Operators = callOperators(T);
  if (Operators.size() != 1)
    return escape(Object, false);
  const auto *Callee = cast<CallExpr>(Call).getDirectCallee();
  invoke(*Operators.front(), Whole.node(&Call, Callee), {{Object, At}},
         Crosses);
}

/// Records where a functor's pointers lead, in case it is moved to the GPU.
void Lowering::observe(const CallExpr &E, unsigned Position, Reg Functor,
                       QualType T) {
  if (Out.Runs == Side::Device)
    return;
  for (const Path &Leaf : Whole.pointersIn(T)) {
    const FieldDecl *Last = Whole.fieldDecl(Leaf.back());
    if (Last &&
        (isFlag(Last->getType()) || Last->getType()->isFunctionPointerType()))
      continue;
    use(UseKind::Observe, load(member(Functor, Leaf)), Space::Unknown,
        Whole.node(&E, E.getDirectCallee()), partOf(Position, FunctorLeaf));
  }
}

void Lowering::iterate(const CallExpr &E, unsigned Position, Reg Iterator,
                       QualType T, Space Needs, unsigned &Leaf, AccessMode Mode,
                       Reg Count) {
  if (T.isNull())
    return;
  if (Whole.isScalar(T)) {
    if (T->isFunctionPointerType())
      return runFunctor(E, *E.getArg(Position), Iterator, T, Needs);
    if (!Whole.holdsPointers(T))
      return;
    if (Iterator >= FirstReg)
      emit(Use{Out.Runs == Side::Host ? UseKind::Range : UseKind::Access,
               Count || Out.Runs == Side::Host ? Iterator : offset(Iterator),
               Needs, Whole.node(&E, E.getDirectCallee()),
               partOf(Position, Leaf), Mode,
               Count && !pointeeOf(T).isNull()
                   ? compute(Operator::Multiply, Count,
                             number(sizeOf(pointeeOf(T), AST)))
                   : UnknownReg});
    ++Leaf;
    if (const QualType Element = pointeeOf(T);
        Whole.holdsPointers(Element) && !isFlag(Element))
      escape(Iterator, !Element.isConstQualified());
    else if (!Element.isNull() && !Element.isConstQualified())
      emit(Overwrite{offset(Iterator), node(E, E.getDirectCallee())});
    return;
  }
  const SmallVector<QualType> Parts = partsOf(T);
  if (Parts.empty() && !callOperators(T).empty()) {
    observe(E, Position, Iterator, T);
    return runFunctor(E, *E.getArg(Position), Iterator, T, Needs);
  }
  for (const auto [Index, Part] : llvm::enumerate(Parts)) {
    const Reg Address = member(Iterator, partField(Index));
    iterate(E, Position, Whole.isScalar(Part) ? load(Address) : Address, Part,
            Needs, Leaf);
  }
}

/// The side that dereferences an iterator of the system \p Selects.
static Space sideOf(const AlgorithmCall &Model, System Selects) {
  if (Model.runsOnGpu())
    return Space::Device;
  if (Model.Runs == System::Mixed)
    return Selects == System::Host ? Space::Host : Space::Device;
  return Model.Runs == System::Unknown ? Space::Unknown : Space::Host;
}

Range Lowering::rangeOf(const Expr &First, const Expr &Last, NodeId At) {
  const QualType Element = pointeeOf(First.getType());
  return {valueOf(First),
          define(Mention{valueOf(Last), node(Last)}),
          sizeOf(Element, AST),
          {},
          /*IsCopy=*/false,
          !Element.isNull() && Element->isCharType(),
          At};
}

Reg Lowering::countOf(const CallExpr &E, const AlgorithmCall &Model) {
  const unsigned Position = Model.Iterators.empty()
                                ? E.getNumArgs()
                                : Model.Iterators.front().Position;
  if (Position + 1 >= E.getNumArgs())
    return UnknownReg;
  const Expr &First = *E.getArg(Position), &Next = *E.getArg(Position + 1);
  if (StringRef(Model.Name).ends_with("_n") && Next.getType()->isIntegerType())
    return valueOf(Next);
  if (Model.Iterators.size() < 2 || !Model.Iterators[1].IsEnd ||
      pointeeOf(First.getType()).isNull())
    return UnknownReg;
  return compute(Operator::Divide,
                 compute(Operator::Subtract, valueOf(Next), valueOf(First)),
                 bytes(pointeeOf(First.getType())));
}

Reg Lowering::callAlgorithm(const CallExpr &E, const AlgorithmCall &Model) {
  const auto Side = [&](System Selects) {
    return Out.Runs == Side::Device ? Space::Device : sideOf(Model, Selects);
  };
  const Reg Count = countOf(E, Model);
  beginAlgorithm(E, Model);
  for (const AlgorithmCall::Iterator &It : Model.Iterators) {
    const Expr &Arg = *E.getArg(It.Position);
    unsigned Leaf = 0;
    iterate(E, It.Position, valueOf(Arg), Arg.getType(), Side(It.Selects), Leaf,
            It.IsOutput || Model.fills() ? AccessMode::Write
            : Model.readsInputs()        ? AccessMode::Read
                                         : AccessMode::Unknown,
            It.IsEnd                                              ? number(0)
            : Model.isInStep() || &It == &Model.Iterators.front() ? Count
                                                                  : UnknownReg);
    if (!It.IsEnd || pointeeOf(Arg.getType()).isNull())
      continue;
    Range Walked =
        rangeOf(*E.getArg(It.Position - 1), Arg, node(E, E.getDirectCallee()));
    Walked.IsCopy = Model.isCopy();
    for (const AlgorithmCall::Iterator &Other : Model.Iterators)
      if (const Expr &Start = *E.getArg(Other.Position);
          !Other.IsEnd && Other.Position + 1 != It.Position &&
          !pointeeOf(Start.getType()).isNull())
        Walked.Others.push_back(
            {valueOf(Start), sizeOf(pointeeOf(Start.getType()), AST)});
    emit(std::move(Walked));
  }
  for (const unsigned Position : Model.Callables) {
    const Expr &Arg = *E.getArg(Position);
    runFunctor(E, Arg, reg(&Arg), Arg.getType(), Side(System::Unknown));
    if (!Whole.isScalar(Arg.getType()))
      observe(E, Position, reg(&Arg), Arg.getType());
  }
  submitAlgorithm(E, Model);
  if (Model.Returns.empty())
    return unknown(E);

  const NodeId At = Whole.node(&E, E.getDirectCallee());
  const auto Advanced = [&](unsigned Position) {
    const Expr &Arg = *E.getArg(Position);
    return Whole.isScalar(Arg.getType())
               ? mark(offset(valueOf(Arg)), Event::Advanced, At)
               : reg(&Arg);
  };
  if (Whole.isScalar(E.getType()))
    return Advanced(Model.Returns.front());
  const Reg Result = destination(E);
  for (const auto [Index, Position] : llvm::enumerate(Model.Returns))
    put(Model.Returns.size() == 1 ? Result : member(Result, partField(Index)),
        E.getArg(Position)->getType(), Advanced(Position));
  return Result;
}

} // namespace thrust_tidy::lower
