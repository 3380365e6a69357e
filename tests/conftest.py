import json
import shutil
from pathlib import Path

import pytest

from tests import mock_github, stand_ins, stock, suites
from tests.faults import disks  # noqa: F401


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Runs each test in its own folder, and checks that whittle leaves no temporary file."""
    temporary = tmp_path / "tmp"
    temporary.mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(temporary))
    yield
    assert not list(temporary.iterdir())


@pytest.fixture
def whittle():
    def call(*words, code=None, **options):
        result = stock.run(stock.WHITTLE, *words, **options)
        assert "Sanitizer" not in result.stderr and "runtime error" not in result.stderr
        assert code is None or result.returncode == code, result.stdout + result.stderr
        return result

    return call


@pytest.fixture
def check(whittle):
    def call(*words, code=1, **options):
        return json.loads(whittle("check", "--json", *words, code=code, **options).stdout)

    return call


@pytest.fixture
def reduce(whittle, tmp_path):
    """Gives the JSON, with the result as `case` and whittle's notes as `notes`."""

    def call(*words, output="out.mlir"):
        result = whittle("reduce", "--json", "-o", output, *words, code=0)
        case = stock.Case.load(tmp_path / output)
        return json.loads(result.stdout) | {"case": case, "notes": result.stderr}

    return call


@pytest.fixture
def write(tmp_path):
    def call(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        if text.startswith("#!"):
            path.chmod(0o755)
        return path

    return call


@pytest.fixture
def local_index(tmp_path, monkeypatch):
    """An empty cache, and a folder that is all the package index that pip has."""
    folder = tmp_path / "index"
    folder.mkdir()
    monkeypatch.setenv("WHITTLE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(folder))
    return folder


@pytest.fixture
def bisect(whittle):
    def call(*words, code=0):
        return json.loads(whittle("bisect", "--json", *words, code=code).stdout)

    return call


@pytest.fixture
def github(monkeypatch):
    """A mock server, which is all of GitHub that whittle then knows."""
    server = mock_github.Server()
    monkeypatch.setenv("GITHUB_SERVER_URL", server.url)
    monkeypatch.setenv("GITHUB_API_URL", f"{server.url}/api")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("GITHUB_TOKEN", raising=False)
    monkeypatch.delenv("GH_TOKEN", raising=False)
    yield server
    server.close()


@pytest.fixture
def triage(whittle, github, tmp_path):
    """Takes a report's text, path or URL. Gives the JSON, with the comment as `text`."""

    def call(report, *words, **options):
        if isinstance(report, str) and not report.startswith("http"):
            (tmp_path / "report.md").write_bytes(report.encode())
            report = "report.md"
        result = whittle(*stock.TRIAGE, report, "--json", "-o", "answer", *words, **options)
        answer = json.loads(result.stdout)
        if "error" in answer:
            return answer
        folder = tmp_path / "answer"
        assert answer == json.loads((folder / "result.json").read_text())
        assert result.returncode == (answer["status"] not in ("reproduced", "compared"))
        text = (folder / "comment.md").read_text()
        return answer | {"text": text, "notes": result.stderr, "folder": folder}

    return call


@pytest.fixture
def only_releases(write, tmp_path, monkeypatch):
    """Makes these all the releases that can be had. A script stands in for the keywords' values."""

    def call(*releases, **scripts):
        store = tmp_path / "cache" / "toolchains"
        store.mkdir(parents=True)
        for release in releases:
            real = stock.programs(release).parents[2]
            (store / release).symlink_to(real)
            if not (store.parent / "facts").exists():
                (store.parent / "facts").symlink_to(real.parents[1] / "facts")
        for release, script in scripts.items():
            write(store / release / stand_ins.COMPILER, script)
        pip = write("offline/pip3", "#!/bin/sh\necho offline\nexit 1\n")
        monkeypatch.setenv("PATH", str(pip.parent), prepend=":")
        monkeypatch.setenv("WHITTLE_CACHE", str(store.parent))

    return call


@pytest.fixture
def suite(whittle, tmp_path):
    return suites.Suite(tmp_path, whittle)


@pytest.fixture
def comma_locale(tmp_path, monkeypatch):
    name = "de_DE.ISO-8859-1"
    if not shutil.which("localedef") or not Path("/usr/share/i18n/locales/de_DE").exists():
        pytest.skip("there are no sources of locales; Debian has them in 'locales'")
    stock.run("localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / name)
    monkeypatch.setenv("LOCPATH", str(tmp_path))
    # Under LOCPATH glibc's newlocale leaks, and a library that libcurl loads calls it.
    monkeypatch.setenv("LSAN_OPTIONS", "detect_leaks=0")
    monkeypatch.setenv("LC_ALL", name)
    assert stock.run("locale", "decimal_point").stdout == ",\n"
