// runners/device/results.h: the files in which iree-run-module leaves its results.
#ifndef WH_RUNNERS_DEVICE_RESULTS_H
#define WH_RUNNERS_DEVICE_RESULTS_H

#include "ir/entry.h"

// The name to give `--output`, whose extension picks the format.
const char *wh_result_file_name(wh_arena_t *arena, const wh_port_t *port, size_t position);
// Whether its file lacks the shape, which a run without `--output` then has to list.
bool wh_result_needs_listing(const wh_port_t *port);

// Gives WH_INVALID if `content` is not a whole result. The array may refer to it.
wh_status_t wh_result_read(wh_arena_t *arena, const wh_port_t *port, size_t position,
                           wh_text_t content, wh_text_t listing, wh_array_t *out_array,
                           wh_error_t *err);

#endif
