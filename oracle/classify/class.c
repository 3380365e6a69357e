// oracle/classify/class.c: their names.
#include "oracle/classify/class.h"

#include "base/text.h"

static const char *const names[WH_CLASS_COUNT] = {
    [WH_CLASS_PASS] = "pass",
    [WH_CLASS_LEGALIZATION] = "legalization",
    [WH_CLASS_MATERIALIZATION] = "materialization",
    [WH_CLASS_ALLOCA] = "alloca",
    [WH_CLASS_RESOURCE_LIMIT] = "resource-limit",
    [WH_CLASS_VERIFIER] = "verifier",
    [WH_CLASS_CODEGEN] = "codegen",
    [WH_CLASS_COMPILE_ERROR] = "compile-error",
    [WH_CLASS_CRASH] = "crash",
    [WH_CLASS_TIMEOUT] = "timeout",
    [WH_CLASS_OUT_OF_MEMORY] = "out-of-memory",
    [WH_CLASS_MISMATCH] = "mismatch",
    [WH_CLASS_RUNTIME_ERROR] = "runtime-error",
    [WH_CLASS_RUNTIME_CRASH] = "runtime-crash",
    [WH_CLASS_UNDEFINED] = "undefined",
    [WH_CLASS_NO_DEVICE] = "no-device",
    [WH_CLASS_INTERESTING] = "interesting",
    [WH_CLASS_REJECTED] = "rejected",
    [WH_CLASS_UNSUPPORTED] = "unsupported",
    [WH_CLASS_INCONCLUSIVE] = "inconclusive",
};

const char *wh_class_name(wh_class_t class) {
  return names[class];
}

bool wh_class_find(const char *name, wh_class_t *out_class) {
  for (wh_class_t class = 0; class < WH_CLASS_COUNT; class ++) {
    if (!wh_string_equal(names[class], name)) continue;
    *out_class = class;
    return true;
  }
  return false;
}

bool wh_class_is_failure(wh_class_t class) {
  return class != WH_CLASS_PASS && class < WH_CLASS_REJECTED;
}

bool wh_class_needs_run(wh_class_t class) {
  return class >= WH_CLASS_MISMATCH && class <= WH_CLASS_RUNTIME_CRASH;
}
