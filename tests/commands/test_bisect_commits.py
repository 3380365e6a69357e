"""Real git repositories, whose build makes a stand-in compiler."""

import pytest

from tests import stand_ins, stock
from tests.modules import GOOD

BUILD = """test ! -e broken || { echo 'syntax error'; exit 1; }
mkdir -p build/tools
if grep -qrs planted Tiling.cpp third_party/llvm/Core.cpp; then mark=X; else mark=good; fi
cp compiler.$mark build/tools/iree-compile
"""
SIGNATURE = "compile-error: the planted widget cannot be tiled"


@pytest.fixture(autouse=True)
def overlook_libgit2_leak(write, monkeypatch):
    """libgit2 1.5 does not free PCRE2's match data when a pattern of its own does not match."""
    suppressions = write("leaks", "leak:libpcre2\n")
    monkeypatch.setenv("LSAN_OPTIONS", f"suppressions={suppressions}:print_suppressions=0")


class Repository:
    def __init__(self, path):
        self.path = path
        path.mkdir()
        self.git("init", "-b", "main")

    def git(self, *words):
        settings = [
            "user.name=Test",
            "user.email=test@example.invalid",
            "protocol.file.allow=always",
        ]
        options = [word for setting in settings for word in ("-c", setting)]
        return stock.run("git", *options, *words, cwd=self.path, check=True).stdout.strip()

    def commit(self, subject, **files):
        for name, text in files.items():
            path = self.path / name.replace("_", ".")
            if text is None:
                path.unlink()
            else:
                path.write_text(text)
                path.chmod(0o755)
        self.git("add", "-A")
        self.git("commit", "--allow-empty", "-m", subject)
        return self.git("rev-parse", "HEAD")

    def pad(self, count):
        for i in range(count):
            self.commit(f"Unrelated change {i}", notes=self.git("rev-parse", "HEAD"))


@pytest.fixture
def plant(tmp_path, write, local_index):
    """Gives a repository from tag v2.9.0 to v3.0.0, and the commit on main that brings the bug."""
    write("m.mlir", GOOD)

    def make(how):
        llvm = Repository(tmp_path / "llvm")
        llvm.commit("Start", Core_cpp="fine")
        iree = Repository(tmp_path / "iree")
        iree.git("submodule", "add", llvm.path, "third_party/llvm")
        iree.commit(
            "Start",
            build_sh=BUILD,
            compiler_X=stand_ins.compiler("X"),
            compiler_good=stand_ins.compiler("."),
            _gitignore="build/",
        )
        iree.git("tag", "v2.9.0")
        iree.pad(3)
        iree.commit("Break the build", broken="")
        iree.pad(3)
        iree.commit("Mend the build", broken=None)
        iree.git("checkout", "-b", "side")
        iree.commit(
            "On the side", Tiling_cpp="the planted widget cannot be tiled" if how == "merge" else ""
        )
        iree.git("checkout", "main")
        iree.pad(2)
        iree.git("merge", "--no-ff", "side", "-m", "Merge the side")
        planted = iree.git("rev-parse", "HEAD")
        if how == "submodule":
            llvm.commit("Change", Core_cpp="planted")
            iree.git("submodule", "update", "--remote")
            planted = iree.commit("Integrate LLVM")
        elif how != "merge":
            if how == "hidden":
                iree.commit("Break it again", broken="")
            planted = iree.commit("Tile more", Tiling_cpp="the planted widget cannot be tiled")
            if how == "hidden":
                iree.commit("Mend it again", broken=None)
        iree.pad(4)
        iree.git("tag", "v3.0.0")
        return iree, planted

    return make


def snapshot(folder):
    return {
        path: (path.stat().st_mtime_ns, path.read_bytes())
        for path in folder.rglob("*")
        if path.is_file()
    }


BOUNDS = ["m.mlir", "--repo", "iree", "--good", "v2.9.0", "--bad", "main"]


@pytest.mark.parametrize("how", ["plain", "merge", "submodule"])
def test_build_finds_the_commit(bisect, plant, how):
    iree, planted = plant(how)
    (iree.path / "notes").write_text("work in progress")
    (iree.path / "untracked").write_text("more")
    before = snapshot(iree.path)
    result = bisect(*BOUNDS, "--build", "sh build.sh")
    assert (
        result["first_bad"] == result["regression"]["commit"] == planted and result["exact_start"]
    )
    assert snapshot(iree.path) == before
    assert bisect(*BOUNDS, "--build", "sh build.sh")["compiles"] == 0


def test_commits_that_do_not_build_can_hide_it(bisect, plant):
    _, planted = plant("hidden")
    result = bisect(*BOUNDS, "--build", "sh build.sh")
    assert "it does not build: syntax error" in [probe["message"] for probe in result["probes"]]
    found = result["regression"]
    assert (
        found["commit"] is None and len(found["candidates"]) == 3 and planted in found["candidates"]
    )


def test_a_commit_that_did_not_build_is_built_again(write, bisect, local_index, tmp_path):
    write("m.mlir", GOOD)
    git = "git", "-C", "iree", "-c", "user.name=Test", "-c", "user.email=test@example.invalid"
    stock.run("git", "init", "iree")
    for mark in ".XX":
        write("iree/iree-compile", stand_ins.compiler(mark))
        stock.run(*git, "add", "-A")
        stock.run(*git, "commit", "--allow-empty", "-m", mark, check=True)
    second = stock.run(*git, "rev-parse", "HEAD~").stdout.strip()
    # The two ends are built first.
    build = f"echo >> {tmp_path}/builds; test $(wc -l < {tmp_path}/builds) != 3"
    words = "m.mlir", "--repo", "iree", "--good", "HEAD~2", "--bad", "HEAD", "--build", build
    assert bisect(*words)["regression"]["commit"] is None
    assert bisect(*words)["regression"]["commit"] == second


