// oracle/verdict_json.c: writes and reads the keys of a verdict.
#include "oracle/verdict_json.h"

#include "base/json.h"
#include "ir/data/array_form.h"
#include "oracle/run/run_verdict.h"

enum { MOST_SHOWN_ELEMENTS = 64 };

static const char *const reference_names[WH_REFERENCE_KIND_COUNT] = {
    [WH_REFERENCE_INDEPENDENT] = "independent",
    [WH_REFERENCE_LOWERED] = "lowered",
    [WH_REFERENCE_USER] = "user",
    [WH_REFERENCE_AGAINST] = "against"};

json_t *wh_culprit_to_json(const wh_culprit_t *culprit) {
  if (!culprit->kind) return json_null();
  return json_pack("{s:o, s:o, s:I, s:b}", "op", wh_json_string(culprit->kind), "line",
                   culprit->line ? json_integer(culprit->line) : json_null(), "index",
                   (json_int_t)culprit->index, "exact", culprit->is_exact);
}

wh_culprit_t wh_culprit_from_json(wh_arena_t *arena, const json_t *json) {
  return (wh_culprit_t){wh_json_get_string(arena, json, "op"),
                        (size_t)json_integer_value(json_object_get(json, "index")),
                        (unsigned)json_integer_value(json_object_get(json, "line")),
                        json_is_true(json_object_get(json, "exact"))};
}

json_t *wh_finding_to_json(const wh_finding_t *finding) {
  json_t *json = json_object();
  wh_json_set_string(json, "class", wh_class_name(finding->class));
  wh_json_set_string(json, "signature", finding->signature);
  if (finding->former_signature)
    wh_json_set_string(json, "former_signature", finding->former_signature);
  wh_json_set_string(json, "message", finding->message);
  wh_json_set_string(json, "pass", finding->pass);
  wh_json_set_string(json, "pass_flag", finding->pass_argument);
  wh_json_set_string(json, "dispatch", finding->dispatch);
  json_object_set_new(json, "culprit", wh_culprit_to_json(&finding->culprit));
  wh_json_set_string(json, "origin", finding->origin);
  json_object_set_new(json, "frames", wh_json_strings(finding->frames));
  wh_json_set_string(json, "last_error", finding->last_error);
  wh_json_set_string(json, "symptom", finding->symptom);
  json_object_set_new(json, "blamed_from_dump", json_boolean(finding->needs_dump));
  return json;
}

static json_t *difference_to_json(wh_arena_t *arena, const wh_difference_t *difference) {
  if (!difference->is_wrong) return json_null();
  return json_pack(
      "{s:I, s:I, s:I, s:s?, s:s, s:s, s:f, s:s?, s:b}", "result", (json_int_t)difference->result,
      "wrong", (json_int_t)difference->wrong, "total", (json_int_t)difference->total, "worst",
      difference->wrong ? wh_shape_spell_index(arena, difference->shape, difference->worst) : NULL,
      "got", difference->got, "right", difference->right, "allowed", difference->allowed, "pattern",
      difference->pattern, "inside", difference->is_inside);
}

void wh_json_add_comparison(json_t *json, wh_entry_calls_t calls, const wh_judgement_t *judgement) {
  const wh_difference_t *difference = &judgement->difference;
  const wh_agreement_t *agreement = &judgement->agreement;
  wh_arena_t *arena = wh_arena_create();
  wh_strings_t inputs = {0};
  for (size_t c = 0; c < calls.count; c++) {
    const wh_entry_call_t *call = &calls.items[c];
    for (size_t i = 0; i < call->inputs.count; i++)
      WH_PUSH(arena, inputs, wh_form_spell(arena, &call->inputs.items[i], MOST_SHOWN_ELEMENTS));
  }
  json_object_set_new(json, "inputs", wh_json_strings(inputs));
  json_object_set_new(json, "allowance", json_real(difference->widest));
  json_object_set_new(json, "observed_error",
                      agreement->elements ? json_real(agreement->error) : json_null());
  json_object_set_new(json, "magnitude",
                      agreement->elements ? json_real(agreement->size) : json_null());
  wh_json_set_count(json, "unjudged", (size_t)agreement->unjudged);
  wh_json_set_string(json, "note", judgement->note);
  json_object_set_new(json, "difference", difference_to_json(arena, difference));
  wh_arena_destroy(arena);
}

