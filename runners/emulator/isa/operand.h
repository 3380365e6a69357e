// runners/emulator/isa/operand.h: a register or a constant, and how an instruction reads and writes
// it.
#ifndef WH_RUNNERS_EMULATOR_ISA_OPERAND_H
#define WH_RUNNERS_EMULATOR_ISA_OPERAND_H

#include "runners/emulator/machine/lanes.h"

// What an instruction takes an operand for.
typedef enum {
  WH_AS_NONE,
  WH_AS_MASK,  // A bit for each lane, in scalar registers.
  WH_AS_U8,
  WH_AS_U16,
  WH_AS_I16,
  WH_AS_F16,
  WH_AS_BF16,
  WH_AS_U32,
  WH_AS_I32,
  WH_AS_F32,
  WH_AS_F16X2,
  WH_AS_BF16X2,
  WH_AS_U64,
  WH_AS_I64,
  WH_AS_F64,
} wh_operand_type_t;

WH_INLINE unsigned wh_operand_bits(wh_operand_type_t type) {
  return type >= WH_AS_U64 ? 64 : type >= WH_AS_U32 ? 32 : type >= WH_AS_U16 ? 16 : 8;
}

// `off` is WH_NO_OPERAND. `null` is a constant zero, and what is written to it is lost.
typedef enum { WH_NO_OPERAND, WH_IMMEDIATE, WH_SGPR, WH_VGPR } wh_operand_kind_t;

typedef struct {
  uint64_t bits;  // Of a constant.
  wh_operand_kind_t kind;
  uint16_t index;
  uint8_t count;  // Of registers.
  // The part of the register that is meant, unless `width` is zero.
  uint8_t shift;
  uint8_t width;
  bool extends_sign;
  bool is_absolute;
  bool is_negated;
} wh_operand_t;

// Of a constant or of scalar registers. A missing operand is zero.
WH_INLINE uint64_t wh_operand_read_scalar(const wh_wave_t *wave, const wh_operand_t *operand) {
  if (operand->kind != WH_SGPR) return operand->bits;
  return operand->count > 1 ? wh_wave_pair(wave, operand->index) : wave->s[operand->index];
}

WH_INLINE void wh_operand_set_scalar(wh_wave_t *wave, const wh_operand_t *operand, uint64_t value) {
  if (operand->kind != WH_SGPR) return;
  if (operand->count > 1)
    wh_wave_set_pair(wave, operand->index, value);
  else
    wave->s[operand->index] = (uint32_t)value;
}

// The first 32 bits for each lane: the register itself, or else `spare`.
WH_INLINE const uint32_t *wh_operand_lanes(const wh_wave_t *wave, const wh_operand_t *operand,
                                           uint32_t *spare) {
  if (operand->kind == WH_VGPR) return wave->v[operand->index];
  wh_lanes_fill(spare, (uint32_t)wh_operand_read_scalar(wave, operand));
  return spare;
}

#endif
