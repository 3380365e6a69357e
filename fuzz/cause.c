// fuzz/cause.c: widens or narrows a signature to a cause.
#include "fuzz/cause.h"

#include <string.h>

#include "base/regex.h"
#include "base/sort.h"
#include "oracle/compile.h"
#include "runners/toolchain/flags.h"
#include "runners/toolchain/targets.h"

#define FRONT_END_OP "(?:torch|onnx|stablehlo|chlo|tosa)\\.[\\w.]+"
// What compilers say of a case that they know they lack.
#define NOT_WRITTEN_YET \
  "(?i)unimplemented|not (yet )?(implemented|supported)|unsupported|(only|not) support"
// The last dump in a log, without the diagnostics after it, which quote the source.
#define LAST_DUMP "(?s)\\A.*^// -----// IR Dump Before (.*?)^\\}$"
#define DUMPED_OP " = (?:torch\\.operator )?\"?((?:torch\\.aten|onnx|stablehlo|chlo|tosa)\\.\\w+)"
// These only set up the op that fails.
#define SCAFFOLDING "\\A(tensor\\.(empty|dim)|linalg\\.fill)\\z"

const wh_found_kind_row_t wh_found_kinds[WH_FOUND_KIND_COUNT] = {
    {"wrong-result", "wrong result", "wrong results"},
    {"crash", "crash", "crashes"},
    {"failure", "other failure", "other failures"},
    {"missing-lowering", "missing lowering", "missing lowerings"}};

wh_found_kind_t wh_found_kind_of(const wh_finding_t *failure) {
  if (failure->class == WH_CLASS_MISMATCH) return WH_FOUND_WRONG_RESULT;
  if (failure->class == WH_CLASS_CRASH || failure->class == WH_CLASS_RUNTIME_CRASH)
    return WH_FOUND_CRASH;
  if (failure->dispatch || !wh_classes[failure->class].has_diagnostic) return WH_FOUND_FAILURE;
  bool is_of_front_end = wh_regex_test(FRONT_END_OP, failure->signature);
  return is_of_front_end && (failure->class == WH_CLASS_LEGALIZATION ||
                             wh_regex_test(NOT_WRITTEN_YET, failure->message))
             ? WH_FOUND_MISSING_LOWERING
             : WH_FOUND_FAILURE;
}

const char *wh_op_family(wh_arena_t *arena, const char *kind) {
  kind = wh_string_replace(arena, kind, "chlo.broadcast_", "stablehlo.");
  kind = wh_regex_replace(arena, wh_regex_of("(torch\\.aten\\.\\w+)\\.\\w+"), kind, "$1");
  return wh_regex_replace(arena, wh_regex_of("(?<=[a-z])[123]d(?![a-z])"), kind, "");
}

// A compiler picks its pipeline by the form of a loop nest, whatever the op is called.
static const char *describe_op(wh_arena_t *arena, const wh_module_t *module, const wh_op_t *op) {
  if (wh_regex_test("\\Alinalg\\..*(conv|pooling)", op->name)) return "a window";
  if (wh_regex_test("\\Alinalg\\..*(mat|mmt4d|dot)", op->name)) return "a contraction";
  const char *loops = wh_op_attr(op, "iterator_types"), *maps = wh_op_attr(op, "indexing_maps");
  if (!loops || !maps) return wh_op_family(arena, wh_op_kind(op));
  wh_strings_t aliases = wh_strings_split(arena, maps, "[], ");
  for (size_t i = 0; i < aliases.count; i++) {
    if (strchr(wh_module_resolve(module, wh_intern_string(aliases.items[i])), '+'))
      return "a window";
  }
  if (!strstr(loops, "reduction"))
    return wh_op_find_nested(module, op, "\\Atensor\\.extract") ? "a gather" : "a map";
  return op->operands.count > 2 && op->results.count == 1 ? "a contraction" : "a reduction";
}

static const char *describe_module(wh_arena_t *arena, const wh_module_t *module) {
  wh_strings_t parts = {0};
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    if (!wh_op_is_compute(op) || wh_regex_test(SCAFFOLDING, op->name)) continue;
    // Of a body, only the ops that are more than a sum of products can tell two bugs apart.
    if (wh_op_enclosing(op, WH_PAYLOAD) &&
        wh_regex_test("\\Aarith\\.(add|sub|mul|ext|trunc|index)|\\A(linalg|tensor)\\.", op->name))
      continue;
    const char *part = describe_op(arena, module, op);
    if (!wh_strings_contain(parts, part)) WH_PUSH(arena, parts, part);
  }
  return wh_strings_list_sorted(arena, parts);
}

