// triage/repair/invocations.h: the commands to try for a report: safe, complete and in today's
// spelling.
#ifndef WH_TRIAGE_REPAIR_INVOCATIONS_H
#define WH_TRIAGE_REPAIR_INVOCATIONS_H

#include "triage/read/report.h"

typedef struct {
  bool uses_opt;
  wh_strings_t flags;    // They have passed the allow-list.
  wh_strings_t typed;    // Those of them that are as the report has them.
  wh_strings_t repairs;  // In Markdown.
  bool is_reported;      // It is a command of the post that has the first one.
  bool lacks_flags;      // One that could change the result was refused.
  bool hides_cpu;        // It is for the reporter's CPU, which the report does not name.
  bool is_stand_in;      // It is for the CPU, in case there is no device for the reported target.
  bool is_second_guess;  // Its target is neither the reported one nor the likeliest.
  bool is_long_shot;     // It is for a target that is rare, and that the report does not name.
  bool is_fallback;      // Worth trying only where the report's own command is refused.
} wh_invocation_t;

typedef WH_LIST(wh_invocation_t) wh_invocations_t;

typedef struct {
  wh_flag_help_t compiler;
  wh_flag_help_t opt;
} wh_tools_help_t;

// For one of the report's modules, the likeliest first. Never empty.
wh_invocations_t wh_invocations_plan(wh_arena_t *arena, const wh_report_t *report,
                                     const wh_tools_help_t *help, wh_text_t module);
bool wh_command_uses_opt(const wh_pasted_command_t *command);

// Whether it makes something that can be run.
bool wh_invocation_is_whole(const wh_invocation_t *invocation);

#endif
