// oracle/shapes/system.h: a module's dimensions, and the equations between them.
#ifndef WH_ORACLE_SHAPES_SYSTEM_H
#define WH_ORACLE_SHAPES_SYSTEM_H

#include "ir/module.h"
#include "ir/type.h"

// An index into the system's `nodes`. Zero stands for a dimension that does not exist.
typedef size_t wh_dim_t;

// The consecutive dimensions of one value.
typedef struct {
  wh_dim_t first;
  size_t rank;
  bool is_shaped;
} wh_dims_t;

// Dimensions fall into classes in two ways: those of one size, and those that are one axis, which
// can only be removed together. A broadcast dimension shares its axis but not its size.
typedef struct {
  const wh_value_t *value;  // NULL for a hidden factor or a loop.
  size_t axis;
  int64_t spelled;              // The size in its type.
  const wh_op_t *described_by;  // The last op whose rule spoke of it.

  wh_dim_t size_parent;
  int64_t size;  // This and `is_fixed` hold for the root of a class of sizes.
  bool is_fixed;
  wh_dim_t axis_parent;
  bool is_kept;  // Holds for the root of an axis.
} wh_node_t;

typedef struct {
  wh_dim_t dim;
  int64_t factor;
} wh_term_t;

// result = the product of the terms' sizes, or else (sum of factor * size + constant) / divisor.
typedef struct {
  wh_dim_t result;
  bool is_product;
  int64_t constant;
  int64_t divisor;
  WH_LIST(wh_term_t) terms;
} wh_formula_t;

typedef enum { WH_SPELLS_NOTHING, WH_SPELLS_SIZE, WH_SPELLS_AXIS } wh_spelled_t;

// One integer of an attribute or constant operand. It goes when the axis of `dim` goes.
typedef struct {
  int64_t number;
  wh_spelled_t meaning;
  wh_dim_t dim;
} wh_item_t;

typedef struct {
  wh_op_t *op;
  const char *place;  // An attribute's name, or "#N" for operand N.
  WH_LIST(wh_item_t) items;
} wh_spelling_t;

typedef struct wh_system wh_system_t;

// What is to become of each dimension.
typedef struct {
  wh_system_t *system;
  int64_t *sizes;    // By root.
  bool *is_static;   // By root: its dynamic dimensions take its size.
  wh_dim_t removed;  // The root of an axis, or zero.
} wh_shape_change_t;

// For an op whose attributes or operands follow its shapes in a way of their own.
typedef struct {
  void (*rewrite)(const wh_shape_change_t *change, wh_op_t *op, wh_dims_t dims);
  wh_op_t *op;
  wh_dims_t dims;
} wh_follower_t;

struct wh_system {
  wh_module_t *module;
  wh_map_t symbol_users;
  WH_LIST(wh_node_t) nodes;
  wh_dims_t *dims;  // By value.
  WH_LIST(wh_formula_t) formulas;
  WH_LIST(wh_spelling_t) spellings;
  WH_LIST(wh_follower_t) followers;

  wh_indices_t variables;  // The roots whose sizes can be chosen.
  wh_indices_t steps;      // The formulas that give the other sizes, in order.
};

// Lives in the module's arena.
wh_system_t *wh_system_build(wh_module_t *module);
// Likewise, but with every formula, and no variables or steps.
wh_system_t *wh_system_describe(wh_module_t *module);

typedef struct {
  double least;
  double greatest;  // May be infinite.
} wh_size_range_t;

typedef struct {
  wh_dim_t dim;
  wh_size_range_t range;
} wh_promise_t;

typedef WH_LIST(wh_promise_t) wh_promises_t;

// Adds the formulas by which the module binds sizes to symbols, and gives the ranges it promises.
wh_promises_t wh_system_add_promises(wh_system_t *system);

wh_dim_t wh_system_add_node(wh_system_t *system, const wh_value_t *value, size_t axis,
                            int64_t size);
wh_dim_t wh_size_root(wh_system_t *system, wh_dim_t dim);
wh_dim_t wh_axis_root(wh_system_t *system, wh_dim_t dim);

// Finds the variables and the steps, once every rule has spoken.
void wh_system_plan(wh_system_t *system);
// A change that changes nothing yet.
wh_shape_change_t wh_shape_change_begin(wh_system_t *system);
// Computes the sizes that follow from the variables'. False if the formulas disagree.
bool wh_shape_change_solve(wh_shape_change_t *change);
// Rewrites the module, and commits. False if an argument would lose its last axis.
bool wh_shape_change_apply(const wh_shape_change_t *change);

bool wh_shape_change_removes(const wh_shape_change_t *change, wh_dim_t dim);
// The size that the dimension's type is to have.
int64_t wh_shape_change_spelled(const wh_shape_change_t *change, wh_dim_t dim);

#endif
