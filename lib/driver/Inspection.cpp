#include "lib/driver/Inspection.h"
#include "lib/analysis/print/Dumps.h"
#include "lib/driver/Files.h"
#include "lib/report/Escape.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace thrust_tidy {

Error inspect(const Settings &Asked, CrossFile &Programs) {
  std::string Text;
  raw_string_ostream OS(Text);
  StringSet<> Said;
  Programs.forEachProgram([&](link::LinkedProgram &Code,
                              ArrayRef<const Unit *> Members) {
    print::Namer Names(Code, realPath("."));
    for (const auto [Number, Member] : enumerate(Members))
      if (Member && Asked.Dump != Stage::None) {
        OS << "// " << shortPath(Member->Cmd.File) << '\n';
        (Asked.Dump == Stage::Facts ? print::printFacts
                                    : print::printSummaries)(OS, Names, Number);
      }
    if (Asked.WhyLine != 0)
      for (const std::string &One :
           explainLine(Names, realPath(Asked.WhyFile), Asked.WhyLine))
        if (Said.insert(One).second)
          OS << One;
  });
  if (Text.empty() && Asked.WhyLine != 0)
    return createStringError("the analysis reaches no pointer on line " +
                             Twine(Asked.WhyLine) + " of '" + Asked.WhyFile +
                             "'");
  for (const StringRef Line : split(StringRef(Text).rtrim('\n'), '\n'))
    outs() << printable(Line) << '\n';
  return Error::success();
}

} // namespace thrust_tidy
