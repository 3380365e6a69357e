// tests/unit/choice_test.c: sorts, searches and scatters doubt what could be otherwise, and no
// more.

#include "ir/text/parse.h"
#include "oracle/eval/evaluate.h"
#include "tests/unit/expect.h"

#define INT(name, value) \
  "%" name " = \"torch.constant.int\"() {value = " value " : i64} : () -> !torch.int\n"
#define FALSE_FLAG "%no = \"torch.constant.bool\"() {value = false} : () -> !torch.bool\n"
#define REALS "tensor<4xf32>"
#define INDICES "tensor<4xi32>"
// In f32, 1 + 1e-9 is 1.
#define SUM "%x = \"arith.addf\"(%a, %b) : (" REALS ", " REALS ") -> " REALS "\n"
#define SORT                                                                               \
  SUM INT("axis", "0") FALSE_FLAG "%v, %r = \"torch.aten.sort\"(%x, %axis, %no) : (" REALS \
                                  ", !torch.int, !torch.bool) -> (" REALS ", " INDICES ")"
#define ARGMAX SUM "%r = \"tosa.argmax\"(%x) {axis = 0 : i32} : (" REALS ") -> tensor<i32>"
#define SCATTER(body)                                                                            \
  "%i = \"arith.fptosi\"(%b) : (" REALS ") -> " INDICES                                          \
  "\n"                                                                                           \
  "%r = \"iree_linalg_ext.scatter\"(%a, %i, %b) ({\n^bb0(%new: f32, %old: f32):\n" body          \
  "}) {dimension_map = array<i64: 0>, unique_indices = false} : (" REALS ", " INDICES ", " REALS \
  ") -> " REALS
#define YIELD(value, type) "\"iree_linalg_ext.yield\"(" value ") : (" type ") -> ()\n"
#define COMBINE(op) "%s = \"" op "\"(%new, %old) : (f32, f32) -> f32\n" YIELD("%s", "f32")
#define SORT_BY_REGION                                                                        \
  "%v, %r = \"iree_linalg_ext.sort\"(%a, %b) ({\n^bb0(%p: f32, %q: f32, %s: f32, %t: f32):\n" \
  "%less = \"arith.cmpf\"(%p, %q) {predicate = 4 : i64} : (f32, f32) -> i1\n" YIELD(          \
      "%less", "i1") "}) {dimension = 0 : i64} : (" REALS ", " REALS ") -> (" REALS ", " REALS ")"

typedef struct {
  const char *name;
  const char *body;  // Makes %r from %a and %b.
  const char *type;
  const char *a;
  const char *b;
  double needed[4];  // How far another right answer is. Zero means that there must be no doubt.
} case_t;

static const case_t cases[] = {
    {"an exact tie", ARGMAX, "tensor<i32>", "0 1 0 1", "0 0 0 0", {0}},
    {"a tie in f32 only", ARGMAX, "tensor<i32>", "0 1 0 1", "0 0 0 1e-9", {2}},
    {"a clear winner", ARGMAX, "tensor<i32>", "0 1 0 2", "0 1e-9 0 1e-9", {0}},
    {"ties of an unstable sort", SORT, INDICES, "5 1 9 5", "0 0 0 0", {0, 3, 3, 0}},
    {"close elements", SORT, INDICES, "1 1 9 5", "1e-9 0 0 0", {1, 1, 0, 0}},
    {"ties by a region", SORT_BY_REGION, REALS, "5 1 9 5", "10 20 30 40", {0, 30, 30, 0}},
    {"no order at all", SORT_BY_REGION, REALS, "5 nan 9 1", "1 2 3 4", {1, 1, 1, 1}},
    {"any update wins", SCATTER(YIELD("%new", "f32")), REALS, "3 9 4 7", "1 1 1 2", {0, 5, 0, 0}},
    {"equal updates", SCATTER(YIELD("%new", "f32")), REALS, "3 3 3 7", "1 1 1 2", {0}},
    {"a sum of counts", SCATTER(COMBINE("arith.addf")), REALS, "1 1 1 1", "0 0 0 0", {0}},
    {"a sum that cancels", SCATTER(COMBINE("arith.addf")), REALS, "1e8 -1e8 1 0", "0 0 0 3", {1}},
    {"an order that matters", SCATTER(COMBINE("arith.subf")), REALS, "1 5 0 0", "0 0 2 3", {8}},
};

static const wh_result_t *evaluate(wh_arena_t *arena, const case_t *c, wh_error_t *err) {
  const char *text = wh_string_format(arena,
                                      "\"func.func\"() <{function_type = (" REALS ", " REALS
                                      ") -> %s, sym_name = \"main\"}> ({\n"
                                      "^bb0(%%a: " REALS ", %%b: " REALS
                                      "):\n%s\n\"func.return\"(%%r) : (%s) -> ()\n}) : () -> ()",
                                      c->type, c->body, c->type);
  wh_module_t *module = NULL;
  wh_array_t inputs[2];
  wh_entry_call_t call = {.inputs = {inputs, 2}};
  wh_weights_t weights;
  wh_eval_settings_t settings = {&weights, WH_ROUNDING_BOUNDED, .bytes = 1 << 20};
  wh_evaluation_t evaluation;
  if (wh_module_parse(arena, c->name, wh_text_of(text), (wh_resources_t){0}, &module, err) ||
      wh_entry_find(arena, module, NULL, &call.entry, err) ||
      wh_entry_read_input(arena, &call.entry, 0, wh_string_format(arena, "4xf32=%s", c->a),
                          &inputs[0], err) ||
      wh_entry_read_input(arena, &call.entry, 1, wh_string_format(arena, "4xf32=%s", c->b),
                          &inputs[1], err) ||
      wh_weights_open(arena, (wh_strings_t){0}, &weights, err) ||
      wh_evaluate(arena, module, (wh_entry_calls_t){&call, 1}, &settings, &evaluation, err)) {
    EXPECT(false, err->message);
    return NULL;
  }
  return EXPECT(evaluation.outcome == WH_EVALUATED, evaluation.message) ? evaluation.answers.items
                                                                        : NULL;
}

int main(void) {
  wh_arena_t *arena = wh_arena_create();
  for (size_t i = 0; i < WH_COUNT_OF(cases); i++) {
    wh_error_t err = {0};
    const wh_result_t *answer = evaluate(arena, &cases[i], &err);
    for (int64_t at = 0; answer && at < wh_shape_count(answer->array.shape); at++) {
      double doubt = answer->doubts ? answer->doubts[at] : 0;
      double needed = cases[i].needed[at];
      EXPECT(needed > 0 ? doubt >= needed : doubt == 0, cases[i].name);
    }
  }
  wh_arena_destroy(arena);
  return failures != 0;
}
