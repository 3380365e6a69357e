// oracle/eval/call.c: an op's operands and results.
#include "base/regex.h"
#include "ir/attribute.h"
#include "oracle/eval/arithmetic.h"
#include "oracle/eval/machine.h"
#include "oracle/eval/movement.h"
#include "oracle/eval/rounding.h"

#define POINTER "\\A(vector<\\d+x|)!llvm\\.ptr(?:<\\d+>)?"

const wh_port_t *wh_machine_port(const wh_call_t *call, const char *type) {
  wh_machine_t *machine = call->machine;
  wh_port_t *port = wh_map_get(&machine->port_by_type, wh_text_of(type));
  if (port) return port;
  type = wh_intern_string(type);
  port = WH_NEW(machine->arena, wh_port_t, 1);
  // A pointer is its address.
  *port = wh_port_of_type(call->module,
                          wh_regex_replace(machine->arena, wh_regex_of(POINTER), type, "$1i64"));
  wh_map_put(&machine->port_by_type, wh_text_of(type), port);
  return port;
}

wh_datum_t *wh_operand_datum(wh_call_t *call, size_t position) {
  WH_REQUIRE(call, position < call->op->operands.count, "lacks operand %zu", position);
  return wh_value_get(call, call->op->operands.items[position]);
}

wh_data_t wh_operand_data(wh_call_t *call) {
  wh_data_t data = {0};
  for (size_t i = 0; i < call->op->operands.count; i++)
    WH_PUSH(call->arena, data, wh_operand_datum(call, i));
  return data;
}

wh_tensor_t *wh_operand_packed(wh_call_t *call, size_t position) {
  const wh_datum_t *datum = wh_operand_datum(call, position);
  if (datum->kind == WH_DATUM_CELL) datum = datum->content;
  const wh_value_t *operand = call->op->operands.items[position];
  WH_REQUIRE(call, datum->kind != WH_DATUM_NONE, "lacks operand %zu", position);
  if (datum->kind == WH_DATUM_MEMREF) return wh_datum_tensor(call, datum);
  if (datum->kind == WH_DATUM_LIST && wh_quantized_sums(call, operand, datum))
    return wh_quantized_steps(call, datum);
  if (datum->kind != WH_DATUM_TENSOR)
    wh_unsupported(call, "operand %zu as a %s", position, operand->type);
  return wh_quantized_read(call, operand, datum->tensor);
}

wh_tensor_t *wh_operand(wh_call_t *call, size_t position) {
  return wh_unpack(call, wh_operand_packed(call, position));
}

wh_tensor_t *wh_operand_optional(wh_call_t *call, size_t position) {
  bool is_there = position < call->op->operands.count &&
                  wh_operand_datum(call, position)->kind != WH_DATUM_NONE;
  return is_there ? wh_operand(call, position) : NULL;
}

wh_tensors_t wh_operand_tensors(wh_call_t *call) {
  wh_data_t data = wh_operand_data(call);
  bool is_list = data.count && data.items[0]->kind == WH_DATUM_LIST;
  if (is_list) data = data.items[0]->items;
  wh_tensors_t tensors = {0};
  for (size_t i = 0; i < data.count; i++)
    WH_PUSH(call->arena, tensors,
            is_list ? wh_datum_tensor(call, data.items[i]) : wh_operand(call, i));
  return tensors;
}

wh_data_t wh_operand_segment(wh_call_t *call, size_t segment) {
  wh_ints_t sizes = wh_ints_from(call, WH_OPERAND_SEGMENTS "|operand_segment_sizes");
  WH_REQUIRE(call, segment < sizes.count, "lacks operand group %zu", segment);
  size_t first = 0;
  for (size_t i = 0; i < segment; i++) first += (size_t)sizes.items[i];
  wh_data_t data = {0};
  for (size_t i = 0; i < (size_t)sizes.items[segment]; i++)
    WH_PUSH(call->arena, data, wh_operand_datum(call, first + i));
  return data;
}

const wh_element_t *wh_element_of_type(wh_call_t *call, const char *type) {
  const wh_element_t *element = wh_machine_port(call, type)->element;
  if (!element) wh_unsupported(call, "the type %s", type);
  return element;
}

