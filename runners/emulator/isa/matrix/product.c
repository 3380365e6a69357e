// runners/emulator/isa/matrix/product.c: unpacks the factors to f32, and sums with FMAs in order.
//
// Hardware sums in another order, with more bits. The sums of small integers are exact in an f32.
// Matrix instructions ignore EXEC.
#include "runners/emulator/isa/matrix/product.h"

#include <string.h>

#include "runners/emulator/isa/numbers.h"

// The bits of f32 numbers, so that registers that hold such need no copy.
typedef struct {
  alignas(64) wh_vgpr_t items[WH_MOST_MATRIX_ITEMS];
} unpacked_t;

WH_INLINE void extract(const wh_vgpr_t *registers, unsigned first_bit, unsigned bits,
                       uint32_t *restrict out) {
  const wh_vgpr_t *words = &registers[first_bit / 32];
  unsigned shift = first_bit % 32;
  uint32_t mask = UINT32_MAX >> (32 - bits);
  for (unsigned i = 0; i < WH_LANES; i++) out[i] = words[0][i] >> shift & mask;
  for (unsigned i = 0; shift + bits > 32 && i < WH_LANES; i++)
    out[i] |= words[1][i] << (32 - shift) & mask;
}

WH_INLINE void widen(const wh_item_format_t *format, uint32_t *item) {
  if (format->real == &wh_f16) {
    for (unsigned i = 0; i < WH_LANES; i++) item[i] = wh_f32_bits(wh_f16_of(item[i]));
  } else if (format->real == &wh_bf16) {
    for (unsigned i = 0; i < WH_LANES; i++) item[i] <<= 16;
  } else if (format->is_xf32) {
    for (unsigned i = 0; i < WH_LANES; i++) item[i] &= 0xFFFFE000;
  } else if (format->real) {
    for (unsigned i = 0; i < WH_LANES; i++)
      item[i] = wh_f32_bits((float)wh_real_from_bits(format->real, item[i]));
  } else {
    unsigned width = format->is_signed ? format->bits : 32;
    for (unsigned i = 0; i < WH_LANES; i++)
      item[i] = wh_f32_bits((float)wh_extend_sign(item[i], width));
  }
}

// The first half of each lane's items is from the first half of k.
static void join_runs(const wh_product_t *product, unpacked_t *matrix) {
  enum { HALF = WH_MOST_MATRIX_ITEMS / 2 };
  unpacked_t split = *matrix;
  for (unsigned item = 0; item < WH_MOST_MATRIX_ITEMS; item++) {
    for (unsigned run = 0; run < product->runs; run++) {
      unsigned piece = 2 * run + item / HALF;
      memcpy(&matrix->items[item][(size_t)run * product->run_lanes],
             &split.items[piece / product->runs * HALF + item % HALF]
                         [(size_t)(piece % product->runs) * product->run_lanes],
             product->size * sizeof(uint32_t));
    }
  }
}

static void apply_scale(const wh_wave_t *wave, const wh_wave_matrix_t *matrix,
                        unpacked_t *unpacked) {
  wh_vgpr_t spare;
  const uint32_t *scales = wh_operand_lanes(wave, &matrix->scale, spare);
  for (unsigned lane = 0; lane < WH_LANES; lane++) {
    float scale =
        (float)wh_real_from_bits(&wh_f8e8m0fnu, scales[lane] >> matrix->scale.shift & 0xFF);
    for (unsigned item = 0; item < matrix->items; item++)
      unpacked->items[item][lane] = wh_f32_bits(wh_f32_of(unpacked->items[item][lane]) * scale);
  }
}

WH_INLINE const wh_vgpr_t *unpack_factor(const wh_wave_t *wave, const wh_product_t *product,
                                         const wh_wave_matrix_t *matrix, unpacked_t *spare) {
  const wh_vgpr_t *registers = &wave->v[matrix->operand.index];
  if (matrix->format.bits == 32 && !matrix->format.is_xf32) return registers;
  for (unsigned item = 0; item < matrix->items; item++) {
    extract(registers, item * matrix->format.bits, matrix->format.bits, spare->items[item]);
    widen(&matrix->format, spare->items[item]);
  }
  if (matrix->is_interleaved) join_runs(product, spare);
  if (matrix->scale.kind) apply_scale(wave, matrix, spare);
  return spare->items;
}

static const wh_vgpr_t *move_lanes(const wh_product_t *product, const wh_vgpr_t *b,
                                   unpacked_t *spare) {
  for (unsigned item = 0; item < product->b.items; item++) {
    wh_vgpr_t moved;
    for (unsigned lane = 0; lane < WH_LANES; lane++) moved[lane] = b[item][product->b_lanes[lane]];
    memcpy(spare->items[item], moved, sizeof moved);
  }
  return spare->items;
}

static unsigned first_bit_of_sum(const wh_product_t *product, unsigned item) {
  return product->has_one_per_register ? 32 * item + product->d.operand.shift
                                       : item * product->d.format.bits;
}

// An integer stays as it is.
WH_INLINE const wh_vgpr_t *unpack_addend(const wh_wave_t *wave, const wh_product_t *product,
                                         unpacked_t *spare) {
  const wh_wave_matrix_t *c = &product->c;
  if (c->operand.kind == WH_VGPR && c->format.bits == 32) return &wave->v[c->operand.index];
  for (unsigned item = 0; item < c->items; item++) {
    if (c->operand.kind == WH_VGPR)
      extract(&wave->v[c->operand.index], first_bit_of_sum(product, item), 16, spare->items[item]);
    else
      wh_lanes_fill(spare->items[item], (uint32_t)wh_operand_read_scalar(wave, &c->operand));
    if (c->format.bits < 32) widen(&c->format, spare->items[item]);
  }
  return spare->items;
}

