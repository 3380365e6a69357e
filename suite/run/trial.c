// suite/run/trial.c: what the user typed comes first, then the config, the case's header and
// defaults.
#include "suite/run/trial.h"

#include "base/encoding.h"
#include "base/file.h"
#include "cases/allow_list.h"
#include "cases/command.h"
#include "cases/gate.h"
#include "ir/data/array_form.h"
#include "ir/data/parameters.h"
#include "oracle/run/device_runner.h"
#include "oracle/worst_part.h"
#include "runners/device/devices.h"
#include "runners/toolchain/flags.h"
#include "suite/config/io_flags.h"

// A larger module gains little from a worker's quick start, and loses the compiler's threads.
enum { LARGEST_EMBEDDED_MODULE = 1 << 16 };

// A pipe or a device in a suite would hold up the whole run.
static wh_status_t check_is_plain(const char *path, wh_error_t *err) {
  return wh_file_is_regular(path)
             ? WH_OK
             : wh_error_set(err, WH_INVALID, "%s: it is not a plain file", path);
}

static wh_status_t read_io_flags(wh_arena_t *arena, const char *path, wh_case_t *source,
                                 wh_error_t *err) {
  wh_text_t content;
  WH_TRY(check_is_plain(path, err));
  WH_TRY(wh_file_read(arena, path, &content, err));
  return wh_io_flags_parse(arena, path, content, &source->header, err);
}

static wh_status_t load(wh_arena_t *arena, const wh_suite_t *suite, wh_suite_trial_t *trial,
                        wh_error_t *err) {
  const char *path = trial->entry->path;
  wh_case_t *source = &trial->source;
  if (trial->entry->problem) return wh_error_set(err, WH_INVALID, "%s", trial->entry->problem);
  WH_TRY(check_is_plain(path, err));
  WH_TRY(
      wh_case_open(arena, path, (wh_case_choice_t){.is_trusted = suite->is_trusted}, source, err));
  // The flags name files beside them, and not in an archive.
  if (trial->entry->io_flags) source->folder = wh_path_folder(arena, path);
  trial->subject =
      (wh_subject_t){trial->entry->name, source->path, source->text, .generates_weights = true};
  return trial->entry->io_flags ? read_io_flags(arena, trial->entry->io_flags, source, err) : WH_OK;
}

static wh_status_t choose_program(wh_arena_t *arena, wh_suite_t *suite, wh_suite_trial_t *trial,
                                  wh_error_t *err) {
  const wh_case_t *source = &trial->source;
  if (!suite->iree && !source->release && source->commit) {
    wh_error_set(err, WH_INVALID, "it was made with a local build of IREE; name one with --iree");
    return WH_INVALID;
  }
  WH_TRY(wh_kit_open(suite, suite->iree ? suite->iree : source->release, &trial->kit, err));
  trial->subject.program = trial->kit->compiler;
  if (!source->program || wh_string_equal(source->program, "iree-compile")) return WH_OK;
  if (!wh_string_equal(source->program, "iree-opt"))
    return wh_error_set(err, WH_INVALID, "its RUN line is for '%s', which a suite does not run",
                        source->program);
  return wh_program_of_opt(arena, trial->kit->compiler->toolchain, &trial->subject.program, err);
}

static wh_status_t choose_flags(wh_arena_t *arena, const wh_suite_t *suite,
                                const wh_config_t *config, wh_suite_trial_t *trial,
                                wh_error_t *err) {
  wh_subject_t *subject = &trial->subject;
  bool is_compiler = subject->program->kind == WH_IREE_COMPILE;
  wh_strings_t flags = config->flags;
  bool has_own = !is_compiler || (!flags.count && trial->source.flags.count);
  if (has_own) {
    wh_filtered_flags_t filtered = wh_case_filter_flags(arena, &trial->source, suite->is_trusted);
    flags = filtered.kept;
    if (filtered.missed)
      trial->doubt =
          wh_string_format(arena, "it compiles, but without the file's %s; --trust keeps that flag",
                           filtered.missed);
  }
  if (is_compiler && !flags.count) flags = wh_flags_default(arena);
  if (is_compiler && config->target)
    WH_TRY(wh_target_flags(arena, config->target, flags, &flags, err));
  subject->flags =
      wh_flags_translate(arena, subject->program->toolchain, flags, &(wh_strings_t){0});
  // Each list of flags costs a worker, so only those that cases share are worth one.
  subject->may_embed = !has_own && subject->text.size <= LARGEST_EMBEDDED_MODULE;
  return WH_OK;
}

