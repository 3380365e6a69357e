// reducer/search/search.h: the scheduler. Passes propose edits; it clones, tests, merges and keeps.
#ifndef WH_REDUCER_SEARCH_SEARCH_H
#define WH_REDUCER_SEARCH_SEARCH_H

#include "oracle/classify/finding.h"
#include "reducer/search/trials.h"
#include "runners/compile/syntax.h"

// A pass offers each edit that it could make through wh_choices_take, in a repeatable order.
typedef struct {
  const bool *is_taken;  // NULL takes none.
  size_t offered;
} wh_choices_t;

bool wh_choices_take(wh_choices_t *choices);

typedef void (*wh_edit_t)(wh_candidate_t *candidate, wh_choices_t *choices);
// Makes the alternative numbered `index` of `candidate`, or returns false if there is none.
typedef bool (*wh_alternative_t)(wh_candidate_t *candidate, size_t index, const void *context);

// What passes may know about the failure. Any of it may be missing.
typedef struct {
  const wh_module_t *blamed_module;  // The one that the finding's culprit is in.
  const wh_finding_t *finding;
  const wh_printer_t *printer;
  const char *host_cpu;
  const wh_parameters_t *parameters;  // Those that the module is run with.
  wh_strings_t unwanted;              // Text that should go.
  const char *phase;                  // Where iree-compile failed, or NULL.
  bool is_noisy;  // The failure depends on time or memory, so it has no exact threshold.
  double seconds_for_thresholds;  // What is left of the time to find exact sizes.
} wh_hints_t;

typedef struct {
  wh_arena_t *arena;  // Holds every candidate that was ever the best.
  wh_trials_t *trials;
  wh_test_t test;
  // Called with each winner. May put an equivalent candidate in its place, or NULL to refuse it,
  // and then destroys the one that it was given.
  wh_status_t (*settle)(void *context, const wh_candidate_t *best, wh_candidate_t **winner,
                        wh_error_t *err);
  void *settle_context;
  wh_hints_t hints;

  // Of more chunks than this, only the first and last are tried. Zero tries all.
  size_t most_chunks;

  const wh_candidate_t *best;
  size_t wins;
  const char *pass_name;  // For the progress line.

  // If `test` cannot say yes even to `best`, searching is hopeless: it fails with WH_LIMIT.
  size_t fruitless_rounds;
  bool has_said_yes;
  bool is_hopeless;
} wh_search_t;

// Delta debugging over the pass's choices: all at once, then in halves, down to one at a time.
// The chunks of one size are tested side by side, and those that win are merged.
wh_status_t wh_search_chunks(wh_search_t *search, wh_edit_t edit, wh_error_t *err);

// Keeps the first of `count` alternatives that wins, and gives its index, or else `count`.
wh_status_t wh_search_first(wh_search_t *search, wh_alternative_t alternative, const void *context,
                            size_t count, size_t *out_index, wh_error_t *err);

// Tests a sealed candidate, and keeps or destroys it.
wh_status_t wh_search_offer(wh_search_t *search, wh_candidate_t *candidate, wh_error_t *err);

// Sets `is_hopeless` unless the test has said yes, or says it to `best` now.
wh_status_t wh_search_check_footing(wh_search_t *search, wh_error_t *err);

#endif
