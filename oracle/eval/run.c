// oracle/eval/run.c: the interpreter: ops in order, each value freed after its last use.
#include "oracle/eval/machine.h"

// The op of the value's own block after which nothing needs it. NULL if it lives on in other
// blocks, or is an argument that nothing uses.
static const wh_op_t *last_user(const wh_value_t *value) {
  const wh_block_t *block = wh_value_block(value);
  const wh_op_t *last = value->producer;
  for (size_t i = 0; i < value->users.count; i++) {
    const wh_op_t *user = value->users.items[i];
    while (user && user->block != block) user = wh_op_parent(user);
    if (!user) return NULL;
    if (!last || user->index > last->index) last = user;
  }
  return last;
}

void wh_machine_plan(wh_machine_t *machine) {
  const wh_module_t *module = machine->module;
  machine->ops = WH_NEW(machine->arena, wh_op_state_t, module->ops.count);
  machine->slots = WH_NEW(machine->arena, wh_datum_t *, module->values.count);
  const wh_map_t *substitutes = machine->settings->substitutes;
  // A substitute may take what its op does not, such as the items of a list.
  bool *is_kept = WH_NEW(machine->arena, bool, module->values.count);
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    const wh_substitute_t *substitute =
        substitutes ? wh_map_get(substitutes, wh_substitute_key(&op)) : NULL;
    machine->ops[i] = (wh_op_state_t){wh_op_row(op), substitute,
                                      .with_results = wh_op_with_results(machine->arena, op)};
    for (size_t j = 0; substitute && j < substitute->arguments.count; j++)
      is_kept[substitute->arguments.items[j]->index] = true;
  }
  for (size_t i = 0; i < module->values.count; i++) {
    const wh_op_t *last = is_kept[i] ? NULL : last_user(module->values.items[i]);
    if (last) WH_PUSH(machine->arena, machine->ops[last->index].last_uses, module->values.items[i]);
  }
}

wh_datum_t *wh_value_get(wh_call_t *call, const wh_value_t *value) {
  wh_datum_t *datum = call->machine->slots[value->index];
  WH_REQUIRE(call, datum, "uses a value that is not defined there");
  return datum;
}

static void bind_value(wh_call_t *call, const wh_value_t *value, wh_datum_t *datum) {
  wh_machine_t *machine = call->machine;
  const wh_eval_settings_t *settings = machine->settings;
  if (settings->observe && !machine->is_in_lanes)
    datum = settings->observe(settings->observer, call, value, datum);
  wh_datum_t **slot = &machine->slots[value->index];
  wh_heap_retain(datum);
  // The kernel may still be looking at the old one.
  if (*slot) wh_heap_pin(&machine->heap, *slot);
  wh_heap_release(&machine->heap, *slot);
  *slot = datum;
}

static void forget(wh_machine_t *machine, wh_values_t values) {
  for (size_t i = 0; i < values.count; i++) {
    wh_datum_t **slot = &machine->slots[values.items[i]->index];
    wh_heap_release(&machine->heap, *slot);
    *slot = NULL;
  }
}

// An op that knows nothing of lanes is right only if its operands have none.
static void check_lanes(wh_call_t *call, const wh_op_row_t *row) {
  if (row->traits.takes_lanes || row->traits.is_elementwise) return;
  for (size_t i = 0; i < call->op->operands.count; i++) {
    const wh_datum_t *datum = wh_operand_datum(call, i);
    const wh_port_t *port = wh_machine_port(call, call->op->operands.items[i]->type);
    if (datum->tensor && port->has_shape && !wh_shape_fits(datum->tensor->shape, port->shape))
      wh_unsupported(call, "its use in the body of an op that works element by element");
  }
}

// A module's tensors are values, so a change in place reaches only the users of the op's result.
// Where it has none, the model wrote through a view, and the module has lost what that meant.
static void check_change_is_seen(wh_call_t *call) {
  wh_values_t results = call->op->results;
  if (results.count != 1 || !results.items[0]->users.count)
    wh_unsupported(call, "a change in place whose result is not used");
}

