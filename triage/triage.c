// triage/triage.c: runs triage as a host and a sandboxed guest, with the brief that passes between
// them.
#include "triage/triage.h"

#include <unistd.h>

#include "base/event.h"
#include "runners/sandbox/guest.h"
#include "runners/sandbox/sandbox.h"
#include "runners/toolchain/releases.h"
#include "triage/answer.h"
#include "triage/read/models.h"
#include "triage/read/parcel.h"
#include "triage/reply/delivery.h"
#include "triage/reply/folder.h"

#define BRIEF "brief.json"

static wh_status_t write_json(wh_arena_t *arena, const char *path, const json_t *json,
                              wh_error_t *err) {
  return wh_file_write(path, wh_result_print(arena, json), err);
}

static json_t *brief_of(const wh_thread_t *thread, const wh_triage_settings_t *settings) {
  return json_pack(
      "{s:o, s:o, s:o, s:o, s:f, s:f, s:I, s:I, s:I}", "thread", wh_thread_to_json(thread), "iree",
      wh_json_string(settings->iree), "corpus", wh_json_string(settings->corpus), "sandbox_problem",
      wh_json_string(settings->sandbox_problem), "timeout", settings->timeout, "seconds",
      settings->seconds, "memory_bytes", (json_int_t)settings->memory_bytes, "unpacked_bytes",
      (json_int_t)settings->unpacked_bytes, "jobs", (json_int_t)settings->jobs);
}

static wh_triage_settings_t settings_of(wh_arena_t *arena, const json_t *brief) {
  return (wh_triage_settings_t){
      .iree = wh_json_get_string(arena, brief, "iree"),
      .corpus = wh_json_get_string(arena, brief, "corpus"),
      .sandbox_problem = wh_json_get_string(arena, brief, "sandbox_problem"),
      .timeout = json_number_value(json_object_get(brief, "timeout")),
      .seconds = json_number_value(json_object_get(brief, "seconds")),
      .memory_bytes = (size_t)json_integer_value(json_object_get(brief, "memory_bytes")),
      .unpacked_bytes = (size_t)json_integer_value(json_object_get(brief, "unpacked_bytes")),
      .jobs = (size_t)json_integer_value(json_object_get(brief, "jobs"))};
}

wh_status_t wh_triage_as_guest(wh_arena_t *arena, const char *folder, wh_error_t *err) {
  const json_t *brief =
      chdir(folder) == 0 ? wh_json_keep(arena, json_load_file(BRIEF, 0, NULL)) : NULL;
  if (!brief) return wh_error_set(err, WH_INVALID, "--guest is for whittle's own use");
  wh_guest_enter();
  wh_thread_t thread = wh_thread_from_json(arena, json_object_get(brief, "thread"));
  wh_triage_settings_t settings = settings_of(arena, brief);
  wh_answer_t answer;
  wh_status_t status = wh_answer_reach(arena, &thread, &settings, &answer, err);
  if (status != WH_OK) {
    json_t *failure = json_pack("{s:o, s:b}", "error", wh_json_string(err->message), "unavailable",
                                status == WH_UNAVAILABLE);
    return write_json(arena, WH_TRIAGE_RESULT, wh_json_keep(arena, failure), err);
  }
  WH_TRY(wh_file_write(WH_TRIAGE_COMMENT, wh_text_of(wh_answer_comment(arena, &answer)), err));
  return write_json(arena, WH_TRIAGE_RESULT, wh_json_keep(arena, wh_answer_to_json(arena, &answer)),
                    err);
}

typedef struct {
  wh_arena_t *arena;
  const wh_triage_task_t *task;
  wh_github_t github;
  const char *issue;  // Its path in the API, or NULL.
  wh_thread_t thread;
  wh_members_t enclosed;  // The files that were packed with the report.
  wh_sandbox_t sandbox;
  wh_key_t request;  // Of the report, and of the toolchain that the user chose.
} host_t;

static wh_status_t read_thread(host_t *host, wh_error_t *err) {
  const wh_triage_task_t *task = host->task;
  if (wh_regex_test("\\Ahttps?://", task->report)) {
    WH_TRY(wh_github_issue_path(host->arena, &host->github, task->report, &host->issue, err));
    return wh_github_read_issue(host->arena, &host->github, host->issue, &host->thread, err);
  }
  WH_TRY(wh_parcel_open(host->arena, task->report, task->settings.unpacked_bytes, &host->thread,
                        &host->enclosed, err));
  if (!task->may_post) return WH_OK;
  if (!host->thread.url)
    return wh_error_set(err, WH_INVALID,
                        "--post needs an issue: give its URL, or JSON that has its 'url'");
  return wh_github_issue_path(host->arena, &host->github, host->thread.url, &host->issue, err);
}

// A wheel keeps its runtime apart from its compiler.
static wh_status_t lend_toolchain(host_t *host, const char **choice, wh_error_t *err) {
  const wh_toolchain_t *toolchain = NULL;
  WH_TRY(wh_toolchain_open(host->arena, *choice, &toolchain, err));
  wh_key_add_string(&host->request, toolchain->stamp);
  if (toolchain->runtime && !wh_version_is_valid(*choice))
    WH_PUSH(host->arena, host->sandbox.readable, wh_path_real(host->arena, toolchain->runtime));
  return wh_sandbox_lend_toolchain(host->arena, &host->sandbox, *choice, choice, err);
}

