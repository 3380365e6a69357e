// runners/emulator/isa/vector/cross_lane.c: instructions that move values between lanes.
#include "runners/emulator/isa/numbers.h"
#include "runners/emulator/isa/opcodes.h"

typedef struct {
  wh_operand_t operands[4];
  uint32_t option;  // op_sel, or an offset.
} lane_op_t;

typedef struct {
  void (*run)(wh_wave_t *wave, const void *detail);
  const char *operands;  // A letter for each: a vector register, a scalar, or either.
} row_t;

static void decode(wh_decoder_t *decoder, const void *data) {
  const row_t *row = data;
  lane_op_t op = {0};
  size_t count = strlen(row->operands);
  for (size_t i = 0; i < count; i++) {
    op.operands[i] = row->operands[i] == 'v'   ? wh_decoder_vgpr(decoder, i)
                     : row->operands[i] == 's' ? wh_decoder_scalar(decoder, i, WH_AS_U32)
                                               : wh_decoder_operand(decoder, i, WH_AS_U32);
  }
  // LLVM spells a swizzle's offset in several ways, so it comes from the encoding.
  if (*decoder->name == 'd')
    op.option = wh_modifier_flag(decoder, "offset") ? decoder->word & 0xFFFF : 0;
  else
    op.option = wh_modifier_list(decoder, "op_sel", 1, 0);
  wh_decoder_finish(decoder, count);
  WH_EMIT(decoder, row->run, op);
}

#define ROW(name, letters, ...)                           \
  static void name(wh_wave_t *wave, const void *detail) { \
    const lane_op_t *op = detail;                         \
    __VA_ARGS__;                                          \
  }                                                       \
  WH_OPCODE(name, decode, &(const row_t){name, letters})
#define VECTOR(position) (wave->v[op->operands[position].index])
#define SCALAR(position) ((uint32_t)wh_operand_read_scalar(wave, &op->operands[position]))
#define LANE_NUMBER(position) (SCALAR(position) % wave->group->kernel->lanes)

ROW(v_readlane_b32, "svs",
    wh_operand_set_scalar(wave, &op->operands[0], VECTOR(1)[LANE_NUMBER(2)]));
ROW(v_writelane_b32, "vss", VECTOR(0)[LANE_NUMBER(2)] = SCALAR(1));
ROW(v_readfirstlane_b32, "sv",
    wh_operand_set_scalar(wave, &op->operands[0],
                          VECTOR(1)[wh_wave_exec(wave) ? wh_first_lane(wh_wave_exec(wave)) : 0]));

static void swap(wh_wave_t *wave, const lane_op_t *op) {
  const wh_operand_t *sides = op->operands;
  uint32_t bits = sides[0].width ? 0xFFFF : UINT32_MAX;
  WH_EACH_LANE(lane, wh_wave_exec(wave)) {
    uint32_t difference =
        (VECTOR(0)[lane] >> sides[0].shift ^ VECTOR(1)[lane] >> sides[1].shift) & bits;
    VECTOR(0)[lane] ^= difference << sides[0].shift;
    VECTOR(1)[lane] ^= difference << sides[1].shift;
  }
}

// Swaps the odd groups of `size` lanes in the first register with the even groups in the second.
static void swap_groups(wh_wave_t *wave, const lane_op_t *op, unsigned size) {
  if (wh_wave_exec(wave) != wave->all_lanes)
    wh_wave_stop(wave, WH_GPU_UNSUPPORTED, "a swap of inactive lanes",
                 "the emulator swaps lanes only when all are active");
  for (unsigned lane = 0; lane < WH_LANES; lane++) {
    if (lane & size) continue;
    uint32_t odd = VECTOR(0)[lane + size];
    VECTOR(0)[lane + size] = VECTOR(1)[lane];
    VECTOR(1)[lane] = odd;
  }
}

ROW(v_swap_b32, "vv", swap(wave, op));
ROW(v_swap_b16, "ee", swap(wave, op));
ROW(v_permlane16_swap_b32, "vv", swap_groups(wave, op, 16));
ROW(v_permlane32_swap_b32, "vv", swap_groups(wave, op, 32));

