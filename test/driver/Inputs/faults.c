// Preloaded, it causes the mishap that $FAULT names while fixes are being made.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int is(const char *fault) { return strcmp(getenv("FAULT"), fault) == 0; }

static void save(void) {
  FILE *source = fopen("kernel.cu", "a");
  fputs("// saved meanwhile\n", source);
  fclose(source);
}

pid_t waitpid(pid_t worker, int *status, int options) {
  const pid_t ended = wait4(worker, status, options, NULL);
  if (is("save"))
    save();
  return ended;
}

int fsync(int descriptor) {
  static int calls;
  if (++calls == 2 && is("edit"))
    save();
  errno = ENOSPC;
  return calls == 2 && is("full") ? -1 : fdatasync(descriptor);
}

int rename(const char *from, const char *to) {
  static int calls;
  if (strstr(from, "/.thrust-tidy-") && ++calls == 2) {
    if (is("interrupt"))
      raise(SIGINT);
    errno = EIO;
    if (is("rename"))
      return -1;
  }
  return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
