"""What a stranger's report cannot do. A script that tells what it sees is the compiler."""

import json
import shutil

import pytest

from tests import mock_github, stock
from tests.report_forms import fence, prose_of, tar_of, zip_of

MODULE = "func.func @f(%a: f32) -> f32 {\n  return %a : f32\n}"
CPU = "--iree-hal-target-backends=llvm-cpu"
REPORT = f"Bug\n\nerror: the widget cannot be tiled\n\niree-compile m.mlir {CPU}\n"
needs_sandbox = pytest.mark.skipif(not stock.HAS_SANDBOX, reason="bubblewrap does not work")


@pytest.fixture
def compiler(only_releases):
    def call(commands="exit 0"):
        script = f'#!/bin/sh\ngrep -qs "@f(" -- "$1" || exit 0\n{commands}\n'
        only_releases(**{"3.14.0": script})

    return call


def telling(expression):
    return f'echo "error: saw [$({expression})]" >&2; exit 1'


@pytest.mark.parametrize("sandboxed", [pytest.param(True, marks=needs_sandbox), False])
def test_the_compiler_never_sees_the_token(triage, compiler, write, monkeypatch, sandboxed):
    # Its own environment, and that of each whittle above it.
    compiler(
        'p=$$; while [ $p -gt 0 ] && ! grep -qsE "python|pytest" /proc/$p/comm; do\n'
        '  seen="$seen $(tr -d "\\0" </proc/$p/environ)"; p=$(cut -d" " -f4 /proc/$p/stat)\n'
        "done\n" + telling('for word in ghs_ PATH=; do echo "$seen" | grep -c $word; done | xargs')
    )
    if not sandboxed:
        write("offline/bwrap", "#!/bin/sh\necho 'no namespaces' >&2\nexit 1\n")
    monkeypatch.setenv("GITHUB_TOKEN", "ghs_one")
    monkeypatch.setenv("GH_TOKEN", "ghs_two")
    answer = triage(REPORT + fence(MODULE), "--trust")
    assert answer["attempts"][0]["message"] == "saw [0 1]"
    assert answer["sandboxed"] == sandboxed
    assert ("without a sandbox" in answer["text"]) == (not sandboxed)
    assert ("no namespaces" in answer["notes"]) == (not sandboxed)


def test_without_a_sandbox_nothing_is_compiled(compiler, write, whittle, tmp_path):
    compiler(f"touch {tmp_path}/left")
    write("offline/bwrap", "#!/bin/sh\necho 'no namespaces' >&2\nexit 1\n")
    report = write("report.md", REPORT + fence(MODULE))
    error = whittle("triage", report, "-o", "answer", code=2).stderr
    checks = json.loads(whittle("doctor", "--json").stdout)["checks"]
    [cure] = [each["cure"] for each in checks if each["name"] == "sandbox"]
    assert "no namespaces" in error and "--trust" in error
    assert cure in error and "user namespaces" in cure
    assert not (tmp_path / "left").exists() and not (tmp_path / "answer").exists()


@needs_sandbox
def test_the_sandbox_hides_and_protects_files(triage, compiler, write, tmp_path):
    secret = write("secret", "hunter2")
    compiler(f"touch {tmp_path}/left $0.left 2>&-\n" + telling(f"cat {secret} 2>&-"))
    assert triage(REPORT + fence(MODULE))["attempts"][0]["message"] == "saw []"
    assert not list(tmp_path.rglob("*left"))


def test_limits_hold_in_the_sandbox(triage, compiler):
    compiler("exec sleep 60")
    answer = triage(REPORT + fence(MODULE), "--timeout", "0.3")
    assert answer["attempts"][0]["class"] == "timeout"


def test_shell_syntax_and_dangerous_flags_run_nothing(triage, compiler, tmp_path):
    compiler()
    left = tmp_path / "left"
    flags = [
        f"--iree-hal-preprocess-executables-with='touch {left}'",
        f"--iree-llvmcpu-embedded-linker-path={left}",
        f"--iree-hal-dump-executable-files-to={left}",
        f"--iree-llvmcpu-target-cpu=$(touch {left})",
        f"--load={left}", f"@{left}", f"-o={left}", "--iree-parameter-splat=left",
        "--exec-on-ir-change=sync", "--profile-actions-to=left", "--use-any-llvm-option=left",
    ]  # fmt: skip
    command = (
        f"iree-compile m.mlir {CPU} {' '.join(flags)} > {left}; touch {left} && `touch {left}`"
    )
    answer = triage(f"Bug\n\nerror: the widget cannot be tiled\n{fence(command)}\n{fence(MODULE)}")
    assert answer["attempts"][0]["flags"] == [CPU]
    assert "`--exec-on-ir-change`" in answer["text"]
    assert not list(tmp_path.rglob("left"))


@pytest.mark.parametrize(
    "attribute",
    [
        '#hal.executable.object<{path = "data.o"}>',
        '#hal<executable.object<{"\\70ath" = "data.o"}>>',
        '#hal.executable.target<"llvm-cpu", "static", {"st\\61tic_library_output" = "a.o"}>',
    ],
)
def test_attributes_that_touch_files_are_not_compiled(triage, compiler, attribute):
    compiler()
    answer = triage(REPORT + fence(f"module attributes {{a.b = {attribute}}} {{\n{MODULE}\n}}"))
    assert (answer["status"], answer["attempts"]) == ("needs-input", [])
    assert "could make the compiler touch files" in answer["text"]


