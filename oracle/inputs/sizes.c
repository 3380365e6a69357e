// oracle/inputs/sizes.c: proposes sizes for a function's dynamic dimensions.
#include "oracle/inputs/sizes.h"

#include <inttypes.h>
#include <math.h>

#include "oracle/compare/allowance.h"
#include "oracle/inputs/values.h"
#include "oracle/shapes/sizer.h"

enum { MOST_ELEMENTS = 1 << 24 };
// For all the values of dynamic type together. A deep module is judged on one set, and not on many.
enum { ELEMENTS_IF_SHALLOW = 1 << 21, ELEMENTS_IF_DEEP = 1 << 25, BYTES_FOR_AN_ELEMENT = 64 };

enum { AXES = 4 };
// From an argument's last dynamic axis to its first, which in a model is the batch. No tile divides
// any of them, so each leaves a partial one. The first row that the module has room for is taken.
static const int64_t large_sizes[][AXES] = {{131, 67, 35, 19}, {67, 35, 5, 3}, {37, 19, 3, 3},
                                            {37, 3, 3, 3},     {19, 3, 3, 3},  {19, 1, 1, 1}};
static const int64_t modest_sizes[AXES] = {19, 3, 1, 1};
// Unequal, so that swapped axes show.
static const int64_t small_sizes[] = {3, 5, 4, 7, 6};
// One for all, where ops have no rule that ties their sizes. Windows and strides need room.
static const int64_t equal_sizes[] = {8, 32, 1, 2, 128};

// What is wanted of the sizes that are still free. With nothing set, they are small.
typedef struct {
  const int64_t *large;  // A row of `large_sizes`.
  int64_t equal;
  bool goes_by_axis;  // Free sizes at one axis of different arguments are equal.
  bool assumes_shapes_stay;
} wish_t;

typedef WH_LIST(wish_t) wishes_t;

typedef struct {
  const wh_value_t *value;
  size_t argument;
  size_t axis;
  size_t from_last;  // Among the argument's dynamic axes.
  int64_t given;     // By an input or by the user. Otherwise WH_DYNAMIC.
} dimension_t;

typedef struct {
  wh_arena_t *arena;
  const wh_entry_call_t *call;
  WH_LIST(dimension_t) dimensions;
  wh_sizer_t *sizer;
} proposer_t;

// Gives how many of them have no size yet.
static size_t list_dimensions(proposer_t *proposer) {
  const wh_entry_call_t *call = proposer->call;
  size_t taken = 0;
  size_t open = 0;
  for (size_t i = 0; i < call->entry.arguments.count; i++) {
    const wh_shape_t *declared = &call->entry.arguments.items[i].shape;
    size_t left = wh_shape_count_dynamic(*declared);
    for (size_t axis = 0; axis < declared->rank; axis++) {
      if (declared->dims[axis] != WH_DYNAMIC) continue;
      int64_t given = wh_call_has_input(call, i)  ? call->inputs.items[i].shape.dims[axis]
                      : taken < call->sizes.count ? call->sizes.items[taken++]
                                                  : WH_DYNAMIC;
      open += given == WH_DYNAMIC;
      const wh_value_t *value = wh_op_body(call->entry.function)->arguments.items[i];
      WH_PUSH(proposer->arena, proposer->dimensions, (dimension_t){value, i, axis, --left, given});
    }
  }
  return open;
}

// What an earlier argument has at the same axis, or WH_DYNAMIC.
static int64_t size_at_axis(const proposer_t *proposer, const wh_shape_t *shapes,
                            const dimension_t *dimension) {
  for (const dimension_t *earlier = proposer->dimensions.items; earlier < dimension; earlier++) {
    if (earlier->axis == dimension->axis) return shapes[earlier->argument].dims[earlier->axis];
  }
  return WH_DYNAMIC;
}

// `chosen` has the free sizes so far.
static int64_t wanted_size(wh_ints_t chosen, const wish_t *wish, const dimension_t *dimension) {
  if (wish->equal) return wish->equal;
  if (!wish->large) return small_sizes[chosen.count % WH_COUNT_OF(small_sizes)];
  int64_t size = wish->large[WH_MIN(dimension->from_last, AXES - 1)];
  for (size_t i = 0; i < WH_MIN(chosen.count, AXES); i++) {
    if (chosen.items[i] == size && size > 1) size += 2;
  }
  return size;
}

