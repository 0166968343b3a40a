#include "lib/driver/Doctor.h"
#include "lib/driver/Build.h"
#include "lib/driver/Plugin.h"
#include "lib/driver/Runner.h"
#include "lib/driver/command/Wrapper.h"
#include "lib/report/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace thrust_tidy {

namespace {

class Examination {
public:
  void show(StringRef Topic, const Twine &Value) {
    outs() << left_justify(Topic, 14) << printable(Value.str()) << '\n';
  }
  void fault(StringRef Topic, const Twine &Problem) {
    show(Topic, "PROBLEM: " + Problem);
    Healthy = false;
  }
  bool isHealthy() const { return Healthy; }

private:
  bool Healthy = true;
};

} // namespace

static void examineToolkit(const Settings &Asked, const Command &Cmd,
                           Examination &Exam) {
  Exam.show("CUDA toolkit",
            Cmd.Kit.Root + " (CUDA " + Cmd.Kit.Version.getAsString() + ")");
  if (const std::optional<VersionTuple> Thrust = thrustVersion(Cmd.Kit))
    Exam.show("Thrust", Thrust->getAsString());
  else
    return Exam.fault("Thrust", "the toolkit has none; install its CCCL");
  Unit Trial{Cmd};
  Trial.Cmd.File = realPath("thrust-tidy-doctor.cu");
  Trial.Cmd.Lang = Language::Cuda;
  const Overlay Source{{Trial.Cmd.File, "#include <thrust/device_vector.h>\n"
                                        "__global__ void kernel() {}\n"
                                        "void f() { kernel<<<1, 1>>>(); }\n"}};
  IncludeScanner Scanner;
  const UnitResult Result =
      Runner(Asked, Scanner).compile(Runner::Trial{&Trial}, Source)[0];
  if (Result.Problems.empty())
    return Exam.show("Trial parse", "a Thrust program parses on both sides");
  const Message &First = Result.Problems.front();
  Exam.fault("Trial parse", First.At.File + ": " + First.Text);
}

/// Analyses \p Source, so that the errors that its findings explain pass.
static void examineSource(const Settings &Asked, Plan &Planned,
                          const Unit &Source, Examination &Exam) {
  const UnitResult Result =
      Runner(Asked, Planned.scanner()).check(&Source, noChanges())[0];
  const std::string Name = "'" + shortPath(Source.Cmd.File) + "'";
  if (Result.Problems.empty())
    return Exam.show("Own source", Name + " is fully analysed");
  const Message &First = Result.Problems.front();
  Exam.fault("Own source",
             Name + " is not fully analysed: " +
                 (First.Line == 0 ? ""
                                  : shortPath(First.At.File) + ":" +
                                        std::to_string(First.Line) + ": ") +
                 First.Text);
}

/// Tries the project's first CUDA source and its toolkit, or the usual toolkit.
static Error examineProject(const Settings &Asked, Examination &Exam) {
  Plan Planned(Asked);
  if (Error Failed = Planned.prepare())
    return Failed;
  Exam.show("Database", Planned.database().empty() ? "none; flags are inferred"
                                                   : Planned.database());
  Expected<std::vector<Unit>> Units = Planned.sources();
  if (!Units)
    return Units.takeError();
  Exam.show("Sources", Twine(Units->size()));
  for (const Unit &Each : *Units)
    if (Each.Cmd.Lang == Language::Cuda) {
      examineToolkit(Asked, Each.Cmd, Exam);
      examineSource(Asked, Planned, Each, Exam);
      return Error::success();
    }
  Command Plain;
  if (Error Failed = findToolkit(Asked.ToolkitRoot).moveInto(Plain.Kit))
    return Failed;
  examineToolkit(Asked, Plain, Exam);
  return Error::success();
}

static void examinePlugin(Examination &Exam) {
  bool HasBoth = true;
  for (const auto &[Topic, Path] : {std::pair("clang-tidy", clangTidyPath()),
                                    std::pair("Plugin", pluginPath())}) {
    const bool Exists = sys::fs::exists(Path);
    Exam.show(
        Topic,
        Path + (Exists ? "" : " (missing; only thrust-clang-tidy needs it)"));
    HasBoth &= Exists;
  }
  if (Error Failed = HasBoth ? provePluginLoads() : Error::success())
    Exam.fault("Plugin", toString(std::move(Failed)));
}

static void examineNvcc(Examination &Exam) {
  const ErrorOr<std::string> Nvcc = sys::findProgramByName("nvcc");
  Exam.show("nvcc", Nvcc ? join(followWrappers(*Nvcc), ", a script that runs ")
                         : "none on the PATH");
}

ExitStatus doctor(const Settings &Asked) {
  Examination Exam;
  Exam.show("thrust-tidy", toolVersion() + " (LLVM " LLVM_VERSION_STRING ")");
  examinePlugin(Exam);
  if (!sys::fs::exists(resourceFolder() + "/include/stddef.h"))
    Exam.fault("Clang headers", "not in " + resourceFolder());
  if (Asked.CacheFolder.empty())
    Exam.show("Cache", "off");
  else if (CacheStore(Asked.CacheFolder).isWritable())
    Exam.show("Cache", Asked.CacheFolder);
  else
    Exam.show("Cache", Asked.CacheFolder + " (read-only, so runs are slower)");
  examineNvcc(Exam);
  if (Error Failed = examineProject(Asked, Exam))
    Exam.fault("Set-up", toString(std::move(Failed)));
  return Exam.isHealthy() ? ExitStatus::Clean : ExitStatus::Failure;
}

} // namespace thrust_tidy
