// bisect/commits.c: ranks commits. It looks in each commit for the names that the failure has.
#include "bisect/commits.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/regex.h"

enum { SHORTEST_CLUE = 5, FRAMES_AS_CLUES = 3 };
enum { SUBMODULE_WEIGHT = 1, OP_WEIGHT = 2, PASS_WEIGHT = 4, MESSAGE_WEIGHT = 5 };

typedef struct {
  const char *text;
  const char *reason;
  unsigned weight;
  bool is_found;  // In the commit at hand.
} clue_t;

typedef WH_LIST(clue_t) clues_t;

static void add_clue(wh_arena_t *arena, clues_t *clues, const char *text, const char *reason,
                     unsigned weight) {
  if (text && strlen(text) >= SHORTEST_CLUE) WH_PUSH(arena, *clues, (clue_t){text, reason, weight});
}

// `torch.aten.as_strided` is `AtenAsStridedOp` in C++, and `linalg.softmax` is `SoftmaxOp`.
static const char *class_of_op(wh_arena_t *arena, const char *kind) {
  wh_strings_t words = wh_strings_split(arena, kind, "._");
  wh_buffer_t name = {.arena = arena};
  for (size_t i = 1; i < words.count; i++)
    wh_buffer_format(&name, "%c%s", toupper((unsigned char)words.items[i][0]), words.items[i] + 1);
  wh_buffer_add(&name, "Op");
  return wh_buffer_string(&name);
}

// The longest run of plain words, which is likely to be one literal in the source.
static const char *literal_of(wh_arena_t *arena, const char *message) {
  wh_text_t rest = wh_text_of(message);
  wh_text_t longest = {""};
  for (wh_match_t match;
       wh_regex_next(wh_regex_of("\\b(?!op )[A-Za-z_]+( [A-Za-z_]+\\b){2,5}"), &rest, &match);) {
    if (match.groups[0].size > longest.size) longest = match.groups[0];
  }
  return wh_string_copy(arena, longest);
}

static clues_t clues_of(wh_arena_t *arena, const wh_finding_t *finding) {
  clues_t clues = {0};
  if (!finding) return clues;
  add_clue(arena, &clues, literal_of(arena, finding->message), "the message", MESSAGE_WEIGHT);
  if (finding->pass)
    add_clue(arena, &clues, wh_regex_replace(arena, wh_regex_of("Pass$"), finding->pass, ""),
             "the failing pass", PASS_WEIGHT);
  add_clue(arena, &clues, finding->pass_argument, "the failing pass", PASS_WEIGHT);
  for (size_t i = 0; i < finding->frames.count && i < FRAMES_AS_CLUES; i++)
    add_clue(arena, &clues, finding->frames.items[i], "the stack", PASS_WEIGHT);
  const char *kind = finding->culprit.kind;
  add_clue(arena, &clues, kind, "the op", OP_WEIGHT);
  if (kind) add_clue(arena, &clues, class_of_op(arena, kind), "the op", OP_WEIGHT);
  return clues;
}

typedef struct {
  wh_arena_t *arena;
  clues_t clues;
  wh_range_t moves;  // Only its submodules are used.
} reader_t;

static void look_in(const reader_t *reader, wh_text_t text) {
  for (size_t i = 0; i < reader->clues.count; i++)
    reader->clues.items[i].is_found |= wh_text_find(text, reader->clues.items[i].text) != NULL;
}

static int read_file(const git_diff_delta *delta, float progress, void *context) {
  (void)progress;
  reader_t *reader = context;
  look_in(reader, wh_text_of(delta->new_file.path));
  if (delta->old_file.mode != GIT_FILEMODE_COMMIT || delta->new_file.mode != GIT_FILEMODE_COMMIT)
    return 0;
  WH_PUSH(
      reader->arena, reader->moves.submodules,
      (wh_submodule_move_t){wh_string_printable(reader->arena, wh_text_of(delta->new_file.path)),
                            wh_git_hash(reader->arena, &delta->old_file.id),
                            wh_git_hash(reader->arena, &delta->new_file.id)});
  return 0;
}

// A hunk's header names the function that it is in.
static int read_hunk(const git_diff_delta *delta, const git_diff_hunk *hunk, void *reader) {
  (void)delta;
  look_in(reader, (wh_text_t){hunk->header, hunk->header_len});
  return 0;
}

static int read_line(const git_diff_delta *delta, const git_diff_hunk *hunk,
                     const git_diff_line *line, void *reader) {
  (void)delta;
  (void)hunk;
  look_in(reader, (wh_text_t){line->content, line->content_len});
  return 0;
}

// `older` may be NULL. The lines are read only where there are clues.
static wh_status_t read_diff(wh_arena_t *arena, reader_t *reader, const git_commit *older,
                             const git_commit *newer, wh_error_t *err) {
  git_tree *trees[2] = {NULL, NULL};
  if (older) WH_TRY(wh_git_tree(arena, older, &trees[0], err));
  WH_TRY(wh_git_tree(arena, newer, &trees[1], err));
  git_diff *diff = NULL;
  WH_GIT(git_diff_tree_to_tree(&diff, git_commit_owner(newer), trees[0], trees[1], NULL), err);
  bool reads_lines = reader->clues.count;
  int code = git_diff_foreach(diff, read_file, NULL, reads_lines ? read_hunk : NULL,
                              reads_lines ? read_line : NULL, reader);
  git_diff_free(diff);
  return wh_git_status(code, err);
}

static void accuse(wh_arena_t *arena, wh_ranked_commit_t *suspect, const char *reason,
                   unsigned weight) {
  if (wh_strings_contain(suspect->reasons, reason)) return;
  WH_PUSH(arena, suspect->reasons, reason);
  suspect->score += weight;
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
  for (size_t i = 0; i < reader->clues.count; i++) reader->clues.items[i].is_found = false;
  reader->moves.submodules.count = 0;
  look_in(reader, wh_text_of(git_commit_message(commit)));
  WH_TRY(read_diff(scratch, reader, parent, commit, err));
  for (const clue_t *clue = reader->clues.items; clue < WH_END(reader->clues); clue++) {
    if (clue->is_found) accuse(reader->arena, suspect, clue->reason, clue->weight);
  }
  // Many bugs arrive with a new LLVM or torch-mlir, whose changes are not in the diff.
  for (size_t i = 0; i < reader->moves.submodules.count; i++)
    accuse(reader->arena, suspect, reader->moves.submodules.items[i].path, SUBMODULE_WEIGHT);
  return WH_OK;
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

wh_status_t wh_range_survey(wh_arena_t *arena, const wh_finding_t *finding, wh_range_t *range,
                            wh_error_t *err) {
  reader_t whole = {arena};
  WH_TRY(read_diff(arena, &whole, range->older, range->newer, err));
  range->submodules = whole.moves.submodules;
  wh_strings_t hashes;
  WH_TRY(wh_range_walk(arena, range, false, &hashes, err));
  reader_t reader = {arena, clues_of(arena, finding)};
  for (size_t i = 0; i < hashes.count; i++) {
    WH_PUSH(arena, range->commits, (wh_ranked_commit_t){hashes.items[i], .position = i});
    wh_arena_t *scratch = wh_arena_create();
    wh_status_t status =
        examine(scratch, &reader, git_commit_owner(range->newer), &range->commits.items[i], err);
    wh_arena_destroy(scratch);
    WH_TRY(status);
  }
  if (hashes.count)
    qsort(range->commits.items, hashes.count, sizeof(wh_ranked_commit_t), compare_suspects);
  return WH_OK;
}
