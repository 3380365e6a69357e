// triage/read/versions.c: tells IREE's versions from those of Python, torch and LLVM by their
// context.
#include "triage/read/versions.h"

#include <string.h>

#include "base/regex.h"
#include "runners/toolchain/releases.h"

#define HASH "(?=[0-9a-f]*[a-f])(?=[0-9a-f]*\\d)[0-9a-f]{7,40}\\b"
// The groups are a nightly, the commit after it, a release and a commit.
#define VERSION                                                                  \
  "(?<![\\w.])v?(\\d+\\.\\d+\\.\\d+rc\\d{8}|20\\d{6}\\.\\d{1,4})\\b(?: @ (" HASH \
  "))?|"                                                                         \
  "(?:(?<![\\w./])|(?<=/tag/))v?([2-9]\\.\\d{1,2}(?:\\.\\d{1,2})?)(?!\\.?\\w)|"  \
  "(?:(?<=/iree/commit/)|(?<=/iree/tree/)|(?<![\\w./%#=-]))(" HASH ")(?![/-]|\\.\\w)"
// Another project is the last one that the line names before the version.
#define OTHER_PROJECT                                                                         \
  "(?i)(torch|onnx|python|rocm|cuda|llvm|numpy|jax|tensorflow|tflite|ubuntu|macos|gcc|clang|" \
  "cmake|producer|transformers|diffusers|turbine|shark|stablehlo|vulkan|mesa|driver|kernel|"  \
  "pytest)(?!.*iree(?![-_ ]turbine))"

enum { MOST_CLUES = 4, LONGEST_LINE = 600 };

static bool has(wh_text_t text, const char *pattern) {
  return wh_regex_find(wh_regex_of(pattern), text, NULL);
}

static const char *release_of_commit(const char *commit) {
  for (size_t i = 0; commit && i < wh_release_count; i++) {
    if (wh_string_starts_with(wh_releases[i].commit, commit)) return wh_releases[i].version;
  }
  return NULL;
}

static const char *release_of_number(wh_arena_t *arena, const char *number, wh_text_t before) {
  bool is_named = has(before, "(?i)iree[\\w-]*(\\W+(compiler|version|release))*\\W*\\z");
  if (strchr(number, '.') == strrchr(number, '.')) {
    if (!is_named) return NULL;
    number = wh_string_format(arena, "%s.0", number);
  }
  return is_named || wh_release_find(number) ? number : NULL;
}

static const char *group_of(wh_arena_t *arena, const wh_match_t *match, size_t group) {
  return match->groups[group].data ? wh_string_copy(arena, match->groups[group]) : NULL;
}

// The clue has no text if the match is not one.
static wh_version_clue_t read_clue(wh_arena_t *arena, const wh_match_t *match, wh_text_t before,
                                   bool is_in_section) {
  wh_version_clue_t clue = {group_of(arena, match, 0), .commit = group_of(arena, match, 2)};
  const char *nightly = group_of(arena, match, 1);
  const char *number = group_of(arena, match, 3);
  if (nightly) {
    clue.date = wh_version_date(arena, nightly);
    if (wh_release_find(nightly)) clue.release = nightly;
  } else if (number) {
    clue.release = release_of_number(arena, number, before);
  } else if (is_in_section ||
             has(before, "(?i)iree|commit|version|\\bsha\\b|built|\\bhead\\b|\\bto[mt]\\b|@ \\z")) {
    clue.commit = clue.text;
  }
  if (release_of_commit(clue.commit)) clue.release = release_of_commit(clue.commit);
  return clue.release || clue.date || clue.commit ? clue : (wh_version_clue_t){0};
}

static bool is_known(wh_version_clues_t clues, wh_version_clue_t clue) {
  for (size_t i = 0; i < clues.count; i++) {
    if (strstr(clues.items[i].text, clue.text) ||
        (clue.release && wh_string_equal(clues.items[i].release, clue.release)))
      return true;
  }
  return false;
}

static void read_line(wh_arena_t *arena, wh_text_t line, bool is_in_section,
                      wh_version_clues_t *clues) {
  if (line.size > LONGEST_LINE ||
      has(line, "\\A\\s*(?:#?\\d+ +(?:\\S+ +)?0x|%\\w+ = )|: (?:error|note): "))
    return;
  wh_text_t rest = line;
  for (wh_match_t match;
       clues->count < MOST_CLUES && wh_regex_next(wh_regex_of(VERSION), &rest, &match);) {
    wh_text_t before = wh_text_between(line.data, match.groups[0].data);
    wh_version_clue_t clue = read_clue(arena, &match, before, is_in_section);
    // A sentence about a torch op may still end in "on 3.0.0".
    bool is_after_preposition = has(before, "(?i)\\b(?:on|in|since|at|release)\\W+\\z");
    if (!clue.text || (has(before, OTHER_PROJECT) && !is_after_preposition)) continue;
    if (!is_known(*clues, clue)) WH_PUSH(arena, *clues, clue);
  }
}

wh_version_clues_t wh_versions_find(wh_arena_t *arena, wh_passages_t passages) {
  wh_version_clues_t clues = {0};
  bool is_in_section = false;
  for (size_t i = 0; i < passages.count; i++) {
    if (i > 0 && passages.items[i].post != passages.items[i - 1].post) {
      if (clues.count) break;
      is_in_section = false;
    }
    wh_text_t rest = wh_text_of(passages.items[i].text);
    for (wh_text_t line; wh_text_next_line(&rest, &line);) {
      if (!line.size) continue;
      if (has(line, "(?i)\\A(#+ |\\W*additional context)")) is_in_section = false;
      if (has(line, "(?i)\\A\\W*(iree )?version( information)?\\W*\\z")) is_in_section = true;
      read_line(arena, line, is_in_section, &clues);
    }
  }
  return clues;
}
