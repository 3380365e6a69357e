// triage/triage.c: the host's side of triage. It gathers the report, runs the guest, and takes its
// answers.
#include "triage/triage.h"

#include "base/event.h"
#include "runners/sandbox/sandbox.h"
#include "runners/toolchain/releases.h"
#include "triage/guest.h"
#include "triage/read/models.h"
#include "triage/read/parcel.h"
#include "triage/reply/delivery.h"
#include "triage/reply/folder.h"

typedef struct {
  wh_arena_t *arena;
  const wh_triage_task_t *task;
  wh_github_t github;
  const char *issue;  // Its path in the API, or NULL.
  wh_thread_t thread;
  wh_members_t enclosed;  // The files that were packed with the report.
  wh_sandbox_t sandbox;
  wh_key_t request;               // Of the report, and of the toolchain that the user chose.
  wh_triage_settings_t settings;  // The guest's.
  wh_triage_t answer;             // The one in the user's folder. It has no result until then.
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
  fetching.deadline = settings.deadline;
  WH_TRY(wh_fetch_links(arena, &host->github, &fetching, &host->thread, err));
  wh_import_policy_t importing = {host->task->settings.iree,
                                  {settings.timeout, settings.memory_bytes},
                                  settings.unpacked_bytes,
                                  sandbox->folder};
  wh_jobs_stop_at(settings.deadline);
  wh_status_t status = host->task->is_trusted
                           ? wh_thread_import_models(arena, &importing, &host->thread, err)
                           : WH_OK;
  wh_jobs_stop_at(0);
  WH_TRY(status);
  if (fetching.may_fetch || host->issue)
    WH_TRY(wh_fetch_commit_dates(arena, &host->github, &host->thread, err));
  host->settings = settings;
  return wh_brief_write(arena, sandbox->folder, &host->thread, &settings, NULL, err);
}

static wh_status_t read_result(const host_t *host, json_t **out_result, wh_error_t *err) {
  wh_text_t text;
  WH_TRY(wh_sandbox_read(host->arena, &host->sandbox, WH_TRIAGE_RESULT, &text, err));
  *out_result = wh_json_keep(host->arena, json_loadb(text.data, text.size, 0, NULL));
  return WH_OK;
}

static wh_status_t take_answer(void *context, wh_error_t *err) {
  host_t *host = context;
  wh_arena_t *arena = host->arena;
  wh_triage_t answer = {0};
  WH_TRY(read_result(host, &answer.result, err));
  const char *error = wh_json_get_string(arena, answer.result, "error");
  if (!wh_json_get_string(arena, answer.result, "status")) {
    return wh_error_set(
        err,
        json_is_true(json_object_get(answer.result, "unavailable")) ? WH_UNAVAILABLE : WH_SYSTEM,
        "%s", error ? error : "the sandbox left no result");
  }
  wh_text_t comment;
  WH_TRY(wh_sandbox_read(arena, &host->sandbox, WH_TRIAGE_COMMENT, &comment, err));
  answer.comment = comment.data;
  bool is_ours = host->answer.result && !host->answer.is_earlier;
  WH_TRY(wh_delivery_make(arena, &host->sandbox, host->task->folder, host->request, is_ours,
                          &answer, err));
  if (!is_ours && !answer.is_earlier && json_is_false(json_object_get(answer.result, "finished")))
    wh_event_note("the answer so far is in '%s'", host->task->folder);
  host->answer = answer;
  return WH_OK;
}

// Setting up the importer needs the network, but nothing of the report's. A model of ONNX is only
// data, and is read in the sandbox.
static wh_status_t lend_importer(host_t *host, wh_error_t *err) {
  wh_arena_t *arena = host->arena;
  wh_importer_t importer = {&wh_frameworks[WH_ONNX]};
  const wh_toolchain_t *toolchain = NULL;
  wh_jobs_stop_at(host->settings.deadline);
  wh_status_t status =
      wh_toolchain_open(arena, wh_importing_release(host->settings.iree), &toolchain, err);
  if (status == WH_OK) status = wh_importer_prepare(arena, toolchain, &importer, err);
  bool is_excused = status == WH_UNAVAILABLE || (status == WH_INTERRUPTED && wh_jobs_are_overdue());
  wh_jobs_stop_at(0);
  if (!is_excused) WH_TRY(status);
  if (is_excused) importer.problem = wh_string_copy(arena, wh_text_of(err->message));
  if (importer.python.words.count) wh_sandbox_lend_python(arena, &host->sandbox, importer.python);
  return wh_brief_write(arena, host->sandbox.folder, &host->thread, &host->settings, &importer,
                        err);
}

static wh_status_t run_guest(host_t *host, wh_error_t *err) {
  wh_sandbox_t *sandbox = &host->sandbox;
  sandbox->deadline = host->settings.deadline;
  sandbox->take_answer = take_answer;
  sandbox->context = host;
  wh_strings_t arguments = WH_STRINGS("triage", "--guest", sandbox->folder);
  json_t *result = NULL;
  WH_TRY(wh_sandbox_run(host->arena, sandbox, arguments, err));
  WH_TRY(read_result(host, &result, err));
  if (json_object_get(result, WH_NEEDS_IMPORTER)) {
    WH_TRY(lend_importer(host, err));
    WH_TRY(wh_sandbox_run(host->arena, sandbox, arguments, err));
  }
  return take_answer(host, err);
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
  host.github.deadline = task->settings.deadline;
  WH_TRY(read_thread(&host, err));
  WH_TRY(wh_answer_check_folder(arena, task->folder, err));
  WH_TRY(brief_guest(&host, err));
  wh_status_t status = run_guest(&host, err);
  if (status != WH_LIMIT || !host.answer.result) WH_TRY(status);
  if (host.answer.is_earlier)
    wh_event_note(
        "this run got less far than the one whose answer is in '%s', so that answer stays",
        task->folder);
  *out_triage = host.answer;
  // An answer is worth posting however late it is.
  host.github.deadline = 0;
  return task->may_post ? post(&host, out_triage, err) : WH_OK;
}
