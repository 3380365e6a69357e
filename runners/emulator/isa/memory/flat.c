// runners/emulator/isa/memory/flat.c: the global_, scratch_ and flat_ instructions, which take
// addresses.
#include "runners/emulator/isa/memory/memory.h"
#include "runners/emulator/isa/memory/transfer.h"

typedef struct {
  wh_transfer_t transfer;
  wh_operand_t result;
  wh_operand_t value;
  wh_operand_t address;  // In vector registers, or `off`.
  wh_operand_t base;     // In scalar registers, or `off`.
  int32_t offset;
} flat_op_t;

WH_INLINE void find_addresses(const wh_wave_t *wave, const flat_op_t *op, wh_places_t *out_places) {
  const wh_vgpr_t *address = &wave->v[op->address.index];
  uint64_t base = wh_operand_read_scalar(wave, &op->base) + (uint64_t)op->offset;
  uint32_t high_bits = op->address.count > 1 ? UINT32_MAX : 0;
  for (unsigned lane = 0; lane < WH_LANES; lane++)
    out_places->addresses[lane] =
        base + (address[0][lane] | (uint64_t)(address[1][lane] & high_bits) << 32);
  out_places->lanes = wh_wave_exec(wave);
}

WH_VECTORIZED static void run_global(wh_wave_t *wave, const void *detail) {
  const flat_op_t *op = detail;
  wh_places_t places;
  find_addresses(wave, op, &places);
  wh_transfer_global(wave, &op->transfer,
                     wh_payload_of(wave, &op->transfer, &op->result, &op->value), &places,
                     places.lanes);
}

static void run_global_to_lds(wh_wave_t *wave, const void *detail) {
  const flat_op_t *op = detail;
  wh_places_t places;
  wh_vgpr_t loaded[4] = {{0}};
  find_addresses(wave, op, &places);
  wh_transfer_global(wave, &op->transfer, (wh_payload_t){loaded}, &places, places.lanes);
  wh_transfer_forward_to_lds(wave, op->transfer.size, loaded, (uint32_t)op->offset);
}

static void run_scratch(wh_wave_t *wave, const void *detail) {
  const flat_op_t *op = detail;
  wh_vgpr_t offsets;
  const uint32_t *address = wh_operand_lanes(wave, &op->address, offsets);
  uint32_t base = (uint32_t)wh_operand_read_scalar(wave, &op->base) + (uint32_t)op->offset;
  for (unsigned lane = 0; lane < WH_LANES; lane++) offsets[lane] = address[lane] + base;
  wh_transfer_scratch(wave, &op->transfer,
                      wh_payload_of(wave, &op->transfer, &op->result, &op->value), offsets,
                      wh_wave_exec(wave));
}

// Each lane's address may be in another kind of memory.
static void run_flat(wh_wave_t *wave, const void *detail) {
  const flat_op_t *op = detail;
  wh_places_t places;
  find_addresses(wave, op, &places);
  wh_vgpr_t offsets = {0};
  uint64_t shared = 0;
  uint64_t private = 0;
  WH_EACH_LANE(lane, places.lanes) {
    offsets[lane] = (uint32_t)places.addresses[lane];
    shared |= (uint64_t)(places.addresses[lane] >> 32 == WH_SHARED_APERTURE) << lane;
    private |= (uint64_t)(places.addresses[lane] >> 32 == WH_PRIVATE_APERTURE) << lane;
  }
  places.lanes &= ~(shared | private);
  wh_payload_t payload = wh_payload_of(wave, &op->transfer, &op->result, &op->value);
  wh_transfer_global(wave, &op->transfer, payload, &places, places.lanes);
  wh_transfer_lds(wave, &op->transfer, payload, offsets, shared);
  wh_transfer_scratch(wave, &op->transfer, payload, offsets, private);
}

static void decode(wh_decoder_t *decoder, const char *name,
                   void (*run)(wh_wave_t *, const void *)) {
  flat_op_t op = {0};
  if (!wh_transfer_find(name, &op.transfer)) return;
  bool returns = wh_transfer_take_cache_policy(decoder) && op.transfer.atomic;
  bool is_load = op.transfer.direction == WH_LOADS;
  size_t position = 0;
  if (returns || (is_load && run != run_global_to_lds))
    op.result = wh_decoder_vgpr(decoder, position++);
  op.address = run == run_scratch ? wh_decoder_operand(decoder, position++, WH_AS_U32)
                                  : wh_decoder_vgpr(decoder, position++);
  if (!is_load) op.value = wh_decoder_vgpr(decoder, position++);
  if (run != run_flat) op.base = wh_decoder_scalar(decoder, position++, WH_AS_U64);
  op.offset = (int32_t)wh_modifier_number(decoder, "offset", 0);
  wh_decoder_finish(decoder, position);
  WH_EMIT(decoder, run, op);
}

void wh_global_decode(wh_decoder_t *decoder, const char *rest) {
  bool goes_to_lds = wh_string_starts_with(rest, "load_") &&
                     (strstr(rest, "_lds_") || wh_modifier_flag(decoder, "lds"));
  decode(decoder, wh_string_replace(decoder->arena, rest, "load_lds_", "load_"),
         goes_to_lds ? run_global_to_lds : run_global);
}

void wh_scratch_decode(wh_decoder_t *decoder, const char *rest) {
  decode(decoder, rest, run_scratch);
}

void wh_flat_decode(wh_decoder_t *decoder, const char *rest) {
  decode(decoder, rest, run_flat);
}
