// oracle/lasting.h: decides whether what was seen once will be so again, and so may be remembered.
//
// Bisection's cache, a suite's database and a reduction's journal all ask here.
#ifndef WH_ORACLE_LASTING_H
#define WH_ORACLE_LASTING_H

#include "oracle/subject.h"
#include "oracle/verdict.h"

// Whether the finding is about the subject, and not the state of a machine or a device.
bool wh_finding_lasts(const wh_subject_t *subject, const wh_finding_t *finding);

// How things stood before a subject was judged.
typedef struct {
  wh_subject_t subject;
  wh_key_t key;
  size_t jobs_cut_short;
  bool is_build_known;  // Set it where the key names a version or a commit, and not the program.
} wh_watch_t;

wh_watch_t wh_watch_start(const wh_subject_t *subject);
// Whether both of the above hold for what has been found since, no file of the subject's has
// changed, and no step was killed or met a limit: even a later step can alter a signature.
// `finding` is NULL where the work ended before there was one.
bool wh_watch_lasts(const wh_watch_t *watch, const wh_finding_t *finding);

// Adds what a verdict takes from this machine, which is its processor if the flags say `host`.
void wh_key_add_machine(wh_key_t *key, wh_strings_t flags);

#endif
