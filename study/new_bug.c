// study/new_bug.c: studies a failure for the corpus. It works in a scratch folder, so that the
// corpus gets a whole entry or nothing.
#include "study/new_bug.h"

#include "base/file.h"
#include "base/janitor.h"
#include "corpus/add.h"
#include "corpus/replay.h"
#include "oracle/probe.h"

// As `corpus replay` will try it.
static wh_status_t find_row(const wh_study_t *study, const wh_case_t *entry, wh_row_t *out_row,
                            wh_error_t *err) {
  wh_prober_t prober;
  wh_limits_t limits = study->reduced.limits;
  WH_TRY(wh_prober_of_case(study->arena, entry, limits, study->reduced.rules, &prober, err));
  wh_bisection_t bisection;
  WH_TRY(wh_bisect(&prober, (wh_bounds_t){entry->release, .tries_all = true}, &bisection, err));
  *out_row = wh_row_of_timeline(study->arena, bisection.timeline);
  if (wh_row_outcome(*out_row, entry->release) == WH_SAME) return WH_OK;
  return wh_error_set(
      err, WH_INVALID,
      "the reduced case does not fail again from its header alone, as an entry must");
}

wh_status_t wh_study_new_bug(wh_arena_t *arena, wh_study_options_t options, const char *source,
                             const wh_bug_t **out_bug, wh_verdict_t *out_verdict, wh_error_t *err) {
  *out_bug = NULL;
  const wh_toolchain_t *toolchain = options.subject.program->toolchain;
  if (!toolchain || !toolchain->release) {
    return wh_error_set(
        err, WH_INVALID,
        "anyone must be able to replay an entry, so name a release that has the bug with --iree");
  }
  WH_TRY(wh_probe(arena, &options.subject, NULL, out_verdict, err));
  if (wh_goal_judge(&(wh_goal_t){0}, out_verdict, &options.failure) != WH_SAME) return WH_OK;

  const char *path = options.output, *folder = NULL;
  WH_TRY(wh_scratch_folder(arena, &folder, err));
  options.output = wh_path_join(arena, folder, wh_path_name(path));
  options.toolchain = toolchain->release;
  wh_study_t *study = WH_NEW(arena, wh_study_t, 1);
  WH_TRY(wh_study_reduce(arena, &options, study, err));
  if (!wh_reduction_has_result(&study->reduction)) {
    wh_verdict_withhold(arena, out_verdict, WH_CLASS_INCONCLUSIVE, "it failed once, but not again");
    return WH_OK;
  }
  // It goes through the gate, as it will when it is replayed.
  wh_case_t entry;
  wh_row_t row;
  WH_TRY(wh_case_load(arena, options.output, &entry, err));
  WH_TRY(find_row(study, &entry, &row, err));
  WH_TRY(wh_study_blame_pass(study, err));
  if (study->guilty.blame.step && !wh_header_value(entry.header, "pass"))
    wh_header_add(arena, &entry.header, "pass", study->reduction.finding.pass);
  WH_TRY(wh_corpus_add(&entry, source, row, path, err));
  return wh_bug_load(arena, path, out_bug, err);
}
