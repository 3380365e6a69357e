// runners/toolchain/renamings.c: the table of renamed flags, and their translation.
#include "runners/toolchain/renamings.h"

#include <string.h>

#include "runners/toolchain/flags.h"
#include "runners/toolchain/targets.h"

// Each row lists the spellings of one flag, or with a final `-` the prefixes of a family, newest
// first. A spelling is used only if the release at hand lists it, so a row may be generous.
static const char *const renamings[][4] = {
    {"iree-rocm-target", "iree-hip-target", "iree-rocm-target-chip"},
    {"iree-rocm-", "iree-hip-"},
    {"iree-cuda-target", "iree-hal-cuda-llvm-target-arch"},
    {"iree-cuda-target-features", "iree-hal-cuda-llvm-target-feature"},
    {"iree-cuda-", "iree-hal-cuda-"},
    {"iree-vulkan-target", "iree-vulkan-target-triple"},
    {"iree-dispatch-creation-data-tiling", "iree-dispatch-creation-experimental-data-tiling"},
    {"iree-dispatch-creation-enable-fuse-horizontal-contractions",
     "iree-global-opt-enable-fuse-horizontal-contractions"},
    {"iree-dispatch-creation-", "iree-flow-"},
    {"iree-input-demote-", "iree-opt-demote-"},
    {"iree-input-promote-", "iree-opt-promote-"},
    {"iree-parameter-export", "iree-opt-export-parameters"},
    {"iree-parameter-import", "iree-opt-import-parameters"},
    {"iree-parameter-import-", "iree-opt-import-parameter-"},
    {"iree-parameter-export-", "iree-opt-export-parameter-"},
    {"iree-parameter-splat", "iree-opt-splat-parameters"},
    {"iree-hal-external-resources-mappable", "iree-stream-external-resources-mappable"},
};

// The name that the toolchain has for `name` by this row, or NULL.
static const char *respell(wh_arena_t *arena, const wh_toolchain_t *toolchain,
                           const char *const *row, const char *name) {
  for (const char *const *from = row; *from; from++) {
    bool is_family = wh_string_ends_with(*from, "-");
    if (is_family ? !wh_string_starts_with(name, *from) : !wh_string_equal(name, *from)) continue;
    for (const char *const *to = row; *to; to++) {
      const char *spelling = wh_string_format(arena, "%s%s", *to, name + strlen(*from));
      if (wh_toolchain_has_flag(toolchain, spelling)) return spelling;
    }
  }
  return NULL;
}

static const char *translate(wh_arena_t *arena, const wh_toolchain_t *toolchain, const char *flag) {
  const char *name = wh_flag_name(flag);
  if (wh_toolchain_has_flag(toolchain, name)) return flag;
  for (size_t i = 0; i < WH_COUNT_OF(renamings); i++) {
    const char *spelling = respell(arena, toolchain, renamings[i], name);
    if (spelling) return wh_string_format(arena, "--%s%s", spelling, flag + strcspn(flag, "="));
  }
  return flag;
}

// Before there were devices, the back end alone named the target. NULL if there is no equivalent.
static const char *backend_for_device(wh_arena_t *arena, const char *flag) {
  const char *value = wh_flag_value(flag);
  bool is_device = wh_string_equal(wh_flag_name(flag), "iree-hal-target-device");
  const char *backend = NULL;
  if (wh_string_equal(wh_flag_name(flag), "iree-hal-local-target-device-backends")) backend = value;
  for (const wh_target_t *target = wh_targets; is_device && !backend && target->name; target++) {
    if (wh_string_equal(value, target->driver)) backend = target->backend;
  }
  if (is_device && wh_string_equal(value, "local")) return "";
  return backend ? wh_string_format(arena, "--iree-hal-target-backends=%s", backend) : NULL;
}

wh_strings_t wh_flags_translate(wh_arena_t *arena, const wh_toolchain_t *toolchain,
                                wh_strings_t flags, wh_strings_t *notes) {
  bool predates_devices = wh_toolchain_has_flag(toolchain, "iree-hal-target-backends") &&
                          !wh_toolchain_has_flag(toolchain, "iree-hal-target-device");
  wh_strings_t translated = {0};
  for (size_t i = 0; i < flags.count; i++) {
    const char *flag = predates_devices ? backend_for_device(arena, flags.items[i]) : NULL;
    if (!flag) flag = translate(arena, toolchain, flags.items[i]);
    if (*flag) WH_PUSH(arena, translated, flag);
    if (flag == flags.items[i]) continue;
    WH_PUSH(arena, *notes,
            wh_string_format(arena, "%s is %s in IREE %s", flags.items[i],
                             *flag ? flag : "implied by the back end", toolchain->name));
  }
  return translated;
}
