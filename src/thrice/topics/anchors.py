"""What an issue's marker remembers of its topic."""

import json
from collections.abc import Sequence

import msgspec

from thrice.model import Anchor, Finding, RememberedFinding, Topic

MAX_EXAMPLES = 12
MAX_BYTES = 12_000
_TITLE_BYTES = 140
_TEXT_BYTES = 460
_PATH_BYTES = 100
_QUOTED_BYTES = 2_400


def remember(topic: Topic, previous: Anchor | None, quoted: Sequence[Finding]) -> Anchor:
    """The anchor for the topic's issue. Earlier examples stay, so that the topic cannot drift from what was filed."""
    unquotable = {finding.id for finding in topic.members if not finding.quotable}
    earlier = previous or Anchor(topic.id, topic.name)
    examples = _spread([e for e in dict.fromkeys(earlier.examples) if e.id not in unquotable], MAX_EXAMPLES)
    examples += [remembered(finding) for finding in _further(topic, examples)]
    anchor = Anchor(
        id=topic.id,
        name=topic.name,
        kind=topic.kind,
        aliases=tuple(sorted({*topic.aliases, *earlier.aliases, earlier.id} - {topic.id})),
        examples=tuple(examples),
        quoted=_quoted(earlier.quoted, [finding.id for finding in quoted if finding.quotable]),
    )
    while anchor.examples and _size(msgspec.to_builtins(anchor)) > MAX_BYTES:
        anchor = msgspec.structs.replace(anchor, examples=anchor.examples[:-1])
    return anchor


def _further(topic: Topic, known: list[RememberedFinding]) -> list[Finding]:
    """The most typical members that fill the free places. One a PR comes first: a PR repeats its own details."""
    ids = {example.id for example in known}
    pulls = {finding.pull_key for finding in topic.members if finding.id in ids}
    first: list[Finding] = []
    repeats: list[Finding] = []
    for finding in topic.members:
        if finding.quotable and finding.id not in ids:
            (repeats if finding.pull_key in pulls else first).append(finding)
            pulls.add(finding.pull_key)
    return (first + repeats)[: MAX_EXAMPLES - len(known)]


def _spread(examples: list[RememberedFinding], most: int) -> list[RememberedFinding]:
    """Evenly spaced, so that each of two merged topics keeps some."""
    if len(examples) <= most:
        return examples
    return [examples[n * len(examples) // most] for n in range(most)]


def remembered(finding: Finding) -> RememberedFinding:
    """As much of a finding as an issue keeps."""
    return RememberedFinding(
        id=finding.id,
        title=_clip(finding.title, _TITLE_BYTES),
        text=_clip(finding.text, _TEXT_BYTES),
        # The end of a path tells the kind of file.
        path=_clip(finding.path[::-1], _PATH_BYTES)[::-1] if finding.path else None,
        comment_id=finding.comment_id,
    )


def _quoted(earlier: Sequence[str], now: Sequence[str]) -> tuple[str, ...]:
    """Oldest first. When there are too many, the oldest that are no longer on show go."""
    ids = list(dict.fromkeys([*earlier, *now]))
    for old in [id_ for id_ in ids if id_ not in now]:
        if _size(ids) <= _QUOTED_BYTES:
            break
        ids.remove(old)
    return tuple(ids)


def _clip(text: str, size: int) -> str:
    text = text[:size]
    while (excess := _size(text) - size) > 0:
        text = text[: -max(1, excess // 12)]  # No character takes more than 12 bytes once escaped.
    return text


def _size(value: object) -> int:
    return len(json.dumps(value, separators=(",", ":")))
