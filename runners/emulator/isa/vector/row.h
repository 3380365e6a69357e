// runners/emulator/isa/vector/row.h: how a vector instruction states its types and its formula.
//
// A formula is about one lane. Its sources are `a`, `b` and `c`, as C numbers of their types: an
// f16 is a float. It may read `in`, and set `flag`. Modifiers and EXEC are no concern of its.
#ifndef WH_RUNNERS_EMULATOR_ISA_VECTOR_ROW_H
#define WH_RUNNERS_EMULATOR_ISA_VECTOR_ROW_H

#include "runners/emulator/isa/numbers.h"
#include "runners/emulator/isa/opcodes.h"

enum {
  WH_ACCUMULATES = 1 << 0,  // The last source is the destination.
  WH_READS_VCC = 1 << 1,    // `flag` starts as the lane's bit of VCC.
  WH_SETS_FLAGS = 1 << 2,   // A second destination gets each lane's `flag`.
  WH_KEEPS_HALF = 1 << 3,   // Even on CDNA, a narrow result leaves the rest of its register.
  // Unless one of these says otherwise, the wave's mode decides whether denormals become zero.
  WH_FLUSHES = 1 << 4,
  WH_KEEPS_DENORMALS = 1 << 5,
  WH_MIXED = 1 << 6,  // op_sel_hi says which sources are f16.
  WH_WRITES_HIGH = 1 << 7,
  WH_SIGNS_IN_NEG = 1 << 8,    // neg_lo becomes `in->immediate`: which sources are signed.
  WH_INDEXES_SOURCE = 1 << 9,  // M0 is added to the register's number.
  WH_INDEXES_RESULT = 1 << 10,
};

typedef struct {
  const uint32_t *sources[3];  // The upper half of a wide one is WH_LANES further on.
  uint32_t immediate;
  uint64_t vcc;
  const wh_chip_t *chip;
} wh_lane_inputs_t;

typedef struct {
  alignas(64) wh_vgpr_t value[2];
  wh_vgpr_t flags;
} wh_lane_outputs_t;

typedef void wh_lane_loop_t(const wh_lane_inputs_t *restrict in, wh_lane_outputs_t *restrict out);

typedef struct {
  wh_operand_type_t result;
  wh_operand_type_t sources[3];
  unsigned traits;
  wh_lane_loop_t *loop;
  wh_lane_loop_t *saturating_loop;  // For `clamp` on integers, or NULL.
  uint32_t immediate;
} wh_vector_row_t;

void wh_vector_decode(wh_decoder_t *decoder, const void *row);

