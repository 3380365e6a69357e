// oracle/compare/tracing.c: builds a module that returns its ops' values too, handing them up
// through calls.
#include "oracle/compare/tracing.h"

#include <math.h>

#include "base/event.h"
#include "ir/edit/function.h"
#include "oracle/compare/allowance.h"
#include "oracle/ops/op.h"

// What is larger, and follows from constants alone, is only a weight in another layout.
static const double MOST_FOLDED_ELEMENTS = 1 << 16;
static const double MOST_RETURNED_ELEMENTS = 1 << 28;
enum { MOST_RETURNED_VALUES = 1 << 15, DEEPEST_CALL = 32 };

typedef struct {
  wh_arena_t *arena;
  const wh_reference_t *reference;
  const wh_module_t *module;
  wh_entry_calls_t calls;
  wh_ops_t *callers;  // By function: every op that names it.
  bool *is_chosen;    // By value.
  wh_module_t *variant;
  wh_indices_t *added;
  bool *is_extended;   // By function.
  wh_map_t functions;  // By name.
} builder_t;

static const wh_op_t *callee_of(const builder_t *builder, const wh_op_t *op) {
  wh_strings_t names = wh_symbol_references(builder->arena, op);
  return names.count ? wh_map_get(&builder->functions, wh_text_of(names.items[0])) : NULL;
}

// Whether each time that it runs, what it returns can be handed up to the outside. That is not so
// in a loop or a branch.
static bool can_hand_up(const builder_t *builder, const wh_op_t *function, size_t depth) {
  const wh_op_t *exit = wh_op_is(function, WH_FUNCTION) ? wh_function_return(function) : NULL;
  if (!exit || exit->block != wh_op_body(function) || depth > DEEPEST_CALL) return false;
  wh_ops_t callers = builder->callers[function->index];
  if (wh_calls_include(builder->calls, function) || !callers.count)
    return !callers.count && wh_symbol_name(function);
  for (size_t i = 0; i < callers.count; i++) {
    const wh_op_t *caller = wh_op_parent(callers.items[i]);
    bool is_new = i == 0 || caller != wh_op_parent(callers.items[i - 1]);
    if (!wh_string_equal(callers.items[i]->name, "func.call") ||
        (is_new && !can_hand_up(builder, caller, depth + 1)))
      return false;
  }
  return true;
}

static const wh_op_t *traced_callee(const builder_t *builder, const wh_op_t *op) {
  const wh_op_t *callee = wh_op_is(op, WH_CALL) ? callee_of(builder, op) : NULL;
  return callee && can_hand_up(builder, callee, 0) ? callee : NULL;
}

static bool only_widens(const wh_module_t *module, const wh_op_t *op) {
  if (!wh_op_traits(op).converts || !op->operands.count || op->results.count != 1) return false;
  const wh_element_t *from = wh_port_of_type(module, op->operands.items[0]->type).element;
  return from && from->kind == WH_REAL && from->bits < 32 &&
         wh_port_of_type(module, op->results.items[0]->type).element == &wh_f32;
}

// A model has many ops that only move or widen elements, and each that is returned slows the
// compile. They add no doubt, so a fault in one still shows in the next op that computes.
static bool is_worth_returning(const builder_t *builder, const wh_op_t *op, bool is_deep) {
  if (!wh_op_is_compute(op) || wh_op_is(op, WH_CAST) || wh_op_traits(op).is_uninitialized ||
      traced_callee(builder, op))
    return false;
  return !is_deep || !(wh_op_only_moves(op) || only_widens(builder->module, op));
}

// What is returned may then share the argument's memory, and show what is written there later.
static bool may_view_mutable(const wh_module_t *module, const wh_op_t *op, const bool *is_view) {
  for (size_t i = 0; i < op->operands.count; i++) {
    const wh_value_t *operand = op->operands.items[i];
    if (wh_port_of_type(module, operand->type).is_mutable) return true;
    if (operand->producer && is_view[operand->producer->index] && wh_op_only_moves(op)) return true;
  }
  return false;
}

static double count_elements(const wh_module_t *module, const wh_value_t *value) {
  return fabs((double)wh_shape_count(wh_port_of_type(module, value->type).shape));
}

static bool can_be_returned(const builder_t *builder, const wh_value_t *value, bool is_folded) {
  const wh_op_t *last = value->users.count ? value->users.items[value->users.count - 1] : NULL;
  if (!last || (wh_op_is(last, WH_RETURN) && wh_calls_include(builder->calls, wh_op_parent(last))))
    return false;
  return !wh_port_of_type(builder->module, value->type).is_number &&
         wh_reference_can_pass(builder->reference, value->type) &&
         !(is_folded && count_elements(builder->module, value) > MOST_FOLDED_ELEMENTS);
}

