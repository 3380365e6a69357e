// oracle/subject.c: plans runs, and keys subjects.
#include "oracle/subject.h"

#include "base/machine.h"
#include "cases/allow_list.h"
#include "ir/data/array_form.h"
#include "ir/data/parameters.h"
#include "runners/device/emulation.h"

static const double DEFAULT_SECONDS = 300;
// Raise it when what has been remembered so far must not be believed, or has another format.
enum { KEY_VERSION = 4 };

void wh_subject_take_text(wh_subject_t *subject, const wh_case_t *source) {
  subject->source = source;
  subject->path = source->path;
  subject->text = source->text;
}

bool wh_subject_is_compile(const wh_subject_t *subject) {
  return wh_string_equal(subject->program_name, WH_COMPILER_NAME);
}

wh_status_t wh_run_plan_make(wh_arena_t *arena, const wh_case_t *source, wh_run_plan_t typed,
                             bool must_run, const wh_run_plan_t **out_plan, wh_error_t *err) {
  *out_plan = NULL;
  if (!must_run && !typed.exercise.inputs.count && !typed.exercise.expected.count &&
      !typed.exercise.sizes && !wh_header_value(source->header, "sizes") &&
      !wh_header_value(source->header, "input") &&
      !wh_string_equal(wh_header_value(source->header, "execute"), "yes")) {
    return WH_OK;
  }
  WH_TRY(wh_exercise_complete(arena, source, &typed.exercise, err));
  if (source->native_code) typed.native_code = source->native_code;
  *out_plan = wh_arena_copy(arena, &typed, 1, sizeof typed);
  return WH_OK;
}

bool wh_subject_is_timed(const wh_subject_t *subject) {
  return subject->run && subject->run->speed.threshold > 0;
}

bool wh_run_plan_has_tolerance(const wh_run_plan_t *plan) {
  return plan->atol + plan->rtol > 0;
}

bool wh_run_plan_has_reference(const wh_run_plan_t *plan) {
  return plan->exercise.expected.count || plan->rival;
}

wh_limits_t wh_limits_complete(wh_limits_t given) {
  if (given.seconds <= 0) given.seconds = DEFAULT_SECONDS;
  if (!given.bytes) given.bytes = wh_machine_bytes() / 4 * 3;
  return given;
}

double wh_seconds_to_read(wh_limits_t limits) {
  return WH_MAX(limits.seconds, DEFAULT_SECONDS);
}

bool wh_subject_generates_weights(const wh_subject_t *subject) {
  return subject->generates_weights && subject->program->kind == WH_IREE_COMPILE;
}

wh_printer_t wh_subject_printer(const wh_subject_t *subject) {
  wh_limits_t limits = {.seconds = wh_seconds_to_read(subject->limits)};
  return (wh_printer_t){subject->program, subject->flags, limits};
}

// `path_of` gives the file that a word names, or NULL.
static void add_words(wh_key_t *key, wh_strings_t words, const char *(*path_of)(const char *)) {
  wh_key_add_strings(key, words);
  wh_arena_t *arena = wh_arena_create();
  for (size_t i = 0; i < words.count; i++) {
    const char *path = path_of(words.items[i]);
    if (path) wh_key_add_string(key, wh_file_stamp(arena, path));
  }
  wh_arena_destroy(arena);
}

static const char *path_of_flag(const char *flag) {
  if (wh_flag_safety(flag) == WH_FLAG_ALLOWED) return NULL;
  return flag[0] == '@' ? flag + 1 : wh_flag_path(flag);
}

static void add_plan(wh_key_t *key, const wh_run_plan_t *plan) {
  wh_key_add_strings(key, plan->exercise.functions);
  add_words(key, plan->exercise.inputs, wh_form_path);
  add_words(key, plan->exercise.expected, wh_form_path);
  add_words(key, plan->exercise.parameters, wh_parameters_path);
  wh_key_add_string(key, plan->exercise.seed);
  wh_key_add_string(key, plan->exercise.sizes);
  wh_key_add_strings(key, plan->devices);
  // That decides between the emulator and hardware, where no device is named.
  wh_key_add_number(key, wh_amd_gpu_may_be_here());
  wh_key_add_string(key, plan->native_code);
  wh_key_add_strings(key, plan->via);
  wh_key_add_number(key, plan->is_strict);
  wh_key_add_number(key, plan->atol);
  wh_key_add_number(key, plan->rtol);
  wh_key_add_string(key, plan->rival ? plan->rival->stamp : NULL);
  add_words(key, plan->rival_flags, path_of_flag);
  if (plan->speed.threshold <= 0) return;
  wh_key_add_number(key, plan->speed.threshold);
  wh_key_add_string(key, plan->speed.baseline ? plan->speed.baseline->stamp : NULL);
  add_words(key, plan->speed.flags, path_of_flag);
}

wh_key_t wh_subject_key(const wh_subject_t *subject) {
  wh_key_t key = {0};
  wh_key_add_string(&key, WH_VERSION);
  wh_key_add_number(&key, KEY_VERSION);
  wh_key_add(&key, subject->text);
  wh_key_add_string(&key, subject->program->name);
  wh_key_add_string(&key, subject->program->stamp);
  add_words(&key, subject->flags, path_of_flag);
  wh_key_add_string(&key, subject->dropped_flag);
  wh_key_add_number(&key, subject->limits.seconds);
  wh_key_add_number(&key, (double)subject->limits.bytes);
  wh_key_add_rules(&key, subject->rules);
  wh_key_add_number(&key, subject->generates_weights);
  if (subject->run) add_plan(&key, subject->run);
  return key;
}
