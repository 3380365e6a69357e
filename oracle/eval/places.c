// oracle/eval/places.c: reads an op's settings from its attributes or its operands alike.
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/regex.h"
#include "ir/text/scan.h"
#include "oracle/eval/arithmetic.h"
#include "oracle/eval/machine.h"
#include "oracle/eval/movement.h"

// Those of other dialects, those that only split operands, and hints to a compiler.
#define HARMLESS_ATTRS                                                                             \
  "^(?!torch\\.onnx\\.).*\\.|^_|^(operand|result)(SegmentSizes|_segment_sizes)$|"                  \
  "^(name|lowering_config|compilation_info|root_op|doc|library_call|affinity|arg_attrs|res_attrs|" \
  "unroll_loop|alignment|nontemporal|invariant)$"

enum { MOST_TRACKED_ATTRS = 64 };

// One of the two, or neither.
typedef struct {
  const char *attr;
  const wh_datum_t *datum;
} found_t;

static const char *find_attr(wh_call_t *call, wh_text_t name) {
  const wh_attr_t *attr = wh_place_attr(call->op, name);
  if (!attr) return NULL;
  ptrdiff_t index = attr - call->op->attrs.items;
  if (index < MOST_TRACKED_ATTRS) call->asked_attrs |= UINT64_C(1) << index;
  return wh_module_resolve(call->module, attr->value);
}

static const char *find_field(wh_call_t *call, wh_text_t place) {
  const char *dot = memrchr(place.data, '.', place.size);
  const char *attr = dot ? find_attr(call, wh_text_between(place.data, dot)) : NULL;
  const char *opening = attr ? strpbrk(attr, "<{") : NULL;
  if (!opening) return NULL;
  wh_text_t name = wh_text_between(dot + 1, place.data + place.size);
  wh_strings_t fields = wh_scan_items(call->arena, opening);
  for (size_t i = 0; i < fields.count; i++) {
    const char *field = fields.items[i];
    if (strncmp(field, name.data, name.size) == 0 &&
        wh_string_starts_with(field + name.size, " = "))
      return wh_module_resolve(call->module, field + name.size + strlen(" = "));
  }
  return NULL;
}

static found_t find_one(wh_call_t *call, wh_text_t place) {
  size_t position = wh_place_position(place);
  if (position == SIZE_MAX) {
    const char *attr = find_attr(call, place);
    return (found_t){attr ? attr : find_field(call, place)};
  }
  const wh_datum_t *datum =
      position < call->op->operands.count ? wh_operand_datum(call, position) : NULL;
  return (found_t){.datum = datum && datum->kind != WH_DATUM_NONE ? datum : NULL};
}

static found_t find(wh_call_t *call, const char *places) {
  found_t found = {0};
  for (wh_text_t place; !found.attr && !found.datum && wh_alternatives_next(&places, &place);)
    found = find_one(call, place);
  return found;
}

const char *wh_place(const wh_call_t *call, wh_role_t role) {
  return wh_arguments_place(call->row->arguments, role);
}

bool wh_has(wh_call_t *call, const char *place) {
  found_t found = find(call, place);
  return found.attr || found.datum;
}

void wh_ignore(wh_call_t *call, const char *places) {
  for (wh_text_t place; wh_alternatives_next(&places, &place);) find_attr(call, place);
}

void wh_call_check_attrs(wh_call_t *call) {
  uint64_t *harmless = &call->machine->ops[call->op->index].harmless_attrs;
  for (size_t i = 0; i < call->op->attrs.count && i < MOST_TRACKED_ATTRS; i++) {
    const char *name = call->op->attrs.items[i].name;
    if ((call->asked_attrs | *harmless) >> i & 1) continue;
    if (!name || !wh_regex_test(HARMLESS_ATTRS, name))
      wh_unsupported(call, "the attribute '%s'", name ? name : call->op->attrs.items[i].value);
    *harmless |= UINT64_C(1) << i;
  }
}

const char *wh_attr_text(wh_call_t *call, const char *place) {
  return find(call, place).attr;
}

wh_strings_t wh_attr_items(wh_call_t *call, const char *place) {
  const char *attr = wh_attr_text(call, place);
  wh_strings_t items = attr ? wh_scan_items(call->arena, attr) : (wh_strings_t){0};
  for (size_t i = 0; i < items.count; i++)
    items.items[i] = wh_module_resolve(call->module, items.items[i]);
  return items;
}

wh_tensor_t *wh_tensor_of_attr(wh_call_t *call, const char *attr) {
  wh_machine_t *machine = call->machine;
  const wh_array_t *array = NULL;
  wh_status_t status =
      wh_weights_decode(machine->settings->weights, call->module,
                        wh_module_resolve(call->module, attr), &array, machine->err);
  if (status == WH_UNAVAILABLE) wh_unsupported(call, "%s", machine->err->message);
  if (status != WH_OK)
    wh_machine_stop(
        call, wh_error_wrap(machine->err, status, "%s", wh_op_describe(call->arena, call->op)));
  return wh_tensor_of_array(call, array);
}

static wh_tensor_t *vector_of_list(wh_call_t *call, wh_data_t items) {
  if (items.count == 0) return wh_integers(call, NULL, 0);
  wh_tensors_t parts = {0};
  bool has_real = false;
  for (size_t i = 0; i < items.count; i++) {
    WH_PUSH(call->arena, parts,
            wh_reshape(call, wh_datum_tensor(call, items.items[i]), WH_SHAPE(1)));
    has_real |= parts.items[i]->element->kind == WH_REAL;
  }
  for (size_t i = 0; has_real && i < parts.count; i++)
    parts.items[i] = wh_promote(call, parts.items[i], &wh_f64);
  return wh_concat(call, parts, 0);
}

