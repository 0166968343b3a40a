#include "lib/driver/parse/SourceLog.h"
#include "lib/driver/parse/Compile.h"
#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace thrust_tidy {

namespace {

class SourceLog : public PPCallbacks {
public:
  SourceLog(const SourceManager &Sources, const SourceView &View,
            std::vector<SourceFile> &Out)
      : Sources(Sources), View(View), Out(Out) {}

  void LexedFileChanged(FileID ID, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID /*Previous*/,
                        SourceLocation /*Loc*/) override {
    if (Reason != LexedFileChangeReason::EnterFile || SrcMgr::isSystem(Kind))
      return;
    const std::string Path =
        offsetOf(Sources, Sources.getLocForStartOfFile(ID)).File;
    if (Path.empty() || isUnder(Path, VirtualFolder) ||
        !Seen.insert(Path).second)
      return;
    Out.push_back({Path, View.digestOf(Path)});
  }

  void SourceRangeSkipped(SourceRange Range,
                          SourceLocation /*Endif*/) override {
    if (Sources.isInSystemHeader(Range.getBegin()))
      return;
    const FileOffset Begin = offsetOf(Sources, Range.getBegin());
    for (SourceFile &Source : Out)
      if (Source.Path == Begin.File)
        Source.Skipped.push_back(
            {Begin.Offset, Sources.getFileOffset(Range.getEnd())});
  }

private:
  const SourceManager &Sources;
  const SourceView &View;
  std::vector<SourceFile> &Out;
  llvm::StringSet<> Seen;
};

} // namespace

void logSources(Preprocessor &PP, const SourceView &View,
                std::vector<SourceFile> &Out) {
  PP.addPPCallbacks(
      std::make_unique<SourceLog>(PP.getSourceManager(), View, Out));
}

} // namespace thrust_tidy
