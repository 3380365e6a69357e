// suite/run/case.c: resolves a case under its config, keys it, and spells its command.
#include "suite/run/case.h"

#include <string.h>

#include "base/encoding.h"
#include "base/file.h"
#include "cases/allow_list.h"
#include "cases/command.h"
#include "cases/gate.h"
#include "ir/data/array_form.h"
#include "ir/data/parameters.h"
#include "oracle/probe.h"
#include "oracle/run/device_runner.h"
#include "oracle/speed/speed.h"
#include "oracle/worst_part.h"
#include "runners/device/devices.h"
#include "runners/toolchain/flags.h"
#include "suite/config/io_flags.h"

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

static wh_status_t load(wh_arena_t *arena, const wh_suite_t *suite, wh_suite_case_t *suite_case,
                        wh_error_t *err) {
  const char *path = suite_case->entry->path;
  wh_case_t *source = &suite_case->source;
  if (suite_case->entry->problem)
    return wh_error_set(err, WH_INVALID, "%s", suite_case->entry->problem);
  WH_TRY(check_is_plain(path, err));
  WH_TRY(
      wh_case_open(arena, path, (wh_case_choice_t){.is_trusted = suite->is_trusted}, source, err));
  // The flags name files beside them, and not in an archive.
  if (suite_case->entry->io_flags) source->folder = wh_path_folder(arena, path);
  return suite_case->entry->io_flags
             ? read_io_flags(arena, suite_case->entry->io_flags, source, err)
             : WH_OK;
}

static wh_status_t open_kit(wh_suite_t *suite, wh_suite_case_t *suite_case, wh_error_t *err) {
  const wh_case_t *source = &suite_case->source;
  if (!suite->iree && !source->release && source->commit)
    return wh_error_set(err, WH_INVALID,
                        "it was made with a local build of IREE; name one with --iree");
  WH_TRY(wh_kit_open(suite, suite->iree ? suite->iree : source->release, &suite_case->kit, err));
  if (!source->program || wh_program_is_irees(source->program)) return WH_OK;
  return wh_error_set(err, WH_INVALID, "its RUN line is for '%s', which a suite does not run",
                      source->program);
}

// What the user typed comes before the config. A config is for iree-compile alone.
static wh_overrides_t overrides_for(const wh_suite_t *suite, const wh_config_t *config,
                                    const wh_suite_case_t *suite_case) {
  wh_overrides_t overrides = suite->overrides;
  overrides.is_quiet = true;
  if (!wh_string_equal(suite_case->source.program, WH_OPT_NAME)) overrides.flags = config->flags;
  if (config->has_outcomes && overrides.running == WH_RUN_IF_ASKED)
    overrides.running = WH_RUN_ALWAYS;
  if (suite_case->listed == WH_SKIP_RUN) overrides.running = WH_RUN_NEVER;
  if (!overrides.run.devices.count) overrides.run.devices = config->devices;
  if (!wh_run_plan_has_tolerance(&overrides.run)) overrides.run.atol = config->atol;
  overrides.run.exercise.parameters = config->parameters;
  return overrides;
}

