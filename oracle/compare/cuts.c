// oracle/compare/cuts.c: cuts ops out of a module, and feeds them recorded values.
#include "oracle/compare/cuts.h"

#include "base/event.h"
#include "ir/edit/cut.h"
#include "ir/edit/function.h"
#include "oracle/inputs/draw.h"
#include "runners/toolchain/flags.h"

enum { WIDEST_CUT = 64 };

// One call of `function`, with the arguments that it was recorded with.
static wh_recording_t recording_of_call(wh_arena_t *arena, const wh_recording_t *recording,
                                        wh_op_t *function) {
  wh_entry_call_t call = {{wh_symbol_name(function), function}};
  wh_values_t arguments = wh_op_body(function)->arguments;
  for (size_t i = 0; i < arguments.count; i++)
    WH_PUSH(arena, call.inputs, recording->arrays[arguments.items[i]->index]);
  return (wh_recording_t){{wh_arena_copy(arena, &call, 1, sizeof call), 1}, recording->arrays};
}

// A cut must not meet a fault of the runtime's interface that the whole module does not.
static bool adds_fragile_port(const wh_inquiry_t *whole, const wh_cut_t *cut, wh_values_t ports) {
  const wh_module_t *module = whole->reference.module;
  for (size_t i = 0; i < ports.count; i++) {
    if (wh_reference_can_pass(&whole->reference, ports.items[i]->type)) continue;
    size_t origin = wh_lineage_origin(cut->lineage, ports.items[i]);
    const wh_value_t *value = origin == SIZE_MAX ? NULL : module->values.items[origin];
    if (!value) return true;
    bool was_port =
        !value->producer ||
        (value->users.count && wh_op_is(value->users.items[value->users.count - 1], WH_RETURN));
    if (!was_port) return true;
  }
  return false;
}

static bool can_be_run(wh_arena_t *arena, const wh_inquiry_t *whole, const wh_cut_t *cut) {
  wh_entry_calls_t calls = cut->inquiry.calls;
  if (!calls.count || wh_calls_lack_inputs(calls) || wh_runtime_obstacle(arena, calls))
    return false;
  const wh_op_t *function = calls.items[0].entry.function;
  const wh_op_t *exit = wh_function_return(function);
  return exit && !adds_fragile_port(whole, cut, wh_op_body(function)->arguments) &&
         !adds_fragile_port(whole, cut, exit->operands);
}

// A cut takes and gives tensors, so it needs the phases that make an interface for the runtime.
static const wh_subject_t *from_first_phase(wh_arena_t *arena, const wh_subject_t *subject) {
  if (!wh_flags_value(subject->flags, "compile-from")) return subject;
  wh_subject_t *own = wh_arena_copy(arena, subject, 1, sizeof *own);
  own->flags = wh_flags_without(arena, subject->flags, "compile-from");
  return own;
}

wh_status_t wh_cut_make(wh_arena_t *arena, const wh_inquiry_t *whole,
                        const wh_recording_t *recording, wh_ops_t kept, wh_cut_t *out_cut,
                        wh_error_t *err) {
  wh_module_t *module = wh_module_clone(arena, whole->reference.module);
  *out_cut =
      (wh_cut_t){{whole->device_runner, .reference = whole->reference}, wh_lineage_of(module)};
  out_cut->inquiry.device_runner.subject = from_first_phase(arena, whole->device_runner.subject);
  wh_module_cut_to(module, kept);
  wh_recording_t own =
      recording_of_call(arena, recording, wh_op_enclosing(kept.items[0], WH_FUNCTION));
  out_cut->inquiry.reference.module = module;
  out_cut->inquiry.calls = wh_recording_feed(arena, &own, module, out_cut->lineage);
  return can_be_run(arena, whole, out_cut) ? wh_inquiry_bound(arena, &out_cut->inquiry, err)
                                           : WH_OK;
}

wh_ops_t wh_op_ancestry(wh_arena_t *arena, const wh_module_t *module, const wh_op_t *op) {
  bool *is_needed = WH_NEW(arena, bool, module->ops.count);
  is_needed[op->index] = true;
  wh_ops_t ops = {0};
  for (size_t i = op->block->ops.count; i-- > 0;) {
    wh_op_t *each = op->block->ops.items[i];
    if (!is_needed[each->index]) continue;
    if (each == op || wh_op_can_be_cut(each)) WH_PUSH(arena, ops, each);
    for (size_t inner = each->index; inner < each->end; inner++) {
      wh_values_t operands = module->ops.items[inner]->operands;
      for (size_t j = 0; j < operands.count; j++) {
        if (operands.items[j]->producer) is_needed[operands.items[j]->producer->index] = true;
      }
    }
  }
  return ops;
}

wh_status_t wh_cut_widen(wh_arena_t *arena, const wh_inquiry_t *whole,
                         const wh_recording_t *recording, const wh_op_t *op, size_t count,
                         wh_inquiry_t *out_exhibit, wh_error_t *err) {
  *out_exhibit = (wh_inquiry_t){0};
  wh_ops_t ops = wh_op_ancestry(arena, whole->reference.module, op);
  for (; !out_exhibit->is_proven && count <= WIDEST_CUT && count / 2 < ops.count; count *= 2) {
    wh_ops_t kept = {ops.items, WH_MIN(count, ops.count)};
    wh_event_step("running a cut of %zu op%s", kept.count, wh_plural(kept.count));
    wh_cut_t cut;
    WH_TRY(wh_cut_make(arena, whole, recording, kept, &cut, err));
    WH_TRY(wh_inquiry_run(arena, &cut.inquiry, err));
    *out_exhibit = cut.inquiry;
  }
  return WH_OK;
}
