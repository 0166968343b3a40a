#include "lib/driver/link/CrossFile.h"
#include "lib/analysis/link/Join.h"
#include "lib/driver/cache/Archive.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include <set>

using namespace llvm;

namespace thrust_tidy {

bool CrossFile::isNeeded() const {
  return Asked.CrossFile && any_of(Results, [](const UnitResult &Result) {
           return Result.Part && !(Result.Part->Names.Defines.empty() &&
                                   Result.Part->Names.Needs.empty());
         });
}

static std::vector<const Unit *> pointersTo(ArrayRef<Unit> Units) {
  const auto Pointers = make_pointer_range(Units);
  return {Pointers.begin(), Pointers.end()};
}

std::vector<std::string> CrossFile::start(std::vector<Unit> Spare,
                                          std::vector<Unit> Unasked,
                                          bool Complete) {
  IsComplete = Complete;
  const size_t Spares = Spare.size();
  Others = std::move(Spare);
  append_range(Others, Unasked);
  OtherResults = Run.check(pointersTo(Others), {});

  StringSet<> Read;
  for (const UnitResult &Result : Results)
    for (const SourceFile &Source : Result.Sources)
      Read.insert(Source.Path);
  const std::vector<link::Share> All = shares();
  std::vector<link::Share> Wanted(All.begin(), All.begin() + Units.size());
  std::vector<Unit> Before = std::exchange(Others, {});
  std::vector<UnitResult> Theirs = std::exchange(OtherResults, {});
  std::vector<std::string> Callees;
  for (const auto [Index, Its] :
       enumerate(ArrayRef(All).drop_front(Wanted.size()))) {
    const bool Joins =
        Index < Spares
            ? Its.Faults && !Its.Faults->Reports.empty()
            : Theirs[Index].Problems.empty() &&
                  any_of(
                      Its.Blamed,
                      [&](StringRef File) { return Read.contains(File); });
    if (Joins && Index >= Spares)
      Callees.push_back(Before[Index].Cmd.File);
    (Joins ? Units : Others).push_back(std::move(Before[Index]));
    (Joins ? Results : OtherResults).push_back(std::move(Theirs[Index]));
    if (Joins)
      Wanted.push_back(Its);
  }
  recheck(Wanted, {});
  return Callees;
}

void CrossFile::update(const Overlay &Changes) {
  if (!isNeeded())
    return;
  std::vector<const Unit *> Stale;
  for (const auto &[Other, Result] : zip_equal(Others, OtherResults))
    if (any_of(Result.Sources, [&](const SourceFile &Source) {
          return Changes.count(Source.Path) != 0;
        }))
      Stale.push_back(&Other);
  for (auto &&[Other, Result] : zip_equal(Stale, Run.check(Stale, Changes)))
    OtherResults[Other - Others.data()] = std::move(Result);
  recheck(shares(), Changes);
}

static std::vector<link::Module> modulesOf(const link::Group &Whole,
                                           ArrayRef<UnitResult *> All) {
  std::vector<link::Module> Modules;
  for (const link::Group::Member &Each : Whole.Members)
    Modules.push_back(
        unpack<link::Module>(All[Each.Unit]->Part->Facts).value());
  return Modules;
}

static std::string describe(const link::Group &Whole,
                            ArrayRef<UnitResult *> All) {
  std::string Bytes = pack(Whole.IsClosed);
  for (const link::Group::Member &Each : Whole.Members)
    Bytes += pack(keyOf(All[Each.Unit]->Part->Facts), Each.Bindings);
  return Bytes;
}

std::vector<UnitResult *> CrossFile::allResults() {
  std::vector<UnitResult *> All;
  for (UnitResult &Result : concat<UnitResult>(Results, OtherResults))
    All.push_back(&Result);
  return All;
}

std::vector<link::Group> CrossFile::groups() {
  static const link::Interface Nothing;
  const std::vector<UnitResult *> All = allResults();
  std::vector<const link::Interface *> Names;
  bool Complete = IsComplete;
  for (const UnitResult &Result : make_pointee_range(All)) {
    Names.push_back(Result.Part ? &Result.Part->Names : &Nothing);
    // What a broken program defines is of no use to the other programs.
    Complete &= Result.Part &&
                (Result.Problems.empty() || Result.Part->Names.DefinesMain);
  }
  std::vector<StringRef> Targets;
  for (const Unit &Each : concat<const Unit>(Units, Others))
    Targets.push_back(Each.Cmd.Target);
  std::vector<link::Group> Groups = link::groupsOf(Names, Targets, Complete);
  erase_if(Groups, [&](const link::Group &Whole) {
    return Whole.Members.front().Unit >= Results.size();
  });
  for (link::Group &Whole : Groups)
    for (const link::Group::Member &Each : Whole.Members)
      Whole.IsClosed &= All[Each.Unit]->Problems.empty();
  return Groups;
}

void CrossFile::forEachProgram(
    function_ref<void(link::LinkedProgram &, ArrayRef<const Unit *>)> Visit) {
  std::vector<link::Group> Groups =
      isNeeded() ? groups() : std::vector<link::Group>();
  std::set<unsigned> Grouped;
  for (const link::Group &Whole : Groups)
    for (const link::Group::Member &Each : Whole.Members)
      Grouped.insert(Each.Unit);
  for (const auto [Number, Result] : enumerate(Results))
    if (Result.Part && Grouped.count(Number) == 0)
      Groups.push_back(
          {{{unsigned(Number)}},
           Result.Part->Names.DefinesMain && Result.Part->Names.Needs.empty()});
  for (const link::Group &Whole : Groups) {
    link::LinkedProgram Code(modulesOf(Whole, allResults()), Whole);
    Visit(Code,
          map_to_vector(Whole.Members,
                        [&](const link::Group::Member &Each) -> const Unit * {
                          return Each.Unit < Units.size() ? &Units[Each.Unit]
                                                          : nullptr;
                        }));
  }
}

std::vector<link::Share> CrossFile::shares() {
  const std::vector<UnitResult *> All = allResults();
  const std::vector<link::Group> Groups = groups();
  std::vector<link::Share> Dealt(All.size());
  Run.compute(
      "joining files",
      map_to_vector(
          Groups,
          [&](const link::Group &Whole) { return describe(Whole, All); }),
      [&](size_t I) {
        return pack(link::join(modulesOf(Groups[I], All), Groups[I]));
      },
      [&](size_t I, Expected<std::string> Bytes) {
        std::string Failure =
            "the flow through its program is too hard to follow";
        std::vector<link::Share> Shares(Groups[I].Members.size(),
                                        {{}, {}, {}, true});
        if (Bytes)
          Shares = unpack<std::vector<link::Share>>(*Bytes).value_or(Shares);
        else
          Failure = "joining it with its program failed: " +
                    toString(Bytes.takeError());
        for (const auto &[Member, Its] : zip_equal(Groups[I].Members, Shares))
          if (Its.IsUnfinished)
            All[Member.Unit]->Problems.emplace_back().Text = Failure;
          else
            Dealt[Member.Unit] = std::move(Its);
      });
  return Dealt;
}

/// The checks word and repair the findings, for which they need the AST again.
void CrossFile::recheck(ArrayRef<link::Share> Shares, const Overlay &Changes) {
  std::vector<Unit> Again;
  std::vector<UnitResult *> Places;
  for (const auto &[Subject, Result, Its] : zip(Units, Results, Shares))
    if (const std::string Import = Its.Faults ? pack(*Its.Faults) : "";
        Import != Result.Imported) {
      Again.emplace_back(Subject).Imported = Import;
      Places.push_back(&Result);
    }
  for (auto &&[Subject, Place, Result] :
       zip_equal(Again, Places, Run.check(pointersTo(Again), Changes))) {
    *Place = std::move(Result);
    Place->Imported = Subject.Imported;
  }
  for (auto &&[Result, Its] : zip(Results, Shares))
    if (!Its.Census.empty())
      Result.Census = Its.Census;
}

} // namespace thrust_tidy
