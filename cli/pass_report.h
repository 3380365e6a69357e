// cli/pass_report.h: what `--to-pass` and `--every-pass` have found, for people or as JSON.
#ifndef WH_CLI_PASS_REPORT_H
#define WH_CLI_PASS_REPORT_H

#include "base/json.h"
#include "study/guilty_pass.h"

// The rows that follow that of the pass itself. Both do nothing if there was no search.
void wh_report_guilty_pass(wh_arena_t *arena, const wh_guilty_pass_t *guilty);
void wh_json_add_guilty_pass(json_t *json, const wh_guilty_pass_t *guilty);

void wh_report_steps(wh_arena_t *arena, const wh_pipeline_t *pipeline);
void wh_json_add_steps(json_t *json, const wh_pipeline_t *pipeline);

#endif
