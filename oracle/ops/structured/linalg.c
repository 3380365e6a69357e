// oracle/ops/structured/linalg.c: linalg's ops, which differ only in where their maps come from.
//
// The generic form spells out every named op's body, casts and zero points included.
#include <ctype.h>
#include <string.h>

#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/reduction/rules.h"
#include "oracle/ops/structured/nest.h"
#include "oracle/ops/structured/rules.h"
#include "oracle/ops/window/rules.h"

static wh_affine_map_t *new_maps(wh_call_t *call, size_t loops) {
  wh_affine_map_t *maps = WH_NEW(call->arena, wh_affine_map_t, call->op->operands.count);
  for (size_t i = 0; i < call->op->operands.count; i++) maps[i].variable_count = loops;
  return maps;
}

// Every operand is a scalar or has an axis for each loop, but the outputs lack `dimensions`.
static wh_affine_map_t *aligned_maps(wh_call_t *call) {
  size_t count = call->op->operands.count;
  size_t loops = 0;
  for (size_t i = 0; i < count; i++) loops = WH_MAX(loops, wh_operand_packed(call, i)->shape.rank);
  wh_axes_t reduced = wh_axes_from(call, "dimensions", loops);
  wh_affine_map_t *maps = new_maps(call, loops);
  for (size_t i = 0; i < count; i++) {
    bool is_output = i + call->op->results.count >= count;
    for (size_t loop = 0; wh_operand_packed(call, i)->shape.rank && loop < loops; loop++) {
      if (is_output && reduced & WH_AXIS(loop)) continue;
      WH_PUSH(call->arena, maps[i].results,
              wh_affine_leaf(call, WH_AFFINE_VARIABLE, (int64_t)loop));
    }
  }
  return maps;
}

// The loop called `name`, which is added to `loops` if it is new.
static const wh_affine_t *loop_named(wh_call_t *call, char *loops, int name) {
  if (!strchr(loops, name)) loops[strlen(loops)] = (char)name;
  return wh_affine_leaf(call, WH_AFFINE_VARIABLE, strchr(loops, name) - loops);
}

// The loop over a window's positions is called by the axis's digit, and the one inside it by this.
static int inside_window(int digit) {
  return 'A' + digit - '0';
}

static const wh_affine_t *window_index(wh_call_t *call, char *loops, int digit, size_t axes) {
  const wh_affine_t *terms[2];
  for (size_t i = 0; i < 2; i++) {
    int64_t step = wh_ints_for_each(call, i ? "dilations" : "strides", axes, 1).items[digit - '0'];
    terms[i] = wh_affine_join(call, WH_AFFINE_MUL,
                              loop_named(call, loops, i ? inside_window(digit) : digit),
                              wh_affine_leaf(call, WH_AFFINE_NUMBER, step));
  }
  return wh_affine_join(call, WH_AFFINE_ADD, terms[0], terms[1]);
}

// The row's letters are the layouts of the two inputs first and of the output last, as the shape
// rules take them. Operands between those are scalars, and so is `?`.
static wh_affine_map_t *lettered_maps(wh_call_t *call) {
  wh_strings_t layouts = wh_strings_split(call->arena, call->row->letters, ",");
  size_t count = call->op->operands.count;
  WH_REQUIRE(call, count >= 3, "has %zu operands", count);
  const char *output = layouts.items[layouts.count - 1];
  char loops[WH_MAX_RANK + 1] = "";
  wh_affine_map_t *maps = new_maps(call, 0);
  size_t axes = 0;
  for (const char *at = output; *at && *at != '?'; at++) {
    axes += isdigit(*at) != 0;
    WH_PUSH(call->arena, maps[count - 1].results, loop_named(call, loops, *at));
  }
  for (const char *at = layouts.items[1]; *at; at++) {
    WH_PUSH(call->arena, maps[1].results,
            loop_named(call, loops, isdigit(*at) ? inside_window(*at) : *at));
  }
  for (const char *at = layouts.items[0]; *at; at++) {
    WH_PUSH(call->arena, maps[0].results,
            isdigit(*at) ? window_index(call, loops, *at, axes) : loop_named(call, loops, *at));
  }
  for (size_t i = 0; i < count; i++) maps[i].variable_count = strlen(loops);
  return maps;
}

static void loop_nest(wh_call_t *call) {
  // The maps and the body say all of this again.
  wh_ignore(call, "iterator_types|strides|dilations|cast|fun|kind");
  if (wh_has(call, WH_NEST_MAPS)) {
    wh_nest_run(call, wh_nest_spelled_maps(call));
  } else {
    bool has_letters = call->row->letters != NULL;
    wh_nest_run(call, has_letters ? lettered_maps(call) : aligned_maps(call));
  }
}

