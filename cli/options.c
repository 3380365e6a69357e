// cli/options.c: the table of options.
#include "cli/options.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/regex.h"

typedef enum { SWITCH, TEXT, TEXTS, NAMES, NUMBER, TOLERANCE, COUNT } kind_t;

typedef struct {
  const char *name;
  const char *value;  // Its name in the help.
  kind_t kind;
  size_t offset;
  unsigned commands;
  const char *help;  // NULL for one that only whittle itself gives.
  const char *short_name;
} option_t;

enum {
  CHECK = WH_COMMAND_CHECK,
  REDUCE = WH_COMMAND_REDUCE,
  TOOLCHAIN = WH_COMMAND_TOOLCHAIN,
  BISECT = WH_COMMAND_BISECT,
  TRIAGE = WH_COMMAND_TRIAGE,
  CORPUS = WH_COMMAND_CORPUS,
  EVAL = WH_COMMAND_EVAL,
  DIFF = WH_COMMAND_DIFF,
  SUITE = WH_COMMAND_SUITE,
  JUDGING = CHECK | REDUCE | BISECT,
  EVALUATING = JUDGING | EVAL | DIFF,
  EVERY = EVALUATING | TRIAGE | CORPUS | SUITE | TOOLCHAIN,
  LARGEST_COUNT = 4096,
};

#define AT(field) offsetof(wh_options_t, field)

