// runners/emulator/report.h: what the emulator has to say about a kernel, or about itself.
#ifndef WH_RUNNERS_EMULATOR_REPORT_H
#define WH_RUNNERS_EMULATOR_REPORT_H

#include "base/error.h"
#include "runners/emulator/protocol.h"

typedef struct {
  wh_gpu_report_kind_t kind;  // Zero if there is nothing to say.
  char title[96];             // The same for every occurrence of one kind of trouble.
  char message[1024];
} wh_gpu_report_t;

// Prints it, and adds it to whittle's file. Unless it is a hazard, that ends the process, as ROCm
// does: IREE's runtime hangs on some errors that a driver returns.
void wh_gpu_report_send(const wh_gpu_report_t *report);
_Noreturn void wh_gpu_give_up(const char *title, const char *format, ...) WH_PRINTF(2);

// Between these two, a crash is reported as the emulator's own, so that nobody blames IREE for it.
void wh_gpu_own_crashes(void);
void wh_gpu_disown_crashes(void);

// The number in an environment variable.
long wh_gpu_setting(const char *name, long otherwise);

#endif
