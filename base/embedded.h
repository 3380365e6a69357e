// base/embedded.h: a text file that packaging/embed.cmake builds into the program.
#ifndef WH_BASE_EMBEDDED_H
#define WH_BASE_EMBEDDED_H

// A table of them ends with a NULL path.
typedef struct {
  const char *path;  // As in "assets/site.css".
  const char *text;
} wh_embedded_t;

#endif
