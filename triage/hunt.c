// triage/hunt.c: hunts for a reported failure. It tries everything on the nearest releases, and
// then the likeliest on the others.
#include "triage/hunt.h"

#include <string.h>

#include "base/clock.h"
#include "base/janitor.h"
#include "base/markdown.h"
#include "cases/gate.h"
#include "ir/location.h"

enum { MOST_ATTEMPTS = 100, MOST_MODULES = 6, MOST_OF_OTHER_KINDS = 2 };
// A small module compiles in a second or two. A large one gets longer before it counts as hung.
static const double HANG_SECONDS = 20;
static const double HANG_SECONDS_A_LINE = 0.05;

typedef struct {
  wh_variant_t *variant;
  const wh_invocation_t *invocation;
} pairing_t;

typedef WH_LIST(pairing_t) pairings_t;

typedef struct {
  wh_bench_t *bench;
  const wh_report_t *report;
  wh_hunt_t *hunt;
  double deadline;
  double most_seconds;  // For one compile.
} hunter_t;

// The rest of triage reads and quotes text, so bytecode is printed first.
static wh_status_t decode(const hunter_t *hunter, wh_variant_t *variant, wh_error_t *err) {
  wh_arena_t *arena = hunter->bench->arena;
  wh_strings_t releases = wh_strings_copy(arena, hunter->hunt->release_order.near);
  wh_strings_extend(arena, &releases, hunter->hunt->release_order.far);
  // A failure to read it quotes the files that its locations name, so no message is passed on.
  for (size_t i = 0; i < releases.count && wh_text_is_bytecode(variant->text); i++) {
    wh_arena_t *own = wh_arena_create();
    wh_compile_t compile = {releases.items[i]};
    wh_subject_t subject = {0};
    wh_module_t *module = NULL;
    wh_pieces_t pieces = {0};
    wh_status_t status = wh_bench_open(own, hunter->bench, &compile, &subject, err);
    wh_printer_t printer = {subject.program, .limits = hunter->bench->limits};
    if (status == WH_OK)
      status = wh_syntax_read(own, &printer, "input", variant->text, &module, err);
    wh_printed_t printed = status == WH_OK ? wh_module_print(own, module) : (wh_printed_t){0};
    if (status == WH_OK) status = wh_syntax_print(own, &printer, &printed, WH_CUSTOM, &pieces, err);
    if (status == WH_OK) variant->text = wh_pieces_join(arena, pieces);
    if (status == WH_OK)
      WH_PUSH(arena, variant->repairs,
              wh_string_format(arena, "Printed the bytecode as text with IREE %s.",
                               wh_path_name(releases.items[i])));
    wh_arena_destroy(own);
    if (status == WH_INTERRUPTED || status == WH_SYSTEM) return status;
  }
  return WH_OK;
}

// Gives why it must not be compiled, or NULL. A paste often lacks the aliases of its locations.
static const char *screen(wh_arena_t *arena, wh_variant_t *variant) {
  wh_text_t text = variant->text;
  if (wh_text_has_locations(text)) text = wh_text_blank_locations(arena, text);
  wh_screening_t screening = wh_gate_screen(arena, text, NULL);
  if (screening.reach.in_compiler) {
    return wh_string_format(
        arena, "A module was not compiled, because its %s could make the compiler touch files.",
        wh_markdown_code(arena, screening.reach.in_compiler));
  }
  variant->text = screening.defused.count ? wh_pieces_join(arena, screening.defused) : text;
  return NULL;
}

// Leaves the variant without a path if it is not to be compiled.
static wh_status_t admit(const hunter_t *hunter, wh_variant_t *variant, wh_error_t *err) {
  wh_arena_t *arena = hunter->bench->arena;
  WH_TRY(decode(hunter, variant, err));
  const char *refusal = wh_text_is_bytecode(variant->text)
                            ? "No release reads the attached bytecode."
                            : screen(arena, variant);
  if (refusal && !wh_strings_contain(hunter->hunt->refusals, refusal))
    WH_PUSH(arena, hunter->hunt->refusals, refusal);
  if (refusal) return WH_OK;
  return wh_scratch_file(arena, "input.mlir", variant->text, &variant->path, err);
}

