#include "lib/driver/gate/Coverage.h"
#include "lib/driver/project/CheckList.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace thrust_tidy {

bool isEnabled(const Unit &Subject, StringRef Check) {
  return is_contained(split(*Subject.Options.Checks, ','), Check);
}

Coverage::Coverage(Plan &Planned, ArrayRef<Unit> Units,
                   ArrayRef<UnitResult> Results, bool IsWhole)
    : Planned(Planned) {
  for (const auto &[Subject, Result] : zip_equal(Units, Results)) {
    for (const SourceFile &Source : Result.Sources) {
      Readers[Source.Path].push_back(&Subject);
      if (!Result.Problems.empty())
        Troubled.insert(Source.Path);
    }
    if (Result.Aborted)
      for (const std::string &File : Planned.scanner().reach(Subject.Cmd).Files)
        Troubled.insert(File);
  }
  if (IsWhole)
    ReadByOthers.emplace();
}

ArrayRef<const Unit *> Coverage::readersOf(StringRef File) const {
  const auto Found = Readers.find(File);
  if (Found == Readers.end())
    return {};
  return Found->second;
}

bool Coverage::hasOtherReaders(StringRef File) {
  if (!ReadByOthers) {
    ReadByOthers.emplace();
    for (const std::string &Path : Planned.project().files())
      if (const std::string Source = realPath(Path);
          isSource(Path) && readersOf(Source).empty() &&
          Planned.project().owns(Source))
        for (const std::string &Reached : Planned.filesReachedFrom(Path))
          ReadByOthers->insert(Reached);
  }
  return ReadByOthers->contains(File);
}

bool Coverage::isComplete(StringRef File, StringRef Check) {
  const bool Ran = any_of(readersOf(File), [&](const Unit *Reader) {
    return !is_contained(checkNames(), Check) || isEnabled(*Reader, Check);
  });
  return Ran && !Troubled.contains(File) && Planned.project().owns(File) &&
         !hasOtherReaders(File);
}

} // namespace thrust_tidy
