// bisect/work_tree.c: makes a work tree, in a repository of its own that borrows the user's
// objects.
//
// `git worktree` would write to the user's repository, and does not share submodules.
#include "bisect/work_tree.h"

#include "base/file.h"

// With the origin, a build can still fetch submodules whose addresses are relative.
static wh_status_t create(wh_arena_t *arena, git_repository *source, const char *folder,
                          wh_error_t *err) {
  git_remote *remote = NULL;
  bool has_origin = git_remote_lookup(&remote, source, "origin") == 0 && git_remote_url(remote);
  const char *place =
      git_repository_is_bare(source) ? git_repository_path(source) : git_repository_workdir(source);
  git_repository_init_options options = GIT_REPOSITORY_INIT_OPTIONS_INIT;
  options.flags = GIT_REPOSITORY_INIT_MKPATH;
  options.origin_url =
      wh_string_copy(arena, wh_text_of(has_origin ? git_remote_url(remote) : place));
  git_remote_free(remote);
  git_repository *repository = NULL;
  WH_GIT(git_repository_init_ext(&repository, folder, &options), err);
  git_repository_free(repository);
  return wh_file_write(
      wh_path_join(arena, folder, ".git/objects/info/alternates"),
      wh_text_of(wh_string_format(arena, "%sobjects\n", git_repository_commondir(source))), err);
}

typedef struct {
  const char *path;
  const char *hash;
} link_t;

typedef struct {
  wh_arena_t *arena;
  WH_LIST(link_t) list;
} links_t;

static int note_link(const char *folder, const git_tree_entry *entry, void *context) {
  links_t *links = context;
  if (git_tree_entry_filemode(entry) != GIT_FILEMODE_COMMIT) return 0;
  WH_PUSH(links->arena, links->list,
          (link_t){wh_string_format(links->arena, "%s%s", folder, git_tree_entry_name(entry)),
                   wh_git_hash(links->arena, git_tree_entry_id(entry))});
  return 0;
}

// The user's copy of the submodule, if it has the commit.
static git_repository *find_submodule(wh_arena_t *arena, git_repository *source, link_t link) {
  const char *checkout = git_repository_workdir(source);
  const char *places[] = {
      wh_path_join(arena, checkout ? checkout : "/nonexistent", link.path),
      wh_string_format(arena, "%smodules/%s", git_repository_commondir(source), link.path)};
  for (size_t i = 0; i < WH_COUNT_OF(places); i++) {
    git_repository *submodule = NULL;
    git_commit *commit = NULL;
    wh_error_t ignored;
    if (git_repository_open(&submodule, places[i]) != 0) continue;
    wh_git_keep_repository(arena, submodule);
    if (wh_git_commit(arena, submodule, link.hash, &commit, &ignored) == WH_OK) return submodule;
  }
  return NULL;
}

static wh_status_t check_out(wh_arena_t *arena, git_repository *source, const char *hash,
                             const char *folder, wh_error_t *err) {
  if (!wh_file_is_folder(wh_path_join(arena, folder, ".git"))) {
    wh_folder_remove(folder);
    WH_TRY(create(arena, source, folder, err));
  }
  git_repository *repository = NULL;
  WH_GIT(git_repository_open(&repository, folder), err);
  wh_git_keep_repository(arena, repository);
  git_commit *commit = NULL;
  git_tree *tree = NULL;
  WH_TRY(wh_git_commit(arena, repository, hash, &commit, err));
  WH_TRY(wh_git_tree(arena, commit, &tree, err));
  git_checkout_options options = GIT_CHECKOUT_OPTIONS_INIT;
  options.checkout_strategy = GIT_CHECKOUT_FORCE;
  WH_GIT(git_checkout_tree(repository, (git_object *)tree, &options), err);
  WH_GIT(git_repository_set_head_detached(repository, git_commit_id(commit)), err);

  links_t links = {arena};
  WH_GIT(git_tree_walk(tree, GIT_TREEWALK_PRE, note_link, &links), err);
  for (size_t i = 0; i < links.list.count; i++) {
    link_t link = links.list.items[i];
    const char *inner = wh_path_join(arena, folder, link.path);
    git_repository *submodule = find_submodule(arena, source, link);
    // What another commit left there must not get built.
    if (!submodule) wh_folder_remove(inner);
    WH_TRY(submodule ? check_out(arena, submodule, link.hash, inner, err)
                     : wh_folder_make(inner, err));
  }
  return WH_OK;
}

wh_status_t wh_work_tree_check_out(git_repository *source, const char *hash, const char *folder,
                                   wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  wh_status_t status = check_out(arena, source, hash, folder, err);
  wh_arena_destroy(arena);
  return status;
}
