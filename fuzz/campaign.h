// fuzz/campaign.h: a search for new compiler bugs, in rounds.
//
// A round tries a few batches of programs, and then examines each failure that looks new. Its
// batches depend only on the seed and on the rounds before, so a seed repeats a campaign.
#ifndef WH_FUZZ_CAMPAIGN_H
#define WH_FUZZ_CAMPAIGN_H

#include "corpus/corpus.h"
#include "fuzz/ledger.h"
#include "oracle/resolve.h"

// Where a batch's programs come from. The first ones are those of wh_dialects.
typedef enum {
  WH_SOURCE_TORCH,
  WH_SOURCE_ONNX,
  WH_SOURCE_STABLEHLO,
  WH_SOURCE_TOSA,
  WH_SOURCE_LINALG,
  WH_SOURCE_CORPUS,
  WH_SOURCE_MODELS,
  WH_SOURCE_COUNT,
} wh_program_source_t;

typedef struct {
  const char *toolchain;  // As `--iree` takes it.
  const wh_program_t *compiler;
  wh_overrides_t overrides;  // Every batch has its flags.
  wh_strings_t targets;      // As `--target` takes them.
  bool uses[WH_SOURCE_COUNT];
  wh_bugs_t known_bugs;
  WH_LIST(const wh_case_t *) models;

  const char *folder;
  uint64_t seed;
  size_t shard;  // From zero.
  size_t jobs;
  size_t batches;   // It ends after so many, over all its runs. Zero is no limit.
  double deadline;  // By wh_clock_now.
  bool bisects;
  bool is_trusted;  // The user has given `--trust`.
  wh_ledger_t *ledger;
} wh_campaign_t;

// A campaign gives up after so many batches in a row with no program.
enum { WH_MOST_FRUITLESS_BATCHES = 24 };

// Fails unless each target compiles a trivial module with the user's flags.
wh_status_t wh_campaign_check(const wh_campaign_t *campaign, wh_error_t *err);
// Goes on from its ledger, and saves that after each step.
wh_status_t wh_campaign_run(const wh_campaign_t *campaign, wh_error_t *err);

// For a module, with or without a header, in a scratch file.
wh_status_t wh_campaign_subject(wh_arena_t *arena, const wh_campaign_t *campaign, const char *text,
                                wh_strings_t flags, wh_running_t running, wh_subject_t *out_subject,
                                wh_error_t *err);
// Of the file that a finding names under `key`, or NULL.
const char *wh_campaign_path(wh_arena_t *arena, const wh_campaign_t *campaign,
                             const json_t *finding, const char *key);
bool wh_campaign_is_over(const wh_campaign_t *campaign);

#endif
