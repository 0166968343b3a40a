// Puts the report into page.html as JSON. The page's script makes text nodes of
// it, and never markup.

#include "lib/report/Html.h"
#include "lib/report/Path.h"
#include "lib/report/Span.h"
#include "lib/report/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace thrust_tidy {

namespace {

class HtmlWriter {
public:
  explicit HtmlWriter(const Report &Whole) : Whole(Whole) {}

  json::Object data();

private:
  struct Lines {
    std::unique_ptr<MemoryBuffer> Text;
    SmallVector<StringRef, 0> Each;
  };

  std::string nameOf(StringRef File) const {
    return printable(pathFrom(Whole.Root, File));
  }
  ArrayRef<StringRef> linesIn(StringRef File);
  json::Object placeOf(const Message &Said, StringRef Text);
  json::Array changesOf(const Finding &Found) const;
  json::Object findingOf(const Finding &Found);

  const Report &Whole;
  StringMap<Lines> Sources;
};

} // namespace

static constexpr StringLiteral HtmlPage =
#include "Page.inc"
    ;

ArrayRef<StringRef> HtmlWriter::linesIn(StringRef File) {
  const auto [Entry, IsNew] = Sources.try_emplace(File);
  Lines &Source = Entry->second;
  if (IsNew)
    if (auto Buffer = MemoryBuffer::getFile(File)) {
      Source.Text = std::move(*Buffer);
      Source.Text->getBuffer().rtrim("\r\n").split(Source.Each, '\n');
    }
  return Source.Each;
}

json::Object HtmlWriter::placeOf(const Message &Said, StringRef Text) {
  constexpr size_t Context = 2, LongestLine = 400;
  json::Object Place{{"text", printable(Text)}};
  if (Said.Line == 0)
    return Place;
  Place["file"] = nameOf(Said.At.File);
  Place["line"] = Said.Line;
  Place["column"] = Said.Column;
  if (Said.Excerpt.empty())
    return Place;
  const MarkedLine Parts = markedLineOf(Said);
  Place["code"] = json::Array{Parts.Before, Parts.Marked, Parts.After};
  // A fix may have changed the file since it was read.
  const ArrayRef<StringRef> All = linesIn(Said.At.File);
  if (Said.Line > All.size() || All[Said.Line - 1].rtrim('\r') != Said.Excerpt)
    return Place;
  const auto Quoted = [](ArrayRef<StringRef> Some) {
    return json::Array(map_range(Some, [](StringRef Line) {
      return printable(Line.rtrim('\r').take_front(LongestLine));
    }));
  };
  Place["above"] = Quoted(All.take_front(Said.Line - 1).take_back(Context));
  Place["below"] = Quoted(All.drop_front(Said.Line).take_front(Context));
  return Place;
}

json::Array HtmlWriter::changesOf(const Finding &Found) const {
  json::Array Changes;
  for (const FileChange &Change : Found.Preview) {
    json::Array Rows;
    for (const ChangedLine &Each : Change.Lines)
      Rows.push_back(json::Array{std::string(1, Each.Mark), Each.Number,
                                 printable(Each.Text)});
    Changes.push_back(json::Object{{"file", nameOf(Change.File)},
                                   {"isNew", Change.IsNew},
                                   {"lines", std::move(Rows)}});
  }
  return Changes;
}

json::Object HtmlWriter::findingOf(const Finding &Found) {
  const FindingPath Way = pathOf(Found);
  json::Array Steps;
  for (const PathStep &Step : Way.Steps) {
    json::Object Place = placeOf(*Step.Place, Step.Text);
    Place["isWarning"] = Step.IsWarning;
    Place["lane"] = Step.Lane;
    Steps.push_back(std::move(Place));
  }
  const Repair &Fix = Found.Fix;
  json::Object Result{{"id", Found.Fingerprint},
                      {"check", Found.Check},
                      {"message", printable(Found.Head.Text)},
                      {"file", nameOf(Found.Head.At.File)},
                      {"line", Found.Head.Line},
                      {"advisory", Found.Advisory},
                      {"steps", std::move(Steps)},
                      {"advice", printable(Fix.Advice)},
                      {"refusal", printable(Fix.Refusal)},
                      {"fix", Fix.Edits.empty()           ? ""
                              : Fix.Level == Safety::Safe ? "safe"
                                                          : "unsafe"},
                      {"changes", changesOf(Found)}};
  if (Way.hasLanes()) {
    Result["lanes"] = json::Array(map_range(Way.Lanes, printable));
    Result["gap"] = printable(Way.Gap);
  }
  return Result;
}

json::Object HtmlWriter::data() {
  json::Array Findings;
  json::Object Pages;
  for (const Finding &Found : Whole.Findings) {
    if (Found.Fixed)
      continue;
    Findings.push_back(findingOf(Found));
    for (const Rule &Check : Whole.Rules)
      if (Check.Name == Found.Check)
        Pages[Check.Name] = Check.Page;
  }
  json::Array Failures;
  for (const ArrayRef<const Failure *> Group :
       groupFailures(Whole.Totals.Failures)) {
    const Message &Reason = Group.front()->Reason;
    json::Object Place = placeOf(Reason, Reason.Text);
    Place["files"] = json::Array(map_range(
        Group, [&](const Failure *Each) { return nameOf(Each->File); }));
    Failures.push_back(std::move(Place));
  }
  json::Array LeftOut;
  for (const Omission &Each : Whole.Totals.LeftOut)
    LeftOut.push_back(json::Array{nameOf(Each.File), printable(Each.Reason)});
  return json::Object{{"project", printable(sys::path::filename(Whole.Root))},
                      {"version", Whole.ToolVersion},
                      {"summary", summaryLine(Whole.Totals)},
                      {"findings", std::move(Findings)},
                      {"pages", std::move(Pages)},
                      {"failures", std::move(Failures)},
                      {"leftOut", std::move(LeftOut)}};
}

void printHtml(raw_ostream &OS, const Report &Whole) {
  const auto [Before, After] = HtmlPage.split("REPORT_DATA");
  std::string Data;
  raw_string_ostream(Data) << json::Value(HtmlWriter(Whole).data());
  // Only a '<' can end the element that holds the data.
  OS << Before << join(split(Data, '<'), "\\u003c") << After;
}

} // namespace thrust_tidy
