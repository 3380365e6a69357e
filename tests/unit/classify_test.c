// tests/unit/classify_test.c: which logs are one failure, and which are not.
#include "oracle/classify/classify.h"

#include <signal.h>

#include "tests/unit/expect.h"

#define FAILED \
  { WH_JOB_EXITED, 1 }
#define ABORTED \
  { WH_JOB_SIGNALLED, SIGABRT }

// Rows with one `group` must have one signature, and other rows another.
static const struct {
  int group;
  wh_class_t class;
  wh_job_result_t result;
  const char *log;
} runs[] = {
    {0, WH_CLASS_PASS, {WH_JOB_EXITED, 0}, "a.mlir:1:1: error: but it exits with zero\n"},
    {1, WH_CLASS_LEGALIZATION, FAILED, "a.mlir:3:1: error: failed to legalize operation 'x.a'\n"},
    {1, WH_CLASS_LEGALIZATION, FAILED,
     "b.mlir:1:1: remark: first\n"
     "b.mlir:9:2: error: failed to legalize operation 'x.a' that was explicitly marked illegal: "
     "%7 = \"x.a\"(%1) : (f32) -> f32\n"},
    {2, WH_CLASS_LEGALIZATION, FAILED, "a.mlir:3:1: error: failed to legalize operation 'x.b'\n"},
    {3, WH_CLASS_VERIFIER, FAILED, "a.mlir:3:1: error: 'x.a' op 12 exceeds tensor<4xf32> of @f\n"},
    {3, WH_CLASS_VERIFIER, FAILED, "a.mlir:5:1: error: 'x.a' op 3 exceeds tensor<?x2xi8> of @g\n"},
    {4, WH_CLASS_ALLOCA, FAILED,
     "a.mlir:1:1: error: failed to translate executables\n"
     "error: <unknown>:0:0: in function f_dispatch_2_x void (ptr): unsupported dynamic alloca\n"},
    {5, WH_CLASS_CRASH, ABORTED,
     "c: /a/B.cpp:10: void ns::B::run(int): Assertion `x > 0' failed.\n"},
    {5, WH_CLASS_CRASH, ABORTED,
     "c: /z/B.cpp:99: void ns::B::run(int): Assertion `x > 0' failed.\n"},
    {6, WH_CLASS_CRASH, ABORTED,
     "c: /a/B.cpp:10: void ns::B::run(int): Assertion `y > 0' failed.\n"},
    {7, WH_CLASS_CRASH, {WH_JOB_SIGNALLED, SIGSEGV}, "\xff\xfe garbage"},
    {7, WH_CLASS_CRASH, {WH_JOB_EXITED, 128 + SIGSEGV}, ""},
    {8, WH_CLASS_CRASH, FAILED,
     "==1==ERROR: AddressSanitizer: heap-use-after-free on address 0x1\n"},
    {9, WH_CLASS_OUT_OF_MEMORY, ABORTED, "LLVM ERROR: out of memory\nAllocation failed\n"},
    {10, WH_CLASS_TIMEOUT, {WH_JOB_TIMED_OUT}, ""},
    {11, WH_CLASS_REJECTED, {WH_JOB_SIGNALLED, SIGKILL}, ""},
    {12, WH_CLASS_REJECTED, FAILED, "iree-compile: Unknown command line argument '--x'.\n"},
    {13, WH_CLASS_COMPILE_ERROR, {WH_JOB_EXITED, 7}, ""},
    {14, WH_CLASS_CODEGEN, FAILED,
     "a.mlir:3:1: error: 'x.a' op has too few maps\n"
     "a.mlir:3:1: error: failed to configure executables\n"},
};

int main(void) {
  wh_arena_t *arena = wh_arena_create();
  wh_error_t err;
  wh_evidence_t evidence = {&(wh_program_t){WH_OPT_TOOL, "tool", WH_STRINGS("tool")}};
  if (wh_rules_load(arena, (wh_strings_t){0}, &evidence.rules, &err) != WH_OK) return 1;
  const char *signatures[WH_COUNT_OF(runs)];
  for (size_t i = 0; i < WH_COUNT_OF(runs); i++) {
    evidence.result = runs[i].result;
    evidence.log = wh_text_of(runs[i].log);
    wh_findings_t findings = wh_classify(arena, &evidence);
    signatures[i] = findings.items[0].signature;
    EXPECT(findings.count == 1 && findings.items[0].class == runs[i].class, signatures[i]);
    for (size_t j = 0; j < i; j++) {
      EXPECT(wh_string_equal(signatures[i], signatures[j]) == (runs[i].group == runs[j].group),
             signatures[i]);
    }
  }
  wh_arena_destroy(arena);
  return failures != 0;
}
