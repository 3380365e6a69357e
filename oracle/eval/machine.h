// oracle/eval/machine.h: the state of one evaluation. Only for the files of this folder.
#ifndef WH_ORACLE_EVAL_MACHINE_H
#define WH_ORACLE_EVAL_MACHINE_H

#include <setjmp.h>

#include "oracle/eval/call.h"
#include "oracle/eval/evaluate.h"
#include "oracle/eval/heap.h"

enum {
  WH_DEEPEST_OP = 256,        // Through calls and regions alike. It is also the deepest list.
  WH_MOST_BLOCKS = 1 << 23,   // Blocks that one op may enter, as a loop does in each round.
  WH_MOST_ANSWERS = 1 << 16,  // Results, with their items. It is also the most failed checks kept.
};

typedef struct {
  const wh_op_row_t *row;
  const wh_substitute_t *substitute;
  wh_values_t last_uses;  // What dies with this op.
  wh_datum_t *global;
  const wh_op_t *with_results;  // See wh_op_with_results.
  uint64_t harmless_attrs;      // Those that are known to be, a bit each.
} wh_op_state_t;

// Where and why an element became undefined.
typedef struct {
  const wh_op_t *op;
  const char *why;
  wh_reason_t reason;
} wh_undefined_origin_t;

// See oracle/eval/memory.h.
typedef struct {
  unsigned char *bytes;
  wh_doubt_t *doubts;  // One for each byte.
  int64_t size;
  bool is_forgiving;
} wh_memory_window_t;

struct wh_machine {
  wh_arena_t *arena;  // The caller's.
  const wh_module_t *module;
  const wh_eval_settings_t *settings;
  wh_evaluation_t *evaluation;
  wh_status_t status;
  wh_error_t *err;
  jmp_buf *escape;

  wh_heap_t heap;
  wh_op_state_t *ops;  // By index.
  wh_datum_t **slots;  // Likewise, for values.
  WH_LIST(wh_memory_window_t) windows;
  wh_map_t port_by_type;
  wh_map_t op_by_reference;
  WH_LIST(wh_undefined_origin_t) origins;
  wh_map_t doubt_by_origin;
  bool is_on_knife_edge;  // A doubted value has decided the program's course.
  bool is_in_lanes;
  size_t depth;
  size_t items_given;  // Results, and the items of those that are lists.
  uint64_t random_state;
  double started;
  double progress_shown;
};

// Finds each op's row and each value's last use.
void wh_machine_plan(wh_machine_t *machine);
// Runs the ops of a block that has no terminator, such as a module's body.
void wh_machine_run_block(wh_call_t *caller, const wh_block_t *block);
// Ends the evaluation with its outcome, or with `status` and the message in `err`.
_Noreturn void wh_machine_stop(wh_call_t *call, wh_status_t status);
// Makes its outcome undefined, for the origin that `doubt` names. `consequence` goes after that.
void wh_machine_note_undefined(wh_call_t *call, wh_doubt_t doubt, const char *consequence);

// Ends it with WH_LIMIT. `reason` follows the op's name.
_Noreturn void wh_machine_stop_at_limit(wh_call_t *call, const char *reason);
// Likewise, for lack of so much memory.
_Noreturn void wh_machine_refuse(wh_call_t *call, const char *what, double bytes);
// For memory that is to come from an arena, which cannot refuse.
void wh_machine_require_room(wh_call_t *call, const char *what, size_t count, size_t size);

const wh_port_t *wh_machine_port(const wh_call_t *call, const char *type);
// From the heap, and not zeroed.
void *wh_machine_alloc(wh_call_t *call, size_t count, size_t size);
// The position of the first undefined element, or -1.
int64_t wh_tensor_find_undefined(const wh_tensor_t *tensor);
// Gives a fresh tensor zeroed doubts, unless it has some.
wh_doubt_t *wh_tensor_doubts(wh_call_t *call, wh_tensor_t *fresh);
wh_tensor_t *wh_tensor_packed(wh_call_t *call, const wh_element_t *element, wh_packed_t packed);
// Writes the elements in row-major order, as a tensor's `data` holds them.
void wh_packed_read(const wh_packed_t *packed, void *out_data);
// Gives the op's results.
void wh_substitute_run(wh_call_t *call, const wh_substitute_t *substitute);
// Makes the op unsupported if it has an attribute that its kernel did not ask about.
void wh_call_check_attrs(wh_call_t *call);

// For a structured op on buffers, a copy whose results are its outputs. NULL for any other op.
const wh_op_t *wh_op_with_results(wh_arena_t *arena, const wh_op_t *op);
// Writes what the kernel of such a copy has given to those outputs.
void wh_call_write_results(wh_call_t *call);

// StableHLO computes on a quantized tensor by dequantizing it, and quantizing each result. Both
// give `tensor` itself for any other op or type.
wh_tensor_t *wh_quantized_read(wh_call_t *call, const wh_value_t *operand, wh_tensor_t *tensor);
wh_tensor_t *wh_quantized_give(wh_call_t *call, const wh_value_t *result, wh_tensor_t *tensor);
// The float type that it computes in then, or else NULL.
const wh_element_t *wh_quantized_element(wh_call_t *call, const wh_value_t *value);

// torch-mlir gives a product of quantized tensors an integer result, which sums products of their
// steps from the zero point. `quantized` is a list of integers, a scale and a zero point.
bool wh_quantized_sums(wh_call_t *call, const wh_value_t *operand, const wh_datum_t *quantized);
wh_tensor_t *wh_quantized_steps(wh_call_t *call, const wh_datum_t *quantized);

#endif
