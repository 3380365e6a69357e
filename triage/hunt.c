// triage/hunt.c: hunts for a reported failure. It tries everything on the nearest releases, and
// then the likeliest on the others.
#include "triage/hunt.h"

#include <stdlib.h>
#include <string.h>

#include "runners/toolchain/releases.h"

enum { MOST_ATTEMPTS = 200, MOST_MODULES = 6, MOST_OF_OTHER_KINDS = 2 };

static wh_status_t pair_up(wh_hunt_t *hunt, wh_listing_kind_t kind, wh_pairings_t *pairings,
                           wh_error_t *err) {
  wh_arena_t *arena = hunt->bench->arena;
  wh_listings_t listings = hunt->report->listings;
  bool has_clue = hunt->release_order.named.count || hunt->report->thread->date;
  size_t room = kind == WH_LISTING_MODULE ? MOST_MODULES : MOST_OF_OTHER_KINDS;
  for (size_t i = 0; i < listings.count && room; i++) {
    if (listings.items[i].kind != kind) continue;
    wh_variants_t variants = {0};
    (kind <= WH_LISTING_DUMP ? wh_variants_repair : wh_variants_rebuild)(arena, &listings.items[i],
                                                                         &variants);
    room -= variants.count > 0;
    for (size_t v = 0; v < variants.count; v++) {
      if (variants.items[v]->is_long_shot && !has_clue) continue;
      WH_TRY(wh_admit(&hunt->admission, variants.items[v], err));
      if (!variants.items[v]->path) continue;
      wh_invocations_t invocations =
          wh_invocations_plan(arena, hunt->report, &hunt->help, variants.items[v]->text);
      for (size_t c = 0; c < invocations.count; c++)
        WH_PUSH(arena, *pairings, (wh_pairing_t){variants.items[v], &invocations.items[c]});
    }
  }
  return WH_OK;
}

static bool has_read(const wh_hunt_t *hunt, wh_listing_kind_t kind) {
  for (size_t i = 0; i < hunt->attempts.count; i++) {
    const wh_attempt_t *attempt = hunt->attempts.items[i];
    if (attempt->variant->listing->kind == kind && !attempt->finding->is_unreadable) return true;
  }
  return false;
}

// Spares a compile whose answer the earlier ones on that release give.
static bool is_needless(const wh_hunt_t *hunt, wh_pairing_t pairing, const char *release) {
  for (size_t i = 0; i < hunt->attempts.count; i++) {
    const wh_attempt_t *earlier = hunt->attempts.items[i];
    if (!wh_string_equal(earlier->compile.release, release) ||
        earlier->variant->listing != pairing.variant->listing)
      continue;
    bool was_read = !earlier->finding->is_unreadable;
    // Where the report's own tool does not fail, the compiler may still give its error.
    bool leaves_no_doubt =
        earlier->finding->class != WH_CLASS_REJECTED && !hunt->report->symptom.errors.count;
    bool fails_on_any_target = earlier->variant == pairing.variant &&
                               wh_string_equal(earlier->compile.verdict.phase, "input");
    if ((earlier->variant->original == pairing.variant->original && !was_read) ||
        (pairing.variant->is_fallback && !earlier->variant->is_fallback && was_read) ||
        (pairing.invocation->is_fallback && !earlier->invocation->is_fallback && leaves_no_doubt) ||
        (pairing.invocation->is_second_guess && fails_on_any_target))
      return true;
  }
  return false;
}

// A target with no device is compiled once, and then the CPU stands in for it.
static bool suits_devices(const wh_hunt_t *hunt, wh_pairing_t pairing) {
  bool lacks_device = false;
  for (size_t i = 0; i < hunt->attempts.count; i++) {
    const wh_attempt_t *earlier = hunt->attempts.items[i];
    if (earlier->finding->class != WH_CLASS_NO_DEVICE) continue;
    if (earlier->invocation == pairing.invocation) return false;
    lacks_device = true;
  }
  return lacks_device || !pairing.invocation->is_stand_in;
}

