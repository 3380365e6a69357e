import json

import pytest

from tests import stock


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
