// triage/repair/mend.c: brings old syntax forward, one complaint of the parser's at a time.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/markdown.h"
#include "base/regex.h"
#include "ir/text/resources.h"
#include "ir/type.h"
#include "triage/repair/variants.h"

#define UNKNOWN_OP "custom op '([\\w.]+)' is unknown|unregistered operation '([\\w.]+)'"
#define BAD_ATTRIBUTE \
  "attribute [`'](\\w+)[`'] (?:failed to satisfy constraint: (.*)|in property conversion)"
#define TYPE "\\w+(<(?:[^<>]|(?-1))*+>)"

enum { LONGEST_SPLAT = 64 };

// The names that one op has had. A release that lacks one may have the next.
static const char *const op_names[][3] = {
    {"arith.maxf", "arith.maximumf"},
    {"arith.minf", "arith.minimumf"},
    {"math.abs", "math.absf"},
    {"linalg.tensor_collapse_shape", "tensor.collapse_shape"},
    {"linalg.tensor_expand_shape", "tensor.expand_shape"},
    {"linalg.pad_tensor", "tensor.pad"},
    {"tensor.pack", "linalg.pack", "tensor.pack"},
    {"tensor.unpack", "linalg.unpack", "tensor.unpack"},
    {"bufferization.to_memref", "bufferization.to_buffer", "bufferization.to_memref"},
    {"scf.foreach_thread", "scf.forall"},
    {"tosa.div", "tosa.int_div", "tosa.intdiv"},
    {"stablehlo.round", "stablehlo.round_nearest_afz"},
    {"util.do_not_optimize", "util.optimization_barrier"},
};

static const struct {
  const char *complaint;
  const char *pattern;
  const char *replacement;
  const char *repair;
} rewrites[] = {
    {"unknown Flow type|'flow\\.dispatch\\.(tensor|work)",
     "\\bflow\\.dispatch\\.(tensor|workload\\.ordinal|workgroup_count_from)",
     "iree_tensor_ext.dispatch.$1",
     "Moved `flow.dispatch.tensor` and its ops to `iree_tensor_ext`."},
    {"iree_tensor_ext", "\\biree_tensor_ext\\.dispatch\\.", "flow.dispatch.",
     "Moved `iree_tensor_ext.dispatch.tensor` and its ops back to `flow`."},
    {"operandSegmentSizes|operand_segment_sizes", "\\boperand_segment_sizes\\b",
     "operandSegmentSizes", "Spelled `operand_segment_sizes` as `operandSegmentSizes`."},
    {"expected valid keyword", "#stablehlo<\"(\\w+ \\w+)\">", "#stablehlo<$1>",
     "Took the quotes off StableHLO's enumerations."},
    {"attribute 'comparison_direction'", "\\bcomparison_direction = \"(\\w+)\"",
     "comparison_direction = #stablehlo<comparison_direction $1>",
     "Spelled `comparison_direction` as an enumeration."},
    {"attribute 'compare_type'", "\\bcompare_type = \"(\\w+)\"",
     "compare_type = #stablehlo<comparison_type $1>", "Spelled `compare_type` as an enumeration."},
    {"'linalg\\.fill'", "linalg\\.fill\\((%\\w+), (%\\w+)\\) : (\\w+), (" TYPE ")",
     "linalg.fill ins($1 : $3) outs($2 : $4)", "Gave `linalg.fill` its `ins` and `outs`."},
    {"'bufferization\\.to_tensor' expected 'to'",
     "(bufferization\\.to_tensor [^:\\n]*: memref<(\\w[\\w?]*|\\?[\\w?]*)[^\\n]*>)[ \\t]*$",
     "$1 to tensor<$2>", "Gave `bufferization.to_tensor` its result type."},
};

typedef struct {
  wh_arena_t *arena;
  const char *body;
  const char *repair;  // NULL until the body has changed.
} mender_t;

static void take(mender_t *mender, const char *body, const char *repair) {
  if (mender->repair || wh_string_equal(body, mender->body)) return;
  mender->body = body;
  mender->repair = repair;
}

// Puts what `respell` makes of each match in its place. It gives NULL to leave one alone.
static const char *replace_each(const mender_t *mender, const char *pattern,
                                const char *(*respell)(wh_arena_t *, const wh_match_t *,
                                                       const char *),
                                const char *argument) {
  wh_buffer_t body = {.arena = mender->arena};
  wh_text_t rest = wh_text_of(mender->body);
  const char *copied = rest.data;
  const wh_regex_t *regex = NULL;
  if (wh_regex_compile(mender->arena, pattern, &regex, &(wh_error_t){""}) != WH_OK)
    return mender->body;
  for (wh_match_t match; wh_regex_next(regex, &rest, &match);) {
    const char *now = respell(mender->arena, &match, argument);
    if (!now) continue;
    wh_buffer_append(&body, wh_text_between(copied, match.groups[0].data));
    wh_buffer_add(&body, now);
    copied = rest.data;
  }
  wh_buffer_add(&body, copied);
  return wh_buffer_string(&body);
}

static const char *expand(wh_arena_t *arena, const wh_match_t *match, const char *form) {
  return wh_match_expand(arena, match, form);
}

static void rename_op(mender_t *mender, const char *name) {
  wh_arena_t *arena = mender->arena;
  for (size_t row = 0; row < WH_COUNT_OF(op_names); row++) {
    for (size_t i = 0; i + 1 < WH_COUNT_OF(op_names[row]); i++) {
      const char *next = op_names[row][i + 1];
      if (!next || !wh_string_equal(op_names[row][i], name)) continue;
      take(mender,
           replace_each(mender, wh_string_format(arena, "\\b\\Q%s\\E\\b", name), expand, next),
           wh_string_format(arena, "Spelled `%s` as `%s`.", name, next));
    }
  }
}

