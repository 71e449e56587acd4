"""An inline comment that is one finding, in prose with or without a title."""

from collections.abc import Sequence

from thrice.model import Parsed, Severity
from thrice.reviews.blocks import Block
from thrice.reviews.formats import priority
from thrice.reviews.post import Post
from thrice.reviews.prose import finding_of


def read(post: Post) -> Parsed | None:
    if post.surface != "inline":
        return None
    listed = priority.read(post)
    return listed if listed and len(listed.findings) > 1 else single("prose", post.blocks)


def chat(post: Post, layout: str) -> Parsed | None:
    """For an app that also answers questions in the conversation, in no layout at all."""
    return priority.read(post) or (Parsed("other", layout) if post.surface == "conversation" else None)


def single(
    layout: str, blocks: Sequence[Block], severity: Severity | None = None, addressed: bool = False
) -> Parsed | None:
    finding = finding_of(blocks, severity, addressed=addressed)
    if finding is None and any(block.kind == "code" for block in blocks):
        return Parsed("reviewed", layout)  # A patch without a word does not say what was wrong.
    return Parsed("reviewed", layout, (finding,)) if finding else None
