// runners/emulator/isa/decoder.c: reads LLVM's assembly syntax for AMDGPU.
#include "runners/emulator/isa/decoder.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "runners/emulator/machine/spaces.h"

static const struct {
  const char *name;
  wh_operand_t operand;
} named_operands[] = {
    {"off", {0, WH_NO_OPERAND}},
    {"null", {0, WH_IMMEDIATE}},
    {"vcc", {0, WH_SGPR, WH_VCC, 2}},
    {"vcc_lo", {0, WH_SGPR, WH_VCC, 1}},
    {"vcc_hi", {0, WH_SGPR, WH_VCC + 1, 1}},
    {"exec", {0, WH_SGPR, WH_EXEC, 2}},
    {"exec_lo", {0, WH_SGPR, WH_EXEC, 1}},
    {"exec_hi", {0, WH_SGPR, WH_EXEC + 1, 1}},
    {"m0", {0, WH_SGPR, WH_M0, 1}},
    {"flat_scratch", {0, WH_SGPR, WH_FLAT_SCRATCH, 2}},
    {"flat_scratch_lo", {0, WH_SGPR, WH_FLAT_SCRATCH, 1}},
    {"flat_scratch_hi", {0, WH_SGPR, WH_FLAT_SCRATCH + 1, 1}},
    {"src_shared_base", {(uint64_t)WH_SHARED_APERTURE << 32, WH_IMMEDIATE}},
    {"src_private_base", {(uint64_t)WH_PRIVATE_APERTURE << 32, WH_IMMEDIATE}},
};

void wh_decoder_refuse(wh_decoder_t *decoder, const char *piece) {
  if (!decoder->gap) decoder->gap = piece;
}

// A word ends at a space or a comma that is outside all brackets.
static const char *take_word(wh_arena_t *arena, const char **cursor) {
  const char *start = *cursor + strspn(*cursor, " \t,");
  const char *end = start;
  for (int depth = 0; *end && (depth > 0 || !strchr(" \t,", *end)); end++)
    depth += (*end == '(' || *end == '[') - (*end == ')' || *end == ']');
  *cursor = end;
  return wh_string_copy(arena, wh_text_between(start, end));
}

static const char *without_suffix(wh_arena_t *arena, const char *name, const char *suffix) {
  return wh_string_ends_with(name, suffix)
             ? wh_string_copy(arena, (wh_text_t){name, strlen(name) - strlen(suffix)})
             : name;
}

void wh_decoder_split(wh_decoder_t *decoder, const char *text) {
  static const char *const encodings[] = {"_dpp", "_sdwa", "_e32", "_e64"};
  decoder->name = take_word(decoder->arena, &text);
  for (size_t i = 0; i < WH_COUNT_OF(encodings); i++)
    decoder->name = without_suffix(decoder->arena, decoder->name, encodings[i]);
  decoder->operand_count = decoder->modifier_count = 0;
  decoder->second = NULL;
  // Commas separate the operands, and spaces the modifiers.
  for (bool is_operand = true; *text; is_operand = *text == ',') {
    const char *word = take_word(decoder->arena, &text);
    if (wh_string_equal(word, "::")) {
      decoder->second = text;
      return;
    }
    if (is_operand && decoder->operand_count < WH_MOST_OPERANDS)
      decoder->operands[decoder->operand_count++] = word;
    else if (!is_operand && decoder->modifier_count < WH_MOST_MODIFIERS)
      decoder->modifiers[decoder->modifier_count++] = word;
    else
      wh_decoder_refuse(decoder, word);
  }
}

void wh_decoder_finish(wh_decoder_t *decoder, size_t operands_used) {
  if (operands_used < decoder->operand_count)
    wh_decoder_refuse(decoder, decoder->operands[operands_used]);
  for (size_t i = 0; i < decoder->modifier_count; i++) {
    if (decoder->modifiers[i]) wh_decoder_refuse(decoder, decoder->modifiers[i]);
  }
}

static bool unwrap(wh_text_t *text, const char *open, const char *close) {
  size_t before = strlen(open);
  size_t after = strlen(close);
  if (text->size <= before + after || !wh_text_starts_with(*text, open) ||
      memcmp(text->data + text->size - after, close, after) != 0)
    return false;
  *text = (wh_text_t){text->data + before, text->size - before - after};
  return true;
}

// For `7` or `[4:7]`, in a file of registers that goes from `base` up to `end`.
static bool read_range(wh_text_t text, unsigned base, unsigned end, wh_operand_t *operand) {
  bool is_range = unwrap(&text, "[", "]");
  if (!isdigit((unsigned char)*text.data)) return false;
  char *rest = NULL;
  unsigned long first = strtoul(text.data, &rest, 10);
  unsigned long last = is_range && *rest == ':' ? strtoul(rest + 1, &rest, 10) : first;
  operand->index = (uint16_t)(base + first);
  operand->count = (uint8_t)(last - first + 1);
  return rest == text.data + text.size && first <= last && last < end - base &&
         last - first < WH_WIDEST_OPERAND;
}

static bool read_register(const wh_decoder_t *decoder, wh_text_t text, wh_operand_t *operand) {
  operand->kind = WH_SGPR;
  if (unwrap(&text, "ttmp", "")) return read_range(text, WH_TTMP, WH_M0, operand);
  if (unwrap(&text, "s", "")) return read_range(text, 0, WH_VCC, operand);
  operand->kind = WH_VGPR;
  if (unwrap(&text, "", ".h")) operand->shift = 16;
  if (operand->shift || unwrap(&text, "", ".l")) operand->width = 16;
  if (unwrap(&text, "a", ""))
    return read_range(text, decoder->kernel->first_accumulator, WH_VGPR_COUNT, operand);
  return unwrap(&text, "v", "") && read_range(text, 0, WH_VGPR_COUNT, operand);
}

