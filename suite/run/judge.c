// suite/run/judge.c: probes a case, and says for what cause it stops.
#include "suite/run/judge.h"

#include <string.h>

#include "base/encoding.h"
#include "base/sort.h"
#include "oracle/lasting.h"
#include "oracle/probe.h"
#include "oracle/verdict_json.h"

enum { LONGEST_LOG = 4000, LONGEST_LINE = 400, LONGEST_MESSAGE = 1000, MOST_NAMED_OPS = 3 };

static const char *printable(wh_arena_t *arena, wh_text_t text, size_t limit) {
  return wh_string_printable(arena, wh_text_of(wh_string_shorten(arena, text, limit)));
}

// A class alone gives no reason. The message has one, after the file and place that it is about.
static const char *cause_of_doubt(wh_arena_t *arena, wh_class_t class, const char *message) {
  message = wh_regex_replace(
      arena, wh_regex_of("\\A.*?\\.(mlir|mlirbc|onnx|gz|zip|txt|bin|npy)(:\\d+)*: (error: )?"),
      message, "");
  message = wh_regex_replace(arena, wh_regex_of("'[^']*/[^']*'"), message, "'PATH'");
  return wh_string_format(arena, "%s: %s", wh_class_name(class), wh_message_mask(arena, message));
}

wh_verdict_row_t wh_verdict_row_withheld(wh_arena_t *arena, wh_class_t class, const char *message) {
  message = printable(arena, wh_text_of(message), LONGEST_MESSAGE);
  return (wh_verdict_row_t){{.outcome = WH_CASE_UNKNOWN,
                             .class = wh_class_name(class),
                             .signature = wh_class_name(class),
                             .cause = cause_of_doubt(arena, class, message),
                             .message = message}};
}

// Up to the dump of the IR, which is there only because whittle asked for it.
static const char *excerpt_of(wh_arena_t *arena, wh_text_t log) {
  wh_buffer_t kept = {.arena = arena};
  for (wh_text_t line; kept.size < LONGEST_LOG && wh_text_next_line(&log, &line);) {
    if (kept.size && wh_text_starts_with(line, "// -----// IR Dump")) break;
    wh_buffer_format(&kept, "%s\n", printable(arena, line, LONGEST_LINE));
  }
  return kept.size ? wh_buffer_string(&kept) : NULL;
}

// NULL if they are too many to say anything: each large model would have a cause of its own.
static const char *ops_of(wh_arena_t *arena, const wh_module_t *module) {
  wh_strings_t kinds = {0};
  for (size_t i = 0; module && i < module->ops.count && kinds.count <= MOST_NAMED_OPS; i++) {
    const wh_op_t *op = module->ops.items[i];
    if (wh_op_is_compute(op) && !wh_strings_contain(kinds, wh_op_kind(op)))
      WH_PUSH(arena, kinds, wh_op_kind(op));
  }
  if (!kinds.count || kinds.count > MOST_NAMED_OPS) return NULL;
  return wh_string_printable(arena, wh_text_of(wh_strings_list_sorted(arena, kinds)));
}

// A signature must hold while ops are removed, so it names only an op that is to blame. Where it
// has neither that nor a place in the compiler or the runtime, the case's own ops tell bugs apart.
static bool needs_ops(const wh_finding_t *finding) {
  bool has_place = finding->frames.count || (finding->pass && !wh_class_needs_run(finding->class));
  return wh_class_is_failure(finding->class) && !finding->culprit.kind && !has_place;
}

// Many ONNX ops lower to one torch op. If that has no lowering, one fix cures it for them all.
static const char *cause_of(wh_arena_t *arena, const wh_finding_t *finding, const char *ops) {
  if (ops) return wh_string_format(arena, "%s in %s", finding->signature, ops);
  // Inlining moves a site from release to release, so it is no part of the signature.
  if (finding->class == WH_CLASS_RUNTIME_CRASH && finding->frames.count)
    return wh_string_format(arena, "%s in %s", finding->signature, finding->frames.items[0]);
  return wh_regex_replace(
      arena, wh_regex_of("^(legalization: failed to legalize 'torch\\.[^']+') in onnx\\.\\w+$"),
      finding->signature, "$1");
}