static wh_status_t pair_up(const hunter_t *hunter, wh_listing_kind_t kind, pairings_t *pairings,
                           wh_error_t *err) {
  wh_arena_t *arena = hunter->bench->arena;
  wh_listings_t listings = hunter->report->listings;
  size_t room = kind == WH_LISTING_MODULE ? MOST_MODULES : MOST_OF_OTHER_KINDS;
  for (size_t i = 0; i < listings.count && room; i++) {
    if (listings.items[i].kind != kind) continue;
    wh_variants_t variants = {0};
    (kind <= WH_LISTING_DUMP ? wh_variants_repair : wh_variants_rebuild)(arena, &listings.items[i],
                                                                         &variants);
    room -= variants.count > 0;
    for (size_t v = 0; v < variants.count; v++) {
      bool has_clue = hunter->hunt->release_order.is_named || hunter->report->thread->date;
      if (variants.items[v]->is_long_shot && !has_clue) continue;
      WH_TRY(admit(hunter, variants.items[v], err));
      if (!variants.items[v]->path) continue;
      wh_invocations_t invocations =
          wh_invocations_plan(arena, hunter->report, variants.items[v]->text);
      for (size_t c = 0; c < invocations.count; c++)
        WH_PUSH(arena, *pairings, (pairing_t){variants.items[v], &invocations.items[c]});
    }
  }
  return WH_OK;
}

static bool was_read(const wh_attempt_t *attempt) {
  return !attempt->finding->is_unreadable;
}

// Spares a compile whose answer the earlier ones on that release give.
static bool is_needless(const wh_hunt_t *hunt, pairing_t pairing, const char *release) {
  for (size_t i = 0; i < hunt->attempts.count; i++) {
    const wh_attempt_t *earlier = hunt->attempts.items[i];
    if (!wh_string_equal(earlier->compile.release, release) ||
        earlier->variant->listing != pairing.variant->listing)
      continue;
    if (earlier->variant == pairing.variant
            ? !was_read(earlier)
            : pairing.variant->is_fallback && !earlier->variant->is_fallback && was_read(earlier))
      return true;
  }
  return false;
}

// A target with no device is compiled once, and then the CPU stands in for it.
static bool suits_devices(const wh_hunt_t *hunt, pairing_t pairing) {
  bool lacks_device = false;
  for (size_t i = 0; i < hunt->attempts.count; i++) {
    const wh_attempt_t *earlier = hunt->attempts.items[i];
    if (earlier->finding->class != WH_CLASS_NO_DEVICE) continue;
    if (earlier->invocation == pairing.invocation) return false;
    lacks_device = true;
  }
  return lacks_device || !pairing.invocation->is_stand_in;
}

static wh_status_t plan_run(const hunter_t *hunter, wh_attempt_t *attempt, wh_error_t *err) {
  if (!wh_report_needs_run(hunter->report) || !wh_invocation_is_whole(attempt->invocation))
    return WH_OK;
  for (size_t i = 0; i < hunter->hunt->attempts.count && !attempt->run; i++) {
    if (hunter->hunt->attempts.items[i]->variant == attempt->variant)
      attempt->run = hunter->hunt->attempts.items[i]->run;
  }
  if (attempt->run) return WH_OK;
  wh_arena_t *own = wh_arena_create();
  wh_subject_t subject;
  const wh_module_t *module = NULL;
  wh_status_t status = wh_bench_read(own, hunter->bench, &attempt->compile, &subject, &module, err);
  if (module) {
    wh_reported_run_t *run = WH_NEW(hunter->bench->arena, wh_reported_run_t, 1);
    attempt->run = run;
    status = wh_reported_run_fit(hunter->bench->arena, hunter->report, &subject, module, run, err);
  }
  wh_arena_destroy(own);
  return status;
}