static const option_t options[] = {
    {"--output", "FILE", TEXT, AT(output), REDUCE, "the result (default: NAME.reduced.mlir)", "-o"},
    {"--iree", "X", TEXT, AT(iree), EVALUATING,
     "a release, virtual environment, build tree or iree-compile"},
    {"--tool", "PROGRAM", TEXT, AT(tool), CHECK | REDUCE,
     "test this *-opt program, with FLAGS as its arguments"},
    {"--same-as", "SIGNATURE", TEXT, AT(same_as), JUDGING, "only this failure counts"},
    {"--match", "REGEX", TEXT, AT(match), REDUCE, "keep what makes the program print this"},
    {"--slower-than", "SECONDS", NUMBER, AT(slower_than), REDUCE,
     "keep what takes this long to compile"},
    {"--test", "SCRIPT", TEXT, AT(script), REDUCE, "keep what makes this script exit with 0"},
    {"--test-arg", "WORD", TEXTS, AT(script_arguments), REDUCE,
     "give the script this before the file"},
    {"--invert", NULL, SWITCH, AT(is_inverted), REDUCE,
     "keep what makes the script fail, as mlir-reduce does"},
    {"--keep", "TEXT", TEXTS, AT(kept), REDUCE, "text that must stay in the module"},
    {"--lacks", "TEXT", TEXTS, AT(lacking), REDUCE, "text that must not"},
    {"--good", "X", TEXT, AT(good), REDUCE, "a toolchain that must compile the result"},
    {"--to-pass", NULL, SWITCH, AT(wants_pass_form), REDUCE,
     "also write the IR just before the failing pass"},
    {"--no-explain", NULL, SWITCH, AT(skips_explanation), REDUCE,
     "do not look for variants that compile"},
    {"--passes", "A,B", NAMES, AT(chosen_passes), REDUCE, "run only these passes"},
    {"--skip", "A,B", NAMES, AT(skipped_passes), REDUCE, "run all passes but these"},
    {"--list-passes", NULL, SWITCH, AT(wants_pass_list), REDUCE, "list the passes"},
    {"--stats", NULL, SWITCH, AT(wants_statistics), REDUCE, "show what each pass gained"},
    {"--jobs", "N", COUNT, AT(jobs), REDUCE, "tests at once (default: the usable cores)", "-j"},
    {"--repeat", "N", COUNT, AT(repeats), REDUCE, "give a flaky failure this many runs to show"},
    {"--time-limit", "SECONDS", NUMBER, AT(time_limit), REDUCE, "stop then, with the best so far"},
    {"--fresh", NULL, SWITCH, AT(is_fresh), REDUCE, "do not resume an interrupted run"},
    {"--all", NULL, SWITCH, AT(tries_all), BISECT, "try every release, since bugs come back"},
    {"--bad", "X", TEXT, AT(bad), BISECT, "a release or commit that fails, to start from"},
    {"--good", "X", TEXT, AT(good), BISECT, "an earlier or later one that does not"},
    {"--any-failure", NULL, SWITCH, AT(takes_any_failure), BISECT,
     "count every failure as this one"},
    {"--repo", "DIR", TEXT, AT(repository), BISECT,
     "a clone of IREE, to rank the commits at the edges"},
    {"--build", "COMMAND", TEXT, AT(build), BISECT,
     "bisect those commits, building each with this"},
    {"--build-dir", "DIR", TEXT, AT(build_folder), BISECT,
     "where it builds (default: build or ../iree-build)"},
    {"--fresh", NULL, SWITCH, AT(is_fresh), BISECT, "do not use remembered verdicts"},
    {"--timeout", "SECONDS", NUMBER, AT(timeout), JUDGING,
     "the limit for one compile or run (default: 300)"},
    {"--memory", "MB", NUMBER, AT(megabytes), JUDGING, "likewise (default: 3/4 of the machine's)"},
    {"--run", NULL, SWITCH, AT(wants_run), JUDGING | CORPUS, "also run it, and judge its results"},
    {"--function", "NAME", TEXTS, AT(exercise.functions), EVALUATING | CORPUS,
     "what to call; several make a sequence of calls"},
    {"--input", "VALUE", TEXTS, AT(exercise.inputs), EVALUATING | CORPUS,
     "an argument: 2x2xf32=1 2 3 4, @x.npy or 4xf32=@x.bin"},
    {"--parameters", "SCOPE=FILE", TEXTS, AT(exercise.parameters), EVALUATING,
     "external weights, in .irpa or .safetensors"},
    {"--seed", "N", TEXT, AT(exercise.seed), EVALUATING,
     "for the inputs and weights that are not given"},
    {"--expected", "VALUE", TEXTS, AT(exercise.expected), JUDGING,
     "your own answer for a result, in the same forms"},
    {"--against", "X", TEXT, AT(against), CHECK | REDUCE,
     "hold it against another toolchain, target or flags"},
    {"--atol", "X", TOLERANCE, AT(atol), JUDGING | DIFF,
     "allow this much, in place of what rounding explains"},
    {"--rtol", "X", TOLERANCE, AT(rtol), JUDGING | DIFF, "likewise, relative to the right answer"},
    {"--target", "A,B", NAMES, AT(targets), CHECK,
     "cpu, vmvx, rocm, vulkan or cuda, each with any :CHIP"},
    {"--device", "NAME", TEXT, AT(device), JUDGING, "the runtime's device (default: the target's)"},
    {"--run-via", "COMMAND", TEXT, AT(via), JUDGING,
     "run on another machine, as with 'ssh gpu-box'"},
    {"--output", "@FILE", TEXTS, AT(outputs), EVAL, "where a result goes, as .npy or raw .bin"},
    {"--strict", NULL, SWITCH, AT(is_strict), EVALUATING,
     "never have IREE lower an op that whittle lacks"},
    {"--round-each-op", NULL, SWITCH, AT(rounds_each_op), EVAL,
     "round to the declared type after every op"},
    {"--list-ops", NULL, SWITCH, AT(wants_op_list), EVAL, "list the ops that whittle can evaluate"},
    {"--timeout", "SECONDS", NUMBER, AT(timeout), EVAL | DIFF, "the limit for one evaluation"},
    {"--memory", "MB", NUMBER, AT(megabytes), EVAL | DIFF,
     "the limit for all tensors (default: 3/4 of the machine's)"},
    {"--rules", "FILE", TEXTS, AT(rules), JUDGING, "more rules for classifying diagnostics"},
    {"--log", "FILE", TEXT, AT(log), CHECK | REDUCE, "save all that the compiler printed"},
    {"--trust", NULL, SWITCH, AT(is_trusted), JUDGING,
     "keep header flags that load code or touch files"},
    {"--no-run", NULL, SWITCH, AT(forbids_running), JUDGING,
     "only compile, whatever the header says"},
    {"--find-links", "URL", TEXT, AT(find_links), TOOLCHAIN | BISECT,
     "a page or folder with more wheels, such as nightlies"},
    {"--output", "DIR", TEXT, AT(output), TRIAGE, "where the answer goes (default: NAME.triage)",
     "-o"},
    {"--fetch", NULL, SWITCH, AT(may_fetch), TRIAGE, "download the report's attachments and gists"},
    {"--allow-host", "HOST", TEXTS, AT(allowed_hosts), TRIAGE, "let --fetch use this host too"},
    {"--max-download", "MB", NUMBER, AT(download_megabytes), TRIAGE,
     "the limit for one file (default: 256)"},
    {"--post", NULL, SWITCH, AT(may_post), TRIAGE, "post the comment on the issue, or update it"},
    {"--iree", "X", TEXT, AT(iree), TRIAGE, "the toolchain to try, whatever the report says"},
    {"--time-limit", "SECONDS", NUMBER, AT(time_limit), TRIAGE,
     "for the search, and again for the reduction (default: 300)"},
    {"--guest", "DIR", TEXT, AT(guest_folder), TRIAGE},
    {"--iree", "X", TEXT, AT(iree), CORPUS, "the toolchain (default: each case's own release)"},
    {"--all", NULL, SWITCH, AT(tries_all), CORPUS, "replay on every recorded release"},
    {"--good", "X", TEXT, AT(good), CORPUS, "a release that must compile the new entry"},
    {"--name", "NAME", TEXT, AT(name), CORPUS, "the new entry's name (default: the file's)"},
    {"--source", "TEXT", TEXT, AT(source), CORPUS,
     "where its bug comes from (default: the header's)"},
    {"--corpus", "DIR", TEXT, AT(corpus), TRIAGE | CORPUS,
     "the known bugs (default: whittle's own)"},
    {"--jobs", "N", COUNT, AT(jobs), TRIAGE | CORPUS, "tests at once while reducing", "-j"},
    {"--timeout", "SECONDS", NUMBER, AT(timeout), TRIAGE | CORPUS, "the limit for one compile"},
    {"--db", "FILE", TEXT, AT(database), SUITE, "the history (default: whittle.db)"},
    {"--output", "DIR", TEXT, AT(output), SUITE, "where the report goes, or the reproducers", "-o"},
    {"--iree", "X", TEXT, AT(iree), SUITE, "the toolchain, for every case"},
    {"--config", "FILE", TEXTS, AT(configs), SUITE, "flags and expected failures, in IREE's JSON5"},
    {"--update-config", NULL, SWITCH, AT(updates_configs), SUITE,
     "make each config expect what was seen"},
    {"--target", "A,B", NAMES, AT(targets), SUITE,
     "cpu, vmvx, rocm, vulkan or cuda, each with any :CHIP"},
    {"--jobs", "N", COUNT, AT(jobs), SUITE, "cases at once (default: the usable cores)", "-j"},
    {"--timeout", "SECONDS", NUMBER, AT(timeout), SUITE,
     "the limit for one compile or run (default: 300)"},
    {"--memory", "MB", NUMBER, AT(megabytes), SUITE, "likewise (default: 3/4 of the machine's)"},
    {"--run", NULL, SWITCH, AT(wants_run), SUITE, "also run the cases that bring no inputs"},
    {"--no-run", NULL, SWITCH, AT(forbids_running), SUITE, "only compile"},
    {"--device", "NAME", TEXT, AT(device), SUITE, "the runtime's device (default: the target's)"},
    {"--seed", "N", TEXT, AT(exercise.seed), SUITE, "for the inputs that are not given"},
    {"--atol", "X", TOLERANCE, AT(atol), SUITE,
     "allow this much, in place of what rounding explains"},
    {"--rtol", "X", TOLERANCE, AT(rtol), SUITE, "likewise, relative to the right answer"},
    {"--rules", "FILE", TEXTS, AT(rules), SUITE, "more rules for classifying diagnostics"},
    {"--trust", NULL, SWITCH, AT(is_trusted), SUITE,
     "keep header flags that load code or touch files"},
    {"--fresh", NULL, SWITCH, AT(is_fresh), SUITE, "run unchanged cases too"},
    {"--label", "TEXT", TEXT, AT(label), SUITE, "a name for this run, such as a commit"},
    {"--minimize", NULL, SWITCH, AT(minimizes), SUITE,
     "reduce and bisect each new cause, and draft its issue"},
    {"--time-limit", "SECONDS", NUMBER, AT(time_limit), SUITE,
     "for each of those reductions (default: 300)"},
    {"--corpus", "DIR", TEXT, AT(corpus), SUITE, "the known bugs (default: whittle's own)"},
    {"--markdown", "FILE", TEXT, AT(markdown), SUITE, "also write what changed, for a job summary"},
    {"--junit", "FILE", TEXT, AT(junit), SUITE, "also write the results as JUnit XML"},
    {"--shard", "I/N", TEXT, AT(shard), SUITE, "run only this part, from 1/N to N/N"},
    {"--slurm", NULL, SWITCH, AT(uses_slurm), SUITE, "run the shards as a Slurm job array"},
    {"--shards", "N", COUNT, AT(shards), SUITE, "how many (default: 8)"},
    {"--slurm-arg", "WORD", TEXTS, AT(slurm_arguments), SUITE,
     "give sbatch this, such as --partition=gpu"},

    {"--json", NULL, SWITCH, AT(wants_json), EVERY, "print one JSON object"},
    {"--help", NULL, SWITCH, AT(wants_help), EVERY, "print this", "-h"},
};

