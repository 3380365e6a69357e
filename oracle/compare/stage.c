// oracle/compare/stage.c: evaluates the compiler's own IR, to see after which phase it is wrong.
#include "oracle/compare/stage.h"

#include "base/event.h"
#include "oracle/compare/allowance.h"
#include "oracle/compare/standing.h"
#include "runners/toolchain/flags.h"

// Rounding each step shows a lowering that computes in too narrow a type, but is slow.
enum { MOST_ROUNDED_ELEMENTS = 1 << 14 };

static wh_rounding_t choose_rounding(const wh_inquiry_t *inquiry) {
  int64_t elements = 0;
  for (size_t i = 0; i < inquiry->got.count; i++)
    elements += wh_shape_count(inquiry->got.items[i].shape);
  bool is_small =
      elements <= MOST_ROUNDED_ELEMENTS && wh_module_is_shallow(inquiry->reference.module);
  return is_small ? WH_ROUNDING_EACH_OP : WH_ROUNDING_NONE;
}

static const wh_element_t *find_misread_argument(const wh_module_t *module) {
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    const char *encoding = wh_op_attr(op, "target_encoding");
    if (!encoding || op->results.count != 1 || !op->results.items[0]->users.count) continue;
    const wh_element_t *given = wh_port_of_type(module, encoding).element;
    const wh_element_t *read = wh_port_of_type(module, op->results.items[0]->type).element;
    if (given && read && wh_element_bytes(given) != wh_element_bytes(read)) return given;
  }
  return NULL;
}

static wh_status_t judge_phase(wh_arena_t *arena, const wh_inquiry_t *inquiry, const char *phase,
                               wh_ir_standing_t *out_standing, const wh_element_t **out_misread,
                               wh_error_t *err) {
  *out_standing = WH_IR_UNKNOWN;
  const wh_subject_t *subject = inquiry->device_runner.subject;
  if (!wh_subject_is_compile(subject) ||
      !wh_strings_contain(subject->program->toolchain->phases, phase))
    return WH_OK;
  wh_event_step("evaluating the compiler's IR after '%s'", phase);
  wh_reference_t lowered;
  WH_TRY(wh_reference_lower(arena, subject, &inquiry->reference, phase, &lowered, err));
  if (!lowered.module) return WH_OK;
  *out_misread = find_misread_argument(lowered.module);
  wh_ir_judgement_t judgement;
  WH_TRY(wh_ir_judge(arena, inquiry, &lowered, choose_rounding(inquiry), &judgement, err));
  *out_standing = judgement.standing;
  return WH_OK;
}

// The compiler folds constants by generating code for them, and running it.
static wh_status_t is_right_unfolded(wh_arena_t *arena, wh_inquiry_t inquiry, bool *out_is_right,
                                     wh_error_t *err) {
  wh_subject_t subject = *inquiry.device_runner.subject;
  subject.flags = wh_flags_without(arena, subject.flags, "^iree-opt-const-eval$");
  WH_PUSH(arena, subject.flags, "--iree-opt-const-eval=false");
  inquiry.device_runner.subject = &subject;
  wh_ir_standing_t standing = WH_IR_UNKNOWN;
  WH_TRY(judge_phase(arena, &inquiry, "flow", &standing, &(const wh_element_t *){NULL}, err));
  *out_is_right = standing == WH_IR_RIGHT;
  return WH_OK;
}

wh_status_t wh_fault_stage_find(wh_arena_t *arena, const wh_inquiry_t *inquiry,
                                wh_fault_stage_t *out_stage, wh_error_t *err) {
  *out_stage = (wh_fault_stage_t){0};
  wh_ir_standing_t standing = WH_IR_UNKNOWN;
  const wh_element_t *misread = NULL;
  WH_TRY(judge_phase(arena, inquiry, "input", &standing, &misread, err));
  if (standing == WH_IR_WRONG)
    *out_stage = (wh_fault_stage_t){WH_STAGE_FRONT_END, "input", misread};
  if (standing != WH_IR_RIGHT) return WH_OK;
  // The last that whittle can evaluate comes first, since most faults lie after it.
  static const char *const phases[] = {"flow", "dispatch-creation", "global-optimization",
                                       "preprocessing"};
  for (size_t i = 0; i < WH_COUNT_OF(phases); i++) {
    WH_TRY(judge_phase(arena, inquiry, phases[i], &standing, &misread, err));
    if (standing == WH_IR_WRONG) *out_stage = (wh_fault_stage_t){WH_STAGE_OPTIMIZATION, phases[i]};
    if (standing == WH_IR_RIGHT && i == 0) out_stage->name = WH_STAGE_CODE_GENERATION;
    if (standing == WH_IR_RIGHT) break;
  }
  bool is_in_folding = false;
  if (out_stage->phase) WH_TRY(is_right_unfolded(arena, *inquiry, &is_in_folding, err));
  if (is_in_folding) *out_stage = (wh_fault_stage_t){WH_STAGE_CODE_GENERATION};
  return WH_OK;
}
