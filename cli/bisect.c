// cli/bisect.c: `whittle bisect`: releases first, and then the commits at their edges.
#include "base/file.h"
#include "bisect/builder.h"
#include "cli/bisect_report.h"
#include "cli/commands.h"
#include "runners/toolchain/releases.h"
#include "study/guilty_pass.h"

static wh_status_t check_combination(const wh_options_t *options, wh_error_t *err) {
  const char *problem = NULL;
  if (options->build && !options->repository) {
    problem = "--build needs --repo";
  } else if (options->build_folder && !options->build) {
    problem = "--build-dir needs --build";
  } else if (!!options->same_as + options->takes_any_failure + !!options->script +
                 (options->slower_than > 0) >
             1) {
    problem = "give only one of --same-as, --any-failure, --slower-than and --test";
  } else if (options->judges_speed && (options->script || options->slower_than > 0)) {
    problem = "--speed judges the run's time, so it goes with neither --slower-than nor --test";
  } else if (options->against && !options->judges_speed) {
    problem = "--against needs --speed";
  } else if (options->script_arguments.count && !options->script) {
    problem = "--test-arg needs --test";
  } else if (options->script && (options->operands.count > 1 || options->flags.count)) {
    problem = "--test takes at most one file, and no flags; --test-arg gives the script more";
  }
  return problem ? wh_error_set(err, WH_INVALID, "%s", problem) : WH_OK;
}

static wh_status_t search_commits(wh_arena_t *arena, wh_commit_builder_t *builder, size_t direction,
                                  const wh_finding_t *finding, wh_bisect_report_t *report,
                                  wh_error_t *err) {
  wh_commit_search_t *search = &report->commits[direction];
  wh_clues_t clues = wh_clues_of(arena, &report->bisection.origin->verdict, finding);
  WH_TRY(wh_range_survey(arena, &clues, &search->range, err));
  return builder->command
             ? wh_builder_bisect(builder, &search->range, direction == WH_LATER, &search->edge, err)
             : WH_OK;
}

// For a wrong result, the pass is the best clue to the commit.
static wh_status_t find_failure(wh_arena_t *arena, const wh_prober_t *prober,
                                const wh_point_t *origin, wh_finding_t *out_failure,
                                wh_error_t *err) {
  *out_failure = *wh_prober_finding(prober, origin);
  if (out_failure->class != WH_CLASS_MISMATCH) return WH_OK;
  wh_subject_t subject = prober->subject;
  WH_TRY(wh_subject_open(arena, origin->name, &subject, NULL, err));
  wh_guilty_pass_t guilty;
  return wh_guilty_pass_of_case(arena, &subject, NULL, 0, out_failure, &guilty, err);
}

static wh_status_t bisect_releases(wh_arena_t *arena, wh_setup_t *setup,
                                   wh_commit_builder_t *builder, wh_bisect_report_t *report,
                                   wh_error_t *err) {
  const wh_options_t *options = report->options;
  wh_bounds_t bounds = {.bad = options->bad,
                        .good = options->good,
                        .stays_between = options->good && options->bad,
                        .tries_all = options->tries_all};
  if (!bounds.bad)
    WH_TRY(wh_case_choose_toolchain(arena, setup->subject.source, options->iree, &bounds.bad,
                                    &setup->origin, err));
  // Releases beyond the baseline may be slower than it for reasons of their own.
  const wh_program_t *baseline = setup->subject.run ? setup->subject.run->speed.baseline : NULL;
  bounds.is_good_a_hint = baseline && !bounds.good && !bounds.tries_all;
  if (bounds.is_good_a_hint) bounds.good = baseline->toolchain->release;
  WH_TRY(wh_bisect(builder->prober, bounds, &report->bisection, err));
  wh_finding_t failure = {0};
  for (size_t direction = WH_EARLIER; builder->repository && direction <= WH_LATER; direction++) {
    wh_edge_t edge = report->bisection.edges[direction];
    wh_range_t *range = &report->commits[direction].range;
    if (!edge.good) continue;
    WH_TRY(wh_git_commit_of(arena, builder->repository, edge.bad,
                            direction == WH_LATER ? &range->older : &range->newer, err));
    WH_TRY(wh_git_commit_of(arena, builder->repository, edge.good,
                            direction == WH_LATER ? &range->newer : &range->older, err));
    if (!failure.signature)
      WH_TRY(find_failure(arena, builder->prober, report->bisection.origin, &failure, err));
    WH_TRY(search_commits(arena, builder, direction, &failure, report, err));
  }
  return WH_OK;
}

