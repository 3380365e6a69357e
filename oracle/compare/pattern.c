// oracle/compare/pattern.c: what wrong elements have in common, which often names the bug.
#include <inttypes.h>
#include <math.h>

#include "base/sort.h"
#include "oracle/compare/compare.h"

// Closer than this, two ratios or sorted values are the same.
static const double SAME = 1e-3;

typedef struct {
  wh_arena_t *arena;
  const wh_result_t *right;
  const wh_array_t *got;
  wh_ints_t wrong;  // Positions.
  int64_t total;
} case_t;

static const char *one_value(const case_t *found) {
  double first = wh_array_real(found->got, found->wrong.items[0]);
  for (size_t i = 0; i < found->wrong.count; i++) {
    double value = wh_array_real(found->got, found->wrong.items[i]);
    if (isnan(first) ? !isnan(value) : value != first) return NULL;
  }
  return isnan(first) ? "all NaN"
         : first == 0 ? "all zero"
                      : wh_string_format(found->arena, "all %g", first);
}

static const char *transposed(const case_t *found) {
  wh_shape_t shape = found->got->shape;
  if (shape.rank < 2) return NULL;
  int64_t rows = shape.dims[shape.rank - 2];
  int64_t columns = shape.dims[shape.rank - 1];
  for (int64_t i = 0; i < found->total; i++) {
    int64_t inner = i % (rows * columns);
    if (!wh_result_admits(found->right, i, found->got,
                          i - inner + inner % columns * rows + inner / columns))
      return NULL;
  }
  return "as if transposed";
}

static const char *one_factor(const case_t *found) {
  double first = 0;
  for (size_t i = 0; i < found->wrong.count; i++) {
    double factor = wh_array_real(found->got, found->wrong.items[i]) /
                    wh_result_real(found->right, found->wrong.items[i]);
    if (i == 0) first = factor;
    if (!(fabs(factor - first) <= SAME * fmin(fabs(first), 100 * fabs(first - 1)))) return NULL;
  }
  return fabs(first + 1) < SAME ? "all with the wrong sign"
                                : wh_string_format(found->arena, "all by a factor of %.4g", first);
}

static const char *reordered(const case_t *found) {
  size_t count = found->wrong.count;
  double *got = WH_NEW(found->arena, double, count);
  double *right = WH_NEW(found->arena, double, count);
  for (size_t i = 0; i < count; i++) {
    got[i] = wh_array_real(found->got, found->wrong.items[i]);
    right[i] = wh_result_real(found->right, found->wrong.items[i]);
    if (isnan(got[i] + right[i])) return NULL;
  }
  wh_reals_sort(got, count);
  wh_reals_sort(right, count);
  for (size_t i = 0; i < count; i++) {
    if (fabs(got[i] - right[i]) > SAME * SAME * 10 * fmax(fabs(right[0]), fabs(right[count - 1])))
      return NULL;
  }
  return "the right values in the wrong places";
}

static const char *name_slice(wh_arena_t *arena, const wh_shape_t *shape, size_t axis,
                              int64_t index) {
  const char *which = index == 0 ? "first" : index == shape->dims[axis] - 1 ? "last" : NULL;
  if (which && shape->rank >= 2 && axis + 2 >= shape->rank)
    return wh_string_format(arena, "only in the %s %s", which,
                            axis + 1 == shape->rank ? "column" : "row");
  return wh_string_format(arena, "only at index %" PRId64 " of axis %zu", index, axis);
}

static const char *one_place(const case_t *found) {
  wh_layout_t layout = wh_layout_row_major(found->got->shape);
  for (size_t axis = 0; axis < layout.shape.rank; axis++) {
    int64_t size = layout.shape.dims[axis];
    int64_t least = size;
    int64_t greatest = 0;
    for (size_t i = 0; i < found->wrong.count; i++) {
      int64_t index = found->wrong.items[i] / layout.strides[axis] % size;
      least = WH_MIN(least, index);
      greatest = WH_MAX(greatest, index);
    }
    if (size > 1 && least == greatest) return name_slice(found->arena, &layout.shape, axis, least);
    bool is_whole_tail =
        least > 0 && (int64_t)found->wrong.count == found->total / size * (size - least);
    if (is_whole_tail)
      return wh_string_format(found->arena, "all from index %" PRId64 " of axis %zu on", least,
                              axis);
  }
  return NULL;
}

const char *wh_pattern_find(wh_arena_t *arena, const wh_result_t *right, const wh_array_t *got,
                            const bool *is_wrong) {
  case_t found = {arena, right, got, .total = wh_shape_count(got->shape)};
  for (int64_t i = 0; i < found.total; i++) {
    if (is_wrong[i]) WH_PUSH(arena, found.wrong, i);
  }
  if (found.wrong.count < 2) return NULL;
  const char *(*const finders[])(const case_t *) = {one_value, transposed, reordered, one_factor};
  const char *what = NULL;
  for (size_t i = 0; !what && !got->element->part && i < WH_COUNT_OF(finders); i++)
    what = finders[i](&found);
  const char *where = one_place(&found);
  return what && where ? wh_string_format(arena, "%s, %s", what, where) : what ? what : where;
}
