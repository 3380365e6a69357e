// study/workaround.c: tries releases, flags, a decomposition and types, the least drastic first.
#include "study/workaround.h"

#include <string.h>

#include "base/clock.h"
#include "base/event.h"
#include "bisect/history.h"
#include "oracle/compare/recording.h"
#include "oracle/probe.h"
#include "oracle/resolve.h"
#include "oracle/shapes/shapes.h"
#include "runners/toolchain/flags.h"
#include "runners/toolchain/store.h"
#include "runners/toolchain/targets.h"
#include "study/decompose.h"
#include "study/remainder.h"

enum { MOST_EARLIER_RELEASES = 3 };

// Flags that switch a transformation off or a limit up. One that a release lacks is passed over.
static const struct {
  const char *flag;
  const char *target;  // The one that it is for, or NULL.
  bool acts_in_front_end;
} remedies[] = {
    {"--iree-input-demote-f64-to-f32=false", .acts_in_front_end = true},
    {"--iree-opt-const-eval=false"},
    {"--iree-opt-const-expr-hoisting=false"},
    {"--iree-opt-data-tiling=false"},
    {"--iree-dispatch-creation-fuse-multi-use=false"},
    {"--iree-llvmcpu-enable-ukernels=none", "cpu"},
    {"--iree-llvmcpu-fail-on-large-vector=false", "cpu"},
    {"--iree-llvmcpu-stack-allocation-limit=1048576", "cpu"},
    {"--iree-llvmcpu-disable-distribution", "cpu"},
    {"--iree-codegen-llvmgpu-use-vector-distribution=false", "rocm"},
    {"--iree-codegen-llvmgpu-use-igemm=false", "rocm"},
    {"--iree-codegen-llvmgpu-use-reduction-vector-distribution=false", "rocm"},
    {"--iree-input-promote-bf16-to-f32"},
    {"--iree-input-promote-f16-to-f32"},
};

typedef struct {
  wh_arena_t *arena;
  wh_subject_t subject;  // It has a plan to run.
  const wh_verdict_t *verdict;
  const wh_finding_t *failure;
  double deadline;
  wh_workaround_t *workaround;
} seeker_t;

static bool is_over(const seeker_t *seeker) {
  return seeker->workaround->kind || wh_clock_now() >= seeker->deadline;
}

// Gives the class of the run, or that of the failure if it does not compile.
static wh_status_t compile_and_run(wh_arena_t *arena, const seeker_t *seeker,
                                   const wh_subject_t *subject, wh_class_t *out_class,
                                   wh_error_t *err) {
  *out_class = seeker->failure->class;
  wh_verdict_t verdict;
  // Most changes do not help, and a whole probe would go on to find out why.
  if (!wh_class_needs_run(seeker->failure->class)) {
    wh_subject_t compiled = *subject;
    compiled.run = NULL;
    WH_TRY(wh_probe(arena, &compiled, &(wh_shortcut_t){.mode = {.is_plain = true}}, &verdict, err));
    if (wh_verdict_class(&verdict) != WH_CLASS_PASS) return WH_OK;
    *out_class = WH_CLASS_INCONCLUSIVE;
  }
  WH_TRY(wh_probe(arena, subject, NULL, &verdict, err));
  *out_class = wh_verdict_class(&verdict);
  return WH_OK;
}

static wh_status_t try_change(const seeker_t *seeker, const wh_subject_t *subject, const char *kind,
                              const char *advice, wh_error_t *err) {
  if (is_over(seeker)) return WH_OK;
  wh_event_step("trying to %s", advice);
  wh_arena_t *arena = wh_arena_create();
  wh_class_t class;
  wh_status_t status = compile_and_run(arena, seeker, subject, &class, err);
  wh_arena_destroy(arena);
  if (status != WH_INVALID) WH_TRY(status);
  wh_workaround_t *workaround = seeker->workaround;
  if (class == WH_CLASS_PASS) *workaround = (wh_workaround_t){kind, advice};
  if (wh_class_cannot_tell(class) && !workaround->unproven &&
      !wh_class_needs_run(seeker->failure->class))
    workaround->unproven = advice;
  return WH_OK;
}

static wh_status_t try_release(const seeker_t *seeker, const char *release, wh_error_t *err) {
  if (is_over(seeker)) return WH_OK;
  wh_arena_t *arena = wh_arena_create();
  wh_subject_t subject = seeker->subject;
  wh_status_t status = wh_subject_open(arena, release, &subject, NULL, err);
  if (status == WH_OK)
    status = try_change(seeker, &subject, "release",
                        wh_string_format(seeker->arena, "use IREE %s", release), err);
  wh_arena_destroy(arena);
  return status == WH_UNAVAILABLE ? WH_OK : status;
}

// Of the later ones only the newest is worth a download, and of the earlier ones none.
static wh_status_t try_releases(const seeker_t *seeker, bool is_later, wh_error_t *err) {
  const wh_toolchain_t *own = seeker->subject.program->toolchain;
  wh_points_t all;
  WH_TRY(wh_history_of_releases(seeker->arena, &all, err));
  size_t first_later = all.count, tried = 0;
  while (first_later && !wh_string_equal(all.items[first_later - 1]->name, own->release) &&
         own->date && all.items[first_later - 1]->date &&
         strcmp(all.items[first_later - 1]->date, own->date) > 0)
    first_later--;
  for (size_t i = is_later ? all.count : first_later; i-- > (is_later ? first_later : 0);) {
    const wh_point_t *point = all.items[i];
    bool is_wanted = is_later ? point->is_at_hand || i + 1 == all.count
                              : point->is_at_hand && tried < MOST_EARLIER_RELEASES;
    if (!is_wanted || wh_string_equal(point->name, own->release)) continue;
    tried++;
    WH_TRY(try_release(seeker, point->name, err));
  }
  return WH_OK;
}

