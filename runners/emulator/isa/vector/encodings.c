// runners/emulator/isa/vector/encodings.c: reads operands and modifiers: op_sel, SDWA, DPP, clamp
// and the rest.
#include "runners/emulator/isa/vector/encodings.h"

#include "runners/emulator/isa/vector/execute.h"

typedef struct {
  bool has_result;  // Among the operands.
  bool is_dual;     // Then VCC is not among them.
} form_t;

static const wh_vector_row_t *find_row(wh_decoder_t *decoder, const char *prefix,
                                       const char *rest) {
  const wh_opcode_t *opcode =
      wh_opcode_find(wh_string_format(decoder->arena, "%s%s", prefix, rest));
  return opcode && opcode->decode == wh_vector_decode ? opcode->row : NULL;
}

static bool is_real(wh_operand_type_t type) {
  return type == WH_AS_F16 || type == WH_AS_F32 || type == WH_AS_F64;
}

static void read_output_modifiers(wh_decoder_t *decoder, const wh_vector_row_t *row,
                                  wh_vector_op_t *op) {
  if (is_real(row->result)) {
    op->clamps = wh_modifier_flag(decoder, "clamp");
    op->scale = (float)wh_modifier_number(decoder, "mul", 0);
    if (wh_modifier_flag(decoder, "div")) op->scale = 0.5F;
  } else if (row->saturating_loop && wh_modifier_flag(decoder, "clamp")) {
    op->loop = row->saturating_loop;
  }
}

static wh_vector_op_t read_operands(wh_decoder_t *decoder, const wh_vector_row_t *row, form_t form,
                                    size_t *out_used) {
  wh_vector_op_t op = {row->loop, row->traits, row->immediate, .result_type = row->result};
  size_t position = 0;
  if (form.has_result && row->result != WH_AS_MASK)
    op.result = wh_decoder_operand(decoder, position++, row->result);
  if (form.has_result && (row->result == WH_AS_MASK || row->traits & WH_SETS_FLAGS))
    op.flags = wh_decoder_scalar(decoder, position++, WH_AS_MASK);
  while (op.source_count < 3 && row->sources[op.source_count]) op.source_count++;
  uint32_t halves = row->traits & WH_MIXED ? wh_modifier_list(decoder, "op_sel_hi", 1, 0) : 0;
  for (size_t i = 0; i < op.source_count; i++) {
    wh_source_t *source = &op.sources[i];
    *source = (wh_source_t){.type = row->sources[i], .widens = halves >> i & 1};
    if (row->traits & WH_ACCUMULATES && i + 1 == op.source_count)
      source->operand = op.result;
    else if (form.is_dual && source->type == WH_AS_MASK)
      source->operand = (wh_operand_t){0, WH_SGPR, WH_VCC, 1};
    else
      source->operand =
          wh_decoder_operand(decoder, position++, source->widens ? WH_AS_F16 : source->type);
  }
  read_output_modifiers(decoder, row, &op);
  *out_used = position;
  return op;
}

static void select_part(wh_operand_t *operand, unsigned width, uint32_t number) {
  operand->width = (uint8_t)width;
  operand->shift = (uint8_t)(number * width);
}

// op_sel has a bit for each source and then one for the result. A byte takes two bits.
static void read_op_sel(wh_decoder_t *decoder, wh_vector_op_t *op) {
  unsigned result_bits = wh_operand_bits(op->result_type);
  bool has_part = op->traits & WH_MIXED || (op->result_type != WH_AS_MASK && result_bits < 32);
  for (size_t i = 0; i < op->source_count; i++)
    has_part |= op->sources[i].type != WH_AS_MASK && wh_operand_bits(op->sources[i].type) < 32;
  if (!has_part) return;
  uint32_t op_sel = wh_modifier_list(decoder, "op_sel", 1, 0);
  for (size_t i = 0; i < op->source_count; i++) {
    wh_source_t *source = &op->sources[i];
    if (source->type == WH_AS_U8)
      select_part(&source->operand, 8,
                  (uint32_t)wh_modifier_number(decoder, "byte_sel", op_sel) & 3);
    else if (op_sel >> i & 1 && (source->widens || wh_operand_bits(source->type) == 16))
      select_part(&source->operand, 16, 1);
  }
  if (op->result_type == WH_AS_U8) select_part(&op->result, 8, op_sel >> 2 & 3);
  if (result_bits == 16 && !op->result.width)
    select_part(&op->result, 16, op_sel >> op->source_count & 1 || op->traits & WH_WRITES_HIGH);
  if (op->traits & WH_KEEPS_HALF || wh_chip_is_rdna(decoder->kernel->object->chip))
    op->rest = WH_REST_KEPT;
}

