// oracle/eval/call.h: how a kernel reads its op and gives its results.
//
// Whatever goes wrong ends the whole evaluation with a jump, and the evaluation owns all memory, so
// kernels test nothing and free nothing.
//
// oracle/ops/arguments.h says what a place is. Here `a.b` is also field `b` of attribute `a`, and
// NULL is a place that no op has. An attribute that the kernel never asks about makes the op
// unsupported.
#ifndef WH_ORACLE_EVAL_CALL_H
#define WH_ORACLE_EVAL_CALL_H

#include "oracle/eval/tensor.h"
#include "oracle/ops/op.h"

typedef struct wh_machine wh_machine_t;

struct wh_call {
  wh_machine_t *machine;
  wh_arena_t *arena;  // Ends with the op.
  const wh_module_t *module;
  const wh_op_t *op;
  const wh_op_row_t *row;
  bool is_torch;  // A `torch` op, and so perhaps an ONNX one.
  bool is_in_lanes;
  // Under --round-each-op, outside `torch`: each step of arithmetic rounds, and sums go in order.
  bool rounds_steps;

  // For the ops inside it: the lanes that a branch is running, and the part of a nest's loops.
  wh_tensor_t *chosen_lanes;
  const struct wh_tile *tile;

  // What it runs in, which it has from its caller. Either may be NULL.
  const struct wh_launch *launch;
  struct wh_thread *thread;

  wh_data_t given;
  const wh_block_t *successor;  // A branch sets it, and gives that block's arguments.
  uint64_t asked_attrs;
  size_t rounds;
  wh_call_t *caller;
};

// These end the evaluation. Each message follows the op's name.

// For what whittle does not know, as in "mode 'cubic'".
_Noreturn void wh_unsupported(wh_call_t *call, const char *format, ...) WH_PRINTF(2);
// For an op that breaks its own rules, as in "has 3 strides for 2 axes".
_Noreturn void wh_reject(wh_call_t *call, const char *format, ...) WH_PRINTF(2);
// For undefined behaviour that no result has to carry, as in "fails its assertion".
_Noreturn void wh_trap(wh_call_t *call, const char *format, ...) WH_PRINTF(2);
// Likewise, where other inputs might do.
_Noreturn void wh_reject_for(wh_call_t *call, wh_reason_t reason, const char *format, ...)
    WH_PRINTF(3);
_Noreturn void wh_trap_for(wh_call_t *call, wh_reason_t reason, const char *format, ...)
    WH_PRINTF(3);
#define WH_REQUIRE(call, condition, ...) ((condition) ? (void)0 : wh_reject(call, __VA_ARGS__))

// Operands. One that is missing or none gives NULL where it is optional, and else rejects.

wh_tensor_t *wh_operand(wh_call_t *call, size_t position);
wh_tensor_t *wh_operand_optional(wh_call_t *call, size_t position);
// For a kernel that only asks for the shape, or hands it to the routines of oracle/eval/. Layout
// changes leave weights packed, and matrix products and wh_take read them so.
wh_tensor_t *wh_operand_packed(wh_call_t *call, size_t position);
wh_datum_t *wh_operand_datum(wh_call_t *call, size_t position);
wh_data_t wh_operand_data(wh_call_t *call);
// Every operand, or the items of the first if that is a list.
wh_tensors_t wh_operand_tensors(wh_call_t *call);
// The operands in one group of `operandSegmentSizes`.
wh_data_t wh_operand_segment(wh_call_t *call, size_t segment);

// Places. Reading a number from an operand makes it decide the op's course: see wh_ints_of.

// The place of the row's argument with that role, or NULL.
const char *wh_place(const wh_call_t *call, wh_role_t role);
// False if it is missing or none.
bool wh_has(wh_call_t *call, const char *place);
// Says that the attributes, if they are there, cannot change the result.
void wh_ignore(wh_call_t *call, const char *places);
// An attribute as it is written, with an alias resolved, or NULL.
const char *wh_attr_text(wh_call_t *call, const char *place);
// The items of an attribute that is a list, likewise.
wh_strings_t wh_attr_items(wh_call_t *call, const char *place);
// A tensor, a scalar, or a list of scalars as a vector. NULL if it is not there.
wh_tensor_t *wh_tensor_from(wh_call_t *call, const char *place);
// Empty if it is not there. The list is the caller's to change.
wh_ints_t wh_ints_from(wh_call_t *call, const char *place);
// Exactly `count` integers. One alone stands for all, and `absent` for none.
wh_ints_t wh_ints_for_each(wh_call_t *call, const char *place, size_t count, int64_t absent);
// Booleans count as integers, and a unit attribute as one.
int64_t wh_int_from(wh_call_t *call, const char *place, int64_t absent);
double wh_real_from(wh_call_t *call, const char *place, double absent);
// A string without its quotes, or the case of an enumeration such as `#arith.fastmath<none>`.
const char *wh_string_from(wh_call_t *call, const char *place, const char *absent);
// The position of that string among `choices`, which are joined by `|`. The first is the default,
// and any other string is unsupported.
size_t wh_choice_from(wh_call_t *call, const char *place, const char *choices);
// A negative axis counts from the end. A scalar has the axes 0 and -1, as in PyTorch.
size_t wh_axis_of(wh_call_t *call, int64_t axis, size_t rank);
size_t wh_axis_from(wh_call_t *call, const char *place, size_t rank, int64_t absent);
// Empty if it is not there, and for a scalar.
wh_axes_t wh_axes_from(wh_call_t *call, const char *place, size_t rank);

