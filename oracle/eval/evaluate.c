// oracle/eval/evaluate.c: evaluates a module: calls its functions, and collects their results.
#include "oracle/eval/evaluate.h"

#include <math.h>

#include "base/clock.h"
#include "base/file.h"
#include "oracle/eval/machine.h"
#include "oracle/eval/memory.h"

wh_result_t wh_result_of(wh_arena_t *arena, const wh_tensor_t *tensor) {
  size_t count = (size_t)tensor->count;
  wh_result_t answer = {wh_tensor_to_array(arena, tensor)};
  if (tensor->element->kind != WH_INTEGER)
    answer.unrounded = wh_arena_copy(arena, tensor->data, count, wh_tensor_item_size(tensor));
  if (tensor->doubts)
    answer.doubts = wh_arena_copy(arena, tensor->doubts, count, sizeof(wh_doubt_t));
  return answer;
}

static void add_answer(wh_call_t *call, const wh_datum_t *datum, const char *name,
                       bool is_argument) {
  wh_machine_t *machine = call->machine;
  if (datum->kind == WH_DATUM_STRING) wh_unsupported(call, "a string as %s", name);
  const wh_tensor_t *tensor = wh_datum_tensor(call, datum);
  int64_t undefined = wh_tensor_find_undefined(tensor);
  if (undefined >= 0 && machine->evaluation->outcome == WH_EVALUATED) {
    const char *index =
        tensor->shape.rank ? wh_shape_spell_index(call->arena, tensor->shape, undefined) : NULL;
    wh_machine_note_undefined(call, tensor->doubts[undefined],
                              wh_string_format(call->arena, "that reaches %s%s%s", name,
                                               index ? " at " : "", index ? index : ""));
  }
  // An answer has its elements twice, and perhaps their doubts. It stays in use to the end.
  size_t size = wh_element_bytes(tensor->element) + wh_tensor_item_size(tensor) +
                (tensor->doubts ? sizeof(wh_doubt_t) : 0);
  wh_machine_require_room(call, name, (size_t)tensor->count, size);
  machine->heap.bytes += (size_t)tensor->count * size;
  wh_result_t answer = wh_result_of(machine->arena, tensor);
  answer.is_argument = is_argument;
  if (machine->is_on_knife_edge) {
    wh_doubt_t *doubts = WH_NEW(machine->arena, wh_doubt_t, (size_t)tensor->count);
    for (int64_t i = 0; i < tensor->count; i++)
      doubts[i] = wh_doubt_join(wh_doubt_at(tensor, i), INFINITY);
    answer.doubts = doubts;
  }
  WH_PUSH(machine->arena, machine->evaluation->answers, answer);
}

static void add_answers(wh_call_t *call, const wh_datum_t *datum, const char *name,
                        bool is_argument, size_t depth) {
  if (depth > WH_DEEPEST_OP || ++call->machine->items_given > WH_MOST_ANSWERS)
    wh_machine_stop_at_limit(
        call,
        wh_string_format(call->arena, "gives more than %d results, or lists more than %d deep",
                         WH_MOST_ANSWERS, WH_DEEPEST_OP));
  for (size_t i = 0; i < datum->items.count; i++)
    add_answers(call, datum->items.items[i], name, is_argument, depth + 1);
  if (datum->kind != WH_DATUM_LIST && datum->kind != WH_DATUM_NONE)
    add_answer(call, datum, name, is_argument);
}

static void invoke(wh_call_t *call, const wh_entry_call_t *invocation) {
  const wh_entry_t *entry = &invocation->entry;
  call->op = entry->function;
  call->rounds = 0;
  size_t scope = wh_scope_open(call);
  wh_data_t arguments = {0};
  for (size_t i = 0; i < invocation->inputs.count; i++) {
    const wh_port_t *port = &entry->arguments.items[i];
    if (wh_string_starts_with(port->type, "!torch.list"))
      wh_unsupported(call, "an argument of type %s", port->type);
    wh_datum_t *datum = wh_datum_of(call, wh_tensor_of_array(call, &invocation->inputs.items[i]));
    bool is_memref = wh_string_starts_with(port->type, "memref<");
    if (is_memref) wh_datum_place(call, datum);
    WH_PUSH(call->arena, arguments,
            port->is_mutable && !is_memref ? wh_datum_cell(call, datum) : datum);
  }
  wh_data_t results = wh_run_region(call, wh_region_at(call, 0), arguments);
  for (size_t i = 0; i < results.count; i++)
    add_answers(call, results.items[i], wh_string_format(call->arena, "result %zu", i), false, 0);
  for (size_t i = 0; i < arguments.count; i++) {
    if (entry->arguments.items[i].is_mutable)
      add_answers(call, arguments.items[i], wh_string_format(call->arena, "argument %zu", i), true,
                  0);
  }
  wh_scope_close(call, scope, (wh_tensors_t){0});
}

static void run_all(wh_machine_t *machine, wh_entry_calls_t calls) {
  wh_call_t call = {machine, wh_arena_create(), machine->module};
  wh_machine_run_block(&call, wh_module_body(machine->module));
  for (size_t i = 0; i < calls.count; i++) invoke(&call, &calls.items[i]);
  wh_arena_destroy(call.arena);
  machine->evaluation->has_answers = true;
}

wh_status_t wh_evaluate(wh_arena_t *arena, const wh_module_t *module, wh_entry_calls_t calls,
                        const wh_eval_settings_t *settings, wh_evaluation_t *out_evaluation,
                        wh_error_t *err) {
  *out_evaluation = (wh_evaluation_t){0};
  wh_machine_t *machine = WH_NEW(arena, wh_machine_t, 1);
  *machine = (wh_machine_t){arena,
                            module,
                            settings,
                            out_evaluation,
                            .err = err,
                            .heap = {arena, settings->bytes},
                            .port_by_type = {arena},
                            .op_by_reference = {arena},
                            .doubt_by_origin = {arena},
                            .random_state = settings->seed,
                            .started = wh_clock_now()};
  machine->progress_shown = machine->started;
  wh_machine_plan(machine);
  jmp_buf escape;
  machine->escape = &escape;
  if (setjmp(escape) == 0) run_all(machine, calls);
  machine->escape = NULL;
  wh_heap_clear(&machine->heap);
  WH_TRY(wh_files_check_texts(err));
  return machine->status;
}
