// oracle/inputs/draw.c: draws inputs, and narrows them until the module has a right answer.
#include "oracle/inputs/draw.h"

#include "oracle/compare/allowance.h"
#include "oracle/inputs/sizes.h"
#include "oracle/inputs/uses.h"

enum { MOST_DRAWS = 60 };
// A few elements meet few of the edge cases in one set.
enum { MOST_ELEMENTS_IF_TINY = 16, SETS_IF_TINY = 32, NON_FINITE_SETS_IF_TINY = 4 };
enum { LEAST_ELEMENTS_IF_HUGE = 1 << 20, SETS_IF_HUGE = 2 };

typedef struct {
  wh_domain_t domain;
  size_t narrowings;
} argument_t;

typedef struct {
  wh_entry_call_t given;  // With an entry for each argument.
  const wh_shape_t *shapes;
  argument_t *arguments;
} plan_t;

typedef struct {
  wh_arena_t *arena;
  const wh_module_t *module;
  const wh_reference_t *reference;
  plan_t *plans;  // One for each call.
  size_t count;
  size_t proposal;  // Of sizes.
  size_t elements;  // Of every draw so far, since all stay in the arena.
  wh_size_request_t sizes;
} drawer_t;

bool wh_calls_lack_inputs(wh_entry_calls_t calls) {
  for (const wh_entry_call_t *call = calls.items; call < WH_END(calls); call++) {
    for (size_t i = 0; i < call->entry.arguments.count; i++) {
      if (!wh_call_has_input(call, i)) return true;
    }
  }
  return false;
}

static wh_status_t make_plan(wh_arena_t *arena, const wh_module_t *module,
                             const wh_entry_call_t *call, plan_t *plan, wh_error_t *err) {
  plan->given = *call;
  plan->given.inputs = (wh_arrays_t){0};
  wh_values_t arguments = wh_op_body(call->entry.function)->arguments;
  for (size_t i = 0; i < arguments.count; i++) {
    wh_array_t input = i < call->inputs.count ? call->inputs.items[i] : (wh_array_t){0};
    const wh_port_t *port = &call->entry.arguments.items[i];
    if (!input.element && (!port->element || !port->has_shape))
      return wh_error_set(err, WH_INVALID,
                          "whittle cannot make up a %s; give argument %zu of @%s with --input",
                          port->type, i, call->entry.name);
    wh_shape_t shape;
    if (!input.element && wh_argument_spells_shape(module, arguments.items[i], &shape))
      input = (wh_array_t){WH_I64, port->shape,
                           wh_arena_copy(arena, shape.dims, shape.rank, sizeof(int64_t))};
    WH_PUSH(arena, plan->given.inputs, input);
  }
  return WH_OK;
}

// Starts afresh with the next sizes. False if there are none.
static bool resize(drawer_t *drawer) {
  bool has_new = false;
  for (plan_t *plan = drawer->plans; plan < drawer->plans + drawer->count; plan++) {
    const wh_shape_t *shapes = wh_sizes_propose(drawer->arena, drawer->module, &plan->given,
                                                drawer->sizes, drawer->proposal);
    if (!shapes) continue;
    has_new = true;
    plan->shapes = shapes;
    wh_values_t arguments = wh_op_body(plan->given.entry.function)->arguments;
    plan->arguments = WH_NEW(drawer->arena, argument_t, arguments.count);
    for (size_t i = 0; i < arguments.count; i++)
      plan->arguments[i].domain.is_mask = wh_argument_is_mask(arguments.items[i]);
  }
  drawer->proposal++;
  return has_new;
}

static wh_domain_t bounded(double least, double greatest) {
  return (wh_domain_t){true, least, greatest};
}

typedef WH_LIST(wh_domain_t) domains_t;

