"""A topic's id, name and words, taken only from findings that may be quoted."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import chain
from statistics import mode

from thrice.model import Finding
from thrice.topics.drafts import Pool, Profile
from thrice.topics.words import chunks, is_code, read, stem, words

UNNAMED = "Unnamed topic"
_READ = 40  # Of the most typical members. More would rarely change the outcome.
_WORDS = 6
_SLUG_WORDS = 4
_POINTS_AT_A_PLACE = re.compile(
    r"(?i)^\W*(that|it|same|also|similar|per)\b|\b(this|these|here|still|again|lines? \d+)\b"
)


def slug(finding: Finding) -> str:
    """A few words of the title, in the letters that an id allows."""
    title = unicodedata.normalize("NFKD", finding.title if finding.quotable else "")
    title = title.encode("ascii", "ignore").decode()
    prose = list(dict.fromkeys(word for chunk in chunks(title) if not is_code(chunk) for word in read(chunk)))
    chosen = prose if len(prose) > 1 else words(title)
    return "-".join(chosen[:_SLUG_WORDS])[:60].strip("-") or "topic"


class Wording:
    """What the most typical members of a topic have in common."""

    def __init__(self, pool: Pool, profile: Profile, words_of: Callable[[int], Mapping[str, str]]) -> None:
        self.profile = profile
        members = zip(profile.rows, profile.likeness, strict=True)
        quotable = [(row, like) for row, like in members if pool.is_quotable(row)]
        on_pull: dict[str | int, tuple[int, float]] = {}
        for row, like in quotable:
            on_pull.setdefault(pool.findings[row].pull_key or row, (row, like))
        typical = (list(on_pull.values()) if len(on_pull) > 1 else quotable)[:_READ]
        self._said = [words_of(row) for row, _ in typical]
        self._uses = Counter(chain.from_iterable(self._said))
        titles = {row: title for row, _ in typical if (title := pool.findings[row].title.strip().rstrip(".:。"))}
        scores = {row: self._generality(titles[row]) + 0.5 * like for row, like in typical if row in titles}
        # First come those that are typical, and whose titles read like a habit rather than like one place.
        self.best_titled = sorted(scores, key=lambda row: -scores[row])
        self.name = titles[self.best_titled[0]] if titles else None

    def words(self, rarity: Mapping[str, float]) -> tuple[str, ...]:
        """Words that many members use, and few other findings."""
        least = max(2, len(self._said) / 3)
        shared = sorted([(-uses * rarity.get(s, 1), s) for s, uses in self._uses.items() if uses >= least])
        return tuple(mode(said[s] for said in self._said if s in said) for _, s in shared[:_WORDS])

    def _generality(self, title: str) -> float:
        parts = list(map(_stems_of, chunks(title)))
        stems = {s for found, _ in parts for s in found}
        others = max(len(self._said) - 1, 1)
        uses = self._uses.get
        # The constant keeps a title of one or two common words from winning.
        score = sum([uses(s, 1) - 1 for s in stems]) / others / (len(stems) + 2)
        own_code = sum([any(uses(s, 1) - 1 < others / 2 for s in found) for found, code in parts if code])
        score -= 0.08 * own_code + 0.002 * max(len(title) - 70, 0)
        return score - 0.25 * title.endswith("…") - 0.12 * bool(_POINTS_AT_A_PLACE.search(title))


@lru_cache(maxsize=1 << 14)
def _stems_of(chunk: str) -> tuple[tuple[str, ...], bool]:
    return tuple(map(stem, read(chunk))), is_code(chunk)
