"""Tells a kind of mistake from a product's subject: in a wallet, "transaction" does not mean that one is missing."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from thrice.topics.likes import Examples
from thrice.topics.words import stem

_WORD = re.compile(r"[A-Z]?[a-z]+")
_SHORTEST = 4  # A file's name may run its words together, and a shorter stem is found in one by chance.
_LIKELIEST = 3


class _Passage(NamedTuple):
    title: str
    text: str
    path: str | None


def rests_on_subject(kind: str, findings: Examples, said: Sequence[dict[str, str]]) -> bool:
    """Whether the kind is unlikely without a word that most findings use, and that also names one of their files.

    `said` has the stems of each finding.
    """
    paths = " ".join(finding.path or "" for finding in findings).lower()
    uses = Counter(chain.from_iterable(said))
    common = (each for each, count in uses.items() if 2 * count > len(findings) and len(each) >= _SHORTEST)
    return any(each in paths and kind not in _likeliest_without(each, findings) for each in common)


def _likeliest_without(subject: str, findings: Examples) -> list[str]:
    from thrice.topics.scoring import score

    def cut(text: str) -> str:
        return _WORD.sub(lambda word: "" if stem(word[0].lower()) == subject else word[0], text)

    scores = score([_Passage(cut(each.title), cut(each.text), each.path) for each in findings])
    mean = scores.kind_scores(range(len(findings))).mean(axis=0)
    return [scores.kinds[n] for n in mean.argsort()[-_LIKELIEST:]]
