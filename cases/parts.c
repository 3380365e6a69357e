// cases/parts.c: walks the statements at the top of a text, to see where one module ends.
#include "cases/parts.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/map.h"
#include "base/regex.h"
#include "ir/text/scan.h"

#define SEPARATOR "^[ \\t]*// -----[ \\t]*\\r?(?:\\n|\\z)"
#define DUMP_TITLE \
  "^(?:// ?-----// |(?:// )?\\*\\*\\* )IR Dump (.*?)(?: //-----.*| \\*\\*\\*.*)?\\r?$"
#define MODULE "\\A\"?(?:builtin\\.)?module\\b(?![.:-])"
#define STATEMENT                                                                                  \
  "\\A(?:[#!%][\\w$.-]+(?::\\d+)?\\s*[=,]|\\{-#|\"?(?:module|[a-z_]\\w*(?:\\.[a-z_]\\w*)+)[\\s\"(" \
  "<{])"
#define DEFINED_NAME \
  "\\A(?|([#!][\\w$.-]+)\\s*=|(\\{-#)|[\\w. ]+ @\"?([\\w$.-]+)|\".*?sym_name = \"([^\"]+))"
#define DIAGNOSTIC "\\A(?:\\S.*?: )?(?:error|warning|note|remark): "
// iree-compile's first pass. One that converts anything dumps its inner passes before itself.
#define FIRST_PASS "\\A(?:Before|After) \\S*AutoInputConversion(?!\\S* Failed)"

enum { LONGEST_OPENING = 4096, LONGEST_TITLE = 80, MOST_LISTED = 8 };

// An op, an alias or a trailer: up to the first end of a line that leaves no bracket open.
static wh_text_t statement_at(const char *start, const char *end) {
  const char *at = start;
  for (long depth = 0; at && at < end && (*at != '\n' || depth > 0);) {
    if (*at == '"') {
      at = wh_scan_string(at, end);
    } else if (*at == '/' && at + 1 < end && at[1] == '/') {
      at = memchr(at, '\n', (size_t)(end - at));
    } else {
      depth += (*at == '(' || *at == '[' || *at == '{') - (*at == ')' || *at == ']' || *at == '}');
      at++;
    }
  }
  return wh_text_between(start, at ? at : end);
}

static const char *end_of(wh_text_t text) {
  return text.data + text.size;
}

static bool is_blank(const char *start, const char *end) {
  return wh_scan_space(start, end) == end;
}

static bool opens_with(wh_text_t text, const char *pattern, wh_match_t *out_match) {
  text.size = WH_MIN(text.size, LONGEST_OPENING);
  return wh_regex_find(wh_regex_of(pattern), text, out_match);
}

// What the statements so far have defined, and in which group each stood.
typedef struct {
  wh_map_t names;
  const void *first_group;
  bool has_module;
} scope_t;

// Adds a statement. True if it cannot be in one module with those of other groups.
static bool clashes(scope_t *scope, wh_text_t statement, const void *group) {
  bool is_op = !opens_with(statement, "\\A[#!{]", NULL);
  if (is_op && !scope->first_group) scope->first_group = group;
  scope->has_module |= opens_with(statement, MODULE, NULL);
  if (is_op && scope->has_module && scope->first_group != group) return true;
  wh_match_t name;
  if (!opens_with(statement, DEFINED_NAME, &name)) return false;
  const void *owner = wh_map_get(&scope->names, name.groups[1]);
  wh_map_put(&scope->names, name.groups[1], group);
  return owner && owner != group;
}

// `text` lies in `whole`, after the parts so far.
static void add_part(wh_arena_t *arena, wh_parts_t *parts, wh_text_t whole, wh_text_t text,
                     wh_text_t title) {
  if (is_blank(text.data, end_of(text))) return;
  wh_part_t last = {whole, .line = 1};
  if (parts->list.count) last = parts->list.items[parts->list.count - 1];
  const char *shown =
      wh_string_printable(arena, wh_text_of(wh_string_shorten(arena, title, LONGEST_TITLE)));
  WH_PUSH(arena, parts->list,
          (wh_part_t){text, last.number + 1,
                      last.line + wh_scan_count_lines(last.text.data, text.data), shown});
}