// What a lane gets whose source is inactive.
typedef enum { UNCHANGED, ITS_VALUE, ZERO } inactive_t;

static void gather(wh_wave_t *wave, uint32_t *result, const uint32_t *source, const uint32_t *from,
                   inactive_t inactive) {
  uint64_t active = wh_wave_exec(wave);
  wh_vgpr_t values = {0};
  WH_EACH_LANE(lane, active) {
    values[lane] = active >> from[lane] & 1 || inactive == ITS_VALUE ? source[from[lane]]
                   : inactive == ZERO                                ? 0
                                                                     : result[lane];
  }
  wh_lanes_merge(result, values, active);
}

// Each lane reads the lane that the formula gives, of the operand at `source`.
#define GATHER(name, letters, source, inactive, ...)                               \
  ROW(name, letters, wh_vgpr_t from;                                               \
      for (uint32_t lane = 0; lane < WH_LANES; lane++) from[lane] = (__VA_ARGS__); \
      gather(wave, VECTOR(0), VECTOR(source), from, inactive))

// Here op_sel means "fetch inactive lanes", and then "bound control".
#define BY_OP_SEL (op->option & 1 ? ITS_VALUE : op->option & 2 ? ZERO : UNCHANGED)
#define SELECTED (SCALAR(2 + lane % 16 / 8) >> lane % 8 * 4 & 15)

GATHER(v_permlane16_b32, "vvss", 1, BY_OP_SEL, (lane & 48) | SELECTED);
GATHER(v_permlanex16_b32, "vvss", 1, BY_OP_SEL, ((lane ^ 16) & 48) | SELECTED);
GATHER(v_permlane16_var_b32, "vvv", 1, BY_OP_SEL, (lane & 48) | (VECTOR(2)[lane] & 15));
GATHER(v_permlanex16_var_b32, "vvv", 1, BY_OP_SEL, ((lane ^ 16) & 48) | (VECTOR(2)[lane] & 15));
GATHER(v_permlane64_b32, "vv", 1, ITS_VALUE, lane ^ (wave->group->kernel->lanes == 64 ? 32 : 0));

// An address is four times a lane's number. On RDNA3 it cannot leave its half of the wave.
static uint32_t addressed_lane(const wh_wave_t *wave, const lane_op_t *op, uint32_t lane) {
  const wh_gpu_kernel_t *kernel = wave->group->kernel;
  uint32_t reach = kernel->object->chip->architecture == WH_RDNA3 ? 32 : kernel->lanes;
  return lane / reach * reach + (VECTOR(1)[lane] + op->option) / 4 % reach;
}

static uint32_t swizzled_lane(uint32_t offset, uint32_t lane) {
  uint32_t kept = offset & 31;
  uint32_t half = lane & 32;
  if (offset >= 0xE000)
    return half | (lane & kept) |
           (uint32_t)wh_reverse_bits(lane & 31, 5) >> __builtin_popcount(kept);
  if (offset >= 0xC000) {
    uint32_t turn = offset >> 5 & 31;
    return half | (lane & kept) | ((offset >> 10 & 1 ? lane - turn : lane + turn) & ~kept & 31);
  }
  if (offset >= 0x8000) return lane / 4 * 4 + (offset >> lane % 4 * 2 & 3);
  return half | ((((lane & kept) | offset >> 5) ^ offset >> 10) & 31);
}

static void scatter(wh_wave_t *wave, const lane_op_t *op) {
  wh_vgpr_t values = {0};
  WH_EACH_LANE(lane, wh_wave_exec(wave))
  values[addressed_lane(wave, op, (uint32_t)lane)] = VECTOR(2)[lane];
  wh_lanes_merge(VECTOR(0), values, wh_wave_exec(wave));
}

GATHER(ds_swizzle_b32, "vv", 1, ZERO, swizzled_lane(op->option, lane));
GATHER(ds_bpermute_b32, "vvv", 2, ZERO, addressed_lane(wave, op, lane));
GATHER(ds_bpermute_fi_b32, "vvv", 2, ITS_VALUE, addressed_lane(wave, op, lane));
ROW(ds_permute_b32, "vvv", scatter(wave, op));
