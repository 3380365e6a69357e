// runners/toolchain/flags.c: reads and filters lists of flags.
#include "runners/toolchain/flags.h"

#include <string.h>

#include "base/map.h"
#include "base/regex.h"

const char *wh_flag_name(const char *flag) {
  flag += strspn(flag, "-");
  return wh_intern((wh_text_t){flag, strcspn(flag, "=")});
}

const char *wh_flag_value(const char *flag) {
  const char *equals = strchr(flag, '=');
  return equals ? equals + 1 : "";
}

bool wh_flag_is_target(const char *flag) {
  return wh_regex_test(
      "^iree-.*(target(-backends|-device|-triple|-chip|-cpu|-arch|-env)?|"
      "device-backends)$",
      wh_flag_name(flag));
}

const char *wh_flags_value(wh_strings_t flags, const char *name) {
  for (size_t i = flags.count; i-- > 0;) {
    if (wh_string_equal(wh_flag_name(flags.items[i]), name)) return wh_flag_value(flags.items[i]);
  }
  return NULL;
}

wh_strings_t wh_flags_without(wh_arena_t *arena, wh_strings_t flags, const char *pattern) {
  wh_strings_t kept = {0};
  for (size_t i = 0; i < flags.count; i++) {
    if (!wh_regex_test(pattern, wh_flag_name(flags.items[i]))) WH_PUSH(arena, kept, flags.items[i]);
  }
  return kept;
}

wh_strings_t wh_flags_default(wh_arena_t *arena) {
  return wh_strings_copy(arena, WH_STRINGS("--iree-hal-target-backends=llvm-cpu",
                                           "--iree-llvmcpu-target-cpu=generic"));
}
