// suite/run/known.h: links a run's causes to the known bugs that have their signatures.
#ifndef WH_SUITE_RUN_KNOWN_H
#define WH_SUITE_RUN_KNOWN_H

#include "corpus/corpus.h"
#include "suite/report/summary.h"

wh_status_t wh_known_link(wh_arena_t *arena, wh_db_t *db, wh_bugs_t bugs,
                          const wh_summary_t *summary, wh_error_t *err);

#endif
