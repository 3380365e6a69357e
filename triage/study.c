// triage/study.c: reduces, bisects, and tries other targets and spellings.
#include "triage/study.h"

#include <string.h>

#include "base/console.h"
#include "base/janitor.h"
#include "oracle/run/device_runner.h"

enum { LINES_OF_A_SMALL_MODULE = 120, EXCERPT_LINES = 5, LONGEST_EXCERPT_LINE = 300 };
// Each candidate that still hangs costs the whole limit of time.
static const double HANG_REDUCTION_SECONDS = 60;
static const double CHEAP_SECONDS = 10;

typedef struct {
  wh_arena_t *arena;
  wh_bench_t *bench;
  const wh_attempt_t *found;
  wh_study_t *study;
  const char *newest;
} student_t;

static bool is_slow(const wh_finding_t *finding) {
  return finding->class == WH_CLASS_TIMEOUT || wh_string_ends_with(finding->signature, WH_RUN_HANG);
}

// `good`, unless NULL, is a release that passes the report's module. It must pass the result
// too, which keeps the reduction from drifting to an older or a newer bug with the same message.
static wh_status_t reduce(const student_t *student, const wh_report_t *report, const char *good,
                          wh_error_t *err) {
  wh_arena_t *arena = student->arena;
  const wh_bench_t *bench = student->bench;
  const wh_compile_t *compile = &student->found->compile;
  wh_case_t *source = WH_NEW(arena, wh_case_t, 1);
  *source = (wh_case_t){"input.mlir", compile->path, ".", compile->text, compile->text};
  if (report->thread->url && wh_regex_test("\\Ahttps?://[\\w./:-]+\\z", report->thread->url))
    wh_header_add(arena, &source->header, "source", report->thread->url);
  wh_task_t *task = &student->study->task;
  *task = (wh_task_t){.source = source,
                      .subject = {source->name, source->path, source->text, NULL, compile->spelled,
                                  bench->limits, bench->rules, compile->run},
                      .goal = {WH_GOAL_SIGNATURE, student->found->finding->signature},
                      .syntax = WH_CUSTOM,
                      .output = WH_TRIAGE_CASE,
                      .jobs = bench->settings->jobs,
                      .repeats = 1,
                      .started = wh_clock_now(),
                      .wants_explanation = true};
  bool is_hang = is_slow(student->found->finding);
  // The pass that a slow compile is in at the limit depends on the machine's load.
  if (is_hang && !compile->run) task->goal = (wh_goal_t){WH_GOAL_SLOW};
  task->deadline =
      task->started + (is_hang ? WH_MIN(HANG_REDUCTION_SECONDS, bench->settings->seconds)
                               : bench->settings->seconds);
  WH_TRY(wh_bench_open(arena, compile->release, compile->uses_opt, &task->subject.program, err));
  task->printer = wh_subject_printer(&task->subject);
  const wh_program_t *guard = NULL;
  if (good) WH_TRY(wh_bench_open(arena, good, compile->uses_opt, &guard, err));
  if (guard) WH_PUSH(arena, task->goal.good, guard);
  WH_TRY(wh_reduce(arena, task, &student->study->reduction, err));
  const wh_reduction_t *reduction = &student->study->reduction;
  if (reduction->ending == WH_ENDED_INTERRUPTED)
    return wh_error_set(err, WH_INTERRUPTED, "interrupted");
  // One release may not read what the other prints.
  bool is_stuck = reduction->ending == WH_ENDED_UNREPEATABLE ||
                  (reduction->ending == WH_ENDED_DONE && reduction->result == reduction->original);
  return good && is_stuck ? reduce(student, report, NULL, err) : WH_OK;
}

static const char *describe_death(wh_arena_t *arena, const wh_finding_t *finding) {
  wh_buffer_t lines = {.arena = arena};
  wh_buffer_format(&lines, "%s\n",
                   finding->frames.count ? wh_regex_replace(arena, wh_regex_of("^(SIG\\w+) in .*"),
                                                            finding->message, "$1")
                                         : finding->message);
  for (size_t i = 0; i < WH_MIN(finding->frames.count, EXCERPT_LINES); i++)
    wh_buffer_format(&lines, "  in %s\n", finding->frames.items[i]);
  return wh_buffer_string(&lines);
}

// From the line that has the message, up to the next error or the dump of an op.
static const char *cut_excerpt(wh_arena_t *arena, wh_text_t log, const char *message) {
  const char *start = wh_string_format(arena, "%.40s", message);
  wh_buffer_t lines = {.arena = arena};
  size_t count = 0;
  for (wh_text_t line; count < EXCERPT_LINES && wh_text_next_line(&log, &line);) {
    if (count ? wh_regex_find(wh_regex_of("(?:error|note): |\\A\\s*\\z"), line, NULL)
              : !wh_text_find(line, start)) {
      if (count) break;
      continue;
    }
    // A linker's error names this machine's temporary folders.
    wh_buffer_format(&lines, "%s\n",
                     wh_regex_replace(arena, wh_regex_of("(?<!\\S)/\\S*/"),
                                      wh_string_shorten(arena, line, LONGEST_EXCERPT_LINE), ""));
    count++;
  }
  return count ? wh_buffer_string(&lines) : message;
}

