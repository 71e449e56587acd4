"""A comment's text to its findings."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from thrice.model import Parsed, Surface
from thrice.reviews.formats import coderabbit, codex, copilot, greptile, plain, priority
from thrice.reviews.limits import Unparsable
from thrice.reviews.post import Post
from thrice.settings import Format

__all__ = ["PARSER_VERSION", "Unparsable", "parse"]

PARSER_VERSION = 1

_APPS: dict[str, Callable[[Post], Parsed | None]] = {
    "coderabbit": coderabbit.read,
    "codex": codex.read,
    "copilot": copilot.read,
    "greptile": greptile.read,
}


def parse(
    body: str,
    *,
    surface: Surface,
    reviewer: str,
    path: str | None = None,
    line: int | None = None,
    person: bool = False,
    formats: Sequence[Format] = (),
) -> Parsed:
    post = Post.of(body, surface)
    parsed = _APPS.get(reviewer, plain.read)(post) or priority.read(post) or Parsed("other", None)
    return replace(parsed, remarks=tuple(replace(r, path=path, line=line) if path else r for r in parsed.remarks))
