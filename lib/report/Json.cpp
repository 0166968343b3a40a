#include "lib/report/Json.h"
#include "lib/report/Escape.h"
#include "lib/report/Text.h"

using namespace llvm;

namespace thrust_tidy {

/// Goes up when a field goes away or changes its meaning.
static constexpr int FormatVersion = 1;

static json::Object messageOf(const Message &Said, StringRef Root) {
  json::Object Result{{"message", jsonText(Said.Text)}};
  if (Said.Line != 0) {
    Result["file"] = jsonText(pathFrom(Root, Said.At.File));
    Result["line"] = Said.Line;
    Result["column"] = Said.Column;
  }
  return Result;
}

static json::Array messagesOf(ArrayRef<Message> Messages, StringRef Root) {
  json::Array Result;
  for (const Message &Said : Messages)
    Result.push_back(messageOf(Said, Root));
  return Result;
}

static json::Object fixOf(const Repair &Fix, StringRef Root) {
  json::Array Edits;
  for (const Edit &Each : Fix.Edits)
    Edits.push_back(
        json::Object{{"file", jsonText(pathFrom(Root, Each.At.File))},
                     {"offset", Each.At.Offset},
                     {"length", Each.Length},
                     {"text", jsonText(Each.Text)}});
  json::Array NewFiles;
  for (const NewFile &Added : Fix.NewFiles)
    NewFiles.push_back(
        json::Object{{"file", jsonText(pathFrom(Root, Added.Path))},
                     {"text", jsonText(Added.Contents)}});
  return json::Object{{"safe", Fix.Level == Safety::Safe},
                      {"edits", std::move(Edits)},
                      {"newFiles", std::move(NewFiles)}};
}

static json::Object findingOf(const Finding &Found, StringRef Root) {
  json::Object Result = messageOf(Found.Head, Root);
  Result["check"] = Found.Check;
  Result["advisory"] = Found.Advisory;
  Result["fixed"] = Found.Fixed;
  Result["fingerprint"] = Found.Fingerprint;
  Result["notes"] = messagesOf(Found.Notes, Root);
  if (!Found.Fix.Advice.empty())
    Result["advice"] = jsonText(Found.Fix.Advice);
  if (!Found.Fix.Refusal.empty())
    Result["noFixBecause"] = jsonText(Found.Fix.Refusal);
  if (!Found.Fixed && !Found.Fix.Edits.empty())
    Result["fix"] = fixOf(Found.Fix, Root);
  return Result;
}

void printJson(raw_ostream &OS, const Report &Whole) {
  json::Array Findings;
  for (const Finding &Found : Whole.Findings)
    Findings.push_back(findingOf(Found, Whole.Root));
  json::Array Failures;
  for (const Failure &Failed : Whole.Totals.Failures)
    Failures.push_back(
        json::Object{{"file", jsonText(pathFrom(Whole.Root, Failed.File))},
                     {"reason", messageOf(Failed.Reason, Whole.Root)}});
  json::Array LeftOut;
  for (const Omission &Each : Whole.Totals.LeftOut)
    LeftOut.push_back(
        json::Object{{"file", jsonText(pathFrom(Whole.Root, Each.File))},
                     {"reason", jsonText(Each.Reason)}});
  printDocument(OS, json::Object{{"version", FormatVersion},
                                 {"toolVersion", Whole.ToolVersion},
                                 {"root", jsonText(Whole.Root)},
                                 {"files", Whole.Totals.Files},
                                 {"findings", std::move(Findings)},
                                 {"notFullyAnalysed", std::move(Failures)},
                                 {"leftOut", std::move(LeftOut)},
                                 {"baselined", Whole.Totals.Baselined},
                                 {"deviceUses", Whole.Totals.Share.Uses},
                                 {"knownDeviceUses", Whole.Totals.Share.Known},
                                 {"staleEntries",
                                  messagesOf(Whole.Totals.Stale, Whole.Root)}});
}

} // namespace thrust_tidy
