// base/markdown.c: writes code spans, fenced blocks and lists.
#include "base/markdown.h"

#include <string.h>

#include "base/encoding.h"
#include "base/regex.h"

enum { LONGEST_SPAN = 200, LONGEST_LIST = 6000 };

// More backticks than any run in `text` has, and at least `least`.
static const char *backticks_around(wh_arena_t *arena, const char *text, size_t least) {
  for (const char *at = text; (at = strchr(at, '`')); at += strspn(at, "`"))
    least = WH_MAX(least, strspn(at, "`") + 1);
  return memset(WH_NEW(arena, char, least + 1), '`', least);
}

const char *wh_markdown_code(wh_arena_t *arena, const char *text) {
  text = wh_string_shorten(
      arena, wh_text_trim(wh_text_of(wh_string_printable(arena, wh_text_of(text)))), LONGEST_SPAN);
  // GitHub gives up on a span with very many backticks around it.
  text = wh_regex_replace(arena, wh_regex_of("`{4,}"), text, "```");
  const char *ticks = backticks_around(arena, text, 1);
  const char *space = strchr(text, '`') || !*text ? " " : "";
  return wh_string_format(arena, "%s%s%s%s%s", ticks, space, text, space, ticks);
}

const char *wh_markdown_block(wh_arena_t *arena, const char *language, wh_text_t text) {
  wh_buffer_t lines = {.arena = arena};
  for (wh_text_t line; wh_text_next_line(&text, &line);)
    wh_buffer_format(&lines, "%s\n", wh_string_printable(arena, line));
  // Likewise, a fence counts as at most 255 backticks long.
  const char *code =
      wh_regex_replace(arena, wh_regex_of("`{17,}"), wh_buffer_string(&lines), "```");
  const char *fence = backticks_around(arena, code, 3);
  return wh_string_format(arena, "%s%s\n%s%s\n", fence, language, code, fence);
}

void wh_markdown_list(wh_buffer_t *page, const char *heading, wh_strings_t items,
                      const char *rest) {
  if (items.count) wh_buffer_format(page, "\n### %s\n\n", heading);
  size_t start = page->size;
  for (size_t i = 0; i < items.count; i++) {
    bool fits = page->size - start + strlen(items.items[i]) <= LONGEST_LIST;
    wh_buffer_format(page, "- %s\n", fits ? items.items[i] : rest);
    if (!fits) break;
  }
}
