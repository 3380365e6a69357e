// runners/emulator/isa/memory/atomics.c: the table of atomics.
#include "runners/emulator/isa/memory/atomics.h"

#include "runners/emulator/isa/numbers.h"

#define UPDATE(name, ...)                                                 \
  static uint64_t name(uint64_t former, uint64_t value, uint64_t other) { \
    (void)former, (void)other;                                            \
    return (uint64_t)(__VA_ARGS__);                                       \
  }
#define F32(bits) wh_f32_of((uint32_t)(bits))
#define ADD_HALVES(type, shift)                                  \
  wh_##type##_bits(wh_##type##_of((uint32_t)former >> (shift)) + \
                   wh_##type##_of((uint32_t)value >> (shift)))   \
      << (shift)

// clang-format off
UPDATE(exchange,     value)
UPDATE(add,          former + value)
UPDATE(subtract,     former - value)
UPDATE(reverse_sub,  value - former)
UPDATE(sub_if_fits,  former >= value ? former - value : former)
UPDATE(sub_to_zero,  former >= value ? former - value : 0)
UPDATE(increment,    former >= value ? 0 : former + 1)
UPDATE(decrement,    former == 0 || former > value ? value : former - 1)
UPDATE(min_unsigned, WH_MIN(former, value))
UPDATE(max_unsigned, WH_MAX(former, value))
UPDATE(min_i32,      WH_MIN((int32_t)former, (int32_t)value))
UPDATE(max_i32,      WH_MAX((int32_t)former, (int32_t)value))
UPDATE(min_i64,      WH_MIN((int64_t)former, (int64_t)value))
UPDATE(max_i64,      WH_MAX((int64_t)former, (int64_t)value))
UPDATE(and_bits,     former & value)
UPDATE(or_bits,      former | value)
UPDATE(xor_bits,     former ^ value)
UPDATE(mask_or,      (former & ~value) | other)
UPDATE(store_if,     former == other ? value : former)
UPDATE(if_store,     former == value ? other : former)
UPDATE(add_f32,      wh_f32_bits(F32(former) + F32(value)))
UPDATE(min_f32,      wh_f32_bits((float)wh_min_number(F32(former), F32(value))))
UPDATE(max_f32,      wh_f32_bits((float)wh_max_number(F32(former), F32(value))))
UPDATE(add_f64,      wh_f64_bits(wh_f64_of(former) + wh_f64_of(value)))
UPDATE(min_f64,      wh_f64_bits(wh_min_number(wh_f64_of(former), wh_f64_of(value))))
UPDATE(max_f64,      wh_f64_bits(wh_max_number(wh_f64_of(former), wh_f64_of(value))))
UPDATE(add_f16x2,    ADD_HALVES(f16, 0) | ADD_HALVES(f16, 16))
UPDATE(add_bf16x2,   ADD_HALVES(bf16, 0) | ADD_HALVES(bf16, 16))

static const wh_atomic_t atomics[] = {
    {"swap_b32", "swap", 4, exchange},              {"swap_b64", "swap_x2", 8, exchange},
    {"wrxchg_b32", NULL, 4, exchange},              {"wrxchg_b64", NULL, 8, exchange},
    {"storexchg_b32", NULL, 4, exchange},           {"storexchg_b64", NULL, 8, exchange},
    {"add_u32", "add", 4, add},                     {"add_u64", "add_x2", 8, add},
    {"sub_u32", "sub", 4, subtract},                {"sub_u64", "sub_x2", 8, subtract},
    {"rsub_u32", NULL, 4, reverse_sub},             {"rsub_u64", NULL, 8, reverse_sub},
    {"inc_u32", "inc", 4, increment},               {"inc_u64", "inc_x2", 8, increment},
    {"dec_u32", "dec", 4, decrement},               {"dec_u64", "dec_x2", 8, decrement},
    {"min_u32", "umin", 4, min_unsigned},           {"min_u64", "umin_x2", 8, min_unsigned},
    {"max_u32", "umax", 4, max_unsigned},           {"max_u64", "umax_x2", 8, max_unsigned},
    {"min_i32", "smin", 4, min_i32},                {"min_i64", "smin_x2", 8, min_i64},
    {"max_i32", "smax", 4, max_i32},                {"max_i64", "smax_x2", 8, max_i64},
    {"and_b32", "and", 4, and_bits},                {"and_b64", "and_x2", 8, and_bits},
    {"or_b32", "or", 4, or_bits},                   {"or_b64", "or_x2", 8, or_bits},
    {"xor_b32", "xor", 4, xor_bits},                {"xor_b64", "xor_x2", 8, xor_bits},
    {"mskor_b32", NULL, 4, mask_or, true},          {"mskor_b64", NULL, 8, mask_or, true},
    {"cmpswap_b32", "cmpswap", 4, store_if, true},  {"cmpswap_b64", "cmpswap_x2", 8, store_if, true},
    {"cmpstore_b32", NULL, 4, store_if, true},      {"cmpstore_b64", NULL, 8, store_if, true},
    {"cmpst_b32", NULL, 4, if_store, true},         {"cmpst_b64", NULL, 8, if_store, true},
    {"add_f32", NULL, 4, add_f32},                  {"add_f64", NULL, 8, add_f64},
    {"min_f32", NULL, 4, min_f32},                  {"min_f64", NULL, 8, min_f64},
    {"max_f32", NULL, 4, max_f32},                  {"max_f64", NULL, 8, max_f64},
    {"min_num_f32", NULL, 4, min_f32},              {"min_num_f64", NULL, 8, min_f64},
    {"max_num_f32", NULL, 4, max_f32},              {"max_num_f64", NULL, 8, max_f64},
    {"pk_add_f16", NULL, 4, add_f16x2},             {"pk_add_bf16", NULL, 4, add_bf16x2},
    {"sub_clamp_u32", NULL, 4, sub_to_zero},        {"csub_u32", NULL, 4, sub_to_zero},
    {"cond_sub_u32", NULL, 4, sub_if_fits},
};
// clang-format on

const wh_atomic_t *wh_atomic_find(const char *name) {
  for (const wh_atomic_t *atomic = atomics; atomic < atomics + WH_COUNT_OF(atomics); atomic++) {
    if (wh_string_equal(atomic->name, name) || wh_string_equal(atomic->cdna_name, name))
      return atomic;
  }
  return NULL;
}
