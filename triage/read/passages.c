// triage/read/passages.c: splits a post. cmark-gfm finds the fences, and the text comes from the
// source's own lines.
//
// Its inline parser is of no use here: it would make emphasis of `*` and HTML of `tensor<f32>`.
#include "triage/read/passages.h"

#include <cmark-gfm.h>
#include <string.h>

#include "base/encoding.h"
#include "base/regex.h"

enum { WIDEST_MARGIN = 64 };

// Slips that GitHub renders badly, though the author's meaning is plain.
static const struct {
  const char *pattern;
  const char *replacement;
} slips[] = {
    {"<!--(*COMMIT)(?s:.*?)-->", ""},
    {"(?i)<summary>[^<]*+</summary>|</?(details|summary|p|div)( open)?>", "\n\n"},
    {"(?i)<pre(?: [^<>]*)?>(\\s*<code[^<>]*>)?|(</code>\\s*)?</pre>", "\n~~~\n"},
    {"(?i)</?code>", "`"},
    // A fence that shares its line with the code.
    {"^([ >]*)```((?:module|func\\.func|#\\w+ =|%|\\S*iree-\\w+ |\\S+: error)[^`\\n]*)$",
     "$1```\n$1$2"},
    {"^([ >]*+)([^`\\n]+)```[ \\t]*$", "$1$2\n$1```"},
};

static void add_prose(wh_arena_t *arena, wh_text_t text, size_t post, wh_passages_t *passages) {
  if (!wh_text_trim(text).size) return;
  const char *unquoted =
      wh_regex_replace(arena, wh_regex_of("^(?: {0,3}>(?: |$))+"), wh_string_copy(arena, text), "");
  WH_PUSH(arena, *passages, (wh_passage_t){unquoted, false, post});
}

// Moves `rest`, which starts at line `*line`, to the start of line `wanted`.
static const char *seek(wh_text_t *rest, int *line, int wanted) {
  for (wh_text_t skipped; *line < wanted && wh_text_next_line(rest, &skipped);) ++*line;
  return rest->data;
}

static bool is_fenced(cmark_node *node) {
  int length = 0;
  int offset = 0;
  char character = 0;
  return cmark_node_get_type(node) == CMARK_NODE_CODE_BLOCK &&
         cmark_node_get_fenced(node, &length, &offset, &character);
}

// cmark takes quadratic time over brackets, emphasis and deep nesting. This copy of the same size
// has none of those, but still has its fences, quotes and lists.
static const char *outline_of(wh_arena_t *arena, wh_text_t text) {
  char *outline = wh_arena_copy(arena, text.data, text.size, 1);
  for (size_t i = 0, column = 0; i < text.size; i++, column++) {
    char byte = outline[i];
    if (byte == '\n') column = 0;
    if (byte == '*') outline[i] = '-';
    if (column > WIDEST_MARGIN ? !strchr(" \t`~", byte) : strchr("_[]!&\\<", byte) != NULL)
      outline[i] = 'x';
  }
  return outline;
}

// Takes the lines of a block off `rest`, without the margin that `outlined` has lost.
static const char *take_code(wh_arena_t *arena, wh_text_t outlined, wh_text_t *rest, int *line) {
  wh_buffer_t code = {.arena = arena};
  for (wh_text_t kept, whole;
       wh_text_next_line(&outlined, &kept) && wh_text_next_line(rest, &whole); ++*line) {
    // A tab that is partly margin has become spaces.
    size_t indent = strspn(kept.data, " ");
    size_t size = WH_MIN(kept.size - indent, whole.size);
    wh_buffer_append(&code, (wh_text_t){kept.data, indent});
    wh_buffer_append(&code, (wh_text_t){whole.data + whole.size - size, size});
    wh_buffer_add(&code, "\n");
  }
  return wh_buffer_string(&code);
}

void wh_passages_split(wh_arena_t *arena, const char *text, size_t post, wh_passages_t *passages) {
  for (size_t i = 0; i < WH_COUNT_OF(slips); i++)
    text = wh_regex_replace(arena, wh_regex_of(slips[i].pattern), text, slips[i].replacement);
  wh_text_t rest = wh_text_of(text);
  int line = 1;
  cmark_node *document =
      cmark_parse_document(outline_of(arena, rest), rest.size, CMARK_OPT_DEFAULT);
  cmark_iter *walk = cmark_iter_new(document);
  while (cmark_iter_next(walk) != CMARK_EVENT_DONE) {
    cmark_node *node = cmark_iter_get_node(walk);
    if (!is_fenced(node)) continue;
    const char *start = rest.data;
    add_prose(arena, wh_text_between(start, seek(&rest, &line, cmark_node_get_start_line(node))),
              post, passages);
    seek(&rest, &line, line + 1);
    const char *code = take_code(arena, wh_text_of(cmark_node_get_literal(node)), &rest, &line);
    // A fence in a list item ends at the first line that is not indented, and so may lack its mark.
    if (wh_regex_find(wh_regex_of("\\A[ \\t>]*(`{3,}|~{3,})[ \\t]*$"), rest, NULL))
      seek(&rest, &line, line + 1);
    WH_PUSH(arena, *passages, (wh_passage_t){code, true, post});
  }
  add_prose(arena, rest, post, passages);
  cmark_iter_free(walk);
  cmark_node_free(document);
}
