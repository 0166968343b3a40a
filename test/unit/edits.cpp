// RUN: rm -rf %t && mkdir %t && ./edits %t

#include "lib/driver/repair/Edits.h"
#include "lib/driver/repair/Commit.h"
#include "lib/report/Patch.h"
#include "test/unit/Property.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace thrust_tidy;

/// Builds the expected text directly, and deals its edits to several repairs.
static void mergedEditsGiveTheWholeChange(Trial Random) {
  std::string Old;
  std::string New;
  std::vector<std::vector<Edit>> Repairs(3);
  for (unsigned Left = Random.below(8); Left != 0; --Left) {
    const std::string Kept = "." + Random.text("ab\n", 3);
    const std::string Removed = Random.text("cd\n", 3);
    const Edit Change{{"file", unsigned(Old.size() + Kept.size())},
                      unsigned(Removed.size()),
                      Random.text("EF\n", 3)};
    Old += Kept + Removed;
    New += Kept + Change.Text;
    const unsigned Takers = 1 + Random.below(7);
    for (unsigned I = 0; I < Repairs.size(); ++I)
      if (Takers & (1U << I))
        Repairs[I].insert(Repairs[I].begin() +
                              Random.below(Repairs[I].size() + 1),
                          Change);
  }
  std::vector<Edit> All;
  for (const std::vector<Edit> &Edits : Repairs)
    EXPECT(Random, mergeEdits(All, Edits));
  Overlay Files{{"file", Old}};
  applyEdits(All, Files);
  EXPECT(Random, Files["file"] == New);

  const auto Wide = find_if(All, [](const Edit &E) { return E.Length > 1; });
  if (Wide == All.end())
    return;
  const size_t Count = All.size();
  const Edit Inside{{"file", Wide->At.Offset + 1}, Random.below(2), "G"};
  const Edit Elsewhere{{"other", 0}, 0, "H"};
  EXPECT(Random, !mergeEdits(All, {Elsewhere, Inside}) && All.size() == Count);
}

static void insertionsKeepOrderAndNumber(Trial Check) {
  const Edit Close{{"file", 1}, 0, ")"};
  std::vector<Edit> All;
  mergeEdits(All, {Edit{{"file", 1}, 1, "c"}, Close, Close});
  mergeEdits(All, {Close, Edit{{"file", 1}, 0, ";"}});
  Overlay Files{{"file", "ab"}};
  applyEdits(All, Files);
  EXPECT(Check, Files["file"] == "a));c");
}

static void gitAppliesEveryPatch(const std::string &Folder) {
  Overlay Expected;
  std::string Patch;
  raw_string_ostream OS(Patch);
  for (unsigned Seed = 0; Seed < 200; ++Seed) {
    Trial Random(Seed);
    const std::string Name = std::to_string(Seed) + Random.text(" \"\xC3x", 2);
    const std::string Old = Random.text("ab\r\n\n\n", 60);
    std::string New = Old;
    for (unsigned Left = 1 + Random.below(3); Left != 0; --Left)
      New.replace(Random.below(New.size() + 1), Random.below(5),
                  "c" + Random.text("a\n", 4));
    cantFail(writeFile(joinPath(Folder, Name), Old));
    printPatch(OS, Name, Old, New);
    Expected[joinPath(Folder, Name)] = New;
  }
  cantFail(writeFile(Folder + "/patch", Patch));
  const Trial Check(0);
  EXPECT(Check, sys::ExecuteAndWait(*sys::findProgramByName("git"),
                                    {"git", "-C", Folder, "apply",
                                     "--whitespace=nowarn", "patch"}) == 0);
  for (const auto &[File, Text] : Expected)
    EXPECT(Check, readFileOrEmpty(File) == Text);
}

static void aFileThatChangedStopsTheCommit(const std::string &Folder) {
  const std::string First = Folder + "/first";
  const std::string Second = Folder + "/second";
  cantFail(writeFile(First, "old"));
  cantFail(writeFile(Second, "edited meanwhile"));
  const Trial Check(0);
  EXPECT(Check, errorToBool(commit({{First, "old"}, {Second, "old"}},
                                   {{First, "new"}, {Second, "new"}})));
  EXPECT(Check, readFileOrEmpty(First) == "old");
  EXPECT(Check, readFileOrEmpty(Second) == "edited meanwhile");
  EXPECT(Check, listFolder(Folder).size() == 2);
}

int main(int /*Count*/, char **Arguments) {
  for (unsigned Seed = 0; Seed < 2000; ++Seed)
    mergedEditsGiveTheWholeChange(Trial(Seed));
  insertionsKeepOrderAndNumber(Trial(0));
  gitAppliesEveryPatch(joinPath(Arguments[1], "patches"));
  aFileThatChangedStopsTheCommit(joinPath(Arguments[1], "commit"));
}
