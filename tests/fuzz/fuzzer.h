// tests/fuzz/fuzzer.h: what each fuzzer defines, for libFuzzer or for replay.c to call.
#ifndef WH_TESTS_FUZZ_FUZZER_H
#define WH_TESTS_FUZZ_FUZZER_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

// A property that every input must keep. The line is on the stack of a finding.
#define REQUIRE(holds)     \
  do {                     \
    if (!(holds)) abort(); \
  } while (0)

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#endif
