// oracle/classify/class.h: the classes of verdict, and what is true of each.
#ifndef WH_ORACLE_CLASSIFY_CLASS_H
#define WH_ORACLE_CLASSIFY_CLASS_H

#include <stdbool.h>

// How far a module gets, in order.
typedef enum {
  WH_STAGE_NONE,
  WH_STAGE_IMPORT,
  WH_STAGE_COMPILE,
  WH_STAGE_RUN,
  WH_STAGE_COMPARE,
  WH_STAGE_TIME,
  WH_STAGE_END,  // It has got through them all.
} wh_stage_t;

// NULL for the first and the last.
const char *wh_stage_name(wh_stage_t stage);
// WH_STAGE_NONE if there is none of that name.
wh_stage_t wh_stage_find(const char *name);

// Their order means nothing.
typedef enum {
  WH_CLASS_PASS,
  WH_CLASS_IMPORT_ERROR,
  WH_CLASS_LEGALIZATION,
  WH_CLASS_MATERIALIZATION,
  WH_CLASS_ALLOCA,
  WH_CLASS_RESOURCE_LIMIT,
  WH_CLASS_VERIFIER,
  WH_CLASS_CODEGEN,
  WH_CLASS_COMPILE_ERROR,
  WH_CLASS_CRASH,
  WH_CLASS_TIMEOUT,
  WH_CLASS_OUT_OF_MEMORY,
  WH_CLASS_MISMATCH,
  WH_CLASS_RUNTIME_ERROR,
  WH_CLASS_RUNTIME_CRASH,
  WH_CLASS_SLOW,
  WH_CLASS_INTERESTING,  // A user's script said so.
  WH_CLASS_REJECTED,
  WH_CLASS_UNSUPPORTED,
  WH_CLASS_INCONCLUSIVE,
  WH_CLASS_UNDEFINED,
  WH_CLASS_NO_DEVICE,
  WH_CLASS_COUNT,
} wh_class_t;

typedef struct {
  const char *name;
  bool is_failure;
  wh_stage_t stage;     // Where a failure happens.
  bool has_diagnostic;  // The compiler reports it, and lives to name the op.
  bool is_noisy;        // It depends on time or memory, so it has no exact threshold.
  bool is_transient;    // Another machine, or this one later, may give another class.
} wh_class_row_t;

extern const wh_class_row_t wh_classes[WH_CLASS_COUNT];

const char *wh_class_name(wh_class_t class);
bool wh_class_find(const char *name, wh_class_t *out_class);
bool wh_class_is_failure(wh_class_t class);
// Whether it is neither a pass nor a failure.
bool wh_class_cannot_tell(wh_class_t class);
// Whether it is a failure of the compiled program.
bool wh_class_needs_run(wh_class_t class);
// Whether the compiler fails by itself, and not at one of whittle's limits.
bool wh_class_is_compilers_own(wh_class_t class);

#endif
