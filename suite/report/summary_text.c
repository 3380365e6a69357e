// suite/report/summary_text.c: a summary for a terminal or in Markdown, which differ only in their
// marks.
#include "base/encoding.h"
#include "base/markdown.h"
#include "suite/report/summary.h"

enum { MOST_ROWS = 10, MOST_NAMES = 3, LONGEST_TEXT = 200 };

typedef struct {
  wh_buffer_t buffer;
  bool is_markdown;
} page_t;

// All that came from a case goes through here.
static const char *quote(const page_t *page, const char *text) {
  wh_arena_t *arena = page->buffer.arena;
  if (page->is_markdown) return wh_markdown_code(arena, text);
  return wh_string_shorten(arena, wh_text_of(wh_string_printable(arena, wh_text_of(text))),
                           LONGEST_TEXT);
}

static void add_heading(page_t *page, const char *heading, size_t count) {
  wh_buffer_format(&page->buffer, page->is_markdown ? "\n### %s (%zu)\n\n" : "\n%s (%zu)\n",
                   heading, count);
}

static void start_row(page_t *page, size_t count, const char *cause, const char *remark) {
  wh_buffer_format(&page->buffer, page->is_markdown ? "- **%zu** %s%s" : "%6zu  %s%s", count,
                   quote(page, cause), remark);
}

static void start_line(page_t *page) {
  wh_buffer_add(&page->buffer, page->is_markdown ? "<br>" : "\n          ");
}

// `names` are the first few of `count`.
static void add_names(page_t *page, wh_strings_t names, size_t count) {
  for (size_t i = 0; i < names.count; i++)
    wh_buffer_format(&page->buffer, "%s%s", i ? ", " : "", quote(page, names.items[i]));
  if (count > names.count) wh_buffer_format(&page->buffer, " and %zu more", count - names.count);
}

// `remark` is already quoted, and may be empty.
static void add_row(page_t *page, size_t count, const char *cause, const char *remark,
                    wh_strings_t names) {
  start_row(page, count, cause, remark);
  start_line(page);
  add_names(page, names, count);
  wh_buffer_add(&page->buffer, "\n");
}

static void add_rest(page_t *page, size_t rows) {
  if (rows > MOST_ROWS)
    wh_buffer_format(&page->buffer, "%sand %zu more\n", page->is_markdown ? "- " : "        ",
                     rows - MOST_ROWS);
}

static const char *run_name(const page_t *page, const wh_suite_run_t *run) {
  wh_arena_t *arena = page->buffer.arena;
  return wh_string_format(arena, "run %lld (IREE %s%s%s)", (long long)run->id,
                          quote(page, run->iree), run->label ? ", " : "",
                          run->label ? quote(page, run->label) : "");
}

static void add_headline(page_t *page, const wh_summary_t *summary) {
  static const char *const words[] = {"passed", "only compiled", "failed", "undecided", "skipped"};
  const wh_suite_run_t *run = summary->run;
  wh_buffer_format(&page->buffer, "%s%s on %s, %s\n%s", page->is_markdown ? "## " : "",
                   quote(page, run->suite), quote(page, run->config), run_name(page, run),
                   page->is_markdown ? "\n" : "");
  size_t count = summary->results.count;
  wh_buffer_format(&page->buffer, "%zu", count);
  if (!run->finished) wh_buffer_format(&page->buffer, " of %zu", run->case_count);
  wh_buffer_format(&page->buffer, " case%s", wh_plural(run->case_count));
  const char *separator = ": ";
  for (wh_case_outcome_t outcome = 0; outcome < WH_CASE_OUTCOME_COUNT; outcome++) {
    if (!summary->counts[outcome]) continue;
    wh_buffer_format(&page->buffer, "%s%zu %s", separator, summary->counts[outcome],
                     words[outcome]);
    separator = ", ";
  }
  if (summary->unexpected.count)
    wh_buffer_format(&page->buffer, ". %zu not as expected.\n", summary->unexpected.count);
  if (!summary->unexpected.count) wh_buffer_add(&page->buffer, ". All as expected.\n");
  if (summary->before)
    wh_buffer_format(&page->buffer, "%s since %s.\n",
                     summary->changes.count ? "Below is what changed" : "Nothing changed",
                     run_name(page, summary->before));
}

