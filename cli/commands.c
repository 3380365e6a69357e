// cli/commands.c: the table of commands, in the order of the help.
#include "cli/commands.h"

#define ON_A_FILE "FILE [OPTIONS] [-- FLAGS]"

const wh_cli_command_t wh_commands[] = {
    {"reduce", NULL, WH_COMMAND_REDUCE, wh_command_reduce,
     "vae.mlir --iree 3.0.0 -o small.mlir -- --iree-hal-target-backends=llvm-cpu", ON_A_FILE,
     "Shrink a failing module to a few ops that fail in the same way."},
    {"check", NULL, WH_COMMAND_CHECK, wh_command_check,
     "vae.mlir --iree 3.0.0 -- --iree-hal-target-backends=llvm-cpu", ON_A_FILE,
     "Compile a module, perhaps run it, and say what is wrong and where."},
    {"survey", NULL, WH_COMMAND_SURVEY, wh_command_survey, "model.onnx --run -o found", ON_A_FILE,
     "List every failure of a model, each with a small case and a workaround."},
    {"fuzz", NULL, WH_COMMAND_FUZZ, wh_command_fuzz, "--time-limit 3600 -o found",
     "[MODEL...] [OPTIONS] [-- FLAGS]", "Find new compiler bugs, with generated programs."},
    {"bisect", NULL, WH_COMMAND_BISECT, wh_command_bisect, "small.mlir", ON_A_FILE,
     "Find the release or commit where a failure came, and where it went."},
    {"triage", NULL, WH_COMMAND_TRIAGE, wh_command_triage,
     "https://github.com/iree-org/iree/issues/19181 -o answer", "REPORT [OPTIONS]",
     "Reproduce, reduce and bisect a bug report, and write the reply."},
    {"eval", NULL, WH_COMMAND_EVAL, wh_command_eval, "model.mlir --input @x.npy --output @y.npy",
     "FILE [OPTIONS]", "Compute the right answer, with no code of IREE's."},
    {"diff", NULL, WH_COMMAND_DIFF, wh_command_diff, "fused.mlir decomposed.mlir",
     "FILE OTHER [OPTIONS]", "Say whether two modules compute the same."},
    {"emulate", NULL, WH_COMMAND_EMULATE, wh_command_emulate,
     "-- iree-run-module --device=hip --module=model.vmfb --input=@x.npy",
     "[OPTIONS] -- COMMAND...", "Run any program over the emulated AMD GPU."},
    {"suite", "run", WH_COMMAND_SUITE_RUN, wh_command_suite_run,
     "onnx_ops --config cpu.json --minimize", "DIR [OPTIONS] [-- FLAGS]",
     "Record a verdict for every model in a folder."},
    {"suite", "report", WH_COMMAND_SUITE_REPORT, wh_command_suite_report, "--db whittle.db -o site",
     "[OPTIONS]", "Write the dashboard, which ranks the causes."},
    {"suite", "changes", WH_COMMAND_SUITE_SUMMARY, wh_command_suite_changes, "3.11.0 3.14.0",
     "[RUN [RUN]] [OPTIONS]", "Say what broke and what was fixed between two runs."},
    {"suite", "runs", WH_COMMAND_SUITE_RUNS, wh_command_suite_runs, "--db whittle.db", "[OPTIONS]",
     "List the recorded runs."},
    {"suite", "merge", WH_COMMAND_SUITE_SUMMARY, wh_command_suite_merge,
     "--db whittle.db shard-*.db", "DB... [OPTIONS]", "Join the histories of shards."},
    {"corpus", "replay", WH_COMMAND_CORPUS_REPLAY, wh_command_corpus_replay, "--iree 3.14.0",
     "[NAME...] [OPTIONS]", "See which known bugs a toolchain still has."},
    {"corpus", "add", WH_COMMAND_CORPUS_ADD, wh_command_corpus_add,
     "small.mlir --source iree-org/iree#19181", ON_A_FILE, "Make a known bug of a failing module."},
    {"corpus", "list", WH_COMMAND_CORPUS_LIST, wh_command_corpus_list, "--json",
     "[NAME...] [OPTIONS]", "List the known bugs."},
    {"toolchain", "add", WH_COMMAND_TOOLCHAIN_ADD, wh_command_toolchain_add, "3.0.0",
     "VERSION... [OPTIONS]", "Fetch IREE releases into the cache."},
    {"toolchain", "list", WH_COMMAND_TOOLCHAIN, wh_command_toolchain_list, "--json", "[OPTIONS]",
     "List the releases, and which of them are cached."},
    {"toolchain", "remove", WH_COMMAND_TOOLCHAIN, wh_command_toolchain_remove, "3.0.0",
     "VERSION... [OPTIONS]", "Remove releases from the cache."},
    {"doctor", NULL, WH_COMMAND_DOCTOR, wh_command_doctor, "--iree 3.14.0", "[OPTIONS]",
     "Report toolchains, devices and the sandbox, with cures."},
    {"manual", NULL, WH_COMMAND_REFERENCE, wh_command_manual, "| man -l -", "",
     "Print the man page."},
    {"completion", NULL, WH_COMMAND_REFERENCE, wh_command_completion, "bash >> ~/.bash_completion",
     "bash | zsh | fish", "Print a shell's completion script."},
    {0},
};

const char *wh_command_title(wh_arena_t *arena, const wh_cli_command_t *command) {
  return command->verb ? wh_string_format(arena, "%s %s", command->name, command->verb)
                       : command->name;
}

wh_strings_t wh_command_words(wh_arena_t *arena, const char *name) {
  wh_strings_t words = {0};
  for (const wh_cli_command_t *command = wh_commands; command->name; command++) {
    if (name && !wh_string_equal(name, command->name)) continue;
    const char *word = name ? command->verb : command->name;
    if (word && !wh_strings_contain(words, word)) WH_PUSH(arena, words, word);
  }
  return words;
}

wh_command_bits_t wh_command_bits(const char *name) {
  wh_command_bits_t bits = 0;
  for (const wh_cli_command_t *command = wh_commands; command->name; command++) {
    if (wh_string_equal(name, command->name)) bits |= command->bit;
  }
  return bits;
}
