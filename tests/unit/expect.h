// tests/unit/expect.h: checks that report and go on.
#ifndef WH_TESTS_UNIT_EXPECT_H
#define WH_TESTS_UNIT_EXPECT_H

#include <stdio.h>

#include "base/text.h"

// What `main` returns, as a truth value.
static size_t failures;

static inline bool expect(bool holds, const char *what, const char *context, int line) {
  if (!holds) fprintf(stderr, "line %d: expected %s\n  for %s\n", line, what, context);
  failures += !holds;
  return holds;
}

static inline void expect_string(const char *got, const char *wanted, int line) {
  expect(wh_string_equal(got, wanted), wanted ? wanted : "NULL", got ? got : "NULL", line);
}

#define EXPECT(condition, context) expect(condition, #condition, context, __LINE__)
#define EXPECT_STRING(got, wanted) expect_string(got, wanted, __LINE__)

#endif
