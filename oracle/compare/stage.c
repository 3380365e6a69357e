// oracle/compare/stage.c: evaluates the compiler's own IR, to see after which phase it is wrong.
#include "base/console.h"
#include "oracle/compare/allowance.h"
#include "oracle/compare/inquiry.h"

// Rounding each step shows a lowering that computes in too narrow a type, but is slow.
enum { MOST_ROUNDED_ELEMENTS = 1 << 14 };

typedef enum { UNKNOWN, RIGHT, WRONG } standing_t;

static wh_rounding_t choose_rounding(const wh_inquiry_t *inquiry) {
  int64_t elements = 0;
  for (size_t i = 0; i < inquiry->got.count; i++)
    elements += wh_shape_count(inquiry->got.items[i].shape);
  bool is_small =
      elements <= MOST_ROUNDED_ELEMENTS && wh_module_is_shallow(inquiry->reference.module);
  return is_small ? WH_ROUNDING_EACH_OP : WH_ROUNDING_NONE;
}

static wh_status_t judge_phase(wh_arena_t *arena, const wh_inquiry_t *inquiry, const char *phase,
                               standing_t *out_standing, wh_error_t *err) {
  *out_standing = UNKNOWN;
  const wh_subject_t *subject = inquiry->rig.subject;
  if (!wh_strings_contain(subject->program->toolchain->phases, phase)) return WH_OK;
  wh_console_progress("evaluating the compiler's IR after '%s'", phase);
  wh_reference_t lowered;
  WH_TRY(wh_reference_lower(arena, subject, &inquiry->reference, phase, &lowered, err));
  if (!lowered.module) return WH_OK;
  wh_evaluation_t evaluation;
  wh_status_t status = wh_reference_evaluate(arena, &lowered, inquiry->calls,
                                             choose_rounding(inquiry), &evaluation, err);
  if (status != WH_OK) return status == WH_INTERRUPTED ? status : WH_OK;
  // The source has a right answer, so a lowering with none is wrong.
  if (evaluation.outcome == WH_IS_UNDEFINED) *out_standing = WRONG;
  if (evaluation.outcome != WH_EVALUATED) return WH_OK;
  // After lowering, an argument that is changed in place looks like any other.
  wh_results_t right = {inquiry->right.items,
                        WH_MIN(inquiry->right.count, evaluation.answers.count)};
  bool is_wrong = wh_compare(arena, right, wh_results_arrays(arena, evaluation.answers)).is_wrong;
  *out_standing = is_wrong ? WRONG : right.count == inquiry->right.count ? RIGHT : UNKNOWN;
  return WH_OK;
}

wh_status_t wh_stage_find(wh_arena_t *arena, const wh_inquiry_t *inquiry,
                          wh_fault_stage_t *out_stage, wh_error_t *err) {
  *out_stage = (wh_fault_stage_t){0};
  standing_t standing = UNKNOWN;
  WH_TRY(judge_phase(arena, inquiry, "input", &standing, err));
  if (standing == WRONG) *out_stage = (wh_fault_stage_t){WH_STAGE_FRONT_END, "input"};
  if (standing != RIGHT) return WH_OK;
  // The last that whittle can evaluate comes first, since most faults lie after it.
  static const char *const phases[] = {"flow", "dispatch-creation", "global-optimization",
                                       "preprocessing"};
  for (size_t i = 0; i < WH_COUNT_OF(phases); i++) {
    WH_TRY(judge_phase(arena, inquiry, phases[i], &standing, err));
    if (standing == WRONG) *out_stage = (wh_fault_stage_t){WH_STAGE_OPTIMIZATION, phases[i]};
    if (standing == RIGHT && i == 0) out_stage->name = WH_STAGE_CODE_GENERATION;
    if (standing == RIGHT) break;
  }
  return WH_OK;
}
