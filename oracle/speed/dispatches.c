// oracle/speed/dispatches.c: reads dispatches from the compiler's IR, and adds up what each op has
// lost.
#include "oracle/speed/dispatches.h"

#include <stdlib.h>
#include <string.h>

#include "base/regex.h"
#include "ir/likeness.h"
#include "oracle/classify/culprit.h"

// A smaller share may be no more than the noise of sampling.
static const double LEAST_SHARE = 0.02;

// Releases have spelled a pipeline in three ways.
#define PIPELINE "translation_info<(?:pipeline = )?(?:#[\\w.]+<)?(\\w+)"
#define TILES "lowering_config<((?:[^<>]++|<(?1)>)*+)>"

static wh_dispatch_t *find(wh_dispatches_t dispatches, wh_text_t name) {
  for (wh_dispatch_t *each = dispatches.items; each < WH_END(dispatches); each++) {
    if (wh_text_equal(name, each->lowering.dispatch)) return each;
  }
  return NULL;
}

static void read_line(wh_arena_t *arena, const wh_module_t *module, wh_text_t line,
                      wh_dispatch_t *dispatch, bool *is_placed) {
  wh_lowering_t *lowering = &dispatch->lowering;
  wh_match_t match;
  if (wh_regex_find(wh_regex_of(PIPELINE), line, &match))
    lowering->pipeline = wh_message_clean(arena, match.groups[1]);
  // The root has the most levels of tiling.
  if (wh_regex_find(wh_regex_of(TILES), line, &match) &&
      (!lowering->tiles || match.groups[1].size > strlen(lowering->tiles)))
    lowering->tiles = wh_message_clean(arena, match.groups[1]);
  if (*is_placed || !wh_regex_find(wh_regex_of("\\bloc\\(.*?\":(\\d+):(\\d+)"), line, &match))
    return;
  *is_placed = true;
  wh_diagnostic_t place = {"", (unsigned)strtoul(match.groups[1].data, NULL, 10),
                           (unsigned)strtoul(match.groups[2].data, NULL, 10), lowering->dispatch};
  dispatch->culprit = wh_culprit_of_error(module, &(wh_log_t){0}, &place);
}

wh_dispatches_t wh_dispatches_read(wh_arena_t *arena, const wh_module_t *module, wh_text_t ir) {
  const wh_regex_t *opening = wh_regex_of(
      "\\A *(?:(hal\\.executable\\.export)|(?:func|util)\\.func) (?:\\w+ )?@\"?([\\w$.-]+)");
  wh_dispatches_t dispatches = {0};
  wh_dispatch_t *current = NULL;
  bool is_placed = false;
  for (wh_text_t line; wh_text_next_line(&ir, &line);) {
    wh_match_t match;
    if (wh_regex_find(opening, line, &match)) {
      is_placed = !match.groups[1].data;
      if (!is_placed)
        WH_PUSH(arena, dispatches, (wh_dispatch_t){{wh_string_copy(arena, match.groups[2])}});
      current = find(dispatches, match.groups[2]);
    }
    if (current) read_line(arena, module, line, current, &is_placed);
  }
  return dispatches;
}

typedef struct {
  wh_key_t outline;
  wh_loss_t loss;
  double longest[2];  // By side.
} group_t;

typedef WH_LIST(group_t) groups_t;

// The compiler makes one dispatch for ops that are alike, and gives it the place of any of them.
static group_t *group_of(wh_arena_t *arena, const wh_module_t *module, wh_culprit_t culprit,
                         groups_t *groups) {
  wh_key_t outline = wh_op_outline(module->ops.items[culprit.index]);
  for (group_t *group = groups->items; group < WH_END(*groups); group++) {
    if (wh_key_equal(group->outline, outline)) return group;
  }
  group_t group = {outline, {culprit}};
  for (size_t i = 0; i < module->ops.count; i++)
    group.loss.count += wh_key_equal(wh_op_outline(module->ops.items[i]), outline);
  WH_PUSH(arena, *groups, group);
  return &groups->items[groups->count - 1];
}

static double lost_seconds(const wh_loss_t *loss) {
  return loss->now.seconds - loss->before.seconds;
}

static int largest_first(const void *first, const void *second) {
  const wh_loss_t *a = first, *b = second;
  return (a->share < b->share) - (a->share > b->share);
}

// Gives the seconds that belong to an op.
static double add_side(wh_arena_t *arena, const wh_module_t *module, wh_dispatches_t dispatches,
                       bool is_before, groups_t *groups) {
  double total = 0;
  for (const wh_dispatch_t *each = dispatches.items; each < WH_END(dispatches); each++) {
    if (!each->culprit.kind) continue;
    group_t *group = group_of(arena, module, each->culprit, groups);
    wh_lowering_t *lowering = is_before ? &group->loss.before : &group->loss.now;
    double seconds = lowering->seconds + each->lowering.seconds;
    if (!lowering->dispatch || each->lowering.seconds > group->longest[is_before]) {
      *lowering = each->lowering;
      group->longest[is_before] = each->lowering.seconds;
    }
    lowering->seconds = seconds;
    total += each->lowering.seconds;
  }
  return total;
}

wh_losses_t wh_dispatches_compare(wh_arena_t *arena, const wh_module_t *module, wh_dispatches_t now,
                                  wh_dispatches_t before, wh_ratio_t ratio) {
  groups_t groups = {0};
  group_t outside = {0};
  outside.loss.now.seconds = ratio.seconds - add_side(arena, module, now, false, &groups);
  outside.loss.before.seconds =
      ratio.baseline_seconds - add_side(arena, module, before, true, &groups);
  WH_PUSH(arena, groups, outside);
  // What other ops have gained takes nothing from these shares.
  double total = 0;
  for (size_t i = 0; i < groups.count; i++) total += WH_MAX(lost_seconds(&groups.items[i].loss), 0);
  wh_losses_t losses = {0};
  for (size_t i = 0; i < groups.count && total > 0; i++) {
    wh_loss_t loss = groups.items[i].loss;
    loss.share = lost_seconds(&loss) / total;
    if (loss.share >= LEAST_SHARE) WH_PUSH(arena, losses, loss);
  }
  if (losses.count) qsort(losses.items, losses.count, sizeof *losses.items, largest_first);
  return losses;
}