static bool is_worthwhile(const wh_hunt_t *hunt, wh_pairing_t pairing, const char *release) {
  const wh_listing_t *listing = pairing.variant->listing;
  const wh_symptom_t *symptom = &hunt->report->symptom;
  // With nothing quoted, a later module may still turn out to be the first one's equal.
  if (hunt->found &&
      (hunt->found->match > WH_MATCH_UNQUOTED || hunt->found->variant->listing == listing))
    return false;
  // Only a quoted message or stack can vouch for a target that the report does not name.
  if (pairing.invocation->is_long_shot && !wh_symptom_is_compilers(symptom)) return false;
  // The source line has the operands' names, which the compiler's own print of the op has lost.
  if (listing->kind == WH_LISTING_CURRENT_OP && has_read(hunt, WH_LISTING_BLAMED_OP)) return false;
  return !is_needless(hunt, pairing, release) && suits_devices(hunt, pairing);
}

// With a date, those are the releases of the year before the report.
static bool may_have_been_used(const wh_hunt_t *hunt, const char *release) {
  const char *date = hunt->report->thread->date;
  const wh_release_t *row = wh_release_find(release);
  if (!date || !row) return !date;
  const char *year_before =
      wh_string_format(hunt->bench->arena, "%ld%s", strtol(date, NULL, 10) - 1, strchr(date, '-'));
  return strcmp(row->date, date) <= 0 && strcmp(row->date, year_before) >= 0;
}

// A crash or a wrong result is a bug on any release, but an old one refuses much that is none.
bool wh_hunt_is_plausible(const wh_hunt_t *hunt, const wh_attempt_t *attempt) {
  const wh_finding_t *finding = attempt->finding;
  const char *release = attempt->compile.release;
  return wh_strings_contain(hunt->release_order.near, release) ||
         (may_have_been_used(hunt, release) && !finding->is_hang &&
          (finding->class == WH_CLASS_CRASH || wh_class_needs_run(finding->class)));
}

// Where the report quotes little, only its own module and command can vouch for a failure.
static bool can_vouch(const wh_hunt_t *hunt, const wh_attempt_t *attempt) {
  if (attempt->match >= WH_MATCH_PLACE) return true;
  const wh_invocation_t *invocation = attempt->invocation;
  if (!wh_hunt_is_plausible(hunt, attempt) || invocation->is_long_shot ||
      (hunt->report->commands.count && !invocation->is_reported))
    return false;
  if (attempt->match == WH_MATCH_KIND && !hunt->report->symptom.has_only_wrappers)
    return !attempt->variant->is_guess;
  return wh_attempt_blames_module(attempt) &&
         (invocation->is_reported || wh_class_needs_run(attempt->finding->class));
}

static wh_status_t make(wh_hunt_t *hunt, wh_attempt_t *attempt, bool wants_run, wh_error_t *err) {
  wants_run &= wh_invocation_is_whole(attempt->invocation);
  for (size_t i = 0; wants_run && i < hunt->attempts.count && !attempt->run; i++) {
    if (hunt->attempts.items[i]->variant == attempt->variant)
      attempt->run = hunt->attempts.items[i]->run;
  }
  if (wants_run && !attempt->run)
    WH_TRY(wh_attempt_plan_run(hunt->bench, hunt->report, attempt, err));
  return wh_attempt_make(hunt->bench, &hunt->report->symptom, attempt, err);
}

// If the release cannot read the module, gives the attempt with what can be mended of it.
static wh_status_t make_readable(wh_hunt_t *hunt, wh_pairing_t pairing, const char *release,
                                 wh_attempt_t **out_attempt, wh_error_t *err) {
  wh_arena_t *arena = hunt->bench->arena;
  const wh_symptom_t *symptom = &hunt->report->symptom;
  bool wants_run = !wh_symptom_is_compilers(symptom);
  wh_attempt_t *attempt = *out_attempt =
      wh_attempt_create(arena, pairing.variant, pairing.invocation, release);
  WH_TRY(make(hunt, attempt, wants_run, err));
  if (!attempt->finding || !attempt->finding->is_unreadable ||
      wh_symptom_is_refusal(arena, symptom, attempt->finding))
    return WH_OK;
  const wh_variant_t *mended = NULL;
  WH_TRY(wh_admit_mended(&hunt->admission, pairing.variant, &attempt->compile, &mended, err));
  if (!mended) return WH_OK;
  *out_attempt = wh_attempt_create(arena, mended, pairing.invocation, release);
  return make(hunt, *out_attempt, wants_run, err);
}

