#include "lib/driver/command/Launchers.h"
#include "lib/driver/command/Command.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace thrust_tidy {

std::string CompilerCall::variable(StringRef Name) const {
  const auto Set = Variables.find(Name);
  return Set == Variables.end() ? sys::Process::GetEnv(Name).value_or("")
                                : Set->second;
}

static CompilerKind kindOfCompiler(StringRef Word) {
  const StringRef Name = sys::path::filename(Word);
  if (isSource(Name) || isHeader(Name))
    return CompilerKind::Host;
  if (Name.contains("nvcc_wrapper"))
    return CompilerKind::NvccWrapper;
  return Name.starts_with("nvcc") ? CompilerKind::Nvcc : CompilerKind::Host;
}

/// The number of words of the launcher or variable that \p Line starts with.
static size_t takeLauncher(ArrayRef<std::string> Line, CompilerCall &Out) {
  const StringRef Word = Line.front();
  const StringRef Name = sys::path::filename(Word);
  const StringRef Next = Line.size() > 1 ? StringRef(Line[1]) : "";
  if (Word == "-u" || Word == "--unset") {
    Out.Variables[Next] = "";
    return 2;
  }
  if (Word.starts_with("--unset=")) {
    Out.Variables[Word.split('=').second] = "";
    return 1;
  }
  if (Word.split('/').first.contains('=')) {
    Out.Variables[Word.split('=').first] = Word.split('=').second;
    return 1;
  }
  if (Name == "cmake" && Next == "-E")
    return 2;
  if (Name == "nice" && Next == "-n")
    return 3;
  // It runs its first argument in place of the second and third, if the source
  // uses Kokkos.
  if (Name == "kokkos_launch_compiler" && Line.size() > 3) {
    if (is_contained(Line, "-DKOKKOS_DEPENDENCE"))
      Out.Compiler = Next;
    return 3;
  }
  // An option of a launcher, or any script that is given nvcc to run.
  return Word.starts_with("-") || kindOfCompiler(Next) != CompilerKind::Host ||
                 is_contained({"ccache", "sccache", "distcc", "icecc",
                               "buildcache", "env", "time", "nice"},
                              Name)
             ? 1
             : 0;
}

CompilerCall findCompiler(ArrayRef<std::string> Line) {
  CompilerCall Out;
  while (const size_t Words = Line.empty() ? 0 : takeLauncher(Line, Out))
    Line = Line.drop_front(std::min(Words, Line.size()));
  if (Line.empty())
    return {};
  if (Out.Compiler.empty())
    Out.Compiler = Line.front();
  Out.Flags = Line.drop_front();
  if (sys::path::filename(Out.Compiler).starts_with("mpi"))
    for (const char *Name : {"OMPI_CXX", "MPICH_CXX"})
      if (kindOfCompiler(Out.variable(Name)) != CompilerKind::Host)
        Out.Compiler = Out.variable(Name);
  Out.Kind = kindOfCompiler(Out.Compiler);
  if (Out.Kind == CompilerKind::NvccWrapper &&
      is_contained(Out.Flags, "--host-only")) {
    Out.Kind = CompilerKind::Host;
    Out.Compiler = "g++";
  }
  return Out;
}

} // namespace thrust_tidy
