// tests/unit/report_test.c: what triage reads in a report, and what it makes of it.
#include <string.h>

#include "base/markdown.h"
#include "tests/unit/expect.h"
#include "triage/read/match.h"
#include "triage/repair/invocations.h"
#include "triage/repair/variants.h"

#define FUNCTION "func.func @f(%a: f32) -> f32 {\n  return %a : f32\n}\n"
#define ILLEGAL(op) "failed to legalize operation '" op "' that was explicitly marked illegal"
#define TORCH(shape) "!torch.vtensor<[" shape "],f32>"

static wh_arena_t *arena;

static wh_report_t read_report(const char *text) {
  wh_thread_t *thread = WH_NEW(arena, wh_thread_t, 1);
  *thread = (wh_thread_t){"", .posts = wh_strings_copy(arena, WH_STRINGS(text))};
  const wh_rules_t *rules = NULL;
  wh_report_t report = {0};
  wh_error_t err;
  wh_rules_load(arena, (wh_strings_t){0}, &rules, &err);
  EXPECT(wh_report_read(arena, thread, rules, 0, &report, &err) == WH_OK, text);
  return report;
}

static void test_commands(void) {
  static const char *const rows[][2] = {
      {"me@box:~$ cd x && ./tools/iree-compile a.mlir -iree-hal-target-backends=vmvx -o=b 2> log",
       "--iree-hal-target-backends=vmvx"},
      {"I ran iree-compile --iree-hal-target-backends=vmvx --iree-a and it doesn't work.",
       "--iree-hal-target-backends=vmvx --iree-a"},
      {"```\niree-compile\n--iree-hal-target-backends vmvx\n--iree-a=1\n```",
       "--iree-hal-target-backends=vmvx --iree-a=1"},
      {"iree-compile --iree-hal-target-backends vmvx --iree-switch word --iree-valued word and so "
       "on",
       "--iree-hal-target-backends=vmvx --iree-switch --iree-valued=word"},
      {"iree-compile --iree-old-ukernels --iree-hal-target-backends=vmvx --iree-old -1 a.mlir",
       "--iree-old-ukernels --iree-hal-target-backends=vmvx --iree-old=-1"},
      {"$ stablehlo-opt a.mlir --iree-a", "--iree-a"},
      {"iree-run-mlir a.mlir --Xcompiler,--iree-hal-target-backends=vmvx --input=2xf32",
       "--iree-hal-target-backends=vmvx"},
      {"iree-compile.exe <input> ^\n  --iree-hal-target-backends=dylib",
       "--iree-hal-target-backends=llvm-cpu"},
      {"`iree-compile --version` is new.\n0.\tProgram arguments: iree-opt a.mlir "
       "--pass-pipeline=builtin.module(a{b=1 c=2}, d)",
       "--pass-pipeline=builtin.module(a{b=1 c=2}, d)"},
      {"I compiled for the `-iree-hal-target-backends=vmvx` target.",
       "--iree-hal-target-backends=vmvx"},
      {"compile_str(s, target_backends=[\"vmvx\"], input_type=InputType.TOSA)",
       "--iree-hal-target-backends=vmvx --iree-input-type=tosa"},
      {"iree-compile - --iree-hal-target-device=hip[0] --mlir-print-ir-after-all\non gfx1100",
       "--iree-hal-target-device=hip[0] --iree-rocm-target=gfx1100"},
      {"iree-compile a.mlir --iree-hal-target-backends=llvm-cpu "
       "--iree-llvmcpu-target-cpu=host\n{cpu = \"znver2\"}",
       "--iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=znver2"},
      {"backend #hal.executable.target<\"cuda\", \"cuda-nvptx-fb\", {arch = \"sm_86\"}>",
       "--iree-hal-target-backends=cuda --iree-cuda-target=sm_86"},
  };
  wh_tools_help_t help = {wh_flag_help_read(
      arena, wh_text_of("  --iree-switch       - A switch\n  --iree-valued=<string> - A value\n"))};
  for (size_t i = 0; i < WH_COUNT_OF(rows); i++) {
    wh_report_t report = read_report(rows[i][0]);
    wh_invocations_t invocations = wh_invocations_plan(arena, &report, &help, wh_text_of(FUNCTION));
    EXPECT_STRING(wh_strings_join(arena, invocations.items[0].flags, " "), rows[i][1]);
  }
  wh_report_t report =
      read_report("iree-run-module --module=a.vmfb --input=\"2xf32=1 2\" --input @b.npy");
  if (EXPECT(report.runs.count == 1, "a run"))
    EXPECT_STRING(wh_strings_join(
                      arena, wh_pasted_flags(arena, report.runs.items, &(wh_flag_help_t){0}), "|"),
                  "--module=a.vmfb|--input=2xf32=1 2|--input=@b.npy");
}

