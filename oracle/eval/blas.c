// oracle/eval/blas.c: loads OpenBLAS at the first large product.
//
// It starts threads as it loads, which no other command should pay for or have in its process.
#include "oracle/eval/blas.h"

#include <cblas.h>
#include <dlfcn.h>
#include <limits.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/event.h"

enum { MOST_PLAIN_PRODUCTS = 1 << 15 };

// Its buffer, its stack and its heap, with some to spare.
static const size_t BYTES_FOR_A_THREAD = 256 << 20;

typedef __typeof__(cblas_dgemm) dgemm_t;

// OpenBLAS tries again for ever if it is refused memory.
static bool has_room_for_threads(void) {
  struct rlimit space = {RLIM_INFINITY};
  struct rlimit data = {RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &space);
  getrlimit(RLIMIT_DATA, &data);
  if (space.rlim_cur == RLIM_INFINITY && data.rlim_cur == RLIM_INFINITY) return true;
  size_t bytes = (size_t)(sysconf(_SC_NPROCESSORS_CONF) + 1) * BYTES_FOR_A_THREAD;
  void *room =
      mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return room != MAP_FAILED && munmap(room, bytes) == 0;
}

static dgemm_t *find_dgemm(void) {
  static dgemm_t *dgemm;
  static bool has_looked;
  if (has_looked) return dgemm;
  has_looked = true;
  if (!has_room_for_threads()) {
    wh_event_note("ulimit leaves OpenBLAS too little memory, so matrix products will be slow");
    return NULL;
  }
  void *library = dlopen("libopenblas.so.0", RTLD_NOW | RTLD_LOCAL);
  if (library) *(void **)&dgemm = dlsym(library, "cblas_dgemm");
  if (!dgemm) wh_event_note("libopenblas.so.0 is not installed, so matrix products will be slow");
  return dgemm;
}

bool wh_blas_is_installed(void) {
  return find_dgemm() != NULL;
}

static double at(wh_blas_matrix_t matrix, int64_t row, int64_t column) {
  return matrix
      .data[matrix.is_transposed ? column * matrix.stride + row : row * matrix.stride + column];
}

void wh_blas_multiply(int64_t m, int64_t n, int64_t k, wh_blas_matrix_t a, wh_blas_matrix_t b,
                      double *c, int64_t c_stride) {
  bool suits = (double)m * (double)n * (double)k > MOST_PLAIN_PRODUCTS &&
               (m | n | k | a.stride | b.stride | c_stride) <= INT_MAX;
  dgemm_t *dgemm = suits ? find_dgemm() : NULL;
  if (dgemm) {
    dgemm(CblasRowMajor, a.is_transposed ? CblasTrans : CblasNoTrans,
          b.is_transposed ? CblasTrans : CblasNoTrans, (int)m, (int)n, (int)k, 1, a.data,
          (int)a.stride, b.data, (int)b.stride, 1, c, (int)c_stride);
    return;
  }
  for (int64_t row = 0; row < m; row++) {
    for (int64_t inner = 0; inner < k; inner++) {
      double factor = at(a, row, inner);
      for (int64_t column = 0; column < n; column++)
        c[row * c_stride + column] += factor * at(b, inner, column);
    }
  }
}
