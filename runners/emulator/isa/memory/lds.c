// runners/emulator/isa/memory/lds.c: the ds_ instructions that touch shared memory.
#include "runners/emulator/isa/memory/memory.h"
#include "runners/emulator/isa/memory/transfer.h"

typedef struct {
  wh_transfer_t transfer;
  wh_operand_t result;
  wh_operand_t address;
  wh_operand_t values[2];
  unsigned count;  // Of addresses: one or two.
  uint32_t offsets[2];
  unsigned transposed_bits;  // Of an element, if it transposes.
} lds_op_t;

WH_VECTORIZED static void run(wh_wave_t *wave, const void *detail) {
  const lds_op_t *op = detail;
  // A load may overwrite its address, so both come first.
  wh_vgpr_t offsets[2];
  const uint32_t *address = wave->v[op->address.index];
  for (unsigned i = 0; i < op->count; i++) {
    for (unsigned lane = 0; lane < WH_LANES; lane++)
      offsets[i][lane] = address[lane] + op->offsets[i];
  }
  for (unsigned i = 0; i < op->count; i++) {
    wh_payload_t payload = {
        op->result.kind ? &wave->v[op->result.index + i * op->transfer.size / 4] : NULL,
        &wave->v[op->values[i].index], &wave->v[op->values[1].index]};
    wh_transfer_lds(wave, &op->transfer, payload, offsets[i], wh_wave_exec(wave));
  }
}

// What 16 lanes have loaded is the rows of a matrix with 16 columns, and each lane gets a column.
static void run_transposed(wh_wave_t *wave, const void *detail) {
  const lds_op_t *op = detail;
  if (wh_wave_exec(wave) != UINT64_MAX)
    wh_wave_stop(wave, WH_GPU_UNSUPPORTED, "a transposing load with inactive lanes",
                 "the manual does not say what a transposing load gives with inactive lanes");
  run(wave, op);
  wh_vgpr_t *result = &wave->v[op->result.index];
  uint64_t loaded[WH_LANES];
  for (unsigned lane = 0; lane < WH_LANES; lane++)
    loaded[lane] = result[0][lane] | (uint64_t)result[1][lane] << 32;
  unsigned bits = op->transposed_bits;
  unsigned rows = 64 / bits;
  for (unsigned lane = 0; lane < WH_LANES; lane++) {
    uint64_t column = 0;
    for (unsigned row = 0; row < rows; row++) {
      unsigned element = row * 16 + lane % 16;
      column |=
          (loaded[lane / 16 * 16 + element / rows] >> element % rows * bits & ((1U << bits) - 1))
          << row * bits;
    }
    result[0][lane] = (uint32_t)column;
    result[1][lane] = (uint32_t)(column >> 32);
  }
}

static bool drop(wh_arena_t *arena, const char **name, const char *piece, const char *replacement) {
  if (!strstr(*name, piece)) return false;
  *name = wh_string_replace(arena, *name, piece, replacement);
  return true;
}

void wh_lds_decode(wh_decoder_t *decoder, const char *rest) {
  wh_arena_t *arena = decoder->arena;
  lds_op_t op = {.transposed_bits = drop(arena, &rest, "b64_tr_b16", "b64")  ? 16
                                    : drop(arena, &rest, "b64_tr_b8", "b64") ? 8
                                    : drop(arena, &rest, "b64_tr_b4", "b64") ? 4
                                                                             : 0};
  bool returns = drop(arena, &rest, "_rtn_", "_");
  bool is_strided =
      drop(arena, &rest, "2st64_", "_") || drop(arena, &rest, "_2addr_stride64_", "_");
  op.count = is_strided || drop(arena, &rest, "read2_", "read_") ||
                     drop(arena, &rest, "write2_", "write_") || drop(arena, &rest, "_2addr_", "_")
                 ? 2
                 : 1;
  const wh_transfer_t *transfer = &op.transfer;
  if (!wh_transfer_find(rest, &op.transfer) &&
      (op.count > 1 || !wh_transfer_find(wh_string_format(arena, "atomic_%s", rest), &op.transfer)))
    return;

  size_t position = 0;
  if (returns || transfer->direction == WH_LOADS) op.result = wh_decoder_vgpr(decoder, position++);
  op.address = wh_decoder_vgpr(decoder, position++);
  unsigned values = transfer->atomic                   ? 1U + transfer->atomic->takes_two
                    : transfer->direction == WH_STORES ? op.count
                                                       : 0;
  for (unsigned i = 0; i < values; i++) op.values[i] = wh_decoder_vgpr(decoder, position++);
  uint32_t unit = op.count == 1 ? 1 : transfer->size * (is_strided ? 64 : 1);
  op.offsets[0] =
      (uint32_t)wh_modifier_number(decoder, op.count == 1 ? "offset" : "offset0", 0) * unit;
  if (op.count > 1) op.offsets[1] = (uint32_t)wh_modifier_number(decoder, "offset1", 0) * unit;
  wh_decoder_finish(decoder, position);
  WH_EMIT(decoder, op.transposed_bits ? run_transposed : run, op);
}
