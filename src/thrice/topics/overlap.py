"""Which members of a topic are typical, by shared words alone. It stands in when no model is loaded."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from math import hypot

from thrice.model import Finding
from thrice.topics.drafts import Profile
from thrice.topics.words import after_title, stem, words


def profile(findings: Sequence[Finding], rows: Sequence[int]) -> Profile:
    stems = {row: words_of(findings[row]) for row in rows}
    uses = Counter(chain.from_iterable(stems.values()))
    length = hypot(*uses.values())
    likeness = {
        row: round(sum(uses[s] for s in said) / (length * len(said) ** 0.5), 3) if said else 0.0
        for row, said in stems.items()
    }
    order = sorted(rows, key=lambda row: (-likeness[row], row))
    return Profile(order, [likeness[row] for row in order])


def words_of(finding: Finding) -> dict[str, str]:
    """A word for each stem."""
    return {stem(word): word for word in words(f"{finding.title} {after_title(finding.title, finding.text)}")}
