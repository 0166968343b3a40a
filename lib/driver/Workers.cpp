#include "lib/driver/Workers.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Compiler.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <cstring>
#include <new>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

using namespace llvm;

namespace thrust_tidy {

namespace {

struct Worker {
  size_t Task;
  pid_t Process;
  int Pipe;
  std::string Output;
};

} // namespace

static constexpr int OutOfMemory = 77;

static void limitThisProcess(const Limits &Bounds) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::alarm(Bounds.Seconds);
  const rlimit NoCore{0, 0};
  ::setrlimit(RLIMIT_CORE, &NoCore);
  // AddressSanitizer reserves terabytes that it never uses.
  if (Bounds.Megabytes == 0 || LLVM_ADDRESS_SANITIZER_BUILD)
    return;
  const rlim_t Bytes = static_cast<rlim_t>(Bounds.Megabytes) << 20;
  const rlimit Memory{Bytes, Bytes};
  ::setrlimit(RLIMIT_DATA, &Memory);
  std::set_new_handler([] { ::_exit(OutOfMemory); });
  install_bad_alloc_error_handler(
      [](void *, const char *, bool) { ::_exit(OutOfMemory); });
}

static Expected<Worker> start(size_t Index, const Limits &Bounds,
                              function_ref<std::string(size_t)> Task) {
  int Pipe[2];
  if (::pipe(Pipe) != 0)
    return createStringError("cannot start a worker: " + sys::StrError());
  outs().flush();
  const pid_t Process = ::fork();
  if (Process == 0) {
    limitThisProcess(Bounds);
    raw_fd_ostream(Pipe[1], /*shouldClose=*/false) << Task(Index);
    ::_exit(0);
  }
  ::close(Pipe[1]);
  if (Process > 0)
    return Worker{Index, Process, Pipe[0], {}};
  ::close(Pipe[0]);
  return createStringError("cannot start a worker: " + sys::StrError());
}

/// Reads what \p Running has written; false once it has ended.
static bool receive(Worker &Running) {
  char Chunk[1 << 16];
  const ssize_t Size =
      sys::RetryAfterSignal(-1, ::read, Running.Pipe, &Chunk[0], sizeof Chunk);
  if (Size > 0)
    Running.Output.append(Chunk, Size);
  return Size > 0;
}

static Expected<std::string> finish(Worker &Ended, const Limits &Bounds) {
  ::close(Ended.Pipe);
  int Status = 0;
  sys::RetryAfterSignal(-1, ::waitpid, Ended.Process, &Status, 0);
  if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGALRM)
    return createStringError("it took more than " + Twine(Bounds.Seconds) +
                             " s; see --timeout");
  if (WIFSIGNALED(Status))
    return createStringError(Twine("the analysis crashed: ") +
                             ::strsignal(WTERMSIG(Status)));
  if (WEXITSTATUS(Status) == OutOfMemory)
    return createStringError("it needs more than " + Twine(Bounds.Megabytes) +
                             " MB of memory; see --max-memory");
  if (WEXITSTATUS(Status) != 0)
    return createStringError("the analysis crashed with status " +
                             Twine(WEXITSTATUS(Status)));
  return std::move(Ended.Output);
}

void runTasks(size_t Count, const Limits &Bounds,
              function_ref<std::string(size_t)> Task,
              function_ref<void(size_t, Expected<std::string>)> Done) {
  const size_t Jobs = hardware_concurrency(Bounds.Jobs).compute_thread_count();
  std::vector<Worker> Running;
  for (size_t Next = 0; Next < Count || !Running.empty();) {
    if (Next < Count && Running.size() < Jobs) {
      if (Expected<Worker> Started = start(Next, Bounds, Task))
        Running.push_back(std::move(*Started));
      else
        Done(Next, Started.takeError());
      ++Next;
      continue;
    }
    std::vector<pollfd> Pipes;
    Pipes.reserve(Running.size());
    for (const Worker &Each : Running)
      Pipes.push_back({Each.Pipe, POLLIN, 0});
    ::poll(Pipes.data(), Pipes.size(), -1);
    for (size_t I = Pipes.size(); I-- != 0;) {
      if (Pipes[I].revents == 0 || receive(Running[I]))
        continue;
      Done(Running[I].Task, finish(Running[I], Bounds));
      Running.erase(Running.begin() + static_cast<ptrdiff_t>(I));
    }
  }
}

} // namespace thrust_tidy
