// base/event.h: what whittle has to tell while it works. The libraries only emit events; whoever
// listens decides how to show them.
#ifndef WH_BASE_EVENT_H
#define WH_BASE_EVENT_H

#include "base/error.h"

typedef enum {
  WH_EVENT_NOTE,   // Something that the user should read.
  WH_EVENT_STEP,   // What is being done now. It takes the place of the step before.
  WH_EVENT_TALLY,  // A step that counts through long work, so it is worth a log's line now and
                   // then.
  WH_EVENT_TICK,   // The step is still going on. It has no text.
  WH_EVENT_DONE,   // The step is over. Likewise.
} wh_event_kind_t;

typedef struct {
  wh_event_kind_t kind;
  const char *text;  // Valid during the call.
} wh_event_t;

// There is one listener. Until it is set, events are dropped.
void wh_events_listen(void (*listener)(wh_event_t event));

void wh_event_note(const char *format, ...) WH_PRINTF(1);
void wh_event_step(const char *format, ...) WH_PRINTF(1);
void wh_event_tally(const char *format, ...) WH_PRINTF(1);
void wh_event_tick(void);
void wh_event_done(void);

#endif
