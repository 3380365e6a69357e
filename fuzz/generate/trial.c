// fuzz/generate/trial.c: evaluates one op with its results' types left open.
#include "fuzz/generate/trial.h"

#include <math.h>

#include "fuzz/generate/fine_print.h"
#include "ir/text/parse.h"
#include "oracle/eval/call.h"
#include "oracle/eval/evaluate.h"

enum { MOST_RESULTS = 6, MOST_ELEMENTS = 4096, MOST_RANK = 6, MOST_BYTES = 64 << 20 };

typedef struct {
  const wh_step_t *step;
  const wh_element_t *declared[MOST_RESULTS];  // NULL is open.
  size_t count;

  // What the kernel gave.
  const wh_op_t *op;
  wh_results_t results;
  bool is_list;
  bool is_odd;  // Something is no tensor.
} trial_t;

static wh_datum_t *observe(void *observer, wh_call_t *call, const wh_value_t *value,
                           wh_datum_t *datum) {
  trial_t *trial = observer;
  if (value != trial->op->results.items[0]) return datum;
  trial->is_list = datum->kind == WH_DATUM_LIST;
  wh_data_t given = trial->is_list ? datum->items : (wh_data_t){call->given.items, trial->count};
  for (size_t i = 0; i < given.count; i++) {
    trial->is_odd |= given.items[i]->kind != WH_DATUM_TENSOR;
    if (trial->is_odd) break;
    WH_PUSH(trial->step->arena, trial->results,
            wh_result_of(trial->step->arena, wh_datum_tensor(call, given.items[i])));
  }
  return datum;
}

static wh_eval_outcome_t evaluate_in(wh_arena_t *arena, trial_t *trial, size_t sample) {
  const wh_step_t *step = trial->step;
  wh_strings_t types = {0};
  for (size_t i = 0; i < trial->count; i++)
    WH_PUSH(arena, types,
            wh_dialect_type(arena, step->dialect, step->result_shape, trial->declared[i]));
  const char *text = wh_function_print(arena, step->dialect, "main", step->inputs,
                                       wh_step_print(arena, step, types), (wh_graph_values_t){0});
  wh_error_t ignored;
  wh_module_t *module = NULL;
  wh_entry_call_t call = {0};
  wh_weights_t weights = {{arena}};
  if (wh_module_parse(arena, "a trial", wh_text_of(text), (wh_resources_t){0}, &module, &ignored) !=
          WH_OK ||
      wh_entry_find(arena, module, NULL, &call.entry, &ignored) != WH_OK)
    return WH_IS_REJECTED;
  for (size_t i = 0; i < step->inputs.count; i++)
    WH_PUSH(arena, call.inputs, step->inputs.items[i].samples[sample]);
  wh_ops_t ops = wh_op_body(call.entry.function)->ops;
  trial->op = ops.items[ops.count - 2];
  wh_eval_settings_t settings = {&weights, sample ? WH_ROUNDING_NONE : WH_ROUNDING_BOUNDED,
                                 .bytes = MOST_BYTES, .observe = observe, .observer = trial};
  wh_evaluation_t evaluation;
  if (wh_evaluate(arena, module, (wh_entry_calls_t){&call, 1}, &settings, &evaluation, &ignored) !=
      WH_OK)
    return WH_IS_PAST_LIMIT;
  bool is_usable = !trial->is_odd && trial->results.count && trial->results.count <= MOST_RESULTS;
  return evaluation.outcome == WH_EVALUATED && !is_usable ? WH_IS_PAST_LIMIT : evaluation.outcome;
}

static wh_eval_outcome_t evaluate(trial_t *trial, size_t sample) {
  trial->results = (wh_results_t){0};
  trial->is_odd = false;
  wh_arena_t *arena = wh_arena_create();
  wh_eval_outcome_t outcome = evaluate_in(arena, trial, sample);
  wh_arena_destroy(arena);
  return outcome;
}

// A kernel may ask what its result's type is. That is then the data's, or else the type that
// integers become in a function of floats, or else that of an index.
static bool find_types(trial_t *trial) {
  const wh_step_t *step = trial->step;
  const wh_element_t *index = step->dialect->has_torch_types ? WH_I64 : WH_I32;
  const wh_element_t *guesses[] = {step->result_element, step->element, &wh_f32, index};
  size_t count = step->result_element ? 1 : WH_COUNT_OF(guesses);
  wh_eval_outcome_t outcome = WH_IS_UNSUPPORTED;
  for (size_t i = 0; i < count && outcome != WH_EVALUATED; i++) {
    trial->declared[0] = guesses[i];
    outcome = evaluate(trial, 0);
    if (i == 0 && outcome != WH_IS_UNSUPPORTED) break;
  }
  return outcome == WH_EVALUATED;
}

