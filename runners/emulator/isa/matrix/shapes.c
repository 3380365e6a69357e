// runners/emulator/isa/matrix/shapes.c: the MFMA, SMFMAC and WMMA instructions, and their layouts.
//
// The layouts are those of AMD's ISA manuals and its matrix instruction calculator.
#include "runners/emulator/isa/matrix/product.h"
#include "runners/emulator/isa/opcodes.h"

// The manuals' names. A modifier says what IU8, IU4 and F8F6F4 are.
typedef enum {
  F64,
  F32,
  XF32,
  F16,
  BF16,
  FP8,
  BF8,
  FP6,
  BF6,
  FP4,
  I32,
  I8,
  IU8,
  IU4,
  F8F6F4
} type_t;

typedef struct {
  type_t d;
  unsigned size;
  unsigned depth;
  unsigned blocks;
  type_t a;
  type_t b;
} shape_t;

static wh_item_format_t format_of(const wh_decoder_t *decoder, type_t type) {
  const wh_chip_t *chip = decoder->kernel->object->chip;
  const wh_element_t *const reals[] = {&wh_f64,      &wh_f32,     &wh_f32,   &wh_f16,
                                       &wh_bf16,     chip->fp8,   chip->bf8, &wh_f6e2m3fn,
                                       &wh_f6e3m2fn, &wh_f4e2m1fn};
  const wh_element_t *real = type < I32 ? reals[type] : NULL;
  return (wh_item_format_t){real          ? real->bits
                            : type == I32 ? 32
                            : type == IU4 ? 4
                                          : 8,
                            real, true, type == XF32};
}

static wh_product_t read_product(wh_decoder_t *decoder, shape_t shape, unsigned runs,
                                 bool is_sparse) {
  unsigned items = shape.depth / runs;
  unsigned sums = shape.blocks * shape.size * shape.size / decoder->kernel->lanes;
  wh_product_t product = {
      shape.size,
      runs,
      shape.size * shape.blocks,
      {wh_decoder_vgpr(decoder, 1), format_of(decoder, shape.a), is_sparse ? items / 2 : items},
      {wh_decoder_vgpr(decoder, 2), format_of(decoder, shape.b), items},
      .d = {wh_decoder_vgpr(decoder, 0), format_of(decoder, shape.d), sums},
      .row_count = shape.size * shape.blocks};
  product.c = product.d;
  if (is_sparse)
    product.sparsity = wh_decoder_vgpr(decoder, 3);
  else
    product.c.operand = wh_decoder_operand(decoder, 3,
                                           shape.d == F64    ? WH_AS_F64
                                           : shape.d == F16  ? WH_AS_F16
                                           : shape.d == BF16 ? WH_AS_BF16
                                                             : WH_AS_F32);
  return product;
}

// Four rows of D are in four registers, but in one for f64. The next four take the next lanes.
static uint16_t place_in_mfma(shape_t shape, unsigned block, unsigned row) {
  if (shape.d == F64) return (uint16_t)(row / 4 * WH_LANES + row % 4 * 16 + block * 4);
  unsigned lanes = (block * shape.size + row) / 4 * shape.size;
  return (uint16_t)((lanes / WH_LANES * 4 + row % 4) * WH_LANES + lanes % WH_LANES);
}

// Every 2^`broadcast` neighbouring blocks use the A of the one that `chosen` picks among them.
static wh_product_t read_mfma(wh_decoder_t *decoder, shape_t shape, bool is_sparse,
                              unsigned broadcast, unsigned chosen) {
  wh_product_t product =
      read_product(decoder, shape, WH_LANES / (shape.size * shape.blocks), is_sparse);
  for (unsigned i = 0; i < product.row_count; i++) {
    unsigned block = i / shape.size;
    unsigned a_block =
        ((block >> broadcast << broadcast) + chosen % (1U << broadcast)) % shape.blocks;
    product.rows[i] = (wh_matrix_row_t){(uint8_t)(a_block * shape.size + i % shape.size),
                                        (uint8_t)(block * shape.size),
                                        place_in_mfma(shape, block, i % shape.size)};
  }
  return product;
}

static unsigned take_field(wh_decoder_t *decoder, const char *name) {
  return (unsigned)wh_modifier_number(decoder, name, 0) & 15;
}

