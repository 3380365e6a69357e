// triage/read/parcel.h: the file that holds a report, which may be packed, alone or with other
// files.
#ifndef WH_TRIAGE_READ_PARCEL_H
#define WH_TRIAGE_READ_PARCEL_H

#include "triage/read/thread.h"

// `path` may be `-`. An archive may unpack to `most_bytes`. If it has several files and no report
// among them, the thread is empty and all are enclosed.
wh_status_t wh_parcel_open(wh_arena_t *arena, const char *path, size_t most_bytes,
                           wh_thread_t *out_thread, wh_members_t *out_enclosed, wh_error_t *err);

#endif
