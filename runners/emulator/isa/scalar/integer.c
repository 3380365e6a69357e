// runners/emulator/isa/scalar/integer.c: the scalar unit's arithmetic, logic and comparisons.
#include "runners/emulator/isa/numbers.h"
#include "runners/emulator/isa/opcodes.h"

typedef enum {
  KEEPS,    // SCC stays, unless the formula sets it.
  NONZERO,  // SCC says whether the result is not zero.
  TESTS,    // SCC is the formula, and there is no destination.
  // The formula combines the source with EXEC, and goes to EXEC. The destination gets the former
  // EXEC, or the new one.
  SAVES_EXEC,
  WRITES_EXEC,
} effect_t;

// `d` is what the destination holds.
typedef uint64_t formula_t(uint64_t first, uint64_t second, uint64_t d, bool *scc);

typedef struct {
  wh_operand_type_t sources[2];
  effect_t effect;
  formula_t *formula;
} row_t;

typedef struct {
  formula_t *formula;
  effect_t effect;
  wh_operand_t result;
  wh_operand_t sources[2];
} scalar_op_t;

static void run(wh_wave_t *wave, const void *detail) {
  const scalar_op_t *op = detail;
  uint64_t second = wh_operand_read_scalar(wave, &op->sources[1]);
  uint64_t result = op->formula(wh_operand_read_scalar(wave, &op->sources[0]), second,
                                wh_operand_read_scalar(wave, &op->result), &wave->scc);
  if (op->effect != KEEPS) wave->scc = result != 0;
  wh_operand_set_scalar(wave, &op->result, op->effect == SAVES_EXEC ? second : result);
  if (op->effect >= SAVES_EXEC) wh_operand_set_scalar(wave, &op->sources[1], result);
}

static void decode(wh_decoder_t *decoder, const void *data) {
  const row_t *row = data;
  scalar_op_t op = {row->formula, row->effect};
  size_t position = 0;
  if (row->effect != TESTS) op.result = wh_decoder_scalar(decoder, position++, WH_AS_U32);
  op.sources[0] = wh_decoder_scalar(decoder, position++, row->sources[0]);
  if (row->effect >= SAVES_EXEC)
    op.sources[1] =
        (wh_operand_t){0, WH_SGPR, WH_EXEC, (uint8_t)(wh_operand_bits(row->sources[1]) / 32)};
  else if (row->sources[1])
    op.sources[1] = wh_decoder_scalar(decoder, position++, row->sources[1]);
  wh_decoder_finish(decoder, position);
  WH_EMIT(decoder, run, op);
}

typedef uint32_t NONE_t, U32_t;
typedef int32_t I32_t;
typedef uint16_t U16_t;
typedef int16_t I16_t;
typedef uint64_t U64_t;
typedef int64_t I64_t;