static void run_kernel(wh_call_t *call) {
  const wh_op_t *op = call->op;
  const wh_op_row_t *row = call->machine->ops[op->index].row;
  const wh_substitute_t *substitute = call->machine->ops[op->index].substitute;
  if (substitute) {
    wh_substitute_run(call, substitute);
    return;
  }
  if (!row || !row->kernel) {
    if (!wh_op_is(op, WH_TERMINATOR) || op->successors.count || op->regions.count ||
        op->results.count)
      wh_unsupported(call, "whittle does not know this op");
    wh_give_data(call, wh_operand_data(call));
    return;
  }
  call->row = row;
  if (call->is_in_lanes) check_lanes(call, row);
  if (row->traits.works_in_place) check_change_is_seen(call);
  const wh_op_t *with_results = call->machine->ops[op->index].with_results;
  if (with_results) op = call->op = with_results;
  row->kernel(call);
  wh_call_check_attrs(call);
  for (size_t i = call->given.count; i < op->results.count; i++) {
    if (!wh_type_is_none(op->results.items[i]->type)) wh_unsupported(call, "result %zu", i);
    wh_give_datum(call, NULL);
  }
  if (with_results) wh_call_write_results(call);
}

// What an op hands to its region.
typedef struct {
  wh_data_t yielded;  // Pinned.
  const wh_block_t *successor;
} step_t;

static step_t run_op(wh_call_t *caller, const wh_op_t *op) {
  wh_machine_t *machine = caller->machine;
  wh_call_t call = {machine,
                    wh_arena_create(),
                    machine->module,
                    op,
                    .is_torch = wh_string_starts_with(op->name, "torch."),
                    .is_in_lanes = machine->is_in_lanes,
                    .launch = caller->launch,
                    .thread = caller->thread,
                    .caller = caller};
  call.rounds_steps = machine->settings->rounding == WH_ROUNDING_EACH_OP && !call.is_torch;
  size_t scope = wh_scope_open(&call);
  wh_keep_limits(&call);
  if (++machine->depth > WH_DEEPEST_OP)
    wh_machine_stop_at_limit(
        &call,
        wh_string_format(call.arena, "is more than %d calls and regions deep", WH_DEEPEST_OP));
  run_kernel(&call);
  machine->depth--;
  for (size_t i = 0; i < op->results.count; i++)
    bind_value(&call, op->results.items[i], call.given.items[i]);
  wh_heap_close_scope(&machine->heap, scope);

  step_t step = {.successor = call.successor};
  bool yields = wh_op_is(op, WH_TERMINATOR) || call.successor;
  for (size_t i = 0; i < call.given.count; i++) {
    if (yields) {
      wh_heap_pin(&machine->heap, call.given.items[i]);
      WH_PUSH(caller->arena, step.yielded, call.given.items[i]);
    }
    wh_heap_release(&machine->heap, call.given.items[i]);
  }
  forget(machine, machine->ops[op->index].last_uses);
  wh_arena_destroy(call.arena);
  return step;
}

void wh_machine_run_block(wh_call_t *caller, const wh_block_t *block) {
  for (size_t i = 0; i < block->ops.count; i++) run_op(caller, block->ops.items[i]);
}

static void set_arguments(wh_call_t *call, const wh_block_t *block, wh_data_t arguments) {
  WH_REQUIRE(call, arguments.count == block->arguments.count,
             "passes %zu values to a block that takes %zu", arguments.count,
             block->arguments.count);
  size_t scope = wh_scope_open(call);
  for (size_t i = 0; i < arguments.count; i++)
    bind_value(call, block->arguments.items[i], arguments.items[i]);
  wh_heap_close_scope(&call->machine->heap, scope);
}

static void forget_block(wh_machine_t *machine, const wh_block_t *block) {
  forget(machine, block->arguments);
  for (size_t i = 0; i < block->ops.count; i++) forget(machine, block->ops.items[i]->results);
}

