// bisect/clues.c: takes clues from a failure's message, pass, stack and op.
#include "bisect/clues.h"

#include <ctype.h>
#include <string.h>

#include "base/regex.h"

enum { SHORTEST_CLUE = 5, FRAMES_AS_CLUES = 3 };
enum { OP_WEIGHT = 2, PASS_WEIGHT = 4, MESSAGE_WEIGHT = 5 };

#define EMPTY_WORD                                                                                 \
  "\\A(the|and|for|with|that|this|from|not|was|are|has|but|all|any|fail|error|operation|pas|iree|" \
  "main|async|dispatch|\\w\\w?)\\z"

// A front end is known by its ops and passes. What is none's can only be in LLVM.
static const struct {
  const char *names;
  const char *submodules;
} front_ends[] = {
    {"(?i)torch|onnx|aten", "torch-mlir"},
    {"(?i)hlo", "stablehlo"},
};

static void add_clue(wh_arena_t *arena, wh_clues_t *clues, const char *text, const char *reason,
                     unsigned weight) {
  if (text && strlen(text) >= SHORTEST_CLUE)
    WH_PUSH(arena, clues->texts, (wh_clue_t){text, reason, weight});
}

// `torch.aten.as_strided` is `AtenAsStridedOp` in C++, and `linalg.softmax` is `SoftmaxOp`.
static const char *class_of_op(wh_arena_t *arena, const char *kind) {
  wh_strings_t words = wh_strings_split(arena, kind, "._");
  wh_buffer_t name = {.arena = arena};
  for (size_t i = 1; i < words.count; i++)
    wh_buffer_format(&name, "%c%s", toupper((unsigned char)words.items[i][0]), words.items[i] + 1);
  wh_buffer_add(&name, "Op");
  return wh_buffer_string(&name);
}

// The longest run of plain words, which is likely to be one literal in the source.
static const char *literal_of(wh_arena_t *arena, const char *message) {
  wh_text_t rest = wh_text_of(message);
  wh_text_t longest = {""};
  for (wh_match_t match;
       wh_regex_next(wh_regex_of("\\b(?!op )[A-Za-z_]+( [A-Za-z_]+\\b){2,5}"), &rest, &match);) {
    if (match.groups[0].size > longest.size) longest = match.groups[0];
  }
  return wh_string_copy(arena, longest);
}

const char *wh_words_spell(wh_arena_t *arena, const char *text) {
  wh_buffer_t words = {.arena = arena};
  wh_buffer_add(&words, " ");
  wh_text_t rest = wh_text_of(text);
  for (wh_match_t match;
       wh_regex_next(wh_regex_of("[A-Z]?[a-z]+|[A-Z]+(?![a-z])"), &rest, &match);) {
    char *word = WH_NEW(arena, char, match.groups[0].size + 1);
    for (size_t i = 0; i < match.groups[0].size; i++)
      word[i] = (char)tolower((unsigned char)match.groups[0].data[i]);
    const char *stem = wh_regex_replace(
        arena, wh_regex_of("(?<=\\w{3})(ations?|ing|e[ds]?|s)\\z|(?<=conv)olutions?\\z"), word, "");
    if (!wh_regex_test(EMPTY_WORD, word) && !wh_regex_test(EMPTY_WORD, stem))
      wh_buffer_format(&words, "%s ", stem);
  }
  return wh_buffer_string(&words);
}

static void add_phrases(wh_arena_t *arena, wh_clues_t *clues, const char *text) {
  wh_strings_t words = wh_strings_split(arena, wh_words_spell(arena, text ? text : ""), " ");
  for (size_t i = 0; i < words.count; i++) {
    for (size_t count = 1; count <= 2 && i + count <= words.count; count++) {
      const char *phrase = wh_string_format(
          arena, " %s ", wh_strings_join(arena, (wh_strings_t){words.items + i, count}, " "));
      if (!wh_strings_contain(clues->phrases, phrase)) WH_PUSH(arena, clues->phrases, phrase);
    }
  }
}

// An op's kind says where the failure is only if nothing else does.
static const char *submodules_of(wh_arena_t *arena, const wh_verdict_t *verdict,
                                 const wh_finding_t *finding) {
  bool is_in_input = wh_string_equal(verdict->phase, "input");
  bool has_place = finding->pass || verdict->phase || finding->dispatch;
  for (size_t i = 0; i < WH_COUNT_OF(front_ends); i++) {
    bool owns_op =
        finding->culprit.kind && wh_regex_test(front_ends[i].names, finding->culprit.kind);
    if ((finding->pass && wh_regex_test(front_ends[i].names, finding->pass)) ||
        (owns_op && is_in_input))
      return front_ends[i].submodules;
    if (owns_op && !has_place) return wh_string_format(arena, "llvm|%s", front_ends[i].submodules);
  }
  return has_place && !is_in_input ? "llvm" : "llvm|torch-mlir|stablehlo";
}

wh_clues_t wh_clues_of(wh_arena_t *arena, const wh_verdict_t *verdict,
                       const wh_finding_t *finding) {
  wh_clues_t clues = {.submodules = submodules_of(arena, verdict, finding)};
  wh_stage_t stage = wh_classes[finding->class].stage;
  // Any other message is whittle's own.
  if (wh_class_is_compilers_own(finding->class) || stage == WH_STAGE_RUN) {
    add_clue(arena, &clues, literal_of(arena, finding->message), "the message", MESSAGE_WEIGHT);
    add_phrases(arena, &clues, wh_message_mask(arena, finding->message));
  }
  if (finding->pass)
    add_clue(arena, &clues, wh_regex_replace(arena, wh_regex_of("Pass$"), finding->pass, ""),
             "the failing pass", PASS_WEIGHT);
  add_clue(arena, &clues, finding->pass_argument, "the failing pass", PASS_WEIGHT);
  for (size_t i = 0; i < finding->frames.count && i < FRAMES_AS_CLUES; i++)
    add_clue(arena, &clues, finding->frames.items[i], "the stack", PASS_WEIGHT);
  if (verdict->timing && verdict->timing->losses.count) {
    const wh_loss_t *loss = verdict->timing->losses.items;
    if (!wh_string_equal(loss->now.pipeline, loss->before.pipeline))
      add_clue(arena, &clues, loss->before.pipeline, "the pipeline", PASS_WEIGHT);
    add_clue(arena, &clues, loss->now.pipeline, "the pipeline", OP_WEIGHT);
    add_phrases(arena, &clues, loss->before.pipeline);
  }
  const char *kind = finding->culprit.kind;
  add_clue(arena, &clues, kind, "the op", OP_WEIGHT);
  if (kind) add_clue(arena, &clues, class_of_op(arena, kind), "the op", OP_WEIGHT);
  add_phrases(arena, &clues, finding->pass);
  add_phrases(arena, &clues, kind);
  add_phrases(arena, &clues, finding->dispatch);
  return clues;
}

bool wh_path_is_product(const char *path) {
  return !wh_regex_test("\\A(docs|samples|\\.github)/|\\.(md|rst|ipynb)\\z", path);
}
