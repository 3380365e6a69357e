// oracle/subject.h: what is to be judged: a module, a program, and perhaps how to run the result.
#ifndef WH_ORACLE_SUBJECT_H
#define WH_ORACLE_SUBJECT_H

#include "base/key.h"
#include "cases/exercise.h"
#include "oracle/classify/classify.h"
#include "runners/compile/importer.h"
#include "runners/compile/syntax.h"

// What a run's time is held against. With no baseline of any kind, the run is only timed.
typedef struct {
  double threshold;              // The least ratio that is slow. Zero times nothing.
  const wh_program_t *baseline;  // NULL is the subject's own.
  wh_strings_t flags;            // The baseline's. With none, it has the subject's.
  // In the place of those two, where the baseline can no longer be run.
  double recorded_seconds;
  const char *recorded_name;
  bool skips_blame;  // Do not look for the dispatches that lose the time.
} wh_speed_plan_t;

typedef struct {
  wh_exercise_t exercise;
  wh_strings_t devices;  // With none, they follow from the target.
  wh_strings_t via;
  bool is_strict;           // The reference may not be lowered.
  const char *native_code;  // As in wh_case_t.
  size_t threads;           // For the emulated GPU. They cannot change its results.

  // If either is above zero, they take the place of what rounding allows.
  double atol;
  double rtol;

  // Unless NULL, what this makes of the module is the reference.
  const wh_program_t *rival;
  wh_strings_t rival_flags;
  wh_speed_plan_t speed;
} wh_run_plan_t;

// oracle/resolve.h makes one.
typedef struct {
  const wh_case_t *source;
  const char *name;  // For messages.
  const char *path;  // Absolute.
  wh_text_t text;    // The file's content. A scratch file that is only compiled need not have it.

  const char *program_name;     // As a RUN line spells it.
  const wh_program_t *program;  // NULL until the subject is put on a toolchain.
  wh_importer_t *importer;      // For a model. With NULL, a probe prepares its own.
  wh_strings_t flags;
  bool has_default_flags;
  const char *dropped_flag;  // One of the file's that could matter. A pass is then no pass.

  wh_limits_t limits;
  const wh_rules_t *rules;
  const wh_run_plan_t *run;  // NULL only compiles.
  bool may_embed;  // A worker may stand in for the stock compiler. The phase is then not found.
  bool generates_weights;  // Where the file lacks some.
} wh_subject_t;

// For what a case becomes once it is imported, or narrowed to a part.
void wh_subject_take_text(wh_subject_t *subject, const wh_case_t *source);
// Whether its program is iree-compile.
bool wh_subject_is_compile(const wh_subject_t *subject);

// Completes `typed` from the case's header. Gives NULL unless one of the two asks for a run, or
// `must_run`.
wh_status_t wh_run_plan_make(wh_arena_t *arena, const wh_case_t *source, wh_run_plan_t typed,
                             bool must_run, const wh_run_plan_t **out_plan, wh_error_t *err);

bool wh_subject_is_timed(const wh_subject_t *subject);
bool wh_run_plan_has_tolerance(const wh_run_plan_t *plan);
// Whether the user's answers, or a rival's, take the place of the evaluator's.
bool wh_run_plan_has_reference(const wh_run_plan_t *plan);

// Puts the default in the place of each limit that is zero.
wh_limits_t wh_limits_complete(wh_limits_t given);
// For reading or importing a module, since a short `--timeout` is meant for the compile.
double wh_seconds_to_read(wh_limits_t limits);

// Any other tool is meant to cope with a resource that is missing.
bool wh_subject_generates_weights(const wh_subject_t *subject);

wh_printer_t wh_subject_printer(const wh_subject_t *subject);

// The key for anything stored about a subject. It changes with all that can change the verdict.
wh_key_t wh_subject_key(const wh_subject_t *subject);

#endif
