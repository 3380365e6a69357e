// tests/fuzz/replay.c: gives a fuzzer its seeds and past findings, with any compiler.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/janitor.h"
#include "tests/fuzz/fuzzer.h"

int main(int count, char **paths) {
  wh_arena_t *arena = wh_arena_create();
  wh_status_t status = count > 1 ? WH_OK : WH_INVALID;
  wh_error_t err = {"name the inputs to replay"};
  for (int i = 1; i < count && status == WH_OK; i++) {
    wh_text_t input = {"", 0};
    status = wh_file_read(arena, paths[i], &input, &err);
    fprintf(stderr, "%s\n", paths[i]);
    // A block of the exact size lets ASan see a read past the end.
    uint8_t *bytes = malloc(WH_MAX(input.size, 1));
    if (!bytes) abort();
    memcpy(bytes, input.data, input.size);
    LLVMFuzzerTestOneInput(bytes, input.size);
    free(bytes);
  }
  if (status != WH_OK) fprintf(stderr, "%s\n", err.message);
  wh_arena_destroy(arena);
  wh_janitor_finish();
  return status == WH_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
