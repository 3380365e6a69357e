// suite/site/template.c: expands the tags of a page's template. Templates are whittle's own, so a
// broken one is an assertion.
#include "suite/site/template.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "suite/site/embedded.h"

enum { LONGEST_TAG = 48 };

typedef struct scope {
  const json_t *item;
  const struct scope *outer;
} scope_t;

static wh_text_t find_template(const char *name) {
  char path[2 * LONGEST_TAG];
  snprintf(path, sizeof path, "templates/%s.html", name);
  for (const wh_embedded_t *file = wh_site_embedded; file->path; file++) {
    if (wh_string_equal(file->path, path)) return wh_text_of(file->text);
  }
  abort();
}

static const json_t *look_up(const scope_t *scope, const char *key) {
  if (wh_string_equal(key, ".")) return scope->item;
  for (; scope; scope = scope->outer) {
    const json_t *value = json_object_get(scope->item, key);
    if (value) return value;
  }
  return NULL;
}

static bool is_set(const json_t *value) {
  return json_is_true(value) || json_is_object(value) || json_array_size(value) ||
         json_string_length(value) || json_number_value(value) != 0;
}

static void add_escaped(wh_buffer_t *out, const char *string) {
  while (*string) {
    size_t plain = strcspn(string, "&<>\"'");
    wh_buffer_append(out, (wh_text_t){string, plain});
    string += plain;
    if (*string) wh_buffer_format(out, "&#%d;", *string++);
  }
}

static void add_url_encoded(wh_buffer_t *out, const char *string) {
  for (; *string; string++) {
    unsigned char byte = (unsigned char)*string;
    wh_buffer_format(out, isalnum(byte) || strchr("-._", byte) ? "%c" : "%%%02X", byte);
  }
}

static void add_count(wh_buffer_t *out, json_int_t count) {
  if (count >= 1000) add_count(out, count / 1000);
  wh_buffer_format(out, count >= 1000 ? ",%03d" : "%d", (int)(count % 1000));
}

static void add_value(wh_buffer_t *out, char *tag, const scope_t *scope) {
  char *filter = strchr(tag, '|');
  if (filter) *filter++ = '\0';
  const json_t *value = look_up(scope, tag);
  if (wh_string_equal(filter, "s")) {
    wh_buffer_add(out, wh_plural((size_t)json_integer_value(value)));
  } else if (json_is_integer(value)) {
    add_count(out, json_integer_value(value));
  } else if (json_is_real(value)) {
    wh_buffer_format(out, "%.2f", json_real_value(value));
  } else if (json_is_string(value)) {
    (filter ? add_url_encoded : add_escaped)(out, json_string_value(value));
  }
}

// Takes the text up to the end of the section `key` off `rest`. A key cannot nest in itself.
static wh_text_t take_section(wh_text_t *rest, const char *key) {
  char closing[2 * LONGEST_TAG];
  snprintf(closing, sizeof closing, "{{/%s}}", key);
  const char *end = wh_text_find(*rest, closing);
  assert(end);
  wh_text_t body = wh_text_between(rest->data, end);
  *rest = wh_text_between(end + strlen(closing), rest->data + rest->size);
  return body;
}

static void fill(wh_text_t rest, const scope_t *scope, wh_buffer_t *out);

static void fill_section(wh_text_t body, const json_t *value, const scope_t *scope,
                         wh_buffer_t *out) {
  if (!json_is_array(value) && is_set(value)) fill(body, &(scope_t){value, scope}, out);
  for (size_t i = 0; i < json_array_size(value); i++) {
    fill(body, &(scope_t){json_array_get(value, i), scope}, out);
  }
}

static void fill(wh_text_t rest, const scope_t *scope, wh_buffer_t *out) {
  for (const char *open; (open = wh_text_find(rest, "{{"));) {
    wh_buffer_append(out, wh_text_between(rest.data, open));
    const char *close = strstr(open, "}}");
    assert(close && close - open < LONGEST_TAG);
    char tag[LONGEST_TAG];
    snprintf(tag, sizeof tag, "%.*s", (int)(close - open - 2), open + 2);
    rest = wh_text_between(close + 2, rest.data + rest.size);
    const char *key = tag + 1;
    if (tag[0] == '>') {
      fill(find_template(key), scope, out);
    } else if (tag[0] == '#') {
      fill_section(take_section(&rest, key), look_up(scope, key), scope, out);
    } else if (tag[0] == '^') {
      wh_text_t body = take_section(&rest, key);
      if (!is_set(look_up(scope, key))) fill(body, scope, out);
    } else {
      add_value(out, tag, scope);
    }
  }
  wh_buffer_append(out, rest);
}

void wh_template_fill(const char *name, const json_t *site, const json_t *page, wh_buffer_t *out) {
  fill(find_template(name), &(scope_t){page, &(scope_t){site, NULL}}, out);
}
