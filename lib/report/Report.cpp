#include "lib/report/Report.h"
#include "lib/report/Annotations.h"
#include "lib/report/Html.h"
#include "lib/report/Json.h"
#include "lib/report/Sarif.h"
#include "lib/report/Statistics.h"
#include "lib/report/Terminal.h"
#include "lib/report/Text.h"

namespace thrust_tidy {

void printReport(llvm::raw_ostream &OS, const Report &Whole, Format Chosen) {
  switch (Chosen) {
  case Format::Text:
    for (const Finding &Found : Whole.Findings)
      printFinding(OS, Found);
    return;
  case Format::Pretty:
    printTerminal(OS, Whole);
    [[fallthrough]];
  case Format::Statistics:
    return printStatistics(OS, Whole);
  case Format::Html:
    return printHtml(OS, Whole);
  case Format::Json:
    return printJson(OS, Whole);
  case Format::Sarif:
    return printSarif(OS, Whole);
  case Format::GitHub:
    return printGitHub(OS, Whole);
  case Format::GitLab:
    return printGitLab(OS, Whole);
  }
}

} // namespace thrust_tidy
