// fuzz/examine.c: probes a suspect with the stock tools, and studies it unless its cause is known.
#include "fuzz/examine.h"

#include <math.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/writer.h"
#include "bisect/summary.h"
#include "cases/allow_list.h"
#include "fuzz/issue.h"
#include "ir/edit/cut.h"
#include "oracle/ops/op.h"
#include "oracle/probe.h"
#include "oracle/verdict_json.h"
#include "reducer/output/case_file.h"
#include "runners/toolchain/flags.h"
#include "study/known.h"
#include "suite/db/history.h"

#define ISSUE_NAME "issue.md"

// A generated program is small, so little is left to gain after this long.
static const double REDUCTION_SECONDS = 90, PASS_SECONDS = 20;

typedef struct {
  wh_arena_t *arena;
  const wh_campaign_t *campaign;
  wh_suspect_t suspect;
  const char *folder;  // Within the campaign's.
  wh_subject_t subject;
  wh_verdict_t verdict;
  json_t *answer;
} examiner_t;

static const char *folder_for(wh_arena_t *arena, const wh_suspect_t *suspect,
                              wh_found_kind_t kind) {
  wh_key_t key = {suspect->examinations};
  wh_key_add_string(&key, suspect->key);
  bool is_apart = kind == WH_FOUND_MISSING_LOWERING;
  return wh_string_format(arena, "%s%c%.8s", wh_found_kinds[kind].name, is_apart ? '/' : '-',
                          wh_key_name(arena, key));
}

void wh_examination_discard(wh_arena_t *arena, const wh_campaign_t *campaign,
                            const wh_suspect_t *suspect) {
  for (wh_found_kind_t kind = 0; kind < WH_FOUND_KIND_COUNT; kind++) {
    const char *folder = wh_path_join(arena, campaign->folder, folder_for(arena, suspect, kind));
    wh_strings_t paths = wh_folder_glob(arena, folder, "*");
    for (size_t i = 0; i < paths.count; i++) wh_writer_remove(paths.items[i]);
    rmdir(folder);
  }
}

static const char *path_of(const examiner_t *examiner, const char *name) {
  return wh_string_format(examiner->arena, "%s/%s/%s", examiner->campaign->folder, examiner->folder,
                          name);
}

static void clear(examiner_t *examiner, const char *why) {
  examiner->answer = json_pack("{s:o}", "cleared_as", wh_json_string(why));
}

static wh_arising_t arising_of(const wh_verdict_t *verdict) {
  if (wh_string_equal(verdict->phase, "input")) return WH_ARISES_IN_FRONT_END;
  return verdict->record && verdict->record->judgement.needs_non_finite ? WH_ARISES_LATER_ON_NAN
                                                                        : WH_ARISES_LATER;
}

// Wrong results of code generation share a few signatures, so a known bug must have the cause too.
static wh_status_t find_known_bug(const examiner_t *examiner, const wh_finding_t *failure,
                                  const char *cause, const wh_bug_t **out_bug, wh_error_t *err) {
  wh_bugs_t bugs = examiner->campaign->known_bugs;
  wh_printer_t printer = wh_subject_printer(&examiner->subject);
  *out_bug = NULL;
  for (size_t i = 0; i < bugs.count && !*out_bug; i++) {
    const wh_bug_t *bug = bugs.items[i];
    if (bug->refusal ||
        !wh_bug_explains(bug, failure, examiner->campaign->compiler->toolchain->release))
      continue;
    wh_module_t *module = NULL;
    wh_status_t status =
        wh_syntax_read(examiner->arena, &printer, bug->name, bug->file.text, &module, err);
    if (status == WH_INTERRUPTED || status == WH_SYSTEM) return status;
    if (wh_string_equal(cause, wh_cause_of(examiner->arena, failure, arising_of(&examiner->verdict),
                                           bug->file.flags, module)))
      *out_bug = bug;
  }
  return WH_OK;
}