// If they are too large together, it takes an even sample.
static void choose_values(builder_t *builder) {
  const wh_module_t *module = builder->module;
  bool is_deep = !wh_module_is_shallow(module);
  bool *is_variable = WH_NEW(builder->arena, bool, module->ops.count);
  bool *is_view = WH_NEW(builder->arena, bool, module->ops.count);
  wh_indices_t values = {0};
  double elements = 0;
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    const wh_op_t *parent = wh_op_parent(op);
    if (!parent || !wh_op_is(parent, WH_FUNCTION)) continue;
    // The ops in its regions may use any value.
    is_variable[i] = op->regions.count && !wh_op_is(op, WH_PAYLOAD);
    for (size_t j = 0; j < op->operands.count; j++) {
      const wh_op_t *producer = op->operands.items[j]->producer;
      is_variable[i] |= !producer || is_variable[producer->index];
    }
    is_view[i] = may_view_mutable(module, op, is_view);
    if (is_view[i] || !is_worth_returning(builder, op, is_deep)) continue;
    for (size_t r = 0; r < op->results.count; r++) {
      if (!can_be_returned(builder, op->results.items[r], !is_variable[i])) continue;
      WH_PUSH(builder->arena, values, op->results.items[r]->index);
      elements += count_elements(module, op->results.items[r]);
    }
  }
  size_t step = (size_t)ceil(fmax(elements / MOST_RETURNED_ELEMENTS, 1));
  for (size_t i = 0; i < values.count; i += step) builder->is_chosen[values.items[i]] = true;
}

static void add_result(const builder_t *builder, const wh_op_t *function, wh_value_t *result,
                       size_t origin) {
  wh_op_t *exit = builder->variant->ops.items[wh_function_return(function)->index];
  WH_PUSH(builder->arena, exit->operands, result);
  WH_PUSH(builder->arena, builder->added[function->index], origin);
}

// False if there would be too many results.
static bool extend(const builder_t *builder, const wh_op_t *function) {
  if (builder->is_extended[function->index]) return true;
  builder->is_extended[function->index] = true;
  wh_ops_t body = wh_op_body(function)->ops;
  for (size_t i = 0; i < body.count; i++) {
    wh_op_t *op = builder->variant->ops.items[body.items[i]->index];
    for (size_t r = 0; r < op->results.count; r++) {
      wh_value_t *result = op->results.items[r];
      if (builder->is_chosen[result->index]) add_result(builder, function, result, result->index);
    }
    const wh_op_t *callee = traced_callee(builder, body.items[i]);
    if (callee && !extend(builder, callee)) return false;
    for (size_t r = 0; callee && r < builder->added[callee->index].count; r++) {
      size_t origin = builder->added[callee->index].items[r];
      const char *type = builder->module->values.items[origin]->type;
      add_result(builder, function, wh_op_add_result(builder->variant, op, type), origin);
    }
    if (builder->added[function->index].count > MOST_RETURNED_VALUES) return false;
  }
  wh_function_update_type(builder->variant, builder->variant->ops.items[function->index]);
  return true;
}

static void find_callers(builder_t *builder) {
  const wh_module_t *module = builder->module;
  wh_ops_t outermost = wh_module_body(module)->ops;
  builder->functions = (wh_map_t){builder->arena};
  for (size_t i = 0; i < outermost.count; i++) {
    const wh_op_t *op = outermost.items[i];
    if (wh_op_is(op, WH_FUNCTION) && wh_op_body(op) && wh_symbol_name(op))
      wh_map_put(&builder->functions, wh_text_of(wh_symbol_name(op)), op);
  }
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_strings_t names = wh_symbol_references(builder->arena, module->ops.items[i]);
    for (size_t n = 0; n < names.count; n++) {
      const wh_op_t *function = wh_map_get(&builder->functions, wh_text_of(names.items[n]));
      if (function)
        WH_PUSH(builder->arena, builder->callers[function->index], module->ops.items[i]);
    }
  }
}

// A function that is not called now is extended too, since it may call one that is.
static bool extend_all(builder_t *builder) {
  find_callers(builder);
  choose_values(builder);
  wh_ops_t functions = wh_module_body(builder->module)->ops;
  for (size_t i = 0; i < functions.count; i++) {
    const wh_op_t *function = functions.items[i];
    if (can_hand_up(builder, function, 0) ? !extend(builder, function)
                                          : wh_calls_include(builder->calls, function))
      return false;
  }
  wh_module_commit(builder->variant);
  return true;
}

