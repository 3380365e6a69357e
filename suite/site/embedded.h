// suite/site/embedded.h: the files of assets/ and templates/, which are built into the program.
#ifndef WH_SUITE_SITE_EMBEDDED_H
#define WH_SUITE_SITE_EMBEDDED_H

#include "base/embedded.h"

extern const wh_embedded_t wh_site_embedded[];

#endif