// Runs the comment's own command, so that the lines are those that its reader will get.
static wh_status_t take_excerpt(const student_t *student, wh_error_t *err) {
  wh_study_t *study = student->study;
  const wh_finding_t *finding = &study->reduction.finding;
  study->excerpt = describe_death(student->arena, finding);
  if (finding->class >= WH_CLASS_CRASH) return WH_OK;
  wh_request_t request = {WH_TRIAGE_CASE, study->reduction.result->flags,
                          .limits = student->bench->limits};
  wh_run_t run;
  wh_text_t log;
  WH_TRY(wh_program_run(student->arena, study->task.subject.program, &request, &run, err));
  WH_TRY(wh_file_read(student->arena, run.log, &log, err));
  study->excerpt = cut_excerpt(student->arena, log, finding->message);
  return WH_OK;
}

static wh_status_t bisect(const student_t *student, const wh_compile_t *compile, wh_error_t *err) {
  wh_study_t *study = student->study;
  const wh_finding_t *finding = student->found->finding;
  study->prober =
      (wh_prober_t){.arena = student->arena,
                    .subject = {"input.mlir", compile->path, compile->text, NULL, compile->flags,
                                student->bench->limits, student->bench->rules, compile->run},
                    .uses_opt = compile->uses_opt,
                    .signature = finding->signature,
                    .takes_any_timeout = finding->class == WH_CLASS_TIMEOUT,
                    .is_quiet = true};
  bool is_cheap = !is_slow(finding) && (study->reduction.ending == WH_ENDED_DONE ||
                                        student->found->compile.seconds < CHEAP_SECONDS);
  wh_console_note("bisecting");
  return wh_bisect(&study->prober,
                   (wh_bounds_t){student->found->compile.release, .tries_cached = is_cheap},
                   &study->bisection, err);
}

static wh_status_t cross_check(const student_t *student, wh_compile_t compile, wh_error_t *err) {
  wh_study_t *study = student->study;
  for (size_t direction = WH_EARLIER; direction <= WH_LATER; direction++) {
    const wh_point_t *good = study->bisection.edges[direction].good;
    if (!good) continue;
    study->cross_checks[direction] = compile;
    study->cross_checks[direction].release = good->name;
    WH_TRY(wh_bench_compile(student->bench, &study->cross_checks[direction], err));
  }
  return WH_OK;
}

// Finds a release on which the report's module passes, or NULL.
static wh_status_t find_good(const student_t *student, const char **out_good, wh_error_t *err) {
  wh_study_t *study = student->study;
  wh_compile_t original = student->found->compile;
  original.flags = original.spelled;
  size_t lines = 0;
  for (wh_text_t rest = original.text, line; wh_text_next_line(&rest, &line);) lines++;
  study->is_row_of_original = lines <= LINES_OF_A_SMALL_MODULE;
  if (study->is_row_of_original) {
    WH_TRY(bisect(student, &original, err));
    const wh_edge_t *edges = study->bisection.edges;
    const wh_point_t *good = edges[edges[WH_EARLIER].good ? WH_EARLIER : WH_LATER].good;
    *out_good = good ? good->name : NULL;
    return WH_OK;
  }
  *out_good = NULL;
  if (wh_string_equal(original.release, student->newest)) return WH_OK;
  original.release = student->newest;
  WH_TRY(wh_bench_compile(student->bench, &original, err));
  if (wh_compile_passes(&original) && !original.unknown.count) *out_good = student->newest;
  return WH_OK;
}

static wh_compile_t compile_of_result(const student_t *student, const char *release) {
  const wh_study_t *study = student->study;
  return (wh_compile_t){release,
                        study->reduced.path,
                        study->reduced.text,
                        student->found->compile.uses_opt,
                        study->reduction.result->flags,
                        study->reduced_run};
}

