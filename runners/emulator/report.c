// runners/emulator/report.c: writes reports with plain system calls, which a signal handler may
// use.
#include "runners/emulator/report.h"

#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/arena.h"

enum { EXIT_CANNOT_TELL = 125 };

static const int crash_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};
static struct sigaction former_actions[WH_COUNT_OF(crash_signals)];

static struct iovec piece(const char *string) {
  return (struct iovec){(void *)string, strlen(string)};
}

// A kernel's name comes from the module, and could hold a line break or a terminal's escape.
static void blank_controls(char *string) {
  for (; *string; string++) {
    if (*string < ' ' || *string > '~') *string = '?';
  }
}

void wh_gpu_report_send(const wh_gpu_report_t *report) {
  wh_gpu_report_t clean = *report;
  blank_controls(clean.title);
  blank_controls(clean.message);
  struct iovec line[] = {piece(WH_EMULATOR_NAME ": "), piece(clean.message), piece("\n")};
  (void)!writev(STDERR_FILENO, line, WH_COUNT_OF(line));

  const char *path = getenv(WH_EMULATOR_REPORTS);
  int file = path ? open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600) : -1;
  if (file >= 0) {
    const char kind[] = {(char)clean.kind, '\t', '\0'};
    struct iovec record[] = {piece(kind), piece(clean.title), piece("\t"), piece(clean.message),
                             piece("\n")};
    (void)!writev(file, record, WH_COUNT_OF(record));
    close(file);
  }
  if (clean.kind != WH_GPU_HAZARD)
    _exit(clean.kind == WH_GPU_FAULT ? EXIT_FAILURE : EXIT_CANNOT_TELL);
}

void wh_gpu_give_up(const char *title, const char *format, ...) {
  wh_gpu_report_t report = {WH_GPU_UNSUPPORTED};
  snprintf(report.title, sizeof report.title, "%s", title);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(report.message, sizeof report.message, format, arguments);
  va_end(arguments);
  wh_gpu_report_send(&report);
  abort();
}

static void report_crash(int signal) {
  (void)signal;
  static const wh_gpu_report_t crash = {WH_GPU_UNSUPPORTED, "a crash of the emulator",
                                        "the emulator has crashed, which is a bug of whittle's"};
  wh_gpu_report_send(&crash);
}

void wh_gpu_own_crashes(void) {
  for (size_t i = 0; i < WH_COUNT_OF(crash_signals); i++)
    sigaction(crash_signals[i], &(struct sigaction){.sa_handler = report_crash},
              &former_actions[i]);
}

void wh_gpu_disown_crashes(void) {
  for (size_t i = 0; i < WH_COUNT_OF(crash_signals); i++)
    sigaction(crash_signals[i], &former_actions[i], NULL);
}

long wh_gpu_setting(const char *name, long otherwise) {
  const char *value = getenv(name);
  return value && *value ? strtol(value, NULL, 10) : otherwise;
}
