"""Finds the commands that the README and docs/ show."""

import re
from dataclasses import dataclass
from pathlib import Path

from tests import stock

PAGES = [stock.ROOT / "README.md", *sorted((stock.ROOT / "docs").glob("*.md"))]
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


def all_commands():
    return [shown for page in PAGES for shown in commands_of(page)]
