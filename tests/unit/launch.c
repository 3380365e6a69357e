// tests/unit/launch.c: runs the kernel `test` of a code object, with the emulator built in.
//
//   launch CODE_OBJECT WORKGROUPS THREADS FILE
//
// The kernel's one argument is a buffer with the file's bytes, which are written back afterwards.
// Unlike IREE's runtime, this program can have sanitizers.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"
#include "runners/emulator/hip/api.h"

hipError_t hipMalloc(void **out_memory, size_t size);
hipError_t hipModuleLoadData(void **out_module, const void *image);
hipError_t hipModuleGetFunction(void **out_function, void *module, const char *name);
hipError_t hipModuleLaunchKernel(void *function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                                 unsigned x, unsigned y, unsigned z, unsigned lds_bytes,
                                 void *stream, void **pointers, void **extra);
hipError_t hipModuleUnload(void *module);

static hipError_t launch(const char *image, unsigned workgroups, unsigned threads, void *buffer) {
  void *module = NULL;
  void *function = NULL;
  hipError_t status = hipModuleLoadData(&module, image);
  if (!status) status = hipModuleGetFunction(&function, module, "test");
  if (!status)
    status = hipModuleLaunchKernel(function, workgroups, 1, 1, threads, 1, 1, 0, NULL,
                                   (void *[]){&buffer}, NULL);
  if (module) hipModuleUnload(module);
  return status;
}

// HIP is not told an image's size, so the loader finds a short one's end by what it cannot read.
static const char *copy_before_guard_page(wh_text_t image) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE), size = (image.size / page + 1) * page;
  char *pages = mmap(NULL, size + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED || mprotect(pages + size, page, PROT_NONE) != 0) abort();
  return memcpy(pages + size - image.size, image.data, image.size);
}

int main(int count, char **words) {
  wh_arena_t *arena = wh_arena_create();
  wh_error_t err = {"usage: launch CODE_OBJECT WORKGROUPS THREADS FILE"};
  wh_text_t image;
  wh_text_t data;
  void *buffer = NULL;
  bool is_done = count == 5 && wh_file_read(arena, words[1], &image, &err) == WH_OK &&
                 wh_file_read(arena, words[4], &data, &err) == WH_OK &&
                 !hipMalloc(&buffer, data.size);
  if (is_done) {
    memcpy(buffer, data.data, data.size);
    hipError_t status = launch(copy_before_guard_page(image), (unsigned)strtoul(words[2], NULL, 10),
                               (unsigned)strtoul(words[3], NULL, 10), buffer);
    wh_error_set(&err, WH_INVALID, "HIP error %d", status);
    is_done = !status && wh_file_write(words[4], (wh_text_t){buffer, data.size}, &err) == WH_OK;
  }
  if (!is_done) fprintf(stderr, "%s\n", err.message);
  wh_arena_destroy(arena);
  return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
