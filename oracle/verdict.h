// oracle/verdict.h: what whittle concludes about one module on one toolchain.
#ifndef WH_ORACLE_VERDICT_H
#define WH_ORACLE_VERDICT_H

#include "base/key.h"
#include "ir/module.h"
#include "oracle/classify/finding.h"
#include "oracle/speed/timing.h"
#include "runners/compile/program.h"

typedef struct wh_run_record wh_run_record_t;

// Those that a module's file left out. See oracle/inputs/elided.h.
typedef struct {
  size_t count;
  size_t splats;  // Of those, how many found no room, and repeat one number.
  // The lines of a few integers that may be shapes or axes, for which any value is a guess.
  wh_indices_t guessed_lines;
  wh_key_t key;  // Equal for two modules that lack the same weights.
} wh_generated_weights_t;

// Where the right answers of a run came from.
typedef enum {
  WH_REFERENCE_NONE,
  WH_REFERENCE_INDEPENDENT,  // whittle's own evaluator.
  WH_REFERENCE_LOWERED,      // Likewise, but IREE's front end has lowered some ops for it.
  WH_REFERENCE_USER,
  WH_REFERENCE_AGAINST,
  WH_REFERENCE_KIND_COUNT,
} wh_reference_kind_t;

typedef struct {
  wh_findings_t findings;
  const char *phase;   // Where iree-compile failed, or NULL.
  double seconds;      // Of the one compile that decided.
  double cpu_seconds;  // Likewise.
  wh_text_t log;
  wh_module_t *module;  // What the culprits' indices refer to. NULL if it could not be read.
  wh_generated_weights_t generated_weights;  // `module` has them.

  // For a subject that is run. The strings may be NULL.
  bool has_run;
  wh_reference_kind_t reference;
  const char *device;
  const char *stage;              // Of the compiler, where a mismatch arises.
  const wh_run_record_t *record;  // See oracle/run/run_verdict.h. It is not stored.
  bool has_reached_timing;
  wh_timing_t *timing;  // NULL unless it was timed.

  // For a probe that took a shortcut.
  bool is_unblamed;  // No op was sought to blame for a mismatch.
  bool was_embedded;
  const char *output;                 // The file that the program was told to write.
  const wh_program_t *plain_program;  // Set if the log is what the user's own command prints.
} wh_verdict_t;

// The class of its first finding.
wh_class_t wh_verdict_class(const wh_verdict_t *verdict);
bool wh_verdict_is_emulated(const wh_verdict_t *verdict);
// Where the module failed, or became one that whittle cannot tell about. WH_STAGE_NONE if it did
// neither, or if a flag or the machine is at fault.
wh_stage_t wh_verdict_stage(const wh_verdict_t *verdict);

// A copy that lives in `arena`, with all that wh_verdict_to_json would store.
wh_verdict_t wh_verdict_copy(wh_arena_t *arena, const wh_verdict_t *verdict);

// Makes `finding` its only one.
void wh_verdict_conclude(wh_arena_t *arena, wh_verdict_t *verdict, wh_finding_t finding);
// Replaces the verdict's findings by one that says why whittle cannot tell.
void wh_verdict_withhold(wh_arena_t *arena, wh_verdict_t *verdict, wh_class_t class,
                         const char *message);

#endif
