// oracle/inputs/sizes.c: asks the ops' shape rules first, and then tries one size for all.
#include "oracle/inputs/sizes.h"

#include "oracle/ops/shapes.h"

enum { MOST_FREE_SIZES = 12, MOST_ELEMENTS = 1 << 24 };

// Unequal, so that swapped axes show.
static const int64_t first_sizes[] = {3, 5, 4, 7, 6};
// Windows and strides need room.
static const int64_t later_sizes[] = {8, 32, 1, 2, 128};

// Lets the rules settle the sizes, each free one apart if `size` is zero.
static const wh_module_t *make_static(wh_arena_t *arena, const wh_module_t *module, int64_t size) {
  for (size_t round = 0; round < (size ? 1 : MOST_FREE_SIZES); round++) {
    wh_module_t *trial = wh_module_clone(arena, module);
    wh_variables_t variables = wh_module_variables(trial);
    size_t first = 0;
    while (first < variables.count && variables.items[first].size != WH_DYNAMIC) first++;
    size_t variable = size || first == variables.count ? WH_EVERY_VARIABLE : first;
    if (!wh_module_make_static(trial, variable,
                               size ? size : first_sizes[round % WH_COUNT_OF(first_sizes)]))
      break;
    module = trial;
  }
  return module;
}

// The sizes that the given inputs have where their types leave it open.
static wh_ints_t given_sizes(wh_arena_t *arena, const wh_entry_call_t *call) {
  wh_ints_t sizes = {0};
  for (size_t i = 0; i < call->inputs.count; i++) {
    const wh_shape_t *declared = &call->entry.arguments.items[i].shape;
    for (size_t axis = 0; call->inputs.items[i].element && axis < declared->rank; axis++) {
      if (declared->dims[axis] == WH_DYNAMIC)
        WH_PUSH(arena, sizes, call->inputs.items[i].shape.dims[axis]);
    }
  }
  return sizes;
}

// What is still dynamic in `ports` gets `size`. A model's first axis is mostly its batch, which is
// kept small where the others are large.
static const wh_shape_t *fill_in(wh_arena_t *arena, const wh_entry_call_t *call, wh_ports_t ports,
                                 int64_t size) {
  wh_shape_t *shapes = WH_NEW(arena, wh_shape_t, ports.count);
  for (size_t i = 0; i < ports.count; i++) {
    wh_shape_t *shape = &shapes[i];
    *shape = ports.items[i].shape;
    for (size_t axis = 0; axis < shape->rank; axis++) {
      if (shape->dims[axis] == WH_DYNAMIC) shape->dims[axis] = size;
    }
    const wh_shape_t *declared = &call->entry.arguments.items[i].shape;
    if (wh_shape_count(*shape) > MOST_ELEMENTS && declared->dims[0] == WH_DYNAMIC)
      shape->dims[0] = 1;
    if (call->inputs.items[i].element) *shape = call->inputs.items[i].shape;
  }
  return shapes;
}

static bool has_dynamic_gap(const wh_entry_call_t *call) {
  for (size_t i = 0; i < call->inputs.count; i++) {
    if (!call->inputs.items[i].element && wh_shape_count(call->entry.arguments.items[i].shape) < 0)
      return true;
  }
  return false;
}

const wh_shape_t *wh_sizes_propose(wh_arena_t *arena, const wh_module_t *module,
                                   const wh_entry_call_t *call, size_t proposal) {
  wh_ports_t ports = call->entry.arguments;
  if (!has_dynamic_gap(call)) return proposal ? NULL : fill_in(arena, call, ports, 1);
  wh_ints_t given = given_sizes(arena, call);
  if (proposal < given.count) return fill_in(arena, call, ports, given.items[proposal]);
  proposal -= given.count;
  if (proposal > WH_COUNT_OF(later_sizes)) return NULL;
  int64_t size = proposal ? later_sizes[proposal - 1] : 0;
  wh_entry_t entry;
  wh_error_t ignored;
  if (wh_entry_find(arena, make_static(arena, module, size), call->entry.name, &entry, &ignored) ==
      WH_OK)
    ports = entry.arguments;
  return fill_in(arena, call, ports, size ? size : first_sizes[0]);
}
