#include "lib/driver/project/Exclusion.h"
#include "lib/driver/Files.h"
#include "lib/report/Text.h"

using namespace llvm;

namespace thrust_tidy {

Expected<Exclusion> Exclusion::parse(StringRef Glob) {
  constexpr size_t MostAlternatives = 64;
  Exclusion Parsed;
  Parsed.Text = Glob;
  Glob.consume_front("./");
  Glob = Glob.rtrim('/');
  if (Error Failed =
          GlobPattern::create(Glob, MostAlternatives).moveInto(Parsed.Anywhere))
    return createStringError("--exclude '" + Glob +
                             "': " + toString(std::move(Failed)));
  const size_t Wildcard = Glob.find_first_of("*?[{\\");
  const size_t End = Wildcard == StringRef::npos
                         ? Glob.size()
                         : Glob.take_front(Wildcard).rfind('/') + 1;
  if (End == 0)
    return Parsed;
  Parsed.Start = realPath(Glob.take_front(End));
  if (End != Glob.size())
    Parsed.Rest =
        cantFail(GlobPattern::create(Glob.drop_front(End), MostAlternatives));
  return Parsed;
}

bool Exclusion::names(StringRef Path, StringRef Top) const {
  if (Path == Start
          ? !Rest
          : Rest && isUnder(Path, Start) && Rest->match(pathFrom(Start, Path)))
    return true;
  if (!isUnder(Path, Top))
    return false;
  for (StringRef Tail = Path.drop_front(Top.rtrim('/').size()); !Tail.empty();
       Tail = Tail.split('/').second)
    if (Anywhere->match(Tail))
      return true;
  return false;
}

} // namespace thrust_tidy
