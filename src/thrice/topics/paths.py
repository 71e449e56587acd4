"""Globs for file paths, read as `.gitignore` reads them."""

import re
from collections.abc import Sequence
from fnmatch import translate
from functools import lru_cache

_Segment = re.Pattern[str] | None  # None stands for `**`.


def matches(path: str | None, globs: Sequence[str]) -> bool:
    """Whether the file, or a folder above it, matches. The last glob that matches decides, and `!` negates one."""
    if not path:
        return False
    parts = path.removeprefix("./").strip("/").split("/")
    for glob in reversed(globs):
        if _matches(parts, glob.removeprefix("!")):
            return not glob.startswith("!")
    return False


def _matches(parts: list[str], glob: str) -> bool:
    segments, folders_only = _compile(glob)
    if not segments:
        return False
    # How many of the path's parts the segments so far can have consumed.
    reached = {0}
    for segment in segments:
        if segment is None:
            reached = set(range(min(reached), len(parts) + 1))
        else:
            reached = {n + 1 for n in reached if n < len(parts) and segment.match(parts[n])}
        if not reached:
            return False
    return not folders_only or min(reached) < len(parts)


@lru_cache(maxsize=1024)
def _compile(glob: str) -> tuple[tuple[_Segment, ...], bool]:
    names = [name for name in glob.split("/") if name not in ("", ".")]
    if names and "/" not in glob.rstrip("/"):
        names.insert(0, "**")
    if names and names[-1] == "**":
        names[-1] = "*"
    return tuple(None if name == "**" else re.compile(translate(name)) for name in names), glob.endswith("/")
