// triage/repair/rebuild.c: puts a function around an op line, with what its operands need.
#include <string.h>

#include "base/markdown.h"
#include "base/regex.h"
#include "ir/location.h"
#include "triage/repair/guess.h"
#include "triage/repair/variants.h"

#define FRONT_END_OP \
  "^(torch|onnx|com|tosa|stablehlo|chlo|tm_tensor|linalg|iree_linalg_ext)\\.(?!yield|index$)"
#define MIDDLE_OP "^(arith|math|complex|tensor|torch_c|flow\\.tensor|util)\\."

// Some ONNX ops convert only from a certain opset on, and many models are older.
enum { NEW_OPSET = 21, OLD_OPSET = 11 };
enum { MOST_VARIANTS = 4, MOST_STATEMENTS = 200 };

typedef struct {
  wh_named_value_t value;
  wh_guess_t guess;
  const char *user;  // The first op that takes it.
} unknown_t;

typedef struct {
  WH_LIST(wh_statement_t) statements;  // Without a `return`.
  WH_LIST(unknown_t) unknowns;
  wh_named_values_t results;
  wh_strings_t defined;
  int opset;  // Zero unless it has an ONNX op.
} fragment_t;

static bool add_statement(wh_arena_t *arena, fragment_t *fragment, wh_statement_t statement) {
  for (size_t i = 0; i < statement.operands.count; i++) {
    wh_named_value_t operand = statement.operands.items[i];
    if (wh_strings_contain(fragment->defined, operand.name)) continue;
    if (!operand.type) return false;
    WH_PUSH(arena, fragment->defined, operand.name);
    WH_PUSH(arena, fragment->unknowns,
            (unknown_t){operand, wh_guess_operand(arena, &statement, i), statement.op});
  }
  for (size_t i = 0; i < statement.results.count; i++)
    WH_PUSH(arena, fragment->defined, statement.results.items[i].name);
  if (wh_string_starts_with(statement.op, "onnx.")) fragment->opset = NEW_OPSET;
  bool is_return = wh_regex_test("(^|\\.)return$", statement.op);
  fragment->results = is_return ? statement.operands : statement.results;
  if (!is_return) WH_PUSH(arena, fragment->statements, statement);
  return true;
}

static bool read_fragment(wh_arena_t *arena, wh_text_t text, fragment_t *fragment) {
  text = wh_text_blank_locations(arena, text);
  for (long open = 0; (text = wh_text_trim(text)).size;) {
    wh_text_t item = wh_text_between(text.data, wh_text_end_of_item(text, &open));
    if (!item.size || open || fragment->statements.count == MOST_STATEMENTS) return false;
    text = wh_text_between(item.data + item.size, text.data + text.size);
    const char *line = wh_regex_replace(arena, wh_regex_of("\"[^\"]*\"(*SKIP)(*F)|//.*"),
                                        wh_string_copy(arena, item), "");
    if (*line && !add_statement(arena, fragment, wh_statement_read(arena, line))) return false;
  }
  for (size_t i = 0; i < fragment->results.count; i++) {
    if (!fragment->results.items[i].type) return false;
  }
  return true;
}

// An op from within a dispatch fails to legalize anywhere else, whatever the reported bug was. A
// scalar constant that is blamed is only what another op has left behind.
static bool can_stand_alone(const fragment_t *fragment, wh_listing_kind_t kind) {
  bool computes = false;
  for (size_t i = 0; i < fragment->statements.count; i++) {
    const wh_statement_t *statement = &fragment->statements.items[i];
    bool is_blamed_tensor = kind == WH_LISTING_BLAMED_OP && strstr(statement->text, "tensor<");
    if (!is_blamed_tensor &&
        wh_regex_test("(?i)constant(\\.|$)|literal|ListConstruct", statement->op))
      continue;
    bool is_input = wh_regex_test(FRONT_END_OP, statement->op);
    if (!is_input && (kind == WH_LISTING_CURRENT_OP || !wh_regex_test(MIDDLE_OP, statement->op)))
      return false;
    computes |= is_input || strstr(statement->text, "tensor<");
  }
  return computes;
}