static void read_selection(wh_decoder_t *decoder, const char *name, wh_operand_t *operand) {
  const char *part = wh_modifier_text(decoder, name);
  if (!part) return;
  bool is_word = wh_string_starts_with(part, "WORD_");
  if (is_word || wh_string_starts_with(part, "BYTE_"))
    select_part(operand, is_word ? 16 : 8, (uint32_t)part[5] & (is_word ? 1 : 3));
  else if (!wh_string_equal(part, "DWORD"))
    wh_decoder_refuse(decoder, name);
}

static void read_sdwa(wh_decoder_t *decoder, wh_vector_op_t *op) {
  read_selection(decoder, "src0_sel", &op->sources[0].operand);
  read_selection(decoder, "src1_sel", &op->sources[1].operand);
  const char *rest = wh_modifier_text(decoder, "dst_unused");
  if (!rest) return;
  select_part(&op->result, 0, 0);
  read_selection(decoder, "dst_sel", &op->result);
  op->rest = wh_string_equal(rest, "UNUSED_PRESERVE") ? WH_REST_KEPT
             : wh_string_equal(rest, "UNUSED_SEXT")   ? WH_REST_SIGN
                                                      : WH_REST_ZERO;
}

// The dot products take pairs, and have a sign to flip in each half.
static void read_pair_signs(wh_decoder_t *decoder, wh_vector_op_t *op) {
  if (op->traits & WH_SIGNS_IN_NEG) op->immediate = wh_modifier_list(decoder, "neg_lo", 1, 0);
  if (op->sources[0].type != WH_AS_F16X2 && op->sources[0].type != WH_AS_BF16X2) return;
  uint32_t low = wh_modifier_list(decoder, "neg_lo", 1, 0);
  uint32_t high = wh_modifier_list(decoder, "neg_hi", 1, 0);
  for (size_t i = 0; i < 2; i++)
    op->sources[i].flipped = (low >> i & 1) << 15 | (high >> i & 1) << 31;
  op->sources[2].operand.is_negated |= low >> 2 & 1;
}

static void settle(wh_vector_op_t *op) {
  for (wh_source_t *source = op->sources; source < op->sources + op->source_count; source++) {
    wh_operand_t *operand = &source->operand;
    unsigned bits = wh_operand_bits(source->type);
    uint32_t sign = bits == 16 ? 0x8000 : 0x80000000;
    if (operand->is_absolute) source->cleared = sign;
    if (operand->is_negated) source->flipped ^= sign;
    // The formula's own reading of its type takes the low bits.
    if (!operand->shift && operand->width >= bits) operand->width = 0;
    source->is_plain = !operand->width && !source->widens && !source->cleared && !source->flipped;
  }
  if (op->result.width >= wh_operand_bits(op->result_type) && !op->result.shift &&
      op->rest == WH_REST_ZERO)
    op->result.width = 0;
}

static wh_vector_op_t read_op(wh_decoder_t *decoder, const wh_vector_row_t *row, form_t form) {
  size_t used = 0;
  wh_vector_op_t op = read_operands(decoder, row, form, &used);
  read_op_sel(decoder, &op);
  read_sdwa(decoder, &op);
  read_pair_signs(decoder, &op);
  op.dpp = wh_dpp_decode(decoder);
  op.immediate = (uint32_t)wh_modifier_number(decoder, "bitop3", op.immediate);
  wh_decoder_finish(decoder, used);
  settle(&op);
  return op;
}