static wh_case_outcome_t outcome_of(const wh_finding_t *finding, const wh_verdict_t *verdict) {
  if (finding->class == WH_CLASS_PASS) return verdict->has_run ? WH_CASE_PASSED : WH_CASE_COMPILED;
  if (finding->class == WH_CLASS_NO_DEVICE) return WH_CASE_COMPILED;
  return wh_class_is_failure(finding->class) ? WH_CASE_FAILED : WH_CASE_UNKNOWN;
}

wh_suite_verdict_t wh_suite_verdict_of(wh_arena_t *arena, const wh_verdict_t *verdict,
                                       const wh_finding_t *finding, const wh_module_t *module) {
  const char *ops = needs_ops(finding) ? ops_of(arena, module) : NULL;
  return (wh_suite_verdict_t){
      .outcome = outcome_of(finding, verdict),
      .stage = wh_verdict_stage(verdict),
      .class = wh_class_name(finding->class),
      .signature = finding->signature,
      .former_signature = finding->former_signature,
      .cause = cause_of(arena, finding, ops),
      .message = printable(arena, wh_text_of(finding->message), LONGEST_MESSAGE),
      .op = ops ? ops : finding->culprit.kind,
      .origin = finding->origin,
      .compile_seconds = verdict->seconds,
      .compile_cpu_seconds = verdict->cpu_seconds,
      .speed = {verdict->timing}};
}

static wh_verdict_row_t row_of(wh_arena_t *arena, const wh_verdict_t *verdict) {
  const wh_finding_t *finding = verdict->findings.items;
  wh_verdict_row_t row = {wh_suite_verdict_of(arena, verdict, finding, verdict->module),
                          .blames_machine = wh_finding_blames_machine(finding),
                          .probed = wh_arena_copy(arena, verdict, 1, sizeof *verdict)};
  if (row.verdict.outcome == WH_CASE_PASSED || row.verdict.outcome == WH_CASE_COMPILED) return row;
  if (row.verdict.outcome == WH_CASE_UNKNOWN &&
      wh_string_equal(finding->signature, row.verdict.class))
    row.verdict.cause = cause_of_doubt(arena, finding->class, row.verdict.message);
  char *evidence =
      json_dumps(wh_json_keep(arena, wh_verdict_to_json(verdict, finding)), JSON_COMPACT);
  wh_arena_defer(arena, free, evidence);
  row.evidence = evidence;
  row.log = excerpt_of(arena, verdict->log);
  return row;
}

static wh_status_t judge_once(wh_arena_t *arena, wh_suite_case_t *suite_case,
                              wh_verdict_row_t *out_row, wh_error_t *err) {
  if (suite_case->source.is_model && suite_case->subject.importer->problem) {
    *out_row =
        wh_verdict_row_withheld(arena, WH_CLASS_UNSUPPORTED, suite_case->subject.importer->problem);
    return WH_OK;
  }
  wh_watch_t watch = wh_watch_start(&suite_case->subject);
  WH_TRY(wh_suite_case_take_worst_part(arena, suite_case, err));
  wh_verdict_t verdict;
  wh_status_t status = wh_probe(arena, &suite_case->subject, NULL, &verdict, err);
  if (status == WH_INVALID) {
    // It has compiled, but its inputs or answers do not fit it.
    *out_row = wh_verdict_row_withheld(arena, WH_CLASS_REJECTED, err->message);
    out_row->verdict.stage = WH_STAGE_RUN;
    out_row->is_lasting = wh_watch_lasts(&watch, NULL);
    return WH_OK;
  }
  WH_TRY(status);
  // An absence that was known beforehand is part of the key, so it does not count here.
  bool is_lasting = wh_watch_lasts(&watch, verdict.findings.items);
  if (wh_verdict_class(&verdict) == WH_CLASS_PASS && suite_case->absence)
    wh_verdict_withhold(arena, &verdict, WH_CLASS_NO_DEVICE, suite_case->absence);
  *out_row = row_of(arena, &verdict);
  out_row->is_lasting = is_lasting;
  return WH_OK;
}

