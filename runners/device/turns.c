// runners/device/turns.c: locks files in the cache, which are named after the machine.
#include "runners/device/turns.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/job.h"

static const double SECONDS_BETWEEN_TRIES = 0.01;

// The file by which this process shares the machine, or -1.
static int share = -1;

static void close_lock(void *lock) {
  if (*(int *)lock == share) share = -1;
  close(*(int *)lock);
}

// -1 if it cannot be opened.
static int open_lock(wh_arena_t *arena, const char *suffix) {
  const char *folder = NULL;
  struct utsname machine = {0};
  uname(&machine);
  if (wh_folder_cache(arena, "locks", &folder, &(wh_error_t){0}) != WH_OK) return -1;
  int lock = open(wh_string_format(arena, "%s/%s%s", folder, machine.nodename, suffix),
                  O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (lock >= 0) wh_arena_defer(arena, close_lock, wh_arena_copy(arena, &lock, 1, sizeof lock));
  return lock;
}

static wh_status_t wait_for(int lock, int how, wh_error_t *err) {
  while (lock >= 0 && flock(lock, how | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    WH_TRY(wh_job_wait_any(NULL, 0, wh_clock_now() + SECONDS_BETWEEN_TRIES, &(size_t){0}, err));
  return WH_OK;
}

wh_status_t wh_turn_take_gpu(wh_arena_t *arena, wh_error_t *err) {
  return wait_for(open_lock(arena, ""), LOCK_EX, err);
}

// A timing holds the gate while it waits, or new shares would keep it out for ever.
static wh_status_t enter(int machine, int how, wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  wh_status_t status = wait_for(open_lock(arena, ".gate"), LOCK_EX, err);
  if (status == WH_OK) status = wait_for(machine, how, err);
  wh_arena_destroy(arena);
  return status;
}

wh_status_t wh_turn_share_machine(wh_arena_t *arena, wh_error_t *err) {
  share = open_lock(arena, ".machine");
  return enter(share, LOCK_SH, err);
}

static void resume_share(void *unused) {
  (void)unused;
  enter(share, LOCK_SH, &(wh_error_t){0});
}

wh_status_t wh_turn_take_machine(wh_arena_t *arena, wh_error_t *err) {
  if (share >= 0) {
    flock(share, LOCK_UN);
    wh_arena_defer(arena, resume_share, NULL);
  }
  return enter(open_lock(arena, ".machine"), LOCK_EX, err);
}
