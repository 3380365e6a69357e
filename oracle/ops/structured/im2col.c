// oracle/ops/structured/im2col.c: `iree_linalg_ext.im2col`, which lays a convolution's windows out
// as the rows of a matrix.
//
// The output's axes are, once `output_perm` is undone, those of the batch, of the windows' places
// ("m"), and of the places within a window ("k").
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"

typedef struct {
  wh_call_t *call;
  wh_shape_t input;
  wh_ints_t batch_axes, window_axes, strides, dilations, kernel;
  wh_ints_t order;        // For each coordinate of "k", which of the input's other axes it is on.
  wh_tensors_t counters;  // For each axis of the output, in the order above.
  wh_tensors_t coordinates;  // Batch, "m" and "k", once they are split.
  size_t next;               // The first operand that has not been read.
} unfolder_t;

static wh_tensor_t *scaled(wh_call_t *call, wh_tensor_t *x, int64_t factor) {
  return wh_mul(call, x, wh_integer(call, factor));
}

// The first size does not count, so a position that is too large gives a coordinate that is.
static void split(unfolder_t *unfolder, wh_tensor_t *position, wh_ints_t sizes) {
  wh_call_t *call = unfolder->call;
  for (size_t i = 0; i < sizes.count; i++) {
    int64_t stride = 1;
    for (size_t j = i + 1; j < sizes.count; j++) stride = wh_size_mul(call, stride, sizes.items[j]);
    wh_tensor_t *coordinate = wh_div(call, position, wh_integer(call, stride));
    position = wh_sub(call, position, scaled(call, coordinate, stride));
    WH_PUSH(call->arena, unfolder->coordinates, coordinate);
  }
}

// Each axis has an offset, and the sizes that it is split into.
static void split_each_axis(unfolder_t *unfolder) {
  wh_call_t *call = unfolder->call;
  wh_ints_t offsets = wh_mixed_ints(call, "static_offsets", &unfolder->next);
  wh_strings_t lists = wh_attr_items(call, "static_output_sizes");
  WH_REQUIRE(call, offsets.count == unfolder->counters.count && lists.count == offsets.count,
             "lacks an offset");
  for (size_t i = 0; i < lists.count; i++) {
    wh_ints_t sizes = wh_ints_of(call, wh_tensor_of_attr(call, lists.items[i]));
    for (size_t j = 0; j < sizes.count; j++) {
      if (sizes.items[j] == INT64_MIN)
        sizes.items[j] = wh_int_of(call, wh_operand(call, unfolder->next++));
    }
    split(unfolder, wh_add(call, unfolder->counters.items[i], wh_integer(call, offsets.items[i])),
          sizes);
  }
}

static wh_tensor_t *join_axes(unfolder_t *unfolder, const char *offsets_place,
                              const char *strides_place, size_t *axis) {
  wh_call_t *call = unfolder->call;
  wh_ints_t offsets = wh_mixed_ints(call, offsets_place, &unfolder->next);
  wh_ints_t strides = wh_mixed_ints(call, strides_place, &unfolder->next);
  WH_REQUIRE(call, *axis + offsets.count <= unfolder->counters.count, "has too many offsets");
  wh_tensor_t *position = wh_integer(call, 0);
  for (size_t i = 0; i < offsets.count; i++) {
    wh_tensor_t *index =
        wh_add(call, unfolder->counters.items[(*axis)++], wh_integer(call, offsets.items[i]));
    position =
        wh_add(call, position, scaled(call, index, i < strides.count ? strides.items[i] : 1));
  }
  return position;
}

static size_t find(wh_ints_t ints, size_t number) {
  size_t i = 0;
  while (i < ints.count && ints.items[i] != (int64_t)number) i++;
  return i;
}

// In older releases, the axes of "m" make one position, as do those of "k", and the sizes that
// these are split into follow from the input's.
static void split_joined_axes(unfolder_t *unfolder) {
  wh_call_t *call = unfolder->call;
  size_t next_axis = unfolder->batch_axes.count;
  wh_tensor_t *m = join_axes(unfolder, "static_m_offset", "static_m_strides", &next_axis);
  wh_tensor_t *k = join_axes(unfolder, "static_k_offset", "static_k_strides", &next_axis);
  for (size_t i = 0; i < unfolder->batch_axes.count; i++)
    WH_PUSH(call->arena, unfolder->coordinates, unfolder->counters.items[i]);
  wh_ints_t places = {0}, extents = {0}, ordered = {0};
  for (size_t i = 0; i < unfolder->window_axes.count; i++) {
    size_t axis = wh_axis_of(call, unfolder->window_axes.items[i], unfolder->input.rank);
    int64_t reach = wh_size_mul(call, wh_size_add(call, unfolder->kernel.items[i], -1),
                                unfolder->dilations.items[i]);
    WH_REQUIRE(call, reach >= 0 && reach < unfolder->input.dims[axis], "has too large a window");
    WH_PUSH(call->arena, places,
            wh_size_div_up(call, unfolder->input.dims[axis] - reach, unfolder->strides.items[i]));
  }
  for (size_t axis = 0; axis < unfolder->input.rank; axis++) {
    size_t window = find(unfolder->window_axes, axis);
    if (find(unfolder->batch_axes, axis) < unfolder->batch_axes.count) continue;
    WH_PUSH(call->arena, extents,
            window < places.count ? unfolder->kernel.items[window] : unfolder->input.dims[axis]);
  }
  WH_REQUIRE(call, extents.count, "has only batch axes");
  for (size_t i = 0; i < unfolder->order.count; i++)
    WH_PUSH(call->arena, ordered,
            extents.items[wh_axis_of(call, unfolder->order.items[i], extents.count)]);
  split(unfolder, m, places);
  split(unfolder, k, ordered);
}

