// oracle/compare/judgement.h: what was made of one run's results.
#ifndef WH_ORACLE_COMPARE_JUDGEMENT_H
#define WH_ORACLE_COMPARE_JUDGEMENT_H

#include "oracle/compare/sharpness.h"
#include "oracle/compare/stage.h"

typedef struct {
  wh_finding_t finding;    // A pass, a mismatch, or inconclusive.
  wh_entry_calls_t calls;  // Empty, unless other inputs than the run's have shown a mismatch.
  wh_results_t right;      // With the allowances that decided.
  wh_difference_t difference;
  wh_agreement_t agreement;  // Unless the results are wrong.
  wh_fault_stage_t stage;
  const wh_inquiry_t *exhibit;  // The least part that is seen to be wrong. May be NULL.
  size_t ops_judged;            // Each by itself.
  const char *note;             // What else was seen, which changes no verdict. May be NULL.
  bool is_proven;               // Some cut, or the whole, is outside of its worst-case bounds.
  bool is_blunt;                // It is inconclusive only because these inputs cannot tell.
  bool needs_non_finite;        // It is a mismatch only where an operand is NaN or infinite.
  bool is_cut_short;            // The run met a limit, as it would with other inputs.
  bool is_only_hazard;          // The emulated GPU saw one, but no value is seen to be wrong.
} wh_judgement_t;

// A pass or a mismatch, by those allowances alone.
wh_judgement_t wh_judgement_of(wh_arena_t *arena, wh_results_t right, wh_arrays_t got);
// Makes a pass whose agreement is blunt inconclusive.
void wh_judgement_withhold_if_blunt(wh_arena_t *arena, wh_judgement_t *judgement);
// Makes a mismatch inconclusive. `why` follows its message.
void wh_judgement_withhold(wh_arena_t *arena, wh_judgement_t *judgement, const char *why);
// Does so if the device gets the exhibit's ops wrong by itself.
wh_status_t wh_judgement_excuse_device(wh_arena_t *arena, const wh_inquiry_t *exhibit,
                                       wh_judgement_t *judgement, wh_error_t *err);

// How much the judgement of one set of inputs has to say about the module, from least to most.
typedef enum {
  WH_SET_SAYS_NOTHING,  // There is no right answer.
  WH_SET_CANNOT_TELL,
  WH_SET_PASSES,
  WH_SET_RAISES_DOUBT,
  WH_SET_FAILS_MILDLY,  // On NaN or infinity, or by a hazard alone. Another set may show a graver
                        // fault.
  WH_SET_ENDS_IT,       // Also a run that was killed, which may have hidden a failure.
} wh_set_standing_t;

wh_set_standing_t wh_judgement_standing(const wh_judgement_t *judgement);

#endif
