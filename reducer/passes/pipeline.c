// reducer/passes/pipeline.c: removes passes, and their options, from a textual pass pipeline.
#include <string.h>

#include "ir/text/scan.h"
#include "reducer/passes/table.h"
#include "runners/toolchain/flags.h"

// `pass{a=1 b=2}`, with the options that are not taken.
static const char *edit_options(wh_arena_t *arena, const char *pass, wh_choices_t *choices) {
  const char *opening = strchr(pass, '{');
  if (!opening || !wh_string_ends_with(pass, "}")) return pass;
  const char *end = pass + strlen(pass) - 1;
  wh_strings_t kept = {0};
  for (const char *at = opening + 1; (at += strspn(at, " ")) < end;) {
    const char *stop = wh_scan_until(at, end, " ");
    if (!stop || stop == at) stop = end;
    if (!wh_choices_take(choices))
      WH_PUSH(arena, kept, wh_string_copy(arena, wh_text_between(at, stop)));
    at = stop;
  }
  const char *name = wh_string_copy(arena, wh_text_between(pass, opening));
  return kept.count ? wh_string_format(arena, "%s{%s}", name, wh_strings_join(arena, kept, " "))
                    : name;
}

// `anchor(a, b(c), d{option})`, or one pass. Empty if nothing is left of it.
static const char *edit_element(wh_arena_t *arena, const char *element, wh_choices_t *choices) {
  const char *opening = element + strcspn(element, "({");
  if (*opening != '(') {
    bool is_taken = wh_choices_take(choices);
    const char *pass = edit_options(arena, element, choices);
    return is_taken ? "" : pass;
  }
  wh_strings_t items = wh_scan_items(arena, opening);
  wh_strings_t kept = {0};
  for (size_t i = 0; i < items.count; i++) {
    const char *item = edit_element(arena, items.items[i], choices);
    if (*item) WH_PUSH(arena, kept, item);
  }
  if (kept.count == 0) return "";
  return wh_string_format(arena, "%.*s(%s)", (int)(opening - element), element,
                          wh_strings_join(arena, kept, ","));
}

void wh_pass_pipeline(wh_candidate_t *candidate, wh_choices_t *choices) {
  wh_arena_t *arena = candidate->arena;
  wh_strings_t flags = {0};
  for (size_t i = 0; i < candidate->flags.count; i++) {
    const char *flag = candidate->flags.items[i];
    const char *pipeline = wh_flag_value(flag);
    if (*pipeline && wh_string_ends_with(wh_flag_name(flag), "pass-pipeline")) {
      // The brackets make one element of a pipeline that has no anchor.
      const char *edited = edit_element(arena, wh_string_format(arena, "(%s)", pipeline), choices);
      if (!*edited) continue;
      flag = wh_string_format(arena, "%.*s%.*s", (int)(pipeline - flag), flag,
                              (int)strlen(edited) - 2, edited + 1);
    }
    WH_PUSH(arena, flags, flag);
  }
  candidate->flags = flags;
}