// Ever narrower: nonzero divisors, then indices from either end, shift amounts, and single values.
static domains_t ladder(wh_arena_t *arena, const wh_element_t *element,
                        const wh_evaluation_t *evaluation) {
  domains_t domains = {0};
  if (element->kind != WH_INTEGER) {
    WH_PUSH(arena, domains, bounded(0.1, 8));
    WH_PUSH(arena, domains, bounded(0.1, 0.9));
    return domains;
  }
  if (evaluation->reason == WH_REASON_ZERO)
    WH_PUSH(arena, domains, (wh_domain_t){.avoids_zero = true});
  wh_ints_t sizes = evaluation->reason == WH_REASON_INDEX ? wh_operand_sizes(arena, evaluation->op)
                                                          : (wh_ints_t){0};
  for (size_t i = 0; i < sizes.count; i++) {
    double size = (double)WH_MIN(sizes.items[i], INT32_MAX);
    WH_PUSH(arena, domains, bounded(-size, size - 1));
    WH_PUSH(arena, domains, bounded(0, size - 1));
  }
  const double last[][2] = {{1, 7}, {1, 3}, {0, 1}, {1, 1}, {0, 0}};
  for (size_t i = 0; i < WH_COUNT_OF(last); i++)
    WH_PUSH(arena, domains, bounded(last[i][0], last[i][1]));
  return domains;
}

// Narrows the arguments of one kind that reach the op. False if none can be narrower.
static bool narrow_kind(const drawer_t *drawer, const plan_t *plan,
                        const wh_evaluation_t *evaluation, bool integers) {
  wh_entry_t entry;
  wh_error_t ignored;
  if (wh_entry_find(drawer->arena, drawer->reference->module, plan->given.entry.name, &entry,
                    &ignored) != WH_OK)
    return false;
  const bool *reaches = wh_arguments_reaching(drawer->arena, drawer->reference->module,
                                              entry.function, evaluation->op);
  // An op's last operands are those that steer it: the divisor, the amount, the indices.
  bool has_narrowed = false;
  for (size_t i = plan->given.inputs.count; i-- > 0;) {
    argument_t *argument = &plan->arguments[i];
    const wh_element_t *element = plan->given.entry.arguments.items[i].element;
    if (plan->given.inputs.items[i].element || !reaches[i] || argument->domain.is_mask ||
        (element->kind == WH_INTEGER) != integers)
      continue;
    domains_t domains = ladder(drawer->arena, element, evaluation);
    if (argument->narrowings >= domains.count) continue;
    bool spares_others = !has_narrowed && argument->narrowings == 0;
    argument->domain = domains.items[argument->narrowings++];
    has_narrowed = true;
    if (spares_others) break;
  }
  return has_narrowed;
}

static bool is_about_floats(const wh_evaluation_t *evaluation) {
  return evaluation->reason == WH_REASON_CAST;
}

static bool narrow(const drawer_t *drawer, const wh_evaluation_t *evaluation) {
  for (int round = 0; round < 2; round++) {
    bool has_narrowed = false;
    for (size_t i = 0; i < drawer->count; i++)
      has_narrowed |=
          narrow_kind(drawer, &drawer->plans[i], evaluation, is_about_floats(evaluation) == round);
    if (has_narrowed) return true;
  }
  return false;
}

static wh_status_t draw_calls(drawer_t *drawer, size_t set, uint64_t seed,
                              wh_entry_calls_t *out_calls, wh_error_t *err) {
  *out_calls = (wh_entry_calls_t){0};
  for (const plan_t *plan = drawer->plans; plan < drawer->plans + drawer->count; plan++) {
    wh_entry_call_t call = {plan->given.entry};
    for (size_t i = 0; i < plan->given.inputs.count; i++) {
      wh_array_t input = plan->given.inputs.items[i];
      wh_key_t key = {seed, set};
      wh_key_add_number(&key, (double)out_calls->count);
      wh_key_add_number(&key, (double)i);
      if (!input.element) {
        input = (wh_array_t){call.entry.arguments.items[i].element, plan->shapes[i]};
        int64_t count = wh_shape_count(input.shape);
        if (count < 0 ||
            (size_t)count > drawer->reference->settings.bytes / sizeof(double) - drawer->elements)
          return wh_error_set(
              err, WH_LIMIT,
              "argument %zu of @%s, a %s, would pass the memory limit; --memory raises it", i,
              call.entry.name, wh_shape_spell(drawer->arena, input.shape, input.element->name));
        drawer->elements += (size_t)count;
        wh_array_draw(drawer->arena, wh_input_kind_of_set(set), plan->arguments[i].domain, key.low,
                      &input);
      }
      WH_PUSH(drawer->arena, call.inputs, input);
    }
    WH_PUSH(drawer->arena, *out_calls, call);
  }
  return WH_OK;
}

