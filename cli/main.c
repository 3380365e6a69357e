// cli/main.c: picks the command, and turns an error into a message and an exit code.
#include <malloc.h>
#include <signal.h>
#include <stdio.h>

#include "base/console.h"
#include "base/janitor.h"
#include "base/job.h"
#include "cli/commands.h"
#include "cli/report.h"

typedef struct {
  const char *name;
  wh_command_bit_t bit;
  wh_status_t (*run)(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                     wh_error_t *err);
  const char *example;
  const char *usage;
  const char *purpose;
} command_t;

static const command_t commands[] = {
    {"reduce", WH_COMMAND_REDUCE, wh_command_reduce,
     "vae.mlir --iree 3.0.0 -o small.mlir -- --iree-hal-target-backends=llvm-cpu",
     "FILE [OPTIONS] [-- FLAGS]",
     "Shrink a failing module to a few ops that fail in the same way."},
    {"check", WH_COMMAND_CHECK, wh_command_check,
     "vae.mlir --iree 3.0.0 -- --iree-hal-target-backends=llvm-cpu", "FILE [OPTIONS] [-- FLAGS]",
     "Compile a module, perhaps run it, and say what is wrong and where."},
    {"bisect", WH_COMMAND_BISECT, wh_command_bisect, "small.mlir", "FILE [OPTIONS] [-- FLAGS]",
     "Find the release or commit where a failure came, and where it went."},
    {"triage", WH_COMMAND_TRIAGE, wh_command_triage,
     "https://github.com/iree-org/iree/issues/19181 -o answer", "REPORT [OPTIONS]",
     "Reproduce, reduce and bisect a bug report, and write the reply."},
    {"suite", WH_COMMAND_SUITE, wh_command_suite, "run onnx_ops --config cpu.json --minimize",
     "run DIR [-- FLAGS] | report | changes [RUN [RUN]] | runs | merge DB...",
     "Run a folder of models, keep the history, and rank the causes."},
    {"corpus", WH_COMMAND_CORPUS, wh_command_corpus, "replay --iree 3.14.0",
     "list | replay [NAME...] | add FILE [-- FLAGS]",
     "Keep known bugs, and see which a toolchain still has."},
    {"eval", WH_COMMAND_EVAL, wh_command_eval, "model.mlir --input @x.npy --output @y.npy",
     "FILE [OPTIONS]", "Compute the right answer, with no code of IREE's."},
    {"diff", WH_COMMAND_DIFF, wh_command_diff, "fused.mlir decomposed.mlir", "FILE OTHER [OPTIONS]",
     "Say whether two modules compute the same."},
    {"toolchain", WH_COMMAND_TOOLCHAIN, wh_command_toolchain, "add 3.0.0",
     "list | add VERSION... | remove VERSION...", "Manage the IREE releases in the cache."},
};

static void print_overview(FILE *stream) {
  fprintf(stream, "Example: whittle %s %s\n\nCommands:\n", commands[0].name, commands[0].example);
  for (size_t i = 0; i < WH_COUNT_OF(commands); i++) {
    fprintf(stream, "  %-11s%s\n", commands[i].name, commands[i].purpose);
  }
  fputs("\n'whittle COMMAND --help' lists a command's options.\n", stream);
}

static wh_status_t run_command(wh_arena_t *arena, const command_t *command, wh_strings_t words,
                               int *out_code, wh_error_t *err) {
  wh_options_t options;
  WH_TRY(wh_options_parse(arena, command->bit, words, &options, err));
  if (!options.wants_help) return command->run(arena, &options, out_code, err);
  printf("Example: whittle %s %s\nUsage:   whittle %s %s\n\n%s\n\n", command->name,
         command->example, command->name, command->usage, command->purpose);
  wh_options_print_help(command->bit);
  return WH_OK;
}

static wh_status_t dispatch(wh_arena_t *arena, wh_strings_t words, int *out_code, wh_error_t *err) {
  if (words.count == 0) {
    print_overview(stderr);
    *out_code = WH_EXIT_ERROR;
    return WH_OK;
  }
  const char *name = words.items[0];
  if (wh_strings_contain(WH_STRINGS("--help", "-h", "help"), name)) {
    print_overview(stdout);
    return WH_OK;
  }
  if (wh_string_equal(name, "--version")) {
    puts("whittle " WH_VERSION);
    return WH_OK;
  }
  wh_strings_t names = {0};
  for (size_t i = 0; i < WH_COUNT_OF(commands); i++) {
    if (wh_string_equal(name, commands[i].name)) {
      return run_command(arena, &commands[i], (wh_strings_t){words.items + 1, words.count - 1},
                         out_code, err);
    }
    WH_PUSH(arena, names, commands[i].name);
  }
  const char *nearest = wh_strings_nearest(names, name);
  if (nearest)
    return wh_error_set(err, WH_INVALID, "there is no command '%s'; did you mean '%s'?", name,
                        nearest);
  return wh_error_set(err, WH_INVALID, "there is no command '%s'; the commands are %s", name,
                      wh_strings_join(arena, names, ", "));
}

// Works even on a command line that does not parse.
static bool mentions(wh_arena_t *arena, wh_strings_t words, const char *option) {
  const char *with_value = wh_string_format(arena, "%s=", option);
  for (size_t i = 0; i < words.count && !wh_string_equal(words.items[i], "--"); i++) {
    if (wh_string_equal(words.items[i], option) ||
        wh_string_starts_with(words.items[i], with_value))
      return true;
  }
  return false;
}

static int report_error(wh_arena_t *arena, wh_strings_t words, wh_status_t status,
                        const wh_error_t *err) {
  wh_console_clear();
  wh_console_note("%s", err->message);
  if (mentions(arena, words, "--json"))
    wh_report_json(json_pack("{s:o}", "error", wh_json_string(err->message)));
  if (status == WH_UNAVAILABLE) return WH_EXIT_CANNOT_TELL;
  return mentions(arena, words, "--same-as") ? WH_EXIT_STOP_BISECTING : WH_EXIT_ERROR;
}

int main(int count, char **arguments) {
  // Each candidate needs about as much memory as the last one freed, so keep it from the kernel.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
  wh_jobs_catch_signals();
  wh_arena_t *arena = wh_arena_create();
  wh_strings_t words = {(const char **)arguments + 1, (size_t)count - 1};
  int code = WH_EXIT_YES;
  wh_error_t err = {""};
  wh_status_t status = dispatch(arena, words, &code, &err);
  if (status == WH_OK && fflush(stdout) != 0)
    status = wh_error_system(&err, "cannot print the result");
  if (status != WH_OK) code = report_error(arena, words, status, &err);
  wh_arena_destroy(arena);
  wh_janitor_finish();
  // Dying of the signal tells a shell to stop its loop too.
  if (wh_jobs_caught_signal() && fflush(stdout) == 0) raise(wh_jobs_caught_signal());
  return code;
}
