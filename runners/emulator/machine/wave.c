// runners/emulator/machine/wave.c: reports that say where a wave was.
#include "runners/emulator/machine/wave.h"

#include <stdarg.h>
#include <stdio.h>

static void describe(const wh_wave_t *wave, wh_gpu_report_kind_t kind, const char *title,
                     const char *format, va_list arguments) {
  wh_workgroup_t *group = wave->group;
  char what[256];
  vsnprintf(what, sizeof what, format, arguments);
  wh_gpu_report_t *report = &group->report;
  report->kind = kind;
  snprintf(report->title, sizeof report->title, "%s", title);
  snprintf(report->message, sizeof report->message,
           "%s, at `%.200s` (%#zx) in %.300s, workgroup (%u, %u, %u)", what, wave->current->text,
           wave->current->address, group->kernel->name, group->id[0], group->id[1], group->id[2]);
}

void wh_wave_warn(wh_wave_t *wave, const char *title, const char *format, ...) {
  if (wave->group->report.kind) return;
  va_list arguments;
  va_start(arguments, format);
  describe(wave, WH_GPU_HAZARD, title, format, arguments);
  va_end(arguments);
}

void wh_wave_stop(wh_wave_t *wave, wh_gpu_report_kind_t kind, const char *title, const char *format,
                  ...) {
  va_list arguments;
  va_start(arguments, format);
  describe(wave, kind, title, format, arguments);
  va_end(arguments);
  longjmp(wave->group->stop, 1);
}

void wh_wave_set_mode(wh_wave_t *wave, uint32_t mode) {
  if (mode & (WH_MODE_ROUNDING | WH_MODE_SATURATES))
    wh_wave_stop(wave, WH_GPU_UNSUPPORTED, "a rounding mode",
                 "the emulator only rounds to nearest, with overflow to infinity");
  wave->mode = mode;
}
