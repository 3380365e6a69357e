// triage/read/models.c: imports the models among a report's attachments.
#include "triage/read/models.h"

#include "base/event.h"
#include "base/file.h"
#include "base/janitor.h"
#include "base/markdown.h"
#include "oracle/probe.h"
#include "oracle/resolve.h"
#include "runners/toolchain/releases.h"

wh_status_t wh_attachment_unpack(wh_arena_t *arena, wh_member_t packed, size_t most_bytes,
                                 wh_members_t *out_members, wh_error_t *err) {
  if (!wh_framework_of_file(packed))
    return wh_archive_read(arena, packed, most_bytes, out_members, err);
  *out_members = (wh_members_t){0};
  WH_PUSH(arena, *out_members, packed);
  return WH_OK;
}

static wh_status_t import(wh_arena_t *arena, const wh_import_policy_t *policy, const char *path,
                          wh_text_t *out_module, wh_error_t *err) {
  wh_case_t model;
  WH_TRY(wh_case_open(arena, path, (wh_case_choice_t){.may_run_code = !policy->only}, &model, err));
  wh_subject_t subject;
  wh_overrides_t overrides = {
      .is_whole_command = true, .limits = policy->limits, .running = WH_RUN_NEVER};
  WH_TRY(wh_subject_resolve(arena, &model, &overrides, &subject, err));
  const char *choice = NULL, *origin = NULL;
  WH_TRY(wh_case_choose_toolchain(arena, &model, policy->iree, &choice, &origin, err));
  WH_TRY(wh_subject_open(arena, choice, &subject, NULL, err));
  subject.importer = policy->only;
  wh_verdict_t verdict;
  WH_TRY(wh_probe_import(arena, &subject, &verdict, err));
  *out_module = subject.text;
  if (wh_verdict_class(&verdict) == WH_CLASS_PASS) return WH_OK;
  return wh_error_set(err, WH_INVALID, "%s", verdict.findings.items[0].message);
}

const char *wh_importing_release(const char *iree) {
  return iree ? iree : wh_release_newest()->version;
}

const char *wh_model_needs_trust(wh_arena_t *arena, wh_member_t model) {
  return wh_string_format(arena, "%s was not read: it is %s, which is imported only with --trust.",
                          wh_markdown_code(arena, model.name), wh_framework_of_file(model)->file);
}

static wh_status_t take_model(wh_arena_t *arena, const wh_import_policy_t *policy,
                              wh_member_t model, size_t post, wh_thread_t *thread,
                              wh_error_t *err) {
  const wh_framework_t *framework = wh_framework_of_file(model);
  if (!framework) return WH_OK;
  if (policy->only && policy->only->framework != framework) {
    WH_PUSH(arena, thread->unread, wh_model_needs_trust(arena, model));
    return WH_OK;
  }
  const char *path = NULL;
  WH_TRY(wh_scratch_file(arena, wh_string_format(arena, "model.%s", framework->extension),
                         model.content, &path, err));
  wh_member_t module = {wh_string_format(arena, "%s.mlir", model.name)};
  wh_status_t status = import(arena, policy, path, &module.content, err);
  if (status == WH_OK) return wh_thread_attach(arena, module, post, policy->folder, thread, err);
  if ((status == WH_INTERRUPTED && !wh_jobs_are_overdue()) || status == WH_SYSTEM) return status;
  // The reason may name this machine's files, which do not belong in a reply.
  wh_event_note("%s: %s", model.name, err->message);
  WH_PUSH(arena, thread->unread,
          wh_string_format(arena, "%s was not read: it could not be imported.",
                           wh_markdown_code(arena, model.name)));
  return WH_OK;
}

wh_status_t wh_thread_import_models(wh_arena_t *arena, const wh_import_policy_t *policy,
                                    wh_thread_t *thread, wh_error_t *err) {
  thread->has_imports = true;
  for (size_t i = 0, count = thread->attachments.count; i < count; i++) {
    wh_attachment_t attachment = thread->attachments.items[i];
    wh_member_t packed = {attachment.name};
    WH_TRY(wh_file_read(arena, attachment.path, &packed.content, err));
    wh_members_t members;
    wh_status_t status = wh_attachment_unpack(arena, packed, policy->most_bytes, &members, err);
    // The guest meets that fault too, and tells of it.
    if (status == WH_INVALID || status == WH_LIMIT) continue;
    WH_TRY(status);
    for (size_t m = 0; m < members.count; m++)
      WH_TRY(take_model(arena, policy, members.items[m], attachment.post, thread, err));
  }
  return WH_OK;
}

bool wh_thread_has_model(const wh_thread_t *thread, const wh_framework_t *framework,
                         size_t most_bytes) {
  bool has_one = false;
  for (size_t i = 0; !has_one && i < thread->attachments.count; i++) {
    wh_arena_t *arena = wh_arena_create();
    wh_member_t packed = {thread->attachments.items[i].name};
    wh_members_t members = {0};
    wh_error_t ignored;
    if (wh_file_read(arena, thread->attachments.items[i].path, &packed.content, &ignored) !=
            WH_OK ||
        wh_attachment_unpack(arena, packed, most_bytes, &members, &ignored) != WH_OK)
      members.count = 0;
    for (size_t m = 0; m < members.count; m++)
      has_one |= wh_framework_of_file(members.items[m]) == framework;
    wh_arena_destroy(arena);
  }
  return has_one;
}