// The groups are the items of a list or else a splat, and then the length and element of its type.
static const char *as_array(wh_arena_t *arena, const wh_match_t *match, const char *element) {
  if (!element) element = match->groups[4].size ? wh_string_copy(arena, match->groups[4]) : "i64";
  if (wh_string_equal(element, "bool")) element = "i1";
  wh_strings_t items = {0};
  if (match->groups[1].size)
    WH_PUSH(arena, items,
            wh_regex_replace(arena, wh_regex_of(" : \\w+"), wh_string_copy(arena, match->groups[1]),
                             ""));
  size_t count = match->groups[3].size ? strtoul(match->groups[3].data, NULL, 10) : 1;
  if (match->groups[2].size && count > LONGEST_SPLAT) return NULL;
  while (match->groups[2].size && items.count < count)
    WH_PUSH(arena, items, wh_string_copy(arena, match->groups[2]));
  return wh_string_format(arena, "array<%s%s%s>", element, items.count ? ": " : "",
                          wh_strings_join(arena, items, ", "));
}

// `constraint` is empty if the parser only says that the attribute is of the wrong kind.
static void retype_attribute(mender_t *mender, const char *name, wh_text_t constraint) {
  wh_arena_t *arena = mender->arena;
  wh_match_t match;
  const char *start = wh_string_format(arena, "(?<=\\b%s = )", name);
  if (wh_regex_find(wh_regex_of("^(\\d+)-bit signless integer attribute"), constraint, &match)) {
    const char *type = wh_match_expand(arena, &match, "i$1");
    take(mender,
         replace_each(mender, wh_string_format(arena, "%s(-?\\d+) : i\\d+", start), expand,
                      wh_string_format(arena, "$1 : %s", type)),
         wh_string_format(arena, "Made %s an `%s`.", wh_markdown_code(arena, name), type));
  }
  bool names_element = wh_regex_find(wh_regex_of("(\\w+) dense array"), constraint, &match);
  if (constraint.size && !names_element) return;
  const char *pattern = wh_string_format(
      arena,
      "%s(?|dense<(?:\\[([^][]*)\\]|([\\w.+-]*))> : (?:tensor|vector)<(?:(\\d+)x)?(\\w+)>|"
      "\\[([-\\w.:+, ]*)\\])",
      start);
  take(mender,
       replace_each(mender, pattern, as_array,
                    names_element ? wh_string_copy(arena, match.groups[1]) : NULL),
       wh_string_format(arena, "Spelled %s as an `array<...>`.", wh_markdown_code(arena, name)));
}

// The groups are the op up to its colon, its types, and that of its result.
static const char *with_output_shape(wh_arena_t *arena, const wh_match_t *match, const char *form) {
  wh_shaped_t result;
  if (!wh_type_decode(wh_string_copy(arena, match->groups[3]), &result)) return NULL;
  wh_strings_t sizes = {0};
  for (size_t i = 0; i < result.rank; i++) {
    if (result.dims[i] < 0) return NULL;
    WH_PUSH(arena, sizes, wh_string_format(arena, "%" PRId64, result.dims[i]));
  }
  return wh_match_expand(
      arena, match, wh_string_replace(arena, form, "...", wh_strings_join(arena, sizes, ", ")));
}

static void mend(mender_t *mender, const char *complaint) {
  wh_arena_t *arena = mender->arena;
  for (size_t i = 0; i < WH_COUNT_OF(rewrites); i++) {
    if (wh_regex_test(rewrites[i].complaint, complaint))
      take(mender, replace_each(mender, rewrites[i].pattern, expand, rewrites[i].replacement),
           rewrites[i].repair);
  }
  wh_match_t match;
  if (wh_regex_find(wh_regex_of(UNKNOWN_OP), wh_text_of(complaint), &match))
    rename_op(mender, wh_match_expand(arena, &match, "$1$2"));
  if (wh_regex_find(wh_regex_of(BAD_ATTRIBUTE), wh_text_of(complaint), &match))
    retype_attribute(mender, wh_string_copy(arena, match.groups[1]),
                     wh_text_of(wh_match_expand(arena, &match, "$2")));
  if (strstr(complaint, "expected 'output_shape'"))
    take(mender,
         replace_each(mender, "(\\.expand_shape %\\S+ \\[[][\\d, ]*\\])( : .*? into (" TYPE "))",
                      with_output_shape, "$1 output_shape [...]$2"),
         "Gave `expand_shape` its `output_shape`.");
}

wh_variant_t *wh_variant_mend(wh_arena_t *arena, const wh_variant_t *variant,
                              const char *complaint) {
  wh_text_t body;
  wh_resources_split(arena, variant->text, &body, &(wh_resources_t){0});
  mender_t mender = {arena, wh_string_copy(arena, body)};
  mend(&mender, complaint);
  if (!mender.repair) return NULL;
  wh_buffer_t text = {.arena = arena};
  wh_buffer_add(&text, mender.body);
  wh_buffer_append(&text,
                   wh_text_between(body.data + body.size, variant->text.data + variant->text.size));
  wh_variant_t *mended = wh_arena_copy(arena, variant, 1, sizeof *mended);
  mended->text = wh_buffer_text(&text);
  mended->path = NULL;
  mended->is_rewritten = true;
  mended->repairs = wh_strings_copy(arena, variant->repairs);
  WH_PUSH(arena, mended->repairs, mender.repair);
  return mended;
}
