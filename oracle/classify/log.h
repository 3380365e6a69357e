// oracle/classify/log.h: what a compiler printed, taken apart.
#ifndef WH_ORACLE_CLASSIFY_LOG_H
#define WH_ORACLE_CLASSIFY_LOG_H

#include "base/text.h"

typedef struct {
  const char *message;  // Its first line, shortened and printable.
  unsigned line;        // Zero if it names no place.
  unsigned column;
  const char *dispatch;  // The dispatch function that it or its notes name, or NULL.
  bool has_lost_place;   // MLIR printed it, for an op whose location a pass has dropped.
  const char *op;        // The start of the op that it is about, in generic form, or NULL.
} wh_diagnostic_t;

// From the header that `--mlir-print-ir-after-failure` prints.
typedef struct {
  const char *name;
  const char *argument;  // Its flag without dashes, or NULL.
  wh_text_t dump;
  const char *dispatch;  // The dispatch function that it ran on, or NULL.
} wh_failed_pass_t;

typedef struct {
  WH_LIST(wh_diagnostic_t) errors;
  WH_LIST(wh_failed_pass_t) passes;  // Without those that only run other passes.
} wh_log_t;

// Reads the first few hundred errors; the rest of a flood repeats them.
wh_log_t wh_log_read(wh_arena_t *arena, wh_text_t text);

// Whether the pass only runs other passes.
bool wh_pass_is_wrapper(const char *name);

#endif
