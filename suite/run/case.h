// suite/run/case.h: one case under one config, ready to be judged.
#ifndef WH_SUITE_RUN_CASE_H
#define WH_SUITE_RUN_CASE_H

#include "suite/config/config.h"
#include "suite/run/kit.h"

typedef struct {
  const wh_suite_entry_t *entry;
  wh_config_list_t listed;
  const char *problem;  // Why it cannot be judged, or NULL. The rest may then be missing.
  wh_case_t source;     // The subject refers to it, so a case must not be moved.
  wh_kit_t *kit;
  wh_subject_t subject;
  const char *absence;  // Why it is not run although it should be, or NULL.
  bool needs_device;    // The user asked for that run in so many words.
  wh_key_t key;         // For all but the absence, so that every machine has the same.
  wh_key_t work;        // Likewise, but for any toolchain.
  const char *command;
} wh_suite_case_t;

// Fails only for what concerns the whole suite, such as a missing `--iree`.
wh_status_t wh_suite_case_prepare(wh_arena_t *arena, wh_suite_t *suite, const wh_config_t *config,
                                  const wh_suite_entry_t *entry, wh_config_list_t listed,
                                  wh_suite_case_t *out_case, wh_error_t *err);

// A case's `command`, made to time it against the toolchain `baseline`.
const char *wh_suite_command_timed(wh_arena_t *arena, const wh_suite_t *suite, const char *command,
                                   const char *baseline);

// Of several modules between `// -----` lines, keeps the first that fails. They share one header.
wh_status_t wh_suite_case_take_worst_part(wh_arena_t *arena, wh_suite_case_t *suite_case,
                                          wh_error_t *err);

#endif
