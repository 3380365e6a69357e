// fuzz/record.h: puts a campaign's findings into a suite's database, for the dashboard.
#ifndef WH_FUZZ_RECORD_H
#define WH_FUZZ_RECORD_H

#include "fuzz/campaign.h"
#include "suite/db/history.h"

// They become one run of the suite "fuzz", with a failing case for each cause. `config` names the
// series, and `label` may be NULL.
wh_status_t wh_campaign_record(wh_arena_t *arena, const wh_campaign_t *campaign, const char *config,
                               const char *label, wh_db_t *db, wh_error_t *err);

#endif
