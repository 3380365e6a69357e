// tests/fuzz/report_fuzz.c: all that triage does with a stranger's report before it compiles.
#include <cmark-gfm.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/markdown.h"
#include "cases/allow_list.h"
#include "tests/fuzz/fuzzer.h"
#include "triage/read/fetch.h"
#include "triage/read/match.h"
#include "triage/repair/invocations.h"
#include "triage/repair/variants.h"

enum { MOST_LISTINGS = 6 };

// A stranger's text may show in a sentence as code, but never as a link, an image or HTML.
static void check_sentences(wh_strings_t sentences) {
  for (size_t i = 0; i < sentences.count; i++) {
    cmark_node *document = cmark_parse_document(sentences.items[i], strlen(sentences.items[i]), 0);
    cmark_node *paragraph = cmark_node_first_child(document);
    REQUIRE(cmark_node_get_type(paragraph) == CMARK_NODE_PARAGRAPH && !cmark_node_next(paragraph));
    for (cmark_node *node = cmark_node_first_child(paragraph); node; node = cmark_node_next(node)) {
      REQUIRE(cmark_node_get_type(node) == CMARK_NODE_CODE ||
              (cmark_node_get_type(node) == CMARK_NODE_TEXT &&
               !strpbrk(cmark_node_get_literal(node), "`@<")));
    }
    cmark_node_free(document);
  }
}

static void check_escaping(wh_arena_t *arena, wh_text_t text) {
  const char *span = wh_markdown_code(arena, wh_string_copy(arena, text));
  check_sentences(WH_STRINGS(wh_string_format(arena, "It says %s.", span)));
  const char *page = wh_string_format(arena, "%safter\n", wh_markdown_block(arena, "text", text));
  cmark_node *document = cmark_parse_document(page, strlen(page), 0);
  cmark_node *block = cmark_node_first_child(document);
  REQUIRE(cmark_node_get_type(block) == CMARK_NODE_CODE_BLOCK);
  REQUIRE(cmark_node_next(block) && cmark_node_next(block) == cmark_node_last_child(document));
  cmark_node_free(document);
}

static void check_invocations(wh_arena_t *arena, const wh_report_t *report, wh_text_t module) {
  wh_tools_help_t help = {wh_flag_help_read(arena, wh_text_of(report->text))};
  wh_invocations_t invocations = wh_invocations_plan(arena, report, &help, module);
  REQUIRE(invocations.count > 0);
  for (size_t i = 0; i < invocations.count; i++) {
    wh_strings_t flags = invocations.items[i].flags;
    for (size_t f = 0; f < flags.count; f++)
      REQUIRE(wh_flag_safety(flags.items[f]) == WH_FLAG_ALLOWED);
    check_sentences(invocations.items[i].repairs);
  }
}

static void check_listing(wh_arena_t *arena, const wh_report_t *report,
                          const wh_listing_t *listing) {
  wh_variants_t variants = {0};
  (listing->kind <= WH_LISTING_DUMP ? wh_variants_repair : wh_variants_rebuild)(arena, listing,
                                                                                &variants);
  for (size_t i = 0; i < variants.count; i++) {
    check_sentences(variants.items[i]->repairs);
    check_invocations(arena, report, variants.items[i]->text);
    // A parser's complaint quotes the module, so it is a stranger's text too.
    const wh_variant_t *mended = wh_variant_mend(arena, variants.items[i], report->text);
    if (mended) check_sentences(mended->repairs);
  }
}

static void check_symptom(wh_arena_t *arena, const wh_report_t *report) {
  const wh_symptom_t *symptom = &report->symptom;
  check_sentences(
      WH_STRINGS(wh_string_format(arena, "It shows %s.", wh_symptom_describe(arena, symptom))));
  wh_finding_t finding = {.message = "'linalg.generic' op failed to legalize operation 'a.b'",
                          .signature = "verifier: failed to legalize operation in a.b",
                          .pass = "TilePass",
                          .frames = WH_STRINGS("mlir::Tile::matchAndRewrite", "mlir::fold")};
  const wh_class_t classes[] = {WH_CLASS_VERIFIER, WH_CLASS_CRASH, WH_CLASS_RUNTIME_ERROR};
  for (size_t i = 0; i < WH_COUNT_OF(classes); i++) {
    finding.class = classes[i];
    wh_symptom_match(arena, symptom, &finding);
  }
  wh_symptom_resembles(arena, symptom, finding.signature, report->text);
  finding.class = WH_CLASS_PASS;
  REQUIRE(wh_symptom_match(arena, symptom, &finding) == WH_MATCH_NONE);
}

static const wh_rules_t *builtin_rules(void) {
  static wh_arena_t *arena;
  static const wh_rules_t *rules;
  wh_error_t err;
  if (!arena) arena = wh_arena_create();
  if (!rules) REQUIRE(wh_rules_load(arena, (wh_strings_t){0}, &rules, &err) == WH_OK);
  return rules;
}

static void check_thread(wh_arena_t *arena, wh_thread_t *thread) {
  wh_error_t err;
  // Without `may_fetch`, links are only listed.
  wh_github_t github = {"https://github.invalid", "https://api.github.invalid"};
  REQUIRE(wh_fetch_links(arena, &github, &(wh_fetch_policy_t){0}, thread, &err) == WH_OK);
  check_sentences(thread->unread);

  wh_thread_t copy = wh_thread_from_json(arena, wh_json_keep(arena, wh_thread_to_json(thread)));
  REQUIRE(wh_string_equal(copy.title, thread->title) && copy.posts.count == thread->posts.count);
  for (size_t i = 0; i < copy.posts.count; i++)
    REQUIRE(wh_string_equal(copy.posts.items[i], thread->posts.items[i]));

  wh_report_t report;
  REQUIRE(wh_report_read(arena, &copy, builtin_rules(), 0, &report, &err) == WH_OK);
  check_symptom(arena, &report);
  check_invocations(arena, &report, wh_text_of(""));
  for (size_t i = 0; i < WH_MIN(report.listings.count, MOST_LISTINGS); i++)
    check_listing(arena, &report, &report.listings.items[i]);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  wh_arena_t *arena = wh_arena_create();
  wh_text_t content = {(const char *)bytes, size};
  wh_thread_t thread;
  wh_error_t err;
  if (wh_thread_read(arena, content, &thread, &err) == WH_OK) check_thread(arena, &thread);
  check_escaping(arena, content);
  wh_arena_destroy(arena);
  return 0;
}