static wh_status_t bisect_revisions(wh_arena_t *arena, wh_commit_builder_t *builder,
                                    wh_bisect_report_t *report, wh_error_t *err) {
  const wh_options_t *options = report->options;
  if (!options->good || !options->build)
    return wh_error_set(err, WH_INVALID, "to bisect between commits, give --good and --build");
  // As in the recipe for `git bisect run`, a relative --iree names what the build makes.
  if (!builder->output && options->iree && options->iree[0] != '/' &&
      !wh_version_is_valid(options->iree))
    builder->output = options->iree;
  git_commit *bad = NULL;
  git_commit *good = NULL;
  WH_TRY(
      wh_git_commit(arena, builder->repository, options->bad ? options->bad : "HEAD", &bad, err));
  WH_TRY(wh_git_commit(arena, builder->repository, options->good, &good, err));
  wh_bisection_t *bisection = &report->bisection;
  wh_point_t *passing = NULL;
  WH_TRY(wh_builder_try(builder, bad, &bisection->origin, err));
  if (bisection->origin->outcome == WH_OTHER) return WH_OK;
  if (bisection->origin->outcome == WH_SAME) wh_prober_hold(builder->prober, bisection->origin);
  WH_TRY(wh_builder_try(builder, good, &passing, err));
  WH_TRY(wh_bounds_check(builder->prober, passing, bisection->origin, err));
  if (bisection->origin->outcome != WH_SAME) return WH_OK;

  bool is_fix =
      git_graph_descendant_of(builder->repository, git_commit_id(good), git_commit_id(bad)) == 1;
  size_t direction = is_fix ? WH_LATER : WH_EARLIER;
  report->commits[direction].range = (wh_range_t){is_fix ? bad : good, is_fix ? good : bad};
  WH_TRY(search_commits(arena, builder, direction,
                        wh_prober_finding(builder->prober, bisection->origin), report, err));
  bisection->edges[direction] = report->commits[direction].edge;
  bisection->edges[!direction] = (wh_edge_t){bisection->origin};
  bisection->is_searched[direction] = true;
  return WH_OK;
}

static bool names_revision(wh_arena_t *arena, const char *bound) {
  return bound && !wh_version_is_valid(bound) && !wh_toolchain_is_at(arena, bound);
}

// The file, which may be anything, is only handed on.
static wh_status_t load_for_script(wh_arena_t *arena, const wh_options_t *options,
                                   wh_setup_t *setup, wh_prober_t *prober, wh_error_t *err) {
  const char *path = options->operands.count ? options->operands.items[0] : NULL;
  if (path && !wh_file_exists(path))
    return wh_error_set(err, WH_INVALID, "there is no file '%s'", path);
  wh_overrides_t overrides;
  WH_TRY(wh_options_overrides(arena, options, &overrides, err));
  *setup =
      (wh_setup_t){{WH_NEW(arena, wh_case_t, 1), .path = path, .program_name = WH_COMPILER_NAME,
                    .limits = overrides.limits, .rules = overrides.rules}};
  // A case's header still says where to start.
  wh_case_t *source = WH_NEW(arena, wh_case_t, 1);
  if (path && wh_string_ends_with(path, ".mlir") &&
      wh_case_load_own(arena, path, source, err) == WH_OK)
    setup->subject.source = source;
  wh_status_t status = wh_program_find_script(arena, options->script, options->script_arguments,
                                              false, &prober->script, err);
  return status == WH_OK ? WH_OK : WH_INVALID;
}

static wh_status_t load_case(wh_arena_t *arena, const wh_options_t *options, wh_setup_t *setup,
                             wh_prober_t *prober, wh_error_t *err) {
  WH_TRY(wh_setup_load(arena, options, setup, err));
  if (!wh_program_is_irees(setup->subject.program_name))
    return wh_error_set(err, WH_INVALID, "only iree-compile and iree-opt have releases to bisect");
  if (options->slower_than > 0) {
    prober->goal.kind = WH_GOAL_SLOW;
    setup->subject.limits.seconds = options->slower_than;
    setup->subject.run = NULL;
    return WH_OK;
  }
  // A release that is known to be good will do as the baseline.
  wh_options_t timed = *options;
  if (options->judges_speed && !options->against && options->good &&
      !names_revision(arena, options->good))
    timed.against = options->good;
  return wh_setup_add_timing(arena, &timed, setup, err);
}

wh_status_t wh_command_bisect(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                              wh_error_t *err) {
  WH_TRY(check_combination(options, err));
  wh_setup_t setup = {0};
  wh_prober_t prober = {
      .arena = arena,
      .goal = {options->takes_any_failure ? WH_GOAL_ANY_FAILURE : WH_GOAL_SIGNATURE,
               options->same_as},
      .is_fresh = options->is_fresh,
      .find_links = options->find_links};
  WH_TRY((options->script ? load_for_script : load_case)(arena, options, &setup, &prober, err));
  prober.subject = setup.subject;
  wh_commit_builder_t builder = {
      .prober = &prober, .command = options->build, .output = options->build_folder};
  if (options->repository)
    WH_TRY(wh_git_open(arena, options->repository, &builder.repository, err));
  if (options->build && wh_git_is_partial(builder.repository))
    return wh_error_set(err, WH_INVALID,
                        "'%s' is a partial clone, which lacks the files to build old commits from; "
                        "clone it without --filter",
                        options->repository);
  wh_bisect_report_t report = {options, &setup, &prober};
  bool has_revisions = options->repository && (names_revision(arena, options->good) ||
                                               names_revision(arena, options->bad));
  WH_TRY(has_revisions ? bisect_revisions(arena, &builder, &report, err)
                       : bisect_releases(arena, &setup, &builder, &report, err));
  *out_code = wh_report_bisection(arena, &report);
  return WH_OK;
}
