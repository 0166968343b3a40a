#include "lib/driver/Survey.h"
#include "lib/driver/project/HeaderFilter.h"
#include "lib/report/Text.h"
#include "lib/source/Lexing.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace thrust_tidy {

static bool isClean(const Unit & /*Subject*/, const UnitResult &Result) {
  return Result.Problems.empty();
}

/// Analyses \p More, and adds those that \p Keep accepts. Without that it adds
/// all, and accounts for those that it need not analyse.
void Survey::check(std::vector<Unit> More, Verdict Keep) {
  erase_if(More, [&](const Unit &Each) {
    Omission Why{Each.Cmd.File, "in a folder with every check off", true};
    if (Each.Options.Checks->empty()) {
      HasUnchecked = true;
    } else {
      if (!Changed)
        return false;
      const Closure Reached = Planned.scanner().reach(Each.Cmd);
      if (Changed->affects(Each, Reached))
        return false;
      Unaffected.insert(Reached.Files.begin(), Reached.Files.end());
      Why.Reason = "not affected by the changes";
    }
    if (!Keep) {
      LeftOut.push_back(std::move(Why));
      Spare.push_back(Each);
    }
    return true;
  });
  for (auto &&[Subject, Result] : zip_equal(
           More, Run.check(to_vector_of<const Unit *>(make_pointer_range(More)),
                           {}))) {
    if (Keep && !Keep(Subject, Result))
      continue;
    for (const SourceFile &Source : Result.Sources)
      Read.insert(Source.Path);
    Units.push_back(std::move(Subject));
    Results.push_back(std::move(Result));
  }
}

bool Survey::isCovered(const std::string &File) const {
  const std::string Real = realPath(File);
  return Read.contains(Real) || Unaffected.contains(Real);
}

/// Adds the sources of the project that read one of \p Files and compile.
void Survey::checkIncluders(ArrayRef<std::string> Files) {
  StringSet<> Wanted;
  for (const std::string &File : Files)
    Wanted.insert(realPath(File));
  std::vector<Unit> Includers = Planned.includersOf(Files);
  StringSet<> Before = Proxies;
  check(std::move(Includers),
        [&](const Unit &Subject, const UnitResult &Result) {
          bool ReadsOne = false;
          for (const SourceFile &Source : Result.Sources)
            if (Result.Problems.empty() && Wanted.contains(Source.Path)) {
              Proxied.insert(Source.Path);
              ReadsOne = true;
            }
          if (ReadsOne)
            Proxies.insert(Subject.Cmd.File);
          return ReadsOne && !Before.contains(Subject.Cmd.File);
        });
}

/// A source that does not compile alone may be a part of another.
void Survey::replaceBrokenFragments() {
  std::vector<std::string> Broken;
  for (const auto &[Subject, Result] : zip_equal(Units, Results))
    if (!Result.Problems.empty() && !Proxies.contains(Subject.Cmd.File) &&
        Planned.selection().Listed.count(Subject.Cmd.File) == 0 &&
        isSource(Subject.Cmd.File))
      Broken.push_back(Subject.Cmd.File);
  checkIncluders(Broken);
  for (size_t Index = Units.size(); Index-- != 0;)
    if (!Results[Index].Problems.empty() &&
        Proxied.contains(realPath(Units[Index].Cmd.File))) {
      Units.erase(Units.begin() + Index);
      Results.erase(Results.begin() + Index);
    }
}

/// The key of \p Reader's options that leaves out \p File; else empty.
StringRef Survey::filterAgainst(const Unit &Reader, const std::string &File) {
  const HeaderFilter Filter(Reader.Options);
  const Selection &Chosen = Planned.selection();
  if (!Filter.isSet() || Chosen.Arguments.count(File) != 0 ||
      Chosen.Listed.count(File) != 0 || (isSource(File) && Chosen.has(File)))
    return "";
  // clang-tidy matches the path as the compiler found it, which can be either.
  std::vector<std::string> Names;
  const std::string Root = rootAround(folderOf(Reader.Cmd.File));
  for (const std::string &Name : Planned.project().namesOf(File))
    append_values(Names, Name, pathFrom(Root, Name).str());
  return Filter.keyAgainst(Names);
}

