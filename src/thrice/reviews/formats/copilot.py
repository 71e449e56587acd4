"""GitHub Copilot: untitled inline prose, and an overview whose folds hold the comments that it did not post."""

import re
from collections.abc import Iterator

from thrice.model import Parsed, ParsedFinding
from thrice.reviews.blocks import Block, walk
from thrice.reviews.formats import plain
from thrice.reviews.labels import severity_in
from thrice.reviews.places import NOWHERE, place_in
from thrice.reviews.post import Post
from thrice.reviews.prose import compose, finding_of, paragraphs, present
from thrice.reviews.verdicts import notice

_OVERVIEW = re.compile(r"^#{1,3} (?:pull request overview|reviewed changes|pr overview)|<!-- ccr-overview", re.I | re.M)
_GENERATED = re.compile(r"^Copilot reviewed [^\n]{1,100} generated (no|[0-9]{1,6}) (?:new )?comment", re.M)
_SUPPRESSED = re.compile(
    r"(?:<summary>|^#{1,4} )(?:<\w{1,6}>)?(?:Comments suppressed due to low confidence|Suppressed comments)"
    r" \(([0-9]{1,6})\)",
    re.M,
)
_ITEM = re.compile(r"^\*\*([^\n*]{1,500}?)(?::([0-9]{1,9})(?:-[0-9]{1,9})?)?\*\*[ \t]*\n{1,2}(?=[*-] )", re.M)
_MISSED = re.compile(r"Previously missed \(([0-9]{1,6})\)")
_PLACE = re.compile(r"`?(\S{1,500}):([0-9]{1,9})(?:-[0-9]{1,9})?`?")


def read(post: Post) -> Parsed | None:
    if post.surface == "inline":
        return plain.read(post)
    generated = post.count(_GENERATED)
    suppressed = _SUPPRESSED.search(post.body)
    if generated is None and not suppressed and not _OVERVIEW.search(post.body):
        if post.opening.startswith("Copilot") and (status := notice(post.opening)):
            return Parsed(status, "copilot")
        return Parsed("other", "copilot") if post.surface == "conversation" else None  # The coding agent's chat.

    findings = list(_suppressed(post, post.body[suppressed.end() :])) if suppressed else []
    declared = int(suppressed[1]) if suppressed else 0
    for block in walk(post.blocks if _MISSED.search(post.body) else ()):
        if block.kind == "fold" and (missed := _MISSED.search(block.source)):
            declared += int(missed[1])
            findings += [_missed(fold) for fold in block.children if fold.kind == "fold"]
    return Parsed("reviewed", "copilot", present(findings), generated, declared)


def _suppressed(post: Post, source: str) -> Iterator[ParsedFinding | None]:
    # Split before parsing: each item quotes the file in a bare fence, which a fence in the file breaks.
    parts = _ITEM.split(source)
    for path, line, item in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        blocks = post.read(item.partition("\n</details>")[0])
        snippet = next((index for index, block in enumerate(blocks) if block.kind == "code" and not block.depth), None)
        yield finding_of(blocks[:snippet], place=(path.strip("`").replace("\u200b", ""), int(line) if line else None))


def _missed(fold: Block) -> ParsedFinding | None:
    severity = next(filter(None, (severity_in(alt) for alt, _ in fold.inline.icons)), None)
    prose = paragraphs(fold.children)
    place = NOWHERE
    if prose and (found := _PLACE.fullmatch(prose[0])):
        place, prose = (found[1].lstrip("`"), int(found[2])), prose[1:]
    return compose(fold.text, prose, severity, place if place[0] else place_in(" ".join(prose)[:2000]))
