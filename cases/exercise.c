// cases/exercise.c: reads the header's lines about running.
#include "cases/exercise.h"

#include <stdlib.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/janitor.h"
#include "base/regex.h"
#include "ir/data/array_form.h"
#include "ir/data/npy.h"
#include "ir/data/parameters.h"

// `path_of` finds the path in a value, if it has one.
static wh_status_t read_values(wh_arena_t *arena, const wh_case_t *source, const char *key,
                               const char *(*path_of)(const char *), wh_strings_t *values,
                               wh_error_t *err) {
  if (values->count) return WH_OK;
  for (size_t i = 0; i < source->header.count; i++) {
    const char *value = source->header.items[i].value;
    if (!wh_string_equal(source->header.items[i].key, key)) continue;
    const char *path = path_of ? path_of(value) : NULL;
    const char *real = path ? wh_case_find_file(arena, source, path) : NULL;
    if (path && !real) {
      return wh_error_set(err, WH_INVALID,
                          "%s: its header's '%s' names '%s', which is no file in its folder",
                          source->name, key, wh_string_printable(arena, wh_text_of(path)));
    }
    WH_PUSH(arena, *values,
            path ? wh_string_format(arena, "%.*s%s", (int)(path - value), value, real) : value);
  }
  return WH_OK;
}

static wh_status_t complete_sizes(wh_arena_t *arena, const wh_case_t *source,
                                  wh_exercise_t *exercise, wh_error_t *err) {
  // The header's sizes are for the inputs that it leaves out itself.
  if (!exercise->sizes && !exercise->inputs.count)
    exercise->sizes = wh_header_value(source->header, "sizes");
  if (!exercise->sizes || wh_regex_test("\\A([1-9]\\d{0,8})(, ?(?1))*+\\z", exercise->sizes))
    return WH_OK;
  return wh_error_set(err, WH_INVALID, "sizes are whole numbers above zero, as in 2,67, not '%s'",
                      wh_string_printable(arena, wh_text_of(exercise->sizes)));
}

wh_status_t wh_exercise_complete(wh_arena_t *arena, const wh_case_t *source,
                                 wh_exercise_t *exercise, wh_error_t *err) {
  WH_TRY(complete_sizes(arena, source, exercise, err));
  if (!exercise->seed) exercise->seed = wh_header_value(source->header, "seed");
  // To choose sizes is to ask for generated inputs.
  if (!exercise->seed && exercise->sizes) exercise->seed = "0";
  if (exercise->seed && !wh_regex_test("\\A\\d{1,19}\\z", exercise->seed)) {
    return wh_error_set(err, WH_INVALID, "a seed is a whole number, not '%s'",
                        wh_string_printable(arena, wh_text_of(exercise->seed)));
  }
  // The header's answers are for its own inputs.
  if (!exercise->inputs.count)
    WH_TRY(read_values(arena, source, "expected", wh_form_path, &exercise->expected, err));
  WH_TRY(read_values(arena, source, "function", NULL, &exercise->functions, err));
  WH_TRY(read_values(arena, source, "input", wh_form_path, &exercise->inputs, err));
  return read_values(arena, source, "parameters", wh_parameters_path, &exercise->parameters, err);
}

static wh_status_t share_sizes(wh_arena_t *arena, const char *sizes, wh_entry_calls_t calls,
                               wh_error_t *err) {
  wh_strings_t words = wh_strings_split(arena, sizes, ", ");
  size_t taken = 0;
  for (wh_entry_call_t *call = calls.items; call < WH_END(calls); call++) {
    size_t open = 0;
    for (size_t i = call->inputs.count; i < call->entry.arguments.count; i++)
      open += wh_shape_count_dynamic(call->entry.arguments.items[i].shape);
    while (call->sizes.count < open && taken < words.count)
      WH_PUSH(arena, call->sizes, strtoll(words.items[taken++], NULL, 10));
    call->last_size = strtoll(words.items[words.count - 1], NULL, 10);
  }
  if (taken == words.count) return WH_OK;
  return wh_error_set(err, WH_INVALID,
                      "the sizes are %s, but the inputs that are not given have %zu dynamic "
                      "dimension%s",
                      sizes, taken, wh_plural(taken));
}

