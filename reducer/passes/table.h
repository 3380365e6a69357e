// reducer/passes/table.h: the table of passes, and the loop that runs them until nothing changes.
#ifndef WH_REDUCER_PASSES_TABLE_H
#define WH_REDUCER_PASSES_TABLE_H

#include "reducer/search/search.h"

typedef enum {
  WH_TIER_COARSE,  // Only removes things, and is cheap enough for a whole model.
  WH_TIER_FINE,
} wh_tier_t;

// A pass has `edit`, for delta debugging over its choices, or `run`, to steer a search of its own.
typedef struct {
  const char *name;
  wh_tier_t tier;
  const char *help;
  wh_edit_t edit;
  wh_status_t (*run)(wh_search_t *search, wh_error_t *err);
  // It would make a slowdown another one, or costs timings and gains little. So it runs for one
  // only if it is chosen.
  bool spoils_timing;
} wh_pass_t;

extern const wh_pass_t wh_passes[];
extern const size_t wh_pass_count;

// What one pass did over a whole reduction.
typedef struct {
  bool is_skipped;
  size_t tests;
  size_t wins;
  double seconds;
  double gains[WH_SIZE_COUNT];
} wh_pass_record_t;

// One record for each pass. `chosen`, unless empty, and `skipped` hold passes' names.
wh_status_t wh_passes_choose(wh_arena_t *arena, wh_strings_t chosen, wh_strings_t skipped,
                             wh_pass_record_t **out_records, wh_error_t *err);

void wh_passes_spare_timing(wh_pass_record_t *records);

// Runs the passes of `tier` and coarser ones in turn, until none of them gains anything.
wh_status_t wh_passes_run(wh_search_t *search, wh_tier_t tier, wh_pass_record_t *records,
                          wh_error_t *err);

wh_status_t wh_pass_focus(wh_search_t *search, wh_error_t *err);
wh_status_t wh_pass_layers(wh_search_t *search, wh_error_t *err);
wh_status_t wh_pass_unwanted(wh_search_t *search, wh_error_t *err);
void wh_pass_symbols(wh_candidate_t *candidate, wh_choices_t *choices);
void wh_pass_weights(wh_candidate_t *candidate, wh_choices_t *choices);
void wh_pass_ops(wh_candidate_t *candidate, wh_choices_t *choices);
void wh_pass_signature(wh_candidate_t *candidate, wh_choices_t *choices);
void wh_pass_flags(wh_candidate_t *candidate, wh_choices_t *choices);
void wh_pass_pipeline(wh_candidate_t *candidate, wh_choices_t *choices);
wh_status_t wh_pass_parameters(wh_search_t *search, wh_error_t *err);
wh_status_t wh_pass_data(wh_search_t *search, wh_error_t *err);
wh_status_t wh_pass_host(wh_search_t *search, wh_error_t *err);
void wh_pass_calls(wh_candidate_t *candidate, wh_choices_t *choices);
void wh_pass_branches(wh_candidate_t *candidate, wh_choices_t *choices);
void wh_pass_regions(wh_candidate_t *candidate, wh_choices_t *choices);
void wh_pass_bypass(wh_candidate_t *candidate, wh_choices_t *choices);
void wh_pass_payloads(wh_candidate_t *candidate, wh_choices_t *choices);
void wh_pass_constants(wh_candidate_t *candidate, wh_choices_t *choices);
void wh_pass_literals(wh_candidate_t *candidate, wh_choices_t *choices);
void wh_pass_repeats(wh_candidate_t *candidate, wh_choices_t *choices);
wh_status_t wh_pass_static(wh_search_t *search, wh_error_t *err);
wh_status_t wh_pass_ranks(wh_search_t *search, wh_error_t *err);
wh_status_t wh_pass_sizes(wh_search_t *search, wh_error_t *err);
void wh_pass_types(wh_candidate_t *candidate, wh_choices_t *choices);
void wh_pass_attributes(wh_candidate_t *candidate, wh_choices_t *choices);
wh_status_t wh_pass_simplify(wh_search_t *search, wh_error_t *err);
void wh_pass_names(wh_candidate_t *candidate, wh_choices_t *choices);

#endif