wh_tensor_t *wh_tensor_from(wh_call_t *call, const char *place) {
  found_t found = find(call, place);
  if (found.attr)
    return *found.attr ? wh_unpack(call, wh_tensor_of_attr(call, found.attr)) : wh_integer(call, 1);
  if (!found.datum) return NULL;
  return found.datum->kind == WH_DATUM_LIST ? vector_of_list(call, found.datum->items)
                                            : wh_datum_tensor(call, found.datum);
}

wh_ints_t wh_ints_of(wh_call_t *call, wh_tensor_t *tensor) {
  if (tensor->element->kind != WH_INTEGER) tensor = wh_cast(call, tensor, WH_I64);
  tensor = wh_decisive(call, tensor);
  size_t count = (size_t)tensor->count;
  wh_machine_require_room(call, "a list of integers", count, sizeof(int64_t));
  return (wh_ints_t){wh_arena_copy(call->arena, tensor->ints, count, sizeof(int64_t)), count,
                     count};
}

static wh_tensor_t *require_one(wh_call_t *call, wh_tensor_t *tensor) {
  WH_REQUIRE(call, tensor->count == 1, "has %" PRId64 " numbers where it takes one", tensor->count);
  return tensor;
}

int64_t wh_int_of(wh_call_t *call, wh_tensor_t *tensor) {
  if (tensor->element->kind != WH_INTEGER) tensor = wh_cast(call, tensor, WH_I64);
  return wh_decisive(call, require_one(call, tensor))->ints[0];
}

wh_ints_t wh_ints_from(wh_call_t *call, const char *place) {
  wh_tensor_t *tensor = wh_tensor_from(call, place);
  return tensor ? wh_ints_of(call, tensor) : (wh_ints_t){0};
}

wh_ints_t wh_ints_for_each(wh_call_t *call, const char *place, size_t count, int64_t absent) {
  wh_ints_t given = wh_ints_from(call, place);
  if (given.count == count) return given;
  WH_REQUIRE(call, given.count <= 1, "has %zu numbers in '%s', where it takes %zu", given.count,
             place, count);
  wh_ints_t ints = {0};
  while (ints.count < count) WH_PUSH(call->arena, ints, given.count ? given.items[0] : absent);
  return ints;
}

int64_t wh_int_from(wh_call_t *call, const char *place, int64_t absent) {
  wh_tensor_t *tensor = wh_tensor_from(call, place);
  return tensor ? wh_int_of(call, tensor) : absent;
}

double wh_real_from(wh_call_t *call, const char *place, double absent) {
  wh_tensor_t *tensor = wh_tensor_from(call, place);
  return tensor ? wh_real_at(wh_decisive(call, require_one(call, tensor)), 0) : absent;
}

const char *wh_string_from(wh_call_t *call, const char *place, const char *absent) {
  found_t found = find(call, place);
  if (found.datum) {
    WH_REQUIRE(call, found.datum->kind == WH_DATUM_STRING, "has no string in '%s'", place);
    return found.datum->string;
  }
  if (!found.attr) return absent;
  wh_match_t match;
  // As "a", #dialect.kind<a> or #dialect<kind a>.
  const wh_regex_t *regex =
      wh_regex_of("\\A(?|\"(.*)\"|#\\w+\\.[\\w.]+<(.*)>|#\\w+<\\w+[ <](.*?)>?>)\\z");
  return wh_regex_find(regex, wh_text_of(found.attr), &match) ? wh_intern(match.groups[1])
                                                              : found.attr;
}

size_t wh_choice_from(wh_call_t *call, const char *place, const char *choices) {
  const char *chosen = wh_string_from(call, place, NULL);
  wh_text_t choice;
  for (size_t i = 0; wh_alternatives_next(&choices, &choice); i++) {
    if (!chosen || wh_text_equal(choice, chosen)) return i;
  }
  wh_unsupported(call, "%.*s '%s'", (int)(place[0] == '#' ? strlen("mode") : strcspn(place, "|")),
                 place[0] == '#' ? "mode" : place, chosen);
}

size_t wh_axis_from(wh_call_t *call, const char *place, size_t rank, int64_t absent) {
  return wh_axis_of(call, wh_int_from(call, place, absent), rank);
}

wh_axes_t wh_axes_from(wh_call_t *call, const char *place, size_t rank) {
  wh_ints_t named = wh_ints_from(call, place);
  wh_axes_t axes = 0;
  for (size_t i = 0; i < named.count; i++) axes |= WH_AXIS(wh_axis_of(call, named.items[i], rank));
  return rank ? axes : 0;
}

bool wh_is_onnx(const wh_call_t *call) {
  return wh_string_starts_with(wh_op_kind(call->op), "onnx.");
}

int64_t wh_onnx_opset(wh_call_t *call) {
  // The importer marks an op that has a version of its own, and else its function.
  for (const wh_op_t *op = call->op; op; op = wh_op_parent(op)) {
    const char *attr = wh_op_attr(
        op, op == call->op ? "torch.onnx_meta.version" : "torch.onnx_meta.opset_version");
    if (attr) return strtoll(attr, NULL, 10);
  }
  wh_reject(call, "is in a function with no torch.onnx_meta.opset_version");
}