wh_status_t wh_traced_build_start(wh_arena_t *arena, const wh_inquiry_t *inquiry,
                                  wh_traced_build_t *out_build, wh_error_t *err) {
  const wh_module_t *module = inquiry->reference.module;
  builder_t builder = {arena,
                       &inquiry->reference,
                       module,
                       inquiry->calls,
                       WH_NEW(arena, wh_ops_t, module->ops.count),
                       WH_NEW(arena, bool, module->values.count),
                       wh_module_clone(arena, module),
                       WH_NEW(arena, wh_indices_t, module->ops.count),
                       WH_NEW(arena, bool, module->ops.count)};
  *out_build = (wh_traced_build_t){inquiry->device_runner.subject, .is_traced = builder.is_extended,
                                   builder.added};
  if (!extend_all(&builder)) return WH_OK;
  size_t count = 0;
  for (const wh_entry_call_t *call = inquiry->calls.items; call < WH_END(inquiry->calls); call++)
    count += builder.added[call->entry.function->index].count;
  if (count == 0) {
    out_build->compiled = inquiry->compiled;
    return WH_OK;
  }
  out_build->module = builder.variant;
  const wh_subject_t *subject = NULL;
  WH_TRY(
      wh_subject_of_variant(arena, inquiry->device_runner.subject, builder.variant, &subject, err));
  if (!subject) return WH_OK;
  out_build->subject = subject;
  wh_request_t request = {subject->path, subject->flags, .limits = subject->limits};
  return wh_program_start(arena, subject->program, &request, &out_build->compile, err);
}

static wh_status_t await_compile(wh_arena_t *arena, wh_traced_build_t *build, wh_error_t *err) {
  wh_event_step("compiling it again, to see the result of each op");
  WH_TRY(wh_job_wait(build->compile.job, err));
  wh_job_result_t result = wh_job_result(build->compile.job);
  build->compile.job = NULL;
  if (wh_job_succeeded(result)) build->compiled = build->compile.output;
  // That was no fault of the module's, so it gets another try.
  if (wh_job_was_killed(result) || result.blames_disk)
    return wh_subject_compile(arena, build->subject, &build->compiled, err);
  return WH_OK;
}

// Each call gives its own results, then the added ones, and then its mutable arguments.
static wh_sighting_t sort_results(wh_arena_t *arena, const wh_inquiry_t *inquiry,
                                  const wh_indices_t *added, const wh_array_t *results) {
  wh_sighting_t sighting = {
      .values = WH_NEW(arena, wh_arrays_t, inquiry->reference.module->values.count)};
  for (const wh_entry_call_t *call = inquiry->calls.items; call < WH_END(inquiry->calls); call++) {
    const wh_op_t *exit = wh_function_return(call->entry.function);
    for (size_t i = 0; i < call->entry.results.count; i++, results++) {
      WH_PUSH(arena, sighting.results, *results);
      size_t first = 0;
      while (exit && exit->operands.items[first] != exit->operands.items[i]) first++;
      if (exit && first == i)
        WH_PUSH(arena, sighting.values[exit->operands.items[i]->index], *results);
    }
    wh_indices_t more = added ? added[call->entry.function->index] : (wh_indices_t){0};
    for (size_t i = 0; i < more.count; i++)
      WH_PUSH(arena, sighting.values[more.items[i]], *results++);
    for (size_t i = 0; i < call->entry.arguments.count; i++) {
      if (call->entry.arguments.items[i].is_mutable) WH_PUSH(arena, sighting.results, *results++);
    }
  }
  return sighting;
}

wh_sighting_t wh_sighting_of(wh_arena_t *arena, const wh_inquiry_t *inquiry) {
  return sort_results(arena, inquiry, NULL, inquiry->got.items);
}

wh_status_t wh_traced_build_run(wh_arena_t *arena, wh_traced_build_t *build,
                                const wh_inquiry_t *inquiry, wh_sighting_t *out_sighting,
                                wh_error_t *err) {
  *out_sighting = (wh_sighting_t){0};
  if (build->compile.job) WH_TRY(await_compile(arena, build, err));
  if (build->compiled && !build->module) *out_sighting = wh_sighting_of(arena, inquiry);
  if (!build->compiled || !build->module) return WH_OK;
  wh_entry_calls_t calls;
  WH_TRY(wh_entry_calls_move(arena, inquiry->calls, build->module, &calls, err));
  wh_arrays_t results;
  WH_TRY(wh_device_runner_run_variant(arena, &inquiry->device_runner, build->compiled,
                                      build->module, calls, &results, err));
  if (results.count) *out_sighting = sort_results(arena, inquiry, build->added, results.items);
  return WH_OK;
}
