// ir/edit/cut.h: removes any set of ops, and leaves a module that is valid by construction.
#ifndef WH_IR_EDIT_CUT_H
#define WH_IR_EDIT_CUT_H

#include "ir/module.h"

// Whether it makes sense to offer `op` to wh_module_cut.
bool wh_op_can_be_cut(const wh_op_t *op);

// Removes the ops that are marked `is_erased`, and commits.
//
// - A removed value that is still used becomes an argument of its function, or a constant where
//   the signature cannot change. If it can be neither, as with a list, its producer stays.
// - A value that only removed ops used is returned, so that the compiler does not discard it.
// - What only removed ops needed goes too: constants, lists, arguments, globals and emptied
//   functions. A private function that loses its callers becomes public.
void wh_module_cut(wh_module_t *module);

// Removes all but `kept`, and the functions that those call, likewise. They are ops of one block of
// the module that `clone` was made from. If that block is in a loop or a branch, they leave it.
void wh_module_cut_to(wh_module_t *clone, wh_ops_t kept);

// Removes the constants and lists that nothing uses, and commits.
void wh_module_sweep(wh_module_t *module);

#endif
