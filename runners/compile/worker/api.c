// runners/compile/worker/api.c: loads the compiler.
#include "runners/compile/worker/api.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static const struct {
  const char *name;
  size_t offset;
} members[] = {
#define WH_API_ROW(result, name, parameters) {#name, offsetof(wh_api_t, name)},
    WH_API_FUNCTIONS(WH_API_ROW)};

bool wh_api_load(const char *library, wh_api_t *out_api) {
  // Binding now saves every fork from resolving the same symbols again.
  void *handle = dlopen(library, RTLD_NOW | RTLD_GLOBAL);
  for (size_t i = 0; i < sizeof members / sizeof *members; i++) {
    void *function = handle ? dlsym(handle, members[i].name) : NULL;
    if (!function) {
      fprintf(stderr, "%s\n", dlerror());
      return false;
    }
    memcpy((char *)out_api + members[i].offset, &function, sizeof function);
  }
  return true;
}
