// oracle/speed/profile.c: samples a benchmark, and shares its time out among the dispatches.
#include "oracle/speed/profile.h"

#include <math.h>

#include "ir/location.h"
#include "oracle/compile.h"
#include "oracle/diagnosis.h"
#include "runners/device/code_map.h"
#include "runners/toolchain/flags.h"

// Most kernels give a sample each 4 ms.
static const double SECONDS_TO_SAMPLE = 0.8;
enum { FEWEST_SAMPLES = 20 };

static wh_status_t list_dispatches(wh_arena_t *arena, wh_subject_t subject, wh_module_t *module,
                                   wh_dispatches_t *out_dispatches, wh_error_t *err) {
  if (wh_text_is_bytecode(subject.text) || wh_text_has_locations(subject.text))
    WH_TRY(wh_subject_strip_locations(arena, module, &subject, err));
  subject.may_embed = false;
  subject.flags = wh_flags_without(arena, subject.flags, "^mlir-(print|elide)|dump");
  wh_strings_extend(arena, &subject.flags,
                    WH_STRINGS("--mlir-print-debuginfo", "--mlir-print-local-scope",
                               "--mlir-elide-elementsattrs-if-larger=8"));
  wh_verdict_t verdict = {.module = module};
  WH_TRY(wh_compile(arena, &subject,
                    (wh_compile_mode_t){"executable-configurations", .is_plain = true}, &verdict,
                    err));
  if (wh_verdict_class(&verdict) != WH_CLASS_PASS) return WH_OK;
  wh_text_t ir;
  WH_TRY(wh_file_read(arena, verdict.output, &ir, err));
  *out_dispatches = wh_dispatches_read(arena, module, ir);
  return WH_OK;
}

// Leaves out the program's start and end, in which no kernel runs.
static wh_code_places_t trimmed(wh_code_places_t samples) {
  while (samples.count && samples.items[samples.count - 1].owner != WH_CODE_OF_MODULE)
    samples.count--;
  for (; samples.count && samples.items[0].owner != WH_CODE_OF_MODULE; samples.count--)
    samples.items++;
  return samples;
}

static size_t count_samples(wh_code_places_t samples, wh_kernel_code_t kernel) {
  size_t count = 0;
  for (const wh_code_place_t *sample = samples.items; sample < WH_END(samples); sample++)
    count += sample->owner == WH_CODE_OF_MODULE && sample->offset - kernel.start < kernel.size;
  return count;
}

wh_status_t wh_profile_take(wh_arena_t *arena, const wh_timed_build_t *build, wh_module_t *module,
                            double seconds, wh_dispatches_t *out_dispatches, wh_error_t *err) {
  *out_dispatches = (wh_dispatches_t){0};
  wh_code_places_t samples;
  WH_TRY(wh_benchmark_sample(arena, &build->benchmark, (size_t)ceil(SECONDS_TO_SAMPLE / seconds),
                             &samples, err));
  samples = trimmed(samples);
  if (samples.count < FEWEST_SAMPLES) return WH_OK;
  wh_dispatches_t dispatches = {0};
  WH_TRY(list_dispatches(arena, build->subject, module, &dispatches, err));
  wh_strings_t names = {0};
  for (size_t i = 0; i < dispatches.count; i++)
    WH_PUSH(arena, names, dispatches.items[i].lowering.dispatch);
  wh_text_t compiled;
  WH_TRY(wh_file_read(arena, build->compiled, &compiled, err));
  wh_code_map_t map = wh_code_map_read(arena, compiled, names);
  for (const wh_kernel_code_t *kernel = map.items; kernel < WH_END(map); kernel++) {
    for (size_t i = 0; i < dispatches.count; i++) {
      wh_lowering_t *lowering = &dispatches.items[i].lowering;
      if (wh_string_equal(lowering->dispatch, kernel->name))
        lowering->seconds =
            seconds * (double)count_samples(samples, *kernel) / (double)samples.count;
    }
  }
  if (map.count) *out_dispatches = dispatches;
  return WH_OK;
}
