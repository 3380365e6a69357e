// suite/site/ranking.h: gathers a board's causes, ranks them, and describes them for the pages.
#ifndef WH_SUITE_SITE_CAUSES_H
#define WH_SUITE_SITE_CAUSES_H

#include "base/json.h"
#include "suite/site/board.h"

// Notes one result with all its blockers, and gives the cause that it stops at, if there is one.
// Copies what it keeps of `verdict`.
const wh_board_cause_t *wh_ranking_count(wh_board_t *board, const wh_board_run_t *run,
                                         const wh_board_case_t *c,
                                         const wh_suite_verdict_t *verdict);
// Once every standing is known, lists the cases of each cause and each change, and sorts.
wh_status_t wh_ranking_rank(wh_board_t *board, wh_error_t *err);

// The cause's text, cut to the length of a link.
const char *wh_ranking_text(const wh_board_t *board, const wh_board_cause_t *cause);
// A new object with what any table of causes shows.
json_t *wh_ranking_describe(const wh_board_t *board, const wh_board_cause_t *cause);

#endif