// The name, the types of the result and of the sources `a` and `b`, the effect and the formula.
#define ROW(name, D, A, B, effect, ...)                                          \
  static uint64_t name(uint64_t first, uint64_t second, uint64_t d, bool *scc) { \
    A##_t a = (A##_t)first;                                                      \
    B##_t b = (B##_t)second;                                                     \
    (void)b, (void)d, (void)scc;                                                 \
    return (uint64_t)(D##_t)(__VA_ARGS__);                                       \
  }                                                                              \
  WH_OPCODE(name, decode, &(const row_t){{WH_AS_##A, WH_AS_##B}, effect, name})

// For the _b32 and the _b64 form of an instruction.
#define BOTH(name, effect, ...)                        \
  ROW(name##_b32, U32, U32, U32, effect, __VA_ARGS__); \
  ROW(name##_b64, U64, U64, U64, effect, __VA_ARGS__)
#define BOTH_ALIAS(name, other)      \
  WH_ALIAS(name##_b32, other##_b32); \
  WH_ALIAS(name##_b64, other##_b64)

static uint64_t carrying(uint64_t sum, bool *scc) {
  *scc = sum >> 32;
  return sum;
}

static int64_t overflowing(int64_t sum, bool *scc) {
  *scc = sum != (int32_t)sum;
  return sum;
}

ROW(s_add_u32, U32, U32, U32, KEEPS, carrying((uint64_t)a + b, scc));
ROW(s_sub_u32, U32, U32, U32, KEEPS, carrying((uint64_t)a - b, scc));
ROW(s_addc_u32, U32, U32, U32, KEEPS, carrying((uint64_t)a + b + *scc, scc));
ROW(s_subb_u32, U32, U32, U32, KEEPS, carrying((uint64_t)a - b - *scc, scc));
ROW(s_add_i32, I32, I32, I32, KEEPS, overflowing((int64_t)a + b, scc));
ROW(s_sub_i32, I32, I32, I32, KEEPS, overflowing((int64_t)a - b, scc));
ROW(s_addk_i32, I32, I16, NONE, KEEPS, overflowing((int64_t)(int32_t)d + a, scc));
ROW(s_lshl1_add_u32, U32, U32, U32, KEEPS, carrying(((uint64_t)a << 1) + b, scc));
ROW(s_lshl2_add_u32, U32, U32, U32, KEEPS, carrying(((uint64_t)a << 2) + b, scc));
ROW(s_lshl3_add_u32, U32, U32, U32, KEEPS, carrying(((uint64_t)a << 3) + b, scc));
ROW(s_lshl4_add_u32, U32, U32, U32, KEEPS, carrying(((uint64_t)a << 4) + b, scc));
ROW(s_add_nc_u64, U64, U64, U64, KEEPS, a + b);
ROW(s_sub_nc_u64, U64, U64, U64, KEEPS, a - b);
ROW(s_mul_u64, U64, U64, U64, KEEPS, (a * b));
ROW(s_mul_i32, U32, U32, U32, KEEPS, (a * b));
ROW(s_mulk_i32, U32, I16, NONE, KEEPS, (uint64_t)a *d);
ROW(s_mul_hi_u32, U32, U32, U32, KEEPS, ((uint64_t)a * b) >> 32);
ROW(s_mul_hi_i32, I32, I32, I32, KEEPS, ((int64_t)a * b) >> 32);
ROW(s_min_i32, I32, I32, I32, KEEPS, (*scc = a < b) ? a : b);
ROW(s_min_u32, U32, U32, U32, KEEPS, (*scc = a < b) ? a : b);
ROW(s_max_i32, I32, I32, I32, KEEPS, (*scc = a >= b) ? a : b);
ROW(s_max_u32, U32, U32, U32, KEEPS, (*scc = a >= b) ? a : b);
ROW(s_abs_i32, U32, U32, NONE, NONZERO, a >> 31 ? -a : a);
ROW(s_absdiff_i32, U32, U32, U32, NONZERO, (a - b) >> 31 ? b - a : a - b);
WH_ALIAS(s_add_co_u32, s_add_u32);
WH_ALIAS(s_sub_co_u32, s_sub_u32);
WH_ALIAS(s_add_co_i32, s_add_i32);
WH_ALIAS(s_sub_co_i32, s_sub_i32);
WH_ALIAS(s_add_co_ci_u32, s_addc_u32);
WH_ALIAS(s_sub_co_ci_u32, s_subb_u32);
WH_ALIAS(s_addk_co_i32, s_addk_i32);

ROW(s_mov_b32, U32, U32, NONE, KEEPS, a);
ROW(s_mov_b64, U64, U64, NONE, KEEPS, a);
ROW(s_movk_i32, I32, I16, NONE, KEEPS, a);
ROW(s_cmov_b32, U32, U32, NONE, KEEPS, *scc ? a : d);
ROW(s_cmov_b64, U64, U64, NONE, KEEPS, *scc ? a : d);
ROW(s_cmovk_i32, I32, I16, NONE, KEEPS, *scc ? a : (int32_t)d);
BOTH(s_cselect, KEEPS, *scc ? a : b);
ROW(s_sext_i32_i8, I32, U32, NONE, KEEPS, wh_extend_sign(a, 8));
ROW(s_sext_i32_i16, I32, U32, NONE, KEEPS, wh_extend_sign(a, 16));
ROW(s_pack_ll_b32_b16, U32, U32, U32, KEEPS, b << 16 | (a & 0xFFFF));
ROW(s_pack_lh_b32_b16, U32, U32, U32, KEEPS, b >> 16 << 16 | (a & 0xFFFF));
ROW(s_pack_hl_b32_b16, U32, U32, U32, KEEPS, b << 16 | a >> 16);
ROW(s_pack_hh_b32_b16, U32, U32, U32, KEEPS, b >> 16 << 16 | a >> 16);

ROW(s_not_b32, U32, U32, NONE, NONZERO, ~a);
ROW(s_not_b64, U64, U64, NONE, NONZERO, ~a);
BOTH(s_and, NONZERO, (a & b));
BOTH(s_or, NONZERO, a | b);
BOTH(s_xor, NONZERO, a ^ b);
BOTH(s_nand, NONZERO, ~(a &b));
BOTH(s_nor, NONZERO, ~(a | b));
BOTH(s_xnor, NONZERO, ~(a ^ b));
BOTH(s_andn2, NONZERO, a & ~b);
BOTH(s_orn2, NONZERO, a | ~b);
BOTH(s_and_saveexec, SAVES_EXEC, (a & b));
BOTH(s_or_saveexec, SAVES_EXEC, a | b);
BOTH(s_xor_saveexec, SAVES_EXEC, a ^ b);
BOTH(s_nand_saveexec, SAVES_EXEC, ~(a &b));
BOTH(s_nor_saveexec, SAVES_EXEC, ~(a | b));
BOTH(s_xnor_saveexec, SAVES_EXEC, ~(a ^ b));
BOTH(s_andn1_saveexec, SAVES_EXEC, (~a & b));
BOTH(s_andn2_saveexec, SAVES_EXEC, a & ~b);
BOTH(s_orn1_saveexec, SAVES_EXEC, ~a | b);
BOTH(s_orn2_saveexec, SAVES_EXEC, a | ~b);
BOTH(s_andn1_wrexec, WRITES_EXEC, (~a & b));
BOTH(s_andn2_wrexec, WRITES_EXEC, a & ~b);
BOTH_ALIAS(s_and_not1, s_andn2);
BOTH_ALIAS(s_or_not1, s_orn2);
BOTH_ALIAS(s_and_not0_saveexec, s_andn1_saveexec);
BOTH_ALIAS(s_and_not1_saveexec, s_andn2_saveexec);
BOTH_ALIAS(s_or_not0_saveexec, s_orn1_saveexec);
BOTH_ALIAS(s_or_not1_saveexec, s_orn2_saveexec);
BOTH_ALIAS(s_and_not0_wrexec, s_andn1_wrexec);
BOTH_ALIAS(s_and_not1_wrexec, s_andn2_wrexec);

// `control` has the width in bits 16 to 22.
static uint64_t field(uint64_t shifted, uint32_t control, bool is_signed) {
  uint32_t width = control >> 16 & 0x7F;
  if (width == 0 || width >= 64) return width ? shifted : 0;
  uint64_t sign = is_signed ? UINT64_C(1) << (width - 1) : 0;
  return ((shifted & ((UINT64_C(1) << width) - 1)) ^ sign) - sign;
}

static uint64_t double_each_bit(uint32_t bits) {
  uint64_t doubled = 0;
  for (unsigned i = 0; i < 32; i++) doubled |= (uint64_t)(bits >> i & 1) * 3 << 2 * i;
  return doubled;
}

ROW(s_lshl_b32, U32, U32, U32, NONZERO, a << (b & 31));
ROW(s_lshl_b64, U64, U64, U32, NONZERO, a << (b & 63));
ROW(s_lshr_b32, U32, U32, U32, NONZERO, a >> (b & 31));
ROW(s_lshr_b64, U64, U64, U32, NONZERO, a >> (b & 63));
ROW(s_ashr_i32, I32, I32, U32, NONZERO, a >> (b & 31));
ROW(s_ashr_i64, I64, I64, U32, NONZERO, a >> (b & 63));
ROW(s_bfm_b32, U32, U32, U32, KEEPS, ((1U << (a & 31)) - 1) << (b & 31));
ROW(s_bfm_b64, U64, U32, U32, KEEPS, ((UINT64_C(1) << (a & 63)) - 1) << (b & 63));
ROW(s_bfe_u32, U32, U32, U32, NONZERO, field(a >> (b & 31), b, false));
ROW(s_bfe_u64, U64, U64, U32, NONZERO, field(a >> (b & 63), b, false));
ROW(s_bfe_i32, I32, I32, U32, NONZERO, field((uint64_t)(a >> (b & 31)), b, true));
ROW(s_bfe_i64, I64, I64, U32, NONZERO, field((uint64_t)(a >> (b & 63)), b, true));
ROW(s_bitset0_b32, U32, U32, NONE, KEEPS, d & ~(UINT64_C(1) << (a & 31)));
ROW(s_bitset0_b64, U64, U32, NONE, KEEPS, d & ~(UINT64_C(1) << (a & 63)));
ROW(s_bitset1_b32, U32, U32, NONE, KEEPS, d | UINT64_C(1) << (a & 31));
ROW(s_bitset1_b64, U64, U32, NONE, KEEPS, d | UINT64_C(1) << (a & 63));
ROW(s_brev_b32, U32, U32, NONE, KEEPS, wh_reverse_bits(a, 32));
ROW(s_brev_b64, U64, U64, NONE, KEEPS, wh_reverse_bits(a, 64));
ROW(s_bitreplicate_b64_b32, U64, U32, NONE, KEEPS, double_each_bit(a));
ROW(s_bcnt0_i32_b32, I32, U32, NONE, NONZERO, __builtin_popcount(~a));
ROW(s_bcnt0_i32_b64, I32, U64, NONE, NONZERO, __builtin_popcountll(~a));
ROW(s_bcnt1_i32_b32, I32, U32, NONE, NONZERO, __builtin_popcount(a));
ROW(s_bcnt1_i32_b64, I32, U64, NONE, NONZERO, __builtin_popcountll(a));
ROW(s_ff0_i32_b32, I32, U32, NONE, KEEPS, wh_first_one_from_bottom(~a));
ROW(s_ff0_i32_b64, I32, U64, NONE, KEEPS, wh_first_one_from_bottom(~a));
ROW(s_ff1_i32_b32, I32, U32, NONE, KEEPS, wh_first_one_from_bottom(a));
ROW(s_ff1_i32_b64, I32, U64, NONE, KEEPS, wh_first_one_from_bottom(a));
ROW(s_flbit_i32_b32, I32, U32, NONE, KEEPS, wh_first_one_from_top(a, 32));
ROW(s_flbit_i32_b64, I32, U64, NONE, KEEPS, wh_first_one_from_top(a, 64));
ROW(s_flbit_i32, I32, I32, NONE, KEEPS, wh_first_unlike_sign(a, 32));
ROW(s_flbit_i32_i64, I32, I64, NONE, KEEPS, wh_first_unlike_sign(a, 64));
BOTH_ALIAS(s_ctz_i32, s_ff1_i32);
WH_ALIAS(s_clz_i32_u32, s_flbit_i32_b32);
WH_ALIAS(s_clz_i32_u64, s_flbit_i32_b64);
WH_ALIAS(s_cls_i32, s_flbit_i32);
WH_ALIAS(s_cls_i32_i64, s_flbit_i32_i64);

// The s_cmpk forms have a constant of 16 bits.
#define COMPARISON(relation, formula)                          \
  ROW(s_cmp_##relation##_i32, U32, I32, I32, TESTS, formula);  \
  ROW(s_cmp_##relation##_u32, U32, U32, U32, TESTS, formula);  \
  ROW(s_cmpk_##relation##_i32, U32, I32, I16, TESTS, formula); \
  ROW(s_cmpk_##relation##_u32, U32, U32, U16, TESTS, formula)

COMPARISON(eq, a == b);
COMPARISON(lg, a != b);
COMPARISON(lt, a < b);
COMPARISON(le, a <= b);
COMPARISON(gt, a > b);
COMPARISON(ge, a >= b);
ROW(s_cmp_eq_u64, U32, U64, U64, TESTS, a == b);
ROW(s_cmp_lg_u64, U32, U64, U64, TESTS, a != b);
ROW(s_bitcmp0_b32, U32, U32, U32, TESTS, ~a >> (b & 31) & 1);
ROW(s_bitcmp0_b64, U32, U64, U32, TESTS, ~a >> (b & 63) & 1);
ROW(s_bitcmp1_b32, U32, U32, U32, TESTS, a >> (b & 31) & 1);
ROW(s_bitcmp1_b64, U32, U64, U32, TESTS, a >> (b & 63) & 1);
