"""The ways in which a module can spell a path, against what the stock compiler does with each."""

import json
from pathlib import Path

import pytest

from tests import hostile, stock
from tests.hostile import CANARY, COMMAND, HEADER
from tests.modules import CPU, GOOD, NEWEST
from tests.report_forms import zip_of
from tests.suites import column

COMPILE = ["--iree", NEWEST, "--", *CPU]


def stock_log(name):
    compiler = stock.programs(NEWEST) / "iree-compile"
    return stock.run(compiler, name, *CPU, "-o", "/dev/null").stderr


def escaped(text):
    return "".join(f"\\{ord(letter):02X}" for letter in str(text))


def invalid(location):
    """The verifier blames the location, which is quicker than a compile."""
    return f'func.func @f(%x: i32) {{\n"math.exp"(%x) : (i32) -> i32 loc({location})\nreturn\n}}\n'


UNVERIFIED = ["--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=0"]
LOCATIONS = {
    "plain": lambda path: invalid(f'"{path}":1:1'),
    "no caret": lambda path: invalid(f'"{path}":2:1'),
    "named": lambda path: invalid(f'"op"("{path}":1:1)'),
    "fused": lambda path: invalid(f'fused<"a">[unknown, "{path}":1:1]'),
    "range": lambda path: invalid(f'"{path}":1:2 to 2:3'),
    "alias": lambda path: invalid("#late") + f'#late = loc("{path}":1:1)\n',
    "escapes": lambda path: invalid(f'"{escaped(path)}\\00":0x1:0x1'),
    "gaps": lambda path: invalid(f'"{path}" // "a":\r : // 5\n 1 //:\n:\t1'),
    "nul": lambda path: "\n" * 5000 + invalid(f'"{path}"\0:1:\0 1'),
    "behind a return": lambda path: "#a = 1\n// a\r" + invalid(f'"{path}":1:1').replace("\n", "\r"),
    "bytecode": lambda path: hostile.bytecode(invalid(f'"{path}":1:1'), *UNVERIFIED),
    "range in bytecode": lambda path: hostile.bytecode(
        invalid(f'"{path}":1:2 to 2:3'), *UNVERIFIED
    ),
    "first bytecode": lambda path: hostile.bytecode(
        invalid(f'"{path}":1:1'), *UNVERIFIED, "--emit-bytecode-version=0"
    ),
}


@pytest.mark.parametrize("form", LOCATIONS)
def test_no_location_quotes_another_file(whittle, form):
    content = LOCATIONS[form](hostile.plant_canary("."))
    Path("m").write_bytes(content if isinstance(content, bytes) else content.encode())
    assert CANARY in stock_log("m")
    result = whittle("check", "m", "--log", "log", *COMPILE)
    log = Path("log").read_text()
    assert CANARY not in result.stdout + result.stderr + log
    assert "'math.exp' op" in log


def test_locations_keep_their_file_and_line_and_the_culprit_its_place(check, write):
    canary = hostile.plant_canary(".")
    write("m.mlir", hostile.failing(f'"{canary}":1:1'))
    verdict = check("m.mlir", "--log", "log", *COMPILE)
    assert f"{canary}:1:0" in Path("log").read_text()
    trusted = check("m.mlir", "--log", "log", "--trust", *COMPILE)
    assert CANARY in Path("log").read_text()
    assert verdict["culprit"] == trusted["culprit"] and verdict["culprit"]["line"] == 2
    assert verdict["signature"] == trusted["signature"] == hostile.SIGNATURE


def test_parts_and_archives_pass_the_gate_too(whittle, write):
    module = "module {\n" + invalid(f'"{hostile.plant_canary(".")}":1:1') + "}\n"
    write("parts.mlir", f"module {{\n{GOOD}}}\n// -----\n{module}")
    Path("a.zip").write_bytes(zip_of({"m.mlir": module}))
    for words in ["parts.mlir"], ["parts.mlir", "--part", "2"], ["a.zip"], ["-"]:
        whittle("check", *words, "--log", "log", *COMPILE, code=125, input=module)
        assert "'math.exp' op" in Path("log").read_text() and CANARY not in Path("log").read_text()


