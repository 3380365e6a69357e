// oracle/ops/structured/affine.h: affine maps and sets: reading them, and working them out.
#ifndef WH_ORACLE_OPS_STRUCTURED_AFFINE_H
#define WH_ORACLE_OPS_STRUCTURED_AFFINE_H

#include "oracle/eval/kernel.h"

typedef enum {
  WH_AFFINE_NUMBER,
  WH_AFFINE_VARIABLE,
  WH_AFFINE_ADD,
  WH_AFFINE_MUL,
  WH_AFFINE_FLOOR_DIV,
  WH_AFFINE_CEIL_DIV,
  WH_AFFINE_MOD,
} wh_affine_kind_t;

typedef struct wh_affine {
  wh_affine_kind_t kind;
  int64_t number;  // Or the variable's position: dimensions come first, and then symbols.
  const struct wh_affine *left;
  const struct wh_affine *right;
} wh_affine_t;

typedef struct {
  size_t variable_count;
  WH_LIST(const wh_affine_t *) results;
} wh_affine_map_t;

// These live until the op ends.
const wh_affine_t *wh_affine_leaf(wh_call_t *call, wh_affine_kind_t kind, int64_t number);
const wh_affine_t *wh_affine_join(wh_call_t *call, wh_affine_kind_t kind, const wh_affine_t *left,
                                  const wh_affine_t *right);
// Reads an `affine_map<...>`, or an `affine_set<...>` as results that are all at least zero inside
// the set. NULL rejects the module.
wh_affine_map_t wh_affine_read(wh_call_t *call, const char *attr);

// `variables` are integer tensors that broadcast against each other.
wh_tensor_t *wh_affine_evaluate(wh_call_t *call, const wh_affine_t *expression,
                                wh_tensors_t variables);
// Likewise, for each result.
wh_tensors_t wh_affine_apply(wh_call_t *call, wh_affine_map_t map, wh_tensors_t variables);
// The results combined by `function`. There must be one at least.
wh_tensor_t *wh_affine_fold(wh_call_t *call, const wh_function_t *function, wh_affine_map_t map,
                            wh_tensors_t variables);

// The rest is for maps of at most WH_MAX_RANK variables.

wh_axes_t wh_affine_variables(const wh_affine_t *expression);

// The value at some point, and what a step in each variable adds to it.
typedef struct {
  int64_t constant;
  int64_t factors[WH_MAX_RANK];
} wh_linear_t;

// Only the `varying` variables leave `point`. False if the expression is not linear in them.
bool wh_affine_as_linear(const wh_affine_t *expression, const int64_t *point, wh_axes_t varying,
                         wh_linear_t *out_linear);

#endif