static wh_tensors_t input_indices(unfolder_t *unfolder) {
  wh_call_t *call = unfolder->call;
  size_t batches = unfolder->batch_axes.count, windows = unfolder->window_axes.count;
  wh_tensor_t **coordinates = unfolder->coordinates.items;
  WH_REQUIRE(call, unfolder->coordinates.count == unfolder->input.rank + windows,
             "has sizes that do not fit its input");
  wh_ints_t padding = wh_mixed_ints(call, "static_input_pad_low", &unfolder->next);
  wh_mixed_ints(call, "static_input_pad_high", &unfolder->next);
  wh_tensors_t indices = {0};
  for (size_t axis = 0, other = 0; axis < unfolder->input.rank; axis++) {
    size_t batch = find(unfolder->batch_axes, axis), window = find(unfolder->window_axes, axis);
    size_t k = batch < batches ? 0 : find(unfolder->order, other++);
    WH_REQUIRE(call, k < unfolder->order.count, "has no permutation of its window's axes");
    wh_tensor_t *index = coordinates[batch < batches ? batch : batches + windows + k];
    if (window < windows) {
      index = wh_add(call, scaled(call, index, unfolder->dilations.items[window]),
                     scaled(call, coordinates[batches + window], unfolder->strides.items[window]));
    }
    if (axis < padding.count) index = wh_sub(call, index, wh_integer(call, padding.items[axis]));
    WH_PUSH(call->arena, indices, index);
  }
  return indices;
}

static wh_ints_t permutation_from(wh_call_t *call, const char *place, size_t count) {
  return wh_has(call, place) ? wh_ints_needed(call, place, count)
                             : wh_ints_of(call, wh_iota(call, 1, 0, (int64_t)count));
}

static void im2col(wh_call_t *call) {
  wh_ignore(call, "k_pos");
  wh_tensor_t *input = wh_operand(call, 0);
  wh_shape_t shape = wh_operand_packed(call, 1)->shape;
  unfolder_t unfolder = {call, input->shape, wh_ints_from(call, "batch_pos"),
                         wh_ints_from(call, "m_pos"), .next = 2};
  size_t windows = unfolder.window_axes.count, batches = unfolder.batch_axes.count;
  unfolder.strides = wh_ints_needed(call, "strides", windows);
  unfolder.dilations = wh_ints_needed(call, "dilations", windows);
  unfolder.kernel = wh_mixed_ints(call, "static_kernel_size", &unfolder.next);
  WH_REQUIRE(
      call, unfolder.kernel.count == windows && batches < input->shape.rank && batches < shape.rank,
      "has axes that do not fit its operands");
  unfolder.order = permutation_from(call, "input_k_perm", input->shape.rank - batches);
  wh_tensors_t iotas = wh_iotas(call, shape);
  wh_ints_t output_order = permutation_from(call, "output_perm", shape.rank);
  for (size_t i = 0; i < shape.rank; i++) {
    WH_REQUIRE(call, find(output_order, i) < shape.rank, "has no permutation of its output");
    WH_PUSH(call->arena, unfolder.counters, iotas.items[find(output_order, i)]);
  }
  (wh_has(call, "static_offsets") ? split_each_axis : split_joined_axes)(&unfolder);

  wh_tensor_t *positions = wh_positions(call, input->shape, input_indices(&unfolder));
  wh_ints_t low = wh_mixed_ints(call, "static_output_pad_low", &unfolder.next);
  wh_ints_t high = wh_mixed_ints(call, "static_output_pad_high", &unfolder.next);
  for (size_t i = 0; i < low.count && i < high.count && i < shape.rank; i++) {
    wh_tensor_t *end =
        wh_sub(call, wh_integer(call, shape.dims[i]), wh_integer(call, high.items[i]));
    wh_tensor_t *is_inside =
        wh_and(call, wh_at_most(call, wh_integer(call, low.items[i]), iotas.items[i]),
               wh_less(call, iotas.items[i], end));
    positions = wh_select(call, is_inside, positions, wh_integer(call, -1));
  }
  wh_give(call, wh_take(call, input, wh_broadcast(call, positions, shape),
                        wh_operand_optional(call, unfolder.next)));
}

const wh_op_row_t wh_im2col_ops[] = {
    {"iree_linalg_ext.im2col", .kernel = im2col},
    {0},
};
