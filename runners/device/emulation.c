// runners/device/emulation.c: whittle's side of runners/emulator/protocol.h.
#include "runners/device/emulation.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/janitor.h"
#include "runners/installation.h"

const char wh_emulator_absence[] =
    "this whittle has no emulated GPU; build it again with LLVM 19 or later installed (on Debian: "
    "llvm-22-dev)";

const char *wh_emulator_folder(wh_arena_t *arena) {
  const char *const parents[] = {wh_own_folder(arena), wh_own_libraries(arena)};
  for (size_t i = 0; i < WH_COUNT_OF(parents) && parents[i]; i++) {
    const char *folder = wh_path_join(arena, parents[i], "emulator");
    if (wh_file_is_regular(wh_path_join(arena, folder, WH_EMULATOR_LIBRARY))) return folder;
  }
  return NULL;
}

wh_status_t wh_emulation_prepare(wh_arena_t *arena, wh_emulation_t emulation,
                                 wh_strings_t *out_environment, const char **out_reports,
                                 wh_error_t *err) {
  const char *folder = wh_emulator_folder(arena);
  if (!folder) return wh_error_set(err, WH_UNAVAILABLE, "%s", wh_emulator_absence);
  WH_TRY(wh_scratch_file(arena, "reports", wh_text_of(""), out_reports, err));
  const char *others = getenv("LD_LIBRARY_PATH");
  bool has_others = others && *others;
  *out_environment = wh_strings_copy(
      arena,
      WH_STRINGS(wh_string_format(arena, "LD_LIBRARY_PATH=%s%s%s", folder, has_others ? ":" : "",
                                  has_others ? others : ""),
                 wh_string_format(arena, WH_EMULATOR_REPORTS "=%s", *out_reports),
                 wh_string_format(arena, WH_EMULATOR_THREADS "=%zu", WH_MAX(emulation.threads, 1)),
                 wh_string_format(arena, WH_EMULATOR_REVERSE "=%d", emulation.is_reversed),
                 wh_string_format(arena, WH_EMULATOR_RACES "=%d", !emulation.ignores_races),
                 WH_EMULATOR_FAULTS));
  return WH_OK;
}

wh_emulator_report_t wh_emulation_report(wh_arena_t *arena, const char *reports) {
  wh_emulator_report_t chosen = {0};
  wh_text_t rest;
  wh_error_t ignored;
  if (wh_file_read(arena, reports, &rest, &ignored) != WH_OK) return chosen;
  for (wh_text_t line; wh_text_next_line(&rest, &line);) {
    wh_strings_t fields = wh_strings_split(arena, wh_string_copy(arena, line), "\t");
    if (fields.count != 3 || (chosen.kind && *fields.items[0] == WH_GPU_HAZARD)) continue;
    chosen = (wh_emulator_report_t){(wh_gpu_report_kind_t)*fields.items[0], fields.items[1],
                                    fields.items[2]};
  }
  return chosen;
}

// The second is WSL's. With the third, the emulator plays a real driver for a test.
bool wh_amd_gpu_may_be_here(void) {
  return wh_file_exists("/dev/kfd") || wh_file_exists("/dev/dxg") || getenv(WH_EMULATOR_FAULTS);
}
