// runners/emulator/isa/scalar/real.c: floats in scalar registers, which follow the vector unit's
// rows.
#include "runners/emulator/isa/vector/encodings.h"

#define LIKE(name, vector_name) WH_OPCODE(name, wh_uniform_decode, #vector_name)
#define F16_AND_F32(operation)                    \
  LIKE(s_##operation##_f16, v_##operation##_f16); \
  LIKE(s_##operation##_f32, v_##operation##_f32)
#define FUNCTION(operation)                         \
  LIKE(v_s_##operation##_f16, v_##operation##_f16); \
  LIKE(v_s_##operation##_f32, v_##operation##_f32)

F16_AND_F32(add);
F16_AND_F32(sub);
F16_AND_F32(mul);
F16_AND_F32(fmac);
F16_AND_F32(min);
F16_AND_F32(max);
F16_AND_F32(min_num);
F16_AND_F32(max_num);
F16_AND_F32(minimum);
F16_AND_F32(maximum);
F16_AND_F32(floor);
F16_AND_F32(ceil);
F16_AND_F32(trunc);
F16_AND_F32(rndne);
LIKE(s_fmaak_f32, v_fma_f32);
LIKE(s_fmamk_f32, v_fma_f32);

F16_AND_F32(cmp_lt);
F16_AND_F32(cmp_eq);
F16_AND_F32(cmp_le);
F16_AND_F32(cmp_gt);
F16_AND_F32(cmp_lg);
F16_AND_F32(cmp_ge);
F16_AND_F32(cmp_o);
F16_AND_F32(cmp_u);
F16_AND_F32(cmp_nge);
F16_AND_F32(cmp_nlg);
F16_AND_F32(cmp_ngt);
F16_AND_F32(cmp_nle);
F16_AND_F32(cmp_neq);
F16_AND_F32(cmp_nlt);

FUNCTION(exp);
FUNCTION(log);
FUNCTION(rcp);
FUNCTION(rsq);
FUNCTION(sqrt);

LIKE(s_cvt_f32_i32, v_cvt_f32_i32);
LIKE(s_cvt_f32_u32, v_cvt_f32_u32);
LIKE(s_cvt_i32_f32, v_cvt_i32_f32);
LIKE(s_cvt_u32_f32, v_cvt_u32_f32);
LIKE(s_cvt_f16_f32, v_cvt_f16_f32);
LIKE(s_cvt_f32_f16, v_cvt_f32_f16);
LIKE(s_cvt_pk_rtz_f16_f32, v_cvt_pkrtz_f16_f32);
// No vector instruction has this name.
CONVERSION(convert_high_f16, F32, U32, wh_f16_of(a >> 16));
LIKE(s_cvt_hi_f32_f16, convert_high_f16);