// A model's first axis is mostly its batch, which is kept small where the others are large.
static void cap_batches(const proposer_t *proposer, wh_shape_t *shapes) {
  for (size_t i = 0; i < proposer->dimensions.count; i++) {
    const dimension_t *dimension = &proposer->dimensions.items[i];
    wh_shape_t *shape = &shapes[dimension->argument];
    if (dimension->axis == 0 && dimension->given == WH_DYNAMIC && !proposer->call->sizes.count &&
        wh_shape_count(*shape) > MOST_ELEMENTS)
      shape->dims[0] = 1;
  }
}

static wh_shape_t *given_shapes(wh_arena_t *arena, const proposer_t *proposer) {
  const wh_entry_call_t *call = proposer->call;
  wh_shape_t *shapes = WH_NEW(arena, wh_shape_t, call->entry.arguments.count);
  for (size_t i = 0; i < call->entry.arguments.count; i++)
    shapes[i] = wh_call_has_input(call, i) ? call->inputs.items[i].shape
                                           : call->entry.arguments.items[i].shape;
  for (size_t i = 0; i < proposer->dimensions.count; i++) {
    const dimension_t *dimension = &proposer->dimensions.items[i];
    shapes[dimension->argument].dims[dimension->axis] = dimension->given;
  }
  return shapes;
}

static const wh_shape_t *grant(wh_arena_t *arena, const proposer_t *proposer, wish_t wish) {
  wh_sizer_t *sizer = proposer->sizer;
  const dimension_t *first = proposer->dimensions.items, *end = WH_END(proposer->dimensions);
  wh_sizer_restart(sizer);
  for (const dimension_t *each = first; each < end; each++) {
    if (each->given != WH_DYNAMIC) wh_sizer_set(sizer, each->value, each->axis, each->given);
  }
  if (wish.assumes_shapes_stay) wh_sizer_assume_shapes_stay(sizer);
  wh_shape_t *shapes = given_shapes(arena, proposer);
  wh_ints_t chosen = {0};
  for (const dimension_t *each = first; each < end; each++) {
    int64_t *size = &shapes[each->argument].dims[each->axis];
    if (*size == WH_DYNAMIC) *size = wh_sizer_known(sizer, each->value, each->axis);
    if (*size != WH_DYNAMIC) continue;
    int64_t wanted = wish.goes_by_axis ? size_at_axis(proposer, shapes, each) : WH_DYNAMIC;
    if (wanted == WH_DYNAMIC) wanted = wanted_size(chosen, &wish, each);
    *size = wh_sizer_choose(sizer, each->value, each->axis, wanted);
    WH_PUSH(proposer->arena, chosen, *size);
  }
  if (wish.equal) cap_batches(proposer, shapes);
  return shapes;
}

// NULL if the set is to have small sizes. Of a shallow module's sets, one has whole numbers, whose
// long sums are still exact, and one has positive numbers.
static const int64_t *choose_large_sizes(const proposer_t *proposer, const wh_module_t *module,
                                         wh_size_request_t request) {
  bool is_shallow = wh_module_is_shallow(module);
  if (is_shallow && request.set != WH_INPUTS_WHOLE && request.set != WH_INPUTS_POSITIVE)
    return NULL;
  double room = fmin(is_shallow ? ELEMENTS_IF_SHALLOW : ELEMENTS_IF_DEEP,
                     (double)request.bytes / BYTES_FOR_AN_ELEMENT);
  for (size_t row = 0; row < WH_COUNT_OF(large_sizes); row++) {
    grant(proposer->arena, proposer, (wish_t){large_sizes[row]});
    // No rule gives the size after a dynamic reshape, which is mostly that of an argument.
    int64_t open = (int64_t)sqrt((double)(large_sizes[row][0] * large_sizes[row][1]));
    if (wh_sizer_count_elements(proposer->sizer, open) <= room) return large_sizes[row];
  }
  return NULL;
}

