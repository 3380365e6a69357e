// fuzz/campaign.c: runs rounds. Forks of whittle do the work, and only the parent keeps the ledger.
#include "fuzz/campaign.h"

#include <math.h>

#include "base/clock.h"
#include "base/encoding.h"
#include "base/event.h"
#include "base/janitor.h"
#include "fuzz/examine.h"
#include "fuzz/hunt.h"
#include "oracle/flag_check.h"
#include "runners/toolchain/targets.h"
#include "suite/run/fork_pool.h"

enum { BATCHES_FOR_FOUR_JOBS = 8 };
// A task that is under way at the deadline gets this long to end by itself.
static const double GRACE_SECONDS = 10;
// Each compile has a limit of its own. This one is for whittle itself.
static const double TIMEOUTS_FOR_A_TASK = 60;
static const double SECONDS_FOR_A_SIGNAL = 0.5;

typedef struct {
  const wh_campaign_t *campaign;
  size_t first_batch;
  json_t *reports;        // By task.
  const char *last_loss;  // Interned. May be NULL.
  wh_strings_t keys;      // Of the suspects to examine.
} round_t;

wh_status_t wh_campaign_subject(wh_arena_t *arena, const wh_campaign_t *campaign, const char *text,
                                wh_strings_t flags, wh_running_t running, wh_subject_t *out_subject,
                                wh_error_t *err) {
  const char *path = NULL;
  wh_case_t *source = WH_NEW(arena, wh_case_t, 1);
  WH_TRY(wh_scratch_file(arena, "program.mlir", wh_text_of(text), &path, err));
  // A campaign's folder may be someone else's, so even its own programs go through the gate.
  WH_TRY(wh_case_open(arena, path, (wh_case_choice_t){.is_trusted = campaign->is_trusted}, source,
                      err));
  wh_overrides_t overrides = campaign->overrides;
  overrides.flags = flags;
  overrides.running = running;
  WH_TRY(wh_subject_resolve(arena, source, &overrides, out_subject, err));
  wh_subject_put_on(arena, campaign->compiler, out_subject);
  return WH_OK;
}

const char *wh_campaign_path(wh_arena_t *arena, const wh_campaign_t *campaign,
                             const json_t *finding, const char *key) {
  const char *name = wh_json_get_string(arena, finding, key);
  return name ? wh_path_join(arena, campaign->folder, name) : NULL;
}

bool wh_campaign_is_over(const wh_campaign_t *campaign) {
  return wh_clock_now() >= campaign->deadline;
}

static wh_status_t check_target(wh_arena_t *arena, const wh_campaign_t *campaign,
                                const char *target, wh_error_t *err) {
  wh_strings_t flags;
  wh_subject_t subject;
  const char *compiled = NULL;
  WH_TRY(wh_target_flags(arena, target, campaign->overrides.flags, &flags, err));
  WH_TRY(wh_campaign_subject(arena, campaign, "module {}\n", flags, WH_RUN_NEVER, &subject, err));
  WH_TRY(wh_trivial_module_compile(arena, &subject, &compiled, err));
  if (compiled) return WH_OK;
  return wh_error_set(err, WH_UNAVAILABLE, "IREE %s compiles not even a trivial module with %s",
                      campaign->compiler->toolchain->name,
                      wh_strings_join(arena, subject.flags, " "));
}

wh_status_t wh_campaign_check(const wh_campaign_t *campaign, wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  wh_status_t status = WH_OK;
  for (size_t i = 0; status == WH_OK && i < campaign->targets.count; i++)
    status = check_target(arena, campaign, campaign->targets.items[i], err);
  wh_arena_destroy(arena);
  return status;
}

static void show_progress(const round_t *round, const char *doing) {
  const wh_ledger_t *ledger = round->campaign->ledger;
  size_t found = wh_ledger_count_findings(ledger),
         missing = wh_ledger_count_kind(ledger, WH_FOUND_MISSING_LOWERING);
  wh_event_tally("%zu programs, %zu bugs, %zu missing lowerings, %.0f s left: %s",
                 wh_ledger_total(ledger, WH_TOTAL_PROGRAMS), found - missing, missing,
                 fmax(round->campaign->deadline - wh_clock_now(), 0), doing);
}

static double seconds_for(void *context, size_t task) {
  (void)task;
  const wh_campaign_t *campaign = ((const round_t *)context)->campaign;
  double left = fmax(campaign->deadline - wh_clock_now(), 0) + GRACE_SECONDS;
  return campaign->bisects ? left
                           : fmin(left, TIMEOUTS_FOR_A_TASK * campaign->overrides.limits.seconds);
}

// A signal to all of a job's processes may reach a child first, and says nothing of its task.
static wh_status_t note_loss(wh_arena_t *arena, round_t *round, const char *what, const char *loss,
                             wh_error_t *err) {
  WH_TRY(wh_job_wait_any(NULL, 0, wh_clock_now() + SECONDS_FOR_A_SIGNAL, &(size_t){0}, err));
  if (wh_campaign_is_over(round->campaign)) return WH_OK;
  round->last_loss = wh_intern_string(wh_string_printable(arena, wh_text_of(loss)));
  wh_event_note("lost %s: %s", what, round->last_loss);
  wh_ledger_add_total(round->campaign->ledger, WH_TOTAL_LOST, 1);
  return WH_OK;
}