static wh_status_t plan_run(wh_arena_t *arena, const wh_suite_t *suite, const wh_config_t *config,
                            wh_suite_trial_t *trial, wh_error_t *err) {
  if (suite->forbids_running || trial->listed == WH_SKIP_RUN ||
      trial->subject.program->kind != WH_IREE_COMPILE)
    return WH_OK;
  wh_run_plan_t typed = suite->run;
  if (!typed.devices.count) typed.devices = config->devices;
  if (typed.atol + typed.rtol == 0) typed.atol = config->atol;
  typed.exercise.parameters = config->parameters;
  trial->needs_device = typed.devices.count || suite->wants_run;
  return wh_run_plan_make(arena, &trial->source, typed, suite->wants_run, &trial->subject.run, err);
}

static const char *path_of_flag(const char *flag) {
  return wh_flag_safety(flag) == WH_FLAG_READS_DATA ? wh_flag_path(flag) : NULL;
}

// Each word that names a file gives way to a digest of both.
static wh_strings_t by_content(wh_arena_t *arena, wh_strings_t words,
                               const char *(*path_of)(const char *)) {
  words = wh_strings_copy(arena, words);
  for (size_t i = 0; i < words.count; i++) {
    const char *path = path_of(words.items[i]);
    if (!path) continue;
    wh_key_t key = {0};
    wh_key_add(&key, wh_text_between(words.items[i], path));
    wh_key_add_string(&key, wh_file_digest(arena, path));
    words.items[i] = wh_key_name(arena, key);
  }
  return words;
}

// A model may keep its weights in files that it names.
static void add_external_data(wh_arena_t *arena, const wh_case_t *model, wh_key_t *key) {
  wh_strings_t names = wh_model_data_files(arena, model->text);
  for (size_t i = 0; i < names.count; i++)
    wh_key_add_string(key,
                      wh_file_digest(arena, wh_path_join(arena, model->folder, names.items[i])));
}

// Each night may have a new checkout and another machine, so nothing counts but content.
static wh_key_t key_of(wh_arena_t *arena, const wh_suite_t *suite, const wh_suite_trial_t *trial) {
  wh_subject_t subject = trial->subject;
  wh_program_t program = *subject.program;
  program.stamp = trial->kit->content;
  subject.program = &program;
  subject.limits.bytes = suite->limits.bytes;
  subject.flags = by_content(arena, subject.flags, path_of_flag);
  wh_run_plan_t plan;
  if (subject.run) {
    plan = *subject.run;
    plan.exercise.inputs = by_content(arena, plan.exercise.inputs, wh_form_path);
    plan.exercise.expected = by_content(arena, plan.exercise.expected, wh_form_path);
    plan.exercise.parameters = by_content(arena, plan.exercise.parameters, wh_parameters_path);
    subject.run = &plan;
  }
  wh_key_t key = wh_subject_key(&subject);
  wh_key_add_strings(&key, WH_STRINGS(trial->entry->name, trial->doubt));
  if (trial->source.is_model) add_external_data(arena, &trial->source, &key);
  return key;
}

// Forms name their files from the suite's folder, as the user spelled that.
static void add_each(wh_arena_t *arena, wh_strings_t *words, const char *option,
                     wh_strings_t values, const wh_case_t *source) {
  const char *real = wh_path_real(arena, source->folder);
  for (size_t i = 0; i < values.count; i++)
    wh_strings_extend(
        arena, words,
        WH_STRINGS(option, real ? wh_string_replace(arena, values.items[i], real, source->folder)
                                : values.items[i]));
}

static void add_number(wh_arena_t *arena, wh_strings_t *words, const char *option, double number) {
  if (number > 0)
    wh_strings_extend(arena, words, WH_STRINGS(option, wh_string_format(arena, "%g", number)));
}

static void add_plan(wh_arena_t *arena, wh_strings_t *words, const wh_suite_trial_t *trial) {
  const wh_run_plan_t *plan = trial->subject.run;
  if (!plan->exercise.inputs.count) WH_PUSH(arena, *words, "--run");
  if (trial->entry->io_flags) {
    add_each(arena, words, "--function", plan->exercise.functions, &trial->source);
    add_each(arena, words, "--input", plan->exercise.inputs, &trial->source);
    add_each(arena, words, "--expected", plan->exercise.expected, &trial->source);
  }
  add_each(arena, words, "--parameters", plan->exercise.parameters, &trial->source);
  if (plan->exercise.seed)
    wh_strings_extend(arena, words, WH_STRINGS("--seed", plan->exercise.seed));
  for (size_t i = 0; i < plan->devices.count; i++)
    wh_strings_extend(arena, words, WH_STRINGS("--device", plan->devices.items[i]));
  add_number(arena, words, "--atol", plan->atol);
  add_number(arena, words, "--rtol", plan->rtol);
}

