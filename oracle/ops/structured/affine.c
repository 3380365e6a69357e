// oracle/ops/structured/affine.c: affine maps and sets: reading them, and working them out.
#include "oracle/ops/structured/affine.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "ir/text/scan.h"

const wh_affine_t *wh_affine_leaf(wh_call_t *call, wh_affine_kind_t kind, int64_t number) {
  return wh_arena_copy(call->arena, &(wh_affine_t){kind, number}, 1, sizeof(wh_affine_t));
}

const wh_affine_t *wh_affine_join(wh_call_t *call, wh_affine_kind_t kind, const wh_affine_t *left,
                                  const wh_affine_t *right) {
  return wh_arena_copy(call->arena, &(wh_affine_t){kind, 0, left, right}, 1, sizeof(wh_affine_t));
}

// Reading.

// Keeps recursion shallow.
enum { LONGEST_EXPRESSION = 4000 };

typedef struct {
  wh_call_t *call;
  const char *at;
  wh_strings_t names;  // Of the variables.
} reader_t;

static bool accept(reader_t *reader, const char *token) {
  while (isspace((unsigned char)*reader->at)) reader->at++;
  if (!wh_string_starts_with(reader->at, token)) return false;
  reader->at += strlen(token);
  return true;
}

static void expect(reader_t *reader, const char *token) {
  WH_REQUIRE(reader->call, accept(reader, token), "lacks a '%s' in an affine map", token);
}

static const wh_affine_t *negate(wh_call_t *call, const wh_affine_t *expression) {
  return wh_affine_join(call, WH_AFFINE_MUL, expression,
                        wh_affine_leaf(call, WH_AFFINE_NUMBER, -1));
}

static const wh_affine_t *read_sum(reader_t *reader);

static const wh_affine_t *read_factor(reader_t *reader) {
  wh_call_t *call = reader->call;
  if (accept(reader, "-")) return negate(call, read_factor(reader));
  if (accept(reader, "(")) {
    const wh_affine_t *inner = read_sum(reader);
    expect(reader, ")");
    return inner;
  }
  const char *start = reader->at;
  while (isalnum((unsigned char)*reader->at) || *reader->at == '_') reader->at++;
  if (isdigit((unsigned char)*start))
    return wh_affine_leaf(call, WH_AFFINE_NUMBER, (int64_t)strtoull(start, NULL, 10));
  for (size_t i = 0; i < reader->names.count; i++) {
    if (wh_text_equal(wh_text_between(start, reader->at), reader->names.items[i]))
      return wh_affine_leaf(call, WH_AFFINE_VARIABLE, (int64_t)i);
  }
  wh_reject(call, "has '%.20s' in an affine map", start);
}

static const wh_affine_t *read_product(reader_t *reader) {
  static const char *const signs[] = {[WH_AFFINE_MUL] = "*",
                                      [WH_AFFINE_FLOOR_DIV] = "floordiv",
                                      [WH_AFFINE_CEIL_DIV] = "ceildiv",
                                      [WH_AFFINE_MOD] = "mod"};
  const wh_affine_t *product = read_factor(reader);
  for (;;) {
    wh_affine_kind_t kind = WH_AFFINE_MUL;
    while (kind <= WH_AFFINE_MOD && !accept(reader, signs[kind])) kind++;
    if (kind > WH_AFFINE_MOD) return product;
    product = wh_affine_join(reader->call, kind, product, read_factor(reader));
  }
}

static const wh_affine_t *read_sum(reader_t *reader) {
  const wh_affine_t *sum = read_product(reader);
  for (;;) {
    bool is_subtracted = accept(reader, "-");
    if (!is_subtracted && !accept(reader, "+")) return sum;
    const wh_affine_t *term = read_product(reader);
    sum = wh_affine_join(reader->call, WH_AFFINE_ADD, sum,
                         is_subtracted ? negate(reader->call, term) : term);
  }
}

static void read_names(reader_t *reader, const char *opening, const char *closing) {
  if (!accept(reader, opening)) return;
  wh_arena_t *arena = reader->call->arena;
  wh_strings_extend(arena, &reader->names, wh_scan_items(arena, reader->at - 1));
  reader->at += strcspn(reader->at, closing);
  expect(reader, closing);
}

wh_affine_map_t wh_affine_read(wh_call_t *call, const char *attr) {
  WH_REQUIRE(call, attr, "lacks an affine map");
  reader_t reader = {call, wh_module_resolve(call->module, attr)};
  if (strlen(reader.at) > LONGEST_EXPRESSION) wh_unsupported(call, "so long an affine map");
  bool is_set = accept(&reader, "affine_set<");
  if (!is_set) expect(&reader, "affine_map<");
  read_names(&reader, "(", ")");
  read_names(&reader, "[", "]");
  expect(&reader, is_set ? ":" : "->");
  expect(&reader, "(");
  wh_affine_map_t map = {reader.names.count};
  while (!accept(&reader, ")")) {
    if (map.results.count) expect(&reader, ",");
    const wh_affine_t *result = read_sum(&reader);
    WH_PUSH(call->arena, map.results, result);
    if (!is_set || accept(&reader, ">= 0")) continue;
    expect(&reader, "== 0");
    WH_PUSH(call->arena, map.results, negate(call, result));
  }
  return map;
}

// Working out. A divisor must be above zero.