static double seconds_for(const hunter_t *hunter, wh_text_t text) {
  const wh_symptom_t *symptom = &hunter->report->symptom;
  if (hunter->bench->settings->timeout > 0 ||
      (symptom->kind != WH_SYMPTOM_HANG && !symptom->run.has_hang))
    return hunter->most_seconds;
  double seconds = HANG_SECONDS;
  for (wh_text_t line; wh_text_next_line(&text, &line);) seconds += HANG_SECONDS_A_LINE;
  return WH_MIN((double)(long)(seconds / 10) * 10, hunter->most_seconds);
}

// Where the report says little, only its own module and command can vouch for a failure.
static bool can_vouch(const hunter_t *hunter, const wh_attempt_t *attempt) {
  if (attempt->match != WH_MATCH_KIND) return true;
  if (attempt->variant->is_guess && attempt->variant->listing->kind > WH_LISTING_DUMP) return false;
  if (hunter->report->commands.count && !attempt->invocation->is_reported) return false;
  const wh_symptom_t *symptom = &hunter->report->symptom;
  if (symptom->kind > WH_SYMPTOM_VAGUE && !symptom->has_only_wrappers) return true;
  return (attempt->invocation->is_reported || wh_class_needs_run(attempt->finding->class)) &&
         !attempt->invocation->lacks_flags &&
         attempt->variant->listing->kind == WH_LISTING_MODULE &&
         wh_strings_contain(hunter->hunt->release_order.near, attempt->compile.release);
}

// Nonsense for an operand fails to legalize just as a missing lowering does. The guess is cleared
// if the newest release compiles it, or if no other guess compiles on this one.
static wh_status_t clear_guess(const hunter_t *hunter, const wh_attempt_t *attempt,
                               pairings_t pairings, bool *out_is_clear, wh_error_t *err) {
  *out_is_clear = true;
  if (!attempt->variant->is_guess || attempt->finding->class != WH_CLASS_LEGALIZATION) return WH_OK;
  wh_compile_t compile = attempt->compile;
  WH_TRY(wh_bench_newest(hunter->bench, &compile.release, err));
  if (!wh_string_equal(compile.release, attempt->compile.release))
    WH_TRY(wh_bench_compile(hunter->bench, &compile, err));
  if (wh_compile_passes(&compile)) return WH_OK;
  for (size_t i = 0; i < pairings.count && *out_is_clear; i++) {
    const wh_variant_t *other = pairings.items[i].variant;
    if (other->listing != attempt->variant->listing || other == attempt->variant ||
        (i && other == pairings.items[i - 1].variant))
      continue;
    compile = attempt->compile;
    compile.path = other->path;
    compile.text = other->text;
    WH_TRY(wh_bench_compile(hunter->bench, &compile, err));
    *out_is_clear = !wh_compile_passes(&compile);
  }
  return WH_OK;
}

static wh_status_t attempt_one(const hunter_t *hunter, pairings_t pairings, size_t index,
                               const char *release, wh_error_t *err) {
  wh_arena_t *arena = hunter->bench->arena;
  wh_hunt_t *hunt = hunter->hunt;
  pairing_t pairing = pairings.items[index];
  if (hunt->found || is_needless(hunt, pairing, release) || !suits_devices(hunt, pairing) ||
      (hunt->doubtful && (hunt->doubtful->variant->listing == pairing.variant->listing ||
                          pairing.variant->listing->kind == WH_LISTING_CURRENT_OP)))
    return WH_OK;
  hunt->was_cut_short = hunt->attempts.count >= MOST_ATTEMPTS ||
                        (hunt->attempts.count && wh_clock_now() > hunter->deadline);
  if (hunt->was_cut_short) return WH_OK;
  wh_attempt_t *attempt = WH_NEW(arena, wh_attempt_t, 1);
  *attempt = (wh_attempt_t){
      pairing.variant,
      pairing.invocation,
      {release, pairing.variant->path, pairing.variant->text,
       pairing.invocation->uses_opt ? WH_OPT_NAME : WH_COMPILER_NAME, pairing.invocation->flags}};
  hunter->bench->limits.seconds = seconds_for(hunter, pairing.variant->text);
  WH_TRY(plan_run(hunter, attempt, err));
  if (attempt->run) attempt->compile.run = attempt->run->plan;
  WH_TRY(wh_bench_compile(hunter->bench, &attempt->compile, err));
  wh_findings_t findings = attempt->compile.verdict.findings;
  if (!findings.count) return WH_OK;
  attempt->finding = findings.items;
  for (size_t i = 0; i < findings.count && !attempt->match; i++) {
    attempt->match = wh_symptom_match(arena, &hunter->report->symptom, &findings.items[i]);
    if (attempt->match) attempt->finding = &findings.items[i];
  }
  WH_PUSH(arena, hunt->attempts, attempt);
  // What is done with a failure to compile needs no run.
  if (attempt->match && !wh_class_needs_run(attempt->finding->class)) {
    attempt->run = NULL;
    attempt->compile.run = NULL;
  }
  if (!can_vouch(hunter, attempt)) attempt->match = WH_MATCH_NONE;
  if (!attempt->match) return WH_OK;
  bool is_clear = false;
  WH_TRY(clear_guess(hunter, attempt, pairings, &is_clear, err));
  *(is_clear ? &hunt->found : &hunt->doubtful) = attempt;
  return WH_OK;
}