static const char *command_of(wh_arena_t *arena, const wh_suite_t *suite,
                              const wh_suite_trial_t *trial) {
  wh_strings_t words = wh_strings_copy(
      arena, WH_STRINGS("whittle", "check", trial->entry->path, "--iree", trial->kit->choice));
  if (suite->is_trusted) WH_PUSH(arena, words, "--trust");
  if (trial->subject.run) add_plan(arena, &words, trial);
  if (!trial->subject.run && trial->source.header.count) WH_PUSH(arena, words, "--no-run");
  add_number(arena, &words, "--timeout", suite->limits.seconds);
  add_number(arena, &words, "--memory", (double)suite->limits.bytes / (1 << 20));
  for (size_t i = 0; i < suite->rule_files.count; i++)
    wh_strings_extend(arena, &words, WH_STRINGS("--rules", suite->rule_files.items[i]));
  WH_PUSH(arena, words, "--");
  wh_strings_extend(arena, &words, trial->subject.flags);
  return wh_command_join(arena, words);
}

// Gives why this machine cannot run the subject, or NULL.
static wh_status_t find_absence(wh_arena_t *arena, const wh_subject_t *subject,
                                const char **out_absence, wh_error_t *err) {
  wh_rig_t rig;
  *out_absence = wh_rig_open(arena, subject, (wh_strings_t){0}, &rig);
  if (*out_absence || wh_device_kind(rig.runtime.device) == WH_DEVICE_PROCESSOR) return WH_OK;
  const wh_device_listing_t *listing = NULL;
  WH_TRY(wh_runtime_list(arena, &rig.runtime, &listing, err));
  if (!listing->has_device) *out_absence = wh_rig_lacks_device(arena, &rig, "").message;
  return WH_OK;
}

static wh_status_t prepare(wh_arena_t *arena, wh_suite_t *suite, const wh_config_t *config,
                           wh_suite_trial_t *trial, wh_error_t *err) {
  WH_TRY(load(arena, suite, trial, err));
  wh_subject_t *subject = &trial->subject;
  subject->rules = suite->rules;
  subject->limits = suite->limits;
  if (subject->limits.seconds == 0) subject->limits.seconds = trial->source.timeout;
  subject->limits = wh_limits_complete(subject->limits);
  WH_TRY(choose_program(arena, suite, trial, err));
  WH_TRY(choose_flags(arena, suite, config, trial, err));
  WH_TRY(plan_run(arena, suite, config, trial, err));
  trial->key = key_of(arena, suite, trial);
  if (subject->run) WH_TRY(find_absence(arena, subject, &trial->absence, err));
  if (trial->absence) subject->run = NULL;
  trial->command = command_of(arena, suite, trial);
  return WH_OK;
}

wh_status_t wh_suite_trial_prepare(wh_arena_t *arena, wh_suite_t *suite, const wh_config_t *config,
                                   const wh_suite_entry_t *entry, wh_config_list_t listed,
                                   wh_suite_trial_t *out_trial, wh_error_t *err) {
  *out_trial = (wh_suite_trial_t){entry, listed};
  if (listed == WH_SKIP_COMPILE) return WH_OK;
  wh_status_t status = prepare(arena, suite, config, out_trial, err);
  bool lacks_common_toolchain =
      status == WH_UNAVAILABLE && !out_trial->kit && (suite->iree || !out_trial->source.release);
  if (status == WH_OK || status == WH_INTERRUPTED || lacks_common_toolchain) return status;
  out_trial->problem = wh_string_printable(arena, wh_text_of(err->message));
  return WH_OK;
}

static void follow_source(wh_suite_trial_t *trial) {
  trial->subject.text = trial->source.text;
  trial->subject.path = trial->source.path;
  trial->subject.may_embed &= trial->source.text.size <= LARGEST_EMBEDDED_MODULE;
}

wh_status_t wh_suite_trial_take_module(wh_arena_t *arena, wh_suite_trial_t *trial, const char *path,
                                       wh_error_t *err) {
  WH_TRY(wh_case_take_import(arena, &trial->source, path, err));
  follow_source(trial);
  return WH_OK;
}

static wh_status_t judge_part(wh_arena_t *arena, const void *context, wh_part_t part,
                              wh_verdict_t *out_verdict, wh_error_t *err) {
  wh_suite_trial_t trial = *(const wh_suite_trial_t *)context;
  WH_TRY(wh_case_take_part(arena, &trial.source, part, err));
  follow_source(&trial);
  return wh_verdict_reach(arena, &trial.subject, out_verdict, err);
}

wh_status_t wh_suite_trial_take_worst_part(wh_arena_t *arena, wh_suite_trial_t *trial,
                                           wh_error_t *err) {
  if (!trial->source.splits.list.count) return WH_OK;
  wh_part_t part;
  WH_TRY(wh_parts_find_worst(trial->source.splits, NULL, judge_part, trial, &part, &(bool){false},
                             err));
  WH_TRY(wh_case_take_part(arena, &trial->source, part, err));
  follow_source(trial);
  return WH_OK;
}
