// triage/repair/variants.h: the modules to try for a listing, each with the repairs that made it.
#ifndef WH_TRIAGE_REPAIR_VARIANTS_H
#define WH_TRIAGE_REPAIR_VARIANTS_H

#include "triage/read/listings.h"

typedef struct wh_variant {
  const wh_listing_t *listing;
  wh_text_t text;
  wh_strings_t repairs;  // In Markdown.
  bool is_guess;         // It has values that the report does not give.
  bool is_fallback;      // Worth trying only where the listing's other variants do not parse.
  bool is_long_shot;  // Some old release is bound to fail on it, so only the reported one counts.
  bool is_rewritten;  // Its syntax is whittle's work, which could be what fails.
  wh_strings_t guessed_ops;           // Those that have such a value.
  const struct wh_variant *original;  // Itself, or the one that it was mended from.
  const char *path;                   // NULL until it has been written.
} wh_variant_t;

typedef WH_LIST(wh_variant_t *) wh_variants_t;

// Both append, the likeliest first.

// For a whole module.
void wh_variants_repair(wh_arena_t *arena, const wh_listing_t *listing, wh_variants_t *variants);
// For an op line or a fragment. Appends none if its types cannot be told.
void wh_variants_rebuild(wh_arena_t *arena, const wh_listing_t *listing, wh_variants_t *variants);
// Appends `variant` with stand-ins for the blobs that it lacks, if any, and then as it is.
void wh_variants_add(wh_arena_t *arena, wh_variant_t variant, wh_variants_t *variants);

// Mends what a release's parser complains of. NULL if whittle knows no cure for that.
wh_variant_t *wh_variant_mend(wh_arena_t *arena, const wh_variant_t *variant,
                              const char *complaint);

#endif
