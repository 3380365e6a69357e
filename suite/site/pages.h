// suite/site/pages.h: the parts of the site.
#ifndef WH_SUITE_SITE_PAGES_H
#define WH_SUITE_SITE_PAGES_H

#include "base/json.h"
#include "suite/site/board.h"
#include "suite/site/folder.h"

// A new object for templates/index.html.
json_t *wh_site_describe_overview(const wh_board_t *board);
// A new object for templates/target.html.
json_t *wh_site_describe_target(const wh_board_t *board, const wh_series_t *series);

// Fills `page` for templates/cause.html, and appends the files that it links to. `corpus` is the
// folder of known bugs, or NULL.
wh_status_t wh_site_describe_cause(const wh_board_t *board, const wh_board_cause_t *cause,
                                   const char *corpus, json_t *page, wh_site_files_t *files,
                                   wh_error_t *err);

// A new object for templates/slowdowns.html, or `null` if none of the newest runs was timed.
json_t *wh_site_describe_slowdowns(const wh_board_t *board);
// A new object for templates/times.html: the time that `cases` take together in each run. `null` if
// fewer than two runs have timed them.
json_t *wh_site_describe_times(const wh_board_t *board, const wh_series_t *series,
                               wh_board_cases_t cases);
// A new array for templates/losses.html.
json_t *wh_site_describe_losses(wh_arena_t *arena, const wh_timing_t *timing);

// Appends the scripts of data/, which the lists of cases and causes load.
void wh_site_data_add(const wh_board_t *board, wh_site_files_t *files);

#endif
