// cli/suite.c: `whittle suite`, which picks one of its verbs.
#include "cli/suite.h"

typedef struct {
  const char *name;
  wh_status_t (*run)(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                     wh_error_t *err);
} verb_t;

static const verb_t verbs[] = {
    {"run", wh_command_suite_run},       {"changes", wh_command_suite_changes},
    {"runs", wh_command_suite_runs},     {"merge", wh_command_suite_merge},
    {"report", wh_command_suite_report}, {0},
};

wh_status_t wh_command_suite(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                             wh_error_t *err) {
  wh_strings_t names = {0};
  for (const verb_t *verb = verbs; verb->name; verb++) {
    WH_PUSH(arena, names, verb->name);
    if (!options->operands.count || !wh_string_equal(options->operands.items[0], verb->name))
      continue;
    wh_options_t rest = *options;
    rest.operands = wh_strings_without(arena, options->operands, 0);
    if (!rest.database) rest.database = WH_DEFAULT_DB;
    return verb->run(arena, &rest, out_code, err);
  }
  return wh_error_set(err, WH_INVALID, "after 'suite' comes one of %s",
                      wh_strings_join(arena, names, ", "));
}
