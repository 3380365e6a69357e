// corpus/corpus.c: reads and writes the files of known bugs.
#include "corpus/corpus.h"

#include <string.h>

#include "base/encoding.h"
#include "base/regex.h"
#include "bisect/summary.h"
#include "cases/allow_list.h"
#include "cases/confine.h"
#include "runners/installation.h"
#include "runners/toolchain/releases.h"

#define VERSION_KEY "whittle-corpus"
#define FORMAT_VERSION "1"
#define KEPT_KEYS                         \
  "^(RUN|iree|" WH_HEADER_VERSION_KEY     \
  "|timeout|class|signature|pass|expect|" \
  "execute|function|input|parameters|seed|right|stock)$"

#define CURE "; restore the entry, or remove it"

enum { RECORDS_ON_A_LINE = 5 };

const char *wh_corpus_default(wh_arena_t *arena) {
  return wh_own_data(arena, "minimized");
}

static wh_status_t read_records(wh_arena_t *arena, const char *line, wh_row_t *row,
                                wh_error_t *err) {
  wh_strings_t words = wh_strings_split(arena, line, ", ");
  for (size_t i = 0; i < words.count; i++) {
    wh_strings_t parts = wh_strings_split(arena, words.items[i], "=");
    wh_record_t record = {parts.count == 2 ? parts.items[0] : NULL, WH_UNKNOWN};
    for (wh_outcome_t outcome = WH_SAME; record.release && outcome <= WH_OTHER; outcome++) {
      if (wh_string_equal(parts.items[1], wh_outcome_name(outcome))) record.outcome = outcome;
    }
    if (record.outcome == WH_UNKNOWN || !wh_version_is_valid(record.release)) {
      return wh_error_set(err, WH_INVALID,
                          "'%s' in its releases is not RELEASE=same, pass or other" CURE,
                          words.items[i]);
    }
    WH_PUSH(arena, *row, record);
  }
  return WH_OK;
}

static wh_status_t read_bug(wh_arena_t *arena, wh_bug_t *bug, wh_error_t *err) {
  wh_header_t header = bug->file.header;
  const char *version = wh_header_value(header, VERSION_KEY);
  bug->signature = wh_header_value(header, "signature");
  bug->source = wh_header_value(header, "source");
  if (!version) {
    return wh_error_set(err, WH_INVALID,
                        "it is not a corpus entry; 'whittle corpus add' makes one of a case");
  }
  if (!wh_string_equal(version, FORMAT_VERSION)) {
    return wh_error_set(err, WH_INVALID,
                        "it is an entry of version '%s', and this whittle reads " FORMAT_VERSION
                        "; upgrade whittle",
                        version);
  }
  const char *lacking = !bug->file.program   ? "RUN"
                        : !bug->file.release ? "iree"
                        : !bug->signature    ? "signature"
                        : !bug->source       ? "source"
                                             : NULL;
  if (lacking) return wh_error_set(err, WH_INVALID, "its header has no '%s' line" CURE, lacking);
  for (size_t i = 0; i < header.count; i++) {
    if (wh_string_equal(header.items[i].key, "releases"))
      WH_TRY(read_records(arena, header.items[i].value, &bug->row, err));
  }
  return bug->row.count ? WH_OK : wh_error_set(err, WH_INVALID, "it records no releases" CURE);
}

wh_status_t wh_bug_load(wh_arena_t *arena, const char *path, const wh_bug_t **out_bug,
                        wh_error_t *err) {
  wh_bug_t *bug = WH_NEW(arena, wh_bug_t, 1);
  *out_bug = bug;
  bug->name = wh_regex_replace(arena, wh_regex_of("\\.mlir\\z"), wh_path_name(path), "");
  if (wh_file_exists(path) && !wh_path_confine(arena, wh_path_folder(arena, path), path))
    return wh_error_set(err, WH_INVALID, "%s: it is a link out of the corpus; copy the file", path);
  if (wh_case_load(arena, path, &bug->file, err) != WH_OK) {
    bug->refusal = wh_string_printable(arena, wh_text_of(err->message));
    WH_TRY(wh_case_load_own(arena, path, &bug->file, err));
  }
  wh_status_t status = read_bug(arena, bug, err);
  return status == WH_OK ? WH_OK : wh_error_wrap(err, status, "%s", path);
}

// Such as a transform library, which is MLIR too.
static bool is_read_by_entry(wh_bugs_t bugs, const char *path) {
  for (size_t i = 0; i < bugs.count; i++) {
    wh_strings_t flags = bugs.items[i]->file.flags;
    for (size_t f = 0; f < flags.count; f++) {
      if (wh_flag_safety(flags.items[f]) == WH_FLAG_READS_DATA &&
          wh_string_equal(wh_flag_path(flags.items[f]), wh_path_name(path)))
        return true;
    }
  }
  return false;
}

