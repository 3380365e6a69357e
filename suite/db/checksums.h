// suite/db/checksums.h: notices a changed byte in a database's rows, which SQLite does not.
//
// Each table has one checksum, which follows whittle's own writes. Any other program may write too:
// the checksum then lapses, until whittle next opens the file to write.
#ifndef WH_SUITE_DB_CHECKSUMS_H
#define WH_SUITE_DB_CHECKSUMS_H

#include "suite/db/sql.h"

// Both need a transaction.

// Fails if a table no longer has its checksum.
wh_status_t wh_checksums_verify(wh_db_t *db, wh_error_t *err);
// Makes those that are missing or have lapsed, and has this connection keep them up to date.
wh_status_t wh_checksums_keep(wh_db_t *db, wh_error_t *err);

#endif
