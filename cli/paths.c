// cli/paths.c: declares a command's input and output files. It goes by the table of options, so
// that a new option's files are safe from the start.
#include "cli/paths.h"

#include <string.h>

#include "base/writer.h"
#include "cli/option_table.h"

static void spare_if_file(const char *word) {
  if (wh_file_is_regular(word)) wh_writer_spare(word);
}

void wh_paths_spare_flags(wh_strings_t flags) {
  for (size_t i = 0; i < flags.count; i++) {
    for (const char *mark = flags.items[i]; (mark = strpbrk(mark, "=@"));) spare_if_file(++mark);
  }
}

static void spare_words(wh_strings_t words) {
  for (size_t i = 0; i < words.count; i++) spare_if_file(words.items[i]);
  wh_paths_spare_flags(words);
}

static wh_strings_t values_of(const wh_options_t *options, const wh_option_t *option) {
  const void *field = (const char *)options + option->offset;
  if (option->kind == WH_WORDS) return *(const wh_strings_t *)field;
  const char **word = (const char **)field;
  return (wh_strings_t){word, option->kind == WH_WORD && *word ? 1 : 0};
}

static wh_status_t allow_values(const wh_option_t *option, wh_strings_t values, wh_error_t *err) {
  // As in `--output @FILE`, where `-` is no file.
  bool has_mark = option->value[0] == '@';
  for (size_t i = 0; i < values.count; i++) {
    if (has_mark && values.items[i][0] != '@') continue;
    wh_status_t status = wh_writer_allow(values.items[i] + has_mark, err);
    if (status != WH_OK) return wh_error_wrap(err, status, "%s", option->name);
  }
  return WH_OK;
}

wh_status_t wh_paths_declare(const wh_options_t *options, wh_command_bits_t command,
                             wh_error_t *err) {
  spare_words(options->operands);
  if (wh_strings_contain(options->operands, "-")) spare_if_file("/dev/stdin");
  wh_paths_spare_flags(options->flags);
  // It may be yet to be made.
  wh_writer_spare(options->database);
  for (const wh_option_t *option = NULL; (option = wh_option_next(command, option));) {
    if (!option->is_output) spare_words(values_of(options, option));
  }
  for (const wh_option_t *option = NULL; (option = wh_option_next(command, option));) {
    if (option->is_output) WH_TRY(allow_values(option, values_of(options, option), err));
  }
  return WH_OK;
}
