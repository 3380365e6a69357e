// triage/read/report.h: all that whittle can read in a thread.
#ifndef WH_TRIAGE_READ_REPORT_H
#define WH_TRIAGE_READ_REPORT_H

#include "base/archive.h"
#include "triage/read/commands.h"
#include "triage/read/listings.h"
#include "triage/read/symptom.h"
#include "triage/read/thread.h"
#include "triage/read/versions.h"

typedef struct {
  const wh_thread_t *thread;
  wh_listings_t listings;  // Every module and fragment, in the order of the thread.
  wh_pasted_commands_t commands;
  wh_pasted_commands_t runs;  // Of `iree-run-module`, with their `--input` flags.
  wh_members_t data_files;    // Attached arrays.
  wh_version_clues_t versions;
  wh_symptom_t symptom;
  const char *text;     // The posts and logs, without their modules.
  wh_strings_t unread;  // A Markdown sentence for each link or file that was of no use.
} wh_report_t;

// Unpacks attachments, to at most `most_bytes` each.
wh_status_t wh_report_read(wh_arena_t *arena, const wh_thread_t *thread, const wh_rules_t *rules,
                           size_t most_bytes, wh_report_t *out_report, wh_error_t *err);

#endif
