// triage/read/listings.c: finds a report's IR. It goes by what a line starts with and by brackets,
// since a fence's tag misleads.
#include "triage/read/listings.h"

#include <string.h>

#include "base/map.h"
#include "base/regex.h"
#include "ir/text/scan.h"

#define ALIAS "\\A[ \\t]*[#!][A-Za-z_][\\w.$-]* = \\S"
#define TRAILER "\\A[ \\t]*\\{-#"
#define MODULE \
  "\\A[ \\t]*(?:(?:builtin\\.)?module(?: @\\S+)?(?: attributes)?\\s*\\{|\"builtin\\.module\"\\()"
#define FUNCTION \
  "\\A[ \\t]*(?:\\w+\\.)?func\\s+(?:(?:public|private|nested)\\s+)?@(\"[^\"]*\"|[\\w$.-]+)"
#define OTHER_ITEM                                                                     \
  "\\A[ \\t]*\"?[a-z_]+\\.(?:func|module|global|initializer|executable(?:\\.source)?)" \
  "(?:\"\\(|(?: [a-z]+)* @| \\{)"
#define SEPARATOR "\\A[ \\t]*// (?:-----|\\*\\*\\* IR Dump)"
#define FOREIGN_LINE "\\A(?:[ \\t]*\\^[ \\t]*$|\\S*:? ?(?:error|note|warning): |// -----)"
#define OP_START                                                                   \
  "(?:%[\\w$.#:-]+(?:, %[\\w$.-]+)* = \"?[a-z_]\\w*\\.[\\w.]+|(?:func\\.)?return " \
  "%|\"?[a-z_]+\\.[a-z_.]+\"?[ (](?:%|ins\\())"

enum { MOST_LISTINGS = 64, LONGEST_OP = 1 << 16, LONGEST_SIGNATURE = 1 << 13 };
// A start that leads nowhere may cost a scan to the end, and a text may have one on every line. So
// the search gives up once it has gone over the passage this many times in vain.
enum { MOST_VAIN_PASSES = 4 };

typedef struct {
  wh_arena_t *arena;
  const wh_passage_t *passage;
  wh_listings_t *listings;
  wh_text_t rest;
  wh_text_t previous;       // The last line that was neither blank nor part of a module.
  const char *next_module;  // None starts before this.
  size_t vain_for_modules;  // Bytes that were scanned and not taken.
  size_t vain_for_ops;
} finder_t;

// A run of top-level items.
typedef struct {
  const char *end;
  const char *body_start;  // Of the items that are not aliases or resources.
  const char *body_end;
  const char *last_item;
  const char *scanned;  // May be past `end`.
  bool has_module;
  bool has_function;
  bool has_inner_alias;
  long open;
  wh_map_t functions;
} group_t;

static bool starts(wh_text_t text, const char *pattern) {
  return wh_regex_find(wh_regex_of(pattern), text, NULL);
}

static wh_text_t from(const char *at, wh_text_t text) {
  return wh_text_between(at, text.data + text.size);
}

static bool starts_item(wh_text_t text) {
  return starts(text, ALIAS) || starts(text, MODULE) || starts(text, FUNCTION) ||
         starts(text, OTHER_ITEM) || starts(text, TRAILER);
}

bool wh_text_starts_module(wh_text_t text) {
  return starts_item(from(wh_scan_space(text.data, text.data + text.size), text));
}

static bool goes_on(wh_text_t item, wh_text_t next) {
  if (starts(next, "\\A[ \\t]*(?:->|: |<\\{|\\{(?!-#)|attributes\\b|(?:ins|outs)\\()")) return true;
  if (starts((wh_text_t){item.data + item.size - WH_MIN(item.size, 8), WH_MIN(item.size, 8)},
             "(?:->|[:,=])[ \\t]*\\z"))
    return !starts(next, FOREIGN_LINE);
  bool lacks_body = item.size < LONGEST_SIGNATURE && starts(item, FUNCTION) &&
                    !starts(item, "\\}[ \\t]*(?:loc\\(.*|//.*)?\\z|\\A[^@]*private");
  return lacks_body && !starts(next, "\\A[ \\t]*$") && !starts(next, FOREIGN_LINE) &&
         !starts_item(next);
}

// A terminal may have wrapped a line within `->`.
static long angle_at(const char *at, wh_text_t text) {
  if (at + 1 < text.data + text.size && at[1] == '=') return 0;
  const char *before = at - 1 > text.data && at[-1] == '\n' ? at - 2 : at - 1;
  return *at == '<' ? 1 : *before == '-' ? 0 : -1;
}

