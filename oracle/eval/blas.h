// oracle/eval/blas.h: OpenBLAS's matrix product.
#ifndef WH_ORACLE_EVAL_BLAS_H
#define WH_ORACLE_EVAL_BLAS_H

#include <stdbool.h>
#include <stdint.h>

// Row-major, with `stride` between rows; if it is transposed, between columns.
typedef struct {
  const double *data;
  int64_t stride;
  bool is_transposed;
} wh_blas_matrix_t;

// Loads the library. Without it, products are computed by a plain loop.
bool wh_blas_is_installed(void);

// c += a b, for an a of m by k and a b of k by n.
void wh_blas_multiply(int64_t m, int64_t n, int64_t k, wh_blas_matrix_t a, wh_blas_matrix_t b,
                      double *c, int64_t c_stride);

#endif
