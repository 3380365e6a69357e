// ir/data/parameters.c: reads the indices of `.irpa`, `.safetensors` and `.gguf` files. Only sizes
// are checked, as IREE does.
#include "ir/data/parameters.h"

#include <string.h>

#include "base/file.h"
#include "base/json.h"
#include "base/regex.h"
#include "ir/data/dense.h"
#include "ir/data/gguf.h"
#include "ir/entry.h"

typedef struct {
  wh_text_t bytes;  // Repeated up to `size`, in a splat.
  uint64_t size;
} entry_t;

typedef struct {
  wh_parameters_t *parameters;
  const char *scope;
  bool is_broken;
} reader_t;

static wh_text_t name_of(wh_arena_t *arena, const char *scope, wh_text_t key) {
  return wh_text_of(wh_string_format(arena, "%s::%s", scope, wh_string_copy(arena, key)));
}

static void add_entry(const reader_t *reader, wh_text_t key, entry_t entry) {
  wh_map_t *entries = &reader->parameters->entries;
  wh_map_put(entries, name_of(entries->arena, reader->scope, key),
             wh_arena_copy(entries->arena, &entry, 1, sizeof entry));
}

static wh_text_t part_of(reader_t *reader, wh_text_t whole, uint64_t offset, uint64_t size) {
  reader->is_broken |= offset > whole.size || size > whole.size - offset;
  return reader->is_broken ? wh_text_of("") : (wh_text_t){whole.data + offset, size};
}

static uint64_t number_at(reader_t *reader, wh_text_t whole, uint64_t offset, size_t size) {
  wh_text_t bytes = part_of(reader, whole, offset, size);
  uint64_t number = 0;
  memcpy(&number, bytes.data, bytes.size);
  return number;
}

// The part of `whole` whose offset and length stand in `record`.
static wh_text_t range_at(reader_t *reader, wh_text_t record, uint64_t at, wh_text_t whole) {
  uint64_t offset = number_at(reader, record, at, 8);
  return part_of(reader, whole, offset, number_at(reader, record, at + 8, 8));
}

// Offsets in the records of IREE's parameter_archive.h, version 0.
enum {
  MAJOR_VERSION = 4,
  NEXT_HEADER = 16,
  ENTRY_COUNT = 32,
  ENTRIES = 40,
  METADATA = 56,
  STORAGE = 72
};
enum {
  ENTRY_TYPE = 8,
  ENTRY_NAME = 20,
  ENTRY_BODY = 60,
  PATTERN = 68,
  PATTERN_SIZE = 84,
  ENTRY_ALIGNMENT = 16
};
enum { SPLAT_ENTRY = 1, DATA_ENTRY = 2 };

static void read_archive(reader_t *reader, wh_text_t archive) {
  reader->is_broken |=
      !wh_text_starts_with(archive, "IRPA") || number_at(reader, archive, MAJOR_VERSION, 2);
  wh_text_t entries = range_at(reader, archive, ENTRIES, archive);
  wh_text_t metadata = range_at(reader, archive, METADATA, archive);
  wh_text_t storage = range_at(reader, archive, STORAGE, archive);
  uint64_t offset = 0;
  for (uint64_t left = number_at(reader, archive, ENTRY_COUNT, 8); left && !reader->is_broken;
       left--) {
    wh_text_t record = part_of(reader, entries, offset, number_at(reader, entries, offset, 8));
    offset += (record.size + ENTRY_ALIGNMENT - 1) / ENTRY_ALIGNMENT * ENTRY_ALIGNMENT;
    uint64_t type = number_at(reader, record, ENTRY_TYPE, 4);
    entry_t entry = {0};
    if (type == DATA_ENTRY) {
      entry.bytes = range_at(reader, record, ENTRY_BODY, storage);
      entry.size = entry.bytes.size;
    } else if (type == SPLAT_ENTRY) {
      entry.bytes = part_of(reader, record, PATTERN, number_at(reader, record, PATTERN_SIZE, 1));
      entry.size = number_at(reader, record, ENTRY_BODY, 8);
      reader->is_broken |= entry.bytes.size == 0;
    } else {
      continue;
    }
    add_entry(reader, range_at(reader, record, ENTRY_NAME, metadata), entry);
  }
}

static void read_irpa(reader_t *reader, wh_text_t rest) {
  for (uint64_t next = 1; next && !reader->is_broken;) {
    read_archive(reader, rest);
    next = number_at(reader, rest, NEXT_HEADER, 8);
    rest = part_of(reader, rest, next, rest.size - WH_MIN(next, rest.size));
  }
}

static void read_safetensors(reader_t *reader, wh_text_t file) {
  wh_text_t header = part_of(reader, file, 8, number_at(reader, file, 0, 8));
  json_t *index = json_loadb(header.data, header.size, 0, NULL);
  wh_text_t storage = part_of(reader, file, 8 + header.size, file.size - 8 - header.size);
  reader->is_broken |= !json_is_object(index);
  const char *key = NULL;
  json_t *tensor = NULL;
  json_object_foreach(index, key, tensor) {
    json_int_t start = 0;
    json_int_t end = 0;
    if (json_unpack(tensor, "{s:[I,I]}", "data_offsets", &start, &end) != 0) continue;
    wh_text_t bytes = part_of(reader, storage, (uint64_t)start, (uint64_t)end - (uint64_t)start);
    add_entry(reader, wh_text_of(key), (entry_t){bytes, bytes.size});
  }
  json_decref(index);
}

