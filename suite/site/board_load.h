// suite/site/board_load.h: fills the dashboard's board from a database.
#ifndef WH_SUITE_SITE_BOARD_LOAD_H
#define WH_SUITE_SITE_BOARD_LOAD_H

#include "suite/site/board.h"

wh_status_t wh_board_load(wh_arena_t *arena, const char *database, wh_board_t *out_board,
                          wh_error_t *err);

#endif
