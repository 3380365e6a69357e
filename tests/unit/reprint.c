// tests/unit/reprint.c: reads each file of generic form with ir/, and writes a clone of it back.
#include <stdio.h>

#include "ir/text/parse.h"
#include "ir/text/print.h"

static wh_status_t reprint(wh_arena_t *arena, const char *path, wh_error_t *err) {
  wh_text_t text;
  wh_module_t *module = NULL;
  WH_TRY(wh_file_read(arena, path, &text, err));
  WH_TRY(wh_module_parse(arena, path, text, (wh_resources_t){0}, &module, err));
  wh_printed_t printed = wh_module_print(arena, wh_module_clone(arena, module));
  return wh_file_write_pieces(path, wh_printed_pieces(arena, &printed), err);
}

int main(int count, char **arguments) {
  wh_status_t status = WH_OK;
  for (int i = 1; i < count && status == WH_OK; i++) {
    wh_arena_t *arena = wh_arena_create();
    wh_error_t err;
    status = reprint(arena, arguments[i], &err);
    if (status != WH_OK) fprintf(stderr, "%s\n", err.message);
    wh_arena_destroy(arena);
  }
  return status != WH_OK;
}
