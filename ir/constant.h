// ir/constant.h: values that are known without running the module, in any dialect's spelling.
#ifndef WH_IR_CONSTANT_H
#define WH_IR_CONSTANT_H

#include "ir/attribute.h"
#include "ir/data/array.h"
#include "ir/module.h"

// A constant of up to this many elements may be a shape, a table of indices or a scale. A larger
// one counts as weights.
enum { WH_MOST_SMALL_ELEMENTS = 64 };

// The attribute that holds a constant op's value, or NULL.
wh_attr_t *wh_constant_attr(const wh_op_t *op);
// False unless `op` is a constant tensor.
bool wh_constant_dense(const wh_module_t *module, const wh_op_t *op, wh_dense_t *out_dense);

// Reads a constant integer, a small constant integer tensor, or a list of constant integers.
bool wh_constant_read_ints(const wh_module_t *module, const wh_value_t *value, wh_ints_t *out_ints);
// Makes a value spelled like `model`, which wh_constant_read_ints can read, but holding `ints`.
wh_value_t *wh_constant_make_ints(wh_module_t *module, const wh_value_t *model, wh_ints_t ints,
                                  const wh_op_t *before);

// The attribute with every element one. NULL if it is a splat already, or its type has no one.
const char *wh_dense_as_splat(wh_arena_t *arena, wh_dense_t dense);
// The attribute with a small blob written in it. NULL if it refers to no such blob.
const char *wh_dense_in_place(const wh_module_t *module, wh_dense_t dense);

// Makes a constant of `type` that holds `array`. NULL unless that is a builtin or a torch tensor.
wh_value_t *wh_constant_make_tensor(wh_module_t *module, const wh_array_t *array, const char *type,
                                    const wh_op_t *before);

// Makes an `arith.constant` of ones. NULL if there can be none of that type.
wh_value_t *wh_constant_make_ones(wh_module_t *module, const char *type, const wh_op_t *before);
bool wh_constant_can_make_ones(const char *type);

#endif
