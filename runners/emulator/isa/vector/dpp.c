// runners/emulator/isa/vector/dpp.c: a formula for each pattern, which decoding turns into a table.
#include "runners/emulator/isa/vector/dpp.h"

enum { NO_LANE = -1, ROW = 16 };

struct wh_dpp {
  int from[WH_LANES];
  uint64_t enabled;  // By the masks of rows and banks.
  bool reads_zero;   // From a lane that is missing or inactive. Otherwise it is not written.
  bool reads_inactive;
};

// The lane that `lane` reads, where `n` is the modifier's value and `column` its place in its row.
#define PATTERN(name, formula)                    \
  static int name(int lane, int n) {              \
    int column = lane % ROW, row = lane - column; \
    (void)n, (void)row;                           \
    return formula;                               \
  }

// clang-format off
PATTERN(quad_perm,       lane / 4 * 4 + (n >> lane % 4 * 2 & 3))
PATTERN(dpp8,            lane / 8 * 8 + (n >> lane % 8 * 3 & 7))
PATTERN(row_shl,         column + n < ROW ? lane + n : NO_LANE)
PATTERN(row_shr,         column >= n ? lane - n : NO_LANE)
PATTERN(row_ror,         row + (column + ROW - n) % ROW)
PATTERN(row_mirror,      lane ^ 15)
PATTERN(row_half_mirror, lane ^ 7)
PATTERN(row_share,       row + n)
PATTERN(row_xmask,       lane ^ n)
PATTERN(row_bcast,       n == 15 ? row - 1 : lane >= 32 ? 31 : NO_LANE)
PATTERN(wave_shl,        lane + 1)
PATTERN(wave_shr,        lane - 1)
PATTERN(wave_rol,        (lane + 1) % WH_LANES)
PATTERN(wave_ror,        (lane + WH_LANES - 1) % WH_LANES)
// clang-format on

static const struct {
  const char *name;
  int (*source)(int lane, int n);
  unsigned list_bits;  // Of each item, if its value is a list.
} patterns[] = {
    {"quad_perm", quad_perm, 2},
    {"dpp8", dpp8, 3},
    {"row_shl", row_shl},
    {"row_shr", row_shr},
    {"row_ror", row_ror},
    {"row_mirror", row_mirror},
    {"row_half_mirror", row_half_mirror},
    {"row_share", row_share},
    {"row_newbcast", row_share},
    {"row_xmask", row_xmask},
    {"row_bcast", row_bcast},
    {"wave_shl", wave_shl},
    {"wave_shr", wave_shr},
    {"wave_rol", wave_rol},
    {"wave_ror", wave_ror},
};

const wh_dpp_t *wh_dpp_decode(wh_decoder_t *decoder) {
  for (size_t i = 0; decoder->modifier_count && i < WH_COUNT_OF(patterns); i++) {
    const char *name = patterns[i].name;
    int n = patterns[i].list_bits
                ? (int)wh_modifier_list(decoder, name, patterns[i].list_bits, UINT32_MAX)
                : (int)wh_modifier_number(decoder, name, -1);
    if (n < 0 || n >= 1 << 24) continue;
    wh_dpp_t *dpp = WH_NEW(decoder->arena, wh_dpp_t, 1);
    long rows = wh_modifier_number(decoder, "row_mask", 0xF);
    long banks = wh_modifier_number(decoder, "bank_mask", 0xF);
    dpp->reads_zero = wh_modifier_flag(decoder, "bound_ctrl") || patterns[i].source == dpp8;
    dpp->reads_inactive = wh_modifier_number(decoder, "fi", 0);
    for (int lane = 0; lane < WH_LANES; lane++) {
      int from = patterns[i].source(lane, n);
      dpp->from[lane] = from >= 0 && from < WH_LANES ? from : NO_LANE;
      dpp->enabled |= (uint64_t)(rows >> lane / ROW & banks >> lane / 4 % 4 & 1) << lane;
    }
    return dpp;
  }
  return NULL;
}

uint64_t wh_dpp_gather(const wh_dpp_t *dpp, const wh_vgpr_t *source, size_t words, uint64_t active,
                       wh_vgpr_t *out) {
  uint64_t written = active & dpp->enabled;
  for (unsigned lane = 0; lane < WH_LANES; lane++) {
    int from = dpp->from[lane];
    bool is_there = from != NO_LANE && (dpp->reads_inactive || active >> from & 1);
    for (size_t word = 0; word < words; word++) out[word][lane] = is_there ? source[word][from] : 0;
    if (!is_there && !dpp->reads_zero) written &= ~(UINT64_C(1) << lane);
  }
  return written;
}
