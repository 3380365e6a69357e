// cli/options.h: the command line, and the help that describes it.
#ifndef WH_CLI_OPTIONS_H
#define WH_CLI_OPTIONS_H

#include "cases/exercise.h"

typedef enum {
  WH_COMMAND_CHECK = 1 << 0,
  WH_COMMAND_REDUCE = 1 << 1,
  WH_COMMAND_TOOLCHAIN = 1 << 2,
  WH_COMMAND_BISECT = 1 << 3,
  WH_COMMAND_TRIAGE = 1 << 8,
  WH_COMMAND_CORPUS = 1 << 9,
  WH_COMMAND_EVAL = 1 << 6,
  WH_COMMAND_DIFF = 1 << 7,
  WH_COMMAND_SUITE = 1 << 12,
} wh_command_bit_t;

// What was not given is NULL, zero or empty.
typedef struct {
  wh_strings_t operands;
  wh_strings_t flags;  // The words after `--`.
  bool wants_help;
  bool wants_json;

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
  const char *device;
  const char *via;
  const char *against;
  wh_strings_t targets;
  double atol;
  double rtol;
  bool wants_run;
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
  bool minimizes;
  bool uses_slurm;
} wh_options_t;

// `words` are those after the command's name.
wh_status_t wh_options_parse(wh_arena_t *arena, wh_command_bit_t command, wh_strings_t words,
                             wh_options_t *out_options, wh_error_t *err);
void wh_options_print_help(wh_command_bit_t command);

#endif
