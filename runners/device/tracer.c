// runners/device/tracer.c: traces a program from a fork of whittle.
//
// The kernel's profiling timer outlives exec, so the program needs no preparation. /proc tells
// where a stopped thread is on any processor.
#include "runners/device/tracer.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/janitor.h"
#include "runners/compile/symbols.h"
#include "runners/device/code_map.h"

enum { TICK_MICROSECONDS = 1000, STACK_WORDS = 1024, HEXADECIMAL = 16 };

typedef struct {
  wh_command_t command;
  const char *program;  // Its real path.
  bool samples;         // Otherwise it waits for a crash.
  const char *places;   // The file that gets them.
} trace_t;

typedef struct {
  uint64_t start;
  uint64_t end;
  wh_code_place_t first;
} mapping_t;

typedef WH_LIST(mapping_t) mappings_t;

static wh_text_t read_about(wh_arena_t *arena, pid_t thread, const char *name) {
  wh_text_t text;
  wh_file_read(arena, wh_string_format(arena, "/proc/%d/%s", thread, name), &text,
               &(wh_error_t){0});
  return text;
}

static uint64_t number_of(const char *word) {
  return strtoull(word, NULL, HEXADECIMAL);
}

// A line is "START-END MODE OFFSET DEVICE INODE PATH".
static mappings_t read_code(wh_arena_t *arena, const trace_t *trace, pid_t thread) {
  mappings_t mappings = {0};
  wh_text_t rest = read_about(arena, thread, "maps");
  for (wh_text_t line; wh_text_next_line(&rest, &line);) {
    const char *text = wh_string_copy(arena, line);
    wh_strings_t fields = wh_strings_split(arena, text, " ");
    if (fields.count < 5 || !strchr(fields.items[1], 'x')) continue;
    WH_PUSH(arena, mappings,
            (mapping_t){number_of(text),
                        number_of(strchr(text, '-') + 1),
                        {fields.count == 5                           ? WH_CODE_OF_MODULE
                         : wh_string_ends_with(text, trace->program) ? WH_CODE_OF_PROGRAM
                                                                     : WH_CODE_OF_LIBRARY,
                         number_of(fields.items[2])}});
  }
  return mappings;
}

static wh_code_place_t place_of(mappings_t mappings, uint64_t address) {
  for (const mapping_t *each = mappings.items; each < WH_END(mappings); each++) {
    if (address >= each->start && address < each->end)
      return (wh_code_place_t){each->first.owner, each->first.offset + address - each->start};
  }
  return (wh_code_place_t){WH_CODE_OF_LIBRARY};
}

// With no unwinder, the nearest return address on the stack has to stand for the caller.
static wh_code_place_t find_caller(wh_arena_t *arena, mappings_t mappings, pid_t thread,
                                   uint64_t stack) {
  uint64_t words[STACK_WORDS] = {0};
  int memory = open(wh_string_format(arena, "/proc/%d/mem", thread), O_RDONLY);
  ssize_t size = memory < 0 ? 0 : pread(memory, words, sizeof words, (off_t)stack);
  if (memory >= 0) close(memory);
  wh_code_place_t place = {WH_CODE_OF_LIBRARY};
  for (ssize_t i = 0; i < size / (ssize_t)sizeof *words && place.owner == WH_CODE_OF_LIBRARY; i++)
    place = place_of(mappings, words[i] - 1);
  return place;
}

static void record_place(const trace_t *trace, pid_t thread, FILE *places) {
  wh_arena_t *arena = wh_arena_create();
  // It ends in the stack pointer and the program counter.
  wh_strings_t state =
      wh_strings_split(arena, wh_string_copy(arena, read_about(arena, thread, "syscall")), " \n");
  if (state.count > 2) {
    mappings_t mappings = read_code(arena, trace, thread);
    wh_code_place_t place = place_of(mappings, number_of(state.items[state.count - 1]));
    if (!trace->samples && place.owner == WH_CODE_OF_LIBRARY)
      place = find_caller(arena, mappings, thread, number_of(state.items[state.count - 2]));
    fwrite(&place, sizeof place, 1, places);
  }
  wh_arena_destroy(arena);
}

static void become_program(const trace_t *trace) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  if (ptrace(PTRACE_TRACEME, 0, NULL, NULL) != 0 || chdir(trace->command.folder) != 0) return;
  struct timeval tick = {.tv_usec = trace->samples ? TICK_MICROSECONDS : 0};
  setitimer(ITIMER_PROF, &(struct itimerval){tick, tick}, NULL);
  execv(trace->program, (char *const *)trace->command.words.items);
}

