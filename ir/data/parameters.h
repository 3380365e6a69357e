// ir/data/parameters.h: weights outside a module, in `.irpa`, `.safetensors` and `.gguf` files.
#ifndef WH_IR_DATA_PARAMETERS_H
#define WH_IR_DATA_PARAMETERS_H

#include "base/map.h"
#include "ir/data/array.h"
#include "ir/module.h"

// Matches the attribute that names a parameter. The groups are its scope, if any, and its key.
#define WH_NAMED_PARAMETER "#\\w+\\.parameter\\.named<(?:\"([^\"]*)\"::)?\"([^\"]*)\""

// An attribute that names a parameter.
typedef struct {
  wh_attr_t *attr;
  const char *scope;
  const char *key;
  const char *type_text;
  wh_array_t type;  // With no bytes.
} wh_named_parameter_t;

typedef WH_LIST(wh_named_parameter_t) wh_named_parameters_t;

// Those of a known type and shape.
wh_named_parameters_t wh_module_parameters(wh_arena_t *arena, const wh_module_t *module);

// Start one with `{{arena}}`.
typedef struct {
  wh_map_t entries;
  wh_strings_t sources;  // Each as `SCOPE=FILE` or `FILE`.
} wh_parameters_t;

// Maps the file of `SCOPE=FILE`, or of `FILE` for the scope that has no name.
wh_status_t wh_parameters_add(wh_parameters_t *parameters, const char *source, wh_error_t *err);
// Where the path starts in that.
const char *wh_parameters_path(const char *source);

bool wh_parameters_have(const wh_parameters_t *parameters, const char *scope, const char *key);
// Fills in the bytes of an array whose element and shape are set.
wh_status_t wh_parameters_get(const wh_parameters_t *parameters, const char *scope, const char *key,
                              wh_array_t *array, wh_error_t *err);

#endif
