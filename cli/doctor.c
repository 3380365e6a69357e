// cli/doctor.c: `whittle doctor`.
#include "cli/checkup.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/report.h"

static const struct {
  const char *name;
  wh_style_t style;
} healths[] = {[WH_HEALTH_OK] = {"ok", WH_STYLE_GOOD},
               [WH_HEALTH_MISSING] = {"missing", WH_STYLE_DOUBTFUL},
               [WH_HEALTH_BROKEN] = {"broken", WH_STYLE_BAD}};

static void print_json(wh_checkup_t checkup, bool works) {
  json_t *checks = json_array();
  for (const wh_checkup_item_t *item = checkup.items; item < WH_END(checkup); item++) {
    json_array_append_new(
        checks,
        json_pack("{s:s, s:s, s:o, s:o}", "name", item->name, "status", healths[item->health].name,
                  "detail", wh_json_string(item->detail), "cure", wh_json_string(item->cure)));
  }
  wh_report_json(
      json_pack("{s:s, s:b, s:o}", "version", WH_VERSION, "works", works, "checks", checks));
}

static void print_text(wh_checkup_t checkup, int code) {
  wh_report_headline(code, "whittle " WH_VERSION " %s",
                     code == WH_EXIT_YES ? "can work here" : "cannot work here yet");
  for (const wh_checkup_item_t *item = checkup.items; item < WH_END(checkup); item++) {
    wh_report_label(item->name);
    wh_console_style(stdout, healths[item->health].style);
    printf("%-9s", healths[item->health].name);
    wh_console_style(stdout, WH_STYLE_PLAIN);
    puts(item->detail);
    if (item->cure) wh_report_row("", "%-9s%s", "cure", item->cure);
  }
}

wh_status_t wh_command_doctor(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                              wh_error_t *err) {
  if (options->operands.count)
    return wh_error_set(err, WH_INVALID, "'doctor' takes no file; for a toolchain, say --iree %s",
                        options->operands.items[0]);
  wh_checkup_t checkup;
  WH_TRY(wh_checkup_make(arena, options->iree, &checkup, err));
  *out_code = WH_EXIT_YES;
  for (size_t i = 0; i < checkup.count; i++) {
    if (checkup.items[i].health == WH_HEALTH_BROKEN) *out_code = WH_EXIT_NO;
  }
  if (options->wants_json)
    print_json(checkup, *out_code == WH_EXIT_YES);
  else
    print_text(checkup, *out_code);
  return WH_OK;
}