static const char *without_op(wh_arena_t *arena, const wh_finding_t *failure) {
  if (!failure->culprit.kind) return failure->signature;
  return wh_string_replace(arena, failure->signature,
                           wh_string_format(arena, " in %s", failure->culprit.kind), "");
}

static const char *cause_of_mismatch(wh_arena_t *arena, const wh_finding_t *failure,
                                     wh_strings_t flags, const wh_module_t *module) {
  const char *ops = describe_module(arena, module);
  wh_buffer_t cause = {arena};
  wh_buffer_add(&cause,
                failure->culprit.kind && *ops
                    ? wh_string_replace(arena, failure->signature, failure->culprit.kind, ops)
                    : failure->signature);
  // What is wrong with a framework's op is mostly wrong on every target.
  if (!wh_regex_test(FRONT_END_OP, ops))
    wh_buffer_format(&cause, " for %s", wh_target_describe(arena, flags, false));
  for (size_t i = 0; i < flags.count; i++) {
    if (!wh_flag_is_target(flags.items[i])) wh_buffer_format(&cause, ", with %s", flags.items[i]);
  }
  if (failure->symptom) wh_buffer_format(&cause, " (%s)", failure->symptom);
  return wh_buffer_string(&cause);
}

const char *wh_cause_of(wh_arena_t *arena, const wh_finding_t *failure, wh_arising_t arising,
                        wh_strings_t flags, const wh_module_t *module) {
  if (wh_found_kind_of(failure) == WH_FOUND_MISSING_LOWERING) {
    // Many ops may lower to the one that is missing.
    bool names_it = wh_regex_test("'" FRONT_END_OP "'", failure->signature);
    return wh_op_family(arena, names_it ? without_op(arena, failure) : failure->signature);
  }
  if (failure->last_error)
    return wh_string_format(arena, "%s: after the error \"%s\"", wh_class_name(failure->class),
                            wh_message_mask(arena, failure->last_error));
  if (arising == WH_ARISES_IN_FRONT_END) return wh_op_family(arena, failure->signature);
  // A back end that mishandles NaN in one scalar op does so in every loop nest that has it.
  if (arising == WH_ARISES_LATER_ON_NAN && failure->culprit.kind &&
      !wh_regex_test(FRONT_END_OP, failure->culprit.kind))
    return wh_string_format(
        arena, "%s for %s",
        wh_string_replace(arena, failure->signature, failure->culprit.kind, "a loop nest"),
        wh_target_describe(arena, flags, false));
  if (failure->class == WH_CLASS_MISMATCH)
    return module ? cause_of_mismatch(arena, failure, flags, module) : NULL;
  if (!failure->dispatch && !wh_class_needs_run(failure->class)) return without_op(arena, failure);
  return wh_string_format(arena, "%s for %s", without_op(arena, failure),
                          wh_target_describe(arena, flags, false));
}

wh_status_t wh_lowered_cause_of(wh_arena_t *arena, const wh_finding_t *failure,
                                const wh_subject_t *reduced, const char **out_cause,
                                wh_error_t *err) {
  *out_cause = NULL;
  if (!failure->culprit.kind || !failure->pass_argument) return WH_OK;
  wh_subject_t dumping = *reduced;
  dumping.flags = wh_strings_copy(arena, reduced->flags);
  WH_PUSH(arena, dumping.flags,
          wh_string_format(arena, "--mlir-print-ir-before=%s", failure->pass_argument));
  wh_verdict_t verdict = {0};
  WH_TRY(
      wh_compile(arena, &dumping, (wh_compile_mode_t){"input", .is_plain = true}, &verdict, err));
  wh_match_t dump, op;
  if (!wh_regex_find(wh_regex_of(LAST_DUMP), verdict.log, &dump)) return WH_OK;
  wh_strings_t ops = {0};
  while (wh_regex_next(wh_regex_of(DUMPED_OP), &dump.groups[1], &op)) {
    const char *family = wh_op_family(arena, wh_string_copy(arena, op.groups[1]));
    if (!wh_strings_contain(ops, family)) WH_PUSH(arena, ops, family);
  }
  if (ops.count)
    *out_cause =
        wh_string_format(arena, "%s, by %s",
                         wh_string_replace(arena, failure->signature, failure->culprit.kind,
                                           wh_strings_list_sorted(arena, ops)),
                         failure->pass);
  return WH_OK;
}