static wh_text_t first_symbol(wh_text_t text) {
  const char *at = wh_scan_find(text.data, end_of(text), "@");
  return at ? wh_text_between(at, wh_scan_name(at + 1, end_of(text))) : wh_text_of("no name");
}

// A separator inside an op is only a comment.
static wh_parts_t find_splits(wh_arena_t *arena, wh_text_t text) {
  wh_parts_t parts = {WH_PARTS_JOINED};
  scope_t scope = {{.arena = arena}};
  const char *start = text.data, *end = end_of(text);
  for (const char *at = start; at < end;) {
    const char *next = wh_scan_space(at, end);
    wh_text_t gap = wh_text_between(at, next);
    for (wh_match_t separator; wh_regex_next(wh_regex_of(SEPARATOR), &gap, &separator);) {
      wh_text_t part = wh_text_between(start, separator.groups[0].data);
      add_part(arena, &parts, text, part, first_symbol(part));
      start = gap.data;
    }
    wh_text_t statement = statement_at(next, end);
    if (statement.size && clashes(&scope, statement, start)) parts.kind = WH_PARTS_SPLIT;
    at = end_of(statement);
  }
  wh_text_t last = wh_text_between(start, end);
  if (start != text.data) add_part(arena, &parts, text, last, first_symbol(last));
  return parts;
}

static bool ends_block(wh_text_t text) {
  const char *end = end_of(text);
  while (end > text.data && isspace((unsigned char)end[-1])) end--;
  return end > text.data && end[-1] == '}';
}

// The IR that `text` starts with. Diagnostics may follow it, or an opt tool's own output.
static wh_text_t leading_ir(wh_text_t text) {
  scope_t scope = {{.arena = wh_arena_create()}};
  const char *at = text.data, *end = end_of(text);
  for (const char *next; (next = wh_scan_space(at, end)) < end;) {
    wh_text_t rest = wh_text_between(next, end);
    bool may_continue = at != text.data && wh_scan_count_lines(at, next) < 2 &&
                        !opens_with(rest, DIAGNOSTIC, NULL) &&
                        !ends_block(wh_text_between(text.data, at));
    if (!may_continue && !opens_with(rest, STATEMENT, NULL)) break;
    wh_text_t statement = statement_at(next, end);
    if (opens_with(statement, STATEMENT, NULL) && clashes(&scope, statement, next)) break;
    at = end_of(statement);
  }
  wh_arena_destroy(scope.names.arena);
  return wh_text_between(text.data, at);
}

static bool are_all_equal(wh_parts_t parts) {
  for (size_t i = 1; i < parts.list.count; i++) {
    wh_text_t a = parts.list.items[0].text, b = parts.list.items[i].text;
    if (a.size != b.size || memcmp(a.data, b.data, a.size) != 0) return false;
  }
  return true;
}

static wh_parts_t find_dumps(wh_arena_t *arena, wh_text_t text) {
  wh_parts_t parts = {WH_PARTS_DUMPED};
  wh_text_t rest = text, title = wh_text_of("before the first dump");
  for (bool has_more = true; has_more;) {
    const char *start = rest.data;
    wh_match_t next = {0};
    has_more = wh_regex_next(wh_regex_of(DUMP_TITLE), &rest, &next);
    wh_text_t dump = wh_text_between(start, has_more ? next.groups[0].data : end_of(text));
    if (start != text.data && dump.size) dump = wh_text_between(start + 1, end_of(dump));
    add_part(arena, &parts, text, leading_ir(dump), title);
    title = next.groups[1];
  }
  return parts;
}

// Most of a model is weights in hex, which memchr crosses several times as fast as wh_text_find.
static bool has_mark(wh_text_t text, const char *mark) {
  for (const char *at; text.size && (at = memchr(text.data, *mark, text.size));) {
    if (wh_text_starts_with(wh_text_between(at, end_of(text)), mark)) return true;
    text = wh_text_between(at + 1, end_of(text));
  }
  return false;
}

