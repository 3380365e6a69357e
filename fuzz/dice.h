// fuzz/dice.h: the seeded choices that a campaign makes.
//
// C leaves the order of a call's arguments open, so no call may roll in two of them. A seed would
// then give other programs with another C compiler.
#ifndef WH_FUZZ_DICE_H
#define WH_FUZZ_DICE_H

#include "base/arena.h"
#include "base/random.h"

typedef struct {
  uint64_t state;
} wh_dice_t;

// `count` is above zero.
static inline size_t wh_dice_below(wh_dice_t *dice, size_t count) {
  return count > 1 ? (size_t)(wh_random_bits(&dice->state) % count) : 0;
}

// Both ends are included. It is `least` if the range is empty.
static inline int64_t wh_dice_between(wh_dice_t *dice, int64_t least, int64_t greatest) {
  return least + (int64_t)wh_dice_below(dice, (size_t)(WH_MAX(greatest - least, 0) + 1));
}

static inline bool wh_dice_chance(wh_dice_t *dice, double probability) {
  return (wh_random_signed(&dice->state) + 1) / 2 < probability;
}

#define WH_DICE_PICK(dice, array) ((array)[wh_dice_below(dice, WH_COUNT_OF(array))])
#define WH_DICE_ITEM(dice, list) ((list).items[wh_dice_below(dice, (list).count)])

// A position, chosen in proportion to its weight. Some weight is above zero.
size_t wh_dice_weighted(wh_dice_t *dice, const double *weights, size_t count);
// 0 to `count` - 1, in any order.
wh_ints_t wh_dice_permutation(wh_arena_t *arena, wh_dice_t *dice, size_t count);
// One of the numbers that divide `number`, which is above zero.
int64_t wh_dice_divisor(wh_dice_t *dice, int64_t number);

#endif
