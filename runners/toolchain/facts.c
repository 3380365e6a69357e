// runners/toolchain/facts.c: reads a compiler's `--version` and `--help-hidden`.
#include "runners/toolchain/facts.h"

#include <string.h>

#include "base/cache.h"
#include "base/job.h"
#include "base/regex.h"
#include "runners/toolchain/releases.h"

// An entry is a digest, with a line for each fact: its kind, a space and its value.
static const wh_cache_table_t FACTS = {"facts", 3};

enum { CANNOT_LOAD = 127 };
static const double ANSWER_SECONDS = 20;

static void add_facts(wh_buffer_t *digest, const char *kind, const char *pattern, wh_text_t text) {
  for (wh_match_t match; wh_regex_next(wh_regex_of(pattern), &text, &match);) {
    wh_buffer_format(digest, "%s %.*s\n", kind, (int)match.groups[1].size, match.groups[1].data);
  }
}

// A compiler that will not answer may still compile, so that is no error. But a real one that dies
// here is damaged, and would be blamed for a crash on any module.
static wh_status_t ask(wh_arena_t *arena, const wh_toolchain_t *toolchain, const char *flag,
                       wh_text_t *out_answer, wh_error_t *err) {
  wh_job_result_t result;
  WH_TRY(wh_job_capture(arena,
                        (wh_command_t){.words = WH_STRINGS(toolchain->compiler, flag),
                                       .environment = toolchain->environment},
                        (wh_limits_t){.seconds = ANSWER_SECONDS}, &result, out_answer, err));
  if (result.state == WH_JOB_EXITED && result.code == CANNOT_LOAD) {
    return wh_error_set(err, WH_UNAVAILABLE, "'%s' does not start: %s", toolchain->compiler,
                        wh_string_shorten(arena, wh_text_trim(*out_answer), 300));
  }
  if (result.state == WH_JOB_SIGNALLED && toolchain->library) {
    return wh_error_set(
        err, WH_UNAVAILABLE,
        "'%s %s' ends with a signal (%s); if that happens again, install or build it anew",
        toolchain->compiler, flag, strsignal(result.code));
  }
  if (!wh_job_succeeded(result)) *out_answer = wh_text_of("");
  return WH_OK;
}

wh_text_t wh_facts_digest(wh_arena_t *arena, wh_text_t version, wh_text_t help) {
  wh_buffer_t *digest = &(wh_buffer_t){.arena = arena};
  add_facts(digest, "commit", " @ ([0-9a-f]{40})", version);
  add_facts(digest, "version", "compiler version (\\S+)", version);
  add_facts(digest, "flag", "^  --?([\\w-]+)", help);
  wh_match_t phases;
  if (wh_regex_find(wh_regex_of("^  --compile-to=.*\\n((?:    =.*\\n)+)"), help, &phases)) {
    add_facts(digest, "phase", "^    =(?!start)(\\S+)", phases.groups[1]);
  }
  return wh_buffer_text(digest);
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

void wh_facts_read(wh_arena_t *arena, wh_text_t digest, wh_toolchain_t *toolchain) {
  wh_strings_t commits = facts_of_kind(arena, digest, "commit");
  toolchain->commit = commits.count ? commits.items[0] : NULL;
  wh_strings_t versions = facts_of_kind(arena, digest, "version");
  toolchain->date = versions.count ? wh_version_date(arena, versions.items[0]) : NULL;
  toolchain->flags = facts_of_kind(arena, digest, "flag");
  toolchain->phases = facts_of_kind(arena, digest, "phase");
}

wh_status_t wh_toolchain_learn_facts(wh_arena_t *arena, wh_toolchain_t *toolchain,
                                     wh_error_t *err) {
  wh_key_t key = {0};
  wh_key_add_string(&key, "digest of facts");
  wh_key_add_string(&key, toolchain->stamp);
  bool is_cached = !toolchain->is_wrapper;
  wh_text_t digest;
  if (!is_cached || !wh_cache_get(arena, FACTS, key, &digest)) {
    wh_text_t version;
    wh_text_t help;
    WH_TRY(ask(arena, toolchain, "--version", &version, err));
    WH_TRY(ask(arena, toolchain, "--help-hidden", &help, err));
    digest = wh_facts_digest(arena, version, help);
    if (is_cached && version.size && help.size) wh_cache_put(arena, FACTS, key, digest);
  }
  wh_facts_read(arena, digest, toolchain);
  return WH_OK;
}
