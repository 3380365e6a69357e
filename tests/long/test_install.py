"""Installs whittle in each way, deletes the source and the build, and uses what is left."""

import contextlib
import json
import os
import re
import shutil
import ssl
import sys
import tempfile
from pathlib import Path

import numpy as np
import pytest

from tests import report_forms, stand_ins, stock

NEWEST = "3.14.0"
MODEL = stock.ROOT / "examples" / "whisper.mlir"
CRASH = stock.Case.load(stock.ROOT / "tests" / "cases" / "onnx-unique-crash.mlir")
AWKWARD = "my envs/bücher"
# One build shows that the optimised program works. The other two are about where files go.
UNOPTIMISED = "None"
GLIBC = re.compile(r"(ld-linux.*|lib(c|m|dl|pthread|rt|resolv))\.so\.\d")
PRINTED = {
    "man/man1/whittle.1": ["manual"],
    "bash-completion/completions/whittle": ["completion", "bash"],
    "zsh/site-functions/_whittle": ["completion", "zsh"],
    "fish/vendor_completions.d/whittle.fish": ["completion", "fish"],
}


def succeed(*words, **options):
    result = stock.run(*words, **options)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result


def with_variables(**variables):
    return os.environ | {name: str(value) for name, value in variables.items()}


@contextlib.contextmanager
def repository():
    """A copy of the working tree as a git repository, which is gone afterwards."""
    listed = succeed("git", "-C", stock.ROOT, "ls-files", "-zco", "--exclude-standard").stdout
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "the source"
        for name in listed.split("\0"):
            if (stock.ROOT / name).is_file():
                (source / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(stock.ROOT / name, source / name)
        git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
        for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
            succeed(*git, *words)
        yield source


def make_environment(prefix):
    succeed(sys.executable, "-m", "venv", prefix)
    return prefix


def pip(prefix):
    return [prefix / "bin/python3", "-m", "pip", "--no-cache-dir"]


def files_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir()}


def libraries_of(program):
    return dict(re.findall(r"(\S+) => (.*) \(0x", succeed("ldd", program).stdout))


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """ci/wheel builds it from the sdist, which proves that too."""
    folder = tmp_path_factory.mktemp("dist")
    with repository() as source:
        succeed(source / "ci/wheel", folder)
    [path] = folder.glob("*.whl")
    return path


@pytest.fixture(scope="module")
def from_wheel(wheel, tmp_path_factory):
    prefix = make_environment(tmp_path_factory.mktemp("wheel") / AWKWARD)
    succeed(*pip(prefix), "install", "--no-index", wheel)
    return prefix


@pytest.fixture(scope="module")
def from_git(tmp_path_factory):
    prefix = make_environment(tmp_path_factory.mktemp("git") / AWKWARD)
    with repository() as source:
        url = f"git+{source.as_uri()}"
        succeed(
            *pip(prefix), "install", url, "--config-settings", f"cmake.build-type={UNOPTIMISED}"
        )
    return prefix