static void print_body(wh_arena_t *arena, const fragment_t *fragment, wh_strings_t arguments,
                       wh_strings_t lines, wh_buffer_t *module) {
  wh_strings_t names = {0};
  wh_strings_t types = {0};

  for (size_t i = 0; i < fragment->results.count; i++) {
    WH_PUSH(arena, names, fragment->results.items[i].name);
    WH_PUSH(arena, types, fragment->results.items[i].type);
  }
  for (size_t i = 0; i < fragment->statements.count; i++) {
    WH_PUSH(arena, lines, fragment->statements.items[i].text);
  }
  const char *attributes =
      !fragment->opset ? ""
                       : wh_string_format(arena,
                                          " attributes {torch.onnx_meta.ir_version = 8 : si64, "
                                          "torch.onnx_meta.opset_version = %d : si64}",
                                          fragment->opset);
  const char *result_types = wh_strings_join(arena, types, ", ");
  wh_buffer_format(module, "func.func @main(%s) -> (%s)%s {\n  %s\n  return %s%s%s\n}\n",
                   wh_strings_join(arena, arguments, ", "), result_types, attributes,
                   wh_strings_join(arena, lines, "\n  "), wh_strings_join(arena, names, ", "),
                   names.count ? " : " : "", result_types);
}

static void note_values(wh_arena_t *arena, wh_variant_t *variant, const char *lead,
                        wh_strings_t values) {
  if (values.count)
    WH_PUSH(arena, variant->repairs,
            wh_string_format(arena, "%s %s.", lead, wh_strings_join(arena, values, ", ")));
}

static wh_variant_t build(wh_arena_t *arena, const wh_listing_t *listing,
                          const fragment_t *fragment, size_t round) {
  wh_strings_t arguments = {0};
  wh_strings_t lines = {0};
  wh_strings_t guessed_ops = {0};
  wh_strings_t told[2] = {{0}};  // What was guessed, and what is sure.
  for (size_t i = 0; i < fragment->unknowns.count; i++) {
    const unknown_t *unknown = &fragment->unknowns.items[i];
    const char *constant = unknown->guess.values.items[round % unknown->guess.values.count];
    if (constant) WH_PUSH(arena, lines, wh_guess_define(arena, unknown->value, constant));
    if (!constant)
      WH_PUSH(arena, arguments,
              wh_string_format(arena, "%s: %s", unknown->value.name, unknown->value.type));
    if (!constant && unknown->guess.is_sure) continue;
    if (!unknown->guess.is_sure) WH_PUSH(arena, guessed_ops, unknown->user);
    WH_PUSH(arena, told[unknown->guess.is_sure],
            wh_string_format(arena, "%s is %s", wh_markdown_code(arena, unknown->value.name),
                             constant ? wh_markdown_code(arena, constant) : "not a constant"));
  }
  wh_buffer_t module = {.arena = arena};
  print_body(arena, fragment, arguments, lines, &module);
  const char *text = wh_buffer_string(&module);
  // An argument cannot be called `%5#1`.
  for (size_t i = 0; i < fragment->unknowns.count; i++) {
    const char *name = fragment->unknowns.items[i].value.name;
    if (strchr(name, '#'))
      text = wh_string_replace(
          arena, text, name,
          wh_string_format(arena, "%%v%s", wh_string_replace(arena, name + 1, "#", "_")));
  }
  wh_variant_t variant = {listing, wh_text_of(text), wh_strings_copy(arena, listing->repairs),
                          guessed_ops.count > 0, .guessed_ops = guessed_ops};
  const char *op =
      wh_markdown_code(arena, fragment->statements.items[fragment->statements.count - 1].op);
  WH_PUSH(arena, variant.repairs,
          wh_string_format(
              arena, "Built a module around the %s that the %s, with its tensors as arguments.",
              fragment->statements.count == 1 ? op : "ops",
              listing->kind == WH_LISTING_FRAGMENT ? "report shows" : "error quotes"));
  note_values(arena, &variant, "Took from their names that", told[true]);
  note_values(arena, &variant, "Guessed that", told[false]);
  return variant;
}

void wh_variants_rebuild(wh_arena_t *arena, const wh_listing_t *listing, wh_variants_t *variants) {
  fragment_t fragment = {0};
  if (!read_fragment(arena, listing->text, &fragment) || !can_stand_alone(&fragment, listing->kind))
    return;
  size_t rounds = 1;
  for (size_t i = 0; i < fragment.unknowns.count; i++)
    rounds = WH_MAX(rounds, fragment.unknowns.items[i].guess.values.count);
  for (size_t round = 0; round < WH_MIN(rounds, MOST_VARIANTS); round++)
    wh_variants_add(arena, build(arena, listing, &fragment, round), variants);
  if (!fragment.opset) return;
  fragment.opset = OLD_OPSET;
  wh_variant_t older = build(arena, listing, &fragment, 0);
  older.is_guess = older.is_long_shot = true;
  for (size_t i = 0; i < fragment.statements.count; i++)
    WH_PUSH(arena, older.guessed_ops, fragment.statements.items[i].op);
  WH_PUSH(arena, older.repairs,
          wh_string_format(arena, "Guessed that the model is of opset %d.", OLD_OPSET));
  wh_variants_add(arena, older, variants);
}
