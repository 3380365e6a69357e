// fuzz/generate/kernel.c: the table of motifs, and chains of them.
#include "fuzz/generate/kernel.h"

#include "fuzz/generate/builder.h"
#include "oracle/inputs/values.h"

enum { MOST_MOTIFS = 4, ATTEMPTS = 24, MOST_AXES = 7 };

static const struct {
  const char *name;
  wh_motif_t *write;
  double weight;  // Those that the compiler has most code for get most.
} motifs[] = {
    {"contraction", wh_motif_contraction, 5},
    {"convolution", wh_motif_convolution, 5},
    {"named op", wh_motif_named, 4},
    {"reduction", wh_motif_reduction, 3},
    {"normalization", wh_motif_normalization, 2},
    {"argmax", wh_motif_argmax, 1},
    {"elementwise", wh_motif_elementwise, 3},
    {"softmax", wh_motif_softmax, 1},
    {"pad", wh_motif_pad, 2},
    {"slice", wh_motif_slice, 1},
    {"update", wh_motif_update, 1.5},
    {"concat", wh_motif_concat, 1},
    {"transpose", wh_motif_transpose, 1},
    {"reshape", wh_motif_reshape, 1},
    {"pack", wh_motif_pack, 1},
    {"gather", wh_motif_gather, 1},
    {"scatter", wh_motif_scatter, 1},
    {"loop", wh_motif_loop, 0.5},
};

static const char *feature_of(wh_arena_t *arena, const wh_swarm_t *swarm, size_t motif) {
  return wh_string_format(arena, "%s for %s", motifs[motif].name, swarm->target);
}

wh_indices_t wh_motifs_choose(wh_arena_t *arena, wh_dice_t *dice) {
  wh_indices_t chosen = {0};
  while (!chosen.count) {
    for (size_t i = 0; i < WH_COUNT_OF(motifs); i++) {
      if (wh_dice_chance(dice, 0.5)) WH_PUSH(arena, chosen, i);
    }
  }
  return chosen;
}

static bool add_motif(wh_builder_t *builder, wh_indices_t allowed, wh_built_value_t *value,
                      wh_fuzz_program_t *program) {
  wh_arena_t *arena = builder->arena;
  double *weights = WH_NEW(arena, double, allowed.count);
  for (size_t i = 0; i < allowed.count; i++)
    weights[i] = motifs[allowed.items[i]].weight *
                 wh_coverage_weight(builder->swarm->coverage,
                                    feature_of(arena, builder->swarm, allowed.items[i]));
  for (size_t attempt = 0; attempt < ATTEMPTS; attempt++) {
    size_t motif = allowed.items[wh_dice_weighted(builder->dice, weights, allowed.count)];
    wh_builder_t before = *builder;
    wh_built_value_t result = *value;
    if (motifs[motif].write(builder, &result) && result.shape.rank <= MOST_AXES &&
        wh_shape_count(result.shape) <= 2 * (int64_t)WH_LARGEST_TENSOR) {
      *value = result;
      WH_PUSH(arena, program->ingredients,
              (wh_ingredient_t){motifs[motif].name, feature_of(arena, builder->swarm, motif)});
      return true;
    }
    *builder = before;
  }
  return false;
}

static const char *print(const wh_builder_t *builder, const char *name, wh_built_values_t results) {
  wh_arena_t *arena = builder->arena;
  wh_strings_t arguments = {0}, names = {0}, types = {0};
  for (const wh_built_value_t *each = builder->arguments.items; each < WH_END(builder->arguments);
       each++)
    WH_PUSH(arena, arguments,
            wh_string_format(arena, "%s: %s", each->name, wh_operand_type(builder, each)));
  for (const wh_built_value_t *each = results.items; each < WH_END(results); each++) {
    WH_PUSH(arena, names, each->name);
    WH_PUSH(arena, types, wh_operand_type(builder, each));
  }
  const char *given = wh_strings_join(arena, types, ", ");
  return wh_string_format(arena, "func.func @%s(%s) -> (%s) {\n%s  return %s : %s\n}\n", name,
                          wh_strings_join(arena, arguments, ", "), given,
                          wh_strings_join(arena, builder->lines, ""),
                          wh_strings_join(arena, names, ", "), given);
}

bool wh_kernel_generate(wh_arena_t *arena, const wh_swarm_t *swarm, wh_indices_t allowed,
                        const char *name, wh_fuzz_program_t *out_program) {
  wh_dice_t *dice = swarm->dice;
  *out_program = (wh_fuzz_program_t){name};
  wh_builder_t builder = {arena, swarm, dice};
  builder.is_dynamic = wh_dice_chance(dice, 0.15);
  builder.is_aligned = wh_dice_chance(dice, 0.4);
  wh_built_value_t value = {
      NULL, wh_elements_pick(dice, swarm->elements & (WH_OF_SIGNED | WH_OF_FLOATS))};
  wh_built_values_t results = {0};
  for (size_t left = 1 + wh_dice_below(dice, MOST_MOTIFS); value.element && left > 0; left--) {
    wh_built_value_t previous = value;
    if (!add_motif(&builder, allowed, &value, out_program)) break;
    // A value with a second use fuses otherwise, and must outlive an update in place.
    if (!previous.name || !wh_dice_chance(dice, 0.15)) continue;
    WH_PUSH(arena, results, previous);
    WH_PUSH(arena, out_program->makers, out_program->ingredients.count - 2);
  }
  if (!value.name) return false;
  WH_PUSH(arena, results, value);
  WH_PUSH(arena, out_program->makers, out_program->ingredients.count - 1);
  out_program->table_ops = builder.table_ops;
  out_program->text = print(&builder, name, results);
  // Small whole numbers have exact sums, which leaves a fault no allowance to hide in.
  for (size_t i = 0; i < builder.arguments.count; i++) {
    wh_array_t input = {builder.arguments.items[i].element, builder.arguments.items[i].shape};
    wh_array_draw(arena, input.element->kind == WH_REAL ? WH_INPUTS_WHOLE : WH_INPUTS_ORDINARY,
                  (wh_domain_t){0}, wh_random_bits(&dice->state), &input);
    WH_PUSH(arena, out_program->inputs, input);
  }
  return true;
}
