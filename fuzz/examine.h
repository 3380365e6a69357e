// fuzz/examine.h: makes a finding of a suspect: confirmed, reduced, matched and written up.
#ifndef WH_FUZZ_EXAMINE_H
#define WH_FUZZ_EXAMINE_H

#include "fuzz/campaign.h"

// Gives a new reference to an answer for wh_ledger_settle. It is empty if time ran out first.
wh_status_t wh_examine(wh_arena_t *arena, const wh_campaign_t *campaign, const char *key,
                       json_t **out_answer, wh_error_t *err);

// Removes what the examination has written, but for any file that someone has edited.
void wh_examination_discard(wh_arena_t *arena, const wh_campaign_t *campaign,
                            const wh_suspect_t *suspect);

#endif
