// suite/run/minimize.c: a child studies each cause and writes its folder, and the parent records
// that.
#include "suite/run/minimize.h"

#include <sys/stat.h>

#include "base/console.h"
#include "base/encoding.h"
#include "base/writer.h"
#include "cases/command.h"
#include "cases/gate.h"
#include "suite/db/record.h"
#include "suite/report/draft.h"
#include "suite/run/fork_pool.h"

#define DRAFT_NAME "issue.md"

// A smaller module may fail on more releases, so the case itself is bisected unless that is slow.
static const double CHEAP_SECONDS = 10;
enum { LARGEST_STORED_FILE = 16 << 20 };

typedef struct {
  wh_dossier_t dossier;
  size_t entry;
  const char *folder;
} study_t;

typedef struct {
  const wh_minimizer_t *minimizer;
  WH_LIST(study_t) studies;
} plan_t;

static wh_status_t prepare_trial(wh_arena_t *arena, const wh_minimizer_t *minimizer, size_t entry,
                                 wh_suite_trial_t *out_trial, wh_error_t *err) {
  return wh_suite_trial_prepare(arena, minimizer->suite, minimizer->sitting->config,
                                &minimizer->suite->entries.items[entry],
                                minimizer->sitting->places[entry], out_trial, err);
}

static wh_status_t reduce(wh_arena_t *arena, const wh_minimizer_t *minimizer,
                          const wh_suite_trial_t *trial, study_t *study, wh_error_t *err) {
  wh_dossier_t *dossier = &study->dossier;
  wh_task_t *task = WH_NEW(arena, wh_task_t, 1);
  *task = (wh_task_t){.source = &trial->source,
                      .subject = trial->subject,
                      .goal = {WH_GOAL_SIGNATURE, dossier->chosen->verdict->signature},
                      .printer = wh_subject_printer(&trial->subject),
                      .syntax = WH_CUSTOM,
                      .output = wh_path_join(arena, study->folder, WH_REPRODUCER_NAME),
                      .jobs = minimizer->suite->jobs,
                      .repeats = 1,
                      .started = wh_clock_now(),
                      .deadline = wh_clock_now() + minimizer->seconds,
                      .wants_explanation = true};
  wh_reduction_t *reduction = WH_NEW(arena, wh_reduction_t, 1);
  WH_TRY(wh_reduce(arena, task, reduction, err));
  if (reduction->ending == WH_ENDED_INTERRUPTED)
    return wh_error_set(err, WH_INTERRUPTED, "interrupted");
  if (reduction->ending != WH_ENDED_DONE && reduction->ending != WH_ENDED_OUT_OF_TIME)
    return wh_error_set(err, WH_INVALID, "it did not fail in the same way again");
  wh_case_t *reproducer = WH_NEW(arena, wh_case_t, 1);
  WH_TRY(wh_case_load_own(arena, task->output, reproducer, err));
  dossier->reduction = reduction;
  dossier->reproducer = reproducer;
  wh_strings_t words =
      WH_STRINGS("whittle", "check", WH_REPRODUCER_NAME, "--iree", trial->kit->choice);
  if (reproducer->release) words.count -= 2;
  dossier->command = wh_command_join(arena, words);
  return WH_OK;
}

static wh_status_t bisect(wh_arena_t *arena, const wh_suite_trial_t *trial, wh_dossier_t *dossier,
                          wh_error_t *err) {
  wh_prober_t prober = {.arena = arena,
                        .subject = trial->subject,
                        .uses_opt = trial->subject.program->kind == WH_OPT_TOOL,
                        .signature = dossier->chosen->verdict->signature,
                        .is_quiet = true};
  prober.subject.program = NULL;
  const wh_case_t *reproducer = dossier->reproducer;
  dossier->has_bisected_reproducer =
      reproducer && dossier->chosen->verdict->compile_seconds > CHEAP_SECONDS;
  if (dossier->has_bisected_reproducer) {
    prober.subject.path = reproducer->path;
    prober.subject.text = reproducer->text;
    prober.subject.flags = wh_case_filter_flags(arena, reproducer, true).kept;
    WH_TRY(
        wh_run_plan_make(arena, reproducer,
                         (wh_run_plan_t){.devices = trial->subject.run ? trial->subject.run->devices
                                                                       : (wh_strings_t){0}},
                         false, &prober.subject.run, err));
  }
  wh_bisection_t *bisection = WH_NEW(arena, wh_bisection_t, 1);
  WH_TRY(wh_bisect(&prober, (wh_bounds_t){trial->kit->choice}, bisection, err));
  if (bisection->origin->outcome == WH_SAME) dossier->bisection = bisection;
  return WH_OK;
}

