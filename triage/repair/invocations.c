// triage/repair/invocations.c: filters, renames and completes the flags of pasted commands.
#include "triage/repair/invocations.h"

#include <string.h>

#include "base/markdown.h"
#include "cases/allow_list.h"
#include "cases/case.h"
#include "runners/toolchain/flags.h"
#include "runners/toolchain/targets.h"

#define NOISE                                                                                     \
  "^(mlir-(print|elide|timing|pretty|disable-threading|pass-statistics)|debug|stats|time-passes|" \
  "print-(after|before)|verify-diagnostics|split-input-file|iree-mlir-to-vm|dump-pass-pipeline|"  \
  "run-reproducer)"
// The compiler takes LLVM's thousands of options too, and a word given to one may be a file's name.
#define FOREIGN_WORD "^-++(?!iree-|mlir-|compile-|output-format)[^=]*=(?!(true|false|\\d+)$)"
#define CPU_FLAG "iree-llvmcpu-target-cpu"
#define USUAL_CPU "znver4"

enum { MOST_COMMANDS = 8 };

static const struct {
  const char *pattern;
  const char *replacement;
} respellings[] = {
    {"^--?(iree-hal-target-backends)=(dylib(-llvm-aot)?|llvm|cpu)$", "--$1=llvm-cpu"},
    {"^--?(iree-hal-target-backends)=vulkan$", "--$1=vulkan-spirv"},
    {"^--?(iree-hal-target-backends)=hip$", "--$1=rocm"},
    {"^--?iree-hal-target-device=(llvm-cpu|vmvx)$", "--iree-hal-target-backends=$1"},
    {"^--?(iree-input-type)=(mhlo|xla)\\w*$", "--$1=stablehlo"},
    {"^--?iree-llvm-", "--iree-llvmcpu-"},
};

// What in a log or in prose puts a back end first.
static const struct {
  const char *backend;
  const char *pattern;
} backends[] = {
    {"rocm", "(?i)\\b(rocm|hip|amdgpu|gfx\\d{2,3}[\\da]|mi\\d{3}x?)\\b"},
    {"cuda", "(?i)\\b(cuda|nvptx\\w*|sm_\\d+)\\b"},
    {"vulkan-spirv", "(?i)\\b(vulkan|spir-?v)\\b"},
    {"vmvx", "(?i)\\bvmvx\\b"},
    {"llvm-cpu", "(?i)cpu\\b"},
};

static void note_flags(wh_arena_t *arena, wh_invocation_t *invocation, const char *form,
                       wh_strings_t flags) {
  if (!flags.count) return;
  wh_strings_t spans = {0};
  for (size_t i = 0; i < flags.count; i++)
    WH_PUSH(arena, spans, wh_markdown_code(arena, flags.items[i]));
  WH_PUSH(arena, invocation->repairs,
          wh_string_format(arena, "%s %s.", form, wh_strings_join(arena, spans, ", ")));
}

static const char *respell(wh_arena_t *arena, wh_invocation_t *invocation, const char *flag) {
  for (size_t i = 0; i < WH_COUNT_OF(respellings); i++) {
    if (!wh_regex_test(respellings[i].pattern, flag)) continue;
    const char *now = wh_regex_replace(arena, wh_regex_of(respellings[i].pattern), flag,
                                       respellings[i].replacement);
    WH_PUSH(arena, invocation->repairs,
            wh_string_format(arena, "Spelled %s as %s.", wh_markdown_code(arena, flag),
                             wh_markdown_code(arena, now)));
    return now;
  }
  return wh_regex_replace(arena, wh_regex_of("\\A-(?=[a-z][\\w-]{2})"), flag, "--");
}

static void take_flags(wh_arena_t *arena, wh_invocation_t *invocation, wh_strings_t flags) {
  wh_strings_t noise = {0};
  wh_strings_t refused = {0};
  for (size_t i = 0; i < flags.count; i++) {
    const char *name = wh_flag_name(flags.items[i]);
    wh_flag_safety_t safety = wh_flag_safety(flags.items[i]);
    if (safety == WH_FLAG_ALLOWED && !invocation->uses_opt &&
        wh_regex_test(FOREIGN_WORD, flags.items[i]))
      safety = WH_FLAG_REFUSED;
    if (wh_regex_test(NOISE, name) || wh_string_ends_with(flags.items[i], "=")) {
      WH_PUSH(arena, noise, flags.items[i]);
    } else if (safety != WH_FLAG_ALLOWED) {
      WH_PUSH(arena, refused,
              wh_string_format(arena, "%.*s", (int)strcspn(flags.items[i], "="), flags.items[i]));
      // Python passes the path of the wheel's own linker, as whittle does.
      invocation->lacks_flags |=
          safety != WH_FLAG_ONLY_REPORTS && !wh_string_ends_with(name, "embedded-linker-path");
    } else {
      const char *flag = respell(arena, invocation, flags.items[i]);
      if (invocation->uses_opt || !wh_strings_contain(invocation->flags, flag))
        WH_PUSH(arena, invocation->flags, flag);
      if (wh_string_ends_with(flag, flags.items[i])) WH_PUSH(arena, invocation->typed, flag);
    }
  }
  note_flags(arena, invocation, "Left out what could run programs or touch files:", refused);
  note_flags(arena, invocation, "Left out what does not change the compile:", noise);
}

