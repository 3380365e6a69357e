// oracle/ops/structured/linalg.c: linalg's ops, which differ only in where their maps come from.
//
// The generic form spells out every named op's body, casts and zero points included.
#include <ctype.h>
#include <string.h>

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

// `detail` has the layouts of the two inputs first and of the output last, as the shape rules take
// them. Operands between those are scalars, and so is `?`.
static wh_affine_map_t *lettered_maps(wh_call_t *call) {
  wh_strings_t layouts = wh_strings_split(call->arena, call->detail, ",");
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
    bool has_letters = call->detail && strchr(call->detail, ',');
    wh_nest_run(call, has_letters ? lettered_maps(call) : aligned_maps(call));
  }
}

static void loop_index(wh_call_t *call) {
  const wh_call_t *nest = call->caller;
  // The outermost call is the evaluation's own.
  while (nest->caller && !wh_string_starts_with(wh_op_kind(nest->op), "linalg."))
    nest = nest->caller;
  WH_REQUIRE(call, nest->caller, "is in no loop nest");
  const wh_tile_t *tile = nest->with;
  WH_REQUIRE(call, tile->sizes.rank, "is in a nest of no loops");
  wh_give(call, wh_tile_counter(call, tile, wh_axis_from(call, "dim", tile->sizes.rank, 0)));
}

// clang-format off
#define NEST(name, rule, types, detail, model) {"linalg." name, rule, types, detail, loop_nest, model}
#define EACH(name) NEST(name, wh_rule_broadcast, WH_TYPES_ANY, NULL, WH_COMPOSITE)
#define PRODUCT(name, letters) NEST(name, wh_rule_fixed_loops, WH_TYPES_ANY, letters, WH_DOT_PRODUCT)
#define WINDOW(name, layouts) NEST(name, wh_rule_linalg_window, WH_TYPES_ANY, layouts, WH_DOT_PRODUCT)
#define WINDOW_AND_Q(name, layouts) \
  WINDOW(name, layouts), NEST(name "_q", wh_rule_linalg_window, WH_TYPES_FIXED, layouts, WH_EXACT)
#define EXTREME(name, layouts) NEST(name, wh_rule_linalg_window, WH_TYPES_ANY, layouts, WH_EXACT)

