// fuzz/issue.c: drafts an issue. Text that a compiler wrote goes in only through base/markdown.h.
#include "fuzz/issue.h"

#include "base/markdown.h"
#include "bisect/summary.h"
#include "runners/toolchain/targets.h"
#include "study/write_up.h"

const char *wh_issue_write(wh_arena_t *arena, const wh_issue_t *issue) {
  const wh_study_t *study = issue->study;
  wh_buffer_t page = {arena};
  wh_buffer_format(&page, "# %s\n\n`whittle fuzz` found this with IREE %s, for %s.",
                   wh_markdown_code(arena, issue->cause),
                   wh_markdown_code(arena, wh_program_origin(study->reduced.program)),
                   wh_markdown_code(arena, wh_target_describe(arena, study->reduced.flags, true)));
  if (wh_verdict_is_emulated(&study->reduction.baseline.verdict))
    wh_buffer_add(&page, " It ran on whittle's emulated GPU, and not on hardware.");
  if (issue->bisection)
    wh_buffer_format(&page, " Releases: %s.",
                     wh_markdown_code(arena, wh_bisection_describe(arena, issue->bisection)));
  if (issue->known_bug)
    wh_buffer_format(&page, " It looks like the known bug %s (%s).",
                     wh_markdown_code(arena, issue->known_bug->name),
                     wh_markdown_code(arena, issue->known_bug->source));
  wh_buffer_add(&page, "\n");
  wh_write_up_reproducer(&page, study, &issue->evidence);
  wh_write_up_trigger(&page, study);
  return wh_buffer_string(&page);
}
