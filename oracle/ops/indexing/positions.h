// oracle/ops/indexing/positions.h: turns each dialect's indices into row-major positions.
//
// A gather takes from those positions and its scatter writes to them, so the two share these.
#ifndef WH_ORACLE_OPS_INDEXING_POSITIONS_H
#define WH_ORACLE_OPS_INDEXING_POSITIONS_H

#include "oracle/eval/kernel.h"

// A fresh copy in i64. Rejects all but integers.
wh_tensor_t *wh_index_copy(wh_call_t *call, wh_tensor_t *indices);
// Likewise, and a negative index counts back from `size`.
wh_tensor_t *wh_index_wrap(wh_call_t *call, wh_tensor_t *indices, int64_t size);
// The indices of the elements that are not zero, one row each. They decide the program's course.
wh_tensor_t *wh_nonzero(wh_call_t *call, wh_tensor_t *x);

// Each element of `indices` stands for its own index, but for its value along `axis`.
wh_tensor_t *wh_element_positions(wh_call_t *call, wh_shape_t shape, size_t axis,
                                  wh_tensor_t *indices);

typedef enum { WH_STARTS_AS_GIVEN, WH_STARTS_WRAP, WH_STARTS_CLAMP } wh_starts_t;

// A window of the indexed tensor for each vector of indices, as in StableHLO's gather.
typedef struct {
  wh_shape_t indexed;
  wh_tensor_t *indices;  // Its last axis holds the vectors, and the others are the batch.
  wh_ints_t start_axes;  // The indexed axis for each number of a vector.
  wh_starts_t starts;
  wh_shape_t sizes;       // Of a window, along every indexed axis.
  wh_axes_t collapsed;    // The indexed axes that the positions lack.
  wh_axes_t window_axes;  // Where the positions have the others. The rest are the batch.
  // Pairs of an indexed axis, which is collapsed, and the batch axis that runs along it.
  wh_ints_t paired_axes;
  wh_ints_t paired_batch_axes;
} wh_windows_t;

wh_tensor_t *wh_window_positions(wh_call_t *call, const wh_windows_t *windows);
// Windows that are whole along the axes that no index picks, which follow the batch. The first
// `paired` axes of both tensors run together.
wh_windows_t wh_whole_slices(wh_call_t *call, wh_shape_t indexed, wh_tensor_t *indices,
                             wh_ints_t start_axes, size_t paired);
// `count` axes from `first` on.
wh_ints_t wh_axis_range(wh_call_t *call, size_t first, size_t count);

#endif
