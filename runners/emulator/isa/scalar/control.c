// runners/emulator/isa/scalar/control.c: branches, calls, barriers, and the registers that steer a
// wave.
#include "runners/emulator/isa/opcodes.h"
#include "runners/emulator/isa/program.h"

enum { MODE_REGISTER = 1 };

typedef struct {
  void (*run)(wh_wave_t *wave, const void *detail);
  // How many operands are read from the text. Any others are taken from `word`.
  size_t operand_count;
  bool is_branch;
} row_t;

typedef struct {
  wh_operand_t operands[2];
  uint32_t word;
} control_t;

static void decode(wh_decoder_t *decoder, const void *data) {
  const row_t *row = data;
  control_t control = {.word = decoder->word};
  // What the text calls hwreg(...) or gpr_idx(...) is simpler to take from the encoding.
  size_t position = decoder->operand_count && wh_string_starts_with(decoder->operands[0], "hwreg");
  for (size_t i = 0; i < row->operand_count; i++)
    control.operands[i] = wh_decoder_scalar(decoder, position + i, WH_AS_U32);
  wh_decoder_finish(decoder, decoder->operand_count);
  decoder->is_branch = row->is_branch;
  WH_EMIT(decoder, row->run, control);
}

#define DEFINE(name, operand_count, is_branch, ...)                       \
  static void name(wh_wave_t *wave, const void *detail) {                 \
    const wh_operand_t *operands = ((const control_t *)detail)->operands; \
    uint32_t word = ((const control_t *)detail)->word;                    \
    (void)operands, (void)word;                                           \
    __VA_ARGS__;                                                          \
  }                                                                       \
  WH_OPCODE(name, decode, &(const row_t){name, operand_count, is_branch})
#define ROW(name, operand_count, ...) DEFINE(name, operand_count, false, __VA_ARGS__)
#define BRANCH(name, condition) \
  DEFINE(name, 0, true, if (condition) wave->next = wave->current->target)

BRANCH(s_branch, true);
BRANCH(s_cbranch_scc0, !wave->scc);
BRANCH(s_cbranch_scc1, wave->scc);
BRANCH(s_cbranch_vccz, !(wh_wave_pair(wave, WH_VCC) & wave->all_lanes));
BRANCH(s_cbranch_vccnz, wh_wave_pair(wave, WH_VCC) & wave->all_lanes);
BRANCH(s_cbranch_execz, !wh_wave_exec(wave));
BRANCH(s_cbranch_execnz, wh_wave_exec(wave));

static uint64_t image_address(const wh_wave_t *wave) {
  return (uintptr_t)wave->group->kernel->object->elf.image;
}

static void save_return_address(wh_wave_t *wave, const wh_operand_t *operand) {
  wh_operand_set_scalar(wave, operand,
                        image_address(wave) + wave->current->address + wave->current->size);
}

static void jump(wh_wave_t *wave, const wh_operand_t *operand) {
  wave->next = wh_gpu_program_at(wave->group->program,
                                 wh_operand_read_scalar(wave, operand) - image_address(wave));
  if (!wave->next) wh_run_off_the_end(wave, NULL);
}

ROW(s_getpc_b64, 1, save_return_address(wave, &operands[0]));
ROW(s_setpc_b64, 1, jump(wave, &operands[0]));
ROW(s_swappc_b64, 2, jump(wave, &operands[1]), save_return_address(wave, &operands[0]));
ROW(s_endpgm, 0, wave->state = WH_WAVE_ENDED);
ROW(s_code_end, 0, wh_run_off_the_end(wave, NULL));
ROW(s_trap, 0,
    wh_wave_stop(wave, WH_GPU_FAULT, "a trap", "a trap: wave %u ends the program", wave->number));
ROW(s_barrier, 0, wave->state = WH_WAVE_WAITS);
WH_ALIAS(s_barrier_wait, s_barrier);

static void set_mode_bits(wh_wave_t *wave, uint32_t bits, unsigned offset, uint64_t value) {
  wh_wave_set_mode(wave, (wave->mode & ~(bits << offset)) | ((uint32_t)value & bits) << offset);
}

// The low half of the word has a register's number, and the offset and the size of a field in it.
static uint32_t mode_field(wh_wave_t *wave, uint32_t word) {
  if ((word & 63) != MODE_REGISTER)
    wh_wave_stop(wave, WH_GPU_UNSUPPORTED, "a hardware register",
                 "the emulator has no hardware register but MODE");
  return UINT32_MAX >> (31 - (word >> 11 & 31));
}

ROW(s_getreg_b32, 1,
    wh_operand_set_scalar(wave, &operands[0],
                          wave->mode >> (word >> 6 & 31) & mode_field(wave, word)));
ROW(s_setreg_b32, 1,
    set_mode_bits(wave, mode_field(wave, word), word >> 6 & 31,
                  wh_operand_read_scalar(wave, &operands[0])));
WH_ALIAS(s_setreg_imm32_b32, s_setreg_b32);
ROW(s_round_mode, 0, set_mode_bits(wave, 15, 0, word));
ROW(s_denorm_mode, 0, set_mode_bits(wave, 15, WH_MODE_F32_DENORMALS, word));

// M0 holds an index in its low byte, and in bits 12 to 15 the vector operands that it is added to.
static void set_indexing(wh_wave_t *wave, uint64_t index, uint32_t operands) {
  wave->s[WH_M0] = (wave->s[WH_M0] & ~0xF0FFU) | (index & 0xFF) | (operands & 15) << 12;
}

ROW(s_set_gpr_idx_on, 1, wave->mode |= WH_MODE_INDEXES,
    set_indexing(wave, wh_operand_read_scalar(wave, &operands[0]), word >> 8));
ROW(s_set_gpr_idx_idx, 1,
    set_indexing(wave, wh_operand_read_scalar(wave, &operands[0]), wave->s[WH_M0] >> 12));
ROW(s_set_gpr_idx_mode, 0, set_indexing(wave, wave->s[WH_M0], word));
ROW(s_set_gpr_idx_off, 0, wave->mode &= ~(uint32_t)WH_MODE_INDEXES);

// Moves with M0 added to the number of one register. Past the last, the source is s0 and nothing
// is written.
static void move_relative(wh_wave_t *wave, const wh_operand_t *operands, size_t indexed) {
  wh_operand_t moved[] = {operands[0], operands[1]};
  uint64_t index = (uint64_t)moved[indexed].index + wave->s[WH_M0];
  moved[indexed].index = index < WH_VCC ? (uint16_t)index : 0;
  if (index < WH_VCC || indexed)
    wh_operand_set_scalar(wave, &moved[0], wh_operand_read_scalar(wave, &moved[1]));
}

ROW(s_movreld_b32, 2, move_relative(wave, operands, 0));
ROW(s_movrels_b32, 2, move_relative(wave, operands, 1));
WH_ALIAS(s_movreld_b64, s_movreld_b32);
WH_ALIAS(s_movrels_b64, s_movrels_b32);
