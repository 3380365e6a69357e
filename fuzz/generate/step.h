// fuzz/generate/step.h: one op of a front end as it is being written, in generic form.
#ifndef WH_FUZZ_GENERATE_STEP_H
#define WH_FUZZ_GENERATE_STEP_H

#include "fuzz/generate/dialect.h"

// Each op is evaluated on two sets of inputs, with other values and other dynamic sizes. A size
// that differs between the two results is dynamic.
enum { WH_SAMPLE_COUNT = 2 };
// Where a graph has dynamic sizes, this one stands for them in the first sample.
enum { WH_VARYING_SIZE = 7 };

typedef struct {
  const char *name;
  const char *type;
  wh_array_t samples[WH_SAMPLE_COUNT];
  bool is_fresh;  // It is an argument that the graph does not have yet.
} wh_graph_value_t;

typedef WH_LIST(wh_graph_value_t) wh_graph_values_t;

typedef struct {
  wh_arena_t *arena;
  const wh_swarm_t *swarm;
  const wh_dialect_t *dialect;
  const wh_op_row_t *row;
  const char *name;  // Of its result. Its other values' names start with it.
  bool is_dynamic;
  const wh_element_t *element;       // Of its data.
  const wh_graph_value_t *previous;  // What it must go on from, or NULL.

  wh_graph_values_t inputs;
  wh_strings_t lines;  // Of the constants that it needs.
  wh_strings_t operands;
  wh_strings_t operand_types;
  wh_strings_t attributes;
  wh_strings_t
      description;     // Of each argument so far: "rank 2", or its place and value, as "#1=0".
  const char *region;  // May be NULL, as may the rest.
  // For an op whose operands do not settle these.
  const wh_element_t *result_element;
  const wh_shape_t *result_shape;
} wh_step_t;

// The value of an argument that is no tensor. Its kind says which field counts.
typedef struct {
  wh_argument_kind_t kind;  // Never a number of either kind. With none, it is left out.
  wh_ints_t ints;           // Also one integer, or a boolean.
  double real;
  const char *string;
  const wh_element_t *element;
} wh_setting_t;

// These add operands or an attribute.

// The previous value, if it fits and has not been taken. Otherwise a fresh argument or a constant.
void wh_step_add_tensor(wh_step_t *step, const wh_element_t *element, wh_shape_t shape);
void wh_step_add_constant(wh_step_t *step, const wh_array_t *array);
// Spells it as the dialect does, at the argument's place.
void wh_step_add_setting(wh_step_t *step, const wh_op_argument_t *argument, wh_setting_t setting);
void wh_step_add_attribute(wh_step_t *step, const char *name, const char *format, ...) WH_PRINTF(3);
// Makes a list of the last `count` operands, in a dialect that has lists.
void wh_step_gather_list(wh_step_t *step, size_t count);

// Its lines. Its results are `NAME#0` and so on.
const char *wh_step_print(wh_arena_t *arena, const wh_step_t *step, wh_strings_t result_types);
const char *wh_function_print(wh_arena_t *arena, const wh_dialect_t *dialect, const char *name,
                              wh_graph_values_t arguments, const char *body,
                              wh_graph_values_t results);

#endif