static void decode_mfma(wh_decoder_t *decoder, const void *row) {
  const shape_t *shape = row;
  unsigned broadcast = take_field(decoder, "cbsz");
  wh_product_t product = read_mfma(decoder, *shape, false, broadcast, take_field(decoder, "abid"));
  // B's lanes: as they are, from either half, rotated by a quarter, or from one of the quarters.
  unsigned pattern = shape->d == F64 ? 0 : take_field(decoder, "blgp") & 7;
  product.moves_b = pattern;
  for (unsigned lane = 0; pattern && lane < WH_LANES; lane++)
    product.b_lanes[lane] = (uint8_t)(pattern < 3    ? (pattern - 1) * 32 + lane % 32
                                      : pattern == 3 ? (lane + 16) % WH_LANES
                                                     : (pattern - 4) * 16 + lane % 16);
  wh_decoder_finish(decoder, 4);
  WH_EMIT(decoder, shape->d == F64 ? wh_product_run_f64 : wh_product_run, product);
}

// Here the same two fields give the types, and the scaled form has two more operands.
static void decode_f8f6f4(wh_decoder_t *decoder, const void *row) {
  shape_t shape = *(const shape_t *)row;
  shape.a = FP8 + take_field(decoder, "cbsz");
  shape.b = FP8 + take_field(decoder, "blgp");
  if (shape.a > FP4 || shape.b > FP4) return;
  wh_product_t product = read_mfma(decoder, shape, false, 0, 0);
  bool is_scaled = decoder->operand_count > 4;
  uint32_t low = wh_modifier_list(decoder, "op_sel", 1, 0);
  uint32_t high = wh_modifier_list(decoder, "op_sel_hi", 1, 0);
  for (unsigned i = 0; i < 2; i++) {
    wh_wave_matrix_t *matrix = i ? &product.b : &product.a;
    matrix->is_interleaved = matrix->format.bits == 8;
    if (!is_scaled) continue;
    matrix->scale = wh_decoder_operand(decoder, 4 + i, WH_AS_F32);
    // An inline constant is a float, whose exponent is meant.
    matrix->scale.shift =
        (uint8_t)(matrix->scale.kind == WH_IMMEDIATE ? 23
                                                     : 8 * (low >> i & 1) + 16 * (high >> i & 1));
  }
  wh_decoder_finish(decoder, 6);
  WH_EMIT(decoder, wh_product_run, product);
}

// Here they choose among the sets of indices that the register holds.
static void decode_smfmac(wh_decoder_t *decoder, const void *row) {
  wh_product_t product = read_mfma(decoder, *(const shape_t *)row, true, 0, 0);
  unsigned set = take_field(decoder, "abid");
  product.sparsity.shift =
      (uint8_t)(take_field(decoder, "cbsz") & 3 ? 0 : set * 2 * product.a.items % 32);
  wh_decoder_finish(decoder, 4);
  WH_EMIT(decoder, wh_product_run, product);
}

// On RDNA3, each half of the wave has all of A and B, and makes every other row of D. On RDNA4,
// each has half of k, and makes eight rows.
static void decode_wmma(wh_decoder_t *decoder, const void *row) {
  const shape_t *shape = row;
  if (decoder->kernel->lanes != 32) wh_decoder_refuse(decoder, "in a wave of 64");
  bool is_rdna3 = decoder->kernel->object->chip->architecture == WH_RDNA3;
  wh_product_t product = read_product(decoder, *shape, is_rdna3 ? 1 : 2, false);
  for (unsigned i = 0; i < shape->size; i++) {
    unsigned half = 16 * (is_rdna3 ? i % 2 : i / 8);
    unsigned first = is_rdna3 ? half : 0;
    product.rows[i] = (wh_matrix_row_t){(uint8_t)(first + i), (uint8_t)first,
                                        (uint16_t)((is_rdna3 ? i / 2 : i % 8) * WH_LANES + half)};
  }
  product.has_one_per_register = is_rdna3 && product.d.format.bits == 16;
  if (product.has_one_per_register)
    product.d.operand.shift = wh_modifier_list(decoder, "op_sel", 1, 0) & 4 ? 16 : 0;
  if (shape->d == I32) {
    uint32_t signs = wh_modifier_list(decoder, "neg_lo", 1, 0);
    product.a.format.is_signed = signs & 1;
    product.b.format.is_signed = signs & 2;
    product.saturates = wh_modifier_flag(decoder, "clamp");
  }
  wh_decoder_finish(decoder, 4);
  WH_EMIT(decoder, wh_product_run, product);
}

