// runners/emulator/isa/vector/execute.c: fetches sources, runs a row's loop, and writes the active
// lanes.
#include "runners/emulator/isa/vector/execute.h"

typedef enum { READING, WRITING } direction_t;

// The exponent's bits, in the word that has them, if denormals are to become zero. Otherwise zero.
WH_INLINE uint32_t exponent_to_flush(const wh_wave_t *wave, unsigned traits, wh_operand_type_t type,
                                     direction_t direction) {
  if ((wave->mode & 0xF0) == 0xF0 && !(traits & WH_FLUSHES)) return 0;
  unsigned field = type == WH_AS_F32 ? WH_MODE_F32_DENORMALS : WH_MODE_OTHER_DENORMALS;
  if (traits & WH_KEEPS_DENORMALS ||
      (wave->mode >> (field + direction) & 1 && !(traits & WH_FLUSHES)))
    return 0;
  return type == WH_AS_F32   ? 0x7F800000
         : type == WH_AS_F16 ? 0x7C00
         : type == WH_AS_F64 ? 0x7FF00000
                             : 0;
}

WH_INLINE void flush(wh_vgpr_t *value, wh_operand_type_t type, uint32_t exponent) {
  uint32_t sign = type == WH_AS_F16 ? 0x8000 : 0x80000000;
  uint32_t *top = value[type == WH_AS_F64];
  for (unsigned i = 0; type == WH_AS_F64 && i < WH_LANES; i++)
    value[0][i] &= top[i] & exponent ? UINT32_MAX : 0;
  for (unsigned i = 0; i < WH_LANES; i++) top[i] &= top[i] & exponent ? UINT32_MAX : sign;
}

WH_INLINE void select_field(uint32_t *lanes, const wh_operand_t *operand) {
  unsigned left = 32U - operand->shift - operand->width;
  unsigned right = 32U - operand->width;
  uint32_t kept = operand->extends_sign ? UINT32_MAX : UINT32_MAX >> right;
  for (unsigned i = 0; i < WH_LANES; i++)
    lanes[i] = (uint32_t)((int32_t)(lanes[i] << left) >> right) & kept;
}

WH_INLINE void modify(const wh_source_t *source, wh_vgpr_t *value, uint32_t exponent) {
  if (source->operand.width) select_field(value[0], &source->operand);
  for (unsigned i = 0; source->widens && i < WH_LANES; i++)
    value[0][i] = wh_f32_bits(wh_f16_of(value[0][i]));
  uint32_t *top = value[source->type >= WH_AS_U64];
  uint32_t cleared = source->cleared;
  uint32_t flipped = source->flipped;
  for (unsigned i = 0; (cleared | flipped) && i < WH_LANES; i++)
    top[i] = (top[i] & ~cleared) ^ flipped;
  if (exponent) flush(value, source->type, exponent);
}

// Gives the register itself if it can, and else `spare`. DPP may take lanes out of `*lanes`.
WH_INLINE const uint32_t *fetch(const wh_wave_t *wave, const wh_vector_op_t *op, size_t position,
                                wh_vgpr_t *spare, uint64_t *lanes) {
  const wh_source_t *source = &op->sources[position];
  const wh_operand_t *operand = &source->operand;
  const wh_dpp_t *dpp = position == 0 ? op->dpp : NULL;
  uint32_t exponent = exponent_to_flush(wave, op->traits, source->type, READING);
  if (operand->kind == WH_VGPR && source->is_plain && !exponent && !dpp)
    return wave->v[operand->index];
  size_t words = source->type >= WH_AS_U64 ? 2 : 1;
  if (dpp) {
    *lanes = wh_dpp_gather(dpp, &wave->v[operand->index], words, *lanes, spare);
  } else if (operand->kind == WH_VGPR) {
    for (size_t word = 0; word < words; word++)
      wh_lanes_merge(spare[word], wave->v[operand->index + word], UINT64_MAX);
  } else if (source->type == WH_AS_MASK) {
    wh_lanes_expand(wh_operand_read_scalar(wave, operand), spare[0]);
  } else {
    uint64_t value = wh_operand_read_scalar(wave, operand);
    wh_lanes_fill(spare[0], (uint32_t)value);
    if (words > 1) wh_lanes_fill(spare[1], (uint32_t)(value >> 32));
  }
  if (!source->is_plain || exponent) modify(source, spare, exponent);
  return spare[0];
}

// A NaN is clamped to zero.
static double scale_and_clamp(const wh_vector_op_t *op, double number) {
  if (op->scale != 0) number *= op->scale;
  return !op->clamps ? number : number > 1 ? 1 : number > 0 ? number : 0;
}

static void modify_output(const wh_vector_op_t *op, wh_lane_outputs_t *out) {
  const uint32_t *value = (const uint32_t *)out->value;
  for (unsigned lane = 0; lane < WH_LANES; lane++) {
    if (op->result_type == WH_AS_F16)
      wh_lane_write_F16(out, lane, (float)scale_and_clamp(op, wh_lane_read_F16(value, lane)));
    if (op->result_type == WH_AS_F32)
      wh_lane_write_F32(out, lane, (float)scale_and_clamp(op, wh_lane_read_F32(value, lane)));
    if (op->result_type == WH_AS_F64)
      wh_lane_write_F64(out, lane, scale_and_clamp(op, wh_lane_read_F64(value, lane)));
  }
}

