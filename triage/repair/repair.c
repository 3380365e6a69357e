// triage/repair/repair.c: renames what no release reads, and stands in for blobs that were left
// out.
#include <string.h>

#include "base/markdown.h"
#include "base/regex.h"
#include "ir/text/resources.h"
#include "ir/text/scan.h"
#include "ir/type.h"
#include "runners/compile/syntax.h"
#include "triage/repair/damage.h"
#include "triage/repair/guess.h"
#include "triage/repair/variants.h"

#define BLOB                                                      \
  "(?:dense_resource<(\"[^\"]*\"|[\\w$.-]+)>|opaque<\"[\\w]*\", " \
  "\"0xDEADBEEF\">)\\s*:\\s*(tensor<(?:[^<>]|<[^<>]*>)*>)"

// Finding the op that uses a blob may take a scan of the whole module.
enum { MOST_TRACED_BLOBS = 1000, LONGEST_USER = 1 << 12 };

typedef struct {
  const char *pattern;
  const char *replacement;
  const char *repair;
} rewrite_t;

// No release that whittle knows reads these.
static const rewrite_t outdated[] = {
    {"(?<![\\w.])mhlo(?=\\.[a-z]|<)", "stablehlo", "Renamed the `mhlo` dialect to `stablehlo`."},
    {"^([ \\t]*)(?:builtin\\.)?func(?= +(?:private |public )?@)", "$1func.func",
     "Spelled `func` as `func.func`."},
    {"= (?:std\\.)?(constant|(?:add|sub|mul|div|cmp)[fi]|select|index_cast) ", "= arith.$1 ",
     "Moved ops of the standard dialect to `arith`."},
    {"linalg\\.init_tensor \\[(?:\\d+,? ?)*(%[\\w]+)?(?:,? ?\\d+)*(, %[\\w]+)?(?:, \\d+)*(, "
     "%[\\w]+)?(?:, \\d+)*(, %[\\w]+)?(?:, \\d+)*\\]",
     "tensor.empty($1$2$3$4)", "Spelled `linalg.init_tensor` as `tensor.empty`."},
    {"^[ \\t]*(?:\\.\\.\\.+|\\xe2\\x80\\xa6)[ \\t]*\\n", "",
     "Removed lines that held only an ellipsis."},
};

// A module without its weights, which no repair needs to copy more than once.
typedef struct {
  const char *body;
  wh_text_t trailer;
  wh_resources_t resources;
  wh_variant_t variant;  // Without its text.
} draft_t;

static void change(wh_arena_t *arena, draft_t *draft, const char *body, const char *repair) {
  draft->body = body;
  draft->variant.repairs = wh_strings_copy(arena, draft->variant.repairs);
  WH_PUSH(arena, draft->variant.repairs, repair);
}

// The line of `text` that has `at`, as far as it is near.
static wh_text_t line_around(wh_text_t text, const char *at) {
  const char *start = at;
  const char *end = at;
  while (start > text.data && start[-1] != '\n' && at - start < LONGEST_USER) start--;
  while (end < text.data + text.size && *end != '\n' && end - at < LONGEST_USER) end++;
  return wh_text_between(start, end);
}

// What the first op to use the constant that is defined at `definition` suggests for it, or NULL.
static const char *value_from_use(wh_arena_t *arena, wh_text_t body, const char *definition,
                                  wh_strings_t *users) {
  wh_match_t match;
  wh_text_t line = line_around(body, definition);
  if (!wh_regex_find(wh_regex_of("\\A\\s*(%[\\w$.-]+) ="), line, &match)) return NULL;
  const char *name = wh_string_copy(arena, match.groups[1]);
  const char *end = body.data + body.size;
  const char *use = line.data + line.size;
  while ((use = wh_text_find(wh_text_between(use, end), name)) &&
         wh_scan_name(use + 1, end) != use + strlen(name))
    use++;
  wh_statement_t user =
      wh_statement_read(arena, use ? wh_string_copy(arena, line_around(body, use)) : "");
  WH_PUSH(arena, *users, user.op);
  for (size_t i = 0; i < user.operands.count; i++) {
    if (user.operands.items[i].type && wh_string_equal(user.operands.items[i].name, name))
      return wh_guess_operand(arena, &user, i).values.items[0];
  }
  return NULL;
}

