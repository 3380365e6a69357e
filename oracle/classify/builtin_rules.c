// oracle/classify/builtin_rules.c: what IREE's and MLIR's messages mean. The first match decides.
#include "oracle/classify/finding.h"
#include "oracle/classify/rules.h"

#define CLASS(name, pattern, title) \
  { WH_RULE_CLASS, WH_CLASS_##name, pattern, title }
#define WRAPPER(name, pattern, title) \
  { WH_RULE_WRAPPER, WH_CLASS_##name, pattern, title }
#define FRAME(pattern) \
  { WH_RULE_FRAME, WH_CLASS_CRASH, pattern, NULL }

const wh_rule_t wh_builtin_rules[] = {
    CLASS(OUT_OF_MEMORY, "^out of memory|bad_alloc|Allocation failed|RESOURCE_EXHAUSTED",
          "an allocation failed"),
    // The machine's trouble is not the compiler's bug.
    CLASS(REJECTED, WH_MACHINE_TROUBLE, NULL),
    CLASS(REJECTED,
          "Unknown command line argument|^for the --?\\S+ option:|Too many positional|"
          "does not refer to a registered pass|^failed to add `|no such option",
          NULL),

    CLASS(MATERIALIZATION,
          "unresolved (?:\\w+ )?materialization from \\(?(.*?)\\)? to \\(?(.*?)\\)? that",
          "unresolved cast from $1 to $2"),
    CLASS(MATERIALIZATION,
          "(?:failed to legalize|Translation failed for) operation:? "
          "'?builtin.unrealized_conversion_cast",
          "a builtin.unrealized_conversion_cast is left"),
    CLASS(MATERIALIZATION, "failed to materialize conversion|unresolved (\\w+ )?materialization",
          NULL),

    CLASS(LEGALIZATION, "failed to legalize operation '([^']+)'", "failed to legalize '$1'"),
    CLASS(LEGALIZATION,
          "failed to legalize|illegal operations still remain|"
          "found an op that was marked as backend illegal|"
          "unsupported by backend contract|Unimplemented operator",
          NULL),
    CLASS(LEGALIZATION, "missing `LLVMTranslationDialectInterface`.* for op: (\\S+)",
          "failed to legalize '$1'"),

    // Newer releases bound a dynamic allocation by the largest index, and then find it too large.
    CLASS(ALLOCA,
          "expected no unbounded stack allocations|"
          "exceeded stack allocation limit .* Got -?\\d{16,} bytes",
          "unbounded stack allocation"),
    CLASS(ALLOCA, "exceeded stack allocation limit", "exceeded stack allocation limit"),
    CLASS(ALLOCA, "unsupported dynamic alloca", "unsupported dynamic alloca"),
    CLASS(ALLOCA, "stack allocations? |stack frame size .* exceeds", NULL),

    CLASS(RESOURCE_LIMIT, "operations with large vector sizes",
          "operations with large vector sizes"),
    CLASS(RESOURCE_LIMIT,
          "bytes of shared memory; exceeded the limit|local memory .* exceeds limit",
          "exceeded the limit of shared memory"),
    CLASS(RESOURCE_LIMIT,
          "ran out of registers|registers .* exceeds limit|shared memory .*exceed|"
          "exceeds? (the )?(max(imum)?|limit)",
          NULL),

    WRAPPER(CODEGEN, "failed to run (translation|configuration) of source executable",
            "failed to translate an executable"),
    WRAPPER(
        CODEGEN,
        "failed to (configure|serialize|translate|link) executable|failed to translate the MLIR|"
        "failed on workgroup distribution verification|^Linking failed",
        NULL),
    WRAPPER(COMPILE_ERROR,
            "conversion to vm.module failed|Failures have been detected while|"
            "op failed to (run|apply) .*pipeline",
            NULL),

    CLASS(CODEGEN, "^undefined (?:hidden )?symbol: (\\S+)", "undefined symbol $1"),
    CLASS(VERIFIER, "operand #\\d+ does not dominate this use",
          "an operand does not dominate its use"),
    CLASS(VERIFIER, "^('\\S+' op (?:operand|result) #\\d+ must be .*?)(, but got|$)", "$1"),
    CLASS(VERIFIER, "^'\\S+' op (failed to verify|requires attribute|using value defined outside)",
          NULL),

    // The signal handler, and the ways into it.
    FRAME(
        "^(PrintStackTrace\\w*|RunSignalHandlers|\\w*SignalHandler|CleanupOnSignal|__restore_rt)$"),
    FRAME(
        "^_*(GI_+)?(raise|gsignal|abort|pthread_kill\\w*|assert\\w*|libc_\\w+|sigaction|"
        "cxa_\\w+|[a-z]*san_\\w+|sanitizer\\w*|interceptor_\\w+|nl_\\w+|terminate|verbose_\\w+)$"),
    FRAME("^(report_fatal_error|report_bad_alloc_error|llvm_unreachable_internal|callback_fn)$"),
    // Which of these is on top depends on the processor and on the heap.
    FRAME("^_*(mem(cpy|move|set|cmp)|str(len|cmp)|malloc|realloc|c?free|int_(malloc|free))\\w*$"),
    {0},
};
