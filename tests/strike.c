// tests/strike.c: a library for LD_PRELOAD that strikes whittle at its Nth spawn, write or pause.
//
// WHITTLE_STRIKE is "EVENT N BLOW FILE". Every process of whittle's adds a byte to FILE for each
// event of that kind, so they count together. BLOW is `fail`, which makes the call fail, `kill`,
// which kills the process that was spawned, or the number of a signal for the first whittle.
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

typedef enum { SPARED, FAIL, KILL } fate_t;

static struct {
  const char *event;  // NULL in other programs.
  long number;
  const char *blow;
  const char *file;
  pid_t first;
} plan;

__attribute__((constructor)) static void read_plan(void) {
  static char words[8192];
  const char *given = getenv("WHITTLE_STRIKE");
  if (!given || strncmp(program_invocation_short_name, "whittle", strlen("whittle")) != 0) return;
  snprintf(words, sizeof words, "%d", getpid());
  setenv("WHITTLE_STRIKE_FIRST", words, 0);
  const char *first = getenv("WHITTLE_STRIKE_FIRST");
  plan.first = first ? (pid_t)strtol(first, NULL, 10) : getpid();
  snprintf(words, sizeof words, "%s", given);
  char *rest = words;
  plan.event = strsep(&rest, " ");
  plan.number = strtol(strsep(&rest, " "), NULL, 10);
  plan.blow = strsep(&rest, " ");
  plan.file = rest;
}

static fate_t meet(const char *event, int problem) {
  if (!plan.event || strcmp(event, plan.event) != 0) return SPARED;
  int file = open(plan.file, O_WRONLY | O_APPEND | O_CLOEXEC);
  bool is_due = syscall(SYS_write, file, ".", 1) == 1 && lseek(file, 0, SEEK_CUR) == plan.number;
  close(file);
  if (!is_due) return SPARED;
  if (strcmp(plan.blow, "kill") == 0) return KILL;
  errno = problem;
  if (strcmp(plan.blow, "fail") == 0) return FAIL;
  kill(plan.first, (int)strtol(plan.blow, NULL, 10));
  return SPARED;
}

static bool fails_to_write(int file) {
  return file > STDERR_FILENO && meet("write", ENOSPC) == FAIL;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

int posix_spawnp(pid_t *process, const char *program, const posix_spawn_file_actions_t *actions,
                 const posix_spawnattr_t *attributes, char *const *words,
                 char *const *environment) {
  fate_t fate = meet("spawn", EAGAIN);
  if (fate == FAIL) return EAGAIN;
  char *const doomed[] = {"sh", "-c", "kill -KILL $$", NULL};
  return REAL(posix_spawnp)(process, fate == KILL ? doomed[0] : program, actions, attributes,
                            fate == KILL ? doomed : words, environment);
}

pid_t fork(void) {
  fate_t fate = meet("spawn", EAGAIN);
  pid_t process = fate == FAIL ? -1 : REAL(fork)();
  if (process == 0 && fate == KILL) raise(SIGKILL);
  return process;
}

ssize_t write(int file, const void *data, size_t size) {
  return fails_to_write(file) ? -1 : REAL(write)(file, data, size);
}

ssize_t pwrite64(int file, const void *data, size_t size, off64_t offset) {
  return fails_to_write(file) ? -1 : REAL(pwrite64)(file, data, size, offset);
}

// libc's own calls of `write` cannot be intercepted, so each filling of its buffer stands for one.
size_t fwrite(const void *data, size_t size, size_t count, FILE *file) {
  if (!__fpending(file) && fails_to_write(fileno(file))) return 0;
  return REAL(fwrite)(data, size, count, file);
}

int fflush(FILE *file) {
  return file && fails_to_write(fileno(file)) ? EOF : REAL(fflush)(file);
}

int rename(const char *from, const char *to) {
  return meet("write", ENOSPC) == FAIL ? -1 : REAL(rename)(from, to);
}

int usleep(useconds_t time) {
  meet("pause", 0);
  return REAL(usleep)(time);
}

int nanosleep(const struct timespec *time, struct timespec *left) {
  meet("pause", 0);
  return REAL(nanosleep)(time, left);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
