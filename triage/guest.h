// triage/guest.h: the whittle in the sandbox, and the brief that the host leaves for it.
#ifndef WH_TRIAGE_GUEST_H
#define WH_TRIAGE_GUEST_H

#include "triage/bench.h"
#include "triage/read/thread.h"

// A result with this key asks the host for an importer of ONNX, and for a second run.
#define WH_NEEDS_IMPORTER "needs_importer"

// `importer` may be NULL.
wh_status_t wh_brief_write(wh_arena_t *arena, const char *folder, const wh_thread_t *thread,
                           const wh_triage_settings_t *settings, const wh_importer_t *importer,
                           wh_error_t *err);

// What `whittle triage --guest FOLDER` does.
wh_status_t wh_triage_as_guest(wh_arena_t *arena, const char *folder, wh_error_t *err);

#endif