static wh_status_t try_without_flags(const seeker_t *seeker, wh_error_t *err) {
  wh_strings_t flags = seeker->subject.flags;
  for (size_t i = 0; i < flags.count; i++) {
    if (wh_flag_is_target(flags.items[i])) continue;
    wh_subject_t subject = seeker->subject;
    subject.flags = wh_strings_without(seeker->arena, flags, i);
    WH_TRY(try_change(seeker, &subject, "flag",
                      wh_string_format(seeker->arena, "leave out %s", flags.items[i]), err));
  }
  return WH_OK;
}

static wh_status_t try_remedies(const seeker_t *seeker, wh_error_t *err) {
  wh_arena_t *arena = seeker->arena;
  const wh_target_t *target = wh_target_of_flags(seeker->subject.flags);
  bool is_early = wh_string_equal(seeker->verdict->phase, "input");
  for (size_t i = 0; i < WH_COUNT_OF(remedies); i++) {
    if ((is_early && !remedies[i].acts_in_front_end) ||
        (remedies[i].target && wh_target_find(remedies[i].target) != target))
      continue;
    wh_subject_t subject = seeker->subject;
    subject.flags = WH_STRINGS(remedies[i].flag);
    wh_subject_put_on(arena, subject.program, &subject);
    const char *flag = subject.flags.items[0], *name = wh_flag_name(flag);
    if (!wh_toolchain_has_flag(subject.program->toolchain, name) ||
        wh_flags_value(seeker->subject.flags, name))
      continue;
    wh_strings_extend(arena, &subject.flags, seeker->subject.flags);
    WH_TRY(try_change(seeker, &subject, "flag", wh_string_format(arena, "add %s", flag), err));
  }
  return WH_OK;
}

// `variant` has the arguments of the failing module.
static wh_status_t try_variant(const seeker_t *seeker, wh_module_t *variant, const char *kind,
                               const char *advice, wh_error_t *err) {
  wh_arena_t *arena = seeker->arena;
  // A wrong result must go on the very inputs that showed it.
  wh_entry_calls_t calls = {0};
  if (seeker->verdict->record)
    calls = wh_recording_feed(arena, &(wh_recording_t){seeker->verdict->record->calls}, variant,
                              (wh_lineage_t){0});
  wh_subject_t subject = seeker->subject;
  bool is_taken = false;
  WH_TRY(wh_subject_take_variant(arena, variant, calls, &subject, &is_taken, err));
  return is_taken ? try_change(seeker, &subject, kind, advice, err) : WH_OK;
}

static wh_status_t try_decomposition(const seeker_t *seeker, wh_error_t *err) {
  wh_arena_t *arena = seeker->arena;
  if (is_over(seeker) || !seeker->failure->culprit.kind) return WH_OK;
  wh_decomposition_t made;
  WH_TRY(wh_decomposition_make(arena, &seeker->subject,
                               wh_module_clone(arena, seeker->verdict->module),
                               seeker->failure->culprit.kind, &made, err));
  if (!made.module) return WH_OK;
  return try_variant(seeker, made.module, "decomposition",
                     wh_string_format(arena, "decompose %s at export", made.python_name), err);
}

static wh_status_t try_types(const seeker_t *seeker, wh_error_t *err) {
  wh_arena_t *arena = seeker->arena;
  const wh_module_t *module = seeker->verdict->module;
  wh_strings_t types = wh_module_unusual_types(wh_module_clone(arena, module));
  for (size_t i = 0; i < types.count && !is_over(seeker); i++) {
    wh_module_t *variant = wh_module_clone(arena, module);
    wh_module_simplify_type(variant, types.items[i]);
    const char *advice = wh_string_format(arena, "use %s rather than %s for that op",
                                          wh_type_simplest(types.items[i]), types.items[i]);
    WH_TRY(try_variant(seeker, variant, "type", advice, err));
  }
  return WH_OK;
}

wh_status_t wh_workaround_find(wh_arena_t *arena, const wh_subject_t *subject,
                               const wh_verdict_t *verdict, const wh_finding_t *failure,
                               double deadline, wh_workaround_t *out_workaround, wh_error_t *err) {
  *out_workaround = (wh_workaround_t){0};
  if (!wh_subject_is_compile(subject) || !verdict->module) return WH_OK;
  seeker_t seeker = {arena, *subject, verdict, failure, deadline, out_workaround};
  WH_TRY(try_releases(&seeker, true, err));
  WH_TRY(try_without_flags(&seeker, err));
  WH_TRY(try_remedies(&seeker, err));
  WH_TRY(try_decomposition(&seeker, err));
  WH_TRY(try_types(&seeker, err));
  WH_TRY(try_releases(&seeker, false, err));
  out_workaround->is_cut_short = !out_workaround->kind && is_over(&seeker);
  return WH_OK;
}
