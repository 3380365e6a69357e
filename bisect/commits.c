// bisect/commits.c: ranks commits. It looks in each commit for the names that the failure has.
#include "bisect/commits.h"

#include <stdlib.h>

#include "base/encoding.h"
#include "base/event.h"
#include "base/regex.h"

enum { SUBMODULE_WEIGHT = 1, RARE_WORD_WEIGHT = 1, PAIR_WEIGHT = 2, MOST_SUBJECT_WEIGHT = 4 };
// A word that more subjects than this have says nothing, and a text that more commits have says
// little. Either may always be in a few.
static const double COMMON_SHARE = 0.05;
enum { FEW_COMMITS = 3 };

// What was found in one commit.
typedef struct {
  bool *has_text;    // By clue.
  bool *has_phrase;  // Likewise.
  bool touches_product;
  wh_submodule_moves_t moves;
} sighting_t;

typedef struct {
  wh_arena_t *arena;
  const wh_clues_t *clues;
  sighting_t seen;
  bool lacks_content;
} reader_t;

static void look_in(const reader_t *reader, wh_text_t text) {
  for (size_t i = 0; i < reader->clues->texts.count; i++)
    reader->seen.has_text[i] |= wh_text_find(text, reader->clues->texts.items[i].text) != NULL;
}

static void read_file(reader_t *reader, const git_diff_delta *delta) {
  if (!wh_path_is_product(delta->new_file.path)) return;
  reader->seen.touches_product = true;
  look_in(reader, wh_text_of(delta->new_file.path));
  if (delta->old_file.mode != GIT_FILEMODE_COMMIT || delta->new_file.mode != GIT_FILEMODE_COMMIT)
    return;
  WH_PUSH(
      reader->arena, reader->seen.moves,
      (wh_submodule_move_t){wh_string_printable(reader->arena, wh_text_of(delta->new_file.path)),
                            wh_git_hash(reader->arena, &delta->old_file.id),
                            wh_git_hash(reader->arena, &delta->new_file.id)});
}

// A hunk's header names the function that it is in.
static int read_line(const git_diff_delta *delta, const git_diff_hunk *hunk,
                     const git_diff_line *line, void *reader) {
  (void)delta;
  (void)hunk;
  if (line->origin != GIT_DIFF_LINE_FILE_HDR)
    look_in(reader, (wh_text_t){line->content, line->content_len});
  return 0;
}

static int read_lines(reader_t *reader, git_diff *diff, size_t index) {
  git_patch *patch = NULL;
  int code = git_patch_from_diff(&patch, diff, index);
  if (code == 0 && patch) code = git_patch_print(patch, read_line, reader);
  git_patch_free(patch);
  return code;
}

static void free_diff(void *diff) {
  git_diff_free(diff);
}

// `older` may be NULL. The lines are read only where there are clues.
static wh_status_t read_whole_diff(wh_arena_t *arena, reader_t *reader, const git_commit *older,
                                   const git_commit *newer, wh_error_t *err) {
  git_tree *trees[2] = {NULL, NULL};
  if (older) WH_TRY(wh_git_tree(arena, older, &trees[0], err));
  WH_TRY(wh_git_tree(arena, newer, &trees[1], err));
  git_diff *diff = NULL;
  WH_GIT(git_diff_tree_to_tree(&diff, git_commit_owner(newer), trees[0], trees[1], NULL), err);
  wh_arena_defer(arena, free_diff, diff);
  size_t count = git_diff_num_deltas(diff);
  reader->seen.touches_product = false;
  for (size_t i = 0; i < count; i++) read_file(reader, git_diff_get_delta(diff, i));
  for (size_t i = 0; i < count && reader->clues->texts.count; i++) {
    if (wh_path_is_product(git_diff_get_delta(diff, i)->new_file.path))
      WH_GIT(read_lines(reader, diff, i), err);
  }
  return WH_OK;
}

// libgit2 cannot fetch what a partial clone lacks, so there it reads as far as it gets.
static wh_status_t read_diff(wh_arena_t *arena, reader_t *reader, const git_commit *older,
                             const git_commit *newer, wh_error_t *err) {
  reader->seen.touches_product = true;
  wh_status_t status = read_whole_diff(arena, reader, older, newer, err);
  if (status == WH_OK || !wh_git_is_partial(git_commit_owner(newer))) return status;
  reader->lacks_content = true;
  return WH_OK;
}

static wh_status_t examine(wh_arena_t *scratch, reader_t *reader, git_repository *repository,
                           wh_ranked_commit_t *suspect, wh_error_t *err) {
  git_commit *commit = NULL;
  git_commit *parent = NULL;
  WH_TRY(wh_git_commit(scratch, repository, suspect->hash, &commit, err));
  if (git_commit_parentcount(commit))
    WH_TRY(wh_git_commit(scratch, repository, wh_git_hash(scratch, git_commit_parent_id(commit, 0)),
                         &parent, err));
  const char *subject = git_commit_summary(commit);
  suspect->subject = wh_string_printable(reader->arena, wh_text_of(subject ? subject : ""));
  wh_strings_t phrases = reader->clues->phrases;
  reader->seen = (sighting_t){WH_NEW(reader->arena, bool, reader->clues->texts.count),
                              WH_NEW(reader->arena, bool, phrases.count)};
  wh_text_t words = wh_text_of(wh_words_spell(scratch, suspect->subject));
  for (size_t i = 0; i < phrases.count; i++)
    reader->seen.has_phrase[i] = wh_text_find(words, phrases.items[i]);
  look_in(reader, wh_text_of(git_commit_message(commit)));
  return read_diff(scratch, reader, parent, commit, err);
}

