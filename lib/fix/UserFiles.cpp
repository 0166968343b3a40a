#include "lib/fix/UserFiles.h"

using namespace clang;

namespace thrust_tidy {

bool UserFiles::contains(FileID File) const {
  if (!SM.getFileEntryRefForID(File) ||
      SM.isInSystemHeader(SM.getLocForStartOfFile(File)))
    return false;
  // The forced includes that stand in for nvcc's are libraries by a pragma.
  if (SM.isWrittenInBuiltinFile(SM.getIncludeLoc(File)) &&
      SM.isInSystemHeader(SM.getLocForEndOfFile(File)))
    return false;
  for (SourceLocation At = SM.getIncludeLoc(File); At.isValid();
       At = SM.getIncludeLoc(SM.getFileID(SM.getExpansionLoc(At)))) {
    const auto [Includer, Offset] = SM.getDecomposedSpellingLoc(At);
    const StringRef Name = SM.getBufferData(Includer).substr(Offset + 1);
    for (const StringRef Library : {"thrust/", "cub/", "cuda/", "rmm/", "nv/"})
      if (Name.starts_with(Library) &&
          SM.getBufferData(Includer)[Offset] == '<')
        return false;
  }
  return true;
}

ArrayRef<FileID> UserFiles::all() {
  if (Files.empty())
    llvm::copy_if(nonSystemFiles(SM, Earlier), std::back_inserter(Files),
                  [this](FileID File) { return contains(File); });
  return Files;
}

SourceLocation UserFiles::includedAt(FileID File) const {
  const SourceLocation Own = Earlier.IncludedAt.lookup(File);
  return Own.isValid() ? Own : SM.getIncludeLoc(File);
}

ArrayRef<Word> UserFiles::words(FileID File) {
  const auto [Entry, New] = Words.try_emplace(File);
  if (New)
    Entry->second = lexWords(File, AST);
  return Entry->second;
}

ArrayRef<Word> UserFiles::wordsBefore(SourceLocation Loc) {
  const ArrayRef<Word> All = words(SM.getFileID(Loc));
  return {All.begin(), llvm::partition_point(
                           All, [&](const Word &W) { return W.Loc < Loc; })};
}

ArrayRef<Word> UserFiles::wordsFrom(SourceLocation Loc) {
  return words(SM.getFileID(Loc)).drop_front(wordsBefore(Loc).size());
}

ArrayRef<Word> UserFiles::wordsIn(CharSourceRange Range) {
  if (Range.isInvalid())
    return {};
  return wordsFrom(Range.getBegin()).take_while([&](const Word &W) {
    return W.Loc < Range.getEnd() ||
           (Range.isTokenRange() && W.Loc == Range.getEnd());
  });
}

ArrayRef<SourceLocation> UserFiles::mentions(StringRef Name) {
  if (Mentions.empty())
    for (const FileID File : all())
      for (const Word &W : words(File))
        if (W.Kind == tok::raw_identifier)
          Mentions[W.Text].push_back(W.Loc);
  const auto Found = Mentions.find(Name);
  if (Found == Mentions.end())
    return {};
  return Found->second;
}

FileOffset UserFiles::offsetOf(SourceLocation Loc) {
  const auto [File, Offset] = SM.getDecomposedLoc(Loc);
  std::string &Path = Paths[File];
  if (const OptionalFileEntryRef Entry = SM.getFileEntryRefForID(File);
      Entry && Path.empty())
    Path = SM.getFileManager().getCanonicalName(*Entry).str();
  return {Path, Offset};
}

StringRef UserFiles::lineEnd(FileID File) const {
  return SM.getBufferData(File).detectEOL();
}

StringRef UserFiles::indentation(SourceLocation Loc) const {
  const auto [File, Offset] = SM.getDecomposedExpansionLoc(Loc);
  const StringRef Text = SM.getBufferData(File);
  return Text.substr(Text.take_front(Offset).rfind('\n') + 1)
      .take_while([](char C) { return C == ' ' || C == '\t'; });
}

} // namespace thrust_tidy
