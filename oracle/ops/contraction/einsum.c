// oracle/ops/contraction/einsum.c: sums of products that name their axes by letters.
#include <ctype.h>
#include <string.h>

#include "oracle/ops/contraction/product.h"
#include "oracle/shapes/site.h"

// The letters of each operand and of the result, with every ellipsis spelled out.
typedef struct {
  wh_strings_t operands;
  const char *result;
} equation_t;

// Letters for the axes of an ellipsis, which take the last of these since they broadcast.
static const char ellipsis_letters[] = "!#$%&()*+/0123456789:;<=?@";
_Static_assert(sizeof ellipsis_letters > WH_MAX_RANK, "every axis needs a letter");

static const char *ellipsis_of(size_t rank) {
  return ellipsis_letters + strlen(ellipsis_letters) - rank;
}

// NULL unless `term` is letters, with at most one ellipsis, which stands for `spare` axes.
static const char *spell_out(wh_arena_t *arena, const char *term, size_t spare) {
  const char *dots = strstr(term, "...");
  for (const char *at = term; *at; at += at == dots ? 3 : 1) {
    if (at != dots && !isalpha((unsigned char)*at)) return NULL;
  }
  return wh_string_replace(arena, term, "...", ellipsis_of(spare));
}

static size_t count_letter(const char *string, char letter) {
  size_t count = 0;
  for (; *string; string++) count += *string == letter;
  return count;
}

// Without an arrow, the result has the ellipsis and then the letters that occur once, in order.
static const char *implied_result(wh_arena_t *arena, const char *operands) {
  wh_buffer_t result = {.arena = arena};
  wh_buffer_add(&result, "...");
  for (int letter = 'A'; letter <= 'z'; letter++) {
    if (count_letter(operands, (char)letter) == 1) wh_buffer_format(&result, "%c", letter);
  }
  return wh_buffer_string(&result);
}

static bool read_equation(wh_arena_t *arena, const char *text, wh_indices_t ranks,
                          equation_t *out_equation) {
  *out_equation = (equation_t){0};
  text = wh_string_replace(arena, text, " ", "");
  const char *arrow = strstr(text, "->");
  const char *rest = arrow ? wh_string_copy(arena, wh_text_between(text, arrow)) : text;
  const char *result = arrow ? arrow + 2 : implied_result(arena, text);
  if (count_letter(rest, ',') + 1 != ranks.count) return false;
  size_t most_spare = 0;
  for (size_t i = 0; i < ranks.count; i++) {
    size_t length = strcspn(rest, ",");
    const char *term = wh_string_copy(arena, (wh_text_t){rest, length});
    size_t named = length - count_letter(term, '.');
    if (named > ranks.items[i]) return false;
    const char *letters = spell_out(arena, term, ranks.items[i] - named);
    if (!letters || strlen(letters) != ranks.items[i]) return false;
    WH_PUSH(arena, out_equation->operands, letters);
    most_spare = WH_MAX(most_spare, ranks.items[i] - named);
    rest += length + 1;
  }
  out_equation->result = spell_out(arena, result, most_spare);
  const char *all = wh_strings_join(arena, out_equation->operands, "");
  for (const char *at = out_equation->result; at && *at; at++) {
    if (strchr(at + 1, *at) || !strchr(all, *at)) return false;
  }
  return out_equation->result != NULL;
}

// Those of `letters` that are also in `wanted`, once each.
static const char *letters_among(wh_call_t *call, const char *letters, const char *wanted) {
  char *kept = WH_NEW(call->arena, char, strlen(letters) + 1);
  for (size_t count = 0; *letters; letters++) {
    if (strchr(wanted, *letters) && !strchr(kept, *letters)) kept[count++] = *letters;
  }
  return kept;
}

// Axes with the same letter become their diagonal.
static wh_tensor_t *diagonals(wh_call_t *call, wh_tensor_t *x, const char *letters,
                              const char *distinct) {
  if (wh_string_equal(letters, distinct)) return x;
  wh_layout_t whole = wh_layout_row_major(x->shape);
  wh_layout_t view = {.shape.rank = strlen(distinct)};
  for (size_t axis = 0; letters[axis]; axis++) {
    ptrdiff_t to = strchr(distinct, letters[axis]) - distinct;
    WH_REQUIRE(call, x->shape.dims[axis] == x->shape.dims[strchr(letters, letters[axis]) - letters],
               "has two sizes for '%c'", letters[axis]);
    view.shape.dims[to] = x->shape.dims[axis];
    view.strides[to] += whole.strides[axis];
  }
  return wh_view(call, x, view);
}