// `*rest` is what the forms before have left of the file. Adds a form for each array that it takes.
static wh_status_t take_arrays(wh_arena_t *arena, const char *form, wh_text_t *rest,
                               wh_strings_t *forms, wh_error_t *err) {
  do {
    if (!rest->size) return wh_error_set(err, WH_INVALID, "'%s' has no further array", form + 1);
    const char *start = rest->data, *path = NULL;
    wh_status_t status = wh_npy_read(arena, rest, &(wh_array_t){0}, err);
    if (status != WH_OK) return wh_error_wrap(err, status, "%s", form + 1);
    WH_TRY(wh_scratch_file(arena, "input.npy", wh_text_between(start, rest->data), &path, err));
    WH_PUSH(arena, *forms, wh_string_format(arena, "@%s", path));
  } while (form[0] == '*' && rest->size);
  return WH_OK;
}

// As for the runtime, `@x.npy` is a file's first array, `+x.npy` its next, and `*x.npy` all the
// rest.
static wh_status_t expand_forms(wh_arena_t *arena, wh_strings_t given, wh_strings_t *out_forms,
                                wh_error_t *err) {
  *out_forms = (wh_strings_t){0};
  wh_map_t rests = {arena};
  wh_strings_t begun = {0};  // The files whose first array has been taken.
  for (size_t i = 0; i < given.count; i++) {
    const char *form = given.items[i], *path = form + 1;
    if (form[0] == '@') {
      WH_PUSH(arena, begun, path);
      wh_map_put(&rests, wh_text_of(path), WH_NEW(arena, wh_text_t, 1));
    }
    if (form[0] == '@' || wh_form_path(form) != path) {
      WH_PUSH(arena, *out_forms, form);
      continue;
    }
    wh_text_t *rest = wh_map_get(&rests, wh_text_of(path));
    if (!rest || !rest->data) {
      wh_map_put(&rests, wh_text_of(path), rest = WH_NEW(arena, wh_text_t, 1));
      WH_TRY(wh_file_read(arena, path, rest, err));
      if (wh_strings_contain(begun, path)) WH_TRY(wh_npy_read(arena, rest, &(wh_array_t){0}, err));
    }
    WH_TRY(take_arrays(arena, form, rest, out_forms, err));
  }
  return WH_OK;
}

wh_status_t wh_exercise_calls(wh_arena_t *arena, const wh_exercise_t *exercise,
                              const wh_module_t *module, bool needs_all,
                              wh_entry_calls_t *out_calls, wh_error_t *err) {
  *out_calls = (wh_entry_calls_t){0};
  size_t count = WH_MAX(exercise->functions.count, 1);
  wh_strings_t forms;
  WH_TRY(expand_forms(arena, exercise->inputs, &forms, err));
  for (size_t i = 0; i < count; i++) {
    wh_entry_call_t call = {0};
    WH_TRY(wh_entry_find(arena, module,
                         exercise->functions.count ? exercise->functions.items[i] : NULL,
                         &call.entry, err));
    size_t wanted = call.entry.arguments.count;
    if (forms.count < wanted ? needs_all : i + 1 == count)
      WH_TRY(wh_entry_check_count(arena, &call.entry, forms.count, err));
    for (; call.inputs.count < wanted && forms.count; forms.items++, forms.count--) {
      wh_array_t input;
      WH_TRY(
          wh_entry_read_input(arena, &call.entry, call.inputs.count, forms.items[0], &input, err));
      WH_PUSH(arena, call.inputs, input);
    }
    WH_PUSH(arena, *out_calls, call);
  }
  return exercise->sizes ? share_sizes(arena, exercise->sizes, *out_calls, err) : WH_OK;
}

uint64_t wh_exercise_seed(const wh_exercise_t *exercise) {
  return exercise->seed ? strtoull(exercise->seed, NULL, 10) : 0;
}
