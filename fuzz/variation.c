// fuzz/variation.c: the tables of chips and flags, and a batch's choice among them.
#include "fuzz/variation.h"

#include <math.h>
#include <string.h>

#include "base/key.h"
#include "oracle/run/reference.h"
#include "runners/toolchain/flags.h"
#include "runners/toolchain/targets.h"

const char *const wh_source_names[WH_SOURCE_COUNT] = {"torch",  "onnx",   "stablehlo", "tosa",
                                                      "linalg", "corpus", "models"};
// Their shares of the batches.
static const double shares[WH_SOURCE_COUNT] = {3, 1.5, 1, 0.5, 8, 0.5, 12};

typedef enum { ANY_PROCESSOR, HAS_AVX2, HAS_AVX512 } level_t;

static const struct {
  const char *target;
  const char *chip;
  double weight;
  level_t needs;
} chips[] = {
    {"cpu", "generic", 1},
    {"cpu", "x86-64-v3", 1, HAS_AVX2},
    {"cpu", "x86-64-v4", 1, HAS_AVX512},
    {"rocm", "gfx942", 3},
    {"rocm", "gfx950", 1},
    {"rocm", "gfx90a", 1},
    {"rocm", "gfx1100", 1},
    {"rocm", "gfx1201", 1},
};

// None may change a result by more than rounding does. A release that lacks one goes without it.
static const struct {
  const char *flag;
  double weight;
  const char *target;  // NULL for any.
} options[] = {
    {"--iree-opt-level=O3", 5},
    {"--iree-opt-level=O2", 1},
    {"--iree-opt-data-tiling", 3, "cpu"},
    {"--iree-opt-data-tiling", 1, "rocm"},
    {"--iree-llvmcpu-enable-ukernels=all", 1, "cpu"},
    {"--iree-rocm-enable-ukernels=all", 0.5, "rocm"},
    {"--iree-codegen-llvmgpu-use-igemm=false", 0.5, "rocm"},
    {"--iree-codegen-llvmgpu-use-direct-convolution", 0.5, "rocm"},
    {"--iree-dispatch-creation-enable-aggressive-fusion", 2},
    {"--iree-dispatch-creation-enable-split-reduction", 1},
    {"--iree-dispatch-creation-enable-fuse-padding-into-linalg-consumer-ops", 1},
    {"--iree-global-opt-propagate-transposes-through-conv", 0.5},
    {"--iree-opt-aggressively-propagate-transposes", 1},
    {"--iree-opt-generalize-matmul", 0.5},
    {"--iree-opt-outer-dim-concat", 0.5},
};

// The compiled code has to run here.
static level_t level_of_host(void) {
#ifdef __x86_64__
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
      !__builtin_cpu_supports("bmi2"))
    return ANY_PROCESSOR;
  bool has_avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                    __builtin_cpu_supports("avx512dq");
  return has_avx512 ? HAS_AVX512 : HAS_AVX2;
#else
  return ANY_PROCESSOR;
#endif
}

// Steps of the golden ratio give each source its share even in a few batches.
static wh_program_source_t choose_source(const wh_campaign_t *campaign, size_t batch) {
  double total = 0;
  for (wh_program_source_t source = 0; source < WH_SOURCE_COUNT; source++)
    total += campaign->uses[source] * shares[source];
  double left = total * fmod((double)(batch + campaign->shard) * 0.6180339887498949, 1);
  wh_program_source_t chosen = 0;
  for (wh_program_source_t source = 0; source < WH_SOURCE_COUNT && left >= 0; source++) {
    if (campaign->uses[source]) chosen = source;
    left -= campaign->uses[source] * shares[source];
  }
  return chosen;
}

// The user's own choice of a chip holds.
static const char *choose_chip(wh_arena_t *arena, const wh_campaign_t *campaign, const char *choice,
                               wh_variation_t *variation) {
  const wh_target_t *target = wh_target_find(choice);
  if (strchr(choice, ':') || wh_target_of_flags(campaign->overrides.flags) == target) return choice;
  double weights[WH_COUNT_OF(chips)] = {0};
  for (size_t i = 0; i < WH_COUNT_OF(chips); i++) {
    if (wh_string_equal(chips[i].target, target->name) && chips[i].needs <= level_of_host())
      weights[i] = chips[i].weight * wh_coverage_weight(variation->swarm.coverage, chips[i].chip);
  }
  size_t chosen = wh_dice_weighted(variation->swarm.dice, weights, WH_COUNT_OF(chips));
  if (weights[chosen] <= 0) return choice;
  WH_PUSH(arena, variation->features, chips[chosen].chip);
  return wh_string_format(arena, "%s:%s", target->name, chips[chosen].chip);
}

static void add_option(wh_arena_t *arena, const wh_campaign_t *campaign,
                       wh_variation_t *variation) {
  double weights[WH_COUNT_OF(options)] = {0};
  for (size_t i = 0; i < WH_COUNT_OF(options); i++) {
    const char *name = wh_flag_name(options[i].flag);
    if ((!options[i].target || wh_string_equal(options[i].target, variation->swarm.target)) &&
        wh_toolchain_has_flag(campaign->compiler->toolchain, name) &&
        !wh_flags_value(variation->flags, name))
      weights[i] =
          options[i].weight * wh_coverage_weight(variation->swarm.coverage, options[i].flag);
  }
  size_t chosen = wh_dice_weighted(variation->swarm.dice, weights, WH_COUNT_OF(options));
  if (weights[chosen] <= 0) return;
  WH_PUSH(arena, variation->flags, options[chosen].flag);
  WH_PUSH(arena, variation->features, options[chosen].flag);
}

// A compiler that demotes f64 cannot take it as an argument, which would hide all else.
static wh_elements_t choose_elements(wh_dice_t *dice, wh_strings_t flags) {
  wh_subject_t subject = {.flags = flags};
  wh_elements_t elements = wh_dice_chance(dice, 0.5) ? WH_OF_F32 : 0;
  for (wh_elements_t each = 1; each <= WH_OF_COMPLEX; each <<= 1) {
    if (wh_dice_chance(dice, each & (WH_OF_FLOATS | WH_OF_I8 | WH_OF_I32) ? 0.5 : 0.25))
      elements |= each;
  }
  if (wh_reference_of(&subject, NULL, NULL).settings.for_f64) elements &= ~(wh_elements_t)WH_OF_F64;
  return elements & WH_OF_FLOATS ? elements : elements | WH_OF_F32;
}

wh_status_t wh_variation_choose(wh_arena_t *arena, const wh_campaign_t *campaign, size_t batch,
                                wh_variation_t *out_variation, wh_error_t *err) {
  wh_key_t key = {campaign->seed, campaign->shard};
  wh_key_add_number(&key, (double)batch);
  wh_dice_t *dice = WH_NEW(arena, wh_dice_t, 1);
  dice->state = key.low;
  const char *target = WH_DICE_ITEM(dice, campaign->targets);
  *out_variation =
      (wh_variation_t){choose_source(campaign, batch),
                       {dice, campaign->ledger->coverage, wh_target_find(target)->name}};
  target = choose_chip(arena, campaign, target, out_variation);
  WH_TRY(wh_target_flags(arena, target, campaign->overrides.flags, &out_variation->flags, err));
  out_variation->flags = wh_strings_copy(arena, out_variation->flags);
  for (size_t i = 0; i < 2 && wh_dice_chance(dice, 0.4); i++)
    add_option(arena, campaign, out_variation);
  out_variation->swarm.elements = choose_elements(dice, out_variation->flags);
  return WH_OK;
}
