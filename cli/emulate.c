// cli/emulate.c: `whittle emulate`.
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/job.h"
#include "base/machine.h"
#include "cli/commands.h"
#include "cli/setup.h"
#include "runners/device/emulation.h"

enum { EXIT_CANNOT_RUN = 126, EXIT_SIGNALLED = 128 };

// It is no job, since it keeps the terminal and has no limits.
static _Noreturn void become(wh_arena_t *arena, wh_strings_t words, wh_strings_t environment) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  signal(SIGXFSZ, SIG_DFL);
  for (size_t i = 0; i < environment.count; i++) {
    if (strchr(environment.items[i], '='))
      putenv((char *)environment.items[i]);
    else
      unsetenv(environment.items[i]);
  }
  words = wh_strings_copy(arena, words);
  WH_PUSH(arena, words, NULL);
  execvp(words.items[0], (char *const *)words.items);
  _exit(EXIT_CANNOT_RUN);
}

wh_status_t wh_command_emulate(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                               wh_error_t *err) {
  wh_strings_t words = options->flags;
  if (options->operands.count || !words.count)
    return wh_error_set(
        err, WH_INVALID,
        "give a command after '--', as in: whittle emulate -- iree-run-module --device=hip ...");
  if (!wh_path_of_program(arena, words.items[0]))
    return wh_error_set(err, WH_INVALID, "there is no program '%s'", words.items[0]);
  wh_emulation_t emulation = options->emulation;
  emulation.threads = wh_options_jobs(options);
  wh_strings_t environment;
  const char *reports = NULL;
  WH_TRY(wh_emulation_prepare(arena, emulation, &environment, &reports, err));

  pid_t child = fork();
  if (child < 0) return wh_error_system(err, "cannot start a process");
  if (child == 0) become(arena, words, environment);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) kill(child, wh_jobs_caught_signal());
  *out_code = WIFSIGNALED(status) ? EXIT_SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
  wh_gpu_report_kind_t reported = wh_emulation_report(arena, reports).kind;
  if (reported == WH_GPU_UNSUPPORTED)
    *out_code = WH_EXIT_CANNOT_TELL;
  else if (reported && *out_code == WH_EXIT_YES)
    *out_code = WH_EXIT_NO;
  return WH_OK;
}