static wh_status_t answer_with(examiner_t *examiner, const wh_finding_t *failure, const char *cause,
                               wh_strings_t flags, const wh_bug_t **out_known, wh_error_t *err) {
  const wh_toolchain_t *toolchain = examiner->campaign->compiler->toolchain;
  WH_TRY(find_known_bug(examiner, failure, cause, out_known, err));
  json_t *json = examiner->answer = wh_verdict_to_json(&examiner->verdict, failure);
  json_object_set_new(json, "failures", json_pack("[o]", wh_finding_to_json(failure)));
  wh_json_set_string(json, "iree", toolchain->name);
  wh_json_set_string(json, "iree_commit", toolchain->commit);
  wh_json_set_string(json, "program", examiner->campaign->compiler->name);
  json_object_set_new(json, "flags", wh_json_strings(flags));
  wh_json_set_string(json, "cause", cause);
  wh_json_set_string(json, "kind", wh_found_kinds[wh_found_kind_of(failure)].name);
  wh_json_set_string(json, "output",
                     wh_path_join(examiner->arena, examiner->folder, WH_REPRODUCER_NAME));
  wh_json_set_string(json, "known_bug", *out_known ? (*out_known)->name : NULL);
  wh_json_set_string(json, "known_source", *out_known ? (*out_known)->source : NULL);
  static const char *const later[] = {"lowered_cause", "issue", "last_good", "first_bad",
                                      "fixed_in"};
  for (size_t i = 0; i < WH_COUNT_OF(later); i++) wh_json_set_string(json, later[i], NULL);
  return WH_OK;
}

// Answers with only the cause, if the campaign has a finding for it.
static bool is_duplicate(examiner_t *examiner, const char *cause) {
  if (!cause || !json_object_get(examiner->campaign->ledger->findings, cause)) return false;
  examiner->answer = json_pack("{s:o}", "cause", wh_json_string(cause));
  return true;
}

static wh_status_t compile_with_stock(examiner_t *examiner, wh_error_t *err) {
  wh_printer_t printer = wh_subject_printer(&examiner->subject);
  examiner->verdict = (wh_verdict_t){.phase = "input"};
  WH_TRY(wh_syntax_read(examiner->arena, &printer, "the program", examiner->subject.text,
                        &examiner->verdict.module, err));
  return wh_compile(examiner->arena, &examiner->subject,
                    (wh_compile_mode_t){"input", .wants_dump = true}, &examiner->verdict, err);
}

static wh_strings_t target_flags(const examiner_t *examiner) {
  wh_strings_t all = examiner->suspect.flags, flags = {0};
  for (size_t i = 0; i < all.count; i++) {
    if (wh_flag_is_target(all.items[i])) WH_PUSH(examiner->arena, flags, all.items[i]);
  }
  return flags;
}

// NULL if no op is to blame.
static wh_module_t *cut_to_culprit(const examiner_t *examiner) {
  const wh_verdict_t *verdict = &examiner->verdict;
  wh_culprit_t culprit = verdict->findings.items[0].culprit;
  if (!culprit.kind || !verdict->module) return NULL;
  wh_module_t *cut = wh_module_clone(examiner->arena, verdict->module);
  wh_module_cut_to(cut, (wh_ops_t){&verdict->module->ops.items[culprit.index], 1});
  return cut;
}

// What a reduction would most likely end at: the culprit alone, with no flag but the target's. If
// that is known, the reduction would cost many compiles and show nothing new.
static const char *guess_cause(const examiner_t *examiner) {
  const wh_verdict_t *verdict = &examiner->verdict;
  return wh_cause_of(examiner->arena, verdict->findings.items, arising_of(verdict),
                     target_flags(examiner), verdict->record ? cut_to_culprit(examiner) : NULL);
}

static wh_status_t reprint(examiner_t *examiner, wh_module_t *module, wh_error_t *err) {
  wh_arena_t *arena = examiner->arena;
  wh_printer_t printer = wh_subject_printer(&examiner->subject);
  wh_printed_t printed = wh_module_print(arena, module);
  wh_pieces_t pieces;
  WH_TRY(wh_syntax_print(arena, &printer, &printed, WH_CUSTOM, &pieces, err));

  return wh_campaign_subject(arena, examiner->campaign,
                             wh_string_copy(arena, wh_pieces_join(arena, pieces)),
                             target_flags(examiner), WH_RUN_NEVER, &examiner->subject, err);
}