static bool is_fatal(int signal) {
  return signal == SIGSEGV || signal == SIGBUS || signal == SIGILL || signal == SIGFPE ||
         signal == SIGABRT;
}

// Whether it has seen what it is there for: a whole run, or a crash.
static bool follow(const trace_t *trace, pid_t process, FILE *places) {
  int status = 0;
  for (pid_t thread; (thread = waitpid(-1, &status, __WALL)) > 0;) {
    if (!WIFSTOPPED(status) && thread == process) return trace->samples && status == 0;
    if (!WIFSTOPPED(status)) continue;
    long signal = WSTOPSIG(status);
    if (trace->samples ? signal == SIGPROF : is_fatal((int)signal)) {
      record_place(trace, thread, places);
      if (!trace->samples) return true;
    }
    if (signal == SIGTRAP)
      ptrace(PTRACE_SETOPTIONS, thread, NULL, (long)(PTRACE_O_TRACECLONE | PTRACE_O_EXITKILL));
    bool is_tracers = signal == SIGTRAP || signal == SIGSTOP || signal == SIGPROF;
    ptrace(PTRACE_CONT, thread, NULL, is_tracers ? 0 : signal);
  }
  return false;
}

static int run_traced(void *context) {
  const trace_t *trace = context;
  pid_t process = fork();
  if (process == 0) {
    become_program(trace);
    _exit(EXIT_FAILURE);
  }
  FILE *places = process > 0 ? fopen(trace->places, "w") : NULL;
  if (!places) return EXIT_FAILURE;
  bool is_seen = follow(trace, process, places);
  return fclose(places) == 0 && is_seen ? EXIT_SUCCESS : EXIT_FAILURE;
}

static wh_status_t trace_command(wh_arena_t *arena, const wh_command_t *command, bool samples,
                                 wh_limits_t limits, wh_code_places_t *out_places,
                                 wh_error_t *err) {
  *out_places = (wh_code_places_t){0};
  const char *folder = NULL;
  WH_TRY(wh_scratch_folder(arena, &folder, err));
  trace_t trace = {*command, wh_path_real(arena, command->words.items[0]), samples,
                   wh_path_join(arena, folder, "places")};
  trace.command.words = wh_strings_copy(arena, command->words);
  WH_PUSH(arena, trace.command.words, NULL);
  int nothing = trace.program ? open("/dev/null", O_RDONLY | O_CLOEXEC) : -1;
  if (nothing < 0) return WH_OK;
  wh_job_t *job = NULL;
  // The fork would count as much memory as whittle has.
  wh_status_t status = wh_job_fork(arena, run_traced, &trace, nothing, folder,
                                   (wh_limits_t){limits.seconds}, &job, err);
  close(nothing);
  WH_TRY(status);
  WH_TRY(wh_job_wait(job, err));
  if (!wh_job_succeeded(wh_job_result(job))) return WH_OK;
  wh_text_t content;
  WH_TRY(wh_file_read(arena, trace.places, &content, err));
  out_places->count = content.size / sizeof *out_places->items;
  out_places->items =
      wh_arena_copy(arena, content.data, out_places->count, sizeof *out_places->items);
  return WH_OK;
}

wh_status_t wh_tracer_sample(wh_arena_t *arena, const wh_command_t *command, wh_limits_t limits,
                             wh_code_places_t *out_samples, wh_error_t *err) {
  return trace_command(arena, command, true, limits, out_samples, err);
}

wh_status_t wh_tracer_find_crash(wh_arena_t *arena, const wh_command_t *command, wh_limits_t limits,
                                 const char **out_function, wh_error_t *err) {
  *out_function = NULL;
  wh_code_places_t places;
  WH_TRY(trace_command(arena, command, false, limits, &places, err));
  if (!places.count || places.items[0].owner != WH_CODE_OF_PROGRAM) return WH_OK;
  wh_text_t program;
  WH_TRY(wh_file_read(arena, command->words.items[0], &program, err));
  const char *name = wh_symbols_name_at(wh_symbols_of_file(command->words.items[0]),
                                        wh_code_address(program, places.items[0].offset));
  // A compiler's copies of a function have suffixes such as `.cold`.
  if (*name) *out_function = wh_string_copy(arena, (wh_text_t){name, strcspn(name, ".")});
  return WH_OK;
}
