"""Lists of test names, as the piglit and dEQP runners read and write them."""

import fnmatch
import re
from pathlib import Path
from typing import Iterable


def read_names(path: Path) -> list[str]:
    """One name or * pattern a line. A # starts a comment."""
    return [name for line in path.read_text().splitlines() if (name := line.partition("#")[0].strip())]


def write_names(path: Path, names_and_reasons: Iterable[tuple[str, str]]) -> None:
    lines = (f"{name}  # {' '.join(reason.split())}" if reason else name for name, reason in names_and_reasons)
    path.write_text("".join(f"{line}\n" for line in lines))


def matches(name: str, patterns: Iterable[str]) -> bool:
    return any(name == pattern or fnmatch.fnmatchcase(name, pattern) for pattern in patterns)


def select(names: Iterable[str], regex: str, every: int) -> list[str]:
    return [name for name in names if re.search(regex, name)][::every]