// There are hundreds of these, and the op alone says all. So each gets one cut and no search.
// Leaves no answer if it needs more than that.
static wh_status_t examine_missing_lowering(examiner_t *examiner, wh_error_t *err) {
  wh_arena_t *arena = examiner->arena;
  wh_subject_t whole = examiner->subject;
  wh_printer_t printer = wh_subject_printer(&whole);
  wh_module_t *module = NULL;
  WH_TRY(wh_syntax_read(arena, &printer, "the program", whole.text, &module, err));
  if (wh_module_count_compute_ops(module) > 1) {
    WH_TRY(compile_with_stock(examiner, err));
    module = cut_to_culprit(examiner);
    if (!module) return WH_OK;
  }
  WH_TRY(reprint(examiner, module, err));
  WH_TRY(compile_with_stock(examiner, err));
  const wh_finding_t *failure = examiner->verdict.findings.items;
  if (wh_found_kind_of(failure) != WH_FOUND_MISSING_LOWERING) {
    examiner->subject = whole;
    return WH_OK;
  }
  wh_subject_t *cut = &examiner->subject;
  const char *cause = wh_cause_of(arena, failure, WH_ARISES_IN_FRONT_END, cut->flags, NULL);
  if (is_duplicate(examiner, cause)) return WH_OK;
  wh_task_t task = wh_task_make(cut, NULL, 1, 0);
  wh_case_content_t content = {cut->program, cut->flags, failure, {&cut->text, 1}};
  WH_TRY(wh_folder_make(path_of(examiner, ""), err));
  WH_TRY(wh_output_write(&task, path_of(examiner, WH_REPRODUCER_NAME), &content, err));
  return answer_with(examiner, failure, cause, cut->flags, &(const wh_bug_t *){NULL}, err);
}

// Why the verdict is no finding, or NULL.
static const char *find_excuse(const wh_verdict_t *verdict) {
  const wh_finding_t *failure = verdict->findings.items;
  if (!wh_class_is_failure(failure->class)) return failure->signature;
  bool needs_non_finite = verdict->record && verdict->record->judgement.needs_non_finite;
  if (needs_non_finite &&
      !(failure->culprit.kind &&
        wh_op_defines_nan(verdict->module, verdict->module->ops.items[failure->culprit.index])))
    return "its op does not say what NaN or an infinity gives";
  return NULL;
}

// A reproducer is worth having even if no other release can be had.
static wh_status_t bisect(const examiner_t *examiner, wh_study_t *study, wh_issue_t *issue,
                          wh_error_t *err) {
  wh_status_t status = wh_study_bisect(study, err);
  if (status != WH_OK || study->bisection.origin->outcome != WH_SAME)
    return status == WH_INTERRUPTED ? status : WH_OK;
  issue->bisection = &study->bisection;
  const wh_edge_t *edges = study->bisection.edges;
  const struct {
    const char *key;
    const wh_point_t *point;
  } points[] = {{"last_good", edges[WH_EARLIER].good},
                {"first_bad", edges[WH_EARLIER].bad},
                {"fixed_in", edges[WH_LATER].good}};
  for (size_t i = 0; i < WH_COUNT_OF(points); i++)
    wh_json_set_string(examiner->answer, points[i].key,
                       points[i].point ? points[i].point->name : NULL);
  return WH_OK;
}

static double seconds_left(const wh_campaign_t *campaign, double most) {
  return fmax(fmin(most, campaign->deadline - wh_clock_now()), 1);
}

static wh_status_t write_up(examiner_t *examiner, wh_study_t *study, const char *cause,
                            wh_error_t *err) {
  wh_issue_t issue = {cause, study};
  study->options.pass_seconds = seconds_left(examiner->campaign, PASS_SECONDS);
  WH_TRY(wh_study_blame_pass(study, err));
  const wh_finding_t *failure = &study->reduction.finding;
  const char *lowered = NULL;
  if (arising_of(&examiner->verdict) == WH_ARISES_IN_FRONT_END)
    WH_TRY(wh_lowered_cause_of(examiner->arena, failure, &study->reduced, &lowered, err));
  if (is_duplicate(examiner, wh_ledger_cause_like(examiner->campaign->ledger, lowered)))
    return WH_OK;
  WH_TRY(
      answer_with(examiner, failure, cause, study->reduction.result->flags, &issue.known_bug, err));
  wh_json_set_string(examiner->answer, "lowered_cause", lowered);
  WH_TRY(wh_study_take_evidence(study, &issue.evidence, err));
  if (examiner->campaign->bisects) WH_TRY(bisect(examiner, study, &issue, err));
  wh_json_set_string(examiner->answer, "issue",
                     wh_path_join(examiner->arena, examiner->folder, ISSUE_NAME));
  return wh_writer_write(path_of(examiner, ISSUE_NAME),
                         wh_text_of(wh_issue_write(examiner->arena, &issue)), err);
}

