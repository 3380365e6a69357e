// suite/config/io_flags.c: reads a case's file of runtime flags, one to a line, as `--flagfile`
// takes them.
//
// A line that was passed over could be an answer that nothing is compared with, so it is an error.
#include "suite/config/io_flags.h"

#include <string.h>

#include "base/encoding.h"
#include "base/json.h"
#include "base/regex.h"
#include "suite/config/json5.h"

enum { LARGEST_FLAG_FILE = 16 << 20 };

static wh_text_t unquoted(wh_text_t value) {
  bool is_quoted = value.size > 1 && (value.data[0] == '"' || value.data[0] == '\'') &&
                   value.data[0] == value.data[value.size - 1];
  return is_quoted ? (wh_text_t){value.data + 1, value.size - 2} : value;
}

// Flags that do not say what to call or to expect are left out.
static wh_status_t read_line(wh_arena_t *arena, wh_text_t line, wh_header_t *lines,
                             wh_error_t *err) {
  wh_match_t flag;
  if (memchr(line.data, '\0', line.size) ||
      !wh_regex_find(wh_regex_of("\\A--([\\w-]++)(?:=|\\z)"), line, &flag))
    return wh_error_set(err, WH_INVALID, "each line must be a flag, such as --input=4xf32=@x.bin");
  const char *name = wh_string_copy(arena, flag.groups[1]);
  wh_strings_t known = WH_STRINGS("function", "input", "parameters", "expected_output", "expected");
  if (!wh_strings_contain(known, name)) {
    const char *nearest = wh_strings_nearest(known, name);
    if (!nearest) return WH_OK;
    return wh_error_set(err, WH_INVALID, "there is no flag --%s; did you mean --%s?", name,
                        nearest);
  }
  wh_text_t value =
      unquoted(wh_text_between(line.data + flag.groups[0].size, line.data + line.size));
  if (!value.size) return wh_error_set(err, WH_INVALID, "--%s has no value", name);
  wh_header_add(arena, lines, wh_string_equal(name, "expected_output") ? "expected" : name,
                wh_string_copy(arena, value));
  return WH_OK;
}

// If one answer is `(ignored)`, the others cannot be told which results they are for.
static void add_lines(wh_arena_t *arena, wh_header_t lines, wh_header_t *header) {
  bool has_all_answers = true;
  for (size_t i = 0; i < lines.count; i++)
    has_all_answers &= !wh_string_equal(lines.items[i].value, "(ignored)");
  for (size_t i = 0; i < lines.count; i++) {
    if (has_all_answers || !wh_string_equal(lines.items[i].key, "expected"))
      WH_PUSH(arena, *header, lines.items[i]);
  }
  wh_header_add(arena, header, "execute", "yes");
}

// Its inputs are draws of NumPy's, and its answers are URLs. So whittle draws and judges by itself.
static wh_status_t read_description(wh_arena_t *arena, const char *path, wh_text_t text,
                                    wh_header_t *header, wh_error_t *err) {
  json_t *json = NULL;
  if (wh_json5_parse(arena, text, &json, err) != WH_OK)
    return wh_error_set(err, WH_INVALID, "%s:%s", path,
                        wh_string_printable(arena, wh_text_of(err->message)));
  const char *function = wh_json_get_string(arena, json, "function_name");
  if (!function) return wh_error_set(err, WH_INVALID, "%s: it has no 'function_name'", path);
  wh_header_add(arena, header, "function", function);
  wh_header_add(arena, header, "execute", "yes");
  return WH_OK;
}

wh_status_t wh_io_flags_parse(wh_arena_t *arena, const char *path, wh_text_t content,
                              wh_header_t *header, wh_error_t *err) {
  if (content.size > LARGEST_FLAG_FILE)
    return wh_error_set(err, WH_LIMIT, "%s: a file of flags may have %d MB; move values to @FILEs",
                        path, LARGEST_FLAG_FILE >> 20);
  wh_text_t rest;
  if (wh_text_decode(arena, content, &rest, err) != WH_OK)
    return wh_error_wrap(err, WH_INVALID, "%s", path);
  if (!wh_text_trim(rest).size)
    return wh_error_set(err, WH_INVALID, "%s: it is empty; list the case's inputs and answers",
                        path);
  if (wh_string_ends_with(path, ".json")) return read_description(arena, path, rest, header, err);
  wh_header_t lines = {0};
  size_t number = 1;
  for (wh_text_t line; wh_text_next_line(&rest, &line); number++) {
    line = wh_text_trim(line);
    if (!line.size || wh_text_starts_with(line, "#") || wh_text_starts_with(line, "//")) continue;
    if (read_line(arena, line, &lines, err) != WH_OK)
      return wh_error_wrap(err, WH_INVALID, "%s:%zu", path, number);
  }
  add_lines(arena, lines, header);
  return WH_OK;
}
