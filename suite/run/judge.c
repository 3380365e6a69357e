// suite/run/judge.c: imports, asks the oracle, and says at which stage and for what cause a case
// stops.
#include "suite/run/judge.h"

#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "oracle/lasting.h"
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

wh_ruling_t wh_ruling_withheld(wh_arena_t *arena, wh_class_t class, const char *message) {
  message = printable(arena, wh_text_of(message), LONGEST_MESSAGE);
  return (wh_ruling_t){{.outcome = WH_CASE_UNKNOWN,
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

static int by_text(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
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
  qsort(kinds.items, kinds.count, sizeof *kinds.items, by_text);
  return wh_string_printable(arena, wh_text_of(wh_strings_join(arena, kinds, ", ")));
}

// A signature must hold while ops are removed, so it names only an op that is to blame. Where it
// has neither that nor a place in the compiler, the case's own ops tell bugs apart.
static bool needs_ops(const wh_finding_t *finding) {
  bool has_place = finding->frames.count || finding->pass;
  return wh_class_is_failure(finding->class) && !finding->culprit.kind &&
         (wh_class_needs_run(finding->class) || !has_place);
}

// Many ONNX ops lower to one torch op. If that has no lowering, one fix unblocks them all.
static const char *cause_of(wh_arena_t *arena, const wh_finding_t *finding, const char *ops) {
  if (ops) return wh_string_format(arena, "%s in %s", finding->signature, ops);
  return wh_regex_replace(
      arena, wh_regex_of("^(legalization: failed to legalize 'torch\\.[^']+') in onnx\\.\\w+$"),
      finding->signature, "$1");
}

static const char *stage_of(const wh_finding_t *finding, const wh_verdict_t *verdict) {
  if (finding->class == WH_CLASS_PASS || finding->class == WH_CLASS_NO_DEVICE ||
      wh_finding_blames_machine(finding))
    return NULL;
  // If the module could be read, it is the flags that are refused, which no config should expect.
  if (finding->class == WH_CLASS_REJECTED && verdict->module && !verdict->record) return NULL;
  if (finding->class == WH_CLASS_RUNTIME_ERROR || finding->class == WH_CLASS_RUNTIME_CRASH)
    return "run";
  return verdict->has_run ? "compare" : verdict->record ? "run" : "compile";
}

static wh_case_outcome_t outcome_of(const wh_finding_t *finding, const wh_verdict_t *verdict) {
  if (finding->class == WH_CLASS_PASS) return verdict->has_run ? WH_CASE_PASSED : WH_CASE_COMPILED;
  if (finding->class == WH_CLASS_NO_DEVICE) return WH_CASE_COMPILED;
  return wh_class_is_failure(finding->class) ? WH_CASE_FAILED : WH_CASE_UNKNOWN;
}

static wh_ruling_t ruling_of(wh_arena_t *arena, const wh_verdict_t *verdict) {
  const wh_finding_t *finding = verdict->findings.items;
  const char *ops = needs_ops(finding) ? ops_of(arena, verdict->module) : NULL;
  wh_ruling_t ruling = {{.outcome = outcome_of(finding, verdict),
                         .stage = stage_of(finding, verdict),
                         .class = wh_class_name(finding->class),
                         .signature = finding->signature,
                         .former_signature = finding->former_signature,
                         .cause = cause_of(arena, finding, ops),
                         .message = printable(arena, wh_text_of(finding->message), LONGEST_MESSAGE),
                         .op = ops ? ops : finding->culprit.kind,
                         .compile_seconds = verdict->seconds},
                        .blames_machine = wh_finding_blames_machine(finding)};
  if (ruling.verdict.outcome == WH_CASE_PASSED || ruling.verdict.outcome == WH_CASE_COMPILED)
    return ruling;
  if (ruling.verdict.outcome == WH_CASE_UNKNOWN &&
      wh_string_equal(finding->signature, ruling.verdict.class))
    ruling.verdict.cause = cause_of_doubt(arena, finding->class, ruling.verdict.message);
  char *evidence =
      json_dumps(wh_json_keep(arena, wh_verdict_to_json(verdict, finding)), JSON_COMPACT);
  wh_arena_defer(arena, free, evidence);
  ruling.evidence = evidence;
  ruling.log = excerpt_of(arena, verdict->log);
  return ruling;
}

// Leaves the trial a model if it gives a ruling.
static wh_status_t import(wh_arena_t *arena, wh_suite_trial_t *trial, wh_ruling_t *out_ruling,
                          wh_error_t *err) {
  if (trial->kit->importer.problem) {
    *out_ruling = wh_ruling_withheld(arena, WH_CLASS_UNSUPPORTED, trial->kit->importer.problem);
    return WH_OK;
  }
  wh_watch_t watch = wh_watch_start(&trial->subject);
  wh_import_t imported;
  WH_TRY(wh_importer_run(arena, &trial->kit->importer, trial->source.path, trial->subject.limits,
                         &imported, err));
  if (imported.module) return wh_suite_trial_take_module(arena, trial, imported.module, err);
  if (imported.was_killed || wh_regex_test(WH_MACHINE_TROUBLE, imported.message)) {
    *out_ruling = wh_ruling_withheld(arena, WH_CLASS_REJECTED, imported.message);
    out_ruling->blames_machine = true;
    return WH_OK;
  }
  const char *signature =
      wh_string_format(arena, "import-error: %s", wh_message_mask(arena, imported.message));
  *out_ruling = (wh_ruling_t){
      {0, WH_CASE_FAILED, "import", "import-error", signature, signature, imported.message},
      .log = excerpt_of(arena, imported.log),
      .is_lasting = wh_watch_lasts(&watch, NULL)};
  return WH_OK;
}

static wh_status_t judge_once(wh_arena_t *arena, wh_suite_trial_t *trial, wh_ruling_t *out_ruling,
                              wh_error_t *err) {
  if (trial->source.is_model) WH_TRY(import(arena, trial, out_ruling, err));
  if (trial->source.is_model) return WH_OK;
  wh_watch_t watch = wh_watch_start(&trial->subject);
  WH_TRY(wh_suite_trial_take_worst_part(arena, trial, err));
  wh_verdict_t verdict;
  wh_status_t status = wh_verdict_reach(arena, &trial->subject, &verdict, err);
  if (status == WH_INVALID) {
    // It has compiled, but its inputs or answers do not fit it.
    *out_ruling = wh_ruling_withheld(arena, WH_CLASS_REJECTED, err->message);
    out_ruling->verdict.stage = "run";
    out_ruling->is_lasting = wh_watch_lasts(&watch, NULL);
    return WH_OK;
  }
  WH_TRY(status);
  // An absence that was known beforehand is part of the key, so it does not count here.
  bool is_lasting = wh_watch_lasts(&watch, verdict.findings.items);
  if (verdict.findings.items[0].class == WH_CLASS_PASS && (trial->doubt || trial->absence))
    wh_verdict_withhold(arena, &verdict, trial->doubt ? WH_CLASS_REJECTED : WH_CLASS_NO_DEVICE,
                        trial->doubt ? trial->doubt : trial->absence);
  *out_ruling = ruling_of(arena, &verdict);
  out_ruling->is_lasting = is_lasting;
  return WH_OK;
}

static bool disagree(const wh_suite_verdict_t *a, const wh_suite_verdict_t *b) {
  return (a->outcome == WH_CASE_FAILED || b->outcome == WH_CASE_FAILED) &&
         !wh_string_equal(a->cause, b->cause);
}

wh_status_t wh_suite_trial_judge(wh_arena_t *arena, wh_suite_trial_t *trial,
                                 const wh_suite_verdict_t *before, wh_ruling_t *out_ruling,
                                 wh_error_t *err) {
  WH_TRY(judge_once(arena, trial, out_ruling, err));
  if (!before || (!before->is_flaky && !disagree(before, &out_ruling->verdict))) return WH_OK;
  trial->subject.may_embed = false;
  wh_ruling_t second;
  WH_TRY(judge_once(arena, trial, &second, err));
  // A try that the machine spoiled says nothing of the case.
  if (out_ruling->blames_machine) *out_ruling = second;
  if (second.blames_machine || !disagree(&out_ruling->verdict, &second.verdict)) return WH_OK;
  if (second.verdict.outcome == WH_CASE_FAILED) *out_ruling = second;
  out_ruling->verdict.is_flaky = true;
  out_ruling->is_lasting = false;
  return WH_OK;
}

static const struct {
  const char *key;
  size_t offset;
} texts[] = {
#define TEXT(field) \
  { #field, offsetof(wh_ruling_t, field) }
    TEXT(verdict.stage),
    TEXT(verdict.class),
    TEXT(verdict.signature),
    TEXT(verdict.cause),
    TEXT(verdict.former_signature),
    TEXT(verdict.message),
    TEXT(verdict.op),
    TEXT(evidence),
    TEXT(log),
};

json_t *wh_ruling_to_json(const wh_ruling_t *ruling) {
  json_t *json =
      json_pack("{s:i, s:f, s:b, s:b, s:b}", "outcome", ruling->verdict.outcome, "seconds",
                ruling->verdict.compile_seconds, "flaky", ruling->verdict.is_flaky, "lasting",
                ruling->is_lasting, "machine", ruling->blames_machine);
  for (size_t i = 0; i < WH_COUNT_OF(texts); i++)
    wh_json_set_string(json, texts[i].key,
                       *(const char *const *)((const char *)ruling + texts[i].offset));
  return json;
}

wh_ruling_t wh_ruling_from_json(wh_arena_t *arena, const json_t *json) {
  wh_ruling_t ruling = {
      {.outcome = (wh_case_outcome_t)json_integer_value(json_object_get(json, "outcome")),
       .compile_seconds = json_number_value(json_object_get(json, "seconds")),
       .is_flaky = json_is_true(json_object_get(json, "flaky"))},
      .is_lasting = json_is_true(json_object_get(json, "lasting")),
      .blames_machine = json_is_true(json_object_get(json, "machine"))};
  for (size_t i = 0; i < WH_COUNT_OF(texts); i++)
    *(const char **)((char *)&ruling + texts[i].offset) =
        wh_json_get_string(arena, json, texts[i].key);
  return ruling;
}
