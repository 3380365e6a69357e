// oracle/ops/lowered/llvm_memory.c: the LLVM dialect's pointers, structs and arrays.
//
// A pointer is an i64, and a struct or an array is a list.
#include <stdlib.h>
#include <string.h>

#include "base/regex.h"
#include "ir/text/scan.h"
#include "oracle/eval/memory.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/program/control.h"

enum { DEEPEST_TYPE = 16, LONGEST_LIST = 1 << 12, DYNAMIC_SHARED_BYTES = 160 << 10 };

// As C lays it out.
typedef struct type {
  const wh_element_t *element;  // Of a number or a vector, or else NULL.
  wh_shape_t shape;
  int64_t length;        // How many members a struct or an array has.
  struct type *members;  // An array has one for all.
  bool is_array;
  int64_t offset;  // In its struct.
  int64_t size;
  int64_t alignment;
} type_t;

static type_t read_type(wh_call_t *call, const char *text, size_t depth);

static int64_t round_up(wh_call_t *call, int64_t size, int64_t alignment) {
  return wh_size_mul(call, wh_size_div_up(call, size, alignment), alignment);
}

static type_t read_struct(wh_call_t *call, const char *list, size_t depth) {
  wh_strings_t items = wh_scan_items(call->arena, list);
  type_t type = {.length = (int64_t)items.count,
                 .members = WH_NEW(call->arena, type_t, items.count),
                 .alignment = 1};
  for (size_t i = 0; i < items.count; i++) {
    type_t *member = &type.members[i];
    *member = read_type(call, items.items[i], depth + 1);
    member->offset = round_up(call, type.size, member->alignment);
    type.size = wh_size_add(call, member->offset, member->size);
    type.alignment = WH_MAX(type.alignment, member->alignment);
  }
  type.size = round_up(call, type.size, type.alignment);
  return type;
}

// Inside another type, one of LLVM's has no prefix.
static type_t read_type(wh_call_t *call, const char *text, size_t depth) {
  WH_REQUIRE(call, text && depth < DEEPEST_TYPE, "lacks a type, or has one that is too deep");
  text = wh_module_resolve(call->module, text);
  const char *name = wh_string_starts_with(text, "!llvm.") ? text + strlen("!llvm.") : text;
  wh_match_t match;
  if (wh_string_starts_with(name, "struct<") && strchr(name, '(') && !strstr(name, "packed"))
    return read_struct(call, strchr(name, '('), depth);
  if (*name == 'a' &&
      wh_regex_find(wh_regex_of("\\Aarray<(\\d{1,9}) x (.*)>\\z"), wh_text_of(name), &match)) {
    type_t *member = WH_NEW(call->arena, type_t, 1);
    *member = read_type(call, wh_string_copy(call->arena, match.groups[2]), depth + 1);
    int64_t length = strtoll(match.groups[1].data, NULL, 10);
    return (type_t){.length = length,
                    .members = member,
                    .is_array = true,
                    .size = wh_size_mul(call, length, member->size),
                    .alignment = member->alignment};
  }
  type_t type = {wh_string_starts_with(name, "ptr") ? WH_I64 : wh_element_of_type(call, text)};
  if (wh_string_starts_with(text, "vector<"))
    type.shape = wh_shape_of_ints(call, WH_INTS(strtoll(text + strlen("vector<"), NULL, 10)));
  int64_t bytes =
      wh_size_mul(call, wh_shape_count(type.shape), (int64_t)wh_element_bytes(type.element));
  for (type.size = 1; type.size < bytes;) type.size = wh_size_mul(call, type.size, 2);
  type.alignment = type.size;
  return type;
}

static type_t result_type(wh_call_t *call) {
  WH_REQUIRE(call, call->op->results.count, "lacks its result");
  return read_type(call, call->op->results.items[0]->type, 0);
}

// Unsigned, since a pointer may be anything until it is used.
static int64_t moved(int64_t address, int64_t count, int64_t size) {
  return (int64_t)((uint64_t)address + (uint64_t)count * (uint64_t)size);
}

// Moves `address` to that member.
static const type_t *member_at(wh_call_t *call, const type_t *type, int64_t index,
                               int64_t *address) {
  if (type->element || (!type->is_array && (index < 0 || index >= type->length)))
    wh_unsupported(call, "an index into that type");
  const type_t *member = &type->members[type->is_array ? 0 : index];
  *address =
      type->is_array ? moved(*address, index, member->size) : moved(*address, 1, member->offset);
  return member;
}

typedef wh_tensor_t *maker_t(wh_call_t *call, const type_t *type, int64_t address);

static wh_datum_t *build(wh_call_t *call, const type_t *type, int64_t address, maker_t *make) {
  if (type->element) return wh_datum_of(call, make(call, type, address));
  if (type->length > LONGEST_LIST) wh_unsupported(call, "so long an array as a value");
  wh_data_t members = {0};
  for (int64_t i = 0; i < type->length; i++) {
    int64_t place = address;
    const type_t *member = member_at(call, type, i, &place);
    WH_PUSH(call->arena, members, build(call, member, place, make));
  }
  return wh_datum_list(call, members);
}

