"""Short ways to parse an invented comment."""

from textwrap import dedent

from thrice.model import Parsed, Remark, Surface
from thrice.reviews.parse import parse

SHA = "0123456789abcdef0123456789abcdef01234567"
BLOB = f"https://github.com/acme/shop/blob/{SHA}"


def read(body: str, reviewer: str = "github-actions", surface: Surface = "conversation", **options) -> Parsed:
    return parse(dedent(body).lstrip("\n"), surface=surface, reviewer=reviewer, **options)


def inline(body: str, reviewer: str = "acme-review", **options) -> Remark:
    (remark,) = read(body, reviewer, "inline", **options).remarks
    return remark


def outline(parsed: Parsed) -> list[tuple]:
    return [(remark.title, remark.severity, remark.path, remark.line) for remark in parsed.remarks]
