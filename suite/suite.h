// suite/suite.h: a folder of cases, and what the user asks of all of them.
#ifndef WH_SUITE_SUITE_H
#define WH_SUITE_SUITE_H

#include "base/map.h"
#include "oracle/subject.h"
#include "suite/config/entries.h"

typedef struct {
  wh_arena_t *arena;
  const char *folder;
  const char *name;
  wh_suite_entries_t entries;

  // What was not given is NULL or zero.
  const char *iree;
  const char *label;
  wh_limits_t limits;
  wh_run_plan_t run;
  wh_strings_t rule_files;
  const wh_rules_t *rules;
  bool wants_run;
  bool forbids_running;
  bool is_trusted;
  bool is_fresh;
  size_t jobs;
  size_t shard;  // From zero.
  size_t shards;

  wh_map_t kits;  // See suite/run/kit.h.
} wh_suite_t;

#endif