// Kernels compute in wider types than their ops give, or with another sign.
static const wh_element_t *declared_type(const wh_step_t *step, const wh_element_t *computed) {
  const wh_element_t *data = wh_element_number(step->element);
  if (computed->kind == WH_REAL) return data->kind == WH_REAL ? data : &wh_f32;
  if (computed->kind != WH_INTEGER || computed == WH_BOOL) return computed;
  bool keeps_type = step->row->traits.is_elementwise ||
                    (step->dialect->id == WH_IN_TOSA &&
                     wh_arguments_find(step->row->arguments, WH_ROLE_ZERO_POINT));
  if (keeps_type && data->kind == WH_INTEGER) return data;
  return computed == WH_I64 && data != WH_I64 && !step->dialect->has_torch_types ? WH_I32
                                                                                 : computed;
}

static bool is_plain(const wh_result_t *result) {
  int64_t count = wh_shape_count(result->array.shape);
  if (count <= 0 || count > MOST_ELEMENTS || result->array.shape.rank > MOST_RANK) return false;
  for (int64_t i = 0; result->doubts && i < count; i++) {
    wh_doubt_t doubt = result->doubts[i];
    if (doubt < 0 || isinf(doubt) || (doubt > 0 && result->array.element->kind == WH_INTEGER))
      return false;
  }
  for (int64_t i = 0; i < wh_array_count_numbers(&result->array); i++) {
    if (!isfinite(wh_array_real(&result->array, i))) return false;
  }
  return true;
}

// False if the ranks differ, or if a size does where none may.
static bool describe(const wh_step_t *step, wh_graph_value_t *value) {
  wh_shape_t shape = value->samples[0].shape, other = value->samples[1].shape;
  if (shape.rank != other.rank) return false;
  for (size_t i = 0; i < shape.rank; i++) {
    if (shape.dims[i] != other.dims[i]) shape.dims[i] = WH_DYNAMIC;
  }
  value->type = wh_dialect_type(step->arena, step->dialect, &shape, value->samples[0].element);
  return step->dialect->has_torch_types || !wh_shape_count_dynamic(shape);
}

static const char *print(const wh_step_t *step, bool is_list, wh_graph_values_t results) {
  wh_arena_t *arena = step->arena;
  wh_strings_t types = {0};
  for (size_t i = 0; i < results.count; i++) {
    results.items[i].name =
        wh_string_format(arena, "%s%s#%zu", step->name, is_list ? "_items" : "", i);
    WH_PUSH(arena, types, results.items[i].type);
  }
  if (!is_list) return wh_step_print(arena, step, types);
  const char *list = "!torch.list<vtensor>";
  return wh_string_format(arena,
                          "%s  %s_items:%zu = \"torch.prim.ListUnpack\"(%s#0) : (%s) -> (%s)\n",
                          wh_step_print(arena, step, WH_STRINGS(list)), step->name, types.count,
                          step->name, list, wh_strings_join(arena, types, ", "));
}

bool wh_step_try(const wh_step_t *step, const char **out_lines, wh_graph_values_t *out_results) {
  trial_t trial = {step, .count = wh_fine_print_count_results(step->row)};
  if (!find_types(&trial)) return false;
  size_t count = trial.results.count;

  for (size_t i = 0; i < trial.count; i++) {
    if (!trial.declared[i])
      trial.declared[i] = declared_type(step, trial.results.items[i].array.element);
  }
  wh_graph_values_t results = {WH_NEW(step->arena, wh_graph_value_t, count), count, count};
  for (size_t sample = 0; sample < WH_SAMPLE_COUNT; sample++) {
    if (evaluate(&trial, sample) != WH_EVALUATED || trial.results.count != count) return false;
    for (size_t i = 0; i < count; i++) {
      results.items[i].samples[sample] = trial.results.items[i].array;
      if (sample ? !describe(step, &results.items[i]) : !is_plain(&trial.results.items[i]))
        return false;
    }
  }
  // Two samples may agree by chance.
  if (wh_fine_print_sizes_by_values(step->row) &&
      wh_shape_equal(results.items[0].samples[0].shape, results.items[0].samples[1].shape))
    return false;
  *out_lines = print(step, trial.is_list, results);
  *out_results = results;
  return true;
}