// The name, D's type, its size, the depth k, the number of blocks, and the types of A and B.
#define ROW(decode, name, ...) WH_OPCODE(name, decode, &(const shape_t){__VA_ARGS__})
#define MFMA(name, D, size, depth, blocks, T) ROW(decode_mfma, name, D, size, depth, blocks, T, T)
#define SMFMAC(name, D, size, depth, T) ROW(decode_smfmac, name, D, size, depth, 1, T, T)
#define WMMA(name, D, depth, T) ROW(decode_wmma, name, D, 16, depth, 1, T, T)
#define FP8_FORMS(decode, name, size, depth)                  \
  ROW(decode, name##_fp8_fp8, F32, size, depth, 1, FP8, FP8); \
  ROW(decode, name##_fp8_bf8, F32, size, depth, 1, FP8, BF8); \
  ROW(decode, name##_bf8_fp8, F32, size, depth, 1, BF8, FP8); \
  ROW(decode, name##_bf8_bf8, F32, size, depth, 1, BF8, BF8)
// For one that CDNA2 has under another name.
#define OLD_MFMA(name, cdna2_name, ...) \
  MFMA(name, __VA_ARGS__);              \
  WH_ALIAS(cdna2_name, name)

OLD_MFMA(v_mfma_f64_16x16x4_f64, v_mfma_f64_16x16x4f64, F64, 16, 4, 1, F64);
OLD_MFMA(v_mfma_f64_4x4x4_4b_f64, v_mfma_f64_4x4x4f64, F64, 4, 4, 4, F64);

OLD_MFMA(v_mfma_f32_32x32x1_2b_f32, v_mfma_f32_32x32x1f32, F32, 32, 1, 2, F32);
OLD_MFMA(v_mfma_f32_16x16x1_4b_f32, v_mfma_f32_16x16x1f32, F32, 16, 1, 4, F32);
OLD_MFMA(v_mfma_f32_4x4x1_16b_f32, v_mfma_f32_4x4x1f32, F32, 4, 1, 16, F32);
OLD_MFMA(v_mfma_f32_32x32x2_f32, v_mfma_f32_32x32x2f32, F32, 32, 2, 1, F32);
OLD_MFMA(v_mfma_f32_16x16x4_f32, v_mfma_f32_16x16x4f32, F32, 16, 4, 1, F32);
MFMA(v_mfma_f32_32x32x4_xf32, F32, 32, 4, 1, XF32);
MFMA(v_mfma_f32_16x16x8_xf32, F32, 16, 8, 1, XF32);

OLD_MFMA(v_mfma_f32_32x32x4_2b_f16, v_mfma_f32_32x32x4f16, F32, 32, 4, 2, F16);
OLD_MFMA(v_mfma_f32_16x16x4_4b_f16, v_mfma_f32_16x16x4f16, F32, 16, 4, 4, F16);
OLD_MFMA(v_mfma_f32_4x4x4_16b_f16, v_mfma_f32_4x4x4f16, F32, 4, 4, 16, F16);
OLD_MFMA(v_mfma_f32_32x32x8_f16, v_mfma_f32_32x32x8f16, F32, 32, 8, 1, F16);
OLD_MFMA(v_mfma_f32_16x16x16_f16, v_mfma_f32_16x16x16f16, F32, 16, 16, 1, F16);
MFMA(v_mfma_f32_32x32x16_f16, F32, 32, 16, 1, F16);
MFMA(v_mfma_f32_16x16x32_f16, F32, 16, 32, 1, F16);

MFMA(v_mfma_f32_32x32x2bf16, F32, 32, 2, 2, BF16);
MFMA(v_mfma_f32_16x16x2bf16, F32, 16, 2, 4, BF16);
MFMA(v_mfma_f32_4x4x2bf16, F32, 4, 2, 16, BF16);
MFMA(v_mfma_f32_32x32x4bf16, F32, 32, 4, 1, BF16);
MFMA(v_mfma_f32_16x16x8bf16, F32, 16, 8, 1, BF16);
OLD_MFMA(v_mfma_f32_32x32x4_2b_bf16, v_mfma_f32_32x32x4bf16_1k, F32, 32, 4, 2, BF16);
OLD_MFMA(v_mfma_f32_16x16x4_4b_bf16, v_mfma_f32_16x16x4bf16_1k, F32, 16, 4, 4, BF16);
OLD_MFMA(v_mfma_f32_4x4x4_16b_bf16, v_mfma_f32_4x4x4bf16_1k, F32, 4, 4, 16, BF16);
OLD_MFMA(v_mfma_f32_32x32x8_bf16, v_mfma_f32_32x32x8bf16_1k, F32, 32, 8, 1, BF16);
OLD_MFMA(v_mfma_f32_16x16x16_bf16, v_mfma_f32_16x16x16bf16_1k, F32, 16, 16, 1, BF16);
MFMA(v_mfma_f32_32x32x16_bf16, F32, 32, 16, 1, BF16);
MFMA(v_mfma_f32_16x16x32_bf16, F32, 16, 32, 1, BF16);

OLD_MFMA(v_mfma_i32_32x32x4_2b_i8, v_mfma_i32_32x32x4i8, I32, 32, 4, 2, I8);
OLD_MFMA(v_mfma_i32_16x16x4_4b_i8, v_mfma_i32_16x16x4i8, I32, 16, 4, 4, I8);
OLD_MFMA(v_mfma_i32_4x4x4_16b_i8, v_mfma_i32_4x4x4i8, I32, 4, 4, 16, I8);
MFMA(v_mfma_i32_32x32x8i8, I32, 32, 8, 1, I8);
MFMA(v_mfma_i32_16x16x16i8, I32, 16, 16, 1, I8);
MFMA(v_mfma_i32_32x32x16_i8, I32, 32, 16, 1, I8);
MFMA(v_mfma_i32_16x16x32_i8, I32, 16, 32, 1, I8);
MFMA(v_mfma_i32_32x32x32_i8, I32, 32, 32, 1, I8);
MFMA(v_mfma_i32_16x16x64_i8, I32, 16, 64, 1, I8);

FP8_FORMS(decode_mfma, v_mfma_f32_32x32x16, 32, 16);
FP8_FORMS(decode_mfma, v_mfma_f32_16x16x32, 16, 32);
ROW(decode_f8f6f4, v_mfma_f32_32x32x64_f8f6f4, F32, 32, 64, 1, F8F6F4, F8F6F4);
ROW(decode_f8f6f4, v_mfma_f32_16x16x128_f8f6f4, F32, 16, 128, 1, F8F6F4, F8F6F4);
WH_ALIAS(v_mfma_scale_f32_32x32x64_f8f6f4, v_mfma_f32_32x32x64_f8f6f4);
WH_ALIAS(v_mfma_scale_f32_16x16x128_f8f6f4, v_mfma_f32_16x16x128_f8f6f4);

SMFMAC(v_smfmac_f32_32x32x16_f16, F32, 32, 16, F16);
SMFMAC(v_smfmac_f32_16x16x32_f16, F32, 16, 32, F16);
SMFMAC(v_smfmac_f32_32x32x16_bf16, F32, 32, 16, BF16);
SMFMAC(v_smfmac_f32_16x16x32_bf16, F32, 16, 32, BF16);
SMFMAC(v_smfmac_i32_32x32x32_i8, I32, 32, 32, I8);
SMFMAC(v_smfmac_i32_16x16x64_i8, I32, 16, 64, I8);
FP8_FORMS(decode_smfmac, v_smfmac_f32_32x32x32, 32, 32);
FP8_FORMS(decode_smfmac, v_smfmac_f32_16x16x64, 16, 64);

WMMA(v_wmma_f32_16x16x16_f16, F32, 16, F16);
WMMA(v_wmma_f32_16x16x16_bf16, F32, 16, BF16);
WMMA(v_wmma_f16_16x16x16_f16, F16, 16, F16);
WMMA(v_wmma_bf16_16x16x16_bf16, BF16, 16, BF16);
WMMA(v_wmma_i32_16x16x16_iu8, I32, 16, IU8);
WMMA(v_wmma_i32_16x16x16_iu4, I32, 16, IU4);
WMMA(v_wmma_i32_16x16x32_iu4, I32, 32, IU4);
FP8_FORMS(decode_wmma, v_wmma_f32_16x16x16, 16, 16);