static wh_status_t resolve(wh_arena_t *arena, const wh_suite_t *suite, const wh_config_t *config,
                           wh_suite_case_t *suite_case, wh_error_t *err) {
  wh_subject_t *subject = &suite_case->subject;
  wh_overrides_t overrides = overrides_for(suite, config, suite_case);
  WH_TRY(wh_subject_resolve(arena, &suite_case->source, &overrides, subject, err));
  subject->name = suite_case->entry->name;
  if (suite_case->source.is_model) {
    subject->importer = wh_kit_importer(suite_case->kit, suite_case->source.framework);
    subject->importer->opset = suite->opset;
  }
  const wh_program_t *program = suite_case->kit->compiler;
  if (wh_subject_is_compile(subject)) {
    if (config->target) WH_TRY(wh_subject_retarget(arena, config->target, subject, err));
    // Each list of flags costs a worker, so only those that cases share are worth one.
    subject->may_embed = config->flags.count || !suite_case->source.flags.count;
    suite_case->needs_device = overrides.running != WH_RUN_NEVER &&
                               (overrides.run.devices.count || overrides.running == WH_RUN_ALWAYS);
  } else {
    subject->run = NULL;
    WH_TRY(wh_program_of_opt(arena, program->toolchain, &program, err));
  }
  wh_subject_put_on(arena, program, subject);
  return WH_OK;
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
static wh_key_t key_of(wh_arena_t *arena, const wh_suite_t *suite,
                       const wh_suite_case_t *suite_case, const char *toolchain) {
  wh_subject_t subject = suite_case->subject;
  wh_program_t program = *subject.program;
  program.stamp = toolchain;
  subject.program = &program;
  subject.limits.bytes = suite->overrides.limits.bytes;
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
  wh_key_add_string(&key, suite_case->entry->name);
  if (suite_case->source.framework != &wh_frameworks[WH_ONNX]) return key;
  add_external_data(arena, &suite_case->source, &key);
  wh_key_add_number(&key, (double)suite->opset);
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

static void add_plan(wh_arena_t *arena, wh_strings_t *words, const wh_suite_case_t *suite_case) {
  const wh_run_plan_t *plan = suite_case->subject.run;
  if (!plan->exercise.inputs.count) WH_PUSH(arena, *words, "--run");
  if (suite_case->entry->io_flags) {
    add_each(arena, words, "--function", plan->exercise.functions, &suite_case->source);
    add_each(arena, words, "--input", plan->exercise.inputs, &suite_case->source);
    add_each(arena, words, "--expected", plan->exercise.expected, &suite_case->source);
  }
  add_each(arena, words, "--parameters", plan->exercise.parameters, &suite_case->source);
  if (plan->exercise.seed)
    wh_strings_extend(arena, words, WH_STRINGS("--seed", plan->exercise.seed));
  for (size_t i = 0; i < plan->devices.count; i++)
    wh_strings_extend(arena, words, WH_STRINGS("--device", plan->devices.items[i]));
  add_number(arena, words, "--atol", plan->atol);
  add_number(arena, words, "--rtol", plan->rtol);
}

static const char *command_of(wh_arena_t *arena, const wh_suite_t *suite,
                              const wh_suite_case_t *suite_case) {
  wh_strings_t words = wh_strings_copy(
      arena,
      WH_STRINGS("whittle", "check", suite_case->entry->path, "--iree", suite_case->kit->choice));
  if (suite_case->source.framework == &wh_frameworks[WH_ONNX])
    add_number(arena, &words, "--opset-version", (double)suite->opset);
  if (suite->is_trusted) WH_PUSH(arena, words, "--trust");
  if (suite_case->subject.run) add_plan(arena, &words, suite_case);
  if (!suite_case->subject.run && suite_case->source.header.count)
    WH_PUSH(arena, words, "--no-run");
  add_number(arena, &words, "--timeout", suite->overrides.limits.seconds);
  add_number(arena, &words, "--memory", (double)suite->overrides.limits.bytes / (1 << 20));
  for (size_t i = 0; i < suite->rule_files.count; i++)
    wh_strings_extend(arena, &words, WH_STRINGS("--rules", suite->rule_files.items[i]));
  WH_PUSH(arena, words, "--");
  wh_strings_extend(arena, &words, suite_case->subject.flags);
  return wh_command_join(arena, words);
}

const char *wh_suite_command_timed(wh_arena_t *arena, const wh_suite_t *suite, const char *command,
                                   const char *baseline) {
  wh_strings_t words =
      wh_strings_copy(arena, WH_STRINGS("whittle", "check", "--speed", "--against", baseline));
  if (suite->slow_ratio != WH_DEFAULT_SLOW_RATIO)
    add_number(arena, &words, "--slow-ratio", suite->slow_ratio);
  return wh_string_format(arena, "%s%s", wh_command_join(arena, words),
                          command + strlen("whittle check"));
}

// Gives why this machine cannot run the subject, or NULL.
static wh_status_t find_absence(wh_arena_t *arena, const wh_subject_t *subject,
                                const char **out_absence, wh_error_t *err) {
  wh_device_runner_t device_runner;
  *out_absence = wh_device_runner_open(arena, subject, (wh_strings_t){0}, &device_runner);
  if (*out_absence) return WH_OK;
  WH_TRY(wh_device_runner_find_absence(arena, &device_runner, out_absence, err));
  if (*out_absence) *out_absence = wh_device_runner_lacks_device(arena, &device_runner, "").message;
  return WH_OK;
}

static wh_status_t prepare(wh_arena_t *arena, wh_suite_t *suite, const wh_config_t *config,
                           wh_suite_case_t *suite_case, wh_error_t *err) {
  WH_TRY(load(arena, suite, suite_case, err));
  wh_subject_t *subject = &suite_case->subject;
  WH_TRY(open_kit(suite, suite_case, err));
  WH_TRY(resolve(arena, suite, config, suite_case, err));
  suite_case->key = key_of(arena, suite, suite_case, suite_case->kit->content);
  if (suite->slow_ratio > 0) suite_case->work = key_of(arena, suite, suite_case, NULL);
  if (subject->run) WH_TRY(find_absence(arena, subject, &suite_case->absence, err));
  if (suite_case->absence) subject->run = NULL;
  suite_case->command = command_of(arena, suite, suite_case);
  return WH_OK;
}

wh_status_t wh_suite_case_prepare(wh_arena_t *arena, wh_suite_t *suite, const wh_config_t *config,
                                  const wh_suite_entry_t *entry, wh_config_list_t listed,
                                  wh_suite_case_t *out_case, wh_error_t *err) {
  *out_case = (wh_suite_case_t){entry, listed};
  if (listed == WH_SKIP_COMPILE) return WH_OK;
  wh_status_t status = prepare(arena, suite, config, out_case, err);
  bool lacks_common_toolchain =
      status == WH_UNAVAILABLE && !out_case->kit && (suite->iree || !out_case->source.release);
  if (status == WH_OK || status == WH_INTERRUPTED || lacks_common_toolchain) return status;
  out_case->problem = wh_string_printable(arena, wh_text_of(err->message));
  return WH_OK;
}

static wh_status_t take_part(wh_arena_t *arena, wh_part_t part, wh_subject_t *subject,
                             wh_error_t *err) {
  wh_case_t *source = wh_arena_copy(arena, subject->source, 1, sizeof *source);
  WH_TRY(wh_case_take_part(arena, source, part, err));
  wh_subject_take_text(subject, source);
  return WH_OK;
}

static wh_status_t judge_part(wh_arena_t *arena, const void *context, wh_part_t part,
                              wh_verdict_t *out_verdict, wh_error_t *err) {
  wh_subject_t subject = *(const wh_subject_t *)context;
  WH_TRY(take_part(arena, part, &subject, err));
  return wh_probe(arena, &subject, NULL, out_verdict, err);
}

wh_status_t wh_suite_case_take_worst_part(wh_arena_t *arena, wh_suite_case_t *suite_case,
                                          wh_error_t *err) {
  wh_subject_t *subject = &suite_case->subject;
  if (!subject->source->splits.list.count) return WH_OK;
  wh_part_t part;
  WH_TRY(wh_parts_find_worst(subject->source->splits, NULL, judge_part, subject, &part,
                             &(bool){false}, err));
  return take_part(arena, part, subject, err);
}
