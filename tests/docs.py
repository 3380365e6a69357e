"""Finds the commands that the README and docs/ show."""

import re
from dataclasses import dataclass
from pathlib import Path

from tests import stock

PAGES = [stock.ROOT / "README.md", *sorted((stock.ROOT / "docs").glob("*.md"))]
# It fetches several releases, so only the long checks follow it.
TUTORIAL = stock.ROOT / "docs/tutorial.md"
# Blocks of any other kind name their language.
SHELL_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
# A command goes on after a backslash, and inside quotes.
COMMAND = re.compile(r"(?:\\\n|'[^']*'|[^\n'])+")


@dataclass
class Shown:
    page: Path
    command: str
    output: str | None = None


def commands_of(page):
    for language, block in SHELL_BLOCK.findall(page.read_text()):
        if block.startswith("$ "):
            for transcript in re.split(r"^\$ ", block, flags=re.M)[1:]:
                yield Shown(page, *transcript.split("\n", 1))
        elif not language:
            for command in COMMAND.findall(re.sub(r" +# .*", "", block)):
                if re.search(r"(^|[\s/(])whittle [a-z-]", command):
                    yield Shown(page, command)


def pattern_of(output):
    return "".join(
        r"(?:.*\n)*" if line.strip() == "..." else re.escape(line).replace(r"\.\.\.", ".*") + "\n"
        for line in output.splitlines()
    )


def assert_transcripts_hold(page, folder, monkeypatch):
    """Runs the commands after each `$` in `folder`, which is made to look like a checkout."""
    for name in ("examples", "minimized", "tests"):
        (folder / name).symlink_to(stock.ROOT / name)
    monkeypatch.setenv("PATH", str(stock.WHITTLE.parent), prepend=":")
    for shown in commands_of(page):
        if shown.output is not None:
            command = shown.command.replace("whittle triage", " ".join(["whittle", *stock.TRIAGE]))
            printed = stock.run("bash", "-c", command, cwd=folder)
            assert re.match(pattern_of(shown.output), printed.stdout), printed


def all_commands():
    return [shown for page in PAGES for shown in commands_of(page)]