// LLVM prints a literal in hexadecimal, and an inline constant as an integer or a real number.
static bool read_constant(wh_text_t text, wh_operand_type_t type, wh_operand_t *operand) {
  operand->kind = WH_IMMEDIATE;
  char *rest = NULL;
  if (memchr(text.data, '.', text.size)) {
    bool is_f16 = type == WH_AS_F16 || type == WH_AS_F16X2;
    bool is_bf16 = type == WH_AS_BF16 || type == WH_AS_BF16X2;
    const wh_element_t *format = is_f16                        ? &wh_f16
                                 : is_bf16                     ? &wh_bf16
                                 : wh_operand_bits(type) == 64 ? &wh_f64
                                                               : &wh_f32;
    // strtod would follow the locale of the program that has loaded the library.
    double value = (double)labs(strtol(text.data, &rest, 10));
    if (*rest++ != '.') return false;
    value += wh_text_starts_with(wh_text_of(rest), "159") ? 0x1.45F306DC9C882p-3
             : *rest == '5'                               ? 0.5
                                                          : 0;
    operand->bits = wh_real_to_bits(format, *text.data == '-' ? -value : value);
    return rest + strspn(rest, "0123456789") == text.data + text.size;
  }
  operand->bits = strtoull(text.data, &rest, 0);
  if (wh_text_starts_with(text, "0x") && operand->bits <= UINT32_MAX) {
    if (type == WH_AS_F64) operand->bits <<= 32;
    if (type == WH_AS_I64) operand->bits = (uint64_t)(int32_t)operand->bits;
  }
  return rest == text.data + text.size;
}

wh_operand_t wh_decoder_operand(wh_decoder_t *decoder, size_t position, wh_operand_type_t type) {
  wh_operand_t operand = {0};
  if (position >= decoder->operand_count || !*decoder->operands[position]) {
    wh_decoder_refuse(decoder, "with so few operands");
    return operand;
  }
  wh_text_t text = wh_text_of(decoder->operands[position]);
  bool is_negated = unwrap(&text, "neg(", ")") ||
                    (!isdigit((unsigned char)text.data[1]) && unwrap(&text, "-", ""));
  bool is_absolute = unwrap(&text, "|", "|") || unwrap(&text, "abs(", ")");
  bool extends_sign = unwrap(&text, "sext(", ")");
  // It marks a literal that could have been an inline constant.
  unwrap(&text, "lit(", ")");
  size_t named = 0;
  while (named < WH_COUNT_OF(named_operands) && !wh_text_equal(text, named_operands[named].name))
    named++;
  if (named < WH_COUNT_OF(named_operands)) {
    operand = named_operands[named].operand;
  } else if (!(isalpha((unsigned char)*text.data) ? read_register(decoder, text, &operand)
                                                  : read_constant(text, type, &operand))) {
    wh_decoder_refuse(decoder, decoder->operands[position]);
    return (wh_operand_t){0};
  }
  operand.is_negated = is_negated;
  operand.is_absolute = is_absolute;
  operand.extends_sign = extends_sign;
  return operand;
}

static wh_operand_t plain_operand(wh_decoder_t *decoder, size_t position, wh_operand_type_t type,
                                  bool is_vgpr) {
  wh_operand_t operand = wh_decoder_operand(decoder, position, type);
  if (!decoder->gap && ((operand.kind == WH_VGPR) != is_vgpr || operand.width ||
                        operand.is_negated || operand.is_absolute))
    wh_decoder_refuse(decoder, decoder->operands[position]);
  return operand;
}

wh_operand_t wh_decoder_vgpr(wh_decoder_t *decoder, size_t position) {
  return plain_operand(decoder, position, WH_AS_U32, true);
}

wh_operand_t wh_decoder_scalar(wh_decoder_t *decoder, size_t position, wh_operand_type_t type) {
  return plain_operand(decoder, position, type, false);
}

const char *wh_modifier_text(wh_decoder_t *decoder, const char *name) {
  for (size_t i = 0; i < decoder->modifier_count; i++) {
    const char *modifier = decoder->modifiers[i];
    if (!modifier || !wh_string_starts_with(modifier, name)) continue;
    const char *rest = modifier + strlen(name);
    if (*rest && *rest != ':') continue;
    decoder->modifiers[i] = NULL;
    return rest + (*rest == ':');
  }
  return NULL;
}

bool wh_modifier_flag(wh_decoder_t *decoder, const char *name) {
  return wh_modifier_text(decoder, name) != NULL;
}

long wh_modifier_number(wh_decoder_t *decoder, const char *name, long otherwise) {
  const char *text = wh_modifier_text(decoder, name);
  if (!text) return otherwise;
  char *rest = NULL;
  long number = strtol(text, &rest, 0);
  if (*rest || number < INT32_MIN || number > INT32_MAX) wh_decoder_refuse(decoder, name);
  return decoder->gap ? otherwise : number;
}

uint32_t wh_modifier_list(wh_decoder_t *decoder, const char *name, unsigned bits,
                          uint32_t otherwise) {
  const char *text = wh_modifier_text(decoder, name);
  if (!text) return otherwise;
  uint32_t items = 0;
  for (unsigned shift = 0;
       shift + bits <= 32 && (*text == '[' || *text == ',') && isdigit((unsigned char)text[1]);
       shift += bits) {
    items |= ((uint32_t)(text[1] - '0') & ((1U << bits) - 1)) << shift;
    text += 2;
  }
  if (!wh_string_equal(text, "]")) wh_decoder_refuse(decoder, name);
  return items;
}
