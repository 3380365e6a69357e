// runners/device/emulation.h: runs programs over the emulated AMD GPU, and reads what it reports.
#ifndef WH_RUNNERS_DEVICE_EMULATION_H
#define WH_RUNNERS_DEVICE_EMULATION_H

#include "base/text.h"
#include "runners/emulator/protocol.h"

// Zero for each is the default.
typedef struct {
  size_t threads;
  bool is_reversed;
  bool ignores_races;
} wh_emulation_t;

typedef struct {
  wh_gpu_report_kind_t kind;  // Zero if there is none.
  const char *title;
  const char *message;
} wh_emulator_report_t;

// The folder of the emulator's library, or NULL if this whittle was built without it.
const char *wh_emulator_folder(wh_arena_t *arena);
// Why that is NULL, and what to do about it.
extern const char wh_emulator_absence[];

// Gives the changes to a program's environment, and the file that its reports will go to.
wh_status_t wh_emulation_prepare(wh_arena_t *arena, wh_emulation_t emulation,
                                 wh_strings_t *out_environment, const char **out_reports,
                                 wh_error_t *err);
// The report that ended the run, or else the first hazard.
wh_emulator_report_t wh_emulation_report(wh_arena_t *arena, const char *reports);

// False if this machine surely has no AMD GPU.
bool wh_amd_gpu_may_be_here(void);

#endif
