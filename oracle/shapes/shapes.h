// oracle/shapes/shapes.h: changes shapes and element types so that every op keeps its meaning.
//
// The ops' rows tie the dimensions of a committed module together, which leaves a few that can vary
// freely. Whatever an op with no row touches stays as it is.
#ifndef WH_ORACLE_SHAPES_SHAPES_H
#define WH_ORACLE_SHAPES_SHAPES_H

#include "ir/module.h"

// Compilers treat a size of one apart, and it broadcasts, so no size shrinks to it.
enum { WH_LEAST_SIZE = 2 };
#define WH_EVERY_VARIABLE SIZE_MAX

// What to try for a dynamic dimension: a small size, and one that most windows fit in.
static const int64_t wh_static_sizes[] = {8, 128};

typedef struct {
  int64_t size;             // Or WH_DYNAMIC.
  const wh_value_t *value;  // The first that has it, or NULL if it is only a factor of dimensions.
  size_t axis;
} wh_variable_t;

typedef WH_LIST(wh_variable_t) wh_variables_t;

wh_variables_t wh_module_variables(wh_module_t *module);

// These change all that follows from the variable, and commit. If the ops cannot agree on the
// change, or there is none, they return false and the module must be thrown away.

// Shrinks one static variable, or all of them, to `size`.
bool wh_module_resize(wh_module_t *module, size_t variable, int64_t size);
bool wh_module_make_static(wh_module_t *module, size_t variable, int64_t size);
// Removes an axis that runs through several values, such as a batch.
bool wh_module_remove_axis(wh_module_t *module, size_t axis);
size_t wh_module_count_removable_axes(wh_module_t *module);

// The element types for which every op would take wh_type_simplest instead.
wh_strings_t wh_module_unusual_types(wh_module_t *module);
void wh_module_simplify_type(wh_module_t *module, const char *element);

#endif
