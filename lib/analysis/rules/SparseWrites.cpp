#include "lib/analysis/rules/SparseWrites.h"
#include "lib/analysis/ir/ControlFlow.h"
#include "lib/analysis/rules/KernelRuns.h"

namespace thrust_tidy::rules {

static bool isIndex(const Term &T) {
  return T.Is == Term::Coordinate && T.Id <= unsigned(Dimension::BlockIndex);
}

static bool isOfLoop(const Term &T) { return T.Is == Term::Merged && T.Node; }

/// The indices and the variables of loops that \p Id is computed from, or is
/// loaded with.
static llvm::SetVector<TermId> indicesIn(TermId Id, TermTable &Terms) {
  llvm::SmallVector<Term> Found;
  Terms.mentions(Id, [&](const Term &T) {
    if (isIndex(T) || isOfLoop(T))
      Found.push_back(T);
    return false;
  });
  llvm::SetVector<TermId> All;
  for (const Term &T : Found)
    All.insert(Terms.normal(Terms.make(T)));
  return All;
}

/// The symbols of \p Id that are not the same for all threads, as they are
/// written, without those in the addresses that they are loaded from.
static llvm::SmallVector<TermId> varyingSymbols(TermId Id,
                                                const TermTable &Terms) {
  llvm::SetVector<TermId> Parts;
  llvm::SmallVector<TermId> All;
  Parts.insert(Id);
  for (size_t Next = 0; Next < Parts.size(); ++Next) {
    const Term &T = Terms[Parts[Next]];
    if (T.isWaypoint() || (T.Is >= Term::Member && T.Is <= Term::Select))
      Parts.insert(T.Operands.begin(), T.Operands.end());
    else if (T.Is != Term::Buffer &&
             Terms.mentions(Parts[Next], [](const Term &Any) {
               return isIndex(Any) || isOfLoop(Any);
             }))
      All.push_back(Parts[Next]);
  }
  return All;
}

/// Whether \p Symbol is what a thread has loaded from a place of its own, or a
/// function of that.
static bool isOwnDatum(TermId Symbol, const TermTable &Terms) {
  return Terms.mentions(Symbol, [&](const Term &T) {
    return (T.Is == Term::Opaque || T.Is == Term::Instance) &&
           Terms.mentions(T.Operands[T.Is == Term::Instance],
                          [&](const Term &Place) {
                            return Place.Is == Term::Advance &&
                                   Terms.mentions(Place.second(), isIndex);
                          });
  });
}

/// Adds what the branches of \p At test that let a thread finish without coming
/// to \p Later. If that is a variable which some paths set, what decides on
/// those paths counts too.
static void addTestsBefore(unsigned Later, Context At, Inspector &Program,
                           llvm::DenseSet<unsigned> &Seen,
                           llvm::SmallVector<TermId> &Tests) {
  const Body &Code = *At.Inside->Code;
  const llvm::ArrayRef<unsigned> Meets = Program.meetsOf(Code);
  for (const unsigned Block : llvm::reverse(llvm::seq(Later))) {
    const auto &Ways = Code.Blocks[Block].Edges;
    if (Ways.size() != 2 || Meets[Ways[0].To] == NoBlock ||
        Meets[Ways[1].To] == NoBlock || !At.Inside->Holding[Block] ||
        Meets[Block] == Later ||
        !blocksAfter(Code, Block, Meets[Block])[Later] ||
        !Seen.insert(Block).second)
      continue;
    for (const Assume &Each : Ways[0].Assumed) {
      const TermId Test = At.Inside->Terms[Each.Subject];
      Tests.push_back(Program.lift(Test, At.In));
      forEach<Store>(Code, [&](unsigned Where, const Store &Sets) {
        const Value &Variable = At.Inside->Pointers[Sets.Address];
        if (Variable.isExact() &&
            Program.Terms.mentions(Test, [&](const Term &T) {
              return T.Is == Term::Merged && T.Id == Variable.Targets[0].Loc;
            }))
          addTestsBefore(Where, At, Program, Seen, Tests);
      });
    }
  }
}

/// The tests on the way to \p Write, in the terms of the kernel, at which the
/// context \p At ends.
static llvm::SmallVector<TermId> testsBefore(const Timeline::Entry &Write,
                                             Context At, Inspector &Program) {
  llvm::SmallVector<TermId> Tests;
  for (const Moment Place : llvm::make_second_range(llvm::reverse(Write.Way))) {
    llvm::DenseSet<unsigned> Seen;
    addTestsBefore(Place.Block, At, Program, Seen, Tests);
    if (!At.In)
      break;
    At = At.outer();
  }
  return Tests;
}

static std::optional<int64_t> storedConstant(const Timeline::Entry &Write,
                                             Inspector &Program) {
  const auto [Code, At] = Write.Way.back();
  for (const Fact &Each :
       llvm::drop_begin(Code->Blocks[At.Block].Facts, At.Index))
    if (const auto *Stored = std::get_if<Store>(&Each);
        Stored && Stored->Address == Write.Does->Pointer)
      return Program.Terms.value(Program.term(Write.At, Stored->Value));
  return std::nullopt;
}

/// Whether \p Test, of a thread's own data, is no guard of an index: it neither
/// bounds the one in \p Target, nor checks one that the kernel has loaded.
static bool selectsByData(TermId Test, TermId Target, const Activity &Kernel,
                          Inspector &Program) {
  TermTable &Terms = Program.Terms;
  const auto IsIndexOf = [&](TermId Symbol, TermId Pointer) {
    return llvm::any_of(varyingSymbols(Pointer, Terms), [&](TermId Each) {
      return Terms.isEqual(Each, Symbol) ||
             // Each mention of an element loads it anew.
             (Terms[Each].Is == Term::Opaque &&
              Terms[Symbol].Is == Term::Opaque &&
              Terms.isEqual(Terms[Each].first(), Terms[Symbol].first()));
    });
  };
  return llvm::any_of(varyingSymbols(Test, Terms),
                      [&](TermId Each) { return isOwnDatum(Each, Terms); }) &&
         llvm::none_of(varyingSymbols(Program.resolve(Test, nullptr), Terms),
                       [&](TermId Each) {
                         return IsIndexOf(Each, Target) ||
                                llvm::any_of(
                                    Kernel.Accesses, [&](const Access &Other) {
                                      return IsIndexOf(Each, Other.Pointer);
                                    });
                       });
}

/// Whether nothing else is written by the launch of \p Write, and each turn of
/// the host's loops launches the same with the same data.
static bool standsAlone(const Timeline::Entry &Write, const Activity &Kernel,
                        Timeline &Events, Inspector &Program) {
  const auto Writes = [](const Access &Each) {
    return Each.Mode != AccessMode::Read;
  };
  if (Kernel.IsPartial || llvm::count_if(Kernel.Accesses, Writes) != 1)
    return false;
  return !Events.repeats(Write) ||
         (llvm::none_of(Write.Kernel.In->Bound.call().Arguments,
                        [&](const Passed &Each) {
                          return Program.Terms.mentions(
                              Program.term(Write.Kernel.outer(), Each.Value),
                              isOfLoop);
                        }) &&
          llvm::none_of(Events.Entries, [&](const Timeline::Entry &Other) {
            return &Other != &Write &&
                   (!Other.Does || Other.Does->Mode != AccessMode::Read) &&
                   Events.mayPrecede(Write, Other) &&
                   Events.mayPrecede(Other, Write);
          }));
}

std::optional<SparseWrite> asSparseWrite(const Timeline::Entry &Write,
                                         Timeline &Events, Inspector &Program) {
  TermTable &Terms = Program.Terms;
  if (!Write.Kernel || !Write.Does || Write.Does->Mode != AccessMode::Write ||
      Write.Does->Kind != UseKind::Access)
    return std::nullopt;
  const Context At = Program.shortened(
      Write.At, callsOf(Write.At).size() - callsOf(Write.Kernel).size());
  const llvm::SmallVector<TermId> Tests = testsBefore(Write, At, Program);
  if (llvm::none_of(Tests,
                    [&](TermId Each) { return isOwnDatum(Each, Terms); }))
    return std::nullopt;
  const std::optional<kernel::Launch> Launched =
      kernel::launchOf(Write.Kernel, Program);
  if (!Launched)
    return std::nullopt;
  KernelRuns Runs(*Launched, kernel::Purpose::Reach);
  SparseWrite Found{&Write, NoNode, storedConstant(Write, Program)};
  const TermId Target = Program.term(At, Write.Does->Pointer);
  const Activity Kernel = activityOf(At.outermost(), Program);
  const llvm::SetVector<TermId> Own = indicesIn(Target, Terms);
  Found.IsOneCell = Own.empty();
  // A zero in a thread's own cell is where a sum or a count begins.
  if (Found.Flag == 0 && !Found.IsOneCell)
    Found.Flag.reset();
  const auto *Test = llvm::find_if(Tests, [&](TermId Each) {
    return selectsByData(Each, Target, Kernel, Program) &&
           (Found.Flag ||
            llvm::all_of(indicesIn(Each, Terms),
                         [&](TermId Index) { return Own.contains(Index); }));
  });
  if (Test == Tests.end() || !Runs.example() ||
      (!Found.Flag && !standsAlone(Write, Kernel, Events, Program)))
    return std::nullopt;
  Found.Test = Terms[*Test].Node;
  llvm::DenseSet<int64_t> Skipped;
  for (const kernel::Trace &Block : Runs.example()->Blocks)
    for (const kernel::Touch &T : Block.Touches) {
      if (T.Node != Write.Does->Node)
        continue;
      if (!T.Offset || (T.IsCertain && T.Offset != 0))
        return std::nullopt;
      if (T.IsCertain)
        Found.SureBytes = T.Bytes;
      else if (!Skipped.insert(*T.Offset).second && !Found.Flag)
        return std::nullopt;
    }
  return Skipped.empty() ? std::nullopt : std::optional(Found);
}

} // namespace thrust_tidy::rules
