// tests/fuzz/speed_fuzz.c: a compiled module's code, the compiler's dispatches, and stored timings.
#include "base/json.h"
#include "ir/text/parse.h"
#include "oracle/speed/dispatches.h"
#include "runners/device/code_map.h"
#include "tests/fuzz/fuzzer.h"

static const char MODULE[] =
    "%0 = \"arith.constant\"() <{value = 1.0 : f32}> : () -> f32\n"
    "%1 = \"math.exp\"(%0) : (f32) -> f32\n";

static void read_dispatches(wh_arena_t *arena, wh_text_t text) {
  wh_module_t *module = NULL;
  REQUIRE(wh_module_parse(arena, "m.mlir", wh_text_of(MODULE), (wh_resources_t){0}, &module,
                          &(wh_error_t){""}) == WH_OK);
  wh_dispatches_t dispatches = wh_dispatches_read(arena, module, text);
  for (size_t i = 0; i < dispatches.count; i++) dispatches.items[i].lowering.seconds = 1;
  wh_losses_t losses = wh_dispatches_compare(arena, module, dispatches, (wh_dispatches_t){0},
                                             (wh_ratio_t){WH_FEWEST_ROUNDS, 9, 1});
  for (size_t i = 0; i < losses.count; i++)
    REQUIRE(losses.items[i].share > 0 && losses.items[i].share <= 1);
}

static void read_timing(wh_arena_t *arena, wh_text_t text) {
  json_t *json = json_loadb(text.data, text.size, 0, NULL);
  const wh_timing_t *timing = wh_timing_from_json(arena, json);
  json_decref(json);
  if (!timing) return;
  wh_timing_describe(arena, timing);
  REQUIRE(wh_timing_copy(arena, timing)->losses.count == timing->losses.count);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  wh_arena_t *arena = wh_arena_create();
  wh_text_t text = {(const char *)bytes, size};
  wh_code_address(text, 0);
  wh_code_map_t map =
      wh_code_map_read(arena, text, WH_STRINGS("main_dispatch_0_elementwise_2_f32"));
  REQUIRE(map.count <= 1);
  read_dispatches(arena, text);
  read_timing(arena, text);
  wh_arena_destroy(arena);
  return 0;
}
