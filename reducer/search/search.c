// reducer/search/search.c: the reducer's rounds of tests, and what becomes of their winners.
#include "reducer/search/search.h"

#include "base/event.h"

// Testing the unchanged module costs a whole compile, so it waits until there is reason to doubt.
enum { ROUNDS_BEFORE_DOUBT = 6 };

bool wh_choices_take(wh_choices_t *choices) {
  size_t position = choices->offered++;
  return choices->is_taken && choices->is_taken[position];
}

static void show_progress(const wh_search_t *search) {
  wh_event_step("%.0f compute ops, %.0f elements; %zu tests; pass '%s'",
                search->best->size[WH_SIZE_COMPUTE_OPS], search->best->size[WH_SIZE_ELEMENTS],
                search->trials->count, search->pass_name);
}

static wh_candidate_t *seal_if_smaller(const wh_search_t *search, wh_candidate_t *candidate) {
  show_progress(search);
  wh_candidate_seal(candidate);
  if (wh_candidate_is_smaller(candidate, search->best)) return candidate;
  wh_candidate_destroy(candidate);
  return NULL;
}

static wh_status_t keep(wh_search_t *search, wh_candidate_t *winner, wh_error_t *err) {
  search->has_said_yes = true;
  wh_status_t status = WH_OK;
  if (search->settle) status = search->settle(search->settle_context, search->best, &winner, err);
  if (!winner) return status;
  wh_candidate_keep(search->arena, winner);
  if (status != WH_OK) return status;
  search->best = winner;
  search->wins++;
  return WH_OK;
}

wh_status_t wh_search_check_footing(wh_search_t *search, wh_error_t *err) {
  if (search->has_said_yes) return WH_OK;
  WH_TRY(
      wh_trials_run_one(search->trials, &search->test, search->best, &search->has_said_yes, err));
  search->is_hopeless = !search->has_said_yes;
  return search->is_hopeless ? wh_error_set(err, WH_LIMIT, "the failure does not repeat") : WH_OK;
}

static wh_status_t run_round(wh_search_t *search, const wh_candidates_t *candidates,
                             bool *out_answers, wh_error_t *err) {
  if (++search->fruitless_rounds > ROUNDS_BEFORE_DOUBT)
    WH_TRY(wh_search_check_footing(search, err));
  return wh_trials_run(search->trials, &search->test, candidates, out_answers, err);
}

wh_status_t wh_search_offer(wh_search_t *search, wh_candidate_t *candidate, wh_error_t *err) {
  bool wins = false;
  wh_status_t status = WH_OK;
  if (wh_candidate_is_smaller(candidate, search->best)) {
    status = wh_trials_run_one(search->trials, &search->test, candidate, &wins, err);
  }
  if (status == WH_OK && wins) return keep(search, candidate, err);
  wh_candidate_destroy(candidate);
  return status;
}

typedef struct {
  wh_search_t *search;
  wh_alternative_t alternative;
  const void *context;
} alternatives_t;

static wh_candidate_t *make_alternative(void *context, size_t index) {
  const alternatives_t *alternatives = context;
  wh_candidate_t *candidate = wh_candidate_clone(alternatives->search->best);
  if (alternatives->alternative(candidate, index, alternatives->context)) {
    return seal_if_smaller(alternatives->search, candidate);
  }
  wh_candidate_destroy(candidate);
  return NULL;
}

wh_status_t wh_search_first(wh_search_t *search, wh_alternative_t alternative, const void *context,
                            size_t count, size_t *out_index, wh_error_t *err) {
  alternatives_t alternatives = {search, alternative, context};
  wh_candidates_t candidates = {make_alternative, &alternatives, count, .stops_at_yes = true};
  bool *answers = WH_NEW(search->arena, bool, count);
  WH_TRY(run_round(search, &candidates, answers, err));
  size_t first = 0;
  while (first < count && !answers[first]) first++;
  size_t wins = search->wins;
  if (first < count) WH_TRY(keep(search, make_alternative(&alternatives, first), err));
  *out_index = search->wins > wins ? first : count;
  return WH_OK;
}

// One size of chunk, over the choices that a pass offers on the best candidate.
typedef struct {
  wh_search_t *search;
  wh_edit_t edit;
  size_t choices;
  size_t size;
  bool *is_taken;  // By choice.
  wh_indices_t winners;
} round_t;

