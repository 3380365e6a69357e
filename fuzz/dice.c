// fuzz/dice.c: weighted choices, permutations and divisors.
#include "fuzz/dice.h"

size_t wh_dice_weighted(wh_dice_t *dice, const double *weights, size_t count) {
  double total = 0;
  for (size_t i = 0; i < count; i++) total += weights[i];
  double left = total * (wh_random_signed(&dice->state) + 1) / 2;
  size_t chosen = 0;
  for (size_t i = 0; i < count && left >= 0; i++) {
    if (weights[i] > 0) chosen = i;
    left -= weights[i];
  }
  return chosen;
}

wh_ints_t wh_dice_permutation(wh_arena_t *arena, wh_dice_t *dice, size_t count) {
  wh_ints_t order = {WH_NEW(arena, int64_t, count), count, count};
  for (size_t i = 0; i < count; i++) {
    size_t other = wh_dice_below(dice, i + 1);
    order.items[i] = order.items[other];
    order.items[other] = (int64_t)i;
  }
  return order;
}

int64_t wh_dice_divisor(wh_dice_t *dice, int64_t number) {
  int64_t chosen = 1;
  size_t seen = 1;
  for (int64_t divisor = 2; divisor <= number; divisor++) {
    if (number % divisor == 0 && wh_dice_below(dice, ++seen) == 0) chosen = divisor;
  }
  return chosen;
}
