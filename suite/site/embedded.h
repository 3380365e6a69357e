// suite/site/embedded.h: the files of assets/ and templates/, which embed.cmake builds in.
#ifndef WH_SUITE_SITE_EMBEDDED_H
#define WH_SUITE_SITE_EMBEDDED_H

typedef struct {
  const char *path;  // As in "assets/site.css".
  const char *text;
} wh_embedded_t;

// Ends with a NULL path.
extern const wh_embedded_t wh_site_embedded[];

#endif