static void add_change_group(page_t *page, const wh_change_t *first, size_t count) {
  wh_arena_t *arena = page->buffer.arena;
  wh_strings_t names = {0};
  bool had_one_cause = first->kind == WH_CHANGE_CAUSE;
  for (size_t i = 0; i < count; i++) {
    if (i < MOST_NAMES) WH_PUSH(arena, names, first[i].name);
    had_one_cause = had_one_cause && wh_string_equal(first[i].before->cause, first->before->cause);
  }
  add_row(
      page, count, first->cause,
      had_one_cause ? wh_string_format(arena, ", was %s", quote(page, first->before->cause)) : "",
      names);
}

static void add_changes(page_t *page, wh_changes_t changes) {
  static const char *const headings[] = {"New failures",  "Fixed", "Changed cause", "Flaky",
                                         "Undecided now", "Added", "Removed"};
  for (size_t first = 0, end = 0; first < changes.count; first = end) {
    while (end < changes.count && changes.items[end].kind == changes.items[first].kind) end++;
    add_heading(page, headings[changes.items[first].kind], end - first);
    size_t rows = 0;
    for (size_t i = first, count = 0; i < end; i += count) {
      count = wh_changes_group_size(changes, i);
      if (rows++ < MOST_ROWS) add_change_group(page, &changes.items[i], count);
    }
    add_rest(page, rows);
  }
}

static const char *remark_on(const page_t *page, const wh_cause_t *known) {
  wh_buffer_t remark = {.arena = page->buffer.arena};
  if (!known) return "";
  if (known->known_bug)
    wh_buffer_format(
        &remark, "; same signature as %s",
        quote(page, wh_string_format(remark.arena, "minimized/%s.mlir", known->known_bug)));
  if (known->source) wh_buffer_format(&remark, " from %s", quote(page, known->source));
  if (known->last_good && known->first_bad)
    wh_buffer_format(&remark, "; first bad in %s", quote(page, known->first_bad));
  if (known->fixed_in) wh_buffer_format(&remark, "; fixed in %s", quote(page, known->fixed_in));
  return wh_buffer_string(&remark);
}

// Each case with the cause that it would then stop at, or else all on one line.
static void add_effect(page_t *page, wh_fix_effect_t effect, wh_blocked_cases_t cases) {
  static const char *const words[] = {"a fix frees", "a fix only moves", "hidden in",
                                      "cannot tell for"};
  if (!cases.count) return;
  start_line(page);
  wh_buffer_format(&page->buffer, "%s %zu:", words[effect], cases.count);
  wh_strings_t names = {0};
  for (size_t i = 0; i < WH_MIN(cases.count, MOST_NAMES); i++)
    WH_PUSH(page->buffer.arena, names, cases.items[i].name);
  if (!cases.items[0].fix.next) {
    wh_buffer_add(&page->buffer, " ");
    add_names(page, names, cases.count);
    return;
  }
  for (size_t i = 0; i < names.count; i++) {
    start_line(page);
    wh_buffer_format(&page->buffer, "  %s, %s %s", quote(page, names.items[i]),
                     effect == WH_FIX_MOVES ? "on to" : "behind",
                     quote(page, cases.items[i].fix.next->cause));
  }
  if (cases.count == names.count) return;
  start_line(page);
  wh_buffer_format(&page->buffer, "  and %zu more", cases.count - names.count);
}

static void add_surveyed_cause(page_t *page, const wh_ranked_cause_t *ranked) {
  start_row(page, ranked->count, ranked->cause, remark_on(page, ranked->known));
  for (wh_fix_effect_t effect = 0; effect < WH_FIX_EFFECT_COUNT; effect++)
    add_effect(page, effect, ranked->blocked[effect]);
  wh_buffer_add(&page->buffer, "\n");
}

