// oracle/classify/classify.h: from how a compile ended, and what it printed, to findings.
#ifndef WH_ORACLE_CLASSIFY_CLASSIFY_H
#define WH_ORACLE_CLASSIFY_CLASSIFY_H

#include "ir/module.h"
#include "oracle/classify/finding.h"
#include "oracle/classify/rules.h"
#include "runners/compile/program.h"

typedef struct {
  const wh_program_t *program;
  const wh_rules_t *rules;
  wh_limits_t limits;
  wh_job_result_t result;
  wh_text_t log;
  // What was compiled, with each op at its place in that file. NULL if that is not known.
  const wh_module_t *module;
} wh_evidence_t;

wh_findings_t wh_classify(wh_arena_t *arena, const wh_evidence_t *evidence);

// `flags`, and those that make the program's log say where it failed. They change only what it
// prints. `wants_dump` is for findings that have `needs_dump`.
wh_strings_t wh_classify_flags(wh_arena_t *arena, const wh_program_t *program, wh_strings_t flags,
                               bool wants_dump);

#endif
