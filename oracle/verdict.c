// oracle/verdict.c: reads, copies and withholds verdicts.
#include "oracle/verdict.h"

#include "base/encoding.h"
#include "runners/device/devices.h"

wh_class_t wh_verdict_class(const wh_verdict_t *verdict) {
  return verdict->findings.items[0].class;
}

bool wh_verdict_is_emulated(const wh_verdict_t *verdict) {
  return verdict->has_run && wh_device_kind(verdict->device) == WH_DEVICE_EMULATED;
}

wh_stage_t wh_verdict_stage(const wh_verdict_t *verdict) {
  wh_class_t class = wh_verdict_class(verdict);
  if (wh_classes[class].stage) return wh_classes[class].stage;
  if (class == WH_CLASS_PASS || class == WH_CLASS_NO_DEVICE ||
      wh_finding_blames_machine(verdict->findings.items))
    return WH_STAGE_NONE;
  // If the module could be read, it is the flags that are refused.
  if (class == WH_CLASS_REJECTED && verdict->module && !verdict->record) return WH_STAGE_NONE;
  if (verdict->has_reached_timing) return WH_STAGE_TIME;
  return verdict->has_run ? WH_STAGE_COMPARE : verdict->record ? WH_STAGE_RUN : WH_STAGE_COMPILE;
}

static const char *copy_string(wh_arena_t *arena, const char *string) {
  return string ? wh_string_copy(arena, wh_text_of(string)) : NULL;
}

static wh_finding_t copy_finding(wh_arena_t *arena, const wh_finding_t *finding) {
  wh_finding_t copy = *finding;
  const char **strings[] = {
      &copy.signature, &copy.former_signature, &copy.message,      &copy.pass,   &copy.dispatch,
      &copy.symptom,   &copy.pass_argument,    &copy.culprit.kind, &copy.origin, &copy.last_error};
  for (size_t i = 0; i < WH_COUNT_OF(strings); i++) *strings[i] = copy_string(arena, *strings[i]);
  copy.frames = (wh_strings_t){0};
  for (size_t i = 0; i < finding->frames.count; i++)
    WH_PUSH(arena, copy.frames, copy_string(arena, finding->frames.items[i]));
  return copy;
}

wh_verdict_t wh_verdict_copy(wh_arena_t *arena, const wh_verdict_t *verdict) {
  wh_verdict_t copy = {.phase = copy_string(arena, verdict->phase),
                       .seconds = verdict->seconds,
                       .cpu_seconds = verdict->cpu_seconds,
                       .log = wh_text_of(""),
                       .generated_weights = {verdict->generated_weights.count},
                       .has_run = verdict->has_run,
                       .reference = verdict->reference,
                       .device = copy_string(arena, verdict->device),
                       .stage = copy_string(arena, verdict->stage)};
  for (size_t i = 0; i < verdict->findings.count; i++)
    WH_PUSH(arena, copy.findings, copy_finding(arena, &verdict->findings.items[i]));
  copy.timing = wh_timing_copy(arena, verdict->timing);
  return copy;
}

void wh_verdict_conclude(wh_arena_t *arena, wh_verdict_t *verdict, wh_finding_t finding) {
  verdict->findings = (wh_findings_t){0};
  WH_PUSH(arena, verdict->findings, finding);
}

void wh_verdict_withhold(wh_arena_t *arena, wh_verdict_t *verdict, wh_class_t class,
                         const char *message) {
  message = wh_string_printable(arena, wh_text_of(message));
  verdict->phase = NULL;
  verdict->record = NULL;
  wh_verdict_conclude(arena, verdict, wh_finding_make(arena, class, NULL, message));
}