static const char *find_in(wh_arena_t *arena, const char *text, const char *pattern) {
  wh_match_t match;
  return wh_regex_find(wh_regex_of(pattern), wh_text_of(text), &match)
             ? wh_string_copy(arena, match.groups[1])
             : NULL;
}

static void add_flag(wh_arena_t *arena, wh_invocation_t *invocation, const char *name,
                     const char *value, const char *reason) {
  const char *flag = wh_string_format(arena, "--%s=%s", name, value);
  invocation->flags = wh_strings_copy(arena, invocation->flags);
  invocation->repairs = wh_strings_copy(arena, invocation->repairs);
  WH_PUSH(arena, invocation->flags, flag);
  WH_PUSH(arena, invocation->repairs,
          wh_string_format(arena, "Added %s, %s.", wh_markdown_code(arena, flag), reason));
}

static bool has_flag(wh_arena_t *arena, wh_strings_t flags, const char *pattern) {
  return wh_flags_without(arena, flags, pattern).count != flags.count;
}

static void complete_target(wh_arena_t *arena, const wh_report_t *report,
                            wh_invocation_t *invocation) {
  const char *backend = wh_flags_backend(invocation->flags);
  const char *reason = "which the report names elsewhere";
  if (wh_string_equal(backend, "rocm") &&
      !has_flag(arena, invocation->flags, "^iree-(rocm|hip)-target(-chip)?$")) {
    const char *chip = find_in(arena, report->text, "\\b(gfx\\d{2,3}[\\da])\\b");
    add_flag(arena, invocation, "iree-rocm-target", chip ? chip : wh_target_find(backend)->chip,
             chip ? reason : "since the report names no chip");
  }
  const char *architecture =
      wh_string_equal(backend, "cuda") ? find_in(arena, report->text, "\\b(sm_\\d+)\\b") : NULL;
  if (architecture && !has_flag(arena, invocation->flags, "cuda.*-target"))
    add_flag(arena, invocation, "iree-cuda-target", architecture, reason);
  if (!wh_string_equal(wh_flags_value(invocation->flags, CPU_FLAG), "host") &&
      wh_flags_value(invocation->flags, CPU_FLAG))
    return;
  const char *cpu = wh_string_equal(backend, "llvm-cpu")
                        ? find_in(arena, report->text, "\\bcpu = \"(?!host)([\\w-]+)\"")
                        : NULL;
  invocation->hides_cpu = !cpu && wh_flags_value(invocation->flags, CPU_FLAG);
  if (!cpu) return;
  invocation->flags = wh_flags_without(arena, invocation->flags, "^" CPU_FLAG "$");
  add_flag(arena, invocation, CPU_FLAG, cpu, "which is the CPU in the log");
}

// The one that a log names, or else all: first those that the text mentions, then the usual ones.
// The rest are long shots.
static wh_strings_t order_backends(wh_arena_t *arena, const wh_report_t *report,
                                   size_t *out_likely) {
  wh_strings_t found = {0};
  const char *logged = find_in(arena, report->text, "#hal\\.executable\\.target<\"([\\w-]+)\"");
  if (logged)
    WH_PUSH(arena, found, wh_target_find(logged) ? wh_target_find(logged)->backend : logged);
  for (size_t i = 0; !logged && i < WH_COUNT_OF(backends); i++) {
    if (wh_regex_test(backends[i].pattern, report->symptom.text))
      WH_PUSH(arena, found, backends[i].backend);
  }
  for (int is_usual = 1; is_usual >= 0; is_usual--) {
    *out_likely = found.count;
    for (const wh_target_t *target = wh_targets; !logged && target->name; target++) {
      if (target->is_usual == is_usual && !wh_strings_contain(found, target->backend))
        WH_PUSH(arena, found, target->backend);
    }
  }
  return found;
}

static void add_for_compiler(wh_arena_t *arena, const wh_report_t *report, wh_text_t module,
                             wh_invocation_t invocation, wh_invocations_t *invocations) {
  bool names_own_target = wh_regex_find(
      wh_regex_of("hal\\.executable\\.variant|hal\\.device\\.targets|#hal\\.device\\.target"),
      module, NULL);
  bool is_dispatch = wh_regex_find(wh_regex_of("^hal\\.executable "), module, NULL);
  if (is_dispatch && !has_flag(arena, invocation.flags, "^compile-(mode|from)$")) {
    wh_invocation_t alone = invocation;
    add_flag(arena, &alone, "compile-mode", "hal-executable",
             "since the module is a dumped dispatch");
    WH_PUSH(arena, *invocations, alone);
    if (!invocation.is_reported) return;
  }
  bool is_local = wh_flags_value(invocation.flags, "iree-hal-target-device");
  size_t likely = 1;
  wh_strings_t choices = wh_flags_backend(invocation.flags) || names_own_target ? WH_STRINGS(NULL)
                         : is_local ? WH_STRINGS("llvm-cpu")
                                    : order_backends(arena, report, &likely);
  for (size_t i = 0; i < choices.count; i++) {
    wh_invocation_t each = invocation;
    each.is_second_guess = i > 0;
    each.is_long_shot = i >= likely;
    if (choices.items[i])
      add_flag(arena, &each,
               is_local ? "iree-hal-local-target-device-backends" : "iree-hal-target-backends",
               choices.items[i],
               invocation.is_reported ? "since the command has no target"
                                      : "since the report has no command for `iree-compile`");
    complete_target(arena, report, &each);
    WH_PUSH(arena, *invocations, each);
    if (!each.hides_cpu) continue;
    each.is_second_guess = true;
    each.flags = wh_flags_without(arena, each.flags, "^" CPU_FLAG "$");
    add_flag(arena, &each, CPU_FLAG, USUAL_CPU, "as a guess at the CPU that `host` stood for");
    WH_PUSH(arena, *invocations, each);
  }
}

