// suite/run/minimize.c: minimizes a run's causes. A child studies each cause and writes its folder,
// and the parent records that.
#include "suite/run/minimize.h"

#include <sys/stat.h>

#include "base/clock.h"
#include "base/encoding.h"
#include "base/event.h"
#include "base/writer.h"
#include "cases/command.h"
#include "cases/confine.h"
#include "oracle/probe.h"
#include "suite/db/record.h"
#include "suite/report/draft.h"
#include "suite/run/fork_pool.h"

#define DRAFT_NAME "issue.md"

enum { LARGEST_STORED_FILE = 16 << 20 };

typedef struct {
  wh_dossier_t dossier;
  size_t entry;
  const char *folder;
} chosen_cause_t;

typedef struct {
  const wh_minimizer_t *minimizer;
  WH_LIST(chosen_cause_t) causes;
} plan_t;

static wh_status_t prepare_case(wh_arena_t *arena, const wh_minimizer_t *minimizer, size_t entry,
                                wh_suite_case_t *out_case, wh_error_t *err) {
  return wh_suite_case_prepare(arena, minimizer->suite, minimizer->config_run->config,
                               &minimizer->suite->entries.items[entry],
                               minimizer->config_run->places[entry], out_case, err);
}

static wh_status_t take_module(wh_arena_t *arena, wh_suite_case_t *suite_case, wh_error_t *err) {
  if (suite_case->problem) return wh_error_set(err, WH_INVALID, "%s", suite_case->problem);
  if (!suite_case->source.is_model) return wh_suite_case_take_worst_part(arena, suite_case, err);
  wh_verdict_t verdict;
  WH_TRY(wh_probe_import(arena, &suite_case->subject, &verdict, err));
  if (wh_verdict_class(&verdict) == WH_CLASS_PASS) return WH_OK;
  return wh_error_set(err, WH_UNAVAILABLE, "%s", verdict.findings.items[0].message);
}

static wh_status_t examine(wh_arena_t *arena, const wh_minimizer_t *minimizer,
                           wh_suite_case_t *suite_case, chosen_cause_t *chosen, wh_error_t *err) {
  wh_dossier_t *dossier = &chosen->dossier;
  const wh_suite_verdict_t *verdict = dossier->example->verdict;
  if (verdict->stage == WH_STAGE_IMPORT)
    return wh_error_set(err, WH_INVALID, "it fails before there is a module");
  WH_TRY(take_module(arena, suite_case, err));
  wh_finding_t *failure = WH_NEW(arena, wh_finding_t, 1);
  *failure = wh_suite_verdict_finding(verdict);
  wh_study_options_t options = {.subject = suite_case->subject,
                                .toolchain = suite_case->kit->choice,
                                .failure = failure,
                                .output = wh_path_join(arena, chosen->folder, WH_REPRODUCER_NAME),
                                .jobs = minimizer->suite->jobs,
                                .seconds = minimizer->seconds,
                                .wants_triggers = true};
  wh_study_t *study = WH_NEW(arena, wh_study_t, 1);
  WH_TRY(wh_study_reduce(arena, &options, study, err));
  if (!wh_reduction_has_result(&study->reduction))
    return wh_error_set(err, WH_INVALID, "it did not fail in the same way again");
  WH_TRY(wh_study_blame_pass(study, err));
  WH_TRY(wh_study_take_evidence(study, &dossier->evidence, err));
  dossier->study = study;
  wh_strings_t words =
      WH_STRINGS("whittle", "check", WH_REPRODUCER_NAME, "--iree", suite_case->kit->choice);
  if (study->reduced.source->release) words.count -= 2;
  dossier->command = wh_command_join(arena, words);
  // A reproducer is worth having even if no other release can be had.
  wh_status_t status = wh_study_bisect(study, err);
  if (status == WH_OK && study->bisection.origin->outcome == WH_SAME)
    dossier->bisection = &study->bisection;
  return status == WH_INTERRUPTED ? status : WH_OK;
}

static void add_point(json_t *json, const char *key, const wh_point_t *point) {
  if (point) wh_json_set_string(json, key, point->name);
}

static wh_status_t work(wh_arena_t *arena, void *context, size_t index, json_t **out_answer,
                        wh_error_t *err) {
  const plan_t *plan = context;
  chosen_cause_t chosen = plan->causes.items[index];
  wh_dossier_t *dossier = &chosen.dossier;
  wh_suite_case_t suite_case;
  WH_TRY(prepare_case(arena, plan->minimizer, chosen.entry, &suite_case, err));
  WH_TRY(wh_folder_make(chosen.folder, err));
  wh_status_t status = examine(arena, plan->minimizer, &suite_case, &chosen, err);
  // Any other trouble may pass, so the next run tries again.
  if (status != WH_INVALID && status != WH_LIMIT) WH_TRY(status);
  if (status != WH_OK) dossier->obstacle = wh_string_copy(arena, wh_text_of(err->message));
  const char *draft = wh_draft_write(arena, dossier);
  WH_TRY(wh_writer_write(wh_path_join(arena, chosen.folder, DRAFT_NAME), wh_text_of(draft), err));
  *out_answer = json_pack("{s:o, s:o}", "draft", wh_json_string(draft), "command",
                          wh_json_string(dossier->command));
  if (!dossier->bisection) return WH_OK;
  add_point(*out_answer, "last_good", dossier->bisection->edges[WH_EARLIER].good);
  add_point(*out_answer, "first_bad", dossier->bisection->edges[WH_EARLIER].bad);
  add_point(*out_answer, "fixed_in", dossier->bisection->edges[WH_LATER].good);
  return WH_OK;
}