static wh_status_t read_gguf(const reader_t *reader, wh_text_t file, wh_error_t *err) {
  wh_gguf_tensors_t tensors;
  WH_TRY(wh_gguf_read(reader->parameters->entries.arena, file, &tensors, err));
  for (const wh_gguf_tensor_t *tensor = tensors.items; tensor < WH_END(tensors); tensor++)
    add_entry(reader, tensor->name, (entry_t){tensor->bytes, tensor->bytes.size});
  return WH_OK;
}

static void add_named(wh_arena_t *arena, const wh_module_t *module, wh_attr_t *attr,
                      wh_named_parameters_t *named) {
  wh_text_t value = wh_text_of(wh_module_resolve(module, attr->value));
  wh_match_t match;
  if (!wh_text_starts_with(value, "#") ||
      !wh_regex_find(wh_regex_of("\\A" WH_NAMED_PARAMETER ".*?> : (.*)"), value, &match))
    return;
  const char *type = wh_string_copy(arena, match.groups[3]);
  wh_port_t port = wh_port_of_type(module, type);
  if (!port.element || !port.has_shape || wh_shape_count(port.shape) < 0) return;
  WH_PUSH(arena, *named,
          (wh_named_parameter_t){attr,
                                 wh_match_expand(arena, &match, "$1"),
                                 wh_match_expand(arena, &match, "$2"),
                                 type,
                                 {port.element, port.shape}});
}

wh_named_parameters_t wh_module_parameters(wh_arena_t *arena, const wh_module_t *module) {
  wh_named_parameters_t named = {0};
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    for (size_t a = 0; a < op->attrs.count; a++)
      add_named(arena, module, &op->attrs.items[a], &named);
  }
  return named;
}

const char *wh_parameters_path(const char *source) {
  return wh_regex_test("\\A[\\w.-]*=", source) ? strchr(source, '=') + 1 : source;
}

wh_status_t wh_parameters_add(wh_parameters_t *parameters, const char *source, wh_error_t *err) {
  wh_arena_t *arena = parameters->entries.arena;
  const char *path = wh_parameters_path(source);
  wh_text_t file;
  WH_TRY(wh_file_read(arena, path, &file, err));
  reader_t reader = {parameters,
                     wh_string_copy(arena, wh_text_between(source, path - (path != source)))};
  if (!wh_text_starts_with(file, WH_GGUF_MAGIC)) {
    (wh_text_starts_with(file, "IRPA") ? read_irpa : read_safetensors)(&reader, file);
  } else if (read_gguf(&reader, file, err) != WH_OK) {
    return wh_error_wrap(err, WH_INVALID, "%s", path);
  }
  if (reader.is_broken)
    return wh_error_set(err, WH_INVALID, "%s is no whole .irpa, .safetensors or .gguf file", path);
  WH_PUSH(arena, parameters->sources, source);
  return WH_OK;
}

static const entry_t *find_entry(const wh_parameters_t *parameters, const char *scope,
                                 const char *key) {
  return wh_map_get(&parameters->entries,
                    name_of(parameters->entries.arena, scope, wh_text_of(key)));
}

bool wh_parameters_have(const wh_parameters_t *parameters, const char *scope, const char *key) {
  return find_entry(parameters, scope, key) != NULL;
}

static wh_status_t read_splat(wh_arena_t *arena, const entry_t *entry, wh_array_t *array,
                              wh_error_t *err) {
  size_t size = wh_element_bytes(array->element);
  if (entry->size / size != (uint64_t)wh_shape_count(array->shape)) {
    return wh_error_set(err, WH_INVALID, "it has %zu bytes, which is no %s", (size_t)entry->size,
                        wh_shape_spell(arena, array->shape, array->element->name));
  }
  array->is_splat = size % entry->bytes.size == 0;
  unsigned char *bytes = wh_array_allocate(arena, array);
  for (size_t i = 0; i < (array->is_splat ? size : entry->size / size * size); i++)
    bytes[i] = (unsigned char)entry->bytes.data[i % entry->bytes.size];
  return WH_OK;
}

wh_status_t wh_parameters_get(const wh_parameters_t *parameters, const char *scope, const char *key,
                              wh_array_t *array, wh_error_t *err) {
  wh_arena_t *arena = parameters->entries.arena;
  const entry_t *entry = find_entry(parameters, scope, key);
  if (!entry) {
    return wh_error_set(
        err, WH_INVALID,
        "the weight '%s', a %s, is missing; give a file that has it, with --parameters %s%sFILE",
        key, wh_shape_spell(arena, array->shape, array->element->name), scope, *scope ? "=" : "");
  }
  wh_status_t status = entry->size == entry->bytes.size
                           ? wh_array_read_bytes(arena, entry->bytes, array, err)
                           : read_splat(arena, entry, array, err);
  return status == WH_OK ? WH_OK : wh_error_wrap(err, status, "the weight '%s'", key);
}
