// oracle/classify/evidence.h: all that the classifier is told about one compile.
#ifndef WH_ORACLE_CLASSIFY_EVIDENCE_H
#define WH_ORACLE_CLASSIFY_EVIDENCE_H

#include "ir/module.h"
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

#endif