void wh_options_print_help(wh_command_bit_t command) {
  for (const option_t *option = options; option < options + WH_COUNT_OF(options); option++) {
    if (!(option->commands & command) || !option->help) continue;
    int width =
        printf("  %s%s%s %s", option->short_name ? option->short_name : "",
               option->short_name ? ", " : "", option->name, option->value ? option->value : "");
    printf("%*s%s\n", 26 - width, "", option->help);
  }
}

// Gives the value that is part of `word`, as in `--jobs=2` and `-j2`, or NULL.
static const option_t *find_option(wh_command_bit_t command, const char *word,
                                   const char **out_value) {
  size_t length = strcspn(word, "=");
  for (const option_t *option = options; option < options + WH_COUNT_OF(options); option++) {
    if (!(option->commands & command)) continue;
    if (wh_text_equal((wh_text_t){word, length}, option->name)) {
      *out_value = word[length] ? word + length + 1 : NULL;
      return option;
    }
    if (option->short_name && wh_string_starts_with(word, option->short_name)) {
      *out_value = word[2] ? word + 2 + (word[2] == '=') : NULL;
      return option;
    }
  }
  return NULL;
}

static wh_status_t refuse(wh_arena_t *arena, wh_command_bit_t command, const char *word,
                          wh_error_t *err) {
  const char *name = wh_string_copy(arena, (wh_text_t){word, strcspn(word, "=")});
  if (wh_string_starts_with(name, "--iree-") || wh_string_starts_with(name, "--mlir-")) {
    return wh_error_set(err, WH_INVALID, "'%s' is the compiler's flag, so it goes after '--'",
                        name);
  }
  wh_strings_t names = {0};
  for (size_t i = 0; i < WH_COUNT_OF(options); i++) {
    if (options[i].commands & command) WH_PUSH(arena, names, options[i].name);
  }
  const char *nearest = wh_strings_nearest(names, name);
  if (nearest)
    return wh_error_set(err, WH_INVALID, "there is no option '%s'; did you mean '%s'?", name,
                        nearest);
  return wh_error_set(err, WH_INVALID, "there is no option '%s'; a compiler's flags go after '--'",
                      name);
}