void wh_vector_decode(wh_decoder_t *decoder, const void *row) {
  wh_vector_op_t op = read_op(decoder, row, (form_t){true});
  WH_EMIT(decoder, wh_vector_run, op);
}

// CDNA also writes a destination.
void wh_compare_to_exec_decode(wh_decoder_t *decoder, const char *rest) {
  const wh_vector_row_t *row = find_row(decoder, "v_cmp_", rest);
  if (!row) return;
  wh_vector_op_t op =
      read_op(decoder, row, (form_t){!wh_chip_is_rdna(decoder->kernel->object->chip)});
  op.writes_exec = true;
  WH_EMIT(decoder, wh_vector_run, op);
}

void wh_uniform_decode(wh_decoder_t *decoder, const void *name) {
  const wh_vector_row_t *row = find_row(decoder, "", name);
  wh_vector_op_t op = read_op(decoder, row, (form_t){row->result != WH_AS_MASK});
  WH_EMIT(decoder, wh_vector_run_once, op);
}

void wh_dual_decode(wh_decoder_t *decoder, const char *rest) {
  const wh_vector_row_t *row = find_row(decoder, "v_", rest);
  if (!row || !decoder->second) return;
  wh_vector_op_t ops[2] = {read_op(decoder, row, (form_t){true, true})};
  wh_decoder_split(decoder, decoder->second);
  row = wh_string_starts_with(decoder->name, "v_dual_")
            ? find_row(decoder, "v_", decoder->name + strlen("v_dual_"))
            : NULL;
  if (!row) return;
  ops[1] = read_op(decoder, row, (form_t){true, true});
  WH_EMIT(decoder, wh_vector_run_pair, ops);
}

// A half is 16 bits of a register, or one register of two.
static void select_half(wh_operand_t *operand, wh_operand_type_t type, uint32_t half) {
  if (wh_operand_bits(type) == 16) {
    select_part(operand, 16, half);
    return;
  }
  operand->bits = (uint32_t)(operand->bits >> 32 * half);
  operand->index = (uint16_t)(operand->index + half);
  operand->count = 1;
}

void wh_packed_decode(wh_decoder_t *decoder, const char *rest) {
  // This one takes its low half from the first source, and its high half from the second.
  bool is_move = wh_string_equal(rest, "mov_b32");
  const wh_vector_row_t *row = find_row(decoder, "v_", rest);
  if (!row) return;
  size_t used = 0;
  wh_vector_op_t ops[2];
  ops[0] = ops[1] = read_operands(decoder, row, (form_t){true}, &used);
  uint32_t halves[] = {wh_modifier_list(decoder, "op_sel", 1, 0),
                       wh_modifier_list(decoder, "op_sel_hi", 1, 7)};
  uint32_t negated[] = {wh_modifier_list(decoder, "neg_lo", 1, 0),
                        wh_modifier_list(decoder, "neg_hi", 1, 0)};
  if (is_move) {
    ops[1].sources[0].operand = wh_decoder_operand(decoder, used++, WH_AS_U32);
    halves[1] = halves[0] >> 1;
  }
  for (uint32_t half = 0; half < 2; half++) {
    wh_vector_op_t *op = &ops[half];
    select_half(&op->result, row->result, half);
    op->rest = WH_REST_KEPT;
    for (size_t i = 0; i < op->source_count; i++) {
      select_half(&op->sources[i].operand, op->sources[i].type, halves[half] >> i & 1);
      op->sources[i].operand.is_negated = negated[half] >> i & 1;
    }
    settle(op);
  }
  wh_decoder_finish(decoder, used);
  WH_EMIT(decoder, wh_vector_run_pair, ops);
}
