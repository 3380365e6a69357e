// runners/emulator/isa/memory/buffer.c: the buffer_ instructions, which take a descriptor and
// offsets.
//
// Out of the descriptor's range, a load gives zero and a store is dropped. IREE relies on that.
#include "runners/emulator/isa/memory/memory.h"
#include "runners/emulator/isa/memory/transfer.h"
#include "runners/emulator/machine/abi.h"

// On RDNA, two bits of the descriptor choose the range check. This one compares bytes.
enum { RAW_RANGE_CHECK = 3 };

typedef struct {
  wh_transfer_t transfer;
  wh_operand_t result;
  wh_operand_t value;
  wh_operand_t address;  // A vector register, or `off`.
  wh_operand_t descriptor;
  wh_operand_t scalar_offset;
  uint32_t offset;
} buffer_op_t;

WH_INLINE uint64_t lanes_in_range(const uint32_t *offsets, int64_t room, unsigned size) {
  return room < size ? 0 : wh_lanes_up_to(offsets, (uint32_t)(room - size));
}

// Each word is in range or not by itself.
static void transfer_by_words(wh_wave_t *wave, const wh_transfer_t *transfer, wh_payload_t payload,
                              wh_places_t *places, const uint32_t *offsets, int64_t room) {
  uint64_t active = wh_wave_exec(wave);
  for (unsigned part = 0; part < transfer->size / 4; part++) {
    places->lanes = active & lanes_in_range(offsets, room, 4 * (part + 1));
    wh_transfer_global(
        wave, &(wh_transfer_t){transfer->direction, 4},
        (wh_payload_t){payload.result ? payload.result + part : NULL, payload.value + part}, places,
        active);
    for (unsigned lane = 0; lane < WH_LANES; lane++) places->addresses[lane] += 4;
  }
}

WH_VECTORIZED static void transfer_through_descriptor(wh_wave_t *wave, const buffer_op_t *op,
                                                      wh_payload_t payload) {
  const uint32_t *descriptor = &wave->s[op->descriptor.index];
  uint64_t base = descriptor[0] | (uint64_t)(descriptor[1] & 0xFFFF) << 32;
  uint32_t scalar_offset = (uint32_t)wh_operand_read_scalar(wave, &op->scalar_offset);
  uint64_t active = wh_wave_exec(wave);
  wh_vgpr_t offsets;
  const uint32_t *address = wh_operand_lanes(wave, &op->address, offsets);
  for (unsigned lane = 0; lane < WH_LANES; lane++) offsets[lane] = address[lane] + op->offset;

  const wh_gpu_kernel_t *kernel = wave->group->kernel;
  if (descriptor[3] & WH_BUFFER_IS_SCRATCH && kernel->object->chip->architecture == WH_CDNA2) {
    // The scalar parts count the bytes of all lanes.
    for (unsigned lane = 0; lane < WH_LANES; lane++)
      offsets[lane] += (uint32_t)(base + scalar_offset) / WH_LANES;
    wh_transfer_scratch(wave, &op->transfer, payload, offsets, active);
    return;
  }
  if (descriptor[1] >> 31 || descriptor[3] & WH_BUFFER_IS_SCRATCH ||
      (wh_chip_is_rdna(kernel->object->chip) && (descriptor[3] >> 28 & 3) != RAW_RANGE_CHECK))
    wh_wave_stop(wave, WH_GPU_UNSUPPORTED, "a buffer that is not raw",
                 "the emulator has only raw buffers, which are not swizzled");

  wh_places_t places;
  for (unsigned lane = 0; lane < WH_LANES; lane++)
    places.addresses[lane] = base + scalar_offset + offsets[lane];
  int64_t room = (int64_t)descriptor[2] - scalar_offset;
  places.lanes = active & lanes_in_range(offsets, room, op->transfer.size);
  bool is_cut = places.lanes != active && op->transfer.size > 4 && !op->transfer.atomic &&
                places.lanes != (active & lanes_in_range(offsets, room, 4));
  if (is_cut)
    transfer_by_words(wave, &op->transfer, payload, &places, offsets, room);
  else
    wh_transfer_global(wave, &op->transfer, payload, &places, active);
}

static void run(wh_wave_t *wave, const void *detail) {
  const buffer_op_t *op = detail;
  transfer_through_descriptor(wave, op,
                              wh_payload_of(wave, &op->transfer, &op->result, &op->value));
}

static void run_to_lds(wh_wave_t *wave, const void *detail) {
  const buffer_op_t *op = detail;
  wh_vgpr_t loaded[4] = {{0}};
  transfer_through_descriptor(wave, op, (wh_payload_t){loaded, loaded});
  wh_transfer_forward_to_lds(wave, op->transfer.size, loaded, op->offset);
}

void wh_buffer_decode(wh_decoder_t *decoder, const char *rest) {
  buffer_op_t op = {0};
  if (!wh_transfer_find(rest, &op.transfer)) return;
  bool is_load = op.transfer.direction == WH_LOADS;
  bool returns = wh_transfer_take_cache_policy(decoder) && op.transfer.atomic;
  bool goes_to_lds = is_load && wh_modifier_flag(decoder, "lds");
  size_t position = 0;
  if (!goes_to_lds) op.value = wh_decoder_vgpr(decoder, position++);
  if (is_load || returns) op.result = op.value;
  op.address =
      wh_modifier_flag(decoder, "offen") ? wh_decoder_vgpr(decoder, position) : (wh_operand_t){0};
  op.descriptor = wh_decoder_scalar(decoder, position + 1, WH_AS_U32);
  op.scalar_offset = wh_decoder_scalar(decoder, position + 2, WH_AS_U32);
  op.offset = (uint32_t)wh_modifier_number(decoder, "offset", 0);
  wh_decoder_finish(decoder, position + 3);
  WH_EMIT(decoder, goes_to_lds ? run_to_lds : run, op);
}