static void test_versions(void) {
  static const char *const rows[][2] = {
      {"IREE compiler version 3.0.0rc20241117 @ 29c451b00ecc\n  LLVM version 20.0.0git", "3.0.0"},
      {"iree-3.7.0rc20250828", "2025-08-28"},
      {"releases/tag/candidate-20221214.358", "2022-12-14"},
      {"iree-compiler==20240828.999", "20240828.999"},
      {"Python 3.11.0, torch 2.9.0, ROCm 6.2.0, iree-base-compiler 3.2.0", "3.2.0"},
      {"iree-base-compiler 3.2.0, Python 3.11.0", "3.2.0"},
      {"torch.aten.mm works in 3.1.0 but fails in v3.2.0.", "3.1.0 3.2.0"},
      {"| 3.10.0 | ok |\n| 3.11.0 | hangs |", "3.10.0 3.11.0"},
      {"With IREE 3.4, it breaks", "3.4.0"},
      {"### Version information\n\n8314b5ccb30a", "8314b5ccb30a"},
      {"https://github.com/iree-org/iree/commit/9c85e30df30d6efcf68a7a1b594e89322bd6085d",
       "20241104.1068"},
      {"producer_version = \"3.1.0\", ToT, https://gist.github.com/a/aca9f318d3b5f147", ""},
  };
  for (size_t i = 0; i < WH_COUNT_OF(rows); i++) {
    wh_version_clues_t clues = read_report(rows[i][0]).versions;
    wh_strings_t got = {0};
    for (const wh_version_clue_t *clue = clues.items; clues.count--; clue++)
      WH_PUSH(arena, got, clue->release ? clue->release : clue->date ? clue->date : clue->commit);
    EXPECT_STRING(wh_strings_join(arena, got, " "), rows[i][1]);
  }
}

static void test_errors(void) {
  static const struct {
    const char *report;
    const char *found;
    bool is_same;
  } rows[] = {
      {"C:\\a.mlir:1:2: error: failed to legalize operation 'tosa.mul'",
       ILLEGAL("tosa.mul") ": %0 = \"tosa.mul\"()", true},
      {"<unknown>:0: error: loc(\"a/b\"): " ILLEGAL("tosa.mul"), ILLEGAL("tosa.mul"), true},
      {"Failed to legalize operation `tosa.mul` on Vulkan", ILLEGAL("tosa.mul"), true},
      {"error: " ILLEGAL("torch.aten.add"), ILLEGAL("torch.aten.addmm"), false},
      {"failed to legalize operation torch.aten.add", ILLEGAL("torch.aten.addmm"), false},
      {"error: failed to legalize operation", ILLEGAL("tosa.mul"), false},
      {"error: 'func.func' op write affecting operations on glo",
       "'func.func' op write affecting operations on global resources", true},
      {"error: 'func.func' op failed to distribute", "'func.func' op failed to vectorize", false},
      {"iree-lld: error: undefined symbol: log10f", "undefined symbol: log10f", true},
      {"iree-lld: error: undefined symbol: log10f", "undefined symbol: expf", false},
      {"error: failed to translate executables\nerror: uses 9 bytes of widgets",
       "failed to translate executables", false},
      {"a.mlir:1:1: error: failed to legalize\n  operation 'tosa.mul' that was",
       ILLEGAL("tosa.mul"), true},
      {"error:\n  uses 9 bytes of widgets", "uses 12 bytes of widgets", true},
      {"All it says is: yield operand is not\nequivalent, sadly", "Yield operand is not equivalent",
       true},
      {"error: " ILLEGAL("mhlo.fft"), ILLEGAL("stablehlo.fft"), true},
      {"It does not compile.", ILLEGAL("tosa.mul"), false},
  };
  for (size_t i = 0; i < WH_COUNT_OF(rows); i++) {
    wh_report_t report = read_report(rows[i].report);
    wh_finding_t finding = {WH_CLASS_CODEGEN, "", rows[i].found};
    EXPECT(
        (wh_symptom_match(arena, &report.symptom, &finding) == WH_MATCH_EXACT) == rows[i].is_same,
        rows[i].report);
  }
  EXPECT_STRING(read_report("I get `error: no widgets` here.").symptom.errors.items[0].message,
                "no widgets");
}

