// cli/option_table.h: the options, as the parser, the help, the manual and completion read them.
#ifndef WH_CLI_OPTION_TABLE_H
#define WH_CLI_OPTION_TABLE_H

#include "cli/options.h"

typedef enum {
  WH_SWITCH,
  WH_WORD,
  WH_WORDS,  // May be given again.
  WH_NAMES,  // Likewise, or with commas between them.
  WH_NUMBER,
  WH_TOLERANCE,
  WH_COUNT,
} wh_option_kind_t;

typedef struct {
  const char *name;
  const char *value;  // Its name in the help. NULL for a switch.
  wh_option_kind_t kind;
  size_t offset;  // In wh_options_t.
  wh_command_bits_t commands;
  const char *help;  // NULL for one that only whittle itself gives.
  const char *short_name;
  bool is_output;     // Its value names a file to write. Any other option's file is an input.
  bool skips_shards;  // It decides no verdict, so `suite run --slurm` acts on it itself.
} wh_option_t;

// Ends with a row that has no name.
extern const wh_option_t wh_option_table[];

// The row after `option`, or the first for NULL, that the help of one of `commands` shows.
const wh_option_t *wh_option_next(wh_command_bits_t commands, const wh_option_t *option);

#endif
