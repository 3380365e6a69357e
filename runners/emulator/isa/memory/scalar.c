// runners/emulator/isa/memory/scalar.c: loads into scalar registers.
#include "runners/emulator/isa/memory/memory.h"
#include "runners/emulator/isa/memory/transfer.h"
#include "runners/emulator/isa/numbers.h"

typedef struct {
  unsigned size;
  bool is_signed;
  wh_operand_t result;
  wh_operand_t base;  // An address, or a buffer's descriptor.
  wh_operand_t scalar_offset;
  int64_t offset;
} load_t;

// Loads the first `size` bytes, and zeros for the rest. An address is rounded down to its unit.
static void load(wh_wave_t *wave, const load_t *op, uint64_t address, unsigned size) {
  uint32_t words[WH_WIDEST_OPERAND] = {0};
  address &= ~(uint64_t)(WH_MIN(op->size, 4) - 1);
  if (size) {
    wh_places_check_global(wave, &(wh_places_t){{address}, 1}, size, false);
    memcpy(words, (const void *)(uintptr_t)address, size);  // NOLINT(performance-no-int-to-ptr)
  }
  if (op->is_signed) words[0] = (uint32_t)wh_extend_sign(words[0], 8 * op->size);
  memcpy(&wave->s[op->result.index], words, op->result.count * sizeof *words);
}

static uint64_t offset_of(const wh_wave_t *wave, const load_t *op) {
  return wh_operand_read_scalar(wave, &op->scalar_offset) + (uint64_t)op->offset;
}

static void run_load(wh_wave_t *wave, const void *detail) {
  const load_t *op = detail;
  load(wave, op, wh_operand_read_scalar(wave, &op->base) + offset_of(wave, op), op->size);
}

static void run_buffer_load(wh_wave_t *wave, const void *detail) {
  const load_t *op = detail;
  const uint32_t *descriptor = &wave->s[op->base.index];
  uint64_t offset = offset_of(wave, op);
  uint64_t room = descriptor[2] - WH_MIN(offset, descriptor[2]);
  load(wave, op, (wh_operand_read_scalar(wave, &op->base) << 16 >> 16) + offset,
       room >= op->size ? op->size : (unsigned)room / 4 * 4);
}

static void decode(wh_decoder_t *decoder, const char *form,
                   void (*run)(wh_wave_t *, const void *)) {
  load_t op = {.result = wh_decoder_scalar(decoder, 0, WH_AS_U32),
               wh_decoder_scalar(decoder, 1, WH_AS_U64),
               wh_decoder_scalar(decoder, 2, WH_AS_U32),
               wh_modifier_number(decoder, "offset", 0)};
  bool is_whole_words = *form == 'b' || wh_string_starts_with(form, "dword");
  wh_transfer_t narrow = {0};
  if (op.result.kind != WH_SGPR ||
      (!is_whole_words &&
       !wh_transfer_find(wh_string_format(decoder->arena, "load_%s", form), &narrow)))
    return;
  op.size = is_whole_words ? 4U * op.result.count : narrow.size;
  op.is_signed = narrow.is_signed;
  wh_transfer_take_cache_policy(decoder);
  wh_decoder_finish(decoder, 3);
  WH_EMIT(decoder, run, op);
}

void wh_scalar_load_decode(wh_decoder_t *decoder, const char *rest) {
  decode(decoder, rest, run_load);
}

void wh_scalar_buffer_load_decode(wh_decoder_t *decoder, const char *rest) {
  decode(decoder, rest, run_buffer_load);
}
