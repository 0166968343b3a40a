#include "lib/driver/Doctor.h"
#include "lib/driver/Build.h"
#include "lib/driver/Runner.h"
#include "lib/report/Text.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Path.h"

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
  /// For a file that only some uses need.
  void showFile(StringRef Topic, const std::string &Path, StringRef Use) {
    show(Topic, sys::fs::exists(Path)
                    ? Path
                    : Path + " (missing; only " + Use.str() + " needs it)");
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
  const UnitResult Result = Runner(Asked, Scanner).compile(&Trial, Source)[0];
  if (Result.Problems.empty())
    return Exam.show("Trial parse", "a Thrust program parses on both sides");
  const Message &First = Result.Problems.front();
  Exam.fault("Trial parse", First.At.File + ": " + First.Text);
}

/// The command of the project's first CUDA source, or a plain one.
static Expected<Command> examineProject(const Settings &Asked,
                                        Examination &Exam) {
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
    if (Each.Cmd.Lang == Language::Cuda)
      return Each.Cmd;
  Command Plain;
  if (Error Failed = findToolkit(Asked.ToolkitRoot).moveInto(Plain.Kit))
    return Failed;
  return Plain;
}

ExitStatus doctor(const Settings &Asked) {
  Examination Exam;
  Exam.show("thrust-tidy", toolVersion() + " (LLVM " LLVM_VERSION_STRING ")");
  const std::string Program = sys::fs::getMainExecutable(nullptr, nullptr);
  const StringRef Prefix =
      sys::path::parent_path(sys::path::parent_path(Program));
  Exam.showFile("clang-tidy", joinPath(llvmToolsFolder(), "clang-tidy"),
                "the plugin");
  Exam.showFile("Plugin", joinPath(Prefix, "lib/libThrustTidy.so"),
                "clang-tidy");
  if (!sys::fs::exists(resourceFolder() + "/include/stddef.h"))
    Exam.fault("Clang headers", "not in " + resourceFolder());
  if (Asked.CacheFolder.empty())
    Exam.show("Cache", "off");
  else if (CacheStore(Asked.CacheFolder).isWritable())
    Exam.show("Cache", Asked.CacheFolder);
  else
    Exam.show("Cache", Asked.CacheFolder + " (read-only, so runs are slower)");
  if (Expected<Command> Cmd = examineProject(Asked, Exam))
    examineToolkit(Asked, *Cmd, Exam);
  else
    Exam.fault("Set-up", toString(Cmd.takeError()));
  return Exam.isHealthy() ? ExitStatus::Clean : ExitStatus::Failure;
}

} // namespace thrust_tidy
