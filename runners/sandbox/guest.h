// runners/sandbox/guest.h: a whittle that runs in the sandbox, and asks its host for what needs a
// network.
#ifndef WH_RUNNERS_SANDBOX_GUEST_H
#define WH_RUNNERS_SANDBOX_GUEST_H

#include "base/text.h"

// A question is one message on standard input, a socket: one of these words, or a version to fetch.
// The answer is `+` and any releases, or `-` and the reason why not.
#define WH_GUEST_LISTS_RELEASES "releases"
#define WH_GUEST_HAS_ANSWER "answer"  // The host may take the files in its folder.
enum { WH_GUEST_MESSAGE_BYTES = 16384 };

// From now on the store and the index ask the host.
void wh_guest_enter(void);
bool wh_guest_is_entered(void);

// Fails with WH_UNAVAILABLE and the host's reason.
wh_status_t wh_guest_ask(wh_arena_t *arena, const char *question, wh_strings_t *out_words,
                         wh_error_t *err);

#endif
