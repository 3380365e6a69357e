// reducer/passes/host.c: replaces `host` by the CPU's name, so that the result travels.
#include "reducer/passes/table.h"
#include "runners/toolchain/flags.h"

static bool name_cpu(wh_candidate_t *candidate, size_t index, const void *host_cpu) {
  (void)index;
  wh_arena_t *arena = candidate->arena;
  const char *cpu = wh_flags_value(candidate->flags, "iree-llvmcpu-target-cpu");
  const char *features = wh_flags_value(candidate->flags, "iree-llvmcpu-target-cpu-features");
  if (!wh_string_equal(cpu ? cpu : features, "host")) return false;
  if (wh_string_equal(features, "host")) {
    candidate->flags =
        wh_flags_without(arena, candidate->flags, "^iree-llvmcpu-target-cpu-features$");
  }
  candidate->flags = wh_flags_without(arena, candidate->flags, "^iree-llvmcpu-target-cpu$");
  WH_PUSH(arena, candidate->flags,
          wh_string_format(arena, "--iree-llvmcpu-target-cpu=%s", (const char *)host_cpu));
  return true;
}

wh_status_t wh_pass_host(wh_search_t *search, wh_error_t *err) {
  size_t winner = 0;
  if (!search->hints.host_cpu) return WH_OK;
  return wh_search_first(search, name_cpu, search->hints.host_cpu, 1, &winner, err);
}