static wh_status_t store(wh_arena_t *arena, const option_t *option, const char *value, void *field,
                         wh_error_t *err) {
  double number = 0;
  bool is_number = value && wh_string_to_positive(value, &number);
  switch (option->kind) {
    case SWITCH: *(bool *)field = true; break;
    case TEXT: *(const char **)field = value; break;
    case TEXTS: wh_strings_extend(arena, field, WH_STRINGS(value)); break;
    case NAMES: wh_strings_extend(arena, field, wh_strings_split(arena, value, ", ")); break;
    case NUMBER:
      if (!is_number)
        return wh_error_set(err, WH_INVALID, "%s takes a number above zero, not '%s'", option->name,
                            value);
      *(double *)field = number;
      break;
    case TOLERANCE:
      // Zero means that it was not given, so the least number above it stands in.
      if (!is_number && !wh_regex_test("^0(\\.0*)?$", value))
        return wh_error_set(err, WH_INVALID, "%s takes a number from zero up, not '%s'",
                            option->name, value);
      *(double *)field = is_number ? number : DBL_TRUE_MIN;
      break;
    case COUNT:
      if (!is_number || number != floor(number) || number > LARGEST_COUNT) {
        return wh_error_set(err, WH_INVALID, "%s takes a whole number from 1 to %d, not '%s'",
                            option->name, LARGEST_COUNT, value);
      }
      *(size_t *)field = (size_t)number;
      break;
  }
  return WH_OK;
}

wh_status_t wh_options_parse(wh_arena_t *arena, wh_command_bit_t command, wh_strings_t words,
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
    const option_t *option = find_option(command, word, &value);
    if (!option) return refuse(arena, command, word, err);
    if (option->kind == SWITCH && value)
      return wh_error_set(err, WH_INVALID, "%s takes no value", option->name);
    if (option->kind != SWITCH && !value && i + 1 < words.count) value = words.items[++i];
    if (option->kind != SWITCH && (!value || !*value || wh_string_equal(value, "--"))) {
      return wh_error_set(err, WH_INVALID, "%s needs a value: %s", option->name, option->value);
    }
    WH_TRY(store(arena, option, value, (char *)out_options + option->offset, err));
  }
  return WH_OK;
}
