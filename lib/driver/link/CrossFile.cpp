#include "lib/driver/link/CrossFile.h"
#include "lib/driver/cache/Formats.h"
#include "llvm/ADT/STLExtras.h"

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

void CrossFile::start(std::vector<Unit> Spare, std::vector<Unit> Unasked,
                      bool Complete) {
  IsComplete = Complete;
  const size_t Spares = Spare.size();
  Others = std::move(Spare);
  append_range(Others, Unasked);
  OtherResults = Run.check(pointersTo(Others), {});

  std::vector<std::string> All = imports();
  std::vector<std::string> Wanted(All.begin(), All.begin() + Units.size());
  const ArrayRef<std::string> Rest = ArrayRef(All).drop_front(Units.size());
  std::vector<Unit> Before = std::exchange(Others, {});
  std::vector<UnitResult> Theirs = std::exchange(OtherResults, {});
  for (const auto [Index, Import] : enumerate(Rest)) {
    const bool Joins = Index < Spares && !Import.empty();
    (Joins ? Units : Others).push_back(std::move(Before[Index]));
    (Joins ? Results : OtherResults).push_back(std::move(Theirs[Index]));
    if (Joins)
      Wanted.push_back(Import);
  }
  recheck(Wanted, {});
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
  recheck(imports(), Changes);
}

static std::string joinGroup(const link::Group &Whole,
                             ArrayRef<UnitResult *> All) {
  std::vector<link::Module> Modules;
  for (const link::Group::Member &Each : Whole.Members)
    Modules.push_back(
        unpack<link::Module>(All[Each.Unit]->Part->Facts).value());
  return pack(link::join(std::move(Modules), Whole));
}

static std::string describe(const link::Group &Whole,
                            ArrayRef<UnitResult *> All) {
  std::string Bytes = pack(Whole.IsClosed);
  for (const link::Group::Member &Each : Whole.Members)
    Bytes += pack(keyOf(All[Each.Unit]->Part->Facts), Each.Bindings);
  return Bytes;
}

std::vector<std::string> CrossFile::imports() {
  static const link::Interface Nothing;
  std::vector<UnitResult *> All;
  std::vector<const link::Interface *> Names;
  bool Complete = IsComplete;
  for (UnitResult &Result : concat<UnitResult>(Results, OtherResults)) {
    All.push_back(&Result);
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
  std::vector<std::string> Descriptions;
  for (link::Group &Whole : Groups) {
    for (const link::Group::Member &Each : Whole.Members)
      Whole.IsClosed &= All[Each.Unit]->Problems.empty();
    Descriptions.push_back(describe(Whole, All));
  }

  std::vector<std::string> Imports(All.size());
  Run.compute(
      "joining files", Descriptions,
      [&](size_t I) { return joinGroup(Groups[I], All); },
      [&](size_t I, Expected<std::string> Bytes) {
        std::string Failure =
            "the flow through its program is too hard to follow";
        std::vector<link::Share> Shares(Groups[I].Members.size(), {{}, true});
        if (Bytes)
          Shares = unpack<std::vector<link::Share>>(*Bytes).value_or(Shares);
        else
          Failure = "joining it with its program failed: " +
                    toString(Bytes.takeError());
        for (const auto &[Member, Its] : zip_equal(Groups[I].Members, Shares))
          if (Its.IsUnfinished)
            All[Member.Unit]->Problems.emplace_back().Text = Failure;
          else if (!Its.Faults.Reports.empty())
            Imports[Member.Unit] = pack(Its.Faults);
      });
  return Imports;
}

/// The checks word and repair the findings, for which they need the AST again.
void CrossFile::recheck(ArrayRef<std::string> Imports, const Overlay &Changes) {
  std::vector<Unit> Again;
  std::vector<UnitResult *> Places;
  for (const auto &[Subject, Result, Import] : zip(Units, Results, Imports))
    if (Import != Result.Imported) {
      Again.emplace_back(Subject).Imported = Import;
      Places.push_back(&Result);
    }
  for (auto &&[Subject, Place, Result] :
       zip_equal(Again, Places, Run.check(pointersTo(Again), Changes))) {
    *Place = std::move(Result);
    Place->Imported = Subject.Imported;
  }
}

} // namespace thrust_tidy
