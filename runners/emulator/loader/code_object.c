// runners/emulator/loader/code_object.c: joins each kernel's metadata, descriptor and symbol.
#include "runners/emulator/loader/code_object.h"

#include <string.h>

#include "runners/emulator/loader/msgpack.h"

_Static_assert(sizeof(wh_descriptor_t) == 64, "a kernel descriptor has no padding");

enum { MOST_ARGUMENT_BYTES = 1 << 20, MOST_THREADS = 1024 };
// With preloaded arguments, the code opens with a part that loads them on older firmware.
enum { PRELOAD_HEADER_BYTES = 256 };
enum { WAVE32_PROPERTY = 1 << 10, DYNAMIC_STACK_PROPERTY = 1 << 11, DYNAMIC_STACK_BYTES = 16384 };

static const char *string_member(wh_arena_t *arena, wh_text_t map, const char *key) {
  return wh_string_copy(arena, wh_msgpack_string(wh_msgpack_member(map, key)));
}

static uint64_t number_member(wh_text_t map, const char *key) {
  return wh_msgpack_number(wh_msgpack_member(map, key));
}

static bool read_arguments(wh_arena_t *arena, wh_text_t metadata, wh_gpu_kernel_t *kernel) {
  kernel->argument_bytes = number_member(metadata, ".kernarg_segment_size");
  wh_msgpack_items_t items = wh_msgpack_items(wh_msgpack_member(metadata, ".args"));
  for (wh_text_t item; wh_msgpack_next(&items, &item);) {
    const char *kind = string_member(arena, item, ".value_kind");
    wh_kernel_argument_t argument = {number_member(item, ".offset"), number_member(item, ".size"),
                                     wh_string_starts_with(kind, "hidden_") ? kind : NULL};
    if (argument.offset > kernel->argument_bytes ||
        argument.size > kernel->argument_bytes - argument.offset)
      return false;
    WH_PUSH(arena, kernel->arguments, argument);
  }
  return kernel->argument_bytes <= MOST_ARGUMENT_BYTES;
}

static bool find_code(const wh_elf_t *elf, const wh_elf_symbol_t *descriptor,
                      wh_gpu_kernel_t *kernel) {
  if (!descriptor || descriptor->size < sizeof kernel->descriptor) return false;
  memcpy(&kernel->descriptor, elf->image + descriptor->start, sizeof kernel->descriptor);
  size_t entry = descriptor->start + (size_t)kernel->descriptor.entry;
  // A kernel with no code at all shares its address with the next one, so the name decides.
  const wh_elf_symbol_t *function = wh_elf_find(elf, kernel->name);
  if (!function || function->start != entry) return false;
  kernel->end = entry + function->size;
  kernel->start =
      WH_MIN(kernel->end, entry + (kernel->descriptor.preload & 0x7F ? PRELOAD_HEADER_BYTES : 0));
  return true;
}

static void count_resources(const wh_chip_t *chip, wh_gpu_kernel_t *kernel) {
  const wh_descriptor_t *descriptor = &kernel->descriptor;
  bool is_rdna = wh_chip_is_rdna(chip);
  kernel->lanes = is_rdna && descriptor->properties & WAVE32_PROPERTY ? 32 : 64;
  kernel->vgprs = ((descriptor->rsrc1 & 63) + 1) * (is_rdna && kernel->lanes == 64 ? 4 : 8);
  kernel->first_accumulator = is_rdna ? 0 : ((descriptor->rsrc3 & 63) + 1) * 4;
  kernel->scratch_bytes =
      (size_t)descriptor->scratch_bytes +
      (descriptor->properties & DYNAMIC_STACK_PROPERTY ? DYNAMIC_STACK_BYTES : 0);
}

wh_status_t wh_code_object_load(wh_arena_t *arena, wh_text_t file,
                                const wh_code_object_t **out_object, wh_error_t *err) {
  wh_code_object_t *object = WH_NEW(arena, wh_code_object_t, 1);
  *out_object = object;
  const wh_elf_t *elf = &object->elf;
  WH_TRY(wh_elf_load(arena, file, &object->elf, err));
  object->chip = wh_chip_find(elf->machine);
  if (!object->chip)
    return wh_error_set(err, WH_UNAVAILABLE,
                        "the emulator does not have this chip (number %#x); it has %s",
                        elf->machine, wh_chips_list(arena));
  if (!wh_msgpack_is_valid(elf->metadata))
    return wh_error_set(err, WH_INVALID, "its metadata is missing or damaged");
  wh_msgpack_items_t items = wh_msgpack_items(wh_msgpack_member(elf->metadata, "amdhsa.kernels"));
  for (wh_text_t item; wh_msgpack_next(&items, &item);) {
    wh_gpu_kernel_t kernel = {string_member(arena, item, ".name"), object};
    kernel.most_threads = WH_MIN(number_member(item, ".max_flat_workgroup_size"), MOST_THREADS);
    if (!read_arguments(arena, item, &kernel) ||
        !find_code(elf, wh_elf_find(elf, string_member(arena, item, ".symbol")), &kernel))
      return wh_error_set(err, WH_INVALID, "the description of the kernel '%s' is damaged",
                          kernel.name);
    count_resources(object->chip, &kernel);
    WH_PUSH(arena, object->kernels, kernel);
  }
  return WH_OK;
}