static void test_prose_is_no_symptom(void) {
  static const char *const reports[] = {
      "I failed to get a stack, and was unable to build with symbols.",
      "It crashes with a segmentation fault, or an assertion failed, I forget which.",
      "The results are wrong: I get NaN. There is one error: my own.",
      "It hangs, runs out of memory, and is unsupported.",
  };
  for (size_t i = 0; i < WH_COUNT_OF(reports); i++) {
    wh_report_t report = read_report(reports[i]);
    wh_finding_t finding = {WH_CLASS_MISMATCH, "", ""};
    EXPECT(wh_symptom_match(arena, &report.symptom, &finding) == WH_MATCH_UNQUOTED, reports[i]);
  }
}

static void test_crashes(void) {
  wh_report_t report = read_report(
      "iree-compile: X.cpp:1: void f(): Assertion `!empty()' failed.\n"
      " #7 0x7f mlir::tensor::ConcatOp::build(int) /a.cpp:1\n"
      " #8 0x7f (anonymous namespace)::FoldPad<int>::matchAndRewrite(int) /a.cpp:1\n");
  wh_finding_t same = {WH_CLASS_CRASH, "", "SIGSEGV",
                       .frames = WH_STRINGS("Value::getType", "FoldPad::matchAndRewrite")};
  wh_finding_t other = {WH_CLASS_CRASH, "", "SIGSEGV",
                        .frames = WH_STRINGS("Value::getType", "FoldSlice::matchAndRewrite")};
  wh_finding_t invalid = {WH_CLASS_VERIFIER, "", "'tensor.concat' op size mismatch"};
  wh_finding_t unrelated = {WH_CLASS_VERIFIER, "", "'tensor.pad' op size mismatch"};
  EXPECT(wh_symptom_match(arena, &report.symptom, &same) == WH_MATCH_PLACE, "the same pattern");
  EXPECT(wh_symptom_match(arena, &report.symptom, &other) == WH_MATCH_NONE, "another pattern");
  EXPECT(wh_symptom_match(arena, &report.symptom, &invalid) == WH_MATCH_PLACE,
         "the op that was built");
  EXPECT(wh_symptom_match(arena, &report.symptom, &unrelated) == WH_MATCH_NONE, "another op");
  report = read_report("a.cpp:1: T mlir::getSymbolLessMaps(U): Assertion `!e.empty()' failed.");
  same.frames = WH_STRINGS("AffineExpr::getContext", "mlir::getSymbolLessMaps");
  EXPECT(wh_symptom_match(arena, &report.symptom, &same) == WH_MATCH_PLACE, "the same function");
}

static void test_runs(void) {
  static const wh_finding_t findings[] = {
      {WH_CLASS_MISMATCH, "mismatch: math.exp", "result 0 is 1, not 2"},
      {WH_CLASS_RUNTIME_CRASH, "runtime-crash: SIGSEGV", "it dies of SIGSEGV"},
      {WH_CLASS_RUNTIME_ERROR, "runtime-error: x", "OUT_OF_RANGE; failed to map 16 bytes"},
      {WH_CLASS_RUNTIME_ERROR, "runtime-error: it does not finish", "it does not finish in 9 s",
       .is_hang = true},
  };
  // A mark for each of those that is the reported failure.
  static const char *const rows[][2] = {
      {"Mismatched elements: 3 / 4 (75%)", "X..."},
      {"[FAILED] result[0]: element at index 1 (3) does not match the expected (2)", "X..."},
      {"$ iree-run-module --module=a\nSegmentation fault", ".X.."},
      {"a/b.c:12: OUT_OF_RANGE; failed to map 4096 bytes; while invoking", "..X."},
      {"a/b.c:12: INVALID_ARGUMENT; result value mismatch", "...."},
      {"ValueError:\n  a/b.c:12: OUT_OF_RANGE;\n  failed to map\n  8 bytes;\n  [ 0] main", "..X."},
      {"$ iree-run-module --module=a", "XXXX"},
      {"Wrong output shape\na.mlir:1:1: error: 'tosa.mul' op result mismatch", "...."},
      {"Stack dump:\nSegmentation fault", "...."},
  };
  for (size_t i = 0; i < WH_COUNT_OF(rows); i++) {
    wh_report_t report = read_report(rows[i][0]);
    char marks[] = "....";
    for (size_t f = 0; f < WH_COUNT_OF(findings); f++) {
      if (wh_symptom_match(arena, &report.symptom, &findings[f])) marks[f] = 'X';
    }
    EXPECT(wh_string_equal(marks, rows[i][1]), rows[i][0]);
  }
}

