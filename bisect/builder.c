// bisect/builder.c: checks a commit out, runs the user's build command, and probes what it made.
#include "bisect/builder.h"

#include "base/event.h"
#include "base/janitor.h"
#include "bisect/work_tree.h"

static const char *identity_of(const wh_commit_builder_t *builder, const wh_point_t *point) {
  return wh_string_format(builder->prober->arena, "%s\n%s\n%s", point->commit, builder->command,
                          builder->output ? builder->output : "");
}

static wh_point_t *point_of(const wh_commit_builder_t *builder, const char *hash) {
  wh_point_t *point = WH_NEW(builder->prober->arena, wh_point_t, 1);
  *point = (wh_point_t){hash, .commit = hash};
  wh_prober_recall(builder->prober, identity_of(builder, point), point);
  return point;
}

static wh_status_t probe_build(wh_arena_t *arena, const wh_commit_builder_t *builder,
                               wh_point_t *point, wh_error_t *err) {
  wh_strings_t places =
      builder->output ? WH_STRINGS(builder->output) : WH_STRINGS("build", "../iree-build", ".");
  for (size_t i = 0; i < places.count; i++) {
    const char *place = places.items[i][0] == '/'
                            ? places.items[i]
                            : wh_path_join(arena, builder->work_tree, places.items[i]);
    if (!wh_toolchain_is_at(arena, place)) continue;
    wh_status_t status =
        wh_prober_compile(builder->prober, identity_of(builder, point), place, point, err);
    if (status != WH_UNAVAILABLE) return status;
    wh_prober_excuse(builder->prober, point, err->message);
    return WH_OK;
  }
  return wh_error_set(err, WH_INVALID,
                      "the build of %.12s succeeded, but left no iree-compile in %s; --build-dir "
                      "says where to look",
                      point->name, wh_strings_join(arena, places, ", "));
}

static wh_status_t build(wh_arena_t *arena, wh_commit_builder_t *builder, wh_point_t *point,
                         wh_error_t *err) {
  wh_prober_t *prober = builder->prober;
  if (!builder->work_tree) {
    WH_TRY(wh_scratch_folder(prober->arena, &builder->work_tree, err));
    builder->work_tree = wh_path_join(prober->arena, builder->work_tree, "iree");
  }
  wh_event_step("building %.12s, after %zu other probe%s", point->name, prober->probes.count,
                wh_plural(prober->probes.count));
  WH_TRY(wh_work_tree_check_out(builder->repository, point->commit, builder->work_tree, err));
  // Under a git hook, these would point the build's own git at the user's repository.
  wh_strings_t environment =
      wh_strings_copy(arena, WH_STRINGS("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"));
  // A build that is killed leaves its temporary files behind.
  WH_PUSH(arena, environment,
          wh_string_format(arena, "TMPDIR=%s", wh_path_folder(arena, builder->work_tree)));
  wh_command_t command = {WH_STRINGS("sh", "-c", builder->command), environment,
                          builder->work_tree};
  wh_job_result_t result;
  wh_text_t printed;
  WH_TRY(wh_job_capture(arena, command, (wh_limits_t){0}, &result, &printed, err));
  if (wh_job_succeeded(result)) return probe_build(arena, builder, point, err);
  if (result.blames_disk)
    return wh_error_wrap(err, wh_scratch_blame_disk(err), "building %.12s", point->name);
  wh_text_t last = wh_text_last_line(printed);
  const char *reason = wh_string_format(arena, "it does not build%s%s", last.size ? ": " : "",
                                        wh_string_shorten(arena, last, 200));
  wh_prober_excuse(prober, point, reason);
  return WH_OK;
}

static wh_status_t try_point(wh_commit_builder_t *builder, wh_point_t *point, wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  wh_status_t status = point->outcome == WH_UNKNOWN ? build(arena, builder, point, err) : WH_OK;
  wh_arena_destroy(arena);
  if (status == WH_OK) wh_prober_count(builder->prober, point);
  return status;
}

wh_status_t wh_builder_try(wh_commit_builder_t *builder, const git_commit *commit,
                           wh_point_t **out_point, wh_error_t *err) {
  *out_point = point_of(builder, wh_git_hash(builder->prober->arena, git_commit_id(commit)));
  return try_point(builder, *out_point, err);
}

wh_status_t wh_builder_bisect(wh_commit_builder_t *builder, const wh_range_t *range, bool is_fix,
                              wh_edge_t *out_edge, wh_error_t *err) {
  wh_arena_t *arena = builder->prober->arena;
  wh_strings_t hashes;
  WH_TRY(wh_range_walk(arena, range, true, &hashes, err));
  if (hashes.count == 0)
    return wh_error_set(err, WH_INVALID, "there is no commit between the two edges");
  WH_PUSH(arena, hashes, wh_git_hash(arena, git_commit_id(range->older)));
  wh_points_t side = {0};
  for (size_t i = 0; i < hashes.count; i++) {
    wh_point_t *point = point_of(builder, hashes.items[is_fix ? hashes.count - 1 - i : i]);
    point->is_tried = i == 0 || i + 1 == hashes.count;
    if (point->is_tried) point->outcome = i == 0 ? WH_SAME : WH_PASSES;
    WH_PUSH(arena, side, point);
  }
  for (wh_point_t *point; (point = wh_side_next(side));) WH_TRY(try_point(builder, point, err));
  *out_edge = wh_side_edge(side);
  return WH_OK;
}
