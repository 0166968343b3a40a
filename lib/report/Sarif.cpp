#include "lib/report/Sarif.h"
#include "lib/report/Escape.h"
#include "lib/report/Path.h"
#include "lib/report/Text.h"
#include "lib/report/Warning.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"
#include <map>

using namespace llvm;
using json::Array;
using json::Object;

namespace thrust_tidy {

namespace {

struct SourceText {
  std::string Bytes;
  std::vector<size_t> LineStarts{0};
};

class SarifWriter {
public:
  explicit SarifWriter(const Report &Whole) : Whole(Whole) {}

  Object run();

private:
  Object artifactOf(StringRef File) const;
  std::pair<size_t, size_t> positionOf(StringRef File, size_t Offset);
  Object locationOf(const Message &Said);
  Object flowOf(const Finding &Found);
  Object fixOf(const Repair &Fix);
  Object resultOf(const Finding &Found);
  Object invocation();

  const Report &Whole;
  StringMap<SourceText> Texts;
};

} // namespace

static constexpr StringLiteral RootName = "%SRCROOT%";

static std::string uriOf(StringRef Path) {
  return (Path.starts_with("/") ? "file://" : "") +
         percentEncoded(Path, [](char Byte) {
           return !isAlnum(Byte) && !StringRef("/-._~").contains(Byte);
         });
}

/// In a message, "{0}" would be a placeholder and "[a](b)" a link.
static Object messageOf(StringRef Text) {
  std::string Plain;
  for (const char Byte : printable(Text)) {
    if (Byte == '(' && StringRef(Plain).ends_with("]"))
      Plain += ' ';
    Plain.append(Byte == '{' || Byte == '}' ? 2 : 1, Byte);
  }
  return Object{{"text", Plain}};
}

static Object ruleOf(const Rule &Check) {
  const StringRef Opening =
      Check.Page.split("## What it does\n\n").second.split("\n\n").first;
  const std::string Paragraph =
      Opening.empty() ? Check.Name : join(split(Opening, '\n'), " ");
  const StringRef Sentence = StringRef(Paragraph).split(". ").first;
  return Object{
      {"id", Check.Name},
      {"shortDescription", messageOf(Sentence.rtrim(".:").str() + ".")},
      {"fullDescription", messageOf(Paragraph)},
      {"helpUri", StringRef(Check.Address).starts_with("/")
                      ? uriOf(Check.Address)
                      : Check.Address},
      {"help", Object{{"text", Check.Page}, {"markdown", Check.Page}}}};
}

Object SarifWriter::artifactOf(StringRef File) const {
  const StringRef Path = pathFrom(Whole.Root, File);
  Object Artifact{{"uri", uriOf(Path)}};
  if (Path != File)
    Artifact["uriBaseId"] = RootName;
  return Artifact;
}

/// The line, and the column in characters where Clang counts bytes.
std::pair<size_t, size_t> SarifWriter::positionOf(StringRef File,
                                                  size_t Offset) {
  const auto [Entry, IsNew] = Texts.try_emplace(File);
  SourceText &Text = Entry->second;
  if (IsNew) {
    if (const auto Buffer = MemoryBuffer::getFile(File))
      Text.Bytes = (*Buffer)->getBuffer();
    for (const auto [Index, Byte] : enumerate(Text.Bytes))
      if (Byte == '\n')
        Text.LineStarts.push_back(Index + 1);
  }
  const auto Next = upper_bound(Text.LineStarts, Offset);
  StringRef Before = StringRef(Text.Bytes).slice(*std::prev(Next), Offset);
  Before.consume_front("\xEF\xBB\xBF");
  const json::Value Line = jsonText(Before);
  return {Next - Text.LineStarts.begin(),
          1 + count_if(*Line.getAsString(),
                       [](char Byte) { return (Byte & 0xC0) != 0x80; })};
}

Object SarifWriter::locationOf(const Message &Said) {
  Object Place{{"artifactLocation", artifactOf(Said.At.File)}};
  if (Said.Line != 0)
    Place["region"] = Object{
        {"startLine", Said.Line},
        {"startColumn", positionOf(Said.At.File, Said.At.Offset).second}};
  return Object{{"physicalLocation", std::move(Place)}};
}

/// Each side of a conflict is a thread flow, which begins with the steps that
/// they share.
Object SarifWriter::flowOf(const Finding &Found) {
  const FindingPath Way = pathOf(Found);
  Array Threads;
  for (unsigned Lane = 0; Lane < (Way.hasLanes() ? 2 : 1); ++Lane) {
    Array Steps;
    for (const auto [Index, Step] : enumerate(Way.Steps)) {
      if (Step.Lane.value_or(Lane) != Lane)
        continue;
      const Message &Said = *Step.Place;
      Object Location = Said.Line == 0 ? Object() : locationOf(Said);
      Location["message"] =
          messageOf(Step.IsWarning && !Step.Lane ? Said.Text : Step.Text);
      Steps.push_back(
          Object{{"location", std::move(Location)},
                 {"executionOrder", Index + 1},
                 {"importance", Step.IsWarning ? "essential" : "important"}});
    }
    Object Thread{{"locations", std::move(Steps)}};
    if (Way.hasLanes())
      Thread["message"] = messageOf(Way.Lanes[Lane]);
    Threads.push_back(std::move(Thread));
  }
  return Object{{"threadFlows", std::move(Threads)}};
}

Object SarifWriter::fixOf(const Repair &Fix) {
  std::map<StringRef, Array> Replacements;
  const auto Add = [&](StringRef File, size_t Offset, size_t Length,
                       StringRef Text) {
    const auto [StartLine, StartColumn] = positionOf(File, Offset);
    const auto [EndLine, EndColumn] = positionOf(File, Offset + Length);
    Replacements[File].push_back(
        Object{{"deletedRegion", Object{{"startLine", StartLine},
                                        {"startColumn", StartColumn},
                                        {"endLine", EndLine},
                                        {"endColumn", EndColumn}}},
               {"insertedContent", Object{{"text", jsonText(Text)}}}});
  };
  for (const Edit &Each : Fix.Edits)
    Add(Each.At.File, Each.At.Offset, Each.Length, Each.Text);
  for (const NewFile &Added : Fix.NewFiles)
    Add(Added.Path, 0, 0, Added.Contents);
  Array Changes;
  for (auto &[File, Each] : Replacements)
    Changes.push_back(Object{{"artifactLocation", artifactOf(File)},
                             {"replacements", std::move(Each)}});
  return Object{{"description", messageOf(describe(Fix))},
                {"artifactChanges", std::move(Changes)},
                {"properties", Object{{"safe", Fix.Level == Safety::Safe}}}};
}

Object SarifWriter::resultOf(const Finding &Found) {
  const bool HasAdviceOnly =
      Found.Fix.Edits.empty() && !Found.Fix.Advice.empty();
  const auto Index =
      find_if(Whole.Rules,
              [&](const Rule &Check) { return Check.Name == Found.Check; }) -
      Whole.Rules.begin();
  Object Result{
      {"ruleId", Found.Check},
      {"ruleIndex", Index},
      {"level", Found.Advisory ? "warning" : "error"},
      {"message", messageOf(Found.Head.Text +
                            (HasAdviceOnly ? "; " + describe(Found.Fix) : ""))},
      {"locations", Array{locationOf(Found.Head)}},
      {"partialFingerprints", Object{{"thrustTidy/v1", Found.Fingerprint}}}};
  if (!Found.Notes.empty())
    Result["codeFlows"] = Array{flowOf(Found)};
  if (!Found.Fix.Edits.empty())
    Result["fixes"] = Array{fixOf(Found.Fix)};
  return Result;
}

Object SarifWriter::invocation() {
  Array Notices;
  for (const Failure &Failed : Whole.Totals.Failures) {
    Array Places{locationOf({{Failed.File}})};
    if (Failed.Reason.Line != 0)
      Places.push_back(locationOf(Failed.Reason));
    Notices.push_back(Object{
        {"level", Whole.AllowPartial ? "warning" : "error"},
        {"message", messageOf("not fully analysed: " + Failed.Reason.Text)},
        {"locations", std::move(Places)}});
  }
  for (const Message &Entry : Whole.Totals.Stale)
    Notices.push_back(Object{{"level", "note"},
                             {"message", messageOf(Entry.Text)},
                             {"locations", Array{locationOf(Entry)}}});
  return Object{{"executionSuccessful",
                 Whole.AllowPartial || Whole.Totals.Failures.empty()},
                {"toolExecutionNotifications", std::move(Notices)}};
}

Object SarifWriter::run() {
  Array Rules;
  for (const Rule &Check : Whole.Rules)
    Rules.push_back(ruleOf(Check));
  Array Results;
  for (const Finding &Found : Whole.Findings)
    if (!Found.Fixed)
      Results.push_back(resultOf(Found));
  const std::string Root = StringRef(Whole.Root).rtrim('/').str() + "/";
  return Object{
      {"tool", Object{{"driver", Object{{"name", "thrust-tidy"},
                                        {"version", Whole.ToolVersion},
                                        {"rules", std::move(Rules)}}}}},
      {"originalUriBaseIds", Object{{RootName, Object{{"uri", uriOf(Root)}}}}},
      {"columnKind", "unicodeCodePoints"},
      {"invocations", Array{invocation()}},
      {"results", std::move(Results)}};
}

void printSarif(raw_ostream &OS, const Report &Whole) {
  printDocument(
      OS, Object{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                 {"version", "2.1.0"},
                 {"runs", Array{SarifWriter(Whole).run()}}});
}

} // namespace thrust_tidy