static wh_status_t brief_guest(host_t *host, wh_error_t *err) {
  wh_arena_t *arena = host->arena;
  wh_sandbox_t *sandbox = &host->sandbox;
  WH_TRY(wh_sandbox_prepare(arena, sandbox, err));
  if (sandbox->problem && !host->task->is_trusted) {
    return wh_error_set(err, WH_INVALID,
                        "triage compiles and runs a stranger's code only in a sandbox, and %s\n"
                        "To have one, %s. If you trust the report, --trust goes on without.",
                        sandbox->problem, sandbox->cure);
  }
  if (sandbox->problem)
    wh_event_note("the compiler runs without a sandbox, since %s", sandbox->problem);
  wh_triage_settings_t settings = host->task->settings;
  settings.sandbox_problem = sandbox->problem;
  if (settings.iree) WH_TRY(lend_toolchain(host, &settings.iree, err));
  if (settings.corpus && !wh_file_is_folder(settings.corpus))
    return wh_error_set(err, WH_INVALID, "the corpus '%s' is not a folder", settings.corpus);
  if (settings.corpus)
    WH_PUSH(arena, sandbox->readable, settings.corpus = wh_path_real(arena, settings.corpus));

  wh_key_add_string(&host->request, host->thread.title);
  wh_key_add_strings(&host->request, host->thread.posts);
  for (size_t i = 0; i < host->enclosed.count; i++) {
    wh_key_add(&host->request, host->enclosed.items[i].content);
    WH_TRY(
        wh_thread_attach(arena, host->enclosed.items[i], 0, sandbox->folder, &host->thread, err));
  }
  wh_fetch_policy_t fetching = host->task->fetching;
  fetching.folder = sandbox->folder;
  WH_TRY(wh_fetch_links(arena, &host->github, &fetching, &host->thread, err));
  wh_import_policy_t importing = {host->task->settings.iree,
                                  {settings.timeout, settings.memory_bytes},
                                  settings.unpacked_bytes,
                                  sandbox->folder};
  if (host->task->is_trusted)
    WH_TRY(wh_thread_import_models(arena, &importing, &host->thread, err));
  if (fetching.may_fetch || host->issue)
    WH_TRY(wh_fetch_commit_dates(arena, &host->github, &host->thread, err));
  return write_json(arena, wh_path_join(arena, sandbox->folder, BRIEF),
                    wh_json_keep(arena, brief_of(&host->thread, &settings)), err);
}

static wh_status_t collect(const host_t *host, wh_triage_t *out_triage, wh_error_t *err) {
  wh_arena_t *arena = host->arena;
  wh_text_t text;
  WH_TRY(wh_sandbox_read(arena, &host->sandbox, WH_TRIAGE_RESULT, &text, err));
  json_t *result = out_triage->result =
      wh_json_keep(arena, json_loadb(text.data, text.size, 0, NULL));
  const char *error = wh_json_get_string(arena, result, "error");
  if (!wh_json_get_string(arena, result, "status")) {
    return wh_error_set(
        err, json_is_true(json_object_get(result, "unavailable")) ? WH_UNAVAILABLE : WH_SYSTEM,
        "%s", error ? error : "the sandbox left no result");
  }
  WH_TRY(wh_sandbox_read(arena, &host->sandbox, WH_TRIAGE_COMMENT, &text, err));
  out_triage->comment = wh_string_copy(arena, text);
  return wh_delivery_make(arena, &host->sandbox, host->task->folder, host->request, out_triage,
                          err);
}

static wh_status_t post(const host_t *host, const wh_triage_t *triage, wh_error_t *err) {
  const char *url = NULL;
  wh_status_t status =
      wh_github_post(host->arena, &host->github, host->issue, triage->comment, &url, err);
  if (status != WH_OK)
    return wh_error_wrap(err, status, "the answer is in '%s', but was not posted",
                         host->task->folder);
  wh_json_set_string(triage->result, "posted", url ? url : host->thread.url);
  status = wh_answer_amend(host->task->folder, triage->result, err);
  return status == WH_OK ? WH_OK : wh_error_wrap(err, status, "the answer was posted");
}

wh_status_t wh_triage(wh_arena_t *arena, const wh_triage_task_t *task, wh_triage_t *out_triage,
                      wh_error_t *err) {
  host_t host = {arena, task, wh_github_from_environment(arena)};
  if (task->may_post && !host.github.token)
    return wh_error_set(err, WH_INVALID, "--post needs a token in GITHUB_TOKEN or GH_TOKEN");
  WH_TRY(read_thread(&host, err));
  WH_TRY(wh_answer_check_folder(arena, task->folder, err));
  WH_TRY(brief_guest(&host, err));
  WH_TRY(wh_sandbox_run(arena, &host.sandbox, WH_STRINGS("triage", "--guest", host.sandbox.folder),
                        err));
  WH_TRY(collect(&host, out_triage, err));
  return task->may_post ? post(&host, out_triage, err) : WH_OK;
}
