// triage/repair/damage.c: undoes damage to pasted text, by a table of its kinds, and joins wrapped
// lines.
#include "triage/repair/damage.h"

#include <string.h>

#include "base/regex.h"

enum { NARROWEST_TERMINAL = 40 };

#define ENTITIES "Decoded HTML entities."
#define TYPOGRAPHY "Replaced typographic quotes, dashes and spaces."

static const struct {
  const char *pattern;
  const char *replacement;
  const char *repair;
} kinds[] = {
    {"(?:\\x1b|\\xe2\\x90\\x9b|\\xef\\xbf\\xbd|\\^\\[)\\[[\\d;?]*[A-Za-z]", "",
     "Removed a terminal's colour codes."},
    {"^\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z ?", "", "Removed a log's timestamps."},
    {"^E(?:   |$)", "", "Removed pytest's margin."},
    {"^ *\\d+(?: \\| ?|\\t)", "", "Removed line numbers."},
    {"&lt;", "<", ENTITIES},
    {"&gt;", ">", ENTITIES},
    {"&quot;", "\"", ENTITIES},
    {"&#39;|&#x27;", "'", ENTITIES},
    {"&amp;", "&", ENTITIES},
    {"\\xc2\\xa0|\\xe2\\x80[\\x80-\\x8a\\xaf]|&nbsp;", " ", TYPOGRAPHY},
    {"\\xe2\\x80[\\x8b-\\x8f]|\\xef\\xbb\\xbf", "", TYPOGRAPHY},
    {"\\xe2\\x80[\\x9c\\x9d]", "\"", TYPOGRAPHY},
    {"\\xe2\\x80[\\x98\\x99]", "'", TYPOGRAPHY},
    {"(?<!\\S)\\xe2\\x80[\\x93\\x94]-?(?=[a-z]+-)", "--", TYPOGRAPHY},
    {"\\xe2\\x88\\x92|\\xe2\\x80[\\x90\\x91]", "-", TYPOGRAPHY},
    {"[rf]?(?:\"\"\"|''')(?:\\\\$)?", "\n", "Took the text out of a Python string."},
    // A terminal that pads its lines may lose the line breaks between them.
    {"(?<=\\S) {24,}+(?=%\\w+ = |return )", "\n",
     "Restored line breaks that padding had replaced."},
};

// What no wrapped line goes on with.
#define LINE_START                                                                       \
  "\\A(?:\\s*\\z|\\s*(?:%[\\w:]+ = |\\^\\s*\\z|return |func\\.func |// |#\\w+ = |\\S+: " \
  "(?:error|note): )|\\s{2,}\\})"

static size_t widest_line(wh_text_t text) {
  size_t width = 0;
  for (wh_text_t line; wh_text_next_line(&text, &line);) width = WH_MAX(width, line.size);
  return width;
}

// Counts the joins, and those of them that fall within a word.
static const char *join_widest(wh_arena_t *arena, const char *text, size_t *out_joins,
                               size_t *out_splits) {
  wh_text_t rest = wh_text_of(text);
  size_t width = widest_line(rest);
  wh_buffer_t joined = {.arena = arena};
  *out_joins = *out_splits = 0;
  for (wh_text_t line; wh_text_next_line(&rest, &line);) {
    wh_buffer_append(&joined, line);
    wh_text_t ahead = rest;
    wh_text_t next;
    bool is_wrapped = line.size == width && width >= NARROWEST_TERMINAL &&
                      wh_text_next_line(&ahead, &next) &&
                      !wh_regex_find(wh_regex_of("(?:  | \\\\)\\z"), line, NULL) &&
                      !wh_regex_find(wh_regex_of(LINE_START), next, NULL);
    *out_joins += is_wrapped;
    *out_splits += is_wrapped && line.data[line.size - 1] != ' ' && !strchr(" }", next.data[0]);
    if (!is_wrapped) wh_buffer_add(&joined, "\n");
  }
  return wh_buffer_string(&joined);
}

const char *wh_damage_unwrap(wh_arena_t *arena, const char *text) {
  size_t joins = 0;
  size_t splits = 0;
  const char *joined = join_widest(arena, text, &joins, &splits);
  return joins ? joined : NULL;
}

// Some line is always the longest, so one join shows nothing unless its width is a terminal's.
static const char *unwrap_if_sure(wh_arena_t *arena, const char *text) {
  size_t joins = 0;
  size_t splits = 0;
  const char *joined = join_widest(arena, text, &joins, &splits);
  size_t width = widest_line(wh_text_of(text));
  bool is_usual = width == 80 || width == 100 || width == 120 || width == 132;
  return splits && (joins > 1 || is_usual) ? joined : NULL;
}

static void note(wh_arena_t *arena, wh_passage_t *passage, const char *text, const char *repair) {
  passage->text = text;
  if (!wh_strings_contain(passage->repairs, repair)) WH_PUSH(arena, passage->repairs, repair);
}

void wh_damage_undo(wh_arena_t *arena, wh_passage_t *passage) {
  passage->original = passage->text;
  for (size_t i = 0; i < WH_COUNT_OF(kinds); i++) {
    if (!wh_regex_test(kinds[i].pattern, passage->text)) continue;
    note(
        arena, passage,
        wh_regex_replace(arena, wh_regex_of(kinds[i].pattern), passage->text, kinds[i].replacement),
        kinds[i].repair);
  }
  const char *unwrapped = unwrap_if_sure(arena, passage->text);
  if (unwrapped) note(arena, passage, unwrapped, WH_REPAIR_UNWRAPPED);
  const char *padding = "(?<! ) {8,}+$";
  if (wh_regex_test("\\S {8,}+$", passage->text))
    note(arena, passage, wh_regex_replace(arena, wh_regex_of(padding), passage->text, ""),
         "Removed the spaces that padded lines.");
}
