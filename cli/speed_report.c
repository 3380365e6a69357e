// cli/speed_report.c: the rows that say how a module was timed, and where it loses time.
#include "cli/report.h"

enum { MOST_LOSSES = 5, LONGEST_TILES = 160 };

static void print_change(wh_arena_t *arena, const char *what, const char *now, const char *before) {
  if (wh_string_equal(now, before)) return;
  wh_report_row("", "      %-10s%s", what,
                wh_string_shorten(arena, wh_text_of(now ? now : "none"), LONGEST_TILES));
  wh_report_row("", "      %-10s%s", "  was",
                wh_string_shorten(arena, wh_text_of(before ? before : "none"), LONGEST_TILES));
}

static const char *describe_ops(wh_arena_t *arena, const wh_loss_t *loss) {
  if (!loss->culprit.kind) return "outside the ops' own dispatches";
  const char *place = loss->origin ? wh_string_format(arena, " (%s)", loss->origin)
                      : loss->culprit.line
                          ? wh_string_format(arena, " on line %u", loss->culprit.line)
                          : "";
  return wh_string_format(
      arena, "in %s%s%s", loss->culprit.kind, place,
      loss->count > 1 ? wh_string_format(arena, " and %zu like it", loss->count - 1) : "");
}

void wh_report_losses(wh_arena_t *arena, wh_losses_t losses) {
  for (size_t i = 0; i < WH_MIN(losses.count, MOST_LOSSES); i++) {
    const wh_loss_t *loss = &losses.items[i];
    wh_report_row(i ? "" : "lost", "%3.0f%%  %s: %s against %s", 100 * loss->share,
                  describe_ops(arena, loss), wh_seconds_spell(arena, loss->now.seconds),
                  wh_seconds_spell(arena, loss->before.seconds));
    if (!loss->now.dispatch) continue;
    wh_report_row("", "      %-10s%s", "dispatch", loss->now.dispatch);
    // The others most often have the same story.
    if (i) continue;
    print_change(arena, "pipeline", loss->now.pipeline, loss->before.pipeline);
    print_change(arena, "tiles", loss->now.tiles, loss->before.tiles);
    if (wh_string_equal(loss->now.pipeline, loss->before.pipeline) &&
        wh_string_equal(loss->now.tiles, loss->before.tiles))
      wh_report_row("", "      its pipeline and its tile sizes are as they were");
  }
  if (losses.count > MOST_LOSSES)
    wh_report_row("", "and %zu more, which --json lists", losses.count - MOST_LOSSES);
}

void wh_report_timing(wh_arena_t *arena, const wh_timing_t *timing) {
  if (!timing) return;
  wh_report_losses(arena, timing->losses);
  wh_report_row("timing", "%s time, %zu rounds; slow from %g times",
                timing->is_cpu_time ? "CPU" : "wall", timing->ratio.rounds, timing->threshold);
}