/// Whether to analyse a file that was found in a folder and that nothing reads.
bool Survey::isWanted(const Unit &Header) {
  const std::string &File = Header.Cmd.File;
  if (const StringRef Key = filterAgainst(Header, realPath(File)); !Key.empty())
    LeftOut.push_back({File, ("filtered out by " + Key).str()});
  else if (isHuge(File) && !isSource(File))
    LeftOut.push_back({File, "too large to be code"});
  else
    return true;
  return false;
}

Error Survey::checkIncluded() {
  const Selection &Chosen = Planned.selection();
  std::vector<std::string> Files;
  for (const std::string &File : Planned.included())
    if (!isCovered(File) &&
        (Chosen.Named.count(File) != 0 || isCudaSource(File) ||
         Planned.scanner().mayUseCuda(File)))
      Files.push_back(File);
  std::vector<Unit> Pending;
  if (Error Failed = Planned.unitsOf(Files).moveInto(Pending))
    return Failed;
  erase_if(Pending, [&](const Unit &Each) {
    return Chosen.Named.count(Each.Cmd.File) == 0 && !isWanted(Each);
  });
  Files.clear();
  for (const Unit &Each : Pending)
    Files.push_back(Each.Cmd.File);
  checkIncluders(Files);
  // The outer files go first, since the inner ones may rely on them.
  while (true) {
    erase_if(Pending, [&](const Unit &U) { return isCovered(U.Cmd.File); });
    if (Pending.empty())
      return Error::success();
    StringSet<> Inner;
    for (const Unit &Each : Pending)
      if (const std::string Real = realPath(Each.Cmd.File);
          !Inner.contains(Real))
        for (const std::string &File : Planned.scanner().reach(Each.Cmd).Files)
          if (File != Real)
            Inner.insert(File);
    const auto Outer = std::stable_partition(
        Pending.begin(), Pending.end(),
        [&](const Unit &U) { return Inner.contains(realPath(U.Cmd.File)); });
    const auto First = Outer == Pending.end() ? Pending.begin() : Outer;
    check({First, Pending.end()});
    Pending.erase(First, Pending.end());
  }
}

/// Whether each of a file's \p Readings skips the byte at \p Offset.
static bool isAlwaysSkipped(ArrayRef<SourceFile> Readings, size_t Offset) {
  return all_of(Readings, [&](const SourceFile &Reading) {
    return any_of(Reading.Skipped, [&](const ByteRange &Range) {
      return Range.Begin <= Offset && Offset < Range.End;
    });
  });
}

/// A test may include a program's source and switch its main function off. An
/// included source is also analysed alone if it has code that nothing has seen.
Error Survey::checkIncludedPrograms() {
  StringSet<> Alone;
  for (const Unit &Each : Units)
    Alone.insert(Each.Cmd.File);
  for (const std::string &File : Planned.included()) {
    if (!isSource(File) || Alone.contains(File))
      continue;
    const std::string Real = realPath(File);
    std::vector<SourceFile> Readings;
    for (const UnitResult &Result : Results)
      copy_if(Result.Sources, std::back_inserter(Readings),
              [&](const SourceFile &Source) { return Source.Path == Real; });
    const std::string Text = readFileOrEmpty(File);
    const std::vector<Word> Tokens = lexWords(Text);
    bool HasMain = false, MainIsSeen = false;
    for (const auto &[Name, Next] :
         zip(Tokens, drop_begin(Tokens, !Tokens.empty())))
      if (Name.Text == "main" && Next.Kind == clang::tok::l_paren) {
        HasMain = true;
        MainIsSeen |=
            !isAlwaysSkipped(Readings, Name.Text.data() - Text.data());
      }
    if (Readings.empty() || (!HasMain && Readings.front().Skipped.empty()))
      continue;
    Expected<std::vector<Unit>> Own = Planned.unitsOf(File);
    if (!Own)
      return Own.takeError();
    check(std::move(*Own), [&](const Unit &, const UnitResult &Result) {
      if (HasMain && !MainIsSeen)
        return true;
      return Result.Problems.empty() &&
             (HasMain || any_of(Result.Findings, [&](const Finding &Found) {
                return Found.Head.At.File == Real &&
                       isAlwaysSkipped(Readings, Found.Head.At.Offset);
              }));
    });
  }
  return Error::success();
}

