// fuzz/entrants.h: a batch's programs, once MLIR has verified them and they have right answers.
#ifndef WH_FUZZ_ENTRANTS_H
#define WH_FUZZ_ENTRANTS_H

#include "fuzz/variation.h"
#include "oracle/inputs/draw.h"

typedef struct {
  wh_fuzz_program_t program;
  wh_subject_t subject;
  wh_module_t *module;
  wh_reference_t reference;
  WH_LIST(wh_draw_t) draws;  // The first has its own inputs. Others have edge cases, or NaN.
} wh_entrant_t;

typedef WH_LIST(wh_entrant_t *) wh_entrants_t;

// Generates the batch. What it leaves out goes into `report`.
wh_status_t wh_entrants_make(wh_arena_t *arena, const wh_campaign_t *campaign,
                             const wh_variation_t *variation, json_t *report,
                             wh_entrants_t *out_entrants, wh_error_t *err);

// Those of the ingredient at that position or, for SIZE_MAX, of the whole program.
wh_strings_t wh_program_features(wh_arena_t *arena, const wh_fuzz_program_t *program,
                                 size_t ingredient);
// Adds the lines that give the inputs of `calls`.
void wh_header_add_inputs(wh_arena_t *arena, wh_header_t *header, wh_entry_calls_t calls);

#endif
