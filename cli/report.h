// cli/report.h: verdicts on standard output, for people or as JSON.
#ifndef WH_CLI_REPORT_H
#define WH_CLI_REPORT_H

#include "base/json.h"
#include "cli/setup.h"
#include "oracle/compare/sharpness.h"
#include "study/guilty_pass.h"

int wh_exit_code_of(wh_class_t class);

// Prints the object, and takes the reference.
void wh_report_json(json_t *json);
// The first line of a result. A terminal shows it in the colour of the exit code.
void wh_report_headline(int code, const char *format, ...) WH_PRINTF(2);
// One indented line. An empty label goes on from the line above.
void wh_report_row(const char *label, const char *format, ...) WH_PRINTF(2);
// Starts one, for a caller that prints the rest.
void wh_report_label(const char *label);

// The row that says which toolchain or tool was used.
// Each prints nothing if nothing was generated.
void wh_report_weights(wh_arena_t *arena, const wh_generated_weights_t *weights);
void wh_report_sizes(wh_arena_t *arena, wh_strings_t sizes);
void wh_report_program(const wh_setup_t *setup);
// The rows with its culprit and origin, if it has them.
void wh_report_culprit(wh_arena_t *arena, const wh_setup_t *setup, const wh_finding_t *finding);
void wh_report_inputs(wh_arena_t *arena, wh_entry_calls_t calls);
// How near to the right answers the results are, and how near they had to be.
void wh_report_agreement(wh_arena_t *arena, const wh_difference_t *difference,
                         const wh_agreement_t *agreement);
void wh_report_losses(wh_arena_t *arena, wh_losses_t losses);
// With its losses. It may be NULL.
void wh_report_timing(wh_arena_t *arena, const wh_timing_t *timing);
// The rows about a run, if there was one.
void wh_report_run(wh_arena_t *arena, const wh_setup_t *setup, const wh_verdict_t *verdict);
// The row with its pass, if it has one, and those of a search for it unless `guilty` is NULL.
void wh_report_pass(wh_arena_t *arena, const wh_finding_t *finding, const wh_guilty_pass_t *guilty);
// `finding` is one of the verdict's.
void wh_report_verdict(wh_arena_t *arena, const wh_setup_t *setup, const wh_verdict_t *verdict,
                       const wh_finding_t *finding, const wh_guilty_pass_t *guilty);
// A new object with the keys that every verdict has.
json_t *wh_report_verdict_json(const wh_setup_t *setup, const wh_verdict_t *verdict,
                               const wh_finding_t *finding);

#endif
