// reducer/passes/table.c: the table of passes, with coarse cuts first, and the loop that runs them.
#include "reducer/passes/table.h"

#include "base/clock.h"

const wh_pass_t wh_passes[] = {
    {"focus", WH_TIER_COARSE, "keep only the blamed op, or a neighbourhood of it",
     .run = wh_pass_focus},
    {"layers", WH_TIER_COARSE, "keep one of each op that the layers repeat", .run = wh_pass_layers},
    {"unwanted", WH_TIER_COARSE, "remove the ops that --lacks names", .run = wh_pass_unwanted},
    {"symbols", WH_TIER_COARSE, "remove functions and globals that nothing uses", wh_pass_symbols},
    {"weights", WH_TIER_COARSE, "replace large constants by splats", wh_pass_weights,
     .spoils_timing = true},
    {"ops", WH_TIER_COARSE, "remove ops, turning their results into arguments", wh_pass_ops},
    {"signature", WH_TIER_COARSE, "remove results, and arguments that nothing uses",
     wh_pass_signature},
    {"parameters", WH_TIER_FINE, "write external weights into a module that is run",
     .run = wh_pass_parameters},
    {"host", WH_TIER_FINE, "name the CPU that 'host' stands for", .run = wh_pass_host},
    {"flags", WH_TIER_FINE, "remove flags, other than the target", wh_pass_flags},
    {"pipeline", WH_TIER_FINE, "remove passes from a pass pipeline", wh_pass_pipeline},
    {"calls", WH_TIER_FINE, "inline functions that are called once", wh_pass_calls},
    {"branches", WH_TIER_FINE, "take one side of a branch, and join blocks", wh_pass_branches},
    {"regions", WH_TIER_FINE, "replace a loop or an 'if' by its body", wh_pass_regions},
    {"bypass", WH_TIER_FINE, "replace an op by an earlier value of its type", wh_pass_bypass},
    {"payloads", WH_TIER_FINE, "remove unused ops, inputs and loop-carried values of regions",
     wh_pass_payloads},
    {"constants", WH_TIER_FINE, "turn constant data into arguments", wh_pass_constants},
    {"literals", WH_TIER_FINE, "make constant data splats, and write small blobs in place",
     wh_pass_literals, .spoils_timing = true},
    {"repeats", WH_TIER_FINE, "merge equal constants", wh_pass_repeats},
    {"static", WH_TIER_FINE, "make dynamic dimensions static", .run = wh_pass_static},
    {"sizes", WH_TIER_FINE, "shrink dimensions, searching for any threshold", .run = wh_pass_sizes,
     .spoils_timing = true},
    {"ranks", WH_TIER_FINE, "remove dimensions", .run = wh_pass_ranks, .spoils_timing = true},
    {"types", WH_TIER_FINE, "use f32 and i32 for other element types", wh_pass_types,
     .spoils_timing = true},
    {"attributes", WH_TIER_FINE, "remove attributes that are notes or defaults", wh_pass_attributes,
     .spoils_timing = true},
    {"simplify", WH_TIER_FINE, "offer what canonicalization and CSE make of it",
     .run = wh_pass_simplify, .spoils_timing = true},
    {"names", WH_TIER_FINE, "give functions, globals and blobs neutral names", wh_pass_names},
    {"data", WH_TIER_FINE, "drop calls, and give inputs plainer values", .run = wh_pass_data,
     .spoils_timing = true},
};
const size_t wh_pass_count = WH_COUNT_OF(wh_passes);

static wh_status_t check_names(wh_arena_t *arena, wh_strings_t given, wh_error_t *err) {
  wh_strings_t names = {0};
  for (size_t i = 0; i < wh_pass_count; i++) WH_PUSH(arena, names, wh_passes[i].name);
  for (size_t i = 0; i < given.count; i++) {
    if (wh_strings_contain(names, given.items[i])) continue;
    return wh_error_set(err, WH_INVALID, "there is no pass '%s'; the passes are %s", given.items[i],
                        wh_strings_join(arena, names, ", "));
  }
  return WH_OK;
}

wh_status_t wh_passes_choose(wh_arena_t *arena, wh_strings_t chosen, wh_strings_t skipped,
                             wh_pass_record_t **out_records, wh_error_t *err) {
  WH_TRY(check_names(arena, chosen, err));
  WH_TRY(check_names(arena, skipped, err));
  *out_records = WH_NEW(arena, wh_pass_record_t, wh_pass_count);
  for (size_t i = 0; i < wh_pass_count; i++) {
    const char *name = wh_passes[i].name;
    (*out_records)[i].is_skipped =
        wh_strings_contain(skipped, name) || (chosen.count && !wh_strings_contain(chosen, name));
  }
  return WH_OK;
}

void wh_passes_spare_timing(wh_pass_record_t *records) {
  for (size_t i = 0; i < wh_pass_count; i++) records[i].is_skipped |= wh_passes[i].spoils_timing;
}

static wh_status_t run_pass(wh_search_t *search, const wh_pass_t *pass, wh_pass_record_t *record,
                            wh_error_t *err) {
  const wh_candidate_t *before = search->best;
  size_t tests = search->trials->count;
  size_t wins = search->wins;
  double started = wh_clock_now();
  search->pass_name = pass->name;
  wh_status_t status =
      pass->edit ? wh_search_chunks(search, pass->edit, err) : pass->run(search, err);
  record->tests += search->trials->count - tests;
  record->wins += search->wins - wins;
  record->seconds += wh_clock_now() - started;
  for (size_t m = 0; m < WH_SIZE_COUNT; m++)
    record->gains[m] += before->size[m] - search->best->size[m];
  return status;
}

wh_status_t wh_passes_run(wh_search_t *search, wh_tier_t tier, wh_pass_record_t *records,
                          wh_error_t *err) {
  // A pass that has just gained has also run to its own end, so the lap starts after it.
  for (size_t i = 0, quiet = 0; quiet < wh_pass_count; i = (i + 1) % wh_pass_count, quiet++) {
    if (wh_passes[i].tier > tier || records[i].is_skipped) continue;
    size_t wins = search->wins;
    WH_TRY(run_pass(search, &wh_passes[i], &records[i], err));
    if (search->wins > wins) quiet = 0;
  }
  return wh_search_check_footing(search, err);
}
