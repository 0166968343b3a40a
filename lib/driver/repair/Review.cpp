#include "lib/driver/repair/Review.h"
#include "lib/driver/repair/Commit.h"
#include "lib/driver/repair/Merge.h"
#include "lib/driver/repair/ProjectSearch.h"
#include "lib/report/Text.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace thrust_tidy {

void Review::withdraw(const FixGroup &Group, const std::string &Reason) {
  for (const size_t Member : Group.Members)
    refuse(Findings[Member].Fix, Reason);
}

static void join(FixGroup &Into, const FixGroup &Other) {
  append_range(Into.Members, Other.Members);
  combine(Into.Change, Other.Change);
}

/// Splits the findings of one key by program: each has its own definition.
static std::vector<FixGroup> groupsOfKey(ArrayRef<size_t> Members,
                                         ArrayRef<Finding> Findings) {
  std::vector<FixGroup> Groups;
  for (const size_t Member : Members) {
    const auto Linked = find_if(Groups, [&](const FixGroup &Group) {
      return any_of(Group.Members, [&](size_t Other) {
        return sharesFile(Findings[Member], Findings[Other]);
      });
    });
    const FixGroup Alone{{Member}, Findings[Member].Fix};
    if (Linked == Groups.end())
      Groups.push_back(Alone);
    else
      join(*Linked, Alone);
  }
  if (count_if(Groups, [](const FixGroup &Group) {
        return Group.Change.Shared->HasDefinition;
      }) == 1)
    for (; Groups.size() > 1; Groups.pop_back())
      join(Groups.front(), Groups.back());
  return Groups;
}

static std::vector<FixGroup> groupsOf(ArrayRef<Finding> Findings) {
  std::vector<FixGroup> Groups;
  std::map<StringRef, std::vector<size_t>> ByKey;
  for (const auto &[Index, Found] : enumerate(Findings))
    if (Found.Fix.Shared)
      ByKey[Found.Fix.Shared->Key].push_back(Index);
    else if (!Found.Fix.Edits.empty())
      Groups.push_back({{Index}, Found.Fix});
  for (const std::vector<size_t> &Members : make_second_range(ByKey))
    append_range(Groups, groupsOfKey(Members, Findings));
  sort(Groups, [](const FixGroup &A, const FixGroup &B) {
    return A.Members.front() < B.Members.front();
  });
  return Groups;
}

/// Why the project does not allow \p Change; empty if it does.
static std::string objectionTo(const Repair &Change, Plan &Planned,
                               const Overlay &Changes) {
  for (const Edit &Each : Change.Edits) {
    const std::string Name = "'" + shortPath(Each.At.File) + "'";
    std::string Why = Planned.project().protectionOf(Each.At.File);
    if (Why.empty() && Changes.count(Each.At.File) == 0)
      Why = obstacleToWriting(Each.At.File);
    if (!Why.empty())
      return Name + " is " + Why;
  }
  for (const NewFile &Added : Change.NewFiles)
    if (const std::string Why =
            Planned.project().protectionOf(realPath(Added.Path));
        !Why.empty() && !sys::fs::exists(Added.Path))
      return "'" + shortPath(Added.Path) + "' would be " + Why;
  if (!Change.Shared || Change.Shared->Name.empty())
    return "";
  const std::string Name = "'" + Change.Shared->Name + "'";
  if (!Change.Shared->HasDefinition)
    return "the definition of " + Name + " was not analysed";
  const std::string Other = findUnaccounted(*Change.Shared, Planned, Changes);
  return Other.empty() ? ""
                       : "a use of " + Name + " in '" + shortPath(Other) +
                             "' was not analysed";
}

Review review(ArrayRef<UnitResult> Results, Plan &Planned,
              const Overlay &Changes) {
  Review Out{mergeFindings(Results)};
  for (Finding &Found : Out.Findings)
    Found.Suppressed |= !Planned.project().shows(Found);
  for (FixGroup &Group : groupsOf(Out.Findings)) {
    std::string Reason = Group.Change.Refusal;
    if (Reason.empty() && any_of(Group.Members, [&](size_t Member) {
          return Out.Findings[Member].Suppressed;
        }))
      Reason = "another finding that it must repair is suppressed";
    if (Reason.empty() && !Group.Change.Edits.empty())
      Reason = objectionTo(Group.Change, Planned, Changes);
    if (!Reason.empty()) {
      Out.withdraw(Group, Reason);
    } else if (!Group.Change.Edits.empty()) {
      for (const size_t Member : Group.Members)
        Out.Findings[Member].Fix.Level = Group.Change.Level;
      Out.Fixes.push_back(std::move(Group));
    }
  }
  return Out;
}

} // namespace thrust_tidy
