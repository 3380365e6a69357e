// cli/options.c: reads a command line by the table of options.
#include "cli/options.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/regex.h"
#include "cli/commands.h"
#include "cli/option_table.h"

enum { LARGEST_COUNT = 4096 };

static const wh_option_t *find_long(wh_command_bits_t commands, wh_text_t name) {
  for (const wh_option_t *option = wh_option_table; option->name; option++) {
    if ((option->commands & commands) && wh_text_equal(name, option->name)) return option;
  }
  return NULL;
}

// Gives the value that is part of `word`, as in `--jobs=2` and `-j2`, or NULL.
static const wh_option_t *find_option(wh_command_bits_t commands, const char *word,
                                      const char **out_value) {
  wh_text_t name = {word, strcspn(word, "=")};
  if (word[1] == '-') {
    *out_value = word[name.size] ? word + name.size + 1 : NULL;
    return find_long(commands, name);
  }
  const wh_option_t *found = NULL;
  for (const wh_option_t *option = NULL; (option = wh_option_next(commands, option));) {
    // LLVM's tools take `-output`, but here that must not mean `-o utput`.
    if (wh_text_equal(name, option->name + 1)) return NULL;
    if (!found && option->short_name && wh_string_starts_with(word, option->short_name))
      found = option;
  }
  *out_value = word[2] ? word + 2 + (word[2] == '=') : NULL;
  return found;
}

static wh_strings_t commands_with(wh_arena_t *arena, const char *name) {
  wh_strings_t names = {0};
  for (const wh_cli_command_t *command = wh_commands; command->name; command++) {
    if (find_long(command->bit, wh_text_of(name)))
      WH_PUSH(arena, names, wh_command_title(arena, command));
  }
  return names;
}

static wh_status_t refuse(wh_arena_t *arena, wh_command_bits_t commands, const char *word,
                          wh_error_t *err) {
  const char *name = wh_string_copy(arena, (wh_text_t){word, strcspn(word, "=")});
  if (wh_regex_test("^--?(iree|mlir)-", name)) {
    return wh_error_set(err, WH_INVALID, "'%s' is the compiler's flag, so it goes after '--'",
                        name);
  }
  wh_strings_t others = commands_with(arena, name);
  if (others.count) {
    return wh_error_set(err, WH_INVALID, "this command has no option '%s'; it is for %s", name,
                        wh_strings_join(arena, others, ", "));
  }
  wh_strings_t names = {0};
  for (const wh_option_t *option = NULL; (option = wh_option_next(commands, option));)
    WH_PUSH(arena, names, option->name);
  const char *nearest = wh_strings_nearest(names, name);
  if (nearest)
    return wh_error_set(err, WH_INVALID, "there is no option '%s'; did you mean '%s'?", name,
                        nearest);
  return wh_error_set(
      err, WH_INVALID,
      "there is no option '%s'; --help lists them, and a compiler's flags go after '--'", name);
}

static const char *comma_hint(const char *value) {
  return wh_regex_test("^\\d+,\\d", value) ? "; write a point for the decimal comma" : "";
}

static wh_status_t store(wh_arena_t *arena, const wh_option_t *option, const char *value,
                         void *field, wh_error_t *err) {
  double number = 0;
  bool is_number = value && wh_string_to_positive(value, &number);
  switch (option->kind) {
    case WH_SWITCH: *(bool *)field = true; break;
    case WH_WORD: *(const char **)field = value; break;
    case WH_WORDS: wh_strings_extend(arena, field, WH_STRINGS(value)); break;
    case WH_NAMES: wh_strings_extend(arena, field, wh_strings_split(arena, value, ", ")); break;
    case WH_NUMBER:
      if (!is_number)
        return wh_error_set(err, WH_INVALID, "%s takes a number above zero, not '%s'%s",
                            option->name, value, comma_hint(value));
      *(double *)field = number;
      break;
    case WH_TOLERANCE:
      // Zero means that it was not given, so the least number above it stands in.
      if (!is_number && !wh_regex_test("^0(\\.0*)?$", value))
        return wh_error_set(err, WH_INVALID, "%s takes a number from zero up, not '%s'%s",
                            option->name, value, comma_hint(value));
      *(double *)field = is_number ? number : DBL_TRUE_MIN;
      break;
    case WH_COUNT:
      if (!is_number || number != floor(number) || number > LARGEST_COUNT) {
        return wh_error_set(err, WH_INVALID, "%s takes a whole number from 1 to %d, not '%s'",
                            option->name, LARGEST_COUNT, value);
      }
      *(size_t *)field = (size_t)number;
      break;
  }
  return WH_OK;
}

