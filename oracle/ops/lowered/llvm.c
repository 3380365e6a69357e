// oracle/ops/lowered/llvm.c: the LLVM dialect's arithmetic and calls, by way of the ops that they
// are lowered from.
#include "base/regex.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/lowered/launch.h"
#include "oracle/ops/program/control.h"

#define HINTS                                                                               \
  "fastmathFlags|overflowFlags|isExact|isDisjoint|nonNeg|is_int_min_poison|is_zero_poison|" \
  "loop_annotation|branch_weights"

static void run_as(wh_call_t *call, const wh_op_row_t *row) {
  wh_ignore(call, HINTS);
  call->row = row;
  row->kernel(call);
}

static void like_namesake(wh_call_t *call) {
  run_as(call, wh_op_row_named(call->row->variant.namesake));
}

// The op of `math` that a function of libm's or of ROCm's stands for, or NULL.
static const wh_op_row_t *find_math(wh_call_t *call, const char *callee) {
  wh_match_t match;
  if (!wh_regex_find(wh_regex_of("\\A@(?|__ocml_([a-z0-9]+)_f\\d+|([a-z0-9]+?)f?)\\z"),
                     wh_text_of(callee), &match))
    return NULL;
  const char *name = wh_string_copy(call->arena, match.groups[1]);
  if (wh_string_equal(name, "fmod")) return wh_op_row_named("arith.remf");
  if (wh_string_equal(name, "fabs")) name = "abs";
  const wh_op_row_t *row = wh_op_row_named(wh_string_format(call->arena, "math.%s", name));
  return row ? row : wh_op_row_named(wh_string_format(call->arena, "math.%sf", name));
}

static void call_function(wh_call_t *call) {
  const char *callee = wh_attr_text(call, "callee");
  if (!callee) wh_unsupported(call, "a call through a pointer");
  wh_define(call);
  const wh_op_row_t *math =
      wh_op_body(wh_symbol_resolve(call, callee)) ? NULL : find_math(call, callee);
  if (math) {
    run_as(call, math);
  } else if (wh_string_equal(callee, "@__ockl_get_num_groups")) {
    uint64_t axis = (uint64_t)wh_int_needed(call, "#0");
    wh_give(call,
            wh_integer(call, axis < WH_GRID_RANK ? wh_launch_of(call)->workgroup_count[axis] : 1));
  } else {
    wh_call_function(call, "callee");
  }
}

// The op whose kernel serves follows the row's name.
#define LIKE(op) .kernel = like_namesake, .variant.namesake = (op), .error_model = WH_COMPOSITE

// clang-format off
const wh_op_row_t wh_llvm_ops[] = {
    {"llvm.func", .kernel = wh_define},
    {"llvm.call", .kernel = call_function, .error_model = WH_COMPOSITE},
    {"llvm.br", LIKE("cf.br")},
    {"llvm.cond_br", LIKE("cf.cond_br")},
    {"llvm.mlir.constant", LIKE("arith.constant")},
    {"llvm.intr.assume", .kernel = wh_define},
    {"llvm.intr.lifetime.start", .kernel = wh_define},
    {"llvm.freeze", .kernel = wh_pass_on},

    {"llvm.add", LIKE("arith.addi")},
    {"llvm.sub", LIKE("arith.subi")},
    {"llvm.mul", LIKE("arith.muli")},
    {"llvm.sdiv", LIKE("arith.divsi")},
    {"llvm.udiv", LIKE("arith.divui")},
    {"llvm.srem", LIKE("arith.remsi")},
    {"llvm.urem", LIKE("arith.remui")},
    {"llvm.and", LIKE("arith.andi")},
    {"llvm.or", LIKE("arith.ori")},
    {"llvm.xor", LIKE("arith.xori")},
    {"llvm.shl", LIKE("arith.shli")},
    {"llvm.ashr", LIKE("arith.shrsi")},
    {"llvm.lshr", LIKE("arith.shrui")},
    {"llvm.icmp", LIKE("arith.cmpi")},
    {"llvm.select", LIKE("arith.select")},
    {"llvm.intr.smax", LIKE("arith.maxsi")},
    {"llvm.intr.smin", LIKE("arith.minsi")},
    {"llvm.intr.umax", LIKE("arith.maxui")},
    {"llvm.intr.umin", LIKE("arith.minui")},
    {"llvm.intr.abs", LIKE("math.absi")},
    {"llvm.intr.ctlz", LIKE("math.ctlz")},
    {"llvm.intr.cttz", LIKE("math.cttz")},
    {"llvm.intr.ctpop", LIKE("math.ctpop")},

    {"llvm.fadd", LIKE("arith.addf")},
    {"llvm.fsub", LIKE("arith.subf")},
    {"llvm.fmul", LIKE("arith.mulf")},
    {"llvm.fdiv", LIKE("arith.divf")},
    {"llvm.frem", LIKE("arith.remf")},
    {"llvm.fneg", LIKE("arith.negf")},
    {"llvm.fcmp", LIKE("arith.cmpf")},
    {"llvm.intr.maximum", LIKE("arith.maximumf")},
    {"llvm.intr.minimum", LIKE("arith.minimumf")},
    {"llvm.intr.maxnum", LIKE("arith.maxnumf")},
    {"llvm.intr.minnum", LIKE("arith.minnumf")},
    {"llvm.intr.fma", LIKE("math.fma")},
    {"llvm.intr.fmuladd", LIKE("math.fma")},
    {"vector.fma", LIKE("math.fma")},
    {"llvm.intr.fabs", LIKE("math.absf")},
    {"llvm.intr.copysign", LIKE("math.copysign")},
    {"llvm.intr.ceil", LIKE("math.ceil")},
    {"llvm.intr.floor", LIKE("math.floor")},
    {"llvm.intr.round", LIKE("math.round")},
    {"llvm.intr.roundeven", LIKE("math.roundeven")},
    {"llvm.intr.trunc", LIKE("math.trunc")},
    {"llvm.intr.sqrt", LIKE("math.sqrt")},
    {"llvm.intr.exp", LIKE("math.exp")},
    {"llvm.intr.exp2", LIKE("math.exp2")},
    {"llvm.intr.log", LIKE("math.log")},
    {"llvm.intr.log2", LIKE("math.log2")},
    {"llvm.intr.log10", LIKE("math.log10")},
    {"llvm.intr.pow", LIKE("math.powf")},
    {"llvm.intr.powi", LIKE("math.fpowi")},
    {"llvm.intr.sin", LIKE("math.sin")},
    {"llvm.intr.cos", LIKE("math.cos")},

    {"llvm.sext", LIKE("arith.extsi")},
    {"llvm.zext", LIKE("arith.extui")},
    {"llvm.trunc", LIKE("arith.trunci")},
    {"llvm.fpext", LIKE("arith.extf")},
    {"llvm.fptrunc", LIKE("arith.truncf")},
    {"llvm.sitofp", LIKE("arith.sitofp")},
    {"llvm.uitofp", LIKE("arith.uitofp")},
    {"llvm.fptosi", LIKE("arith.fptosi")},
    {"llvm.fptoui", LIKE("arith.fptoui")},
    {0},
};
// clang-format on