static wh_status_t hunt(wh_arena_t *arena, void *context, size_t task, json_t **out_answer,
                        wh_error_t *err) {
  const round_t *round = context;
  return wh_hunt(arena, round->campaign, round->first_batch + task, out_answer, err);
}

static wh_status_t take_report(wh_arena_t *arena, void *context, size_t task, const json_t *answer,
                               const char *loss, wh_error_t *err) {
  round_t *round = context;
  show_progress(round, "trying programs");
  if (loss)
    return note_loss(arena, round, wh_string_format(arena, "batch %zu", round->first_batch + task),
                     loss, err);
  json_array_set(round->reports, task, (json_t *)answer);
  return WH_OK;
}

static wh_status_t run_pool(round_t *round, wh_fork_pool_t pool, wh_error_t *err) {
  pool.size = round->campaign->jobs;
  pool.context = round;
  pool.seconds_for = seconds_for;
  return wh_fork_pool_run(&pool, err);
}

// The reports count in the order of their batches, whichever came first.
static wh_status_t try_batches(wh_arena_t *arena, round_t *round, size_t count, wh_error_t *err) {
  wh_ledger_t *ledger = round->campaign->ledger;
  round->reports = wh_json_keep(arena, json_array());
  for (size_t i = 0; i < count; i++) json_array_append_new(round->reports, json_null());
  show_progress(round, "trying programs");
  WH_TRY(run_pool(round, (wh_fork_pool_t){.task_count = count, .work = hunt, .take = take_report},
                  err));
  for (size_t i = 0; i < count; i++)
    wh_ledger_add_report(ledger, json_array_get(round->reports, i));
  wh_ledger_add_total(ledger, WH_TOTAL_BATCHES, count);
  return wh_ledger_save(ledger, err);
}

static wh_status_t examine(wh_arena_t *arena, void *context, size_t task, json_t **out_answer,
                           wh_error_t *err) {
  const round_t *round = context;
  if (!wh_campaign_is_over(round->campaign))
    return wh_examine(arena, round->campaign, round->keys.items[task], out_answer, err);
  *out_answer = json_object();
  return WH_OK;
}

static wh_status_t take_finding(wh_arena_t *arena, void *context, size_t task, const json_t *answer,
                                const char *loss, wh_error_t *err) {
  round_t *round = context;
  const wh_campaign_t *campaign = round->campaign;
  const char *key = round->keys.items[task];
  if (loss) WH_TRY(note_loss(arena, round, "a failure", loss, err));
  // What the deadline has cut off waits for the next run.
  bool is_cut_off = !json_object_size(answer) && wh_campaign_is_over(campaign);
  wh_suspect_t suspect = wh_ledger_suspect(arena, campaign->ledger, key);
  const json_t *finding = is_cut_off ? NULL : wh_ledger_settle(campaign->ledger, key, answer);
  if (!finding) wh_examination_discard(arena, campaign, &suspect);
  if (is_cut_off) return WH_OK;
  if (finding && wh_found_kind(finding) != WH_FOUND_MISSING_LOWERING)
    wh_event_note("found %s", wh_json_get_string(arena, finding, "cause"));
  show_progress(round,
                wh_string_format(arena, "%zu failures to examine", round->keys.count - task - 1));
  return wh_ledger_save(campaign->ledger, err);
}

static wh_status_t examine_suspects(wh_arena_t *arena, round_t *round, wh_error_t *err) {
  round->keys = wh_ledger_pending(arena, round->campaign->ledger);
  return run_pool(
      round,
      (wh_fork_pool_t){.task_count = round->keys.count, .work = examine, .take = take_finding},
      err);
}

// Gives how many batches it has tried.
static wh_status_t run_round(wh_arena_t *arena, round_t *round, size_t *out_count,
                             wh_error_t *err) {
  const wh_campaign_t *campaign = round->campaign;
  *out_count = 0;
  WH_TRY(examine_suspects(arena, round, err));
  round->first_batch = wh_ledger_total(campaign->ledger, WH_TOTAL_BATCHES);
  if (wh_campaign_is_over(campaign) ||
      (campaign->batches && round->first_batch >= campaign->batches))
    return WH_OK;
  *out_count = BATCHES_FOR_FOUR_JOBS * ((campaign->jobs + 3) / 4);
  if (campaign->batches) *out_count = WH_MIN(*out_count, campaign->batches - round->first_batch);
  return try_batches(arena, round, *out_count, err);
}

wh_status_t wh_campaign_run(const wh_campaign_t *campaign, wh_error_t *err) {
  for (size_t count = 1, fruitless = 0; count;) {
    size_t programs = wh_ledger_total(campaign->ledger, WH_TOTAL_PROGRAMS);
    wh_arena_t *arena = wh_arena_create();
    round_t round = {campaign};
    wh_status_t status = run_round(arena, &round, &count, err);
    wh_arena_destroy(arena);
    WH_TRY(status);
    fruitless =
        wh_ledger_total(campaign->ledger, WH_TOTAL_PROGRAMS) > programs ? 0 : fruitless + count;
    if (fruitless >= WH_MOST_FRUITLESS_BATCHES && !wh_campaign_is_over(campaign))
      return wh_error_set(err, WH_UNAVAILABLE, "the last %zu batches gave no program to try%s%s",
                          fruitless, round.last_loss ? ": " : "",
                          round.last_loss ? round.last_loss : "");
  }
  wh_event_done();
  return WH_OK;
}
