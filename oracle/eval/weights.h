// oracle/eval/weights.h: a module's constants and parameters, decoded once for every evaluation.
#ifndef WH_ORACLE_EVAL_WEIGHTS_H
#define WH_ORACLE_EVAL_WEIGHTS_H

#include "ir/data/parameters.h"
#include "ir/module.h"

// It serves one module, and those that are cut from it.
typedef struct {
  wh_map_t array_by_attr;
  wh_parameters_t parameters;
} wh_weights_t;

// `sources` are as for wh_parameters_add.
wh_status_t wh_weights_open(wh_arena_t *arena, wh_strings_t sources, wh_weights_t *out_weights,
                            wh_error_t *err);
// Fails as wh_attr_read_array does.
wh_status_t wh_weights_decode(wh_weights_t *weights, const wh_module_t *module, const char *attr,
                              const wh_array_t **out_array, wh_error_t *err);
// Decodes now what would else be decoded on first use. Failures wait until then.
void wh_weights_preload(wh_weights_t *weights, const wh_module_t *module);

#endif
