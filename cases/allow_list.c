// cases/allow_list.c: the table of the flags that a stranger's file may give.
#include "cases/allow_list.h"

#include <string.h>

#include "base/regex.h"
#include "runners/toolchain/flags.h"

// A word of a flag's, a pass's or an option's name that speaks of files, programs or code.
#define REACHES_OUT                                                                              \
  "(?<![a-z0-9])(paths?|files?|filename|dir|directory|folder|plugins?|librar(y|ies)|libs|dump|"  \
  "output|export|import|substitute|preprocess|bitcode|ptxas|linker|reproducer|snapshot|toolkit|" \
  "cmd|opts|log|pdl|graph|dot|dotgraph|listing|repro|flagfile|sysroot|"                          \
  "link-modules?|substitutions|(command|prefix)(?==))(?![a-z0-9])"

// The first row that matches the flag, without its dashes, decides. Any other flag is refused.
static const struct {
  const char *pattern;
  wh_flag_safety_t safety;
} rows[] = {
    {"^iree-(codegen-tuning-spec-path|codegen-transform-dialect-library|"
     "preprocessing-(pdl|transform)-spec-filename|opt-import-parameters|parameter-import)=.",
     WH_FLAG_READS_DATA},
    {"^(iree-[\\w-]*dump-[\\w-]+|dump-compilation-phases-to|log-actions-to|mlir-print-ir-tree-dir|"
     "mlir-pass-pipeline-(crash|local)-reproducer|iree-llvmcpu-keep-linker-artifacts|"
     "iree-vm-bytecode-source-listing|iree-[\\w-]+-dotgraph-to)(=|$)",
     WH_FLAG_ONLY_REPORTS},
    {"^((iree-vm-bytecode-module-)?output-format=[\\w-]+|split-input-file|dump-pass-pipeline)$",
     WH_FLAG_ALLOWED},
    {REACHES_OUT, WH_FLAG_REFUSED},
    // These run the system's linker, or load a library.
    {"^(iree-llvmcpu-link-(embedded|static)|load)(=|$)|link_(embedded|static)", WH_FLAG_REFUSED},
    // This takes its passes from the module, where this list does not see them.
    {"^run-reproducer(=|$)", WH_FLAG_REFUSED},
    // The names of these do not tell that they run a program or take a file. Most are LLVM's own.
    {"^(exec-on-|view-|print-changed|pgo-|[\\w-]*-(summary|replay|channel-base|abilist|list|def|"
     "mapping|profile|"
     "actions-to|splat-parameters|parameter-splat|use-transform-dialect)=)",
     WH_FLAG_REFUSED},
    // A switch, or a value with no path in it. Passes of opt tools can have any name.
    {"^[a-z][\\w-]*(=[\\w\\s,:+=(){}\\[\\]<>#\"-]*((?<=\\w)\\.(?=\\w)[\\w\\s,:+=(){}\\[\\]<>#\"-]*)"
     "*)?$",
     WH_FLAG_ALLOWED},
};

wh_flag_safety_t wh_flag_safety(const char *flag) {
  if (flag[0] != '-' || strpbrk(flag, "\r\n")) return WH_FLAG_REFUSED;
  for (size_t i = 0; i < WH_COUNT_OF(rows); i++) {
    if (wh_regex_test(rows[i].pattern, flag + strspn(flag, "-"))) return rows[i].safety;
  }
  return WH_FLAG_REFUSED;
}

bool wh_flag_reads_parameters(const char *flag) {
  return strstr(wh_flag_name(flag), "parameter") != NULL;
}

const char *wh_flag_path(const char *flag) {
  // Parameters are given as SCOPE=PATH.
  const char *value = wh_flag_value(flag);
  bool has_scope = wh_flag_reads_parameters(flag) && wh_regex_test("^\\w+=", value);
  return has_scope ? strchr(value, '=') + 1 : value;
}