Error Survey::analyse(std::vector<Unit> Sources,
                      std::optional<ChangeSet> Changes) {
  Changed = std::move(Changes);
  check(std::move(Sources));
  if (Error Failed = checkIncluded())
    return Failed;
  replaceBrokenFragments();
  if (Error Failed = checkIncludedPrograms())
    return Failed;
  // Plain C++ can hand the wrong memory to CUDA code that has not changed.
  std::vector<Unit> Plain = Planned.unrelated();
  if (Changed && sparedUnaffected()) {
    const size_t Before = Units.size();
    check(Plain, isClean);
    erase_if(Plain, [&](const Unit &Each) {
      return any_of(drop_begin(Units, Before),
                    [&](const Unit &U) { return U.Cmd.File == Each.Cmd.File; });
    });
  }
  append_range(Spare, Plain);
  return Error::success();
}

void Survey::setAsideUnwanted() {
  StringSet<> Asked = Proxied;
  for (const auto &[Subject, Result] : zip_equal(Units, Results))
    for (const SourceFile &Source : Result.Sources) {
      if (!Proxies.contains(Subject.Cmd.File) ||
          Planned.selection().has(Source.Path))
        Asked.insert(Source.Path);
      if (!Proxies.contains(Subject.Cmd.File) || !Proxied.contains(Source.Path))
        continue;
      Command Part = Subject.Cmd;
      Part.File = Source.Path;
      for (const std::string &File : Planned.scanner().reach(Part).Files)
        Asked.insert(File);
    }
  // A header is reported if one of its readers lets it through.
  StringMap<StringRef> Keys;
  for (const auto &[Subject, Result] : zip_equal(Units, Results)) {
    const std::string Main = realPath(Subject.Cmd.File);
    for (const SourceFile &Source : Result.Sources)
      if (StringRef &Key = Keys.try_emplace(Source.Path, "?").first->second;
          !Key.empty())
        Key = Source.Path == Main ? "" : filterAgainst(Subject, Source.Path);
  }
  for (const auto &[Name, Key] : Keys) {
    const std::string File = Name.str();
    if (!Asked.contains(File)) {
      Incidental.insert(File);
      Planned.project().setAside({File, "not among the files asked for"});
    } else if (!Key.empty()) {
      Planned.project().setAside({File, ("filtered out by " + Key).str()});
    }
  }
}

size_t Survey::fileCount() const {
  StringSet<> Files = Proxied;
  for (const Unit &Each : Units)
    if (!Proxies.contains(Each.Cmd.File))
      Files.insert(realPath(Each.Cmd.File));
  for (const std::string &File : Planned.selection().Named)
    if (const std::string Real = realPath(File); Read.contains(Real))
      Files.insert(Real);
  return Files.size();
}

std::vector<Omission> Survey::omissions(ArrayRef<Finding> Findings) const {
  const Project &Own = Planned.project();
  StringSet<> Analysed = Read;
  for (const Unit &Each : Units)
    Analysed.insert(realPath(Each.Cmd.File));
  std::map<std::string, Omission> ByFile;
  for (const Omission &Each :
       concat<const Omission>(Planned.selection().LeftOut, LeftOut))
    if (const std::string Real = realPath(Each.File);
        !Analysed.contains(Real) || !Own.owns(Real))
      ByFile.try_emplace(Real, Each);
  for (const Finding &Found : Findings)
    if (const std::string &File = Found.Head.At.File;
        !Incidental.contains(File) && !Own.shows(Found))
      ByFile.try_emplace(File, *Own.omissionOf(File));
  const auto Sorted = make_second_range(ByFile);
  return {Sorted.begin(), Sorted.end()};
}

} // namespace thrust_tidy