static wh_status_t try_other_targets(const student_t *student, wh_error_t *err) {
  wh_study_t *study = student->study;
  bool is_tied = student->found->compile.uses_opt || wh_text_find(study->reduced.body, "#hal.");
  study->backend = is_tied ? NULL : wh_flags_backend(student->found->compile.spelled);
  const char *const backends[] = {"llvm-cpu", "rocm"};
  // Only the first is sure to have a device.
  for (size_t i = 0; study->backend && i < (study->reduced_run ? 1 : WH_COUNT_OF(backends)); i++) {
    if (wh_string_equal(backends[i], study->backend)) continue;
    wh_compile_t compile = compile_of_result(student, student->found->compile.release);
    compile.flags = wh_flags_retarget(student->arena, compile.flags, backends[i]);
    WH_TRY(wh_bench_compile(student->bench, &compile, err));
    if (!compile.findings.count || compile.findings.items[0].class >= WH_CLASS_REJECTED) continue;
    wh_outcome_t outcome = wh_findings_find(compile.findings, study->reduction.finding.signature)
                               ? WH_SAME
                           : wh_compile_passes(&compile) ? WH_PASSES
                                                         : WH_OTHER;
    WH_PUSH(student->arena, study->other_targets, (wh_other_target_t){backends[i], outcome});
  }
  return WH_OK;
}

// Halves the releases, going on the assumption that an op stays registered.
static wh_status_t find_registration(const student_t *student, wh_compile_t compile,
                                     wh_error_t *err) {
  wh_study_t *study = student->study;
  wh_points_t releases = student->bench->releases;
  wh_indices_t open = {0};
  size_t since = 0;
  for (; releases.items[since]->name != student->newest; since++)
    WH_PUSH(student->arena, open, since);
  size_t oldest_possible = 0;
  while (open.count) {
    size_t middle = open.count / 2;
    size_t position = open.items[middle];
    compile.release = releases.items[position]->name;
    WH_TRY(wh_bench_compile(student->bench, &compile, err));
    if (!compile.findings.count) {
      memmove(&open.items[middle], &open.items[middle + 1],
              (--open.count - middle) * sizeof *open.items);
    } else if (wh_compile_passes(&compile)) {
      since = position;
      open.count = middle;
    } else {
      oldest_possible = position + 1;
      open = (wh_indices_t){open.items + middle + 1, open.count - middle - 1};
    }
  }
  study->registered_since = releases.items[since]->name;
  study->is_since_exact = since == oldest_possible && since > 0;
  return WH_OK;
}

// An importer writes `torch.operator` for an op that it does not know. The generic form of the op
// itself has the same operands and types.
static wh_status_t try_registered_op(const student_t *student, wh_compile_t compile,
                                     wh_error_t *err) {
  wh_arena_t *arena = student->arena;
  const char *name = student->found->finding->culprit.kind;
  if (student->study->operator_name || !name || !wh_string_starts_with(name, "torch."))
    return WH_OK;
  const char *old = wh_string_format(arena, "torch.operator \"%s\"", name);
  if (!wh_text_find(compile.text, old)) return WH_OK;
  compile.text = wh_text_of(wh_string_replace(arena, wh_string_copy(arena, compile.text), old,
                                              wh_string_format(arena, "\"%s\"", name)));
  compile.release = student->newest;
  WH_TRY(wh_scratch_file(arena, "input.mlir", compile.text, &compile.path, err));
  WH_TRY(wh_bench_compile(student->bench, &compile, err));
  if (!wh_compile_passes(&compile)) return WH_OK;
  student->study->operator_name = name;
  return find_registration(student, compile, err);
}

wh_status_t wh_study(wh_bench_t *bench, const wh_report_t *report, const wh_attempt_t *found,
                     wh_study_t *out_study, wh_error_t *err) {
  *out_study = (wh_study_t){0};
  student_t student = {bench->arena, bench, found, out_study};
  wh_console_note("reproduced on %s", found->compile.release);
  WH_TRY(wh_bench_newest(bench, &student.newest, err));
  const char *good = NULL;
  WH_TRY(find_good(&student, &good, err));
  wh_console_note("reducing");
  WH_TRY(reduce(&student, report, good, err));
  if (out_study->reduction.ending < WH_ENDED_DONE) return WH_OK;
  WH_TRY(wh_case_load_own(bench->arena, WH_TRIAGE_CASE, &out_study->reduced, err));
  WH_TRY(wh_run_plan_make(bench->arena, &out_study->reduced, (wh_run_plan_t){0}, false,
                          &out_study->reduced_run, err));
  WH_TRY(found->compile.run ? wh_exhibit_take(bench->arena, &out_study->task, &out_study->reduction,
                                              &out_study->exhibit, err)
                            : take_excerpt(&student, err));
  wh_compile_t result = compile_of_result(&student, NULL);
  if (!out_study->is_row_of_original) WH_TRY(bisect(&student, &result, err));
  WH_TRY(cross_check(&student, out_study->is_row_of_original ? result : found->compile, err));
  WH_TRY(try_other_targets(&student, err));
  WH_TRY(try_registered_op(&student, result, err));
  // The reducer knows no rule for such an op, and may have left it with operands that it refuses.
  return try_registered_op(&student, found->compile, err);
}