wh_status_t wh_options_parse(wh_arena_t *arena, wh_command_bits_t commands, wh_strings_t words,
                             wh_options_t *out_options, wh_error_t *err) {
  *out_options = (wh_options_t){0};
  for (size_t i = 0; i < words.count; i++) {
    const char *word = words.items[i];
    if (wh_string_equal(word, "--")) {
      out_options->flags = (wh_strings_t){words.items + i + 1, words.count - i - 1};
      break;
    }
    if (word[0] != '-' || !word[1]) {
      WH_PUSH(arena, out_options->operands, word);
      continue;
    }
    const char *value = NULL;
    const wh_option_t *option = find_option(commands, word, &value);
    if (!option) return refuse(arena, commands, word, err);
    if (option->kind == WH_SWITCH && value)
      return wh_error_set(err, WH_INVALID, "%s takes no value", option->name);
    if (option->kind != WH_SWITCH && !value && i + 1 < words.count) value = words.items[++i];
    if (option->kind != WH_SWITCH && (!value || !*value || wh_string_equal(value, "--"))) {
      return wh_error_set(err, WH_INVALID, "%s needs a value: %s", option->name, option->value);
    }
    WH_PUSH(arena, out_options->given,
            value ? wh_string_format(arena, "%s=%s", option->name, value) : option->name);
    WH_TRY(store(arena, option, value, (char *)out_options + option->offset, err));
  }
  return WH_OK;
}

static wh_text_t name_in(const char *given) {
  return (wh_text_t){given, strcspn(given, "=")};
}

wh_status_t wh_options_read_shard(const wh_options_t *options, size_t *out_shard,
                                  size_t *out_shards, wh_error_t *err) {
  if (options->uses_slurm && options->shard)
    return wh_error_set(err, WH_INVALID, "--slurm makes the shards itself; --shards says how many");
  if (!options->uses_slurm && (options->shards || options->slurm_arguments.count))
    return wh_error_set(err, WH_INVALID,
                        "--shards and --slurm-arg need --slurm; --shard I/N runs one part here");
  const char *shard = options->shard ? options->shard : "1/1";
  char *rest = NULL;
  size_t number = wh_regex_test("\\A\\d{1,6}/\\d{1,6}\\z", shard) ? strtoul(shard, &rest, 10) : 0;
  *out_shards = number ? strtoul(rest + 1, NULL, 10) : 0;
  *out_shard = number - 1;
  if (number && number <= *out_shards) return WH_OK;
  return wh_error_set(err, WH_INVALID, "--shard takes I/N, from 1/N to N/N, not '%s'", shard);
}

wh_strings_t wh_options_for_shards(wh_arena_t *arena, const wh_options_t *options,
                                   wh_command_bits_t command) {
  wh_strings_t words = {0};
  for (size_t i = 0; i < options->given.count; i++) {
    const wh_option_t *option = find_long(command, name_in(options->given.items[i]));
    if (option && !option->skips_shards) WH_PUSH(arena, words, options->given.items[i]);
  }
  return words;
}

wh_strings_t wh_options_idle(wh_arena_t *arena, const wh_options_t *options,
                             wh_command_bits_t command) {
  wh_strings_t idle = {0};
  for (size_t i = 0; i < options->given.count; i++) {
    const char *name = wh_string_copy(arena, name_in(options->given.items[i]));
    if (!find_long(command, wh_text_of(name)) && !wh_strings_contain(idle, name))
      WH_PUSH(arena, idle, name);
  }
  return idle;
}
