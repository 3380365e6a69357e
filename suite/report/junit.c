// suite/report/junit.c: results as JUnit XML, where only what was not expected fails.
#include "base/encoding.h"
#include "base/map.h"
#include "base/regex.h"
#include "suite/report/summary.h"

typedef enum { PASSED, FAILURE, ERROR, SKIPPED, MARK_COUNT } mark_t;

static const char *escape(wh_arena_t *arena, const char *text) {
  static const char *const entities[][2] = {
      {"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}};
  // U+FFFE and U+FFFF are valid UTF-8, but not XML.
  text = wh_regex_replace(arena, wh_regex_of("\\xEF\\xBF[\\xBE\\xBF]"),
                          wh_string_printable(arena, wh_text_of(text)), " ");
  for (size_t i = 0; i < WH_COUNT_OF(entities); i++)
    text = wh_string_replace(arena, text, entities[i][0], entities[i][1]);
  return text;
}

// As in pytest, an expected failure counts as skipped. So does a run for which there was no device.
static mark_t mark_of(const wh_suite_result_t *result) {
  const wh_suite_verdict_t *verdict = result->verdict;
  bool is_pass = wh_string_equal(verdict->class, "pass");
  if (result->is_expected) return is_pass ? PASSED : SKIPPED;
  return is_pass || verdict->outcome == WH_CASE_FAILED ? FAILURE : ERROR;
}

static void add_case(wh_buffer_t *xml, const char *group, const wh_suite_result_t *result,
                     const wh_change_t *change) {
  static const char *const tags[] = {
      [FAILURE] = "failure", [ERROR] = "error", [SKIPPED] = "skipped"};
  wh_arena_t *arena = wh_arena_create();
  const wh_suite_verdict_t *verdict = result->verdict;
  wh_buffer_format(xml, "    <testcase classname=\"%s\" name=\"%s\" time=\"%.3f\">", group,
                   escape(arena, result->name), verdict->compile_seconds);
  if (change)
    wh_buffer_format(xml, "<properties><property name=\"change\" value=\"%s\"/></properties>",
                     wh_change_kind_name(change->kind));
  const char *tag = tags[mark_of(result)],
             *message = wh_result_contrast(arena, result, verdict->cause);
  if (tag)
    wh_buffer_format(xml, "<%s type=\"%s\" message=\"%s\">%s\n%s</%s>", tag,
                     escape(arena, verdict->class), escape(arena, message),
                     escape(arena, verdict->message),
                     escape(arena, verdict->command ? verdict->command : ""), tag);
  wh_buffer_add(xml, "</testcase>\n");
  wh_arena_destroy(arena);
}

static void add_suite(wh_buffer_t *xml, const wh_summary_t *summary) {
  wh_arena_t *arena = xml->arena;
  size_t marks[MARK_COUNT] = {0};
  for (size_t i = 0; i < summary->results.count; i++) marks[mark_of(&summary->results.items[i])]++;
  wh_map_t changes = {arena};
  for (size_t i = 0; i < summary->changes.count; i++)
    wh_map_put(&changes, wh_text_of(summary->changes.items[i].name), &summary->changes.items[i]);
  const char *group =
      escape(arena, wh_string_format(arena, "%s.%s", summary->run->suite, summary->run->config));
  wh_buffer_format(
      xml,
      "  <testsuite name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n",
      group, summary->results.count, marks[FAILURE], marks[ERROR], marks[SKIPPED]);
  for (size_t i = 0; i < summary->results.count; i++) {
    const wh_suite_result_t *result = &summary->results.items[i];
    add_case(xml, group, result, wh_map_get(&changes, wh_text_of(result->name)));
  }
  wh_buffer_add(xml, "  </testsuite>\n");
}

const char *wh_summaries_junit(wh_arena_t *arena, wh_summaries_t summaries) {
  wh_buffer_t xml = {.arena = arena};
  wh_buffer_add(&xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
  for (size_t i = 0; i < summaries.count; i++) add_suite(&xml, &summaries.items[i]);
  wh_buffer_add(&xml, "</testsuites>\n");
  return wh_buffer_string(&xml);
}
