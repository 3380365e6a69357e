// suite/site/site.h: writes the dashboard of a suite's history. docs/dashboard.md describes it.
#ifndef WH_SUITE_SITE_SITE_H
#define WH_SUITE_SITE_SITE_H

#include "suite/site/board.h"

// `corpus` is the folder of known bugs, or NULL.
wh_status_t wh_site_write(const wh_board_t *board, const char *corpus, const char *folder,
                          wh_error_t *err);

#endif