@pytest.mark.parametrize(
    "dictionary",
    [
        f'{{path = "{COMMAND}"}}',
        f'{{"{escaped("path")}" = "{escaped(COMMAND)}"}}',
        f'{{path // data = "k.o"\n = "{COMMAND}"}}',
        "{path = #name}",
    ],
)
def test_no_object_reaches_the_shell(whittle, write, dictionary):
    write(COMMAND, "")
    write("m.mlir", f'#name = "{COMMAND}"' + hostile.linking(dictionary))
    assert "--trust" in whittle("check", "m.mlir", *COMPILE, code=2).stderr
    assert not Path("marker").exists()
    stock_log("m.mlir")
    assert Path("marker").exists()


def test_nothing_comes_together_once_it_has_passed(whittle, write):
    """Neither text parses, until its locations are blanked or its columns are 0."""
    write(COMMAND, "")
    write("m.mlir", hostile.linking(f'{{path loc(unknown) = "{COMMAND}"}}'))
    whittle("check", "m.mlir", *COMPILE, code=2)
    assert not Path("marker").exists()
    write("m.mlir", invalid(f'"{hostile.plant_canary(".")}":1:5x7'))
    whittle("check", "m.mlir", "--log", "log", *COMPILE, code=125)
    assert CANARY not in Path("log").read_text()


def test_an_object_must_be_one_and_lie_in_the_folder(whittle, write):
    def check(name, *words):
        write("case/m.mlir", hostile.linking(f'{{path = "{name}"}}'))
        return whittle("check", "case/m.mlir", *words, *COMPILE).returncode

    write("case/k.c", "int k(void) { return 1; }\n")
    assert stock.run("cc", "-c", "case/k.c", "-o", "case/k.o").returncode == 0
    Path("k.o").hardlink_to("case/k.o")
    Path("case/link.o").symlink_to("../k.o")
    write("case/script.o", f"INPUT({hostile.plant_canary('.')})\n")
    assert check("case/k.o") == check("k.o", "--trust") == 0
    assert {check(name) for name in ("k.o", "case/../k.o", "case/link.o", "case/script.o")} == {2}
    assert CANARY in stock_log("case/m.mlir")


def test_a_modules_own_machine_code_is_compiled_but_not_run(check, write):
    compiler = stock.programs(NEWEST) / "iree-compile"
    lowered = stock.run(compiler, write("m.mlir", GOOD), *CPU, "--compile-to=hal").stdout
    assert "hal.executable.binary" in lowered
    write("m.mlir", lowered)
    Path("m.mlirbc").write_bytes(hostile.bytecode(lowered))
    flags = [*COMPILE, "--compile-from=hal"]
    for name in "m.mlir", "m.mlirbc":
        check(name, *flags, code=0)
        assert "machine code" in check(name, "--run", *flags, code=125)["message"]
    assert "machine code" not in str(check("m.mlir", "--run", "--trust", *flags, code=None))


def with_attribute(attribute):
    return GOOD.replace(" {\n", f" attributes {{{attribute}}} {{\n", 1)


@pytest.mark.parametrize(
    "attribute, is_refused",
    [
        ('a.b = {static_library_output = "left.o", link_static = true}', True),
        ("a.b = {link_embedded = false}", True),
        ("a.b = {link_embedded = true, link_static = false}", False),
        ('llvm.module_asm = [".include \\22notes\\22"]', True),
        ('a.b = #util.preprocessing_pipeline<"snapshot-op-locations{filename=left}">', True),
        ('preprocessing_pipeline = #util.preprocessing_pipeline<"cse">', False),
        ('a.path = "/etc/passwd", path = "/etc/passwd"', False),
    ],
)
def test_attributes_that_run_or_write_need_trust(whittle, write, attribute, is_refused):
    write("m.mlir", "// CHECK: llvm.inline_asm\n" + with_attribute(attribute))
    whittle("eval", "m.mlir", "--seed", "1", "--iree", NEWEST, code=2 if is_refused else 0)
    whittle("eval", "m.mlir", "--seed", "1", "--iree", NEWEST, "--trust", code=0)