static void loop_index(wh_call_t *call) {
  const wh_call_t *nest = call->caller;
  // The outermost call is the evaluation's own.
  while (nest->caller && !wh_string_starts_with(wh_op_kind(nest->op), "linalg."))
    nest = nest->caller;
  WH_REQUIRE(call, nest->caller, "is in no loop nest");
  const wh_tile_t *tile = nest->tile;
  WH_REQUIRE(call, tile->sizes.rank, "is in a nest of no loops");
  wh_give(call, wh_tile_counter(call, tile, wh_axis_from(call, "dim", tile->sizes.rank, 0)));
}

// clang-format off
static const wh_op_argument_t linalg_copy_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DESTINATION, WH_KIND_TENSOR},
    {"cast", WH_ROLE_OPTION, WH_KIND_STRING, .is_optional = true, .choices = WH_CASTS}, {0}};
static const wh_op_argument_t linalg_fill_arguments[] = {
    {"#0", WH_ROLE_VALUE, WH_KIND_TENSOR}, {"#1", WH_ROLE_DESTINATION, WH_KIND_TENSOR}, {0}};
static const wh_op_argument_t linalg_dot_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DESTINATION, WH_KIND_TENSOR}, {0}};
static const wh_op_argument_t linalg_matmul_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DESTINATION, WH_KIND_TENSOR}, WH_HINT("indexing_maps"),
    {"cast", WH_ROLE_OPTION, WH_KIND_STRING, .is_optional = true, .choices = WH_CASTS}, {0}};
static const wh_op_argument_t linalg_quantized_matmul_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_OTHER_DATA, WH_KIND_TENSOR}, {"#3", WH_ROLE_OTHER_DATA, WH_KIND_TENSOR},
    {"#4", WH_ROLE_DESTINATION, WH_KIND_TENSOR}, {0}};
static const wh_op_argument_t linalg_conv_1d_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_FILTER, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DESTINATION, WH_KIND_TENSOR}, {0}};
static const wh_op_argument_t linalg_conv_1d_ncw_fcw_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_FILTER, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DESTINATION, WH_KIND_TENSOR},
    {"strides", WH_ROLE_STRIDES, WH_KIND_INTS, .is_optional = true},
    {"dilations", WH_ROLE_DILATIONS, WH_KIND_INTS, .is_optional = true}, {0}};
static const wh_op_argument_t linalg_conv_2d_nchw_fchw_q_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_FILTER, WH_KIND_TENSOR},
    {"#2", WH_ROLE_OTHER_DATA, WH_KIND_TENSOR}, {"#3", WH_ROLE_OTHER_DATA, WH_KIND_TENSOR},
    {"#4", WH_ROLE_DESTINATION, WH_KIND_TENSOR},
    {"strides", WH_ROLE_STRIDES, WH_KIND_INTS, .is_optional = true},
    {"dilations", WH_ROLE_DILATIONS, WH_KIND_INTS, .is_optional = true}, {0}};
static const wh_op_argument_t linalg_pooling_ncw_sum_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OTHER_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DESTINATION, WH_KIND_TENSOR},
    {"strides", WH_ROLE_STRIDES, WH_KIND_INTS, .is_optional = true},
    {"dilations", WH_ROLE_DILATIONS, WH_KIND_INTS, .is_optional = true}, {0}};

