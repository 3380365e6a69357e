// fuzz/hunt.h: tries one batch, as cheaply as each kind of fault allows.
#ifndef WH_FUZZ_HUNT_H
#define WH_FUZZ_HUNT_H

#include "fuzz/campaign.h"

// Gives a new reference to its report. It has suspects only: none is confirmed yet.
wh_status_t wh_hunt(wh_arena_t *arena, const wh_campaign_t *campaign, size_t batch,
                    json_t **out_report, wh_error_t *err);

#endif
