"""Gathers a wheel's libraries and their licences: bundle.py FOLDER PROGRAM [LIBRARY...]

A LIBRARY is one that is loaded at run time, or a static one, which needs only its licence.
FOLDER gets libraries/, licenses/, and libraries.txt, which says where each library came from.
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

# These belong to the loader of the machine that runs them.
GLIBC = re.compile(r"(ld-linux.*|ld64|lib(c|m|dl|pthread|rt|resolv|util|anl|mvec))\.so\.\d+")
UNKNOWN = "unknown"


@dataclass(frozen=True)
class Package:
    name: str
    source: str
    licenses: tuple[Path, ...]


def output_of(*words: str | Path) -> str:
    """Empty if the program is missing or fails."""
    if not shutil.which(words[0]):
        return ""
    plain = {**os.environ, "LC_ALL": "C"}
    result = subprocess.run(words, capture_output=True, text=True, env=plain)
    return result.stdout if result.returncode == 0 else ""


def libraries_of(binary: Path) -> dict[str, Path]:
    """All that it loads but glibc, by the name that the loader asks for."""
    listed = re.findall(r"^\t(\S+) => (.*?)(?: \(0x\w+\))?$", output_of("ldd", binary), re.M)
    missing = [name for name, path in listed if path == "not found"]
    if missing or not listed:
        sys.exit(f"ldd cannot find {', '.join(missing) or 'the libraries'} for {binary}")
    return {name: Path(path) for name, path in listed if not GLIBC.fullmatch(Path(name).name)}


def debian_package(file: Path) -> Package | None:
    # With a merged /usr, dpkg may know the file as /lib/... all the same.
    for path in (str(file), re.sub("^/usr", "", str(file))):
        if owner := output_of("dpkg-query", "--search", path).partition(": ")[0]:
            break
    else:
        return None
    name = owner.partition(":")[0]
    source = output_of("dpkg-query", "-W", "-f=${source:Package} ${source:Version}", owner)
    notice = Path("/usr/share/doc", name, "copyright")
    if not notice.exists():
        return Package(name, source, ())
    # A notice only points to the text of a common licence.
    cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice.read_text(errors="replace"))
    return Package(name, source, (notice, *map(Path, cited)))


def rpm_package(file: Path) -> Package | None:
    name, _, source = output_of("rpm", "-qf", "--qf=%{NAME} %{SOURCERPM}", file).partition(" ")
    if not name:
        return None
    return Package(name, source, tuple(map(Path, output_of("rpm", "-qLf", file).splitlines())))


def copy_licenses(package: Package, folder: Path) -> bool:
    files = [file for file in package.licenses if file.is_file()]
    for file in files:
        folder.mkdir(exist_ok=True)
        shutil.copyfile(file, folder / file.name)
    return bool(files)


def bundle(folder: Path, program: Path, loaded: list[Path]) -> None:
    libraries = libraries_of(program)
    for library in loaded:
        libraries[library.name] = library
        if library.suffix != ".a":
            libraries.update(libraries_of(library))
    shutil.rmtree(folder, ignore_errors=True)
    for part in ("libraries", "licenses"):
        (folder / part).mkdir(parents=True)
    rows = [f"{'library':32}{'licence in':28}source package"]
    for name, path in sorted(libraries.items()):
        file = path.resolve()
        if file.suffix != ".a":
            shutil.copyfile(file, folder / "libraries" / name)
        package = debian_package(file) or rpm_package(file) or Package(UNKNOWN, UNKNOWN, ())
        has_license = copy_licenses(package, folder / "licenses" / package.name)
        if not has_license:
            print(f"warning: no licence was found for {file}", file=sys.stderr)
        rows.append(f"{name:31} {package.name if has_license else UNKNOWN:27} {package.source}")
    (folder / "libraries.txt").write_text("\n".join(rows) + "\n")


if __name__ == "__main__":
    destination, executable, *others = map(Path, sys.argv[1:])
    bundle(destination, executable, others)
