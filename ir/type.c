// ir/type.c: the syntax of builtin and torch types.
#include "ir/type.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "base/regex.h"
#include "ir/text/scan.h"

static const char *const openings[] = {
    [WH_TENSOR] = "tensor<",
    [WH_MEMREF] = "memref<",
    [WH_VECTOR] = "vector<",
    [WH_TORCH_VALUE_TENSOR] = "!torch.vtensor<[",
    [WH_TORCH_TENSOR] = "!torch.tensor<[",
};

static bool is_torch(wh_container_t container) {
  return container == WH_TORCH_VALUE_TENSOR || container == WH_TORCH_TENSOR;
}

// Reads `2x?x` or `2,?],`, and returns what follows, or NULL.
static const char *decode_dims(const char *at, wh_shaped_t *shaped) {
  char separator = is_torch(shaped->container) ? ',' : 'x';
  while (*at == '?' || isdigit((unsigned char)*at)) {
    if (shaped->rank == WH_MAX_RANK) return NULL;
    char *after = (char *)at + 1;
    shaped->dims[shaped->rank++] = *at == '?' ? WH_DYNAMIC : strtoll(at, &after, 10);
    at = after + (*after == separator);
  }
  if (!is_torch(shaped->container)) return *at == '*' || *at == '[' ? NULL : at;
  return wh_string_starts_with(at, "],") ? at + 2 : NULL;
}

bool wh_type_decode(const char *type, wh_shaped_t *out_shaped) {
  size_t container = 0;
  while (!wh_string_starts_with(type, openings[container])) {
    if (++container == WH_COUNT_OF(openings)) return false;
  }
  *out_shaped = (wh_shaped_t){.container = (wh_container_t)container};
  const char *element = decode_dims(type + strlen(openings[container]), out_shaped);
  const char *closing = type + strlen(type) - 1;
  if (!element || element >= closing || *closing != '>') return false;
  const char *suffix = wh_scan_until(element, closing, ",");
  if (!suffix) return false;
  out_shaped->element = wh_intern(wh_text_trim(wh_text_between(element, suffix)));
  out_shaped->suffix = wh_intern(wh_text_between(suffix, closing));
  return true;
}

const char *wh_type_encode(const wh_shaped_t *shaped) {
  wh_buffer_t text = {.arena = wh_arena_create()};
  bool torch = is_torch(shaped->container);
  wh_buffer_add(&text, openings[shaped->container]);
  for (size_t i = 0; i < shaped->rank; i++) {
    if (torch && i) wh_buffer_add(&text, ",");
    if (shaped->dims[i] == WH_DYNAMIC) {
      wh_buffer_add(&text, "?");
    } else {
      wh_buffer_format(&text, "%" PRId64, shaped->dims[i]);
    }
    if (!torch) wh_buffer_add(&text, "x");
  }
  wh_buffer_format(&text, "%s%s%s>", torch ? "]," : "", shaped->element, shaped->suffix);
  const char *type = wh_intern(wh_buffer_text(&text));
  wh_arena_destroy(text.arena);
  return type;
}

double wh_shaped_elements(const wh_shaped_t *shaped) {
  double elements = 1;
  for (size_t i = 0; i < shaped->rank; i++) {
    if (shaped->dims[i] != WH_DYNAMIC) elements *= (double)shaped->dims[i];
  }
  return elements;
}

size_t wh_shaped_count_dynamic(const wh_shaped_t *shaped) {
  size_t count = 0;
  for (size_t i = 0; i < shaped->rank; i++) count += shaped->dims[i] == WH_DYNAMIC;
  return count;
}

bool wh_type_is_none(const char *type) {
  return wh_string_equal(type, "!torch.none");
}

bool wh_type_is_float(const char *type) {
  return wh_regex_test("\\A[bt]?f\\d+(E\\w+)?\\z", type);
}

bool wh_type_is_integer(const char *type) {
  return wh_regex_test("\\A([su]?i\\d+|index)\\z", type);
}

unsigned wh_type_bits(const char *type) {
  if (wh_string_equal(type, "index")) return 64;
  if (!wh_type_is_float(type) && !wh_type_is_integer(type)) return 0;
  return (unsigned)strtoul(type + strcspn(type, "0123456789"), NULL, 10);
}

const char *wh_type_simplest(const char *type) {
  if (wh_type_is_float(type)) return "f32";
  if (!wh_regex_test("\\A[su]?i(8|16|64)\\z", type)) return type;
  return type[0] == 's' ? "si32" : type[0] == 'u' ? "ui32" : "i32";
}

bool wh_type_is_data(const char *type) {
  return wh_type_bits(type) != 0 ||
         wh_regex_test(
             "^((tensor|memref|vector|complex)<|!torch\\.(v?tensor|int$|float$|bool$)|"
             "!hal\\.buffer_view$)",
             type);
}
