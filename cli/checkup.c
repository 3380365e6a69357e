// cli/checkup.c: one function for each thing that `whittle doctor` tries.
#include "cli/checkup.h"

#include <sys/statvfs.h>

#include "base/encoding.h"
#include "base/event.h"
#include "base/file.h"
#include "base/janitor.h"
#include "base/regex.h"
#include "corpus/corpus.h"
#include "oracle/eval/blas.h"
#include "runners/compile/workers.h"
#include "runners/device/devices.h"
#include "runners/device/runtime.h"
#include "runners/sandbox/sandbox.h"
#include "runners/toolchain/flags.h"
#include "runners/toolchain/pip.h"
#include "runners/toolchain/releases.h"
#include "runners/toolchain/store.h"
#include "runners/toolchain/targets.h"

static const wh_limits_t LIMITS = {.seconds = 30};

typedef struct {
  wh_arena_t *arena;
  wh_checkup_t items;
  wh_error_t *err;
  bool can_fetch;
} exam_t;

static void add(exam_t *exam, const char *name, wh_health_t health, const char *detail,
                const char *cure) {
  WH_PUSH(exam->arena, exam->items,
          ((wh_checkup_item_t){name, health, wh_string_printable(exam->arena, wh_text_of(detail)),
                               cure}));
}

static void add_folder(exam_t *exam, const char *name, wh_status_t status, const char *folder,
                       const char *cure) {
  const char *probe = status == WH_OK ? wh_path_join(exam->arena, folder, ".doctor") : NULL;
  if (!probe || wh_file_write(probe, wh_text_of("probe"), exam->err) != WH_OK) {
    add(exam, name, WH_HEALTH_BROKEN, exam->err->message, cure);
    return;
  }
  wh_folder_remove(probe);
  struct statvfs disk = {0};
  statvfs(folder, &disk);
  add(exam, name, WH_HEALTH_OK,
      wh_string_format(
          exam->arena, "%s, with %.1f GB free",
          wh_regex_replace(exam->arena, wh_regex_of("(/whittle-[^/]*)?/[^/]*\\z"), folder, ""),
          (double)disk.f_bavail * (double)disk.f_frsize * 1e-9),
      NULL);
}

static void try_folders(exam_t *exam) {
  const char *folder = NULL;
  wh_status_t status = wh_scratch_folder(exam->arena, &folder, exam->err);
  add_folder(exam, "scratch", status, folder, "set TMPDIR to a folder that you can write");
  status = wh_folder_cache(exam->arena, "toolchains", &folder, exam->err);
  add_folder(exam, "cache", status, folder, "set WHITTLE_CACHE to a folder that you can write");
}

static void try_pip(exam_t *exam) {
  const char *version = NULL;
  exam->can_fetch = wh_pip_version(exam->arena, &version, exam->err) == WH_OK;
  if (exam->can_fetch)
    add(exam, "pip", WH_HEALTH_OK, version, NULL);
  else
    add(exam, "pip", WH_HEALTH_MISSING, "there is none that works, so releases cannot be fetched",
        "install pip (on Debian: python3-pip)");
}

static void list_releases(exam_t *exam) {
  wh_strings_t cached = wh_store_list(exam->arena);
  add(exam, "releases", WH_HEALTH_OK,
      cached.count
          ? wh_string_format(exam->arena, "%zu cached; 'whittle toolchain list' shows them",
                             cached.count)
          : "none is cached; each is fetched when it is first needed",
      NULL);
}

// NULL if there is none at hand.
static const wh_toolchain_t *try_toolchain(exam_t *exam, const char *choice) {
  wh_arena_t *arena = exam->arena;
  const char *origin = "from --iree";
  if (!choice) choice = wh_toolchain_default(arena, &origin);
  if (wh_version_is_valid(choice) && !wh_store_has(arena, choice)) {
    add(exam, "toolchain", exam->can_fetch ? WH_HEALTH_MISSING : WH_HEALTH_BROKEN,
        wh_string_format(arena, "%s, %s, is not fetched yet", choice, origin),
        wh_string_format(arena, "%swhittle toolchain add %s",
                         exam->can_fetch ? "" : "install pip, and then: ", choice));
    return NULL;
  }
  const wh_toolchain_t *toolchain = NULL;
  if (wh_toolchain_open(arena, choice, &toolchain, exam->err) != WH_OK) {
    add(exam, "toolchain", WH_HEALTH_BROKEN, exam->err->message,
        "name another with --iree, or: pip install iree-base-compiler iree-base-runtime");
    return NULL;
  }
  add(exam, "toolchain", WH_HEALTH_OK, wh_string_format(arena, "%s, %s", toolchain->name, origin),
      NULL);
  return toolchain;
}

static void try_compiler(exam_t *exam, const wh_program_t *compiler) {
  wh_request_t request = {
      .flags = wh_flags_default(exam->arena), .limits = LIMITS, .may_embed = true};
  wh_run_t run;
  wh_status_t status = wh_scratch_file(exam->arena, "empty.mlir", wh_text_of("module {}\n"),
                                       &request.input, exam->err);
  request.stop_after = "input";
  if (status == WH_OK) status = wh_program_run(exam->arena, compiler, &request, &run, exam->err);
  if (status != WH_OK || !wh_job_succeeded(wh_job_result(run.job))) {
    add(exam, "compiler", WH_HEALTH_BROKEN,
        status != WH_OK ? exam->err->message : "it does not compile an empty module",
        "reinstall this toolchain, or name another with --iree");
  } else if (run.is_embedded) {
    add(exam, "compiler", WH_HEALTH_OK, "it is loaded once, and forked for each test", NULL);
  } else {
    add(exam, "compiler", WH_HEALTH_MISSING, "it starts anew for each test, which is slower",
        wh_file_is_program(wh_worker_path(exam->arena))
            ? "use a release, or a build with libIREECompiler.so and no sanitizer"
            : "put whittle-worker beside whittle, as an install does");
  }
}

