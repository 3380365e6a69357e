// suite/run/known.c: a known bug counts only on a release that has it.
#include "suite/run/known.h"

#include "suite/db/record.h"

// A build that the record does not have is taken to be like the newest that it has.
static bool is_in(const wh_bug_t *bug, const char *release) {
  wh_outcome_t outcome = wh_row_outcome(bug->row, release);
  if (outcome == WH_UNKNOWN && bug->row.count) outcome = bug->row.items[bug->row.count - 1].outcome;
  return outcome != WH_PASSES;
}

// A signature that its cause had to add to is too bare to be one bug's.
static bool shows(const wh_blocker_t *blocker, const char *signature) {
  for (size_t i = 0; i < blocker->results.count; i++) {
    const wh_suite_verdict_t *verdict = blocker->results.items[i].verdict;
    if (wh_string_starts_with(verdict->signature, blocker->cause) &&
        wh_suite_verdict_has_signature(verdict, signature))
      return true;
  }
  return false;
}

static const wh_bug_t *find_bug(wh_bugs_t bugs, const wh_blocker_t *blocker, const char *release) {
  for (size_t i = 0; i < bugs.count; i++) {
    const wh_bug_t *bug = bugs.items[i];
    // Where each case ran on its header's release, the run has none of its own.
    bool is_alive = wh_string_equal(release, WH_VARIOUS) || is_in(bug, release);
    if (is_alive && shows(blocker, bug->signature)) return bug;
  }
  return NULL;
}

wh_status_t wh_known_link(wh_arena_t *arena, wh_db_t *db, wh_bugs_t bugs,
                          const wh_summary_t *summary, wh_error_t *err) {
  for (size_t i = 0; i < summary->blockers.count; i++) {
    const wh_blocker_t *blocker = &summary->blockers.items[i];
    const wh_bug_t *bug = find_bug(bugs, blocker, summary->run->iree);
    if (!bug || (blocker->known && blocker->known->known_bug)) continue;
    wh_cause_t cause = {blocker->cause, .known_bug = bug->name, .source = bug->source};
    if (!blocker->known || !blocker->known->reproducer) {
      cause.reproducer = wh_string_copy(arena, bug->file.text);
      cause.command = "whittle check " WH_REPRODUCER_NAME;
    }
    WH_TRY(wh_db_add_cause(db, &cause, (wh_cause_files_t){0}, err));
  }
  return WH_OK;
}