static wh_status_t attempt_one(wh_hunt_t *hunt, wh_pairing_t pairing, const char *release,
                               wh_error_t *err) {
  if (!is_worthwhile(hunt, pairing, release)) return WH_OK;
  hunt->was_cut_short = hunt->attempts.count >= MOST_ATTEMPTS;
  if (hunt->was_cut_short) return WH_OK;
  wh_attempt_t *attempt = NULL;
  WH_TRY(make_readable(hunt, pairing, release, &attempt, err));
  if (!attempt->finding) return WH_OK;
  WH_PUSH(hunt->bench->arena, hunt->attempts, attempt);
  if (attempt->match && !can_vouch(hunt, attempt)) attempt->match = WH_MATCH_NONE;
  if (!attempt->match || (hunt->found && hunt->found->match >= attempt->match)) return WH_OK;
  bool is_doubtful = false;
  WH_TRY(wh_attempt_doubts_guess(hunt->bench, attempt, &is_doubtful, err));
  if (!is_doubtful) hunt->found = attempt;
  if (is_doubtful && !hunt->doubtful) hunt->doubtful = attempt;
  return WH_OK;
}

// A dumped dispatch can be compiled as it is, but must become a function to be run.
static wh_status_t attempt_lifted(wh_hunt_t *hunt, wh_pairing_t pairing, const char *release,
                                  wh_error_t *err) {
  wh_arena_t *arena = hunt->bench->arena;
  if (hunt->found || wh_symptom_is_compilers(&hunt->report->symptom) ||
      pairing.invocation->uses_opt || pairing.invocation->is_second_guess ||
      !wh_text_find(pairing.variant->text, "hal.executable.variant"))
    return WH_OK;
  wh_compile_t compile =
      wh_attempt_create(arena, pairing.variant, pairing.invocation, release)->compile;
  wh_invocation_t *whole = wh_arena_copy(arena, pairing.invocation, 1, sizeof *whole);
  const wh_variant_t *lifted = NULL;
  WH_TRY(wh_admit_lifted(&hunt->admission, pairing.variant, compile, &lifted, &whole->flags, err));
  return lifted ? attempt_one(hunt, (wh_pairing_t){lifted, whole}, release, err) : WH_OK;
}

static wh_status_t search_near(wh_hunt_t *hunt, wh_pairings_t pairings, wh_error_t *err) {
  wh_strings_t near = hunt->release_order.near;
  for (size_t i = 0; i < pairings.count; i++) {
    for (size_t r = 0; r < near.count; r++) {
      WH_TRY(attempt_one(hunt, pairings.items[i], near.items[r], err));
      WH_TRY(attempt_lifted(hunt, pairings.items[i], near.items[r], err));
    }
  }
  return WH_OK;
}

// A later post's command is mostly a workaround, so it is not taken through the releases.
static bool is_likely(const wh_hunt_t *hunt, wh_pairing_t pairing) {
  const wh_invocation_t *invocation = pairing.invocation;
  if (pairing.variant->is_long_shot || invocation->is_long_shot ||
      (hunt->doubtful && hunt->doubtful->variant->listing == pairing.variant->listing))
    return false;
  if (invocation->is_fallback)
    return hunt->report->symptom.errors.count && !invocation->is_second_guess;
  return invocation->is_reported || !hunt->report->commands.count;
}

