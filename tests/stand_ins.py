"""Stand-in compilers, and wheels of them for pip to find in a local folder."""

import os
import zipfile
from pathlib import Path

COMPILER = "iree/compiler/_mlir_libs/iree-compile"
BEHAVIOURS = {
    "X": 'echo "m.mlir:1:1: error: the planted widget cannot be tiled" >&2; exit 1',
    "o": 'echo "m.mlir:1:1: error: some other bug" >&2; exit 1',
    ".": "exit 0",
}


def compiler(mark: str, log: object = "/dev/null") -> str:
    """It fails, fails otherwise or passes on the test's module, and compiles any other."""
    return f"""#!/bin/sh
grep -qs math.exp -- "$1" || exit 0
echo >> {log}
{BEHAVIOURS[mark]}
"""


def publish(folder: Path, version: str) -> None:
    """Makes the programs in `folder` a release in the test's own cache."""
    programs = Path(os.environ["WHITTLE_CACHE"], "toolchains", version, COMPILER).parent
    programs.parent.mkdir(parents=True)
    programs.symlink_to(folder)


def make_wheel(folder: Path, version: str, script: str = "#!/bin/sh\n") -> None:
    package = "iree_base_compiler" if version[1] == "." else "iree_compiler"
    folder.mkdir(exist_ok=True)
    with zipfile.ZipFile(folder / f"{package}-{version}-py3-none-any.whl", "w") as wheel:
        info = f"{package}-{version}.dist-info"
        wheel.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {package}\nVersion: {version}\n"
        )
        wheel.writestr(
            f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        )
        wheel.writestr(f"{info}/RECORD", "")
        entry = zipfile.ZipInfo(COMPILER)
        entry.external_attr = 0o100755 << 16
        wheel.writestr(entry, script)