// Multiplies from left to right, and sums each letter as soon as nothing else needs it.
static wh_tensor_t *evaluate(wh_call_t *call, equation_t equation, wh_tensors_t operands) {
  wh_tensor_t *product = NULL;
  const char *letters = "";
  for (size_t i = 0; i < WH_MIN(operands.count, equation.operands.count); i++) {
    const char *own = letters_among(call, equation.operands.items[i], equation.operands.items[i]);
    wh_tensor_t *x = diagonals(call, operands.items[i], equation.operands.items[i], own);
    wh_strings_t later = {equation.operands.items + i + 1, equation.operands.count - i - 1};
    const char *needed = wh_string_format(call->arena, "%s%s", equation.result,
                                          wh_strings_join(call->arena, later, ""));
    const char *next =
        letters_among(call, wh_string_format(call->arena, "%s%s", letters, own), needed);
    product =
        product ? wh_contract(call, product, letters, x, own, next) : wh_align(call, x, own, next);
    letters = next;
  }
  return wh_align(call, product, letters, equation.result);
}

static wh_tensor_t *einsum_of(wh_call_t *call, const char *text, wh_tensors_t operands) {
  wh_indices_t ranks = {0};
  for (size_t i = 0; i < operands.count; i++)
    WH_PUSH(call->arena, ranks, operands.items[i]->shape.rank);
  equation_t equation;
  WH_REQUIRE(call, read_equation(call->arena, text, ranks, &equation),
             "has operands that do not fit '%s'", text);
  return evaluate(call, equation, operands);
}

static void einsum(wh_call_t *call) {
  wh_ignore(call, "precision_config");
  wh_tensors_t operands = {0};
  for (size_t i = 0; i < call->op->operands.count; i++)
    WH_PUSH(call->arena, operands, wh_factor(call, i));
  wh_give(call,
          einsum_of(call, wh_string_from(call, wh_place(call, WH_ROLE_EQUATION), ""), operands));
}

static void torch_einsum(wh_call_t *call) {
  wh_data_t items = wh_operand_datum(call, 1)->items;
  wh_tensors_t operands = {0};
  for (size_t i = 0; i < items.count; i++) {
    wh_tensor_t *x = wh_datum_tensor(call, items.items[i]);
    WH_PUSH(call->arena, operands, wh_promote(call, x, wh_result_element(call, 0)));
  }
  wh_give(call, einsum_of(call, wh_string_from(call, "#0", ""), operands));
}

static void bilinear(wh_call_t *call) {
  wh_tensors_t operands = WH_TENSORS(wh_factor(call, 0), wh_factor(call, 2), wh_factor(call, 1));
  wh_give(call, wh_add_optional(call, einsum_of(call, "...i,oij,...j->...o", operands),
                                wh_operand_optional(call, 3)));
}

static const char *letters_without(wh_call_t *call, size_t rank, const char *place) {
  wh_axes_t absent = wh_axes_from(call, place, rank);
  char *letters = WH_NEW(call->arena, char, rank + 1);
  for (size_t axis = 0, count = 0; axis < rank; axis++) {
    if (!(absent & WH_AXIS(axis))) letters[count++] = (char)('a' + axis);
  }
  return letters;
}

// Four lists give the axes that each of three factors lacks, and those that are summed.
static void trilinear(wh_call_t *call) {
  wh_tensors_t operands = WH_TENSORS(wh_factor(call, 0), wh_factor(call, 1), wh_factor(call, 2));
  size_t rank = operands.items[0]->shape.rank + wh_ints_from(call, "#3").count;
  WH_REQUIRE(call, rank <= WH_MAX_RANK, "has too many axes");
  const char *text =
      wh_string_format(call->arena, "%s,%s,%s->%s", letters_without(call, rank, "#3"),
                       letters_without(call, rank, "#4"), letters_without(call, rank, "#5"),
                       letters_without(call, rank, "#6"));
  wh_give(call, einsum_of(call, text, operands));
}

static void tie_letters(wh_site_t *site, const char *letters, wh_dims_t dims, wh_dim_t *by_letter) {
  if (!wh_site_require(site, strlen(letters) == dims.rank)) return;
  wh_dims_keep_axes(site, dims);
  for (size_t axis = 0; axis < dims.rank; axis++) {
    wh_dim_t *first = &by_letter[(unsigned char)letters[axis]];
    if (!*first) *first = dims.first + axis;
    wh_site_require(site, wh_dim_size(site, *first) == wh_dim_size(site, dims.first + axis));
    wh_dim_equal(site, *first, dims.first + axis);
  }
}