def test_a_headers_paths_leave_the_folder_only_with_trust(whittle, write):
    write("x.bin", "\0" * 128)
    write("case/m.mlir", f"{HEADER}// input: 4x8xf32=@../x.bin\n{GOOD}")
    assert "no file in its folder" in whittle("eval", "case/m.mlir", code=2).stderr
    whittle("eval", "case/m.mlir", "--trust", code=0)


def test_a_file_that_a_flag_reads_passes_the_gate(whittle, write):
    write("spec.mlir", invalid(f'"{hostile.plant_canary(".")}":1:1'))
    flag = "--iree-codegen-tuning-spec-path=spec.mlir"
    write("m.mlir", HEADER.replace("%s", f"%s {flag}") + GOOD)
    assert f"without the file's {flag}" in whittle("check", "m.mlir", code=125).stdout
    whittle("check", "m.mlir", "--trust", "--log", "log")
    assert CANARY in Path("log").read_text()


def test_a_reproducers_pipeline_passes_the_allow_list_in_a_suite(whittle, write):
    def reproducer(pipeline):
        resource = f'mlir_reproducer: {{pipeline: "builtin.module({pipeline})"}}'
        header = f"// RUN: iree-opt %s --run-reproducer\n// iree: {NEWEST}\n"
        return f"{header}{GOOD}{{-# external_resources: {{{resource}}} #-}}\n"

    write("cases/harmless.mlir", reproducer("cse"))
    write("cases/writes.mlir", reproducer("snapshot-op-locations{filename=left}"))
    result = json.loads(whittle("suite", "run", "cases", "--json", code=1).stdout)
    assert column(result, "class") == {"harmless": "pass", "writes": "rejected"}
    assert not Path("left").exists()
    whittle("suite", "run", "cases", "--trust", code=0)
    assert Path("left").exists()


def test_links_stay_in_the_suite(suite, write):
    suite.add("real")
    module = (suite.folder / "real.mlir").read_text()
    write("outside/m.mlir", module)
    write("outside/flags", "--function=main\n")
    write("cases/.git/m.mlir", module)
    write("cases/flagged/model.mlir", module)
    for name, target in {
        "inside.mlir": "real.mlir",
        "file.mlir": "../outside/m.mlir",
        "folder": "../outside",
        "git.mlir": ".git/m.mlir",
        "flagged/run_module_io_flags.txt": "../../outside/flags",
    }.items():
        (suite.folder / name).symlink_to(target)
    rejected = dict.fromkeys(["file", "folder", "git", "flagged"], "rejected")
    assert column(suite.run(code=1), "class") == {"real": "pass", "inside": "pass"} | rejected
    assert set(column(suite.run("--trust", "--no-run", code=0), "class").values()) == {"pass"}


def test_a_models_weights_stay_in_its_folder(whittle, tmp_path):
    Path("case").mkdir()
    Path("case/weights").symlink_to(hostile.plant_canary("."))
    Path("case/m.onnx").write_bytes(b"\x08\x08\x3a\x00\x0a\x08location\x12\x87\x00weights")
    assert "lie outside its folder" in whittle("check", "case/m.onnx", code=2).stderr


def test_controls_are_spelled_out_and_other_text_is_kept(whittle):
    name = "é€\u00a0\033[2J\u009b\r\x7f\udc9b.mlir"
    shown = "é€\u00a0\\u001b[2J\\u009b\\u000d\\u007f\\u009b.mlir"
    assert shown in whittle("check", name, code=2).stderr
    name = name.replace("\udc9b", "")
    printed = whittle("check", name, "--json", code=2).stdout
    assert "\u009b" not in printed and name in json.loads(printed)["error"]
