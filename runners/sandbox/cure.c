// runners/sandbox/cure.c: advises on how to get bubblewrap working. It knows the package managers,
// and the kernel's switches for namespaces.
#include "runners/sandbox/cure.h"

#include "base/file.h"

const char *wh_sandbox_installation(wh_arena_t *arena) {
  static const char *const managers[][2] = {
      {"apt-get", "install"}, {"dnf", "install"}, {"zypper", "install"}, {"pacman", "-S"}};
  for (size_t i = 0; i < WH_COUNT_OF(managers); i++) {
    if (wh_path_of_program(arena, managers[i][0]))
      return wh_string_format(arena, "run 'sudo %s %s bubblewrap'", managers[i][0], managers[i][1]);
  }
  return "install bubblewrap";
}

static const struct {
  const char *name;
  const char *forbidding;
  const char *allowing;
} switches[] = {
    {"kernel.apparmor_restrict_unprivileged_userns", "1", "0"},  // Ubuntu 24.04 and later.
    {"kernel.unprivileged_userns_clone", "0", "1"},              // Debian's kernels.
    {"user.max_user_namespaces", "0", "15000"},
};

const char *wh_sandbox_permission(wh_arena_t *arena) {
  for (size_t i = 0; i < WH_COUNT_OF(switches); i++) {
    const char *path =
        wh_path_join(arena, "/proc/sys", wh_string_replace(arena, switches[i].name, ".", "/"));
    wh_text_t value;
    if (wh_file_read(arena, path, &value, &(wh_error_t){""}) == WH_OK &&
        wh_text_equal(wh_text_trim(value), switches[i].forbidding))
      return wh_string_format(arena, "allow user namespaces with 'sudo sysctl -w %s=%s'",
                              switches[i].name, switches[i].allowing);
  }
  if (wh_file_exists("/.dockerenv") || wh_file_exists("/run/.containerenv")) {
    return "let this container make user namespaces: start it with '--security-opt "
           "seccomp=unconfined --security-opt apparmor=unconfined --security-opt "
           "systempaths=unconfined'";
  }
  return "have user namespaces allowed on this machine, or in the container that whittle runs in";
}