def test_text_stays_text(triage, compiler):
    nasty = "@octocat ``` <img src=x> [a](b) `` **c** | #1"
    compiler(f"echo 'error: {nasty}' >&2; exit 1")
    command = fence(f"iree-compile m.mlir {CPU} @octocat '--iree-a=<img>'")
    answer = triage(f"Bug\n\nerror: other {nasty} d\n{command}\n{fence(MODULE)}")
    assert answer["text"].count("@octocat") >= 2
    prose = prose_of(answer["text"])
    assert not [piece for piece in ("@", "`", "<img", "](", "**c", "#1") if piece in prose]


def test_a_report_without_ir_gets_a_polite_request(triage, github):
    answer = triage(f"It fails\n\nSee {github.url}/model.mlir and {github.url}/model.tflite.")
    assert answer["status"] == "needs-input"
    assert not github.requests
    for words in ("Thank you", "Please", "MLIR module", "--version", "without --fetch", "not MLIR"):
        assert words in answer["text"]


def test_an_archive_stays_in_its_folder(triage, github, compiler, tmp_path):
    compiler()
    files = {"../" * 20 + str(tmp_path / "left"): "x", "link/left": "x", "/m.mlir": MODULE}
    urls = [
        github.serve("/a.tar.gz", tar_of(files, [("link", str(tmp_path))])),
        github.serve("/a.zip", zip_of(files)),
    ]
    assert triage(REPORT + " ".join(urls), "--fetch")["attempts"]
    assert not list(tmp_path.rglob("left"))


@pytest.mark.parametrize(
    "content, reason",
    [
        (zip_of({"m.mlir": " " * 5_000_000}), "unpacks to more than 4 MB"),
        (zip_of({str(n): "x" for n in range(1001)}), "more than 1000 files"),
        (zip_of({"m.mlir": MODULE * 50})[:60], "cannot be unpacked"),
        (b"x" * 2_000_000, "larger than 1 MB"),
    ],
    ids=["bomb", "many", "damaged", "large"],
)
def test_a_download_is_bounded(triage, github, content, reason):
    answer = triage(REPORT + github.serve("/a.zip", content), "--fetch", "--max-download", "1")
    assert answer["status"] == "needs-input" and reason in answer["text"]


def test_redirects_are_bounded(triage, github):
    url = github.serve("/a.mlir", "", 302, {"Location": "/a.mlir"})
    assert "redirects more than 5 times" in triage(REPORT + url, "--fetch")["text"]
    assert len(github.requests) == 6


def test_only_allowed_hosts_are_asked(triage, github, compiler, write, monkeypatch):
    compiler()
    monkeypatch.setenv("GITHUB_TOKEN", "ghs_one")
    other = mock_github.Server()
    direct = other.serve("/m.mlir", MODULE)
    local = write("local.mlir", MODULE).as_uri()
    moved = [
        github.serve(f"/{n}.mlir", "", 302, {"Location": to})
        for n, to in enumerate([direct, local])
    ]
    report = REPORT + " ".join([direct, *moved])
    answer = triage(report, "--fetch")
    assert answer["text"].count("not an allowed host") == 3 and not other.requests
    assert triage(report, "--fetch", "--allow-host", other.url)["attempts"]
    assert not [
        each for each in other.requests + github.requests if "Authorization" in each.headers
    ]
    other.close()


@pytest.mark.parametrize("content", [b"", b"\x7fELF\0\0", b'{"title": ', b'{"title": "a"}'])
def test_what_is_no_report_is_an_error(triage, tmp_path, content):
    (tmp_path / "report").write_bytes(content)
    assert triage(tmp_path / "report", code=2)["error"]
    assert not (tmp_path / "answer").exists()


def test_no_toolchain_is_no_answer(triage, only_releases):
    only_releases()
    assert "no release of IREE can be had" in triage(REPORT + fence(MODULE), code=125)["error"]


@pytest.mark.parametrize(
    "content",
    [
        f"```json\n{json.dumps({'body': REPORT})}\n```\n".encode(),
        REPORT.replace("\n", "\r\n").encode("utf-16"),
        f"Caf\xe9\0{' ' * 1000}\n{REPORT}".encode("latin-1"),
    ],
    ids=["fenced-json", "utf-16", "stray-bytes"],
)
def test_a_report_may_be_saved_in_other_ways(triage, tmp_path, content):
    (tmp_path / "report").write_bytes(content)
    assert triage(tmp_path / "report")["reported_error"] == "the widget cannot be tiled"


@needs_sandbox
def test_the_cure_names_ubuntus_switch(compiler, write, tmp_path):
    bubblewrap = shutil.which("bwrap")
    compiler()
    write("offline/bwrap", "#!/bin/sh\necho 'no namespaces' >&2\nexit 1\n")
    write("kernel/apparmor_restrict_unprivileged_userns", "1\n")
    ubuntu = bubblewrap, "--dev-bind", "/", "/", "--bind", tmp_path / "kernel", "/proc/sys/kernel"
    result = stock.run(*ubuntu, stock.WHITTLE, "triage", write("report.md", REPORT))
    assert "sysctl -w kernel.apparmor_restrict_unprivileged_userns=0" in result.stderr
