// suite/config/json5.c: reads and edits JSON5. It spells each token as JSON on the same line, and
// leaves the grammar to Jansson.
#include "suite/config/json5.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/regex.h"

#define SPACE "(?:\\s++|\\xC2\\xA0|\\xEF\\xBB\\xBF|\\xE2\\x80[\\xA8\\xA9]|//.*+|/\\*(?s:.*?)\\*/)*+"
#define STRING(quote) quote "(?:[^" quote "\\\\\\n]++|\\\\\\r?(?s:.))*+" quote
#define WORD "(?:(?!\\xC2\\xA0)[\\w$.+\\x80-\\xFF-])++"

typedef struct {
  wh_text_t text;  // Empty for the last, which stands at the end.
  size_t line;
} token_t;

typedef WH_LIST(token_t) tokens_t;

static const char *end_of(wh_text_t text) {
  return text.data + text.size;
}

static bool is_one_of(const token_t *token, const char *marks) {
  return token->text.size == 1 && token->text.data[0] && strchr(marks, token->text.data[0]);
}

// "string" or "comment" if the token opens one that never closes, and otherwise NULL.
static const char *left_open(const token_t *token) {
  return is_one_of(token, "\"'") ? "string" : wh_text_equal(token->text, "/*") ? "comment" : NULL;
}

// It stops at what is left open, since each such token costs a search to the end of the text.
static tokens_t tokens_of(wh_arena_t *arena, wh_text_t text) {
  const wh_regex_t *next =
      wh_regex_of("\\A" SPACE "(" STRING("\"") "|" STRING("'") "|" WORD "|/\\*|\\S|)");
  tokens_t tokens = {0};
  size_t line = 1;
  const char *counted = text.data;
  for (wh_match_t match; wh_regex_find(next, text, &match) && match.groups[1].size;) {
    for (; counted < match.groups[1].data; counted++) line += *counted == '\n';
    WH_PUSH(arena, tokens, (token_t){match.groups[1], line});
    text = wh_text_between(end_of(match.groups[1]), end_of(text));
    if (left_open(&tokens.items[tokens.count - 1])) break;
  }
  WH_PUSH(arena, tokens, (token_t){{end_of(text), 0}, line});
  return tokens;
}

static void spell_escape(wh_buffer_t *json, char escaped) {
  if (escaped == 'x') {
    wh_buffer_add(json, "\\u00");
  } else if (escaped == 'v' || escaped == '0') {
    wh_buffer_add(json, escaped == 'v' ? "\\u000B" : "\\u0000");
  } else if (escaped != '\n') {
    wh_buffer_format(json, "%s%c", strchr("\"\\/bfnrtu", escaped) ? "\\" : "", escaped);
  }
}

static void spell_string(wh_buffer_t *json, wh_text_t text) {
  wh_buffer_add(json, "\"");
  for (const char *c = text.data + 1; c < end_of(text) - 1; c++) {
    if (*c == '\\') {
      c += c[1] == '\r' && c[2] == '\n' ? 2 : 1;
      spell_escape(json, *c);
    } else if (*c == '"' || (unsigned char)*c < ' ') {
      wh_buffer_format(json, "\\u%04X", (unsigned)*c);
    } else {
      wh_buffer_append(json, (wh_text_t){c, 1});
    }
  }
  wh_buffer_add(json, "\"");
}

// What is not JSON5 stays as it is, for Jansson to refuse.
static void spell(wh_buffer_t *json, const token_t *token, bool follows_value) {
  const char *word = wh_string_copy(json->arena, token->text);
  if (token->text.size > 1 && (word[0] == '"' || word[0] == '\'')) {
    spell_string(json, token->text);
  } else if (is_one_of(token, ",") && follows_value && is_one_of(token + 1, "]}")) {
    return;
  } else if (is_one_of(token + 1, ":") && wh_regex_test("\\A(?!\\d)[\\w$\\x80-\\xFF]+\\z", word)) {
    wh_buffer_format(json, "\"%s\"", word);
  } else if (wh_regex_test("\\A[-+]?(Infinity|NaN)\\z", word)) {
    wh_buffer_add(json, "null");
  } else if (wh_regex_test("\\A[-+]?(0[xX][[:xdigit:]]+|(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?)\\z",
                           word)) {
    wh_buffer_format(json, " %.17g", strtod(word, NULL));
  } else {
    wh_buffer_format(json, " %s", *word ? word : "?");
  }
}

static const char *explain(wh_arena_t *arena, const json_error_t *problem) {
  enum json_error_code code = json_error_code(problem);
  if (code == json_error_stack_overflow)
    return wh_string_format(arena, "brackets may nest %d deep", JSON_PARSER_MAX_DEPTH);
  if (code == json_error_null_character) return "a string may not hold a NUL";
  if (code == json_error_invalid_utf8) return "this is not UTF-8; save the file in that encoding";
  if (code == json_error_premature_end_of_input) return "the file ends too soon; is it whole?";
  return problem->text;
}

wh_status_t wh_json5_parse(wh_arena_t *arena, wh_text_t text, json_t **out_value, wh_error_t *err) {
  tokens_t tokens = tokens_of(arena, text);
  wh_buffer_t json = {.arena = arena};
  size_t line = 1;
  for (const token_t *token = tokens.items; token->text.size; token++) {
    if (left_open(token))
      return wh_error_set(err, WH_INVALID, "%zu: this %s is not closed", token->line,
                          left_open(token));
    for (; line < token->line; line++) wh_buffer_add(&json, "\n");
    spell(&json, token, token > tokens.items && !is_one_of(token - 1, "[{,:"));
  }
  json_error_t problem;
  *out_value =
      json_loads(wh_buffer_string(&json), JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &problem);
  if (!*out_value)
    return wh_error_set(err, WH_INVALID, "%d: %s", WH_MAX(problem.line, 1),
                        explain(arena, &problem));
  wh_json_keep(arena, *out_value);
  return WH_OK;
}

