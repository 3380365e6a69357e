// reducer/search/candidate.c: copies and measures candidates.
#include "reducer/search/candidate.h"

#include <string.h>

#include "base/regex.h"
#include "ir/data/array_form.h"
#include "ir/edit/function.h"
#include "ir/type.h"
#include "runners/toolchain/flags.h"

// About what a trailer takes to hold one entry, so that a small blob is smaller written in place.
enum { BYTES_AROUND_A_BLOB = 256 };
enum { MOST_MEASURED_ELEMENTS = 256 };

wh_candidate_t *wh_candidate_create(wh_arena_t *arena, wh_module_t *module, wh_strings_t flags) {
  wh_candidate_t *candidate = WH_NEW(arena, wh_candidate_t, 1);
  *candidate = (wh_candidate_t){.arena = arena, .module = module};
  for (size_t i = 0; i < flags.count; i++) {
    WH_PUSH(arena, candidate->flags, wh_intern_string(flags.items[i]));
  }
  return candidate;
}

wh_candidate_t *wh_candidate_clone(const wh_candidate_t *original) {
  wh_arena_t *arena = wh_arena_create();
  wh_candidate_t *clone =
      wh_candidate_create(arena, wh_module_clone(arena, original->module), original->flags);
  clone->source = original->recording;
  if (clone->source) clone->lineage = wh_lineage_of(clone->module);
  return clone;
}

wh_candidate_t *wh_candidate_lend(const wh_candidate_t *original) {
  wh_arena_t *arena = wh_arena_create();
  wh_candidate_t *copy = wh_arena_copy(arena, original, 1, sizeof *copy);
  copy->arena = arena;
  return copy;
}

void wh_candidate_destroy(wh_candidate_t *candidate) {
  if (candidate) wh_arena_destroy(candidate->arena);
}

static void release(void *candidate) {
  wh_candidate_destroy(candidate);
}

void wh_candidate_keep(wh_arena_t *arena, wh_candidate_t *candidate) {
  wh_arena_defer(arena, release, candidate);
}

bool wh_name_is_neutral(const char *name) {
  return wh_regex_test("^(main|(function|symbol|blob)_\\d+)$", name);
}

static const double *measure_type(wh_map_t *known, const char *type) {
  double *size = wh_map_get(known, wh_text_of(type));
  if (size) return size;
  size = WH_NEW(known->arena, double, WH_SIZE_COUNT);
  wh_map_put(known, wh_text_of(type), size);
  wh_shaped_t shaped;
  if (wh_type_decode(type, &shaped)) {
    size[WH_SIZE_DYNAMIC_DIMS] = (double)wh_shaped_count_dynamic(&shaped);
    size[WH_SIZE_ELEMENTS] = wh_shaped_elements(&shaped);
    size[WH_SIZE_AXES] = (double)shaped.rank;
    type = shaped.element;
  }
  size[WH_SIZE_UNUSUAL_TYPES] = !wh_string_equal(wh_type_simplest(type), type);
  return size;
}

static void measure_module(const wh_module_t *module, const wh_printed_t *printed, double *size) {
  size[WH_SIZE_COMPUTE_OPS] = (double)wh_module_count_compute_ops(module);
  size[WH_SIZE_OPS] = (double)module->ops.count;
  wh_map_t known = {.arena = module->arena};
  for (size_t i = 0; i < module->values.count; i++) {
    const double *of_type = measure_type(&known, module->values.items[i]->type);
    for (size_t m = 0; m < WH_SIZE_COUNT; m++) size[m] += of_type[m];
  }
  for (size_t i = 0; i < module->ops.count; i++) {
    const char *name = wh_symbol_name(module->ops.items[i]);
    size[WH_SIZE_OWN_NAMES] += name && !wh_name_is_neutral(name);
  }
  for (size_t i = 0; i < printed->resources.count; i++) {
    size[WH_SIZE_OWN_NAMES] += !wh_name_is_neutral(printed->resources.items[i].key);
  }
  size[WH_SIZE_BYTES] = (double)(printed->bytes + BYTES_AROUND_A_BLOB * printed->resources.count);
}

// An input is as large as the text of its first elements, and one more for each element.
static void measure_calls(wh_candidate_t *candidate) {
  wh_arena_t *arena = candidate->arena;
  candidate->size[WH_SIZE_PARAMETERS] =
      (double)wh_module_parameters(arena, candidate->module).count;
  for (size_t c = 0; c < candidate->calls.count; c++) {
    wh_arrays_t inputs = candidate->calls.items[c].inputs;
    candidate->size[WH_SIZE_INPUT_BYTES]++;
    wh_key_add_string(&candidate->inputs_key, candidate->calls.items[c].entry.name);
    for (const wh_array_t *input = inputs.items; input < WH_END(inputs); input++) {
      if (!input->element) continue;
      int64_t count = input->is_splat ? 1 : wh_shape_count(input->shape);
      const char *start = wh_form_spell(arena, input, MOST_MEASURED_ELEMENTS);
      candidate->size[WH_SIZE_INPUT_BYTES] += (double)wh_text_of(start).size + (double)count;
      wh_key_add_string(&candidate->inputs_key, start);
      wh_key_add(&candidate->inputs_key,
                 (wh_text_t){(const char *)input->bytes,
                             (size_t)count * wh_element_bytes(input->element)});
    }
  }
}

void wh_candidate_seal(wh_candidate_t *candidate) {
  memset(candidate->size, 0, sizeof candidate->size);
  candidate->inputs_key = (wh_key_t){0};
  wh_module_commit(candidate->module);
  candidate->printed = wh_module_print(candidate->arena, candidate->module);
  measure_module(candidate->module, &candidate->printed, candidate->size);
  for (size_t i = 0; i < candidate->flags.count; i++) {
    const char *flag = candidate->flags.items[i];
    candidate->size[WH_SIZE_HOST_FLAGS] += wh_string_equal(wh_flag_value(flag), "host");
    candidate->size[WH_SIZE_FLAG_BYTES] += (double)wh_text_of(flag).size;
  }
  if (candidate->source && !candidate->calls.count)
    candidate->calls = wh_recording_feed(candidate->arena, candidate->source, candidate->module,
                                         candidate->lineage);
  if (candidate->calls.count) measure_calls(candidate);
  candidate->key = wh_candidate_identity(candidate);
}

wh_key_t wh_candidate_identity(const wh_candidate_t *candidate) {
  wh_key_t key = candidate->inputs_key;
  wh_key_add(&key, candidate->printed.outline);
  wh_key_add_strings(&key, candidate->flags);
  return key;
}

bool wh_candidate_is_smaller(const wh_candidate_t *a, const wh_candidate_t *b) {
  for (size_t m = 0; m < WH_SIZE_COUNT; m++) {
    if (a->size[m] != b->size[m]) return a->size[m] < b->size[m];
  }
  return false;
}
