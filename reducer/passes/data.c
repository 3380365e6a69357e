// reducer/passes/data.c: drops calls from a sequence, and gives each input plainer values.
#include <math.h>

#include "reducer/passes/table.h"

typedef enum { ONES, COUNTING, WHOLE, QUARTERS, FORM_COUNT } form_t;

typedef struct {
  size_t call;
  size_t input;
} place_t;

static double plainer(form_t form, int64_t position, double value) {
  switch (form) {
    case ONES: return 1;
    case COUNTING: return (double)position + 1;
    case WHOLE: return nearbyint(value) + 0;
    default: return nearbyint(4 * value) / 4 + 0;
  }
}

static bool simplify(wh_candidate_t *candidate, size_t form, const void *context) {
  const place_t *place = context;
  wh_arena_t *arena = candidate->arena;
  candidate->calls =
      wh_recording_feed(arena, candidate->source, candidate->module, candidate->lineage);
  candidate->has_chosen_inputs = true;
  wh_array_t *input = &candidate->calls.items[place->call].inputs.items[place->input];
  const wh_element_t *type = wh_element_number(input->element);
  if (type->kind == WH_INTEGER && form >= WHOLE) return false;
  wh_array_t plain = {input->element, input->shape,
                      .is_splat = form == ONES && !input->element->part};
  unsigned char *bytes = wh_array_allocate(arena, &plain);
  for (int64_t i = 0, count = plain.is_splat ? 1 : wh_array_count_numbers(input); i < count; i++) {
    double value = plainer((form_t)form, i, form >= WHOLE ? wh_array_real(input, i) : 0);
    wh_array_store(&plain, bytes, i,
                   type->kind == WH_INTEGER ? (uint64_t)value : wh_real_to_bits(type, value));
  }
  *input = plain;
  return true;
}

static bool drop_call(wh_candidate_t *candidate, size_t position, const void *unused) {
  (void)unused;
  wh_entry_calls_t all =
      wh_recording_feed(candidate->arena, candidate->source, candidate->module, candidate->lineage);
  for (size_t i = 0; i < all.count; i++) {
    if (i != position) WH_PUSH(candidate->arena, candidate->calls, all.items[i]);
  }
  candidate->has_chosen_inputs = true;
  return true;
}

wh_status_t wh_pass_data(wh_search_t *search, wh_error_t *err) {
  size_t calls = search->best->calls.count;
  if (calls > 1) WH_TRY(wh_search_first(search, drop_call, NULL, calls, &(size_t){0}, err));
  for (place_t place = {0}; place.call < search->best->calls.count; place.call++) {
    for (place.input = 0; place.input < search->best->calls.items[place.call].inputs.count;
         place.input++)
      WH_TRY(wh_search_first(search, simplify, &place, FORM_COUNT, &(size_t){0}, err));
  }
  return WH_OK;
}
