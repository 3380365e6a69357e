// ir/text/vhlo.h: reads VHLO, the versioned spelling in which StableHLO is serialized.
#ifndef WH_IR_TEXT_VHLO_H
#define WH_IR_TEXT_VHLO_H

#include "ir/module.h"

// Respells each VHLO op as the StableHLO or `func` op that it stands for. No op or value moves, and
// any other module stays as it is. IREE's own pass for this cannot be run by name.
void wh_module_respell_vhlo(wh_module_t *module);

#endif
