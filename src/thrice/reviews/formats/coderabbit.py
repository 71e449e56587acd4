"""CodeRabbit: labelled inline comments, review bodies of nested folds, and one walkthrough edited in place."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from thrice.model import Parsed, ParsedFinding, Severity
from thrice.reviews.blocks import Block, split_at, split_by, walk
from thrice.reviews.formats import plain
from thrice.reviews.places import NOWHERE, Place
from thrice.reviews.post import Post
from thrice.reviews.prose import finding_of, present
from thrice.reviews.verdicts import notice

_LABELS = re.compile(r"_[^\n|]{1,60}_(?: ?\| ?_[^\n|]{1,60}_){0,6}[ \t]*(?:\n|$)")
# Its scale has four steps, so Minor is not the lowest. A step beats the type "Nitpick".
_SEVERITIES: dict[str, Severity] = {
    "Critical": "critical",
    "Major": "high",
    "Minor": "medium",
    "Trivial": "low",
    "Nitpick": "low",
}
_ADDRESSED = re.compile(r"^✅ (?:Addressed in commits? [0-9a-f]{7}|Confirmed as addressed)", re.M)
# The rule that it cites is part of the finding. The words that introduce it are the same everywhere.
_CITATION = re.compile(
    r"(?:^|(?<=[.!?] ))(?:As per|Per|Based on) (?:the )?(?:coding |retrieved )?(?:guidelines|learnings)"
    r"(?:[:,.]|(?= [\"“`]|$))",
    re.M,
)
_ACTIONABLE = re.compile(r"\*\*Actionable comments posted: ([0-9]{1,6})\*\*")
_SECTION = re.compile(r"\W{0,6}(?::\w+: )?([A-Za-z -]{1,50}) comments?(?: [a-z ]{1,30})? \(([0-9]{1,6})\)")
_NOT_FINDINGS = re.compile(r"additional|skipped|resolved|lgtm", re.I)
_FILE = re.compile(r"(.{1,500}?)(?:-[0-9]{1,9}-[0-9]{1,9})? \([0-9]{1,6}\)")
_ITEM = re.compile(r"(?:Line range hint\s+)?`L?([0-9]{1,9})(?:-L?[0-9]{1,9})?`:\s*")
_COMMIT = re.compile(r"^(?:> )?Reviewing files that changed [^\n]{0,100} and ([0-9a-f]{7,40})\.", re.M)
_STATE = re.compile(r"<!-- This is an auto-generated comment: ([a-z ]{1,40}) by coderabbit\.ai -->")
_CLEAN = re.compile(r"^No actionable comments were generated", re.M)


def read(post: Post) -> Parsed | None:
    if post.surface == "inline":
        return _inline(post)
    states = set(_STATE.findall(post.body))
    if "review in progress" in states:
        return Parsed("pending", "coderabbit")
    if "<!-- recent_review_start -->" in post.body and _CLEAN.search(post.body):
        # A notice about a later commit may stand above the clean review, and name that commit.
        recent = _COMMIT.search(post.body.partition("<!-- recent_review_start -->")[2])
        return Parsed("reviewed", "coderabbit", (), 0, 0, recent[1] if recent else None)
    if states & {"skip review", "rate limited", "failure", "review paused"}:
        return Parsed("skipped", "coderabbit")

    sections = list(_sections(post.blocks))
    findings = present(finding for fold, name, _ in sections for finding in _items(fold.children, _severity(name)))
    actionable = post.count(_ACTIONABLE)
    if sections or actionable is not None or _CLEAN.search(post.body):
        declared = sum(count for _, _, count in sections)
        return Parsed("reviewed", "coderabbit", findings, actionable, declared, post.find(_COMMIT))
    if status := notice(post.opening.partition("Walkthrough")[0]):  # A walkthrough may be about rate limits.
        return Parsed(status, "coderabbit")
    if post.surface == "body":
        commit = post.find(_COMMIT)
        return Parsed("reviewed", "coderabbit", commit=commit) if commit else None
    # The walkthrough proves no review: one with findings has a body of its own.
    return Parsed("other", "coderabbit") if states or "auto-generated reply by CodeRabbit" in post.body else None


def _inline(post: Post) -> Parsed | None:
    """Findings on the same lines share a comment, each under its own labels."""
    blocks = post.blocks
    starts = [index for index, block in enumerate(blocks) if index and _opens_finding(blocks[index - 1], block)]
    parts = [_unlabelled(part) for part in split_at(blocks, [0, *starts])]
    addressed = bool(_ADDRESSED.search(post.body))
    findings = present(_finding(part, severity, NOWHERE, addressed) for severity, part in parts)
    return Parsed("reviewed", "coderabbit", findings) if findings else plain.single("coderabbit", blocks)


def _severity(labels: str) -> Severity | None:
    return next((severity for word, severity in _SEVERITIES.items() if word in labels), None)


def _opens_finding(before: Block, block: Block) -> bool:
    return before.kind == "rule" and block.kind == "text" and bool(_LABELS.match(block.source))


def _finding(
    blocks: Sequence[Block], severity: Severity | None, place: Place, addressed: bool = False
) -> ParsedFinding | None:
    cited = [replace(block, source=_CITATION.sub("", block.source)) for block in blocks if block.kind != "code"]
    return finding_of(cited, severity, place, addressed)


def _sections(blocks: Sequence[Block]) -> Iterator[tuple[Block, str, int]]:
    # At any depth, because a broken fence in an earlier section leaves its folds open.
    for block in walk(blocks):
        found = _SECTION.fullmatch(block.text) if block.kind == "fold" and "omment" in block.source else None
        if found and not _NOT_FINDINGS.search(found[1]):
            yield block, found[1], int(found[2])


def _items(
    blocks: Sequence[Block], severity: Severity | None, path: str | None = None
) -> Iterator[ParsedFinding | None]:
    for found, (head, *rest) in split_by(blocks, lambda block: block.kind == "text" and _ITEM.match(block.source)):
        labelled, item = _unlabelled([replace(head, source=head.source[found.end() :]), *rest])
        yield _finding(item, labelled or severity, (path, int(found[1])))
    for block in blocks:
        if block.kind == "fold" and not _SECTION.fullmatch(block.text) and (file := _FILE.fullmatch(block.source)):
            yield from _items(block.children, severity, file[1])


def _unlabelled(blocks: Sequence[Block]) -> tuple[Severity | None, list[Block]]:
    """The severity in the row of italic labels, and the blocks that hold the finding."""
    rest = [block for block in blocks if block.kind != "comment" and (block.source or block.kind != "text")]
    severity = None
    while rest and rest[0].kind == "text" and (found := _LABELS.match(rest[0].source)):
        severity = _severity(found[0]) or severity
        rest[0].budget.spend(50)
        rest[:1] = [replace(rest[0], source=left)] if (left := found.string[found.end() :]) else []
    shown = [block for block in rest if block.kind in ("text", "heading") and block.source]
    if not shown or not shown[0].source.startswith("**"):
        # An inconclusive verification leaves the finding inside its fold.
        folds = (block for block in rest if block.kind == "fold" and re.search("Analysis|Verification", block.source))
        if (fold := next(folds, None)) and fold.children and fold.children[0].source.startswith("**"):
            end = next((index for index, block in enumerate(fold.children) if block.kind == "rule"), None)
            rest = [*fold.children[:end], *rest]
    return severity, rest