static void tie_equation(wh_site_t *site, const char *text, wh_values_t operands) {
  wh_indices_t ranks = {0};
  for (size_t i = 0; i < operands.count; i++)
    WH_PUSH(site->arena, ranks, wh_site_value(site, operands.items[i]).rank);
  equation_t equation;
  if (!text || !read_equation(site->arena, text, ranks, &equation)) {
    wh_site_require(site, false);
    return;
  }
  wh_dim_t by_letter[UINT8_MAX + 1] = {0};
  for (size_t i = 0; i < WH_MIN(operands.count, equation.operands.count); i++)
    tie_letters(site, equation.operands.items[i], wh_site_value(site, operands.items[i]),
                by_letter);
  tie_letters(site, equation.result, wh_site_result(site, 0), by_letter);
}

static void einsum_rule(wh_site_t *site) {
  tie_equation(site, wh_site_string(site, wh_site_place(site, WH_ROLE_EQUATION)),
               site->op->operands);
}

static void torch_einsum_rule(wh_site_t *site) {
  wh_values_t operands = site->op->operands;
  const wh_op_t *text = operands.count > 1 ? operands.items[0]->producer : NULL;
  const wh_op_t *list = operands.count > 1 ? operands.items[1]->producer : NULL;
  if (text && list && wh_string_equal(list->name, "torch.prim.ListConstruct")) {
    tie_equation(site, wh_op_string_attr(text, "value"), list->operands);
  } else {
    wh_site_require(site, false);
  }
}

static void trilinear_rule(wh_site_t *site) {
  size_t rank = wh_site_operand(site, 0).rank + wh_site_ints(site, "#3").count;
  if (!wh_site_require(site, rank <= WH_MAX_RANK)) return;
  wh_dim_t by_letter[UINT8_MAX + 1] = {0};
  for (size_t i = 0; i < 4; i++) {
    wh_ints_t absent = wh_site_ints(site, wh_string_format(site->arena, "#%zu", 3 + i));
    const char *letters = wh_string_copy(site->arena, wh_text_of(ellipsis_of(rank)));
    for (size_t j = 0; j < absent.count; j++) {
      if (!wh_site_require(site, absent.items[j] >= 0 && absent.items[j] < (int64_t)rank)) return;
      letters = wh_string_replace(site->arena, letters,
                                  (char[]){ellipsis_of(rank)[absent.items[j]], 0}, "");
    }
    tie_letters(site, letters, i < 3 ? wh_site_operand(site, i) : wh_site_result(site, 0),
                by_letter);
  }
}

// clang-format off
static const wh_op_argument_t onnx_einsum_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSORS}, {"equation", WH_ROLE_EQUATION, WH_KIND_STRING}, {0}};
static const wh_op_argument_t aten_bilinear_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#3", WH_ROLE_BIAS, WH_KIND_TENSOR, .is_optional = true},
    {0}};

const wh_op_row_t wh_einsum_ops[] = {
    {"onnx.Einsum", .kernel = einsum, .error_model = WH_DOT_PRODUCT, .shape_rule = einsum_rule,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_REALS, .arguments = onnx_einsum_arguments},
    {"stablehlo.einsum", .kernel = einsum, .error_model = WH_DOT_PRODUCT, .shape_rule = einsum_rule,
     .retyping = WH_TYPES_ANY, .arguments = WH_ARGUMENTS({"einsum_config", WH_ROLE_EQUATION})},
    {"stablehlo.unary_einsum", .kernel = einsum, .error_model = WH_DOT_PRODUCT,
     .shape_rule = einsum_rule, .retyping = WH_TYPES_ANY,
     .arguments = WH_ARGUMENTS({"einsum_config", WH_ROLE_EQUATION})},
    {"torch.aten._trilinear", .kernel = trilinear, .error_model = WH_DOT_PRODUCT,
     .shape_rule = trilinear_rule, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.bilinear", .kernel = bilinear, .error_model = WH_DOT_PRODUCT,
     WH_LETTERS("*i,*j,oij,?o->*o"), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_REALS | WH_OF_COMPLEX, .arguments = aten_bilinear_arguments},
    {"torch.aten.einsum", .kernel = torch_einsum, .error_model = WH_DOT_PRODUCT,
     .shape_rule = torch_einsum_rule, .retyping = WH_TYPES_FLOATS},
    {0},
};
// clang-format on
