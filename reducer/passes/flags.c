// reducer/passes/flags.c: removes flags. What to compile for always stays.
#include "runners/toolchain/flags.h"

#include "reducer/passes/table.h"

void wh_pass_flags(wh_candidate_t *candidate, wh_choices_t *choices) {
  wh_strings_t kept = {0};
  for (size_t i = 0; i < candidate->flags.count; i++) {
    const char *flag = candidate->flags.items[i];
    if (wh_flag_is_target(flag) || !wh_choices_take(choices)) WH_PUSH(candidate->arena, kept, flag);
  }
  candidate->flags = kept;
}