static wh_status_t search_far(wh_hunt_t *hunt, wh_pairings_t pairings, wh_error_t *err) {
  const wh_symptom_t *symptom = &hunt->report->symptom;
  if (!pairings.count) return WH_OK;
  wh_listing_kind_t kind = pairings.items[0].variant->listing->kind;
  wh_strings_t far = hunt->release_order.far;
  for (size_t r = 0; r < far.count && !hunt->found; r++) {
    // Where no failure could count, it is enough that one release reads the IR.
    bool is_aimless =
        wh_symptom_is_empty(symptom) &&
        (symptom->is_timed || kind != WH_LISTING_MODULE || !may_have_been_used(hunt, far.items[r]));
    if (is_aimless && has_read(hunt, kind)) continue;
    for (size_t i = 0; i < pairings.count; i++) {
      if (is_likely(hunt, pairings.items[i]))
        WH_TRY(attempt_one(hunt, pairings.items[i], far.items[r], err));
    }
  }
  return WH_OK;
}

// The search for a compiler's error only compiles, but a module that has none may still be wrong.
static wh_status_t run_what_compiled(wh_hunt_t *hunt, wh_error_t *err) {
  const wh_listing_t *listing = NULL;
  for (size_t i = 0; i < hunt->attempts.count; i++) {
    const wh_attempt_t *earlier = hunt->attempts.items[i];
    if (!wh_compile_passes(&earlier->compile) || earlier->variant->listing == listing ||
        !wh_invocation_is_whole(earlier->invocation) || earlier->variant->is_guess ||
        !wh_strings_contain(hunt->release_order.near, earlier->compile.release))
      continue;
    listing = earlier->variant->listing;
    wh_attempt_t *attempt = wh_attempt_create(hunt->bench->arena, earlier->variant,
                                              earlier->invocation, earlier->compile.release);
    WH_TRY(wh_attempt_plan_run(hunt->bench, hunt->report, attempt, err));
    if (attempt->run) WH_TRY(wh_attempt_make(hunt->bench, &hunt->report->symptom, attempt, err));
    if (attempt->finding && !wh_class_cannot_tell(attempt->finding->class))
      hunt->attempts.items[i] = attempt;
  }
  return WH_OK;
}

static wh_status_t ask_help(wh_hunt_t *hunt, wh_error_t *err) {
  wh_pasted_commands_t commands = hunt->report->commands;
  bool was_asked[2] = {false, false};
  for (size_t i = 0; i < commands.count; i++) {
    bool uses_opt = wh_command_uses_opt(&commands.items[i]);
    if (was_asked[uses_opt]) continue;
    was_asked[uses_opt] = true;
    WH_TRY(wh_bench_ask_help(hunt->bench, hunt->release_order.near.items[0],
                             uses_opt ? WH_OPT_NAME : WH_COMPILER_NAME,
                             uses_opt ? &hunt->help.opt : &hunt->help.compiler, err));
  }
  return WH_OK;
}

wh_status_t wh_hunt_start(wh_hunt_t *hunt, wh_error_t *err) {
  if (!hunt->report->listings.count) return WH_OK;
  wh_arena_t *arena = hunt->bench->arena;
  WH_TRY(wh_release_order_plan(hunt->bench, hunt->report, &hunt->release_order, err));
  hunt->admission = (wh_admission_t){hunt->bench, wh_strings_copy(arena, hunt->release_order.near)};
  wh_strings_extend(arena, &hunt->admission.releases, hunt->release_order.far);
  WH_TRY(ask_help(hunt, err));
  WH_TRY(pair_up(hunt, WH_LISTING_MODULE, &hunt->modules, err));
  return search_near(hunt, hunt->modules, err);
}

wh_status_t wh_hunt_go_on(wh_hunt_t *hunt, wh_error_t *err) {
  WH_TRY(search_far(hunt, hunt->modules, err));
  // An op that is rebuilt cannot speak against the whole module that it came from.
  if (!hunt->found && !has_read(hunt, WH_LISTING_MODULE)) {
    wh_pairings_t others = {0};
    for (wh_listing_kind_t kind = WH_LISTING_DUMP; kind <= WH_LISTING_CURRENT_OP; kind++)
      WH_TRY(pair_up(hunt, kind, &others, err));
    WH_TRY(search_near(hunt, others, err));
    WH_TRY(search_far(hunt, others, err));
  }
  return !hunt->found && wh_symptom_is_compilers(&hunt->report->symptom)
             ? run_what_compiled(hunt, err)
             : WH_OK;
}