static int64_t divide(wh_affine_kind_t kind, int64_t a, int64_t divisor) {
  int64_t quotient = a / divisor;
  int64_t rest = a % divisor;
  if (kind == WH_AFFINE_FLOOR_DIV) return quotient - (rest < 0);
  if (kind == WH_AFFINE_CEIL_DIV) return quotient + (rest > 0);
  return rest < 0 ? rest + divisor : rest;
}

static int64_t divide_element(wh_affine_kind_t kind, wh_int_args_t *args) {
  if (args->b > 0) return divide(kind, args->a, args->b);
  args->undefined = "divides by a number that is not positive";
  return 0;
}

static int64_t floor_div(wh_int_args_t *args) {
  return divide_element(WH_AFFINE_FLOOR_DIV, args);
}

static int64_t ceil_div(wh_int_args_t *args) {
  return divide_element(WH_AFFINE_CEIL_DIV, args);
}

static int64_t modulo(wh_int_args_t *args) {
  return divide_element(WH_AFFINE_MOD, args);
}

static const wh_function_t *const functions[] = {
    [WH_AFFINE_ADD] = &wh_fn_add,
    [WH_AFFINE_MUL] = &wh_fn_mul,
    [WH_AFFINE_FLOOR_DIV] = &(const wh_function_t){.ints = floor_div},
    [WH_AFFINE_CEIL_DIV] = &(const wh_function_t){.ints = ceil_div},
    [WH_AFFINE_MOD] = &(const wh_function_t){.ints = modulo, .is_periodic = true},
};

wh_tensor_t *wh_affine_evaluate(wh_call_t *call, const wh_affine_t *expression,
                                wh_tensors_t variables) {
  if (expression->kind == WH_AFFINE_NUMBER) return wh_integer(call, expression->number);
  if (expression->kind == WH_AFFINE_VARIABLE) return variables.items[expression->number];
  wh_tensor_t *left = wh_affine_evaluate(call, expression->left, variables);
  wh_tensor_t *right = wh_affine_evaluate(call, expression->right, variables);
  return wh_apply(call, functions[expression->kind], left, right);
}

wh_tensors_t wh_affine_apply(wh_call_t *call, wh_affine_map_t map, wh_tensors_t variables) {
  WH_REQUIRE(call, variables.count == map.variable_count, "has %zu operands for a map of %zu",
             variables.count, map.variable_count);
  wh_tensors_t results = {0};
  for (size_t i = 0; i < map.results.count; i++)
    WH_PUSH(call->arena, results, wh_affine_evaluate(call, map.results.items[i], variables));
  return results;
}

wh_tensor_t *wh_affine_fold(wh_call_t *call, const wh_function_t *function, wh_affine_map_t map,
                            wh_tensors_t variables) {
  wh_tensors_t results = wh_affine_apply(call, map, variables);
  WH_REQUIRE(call, results.count, "has a map with no results");
  wh_tensor_t *folded = results.items[0];
  for (size_t i = 1; i < results.count; i++)
    folded = wh_apply(call, function, folded, results.items[i]);
  return folded;
}

wh_axes_t wh_affine_variables(const wh_affine_t *expression) {
  if (expression->kind == WH_AFFINE_NUMBER) return 0;
  if (expression->kind == WH_AFFINE_VARIABLE) return WH_AXIS(expression->number);
  return wh_affine_variables(expression->left) | wh_affine_variables(expression->right);
}

// a * scale + b. False if that overflows.
static bool scale_and_add(const wh_linear_t *a, int64_t scale, const wh_linear_t *b,
                          wh_linear_t *out_sum) {
  int64_t product = 0;
  bool overflows = __builtin_mul_overflow(a->constant, scale, &product) ||
                   __builtin_add_overflow(product, b->constant, &out_sum->constant);
  for (size_t i = 0; !overflows && i < WH_MAX_RANK; i++) {
    overflows = __builtin_mul_overflow(a->factors[i], scale, &product) ||
                __builtin_add_overflow(product, b->factors[i], &out_sum->factors[i]);
  }
  return !overflows;
}

bool wh_affine_as_linear(const wh_affine_t *expression, const int64_t *point, wh_axes_t varying,
                         wh_linear_t *out_linear) {
  static const wh_linear_t zero;
  *out_linear = (wh_linear_t){expression->number};
  if (expression->kind == WH_AFFINE_NUMBER) return true;
  if (expression->kind == WH_AFFINE_VARIABLE) {
    out_linear->constant = point[expression->number];
    out_linear->factors[expression->number] = (varying & WH_AXIS(expression->number)) != 0;
    return true;
  }
  wh_linear_t left;
  wh_linear_t right;
  if (!wh_affine_as_linear(expression->left, point, varying, &left) ||
      !wh_affine_as_linear(expression->right, point, varying, &right))
    return false;
  if (expression->kind == WH_AFFINE_ADD) return scale_and_add(&left, 1, &right, out_linear);

  bool left_varies = wh_affine_variables(expression->left) & varying;
  bool right_varies = wh_affine_variables(expression->right) & varying;
  if (expression->kind == WH_AFFINE_MUL) {
    return right_varies ? !left_varies && scale_and_add(&right, left.constant, &zero, out_linear)
                        : scale_and_add(&left, right.constant, &zero, out_linear);
  }
  if (left_varies || right_varies || right.constant <= 0) return false;
  out_linear->constant = divide(expression->kind, left.constant, right.constant);
  return true;
}
