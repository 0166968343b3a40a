#include "lib/driver/repair/Merge.h"
#include "lib/driver/repair/Edits.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

using namespace llvm;

namespace thrust_tidy {

void refuse(Repair &Fix, const std::string &Reason) {
  if (Fix.Refusal.empty())
    Fix.Refusal = Reason;
  Fix.Edits.clear();
  Fix.NewFiles.clear();
}

void combine(Repair &Into, const Repair &Other) {
  if (Into.Shared && Other.Shared) {
    append_range(Into.Shared->Mentions, Other.Shared->Mentions);
    Into.Shared->HasDefinition |= Other.Shared->HasDefinition;
  } else if (Other.Shared) {
    Into.Shared = Other.Shared;
  }
  if (!Into.Refusal.empty() || !Other.Refusal.empty())
    return refuse(Into, Other.Refusal);
  // One unit may need an #include that another has.
  const bool Agree =
      Into.Shared || (Into.Edits.empty() == Other.Edits.empty() &&
                      (missingEdits(Into.Edits, Other.Edits).empty() ||
                       missingEdits(Other.Edits, Into.Edits).empty()));
  if (!Agree || !mergeEdits(Into.Edits, Other.Edits))
    return refuse(Into, "the files that use this code need different edits");
  append_range(Into.NewFiles, Other.NewFiles);
  Into.Level = std::max(Into.Level, Other.Level);
}

std::set<std::string> filesOf(const Finding &Found) {
  std::set<std::string> Files{Found.Head.At.File};
  for (const Edit &Change : Found.Fix.Edits)
    Files.insert(Change.At.File);
  if (Found.Fix.Shared)
    for (const FileOffset &Mention : Found.Fix.Shared->Mentions)
      Files.insert(Mention.File);
  return Files;
}

bool sharesFile(const Finding &A, const Finding &B) {
  const std::set<std::string> Files = filesOf(A);
  return any_of(filesOf(B),
                [&](const std::string &File) { return Files.count(File); });
}

bool absorb(Finding &First, const Finding &Next) {
  if (First.Use.File.empty() || Next.Use.File.empty() ||
      First.Check != Next.Check || First.Head.At.File != Next.Head.At.File ||
      First.Head.At.Offset != Next.Head.At.Offset || !First.Fix.Edits.empty() ||
      !Next.Fix.Edits.empty() || First.Fixed != Next.Fixed)
    return false;
  for (const Message &Note : Next.Notes)
    if (Note.At.File == Next.Use.File && Note.At.Offset == Next.Use.Offset)
      First.Notes.push_back(Note);
  return true;
}

static auto placeOf(const Finding &Found) {
  return std::tie(Found.Head.At.File, Found.Head.At.Offset, Found.Check,
                  Found.Head.Text, Found.Use.File, Found.Use.Offset);
}

/// Which of the findings of one identity \p Next repeats, if any. Separate
/// programs can use one name for different things.
static Finding *twinOf(const Finding &Next, ArrayRef<Finding *> Candidates) {
  for (Finding *Earlier : Candidates)
    if (sharesFile(*Earlier, Next))
      return Earlier;
  return Next.Secondary && Candidates.size() == 1 ? Candidates.front()
                                                  : nullptr;
}

std::vector<Finding> mergeFindings(ArrayRef<UnitResult> Results) {
  std::vector<Finding> All;
  for (const UnitResult &Result : Results)
    append_range(All, Result.Findings);
  stable_sort(All, [](const Finding &A, const Finding &B) {
    return std::pair(A.Secondary, placeOf(A)) <
           std::pair(B.Secondary, placeOf(B));
  });
  std::vector<Finding *> Kept;
  std::map<decltype(placeOf(All.front())), Finding *> ByPlace;
  std::map<std::pair<StringRef, StringRef>, std::vector<Finding *>> ByIdentity;
  for (Finding &Next : All) {
    Finding *&Twin = ByPlace[placeOf(Next)];
    std::vector<Finding *> &Namesakes = ByIdentity[{Next.Check, Next.Identity}];
    if (!Twin && !Next.Identity.empty())
      Twin = twinOf(Next, Namesakes);
    if (Twin) {
      combine(Twin->Fix, Next.Fix);
      continue;
    }
    Twin = &Next;
    Namesakes.push_back(&Next);
    Kept.push_back(&Next);
  }
  stable_sort(Kept, [](const Finding *A, const Finding *B) {
    return placeOf(*A) < placeOf(*B);
  });
  std::vector<Finding> Merged;
  append_range(Merged, make_pointee_range(Kept));
  return Merged;
}

} // namespace thrust_tidy
