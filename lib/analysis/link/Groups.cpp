#include "lib/analysis/link/Groups.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace thrust_tidy::link {

namespace {

/// The units that define one name: anywhere, for one header, or in one target.
struct Definers {
  void add(unsigned Unit, bool IsMain) {
    (IsMain ? Mains : Libraries).push_back(Unit);
  }
  /// A program takes nothing from another program.
  size_t count(bool ForMain) const {
    return Libraries.size() + (ForMain ? 0 : Mains.size());
  }
  unsigned only() const { return Libraries.empty() ? Mains[0] : Libraries[0]; }

  llvm::SmallVector<unsigned, 1> Libraries, Mains;
};

} // namespace

static std::string withHeader(const Symbol &S) {
  return S.Name + '\n' + S.Header;
}

static std::string withTarget(const Symbol &S, llvm::StringRef Target) {
  return S.Name + "\n\n" + Target.str();
}

std::vector<Group> groupsOf(llvm::ArrayRef<const Interface *> Units,
                            llvm::ArrayRef<llvm::StringRef> Targets,
                            bool IsComplete) {
  llvm::StringMap<Definers> Index;
  for (const auto [Number, Unit] : llvm::enumerate(Units))
    for (const Symbol &S : Unit->Defines)
      for (const std::string &Key :
           {S.Name, withHeader(S), withTarget(S, Targets[Number])})
        Index[Key].add(Number, Unit->DefinesMain);

  llvm::IntEqClasses Tied(Units.size());
  std::vector<Group::Member> Members(Units.size());
  std::vector<bool> IsOpen(Units.size());
  llvm::StringSet<> Ambiguous;
  for (const auto [Number, Unit] : llvm::enumerate(Units))
    for (const Symbol &S : Unit->Needs) {
      const Definers *Found = &Index[S.Name];
      const size_t Count = Found->count(Unit->DefinesMain);
      if (Count > 1)
        Found = &Index[withHeader(S)];
      if (Count > 1 && Found->count(Unit->DefinesMain) != 1 &&
          !Targets[Number].empty())
        Found = &Index[withTarget(S, Targets[Number])];
      if (Found->count(Unit->DefinesMain) == 1) {
        Members[Number].Bindings.push_back({S.Name, Found->only()});
        Tied.join(Number, Found->only());
      } else if (Count > 1 || !IsComplete) {
        IsOpen[Number] = true;
        Ambiguous.insert(S.Name);
      }
    }

  Tied.compress();
  std::vector<Group> Groups(Tied.getNumClasses());
  std::vector<unsigned> Position(Units.size());
  for (const unsigned Number : llvm::seq<unsigned>(Units.size())) {
    Group &Whole = Groups[Tied[Number]];
    Position[Number] = Whole.Members.size();
    Whole.Members.push_back({Number, std::move(Members[Number].Bindings)});
    Whole.IsClosed |= Units[Number]->DefinesMain;
  }
  llvm::erase_if(Groups, [](const Group &G) { return G.Members.size() < 2; });
  for (Group &Whole : Groups)
    for (Group::Member &Each : Whole.Members) {
      Whole.IsClosed &=
          !IsOpen[Each.Unit] &&
          llvm::none_of(Units[Each.Unit]->Defines, [&](const Symbol &S) {
            return Ambiguous.contains(S.Name);
          });
      for (Group::Binding &Bound : Each.Bindings)
        Bound.Provider = Position[Bound.Provider];
    }
  return Groups;
}

} // namespace thrust_tidy::link
