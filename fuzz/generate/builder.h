// fuzz/generate/builder.h: a function of tensors as it is being written, in custom syntax.
#ifndef WH_FUZZ_GENERATE_BUILDER_H
#define WH_FUZZ_GENERATE_BUILDER_H

#include "fuzz/generate/program.h"

enum { WH_LARGEST_TENSOR = 1 << 16 };

typedef struct {
  const char *name;  // NULL for one that is only a type so far.
  const wh_element_t *element;
  wh_shape_t shape;                // For the program's own inputs.
  wh_axes_t dynamic;               // The axes whose sizes its type leaves open.
  const char *sizes[WH_MAX_RANK];  // For those, the values that hold them. They may be NULL.
} wh_built_value_t;

typedef WH_LIST(wh_built_value_t) wh_built_values_t;

typedef struct {
  wh_arena_t *arena;
  const wh_swarm_t *swarm;
  wh_dice_t *dice;
  bool is_dynamic;
  bool is_aligned;  // Its sizes fill whole tiles.
  wh_built_values_t arguments;
  wh_strings_t lines;
  wh_strings_t table_ops;  // Those that its motifs have picked from the op table.
} wh_builder_t;

// Goes on from `value`, and replaces it by its result. If that has no name, it is the first motif,
// and starts from any argument with that element type. False if it does not apply.
typedef bool wh_motif_t(wh_builder_t *builder, wh_built_value_t *value);

wh_motif_t wh_motif_contraction, wh_motif_convolution, wh_motif_named, wh_motif_reduction,
    wh_motif_normalization, wh_motif_argmax, wh_motif_elementwise, wh_motif_softmax, wh_motif_pad,
    wh_motif_slice, wh_motif_update, wh_motif_concat, wh_motif_transpose, wh_motif_reshape,
    wh_motif_pack, wh_motif_gather, wh_motif_scatter, wh_motif_loop;

// Writes a line that defines a value, and gives the value's name.
const char *wh_builder_define(wh_builder_t *builder, const char *format, ...) WH_PRINTF(2);
void wh_builder_write(wh_builder_t *builder, const char *format, ...) WH_PRINTF(2);
const char *wh_builder_constant(wh_builder_t *builder, const wh_element_t *element, double number);

// Near the edge of some tile, and at most `greatest`.
int64_t wh_builder_size(wh_builder_t *builder, int64_t greatest);
// The type to sum `element` in: mostly a wider one, if it is narrow.
const wh_element_t *wh_builder_accumulator(wh_builder_t *builder, const wh_element_t *element);
// Gives `value` a name by making it an argument, unless it has one.
void wh_builder_argument(wh_builder_t *builder, wh_built_value_t *value);
// Likewise, with any shape in that range of ranks. False if it has a name, and another rank.
bool wh_builder_start(wh_builder_t *builder, wh_built_value_t *value, size_t least_rank,
                      size_t greatest_rank);
// Each gives it a name. Its dynamic sizes must have theirs.
void wh_builder_empty(wh_builder_t *builder, wh_built_value_t *value);
void wh_builder_fill(wh_builder_t *builder, wh_built_value_t *value, double number);

const char *wh_operand_type(const wh_builder_t *builder, const wh_built_value_t *value);
// A number, or the name of a value that holds it.
const char *wh_operand_size(wh_builder_t *builder, const wh_built_value_t *value, size_t axis);
// Appends to `type` an axis that is just like one of `source`.
void wh_operand_take_axis(wh_builder_t *builder, wh_built_value_t *type,
                          const wh_built_value_t *source, size_t axis);
void wh_operand_add_axis(wh_built_value_t *type, int64_t size);
// Its type, with no name.
wh_built_value_t wh_operand_like(wh_builder_t *builder, const wh_built_value_t *source);
// "f" for a float and else "i", as `arith` ends its ops' names.
const char *wh_element_suffix(const wh_element_t *element);

#endif
