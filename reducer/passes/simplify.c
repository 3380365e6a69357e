// reducer/passes/simplify.c: offers what MLIR's own clean-up makes of the module.
//
// These are candidates like any other, since canonicalization often removes the trigger.
#include "reducer/passes/table.h"

static wh_status_t offer_pipeline(wh_search_t *search, const char *pipeline, wh_error_t *err) {
  const wh_candidate_t *best = search->best;
  wh_arena_t *arena = wh_arena_create();
  wh_module_t *module = NULL;
  wh_status_t status =
      wh_syntax_transform(arena, search->hints.printer, &best->printed, pipeline, &module, err);
  // A new blob would live only as long as this candidate.
  if (status != WH_OK || module->definitions->resources.count > best->printed.resources.count) {
    wh_arena_destroy(arena);
    // The bug may be in these very passes.
    return status == WH_INTERRUPTED || status == WH_SYSTEM ? status : WH_OK;
  }
  wh_candidate_t *candidate = wh_candidate_create(arena, module, best->flags);
  candidate->source = best->recording;
  wh_candidate_seal(candidate);
  return wh_search_offer(search, candidate, err);
}

wh_status_t wh_pass_simplify(wh_search_t *search, wh_error_t *err) {
  if (!search->hints.printer) return WH_OK;
  WH_TRY(offer_pipeline(search, "canonicalize", err));
  return offer_pipeline(search, "cse", err);
}