// A later post's command is mostly a workaround, so it is not taken through the releases.
static bool is_likely(const hunter_t *hunter, pairing_t pairing) {
  if (pairing.variant->is_long_shot) return false;
  wh_pasted_commands_t commands = hunter->report->commands;
  return pairing.invocation->is_reported || !commands.count ||
         wh_string_ends_with(commands.items[0].program, "-opt");
}

static wh_status_t search(const hunter_t *hunter, wh_listing_kind_t first, wh_listing_kind_t last,
                          wh_error_t *err) {
  const wh_release_order_t *release_order = &hunter->hunt->release_order;
  pairings_t pairings = {0};
  for (wh_listing_kind_t kind = first; kind <= last; kind++)
    WH_TRY(pair_up(hunter, kind, &pairings, err));
  size_t known = hunter->hunt->attempts.count;
  for (size_t i = 0; i < pairings.count; i++) {
    for (size_t r = 0; r < release_order->near.count; r++)
      WH_TRY(attempt_one(hunter, pairings, i, release_order->near.items[r], err));
  }
  // With nothing to look for, one release that can be had is enough.
  bool is_aimless = hunter->report->symptom.kind <= WH_SYMPTOM_VAGUE;
  for (size_t i = 0; i < pairings.count; i++) {
    for (size_t r = 0; r < release_order->far.count && is_likely(hunter, pairings.items[i]); r++) {
      if (!is_aimless || hunter->hunt->attempts.count == known)
        WH_TRY(attempt_one(hunter, pairings, i, release_order->far.items[r], err));
    }
  }
  return WH_OK;
}

static bool has_read_module(const wh_hunt_t *hunt) {
  for (size_t i = 0; i < hunt->attempts.count; i++) {
    if (hunt->attempts.items[i]->variant->listing->kind == WH_LISTING_MODULE &&
        was_read(hunt->attempts.items[i]))
      return true;
  }
  return false;
}

wh_status_t wh_hunt(wh_bench_t *bench, const wh_report_t *report, wh_hunt_t *out_hunt,
                    wh_error_t *err) {
  *out_hunt = (wh_hunt_t){0};
  if (!report->listings.count) return WH_OK;
  WH_TRY(wh_release_order_plan(bench, report, &out_hunt->release_order, err));
  hunter_t hunter = {bench, report, out_hunt, wh_clock_now() + bench->settings->seconds,
                     bench->limits.seconds};
  WH_TRY(search(&hunter, WH_LISTING_MODULE, WH_LISTING_MODULE, err));
  // An op that is rebuilt cannot speak against the whole module that it came from.
  if (out_hunt->found || has_read_module(out_hunt)) return WH_OK;
  return search(&hunter, WH_LISTING_DUMP, WH_LISTING_CURRENT_OP, err);
}
