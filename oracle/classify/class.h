// oracle/classify/class.h: the classes of verdict.
#ifndef WH_ORACLE_CLASSIFY_CLASS_H
#define WH_ORACLE_CLASSIFY_CLASS_H

#include <stdbool.h>

typedef enum {
  WH_CLASS_PASS,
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
  WH_CLASS_INTERESTING,  // A user's script said so.
  WH_CLASS_REJECTED,     // From here on, whittle cannot tell.
  WH_CLASS_UNSUPPORTED,
  WH_CLASS_INCONCLUSIVE,
  WH_CLASS_UNDEFINED,
  WH_CLASS_NO_DEVICE,
  WH_CLASS_COUNT,
} wh_class_t;

const char *wh_class_name(wh_class_t class);
bool wh_class_find(const char *name, wh_class_t *out_class);
// False for a pass, and for the classes that mean "cannot tell".
bool wh_class_is_failure(wh_class_t class);

// Whether it is a failure of the compiled program.
bool wh_class_needs_run(wh_class_t class);

#endif