wh_status_t wh_corpus_salvage(wh_arena_t *arena, const char *folder, wh_bugs_t *out_bugs,
                              wh_strings_t *out_problems, wh_error_t *err) {
  *out_bugs = (wh_bugs_t){0};
  *out_problems = (wh_strings_t){0};
  if (!wh_file_is_folder(folder))
    return wh_error_set(err, WH_INVALID, "the corpus '%s' is not a folder", folder);
  wh_strings_t paths = wh_folder_glob(arena, folder, "*.mlir");
  const char **problems = WH_NEW(arena, const char *, paths.count);
  for (size_t i = 0; i < paths.count; i++) {
    const wh_bug_t *bug = NULL;
    if (wh_bug_load(arena, paths.items[i], &bug, err) == WH_OK) {
      WH_PUSH(arena, *out_bugs, bug);
    } else {
      problems[i] = wh_string_printable(arena, wh_text_of(err->message));
    }
  }
  for (size_t i = 0; i < paths.count; i++) {
    if (problems[i] && !is_read_by_entry(*out_bugs, paths.items[i]))
      WH_PUSH(arena, *out_problems, problems[i]);
  }
  return WH_OK;
}

wh_status_t wh_corpus_load(wh_arena_t *arena, const char *folder, wh_bugs_t *out_bugs,
                           wh_error_t *err) {
  wh_strings_t problems;
  WH_TRY(wh_corpus_salvage(arena, folder, out_bugs, &problems, err));
  if (!problems.count) return WH_OK;
  return wh_error_set(err, WH_INVALID, "%s", wh_strings_join(arena, problems, "\n"));
}

wh_text_t wh_bug_print(wh_arena_t *arena, const wh_case_t *file, const char *source, wh_row_t row) {
  wh_header_t header = {0};
  for (size_t i = 0; i < file->header.count; i++) {
    wh_header_line_t line = file->header.items[i];
    if (line.key && wh_regex_test(KEPT_KEYS, line.key)) WH_PUSH(arena, header, line);
  }
  wh_header_add(arena, &header, VERSION_KEY, FORMAT_VERSION);
  wh_header_add(arena, &header, "source", source);
  for (size_t start = 0; start < row.count; start += RECORDS_ON_A_LINE) {
    wh_strings_t words = {0};
    for (size_t i = start; i < WH_MIN(start + RECORDS_ON_A_LINE, row.count); i++) {
      WH_PUSH(arena, words,
              wh_string_format(arena, "%s=%s", row.items[i].release,
                               wh_outcome_name(row.items[i].outcome)));
    }
    wh_header_add(arena, &header, "releases", wh_strings_join(arena, words, " "));
  }
  wh_buffer_t text = {.arena = arena};
  wh_buffer_add(&text, wh_header_print(arena, header));
  wh_buffer_append(&text, file->body);
  return wh_buffer_text(&text);
}

wh_strings_t wh_data_files_of(wh_arena_t *arena, const char *case_path) {
  const char *stem = wh_regex_replace(arena, wh_regex_of("mlir\\z"), wh_path_name(case_path), "");
  wh_strings_t all = wh_folder_glob(arena, wh_path_folder(arena, case_path), "*");
  wh_strings_t paths = {0};
  for (size_t i = 0; i < all.count; i++) {
    const char *name = wh_path_name(all.items[i]);
    if (wh_string_starts_with(name, stem) &&
        wh_regex_test("\\A" WH_DATA_FILE_ENDING "\\z", name + strlen(stem)))
      WH_PUSH(arena, paths, all.items[i]);
  }
  return paths;
}

wh_outcome_t wh_row_outcome(wh_row_t row, const char *release) {
  for (size_t i = 0; i < row.count; i++) {
    if (wh_string_equal(row.items[i].release, release)) return row.items[i].outcome;
  }
  return WH_UNKNOWN;
}

const char *wh_row_describe(wh_arena_t *arena, wh_row_t row, wh_outcome_t outcome) {
  wh_strings_t runs = {0};
  for (size_t i = 0; i < row.count; i++) {
    if (row.items[i].outcome != outcome) continue;
    size_t first = i;
    while (i + 1 < row.count && row.items[i + 1].outcome == outcome) i++;
    const char *start = row.items[first].release;
    WH_PUSH(arena, runs,
            i == first ? start
                       : wh_string_format(arena, "%s%s%s", start, i == first + 1 ? ", " : " to ",
                                          row.items[i].release));
  }
  return wh_strings_join(arena, runs, ", ");
}

wh_row_t wh_row_of_timeline(wh_arena_t *arena, wh_points_t timeline) {
  wh_row_t row = {0};
  for (size_t i = 0; i < timeline.count; i++) {
    const wh_point_t *point = timeline.items[i];
    if (point->is_tried && !point->is_missing)
      WH_PUSH(arena, row, (wh_record_t){point->name, point->outcome});
  }
  return row;
}