static bool disagree(const wh_suite_verdict_t *a, const wh_suite_verdict_t *b) {
  return (a->outcome == WH_CASE_FAILED || b->outcome == WH_CASE_FAILED) &&
         !wh_string_equal(a->cause, b->cause);
}

wh_status_t wh_suite_case_judge(wh_arena_t *arena, wh_suite_case_t *suite_case,
                                const wh_suite_verdict_t *before, wh_verdict_row_t *out_row,
                                wh_error_t *err) {
  WH_TRY(judge_once(arena, suite_case, out_row, err));
  // A timing has been repeated already.
  if (out_row->verdict.stage == WH_STAGE_TIME ||
      (before && before->stage == WH_STAGE_TIME && out_row->verdict.outcome == WH_CASE_PASSED))
    return WH_OK;
  if (!before || (!before->is_flaky && !disagree(before, &out_row->verdict))) return WH_OK;
  suite_case->subject.may_embed = false;
  wh_verdict_row_t second;
  WH_TRY(judge_once(arena, suite_case, &second, err));
  // A try that the machine spoiled says nothing of the case.
  if (out_row->blames_machine) *out_row = second;
  if (second.blames_machine || !disagree(&out_row->verdict, &second.verdict)) return WH_OK;
  if (second.verdict.outcome == WH_CASE_FAILED) *out_row = second;
  out_row->verdict.is_flaky = true;
  out_row->is_lasting = false;
  return WH_OK;
}

static const struct {
  const char *key;
  size_t offset;
} texts[] = {
#define TEXT(field) \
  { #field, offsetof(wh_verdict_row_t, field) }
    TEXT(verdict.class),
    TEXT(verdict.signature),
    TEXT(verdict.cause),
    TEXT(verdict.former_signature),
    TEXT(verdict.message),
    TEXT(verdict.op),
    TEXT(verdict.origin),
    TEXT(evidence),
    TEXT(log),
};

json_t *wh_verdict_row_to_json(const wh_verdict_row_t *row) {
  json_t *json =
      json_pack("{s:i, s:i, s:f, s:b, s:b, s:b}", "outcome", row->verdict.outcome, "stage",
                row->verdict.stage, "seconds", row->verdict.compile_seconds, "flaky",
                row->verdict.is_flaky, "lasting", row->is_lasting, "machine", row->blames_machine);
  for (size_t i = 0; i < WH_COUNT_OF(texts); i++)
    wh_json_set_string(json, texts[i].key,
                       *(const char *const *)((const char *)row + texts[i].offset));
  json_object_set_new(json, "cpu_seconds", json_real(row->verdict.compile_cpu_seconds));
  json_object_set_new(json, "speed", wh_suite_speed_to_json(&row->verdict.speed));
  json_object_set_new(json, "survey", wh_suite_survey_to_json(&row->verdict.survey));
  return json;
}

wh_verdict_row_t wh_verdict_row_from_json(wh_arena_t *arena, const json_t *json) {
  wh_verdict_row_t row = {
      {.outcome = (wh_case_outcome_t)json_integer_value(json_object_get(json, "outcome")),
       .stage = (wh_stage_t)json_integer_value(json_object_get(json, "stage")),
       .compile_seconds = json_number_value(json_object_get(json, "seconds")),
       .compile_cpu_seconds = json_number_value(json_object_get(json, "cpu_seconds")),
       .speed = wh_suite_speed_from_json(arena, json_object_get(json, "speed")),
       .is_flaky = json_is_true(json_object_get(json, "flaky")),
       .survey = wh_suite_survey_from_json(arena, json_object_get(json, "survey"))},
      .is_lasting = json_is_true(json_object_get(json, "lasting")),
      .blames_machine = json_is_true(json_object_get(json, "machine"))};
  for (size_t i = 0; i < WH_COUNT_OF(texts); i++)
    *(const char **)((char *)&row + texts[i].offset) =
        wh_json_get_string(arena, json, texts[i].key);
  return row;
}
