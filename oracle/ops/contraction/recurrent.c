// oracle/ops/contraction/recurrent.c: ONNX's RNN, GRU and LSTM.
#include "oracle/ops/common/allowances.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/contraction/product.h"
#include "oracle/ops/elementwise/activation.h"
#include "oracle/shapes/site.h"

enum { INPUT, WEIGHTS, RECURRENCE, BIASES, LENGTHS, FIRST_HIDDEN, FIRST_CELL, PEEPHOLES };

typedef struct {
  const char *name;
  double alpha;
  double beta;
} activation_t;

// One direction of the op. Its tensors have a block of `size` numbers for each gate.
typedef struct {
  wh_call_t *call;
  int64_t size;
  const activation_t *activations;
  wh_tensor_t *recurrence;  // [size, gates * size].
  wh_tensor_t *recurrence_bias;
  wh_tensor_t *peepholes;  // May be NULL.
  wh_tensor_t *hidden;     // [batch, size].
  wh_tensor_t *cell;       // Likewise. Only an LSTM changes it.
} layer_t;

typedef struct wh_cell_kind {
  int64_t gates;
  const char *activations;  // The defaults for one direction.
  // `inputs` has been weighted, and has its bias.
  void (*step)(layer_t *layer, wh_tensor_t *inputs);
} cell_kind_t;

static wh_tensor_t *gate(const layer_t *layer, wh_tensor_t *x, int64_t index) {
  return wh_slice(layer->call, x, x->shape.rank - 1, index * layer->size, layer->size, 1);
}

static wh_tensor_t *activate(const layer_t *layer, size_t index, wh_tensor_t *x) {
  wh_call_t *call = layer->call;
  if (wh_has(call, "clip")) {
    double limit = wh_real_from(call, "clip", 0);
    x = wh_min(call, wh_max(call, x, wh_number(call, x, -limit)), wh_number(call, x, limit));
  }
  activation_t activation = layer->activations[index];
  x = wh_activate(call, activation.name, wh_stored(call, x, 2), activation.alpha, activation.beta);
  return wh_stored(call, x, 4);
}

static wh_tensor_t *recur(const layer_t *layer, wh_tensor_t *hidden) {
  wh_call_t *call = layer->call;
  wh_tensor_t *product = wh_stored(call, wh_matmul(call, hidden, layer->recurrence), 4);
  return wh_add(call, product, layer->recurrence_bias);
}

static void plain_step(layer_t *layer, wh_tensor_t *inputs) {
  layer->hidden = activate(layer, 0, wh_add(layer->call, inputs, recur(layer, layer->hidden)));
}

static void gru_step(layer_t *layer, wh_tensor_t *inputs) {
  enum { UPDATE, RESET, CANDIDATE };
  wh_call_t *call = layer->call;
  wh_tensor_t *recurred = recur(layer, layer->hidden);
  wh_tensor_t *sums = wh_add(call, inputs, recurred);
  wh_tensor_t *update = activate(layer, 0, gate(layer, sums, UPDATE));
  wh_tensor_t *reset = activate(layer, 0, gate(layer, sums, RESET));
  wh_tensor_t *memory =
      wh_int_from(call, "linear_before_reset", 0)
          ? wh_mul(call, reset, gate(layer, recurred, CANDIDATE))
          : gate(layer, recur(layer, wh_mul(call, reset, layer->hidden)), CANDIDATE);
  wh_tensor_t *candidate = activate(layer, 1, wh_add(call, gate(layer, inputs, CANDIDATE), memory));
  wh_tensor_t *rest = wh_sub(call, wh_number(call, update, 1), update);
  layer->hidden = wh_add(call, wh_mul(call, rest, candidate), wh_mul(call, update, layer->hidden));
}

static wh_tensor_t *lstm_gate(const layer_t *layer, wh_tensor_t *sums, int64_t index) {
  wh_tensor_t *x = gate(layer, sums, index);
  if (layer->peepholes)
    x = wh_add(layer->call, x,
               wh_mul(layer->call, gate(layer, layer->peepholes, index), layer->cell));
  return activate(layer, 0, x);
}

static void lstm_step(layer_t *layer, wh_tensor_t *inputs) {
  enum { IN, OUT, FORGET, CANDIDATE };
  wh_call_t *call = layer->call;
  wh_tensor_t *sums = wh_add(call, inputs, recur(layer, layer->hidden));
  wh_tensor_t *in = lstm_gate(layer, sums, IN);
  wh_tensor_t *forget = wh_int_from(call, "input_forget", 0)
                            ? wh_sub(call, wh_number(call, in, 1), in)
                            : lstm_gate(layer, sums, FORGET);
  wh_tensor_t *candidate = activate(layer, 1, gate(layer, sums, CANDIDATE));
  layer->cell = wh_add(call, wh_mul(call, forget, layer->cell), wh_mul(call, in, candidate));
  layer->hidden = wh_mul(call, lstm_gate(layer, sums, OUT), activate(layer, 2, layer->cell));
}