static const char *result_type(wh_call_t *call, size_t position) {
  WH_REQUIRE(call, position < call->op->results.count, "lacks result %zu", position);
  return call->op->results.items[position]->type;
}

const wh_element_t *wh_result_element(wh_call_t *call, size_t position) {
  const char *type = result_type(call, position);
  const wh_element_t *expressed = wh_quantized_element(call, call->op->results.items[position]);
  return expressed ? expressed : wh_element_of_type(call, type);
}

wh_shape_t wh_result_shape(wh_call_t *call, size_t position) {
  const wh_port_t *port = wh_machine_port(call, result_type(call, position));
  if (!port->has_shape) wh_unsupported(call, "a result of type %s", port->type);
  return port->shape;
}

// The ONNX importer writes rank zero for a value whose rank it could not infer.
static bool may_mean_unranked(const wh_call_t *call, const wh_port_t *port) {
  return port->shape.rank == 0 && wh_is_onnx(call);
}

static wh_tensor_t *conform(wh_call_t *call, const wh_value_t *result, wh_tensor_t *tensor) {
  const wh_port_t *port = wh_machine_port(call, result->type);
  if (port->has_shape && !port->element && !wh_string_ends_with(port->type, "unk>"))
    wh_unsupported(call, "the type %s", port->type);
  tensor = wh_quantized_give(call, result, tensor);
  if (port->element) tensor = wh_promote(call, tensor, port->element);
  if (call->machine->settings->rounding == WH_ROUNDING_EACH_OP) tensor = wh_rounded(call, tensor);
  // Between passes, one element may have any rank.
  if (call->machine->settings->is_lowered && tensor->count == 1 && port->has_shape &&
      tensor->shape.rank != port->shape.rank && !call->is_in_lanes &&
      wh_shape_count(port->shape) == 1)
    tensor = wh_reshape(call, tensor, port->shape);
  if (port->has_shape && !call->is_in_lanes && !wh_shape_fits(tensor->shape, port->shape) &&
      !may_mean_unranked(call, port)) {
    wh_reject(call, "gives %s, but its type says %s",
              wh_shape_spell(call->arena, tensor->shape, tensor->element->name),
              wh_port_spell(call->arena, port));
  }
  return tensor;
}

void wh_give_datum(wh_call_t *call, wh_datum_t *datum) {
  wh_values_t results = call->op->results;
  const wh_value_t *result =
      call->given.count < results.count ? results.items[call->given.count] : NULL;
  if (!datum || (result && wh_type_is_none(result->type))) datum = wh_datum_none(call);
  if (result && datum->kind == WH_DATUM_TENSOR) {
    wh_tensor_t *tensor = conform(call, result, datum->tensor);
    if (tensor != datum->tensor) datum = wh_datum_of(call, tensor);
  }
  // Until the op ends, whatever scope its kernel closes.
  wh_heap_retain(datum);
  WH_PUSH(call->arena, call->given, datum);
}

void wh_give(wh_call_t *call, wh_tensor_t *tensor) {
  wh_values_t results = call->op->results;
  if (tensor && call->given.count < results.count) {
    const wh_value_t *result = results.items[call->given.count];
    if (wh_string_starts_with(result->type, "!torch.tensor"))
      wh_unsupported(call, "a result of type %s", result->type);
  }
  wh_give_datum(call, wh_datum_of(call, tensor));
}

void wh_give_data(wh_call_t *call, wh_data_t data) {
  for (size_t i = 0; i < data.count; i++) wh_give_datum(call, data.items[i]);
}

void wh_record_check(wh_call_t *call, const char *failure) {
  wh_machine_t *machine = call->machine;
  if (failure && machine->evaluation->failed_checks.count == WH_MOST_ANSWERS) return;
  machine->evaluation->checks++;
  if (!failure) return;
  WH_PUSH(
      machine->arena, machine->evaluation->failed_checks,
      wh_string_format(machine->arena, "the check on line %u fails: %s", call->op->line, failure));
}
