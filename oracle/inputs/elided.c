// oracle/inputs/elided.c: fills in the weights that a module's text leaves out, by editing it.
#include "oracle/inputs/elided.h"

#include <string.h>

#include "base/janitor.h"
#include "ir/constant.h"
#include "ir/data/dense.h"
#include "ir/text/missing_blobs.h"
#include "ir/text/resources.h"
#include "ir/text/scan.h"
#include "oracle/inputs/parameters.h"
#include "oracle/inputs/values.h"

// What MLIR prints for a large constant that was written in place.
#define ELIDED "__elided__"

// A file is often elided because its weights would fill the disk.
enum { MOST_BYTES = 256 << 20 };

typedef struct {
  wh_arena_t *arena;
  uint64_t seed;
  size_t room;
  wh_resources_t resources;
  wh_map_t elided_by_type;  // How many have been drawn.
  wh_generated_weights_t *weights;
} filler_t;

// Elided constants have one key, so each goes by its type and its place among those of that type.
static const char *name_of(filler_t *filler, const wh_missing_blob_t *gap) {
  wh_arena_t *arena = filler->arena;
  if (!wh_string_equal(gap->key, ELIDED))
    return wh_string_copy(arena, wh_resource_bare_key(wh_text_of(gap->key)));
  const char *type = wh_shape_spell(arena, gap->array.shape, gap->array.element->name);
  size_t *count = wh_map_get(&filler->elided_by_type, wh_text_of(type));
  if (!count) {
    count = WH_NEW(arena, size_t, 1);
    wh_map_put(&filler->elided_by_type, wh_text_of(type), count);
  }
  return wh_string_format(arena, "%s %zu", type, (*count)++);
}

static bool may_be_indices(const wh_array_t *array) {
  return array->element->kind == WH_INTEGER && array->element->bits >= 32;
}

static bool may_be_shape(const wh_array_t *array) {
  return may_be_indices(array) && wh_shape_count(array->shape) <= WH_MOST_SMALL_ELEMENTS;
}

static wh_array_t draw(filler_t *filler, const wh_missing_blob_t *gap) {
  wh_array_t array = gap->array;
  const char *name = name_of(filler, gap);
  size_t count = (size_t)wh_shape_count(array.shape);
  array.is_splat = count > filler->room / wh_element_bytes(array.element);
  if (!array.is_splat) filler->room -= count * wh_element_bytes(array.element);
  filler->weights->count++;
  filler->weights->splats += array.is_splat;
  wh_key_t key = {filler->seed};
  wh_key_add_string(&key, name);
  filler->weights->key.low += key.low;
  if (!may_be_indices(&array)) {
    wh_weight_draw(filler->arena, filler->seed, name, &array);
    return array;
  }
  // Zero and one are in range for nearly any use, and one is also a size and a divisor.
  wh_array_t drawn = {array.element, array.is_splat ? WH_SCALAR : array.shape};
  wh_array_draw(filler->arena, WH_INPUTS_ORDINARY, (wh_domain_t){true, may_be_shape(&array), 1},
                key.low, &drawn);
  array.bytes = drawn.bytes;
  return array;
}

// The first four bytes of a blob give its alignment.
static void add_blob(filler_t *filler, const char *key, const wh_array_t *array) {
  wh_buffer_t blob = {.arena = filler->arena};
  wh_buffer_add(&blob, "\"0x40000000");
  wh_buffer_add_hex(&blob, wh_array_packed(filler->arena, array));
  wh_buffer_add(&blob, "\"");
  wh_resource_t resource = {wh_intern_string("dialect_resources"), wh_intern_string("builtin"), key,
                            wh_buffer_text(&blob)};
  // The entries of one group must stand together.
  wh_resources_t *all = &filler->resources;
  size_t position = 0;
  while (position < all->count && !wh_resource_is_blob(&all->items[position])) position++;
  WH_PUSH(filler->arena, *all, resource);
  memmove(&all->items[position + 1], &all->items[position],
          (all->count - 1 - position) * sizeof resource);
  all->items[position] = resource;
}

// Each gets the form that it once had, since a compiler takes other paths for a blob.
static wh_text_t fill(filler_t *filler, const wh_missing_blob_t *gap) {
  if (may_be_shape(&gap->array)) WH_PUSH(filler->arena, filler->weights->guessed_lines, gap->line);
  if (wh_resources_find_blob(filler->resources, wh_text_of(gap->key)).data) return gap->attribute;
  wh_array_t array = draw(filler, gap);
  if (array.is_splat || wh_string_equal(gap->key, ELIDED))
    return wh_text_of(wh_array_spell_dense(filler->arena, &array));
  add_blob(filler, gap->key, &array);
  return gap->attribute;
}