static wh_tensor_t *make_poison(wh_call_t *call, const type_t *type, int64_t address) {
  (void)address;
  return wh_undefined(call, type->element, type->shape, "is poison");
}

static wh_tensor_t *make_zero(wh_call_t *call, const type_t *type, int64_t address) {
  (void)address;
  return wh_tensor_new(call, type->element, type->shape);
}

static wh_memref_t memref_at(wh_call_t *call, int64_t address, const wh_element_t *element,
                             wh_shape_t shape) {
  if (element == WH_BOOL && wh_shape_count(shape) > 1) wh_unsupported(call, "packed booleans");
  return (wh_memref_t){address, element, wh_layout_row_major(shape)};
}

static wh_tensor_t *make_loaded(wh_call_t *call, const type_t *type, int64_t address) {
  wh_memref_t memref = memref_at(call, address, type->element, type->shape);
  return wh_memref_read(call, &memref);
}

static void poison(wh_call_t *call) {
  type_t type = result_type(call);
  wh_give_datum(call, build(call, &type, 0, make_poison));
}

static void zero(wh_call_t *call) {
  type_t type = result_type(call);
  wh_give_datum(call, build(call, &type, 0, make_zero));
}

#define ACCESS_HINTS "ordering|volatile_|alias_scopes|noalias_scopes"

static void load(wh_call_t *call) {
  wh_ignore(call, ACCESS_HINTS);
  type_t type = result_type(call);
  wh_give_datum(call, build(call, &type, wh_int_needed(call, "#0"), make_loaded));
}

static void store(wh_call_t *call) {
  wh_ignore(call, ACCESS_HINTS);
  wh_tensor_t *value = wh_operand(call, 0);
  wh_memref_t memref = memref_at(call, wh_int_needed(call, "#1"), value->element, value->shape);
  wh_memref_write(call, &memref, value);
}

// The address of a lane, from a vector of pointers or one pointer to them all.
static int64_t lane_address(wh_call_t *call, const wh_tensor_t *pointers, const wh_tensor_t *vector,
                            int64_t lane) {
  int64_t own = pointers->shape.rank ? lane : 0;
  WH_REQUIRE(call, pointers->element == WH_I64 && own < pointers->count, "lacks a pointer");
  if (wh_doubt_at(pointers, own) != 0) wh_trap(call, "uses a pointer that is not defined");
  return moved(pointers->ints[own], lane - own, wh_stored_bytes(call, vector->element));
}

static wh_ints_t mask_at(wh_call_t *call, size_t position, const wh_tensor_t *vector) {
  wh_ints_t mask = wh_ints_of(call, wh_operand(call, position));
  WH_REQUIRE(call, (int64_t)mask.count == vector->count, "has a mask that does not fit");
  return mask;
}

static void masked_load(wh_call_t *call) {
  type_t type = result_type(call);
  wh_tensor_t *pointers = wh_operand(call, 0), *otherwise = wh_operand_optional(call, 2);
  WH_REQUIRE(call, type.element, "gives no vector");
  wh_tensor_t *result = otherwise ? wh_tensor_copy(call, otherwise) : make_poison(call, &type, 0);
  wh_ints_t mask = mask_at(call, 1, result);
  for (int64_t i = 0; i < result->count; i++) {
    if (mask.items[i]) wh_memory_load(call, lane_address(call, pointers, result, i), result, i);
  }
  wh_give(call, result);
}

static void masked_store(wh_call_t *call) {
  wh_tensor_t *value = wh_operand(call, 0), *pointers = wh_operand(call, 1);
  wh_ints_t mask = mask_at(call, 2, value);
  for (int64_t i = 0; i < value->count; i++) {
    if (mask.items[i]) wh_memory_store(call, lane_address(call, pointers, value, i), value, i);
  }
}

static void copy(wh_call_t *call) {
  wh_ignore(call, "isVolatile");
  wh_memory_copy(call, wh_int_needed(call, "#0"), wh_int_needed(call, "#1"),
                 wh_int_needed(call, "#2"));
}

// The first index steps over whole values of the type, and may be a vector.
static void element_pointer(wh_call_t *call) {
  wh_ignore(call, "inbounds|noWrapFlags");
  type_t whole = read_type(call, wh_attr_text(call, "elem_type"), 0);
  wh_ints_t indices = wh_ints_from(call, "rawConstantIndices");
  WH_REQUIRE(call, indices.count, "has no index");
  size_t next = 1;
  wh_tensor_t *first = indices.items[0] == INT32_MIN
                           ? wh_cast(call, wh_operand(call, next++), WH_I64)
                           : wh_integer(call, indices.items[0]);
  wh_tensor_t *pointer =
      wh_add(call, wh_operand(call, 0), wh_mul(call, first, wh_integer(call, whole.size)));
  const type_t *type = &whole;
  int64_t offset = 0;
  for (size_t i = 1; i < indices.count; i++) {
    int64_t index = indices.items[i] == INT32_MIN ? wh_int_of(call, wh_operand(call, next++))
                                                  : indices.items[i];
    type = member_at(call, type, index, &offset);
  }
  wh_give(call, offset ? wh_add(call, pointer, wh_integer(call, offset)) : pointer);
}