// A blob that may be a shape or axes makes the variant a guess.
static const char *stand_in(wh_arena_t *arena, wh_text_t body, const wh_match_t *blob,
                            wh_variant_t *variant) {
  wh_shaped_t shaped;
  if (!wh_type_decode(wh_string_copy(arena, blob->groups[2]), &shaped) ||
      strstr(shaped.element, "complex"))
    return NULL;
  if (wh_type_is_float(shaped.element)) return "1.0";
  if (wh_string_equal(shaped.element, "i1")) return "true";
  if (shaped.rank != 1 || !wh_string_equal(shaped.element, "si64")) return "1";
  variant->is_guess = true;
  const char *value = variant->guessed_ops.count < MOST_TRACED_BLOBS
                          ? value_from_use(arena, body, blob->groups[0].data, &variant->guessed_ops)
                          : NULL;
  return value && value[0] == '[' && wh_scan_items(arena, value).count == (size_t)shaped.dims[0]
             ? value
             : "1";
}

static bool replace_missing_blobs(wh_arena_t *arena, draft_t *draft) {
  wh_buffer_t body = {.arena = arena};
  wh_text_t whole = wh_text_of(draft->body);
  wh_text_t rest = whole;
  const char *copied = rest.data;
  const char *first = NULL;
  size_t count = 0;
  for (wh_match_t blob; wh_regex_next(wh_regex_of(BLOB), &rest, &blob);) {
    if (blob.groups[1].data && wh_resources_find_blob(draft->resources, blob.groups[1]).data)
      continue;
    const char *value = stand_in(arena, whole, &blob, &draft->variant);
    if (!value) continue;
    wh_buffer_append(&body, wh_text_between(copied, blob.groups[0].data));
    wh_buffer_format(&body, "dense<%s> : ", value);
    copied = blob.groups[2].data;
    if (count++ == 0)
      first = wh_string_format(
          arena, "%s for %s", wh_markdown_code(arena, wh_string_format(arena, "dense<%s>", value)),
          wh_markdown_code(arena, wh_string_copy(arena, blob.groups[blob.groups[1].data != NULL])));
  }
  if (!count) return false;
  wh_buffer_add(&body, copied);
  change(arena, draft, wh_buffer_string(&body),
         wh_string_format(arena, "Stood in for %zu missing blob%s, %s %s.", count, wh_plural(count),
                          count == 1 ? "with" : "as with", first));
  return true;
}

static void add_variant(wh_arena_t *arena, const draft_t *draft, wh_variants_t *variants) {
  wh_buffer_t text = {.arena = arena};
  wh_buffer_add(&text, draft->body);
  wh_buffer_append(&text, draft->trailer);
  wh_variant_t *variant = wh_arena_copy(arena, &draft->variant, 1, sizeof *variant);
  variant->text = wh_buffer_text(&text);
  variant->original = variant;
  WH_PUSH(arena, *variants, variant);
}

static draft_t draft_of(wh_arena_t *arena, wh_variant_t variant) {
  draft_t draft = {.variant = variant};
  wh_text_t body;
  wh_resources_split(arena, variant.text, &body, &draft.resources);
  draft.body = wh_string_copy(arena, body);
  draft.trailer = wh_text_between(body.data + body.size, variant.text.data + variant.text.size);
  for (const rewrite_t *row = outdated; row < outdated + WH_COUNT_OF(outdated); row++) {
    if (!wh_regex_test(row->pattern, draft.body)) continue;
    change(arena, &draft,
           wh_regex_replace(arena, wh_regex_of(row->pattern), draft.body, row->replacement),
           row->repair);
    draft.variant.is_rewritten = true;
  }
  return draft;
}

void wh_variants_add(wh_arena_t *arena, wh_variant_t variant, wh_variants_t *variants) {
  draft_t draft = draft_of(arena, variant);
  draft_t whole = draft;
  whole.variant.guessed_ops = wh_strings_copy(arena, variant.guessed_ops);
  // A stand-in makes a better reproducer, but a splat may fold the failure away.
  if (replace_missing_blobs(arena, &whole)) {
    add_variant(arena, &whole, variants);
    change(arena, &draft, draft.body, "Left the blobs that the module lacks missing.");
    draft.variant.is_guess = true;
    draft.variant.guessed_ops = whole.variant.guessed_ops;
  }
  add_variant(arena, &draft, variants);
}

void wh_variants_repair(wh_arena_t *arena, const wh_listing_t *listing, wh_variants_t *variants) {
  wh_variant_t variant = {listing, listing->text, wh_strings_copy(arena, listing->repairs)};
  if (wh_text_is_bytecode(listing->text)) {
    add_variant(arena, &(draft_t){"", listing->text, .variant = variant}, variants);
    return;
  }
  wh_variants_add(arena, variant, variants);
  const char *unwrapped =
      listing->file ? NULL : wh_damage_unwrap(arena, wh_string_copy(arena, listing->text));
  if (!unwrapped) return;
  variant = (wh_variant_t){listing, wh_text_of(unwrapped), wh_strings_copy(arena, listing->repairs),
                           .is_fallback = true};
  WH_PUSH(arena, variant.repairs, WH_REPAIR_UNWRAPPED);
  wh_variants_add(arena, variant, variants);
}
