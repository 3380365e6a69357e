// oracle/speed/timing.c: spells and reads timings.
#include "oracle/speed/timing.h"

#include "base/json.h"
#include "oracle/verdict_json.h"

const char *wh_seconds_spell(wh_arena_t *arena, double seconds) {
  return seconds >= 0.9995 ? wh_string_format(arena, "%.2f s", seconds)
                           : wh_string_format(arena, "%.3g ms", seconds * 1e3);
}

const char *wh_timing_describe(wh_arena_t *arena, const wh_timing_t *timing) {
  wh_ratio_t ratio = timing->ratio;
  const char *seconds = wh_seconds_spell(arena, ratio.seconds);
  if (!timing->baseline) return seconds;
  return wh_string_format(arena, "%.2f times as long as with %s (%.2f to %.2f): %s against %s",
                          ratio.ratio, timing->baseline, ratio.low, ratio.high, seconds,
                          wh_seconds_spell(arena, ratio.baseline_seconds));
}

static json_t *lowering_to_json(wh_lowering_t lowering) {
  return json_pack("{s:o, s:o, s:o, s:f}", "dispatch", wh_json_string(lowering.dispatch),
                   "pipeline", wh_json_string(lowering.pipeline), "tiles",
                   wh_json_string(lowering.tiles), "seconds", lowering.seconds);
}

json_t *wh_timing_to_json(const wh_timing_t *timing) {
  wh_ratio_t ratio = timing->ratio;
  json_t *losses = json_array();
  for (const wh_loss_t *loss = timing->losses.items; loss < WH_END(timing->losses); loss++) {
    json_array_append_new(
        losses,
        json_pack("{s:o, s:o, s:I, s:f, s:o, s:o}", "culprit", wh_culprit_to_json(&loss->culprit),
                  "origin", wh_json_string(loss->origin), "count", (json_int_t)loss->count, "share",
                  loss->share, "now", lowering_to_json(loss->now), "before",
                  lowering_to_json(loss->before)));
  }
  json_t *json = json_pack("{s:f, s:s, s:I, s:o}", "seconds", ratio.seconds, "clock",
                           timing->is_cpu_time ? "cpu" : "wall", "rounds", (json_int_t)ratio.rounds,
                           "baseline", wh_json_string(timing->baseline));
  if (timing->baseline)
    json_object_update_new(json, json_pack("{s:f, s:f, s:[f, f], s:f}", "baseline_seconds",
                                           ratio.baseline_seconds, "ratio", ratio.ratio, "interval",
                                           ratio.low, ratio.high, "threshold", timing->threshold));
  json_object_set_new(json, "losses", losses);
  return json;
}

void wh_json_add_timing(json_t *json, const wh_timing_t *timing) {
  json_object_set_new(json, "slowdown",
                      timing && timing->baseline ? json_real(timing->ratio.ratio) : json_null());
  json_object_set_new(json, "speed", timing ? wh_timing_to_json(timing) : json_null());
}

static double number_at(const json_t *object, const char *key) {
  return json_number_value(json_object_get(object, key));
}

static wh_lowering_t lowering_from_json(wh_arena_t *arena, const json_t *json) {
  return (wh_lowering_t){wh_json_get_string(arena, json, "dispatch"),
                         wh_json_get_string(arena, json, "pipeline"),
                         wh_json_get_string(arena, json, "tiles"), number_at(json, "seconds")};
}

wh_timing_t *wh_timing_from_json(wh_arena_t *arena, const json_t *json) {
  if (number_at(json, "seconds") <= 0) return NULL;
  const json_t *interval = json_object_get(json, "interval");
  wh_timing_t *timing = WH_NEW(arena, wh_timing_t, 1);
  *timing = (wh_timing_t){{(size_t)json_integer_value(json_object_get(json, "rounds")),
                           number_at(json, "seconds"), number_at(json, "baseline_seconds"),
                           number_at(json, "ratio"), json_number_value(json_array_get(interval, 0)),
                           json_number_value(json_array_get(interval, 1))},
                          wh_json_get_string(arena, json, "baseline"),
                          number_at(json, "threshold"),
                          wh_string_equal(wh_json_get_string(arena, json, "clock"), "cpu")};
  const json_t *losses = json_object_get(json, "losses");
  for (size_t i = 0; i < json_array_size(losses); i++) {
    const json_t *loss = json_array_get(losses, i);
    WH_PUSH(arena, timing->losses,
            (wh_loss_t){wh_culprit_from_json(arena, json_object_get(loss, "culprit")),
                        wh_json_get_string(arena, loss, "origin"),
                        (size_t)json_integer_value(json_object_get(loss, "count")),
                        number_at(loss, "share"),
                        lowering_from_json(arena, json_object_get(loss, "now")),
                        lowering_from_json(arena, json_object_get(loss, "before"))});
  }
  return timing;
}

wh_timing_t *wh_timing_copy(wh_arena_t *arena, const wh_timing_t *timing) {
  return timing ? wh_timing_from_json(arena, wh_json_keep(arena, wh_timing_to_json(timing))) : NULL;
}