static void allocate(wh_call_t *call) {
  int64_t size = read_type(call, wh_attr_text(call, "elem_type"), 0).size;
  wh_give(call, wh_integer(call, wh_memory_allocate(
                                     call, wh_size_mul(call, size, wh_int_needed(call, "#0")))));
}

static void address_of(wh_call_t *call) {
  const wh_op_t *global = wh_symbol_resolve(call, wh_attr_text(call, "global_name"));
  wh_datum_t *cell = wh_global_cell(call, global);
  if (!wh_op_attr(global, "global_type") || wh_op_body(global))
    wh_unsupported(call, "a function, or a global with an initializer");
  if (cell->content->kind == WH_DATUM_NONE) {
    int64_t size = read_type(call, wh_op_attr(global, "global_type"), 0).size;
    int64_t address = wh_memory_allocate(call, size ? size : DYNAMIC_SHARED_BYTES);
    const char *value = wh_op_attr(global, "value");
    if (value) {
      wh_tensor_t *content = wh_tensor_of_attr(call, value);
      wh_memref_t memref = memref_at(call, address, content->element, content->shape);
      wh_memref_write(call, &memref, content);
    }
    wh_cell_set(call, cell, wh_datum_of(call, wh_integer(call, address)));
  }
  wh_give_datum(call, cell->content);
}

// The operands are a pointer, a stride, the size in bytes, and flags.
static void buffer_resource(wh_call_t *call) {
  int64_t size = (uint32_t)wh_int_needed(call, "#2");
  wh_give(call, wh_integer(call, wh_memory_window(call, wh_int_needed(call, "#0"), size, true)));
}

// A copy, which has one at `index`. A constant array of vectors is still one tensor.
static wh_data_t members_of(wh_call_t *call, const wh_datum_t *datum, int64_t index) {
  wh_data_t members = {0};
  for (size_t i = 0; i < datum->items.count; i++)
    WH_PUSH(call->arena, members, datum->items.items[i]);
  wh_tensor_t *whole = datum->tensor;
  for (int64_t i = 0; whole && whole->shape.rank && i < whole->shape.dims[0]; i++) {
    wh_tensor_t *row = wh_slice(call, whole, 0, i, 1, 1);
    WH_PUSH(call->arena, members,
            wh_datum_of(call, wh_reshape(call, row, wh_shape_without(whole->shape, WH_AXIS(0)))));
  }
  WH_REQUIRE(call, index >= 0 && (size_t)index < members.count, "names no member");
  return members;
}

static void extract_value(wh_call_t *call) {
  wh_datum_t *datum = wh_operand_datum(call, 0);
  wh_ints_t position = wh_ints_from(call, "position");
  for (size_t i = 0; i < position.count; i++)
    datum = members_of(call, datum, position.items[i]).items[position.items[i]];
  wh_give_datum(call, datum);
}

static wh_datum_t *with_member(wh_call_t *call, const wh_datum_t *list, wh_ints_t position) {
  if (!position.count) return wh_operand_datum(call, 1);
  int64_t index = position.items[0];
  wh_data_t members = members_of(call, list, index);
  members.items[index] =
      with_member(call, members.items[index], (wh_ints_t){position.items + 1, position.count - 1});
  return wh_datum_list(call, members);
}

static void insert_value(wh_call_t *call) {
  wh_give_datum(call, with_member(call, wh_operand_datum(call, 0), wh_ints_from(call, "position")));
}

// clang-format off
const wh_op_row_t wh_llvm_memory_ops[] = {
    {"llvm.mlir.poison", .kernel = poison},
    {"llvm.mlir.undef", .kernel = poison},
    {"llvm.mlir.zero", .kernel = zero},
    {"llvm.extractvalue", .kernel = extract_value},
    {"llvm.insertvalue", .kernel = insert_value},

    {"llvm.alloca", .kernel = allocate},
    {"llvm.mlir.global", .kernel = wh_define},
    {"llvm.mlir.addressof", .kernel = address_of},
    {"llvm.getelementptr", .kernel = element_pointer},
    {"llvm.addrspacecast", .kernel = wh_pass_on},
    {"llvm.inttoptr", .kernel = wh_pass_on},
    {"llvm.ptrtoint", .kernel = wh_pass_on},
    {"rocdl.make.buffer.rsrc", .kernel = buffer_resource},

    {"llvm.load", .kernel = load},
    {"llvm.store", .kernel = store},
    {"llvm.intr.masked.load", .kernel = masked_load},
    {"llvm.intr.masked.gather", .kernel = masked_load},
    {"llvm.intr.masked.store", .kernel = masked_store},
    {"llvm.intr.masked.scatter", .kernel = masked_store},
    {"llvm.intr.memcpy", .kernel = copy},
    {0},
};
// clang-format on
