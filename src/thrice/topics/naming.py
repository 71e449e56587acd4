"""A topic's id, name and words, taken only from findings that may be quoted."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

from thrice.model import Finding
from thrice.topics.words import after_title, stem, words

UNNAMED = "Findings that can no longer be quoted"
_READ = 24  # Of the most typical members. More would rarely change the outcome.
_WORDS = 6
_SLUG_WORDS = 4
_POINTS_AT_A_PLACE = re.compile(r"(?i)^\W*(this|these|that|it|here|same|also|similar|again)\b|\blines? \d")
_CODE = re.compile(r"`[^`]*`|\S*(?:[_/\d]|\w\.\w|[a-z][A-Z])\S*")


def slug(finding: Finding) -> str:
    """A few words of the title, in the letters that an id allows."""
    title = unicodedata.normalize("NFKD", finding.title if finding.quotable else "")
    title = title.encode("ascii", "ignore").decode()
    prose = list(dict.fromkeys(words(_CODE.sub(" ", title))))
    chosen = prose if len(prose) > 1 else words(title)
    return "-".join(chosen[:_SLUG_WORDS])[:60].strip("-") or "topic"


class Wording:
    """What the most typical members of a topic have in common."""

    def __init__(self, members: Sequence[Finding], likeness: Sequence[float]) -> None:
        """The members come most typical first."""
        quotable = [(member, like) for member, like in zip(members, likeness, strict=True) if member.quotable]
        first_on_pull = {member.pull_key or member.id: (member, like) for member, like in reversed(quotable)}
        self._typical = sorted(first_on_pull.values() if len(first_on_pull) > 1 else quotable, key=_most_like)[:_READ]
        self._said = [set(words(f"{m.title} {after_title(m.title, m.text)}")) for m, _ in self._typical]
        self._uses = Counter(chain.from_iterable([set(map(stem, said)) for said in self._said]))

    def name(self) -> str | None:
        """The title that is typical and reads most like a habit, rather than like one place in the code."""
        titled = [(self._generality(m.title) + 0.5 * like, m.title) for m, like in self._typical if m.title.strip()]
        return max(titled)[1].strip().rstrip(".:。") or None if titled else None

    def words(self, rarity: Mapping[str, float]) -> tuple[str, ...]:
        """Words that many members use, and few other findings."""
        least = max(2, len(self._typical) / 3)
        shared = sorted((-uses * rarity.get(s, 1), s) for s, uses in self._uses.items() if uses >= least)[:_WORDS]
        spellings = Counter(chain.from_iterable(self._said))
        chosen = dict.fromkeys([s for _, s in shared], (0, ""))
        for word, uses in spellings.items():
            if (s := stem(word)) in chosen:
                chosen[s] = min(chosen[s], (-uses, word))
        return tuple(word for _, word in chosen.values())

    def _generality(self, title: str) -> float:
        stems = set(map(stem, words(title)))
        others = max(len(self._typical) - 1, 1)
        # The constant keeps a title of one or two common words from winning.
        score = sum(max(self._uses[s] - 1, 0) for s in stems) / others / (len(stems) + 2)
        own_code = sum(any(self._uses[stem(w)] - 1 < others / 2 for w in words(code)) for code in _CODE.findall(title))
        score -= 0.08 * own_code + 0.002 * max(len(title) - 70, 0)
        return score - 0.15 * title.endswith("…") - 0.12 * bool(_POINTS_AT_A_PLACE.search(title))


def _most_like(pair: tuple[Finding, float]) -> tuple[float, str]:
    return -pair[1], pair[0].id