static void add_variants(wh_arena_t *arena, wish_t wish, wishes_t *wishes) {
  WH_PUSH(arena, *wishes, wish);
  wish.goes_by_axis = true;
  WH_PUSH(arena, *wishes, wish);
  wish.assumes_shapes_stay = true;
  WH_PUSH(arena, *wishes, wish);
}

static wishes_t list_wishes(const proposer_t *proposer, const wh_module_t *module,
                            wh_size_request_t request) {
  wh_arena_t *arena = proposer->arena;
  wishes_t wishes = {0};
  if (proposer->call->last_size) {
    add_variants(arena, (wish_t){.equal = proposer->call->last_size}, &wishes);
    return wishes;
  }
  const int64_t *large = choose_large_sizes(proposer, module, request);
  if (large) add_variants(arena, (wish_t){large}, &wishes);
  // A table of positions may be too short for those.
  if (large && large[0] > modest_sizes[0])
    WH_PUSH(arena, wishes, (wish_t){modest_sizes, .goes_by_axis = true});
  add_variants(arena, (wish_t){0}, &wishes);
  for (size_t i = 0; i < proposer->dimensions.count; i++) {
    int64_t given = proposer->dimensions.items[i].given;
    if (given > 0) WH_PUSH(arena, wishes, (wish_t){.equal = given});
  }
  for (size_t i = 0; i < WH_COUNT_OF(equal_sizes); i++)
    WH_PUSH(arena, wishes, (wish_t){.equal = equal_sizes[i]});
  return wishes;
}

static bool are_equal(const proposer_t *proposer, const wh_shape_t *a, const wh_shape_t *b) {
  for (size_t i = 0; i < proposer->call->entry.arguments.count; i++) {
    if (!wh_shape_equal(a[i], b[i])) return false;
  }
  return true;
}

// Many wishes come to the same sizes, which are proposed once.
static const wh_shape_t *find_proposal(wh_arena_t *arena, const proposer_t *proposer,
                                       wishes_t wishes, size_t proposal) {
  WH_LIST(const wh_shape_t *) distinct = {0};
  for (size_t i = 0; i < wishes.count; i++) {
    const wh_shape_t *shapes = grant(proposer->arena, proposer, wishes.items[i]);
    size_t same = 0;
    while (same < distinct.count && !are_equal(proposer, distinct.items[same], shapes)) same++;
    if (same < distinct.count) continue;
    if (distinct.count == proposal)
      return wh_arena_copy(arena, shapes, proposer->call->entry.arguments.count, sizeof *shapes);
    WH_PUSH(proposer->arena, distinct, shapes);
  }
  return NULL;
}

const wh_shape_t *wh_sizes_propose(wh_arena_t *arena, const wh_module_t *module,
                                   const wh_entry_call_t *call, wh_size_request_t request,
                                   size_t proposal) {
  proposer_t proposer = {wh_arena_create(), call};
  const wh_shape_t *shapes = NULL;
  if (list_dimensions(&proposer)) {
    proposer.sizer = wh_sizer_create(proposer.arena, module);
    shapes = find_proposal(arena, &proposer, list_wishes(&proposer, module, request), proposal);
  } else if (proposal == 0) {
    shapes = given_shapes(arena, &proposer);
  }
  wh_arena_destroy(proposer.arena);
  return shapes;
}

void wh_sizes_record(wh_arena_t *arena, wh_entry_calls_t given, wh_entry_calls_t drawn,
                     wh_strings_t *sizes) {
  wh_buffer_t text = {.arena = arena};
  for (size_t c = 0; c < drawn.count; c++) {
    const wh_entry_call_t *call = &drawn.items[c];
    for (size_t i = 0; i < call->inputs.count; i++) {
      const wh_shape_t *declared = &call->entry.arguments.items[i].shape;
      for (size_t axis = 0; !wh_call_has_input(&given.items[c], i) && axis < declared->rank;
           axis++) {
        if (declared->dims[axis] == WH_DYNAMIC)
          wh_buffer_format(&text, "%s%" PRId64, text.size ? "," : "",
                           call->inputs.items[i].shape.dims[axis]);
      }
    }
  }
  if (text.size && !wh_strings_contain(*sizes, wh_buffer_string(&text)))
    WH_PUSH(arena, *sizes, wh_buffer_string(&text));
}
