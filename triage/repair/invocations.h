// triage/repair/invocations.h: the commands to try for a report: safe, complete and in today's
// spelling.
#ifndef WH_TRIAGE_REPAIR_INVOCATIONS_H
#define WH_TRIAGE_REPAIR_INVOCATIONS_H

#include "triage/read/report.h"

typedef struct {
  bool uses_opt;
  wh_strings_t flags;    // They have passed the allow-list.
  wh_strings_t repairs;  // In Markdown.
  bool is_reported;      // It is a command of the post that has the first one.
  bool lacks_flags;      // One that could change the result was refused.
  bool hides_cpu;        // It is for the reporter's CPU, which the report does not name.
  bool is_stand_in;      // It is for the CPU, in case there is no device for the reported target.
} wh_invocation_t;

typedef WH_LIST(wh_invocation_t) wh_invocations_t;

// For one of the report's modules, the likeliest first. Never empty.
wh_invocations_t wh_invocations_plan(wh_arena_t *arena, const wh_report_t *report,
                                     wh_text_t module);

// Whether it makes something that can be run.
bool wh_invocation_is_whole(const wh_invocation_t *invocation);

#endif
