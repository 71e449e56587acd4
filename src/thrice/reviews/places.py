"""Files and lines, as reviewers write them."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from thrice.reviews.blocks import Block

Place = tuple[str | None, int | None]
NOWHERE: Place = (None, None)

_BLOB = re.compile(r"/blob/(?P<commit>[0-9a-f]{7,40})/(?P<path>[^\s#?)]{1,400})(?:\?plain=1)?#L(?P<line>[0-9]{1,9})")
_PATH = r"(?P<path>[\w@.+/-]{0,300}(?:\.[A-Za-z][A-Za-z0-9]{0,9}|Dockerfile|Makefile))"
_LINE = r"(?::L?|#L|`?,? \(?(?:on |at )?(?:[Ll]ines? |L))(?P<line>[0-9]{1,9})"
_WITH_LINE = re.compile(rf"(?<![\w@.+/:-]){_PATH}{_LINE}")
_IN_CODE = re.compile(rf"`{_PATH}`")
_SOURCE_FILE = re.compile(r"/|\.(?:py|[cm]?[jt]sx?|go|rs|rb|java|kt|cs|cpp|php|swift|sh|sql|ya?ml|toml|md)$")
_HOST = re.compile(r"[^/]*\.(?:com|org|net|io|dev|local|internal)")


def place_in(text: str) -> Place:
    """The first `path:line` in prose, or else the first file in a code span."""
    for found in _WITH_LINE.finditer(text):
        if not _HOST.fullmatch(found["path"]):
            return found["path"], int(found["line"])
    paths = (found["path"] for found in _IN_CODE.finditer(text))
    return next((path for path in paths if _SOURCE_FILE.search(path)), None), None


def linked_place(blocks: Iterable[Block]) -> Place:
    found = _first_blob(blocks)
    return (unquote(found["path"]), int(found["line"])) if found else NOWHERE


def linked_commit(blocks: Iterable[Block]) -> str | None:
    found = _first_blob(blocks)
    return found["commit"] if found else None


def _first_blob(blocks: Iterable[Block]) -> re.Match[str] | None:
    return next((found for block in blocks if block.kind == "text" and (found := _BLOB.search(block.source))), None)
