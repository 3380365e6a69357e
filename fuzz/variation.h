// fuzz/variation.h: what differs from batch to batch: the source, the target, the flags and the
// types.
#ifndef WH_FUZZ_VARIATION_H
#define WH_FUZZ_VARIATION_H

#include "fuzz/campaign.h"
#include "fuzz/generate/program.h"

extern const char *const wh_source_names[WH_SOURCE_COUNT];

typedef struct {
  wh_program_source_t source;
  wh_swarm_t swarm;
  wh_strings_t flags;
  wh_strings_t features;  // Of its chip and its flags.
} wh_variation_t;

wh_status_t wh_variation_choose(wh_arena_t *arena, const wh_campaign_t *campaign, size_t batch,
                                wh_variation_t *out_variation, wh_error_t *err);

#endif