typedef struct {
  const wh_vgpr_t *a;
  const wh_vgpr_t *b;
  const uint32_t *c;
  const uint32_t *sparsity;
} terms_t;

// `size` is a constant wherever this is inlined, so that a row stays in the host's registers.
WH_INLINE void multiply(const wh_product_t *product, terms_t terms, uint32_t *restrict sums,
                        unsigned size) {
  for (const wh_matrix_row_t *row = product->rows; row < product->rows + product->row_count;
       row++) {
    float sum[32];
    for (unsigned j = 0; j < size; j++) sum[j] = wh_f32_of(terms.c[row->place + j]);
    for (unsigned run = 0, lane = 0; run < product->runs; run++, lane += product->run_lanes) {
      for (unsigned item = 0; item < product->a.items; item++) {
        float a = wh_f32_of(terms.a[item][lane + row->a_lane]);
        unsigned k = !terms.sparsity ? item
                                     : item / 2 * 4 + (terms.sparsity[lane + row->a_lane] >>
                                                           (product->sparsity.shift + 2 * item) &
                                                       3);
        const uint32_t *b = &terms.b[k][lane + row->b_lane];
        for (unsigned j = 0; j < size; j++) sum[j] = fmaf(a, wh_f32_of(b[j]), sum[j]);
      }
    }
    for (unsigned j = 0; j < size; j++) sums[row->place + j] = wh_f32_bits(sum[j]);
  }
}

WH_INLINE void add_integers(const wh_product_t *product, const wh_vgpr_t *c, wh_vgpr_t *sums) {
  int64_t least = product->saturates ? INT32_MIN : INT64_MIN;
  int64_t most = product->saturates ? INT32_MAX : INT64_MAX;
  for (unsigned item = 0; item < product->d.items; item++) {
    for (unsigned i = 0; i < WH_LANES; i++)
      sums[item][i] = (uint32_t)wh_saturate(
          (int64_t)(int32_t)wh_f32_of(sums[item][i]) + (int32_t)c[item][i], least, most);
  }
}

WH_INLINE void store_sums(wh_wave_t *wave, const wh_product_t *product, const wh_vgpr_t *sums) {
  wh_vgpr_t *d = &wave->v[product->d.operand.index];
  for (unsigned item = 0; item < product->d.items; item++) {
    if (product->d.format.bits == 32) {
      wh_lanes_merge(d[item], sums[item], UINT64_MAX);
      continue;
    }
    unsigned bit = first_bit_of_sum(product, item);
    for (unsigned i = 0; i < WH_LANES; i++) {
      float sum = wh_f32_of(sums[item][i]);
      uint32_t bits = product->d.format.real == &wh_f16 ? wh_f16_bits(sum) : wh_bf16_bits(sum);
      d[bit / 32][i] = (d[bit / 32][i] & ~(0xFFFFU << bit % 32)) | bits << bit % 32;
    }
  }
}

WH_VECTORIZED void wh_product_run(wh_wave_t *wave, const void *detail) {
  static const unpacked_t zeros;
  const wh_product_t *product = detail;
  unpacked_t spares[3];
  unpacked_t sums;
  const wh_vgpr_t *c = unpack_addend(wave, product, &spares[2]);
  bool is_integer = !product->d.format.real;
  terms_t terms = {unpack_factor(wave, product, &product->a, &spares[0]),
                   unpack_factor(wave, product, &product->b, &spares[1]),
                   (const uint32_t *)(is_integer ? zeros.items : c),
                   product->sparsity.kind ? wave->v[product->sparsity.index] : NULL};
  if (product->moves_b) terms.b = move_lanes(product, terms.b, &spares[1]);
  memset(sums.items, 0, product->d.items * sizeof *sums.items);
  if (product->size == 4) multiply(product, terms, (uint32_t *)sums.items, 4);
  if (product->size == 16) multiply(product, terms, (uint32_t *)sums.items, 16);
  if (product->size == 32) multiply(product, terms, (uint32_t *)sums.items, 32);
  if (is_integer) add_integers(product, c, sums.items);
  store_sums(wave, product, sums.items);
}

static double read_f64(const wh_wave_t *wave, const wh_operand_t *operand, unsigned item,
                       unsigned lane) {
  if (operand->kind != WH_VGPR) return wh_f64_of(wh_operand_read_scalar(wave, operand));
  const wh_vgpr_t *pair = &wave->v[operand->index + 2 * item];
  return wh_f64_of(pair[0][lane] | (uint64_t)pair[1][lane] << 32);
}

WH_VECTORIZED void wh_product_run_f64(wh_wave_t *wave, const void *detail) {
  const wh_product_t *product = detail;
  unpacked_t sums;
  for (const wh_matrix_row_t *row = product->rows; row < product->rows + product->row_count;
       row++) {
    unsigned item = row->place / WH_LANES;
    for (unsigned j = 0, lane = row->place % WH_LANES; j < product->size; j++, lane++) {
      double sum = read_f64(wave, &product->c.operand, item, lane);
      for (unsigned run = 0; run < WH_LANES; run += product->run_lanes)
        sum = fma(read_f64(wave, &product->a.operand, 0, run + row->a_lane),
                  read_f64(wave, &product->b.operand, 0, run + row->b_lane + j), sum);
      sums.items[(size_t)2 * item][lane] = (uint32_t)wh_f64_bits(sum);
      sums.items[2 * item + 1][lane] = (uint32_t)(wh_f64_bits(sum) >> 32);
    }
  }
  memcpy(&wave->v[product->d.operand.index], sums.items,
         (size_t)2 * product->d.items * sizeof(wh_vgpr_t));
}
