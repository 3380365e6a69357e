// runners/sandbox/guest.c: the sandboxed whittle's end of the socket to its host.
#include "runners/sandbox/guest.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static bool is_entered;

void wh_guest_enter(void) {
  is_entered = true;
}

bool wh_guest_is_entered(void) {
  return is_entered;
}

wh_status_t wh_guest_ask(wh_arena_t *arena, const char *question, wh_strings_t *out_words,
                         wh_error_t *err) {
  *out_words = (wh_strings_t){0};
  char answer[WH_GUEST_MESSAGE_BYTES + 1] = "";
  if (send(STDIN_FILENO, question, strlen(question), MSG_NOSIGNAL) < 0 ||
      recv(STDIN_FILENO, answer, WH_GUEST_MESSAGE_BYTES, 0) <= 0) {
    return wh_error_set(err, WH_INTERRUPTED, "the whittle outside the sandbox is gone");
  }
  if (answer[0] != '+') return wh_error_set(err, WH_UNAVAILABLE, "%s", answer + 1);
  *out_words = wh_strings_split(arena, answer + 1, " ");
  return WH_OK;
}
