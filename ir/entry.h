// ir/entry.h: the functions that can be called from outside, and what they take and give.
#ifndef WH_IR_ENTRY_H
#define WH_IR_ENTRY_H

#include "ir/data/array.h"
#include "ir/module.h"

// What a type says about a tensor or a number.
typedef struct {
  const char *type;
  const wh_element_t *element;  // NULL if it does not say, or holds something else.
  wh_shape_t shape;             // May be dynamic.
  bool has_shape;
  bool is_number;   // No tensor, so the runtime takes it bare.
  bool is_mutable;  // A `!torch.tensor` or a memref.
} wh_port_t;

typedef WH_LIST(wh_port_t) wh_ports_t;

wh_port_t wh_port_of_type(const wh_module_t *module, const char *type);
// As in `2x?xf32`.
const char *wh_port_spell(wh_arena_t *arena, const wh_port_t *port);

typedef struct {
  const char *name;
  wh_op_t *function;
  wh_ports_t arguments;
  wh_ports_t results;
} wh_entry_t;

// The block that holds the module's functions and globals.
wh_block_t *wh_module_body(const wh_module_t *module);
// The public functions that have a body.
wh_strings_t wh_entry_names(wh_arena_t *arena, const wh_module_t *module);
// A NULL `name` takes `main`, or else the only public function.
wh_status_t wh_entry_find(wh_arena_t *arena, const wh_module_t *module, const char *name,
                          wh_entry_t *out_entry, wh_error_t *err);

// The function that an op calls, if it is a call and the function has a body. Or NULL.
const wh_op_t *wh_op_callee(const wh_module_t *module, const wh_op_t *op);

// One call of a function.
typedef struct {
  wh_entry_t entry;
  wh_arrays_t inputs;
  // What the user chose for the dynamic dimensions of the inputs that it lacks: the first of them,
  // and then any others that the module leaves free. Zero leaves those to whittle.
  wh_ints_t sizes;
  int64_t last_size;
} wh_entry_call_t;

typedef WH_LIST(wh_entry_call_t) wh_entry_calls_t;

bool wh_call_has_input(const wh_entry_call_t *call, size_t argument);
// Whether one of them is to `function`, which is of their module or a clone of it.
bool wh_calls_include(wh_entry_calls_t calls, const wh_op_t *function);

// The same calls, to the functions of the same names in another module.
wh_status_t wh_entry_calls_move(wh_arena_t *arena, wh_entry_calls_t calls,
                                const wh_module_t *module, wh_entry_calls_t *out_calls,
                                wh_error_t *err);

// Reads an argument's form, as wh_form_read does, and checks it against the argument's type, whose
// signedness it takes. A message names the argument.
wh_status_t wh_entry_read_input(wh_arena_t *arena, const wh_entry_t *entry, size_t position,
                                const char *form, wh_array_t *out_array, wh_error_t *err);
// Fails, with a message that lists the arguments, unless there are `count` of them.
wh_status_t wh_entry_check_count(wh_arena_t *arena, const wh_entry_t *entry, size_t count,
                                 wh_error_t *err);

#endif
