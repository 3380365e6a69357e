// cli/fuzz_report.c: prints what a campaign has tried and found.
#include "cli/fuzz_report.h"

#include <inttypes.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/report.h"

static json_t *totals_to_json(wh_arena_t *arena, const wh_campaign_t *campaign) {
  json_t *json = json_object();
  // A number this large would lose digits in most readers of JSON.
  wh_json_set_string(json, "seed", wh_string_format(arena, "%" PRIu64, campaign->seed));
  wh_json_set_string(json, "iree", campaign->compiler->toolchain->name);
  wh_json_set_string(json, "folder", campaign->folder);
  for (wh_total_t total = 0; total < WH_TOTAL_COUNT; total++)
    wh_json_set_count(json, wh_total_names[total], wh_ledger_total(campaign->ledger, total));
  return json;
}

static void print_json(wh_arena_t *arena, const wh_campaign_t *campaign, wh_found_t found) {
  json_t *json = totals_to_json(arena, campaign), *findings = json_array();
  for (size_t i = 0; i < found.count; i++) {
    json_t *copy = json_deep_copy(found.items[i]);
    wh_json_set_string(copy, "output", wh_campaign_path(arena, campaign, found.items[i], "output"));
    wh_json_set_string(copy, "issue", wh_campaign_path(arena, campaign, found.items[i], "issue"));
    json_array_append_new(findings, copy);
  }
  wh_json_set_count(json, "pending", wh_ledger_pending(arena, campaign->ledger).count);
  json_object_set_new(json, "findings", findings);
  wh_report_json(json);
}

static void print_finding(wh_arena_t *arena, const wh_campaign_t *campaign, const json_t *finding,
                          size_t number) {
  static const char *const rows[][2] = {{"pass", "pass"},
                                        {"device", "device"},
                                        {"first bad", "first_bad"},
                                        {"fixed in", "fixed_in"},
                                        {"known as", "known_bug"}};
  printf("\n%zu. %s\n", number, wh_json_get_string(arena, finding, "cause"));
  wh_report_row("programs", "%zu", wh_found_count(finding));
  for (size_t i = 0; i < WH_COUNT_OF(rows); i++) {
    const char *value = wh_json_get_string(arena, finding, rows[i][1]);
    if (value) wh_report_row(rows[i][0], "%s", value);
  }
  const char *issue = wh_campaign_path(arena, campaign, finding, "issue");
  wh_report_row("case", "%s/%s", campaign->folder, wh_json_get_string(arena, finding, "output"));
  if (issue) wh_report_row("issue", "%s", issue);
}

static void print_totals(const wh_campaign_t *campaign) {
  const wh_ledger_t *ledger = campaign->ledger;
  size_t invalid = wh_ledger_total(ledger, WH_TOTAL_INVALID),
         undefined = wh_ledger_total(ledger, WH_TOTAL_UNDEFINED);
  if (invalid + undefined)
    wh_report_row("left out", "%zu invalid and %zu undefined", invalid, undefined);
  wh_report_row("iree", "%s", campaign->compiler->toolchain->name);
  wh_report_row("seed", "%" PRIu64, campaign->seed);
}

static void print_headline(wh_arena_t *arena, const wh_ledger_t *ledger, int code) {
  wh_strings_t parts = {0};
  for (wh_found_kind_t kind = 0; kind < WH_FOUND_KIND_COUNT; kind++) {
    size_t count = wh_ledger_count_kind(ledger, kind);
    if (count)
      WH_PUSH(arena, parts,
              wh_string_format(arena, "%zu %s", count,
                               count == 1 ? wh_found_kinds[kind].one : wh_found_kinds[kind].many));
  }
  wh_report_headline(code, "%s",
                     parts.count           ? wh_strings_join(arena, parts, ", ")
                     : code == WH_EXIT_YES ? "no findings"
                                           : "cannot tell yet");
}

static void print_text(wh_arena_t *arena, const wh_campaign_t *campaign, wh_found_t found,
                       int code) {
  const wh_ledger_t *ledger = campaign->ledger;
  size_t pending = wh_ledger_pending(arena, ledger).count,
         lost = wh_ledger_total(ledger, WH_TOTAL_LOST);
  print_headline(arena, ledger, code);
  wh_report_row("programs", "%zu, of which %zu were compiled in full and %zu were run",
                wh_ledger_total(ledger, WH_TOTAL_PROGRAMS),
                wh_ledger_total(ledger, WH_TOTAL_COMPILED), wh_ledger_total(ledger, WH_TOTAL_RUN));
  if (pending)
    wh_report_row("waiting", "%zu failure%s, which the same command will examine", pending,
                  wh_plural(pending));
  if (lost)
    wh_report_row("lost", "%zu task%s, on which whittle itself failed", lost, wh_plural(lost));
  print_totals(campaign);
  size_t bugs = found.count - wh_ledger_count_kind(ledger, WH_FOUND_MISSING_LOWERING);
  for (size_t i = 0; i < bugs; i++) print_finding(arena, campaign, found.items[i], i + 1);
  if (bugs < found.count) printf("\nMissing lowerings\n");
  for (size_t i = bugs; i < found.count; i++)
    printf("  %s/%s  %s\n", campaign->folder, wh_json_get_string(arena, found.items[i], "output"),
           wh_json_get_string(arena, found.items[i], "cause"));
}

int wh_report_campaign(wh_arena_t *arena, const wh_campaign_t *campaign, bool wants_json) {
  const wh_ledger_t *ledger = campaign->ledger;
  wh_found_t found = wh_ledger_findings(arena, ledger);
  bool can_tell = wh_ledger_total(ledger, WH_TOTAL_COMPILED) &&
                  !wh_ledger_total(ledger, WH_TOTAL_LOST) &&
                  !wh_ledger_pending(arena, ledger).count;
  int code = found.count ? WH_EXIT_NO : can_tell ? WH_EXIT_YES : WH_EXIT_CANNOT_TELL;
  wh_console_clear();
  if (wants_json) {
    print_json(arena, campaign, found);
  } else {
    print_text(arena, campaign, found, code);
  }
  return code;
}

void wh_report_export(wh_arena_t *arena, const wh_campaign_t *campaign, size_t count,
                      bool wants_json) {
  if (wants_json) {
    wh_report_json(totals_to_json(arena, campaign));
    return;
  }
  wh_report_headline(WH_EXIT_YES, "wrote %zu program%s to %s", count, wh_plural(count),
                     campaign->folder);
  print_totals(campaign);
}
