// runners/emulator/machine/races.c: marks each byte with one wave and what it did.
//
// One mark is enough, because waves take turns, and each runs all the way to its barrier. So any
// mark of another wave's is from before this wave's turn, with no barrier since.
#include "runners/emulator/machine/races.h"

#include <stdio.h>
#include <string.h>

// A mark is one of these plus a wave's number.
enum {
  UNTOUCHED = 0x00,
  READ = 0x20,
  WRITTEN = 0x80,        // Each of the rest has this bit too.
  WRITTEN_ALIKE = 0xA0,  // Several waves wrote the same value, and this one was the last.
  UPDATED = 0xC0,        // By atomics.
  UPDATED_BY_MANY = 0xE0,
  WAVE_BITS = 0x1F,
};
static const uint32_t EACH_BYTE = 0x01010101;

typedef enum { READS, REWRITES, CHANGES, UPDATES } access_t;

// Gives the byte's next mark, or UNTOUCHED for a race.
static unsigned next_mark(unsigned mark, unsigned wave, access_t access) {
  unsigned state = mark & ~(unsigned)WAVE_BITS;
  bool is_mine = state == UNTOUCHED || (mark & WAVE_BITS) == wave;
  bool is_only_mine = is_mine && state != WRITTEN_ALIKE && state != UPDATED_BY_MANY;
  if (access == CHANGES) return is_only_mine ? WRITTEN | wave : UNTOUCHED;
  if (access == UPDATES) {
    if (is_only_mine) return (state == UNTOUCHED || state == UPDATED ? UPDATED : WRITTEN) | wave;
    return state == UPDATED || state == UPDATED_BY_MANY ? UPDATED_BY_MANY | wave : UNTOUCHED;
  }
  // To write the value that is there already is as harmless as to read it.
  if (state == UNTOUCHED) return READ | wave;
  if (state == READ || (is_mine && state != UPDATED_BY_MANY)) return mark;
  return access == REWRITES && (state == WRITTEN || state == WRITTEN_ALIKE) ? WRITTEN_ALIKE | wave
                                                                            : UNTOUCHED;
}

static void mark_bytes(wh_wave_t *wave, uint32_t offset, unsigned size, access_t access) {
  uint8_t *marks = wave->group->lds_marks;
  for (uint32_t byte = offset; byte < offset + size; byte++) {
    unsigned mark = marks[byte];
    unsigned next = next_mark(mark, wave->number, access);
    if (next != UNTOUCHED) {
      marks[byte] = (uint8_t)next;
      continue;
    }
    unsigned other = mark & WAVE_BITS;
    char who[] = "another wave";
    if (other != wave->number) snprintf(who, sizeof who, "wave %u", other);
    wh_wave_warn(wave, "a race in shared memory",
                 "a race in shared memory: wave %u %s byte %u, which %s %s with no barrier between",
                 wave->number, access == READS ? "reads" : "writes", byte, who,
                 mark & WRITTEN ? "writes" : "reads");
  }
}

static uint32_t load_word(const uint8_t *bytes) {
  uint32_t word = 0;
  memcpy(&word, bytes, sizeof word);
  return word;
}

// Nearly every word is untouched, or was read as a whole, and that needs no look at its bytes.
void wh_races_read(wh_wave_t *wave, const uint32_t *offsets, uint64_t lanes, unsigned size) {
  uint8_t *marks = wave->group->lds_marks;
  uint32_t read_by_me = (READ | wave->number) * EACH_BYTE;
  uint32_t unusual = size < 4;
  for (unsigned part = 0; part + 4 <= size; part += 4) {
    WH_EACH_LANE(lane, lanes) {
      uint32_t word = load_word(marks + offsets[lane] + part);
      word = word ? word : read_by_me;
      memcpy(marks + offsets[lane] + part, &word, sizeof word);
      unusual |= (word & ~(WAVE_BITS * EACH_BYTE)) ^ READ * EACH_BYTE;
    }
  }
  WH_EACH_LANE(lane, unusual ? lanes : 0) mark_bytes(wave, offsets[lane], size, READS);
}

void wh_races_write(wh_wave_t *wave, const uint32_t *offsets, uint64_t lanes, unsigned size,
                    const wh_vgpr_t *data) {
  const wh_workgroup_t *group = wave->group;
  unsigned unit = WH_MIN(size, 4);
  uint32_t unit_bits = UINT32_MAX >> (32 - 8 * unit);
  for (unsigned part = 0; part * 4 < size; part++) {
    WH_EACH_LANE(lane, lanes) {
      uint32_t offset = offsets[lane] + 4 * part;
      bool changes = (load_word(group->lds + offset) ^ data[part][lane]) & unit_bits;
      uint32_t word = load_word(group->lds_marks + offset);
      if (word & unit_bits) {
        mark_bytes(wave, offset, unit, changes ? CHANGES : REWRITES);
        continue;
      }
      word |= ((changes ? WRITTEN : READ) | wave->number) * EACH_BYTE & unit_bits;
      memcpy(group->lds_marks + offset, &word, sizeof word);
    }
  }
}

void wh_races_update(wh_wave_t *wave, const uint32_t *offsets, uint64_t lanes, unsigned size) {
  WH_EACH_LANE(lane, lanes) mark_bytes(wave, offsets[lane], size, UPDATES);
}

void wh_races_forget(wh_workgroup_t *group) {
  if (group->lds_marks) memset(group->lds_marks, UNTOUCHED, group->lds_bytes);
}
