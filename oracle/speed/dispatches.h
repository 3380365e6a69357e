// oracle/speed/dispatches.h: a module's dispatches, with the op that each comes from and how it is
// compiled.
#ifndef WH_ORACLE_SPEED_DISPATCHES_H
#define WH_ORACLE_SPEED_DISPATCHES_H

#include "ir/module.h"
#include "oracle/speed/timing.h"

typedef struct {
  wh_lowering_t lowering;
  wh_culprit_t culprit;  // It has no kind if no op of the module is known to be behind it.
} wh_dispatch_t;

typedef WH_LIST(wh_dispatch_t) wh_dispatches_t;

// `ir` is what the compiler makes of `module` up to `executable-configurations`, printed with
// locations in local scope. They have no times yet.
wh_dispatches_t wh_dispatches_read(wh_arena_t *arena, const wh_module_t *module, wh_text_t ir);

// Holds the two sides' dispatches, which have their times, against each other. Releases fuse and
// number dispatches differently, so it goes by their ops. What `ratio` has beyond those times was
// spent outside them.
wh_losses_t wh_dispatches_compare(wh_arena_t *arena, const wh_module_t *module, wh_dispatches_t now,
                                  wh_dispatches_t before, wh_ratio_t ratio);

#endif