// For each type: the C type, how a lane's `word` and `high` word make one, and its bits.
#define WH_LANE_TYPE(T, type, number, bits)                                                       \
  typedef type wh_lane_##T##_t;                                                                   \
  WH_INLINE type wh_lane_read_##T(const uint32_t *lanes, unsigned lane) {                         \
    uint32_t word = WH_AS_##T == WH_AS_NONE ? 0 : lanes[lane];                                    \
    uint64_t wide = WH_AS_##T < WH_AS_U64 ? word : word | (uint64_t)lanes[WH_LANES + lane] << 32; \
    (void)wide;                                                                                   \
    return (type)(number);                                                                        \
  }                                                                                               \
  WH_INLINE void wh_lane_write_##T(wh_lane_outputs_t *out, unsigned lane, type x) {               \
    (WH_AS_##T == WH_AS_MASK ? out->flags : out->value[0])[lane] = (uint32_t)(bits);              \
    if (WH_AS_##T >= WH_AS_U64) out->value[1][lane] = (uint32_t)((uint64_t)(bits) >> 32);         \
  }

// clang-format off
WH_LANE_TYPE(NONE,   uint32_t, word,                     x)
WH_LANE_TYPE(MASK,   uint32_t, word,                     x)
WH_LANE_TYPE(U8,     uint32_t, word & 0xFF,              x & 0xFF)
WH_LANE_TYPE(U16,    uint32_t, word & 0xFFFF,            x & 0xFFFF)
WH_LANE_TYPE(I16,    int32_t,  wh_extend_sign(word, 16), x & 0xFFFF)
WH_LANE_TYPE(F16,    float,    wh_f16_of(word),          wh_f16_bits(x))
WH_LANE_TYPE(BF16,   float,    wh_bf16_of(word),         wh_bf16_bits(x))
WH_LANE_TYPE(U32,    uint32_t, word,                     x)
WH_LANE_TYPE(I32,    int32_t,  word,                     x)
WH_LANE_TYPE(F32,    float,    wh_f32_of(word),          wh_f32_bits(x))
WH_LANE_TYPE(F16X2,  uint32_t, word,                     x)
WH_LANE_TYPE(BF16X2, uint32_t, word,                     x)
WH_LANE_TYPE(U64,    uint64_t, wide,                     x)
WH_LANE_TYPE(I64,    int64_t,  wide,                     x)
WH_LANE_TYPE(F64,    double,   wh_f64_of(wide),          wh_f64_bits(x))
// clang-format on

#define WH_LANE_LOOP(function, D, A, B, C, traits, ...)                   \
  WH_VECTORIZED static void function(const wh_lane_inputs_t *restrict in, \
                                     wh_lane_outputs_t *restrict out) {   \
    for (unsigned lane = 0; lane < WH_LANES; lane++) {                    \
      wh_lane_##A##_t a = wh_lane_read_##A(in->sources[0], lane);         \
      wh_lane_##B##_t b = wh_lane_read_##B(in->sources[1], lane);         \
      wh_lane_##C##_t c = wh_lane_read_##C(in->sources[2], lane);         \
      uint32_t flag = (traits)&WH_READS_VCC ? in->vcc >> lane & 1 : 0;    \
      (void)a, (void)b, (void)c;                                          \
      wh_lane_write_##D(out, lane, (wh_lane_##D##_t)(__VA_ARGS__));       \
      if ((traits)&WH_SETS_FLAGS) out->flags[lane] = flag;                \
    }                                                                     \
  }

// The name, the types of the result and of the three sources, the traits, and then `loop` onwards.
#define WH_VECTOR_OPCODE(name, D, A, B, C, traits, ...) \
  WH_OPCODE(                                            \
      name, wh_vector_decode,                           \
      &(const wh_vector_row_t){WH_AS_##D, {WH_AS_##A, WH_AS_##B, WH_AS_##C}, traits, __VA_ARGS__})

// The same, with a formula.
#define ROW(name, D, A, B, C, traits, ...)            \
  WH_LANE_LOOP(name, D, A, B, C, traits, __VA_ARGS__) \
  WH_VECTOR_OPCODE(name, D, A, B, C, traits, name)

#define UNARY(name, T, ...) ROW(name, T, T, NONE, NONE, 0, __VA_ARGS__)
#define BINARY(name, T, ...) ROW(name, T, T, T, NONE, 0, __VA_ARGS__)
#define TERNARY(name, T, ...) ROW(name, T, T, T, T, WH_KEEPS_HALF, __VA_ARGS__)
#define CONVERSION(name, D, A, ...) ROW(name, D, A, NONE, NONE, 0, __VA_ARGS__)

// For an integer formula that is exact in 64 bits. It wraps, or with `clamp` it saturates.
#define SATURATING(name, D, A, B, C, traits, ...)                                        \
  WH_LANE_LOOP(name, D, A, B, C, traits, __VA_ARGS__)                                    \
  WH_LANE_LOOP(name##_clamp, D, A, B, C, traits, wh_saturate(__VA_ARGS__, WH_RANGE_##D)) \
  WH_VECTOR_OPCODE(name, D, A, B, C, traits, name, name##_clamp)
#define WH_RANGE_U16 0, UINT16_MAX
#define WH_RANGE_I16 INT16_MIN, INT16_MAX
#define WH_RANGE_U32 0, UINT32_MAX
#define WH_RANGE_I32 INT32_MIN, INT32_MAX

#endif
