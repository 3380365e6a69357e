// tests/fuzz/log_fuzz.c: any log, and any rules, give findings that can be shown and stored.
//
// What comes before a form feed is a rule file. The rest is what a compiler printed.
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/json.h"
#include "ir/text/parse.h"
#include "oracle/passes/dumps.h"
#include "oracle/verdict_json.h"
#include "tests/fuzz/fuzzer.h"

static const char compiled[] =
    "\"func.func\"() <{function_type = (f32) -> f32, sym_name = \"main\"}> ({ ^bb0(%x: f32):\n"
    "%0 = \"torch.constant.int\"() <{value = 1 : i64}> : () -> !torch.int\n"
    "%1 = \"torch.operator\"(%x, %0) <{name = \"onnx.Conv\"}> : (f32, !torch.int) -> f32\n"
    "%2 = \"arith.addf\"(%1, %x) : (f32, f32) -> f32\n"
    "\"func.return\"(%2) : (f32) -> ()\n"
    "}) : () -> ()\n";

static const wh_job_result_t endings[] = {
    {WH_JOB_EXITED, 1}, {WH_JOB_SIGNALLED, SIGABRT}, {WH_JOB_TIMED_OUT}};

// Gives the built-in rules if the file is refused.
static const wh_rules_t *load_rules(wh_arena_t *arena, wh_text_t text) {
  const wh_rules_t *rules = NULL;
  wh_error_t err;
  if (text.size) {
    int file = memfd_create("rules", 0);
    REQUIRE(file >= 0 && write(file, text.data, text.size) == (ssize_t)text.size);
    const char *path = wh_string_format(arena, "/proc/self/fd/%d", file);
    REQUIRE(wh_rules_load(arena, WH_STRINGS(path), &rules, &err) == WH_OK ||
            wh_string_starts_with(err.message, path));
    close(file);
  }
  if (!rules) REQUIRE(wh_rules_load(arena, (wh_strings_t){0}, &rules, &err) == WH_OK);
  return rules;
}

static bool is_printable(wh_arena_t *arena, const char *string) {
  return !string || wh_string_equal(string, wh_string_printable(arena, wh_text_of(string)));
}

static void check(wh_arena_t *arena, wh_findings_t findings) {
  REQUIRE(findings.count > 0);
  for (const wh_finding_t *each = findings.items; each < WH_END(findings); each++) {
    REQUIRE(each->class != WH_CLASS_PASS && !wh_class_needs_run(each->class));
    REQUIRE(each->message && is_printable(arena, each->message));
    REQUIRE(each->signature && is_printable(arena, each->signature));
    REQUIRE(is_printable(arena, each->pass) && is_printable(arena, each->culprit.kind));
    REQUIRE(wh_findings_find(findings, each->signature) == each);
    wh_verdict_t stored;
    REQUIRE(wh_verdict_from_json(arena, wh_json_keep(arena, wh_finding_to_json(each)), &stored));
    REQUIRE(wh_string_equal(stored.findings.items[0].signature, each->signature));
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  wh_arena_t *arena = wh_arena_create();
  const char *start = (const char *)bytes;
  const char *feed = memchr(start, '\f', size);
  wh_module_t *module = NULL;
  wh_error_t err;
  REQUIRE(wh_module_parse(arena, "m.mlir", wh_text_of(compiled), (wh_resources_t){0}, &module,
                          &err) == WH_OK);
  // No frame can name a program with a space in its name, so no symbol table is read.
  wh_evidence_t evidence = {&(wh_program_t){WH_OPT_TOOL, "a tool", WH_STRINGS("a tool")},
                            load_rules(arena, wh_text_between(start, feed ? feed : start)),
                            .log = wh_text_between(feed ? feed + 1 : start, start + size),
                            .module = module};
  for (size_t i = 0; i < WH_COUNT_OF(endings); i++) {
    evidence.result = endings[i];
    check(arena, wh_classify(arena, &evidence));
  }
  wh_dumps_t dumps = wh_dumps_read(arena, evidence.log);
  for (const wh_dump_t *dump = dumps.items; dump < WH_END(dumps); dump++) {
    REQUIRE(dump->pass && dump->options);
    REQUIRE(dump->text.data >= start && dump->text.data + dump->text.size <= start + size);
    wh_dump_pipeline(arena, dump, module);
  }
  wh_arena_destroy(arena);
  return 0;
}
