// reducer/search/candidate.h: a module with its flags, and the order in which one is smaller than
// another.
#ifndef WH_REDUCER_SEARCH_CANDIDATE_H
#define WH_REDUCER_SEARCH_CANDIDATE_H

#include "base/key.h"
#include "ir/text/print.h"
#include "oracle/compare/recording.h"

// Most important first. Every pass lowers one of them and no earlier one rises, so the search ends.
typedef enum {
  WH_SIZE_COMPUTE_OPS,
  WH_SIZE_OPS,
  WH_SIZE_PARAMETERS,  // External weights, in a module that is run.
  WH_SIZE_DYNAMIC_DIMS,
  WH_SIZE_ELEMENTS,
  WH_SIZE_AXES,
  WH_SIZE_UNUSUAL_TYPES,  // Values whose element type is not the simplest of its kind.
  WH_SIZE_OWN_NAMES,      // Symbols and blobs that still have the user's names.
  WH_SIZE_HOST_FLAGS,
  WH_SIZE_FLAG_BYTES,
  WH_SIZE_BYTES,
  WH_SIZE_INPUT_BYTES,
  WH_SIZE_COUNT,
} wh_measure_t;

typedef struct {
  wh_arena_t *arena;  // Its own.
  wh_module_t *module;
  wh_strings_t flags;

  // Where the failure needs a run. Sealing feeds a candidate that has no calls from `source`, which
  // is the recording of the one that it was cloned from.
  const wh_recording_t *source;
  wh_lineage_t lineage;
  wh_entry_calls_t calls;
  bool has_chosen_inputs;  // No others are to be tried.
  // Set once it has won.
  const wh_recording_t *recording;
  wh_results_t right;
  double allowance;

  // Set by wh_candidate_seal.
  wh_printed_t printed;
  double size[WH_SIZE_COUNT];
  wh_key_t key;
  wh_key_t inputs_key;
} wh_candidate_t;

// Takes over `arena`, and copies the flags into it.
wh_candidate_t *wh_candidate_create(wh_arena_t *arena, wh_module_t *module, wh_strings_t flags);
// A copy to edit. `original` must outlive it.
wh_candidate_t *wh_candidate_clone(const wh_candidate_t *original);
// A copy that shares everything with `original`, for code that destroys what it is given.
wh_candidate_t *wh_candidate_lend(const wh_candidate_t *original);
void wh_candidate_destroy(wh_candidate_t *candidate);
// Has `arena` destroy it.
void wh_candidate_keep(wh_arena_t *arena, wh_candidate_t *candidate);

// Ends the editing: commits, prints and measures the module.
void wh_candidate_seal(wh_candidate_t *candidate);
// The `key` that sealing gave it, which a lent copy may have changed.
wh_key_t wh_candidate_identity(const wh_candidate_t *candidate);
bool wh_candidate_is_smaller(const wh_candidate_t *a, const wh_candidate_t *b);

// Whether a symbol or a blob has one of the names that the reducer gives.
bool wh_name_is_neutral(const char *name);

#endif
