// base/machine.c: asks the scheduler and the control group for the usable cores and memory.
#include "base/machine.h"

#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/map.h"
#include "base/regex.h"

// A control file holds "LIMIT", "LIMIT PERIOD", or "max" in the place of LIMIT.
static double group_limit(const char *path) {
  wh_arena_t *arena = wh_arena_create();
  wh_text_t text;
  wh_error_t ignored;
  wh_file_read(arena, path, &text, &ignored);
  char *rest = NULL;
  double limit = strtod(wh_string_copy(arena, text), &rest);
  double period = strtod(rest, NULL);
  wh_arena_destroy(arena);
  if (limit <= 0) return INFINITY;
  return period > 0 ? limit / period : limit;
}

size_t wh_machine_cores(void) {
  cpu_set_t allowed;
  double cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  return (size_t)fmin(cores, ceil(group_limit("/sys/fs/cgroup/cpu.max")));
}

size_t wh_machine_bytes(void) {
  double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
  return (size_t)fmin(bytes, group_limit("/sys/fs/cgroup/memory.max"));
}

const char *wh_machine_processor(void) {
  static const char *processor;
  if (processor) return processor;
  wh_arena_t *arena = wh_arena_create();
  wh_text_t rest;
  wh_error_t ignored;
  wh_file_read(arena, "/proc/cpuinfo", &rest, &ignored);
  wh_buffer_t lines = {.arena = arena};
  // A blank line ends the first core's facts.
  for (wh_text_t line; wh_text_next_line(&rest, &line) && line.size;) {
    if (wh_regex_find(wh_regex_of("\\A(model name|flags|CPU part|Features|isa)\\s*:"), line, NULL))
      wh_buffer_append(&lines, line);
  }
  processor = wh_intern(wh_buffer_text(&lines));
  wh_arena_destroy(arena);
  return processor;
}
