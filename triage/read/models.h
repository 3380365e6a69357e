// triage/read/models.h: the frameworks' files that came with a trusted report.
#ifndef WH_TRIAGE_READ_MODELS_H
#define WH_TRIAGE_READ_MODELS_H

#include "base/job.h"
#include "triage/read/thread.h"

// Gives the files in an attachment, as wh_archive_read does, but leaves a model whole.
wh_status_t wh_attachment_unpack(wh_arena_t *arena, wh_member_t packed, size_t most_bytes,
                                 wh_members_t *out_members, wh_error_t *err);

typedef struct {
  const char *iree;  // As `--iree` gives it, or NULL.
  wh_limits_t limits;
  size_t most_bytes;   // That an attachment may unpack to.
  const char *folder;  // Takes the modules.
} wh_import_policy_t;

// Attaches a module for each model among the attachments, or says in `unread` why there is none.
// That runs outside the sandbox, which has no framework, and may run the reporter's code.
wh_status_t wh_thread_import_models(wh_arena_t *arena, const wh_import_policy_t *policy,
                                    wh_thread_t *thread, wh_error_t *err);

#endif
