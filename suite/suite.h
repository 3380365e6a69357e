// suite/suite.h: a folder of cases, and what the user asks of all of them.
#ifndef WH_SUITE_SUITE_H
#define WH_SUITE_SUITE_H

#include "base/map.h"
#include "oracle/resolve.h"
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
  wh_overrides_t overrides;
  wh_strings_t rule_files;
  bool is_trusted;
  bool is_fresh;
  bool surveys;
  size_t opset;         // For ONNX models.
  double slow_ratio;    // Zero times no case.
  const char *against;  // Takes the place of the history's baselines.
  size_t jobs;
  size_t shard;  // From zero.
  size_t shards;

  wh_map_t kits;  // See suite/run/kit.h.
} wh_suite_t;

#endif