// People keep a dump's title as a comment, above their module or in it.
static bool is_log(wh_text_t text) {
  if (!has_mark(text, "IR Dump ") || !wh_regex_find(wh_regex_of(DUMP_TITLE), text, NULL))
    return false;
  wh_text_t first = leading_ir(text);
  if (first.size && wh_regex_find(wh_regex_of(SEPARATOR), text, NULL)) return false;
  return !is_blank(end_of(first), end_of(text));
}

wh_parts_t wh_parts_find(wh_arena_t *arena, wh_text_t text) {
  if (is_log(text)) return find_dumps(arena, text);
  return has_mark(text, "// -----") ? find_splits(arena, text) : (wh_parts_t){0};
}

static bool has_function(wh_arena_t *arena, wh_text_t text, const char *name) {
  const wh_regex_t *function = wh_regex_of(
      "\\.func\\b(?|[a-z ]* @\"?([\\w$.-]+)|\"\\(\\) <\\{.*?sym_name = \"([^\"]+)|()\"\\(\\) \\()");
  for (wh_match_t match; wh_regex_next(function, &text, &match);) {
    if (!name || wh_string_equal(wh_string_copy(arena, match.groups[1]), name + (*name == '@')))
      return true;
  }
  return false;
}

wh_parts_t wh_parts_with_function(wh_arena_t *arena, wh_parts_t parts, const char *name) {
  wh_parts_t kept = {parts.kind};
  for (size_t i = 0; i < parts.list.count; i++) {
    if (has_function(arena, parts.list.items[i].text, name))
      WH_PUSH(arena, kept.list, parts.list.items[i]);
  }
  return kept.list.count ? kept : parts;
}

const char *wh_part_describe(wh_arena_t *arena, wh_part_t part) {
  return wh_string_format(arena, "part %zu (%s), at line %zu", part.number, part.title, part.line);
}

static const char *list_parts(wh_arena_t *arena, wh_parts_t parts) {
  wh_buffer_t list = {.arena = arena};
  for (size_t i = 0; i < parts.list.count; i++) {
    if (i == MOST_LISTED / 2 && parts.list.count > MOST_LISTED) {
      wh_buffer_add(&list, "\n  ...");
      i = parts.list.count - MOST_LISTED / 2;
    }
    wh_buffer_format(&list, "\n  %s", wh_part_describe(arena, parts.list.items[i]));
  }
  return wh_buffer_string(&list);
}

static bool is_chosen(wh_parts_t parts, size_t index, const char *choice) {
  const wh_part_t *part = &parts.list.items[index];
  if (wh_string_equal(choice, "last")) return index + 1 == parts.list.count;
  if (wh_regex_test("\\A\\d+\\z", choice)) return strtoull(choice, NULL, 10) == part->number;
  return strstr(part->title, choice) != NULL;
}

wh_status_t wh_parts_choose(wh_arena_t *arena, wh_parts_t parts, const char *choice,
                            wh_part_t *out_part, wh_error_t *err) {
  bool is_dumped = parts.kind == WH_PARTS_DUMPED;
  if (parts.list.count == 0) {
    return wh_error_set(err, WH_INVALID, "%s",
                        is_dumped ? "it is a log, but no IR follows its 'IR Dump' lines"
                                  : "it has no '// -----' or 'IR Dump' lines, so leave out --part");
  }
  wh_parts_t chosen = {parts.kind};
  for (size_t i = 0; i < parts.list.count; i++) {
    if (!choice || is_chosen(parts, i, choice)) WH_PUSH(arena, chosen.list, parts.list.items[i]);
  }
  const char *what = is_dumped ? "IR dumps" : "modules between '// -----' lines";
  if (chosen.list.count == 0) {
    return wh_error_set(err, WH_INVALID, "--part '%s' names none of its %s:%s", choice, what,
                        list_parts(arena, parts));
  }
  *out_part = chosen.list.items[0];
  if (are_all_equal(chosen) || (!choice && wh_regex_test(FIRST_PASS, out_part->title)))
    return WH_OK;
  return wh_error_set(err, WH_INVALID, "it holds %zu %s%s; choose one with --part NUMBER:%s",
                      chosen.list.count, what, choice ? " with such a title" : "",
                      list_parts(arena, chosen));
}
