// cases/allow_list.h: which flags a file that came from someone else may pass to a compiler.
#ifndef WH_CASES_ALLOW_LIST_H
#define WH_CASES_ALLOW_LIST_H

#include "base/text.h"

typedef enum {
  WH_FLAG_ALLOWED,
  WH_FLAG_READS_DATA,    // Allowed if its file lies in the case's folder.
  WH_FLAG_ONLY_REPORTS,  // Writes files, but cannot change the result.
  WH_FLAG_REFUSED,       // May load code, run a program or touch files, and change the result.
} wh_flag_safety_t;

wh_flag_safety_t wh_flag_safety(const char *flag);

// Whether a flag that reads data reads weights. The others read MLIR.
bool wh_flag_reads_parameters(const char *flag);
// Where the path starts in a flag that reads data.
const char *wh_flag_path(const char *flag);

#endif