static double next_parameter(const wh_tensor_t *list, int64_t *taken) {
  return list && *taken < list->count ? wh_real_at(list, (*taken)++) : NAN;
}

// `count` of them, for one direction after the other.
static const activation_t *read_activations(wh_call_t *call, wh_strings_t defaults, size_t count) {
  wh_strings_t names = wh_attr_items(call, "activations");
  WH_REQUIRE(call, names.count == 0 || names.count >= count, "needs %zu activations", count);
  wh_tensor_t *alphas = wh_tensor_from(call, "activation_alpha");
  wh_tensor_t *betas = wh_tensor_from(call, "activation_beta");
  int64_t alphas_taken = 0;
  int64_t betas_taken = 0;
  activation_t *activations = WH_NEW(call->arena, activation_t, count);
  for (size_t i = 0; i < count; i++) {
    const char *name = names.count ? wh_string_replace(call->arena, names.items[i], "\"", "")
                                   : defaults.items[i % defaults.count];
    size_t parameters = wh_activation_count_parameters(call, name);
    activations[i] =
        (activation_t){name, parameters > 0 ? next_parameter(alphas, &alphas_taken) : NAN,
                       parameters > 1 ? next_parameter(betas, &betas_taken) : NAN};
  }
  return activations;
}

static bool has_batch_first(wh_call_t *call) {
  return wh_int_from(call, "layout", 0);
}

// A direction's part of an operand, which must have that shape. Zeros if the operand is none.
static wh_tensor_t *part_of(wh_call_t *call, size_t position, int64_t direction, wh_shape_t shape) {
  if (!wh_has(call, wh_operand_place(call, position)))
    return wh_tensor_new(call, wh_operand_packed(call, INPUT)->element, shape);
  wh_tensor_t *x = wh_of_rank(call, wh_operand_packed(call, position), shape.rank + 1);
  size_t axis = (position == FIRST_HIDDEN || position == FIRST_CELL) && has_batch_first(call);
  x = wh_item_at(call, x, axis, direction);
  WH_REQUIRE(call, wh_shape_equal(x->shape, shape), "has the wrong shape for operand %zu",
             position);
  return x;
}

// Past the end of its sequence, a batch keeps its state and gives zeros.
static wh_tensor_t *take_step(layer_t *layer, wh_tensor_t *inputs, int64_t time) {
  wh_call_t *call = layer->call;
  layer_t before = *layer;
  const cell_kind_t *kind = call->row->variant.cell;
  kind->step(layer, wh_item_at(call, inputs, 0, time));
  wh_tensor_t *lengths = wh_operand_optional(call, LENGTHS);
  if (!lengths) return layer->hidden;
  wh_tensor_t *is_live = wh_less(call, wh_integer(call, time),
                                 wh_reshape(call, lengths, WH_SHAPE(inputs->shape.dims[1], 1)));
  layer->hidden = wh_select(call, is_live, layer->hidden, before.hidden);
  layer->cell = wh_select(call, is_live, layer->cell, before.cell);
  return wh_select(call, is_live, layer->hidden, wh_number(call, layer->hidden, 0));
}

// Gives the outputs as [time, 1, batch, size], and leaves the last state in `layer`.
static wh_tensor_t *run_layer(layer_t *layer, wh_tensor_t *inputs, bool is_reversed) {
  wh_call_t *call = layer->call;
  int64_t length = inputs->shape.dims[0];
  wh_shape_t shape = WH_SHAPE(length, 1, inputs->shape.dims[1], layer->size);
  if (inputs->count == 0) return wh_tensor_new(call, inputs->element, shape);
  wh_tensors_t outputs = {WH_NEW(call->arena, wh_tensor_t *, (size_t)length), (size_t)length};
  for (int64_t step = 0; step < length; step++) {
    int64_t time = is_reversed ? length - 1 - step : step;
    size_t scope = wh_scope_open(call);
    outputs.items[time] = take_step(layer, inputs, time);
    wh_scope_close(call, scope, WH_TENSORS(outputs.items[time], layer->hidden, layer->cell));
  }
  return wh_reshape(call, wh_concat(call, outputs, 0), shape);
}