static void announce(const plan_t *plan, size_t index) {
  if (index < plan->causes.count)
    wh_event_step("minimizing cause %zu of %zu: %s", index + 1, plan->causes.count,
                  plan->causes.items[index].dossier.ranked->cause);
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
        !wh_file_is_regular(paths.items[i]) || !wh_path_confine(arena, folder, paths.items[i]))
      continue;
    WH_TRY(wh_file_read(arena, paths.items[i], &file.content, err));
    if (file.content.size <= LARGEST_STORED_FILE) WH_PUSH(arena, *files, file);
  }
  return WH_OK;
}

static wh_status_t take(wh_arena_t *arena, void *context, size_t index, const json_t *answer,
                        const char *loss, wh_error_t *err) {
  const plan_t *plan = context;
  const chosen_cause_t *chosen = &plan->causes.items[index];
  wh_cause_t cause = {.cause = chosen->dossier.ranked->cause,
                      .case_name = chosen->dossier.example->name,
                      .command = wh_json_get_string(arena, answer, "command"),
                      .last_good = wh_json_get_string(arena, answer, "last_good"),
                      .first_bad = wh_json_get_string(arena, answer, "first_bad"),
                      .fixed_in = wh_json_get_string(arena, answer, "fixed_in"),
                      .draft = wh_json_get_string(arena, answer, "draft")};
  if (loss)
    wh_event_note("could not minimize %s: %s", cause.case_name,
                  wh_string_printable(arena, wh_text_of(loss)));
  if (!loss) wh_event_note("drafted %s/" DRAFT_NAME " for %s", chosen->folder, cause.cause);
  announce(plan, index + 1);
  wh_cause_files_t files = {0};
  if (cause.command) WH_TRY(read_reproducer(arena, chosen->folder, &cause, &files, err));
  return loss ? WH_OK : wh_db_add_cause(plan->minimizer->db, &cause, files, err);
}

// The smallest case that stops at it every time. The example stays NULL if there is none.
static void choose_case(const wh_suite_t *suite, const wh_map_t *entries, chosen_cause_t *chosen) {
  wh_suite_results_t results = chosen->dossier.ranked->results;
  off_t least = 0;
  for (const wh_suite_result_t *result = results.items; result < WH_END(results); result++) {
    const wh_suite_entry_t *entry = wh_map_get(entries, wh_text_of(result->name));
    struct stat about;
    if (!entry || result->verdict->is_flaky || result->verdict->stage == WH_STAGE_TIME ||
        stat(entry->path, &about) != 0)
      continue;
    if (chosen->dossier.example && about.st_size >= least) continue;
    least = about.st_size;
    chosen->dossier.example = result;
    chosen->entry = (size_t)(entry - suite->entries.items);
  }
}

static bool is_free(wh_arena_t *arena, const char *folder) {
  wh_error_t ignored;
  return (wh_file_is_folder(folder) || !wh_path_is_taken(folder)) &&
         wh_writer_check(wh_path_join(arena, folder, WH_REPRODUCER_NAME), &ignored) == WH_OK &&
         wh_writer_check(wh_path_join(arena, folder, DRAFT_NAME), &ignored) == WH_OK;
}

static wh_status_t add_cause(wh_arena_t *arena, plan_t *plan, chosen_cause_t chosen,
                             wh_error_t *err) {
  const wh_minimizer_t *minimizer = plan->minimizer;
  const wh_suite_verdict_t *verdict = chosen.dossier.example->verdict;
  wh_key_t key = {0};
  wh_key_add_string(&key, verdict->cause);
  const char *stem = chosen.folder = wh_string_format(arena, "%s/%s-%.8s", minimizer->folder,
                                                      verdict->class, wh_key_name(arena, key));
  for (unsigned number = 2; !is_free(arena, chosen.folder); number++)
    chosen.folder = wh_string_format(arena, "%s-%u", stem, number);
  WH_TRY(wh_db_log(arena, minimizer->db, verdict->id, &chosen.dossier.log, err));
  wh_suite_case_t suite_case;
  WH_TRY(prepare_case(arena, minimizer, chosen.entry, &suite_case, err));
  if (suite_case.source.is_model && !suite_case.problem)
    WH_TRY(wh_kit_prepare_importer(minimizer->suite, suite_case.kit, err));
  WH_PUSH(arena, plan->causes, chosen);
  return WH_OK;
}

wh_status_t wh_minimize(wh_arena_t *arena, const wh_minimizer_t *minimizer, wh_error_t *err) {
  const wh_suite_t *suite = minimizer->suite;
  wh_map_t entries = {arena};
  for (size_t i = 0; i < suite->entries.count; i++)
    wh_map_put(&entries, wh_text_of(suite->entries.items[i].name), &suite->entries.items[i]);
  plan_t plan = {minimizer};
  for (size_t i = 0; i < minimizer->summary->causes.count; i++) {
    const wh_ranked_cause_t *ranked = &minimizer->summary->causes.items[i];
    chosen_cause_t chosen = {{minimizer->summary->run, ranked}};
    if (!ranked->known) choose_case(suite, &entries, &chosen);
    if (chosen.dossier.example) WH_TRY(add_cause(arena, &plan, chosen, err));
  }
  announce(&plan, 0);
  return wh_fork_pool_run(
      &(wh_fork_pool_t){
          .size = 1, .task_count = plan.causes.count, .context = &plan, .work = work, .take = take},
      err);
}
