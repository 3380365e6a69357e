// triage/read/models.h: the frameworks' files that came with a report.
#ifndef WH_TRIAGE_READ_MODELS_H
#define WH_TRIAGE_READ_MODELS_H

#include "runners/compile/importer.h"
#include "triage/read/thread.h"

// Gives the files in an attachment, as wh_archive_read does, but leaves a model whole.
wh_status_t wh_attachment_unpack(wh_arena_t *arena, wh_member_t packed, size_t most_bytes,
                                 wh_members_t *out_members, wh_error_t *err);

typedef struct {
  const char *iree;  // As `--iree` gives it, or NULL.
  wh_limits_t limits;
  size_t most_bytes;   // That an attachment may unpack to.
  const char *folder;  // Takes the modules.
  // Unless NULL, the one importer that may be used. Otherwise any is, and a model may run code.
  wh_importer_t *only;
} wh_import_policy_t;

// Attaches a module for each model among the attachments, or says in `unread` why there is none.
wh_status_t wh_thread_import_models(wh_arena_t *arena, const wh_import_policy_t *policy,
                                    wh_thread_t *thread, wh_error_t *err);
// The toolchain whose importer the sandbox gets. `iree` may be NULL.
const char *wh_importing_release(const char *iree);
// Whether there is a model of that framework among the attachments.
bool wh_thread_has_model(const wh_thread_t *thread, const wh_framework_t *framework,
                         size_t most_bytes);

// The sentence for `unread` about a model that only `--trust` imports.
const char *wh_model_needs_trust(wh_arena_t *arena, wh_member_t model);

#endif