const char *wh_text_end_of_item(wh_text_t text, long *out_open) {
  const char *end = text.data + text.size;
  bool is_alias = starts(text, ALIAS);
  const char *at = text.data;
  for (*out_open = 0; at < end; at++) {
    bool opens_string = *at == '"' && (at == text.data || at[-1] != '\\');
    const char *after = opens_string ? wh_scan_string(at, end) : NULL;
    if (after) {
      at = after - 1;
    } else if (wh_text_starts_with(from(at, text), "//")) {
      const char *newline = memchr(at, '\n', (size_t)(end - at));
      at = (newline ? newline : end) - 1;
    } else if (*at == '\n') {
      wh_text_t next = from(at + 1, text);
      if (*out_open > 0 ? starts(next, FOREIGN_LINE)
                        : !goes_on(wh_text_between(text.data, at), next))
        break;
    } else if (*at == '`' && *out_open <= 0) {
      break;
    } else {
      *out_open +=
          (*at == '(' || *at == '[' || *at == '{') - (*at == ')' || *at == ']' || *at == '}');
      if (is_alias && (*at == '<' || *at == '>')) *out_open += angle_at(at, text);
    }
  }
  return at;
}

// False if the item belongs to the next module.
static bool add_body(group_t *group, wh_text_t item) {
  wh_match_t match;
  bool is_module = starts(item, MODULE);
  bool is_function = wh_regex_find(wh_regex_of(FUNCTION), item, &match);
  if (group->has_module || (is_module && group->body_start) ||
      (is_function && wh_map_get(&group->functions, match.groups[1])))
    return false;
  if (is_function) wh_map_put(&group->functions, match.groups[1], item.data);
  group->has_module = is_module;
  group->has_function |= is_function;
  if (!group->body_start) group->body_start = item.data;
  group->body_end = item.data + item.size;
  return true;
}

static wh_text_t past_comments(wh_text_t text) {
  for (wh_text_t rest = text, line; wh_text_next_line(&rest, &line); text = rest) {
    if (starts(line, SEPARATOR) || !starts(line, "\\A[ \\t]*(?://|\\z)")) break;
  }
  return text;
}

static group_t read_group(wh_arena_t *arena, wh_text_t text) {
  group_t group = {text.data, .last_item = text.data, .scanned = text.data,
                   .functions = {.arena = arena}};
  bool has_pending_alias = false;
  while (group.open <= 0 && starts_item(text = past_comments(text))) {
    long open = 0;
    wh_text_t item = wh_text_between(text.data, wh_text_end_of_item(text, &open));
    text = from(item.data + item.size, text);
    bool is_body = !starts(item, ALIAS) && !starts(item, TRAILER);
    if (is_body && !add_body(&group, item)) break;
    group.last_item = item.data;
    group.scanned = text.data;
    group.open = open;
    group.has_inner_alias |= is_body && has_pending_alias;
    // After the body, an alias that is no location is for whatever comes next.
    bool is_for_next = group.body_start && starts(item, ALIAS) && !starts(item, "\\A[^=]*= loc\\(");
    has_pending_alias |= group.body_start && !is_body;
    if (!is_for_next) group.end = text.data;
    if (starts(item, TRAILER)) break;
  }
  return group;
}

static void add_listing(const finder_t *finder, wh_listing_t listing, wh_text_t found) {
  if (finder->listings->count >= MOST_LISTINGS) return;
  for (size_t i = 0; i < finder->listings->count; i++) {
    wh_text_t other = finder->listings->items[i].text;
    if (other.size == listing.text.size && memcmp(other.data, listing.text.data, other.size) == 0)
      return;
  }
  wh_arena_t *arena = finder->arena;
  listing.post = finder->passage->post;
  wh_strings_t own = listing.repairs;
  bool is_verbatim = strstr(finder->passage->original, wh_string_copy(arena, found));
  listing.repairs =
      is_verbatim ? (wh_strings_t){0} : wh_strings_copy(arena, finder->passage->repairs);
  wh_strings_extend(arena, &listing.repairs, own);
  WH_PUSH(arena, *finder->listings, listing);
}

// The last `return` and what closes it, for a module whose last braces were not copied.
static bool close_group(group_t *group) {
  wh_match_t match;
  if (!wh_regex_find(wh_regex_of("(?s:.*)^[ \\t]*(?:\\w+\\.)?return\\b.*(\\s*\\})?"),
                     wh_text_between(group->body_start, group->end), &match))
    return false;
  group->end = group->body_end = match.groups[0].data + match.groups[0].size;
  wh_text_end_of_item(wh_text_between(group->body_start, group->end), &group->open);
  return true;
}

