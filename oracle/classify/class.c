// oracle/classify/class.c: the table of classes, and the names of the stages.
#include "oracle/classify/class.h"

#include "base/text.h"

const wh_class_row_t wh_classes[WH_CLASS_COUNT] = {
    [WH_CLASS_PASS] = {"pass"},
    [WH_CLASS_IMPORT_ERROR] = {"import-error", true, WH_STAGE_IMPORT},
    [WH_CLASS_LEGALIZATION] = {"legalization", true, WH_STAGE_COMPILE, .has_diagnostic = true},
    [WH_CLASS_MATERIALIZATION] = {"materialization", true, WH_STAGE_COMPILE,
                                  .has_diagnostic = true},
    [WH_CLASS_ALLOCA] = {"alloca", true, WH_STAGE_COMPILE, .has_diagnostic = true},
    [WH_CLASS_RESOURCE_LIMIT] = {"resource-limit", true, WH_STAGE_COMPILE, .has_diagnostic = true},
    [WH_CLASS_VERIFIER] = {"verifier", true, WH_STAGE_COMPILE, .has_diagnostic = true},
    [WH_CLASS_CODEGEN] = {"codegen", true, WH_STAGE_COMPILE, .has_diagnostic = true},
    [WH_CLASS_COMPILE_ERROR] = {"compile-error", true, WH_STAGE_COMPILE, .has_diagnostic = true},
    [WH_CLASS_CRASH] = {"crash", true, WH_STAGE_COMPILE},
    [WH_CLASS_TIMEOUT] = {"timeout", true, WH_STAGE_COMPILE, .is_noisy = true,
                          .is_transient = true},
    [WH_CLASS_OUT_OF_MEMORY] = {"out-of-memory", true, WH_STAGE_COMPILE, .is_noisy = true,
                                .is_transient = true},
    [WH_CLASS_MISMATCH] = {"mismatch", true, WH_STAGE_COMPARE},
    [WH_CLASS_RUNTIME_ERROR] = {"runtime-error", true, WH_STAGE_RUN},
    [WH_CLASS_RUNTIME_CRASH] = {"runtime-crash", true, WH_STAGE_RUN},
    [WH_CLASS_SLOW] = {"slow", true, WH_STAGE_TIME, .is_noisy = true, .is_transient = true},
    [WH_CLASS_INTERESTING] = {"interesting", true},
    [WH_CLASS_REJECTED] = {"rejected"},
    [WH_CLASS_UNSUPPORTED] = {"unsupported"},
    [WH_CLASS_INCONCLUSIVE] = {"inconclusive", .is_transient = true},
    [WH_CLASS_UNDEFINED] = {"undefined"},
    [WH_CLASS_NO_DEVICE] = {"no-device", .is_transient = true},
};

static const char *const stage_names[WH_STAGE_END + 1] = {
    [WH_STAGE_IMPORT] = "import",   [WH_STAGE_COMPILE] = "compile", [WH_STAGE_RUN] = "run",
    [WH_STAGE_COMPARE] = "compare", [WH_STAGE_TIME] = "time",
};

const char *wh_stage_name(wh_stage_t stage) {
  return stage_names[stage];
}

wh_stage_t wh_stage_find(const char *name) {
  for (wh_stage_t stage = WH_STAGE_IMPORT; stage < WH_STAGE_END; stage++) {
    if (wh_string_equal(stage_names[stage], name)) return stage;
  }
  return WH_STAGE_NONE;
}

const char *wh_class_name(wh_class_t class) {
  return wh_classes[class].name;
}

bool wh_class_find(const char *name, wh_class_t *out_class) {
  for (wh_class_t class = 0; class < WH_CLASS_COUNT; class ++) {
    if (!wh_string_equal(wh_classes[class].name, name)) continue;
    *out_class = class;
    return true;
  }
  return false;
}

bool wh_class_is_failure(wh_class_t class) {
  return wh_classes[class].is_failure;
}

bool wh_class_cannot_tell(wh_class_t class) {
  return class != WH_CLASS_PASS && !wh_classes[class].is_failure;
}

bool wh_class_needs_run(wh_class_t class) {
  return wh_classes[class].stage >= WH_STAGE_RUN;
}

bool wh_class_is_compilers_own(wh_class_t class) {
  return wh_classes[class].stage == WH_STAGE_COMPILE && !wh_classes[class].is_noisy;
}