static wh_status_t examine(wh_arena_t *arena, const wh_minimizer_t *minimizer,
                           wh_suite_trial_t *trial, study_t *study, wh_error_t *err) {
  if (trial->problem) return wh_error_set(err, WH_INVALID, "%s", trial->problem);
  if (wh_string_equal(study->dossier.chosen->verdict->stage, "import"))
    return wh_error_set(err, WH_INVALID, "it fails before there is a module");
  if (trial->source.is_model) {
    wh_import_t imported = {.message = trial->kit->importer.problem};
    if (!imported.message)
      WH_TRY(wh_importer_run(arena, &trial->kit->importer, trial->source.path,
                             trial->subject.limits, &imported, err));
    if (!imported.module) return wh_error_set(err, WH_UNAVAILABLE, "%s", imported.message);
    WH_TRY(wh_suite_trial_take_module(arena, trial, imported.module, err));
  }
  WH_TRY(wh_suite_trial_take_worst_part(arena, trial, err));
  trial->subject.may_embed = false;
  if (wh_string_equal(study->dossier.chosen->verdict->stage, "compile")) trial->subject.run = NULL;
  WH_TRY(reduce(arena, minimizer, trial, study, err));
  // A reproducer is worth having even if no other release can be had.
  wh_status_t status = bisect(arena, trial, &study->dossier, err);
  return status == WH_INTERRUPTED ? status : WH_OK;
}

static void add_point(json_t *json, const char *key, const wh_point_t *point) {
  if (point) wh_json_set_string(json, key, point->name);
}

static wh_status_t work(wh_arena_t *arena, void *context, size_t index, json_t **out_answer,
                        wh_error_t *err) {
  const plan_t *plan = context;
  study_t study = plan->studies.items[index];
  wh_dossier_t *dossier = &study.dossier;
  wh_suite_trial_t trial;
  WH_TRY(prepare_trial(arena, plan->minimizer, study.entry, &trial, err));
  WH_TRY(wh_folder_make(study.folder, err));
  wh_status_t status = examine(arena, plan->minimizer, &trial, &study, err);
  // Any other trouble may pass, so the next run tries again.
  if (status != WH_INVALID && status != WH_LIMIT) WH_TRY(status);
  if (status != WH_OK) dossier->obstacle = wh_string_copy(arena, wh_text_of(err->message));
  const char *draft = wh_draft_write(arena, dossier);
  WH_TRY(wh_writer_write(wh_path_join(arena, study.folder, DRAFT_NAME), wh_text_of(draft), err));
  *out_answer = json_pack("{s:o, s:o}", "draft", wh_json_string(draft), "command",
                          wh_json_string(dossier->command));
  if (!dossier->bisection) return WH_OK;
  add_point(*out_answer, "last_good", dossier->bisection->edges[WH_EARLIER].good);
  add_point(*out_answer, "first_bad", dossier->bisection->edges[WH_EARLIER].bad);
  add_point(*out_answer, "fixed_in", dossier->bisection->edges[WH_LATER].good);
  return WH_OK;
}

static void announce(const plan_t *plan, size_t index) {
  if (index < plan->studies.count)
    wh_console_progress("minimizing cause %zu of %zu: %s", index + 1, plan->studies.count,
                        plan->studies.items[index].dossier.blocker->cause);
}

// The dashboard publishes these, so it takes only what the reproducer's header names.
static wh_status_t read_reproducer(wh_arena_t *arena, const char *folder, wh_cause_t *cause,
                                   wh_cause_files_t *files, wh_error_t *err) {
  wh_text_t text, body;
  wh_header_t header;
  WH_TRY(wh_file_read(arena, wh_path_join(arena, folder, WH_REPRODUCER_NAME), &text, err));
  WH_TRY(wh_header_read(arena, text, &header, &body, err));
  if (text.size <= LARGEST_STORED_FILE) cause->reproducer = wh_string_copy(arena, text);
  wh_strings_t words = {0};
  for (const wh_header_line_t *line = header.items; line < WH_END(header); line++) {
    if (line->key && wh_regex_test("\\A(RUN|input|right|stock)\\z", line->key))
      wh_strings_extend(arena, &words, wh_strings_split(arena, line->value, " '=@"));
  }
  wh_strings_t paths = wh_folder_glob(arena, folder, "*");
  for (size_t i = 0; i < paths.count; i++) {
    wh_cause_file_t file = {wh_path_name(paths.items[i])};
    if (!wh_strings_contain(words, file.name) || wh_string_equal(file.name, WH_REPRODUCER_NAME) ||
        !wh_file_is_regular(paths.items[i]) || !wh_gate_confine(arena, folder, paths.items[i]))
      continue;
    WH_TRY(wh_file_read(arena, paths.items[i], &file.content, err));
    if (file.content.size <= LARGEST_STORED_FILE) WH_PUSH(arena, *files, file);
  }
  return WH_OK;
}

