// runners/toolchain_facts.c: reads `--version` and `--help-hidden`.
#include "runners/toolchain_facts.h"

#include "base/file.h"
#include "base/job.h"
#include "base/key.h"
#include "base/regex.h"
#include "runners/releases.h"

// The digest has a line for each fact: its kind, a space and its value.
#define DIGEST_FORMAT "whittle-facts 2"

static const double ANSWER_SECONDS = 20;

static void add_facts(wh_buffer_t *digest, const char *kind, const char *pattern, wh_text_t text) {
  for (wh_match_t match; wh_regex_next(wh_regex_of(pattern), &text, &match);) {
    wh_buffer_format(digest, "%s %.*s\n", kind, (int)match.groups[1].size, match.groups[1].data);
  }
}

// A compiler that will not answer may still compile, so that is no error.
static wh_status_t ask(wh_arena_t *arena, const wh_toolchain_t *toolchain, const char *flag,
                       wh_text_t *out_answer, wh_error_t *err) {
  wh_job_result_t result;
  WH_TRY(wh_job_capture(arena,
                        (wh_command_t){.words = WH_STRINGS(toolchain->compiler, flag),
                                       .environment = toolchain->environment},
                        (wh_limits_t){.seconds = ANSWER_SECONDS}, &result, out_answer, err));
  if (result.state == WH_JOB_EXITED && result.code == 127) {
    return wh_error_set(err, WH_UNAVAILABLE, "'%s' does not start: %s", toolchain->compiler,
                        wh_string_shorten(arena, wh_text_trim(*out_answer), 300));
  }
  if (!wh_job_succeeded(result)) *out_answer = wh_text_of("");
  return WH_OK;
}

static wh_status_t make_digest(wh_buffer_t *digest, const wh_toolchain_t *toolchain,
                               wh_error_t *err) {
  wh_text_t version;
  wh_text_t help;
  WH_TRY(ask(digest->arena, toolchain, "--version", &version, err));
  WH_TRY(ask(digest->arena, toolchain, "--help-hidden", &help, err));
  add_facts(digest, "commit", " @ ([0-9a-f]{40})", version);
  add_facts(digest, "version", "compiler version (\\S+)", version);
  add_facts(digest, "flag", "^  --?([\\w-]+)", help);
  wh_match_t phases;
  if (wh_regex_find(wh_regex_of("^  --compile-to=.*\\n((?:    =.*\\n)+)"), help, &phases)) {
    add_facts(digest, "phase", "^    =(?!start)(\\S+)", phases.groups[1]);
  }
  return WH_OK;
}

static wh_strings_t facts_of_kind(wh_arena_t *arena, wh_text_t digest, const char *kind) {
  wh_strings_t facts = {0};
  size_t skipped = wh_text_of(kind).size + 1;
  for (wh_text_t line; wh_text_next_line(&digest, &line);) {
    if (line.size <= skipped || !wh_text_starts_with(line, kind)) continue;
    WH_PUSH(arena, facts,
            wh_string_copy(arena, (wh_text_t){line.data + skipped, line.size - skipped}));
  }
  return facts;
}

wh_status_t wh_toolchain_learn_facts(wh_arena_t *arena, wh_toolchain_t *toolchain,
                                     wh_error_t *err) {
  wh_key_t key = {0};
  wh_key_add_string(&key, DIGEST_FORMAT);
  wh_key_add_string(&key, toolchain->stamp);
  // The cache only saves time, so its failures are not errors. A script may answer differently
  // with no change to its own file.
  wh_error_t ignored;
  const char *folder = NULL;
  bool is_cached =
      toolchain->library && wh_folder_cache(arena, "facts", &folder, &ignored) == WH_OK;
  const char *path = is_cached ? wh_path_join(arena, folder, wh_key_name(arena, key)) : "";
  wh_text_t digest;
  if (wh_file_read(arena, path, &digest, &ignored) != WH_OK || !wh_text_find(digest, "phase end")) {
    wh_buffer_t fresh = {.arena = arena};
    WH_TRY(make_digest(&fresh, toolchain, err));
    digest = wh_buffer_text(&fresh);
    if (is_cached) wh_file_write(path, digest, &ignored);
  }
  wh_strings_t commits = facts_of_kind(arena, digest, "commit");
  toolchain->commit = commits.count ? commits.items[0] : NULL;
  wh_strings_t versions = facts_of_kind(arena, digest, "version");
  toolchain->date = versions.count ? wh_version_date(arena, versions.items[0]) : NULL;
  toolchain->flags = facts_of_kind(arena, digest, "flag");
  toolchain->phases = facts_of_kind(arena, digest, "phase");
  return WH_OK;
}
