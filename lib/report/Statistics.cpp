#include "lib/report/Statistics.h"
#include "lib/report/Text.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace thrust_tidy {

namespace {

struct Tally {
  size_t Findings = 0;
  size_t Safe = 0;
  size_t Unsafe = 0;
};

} // namespace

static void printNextSteps(raw_ostream &OS, const Report &Whole,
                           const Tally &All, StringRef Commonest) {
  constexpr size_t TooManyToScroll = 10;
  std::vector<std::pair<std::string, std::string>> Steps;
  if (All.Safe != 0)
    Steps.emplace_back("--fix", "repair " + counted(All.Safe, "finding"));
  if (All.Unsafe != 0)
    Steps.emplace_back("--diff --unsafe-fixes",
                       "review " + counted(All.Unsafe, "unsafe fix"));
  Steps.emplace_back("--explain=" + Commonest.str(), "read about that check");
  if (All.Findings >= TooManyToScroll)
    Steps.emplace_back("--format=html --output=report.html",
                       "browse the findings");
  if (All.Findings >= TooManyToScroll && Whole.Totals.Baselined == 0)
    Steps.emplace_back("--init", "accept them, and fail only on new ones");
  size_t Widest = 0;
  for (const std::string &Options : make_first_range(Steps))
    Widest = std::max(Widest, Options.size());
  OS << "\nRun it again with\n";
  for (const auto &[Options, Purpose] : Steps) {
    WithColor(OS, raw_ostream::CYAN, /*Bold=*/true) << "  " << Options;
    OS.indent(Widest - Options.size()) << "  to " << Purpose << '\n';
  }
  OS << '\n';
}

void printStatistics(raw_ostream &OS, const Report &Whole) {
  MapVector<StringRef, Tally> ByCheck;
  Tally All;
  for (const Finding &Found : Whole.Findings) {
    if (Found.Fixed)
      continue;
    for (Tally *Counts : {&ByCheck[Found.Check], &All}) {
      ++Counts->Findings;
      if (!Found.Fix.Edits.empty())
        ++(Found.Fix.Level == Safety::Safe ? Counts->Safe : Counts->Unsafe);
    }
  }
  auto Rows = ByCheck.takeVector();
  if (Rows.empty())
    return;
  sort(Rows, [](const auto &A, const auto &B) {
    return std::tie(B.second.Findings, A.first) <
           std::tie(A.second.Findings, B.first);
  });
  WithColor(OS, raw_ostream::SAVEDCOLOR, /*Bold=*/true)
      << "findings  safe fixes  unsafe fixes  check";
  OS << '\n';
  for (const auto &[Check, Counts] : Rows)
    OS << formatv("{0,8}  {1,10}  {2,12}  {3}\n", Counts.Findings, Counts.Safe,
                  Counts.Unsafe, Check);
  printNextSteps(OS, Whole, All, Rows.front().first);
}

} // namespace thrust_tidy
