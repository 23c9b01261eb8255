/* Preloaded into gamec, this spoils the FAIL_AT-th write, fsync or rename in the folder FAIL_IN: by SIGKILL
 * if FAIL_BY is "kill", and otherwise as a full disk does. A spoilt write stores half of its bytes. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static int is_due(const char* path) {
  static int steps = 0;
  const char* folder = getenv("FAIL_IN");
  return strncmp(path, folder, strlen(folder)) == 0 && ++steps == atoi(getenv("FAIL_AT"));
}

static int is_due_on(int file) {
  char link[32];
  char path[PATH_MAX] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  return readlink(link, path, sizeof path - 1) > 0 && is_due(path);
}

static int fail(void) {
  if (strcmp(getenv("FAIL_BY"), "kill") == 0) raise(SIGKILL);
  errno = ENOSPC;
  return -1;
}

ssize_t write(int file, const void* bytes, size_t count) {
  const int spoilt = is_due_on(file);
  const ssize_t written = syscall(SYS_write, file, bytes, spoilt ? count / 2 : count);
  return spoilt ? fail() : written;
}

int fsync(int file) { return is_due_on(file) ? fail() : (int)syscall(SYS_fsync, file); }

int rename(const char* from, const char* to) {
  return is_due(to) ? fail() : renameat2(AT_FDCWD, from, AT_FDCWD, to, 0);
}