// Gives all the steps' weighted inputs, which do not depend on the state.
static wh_tensor_t *prepare_layer(layer_t *layer, wh_tensor_t *x, int64_t direction) {
  wh_call_t *call = layer->call;
  int64_t size = layer->size;
  int64_t width = call->row->variant.cell->gates * size;
  wh_tensor_t *biases = part_of(call, BIASES, direction, WH_SHAPE(2 * width));
  layer->recurrence = wh_unpack(
      call, wh_transposed(call, part_of(call, RECURRENCE, direction, WH_SHAPE(width, size))));
  layer->recurrence_bias = wh_unpack(call, wh_slice(call, biases, 0, width, width, 1));
  if (wh_has(call, "#7"))
    layer->peepholes = part_of(call, PEEPHOLES, direction, WH_SHAPE(3 * size));
  layer->hidden =
      wh_unpack(call, part_of(call, FIRST_HIDDEN, direction, WH_SHAPE(x->shape.dims[1], size)));
  layer->cell = wh_unpack(call, part_of(call, FIRST_CELL, direction, layer->hidden->shape));
  wh_tensor_t *weights = part_of(call, WEIGHTS, direction, WH_SHAPE(width, x->shape.dims[2]));
  return wh_add(call, wh_stored(call, wh_matmul(call, x, wh_transposed(call, weights)), 4),
                wh_slice(call, biases, 0, 0, width, 1));
}

// The directions go side by side, before the batch and the features.
static void give_directions(wh_call_t *call, wh_tensors_t parts) {
  size_t rank = parts.items[0]->shape.rank;
  wh_tensor_t *x = wh_concat(call, parts, rank - 3);
  wh_give(call, has_batch_first(call) ? wh_move_axis(call, x, rank - 2, 0) : x);
}

static void recurrent(wh_call_t *call) {
  enum { FORWARD, REVERSE, BOTH };
  const cell_kind_t *kind = call->row->variant.cell;
  wh_ignore(call, "output_sequence|clip|input_forget|linear_before_reset");
  size_t direction = wh_choice_from(call, "direction", "forward|reverse|bidirectional");
  size_t count = direction == BOTH ? 2 : 1;
  wh_strings_t defaults = wh_strings_split(call->arena, kind->activations, " ");
  const activation_t *activations = read_activations(call, defaults, count * defaults.count);
  int64_t size = wh_size_from_end(call, wh_operand_packed(call, RECURRENCE), 0);
  WH_REQUIRE(call, size <= INT32_MAX && size == wh_int_from(call, "hidden_size", size),
             "has weights that do not fit its hidden_size");
  wh_tensor_t *x = wh_of_rank(call, wh_operand(call, INPUT), 3);
  if (has_batch_first(call)) x = wh_move_axis(call, x, 0, 1);
  wh_tensors_t results[3] = {0};
  for (size_t i = 0; i < count; i++) {
    layer_t layer = {call, size, activations + i * defaults.count};
    wh_tensor_t *inputs = prepare_layer(&layer, x, (int64_t)i);
    WH_PUSH(call->arena, results[0], run_layer(&layer, inputs, direction == REVERSE || i == 1));
    WH_PUSH(call->arena, results[1], wh_unsqueeze(call, layer.hidden, WH_AXIS(0)));
    WH_PUSH(call->arena, results[2], wh_unsqueeze(call, layer.cell, WH_AXIS(0)));
  }
  for (size_t i = 0; i < WH_COUNT_OF(results); i++) give_directions(call, results[i]);
}

// The hidden size is an attribute, and so stays. So does the time, where lengths refer to it.
static void recurrent_rule(wh_site_t *site) {
  const char *letters = wh_site_int(site, "layout", 0)
                            ? "bti,..i,...,?..,?b,?b..,?b..->?bt..,?b..,?b.."
                            : "tbi,..i,...,?..,?b,?.b.,?.b.->?t.b.,?.b.,?.b.";
  if (wh_site_has(site, "#4")) letters = wh_string_replace(site->arena, letters, "t", ".");
  wh_site_tie_letters(site, letters);
}

// clang-format off
const wh_op_row_t wh_recurrent_ops[] = {
    {"onnx.GRU", .kernel = recurrent,
     .variant.cell = &(const cell_kind_t){3, "Sigmoid Tanh", gru_step}, .error_model = WH_COMPOSITE,
     .shape_rule = recurrent_rule, .retyping = WH_TYPES_FLOATS},
    {"onnx.LSTM", .kernel = recurrent,
     .variant.cell = &(const cell_kind_t){4, "Sigmoid Tanh Tanh", lstm_step},
     .error_model = WH_COMPOSITE, .shape_rule = recurrent_rule, .retyping = WH_TYPES_FLOATS},
    {"onnx.RNN", .kernel = recurrent, .variant.cell = &(const cell_kind_t){1, "Tanh", plain_step},
     .error_model = WH_COMPOSITE, .shape_rule = recurrent_rule, .retyping = WH_TYPES_FLOATS},
    {0},
};
// clang-format on
