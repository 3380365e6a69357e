// triage/read/models.c: imports the models among a report's attachments.
#include "triage/read/models.h"

#include "base/event.h"
#include "base/file.h"
#include "base/janitor.h"
#include "base/markdown.h"
#include "oracle/probe.h"
#include "oracle/resolve.h"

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
  WH_TRY(wh_case_open(arena, path, (wh_case_choice_t){.may_run_code = true}, &model, err));
  wh_subject_t subject;
  wh_overrides_t overrides = {
      .is_whole_command = true, .limits = policy->limits, .running = WH_RUN_NEVER};
  WH_TRY(wh_subject_resolve(arena, &model, &overrides, &subject, err));
  const char *choice = NULL, *origin = NULL;
  WH_TRY(wh_case_choose_toolchain(arena, &model, policy->iree, &choice, &origin, err));
  WH_TRY(wh_subject_open(arena, choice, &subject, NULL, err));
  wh_verdict_t verdict;
  WH_TRY(wh_probe_import(arena, &subject, &verdict, err));
  *out_module = subject.text;
  if (wh_verdict_class(&verdict) == WH_CLASS_PASS) return WH_OK;
  return wh_error_set(err, WH_INVALID, "%s", verdict.findings.items[0].message);
}

static wh_status_t take_model(wh_arena_t *arena, const wh_import_policy_t *policy,
                              wh_member_t model, size_t post, wh_thread_t *thread,
                              wh_error_t *err) {
  const wh_framework_t *framework = wh_framework_of_file(model);
  if (!framework) return WH_OK;
  const char *path = NULL;
  WH_TRY(wh_scratch_file(arena, wh_string_format(arena, "model.%s", framework->extension),
                         model.content, &path, err));
  wh_member_t module = {wh_string_format(arena, "%s.mlir", model.name)};
  wh_status_t status = import(arena, policy, path, &module.content, err);
  if (status == WH_OK) return wh_thread_attach(arena, module, post, policy->folder, thread, err);
  if (status == WH_INTERRUPTED || status == WH_SYSTEM) return status;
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
