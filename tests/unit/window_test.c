// tests/unit/window_test.c: windows and resizes doubt what could be otherwise, and no more.

#include "ir/text/parse.h"
#include "oracle/eval/evaluate.h"
#include "tests/unit/expect.h"

#define MODULE                                                                        \
  "\"func.func\"() <{function_type = (%s, %s) -> %s, sym_name = \"main\"}> ({\n"      \
  "^bb0(%%a: %s, %%b: %s):\n%%none = \"torch.constant.none\"() : () -> !torch.none\n" \
  "%%r = \"torch.operator\"%s : (%s) -> %s\n\"func.return\"(%%r) : (%s) -> ()\n}) "   \
  "{torch.onnx_meta.opset_version = 19 : si64} : () -> ()"
#define RESIZE(operands, attrs) "(%a, %none, " operands ") <{name = \"onnx.Resize\"}> {" attrs "}"
#define ASYMMETRIC_FLOOR                                                                   \
  "torch.onnx.coordinate_transformation_mode = \"asymmetric\", torch.onnx.nearest_mode = " \
  "\"floor\""

typedef struct {
  const char *name;
  const char *op;  // Takes %a, %b and %none.
  const char *a;
  const char *b;
  const char *result;
  int64_t position;
  double needed;  // How far another right answer is. Zero means that there must be no doubt.
} case_t;

static const case_t cases[] = {
    {"an exact boundary", RESIZE("%b", ASYMMETRIC_FLOOR), "2xf32=1 5", "1xf32=2", "4xf32", 2, 0},
    // 3 / 0.6 is 5 in f32, and a little less in truth.
    {"a boundary in f32 only", RESIZE("%b", ASYMMETRIC_FLOOR), "7xf32=0 0 0 0 1 5 0", "1xf32=0.6",
     "4xf32", 3, 4},
    {"away from that boundary", RESIZE("%b", ASYMMETRIC_FLOOR), "7xf32=0 0 0 0 1 5 0", "1xf32=0.6",
     "4xf32", 2, 0},
    // ONNX's example gives 3.14, and ONNX Runtime 4.
    {"a fractional length",
     RESIZE("%b",
            "torch.onnx.coordinate_transformation_mode = \"align_corners\", "
            "torch.onnx.mode = \"linear\""),
     "4xf32=1 2 3 4", "1xf32=0.6", "2xf32", 1, 0.86},
    // Likewise 3 and 6.
    {"an overhanging average",
     "(%a) <{name = \"onnx.AveragePool\"}> {torch.onnx.kernel_shape = [2], torch.onnx.strides = "
     "[2], torch.onnx.ceil_mode = 1, torch.onnx.count_include_pad = 1}",
     "1x1x3xf32=1 1 6", "1xf32=0", "1x1x2xf32", 1, 3},
};

static const char *type_of(wh_arena_t *arena, const char *form) {
  return wh_string_format(arena, "tensor<%s>", wh_strings_split(arena, form, "=").items[0]);
}

static const char *module_of(wh_arena_t *arena, const case_t *c) {
  const char *a = type_of(arena, c->a);
  const char *b = type_of(arena, c->b);
  const char *result = type_of(arena, c->result);
  const char *operands = wh_string_starts_with(c->op, "(%a)")
                             ? a
                             : wh_string_format(arena, "%s, !torch.none, %s", a, b);
  return wh_string_format(arena, MODULE, a, b, result, a, b, c->op, operands, result, result);
}

static void check(wh_arena_t *arena, const case_t *c) {
  wh_error_t err = {0};
  wh_module_t *module = NULL;
  wh_array_t inputs[2];
  wh_entry_call_t call = {.inputs = {inputs, 2}};
  wh_weights_t weights;
  wh_eval_settings_t settings = {&weights, WH_ROUNDING_BOUNDED, .bytes = 1 << 20};
  wh_evaluation_t evaluation;
  wh_text_t text = wh_text_of(module_of(arena, c));
  if (wh_module_parse(arena, c->name, text, (wh_resources_t){0}, &module, &err) ||
      wh_entry_find(arena, module, NULL, &call.entry, &err) ||
      wh_entry_read_input(arena, &call.entry, 0, c->a, &inputs[0], &err) ||
      wh_entry_read_input(arena, &call.entry, 1, c->b, &inputs[1], &err) ||
      wh_weights_open(arena, (wh_strings_t){0}, &weights, &err) ||
      wh_evaluate(arena, module, (wh_entry_calls_t){&call, 1}, &settings, &evaluation, &err)) {
    EXPECT(false, err.message);
  } else if (EXPECT(evaluation.outcome == WH_EVALUATED, evaluation.message)) {
    const wh_doubt_t *doubts = evaluation.answers.items[0].doubts;
    double doubt = doubts ? doubts[c->position] : 0;
    EXPECT(c->needed > 0 ? doubt >= c->needed : doubt == 0, c->name);
  }
}

int main(void) {
  wh_arena_t *arena = wh_arena_create();
  for (size_t i = 0; i < WH_COUNT_OF(cases); i++) check(arena, &cases[i]);
  wh_arena_destroy(arena);
  return failures != 0;
}
