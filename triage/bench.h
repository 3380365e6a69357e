// triage/bench.h: what every compile of one triage shares: its settings, releases and limits.
#ifndef WH_TRIAGE_BENCH_H
#define WH_TRIAGE_BENCH_H

#include "bisect/timeline.h"
#include "oracle/subject.h"
#include "triage/read/help.h"

typedef struct {
  const char *iree;             // The user's choice of toolchain, or NULL.
  const char *corpus;           // May be NULL.
  const char *sandbox_problem;  // NULL under bubblewrap.
  double timeout;               // For one compile. Zero leaves it to triage.
  double deadline;              // For all the work, by wh_clock_now.
  size_t memory_bytes;
  size_t unpacked_bytes;  // For one attachment.
  size_t jobs;
} wh_triage_settings_t;

typedef struct {
  wh_arena_t *arena;
  const wh_triage_settings_t *settings;
  const wh_rules_t *rules;
  wh_limits_t limits;
  wh_points_t releases;  // Oldest first.
  wh_strings_t missing;  // Those that turned out not to be had.
  const char *why_missing;
} wh_bench_t;

// One compile. The caller fills in the first group.
typedef struct {
  const char *release;  // Or any other form of `--iree`.
  const char *path;
  wh_text_t text;
  const char *program_name;
  wh_strings_t flags;
  const wh_run_plan_t *run;  // NULL only compiles.
  bool runs_undefined;       // Run it even if the evaluator finds that it has no answer.

  wh_verdict_t verdict;  // It has no findings if the release cannot be had.
  wh_strings_t spelled;  // The flags as the release got them.
  wh_strings_t unknown;  // Those that it does not have, which were left out.
  bool has_runtime;
  const wh_finding_t *undefined_run;  // How such a run ended, or NULL.
} wh_compile_t;

wh_status_t wh_bench_compile(wh_bench_t *bench, wh_compile_t *compile, wh_error_t *err);
// Gives NULL if the release cannot be had, or refuses the module. Both results live as long as
// `arena`. `err` then has the parser's complaint.
wh_status_t wh_bench_read(wh_arena_t *arena, wh_bench_t *bench, const wh_compile_t *compile,
                          wh_subject_t *out_subject, const wh_module_t **out_module,
                          wh_error_t *err);
// Starts no compile, but spells its flags. The subject lives as long as `arena`.
wh_status_t wh_bench_open(wh_arena_t *arena, const wh_bench_t *bench, wh_compile_t *compile,
                          wh_subject_t *out_subject, wh_error_t *err);

// Leaves the help empty if the release cannot be had, or does not answer.
wh_status_t wh_bench_ask_help(wh_bench_t *bench, const char *release, const char *program_name,
                              wh_flag_help_t *out_help, wh_error_t *err);

// The newest release that can be had. Fails with WH_UNAVAILABLE if there is none.
wh_status_t wh_bench_newest(wh_bench_t *bench, const char **out_release, wh_error_t *err);

bool wh_compile_passes(const wh_compile_t *compile);

#endif