static void set_chunks(const round_t *round, const size_t *chunks, size_t count, bool is_taken) {
  for (size_t i = 0; i < count; i++) {
    size_t end = WH_MIN((chunks[i] + 1) * round->size, round->choices);
    for (size_t choice = chunks[i] * round->size; choice < end; choice++) {
      round->is_taken[choice] = is_taken;
    }
  }
}

static wh_candidate_t *make_taken(void *context, size_t index) {
  (void)index;
  const round_t *round = context;
  wh_candidate_t *candidate = wh_candidate_clone(round->search->best);
  round->edit(candidate, &(wh_choices_t){round->is_taken});
  return seal_if_smaller(round->search, candidate);
}

static wh_candidate_t *make_chunk(void *round, size_t chunk) {
  set_chunks(round, &chunk, 1, true);
  wh_candidate_t *candidate = make_taken(round, 0);
  set_chunks(round, &chunk, 1, false);
  return candidate;
}

// Takes as many of these winning chunks as win together with those already taken.
static wh_status_t merge(round_t *round, const size_t *chunks, size_t count, wh_error_t *err) {
  set_chunks(round, chunks, count, true);
  bool wins = false;
  wh_candidates_t candidates = {make_taken, round, 1};
  WH_TRY(wh_trials_run(round->search->trials, &round->search->test, &candidates, &wins, err));
  if (wins) return WH_OK;
  set_chunks(round, chunks, count, false);
  if (count == 1) return WH_OK;
  WH_TRY(merge(round, chunks, count / 2, err));
  return merge(round, chunks + count / 2, count - count / 2, err);
}

static size_t count_chunks(const round_t *round) {
  return (round->choices + round->size - 1) / round->size;
}

// Where tests are scarce they go to the ends, whose removal leaves the rest connected.
static wh_candidate_t *make_affordable_chunk(void *context, size_t chunk) {
  const round_t *round = context;
  size_t count = count_chunks(round);
  bool is_scarce = round->search->most_chunks && count > round->search->most_chunks;
  return is_scarce && chunk > 0 && chunk + 1 < count ? NULL : make_chunk(context, chunk);
}

static wh_status_t try_chunks(wh_arena_t *arena, round_t *round, wh_error_t *err) {
  wh_search_t *search = round->search;
  wh_candidates_t candidates = {make_affordable_chunk, round, count_chunks(round)};
  bool *answers = WH_NEW(arena, bool, candidates.count);
  round->is_taken = WH_NEW(arena, bool, round->choices);
  WH_TRY(run_round(search, &candidates, answers, err));
  for (size_t i = 0; i < candidates.count; i++) {
    if (answers[i]) WH_PUSH(arena, round->winners, i);
  }
  if (round->winners.count == 0) return WH_OK;

  size_t wins = search->wins;
  WH_TRY(merge(round, round->winners.items, round->winners.count, err));
  WH_TRY(keep(search, make_taken(round, 0), err));
  // The merged one may be refused as it settles, where one alone is not.
  set_chunks(round, round->winners.items, round->winners.count, false);
  for (size_t i = 0; search->wins == wins && round->winners.count > 1 && i < round->winners.count;
       i++) {
    WH_TRY(keep(search, make_chunk(round, round->winners.items[i]), err));
  }
  return WH_OK;
}

static size_t count_choices(const wh_search_t *search, wh_edit_t edit) {
  wh_choices_t choices = {0};
  wh_candidate_t *candidate = wh_candidate_clone(search->best);
  edit(candidate, &choices);
  wh_candidate_destroy(candidate);
  return choices.offered;
}

wh_status_t wh_search_chunks(wh_search_t *search, wh_edit_t edit, wh_error_t *err) {
  size_t choices = count_choices(search, edit);
  for (size_t size = choices; choices > 0; size = (size + 1) / 2) {
    size = WH_MIN(size, choices);

    size_t wins = search->wins;
    round_t round = {search, edit, choices, size};
    wh_arena_t *arena = wh_arena_create();
    wh_status_t status = try_chunks(arena, &round, err);
    wh_arena_destroy(arena);
    if (status != WH_OK || (size == 1 && search->wins == wins)) return status;
    if (search->wins > wins) choices = count_choices(search, edit);
  }
  return WH_OK;
}