static void take_apart(wh_arena_t *arena, wh_text_t text, const wh_module_t *module,
                       wh_text_t *out_body, wh_resources_t *out_resources) {
  if (!wh_text_is_bytecode(text)) {
    wh_resources_split(arena, text, out_body, out_resources);
    return;
  }
  wh_printed_t printed = wh_module_print(arena, wh_module_clone(arena, module));
  bool has_gaps = wh_missing_blobs(arena, printed.outline, printed.resources).count;
  *out_body = has_gaps ? wh_pieces_join(arena, printed.body) : wh_text_of("");
  *out_resources = printed.resources;
}

static wh_status_t write_copy(wh_arena_t *arena, filler_t *filler, wh_text_t body,
                              wh_missing_blobs_t gaps, wh_subject_t *subject, wh_error_t *err) {
  wh_pieces_t pieces = {0};
  const char *copied = body.data;
  for (const wh_missing_blob_t *gap = gaps.items; gap < WH_END(gaps); gap++) {
    WH_PUSH(filler->arena, pieces, wh_text_between(copied, gap->attribute.data));
    WH_PUSH(filler->arena, pieces, fill(filler, gap));
    copied = gap->attribute.data + gap->attribute.size;
  }
  WH_PUSH(filler->arena, pieces, wh_text_between(copied, body.data + body.size));
  wh_resources_print(filler->arena, filler->resources, &pieces);
  WH_TRY(wh_scratch_file(arena, "input.mlir", wh_text_of(""), &subject->path, err));
  WH_TRY(wh_file_write_pieces(subject->path, pieces, err));
  return wh_file_read(arena, subject->path, &subject->text, err);
}

wh_status_t wh_elided_generate(wh_arena_t *arena, wh_subject_t *subject, const wh_module_t *module,
                               wh_generated_weights_t *out_weights, wh_error_t *err) {
  *out_weights = (wh_generated_weights_t){0};
  if (wh_text_is_bytecode(subject->text) ? !module
                                         : !wh_text_find(subject->text, WH_RESOURCE_OPENING))
    return WH_OK;
  wh_arena_t *own = wh_arena_create();
  filler_t filler = {own, subject->run ? wh_exercise_seed(&subject->run->exercise) : 0, MOST_BYTES,
                     .elided_by_type = {own}, .weights = out_weights};
  wh_text_t body;
  take_apart(own, subject->text, module, &body, &filler.resources);
  wh_missing_blobs_t gaps = wh_missing_blobs(own, body, filler.resources);
  // A trailer that whittle could not read may hold any blob.
  if (gaps.count && wh_scan_find(body.data, body.data + body.size, "{-#")) gaps.count = 0;
  wh_status_t status = gaps.count ? write_copy(arena, &filler, body, gaps, subject, err) : WH_OK;
  wh_indices_t *lines = &out_weights->guessed_lines;
  *lines = (wh_indices_t){wh_arena_copy(arena, lines->items, lines->count, sizeof *lines->items),
                          lines->count};
  wh_arena_destroy(own);
  return status;
}

wh_status_t wh_elided_read(wh_arena_t *arena, wh_subject_t *subject, wh_module_t **out_module,
                           wh_generated_weights_t *out_weights, wh_error_t *err) {
  wh_printer_t printer = wh_subject_printer(subject);
  WH_TRY(wh_syntax_read(arena, &printer, subject->name, subject->text, out_module, err));
  WH_TRY(wh_elided_generate(arena, subject, *out_module, out_weights, err));
  if (!out_weights->count) return WH_OK;
  return wh_syntax_read(arena, &printer, subject->name, subject->text, out_module, err);
}

void wh_elided_excuse_difference(wh_arena_t *arena, const wh_generated_weights_t *first,
                                 const wh_generated_weights_t *second, wh_finding_t *finding) {
  if (finding->class != WH_CLASS_MISMATCH || wh_key_equal(first->key, second->key)) return;
  *finding = wh_finding_make(
      arena, WH_CLASS_INCONCLUSIVE, NULL,
      wh_string_format(arena,
                       "%s; but the two files lack different weights, so they may not have been "
                       "given the same",
                       finding->message));
}

bool wh_elided_may_explain(const wh_generated_weights_t *weights, const wh_op_t *culprit) {
  if (!culprit) return weights->guessed_lines.count;
  for (size_t i = 0; i < culprit->operands.count; i++) {
    const wh_op_t *producer = culprit->operands.items[i]->producer;
    if (producer && wh_indices_contain(weights->guessed_lines, producer->line)) return true;
  }
  return false;
}

const char *wh_elided_describe(wh_arena_t *arena, const wh_generated_weights_t *weights) {
  const char *splats =
      wh_string_format(arena, "; past %d MB, %zu repeat%s one number", MOST_BYTES >> 20,
                       weights->splats, weights->splats == 1 ? "s" : "");
  return wh_string_format(arena, "%zu generated, since the file lacks %s%s", weights->count,
                          weights->count == 1 ? "it" : "them", weights->splats ? splats : "");
}
