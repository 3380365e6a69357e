// cli/paths.h: tells base/writer.h which files a command line names, before the command runs.
#ifndef WH_CLI_PATHS_H
#define WH_CLI_PATHS_H

#include "cli/options.h"

// Every file is an input, unless its option's row says that it is an output. Fails if one is both.
wh_status_t wh_paths_declare(const wh_options_t *options, wh_command_bits_t command,
                             wh_error_t *err);

// Spares each file that a flag names, as in `--flag=FILE` or `@FILE`.
void wh_paths_spare_flags(wh_strings_t flags);

#endif
