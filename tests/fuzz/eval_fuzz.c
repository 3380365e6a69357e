// tests/fuzz/eval_fuzz.c: runs the shape rules and the kernels on modules that no verifier has
// seen.
//
// An input is modules in generic form, between `// -----` lines. A `// input: FORM` line gives the
// next argument. One that is missing, or does not fit, is generated.
#include <stdlib.h>
#include <string.h>

#include "oracle/inputs/draw.h"
#include "oracle/shapes/shapes.h"
#include "tests/fuzz/eval_mutator.h"
#include "tests/fuzz/fuzzer.h"

enum { MEMORY_LIMIT = 256 << 10, MOST_GIVEN_ELEMENTS = 4096 };
static const double TIME_LIMIT = 0.1;

static void run_rules(wh_arena_t *arena, const wh_module_t *module) {
  wh_module_make_static(wh_module_clone(arena, module), WH_EVERY_VARIABLE, 8);
  wh_module_resize(wh_module_clone(arena, module), WH_EVERY_VARIABLE, WH_LEAST_SIZE);
  wh_module_remove_axis(wh_module_clone(arena, module), 0);
  wh_module_t *copy = wh_module_clone(arena, module);
  wh_strings_t types = wh_module_unusual_types(copy);
  if (types.count) wh_module_simplify_type(copy, types.items[0]);
}

static wh_arrays_t given_inputs(wh_arena_t *arena, const wh_entry_t *entry, wh_text_t text) {
  wh_arrays_t inputs = {0};
  // A form with `@` would name a file.
  const wh_regex_t *line = wh_regex_of("^// input: ([^@\\n]+)$");
  for (wh_match_t match;
       inputs.count < entry->arguments.count && wh_regex_next(line, &text, &match);) {
    const char *form = wh_string_copy(arena, match.groups[1]);
    wh_array_t input;
    wh_error_t ignored;
    bool fits = wh_entry_read_input(arena, entry, inputs.count, form, &input, &ignored) == WH_OK &&
                wh_shape_count(input.shape) <= MOST_GIVEN_ELEMENTS;
    WH_PUSH(arena, inputs, fits ? input : (wh_array_t){0});
  }
  return inputs;
}

static void run_kernels(wh_arena_t *arena, const wh_module_t *module, wh_text_t text) {
  wh_error_t err;
  wh_entry_call_t call = {0};
  if (wh_entry_find(arena, module, NULL, &call.entry, &err) != WH_OK) return;
  call.inputs = given_inputs(arena, &call.entry, text);
  wh_weights_t weights;
  if (wh_weights_open(arena, (wh_strings_t){0}, &weights, &err) != WH_OK) abort();
  wh_reference_t reference = {module, {&weights, .bytes = MEMORY_LIMIT, .seconds = TIME_LIMIT}};
  wh_draw_t draw;
  if (wh_inputs_draw(arena, module, &reference, (wh_entry_calls_t){&call, 1},
                     text.size % WH_INPUT_KIND_COUNT, 1, &draw, &err) != WH_OK)
    return;
  if (draw.evaluation.outcome != WH_EVALUATED) {
    if (!draw.evaluation.message) abort();
    return;
  }
  wh_rounding_t rounding = (wh_rounding_t)(WH_ROUNDING_EACH_OP + text.size % 3);
  wh_reference_evaluate(arena, &reference, draw.calls, rounding, &draw.evaluation, &err);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  wh_text_t rest = {(const char *)bytes, size};
  while (rest.size) {
    wh_text_t text = next_module(&rest);
    wh_arena_t *arena = wh_arena_create();
    const wh_module_t *module = parse(arena, text);
    if (module) {
      run_rules(arena, module);
      run_kernels(arena, module, text);
    }
    wh_arena_destroy(arena);
  }
  return 0;
}
