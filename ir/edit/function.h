// ir/edit/function.h: functions, their signatures, and the symbols that ops refer to.
#ifndef WH_IR_EDIT_FUNCTION_H
#define WH_IR_EDIT_FUNCTION_H

#include "ir/module.h"

// The name that `op` defines, without `@` or quotes, or NULL.
const char *wh_symbol_name(const wh_op_t *op);
// The names that the attributes of `op` itself refer to.
wh_strings_t wh_symbol_references(wh_arena_t *arena, const wh_op_t *op);
// Maps each name that an op not yet erased refers to, to one such op.
wh_map_t wh_symbol_users(const wh_module_t *module);
// The op that defines `name`, or NULL.
wh_op_t *wh_symbol_find(const wh_module_t *module, const char *name);
bool wh_symbol_is_private(const wh_op_t *op);
// Replaces each `name` that follows `prefix` in an op's attributes, quoted or not. False if there
// was none.
bool wh_module_rename(wh_module_t *module, const char *prefix, const char *name,
                      const char *new_name);

// Whether the function's arguments and results can change: it has a body and a signature, no op
// refers to it, and it is not a kernel whose signature an executable fixes.
bool wh_function_is_open(const wh_op_t *function, const wh_map_t *symbol_users);
// The function's one return, or NULL if it has none or several.
wh_op_t *wh_function_return(const wh_op_t *function);

// These keep `function_type` and the attributes of arguments and results in step.
// Gives the function the signature that its body now has; new arguments and results are the last.
void wh_function_update_type(wh_module_t *module, wh_op_t *function);
// Removes the arguments whose entry in `is_removed` is set. They must be unused.
void wh_function_remove_arguments(wh_module_t *module, wh_op_t *function, const bool *is_removed);
// Likewise, from every return.
void wh_function_remove_results(wh_module_t *module, wh_op_t *function, const bool *is_removed);
size_t wh_function_count_results(const wh_op_t *function);

#endif