// A pipeline may name a pass that only the reporter's tool has, and the compiler runs most passes.
static bool only_uses_opt(wh_invocations_t invocations) {
  for (size_t i = 0; i < invocations.count; i++) {
    if (!invocations.items[i].uses_opt) return false;
  }
  return true;
}

bool wh_invocation_is_whole(const wh_invocation_t *invocation) {
  return !invocation->uses_opt && !wh_flags_value(invocation->flags, "compile-to") &&
         !wh_flags_value(invocation->flags, "compile-mode");
}

static void add_stand_in(wh_arena_t *arena, wh_text_t module, wh_invocations_t *invocations) {
  wh_invocation_t *first = NULL;
  for (wh_invocation_t *each = invocations->items; each < WH_END(*invocations); each++) {
    const char *backend = wh_invocation_is_whole(each) ? wh_flags_backend(each->flags) : NULL;
    if (!backend || each->is_fallback) continue;
    if (!first) first = each;
    bool is_generic =
        wh_string_equal(backend, "llvm-cpu") && !wh_flags_value(each->flags, CPU_FLAG);
    if (is_generic && each->is_reported == first->is_reported) return;
  }
  if (!first || wh_text_find(module, "#hal.")) return;
  wh_invocation_t stand_in = {
      .flags = wh_flags_retarget(arena, first->flags, wh_target_find("cpu")),
      .repairs = wh_strings_copy(arena, first->repairs),
      .is_reported = first->is_reported,
      .lacks_flags = first->lacks_flags,
      .is_stand_in = true,
      .is_second_guess = true};
  WH_PUSH(arena, stand_in.repairs,
          "Compiled for a generic CPU, for want of a device for the reported target.");
  WH_PUSH(arena, *invocations, stand_in);
}

bool wh_command_uses_opt(const wh_pasted_command_t *command) {
  return wh_string_ends_with(command->program, "-opt");
}

static wh_invocation_t invocation_of(wh_arena_t *arena, const wh_pasted_command_t *command,
                                     const wh_tools_help_t *help) {
  wh_invocation_t invocation = {wh_command_uses_opt(command),
                                .repairs = wh_strings_copy(arena, command->repairs)};
  const char *program = invocation.uses_opt ? "iree-opt" : "iree-compile";
  if (!wh_string_equal(command->program, program))
    WH_PUSH(arena, invocation.repairs,
            wh_string_format(arena, "Ran the release's `%s` in place of `%s`.", program,
                             command->program));
  wh_strings_t flags =
      wh_pasted_flags(arena, command, invocation.uses_opt ? &help->opt : &help->compiler);
  // Its other flags are for the run.
  if (wh_string_equal(command->program, "iree-run-mlir"))
    flags = wh_flags_without(arena, flags, "^(?!iree-)");
  take_flags(arena, &invocation, flags);
  return invocation;
}

wh_invocations_t wh_invocations_plan(wh_arena_t *arena, const wh_report_t *report,
                                     const wh_tools_help_t *help, wh_text_t module) {
  wh_invocations_t invocations = {0};
  const char *pipeline = wh_case_reproducer_flag(arena, &(wh_case_t){.text = module});
  for (size_t i = 0; i < WH_MIN(report->commands.count, MOST_COMMANDS); i++) {
    wh_invocation_t invocation = invocation_of(arena, &report->commands.items[i], help);
    invocation.is_reported = report->commands.items[i].post == report->commands.items[0].post;
    if (!invocation.uses_opt) add_for_compiler(arena, report, module, invocation, &invocations);
    if (invocation.uses_opt && (invocation.flags.count || !pipeline))
      WH_PUSH(arena, invocations, invocation);
  }
  if (pipeline) {
    wh_invocation_t invocation = {true, .is_reported = true};
    WH_PUSH(arena, invocation.repairs, "Ran the pipeline that the crash reproducer carries.");
    take_flags(arena, &invocation, WH_STRINGS(pipeline));
    WH_PUSH(arena, invocations, invocation);
  }
  if (only_uses_opt(invocations))
    add_for_compiler(arena, report, module, (wh_invocation_t){.is_fallback = invocations.count > 0},
                     &invocations);
  add_stand_in(arena, module, &invocations);
  return invocations;
}
