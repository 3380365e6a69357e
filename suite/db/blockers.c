// suite/db/blockers.c: gathers a case's blockers by cause, and spells them as JSON.
#include "suite/db/blockers.h"

void wh_suite_survey_add(wh_arena_t *arena, wh_suite_survey_t *survey, wh_blocker_t blocker) {
  for (size_t i = 0; i < survey->blockers.count; i++) {
    wh_blocker_t *same = &survey->blockers.items[i];
    if (!wh_string_equal(same->cause, blocker.cause)) continue;
    if (!same->count && blocker.op) {
      same->op = blocker.op;
      same->origin = blocker.origin;
    }
    same->count += blocker.count;
    return;
  }
  WH_PUSH(arena, survey->blockers, blocker);
}

static json_t *blocker_to_json(const wh_blocker_t *blocker) {
  json_t *json = json_object();
  const char *const texts[][2] = {{"class", blocker->class},
                                  {"signature", blocker->signature},
                                  {"cause", blocker->cause},
                                  {"message", blocker->message},
                                  {"stage", wh_stage_name(blocker->stage)},
                                  {"op", blocker->op},
                                  {"origin", blocker->origin},
                                  {"former_signature", blocker->former_signature}};
  for (size_t i = 0; i < WH_COUNT_OF(texts); i++)
    wh_json_set_string(json, texts[i][0], texts[i][1]);
  wh_json_set_count(json, "count", blocker->count);
  return json;
}

json_t *wh_suite_survey_to_json(const wh_suite_survey_t *survey) {
  if (!survey->was_made) return json_null();
  json_t *blockers = json_array();
  for (size_t i = 0; i < survey->blockers.count; i++)
    json_array_append_new(blockers, blocker_to_json(&survey->blockers.items[i]));
  return json_pack("{s:b, s:o, s:o}", "complete", survey->is_complete, "obstacle",
                   wh_json_string(survey->obstacle), "blockers", blockers);
}

static wh_blocker_t blocker_from_json(wh_arena_t *arena, const json_t *json) {
  json_int_t count = json_integer_value(json_object_get(json, "count"));
  return (wh_blocker_t){.class = wh_json_get_string(arena, json, "class"),
                        .signature = wh_json_get_string(arena, json, "signature"),
                        .cause = wh_json_get_string(arena, json, "cause"),
                        .message = wh_json_get_string(arena, json, "message"),
                        .op = wh_json_get_string(arena, json, "op"),
                        .origin = wh_json_get_string(arena, json, "origin"),
                        .former_signature = wh_json_get_string(arena, json, "former_signature"),
                        .stage = wh_stage_find(wh_json_get_string(arena, json, "stage")),
                        .count = count > 0 ? (size_t)count : 0};
}

wh_suite_survey_t wh_suite_survey_from_json(wh_arena_t *arena, const json_t *json) {
  const json_t *blockers = json_object_get(json, "blockers");
  if (!json_array_size(blockers)) return (wh_suite_survey_t){0};
  wh_suite_survey_t survey = {.was_made = true,
                              .is_complete = json_is_true(json_object_get(json, "complete")),
                              .obstacle = wh_json_get_string(arena, json, "obstacle")};
  for (size_t i = 0; i < json_array_size(blockers); i++) {
    wh_blocker_t blocker = blocker_from_json(arena, json_array_get(blockers, i));
    if (!blocker.class || !blocker.signature || !blocker.cause || !blocker.message)
      return (wh_suite_survey_t){0};
    wh_suite_survey_add(arena, &survey, blocker);
  }
  return survey;
}

wh_finding_t wh_blocker_finding(const wh_blocker_t *blocker) {
  wh_finding_t finding = {.class = WH_CLASS_INCONCLUSIVE,
                          .signature = blocker->signature,
                          .message = blocker->message,
                          .former_signature = blocker->former_signature};
  wh_class_find(blocker->class, &finding.class);
  return finding;
}
