// triage/reply/comment_compared.c: the reply for two modules that were held against each other.
#include "base/markdown.h"
#include "triage/reply/comment.h"

static const char *const ordinals[] = {"first", "second"};

void wh_comment_equivalence(wh_buffer_t *comment, const wh_comparison_t *comparison,
                            const char *emphasis) {
  const char *message = wh_markdown_code(comment->arena, comparison->message);
  if (comparison->class == WH_CLASS_PASS) {
    wh_buffer_format(comment, "%sThe two modules compute the same.%s", emphasis, emphasis);
  } else if (comparison->class == WH_CLASS_MISMATCH) {
    wh_buffer_format(
        comment,
        "%sThe two modules do not compute the same.%s The difference is more than rounding: %s.",
        emphasis, emphasis, message);
  } else {
    wh_buffer_format(comment, "whittle cannot tell whether the two modules compute the same: %s.",
                     message);
  }
}

// One op that computes what several do is their fused form.
static const char *name_module(wh_arena_t *arena, const wh_comparison_t *comparison, size_t side) {
  bool is_single = comparison->modules[side].only_op;
  const wh_compared_module_t *modules = comparison->modules;
  bool is_fusion = comparison->class == WH_CLASS_PASS &&
                   modules[is_single ? !side : side].compute_ops > 1 &&
                   (is_single || modules[!side].only_op);
  return wh_string_format(arena, "The %s%s", ordinals[side],
                          !is_fusion  ? ""
                          : is_single ? ", fused one"
                                      : ", decomposed one");
}

static const char *describe_outcome(wh_arena_t *arena, const wh_attempt_t *attempt) {
  wh_class_t class = attempt->finding->class;
  if (class == WH_CLASS_PASS)
    return attempt->compile.run ? "compiles and runs correctly" : "compiles";
  if (class == WH_CLASS_NO_DEVICE) return "compiles, but was not run, for want of a device";
  if (class == WH_CLASS_MISMATCH) return "compiles, but gives a wrong result";
  if (wh_class_needs_run(class)) return "compiles, but fails when it is run";
  if (class == WH_CLASS_LEGALIZATION) return "does not legalize";
  if (wh_class_is_failure(class)) return "does not compile";
  return class == WH_CLASS_REJECTED
             ? "is refused"
             : wh_string_format(arena, "compiles, but its results could not be judged (%s)",
                                wh_class_name(class));
}

static void add_module(wh_buffer_t *comment, const wh_comparison_t *comparison, size_t side) {
  wh_arena_t *arena = comment->arena;
  const wh_compared_module_t *module = &comparison->modules[side];
  const wh_attempt_t *first = module->attempts.items[0];
  const wh_listing_t *listing = first->variant->listing;
  wh_buffer_format(comment, "\n### The %s module\n\nIt is in %s, and has %s.\n", ordinals[side],
                   listing->file   ? wh_markdown_code(arena, listing->file)
                   : listing->post ? wh_string_format(arena, "comment %zu", listing->post)
                                   : "the report",
                   module->only_op ? wh_string_format(arena, "the one op %s",
                                                      wh_markdown_code(arena, module->only_op))
                                   : wh_string_format(arena, "%zu ops", module->compute_ops));
  for (size_t i = 0; i < module->attempts.count; i++) {
    const wh_attempt_t *attempt = module->attempts.items[i];
    const wh_finding_t *finding = attempt->finding;
    bool is_repeat = i && wh_string_equal(finding->signature, first->finding->signature);
    wh_buffer_format(
        comment, "\nFor %s it %s%s:\n\n%s", wh_comment_target(arena, attempt->compile.spelled),
        describe_outcome(arena, attempt),
        is_repeat && wh_class_is_failure(finding->class) ? ", with the same error" : "",
        wh_write_up_command(arena, WH_COMPILER_NAME,
                            wh_string_format(arena, "%s.mlir", ordinals[side]),
                            attempt->compile.spelled));
    if (finding->class != WH_CLASS_PASS && finding->class != WH_CLASS_NO_DEVICE && !is_repeat)
      wh_buffer_format(
          comment, "\n%s",
          wh_markdown_block(arena, "text", wh_text_of(wh_write_up_message(arena, finding))));
  }
}

static void add_method(wh_buffer_t *comment, const wh_comparison_t *comparison) {
  wh_buffer_format(comment, "\nwhittle evaluated both %s, on %zu set%s of inputs",
                   comparison->is_lowered
                       ? "after IREE's front end had lowered what it could not read"
                       : "with its own reference, which shares no code with IREE",
                   comparison->input_sets, wh_plural(comparison->input_sets));
  if (comparison->class == WH_CLASS_PASS) {
    wh_buffer_format(comment, ". Their results are equal%s. That is a test, and no proof.\n",
                     comparison->allowance > 0 ? " but for rounding" : "");
    return;
  }
  wh_buffer_add(comment, comparison->inputs.count ? ". They differ on these:\n\n" : ".\n");
  wh_buffer_t lines = {.arena = comment->arena};
  wh_write_up_values(&lines, "input", comparison->inputs);
  if (lines.size)
    wh_buffer_add(comment, wh_markdown_block(comment->arena, "text", wh_buffer_text(&lines)));
}

// The attempt that says most: one that was run, if the first had no device.
static const wh_attempt_t *telling_attempt(const wh_compared_module_t *module) {
  for (size_t i = 0; i < module->attempts.count; i++) {
    if (module->attempts.items[i]->finding->class != WH_CLASS_NO_DEVICE)
      return module->attempts.items[i];
  }
  return module->attempts.items[0];
}

void wh_comment_compared(wh_buffer_t *comment, const wh_answer_t *answer) {
  wh_arena_t *arena = comment->arena;
  const wh_comparison_t *comparison = &answer->comparison;
  wh_comment_equivalence(comment, comparison, "**");
  for (size_t side = 0; side < 2; side++) {
    const wh_attempt_t *attempt = telling_attempt(&comparison->modules[side]);
    wh_buffer_format(comment, " %s %s (%s, %s).", name_module(arena, comparison, side),
                     describe_outcome(arena, attempt),
                     wh_comment_target(arena, attempt->compile.spelled),
                     wh_comment_toolchain(arena, attempt->compile.release));
  }
  wh_buffer_add(comment, "\n");
  add_method(comment, comparison);
  wh_comment_known_bugs(comment, answer, "A known bug with the same failure is");
  for (size_t side = 0; side < 2; side++) add_module(comment, comparison, side);
}
