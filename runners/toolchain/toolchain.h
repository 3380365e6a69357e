// runners/toolchain/toolchain.h: one installation of IREE: where its programs are, and what they
// accept.
#ifndef WH_RUNNERS_TOOLCHAIN_TOOLCHAIN_H
#define WH_RUNNERS_TOOLCHAIN_TOOLCHAIN_H

#include "base/text.h"

typedef struct {
  const char *name;     // For people: the release, or else the compiler's path.
  const char *release;  // NULL for a local build.
  const char *commit;   // NULL if it does not say.
  const char *date;     // Of its build, as YYYY-MM-DD. Likewise.
  const char *compiler;
  const char *opt;      // `iree-opt`, or NULL.
  const char *runtime;  // `iree-run-module`, or NULL.
  const char *library;  // The libIREECompiler.so that `compiler` runs on, or NULL.
  const char *stamp;    // Changes whenever the compiler does.
  bool is_wrapper;  // It starts programs that whittle cannot see, so the stamp may miss a change.
  wh_strings_t flags;        // The names that it accepts, without dashes. Empty if it does not say.
  wh_strings_t phases;       // In order.
  wh_strings_t environment;  // For wh_command_t.
} wh_toolchain_t;

// The choice of the newest release on the package index.
#define WH_LATEST_RELEASE "latest"

// `choice` is a release, which is fetched if need be, or a virtual environment, a build tree or an
// `iree-compile`. A choice that cannot be had gives WH_UNAVAILABLE.
wh_status_t wh_toolchain_open(wh_arena_t *arena, const char *choice,
                              const wh_toolchain_t **out_toolchain, wh_error_t *err);

// Whether `place` is a folder or a file that wh_toolchain_open would find a compiler in.
bool wh_toolchain_is_at(wh_arena_t *arena, const char *place);

// The choice to make when the user makes none, and a phrase that says where it comes from.
const char *wh_toolchain_default(wh_arena_t *arena, const char **out_origin);

// `name` has no dashes. False for every flag if the toolchain does not list its own.
bool wh_toolchain_has_flag(const wh_toolchain_t *toolchain, const char *name);

// What every compiler that whittle starts has in its environment. `toolchain` may be NULL.
wh_strings_t wh_toolchain_environment(wh_arena_t *arena, const wh_toolchain_t *toolchain);

#endif