def test_finds_a_fix(bisect, plant):
    iree, _ = plant("plain")
    fix = iree.commit("Fix it", Tiling_cpp="")
    iree.pad(3)
    result = bisect(
        "m.mlir", "--repo", "iree", "--bad", "v3.0.0", "--good", "main", "--build", "sh build.sh"
    )
    assert result["fixed_in"] == result["fix"]["commit"] == fix


@pytest.mark.parametrize(
    "how, reason", [("plain", "the message"), ("submodule", "third_party/llvm")]
)
@pytest.mark.slow
def test_from_releases_to_suspects(bisect, whittle, plant, between_releases, how, reason):
    iree, planted = plant(how)
    words = [*between_releases, "--repo", "iree"]
    found = bisect(*words)["regression"]
    assert {each["commit"] for each in found["commits"]} == set(
        iree.git("rev-list", "v2.9.0..v3.0.0").split()
    )
    ranked = [each for each in found["commits"] if each["subject"] != "Merge the side"]
    assert (ranked[0]["commit"], ranked[0]["touches"][0]) == (planted, reason)
    assert [move["path"] for move in found["submodules"]] == ["third_party/llvm"] * (
        how == "submodule"
    )
    assert (
        f"it is     {planted[:12]}"
        in whittle("bisect", *words, "--build", "sh build.sh", code=0).stdout
    )


@pytest.fixture
def between_releases(write):
    for release, mark in ("2.9.0", "."), ("3.0.0", "X"):
        write(f"cache/toolchains/{release}/{stand_ins.COMPILER}", stand_ins.compiler(mark))
    return "m.mlir", "--good", "2.9.0", "--bad", "3.0.0"


def test_rare_words_count_and_documentation_does_not(bisect, plant, between_releases):
    iree, planted = plant("plain")
    worded = iree.commit("Handle planted widgets", Other_cpp="1")
    documented = iree.commit(
        "Explain planted widgets", notes_md="the planted widget cannot be tiled"
    )
    for i in range(4):
        iree.commit(f"Tiling, part {i}", Other_cpp=str(i + 2))
    iree.git("tag", "--force", "v3.0.0")
    commits = bisect(*between_releases, "--repo", "iree")["regression"]["commits"]
    suspects = [each["commit"] for each in commits if each["touches"]]
    assert suspects[:2] == [planted, worded] and len(suspects) == 2 and documented not in suspects


@pytest.mark.parametrize("kind", ["blob:none", "tree:0"])
def test_a_partial_clone_is_ranked_by_what_it_has(bisect, whittle, plant, between_releases, kind):
    iree, _ = plant("plain")
    worded = iree.commit("Handle planted widgets", Tiling_cpp="1")
    iree.pad(2)
    iree.git("tag", "--force", "v3.0.0")
    iree.git("config", "uploadpack.allowFilter", "true")
    iree.git("clone", f"--filter={kind}", f"file://{iree.path}", "../partial")
    words = *between_releases, "--repo", "partial"
    assert bisect(*words)["regression"]["commits"][0]["commit"] == worded
    assert "partial clone" in whittle("bisect", *words, "--build", "true", code=2).stderr


def test_git_bisect_run(plant, tmp_path):
    iree, planted = plant("submodule")
    iree.git("bisect", "start", "main", "v2.9.0")
    recipe = f"""git submodule update && sh build.sh || exit 125
        {stock.WHITTLE} check {tmp_path}/m.mlir --iree build/ --same-as '{SIGNATURE}'"""
    assert f"{planted} is the first bad commit" in iree.git("bisect", "run", "sh", "-c", recipe)


def test_clear_messages(whittle, plant):
    iree, _ = plant("plain")
    iree.git("clone", "--depth=2", f"file://{iree.path}", "../shallow")
    for words, message in [
        (["--repo", "shallow", "--good", "HEAD~1"], "git fetch --unshallow"),
        (["--repo", "iree", "--good", "main", "--bad", "v2.9.0"], "reversed"),
        (["--repo", "iree", "--good", "nowhere"], "no commit 'nowhere'"),
        (["--repo", "missing", "--good", "main"], "cannot open --repo"),
    ]:
        assert (
            message in whittle("bisect", "m.mlir", *words, "--build", "sh build.sh", code=2).stderr
        )
    assert "--build-dir" in whittle("bisect", *BOUNDS, "--build", "true", code=2).stderr


def test_commit_is_not_blamed_for_the_machine(bisect, whittle, plant, disks, tmp_path):
    _, planted = plant("plain")
    fault = tmp_path / "fault"
    words = [*BOUNDS, "--build", f". {fault} && sh build.sh"]
    disks.small("tmp")
    fault.write_text("head -c 5M /dev/zero > $TMPDIR/object")
    assert "No space left" in disks.whittle("bisect", *words, code=2).stderr
    fault.write_text("kill -KILL $$")
    whittle("bisect", *words, code=125)
    fault.write_text("")
    assert bisect(*words)["first_bad"] == planted