static void test_modules(void) {
  static const struct {
    const char *report;
    size_t count;
    const char *piece;  // Of the first module to be tried.
  } rows[] = {
      {"#map = affine_map<(d0) -> (d0)>\n" FUNCTION "It fails.", 1, "(d0)>\nmodule {\nfunc.func"},
      {"```\n" FUNCTION "// -----\nmodule {\n" FUNCTION "}\n```", 1, "return"},
      {FUNCTION "\n#a = 1\nfunc.func @f() {\n  return\n}", 2, "f32\n}\n}\n"},
      {"1. Save:\n   ```mlir\n" FUNCTION "   ```\n2. Run.", 1, "return"},
      {"```module {\n" FUNCTION "}```", 1, "module {\nfunc"},
      {"module {\n" FUNCTION "\nand so on (sorry", 1, "f32\n}\n}\n"},
      {"a.mlir:1:1: error: bad\nfunc.func @f() {\n^\n", 0, NULL},
      {"func @f() {\n  %0 = linalg.init_tensor [2, %a, 3, %b] : T\n  %1 = mhlo.abs %0 : T\n}", 1,
       "func.func @f() {\n  %0 = tensor.empty(%a, %b) : T\n  %1 = stablehlo.abs"},
      {"module {\n  %0 = a.b dense_resource<__elided__> : tensor<2xf32>\n}", 1,
       "dense<1.0> : tensor<2xf32>"},
      {"func.func @f() {\n  a.b {c = #a<precision LOW>}\n}", 1, "#a<precision LOW>"},
      {"a.mlir:1:1: error: bad\n  %0 = arith.constant dense<1> : tensor<2xi64>\n  ^", 1,
       "return %0 : tensor<2xi64>"},
      {"%2 = arith.cmpf olt, %0, %1 : tensor<2xf32>", 1,
       "(%0: tensor<2xf32>, %1: tensor<2xf32>) -> (tensor<2xi1>)"},
      {"%2 = tensor.extract %0[%c1, %i] : tensor<2x2xf32>", 1,
       "%i: index) -> (f32) {\n  %c1 = arith.constant 1 : index"},
      {"%3 = linalg.matmul ins(%0, %1 : A, B) outs(%2 : C) -> C", 1,
       "(%0: A, %1: B, %2: C) -> (C)"},
      {"%1:2 = \"tosa.b\"(%0) {c = 1 : i32} : (A) -> (B, C)", 1, "return %1#0, %1#1 : B, C"},
      {"%1 = torch.aten.elu %0, %float9.990000e-06_7 : A, !torch.float -> A", 1,
       "torch.constant.float 9.990000e-06"},
      {"%2 = torch.aten.view %0, %1 : " TORCH("6") ", !torch.list<int> -> " TORCH("?,3"), 1,
       "int -1\n  %item1_of_1 = torch.constant.int 3"},
      {"%2 = torch.aten.argmax %0, %1 : " TORCH("4,5,6") ", !torch.int -> " TORCH("4,5"), 1,
       "%1 = torch.constant.int 2"},
  };
  for (size_t i = 0; i < WH_COUNT_OF(rows); i++) {
    wh_listings_t listings = read_report(rows[i].report).listings;
    if (!EXPECT(listings.count == rows[i].count, rows[i].report) || !listings.count) continue;
    wh_variants_t variants = {0};
    (listings.items[0].kind <= WH_LISTING_DUMP ? wh_variants_repair : wh_variants_rebuild)(
        arena, listings.items, &variants);
    const char *text =
        variants.count ? wh_string_copy(arena, variants.items[0]->text) : rows[i].report;
    EXPECT(variants.count && strstr(text, rows[i].piece), text);
  }
}

