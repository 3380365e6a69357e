// bisect/git.c: opens repositories, and finds commits in them.
#include "bisect/git.h"

wh_status_t wh_git_status(int code, wh_error_t *err) {
  if (code >= 0) return WH_OK;
  const git_error *error = git_error_last();
  return wh_error_set(err, WH_INVALID, "git: %s", error ? error->message : "failed");
}

static void shut_down(void *unused) {
  (void)unused;
  git_libgit2_shutdown();
}

static void free_repository(void *repository) {
  git_repository_free(repository);
}

static void free_object(void *object) {
  git_object_free(object);
}

void wh_git_keep_repository(wh_arena_t *arena, git_repository *repository) {
  wh_arena_defer(arena, free_repository, repository);
}

wh_status_t wh_git_open(wh_arena_t *arena, const char *path, git_repository **out_repository,
                        wh_error_t *err) {
  git_libgit2_init();
  wh_arena_defer(arena, shut_down, NULL);
  if (wh_git_status(git_repository_open_ext(out_repository, path, 0, NULL), err) != WH_OK) {
    return wh_error_wrap(err, WH_INVALID, "cannot open --repo '%s'", path);
  }
  wh_git_keep_repository(arena, *out_repository);
  if (!git_repository_is_shallow(*out_repository)) return WH_OK;
  return wh_error_set(err, WH_INVALID,
                      "'%s' is a shallow clone, which lacks the history to bisect; run 'git fetch "
                      "--unshallow' in it",
                      path);
}

wh_status_t wh_git_commit(wh_arena_t *arena, git_repository *repository, const char *revision,
                          git_commit **out_commit, wh_error_t *err) {
  git_object *object = NULL;
  if (git_revparse_single(&object, repository, wh_string_format(arena, "%s^{commit}", revision)) !=
      0) {
    return wh_error_set(err, WH_INVALID,
                        "the repository has no commit '%s'; does it need a 'git fetch'?", revision);
  }
  wh_arena_defer(arena, free_object, object);
  *out_commit = (git_commit *)object;
  return WH_OK;
}

wh_status_t wh_git_commit_of(wh_arena_t *arena, git_repository *repository, const wh_point_t *build,
                             git_commit **out_commit, wh_error_t *err) {
  if (build->commit && wh_git_commit(arena, repository, build->commit, out_commit, err) == WH_OK)
    return WH_OK;
  const char *prefixes[] = {"v", "iree-", "candidate-", ""};
  for (size_t i = 0; i < WH_COUNT_OF(prefixes); i++) {
    const char *tag = wh_string_format(arena, "refs/tags/%s%s", prefixes[i], build->name);
    if (wh_git_commit(arena, repository, tag, out_commit, err) == WH_OK) return WH_OK;
  }
  return wh_error_set(err, WH_INVALID,
                      "the repository has neither the commit (%s) nor a tag of IREE %s; does it "
                      "need a 'git fetch --tags'?",
                      build->commit ? build->commit : "unknown", build->name);
}

wh_status_t wh_git_tree(wh_arena_t *arena, const git_commit *commit, git_tree **out_tree,
                        wh_error_t *err) {
  WH_GIT(git_commit_tree(out_tree, commit), err);
  wh_arena_defer(arena, free_object, *out_tree);
  return WH_OK;
}

const char *wh_git_hash(wh_arena_t *arena, const git_oid *id) {
  return wh_string_copy(arena, wh_text_of(git_oid_tostr_s(id)));
}

static int stop_at_first(const git_config_entry *entry, void *unused) {
  (void)entry;
  (void)unused;
  return 1;
}

bool wh_git_is_partial(git_repository *repository) {
  git_config *config = NULL;
  bool is_partial =
      git_repository_config(&config, repository) == 0 &&
      git_config_foreach_match(config, "\\.(promisor|partialclone)$", stop_at_first, NULL) == 1;
  git_config_free(config);
  return is_partial;
}
