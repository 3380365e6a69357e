// fuzz/export.h: generated programs as case files, for other compilers and other references.
#ifndef WH_FUZZ_EXPORT_H
#define WH_FUZZ_EXPORT_H

#include "fuzz/campaign.h"

// Writes so many into the campaign's folder, each with its inputs and right answers. It compiles
// none, and counts into the ledger without saving it.
wh_status_t wh_campaign_export(const wh_campaign_t *campaign, size_t count, wh_error_t *err);

#endif
