// cli/options.h: what the command line asks for.
#ifndef WH_CLI_OPTIONS_H
#define WH_CLI_OPTIONS_H

#include "cases/exercise.h"
#include "runners/device/emulation.h"

// Commands that take the same options share a bit.
enum {
  WH_COMMAND_CHECK = 1 << 0,
  WH_COMMAND_REDUCE = 1 << 1,
  WH_COMMAND_BISECT = 1 << 2,
  WH_COMMAND_TRIAGE = 1 << 3,
  WH_COMMAND_EVAL = 1 << 4,
  WH_COMMAND_DIFF = 1 << 5,
  WH_COMMAND_SUITE_RUN = 1 << 6,
  WH_COMMAND_SUITE_REPORT = 1 << 7,
  WH_COMMAND_SUITE_SUMMARY = 1 << 8,
  WH_COMMAND_SUITE_RUNS = 1 << 9,
  WH_COMMAND_CORPUS_ADD = 1 << 10,
  WH_COMMAND_CORPUS_REPLAY = 1 << 11,
  WH_COMMAND_CORPUS_LIST = 1 << 12,
  WH_COMMAND_TOOLCHAIN_ADD = 1 << 13,
  WH_COMMAND_TOOLCHAIN = 1 << 14,
  WH_COMMAND_DOCTOR = 1 << 15,
  WH_COMMAND_REFERENCE = 1 << 16,  // The manual and the completion scripts.
  WH_COMMAND_EMULATE = 1 << 17,
  WH_COMMAND_SURVEY = 1 << 18,
  WH_COMMAND_FUZZ = 1 << 19,
  WH_COMMAND_ANY = (1 << 20) - 1,
};

typedef unsigned wh_command_bits_t;

// What was not given is NULL, zero or empty.
typedef struct {
  wh_strings_t operands;
  wh_strings_t flags;  // The words after `--`.
  wh_strings_t given;  // The options, each as one word: its long name, and any `=VALUE`.
  bool wants_help;
  bool wants_json;

  wh_strings_t members;
  wh_strings_t parts;
  const char *iree;
  const char *tool;
  const char *same_as;
  const char *log;
  const char *find_links;
  wh_strings_t rules;
  double timeout;
  double megabytes;
  bool is_trusted;
  bool forbids_running;

  wh_exercise_t exercise;
  wh_strings_t devices;
  wh_emulation_t emulation;
  const char *via;
  const char *against;
  wh_strings_t targets;
  double atol;
  double rtol;
  bool wants_run;
  bool judges_speed;
  double slow_ratio;
  size_t opset;
  wh_strings_t outputs;
  bool is_strict;
  bool rounds_each_op;
  bool wants_op_list;

  const char *output;
  const char *script;
  const char *match;
  const char *good;
  wh_strings_t script_arguments;
  wh_strings_t kept;
  wh_strings_t lacking;
  wh_strings_t chosen_passes;
  wh_strings_t skipped_passes;
  size_t jobs;
  size_t repeats;
  double slower_than;
  double time_limit;
  bool is_inverted;
  bool is_fresh;
  bool skips_explanation;
  bool wants_pass_form;
  bool wants_every_pass;
  bool wants_pass_list;
  bool wants_statistics;

  const char *bad;
  const char *repository;
  const char *build;
  const char *build_folder;
  bool tries_all;
  bool takes_any_failure;

  const char *corpus;
  const char *name;
  const char *source;
  const char *guest_folder;
  wh_strings_t allowed_hosts;
  double download_megabytes;
  bool may_fetch;
  bool may_post;

  const char *database;
  const char *label;
  const char *shard;
  const char *markdown;
  const char *junit;

  wh_strings_t configs;
  wh_strings_t slurm_arguments;
  size_t shards;
  bool updates_configs;
  bool surveys;
  bool minimizes;
  bool uses_slurm;

  wh_strings_t sources;
  size_t batches;
  size_t programs;
  bool bisects;
} wh_options_t;

// `words` are those after the command's name.
wh_status_t wh_options_parse(wh_arena_t *arena, wh_command_bits_t commands, wh_strings_t words,
                             wh_options_t *out_options, wh_error_t *err);
// Those that were given to `command` with `--slurm`, and that its shards need too.
wh_strings_t wh_options_for_shards(wh_arena_t *arena, const wh_options_t *options,
                                   wh_command_bits_t command);
// Checks `--shard` and the options for Slurm. The shard counts from zero.
wh_status_t wh_options_read_shard(const wh_options_t *options, size_t *out_shard,
                                  size_t *out_shards, wh_error_t *err);
// The given options that `command` does not use, though another verb of its name does.
wh_strings_t wh_options_idle(wh_arena_t *arena, const wh_options_t *options,
                             wh_command_bits_t command);

#endif
