// fuzz/ledger.h: all that a campaign remembers. It is one JSON file, which is replaced whole.
//
// A suspect is a failure as it is first seen, under a key that guesses at its cause. The first
// program with each key is examined. That gives a finding, joins an earlier one, or clears it.
#ifndef WH_FUZZ_LEDGER_H
#define WH_FUZZ_LEDGER_H

#include "fuzz/cause.h"
#include "fuzz/coverage.h"

#define WH_LEDGER_NAME "campaign.json"

typedef enum {
  WH_TOTAL_BATCHES,
  WH_TOTAL_PROGRAMS,
  WH_TOTAL_INVALID,    // The toolchain refused to read them, which is whittle's fault.
  WH_TOTAL_UNDEFINED,  // No inputs gave them a right answer.
  WH_TOTAL_COMPILED,   // In full.
  WH_TOTAL_RUN,
  WH_TOTAL_CLEARED,  // Suspects that the stock tools did not confirm.
  WH_TOTAL_LOST,     // Batches and suspects on which whittle itself failed.
  WH_TOTAL_COUNT,
} wh_total_t;

extern const char *const wh_total_names[WH_TOTAL_COUNT];

typedef struct {
  const char *path;
  json_t *root;
  json_t *totals;
  wh_coverage_t *coverage;
  json_t *suspects;  // By key.
  json_t *findings;  // By cause. Their paths are within the ledger's folder.
} wh_ledger_t;

typedef WH_LIST(json_t *) wh_found_t;

// Both live as long as `arena`. The first has no file, and the second is empty if the folder has
// none.
wh_ledger_t *wh_ledger_create(wh_arena_t *arena);
wh_status_t wh_ledger_open(wh_arena_t *arena, const char *folder, wh_ledger_t **out_ledger,
                           wh_error_t *err);
// Records a setting of a new campaign. Fails if an earlier run had another value for it.
wh_status_t wh_ledger_agree(wh_ledger_t *ledger, const char *setting, const char *value,
                            wh_error_t *err);
// NULL if it has none.
const char *wh_ledger_setting(const wh_ledger_t *ledger, const char *setting);
wh_status_t wh_ledger_save(const wh_ledger_t *ledger, wh_error_t *err);

size_t wh_ledger_total(const wh_ledger_t *ledger, wh_total_t total);
void wh_ledger_add_total(wh_ledger_t *ledger, wh_total_t total, size_t more);

// A batch's report, as a child makes it and the parent takes it.
json_t *wh_batch_report_create(void);
void wh_batch_report_count(json_t *report, wh_total_t total);
// `dispatches` are the features of the kinds of dispatch that the program became.
void wh_batch_report_features(json_t *report, wh_strings_t features, wh_feature_outcome_t outcome,
                              wh_strings_t dispatches);

typedef struct {
  const char *key;
  wh_found_kind_t kind;
  bool is_vague;  // Several bugs may share its key, so it is examined again now and then.
  bool needs_run;
  const char *text;  // A case file, with any inputs.
  wh_strings_t flags;
  size_t examinations;  // So far.
} wh_suspect_t;

void wh_batch_report_suspect(json_t *report, const wh_suspect_t *suspect);
void wh_ledger_add_report(wh_ledger_t *ledger, const json_t *report);

// The keys that wait to be examined, the gravest first.
wh_strings_t wh_ledger_pending(wh_arena_t *arena, const wh_ledger_t *ledger);
wh_suspect_t wh_ledger_suspect(wh_arena_t *arena, const wh_ledger_t *ledger, const char *key);
// The cause of the finding that has this lowered cause, or NULL.
const char *wh_ledger_cause_like(const wh_ledger_t *ledger, const char *lowered_cause);
// `answer` is a finding, only the `cause` of one, or anything else to clear the suspect. Gives the
// finding if it is new, and else NULL.
const json_t *wh_ledger_settle(wh_ledger_t *ledger, const char *key, const json_t *answer);

// Adds the totals and the findings of a shard, whose folder is `name` in that of `ledger`.
void wh_ledger_add_shard(wh_arena_t *arena, wh_ledger_t *ledger, const wh_ledger_t *shard,
                         const char *name);

// The gravest first, and then those that most programs have.
wh_found_t wh_ledger_findings(wh_arena_t *arena, const wh_ledger_t *ledger);
size_t wh_ledger_count_findings(const wh_ledger_t *ledger);
size_t wh_ledger_count_kind(const wh_ledger_t *ledger, wh_found_kind_t kind);
wh_found_kind_t wh_found_kind(const json_t *finding);
size_t wh_found_count(const json_t *finding);

#endif
