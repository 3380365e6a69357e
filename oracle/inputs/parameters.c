// oracle/inputs/parameters.c: makes up missing weights, in files that the runtime reads too.
#include "oracle/inputs/parameters.h"

#include <math.h>

#include "base/janitor.h"
#include "ir/data/safetensors.h"
#include "oracle/inputs/draw.h"

typedef struct {
  const char *scope;
  wh_safetensors_t file;
} archive_t;

typedef WH_LIST(archive_t) archives_t;

static archive_t *archive_for(wh_arena_t *arena, archives_t *archives, const char *scope) {
  for (size_t i = 0; i < archives->count; i++) {
    if (wh_string_equal(archives->items[i].scope, scope)) return &archives->items[i];
  }
  WH_PUSH(arena, *archives, (archive_t){scope, wh_safetensors_start(arena)});
  return &archives->items[archives->count - 1];
}

// Scaled as for training, so that activations neither vanish nor overflow. A vector may be a
// variance.
void wh_weight_draw(wh_arena_t *arena, uint64_t seed, const char *name, wh_array_t *array) {
  wh_key_t key = {seed};
  wh_key_add_string(&key, name);
  double fan_in = (double)wh_shape_count_along(array->shape, ~WH_AXIS(0));
  // Equal terms do not cancel.
  double scale = 1 / fmax(array->is_splat ? fan_in : sqrt(fan_in), 1);
  wh_array_t drawn = {array->element, array->is_splat ? WH_SCALAR : array->shape};
  wh_array_draw(arena, array->shape.rank > 1 ? WH_INPUTS_ORDINARY : WH_INPUTS_POSITIVE,
                (wh_domain_t){.scale = scale}, key.low, &drawn);
  array->bytes = drawn.bytes;
}

static void add_weight(wh_arena_t *arena, archive_t *archive, const wh_named_parameter_t *named,
                       uint64_t seed) {
  wh_array_t array = named->type;
  wh_weight_draw(arena, seed, named->key, &array);
  wh_safetensors_add(&archive->file, named->key, wh_array_packed(arena, &array));
}

static wh_status_t write_archive(wh_arena_t *arena, const archive_t *archive, wh_weights_t *weights,
                                 wh_error_t *err) {
  const char *path = NULL;
  WH_TRY(wh_scratch_folder(arena, &path, err));
  path = wh_path_join(arena, path, "generated.safetensors");
  WH_TRY(wh_file_write_pieces(path, wh_safetensors_print(&archive->file), err));
  return wh_parameters_add(&weights->parameters,
                           wh_string_format(arena, "%s=%s", archive->scope, path), err);
}

// All that is generated is in memory at once.
static wh_status_t require_room(wh_named_parameters_t named, const wh_weights_t *weights,
                                size_t limit, wh_error_t *err) {
  double bytes = 0;
  for (size_t i = 0; i < named.count; i++) {
    const wh_named_parameter_t *each = &named.items[i];
    if (wh_parameters_have(&weights->parameters, each->scope, each->key)) continue;
    int64_t count = wh_shape_count(each->type.shape);
    bytes += count < 0 ? INFINITY : (double)count * (double)wh_element_bytes(each->type.element);
    if (bytes > (double)limit)
      return wh_error_set(
          err, WH_LIMIT,
          "making up the weights as far as '%s' would pass the memory limit; --parameters gives "
          "real ones, and --memory raises it",
          each->key);
  }
  return WH_OK;
}

wh_status_t wh_parameters_draw(wh_arena_t *arena, const wh_module_t *module, uint64_t seed,
                               size_t bytes, wh_weights_t *weights, size_t *out_count,
                               wh_error_t *err) {
  *out_count = 0;
  archives_t archives = {0};
  wh_named_parameters_t named = wh_module_parameters(arena, module);
  WH_TRY(require_room(named, weights, bytes, err));
  for (size_t i = 0; i < named.count; i++) {
    const wh_named_parameter_t *each = &named.items[i];
    if (wh_parameters_have(&weights->parameters, each->scope, each->key)) continue;
    archive_t *archive = archive_for(arena, &archives, each->scope);
    if (json_object_get(archive->file.index, each->key)) continue;
    add_weight(arena, archive, each, seed);
    ++*out_count;
  }
  for (size_t i = 0; i < archives.count; i++)
    WH_TRY(write_archive(arena, &archives.items[i], weights, err));
  return WH_OK;
}