static step_t enter_block(wh_call_t *call, const wh_block_t *block, wh_data_t arguments) {
  wh_keep_limits(call);
  if (++call->rounds > WH_MOST_BLOCKS)
    wh_machine_stop_at_limit(
        call, wh_string_format(call->arena, "has run its blocks %d times, and may never end",
                               WH_MOST_BLOCKS));
  set_arguments(call, block, arguments);
  step_t step = {0};
  for (size_t i = 0; i < block->ops.count; i++) step = run_op(call, block->ops.items[i]);
  return step;
}

static bool is_within(const wh_call_t *call, const wh_op_t *function) {
  for (; call && call->op; call = call->caller) {
    if (call->op->index > function->index && call->op->index < function->end) return true;
  }
  return false;
}

wh_data_t wh_run_region(wh_call_t *call, const wh_region_t *region, wh_data_t arguments) {
  wh_machine_t *machine = call->machine;
  if (wh_op_is(region->op, WH_FUNCTION) && is_within(call, region->op))
    wh_unsupported(call, "recursion");
  if (region->blocks.count == 0) {
    wh_keep_limits(call);
    return (wh_data_t){0};
  }
  size_t scope = wh_scope_open(call);
  step_t step = {arguments, region->blocks.items[0]};
  do {
    step = enter_block(call, step.successor, step.yielded);
    wh_scope_close_data(call, scope, step.yielded);
  } while (step.successor);
  for (size_t i = 0; i < region->blocks.count; i++) forget_block(machine, region->blocks.items[i]);
  return step.yielded;
}

wh_tensors_t wh_run_lanes(wh_call_t *call, const wh_region_t *region, wh_tensors_t arguments) {
  wh_data_t data = {0};
  for (size_t i = 0; i < arguments.count; i++)
    WH_PUSH(call->arena, data, wh_datum_of(call, arguments.items[i]));
  bool was_in_lanes = call->machine->is_in_lanes;
  call->machine->is_in_lanes = true;
  call->rounds = 0;  // The size of its data bounds how often a kernel does this.
  data = wh_run_region(call, region, data);
  call->machine->is_in_lanes = was_in_lanes;
  wh_tensors_t results = {0};
  for (size_t i = 0; i < data.count; i++)
    WH_PUSH(call->arena, results, wh_datum_tensor(call, data.items[i]));
  return results;
}

// Takes those of `wanted` that are there now, before a later op frees them.
static void take_wanted(wh_call_t *call, wh_values_t wanted, wh_tensor_t **taken) {
  for (size_t i = 0; i < wanted.count; i++) {
    const wh_datum_t *datum = call->machine->slots[wanted.items[i]->index];
    if (taken[i] || !datum || !datum->tensor) continue;
    taken[i] = datum->tensor;
    wh_heap_pin(&call->machine->heap, taken[i]);
  }
}

wh_tensors_t wh_run_some_lanes(wh_call_t *call, const wh_block_t *block, wh_data_t arguments,
                               wh_ops_t ops, wh_values_t wanted) {
  wh_machine_t *machine = call->machine;
  wh_tensors_t taken = {WH_NEW(call->arena, wh_tensor_t *, wanted.count), wanted.count};
  bool was_in_lanes = machine->is_in_lanes;
  machine->is_in_lanes = true;
  set_arguments(call, block, arguments);
  take_wanted(call, wanted, taken.items);
  for (size_t i = 0; i < ops.count; i++) {
    run_op(call, ops.items[i]);
    take_wanted(call, wanted, taken.items);
  }
  forget_block(machine, block);
  machine->is_in_lanes = was_in_lanes;
  for (size_t i = 0; i < taken.count; i++)
    WH_REQUIRE(call, taken.items[i], "has a body that gives something other than a number");
  return taken;
}

const wh_region_t *wh_region_at(wh_call_t *call, size_t position) {
  WH_REQUIRE(call,
             position < call->op->regions.count && call->op->regions.items[position]->blocks.count,
             "lacks region %zu", position);
  return call->op->regions.items[position];
}
