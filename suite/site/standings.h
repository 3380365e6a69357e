// suite/site/standings.h: holds each case against other targets, and against its earlier times.
#ifndef WH_SUITE_SITE_STANDINGS_H
#define WH_SUITE_SITE_STANDINGS_H

#include "suite/site/board.h"

// Sets `differs` and `usual_seconds` of every standing, and each series' `drift` and `jump_ratio`.
void wh_standings_compare(wh_board_t *board);

#endif
