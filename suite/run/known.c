// suite/run/known.c: finds the known bug for each cause, and records it.
#include "suite/run/known.h"

#include "study/known.h"
#include "suite/db/record.h"

// A signature that its cause had to add to is too bare to be one bug's.
static bool shows(const wh_ranked_cause_t *ranked, const wh_bug_t *bug, const char *release) {
  for (wh_fix_effect_t effect = 0; effect < WH_FIX_EFFECT_COUNT; effect++) {
    for (size_t i = 0; i < ranked->blocked[effect].count; i++) {
      wh_finding_t failure = wh_blocker_finding(ranked->blocked[effect].items[i].fix.blocker);
      if (wh_string_starts_with(failure.signature, ranked->cause) &&
          wh_bug_explains(bug, &failure, release))
        return true;
    }
  }
  return false;
}

static const wh_bug_t *find_bug(wh_bugs_t bugs, const wh_ranked_cause_t *ranked,
                                const char *release) {
  // Where each case ran on its header's release, the run has none of its own.
  if (wh_string_equal(release, WH_VARIOUS)) release = NULL;
  for (size_t i = 0; i < bugs.count; i++) {
    if (shows(ranked, bugs.items[i], release)) return bugs.items[i];
  }
  return NULL;
}

wh_status_t wh_known_link(wh_arena_t *arena, wh_db_t *db, wh_bugs_t bugs,
                          const wh_summary_t *summary, wh_error_t *err) {
  for (size_t i = 0; i < summary->causes.count; i++) {
    const wh_ranked_cause_t *ranked = &summary->causes.items[i];
    const wh_bug_t *bug = find_bug(bugs, ranked, summary->run->iree);
    if (!bug || (ranked->known && ranked->known->known_bug)) continue;
    wh_cause_t cause = {ranked->cause, .known_bug = bug->name, .source = bug->source};
    if (!ranked->known || !ranked->known->reproducer) {
      cause.reproducer = wh_string_copy(arena, bug->file.text);
      cause.command = "whittle check " WH_REPRODUCER_NAME;
    }
    WH_TRY(wh_db_add_cause(db, &cause, (wh_cause_files_t){0}, err));
  }
  return WH_OK;
}