// Gives the lanes to write.
WH_INLINE uint64_t compute(const wh_wave_t *wave, const wh_vector_op_t *op,
                           wh_lane_outputs_t *out) {
  alignas(64) wh_vgpr_t spares[3][2];
  uint64_t lanes = wh_wave_exec(wave);
  wh_lane_inputs_t in = {
      {0}, op->immediate, wh_wave_pair(wave, WH_VCC), wave->group->kernel->object->chip};
  for (size_t i = 0; i < op->source_count; i++)
    in.sources[i] = fetch(wave, op, i, spares[i], &lanes);
  op->loop(&in, out);
  if (op->clamps || op->scale != 0) modify_output(op, out);
  uint32_t exponent = exponent_to_flush(wave, op->traits, op->result_type, WRITING);
  if (exponent) flush(out->value, op->result_type, exponent);
  return lanes;
}

WH_INLINE void place_field(const wh_vector_op_t *op, uint32_t *restrict value,
                           const uint32_t *restrict former) {
  unsigned shift = op->result.shift;
  unsigned width = op->result.width;
  uint32_t field = ((1U << width) - 1) << shift;
  uint32_t written = op->rest == WH_REST_SIGN ? UINT32_MAX : field;
  uint32_t kept = op->rest == WH_REST_KEPT ? ~field : 0;
  for (unsigned i = 0; i < WH_LANES; i++)
    value[i] = ((uint32_t)wh_extend_sign(value[i], width) << shift & written) | (former[i] & kept);
}

WH_INLINE void commit(wh_wave_t *wave, const wh_vector_op_t *op, wh_lane_outputs_t *out,
                      uint64_t lanes) {
  if (op->result.kind == WH_VGPR) {
    wh_vgpr_t *result = &wave->v[op->result.index];
    uint64_t written = lanes | ~wave->all_lanes;
    if (op->result.width) place_field(op, out->value[0], result[0]);
    wh_lanes_merge(result[0], out->value[0], written);
    if (op->result_type >= WH_AS_U64) wh_lanes_merge(result[1], out->value[1], written);
  }
  if (op->flags.kind != WH_SGPR && !op->writes_exec) return;
  uint64_t flags = wh_lanes_compress(out->flags) & lanes;
  wh_operand_set_scalar(wave, &op->flags, flags);
  if (op->writes_exec) wh_wave_set_pair(wave, WH_EXEC, flags);
}

// Past the kernel's last register, a source is v0 and a result is lost.
static void add_index(const wh_wave_t *wave, wh_operand_t *operand, uint32_t index,
                      bool is_result) {
  if (operand->kind != WH_VGPR) return;
  bool is_inside = (uint64_t)operand->index + index < wave->group->kernel->vgprs;
  operand->index = is_inside ? (uint16_t)(operand->index + index) : 0;
  if (!is_inside && is_result) operand->kind = WH_NO_OPERAND;
}

// CDNA has a mode for this, and RDNA has instructions.
static const wh_vector_op_t *with_indices(const wh_wave_t *wave, const wh_vector_op_t *op,
                                          wh_vector_op_t *copy) {
  *copy = *op;
  uint32_t m0 = wave->s[WH_M0];
  bool has_mode = wave->mode & WH_MODE_INDEXES;
  uint32_t index = has_mode ? m0 & 0xFF : m0;
  uint32_t operands = has_mode ? m0 >> 12
                               : (op->traits & WH_INDEXES_SOURCE ? 1 : 0) |
                                     (op->traits & WH_INDEXES_RESULT ? 8 : 0);
  for (size_t i = 0; i < op->source_count; i++) {
    if (operands >> i & 1) add_index(wave, &copy->sources[i].operand, index, false);
  }
  if (operands & 8) add_index(wave, &copy->result, index, true);
  return copy;
}

WH_VECTORIZED void wh_vector_run(wh_wave_t *wave, const void *detail) {
  const wh_vector_op_t *op = detail;
  wh_vector_op_t indexed;
  if (wave->mode & WH_MODE_INDEXES || op->traits & (WH_INDEXES_SOURCE | WH_INDEXES_RESULT))
    op = with_indices(wave, op, &indexed);
  wh_lane_outputs_t out;
  commit(wave, op, &out, compute(wave, op, &out));
}

WH_VECTORIZED void wh_vector_run_pair(wh_wave_t *wave, const void *detail) {
  const wh_vector_op_t *ops = detail;
  wh_lane_outputs_t outs[2];
  uint64_t lanes = 0;
  for (size_t i = 0; i < 2; i++) lanes = compute(wave, &ops[i], &outs[i]);
  for (size_t i = 0; i < 2; i++) commit(wave, &ops[i], &outs[i], lanes);
}

void wh_vector_run_once(wh_wave_t *wave, const void *detail) {
  const wh_vector_op_t *op = detail;
  wh_lane_outputs_t out;
  compute(wave, op, &out);
  if (op->result_type == WH_AS_MASK)
    wave->scc = out.flags[0];
  else
    wh_operand_set_scalar(wave, &op->result, out.value[0][0]);
}
