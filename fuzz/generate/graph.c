// fuzz/generate/graph.c: adds one op after another, each once the evaluator has accepted it.
#include "fuzz/generate/graph.h"

#include <string.h>

#include "fuzz/generate/plan.h"
#include "fuzz/generate/trial.h"

enum { ATTEMPTS_AT_FIRST = 40, ATTEMPTS_AT_OTHERS = 8, MOST_OPS = 3, TYPES_COMPARED = 2 };

typedef struct {
  wh_arena_t *arena;
  const wh_swarm_t *swarm;
  const wh_dialect_t *dialect;
  bool is_dynamic;
  wh_graph_values_t arguments;
  wh_graph_values_t results;
  wh_buffer_t body;
  wh_fuzz_program_t *program;
} graph_t;

static const char *feature_of(wh_arena_t *arena, const wh_op_row_t *row,
                              const wh_element_t *element) {
  return wh_string_format(arena, "%s of %s", row->name, element->name);
}

static wh_elements_t elements_of(const graph_t *graph, const wh_op_row_t *row) {
  return (row->elements ? row->elements : WH_OF_ALL) & graph->dialect->elements;
}

// The more promising of two. NULL if the op takes none of the batch's types.
static const wh_element_t *choose_element(const graph_t *graph, const wh_op_row_t *row) {
  const wh_element_t *elements[TYPES_COMPARED];
  double weights[TYPES_COMPARED];
  for (size_t i = 0; i < TYPES_COMPARED; i++) {
    elements[i] =
        wh_elements_pick(graph->swarm->dice, elements_of(graph, row) & graph->swarm->elements);
    if (!elements[i]) return NULL;
    weights[i] =
        wh_coverage_weight(graph->swarm->coverage, feature_of(graph->arena, row, elements[i]));
  }
  return elements[wh_dice_weighted(graph->swarm->dice, weights, TYPES_COMPARED)];
}

static bool add_op(graph_t *graph, const wh_op_row_t *row, const wh_element_t *element,
                   const wh_graph_value_t *previous) {
  wh_arena_t *arena = graph->arena;
  wh_fuzz_program_t *program = graph->program;
  wh_step_t step = {arena,
                    graph->swarm,
                    graph->dialect,
                    row,
                    wh_string_format(arena, "%%v%zu", program->ingredients.count),
                    graph->is_dynamic,
                    element,
                    previous};
  const char *lines = NULL;
  wh_graph_values_t results;
  if (!wh_step_propose(&step) || !wh_step_try(&step, &lines, &results)) return false;
  wh_buffer_add(&graph->body, lines);
  for (const wh_graph_value_t *input = step.inputs.items; input < WH_END(step.inputs); input++) {
    if (!input->is_fresh) continue;
    WH_PUSH(arena, graph->arguments, *input);
    WH_PUSH(arena, program->inputs, input->samples[0]);
  }
  for (size_t i = 0; i < results.count; i++) {
    WH_PUSH(arena, graph->results, results.items[i]);
    WH_PUSH(arena, program->makers, program->ingredients.count);
  }
  WH_PUSH(arena, program->ingredients,
          (wh_ingredient_t){row->name, feature_of(arena, row, element)});
  return true;
}

static bool go_on(graph_t *graph, wh_op_rows_t others) {
  wh_graph_value_t previous = graph->results.items[graph->results.count - 1];
  const wh_element_t *element = previous.samples[0].element;
  // A size that depends on the values may be anything, even zero.
  if (strchr(previous.type, '?')) return false;
  for (size_t i = 0; i < ATTEMPTS_AT_OTHERS; i++) {
    const wh_op_row_t *row = WH_DICE_ITEM(graph->swarm->dice, others);
    if (elements_of(graph, row) & wh_elements_of(element) &&
        wh_coverage_trusts(graph->swarm->coverage, row->name) &&
        add_op(graph, row, element, &previous))
      return true;
  }
  return false;
}

bool wh_graph_generate(wh_arena_t *arena, const wh_swarm_t *swarm, const wh_dialect_t *dialect,
                       const wh_op_row_t *first, wh_op_rows_t others, const char *name,
                       wh_fuzz_program_t *out_program) {
  *out_program = (wh_fuzz_program_t){name};
  graph_t graph = {arena, swarm, dialect, .body = {arena}, .program = out_program};
  // What an op does alone, with static sizes, comes first.
  bool is_trusted = wh_coverage_trusts(swarm->coverage, first->name);
  graph.is_dynamic = is_trusted && dialect->has_torch_types && wh_dice_chance(swarm->dice, 0.2);
  bool has_op = false;
  for (size_t i = 0; i < ATTEMPTS_AT_FIRST && !has_op; i++) {
    const wh_element_t *element = choose_element(&graph, first);
    has_op = element && add_op(&graph, first, element, NULL);
  }
  if (!has_op) return false;
  for (size_t left = is_trusted ? wh_dice_below(swarm->dice, MOST_OPS) : 0;
       left && go_on(&graph, others);)
    left--;
  out_program->text = wh_function_print(arena, dialect, name, graph.arguments,
                                        wh_buffer_string(&graph.body), graph.results);
  return true;
}