static const token_t *past_value(const token_t *token) {
  for (int depth = 0; token->text.size;) {
    depth += is_one_of(token, "[{") - is_one_of(token, "]}");
    token++;
    if (depth <= 0) break;
  }
  return token;
}

static const token_t *next_item(const token_t *item) {
  const token_t *next = past_value(item);
  return next + is_one_of(next, ",");
}

// The object's closing brace if it has no such key.
static const token_t *find_key(wh_arena_t *arena, tokens_t tokens, const char *key) {
  const token_t *token = tokens.items + 1;
  for (; token->text.size && !is_one_of(token, "}"); token = next_item(token + 2)) {
    wh_buffer_t spelled = {.arena = arena};
    spell(&spelled, token, false);
    json_t *name =
        wh_json_keep(arena, json_loads(wh_buffer_string(&spelled), JSON_DECODE_ANY, NULL));
    if (wh_string_equal(json_string_value(name), key)) break;
  }
  return token;
}

size_t wh_json5_line(wh_arena_t *arena, wh_text_t text, const char *key, size_t position) {
  const token_t *token = find_key(arena, tokens_of(arena, text), key);
  if (position == SIZE_MAX) return token->line;
  for (token += 3; position--;) token = next_item(token);
  return token->line;
}

static void drop_last_spaces(wh_buffer_t *buffer) {
  while (buffer->size && isspace((unsigned char)buffer->data[buffer->size - 1])) buffer->size--;
}

// The spaces and comments between an item and the next, without the comma.
static wh_text_t gap_after(wh_arena_t *arena, const token_t *item) {
  wh_buffer_t gap = {.arena = arena};
  wh_buffer_append(&gap, wh_text_between(end_of(item->text), item[1].text.data));
  if (is_one_of(item + 1, ","))
    wh_buffer_append(&gap, wh_text_between(end_of(item[1].text), item[2].text.data));
  return wh_buffer_text(&gap);
}

// A comment at the end of an item's line goes with it.
static void add_gap_of_dropped(wh_buffer_t *edited, wh_text_t gap) {
  wh_match_t rest;
  if (wh_regex_find(wh_regex_of("\\A[ \\t]*(?://.*?)?(\\r?\\n(?s:.*))"), gap, &rest)) {
    drop_last_spaces(edited);
    wh_buffer_append(edited, rest.groups[1]);
  } else {
    wh_regex_next(wh_regex_of("\\A[ \\t]*"), &gap, &rest);
    wh_buffer_append(edited, gap);
  }
}

static wh_text_t with_empty_list(wh_arena_t *arena, wh_text_t text, const token_t *brace,
                                 const char *key, const char *newline) {
  const char *last = end_of(brace[-1].text);
  wh_buffer_t edited = {.arena = arena};
  wh_buffer_append(&edited, wh_text_between(text.data, last));
  wh_buffer_add(&edited, is_one_of(brace - 1, "{,") ? "" : ",");
  wh_buffer_append(&edited, wh_text_between(last, brace->text.data));
  drop_last_spaces(&edited);
  wh_buffer_format(&edited, "%s  \"%s\": []%s", newline, key, newline);
  wh_buffer_append(&edited, wh_text_between(brace->text.data, end_of(text)));
  return wh_buffer_text(&edited);
}

wh_text_t wh_json5_edit_list(wh_arena_t *arena, wh_text_t text, const char *key,
                             wh_indices_t dropped, wh_strings_t added) {
  if (!dropped.count && !added.count) return text;
  const char *newline = wh_text_find(text, "\r\n") ? "\r\n" : "\n";
  const token_t *name = find_key(arena, tokens_of(arena, text), key);
  if (is_one_of(name, "}"))
    return wh_json5_edit_list(arena, with_empty_list(arena, text, name, key, newline), key, dropped,
                              added);
  const token_t *first = name + 3, *bracket = past_value(name + 2) - 1;
  bool ends_in_comma = is_one_of(bracket - 1, ",");
  size_t left = (size_t)(bracket - first + 1) / 2 - dropped.count + added.count;

  wh_buffer_t edited = {.arena = arena};
  wh_buffer_append(&edited, wh_text_between(text.data, first->text.data));
  for (const token_t *item = first; item < bracket; item = next_item(item)) {
    if (wh_indices_contain(dropped, (size_t)(item - first) / 2)) {
      add_gap_of_dropped(&edited, gap_after(arena, item));
      continue;
    }
    wh_buffer_append(&edited, item->text);
    wh_buffer_add(&edited, --left || ends_in_comma ? "," : "");
    wh_buffer_append(&edited, gap_after(arena, item));
  }
  if (added.count) drop_last_spaces(&edited);
  for (size_t i = 0; i < added.count; i++) {
    char *spelled =
        json_dumps(wh_json_keep(arena, wh_json_string(added.items[i])), JSON_ENCODE_ANY);
    wh_buffer_format(&edited, "%s    %s%s", newline, spelled, --left || ends_in_comma ? "," : "");
    free(spelled);
  }
  if (added.count) wh_buffer_format(&edited, "%s  ", newline);
  wh_buffer_append(&edited, wh_text_between(bracket->text.data, end_of(text)));
  return wh_buffer_text(&edited);
}