@pytest.fixture(scope="module")
def from_cmake(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cmake")
    with repository() as source:
        build = source / "build"
        succeed("cmake", "-S", source, "-B", build, f"-DCMAKE_BUILD_TYPE={UNOPTIMISED}")
        succeed("cmake", "--build", build, "-j", os.cpu_count())
        succeed("cmake", "--install", build, "--prefix", folder / "first")
    (folder / AWKWARD).parent.mkdir()
    return (folder / "first").rename(folder / AWKWARD)


@pytest.fixture(params=["from_wheel", "from_git", "from_cmake"], scope="module")
def prefix(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def bare(from_wheel):
    """Starts a command where this machine's copies of the wheel's libraries cannot be loaded."""
    if stock.run("bwrap", "--dev-bind", "/", "/", "true").returncode != 0:
        pytest.skip("bubblewrap does not work here")
    others = [shutil.which("bwrap"), stock.programs(NEWEST) / "iree-compile"]
    needed = {name for program in others for name in libraries_of(program)}
    bundled = {path.name for path in (from_wheel / "libexec/whittle").iterdir()}
    cache = re.findall(r"(\S+) \(.*\) => (.*)", succeed("/sbin/ldconfig", "-p").stdout)
    hidden = {Path(path).resolve() for name, path in cache if name in bundled - needed}
    command = ["bwrap", "--dev-bind", "/", "/"]
    for path in hidden:
        command += ["--ro-bind", "/dev/null", path]
    assert "shared libraries" in stock.run(*command, stock.WHITTLE, "--version").stderr
    return command


def assert_reduces(*command, **options):
    case = stock.Case.load(MODEL)
    stock.programs(case.release)
    succeed(*command, "reduce", MODEL, "-o", "small.mlir", **options)
    small = stock.Case.load(Path("small.mlir").absolute())
    assert len(stock.compute_ops(small.path, case.release)) == 1
    assert case.header["expect"] in small.compile().stderr


def assert_has_corpus(program, prefix):
    listed = succeed(program, "corpus", "list").stdout
    wanted = files_in(stock.ROOT / "minimized")
    assert files_in(prefix / "share/whittle/minimized") == wanted
    assert all(path.stem in listed for path in wanted if path.suffix == ".mlir")


def test_it_reduces_a_model(prefix):
    assert_reduces(prefix / "bin/whittle")


def test_it_is_whole(prefix):
    program = prefix / "bin/whittle"
    assert os.access(prefix / "bin/whittle-worker", os.X_OK)
    assert_has_corpus(program, prefix)
    for name, words in PRINTED.items():
        assert (prefix / "share" / name).read_text() == succeed(program, *words).stdout != ""
    license_text = (stock.ROOT / "LICENSE").read_text()
    assert any(path.read_text() == license_text for path in prefix.rglob("LICENSE"))


def test_it_emulates_a_gpu_with_only_glibc(prefix):
    case = "rocm-conv-reduction-order"
    stock.programs(NEWEST)
    replayed = succeed(prefix / "bin/whittle", "corpus", "replay", case, "--iree", NEWEST).stdout
    assert re.match(f"failing +{case} on {NEWEST}, emulated", replayed)
    needed = libraries_of(prefix / "libexec/whittle/emulator/libamdhip64.so")
    assert all(GLIBC.fullmatch(Path(name).name) for name in needed)


def test_the_wheel_s_name(wheel, from_wheel):
    version = succeed(from_wheel / "bin/whittle", "--version").stdout.split()[1]
    glibc = os.confstr("CS_GNU_LIBC_VERSION").split()[1].split(".")
    platform = f"manylinux_{glibc[0]}_{glibc[1]}_{os.uname().machine}"
    assert wheel.name == f"mlir_whittle-{version}-py3-none-{platform}.whl"


def test_each_library_has_its_licence(from_wheel):
    rows = (from_wheel / "share/whittle/libraries.txt").read_text().splitlines()[1:]
    packages = dict(row.split()[:2] for row in rows)
    shipped = {path.name for path in (from_wheel / "libexec/whittle").glob("*.so*")}
    assert set(packages) == shipped | {"libLLVMAMDGPUDisassembler.a"}
    [licenses] = from_wheel.glob("lib/*/*/mlir_whittle-*.dist-info/licenses/bundled")
    assert all(files_in(licenses / package) for package in packages.values())


@pytest.mark.parametrize("way", ["from_wheel", "from_git"])
def test_a_large_product_loads_only_glibc_from_outside(request, write, tmp_path, way):
    prefix = request.getfixturevalue(way)
    matrix = "tensor<200x200xf64>"
    module = write(
        "product.mlir",
        f'"func.func"() <{{function_type = ({matrix}) -> {matrix}, sym_name = "main"}}> ({{\n'
        f"^bb0(%a: {matrix}):\n"
        f'  %b = "stablehlo.dot"(%a, %a) : ({matrix}, {matrix}) -> {matrix}\n'
        f'  "func.return"(%b) : ({matrix}) -> ()\n}}) : () -> ()\n',
    )
    a = np.random.default_rng(0).integers(-9, 9, (200, 200)).astype(np.float64)
    np.save("a.npy", a)
    tracing = with_variables(LD_DEBUG="files", LD_DEBUG_OUTPUT=tmp_path / "loaded")
    words = ["eval", module, "--input", "@a.npy", "--output", "@b.npy"]
    succeed(prefix / "bin/whittle", *words, env=tracing)
    assert (np.load("b.npy") == a @ a).all()
    [trace] = tmp_path.glob("loaded.*")
    loaded = [Path(path) for path in re.findall("calling init: (.*)", trace.read_text())]
    own = {path.name for path in loaded if path.resolve().is_relative_to(prefix)}
    assert own == {path.name for path in (prefix / "libexec/whittle").iterdir() if path.is_file()}
    assert "libopenblas.so.0" in own
    assert all(path.name in own or GLIBC.fullmatch(path.name) for path in loaded), loaded


def test_triage_needs_no_library_of_the_machine(from_wheel, bare, write, only_releases):
    report = write("report.md", report_forms.fenced(report_forms.Bug.of(CRASH)))
    only_releases(NEWEST)
    result = succeed(*bare, from_wheel / "bin/whittle", "triage", report, "--json", "-o", "answer")
    answer = json.loads(result.stdout)
    assert (answer["status"], answer["sandboxed"]) == ("reproduced", True)
    assert answer["frames"] and "onnx-unique-crash" in Path("answer/comment.md").read_text()


@pytest.mark.parametrize(
    "place", ["pki/tls/certs/ca-bundle.crt", "ssl/ca-bundle.pem", "named.pem", "unnamed.pem"]
)
def test_certificates_are_found_on_other_systems(from_wheel, bare, github, monkeypatch, place):
    certificate, key = Path("certificate.pem").absolute(), "key.pem"
    request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=mock"
    name = ["-addext", "subjectAltName=IP:127.0.0.1"]
    succeed("openssl", *request.split(), *name, "-out", certificate, "-keyout", key)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    github.http.socket = context.wrap_socket(github.http.socket, server_side=True)
    github.url = github.url.replace("http:", "https:")
    monkeypatch.setenv("GITHUB_SERVER_URL", github.url)
    monkeypatch.setenv("GITHUB_API_URL", f"{github.url}/api")
    monkeypatch.setenv("SSL_CERT_FILE", "/etc/named.pem")
    monkeypatch.setenv("WHITTLE_CACHE", str(Path("cache").absolute()))
    system = [*bare, "--tmpfs", "/etc", "--ro-bind", certificate, f"/etc/{place}"]
    issue = github.open_issue("It does not work.")
    stock.run(*system, from_wheel / "bin/whittle", "triage", issue, "-o", "answer")
    assert bool(github.requests) == (place != "unnamed.pem")


def test_its_libraries_do_not_reach_the_compiler(from_wheel, write, monkeypatch):
    monkeypatch.delenv("LD_LIBRARY_PATH", raising=False)
    compiler = write("iree-compile", f"#!/bin/sh\nenv >> '{Path('seen').absolute()}'\n")
    stock.run(from_wheel / "bin/whittle", "check", CRASH.path, "--iree", compiler)
    assert not re.search("^LD_|libexec/whittle", Path("seen").read_text(), re.MULTILINE)
    assert "PATH" not in succeed("readelf", "-d", from_wheel / "bin/whittle-worker").stdout


def test_it_uses_the_iree_of_its_environment(wheel, tmp_path):
    prefix = make_environment(tmp_path / AWKWARD)
    iree = [f"iree-base-{part}=={NEWEST}" for part in ("compiler", "runtime")]
    succeed(
        prefix / "bin/python3", "-m", "pip", "install", "--no-deps", "--no-compile", wheel, *iree
    )
    alone = {"PATH": "/nowhere", "WHITTLE_CACHE": str(tmp_path / "cache"), "PIP_NO_INDEX": "1"}
    program = prefix / "bin/whittle"
    Path("model.mlir").write_text(CRASH.body)
    succeed(program, "reduce", "model.mlir", "-o", "small.mlir", "--", *CRASH.flags, env=alone)
    assert stock.Case.load(Path("small.mlir")).release == NEWEST
    again = json.loads(stock.run(program, "check", "--json", "small.mlir", env=alone).stdout)
    assert again["class"] == "crash"
    Path("right.mlir").write_text(
        "func.func @main(%a: tensor<4xf32>) -> tensor<4xf32> {\n"
        "  %b = arith.addf %a, %a : tensor<4xf32>\n  return %b : tensor<4xf32>\n}\n"
    )
    succeed(program, "check", "--run", "right.mlir", "--", *CRASH.flags, env=alone)
    assert not list(tmp_path.glob("cache/toolchains/[0-9]*"))


def test_uv_s_link_works_and_has_a_pip(wheel, tmp_path):
    from_uv = with_variables(UV_TOOL_DIR=tmp_path / "tools", UV_TOOL_BIN_DIR=tmp_path / "links")
    uv = [sys.executable, "-m", "uv", "--no-cache", "tool", "install", "--python", sys.executable]
    succeed(*uv, wheel, env=from_uv)
    link = tmp_path / "links/whittle"
    assert link.is_symlink()
    assert_has_corpus(link, tmp_path / "tools/mlir-whittle")
    stand_ins.make_wheel(tmp_path / "index", "3.1.0")
    alone = {"PATH": "/nowhere", "WHITTLE_CACHE": str(tmp_path / "cache"), "PIP_NO_INDEX": "1"}
    succeed(link, "toolchain", "add", "3.1.0", "--find-links", tmp_path / "index", env=alone)
    assert (tmp_path / "cache/toolchains/3.1.0" / stand_ins.COMPILER).exists()


@pytest.mark.parametrize("scheme", ["--user", "--target=place"])
def test_pip_s_other_places(wheel, tmp_path, scheme):
    """pip has no --user in a virtual environment, so the Python below this one runs it."""
    python = Path(sys.executable).resolve()
    variables = with_variables(PYTHONUSERBASE=tmp_path / "place", PIP_BREAK_SYSTEM_PACKAGES=1)
    install = [sys.executable, "-m", "pip", "--python", python, "install", "--no-deps"]
    succeed(*install, scheme, wheel, env=variables)
    program = tmp_path / "place/bin/whittle"
    assert_has_corpus(program, tmp_path / "place")
    assert Path(libraries_of(program)["libjansson.so.4"]).is_relative_to(tmp_path)


def test_uninstalling_leaves_nothing(wheel, tmp_path):
    prefix = make_environment(tmp_path / "environment")
    before = files_in(prefix)
    succeed(*pip(prefix), "install", "--no-index", wheel)
    succeed(*pip(prefix), "uninstall", "--yes", "mlir-whittle")
    assert files_in(prefix) == before
    assert not list(prefix.rglob("*whittle*"))


def test_a_build_names_the_packages_that_it_lacks(tmp_path):
    with repository() as source:
        words = ["wheel", "--no-deps", f"git+{source.as_uri()}"]
        without = with_variables(PKG_CONFIG_LIBDIR=tmp_path, PKG_CONFIG_PATH="")
        result = stock.run(sys.executable, "-m", "pip", *words, env=without)
    assert result.returncode != 0
    named = re.search("apt-get install (.*)", result.stderr)[1].split()
    set_up = re.search(r"packages=\((.*?)\)", (stock.ROOT / "ci/setup").read_text(), re.DOTALL)[1]
    assert set(named) == {package for package in set_up.split() if package.endswith("-dev")}
