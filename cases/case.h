// cases/case.h: a module, with what its file says about how to replay it.
#ifndef WH_CASES_CASE_H
#define WH_CASES_CASE_H

#include "cases/header.h"
#include "cases/parts.h"
#include "runners/compile/frameworks.h"

typedef struct {
  const char *name;    // For messages.
  const char *path;    // A file that holds `text`: the user's own, unless that held more or other.
  const char *folder;  // What the header's paths are relative to.
  wh_text_t text;
  wh_text_t body;  // The text after the header.
  wh_header_t header;
  // For an imported model, `text` with the locations that say where its ops come from. Else empty.
  wh_text_t located;
  const wh_framework_t *framework;  // Whose file it is, or was before its import. Else NULL.

  // From the header; NULL or zero where it is silent.
  const char *program;
  const char *release;
  const char *commit;
  double timeout;
  wh_strings_t flags;  // Not yet filtered.

  const char *excerpt;      // Which part of the file `text` is, or NULL if it is all.
  bool is_dump;             // A pass printed it.
  bool is_trusted;          // It has not been through cases/gate.h.
  const char *native_code;  // Unless NULL, what the gate found in it that must not be run.

  // Either means that `text` is no module yet.
  bool is_model;      // It is a framework's own file.
  wh_parts_t splits;  // It holds several.
} wh_case_t;

// As `--member`, `--part` and `--trust` give them. The strings may be NULL.
typedef struct {
  const char *member;
  const char *part;
  bool is_trusted;
  bool may_run_code;  // The user knows that it is a model that can do so as it is loaded.
} wh_case_choice_t;

// Unpacks and decodes the file, and takes the module out of a log. `path` may be `-`, for standard
// input. Unless it is trusted, a module that cases/gate.h refuses is an error, here and below.
wh_status_t wh_case_open(wh_arena_t *arena, const char *path, wh_case_choice_t choice,
                         wh_case_t *out_case, wh_error_t *err);
// Narrows a case to one of its `splits`. A part with a RUN line has a header of its own.
wh_status_t wh_case_take_part(wh_arena_t *arena, wh_case_t *loaded, wh_part_t part,
                              wh_error_t *err);
// Puts what the importer made, in a scratch file at `path`, in the place of a model. Its
// locations go only into `located`.
wh_status_t wh_case_take_import(wh_arena_t *arena, wh_case_t *loaded, const char *path,
                                wh_error_t *err);

// Opens a file that must be one module.
wh_status_t wh_case_load(wh_arena_t *arena, const char *path, wh_case_t *out_case, wh_error_t *err);
// Likewise, past the gate: for what whittle has made of an admitted module, or will not compile.
wh_status_t wh_case_load_own(wh_arena_t *arena, const char *path, wh_case_t *out_case,
                             wh_error_t *err);

// The real path of a file that the case names. NULL unless it lies in the case's folder, or the
// case is trusted. From then on it is an input, which base/writer.h spares, like the case's own
// file.
const char *wh_case_find_file(wh_arena_t *arena, const wh_case_t *loaded, const char *path);

// The `--pass-pipeline` flag that a crash reproducer stands for, or NULL if it is not one.
const char *wh_case_reproducer_flag(wh_arena_t *arena, const wh_case_t *loaded);

typedef struct {
  wh_strings_t kept;
  wh_strings_t dropped;
  const char *missed;  // The first dropped flag that could change the result, or NULL.
} wh_filtered_flags_t;

// Applies the allow-list to the case's flags, unless it is trusted. Paths of data become absolute.
wh_filtered_flags_t wh_case_filter_flags(wh_arena_t *arena, const wh_case_t *loaded,
                                         bool is_trusted);

// Copies the data files that `flags` read into `folder`, and gives flags that name them there.
wh_status_t wh_case_gather_data(wh_arena_t *arena, wh_strings_t flags, const char *folder,
                                wh_strings_t *out_flags, wh_error_t *err);

#endif
