// bisect/prober.c: probes builds. A verdict is stored as one JSON file, named by all that it
// depends on.
#include "bisect/prober.h"

#include <stdlib.h>

#include "base/cache.h"
#include "base/event.h"
#include "base/json.h"
#include "bisect/script.h"
#include "oracle/lasting.h"
#include "oracle/probe.h"
#include "oracle/resolve.h"
#include "oracle/verdict_json.h"
#include "runners/toolchain/flags.h"
#include "runners/toolchain/releases.h"

static const wh_cache_table_t VERDICTS = {"verdicts", 3};

static wh_key_t key_of_record(const wh_prober_t *prober, const char *identity) {
  wh_subject_t subject = prober->subject;
  subject.program = &(wh_program_t){.name = subject.program_name, .stamp = identity};
  wh_key_t key = wh_subject_key(&subject);
  wh_key_add_machine(&key, subject.flags);
  return key;
}

static void read_record(wh_prober_t *prober, const json_t *record, wh_point_t *point) {
  wh_verdict_t verdict;

  if (!wh_verdict_from_json(prober->arena, record, &verdict)) return;
  point->verdict = verdict;
  if (!point->date) point->date = wh_json_get_string(prober->arena, record, "date");
  if (!point->commit) point->commit = wh_json_get_string(prober->arena, record, "commit");
  wh_prober_judge(prober, point);
}

static json_t *record_of(wh_arena_t *arena, const wh_verdict_t *verdict, const char *date,
                         const char *commit) {
  json_t *record = wh_json_keep(arena, wh_verdict_to_record(verdict, verdict->findings.items));

  wh_json_set_string(record, "date", date);
  wh_json_set_string(record, "commit", commit);
  return record;
}

static void store(const wh_prober_t *prober, const char *identity, const json_t *record) {
  char *text = identity ? json_dumps(record, 0) : NULL;
  if (text)
    wh_cache_put(prober->arena, VERDICTS, key_of_record(prober, identity), wh_text_of(text));
  free(text);
}

void wh_prober_recall(wh_prober_t *prober, const char *identity, wh_point_t *point) {
  wh_arena_t *arena = prober->arena;
  wh_text_t text;
  if (identity && !prober->is_fresh && !prober->script &&
      wh_cache_get(arena, VERDICTS, key_of_record(prober, identity), &text))
    read_record(prober, wh_json_keep(arena, json_loadb(text.data, text.size, 0, NULL)), point);
}

static void note_renamings(wh_prober_t *prober, wh_strings_t flags, wh_strings_t renamings) {
  const char *spelling = wh_strings_join(prober->arena, flags, " ");
  if (prober->is_quiet || wh_strings_contain(prober->spellings, spelling)) return;
  WH_PUSH(prober->arena, prober->spellings, spelling);
  for (size_t i = 0; i < renamings.count; i++) wh_event_note("%s", renamings.items[i]);
}

static wh_status_t compile(wh_arena_t *arena, wh_prober_t *prober, const char *identity,
                           const char *choice, wh_point_t *point, wh_error_t *err) {
  wh_subject_t subject = prober->subject;
  wh_strings_t renamings;
  WH_TRY(wh_subject_open(arena, choice, &subject, &renamings, err));
  note_renamings(prober, subject.flags, renamings);
  const wh_toolchain_t *toolchain = subject.program->toolchain;
  wh_event_step("trying %s, after %zu other%s", point->name, prober->probes.count,
                wh_plural(prober->probes.count));
  wh_watch_t watch = wh_watch_start(&subject);
  watch.is_build_known = true;
  wh_verdict_t verdict;
  WH_TRY(prober->script ? wh_script_judge(arena, prober->script, &subject, &verdict, err)
                        : wh_probe(arena, &subject, NULL, &verdict, err));
  prober->compiles++;

  json_t *record = record_of(arena, &verdict, toolchain->date, toolchain->commit);
  read_record(prober, record, point);
  if (!prober->script && wh_watch_lasts(&watch, verdict.findings.items))
    store(prober, identity, record);
  return WH_OK;
}

wh_status_t wh_prober_compile(wh_prober_t *prober, const char *identity, const char *choice,
                              wh_point_t *point, wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  wh_status_t status = compile(arena, prober, identity, choice, point, err);
  wh_arena_destroy(arena);
  return status;
}

const char *wh_point_identity(const wh_point_t *point) {
  return wh_version_is_valid(point->name) ? point->name : NULL;
}

wh_status_t wh_prober_try(wh_prober_t *prober, wh_point_t *point, wh_error_t *err) {
  wh_prober_recall(prober, wh_point_identity(point), point);
  if (point->outcome != WH_UNKNOWN) return WH_OK;
  return wh_prober_compile(prober, wh_point_identity(point), point->name, point, err);
}

void wh_prober_excuse(wh_prober_t *prober, wh_point_t *point, const char *reason) {
  wh_text_t rest = wh_text_of(reason);
  wh_text_t line = rest;
  wh_text_next_line(&rest, &line);
  wh_verdict_withhold(prober->arena, &point->verdict, WH_CLASS_INCONCLUSIVE,
                      wh_string_copy(prober->arena, line));
  point->outcome = WH_OTHER;
  point->is_missing = true;
}

void wh_prober_count(wh_prober_t *prober, wh_point_t *point) {
  point->is_tried = true;
  WH_PUSH(prober->arena, prober->probes, point);
}

const wh_finding_t *wh_prober_finding(const wh_prober_t *prober, const wh_point_t *point) {
  const wh_finding_t *finding = NULL;
  wh_goal_judge(&prober->goal, &point->verdict, &finding);
  return finding;
}

void wh_prober_judge(const wh_prober_t *prober, wh_point_t *point) {
  if (point->verdict.findings.count)
    point->outcome = wh_goal_judge(&prober->goal, &point->verdict, NULL);
}

void wh_prober_hold(wh_prober_t *prober, const wh_point_t *point) {
  const wh_finding_t *failure = wh_prober_finding(prober, point);
  prober->goal.text = failure->signature;
  if (failure->class != WH_CLASS_SLOW) return;
  if (prober->goal.kind == WH_GOAL_SIGNATURE) prober->goal = wh_goal_of(failure);
  wh_run_plan_t *plan = wh_arena_copy(prober->arena, prober->subject.run, 1, sizeof *plan);
  plan->speed.skips_blame = true;
  prober->subject.run = plan;
}

const char *wh_prober_verb(const wh_prober_t *prober) {
  return prober->subject.run || prober->script ? "passes" : "compiles";
}
