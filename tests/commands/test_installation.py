"""What a whittle in a Python environment finds there. tests/long installs it for real."""

import json
import shutil
from pathlib import Path

import pytest

from tests import stand_ins, stock

PACKAGES = "lib/python3.11/site-packages"
MODULE = "func.func @f(%a: f32) -> f32 {\n  %b = math.exp %a : f32\n  return %b : f32\n}\n"
TOOLS = "/usr/bin:/bin"


@pytest.fixture
def installed(local_index, tmp_path):
    """Runs a copy of whittle in `my env/bin`, offline and with an empty cache."""
    program = tmp_path / "my env/bin/whittle"
    program.parent.mkdir(parents=True)
    shutil.copy(stock.WHITTLE, program)
    return lambda *words: json.loads(stock.run(program, words[0], "--json", *words[1:]).stdout)


@pytest.mark.parametrize("packages", [PACKAGES, "lib64/python3.9/site-packages", "."])
def test_the_compiler_beside_it_comes_before_path(installed, write, monkeypatch, packages):
    write(f"my env/{packages}/{stand_ins.COMPILER}", stand_ins.compiler("X"))
    other = write("elsewhere/iree-compile", stand_ins.compiler("o"))
    monkeypatch.setenv("PATH", f"{other.parent}:{TOOLS}")
    assert "planted widget" in installed("check", write("m.mlir", MODULE))["message"]


@pytest.mark.parametrize(
    "records, is_used",
    [
        (["iree_base_compiler-3.1.0", "iree_base_runtime-3.1.0"], True),
        (["iree_base_compiler-3.1.0"], False),
        (["iree_base_compiler-3.1.0", "iree_base_runtime-3.0.0"], False),
        (["iree_base_compiler-3.1.0rc20241204", "iree_base_runtime-3.1.0"], False),
        (
            ["iree_base_compiler-3.1.0", "iree_base_runtime-3.1.0", "iree_compiler-20240828.999"],
            False,
        ),
    ],
)
def test_a_release_that_is_installed_is_not_fetched(
    installed, write, monkeypatch, records, is_used
):
    write(f"my env/{PACKAGES}/{stand_ins.COMPILER}", stand_ins.compiler("X"))
    for record in records:
        write(f"my env/{PACKAGES}/{record}.dist-info/METADATA", "")
    pip = write("offline/pip3", "#!/bin/sh\necho offline\nexit 1\n")
    monkeypatch.setenv("PATH", f"{pip.parent}:{TOOLS}")
    answer = installed("check", write("m.mlir", MODULE), "--iree", "3.1.0")
    if is_used:
        assert answer["iree"] == "3.1.0" and "planted widget" in answer["message"]
    else:
        assert "cannot fetch IREE 3.1.0" in answer["error"]


def test_its_own_python_stands_in_for_pip(installed, write, monkeypatch):
    write("my env/bin/python3", '#!/bin/sh\necho "own python $1 $2"\nexit 1\n')
    other = write("elsewhere/python3", "#!/bin/sh\necho No module named pip\nexit 1\n")
    monkeypatch.setenv("PATH", str(other.parent))
    assert "own python -m pip" in installed("toolchain", "add", "3.1.0")["error"]


def test_a_link_to_a_launcher_leads_to_the_launcher_s_compiler(check, write, monkeypatch):
    """pipx puts such a link in ~/.local/bin, beside whatever `pip install --user` put there."""
    write(f"pipx/{PACKAGES}/{stand_ins.COMPILER}", stand_ins.compiler("X"))
    write(f"local/{PACKAGES}/{stand_ins.COMPILER}", stand_ins.compiler("o"))
    launcher = write("pipx/bin/iree-compile", "#!/none\nfrom iree.compiler.tools import main\n")
    link = Path("local/bin/iree-compile").absolute()
    link.parent.mkdir()
    link.symlink_to(launcher)
    monkeypatch.setenv("PATH", f"{link.parent}:{TOOLS}")
    assert "planted widget" in check(write("m.mlir", MODULE))["message"]
