// triage/answer.h: one whole triage, as it runs in the sandbox, and the two forms of its answer.
#ifndef WH_TRIAGE_ANSWER_H
#define WH_TRIAGE_ANSWER_H

#include "corpus/corpus.h"
#include "study/evidence.h"
#include "triage/comparison.h"
#include "triage/hunt.h"
#include "triage/registration.h"

#define WH_TRIAGE_CASE "case.mlir"

typedef enum { WH_REPRODUCED, WH_COMPARED, WH_NOT_REPRODUCED, WH_NEEDS_INPUT } wh_triage_status_t;

// What has become of the study of a failure.
typedef enum {
  WH_STUDY_GOES_ON,
  WH_STUDY_DONE,
  WH_STUDY_OUT_OF_TIME,
  WH_STUDY_STUCK,  // whittle cannot reduce it.
} wh_study_ending_t;

typedef struct {
  wh_triage_status_t status;
  wh_bench_t bench;
  wh_report_t report;
  wh_hunt_t hunt;
  wh_attempts_t timed;  // Those that were held against another release's time.

  // These only if the hunt found the failure.
  wh_study_t study;
  wh_study_ending_t ending;
  bool is_bisected;
  bool is_reduced;
  bool is_unrepeatable;  // The failure did not show a second time.
  wh_study_evidence_t evidence;
  wh_registration_t registration;

  wh_comparison_t comparison;
  wh_bugs_t corpus;
  // Those with the failure's signature or, if it was not reproduced, with the reported error.
  wh_bugs_t known_bugs;
  wh_strings_t repairs;  // In Markdown.
} wh_answer_t;

// Leaves the answer in the working folder. From when the failure is found, it also hands each
// answer so far to the host.
wh_status_t wh_answer_reach(wh_arena_t *arena, const wh_thread_t *thread,
                            const wh_triage_settings_t *settings, wh_error_t *err);

// The reply, whose first paragraph is the conclusion.
const char *wh_answer_comment(wh_arena_t *arena, const wh_answer_t *answer);
// A new reference.
json_t *wh_answer_to_json(wh_arena_t *arena, const wh_answer_t *answer);
// Writes both, and the reported module as the case file of a failure that is not reduced.
wh_status_t wh_answer_write(wh_arena_t *arena, const wh_answer_t *answer, wh_error_t *err);
// Makes room for the reducer's case file.
void wh_answer_remove_case(wh_arena_t *arena);

#endif