static wh_status_t take(wh_arena_t *arena, void *context, size_t index, const json_t *answer,
                        const char *loss, wh_error_t *err) {
  const plan_t *plan = context;
  const study_t *study = &plan->studies.items[index];
  wh_cause_t cause = {study->dossier.blocker->cause,
                      study->dossier.chosen->name,
                      .command = wh_json_get_string(arena, answer, "command"),
                      .last_good = wh_json_get_string(arena, answer, "last_good"),
                      .first_bad = wh_json_get_string(arena, answer, "first_bad"),
                      .fixed_in = wh_json_get_string(arena, answer, "fixed_in"),
                      .draft = wh_json_get_string(arena, answer, "draft")};
  if (loss)
    wh_console_note("could not minimize %s: %s", cause.case_name,
                    wh_string_printable(arena, wh_text_of(loss)));
  if (!loss) wh_console_note("drafted %s/" DRAFT_NAME " for %s", study->folder, cause.cause);
  announce(plan, index + 1);
  wh_cause_files_t files = {0};
  if (cause.command) WH_TRY(read_reproducer(arena, study->folder, &cause, &files, err));
  return loss ? WH_OK : wh_db_add_cause(plan->minimizer->db, &cause, files, err);
}

// The smallest case that fails every time. `chosen` stays NULL if there is none.
static void choose_case(const wh_suite_t *suite, const wh_map_t *entries, study_t *study) {
  wh_suite_results_t results = study->dossier.blocker->results;
  off_t least = 0;
  for (const wh_suite_result_t *result = results.items; result < WH_END(results); result++) {
    const wh_suite_entry_t *entry = wh_map_get(entries, wh_text_of(result->name));
    struct stat about;
    if (!entry || result->verdict->is_flaky || stat(entry->path, &about) != 0) continue;
    if (study->dossier.chosen && about.st_size >= least) continue;
    least = about.st_size;
    study->dossier.chosen = result;
    study->entry = (size_t)(entry - suite->entries.items);
  }
}

static bool is_free(wh_arena_t *arena, const char *folder) {
  wh_error_t ignored;
  return (wh_file_is_folder(folder) || !wh_path_is_taken(folder)) &&
         wh_writer_check(wh_path_join(arena, folder, WH_REPRODUCER_NAME), &ignored) == WH_OK &&
         wh_writer_check(wh_path_join(arena, folder, DRAFT_NAME), &ignored) == WH_OK;
}

static wh_status_t add_study(wh_arena_t *arena, plan_t *plan, study_t study, wh_error_t *err) {
  const wh_minimizer_t *minimizer = plan->minimizer;
  const wh_suite_verdict_t *verdict = study.dossier.chosen->verdict;
  wh_key_t key = {0};
  wh_key_add_string(&key, verdict->cause);
  const char *stem = study.folder = wh_string_format(arena, "%s/%s-%.8s", minimizer->folder,
                                                     verdict->class, wh_key_name(arena, key));
  for (unsigned number = 2; !is_free(arena, study.folder); number++)
    study.folder = wh_string_format(arena, "%s-%u", stem, number);
  WH_TRY(wh_db_log(arena, minimizer->db, verdict->id, &study.dossier.log, err));
  wh_suite_trial_t trial;
  WH_TRY(prepare_trial(arena, minimizer, study.entry, &trial, err));
  if (trial.source.is_model && !trial.problem)
    WH_TRY(wh_kit_prepare_importer(minimizer->suite, trial.kit, err));
  WH_PUSH(arena, plan->studies, study);
  return WH_OK;
}

wh_status_t wh_minimize(wh_arena_t *arena, const wh_minimizer_t *minimizer, wh_error_t *err) {
  const wh_suite_t *suite = minimizer->suite;
  wh_map_t entries = {arena};
  for (size_t i = 0; i < suite->entries.count; i++)
    wh_map_put(&entries, wh_text_of(suite->entries.items[i].name), &suite->entries.items[i]);
  plan_t plan = {minimizer};
  for (size_t i = 0; i < minimizer->summary->blockers.count; i++) {
    const wh_blocker_t *blocker = &minimizer->summary->blockers.items[i];
    study_t study = {{minimizer->summary->run, blocker}};
    if (!blocker->known) choose_case(suite, &entries, &study);
    if (study.dossier.chosen) WH_TRY(add_study(arena, &plan, study, err));
  }
  announce(&plan, 0);
  return wh_crew_run(&(wh_crew_t){1, plan.studies.count, 0, &plan, NULL, work, take}, err);
}