static void accuse(wh_arena_t *arena, wh_ranked_commit_t *suspect, const char *reason,
                   unsigned weight) {
  if (!weight || wh_strings_contain(suspect->reasons, reason)) return;
  WH_PUSH(arena, suspect->reasons, reason);
  suspect->score += weight;
}

// How many commits have each clue.
typedef struct {
  size_t *texts;
  size_t *phrases;
  size_t most_if_rare;
} tally_t;

static tally_t tally_up(wh_arena_t *arena, const wh_clues_t *clues, const sighting_t *sightings,
                        size_t count) {
  tally_t tally = {WH_NEW(arena, size_t, clues->texts.count),
                   WH_NEW(arena, size_t, clues->phrases.count),
                   WH_MAX(FEW_COMMITS, (size_t)(COMMON_SHARE * (double)count))};
  for (const sighting_t *seen = sightings; seen < sightings + count; seen++) {
    for (size_t i = 0; i < clues->texts.count; i++) tally.texts[i] += seen->has_text[i];
    for (size_t i = 0; i < clues->phrases.count; i++) tally.phrases[i] += seen->has_phrase[i];
  }
  return tally;
}

static void score(wh_arena_t *arena, const wh_clues_t *clues, tally_t tally, sighting_t seen,
                  wh_ranked_commit_t *suspect) {
  if (!seen.touches_product) return;
  for (size_t i = 0; i < clues->texts.count; i++) {
    wh_clue_t clue = clues->texts.items[i];
    if (seen.has_text[i])
      accuse(arena, suspect, clue.reason, tally.texts[i] <= tally.most_if_rare ? clue.weight : 1);
  }
  unsigned weight = 0;
  for (size_t i = 0; i < clues->phrases.count; i++) {
    if (!seen.has_phrase[i] || tally.phrases[i] > tally.most_if_rare) continue;
    bool is_pair = wh_regex_test("\\w \\w", clues->phrases.items[i]);
    weight += is_pair ? PAIR_WEIGHT : RARE_WORD_WEIGHT;
  }
  accuse(arena, suspect, "the failure's words", WH_MIN(weight, MOST_SUBJECT_WEIGHT));
  // Many bugs arrive with a new LLVM or torch-mlir, whose changes are not in the diff.
  for (const wh_submodule_move_t *move = seen.moves.items; move < WH_END(seen.moves); move++) {
    if (wh_regex_test(clues->submodules, move->path))
      accuse(arena, suspect, move->path, SUBMODULE_WEIGHT);
  }
}

static int compare_suspects(const void *first, const void *second) {
  const wh_ranked_commit_t *a = first;
  const wh_ranked_commit_t *b = second;
  if (a->score != b->score) return a->score > b->score ? -1 : 1;
  return (a->position > b->position) - (a->position < b->position);
}

static void free_walk(void *walk) {
  git_revwalk_free(walk);
}

wh_status_t wh_range_walk(wh_arena_t *arena, const wh_range_t *range, bool follows_first_parents,
                          wh_strings_t *out_hashes, wh_error_t *err) {
  *out_hashes = (wh_strings_t){0};
  git_revwalk *walk = NULL;
  WH_GIT(git_revwalk_new(&walk, git_commit_owner(range->newer)), err);
  wh_arena_defer(arena, free_walk, walk);
  git_revwalk_sorting(walk, GIT_SORT_TOPOLOGICAL);
  if (follows_first_parents) git_revwalk_simplify_first_parent(walk);
  WH_GIT(git_revwalk_push(walk, git_commit_id(range->newer)), err);
  WH_GIT(git_revwalk_hide(walk, git_commit_id(range->older)), err);
  git_oid id;
  int code = 0;
  while ((code = git_revwalk_next(&id, walk)) == 0)
    WH_PUSH(arena, *out_hashes, wh_git_hash(arena, &id));
  return code == GIT_ITEROVER ? WH_OK : wh_git_status(code, err);
}

wh_status_t wh_range_survey(wh_arena_t *arena, const wh_clues_t *clues, wh_range_t *range,
                            wh_error_t *err) {
  reader_t whole = {arena, &(wh_clues_t){.submodules = NULL}};
  WH_TRY(read_diff(arena, &whole, range->older, range->newer, err));
  range->submodules = whole.seen.moves;
  wh_strings_t hashes;
  WH_TRY(wh_range_walk(arena, range, false, &hashes, err));
  reader_t reader = {arena, clues};
  sighting_t *sightings = WH_NEW(arena, sighting_t, hashes.count);
  for (size_t i = 0; i < hashes.count; i++) {
    WH_PUSH(arena, range->commits, (wh_ranked_commit_t){hashes.items[i], .position = i});
    wh_arena_t *scratch = wh_arena_create();
    wh_status_t status =
        examine(scratch, &reader, git_commit_owner(range->newer), &range->commits.items[i], err);
    wh_arena_destroy(scratch);
    WH_TRY(status);
    sightings[i] = reader.seen;
  }
  if (reader.lacks_content)
    wh_event_note(
        "this partial clone lacks old files, so commits are ranked without their changed lines");
  tally_t tally = tally_up(arena, clues, sightings, hashes.count);
  for (size_t i = 0; i < hashes.count; i++)
    score(arena, clues, tally, sightings[i], &range->commits.items[i]);
  if (hashes.count)
    qsort(range->commits.items, hashes.count, sizeof(wh_ranked_commit_t), compare_suspects);
  return WH_OK;
}
