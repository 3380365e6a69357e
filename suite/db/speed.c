// suite/db/speed.c: spells a case's speed as JSON.
#include "suite/db/speed.h"

#include "base/json.h"

json_t *wh_suite_speed_to_json(const wh_suite_speed_t *speed) {
  if (!speed->next.iree) return json_null();
  json_t *json = speed->timing ? wh_timing_to_json(speed->timing) : json_object();
  json_object_set_new(json, "next",
                      json_pack("{s:o, s:b, s:f, s:o}", "iree", wh_json_string(speed->next.iree),
                                "release", speed->next.is_release, "seconds", speed->next.seconds,
                                "key", wh_json_string(speed->next.key)));
  return json;
}

wh_suite_speed_t wh_suite_speed_from_json(wh_arena_t *arena, const json_t *json) {
  const json_t *next = json_object_get(json, "next");
  return (wh_suite_speed_t){
      wh_timing_from_json(arena, json),
      {wh_json_get_string(arena, next, "iree"), json_is_true(json_object_get(next, "release")),
       json_number_value(json_object_get(next, "seconds")),
       wh_json_get_string(arena, next, "key")}};
}