static void test_ops_that_cannot_stand_alone(void) {
  static const char *const reports[] = {
      "%1 = arith.extsi %0 : i8 to i32",
      "%1 = vector.transfer_read %0[%c0], %cst : tensor<4xf32>, vector<4xf32>",
      "note: see current operation: %4 = \"tensor.splat\"(%3) : (i64) -> tensor<1xi64>",
      "%1 = torch.vtensor.literal(dense<1> : tensor<i1>) : !torch.vtensor<[],i1>",
  };
  for (size_t i = 0; i < WH_COUNT_OF(reports); i++) {
    wh_listings_t listings = read_report(reports[i]).listings;
    wh_variants_t variants = {0};
    if (EXPECT(listings.count == 1, reports[i]))
      wh_variants_rebuild(arena, listings.items, &variants);
    EXPECT(variants.count == 0, reports[i]);
  }
}

// The complaints are those of IREE's releases.
static void test_mending(void) {
  static const char *const rows[][3] = {
      {"attribute 'p' failed to satisfy constraint: i64 dense array attribute",
       "{p = dense<[1, 0]> : tensor<2xi64>, pp = dense<1> : tensor<2xi64>}",
       "{p = array<i64: 1, 0>, pp = dense<1> : tensor<2xi64>}"},
      {"Invalid attribute `p` in property conversion: dense<1>",
       "{p = dense<1> : tensor<2xi64>} {p = dense<> : tensor<0xi64>}",
       "{p = array<i64: 1, 1>} {p = array<i64>}"},
      {"attribute 'shift' failed to satisfy constraint: i8 dense array attribute",
       "{shift = [11 : i32, 2 : i32]}", "{shift = array<i8: 11, 2>}"},
      {"attribute 'axis' failed to satisfy constraint: 32-bit signless integer attribute",
       "{axis = 0 : i64}", "{axis = 0 : i32}"},
      {"custom op 'arith.maxf' is unknown", "arith.maxf %a", "arith.maximumf %a"},
      {"custom op 'tensor.expand_shape' expected 'output_shape'",
       "tensor.expand_shape %a [[0, 1]] : tensor<6xf32> into tensor<2x3xf32>",
       "tensor.expand_shape %a [[0, 1]] output_shape [2, 3] : tensor<6xf32> into tensor<2x3xf32>"},
      {"custom op 'linalg.fill' [parseNamedStructuredOpRegion]",
       "linalg.fill(%s, %a) : f32, tensor<2xf32> -> tensor<2xf32>",
       "linalg.fill ins(%s : f32) outs(%a : tensor<2xf32>) -> tensor<2xf32>"},
      {"custom op 'bufferization.to_tensor' expected 'to'",
       "bufferization.to_tensor %m : memref<?x4xf32>",
       "bufferization.to_tensor %m : memref<?x4xf32> to tensor<?x4xf32>"},
      {"unknown Flow type: dispatch.tensor", "!flow.dispatch.tensor<T>",
       "!iree_tensor_ext.dispatch.tensor<T>"},
      {"use of undeclared SSA value name", "arith.maxf %a", "no cure"},
  };
  for (size_t i = 0; i < WH_COUNT_OF(rows); i++) {
    const wh_variant_t *mended =
        wh_variant_mend(arena, &(wh_variant_t){.text = wh_text_of(rows[i][1])}, rows[i][0]);
    EXPECT_STRING(mended ? wh_string_copy(arena, mended->text) : "no cure", rows[i][2]);
  }
}

int main(void) {
  arena = wh_arena_create();
  test_commands();
  test_versions();
  test_errors();
  test_prose_is_no_symptom();
  test_crashes();
  test_runs();
  test_modules();
  test_mending();
  test_ops_that_cannot_stand_alone();
  EXPECT_STRING(wh_markdown_code(arena, "`a\n@b"), "`` `a @b ``");
  EXPECT_STRING(wh_markdown_block(arena, "", wh_text_of("a\n````\nb")),
                "`````\na\n````\nb\n`````\n");
  wh_arena_destroy(arena);
  return failures != 0;
}
