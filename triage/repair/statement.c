// triage/repair/statement.c: pairs an op's values with the types after its last colon.
#include "triage/repair/statement.h"

#include <stdlib.h>
#include <string.h>

#include "base/regex.h"
#include "ir/text/scan.h"
#include "ir/type.h"

#define VALUE "%[\\w$.-]+(?:#\\d+)?"

enum { MOST_RESULTS = 64 };

// `a, b` or `(a, b)`.
static wh_strings_t split_types(wh_arena_t *arena, wh_text_t text) {
  const char *list = wh_string_copy(arena, wh_text_trim(text));
  return wh_scan_items(arena, list[0] == '(' ? list : wh_string_format(arena, "(%s)", list));
}

// The last `token` outside brackets and strings, or NULL.
static const char *last_at_top(wh_text_t text, const char *token) {
  const char *end = text.data + text.size;
  const char *found = NULL;
  char stops[] = {token[0], '\0'};
  for (const char *at = text.data; at < end && (at = wh_scan_until(at, end, stops)) && at < end;
       at++) {
    if (wh_text_starts_with(wh_text_between(at, end), token)) found = at;
    at += wh_text_starts_with(wh_text_between(at, end), "->");
  }
  return found;
}

static void read_results(wh_arena_t *arena, wh_text_t names, wh_statement_t *statement) {
  for (wh_match_t match; wh_regex_next(wh_regex_of("(" VALUE ")(?::(\\d+))?"), &names, &match);) {
    const char *name = wh_string_copy(arena, match.groups[1]);
    size_t count = match.groups[2].data ? strtoul(match.groups[2].data, NULL, 10) : 0;
    if (!count) WH_PUSH(arena, statement->results, (wh_named_value_t){name});
    for (size_t i = 0; i < WH_MIN(count, MOST_RESULTS); i++)
      WH_PUSH(arena, statement->results,
              (wh_named_value_t){wh_string_format(arena, "%s#%zu", name, i)});
  }
}

// Values in square brackets are offsets and sizes. Those in braces belong to a region.
static void read_operands(wh_arena_t *arena, wh_text_t text, wh_statement_t *statement) {
  long squares = 0;
  for (wh_match_t match; wh_regex_next(
           wh_regex_of("(\\{(?:[^{}]++|(?1))*+\\})(*SKIP)(*F)|[][]|" VALUE), &text, &match);) {
    char first = match.groups[0].data[0];
    squares += (first == '[') - (first == ']');
    if (first == '%')
      WH_PUSH(
          arena, statement->operands,
          (wh_named_value_t){wh_string_copy(arena, match.groups[0]), squares > 0 ? "index" : NULL});
  }
}

static void give_types(wh_named_values_t values, wh_strings_t types) {
  bool is_for_all = types.count == values.count;
  for (size_t i = 0, next = 0; i < values.count && next < types.count; i++) {
    if (is_for_all || !values.items[i].type) values.items[i].type = types.items[next++];
  }
}

static void fill_types(wh_named_values_t values, const char *type) {
  for (size_t i = 0; i < values.count; i++) {
    if (!values.items[i].type) values.items[i].type = type;
  }
}

static const char *with_element(const char *type, const char *element) {
  wh_shaped_t shaped;
  if (!wh_type_decode(type, &shaped)) return element;
  shaped.element = element;
  return wh_type_encode(&shaped);
}

// `ins(%a : A) outs(%b : B)`, with or without `-> B`.
static bool type_structured_op(wh_arena_t *arena, wh_text_t text, wh_statement_t *statement) {
  wh_strings_t all = {0};
  wh_strings_t outputs = {0};
  for (wh_match_t match;
       wh_regex_next(wh_regex_of("\\b(?:ins|outs) ?\\(%[^:()]*:((?:[^()]++|\\((?1)\\))*+)\\)"),
                     &text, &match);) {
    outputs = split_types(arena, match.groups[1]);
    wh_strings_extend(arena, &all, outputs);
  }
  give_types(statement->operands, all);
  give_types(statement->results, outputs);
  return all.count;
}

// Where one type is given, it is that of every value, but for these.
static void type_by_one(const char *type, wh_statement_t *statement) {
  wh_shaped_t shaped;
  const char *op = statement->op;
  wh_named_values_t operands = statement->operands;
  if (wh_regex_test("^arith\\.cmp", op)) fill_types(statement->results, with_element(type, "i1"));
  if (wh_regex_test("^(tensor\\.extract|memref\\.load)$", op) && wh_type_decode(type, &shaped))
    fill_types(statement->results, shaped.element);
  if (wh_regex_test("^tensor\\.(empty|dim)$", op)) {
    if (operands.count && wh_string_ends_with(op, "dim")) operands.items[0].type = type;
    if (wh_string_ends_with(op, "dim")) fill_types(statement->results, "index");
    fill_types(operands, "index");
  }
  if (operands.count && wh_string_equal(op, "arith.select")) operands.items[0].type = "i1";
  fill_types(operands, type);
  fill_types(statement->results, type);
}

static void type_by_signature(wh_arena_t *arena, wh_text_t signature, wh_statement_t *statement) {
  const char *end = signature.data + signature.size;
  const char *const arrows[] = {"->", " to ", " into "};
  for (size_t i = 0; i < WH_COUNT_OF(arrows); i++) {
    const char *arrow = last_at_top(signature, arrows[i]);
    if (!arrow) continue;
    wh_strings_t results = split_types(arena, wh_text_between(arrow + strlen(arrows[i]), end));
    give_types(statement->operands, split_types(arena, wh_text_between(signature.data, arrow)));
    give_types(statement->results, results);
    if (results.count) fill_types(statement->operands, results.items[0]);
    return;
  }
  wh_strings_t types = split_types(arena, signature);
  if (types.count > 1) give_types(statement->operands, types);
  if (types.count) type_by_one(types.items[types.count - 1], statement);
}

wh_statement_t wh_statement_read(wh_arena_t *arena, const char *text) {
  wh_statement_t statement = {text, ""};
  wh_match_t head;
  wh_text_t rest = wh_text_of(text);
  if (!wh_regex_next(wh_regex_of("\\A\\s*(?:(%[^=]*)= )?\"?([\\w.]+)\"?"), &rest, &head))
    return statement;
  read_results(arena, head.groups[1], &statement);
  read_operands(arena, rest, &statement);
  statement.op = wh_string_copy(arena, head.groups[2]);
  if (wh_string_equal(statement.op, "torch.operator") &&
      wh_regex_find(wh_regex_of("(?:\\A |name = )\"([\\w.]+)\""), rest, &head))
    statement.op = wh_string_copy(arena, head.groups[1]);
  const char *colon = last_at_top(rest, ":");
  if (!type_structured_op(arena, rest, &statement) && colon)
    type_by_signature(arena, wh_text_between(colon + 1, rest.data + rest.size), &statement);
  return statement;
}
