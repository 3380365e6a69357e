// cli/main.c: picks the command, and turns an error into a message and an exit code.
#include <malloc.h>
#include <signal.h>
#include <stdio.h>

#include "base/event.h"
#include "base/file.h"
#include "base/janitor.h"
#include "base/job.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/help.h"
#include "cli/paths.h"
#include "cli/report.h"
#include "suite/db/history.h"

static const wh_cli_command_t *find_command(const char *name, const char *verb) {
  for (const wh_cli_command_t *command = wh_commands; command->name; command++) {
    if (wh_string_equal(name, command->name) &&
        (!command->verb || wh_string_equal(verb, command->verb)))
      return command;
  }
  return NULL;
}

static wh_status_t refuse_name(wh_arena_t *arena, const char *name, wh_error_t *err) {
  wh_strings_t names = wh_command_words(arena, NULL);
  const char *nearest = wh_strings_nearest(names, name);
  if (!nearest) nearest = wh_strings_nearest(WH_STRINGS("--help", "--version"), name);
  for (const wh_cli_command_t *command = wh_commands; command->name; command++) {
    if (wh_string_equal(name, command->verb) && !nearest)
      nearest = wh_command_title(arena, command);
  }
  if (wh_file_is_regular(name)) nearest = wh_string_format(arena, "check %s", name);
  if (nearest)
    return wh_error_set(err, WH_INVALID, "there is no command '%s'; did you mean '%s'?", name,
                        nearest);
  return wh_error_set(err, WH_INVALID, "there is no command '%s'; the first word is one of %s",
                      name, wh_strings_join(arena, names, ", "));
}

static wh_status_t refuse_verb(wh_arena_t *arena, const char *name, const char *verb,
                               wh_error_t *err) {
  wh_strings_t verbs = wh_command_words(arena, name);
  const char *nearest = verb ? wh_strings_nearest(verbs, verb) : NULL;
  if (nearest)
    return wh_error_set(err, WH_INVALID, "there is no command '%s %s'; did you mean '%s %s'?", name,
                        verb, name, nearest);
  return wh_error_set(err, WH_INVALID, "after '%s' comes one of %s", name,
                      wh_strings_join(arena, verbs, ", "));
}

// `words` start with the command's name. Options may stand before its verb.
static wh_status_t run_command(wh_arena_t *arena, wh_strings_t words, bool wants_help,
                               int *out_code, wh_error_t *err) {
  const char *name = words.items[0];
  wh_command_bits_t bits = wh_command_bits(name);
  if (!bits) return refuse_name(arena, name, err);
  wh_options_t options;
  WH_TRY(wh_options_parse(arena, bits, wh_strings_without(arena, words, 0), &options, err));
  const char *verb = options.operands.count ? options.operands.items[0] : NULL;
  const wh_cli_command_t *command = find_command(name, verb);
  if (wants_help || options.wants_help) {
    if (command)
      wh_help_command(arena, command);
    else
      wh_help_overview(arena, name, stdout);
    return WH_OK;
  }
  if (!command) return refuse_verb(arena, name, verb, err);
  if (command->verb) options.operands = wh_strings_without(arena, options.operands, 0);
  if (!options.database) options.database = WH_DEFAULT_DB;
  wh_strings_t idle = wh_options_idle(arena, &options, command->bit);
  if (idle.count)
    wh_event_note("'%s' has no use for %s", wh_command_title(arena, command),
                  wh_strings_join(arena, idle, ", "));
  WH_TRY(wh_paths_declare(&options, command->bit, err));
  return command->run(arena, &options, out_code, err);
}

static wh_status_t dispatch(wh_arena_t *arena, wh_strings_t words, int *out_code, wh_error_t *err) {
  if (words.count == 0) {
    wh_help_overview(arena, NULL, stderr);
    *out_code = WH_EXIT_ERROR;
    return WH_OK;
  }
  if (wh_strings_contain(WH_STRINGS("--version", "-V", "version"), words.items[0])) {
    puts("whittle " WH_VERSION);
    return WH_OK;
  }
  bool wants_help = wh_strings_contain(WH_STRINGS("--help", "-h", "help"), words.items[0]);
  if (wants_help) words = wh_strings_without(arena, words, 0);
  if (words.count) return run_command(arena, words, wants_help, out_code, err);
  wh_help_overview(arena, NULL, stdout);
  return WH_OK;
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
  wh_console_error(err->message);
  if (mentions(arena, words, "--json"))
    wh_report_json(json_pack("{s:o}", "error", wh_json_string(err->message)));
  if (status == WH_UNAVAILABLE) return WH_EXIT_CANNOT_TELL;
  return mentions(arena, words, "--same-as") ? WH_EXIT_STOP_BISECTING : WH_EXIT_ERROR;
}

int main(int count, char **arguments) {
  // Each candidate needs about as much memory as the last one freed, so keep it from the kernel.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
  // Coroutines take turns, so they gain nothing from heaps of their own.
  mallopt(M_ARENA_MAX, 1);
  wh_console_guard();
  wh_events_listen(wh_console_show);
  wh_jobs_catch_signals();
  wh_arena_t *arena = wh_arena_create();
  wh_strings_t words = {(const char **)arguments + 1, (size_t)count - 1};
  int code = WH_EXIT_YES;
  wh_error_t err = {""};
  wh_status_t status = dispatch(arena, words, &code, &err);
  // Whatever else went wrong may only follow from an input that changed.
  if (wh_files_check_texts(&err) != WH_OK) status = WH_SYSTEM;
  if (status == WH_OK && (fflush(stdout) != 0 || ferror(stdout)))
    status = wh_error_system(&err, "cannot print the result");
  if (status != WH_OK) code = report_error(arena, words, status, &err);
  wh_arena_destroy(arena);
  wh_janitor_finish();
  // Dying of the signal tells a shell to stop its loop too.
  if (wh_jobs_caught_signal() && fflush(stdout) == 0) raise(wh_jobs_caught_signal());
  return code;
}