const wh_op_row_t wh_linalg_ops[] = {
    NEST("generic", wh_rule_generic, WH_TYPES_ANY, NULL, WH_COMPOSITE),
    NEST("reduce", wh_rule_reduce, WH_TYPES_ANY, "dimensions", WH_COMPOSITE),
    NEST("elementwise", wh_rule_fixed_loops, WH_TYPES_ANY, NULL, WH_COMPOSITE),
    NEST("fill_rng_2d", wh_rule_broadcast, WH_TYPES_FIXED, NULL, WH_COMPOSITE),
    {"linalg.index", .kernel = loop_index, .takes_lanes = true},

    EACH("abs"), EACH("add"), EACH("ceil"), EACH("copy"), EACH("div"), EACH("div_unsigned"),
    EACH("elemwise_binary"), EACH("elemwise_unary"), EACH("erf"), EACH("exp"), EACH("fill"),
    EACH("floor"), EACH("log"), EACH("map"), EACH("max"), EACH("min"), EACH("mul"), EACH("negf"),
    EACH("powf"), EACH("reciprocal"), EACH("round"), EACH("rsqrt"), EACH("select"), EACH("sqrt"),
    EACH("square"), EACH("sub"), EACH("tanh"),

    PRODUCT("contract", NULL),
    PRODUCT("dot", "k,k,?"),
    PRODUCT("matvec", "mk,k,m"),
    PRODUCT("vecmat", "k,kn,n"),
    PRODUCT("matmul", "mk,kn,mn"),
    PRODUCT("matmul_unsigned", "mk,kn,mn"),
    PRODUCT("matmul_transpose_a", "km,kn,mn"),
    PRODUCT("matmul_transpose_b", "mk,nk,mn"),
    PRODUCT("mmt4d", "mkxz,nkyz,mnxy"),
    PRODUCT("batch_matvec", "bmk,bk,bm"),
    PRODUCT("batch_vecmat", "bk,bkn,bn"),
    PRODUCT("batch_matmul", "bmk,bkn,bmn"),
    PRODUCT("batch_matmul_transpose_a", "bkm,bkn,bmn"),
    PRODUCT("batch_matmul_transpose_b", "bmk,bnk,bmn"),
    PRODUCT("batch_mmt4d", "bmkxz,bnkyz,bmnxy"),
    PRODUCT("batch_reduce_matmul", "bmk,bkn,mn"),
    NEST("scaled_contract", wh_rule_fixed_loops, WH_TYPES_FIXED, NULL, WH_DOT_PRODUCT),
    NEST("quantized_matmul", wh_rule_fixed_loops, WH_TYPES_FIXED, "mk,kn,?,?,mn", WH_EXACT),
    NEST("quantized_batch_matmul", wh_rule_fixed_loops, WH_TYPES_FIXED, "bmk,bkn,?,?,bmn", WH_EXACT),

    WINDOW("conv_1d", "0,0,0"),
    WINDOW("conv_1d_ncw_fcw", "nc0,oc0,no0"),
    WINDOW("conv_1d_nwc_wcf", "n0c,0co,n0o"),
    WINDOW("conv_2d", "01,01,01"),
    WINDOW_AND_Q("conv_2d_nchw_fchw", "nc01,oc01,no01"),
    WINDOW("conv_2d_ngchw_fgchw", "ngc01,ogc01,ngo01"),
    WINDOW_AND_Q("conv_2d_ngchw_gfchw", "ngc01,goc01,ngo01"),
    WINDOW_AND_Q("conv_2d_nhwc_fhwc", "n01c,o01c,n01o"),
    WINDOW_AND_Q("conv_2d_nhwc_hwcf", "n01c,01co,n01o"),
    WINDOW_AND_Q("conv_2d_nhwgc_gfhwc", "n01gc,go01c,n01go"),
    WINDOW("conv_3d", "012,012,012"),
    WINDOW("conv_3d_ncdhw_fcdhw", "nc012,oc012,no012"),
    WINDOW_AND_Q("conv_3d_ndhwc_dhwcf", "n012c,012co,n012o"),
    WINDOW("depthwise_conv_1d_ncw_cw", "nc0,c0,nc0"),
    WINDOW("depthwise_conv_1d_nwc_wc", "n0c,0c,n0c"),
    WINDOW("depthwise_conv_1d_nwc_wcm", "n0c,0cm,n0cm"),
    WINDOW("depthwise_conv_2d_nchw_chw", "nc01,c01,nc01"),
    WINDOW_AND_Q("depthwise_conv_2d_nhwc_hwc", "n01c,01c,n01c"),
    WINDOW_AND_Q("depthwise_conv_2d_nhwc_hwcm", "n01c,01cm,n01cm"),
    WINDOW("depthwise_conv_3d_ncdhw_cdhw", "nc012,c012,nc012"),
    WINDOW("depthwise_conv_3d_ndhwc_dhwc", "n012c,012c,n012c"),
    WINDOW("depthwise_conv_3d_ndhwc_dhwcm", "n012c,012cm,n012cm"),

    WINDOW("pooling_ncw_sum", "nc0,0,nc0"),
    WINDOW("pooling_nwc_sum", "n0c,0,n0c"),
    WINDOW("pooling_nchw_sum", "nc01,01,nc01"),
    WINDOW("pooling_nhwc_sum", "n01c,01,n01c"),
    WINDOW("pooling_ndhwc_sum", "n012c,012,n012c"),
    EXTREME("pooling_ncw_max", "nc0,0,nc0"),
    EXTREME("pooling_nwc_max", "n0c,0,n0c"),
    EXTREME("pooling_nwc_max_unsigned", "n0c,0,n0c"),
    EXTREME("pooling_nwc_min", "n0c,0,n0c"),
    EXTREME("pooling_nwc_min_unsigned", "n0c,0,n0c"),
    EXTREME("pooling_nchw_max", "nc01,01,nc01"),
    EXTREME("pooling_nhwc_max", "n01c,01,n01c"),
    EXTREME("pooling_nhwc_max_unsigned", "n01c,01,n01c"),
    EXTREME("pooling_nhwc_min", "n01c,01,n01c"),
    EXTREME("pooling_nhwc_min_unsigned", "n01c,01,n01c"),
    EXTREME("pooling_ndhwc_max", "n012c,012,n012c"),
    EXTREME("pooling_ndhwc_min", "n012c,012,n012c"),
    {0},
};
// clang-format on
