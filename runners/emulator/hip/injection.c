// runners/emulator/hip/injection.c: reads the rules anew for each call.
#include "runners/emulator/hip/injection.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runners/emulator/hip/api.h"
#include "runners/emulator/protocol.h"

static wh_arena_t *seen_arena;
static WH_LIST(wh_text_t) seen;

bool wh_injection_is_on(void) {
  return getenv(WH_EMULATOR_FAULTS) != NULL;
}

void wh_injection_see(wh_text_t code_object) {
  if (!wh_injection_is_on()) return;
  if (!seen_arena) seen_arena = wh_arena_create();
  WH_PUSH(seen_arena, seen, (wh_text_t){wh_string_copy(seen_arena, code_object), code_object.size});
}

static bool was_seen(const char *text) {
  for (size_t i = 0; i < seen.count; i++) {
    if (wh_text_find(seen.items[i], text)) return true;
  }
  return false;
}

static hipError_t act(const char *action) {
  if (wh_string_starts_with(action, "abort:")) {
    fprintf(stderr, "%s\n", action + strlen("abort:"));
    abort();
  }
  while (wh_string_equal(action, "hang")) pause();
  return (hipError_t)strtol(action, NULL, 10);
}

hipError_t wh_hip_injected(const char *call) {
  const char *setting = getenv(WH_EMULATOR_FAULTS);
  if (!setting) return hipSuccess;
  wh_arena_t *arena = wh_arena_create();
  wh_strings_t rules = wh_strings_split(arena, setting, ";");
  hipError_t status = hipSuccess;
  for (size_t i = 0; i < rules.count && !status; i++) {
    const char *action = strchr(rules.items[i], '=');
    if (!action) continue;
    wh_strings_t when = wh_strings_split(
        arena, wh_string_copy(arena, wh_text_between(rules.items[i], action)), "@");
    if (when.count && wh_string_equal(when.items[0], call) &&
        (when.count == 1 || was_seen(when.items[1])))
      status = act(action + 1);
  }
  wh_arena_destroy(arena);
  return status;
}
