// bisect/prober.h: tries the case on one build after another, and remembers the verdicts.
#ifndef WH_BISECT_PROBER_H
#define WH_BISECT_PROBER_H

#include "bisect/timeline.h"
#include "oracle/subject.h"

typedef struct {
  wh_arena_t *arena;
  wh_subject_t subject;        // Its program does not matter.
  wh_goal_t goal;              // Its text is NULL until the first failure gives it.
  const wh_program_t *script;  // Unless NULL, it judges each build, and nothing is remembered.
  bool is_fresh;               // Recall nothing.
  const char *find_links;      // May be NULL.
  bool is_quiet;               // Do not note renamed flags.

  wh_points_t probes;  // Those that were tried, in order.
  size_t compiles;     // How many of them were not remembered.
  bool has_missed_a_download;
  wh_strings_t spellings;  // Of the flags, which the user has been told of.
} wh_prober_t;

// `identity` must change with the build, and is NULL for one that may change under its name.

// Fills in the point's verdict if it is remembered.
void wh_prober_recall(wh_prober_t *prober, const char *identity, wh_point_t *point);
// Fills in the verdict of the toolchain that `choice` names.
wh_status_t wh_prober_compile(wh_prober_t *prober, const char *identity, const char *choice,
                              wh_point_t *point, wh_error_t *err);
// Does the one or else the other, for a point that is named as `--iree` takes it.
wh_status_t wh_prober_try(wh_prober_t *prober, wh_point_t *point, wh_error_t *err);
// The identity of such a point. A published version never changes, so its verdict outlives its
// files.
const char *wh_point_identity(const wh_point_t *point);
// Fills in a verdict for a build that cannot be had. It may be had next time, so that is not
// stored.
void wh_prober_excuse(wh_prober_t *prober, wh_point_t *point, const char *reason);

// Counts a point that has its verdict as tried.
void wh_prober_count(wh_prober_t *prober, wh_point_t *point);
// Derives the outcome from the verdict. Call it again once the signature is known.
void wh_prober_judge(const wh_prober_t *prober, wh_point_t *point);
// Makes the failure of that point the one to look for.
void wh_prober_hold(wh_prober_t *prober, const wh_point_t *point);
// The finding that the outcome rests on.
const wh_finding_t *wh_prober_finding(const wh_prober_t *prober, const wh_point_t *point);

// What the case does on a good build: "passes" or "compiles".
const char *wh_prober_verb(const wh_prober_t *prober);

#endif