static const wh_device_listing_t *list_devices(exam_t *exam, const wh_program_t *compiler,
                                               const char *device) {
  static const wh_device_listing_t none = {false, ""};
  wh_runtime_t runtime = wh_runtime_make(compiler, WH_STRINGS(device), (wh_strings_t){0}, LIMITS);
  const wh_device_listing_t *listing = NULL;
  return wh_runtime_list(exam->arena, &runtime, &listing, exam->err) == WH_OK ? listing : &none;
}

// `compiler` is NULL if there is no runtime to load it.
static void try_emulator(exam_t *exam, const wh_program_t *compiler) {
  const char *folder = wh_emulator_folder(exam->arena);
  const wh_device_listing_t *listing =
      folder && compiler ? list_devices(exam, compiler, WH_DEVICE_HIP_EMULATED) : NULL;
  if (!folder)
    add(exam, "emulator", WH_HEALTH_MISSING, "without it, ROCm code needs an AMD GPU",
        wh_emulator_absence);
  else if (listing && !listing->has_device)
    add(exam, "emulator", WH_HEALTH_MISSING, "this toolchain's runtime does not load it",
        "use a release, or a build with IREE's HIP driver");
  else
    add(exam, "emulator", WH_HEALTH_OK, wh_path_join(exam->arena, folder, WH_EMULATOR_LIBRARY),
        NULL);
}

static void try_device(exam_t *exam, const wh_program_t *compiler, const wh_target_t *target) {
  const wh_device_listing_t *listing = list_devices(exam, compiler, target->driver);
  if (listing->has_device) {
    add(exam, target->name, WH_HEALTH_OK,
        wh_string_replace(exam->arena, listing->printed, "\n", ", "), NULL);
    return;
  }
  if (wh_device_find(target->driver)->emulated_by && wh_emulator_folder(exam->arena)) {
    add(exam, target->name, WH_HEALTH_OK, "no GPU, so modules run on the emulated one", NULL);
    return;
  }
  add(exam, target->name, WH_HEALTH_MISSING, "no device, so modules are compiled but not run",
      target->needs ? wh_string_format(exam->arena, "install %s, or run elsewhere with --run-via",
                                       target->needs)
                    : "reinstall iree-base-runtime");
}

static void try_devices(exam_t *exam, const wh_program_t *compiler) {
  if (!compiler->toolchain->runtime) {
    add(exam, "runtime", WH_HEALTH_MISSING,
        "this toolchain has no iree-run-module, so nothing is run",
        "pip install iree-base-runtime beside it, or build the target iree-run-module");
    return;
  }
  for (const wh_target_t *target = wh_targets; target->name; target++)
    try_device(exam, compiler, target);
}

static void try_sandbox(exam_t *exam) {
  wh_sandbox_t sandbox;
  const char *problem = wh_sandbox_prepare(exam->arena, &sandbox, exam->err) == WH_OK
                            ? sandbox.problem
                            : exam->err->message;
  if (!problem)
    add(exam, "sandbox", WH_HEALTH_OK, "triage runs under bubblewrap", NULL);
  else
    add(exam, "sandbox", WH_HEALTH_MISSING, problem,
        sandbox.cure ? sandbox.cure : "mend that first, since triage needs its sandbox");
}

static void try_own_parts(exam_t *exam) {
  if (wh_blas_is_installed())
    add(exam, "openblas", WH_HEALTH_OK, "it multiplies the evaluator's matrices", NULL);
  else
    add(exam, "openblas", WH_HEALTH_MISSING, "without it, large models are slow to evaluate",
        "install OpenBLAS (on Debian: libopenblas0-pthread)");
  const char *corpus = wh_corpus_default(exam->arena);
  if (corpus)
    add(exam, "corpus", WH_HEALTH_OK, corpus, NULL);
  else
    add(exam, "corpus", WH_HEALTH_MISSING, "there are no known bugs to match against",
        "reinstall whittle, or name a folder with --corpus");
}

wh_status_t wh_checkup_make(wh_arena_t *arena, const char *choice, wh_checkup_t *out_checkup,
                            wh_error_t *err) {
  exam_t exam = {arena, .err = err};
  wh_event_step("trying what whittle needs");
  try_folders(&exam);
  try_pip(&exam);
  list_releases(&exam);
  const wh_toolchain_t *toolchain = try_toolchain(&exam, choice);
  const wh_program_t *compiler = toolchain ? wh_program_of_compiler(arena, toolchain) : NULL;
  if (compiler) {
    try_compiler(&exam, compiler);
    try_devices(&exam, compiler);
  } else {
    add(&exam, "devices", WH_HEALTH_MISSING, "only a toolchain's runtime can list them",
        "get the toolchain first");
  }
  try_emulator(&exam, toolchain && toolchain->runtime ? compiler : NULL);
  try_sandbox(&exam);
  try_own_parts(&exam);
  *out_checkup = exam.items;
  return wh_jobs_caught_signal() ? wh_error_set(err, WH_INTERRUPTED, "interrupted") : WH_OK;
}