// The elements of a tensor that decides a shape or the course of the program. It traps if one is
// undefined. If one is on a knife edge, every result of the evaluation may be anything.
wh_ints_t wh_ints_of(wh_call_t *call, wh_tensor_t *tensor);
int64_t wh_int_of(wh_call_t *call, wh_tensor_t *tensor);
// Does only that check, and gives the tensor with no doubts.
wh_tensor_t *wh_decisive(wh_call_t *call, wh_tensor_t *tensor);
// Rejects too many dimensions, or a negative one.
wh_shape_t wh_shape_of_ints(wh_call_t *call, wh_ints_t dims);
void wh_shape_append(wh_call_t *call, wh_shape_t *shape, int64_t size);

// A `dense<...>`, a `dense_resource<...>`, a number, or a list or `array<...>` of numbers. It may
// be packed.
wh_tensor_t *wh_tensor_of_attr(wh_call_t *call, const char *attr);
bool wh_is_onnx(const wh_call_t *call);
// The ONNX opset that holds for this op.
int64_t wh_onnx_opset(wh_call_t *call);

// Results.

// Of a tensor type or a scalar one. An unknown type is unsupported.
const wh_element_t *wh_element_of_type(wh_call_t *call, const char *type);
const wh_element_t *wh_result_element(wh_call_t *call, size_t position);
// As it is declared, so perhaps with WH_DYNAMIC in it.
wh_shape_t wh_result_shape(wh_call_t *call, size_t position);

// Gives the next result. It is converted to its declared element type, without rounding a float,
// and must have its declared shape. More than the op has, and those of type none, are dropped.
void wh_give(wh_call_t *call, wh_tensor_t *tensor);
// NULL gives none.
void wh_give_datum(wh_call_t *call, wh_datum_t *datum);
void wh_give_data(wh_call_t *call, wh_data_t data);

// Regions and state.

// Runs it, and gives its terminator's operands, or what the terminator's kernel gives if it has
// one.
wh_data_t wh_run_region(wh_call_t *call, const wh_region_t *region, wh_data_t arguments);
// Runs a body that is written for scalars on whole tensors, once. Its arguments broadcast against
// each other, and so may its results have to.
wh_tensors_t wh_run_lanes(wh_call_t *call, const wh_region_t *region, wh_tensors_t arguments);
// Likewise, but runs only `ops` of `block`, and gives the `wanted` values, which may be packed.
wh_tensors_t wh_run_some_lanes(wh_call_t *call, const wh_block_t *block, wh_data_t arguments,
                               wh_ops_t ops, wh_values_t wanted);
// The op's region, which must be there and have a block.
const wh_region_t *wh_region_at(wh_call_t *call, size_t position);
// What a value holds now. It must be one that this op, or an op inside it, uses.
wh_datum_t *wh_value_get(wh_call_t *call, const wh_value_t *value);
// The op that `@a` or `@a::@b` names, looking outwards from this op. It must be there.
const wh_op_t *wh_symbol_resolve(wh_call_t *call, const char *reference);
// The cell of the global that `definition` declares. It starts as none.
wh_datum_t *wh_global_cell(wh_call_t *call, const wh_op_t *definition);
// An external weight. `scope` may be empty.
wh_tensor_t *wh_parameter(wh_call_t *call, const char *scope, const char *key,
                          const wh_element_t *element, wh_shape_t shape);
// Counts one of the module's own checks. `failure` is NULL if it held.
void wh_record_check(wh_call_t *call, const char *failure);

// Ends the evaluation past its time, or on a signal. For a long loop that makes no tensor.
void wh_keep_limits(wh_call_t *call);

// A kernel that loops can free what each round made, but for what it carries on.
size_t wh_scope_open(wh_call_t *call);
void wh_scope_close(wh_call_t *call, size_t scope, wh_tensors_t kept);
void wh_scope_close_data(wh_call_t *call, size_t scope, wh_data_t kept);

#define WH_TENSORS(...)                                    \
  ((wh_tensors_t){.items = (wh_tensor_t *[]){__VA_ARGS__}, \
                  .count = sizeof((wh_tensor_t *[]){__VA_ARGS__}) / sizeof(wh_tensor_t *)})

#endif
