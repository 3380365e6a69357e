// runners/emulator/isa/vector/convert.c: vector conversions among integers and the floats of 16
// bits or more.
#include "runners/emulator/isa/vector/row.h"

// Towards zero. It saturates, and NaN gives zero.
WH_INLINE int64_t to_integer(double number, int64_t least, int64_t most) {
  return isnan(number)             ? 0
         : number <= (double)least ? least
         : number >= (double)most  ? most
                                   : (int64_t)number;
}

WH_INLINE uint32_t pack(int64_t low, int64_t high, unsigned width) {
  uint32_t bits = (1U << width) - 1;
  return ((uint32_t)low & bits) | ((uint32_t)high & bits) << width;
}

WH_INLINE uint32_t f16_towards_zero(float number) {
  uint32_t nearest = wh_f16_bits(number);
  return nearest - (fabsf(wh_f16_of(nearest)) > fabsf(number));
}

CONVERSION(v_cvt_f32_i32, F32, I32, a);
CONVERSION(v_cvt_f32_u32, F32, U32, a);
CONVERSION(v_cvt_f64_i32, F64, I32, a);
CONVERSION(v_cvt_f64_u32, F64, U32, a);
CONVERSION(v_cvt_f16_i16, F16, I16, a);
CONVERSION(v_cvt_f16_u16, F16, U16, a);
CONVERSION(v_cvt_f32_ubyte0, F32, U32, a & 0xFF);
CONVERSION(v_cvt_f32_ubyte1, F32, U32, a >> 8 & 0xFF);
CONVERSION(v_cvt_f32_ubyte2, F32, U32, a >> 16 & 0xFF);
CONVERSION(v_cvt_f32_ubyte3, F32, U32, a >> 24);
CONVERSION(v_cvt_off_f32_i4, F32, U32, wh_extend_sign(a, 4) / 16.0);

CONVERSION(v_cvt_i32_f32, I32, F32, to_integer(a, WH_RANGE_I32));
CONVERSION(v_cvt_u32_f32, U32, F32, to_integer(a, WH_RANGE_U32));
CONVERSION(v_cvt_i32_f64, I32, F64, to_integer(a, WH_RANGE_I32));
CONVERSION(v_cvt_u32_f64, U32, F64, to_integer(a, WH_RANGE_U32));
CONVERSION(v_cvt_i16_f16, I16, F16, to_integer(a, WH_RANGE_I16));
CONVERSION(v_cvt_u16_f16, U16, F16, to_integer(a, WH_RANGE_U16));
CONVERSION(v_cvt_flr_i32_f32, I32, F32, to_integer(floorf(a), WH_RANGE_I32));
CONVERSION(v_cvt_rpi_i32_f32, I32, F32, to_integer(floor(a + 0.5), WH_RANGE_I32));
WH_ALIAS(v_cvt_floor_i32_f32, v_cvt_flr_i32_f32);
WH_ALIAS(v_cvt_nearest_i32_f32, v_cvt_rpi_i32_f32);

CONVERSION(v_cvt_f16_f32, F16, F32, a);
CONVERSION(v_cvt_f32_f16, F32, F16, a);
CONVERSION(v_cvt_f32_bf16, F32, BF16, a);
CONVERSION(v_cvt_f32_f64, F32, F64, a);
CONVERSION(v_cvt_f64_f32, F64, F32, a);
CONVERSION(v_cvt_i32_i16, I32, I16, a);
CONVERSION(v_cvt_u32_u16, U32, U16, a);

// It moves bits, so it has a loop for integers, though its constants and modifiers are a float's.
WH_LANE_LOOP(pack_halves, U32, U16, U16, NONE, 0, a | b << 16)
WH_VECTOR_OPCODE(v_pack_b32_f16, U32, F16, F16, NONE, 0, pack_halves);
ROW(v_cvt_pk_f16_f32, U32, F32, F32, NONE, 0, pack(wh_f16_bits(a), wh_f16_bits(b), 16));
ROW(v_cvt_pk_bf16_f32, U32, F32, F32, NONE, 0, pack(wh_bf16_bits(a), wh_bf16_bits(b), 16));
ROW(v_cvt_pkrtz_f16_f32, U32, F32, F32, NONE, 0,
    pack(f16_towards_zero(a), f16_towards_zero(b), 16));
WH_ALIAS(v_cvt_pk_rtz_f16_f32, v_cvt_pkrtz_f16_f32);
ROW(v_cvt_pk_i16_f32, U32, F32, F32, NONE, 0,
    pack(to_integer(a, WH_RANGE_I16), to_integer(b, WH_RANGE_I16), 16));
ROW(v_cvt_pk_u16_f32, U32, F32, F32, NONE, 0,
    pack(to_integer(a, WH_RANGE_U16), to_integer(b, WH_RANGE_U16), 16));
ROW(v_cvt_pk_i16_i32, U32, I32, I32, NONE, 0,
    pack(wh_saturate(a, WH_RANGE_I16), wh_saturate(b, WH_RANGE_I16), 16));
ROW(v_cvt_pk_u16_u32, U32, U32, U32, NONE, 0,
    pack(wh_saturate(a, WH_RANGE_U16), wh_saturate(b, WH_RANGE_U16), 16));
CONVERSION(v_sat_pk_u8_i16, U16, I32,
           pack(wh_saturate((int16_t)a, 0, 255), wh_saturate(a >> 16, 0, 255), 8));
ROW(v_ashr_pk_i8_i32, U16, I32, I32, U32, WH_KEEPS_HALF,
    pack(wh_saturate(a >> (c & 31), -128, 127), wh_saturate(b >> (c & 31), -128, 127), 8));
ROW(v_ashr_pk_u8_i32, U16, I32, I32, U32, WH_KEEPS_HALF,
    pack(wh_saturate(a >> (c & 31), 0, 255), wh_saturate(b >> (c & 31), 0, 255), 8));
