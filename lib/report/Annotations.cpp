#include "lib/report/Annotations.h"
#include "lib/report/Escape.h"
#include "lib/report/Text.h"
#include "lib/report/Warning.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace thrust_tidy {

namespace {

enum class Weight : std::uint8_t { Notice, Advisory, Failing };

/// Some lines of text on one place.
struct Annotation {
  Weight Level;
  StringRef Title;
  /// Its file is always set.
  Message Head;
  std::vector<std::string> Details;
  std::string Fingerprint;
};

} // namespace

static std::string placeOf(const Message &Said, StringRef Root) {
  if (Said.Line == 0)
    return "";
  return formatv("{0}:{1}:{2}: ", pathFrom(Root, Said.At.File), Said.Line,
                 Said.Column);
}

static std::vector<Annotation> annotationsOf(const Report &Whole) {
  std::vector<Annotation> All;
  for (const Finding &Found : Whole.Findings) {
    if (Found.Fixed)
      continue;
    std::vector<std::string> Details;
    for (const Message &Said : Found.Notes)
      Details.push_back(placeOf(Said, Whole.Root) + "note: " + Said.Text);
    if (!Found.Fix.Advice.empty())
      Details.push_back(describe(Found.Fix));
    All.push_back({Found.Advisory ? Weight::Advisory : Weight::Failing,
                   Found.Check, Found.Head, Details, Found.Fingerprint});
  }
  for (const Failure &Failed : Whole.Totals.Failures) {
    Message Head{{Failed.File}, 1, 1};
    Head.Text = "not fully analysed: " + placeOf(Failed.Reason, Whole.Root) +
                Failed.Reason.Text;
    All.push_back({Whole.AllowPartial ? Weight::Advisory : Weight::Failing,
                   "not-fully-analysed",
                   Head,
                   {},
                   fingerprintOf(pathFrom(Whole.Root, Failed.File))});
  }
  for (const Message &Entry : Whole.Totals.Stale)
    All.push_back({Weight::Notice,
                   "stale-baseline-entry",
                   Entry,
                   {},
                   fingerprintOf(Twine(Entry.Line) + Entry.Text)});
  return All;
}

static std::string commandData(StringRef Text) {
  return percentEncoded(printable(Text), [](char) { return false; });
}

static std::string commandProperty(StringRef Text) {
  return percentEncoded(printable(Text),
                        [](char Byte) { return Byte == ':' || Byte == ','; });
}

void printGitHub(raw_ostream &OS, const Report &Whole) {
  static constexpr StringLiteral Commands[] = {"notice", "warning", "error"};
  for (const Annotation &Each : annotationsOf(Whole)) {
    // The log shows the text alone, so that repeats the place.
    OS << "::" << Commands[static_cast<size_t>(Each.Level)]
       << " file=" << commandProperty(pathFrom(Whole.Root, Each.Head.At.File))
       << ",line=" << Each.Head.Line << ",col=" << Each.Head.Column
       << ",title=" << Each.Title
       << "::" << commandData(placeOf(Each.Head, Whole.Root) + Each.Head.Text);
    for (const std::string &Detail : Each.Details)
      OS << "%0A" << commandData(Detail);
    OS << '\n';
  }
}

void printGitLab(raw_ostream &OS, const Report &Whole) {
  static constexpr StringLiteral Severities[] = {"info", "minor", "major"};
  json::Array Issues;
  for (const Annotation &Each : annotationsOf(Whole))
    Issues.push_back(json::Object{
        {"check_name", Each.Title},
        {"description", printable(Each.Head.Text)},
        {"severity", Severities[static_cast<size_t>(Each.Level)]},
        {"fingerprint", Each.Fingerprint},
        {"location",
         json::Object{
             {"path", jsonText(pathFrom(Whole.Root, Each.Head.At.File))},
             {"lines", json::Object{{"begin", Each.Head.Line}}}}}});
  printDocument(OS, std::move(Issues));
}

} // namespace thrust_tidy