static void add_run(json_t *json, const wh_verdict_t *verdict) {
  json_object_set_new(json, "ran", json_boolean(verdict->has_run));
  if (verdict->has_run) {
    wh_json_set_string(json, "reference", reference_names[verdict->reference]);
    wh_json_set_string(json, "device", verdict->device);
    wh_json_set_string(json, "stage", verdict->stage);
  }
  if (!verdict->record) return;
  json_object_set_new(json, "sizes", wh_json_strings(verdict->record->sizes));
  wh_json_add_comparison(json, verdict->record->calls, &verdict->record->judgement);
  wh_json_set_count(json, "ops_judged", verdict->record->judgement.ops_judged);
  wh_json_set_count(json, "input_sets", verdict->record->input_sets);
  wh_json_set_count(json, "generated_parameters", verdict->record->drawn_parameters);
}

json_t *wh_verdict_to_json(const wh_verdict_t *verdict, const wh_finding_t *finding) {
  json_t *json = wh_finding_to_json(finding);
  wh_json_set_string(json, "phase", verdict->phase);
  json_object_set_new(json, "compile_seconds", json_real(verdict->seconds));
  json_object_set_new(json, "compile_cpu_seconds", json_real(verdict->cpu_seconds));
  json_t *failures = json_array();
  for (size_t i = 0; i < verdict->findings.count; i++) {
    const wh_finding_t *each = &verdict->findings.items[i];
    if (wh_class_is_failure(each->class)) json_array_append_new(failures, wh_finding_to_json(each));
  }
  json_object_set_new(json, "failures", failures);
  wh_json_set_count(json, "generated_weights", verdict->generated_weights.count);
  add_run(json, verdict);
  wh_json_add_timing(json, verdict->timing);
  return json;
}

json_t *wh_verdict_to_record(const wh_verdict_t *verdict, const wh_finding_t *finding) {
  json_t *json = wh_verdict_to_json(verdict, finding);
  json_object_set_new(json, "hang", json_boolean(finding->is_hang));
  return json;
}

static wh_reference_kind_t find_reference(const char *name) {
  wh_reference_kind_t kind = WH_REFERENCE_KIND_COUNT - 1;
  while (kind != WH_REFERENCE_NONE && !wh_string_equal(reference_names[kind], name)) kind--;
  return kind;
}

static bool read_finding(wh_arena_t *arena, const json_t *json, wh_findings_t *findings) {
  wh_finding_t finding = {
      .signature = wh_json_get_string(arena, json, "signature"),
      .former_signature = wh_json_get_string(arena, json, "former_signature"),
      .message = wh_json_get_string(arena, json, "message"),
      .pass = wh_json_get_string(arena, json, "pass"),
      .pass_argument = wh_json_get_string(arena, json, "pass_flag"),
      .dispatch = wh_json_get_string(arena, json, "dispatch"),
      .symptom = wh_json_get_string(arena, json, "symptom"),
      .culprit = wh_culprit_from_json(arena, json_object_get(json, "culprit")),
      .origin = wh_json_get_string(arena, json, "origin"),
      .frames = wh_json_get_strings(arena, json, "frames"),
      .last_error = wh_json_get_string(arena, json, "last_error"),
      .needs_dump = json_is_true(json_object_get(json, "blamed_from_dump")),
  };
  bool is_whole = wh_class_find(wh_json_get_string(arena, json, "class"), &finding.class) &&
                  finding.signature && finding.message;
  WH_PUSH(arena, *findings, finding);
  return is_whole;
}

bool wh_verdict_from_json(wh_arena_t *arena, const json_t *json, wh_verdict_t *out_verdict) {
  *out_verdict =
      (wh_verdict_t){.phase = wh_json_get_string(arena, json, "phase"),
                     .seconds = json_number_value(json_object_get(json, "compile_seconds")),
                     .log = wh_text_of(""),
                     .has_run = json_is_true(json_object_get(json, "ran")),
                     .reference = find_reference(wh_json_get_string(arena, json, "reference")),
                     .device = wh_json_get_string(arena, json, "device"),
                     .stage = wh_json_get_string(arena, json, "stage")};
  out_verdict->cpu_seconds = json_number_value(json_object_get(json, "compile_cpu_seconds"));
  out_verdict->timing = wh_timing_from_json(arena, json_object_get(json, "speed"));
  out_verdict->generated_weights.count =
      (size_t)json_integer_value(json_object_get(json, "generated_weights"));
  const json_t *failures = json_object_get(json, "failures");
  for (size_t i = 0; i < json_array_size(failures); i++) {
    if (!read_finding(arena, json_array_get(failures, i), &out_verdict->findings)) return false;
  }
  if (!out_verdict->findings.count && !read_finding(arena, json, &out_verdict->findings))
    return false;
  // A hang is never one of several failures.
  out_verdict->findings.items[0].is_hang = json_is_true(json_object_get(json, "hang"));
  return true;
}
