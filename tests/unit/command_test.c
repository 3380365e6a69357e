// tests/unit/command_test.c: pasted commands, and which of their flags a file may pass on.
#include "cases/command.h"

#include "cases/allow_list.h"
#include "tests/unit/expect.h"

static const struct {
  const char *line;
  const char *program;
  const char *flags;
} commands[] = {
    {"iree-compile %s --a=1 -o out.vmfb --b", "iree-compile", "--a=1|--b"},
    {"$ time ../tools/iree-compile --a 1 \\\n m.mlir -o=x 2>&1 | tee log", "iree-compile", "--a=1"},
    {"not --crash iree-opt --p='a(b, c)' \"--q=x y\" - ; rm x", "iree-opt", "--p=a(b, c)|--q=x y"},
    {"--a=$(reboot) --b m.mlirbc", NULL, "--a=$(reboot)|--b"},
};

static const struct {
  const char *flag;
  wh_flag_safety_t safety;
} flags[] = {
    {"--iree-hal-target-backends=llvm-cpu", WH_FLAG_ALLOWED},
    {"--iree-llvmcpu-target-cpu-features=+avx2,+sse4.1", WH_FLAG_ALLOWED},
    {"--pass-pipeline=builtin.module(func.func(cse,inline{max-iterations=2}))", WH_FLAG_ALLOWED},
    {"--iree-codegen-tuning-spec-path=spec.mlir", WH_FLAG_READS_DATA},
    {"--iree-hal-dump-executable-files-to=out", WH_FLAG_ONLY_REPORTS},
    {"--iree-hal-preprocess-executables-with=sh", WH_FLAG_REFUSED},
    {"--iree-llvmcpu-embedded-linker-path=ld", WH_FLAG_REFUSED},
    {"--iree-hal-substitute-executable-object=a=b", WH_FLAG_REFUSED},
    {"--iree-cuda-use-ptxas-from=x", WH_FLAG_REFUSED},
    {"--iree-link-bitcode=x", WH_FLAG_REFUSED},
    {"--iree-link-modules=link-module=x", WH_FLAG_REFUSED},
    {"--run-reproducer", WH_FLAG_REFUSED},
    {"--iree-parameter-export=x", WH_FLAG_REFUSED},
    {"--iree-load-plugin=x", WH_FLAG_REFUSED},
    {"--load=x", WH_FLAG_REFUSED},
    {"--pass-pipeline=builtin.module(snapshot-op-locations{filename=x})", WH_FLAG_REFUSED},
    {"--unheard-of=../x", WH_FLAG_REFUSED},
    {"@flags.txt", WH_FLAG_REFUSED},
};

int main(void) {
  wh_arena_t *arena = wh_arena_create();
  wh_error_t err;
  wh_strings_t words;
  for (size_t i = 0; i < WH_COUNT_OF(commands); i++) {
    EXPECT(wh_command_split(arena, commands[i].line, &words, &err) == WH_OK, commands[i].line);
    wh_command_line_t command = wh_command_read(arena, words);
    EXPECT_STRING(command.program, commands[i].program);
    EXPECT_STRING(wh_strings_join(arena, command.flags, "|"), commands[i].flags);
    EXPECT(wh_command_split(arena, wh_command_join(arena, command.flags), &words, &err) == WH_OK,
           commands[i].line);
    EXPECT_STRING(wh_strings_join(arena, words, "|"), commands[i].flags);
  }
  EXPECT(wh_command_split(arena, "a 'b", &words, &err) == WH_INVALID, "an open quote");
  for (size_t i = 0; i < WH_COUNT_OF(flags); i++)
    EXPECT(wh_flag_safety(flags[i].flag) == flags[i].safety, flags[i].flag);
  wh_arena_destroy(arena);
  return failures != 0;
}