static void add_first_cause(page_t *page, const wh_ranked_cause_t *ranked) {
  wh_strings_t names = {0};
  for (size_t i = 0; i < WH_MIN(ranked->results.count, MOST_NAMES); i++)
    WH_PUSH(page->buffer.arena, names, ranked->results.items[i].name);
  add_row(page, ranked->results.count, ranked->cause, remark_on(page, ranked->known), names);
}

static void add_causes(page_t *page, const wh_summary_t *summary) {
  if (!summary->causes.count) return;
  add_heading(page, "Causes", summary->causes.count);
  for (size_t i = 0; i < WH_MIN(summary->causes.count, MOST_ROWS); i++)
    (summary->has_surveys ? add_surveyed_cause : add_first_cause)(page, &summary->causes.items[i]);
  add_rest(page, summary->causes.count);
  if (!summary->has_surveys)
    wh_buffer_format(&page->buffer,
                     "\nOnly each case's first failure is known. %s tells what a fix would free.\n",
                     quote(page, "--survey"));
}

// Where nothing at all is expected, the failures are already listed by cause.
static void add_surprises(page_t *page, const wh_summary_t *summary) {
  wh_arena_t *arena = page->buffer.arena;
  bool expects_failures = false;
  for (size_t i = 0; i < summary->results.count; i++)
    expects_failures |= summary->results.items[i].expected != NULL;
  wh_suite_results_t listed = {0};
  for (size_t i = 0; i < summary->unexpected.count; i++) {
    if (expects_failures || summary->unexpected.items[i].verdict->outcome != WH_CASE_FAILED)
      WH_PUSH(arena, listed, summary->unexpected.items[i]);
  }
  if (listed.count)
    add_heading(page, expects_failures ? "Not as expected" : "Undecided", listed.count);
  for (size_t i = 0; i < WH_MIN(listed.count, MOST_ROWS); i++) {
    const wh_suite_result_t *result = &listed.items[i];
    const wh_suite_verdict_t *verdict = result->verdict;
    bool is_told = verdict->outcome == WH_CASE_FAILED || wh_string_equal(verdict->class, "pass");
    const char *what = is_told
                           ? verdict->cause
                           : wh_string_format(arena, "%s: %s", verdict->class, verdict->message);
    what = wh_result_contrast(arena, result, what);
    wh_buffer_format(&page->buffer,
                     page->is_markdown ? "- %s<br>%s\n" : "        %s\n          %s\n",
                     quote(page, result->name), quote(page, what));
  }
  add_rest(page, listed.count);
}

static void add_slowdowns(page_t *page, wh_suite_results_t slow) {
  if (slow.count) add_heading(page, "Slowdowns", slow.count);
  for (size_t i = 0; i < WH_MIN(slow.count, MOST_ROWS); i++) {
    const wh_timing_t *timing = slow.items[i].verdict->speed.timing;
    wh_buffer_format(&page->buffer,
                     page->is_markdown ? "- %s<br>%s\n" : "        %s\n          %s\n",
                     quote(page, slow.items[i].name),
                     quote(page, wh_timing_describe(page->buffer.arena, timing)));
  }
  add_rest(page, slow.count);
}

static const char *print(page_t page, wh_summaries_t summaries) {
  for (size_t i = 0; i < summaries.count; i++) {
    if (i) wh_buffer_add(&page.buffer, "\n");
    add_headline(&page, &summaries.items[i]);
    add_slowdowns(&page, summaries.items[i].slow);
    add_changes(&page, summaries.items[i].changes);
    add_surprises(&page, &summaries.items[i]);
    add_causes(&page, &summaries.items[i]);
  }
  return wh_buffer_string(&page.buffer);
}

const char *wh_summaries_text(wh_arena_t *arena, wh_summaries_t summaries) {
  return print((page_t){{arena}, false}, summaries);
}

const char *wh_summaries_markdown(wh_arena_t *arena, wh_summaries_t summaries) {
  return print((page_t){{arena}, true}, summaries);
}
