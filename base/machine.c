// base/machine.c: asks the scheduler and the control group for the usable cores and memory.
#include "base/machine.h"

#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/map.h"
#include "base/regex.h"

#define GROUPS_ROOT "/sys/fs/cgroup"

// A control file holds "LIMIT" or "LIMIT PERIOD", with "max" or -1 in the place of no LIMIT.
static double read_limit(wh_arena_t *arena, const char *folder, const char *name) {
  wh_text_t text;
  wh_error_t ignored;
  wh_file_read(arena, wh_path_join(arena, folder, name), &text, &ignored);
  char *rest = NULL;
  double limit = strtod(wh_string_copy(arena, text), &rest);
  double period = strtod(rest, NULL);
  if (limit <= 0) return INFINITY;
  return period > 0 ? limit / period : limit;
}

// The files of both versions, of which a folder has one kind.
static void tighten(wh_arena_t *arena, const char *folder, wh_group_limits_t *limits) {
  double period = read_limit(arena, folder, "cpu.cfs_period_us");
  double quota = isinf(period) ? INFINITY : read_limit(arena, folder, "cpu.cfs_quota_us") / period;
  limits->cores = fmin(limits->cores, fmin(read_limit(arena, folder, "cpu.max"), quota));
  limits->bytes = fmin(limits->bytes, fmin(read_limit(arena, folder, "memory.max"),
                                           read_limit(arena, folder, "memory.limit_in_bytes")));
}

// A group is also bound by those above it. In a container, only the topmost may be there.
wh_group_limits_t wh_group_limits_read(const char *root, const char *membership) {
  wh_arena_t *arena = wh_arena_create();
  wh_group_limits_t limits = {INFINITY, INFINITY};
  tighten(arena, root, &limits);
  wh_text_t rest;
  wh_error_t ignored;
  wh_file_read(arena, membership, &rest, &ignored);
  const wh_regex_t *line = wh_regex_of("^\\d+:(|memory|cpu|cpu,cpuacct):(.*)");
  for (wh_match_t match; wh_regex_next(line, &rest, &match);) {
    const char *folder = wh_path_join(arena, root, wh_string_copy(arena, match.groups[1]));
    wh_strings_t names = wh_strings_split(arena, wh_string_copy(arena, match.groups[2]), "/");
    tighten(arena, folder, &limits);
    for (size_t i = 0; i < names.count; i++)
      tighten(arena, folder = wh_path_join(arena, folder, names.items[i]), &limits);
  }
  wh_arena_destroy(arena);
  return limits;
}

static wh_group_limits_t own_limits(void) {
  static wh_group_limits_t limits;
  if (limits.bytes == 0) limits = wh_group_limits_read(GROUPS_ROOT, "/proc/self/cgroup");
  return limits;
}

size_t wh_machine_cores(void) {
  cpu_set_t allowed;
  double cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  return (size_t)fmin(cores, ceil(own_limits().cores));
}

size_t wh_machine_bytes(void) {
  double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
  return (size_t)fmin(bytes, own_limits().bytes);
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