static bool take_module(finder_t *finder) {
  wh_arena_t *arena = finder->arena;
  wh_text_t text = finder->rest;
  group_t group = read_group(arena, text);
  bool is_whole = group.body_start && (group.open <= 0 || close_group(&group)) &&
                  memchr(group.body_start, '{', (size_t)(group.body_end - group.body_start));
  finder->vain_for_modules += (size_t)(group.scanned - (is_whole ? group.end : text.data));
  if (!is_whole) {
    // Its later items would lead to the same end.
    finder->next_module = group.last_item + 1;
    return false;
  }
  bool is_dump = starts(finder->previous, "IR Dump|see current operation:|live user here:");
  wh_listing_t listing = {is_dump ? WH_LISTING_DUMP : WH_LISTING_MODULE};
  bool is_bare = group.has_function && !group.has_inner_alias;
  wh_buffer_t module = {.arena = arena};
  wh_buffer_append(&module, wh_text_between(text.data, group.body_start));
  if (is_bare) wh_buffer_add(&module, "module {\n");
  wh_buffer_append(&module, wh_text_between(group.body_start, group.body_end));
  for (long i = 0; i < group.open + is_bare; i++) wh_buffer_add(&module, "\n}");
  wh_buffer_append(&module, wh_text_between(group.body_end, group.end));
  wh_buffer_add(&module, "\n");
  if (group.open > 0)
    WH_PUSH(arena, listing.repairs, "Added the closing braces that were cut off.");
  if (is_bare) WH_PUSH(arena, listing.repairs, "Wrapped the bare function in a `module`.");
  listing.text = wh_buffer_text(&module);
  add_listing(finder, listing, wh_text_between(text.data, group.end));
  finder->rest = from(group.end, text);
  return true;
}

// The source line between an error and its caret, which a terminal may have wrapped.
static bool take_quoted_op(finder_t *finder) {
  wh_match_t match;
  if (!wh_regex_find(wh_regex_of("\\A[ \\t]*(" OP_START
                                 ".*(?:\\n(?![ \\t]*%\\w+ = ).+){0,8}?)\\n\\s*\\^[ \\t]*$"),
                     finder->rest, &match) ||
      starts(match.groups[1], ": (?:error|note): "))
    return false;
  const char *line =
      wh_string_replace(finder->arena, wh_string_copy(finder->arena, match.groups[1]), "\n", "");
  wh_listing_t listing = {
      starts(finder->previous, "note: called from") ? WH_LISTING_CURRENT_OP : WH_LISTING_BLAMED_OP,
      wh_text_trim(wh_text_of(line))};
  add_listing(finder, listing, listing.text);
  finder->rest = from(match.groups[0].data + match.groups[0].size, finder->rest);
  return true;
}

static bool take_fragment(finder_t *finder) {
  wh_text_t text = finder->rest;
  const char *end = text.data;
  for (long open = 0; open <= 0 && starts(text = past_comments(text), "\\A[ \\t]*" OP_START);) {
    text = from(wh_text_end_of_item((wh_text_t){text.data, WH_MIN(text.size, LONGEST_OP)}, &open),
                text);
    if (open <= 0) end = text.data;
  }
  finder->vain_for_ops += (size_t)(text.data - end);
  if (end == finder->rest.data) return false;
  wh_listing_t listing = {starts(finder->previous, "error: ")  ? WH_LISTING_BLAMED_OP
                          : starts(finder->previous, "note: ") ? WH_LISTING_CURRENT_OP
                                                               : WH_LISTING_FRAGMENT,
                          wh_text_trim(wh_text_between(finder->rest.data, end))};
  add_listing(finder, listing, listing.text);
  finder->rest = from(end, text);
  return true;
}

static void take_op_within(const finder_t *finder, wh_text_t line) {
  wh_match_t match;
  if (!wh_regex_find(wh_regex_of("(?:(`)|: )(%[\\w:]+(?:, %\\w+)* = \"?\\w+\\.[^`]* : [^`]*)"),
                     line, &match))
    return;
  wh_listing_t listing = {match.groups[1].data ? WH_LISTING_FRAGMENT : WH_LISTING_CURRENT_OP,
                          wh_text_trim(match.groups[2])};
  add_listing(finder, listing, listing.text);
}

static void skip_line(finder_t *finder) {
  wh_text_t line;
  wh_text_next_line(&finder->rest, &line);
  if (!wh_text_trim(line).size) return;
  finder->previous = line;
  take_op_within(finder, line);
}

const char *wh_listings_find(wh_arena_t *arena, const wh_passage_t *passage,
                             wh_listings_t *listings) {
  finder_t finder = {arena, passage, listings, wh_text_of(passage->text),
                     .next_module = passage->text};
  size_t most_vain = MOST_VAIN_PASSES * finder.rest.size;
  wh_buffer_t others = {.arena = arena};
  while (finder.rest.size) {
    const char *start = finder.rest.data;
    bool has_words = *start != '\n';
    if (has_words && start >= finder.next_module && finder.vain_for_modules < most_vain &&
        starts_item(finder.rest) && take_module(&finder))
      continue;
    bool is_taken =
        has_words && starts(finder.rest, "\\A[ \\t]*" OP_START) &&
        (take_quoted_op(&finder) || (finder.vain_for_ops < most_vain && take_fragment(&finder)));
    if (!is_taken) skip_line(&finder);
    wh_buffer_append(&others, wh_text_between(start, finder.rest.data));
  }
  return wh_buffer_string(&others);
}
