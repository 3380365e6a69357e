// suite/run/kit.h: a toolchain, with all that a suite needs to find out about it only once.
#ifndef WH_SUITE_RUN_KIT_H
#define WH_SUITE_RUN_KIT_H

#include "runners/compile/importer.h"
#include "suite/suite.h"

typedef struct {
  const char *choice;  // As `--iree` takes it.
  const wh_program_t *compiler;
  // Unlike its stamp, this survives being downloaded again, and is the same on every machine.
  const char *content;

  wh_importer_t importers[WH_FRAMEWORK_COUNT];  // One that no case needs has no framework.
} wh_kit_t;

// A NULL `choice` is the default toolchain. The kit lives as long as the suite.
wh_status_t wh_kit_open(wh_suite_t *suite, const char *choice, wh_kit_t **out_kit, wh_error_t *err);

// NULL unless it has been opened.
wh_kit_t *wh_kit_find(const wh_suite_t *suite, const char *choice);

// It is not prepared yet.
wh_importer_t *wh_kit_importer(wh_kit_t *kit, const wh_framework_t *framework);
// Prepares each that has been asked for. Notes it, once, if one cannot run.
wh_status_t wh_kit_prepare_importer(wh_suite_t *suite, wh_kit_t *kit, wh_error_t *err);

// A key's name for what a file holds, or for its being unreadable.
const char *wh_file_digest(wh_arena_t *arena, const char *path);

#endif
