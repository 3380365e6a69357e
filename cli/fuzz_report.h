// cli/fuzz_report.h: a campaign's findings on standard output, for people or as JSON.
#ifndef WH_CLI_FUZZ_REPORT_H
#define WH_CLI_FUZZ_REPORT_H

#include "fuzz/campaign.h"

// Gives the exit code.
int wh_report_campaign(wh_arena_t *arena, const wh_campaign_t *campaign, bool wants_json);
// For `--generate`, which wrote `count` programs.
void wh_report_export(wh_arena_t *arena, const wh_campaign_t *campaign, size_t count,
                      bool wants_json);

#endif