static wh_status_t examine_fully(examiner_t *examiner, wh_error_t *err) {
  wh_arena_t *arena = examiner->arena;
  const wh_campaign_t *campaign = examiner->campaign;
  wh_verdict_t *verdict = &examiner->verdict;
  WH_TRY(wh_probe(arena, &examiner->subject, NULL, verdict, err));
  const char *excuse = find_excuse(verdict);
  if (excuse) clear(examiner, excuse);
  if (excuse || is_duplicate(examiner, guess_cause(examiner)) || wh_campaign_is_over(campaign))
    return WH_OK;
  // Alone, a program may fail in another way than it did among others.
  examiner->folder =
      folder_for(arena, &examiner->suspect, wh_found_kind_of(verdict->findings.items));
  wh_study_options_t options = {examiner->subject,
                                campaign->toolchain,
                                verdict->findings.items,
                                verdict->seconds,
                                path_of(examiner, WH_REPRODUCER_NAME),
                                .jobs = 1,
                                .seconds = seconds_left(campaign, REDUCTION_SECONDS),
                                .verdict = verdict,
                                .is_one_of_many = true};
  // An op that the front end lowers wrongly is plain at any rank, and each try costs a whole
  // compile.
  if (verdict->record && arising_of(verdict) == WH_ARISES_IN_FRONT_END)
    WH_PUSH(arena, options.skipped_passes, "ranks");
  wh_study_t *study = WH_NEW(arena, wh_study_t, 1);
  WH_TRY(wh_folder_make(path_of(examiner, ""), err));
  WH_TRY(wh_study_reduce(arena, &options, study, err));
  const wh_reduction_t *reduction = &study->reduction;
  if (!wh_reduction_has_result(reduction)) {
    clear(examiner, "it did not fail again");
    return WH_OK;
  }
  // Its cause would be that of a module that is only half reduced.
  if (reduction->ending == WH_ENDED_OUT_OF_TIME && wh_campaign_is_over(campaign)) return WH_OK;
  const char *cause = wh_cause_of(arena, &reduction->finding, arising_of(verdict),
                                  reduction->result->flags, reduction->result->module);
  return is_duplicate(examiner, cause) ? WH_OK : write_up(examiner, study, cause, err);
}

// They were read from the campaign's folder, like a case file's from its header.
static wh_status_t check_flags(const wh_campaign_t *campaign, wh_strings_t flags, wh_error_t *err) {
  for (size_t i = 0; i < flags.count; i++) {
    if (wh_flag_safety(flags.items[i]) != WH_FLAG_ALLOWED &&
        !wh_strings_contain(campaign->overrides.flags, flags.items[i]))
      return wh_error_set(err, WH_INVALID,
                          "it was found with %s, which could load code or touch files",
                          flags.items[i]);
  }
  return WH_OK;
}

wh_status_t wh_examine(wh_arena_t *arena, const wh_campaign_t *campaign, const char *key,
                       json_t **out_answer, wh_error_t *err) {
  examiner_t examiner = {arena, campaign, wh_ledger_suspect(arena, campaign->ledger, key)};
  const wh_suspect_t *suspect = &examiner.suspect;
  examiner.folder = folder_for(arena, suspect, suspect->kind);
  WH_TRY(check_flags(campaign, suspect->flags, err));
  wh_status_t status = wh_campaign_subject(arena, campaign, suspect->text, suspect->flags,
                                           suspect->needs_run ? WH_RUN_ALWAYS : WH_RUN_NEVER,
                                           &examiner.subject, err);
  if (status == WH_OK && suspect->kind == WH_FOUND_MISSING_LOWERING)
    status = examine_missing_lowering(&examiner, err);
  if (status == WH_OK && !examiner.answer) status = examine_fully(&examiner, err);
  wh_json_keep(arena, examiner.answer);
  if (status == WH_OK) *out_answer = examiner.answer ? json_incref(examiner.answer) : json_object();
  return status;
}