wh_status_t wh_inputs_draw(wh_arena_t *arena, const wh_module_t *module,
                           const wh_reference_t *reference, wh_entry_calls_t given, size_t set,
                           uint64_t seed, wh_draw_t *out_draw, wh_error_t *err) {
  drawer_t drawer = {arena, module, reference, WH_NEW(arena, plan_t, given.count), given.count};
  drawer.sizes = (wh_size_request_t){set, reference->settings.bytes};
  for (size_t i = 0; i < given.count; i++)
    WH_TRY(make_plan(arena, module, &given.items[i], &drawer.plans[i], err));
  resize(&drawer);
  wh_draw_t draw = {0};
  for (size_t draws = 0; draws < MOST_DRAWS; draws++) {
    wh_status_t status = draw_calls(&drawer, set, seed, &draw.calls, err);
    if (status != WH_OK) return draws ? WH_OK : status;
    WH_TRY(wh_reference_evaluate(arena, reference, draw.calls, WH_ROUNDING_NONE, &draw.evaluation,
                                 err));
    wh_eval_outcome_t outcome = draw.evaluation.outcome;
    bool is_final = outcome == WH_EVALUATED || outcome == WH_IS_UNSUPPORTED;
    if (is_final && draws && out_draw->evaluation.has_answers &&
        is_about_floats(&out_draw->evaluation))
      draw.unnarrowed = wh_arena_copy(arena, out_draw, 1, sizeof *out_draw);
    if (is_final || draws == 0) *out_draw = draw;
    if (is_final) break;
    bool has_new_sizes = outcome == WH_IS_REJECTED && resize(&drawer);
    if (!has_new_sizes && !narrow(&drawer, &draw.evaluation) && !resize(&drawer)) break;
  }
  return WH_OK;
}

// A deep model's layers see much the same values whatever goes in, and each set takes long.
static size_t count_finite_sets(const wh_module_t *module, wh_entry_calls_t given) {
  if (!wh_calls_lack_inputs(given) || !wh_module_is_shallow(module)) return 1;
  int64_t largest = 0;
  for (size_t c = 0; c < given.count; c++) {
    wh_ports_t ports = given.items[c].entry.arguments;
    for (size_t i = 0; i < ports.count; i++)
      largest = WH_MAX(largest, wh_shape_count(ports.items[i].shape));
  }
  if (largest > LEAST_ELEMENTS_IF_HUGE) return SETS_IF_HUGE;
  return largest <= MOST_ELEMENTS_IF_TINY ? SETS_IF_TINY : WH_INPUT_KIND_COUNT;
}

static bool lacks_floats(wh_entry_calls_t given) {
  for (const wh_entry_call_t *call = given.items; call < WH_END(given); call++) {
    for (size_t i = 0; i < call->entry.arguments.count; i++) {
      const wh_element_t *element = call->entry.arguments.items[i].element;
      if (!wh_call_has_input(call, i) && element && element->kind == WH_REAL &&
          element->specials != WH_SPECIALS_NONE)
        return true;
    }
  }
  return false;
}

wh_indices_t wh_input_sets_for(wh_arena_t *arena, const wh_module_t *module,
                               wh_entry_calls_t given) {
  wh_indices_t sets = {0};
  size_t finite = count_finite_sets(module, given);
  for (size_t i = 0; i < finite; i++) WH_PUSH(arena, sets, i);
  size_t non_finite = finite == 1 || !lacks_floats(given) ? 0
                      : finite == SETS_IF_TINY            ? NON_FINITE_SETS_IF_TINY
                                                          : 1;
  for (size_t i = 0; i < non_finite; i++) WH_PUSH(arena, sets, WH_FIRST_NON_FINITE_SET + i);
  return sets;
}