const wh_op_row_t wh_linalg_ops[] = {
    {"linalg.generic", .kernel = loop_nest, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_generic, .retyping = WH_TYPES_ANY},
    {"linalg.reduce", .kernel = loop_nest, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_reduce, .retyping = WH_TYPES_ANY,
     .arguments = WH_ARGUMENTS({"dimensions", WH_ROLE_AXES})},
    {"linalg.elementwise", .kernel = loop_nest, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_fixed_loops, .retyping = WH_TYPES_ANY},
    {"linalg.fill_rng_2d", WH_EACH(loop_nest), .error_model = WH_COMPOSITE},
    {"linalg.index", .kernel = loop_index, .traits.takes_lanes = true,
     .traits.joins_any_loop = true},

    {"linalg.abs", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY},
    {"linalg.add", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY},
    {"linalg.ceil", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY},
    {"linalg.copy", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNLESS | WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = linalg_copy_arguments},
    {"linalg.div", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY},
    {"linalg.div_unsigned", WH_EACH(loop_nest), .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_ANY},
    {"linalg.elemwise_binary", WH_EACH(loop_nest), .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_ANY},
    {"linalg.elemwise_unary", WH_EACH(loop_nest), .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_ANY},
    {"linalg.erf", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY},
    {"linalg.exp", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY},
    {"linalg.fill", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNLESS | WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = linalg_fill_arguments},
    {"linalg.floor", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY},
    {"linalg.log", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY},
    {"linalg.map", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY},
    {"linalg.max", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY},
    {"linalg.min", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY},
    {"linalg.mul", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY},
    {"linalg.negf", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY},
    {"linalg.powf", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY},
    {"linalg.reciprocal", WH_EACH(loop_nest), .error_model = WH_COMPOSITE,
     .retyping = WH_TYPES_ANY},
    {"linalg.round", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY},
    {"linalg.rsqrt", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY},
    {"linalg.select", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY},
    {"linalg.sqrt", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY},
    {"linalg.square", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY},
    {"linalg.sub", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY,
     .traits.subtracts = true},
    {"linalg.tanh", WH_EACH(loop_nest), .error_model = WH_COMPOSITE, .retyping = WH_TYPES_ANY},

    {"linalg.contract", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_fixed_loops, .retyping = WH_TYPES_ANY},
    {"linalg.dot", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_fixed_loops, .letters = "k,k,?", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = linalg_dot_arguments},
    {"linalg.matvec", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_fixed_loops, .letters = "mk,k,m", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = linalg_dot_arguments},
    {"linalg.vecmat", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_fixed_loops, .letters = "k,kn,n", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = linalg_dot_arguments},
    {"linalg.matmul", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_fixed_loops, .letters = "mk,kn,mn", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = linalg_matmul_arguments},
    {"linalg.matmul_unsigned", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_fixed_loops, .letters = "mk,kn,mn", .retyping = WH_TYPES_ANY},
    {"linalg.matmul_transpose_a", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_fixed_loops, .letters = "km,kn,mn", .retyping = WH_TYPES_ANY},
    {"linalg.matmul_transpose_b", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_fixed_loops, .letters = "mk,nk,mn", .retyping = WH_TYPES_ANY},
    {"linalg.mmt4d", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_fixed_loops, .letters = "mkxz,nkyz,mnxy", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = linalg_dot_arguments},
    {"linalg.batch_matvec", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_fixed_loops, .letters = "bmk,bk,bm", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = linalg_dot_arguments},
    {"linalg.batch_vecmat", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_fixed_loops, .letters = "bk,bkn,bn", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = linalg_dot_arguments},
    {"linalg.batch_matmul", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_fixed_loops, .letters = "bmk,bkn,bmn", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = linalg_matmul_arguments},
    {"linalg.batch_matmul_transpose_a", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_fixed_loops, .letters = "bkm,bkn,bmn", .retyping = WH_TYPES_ANY},
    {"linalg.batch_matmul_transpose_b", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_fixed_loops, .letters = "bmk,bnk,bmn", .retyping = WH_TYPES_ANY},
    {"linalg.batch_mmt4d", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_fixed_loops, .letters = "bmkxz,bnkyz,bmnxy", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = linalg_dot_arguments},
    {"linalg.batch_reduce_matmul", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_fixed_loops, .letters = "bmk,bkn,mn", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = linalg_matmul_arguments},
    {"linalg.scaled_contract", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_fixed_loops},
    {"linalg.quantized_matmul", .kernel = loop_nest, .shape_rule = wh_rule_fixed_loops,
     .letters = "mk,kn,?,?,mn", .elements = WH_OF_SIGNED,
     .arguments = linalg_quantized_matmul_arguments},
    {"linalg.quantized_batch_matmul", .kernel = loop_nest, .shape_rule = wh_rule_fixed_loops,
     .letters = "bmk,bkn,?,?,bmn", .elements = WH_OF_SIGNED,
     .arguments = linalg_quantized_matmul_arguments},

    {"linalg.conv_1d", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "0,0,0", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_arguments},
    {"linalg.conv_1d_ncw_fcw", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "nc0,oc0,no0", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_ncw_fcw_arguments},
    {"linalg.conv_1d_nwc_wcf", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "n0c,0co,n0o", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_ncw_fcw_arguments},
    {"linalg.conv_2d", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "01,01,01", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_arguments},
    {"linalg.conv_2d_nchw_fchw", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "nc01,oc01,no01", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_ncw_fcw_arguments},
    {"linalg.conv_2d_nchw_fchw_q", .kernel = loop_nest, .shape_rule = wh_rule_linalg_window,
     .letters = "nc01,oc01,no01", .elements = WH_OF_SIGNED,
     .arguments = linalg_conv_2d_nchw_fchw_q_arguments},
    {"linalg.conv_2d_ngchw_fgchw", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "ngc01,ogc01,ngo01", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_ncw_fcw_arguments},
    {"linalg.conv_2d_ngchw_gfchw", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "ngc01,goc01,ngo01", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_ncw_fcw_arguments},
    {"linalg.conv_2d_ngchw_gfchw_q", .kernel = loop_nest, .shape_rule = wh_rule_linalg_window,
     .letters = "ngc01,goc01,ngo01", .elements = WH_OF_SIGNED,
     .arguments = linalg_conv_2d_nchw_fchw_q_arguments},
    {"linalg.conv_2d_nhwc_fhwc", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "n01c,o01c,n01o", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_ncw_fcw_arguments},
    {"linalg.conv_2d_nhwc_fhwc_q", .kernel = loop_nest, .shape_rule = wh_rule_linalg_window,
     .letters = "n01c,o01c,n01o", .elements = WH_OF_SIGNED,
     .arguments = linalg_conv_2d_nchw_fchw_q_arguments},
    {"linalg.conv_2d_nhwc_hwcf", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "n01c,01co,n01o", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_ncw_fcw_arguments},
    {"linalg.conv_2d_nhwc_hwcf_q", .kernel = loop_nest, .shape_rule = wh_rule_linalg_window,
     .letters = "n01c,01co,n01o", .elements = WH_OF_SIGNED,
     .arguments = linalg_conv_2d_nchw_fchw_q_arguments},
    {"linalg.conv_2d_nhwgc_gfhwc", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "n01gc,go01c,n01go", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_ncw_fcw_arguments},
    {"linalg.conv_2d_nhwgc_gfhwc_q", .kernel = loop_nest, .shape_rule = wh_rule_linalg_window,
     .letters = "n01gc,go01c,n01go", .elements = WH_OF_SIGNED,
     .arguments = linalg_conv_2d_nchw_fchw_q_arguments},
    {"linalg.conv_3d", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "012,012,012", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_arguments},
    {"linalg.conv_3d_ncdhw_fcdhw", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "nc012,oc012,no012", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_ncw_fcw_arguments},
    {"linalg.conv_3d_ndhwc_dhwcf", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "n012c,012co,n012o", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_ncw_fcw_arguments},
    {"linalg.conv_3d_ndhwc_dhwcf_q", .kernel = loop_nest, .shape_rule = wh_rule_linalg_window,
     .letters = "n012c,012co,n012o", .elements = WH_OF_SIGNED,
     .arguments = linalg_conv_2d_nchw_fchw_q_arguments},
    {"linalg.depthwise_conv_1d_ncw_cw", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "nc0,c0,nc0", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_ncw_fcw_arguments},
    {"linalg.depthwise_conv_1d_nwc_wc", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "n0c,0c,n0c", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_ncw_fcw_arguments},
    {"linalg.depthwise_conv_1d_nwc_wcm", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "n0c,0cm,n0cm", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_ncw_fcw_arguments},
    {"linalg.depthwise_conv_2d_nchw_chw", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "nc01,c01,nc01", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_ncw_fcw_arguments},
    {"linalg.depthwise_conv_2d_nhwc_hwc", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "n01c,01c,n01c", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_ncw_fcw_arguments},
    {"linalg.depthwise_conv_2d_nhwc_hwc_q", .kernel = loop_nest,
     .shape_rule = wh_rule_linalg_window, .letters = "n01c,01c,n01c", .elements = WH_OF_SIGNED,
     .arguments = linalg_conv_2d_nchw_fchw_q_arguments},
    {"linalg.depthwise_conv_2d_nhwc_hwcm", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "n01c,01cm,n01cm", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_ncw_fcw_arguments},
    {"linalg.depthwise_conv_2d_nhwc_hwcm_q", .kernel = loop_nest,
     .shape_rule = wh_rule_linalg_window, .letters = "n01c,01cm,n01cm", .elements = WH_OF_SIGNED,
     .arguments = linalg_conv_2d_nchw_fchw_q_arguments},
    {"linalg.depthwise_conv_3d_ncdhw_cdhw", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "nc012,c012,nc012", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_ncw_fcw_arguments},
    {"linalg.depthwise_conv_3d_ndhwc_dhwc", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "n012c,012c,n012c", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_ncw_fcw_arguments},
    {"linalg.depthwise_conv_3d_ndhwc_dhwcm", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "n012c,012cm,n012cm", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_conv_1d_ncw_fcw_arguments},

    {"linalg.pooling_ncw_sum", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "nc0,0,nc0", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_pooling_ncw_sum_arguments},
    {"linalg.pooling_nwc_sum", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "n0c,0,n0c", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_pooling_ncw_sum_arguments},
    {"linalg.pooling_nchw_sum", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "nc01,01,nc01", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_pooling_ncw_sum_arguments},
    {"linalg.pooling_nhwc_sum", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "n01c,01,n01c", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_pooling_ncw_sum_arguments},
    {"linalg.pooling_ndhwc_sum", .kernel = loop_nest, .error_model = WH_DOT_PRODUCT,
     .shape_rule = wh_rule_linalg_window, .letters = "n012c,012,n012c", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_pooling_ncw_sum_arguments},
    {"linalg.pooling_ncw_max", .kernel = loop_nest, .shape_rule = wh_rule_linalg_window,
     .letters = "nc0,0,nc0", .retyping = WH_TYPES_ANY, .elements = WH_OF_SIGNED | WH_OF_FLOATS,
     .arguments = linalg_pooling_ncw_sum_arguments},
    {"linalg.pooling_nwc_max", .kernel = loop_nest, .shape_rule = wh_rule_linalg_window,
     .letters = "n0c,0,n0c", .retyping = WH_TYPES_ANY, .elements = WH_OF_SIGNED | WH_OF_FLOATS,
     .arguments = linalg_pooling_ncw_sum_arguments},
    {"linalg.pooling_nwc_max_unsigned", .kernel = loop_nest, .shape_rule = wh_rule_linalg_window,
     .letters = "n0c,0,n0c", .retyping = WH_TYPES_ANY, .elements = WH_OF_SIGNED,
     .arguments = linalg_pooling_ncw_sum_arguments},
    {"linalg.pooling_nwc_min", .kernel = loop_nest, .shape_rule = wh_rule_linalg_window,
     .letters = "n0c,0,n0c", .retyping = WH_TYPES_ANY, .elements = WH_OF_SIGNED | WH_OF_FLOATS,
     .arguments = linalg_pooling_ncw_sum_arguments},
    {"linalg.pooling_nwc_min_unsigned", .kernel = loop_nest, .shape_rule = wh_rule_linalg_window,
     .letters = "n0c,0,n0c", .retyping = WH_TYPES_ANY, .elements = WH_OF_SIGNED,
     .arguments = linalg_pooling_ncw_sum_arguments},
    {"linalg.pooling_nchw_max", .kernel = loop_nest, .shape_rule = wh_rule_linalg_window,
     .letters = "nc01,01,nc01", .retyping = WH_TYPES_ANY, .elements = WH_OF_SIGNED | WH_OF_FLOATS,
     .arguments = linalg_pooling_ncw_sum_arguments},
    {"linalg.pooling_nhwc_max", .kernel = loop_nest, .shape_rule = wh_rule_linalg_window,
     .letters = "n01c,01,n01c", .retyping = WH_TYPES_ANY, .elements = WH_OF_SIGNED | WH_OF_FLOATS,
     .arguments = linalg_pooling_ncw_sum_arguments},
    {"linalg.pooling_nhwc_max_unsigned", .kernel = loop_nest, .shape_rule = wh_rule_linalg_window,
     .letters = "n01c,01,n01c", .retyping = WH_TYPES_ANY, .elements = WH_OF_SIGNED,
     .arguments = linalg_pooling_ncw_sum_arguments},
    {"linalg.pooling_nhwc_min", .kernel = loop_nest, .shape_rule = wh_rule_linalg_window,
     .letters = "n01c,01,n01c", .retyping = WH_TYPES_ANY, .elements = WH_OF_SIGNED | WH_OF_FLOATS,
     .arguments = linalg_pooling_ncw_sum_arguments},
    {"linalg.pooling_nhwc_min_unsigned", .kernel = loop_nest, .shape_rule = wh_rule_linalg_window,
     .letters = "n01c,01,n01c", .retyping = WH_TYPES_ANY, .elements = WH_OF_SIGNED,
     .arguments = linalg_pooling_ncw_sum_arguments},
    {"linalg.pooling_ndhwc_max", .kernel = loop_nest, .shape_rule = wh_rule_linalg_window,
     .letters = "n012c,012,n012c", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_pooling_ncw_sum_arguments},
    {"linalg.pooling_ndhwc_min", .kernel = loop_nest, .shape_rule = wh_rule_linalg_window,
     .letters = "n012c,012,n012c", .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNED | WH_OF_FLOATS, .arguments = linalg_pooling_ncw_sum_arguments},
    {0},
};
// clang-format on
