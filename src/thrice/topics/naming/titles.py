"""A title that reads as a habit: the house rule that reviewers quote, or a phrase whose words they share."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from thrice.model import Finding
from thrice.topics.naming.house_rules import house_rule
from thrice.topics.words import chunks, is_code, read, stem

UNNAMED = "Unnamed topic"
LEAST_FIT = 0.6
_HOUSE_RULE = 0.25  # Added to the fit of a rule that reviewers state in the same words.
_LEAST_WORDS, _MOST_CHARACTERS = 3, 100

_STATES_A_RULE = re.compile(r"(?i)\b(must|never|always|requires?|should)\b")
_CODE = re.compile(r"`[^`]*`")
_ASIDE = re.compile(r" \([^()]*\)")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)\s+|(?<=[。！？])")
_CLAUSE_END = re.compile(r"[;:,] | [—–-]+ |[，、]| (?:so|which|because|but|while|even though) ")
_PREAMBLE = re.compile(r"(?i)^(?:(?:please|also|and|the|this|these|that|it|nit|consider|but|could|should) )+")
_FILLER = re.compile(r"(?i) (?:here|still|again|too|as well|currently|now|(?:in|for|on|to|of) (?:this|these) \w+$)\b")
_ABOUT_ONE_PLACE = re.compile(
    r"(?i)[?？…]|(?<![\w`])[@#]\w|https?:|\blines? ?\d|\bL\d|\b[0-9a-f]{7,40}\b(?<![a-f]{7})|\d\d"
    r"|\w\.(?-i:[a-z]{1,4})\b(?![.(])|\w/\w+/|\b(?:this|these|those|above|below|same|ditto|i|we|you|why|maybe|please)\b"
)
_UNFINISHED = re.compile(
    r"(?i)^(?:if|when|since|as|per|in|for|with|without|or|either|is|are|has|\w+ly)\b|\b(?:is|are|the|a|an|to|of|as|and|or|it|them)$"
)


class Title(NamedTuple):
    text: str
    fit: float = 0.0  # From 0 to 1: how far its words are the members' shared words.

    @property
    def is_habit(self) -> bool:
        return self.fit >= LEAST_FIT


def title_for(
    findings: Sequence[Finding], shares: Mapping[str, float], shared: Mapping[str, str], rarity: Callable[[str], float]
) -> Title:
    """The best phrase of the findings, or if none will do, the words that they share."""
    weights = {each: shares[each] * rarity(each) for each in list(shared)[:5]}

    def fit(phrase: str) -> float:
        parts = [(_stems(chunk), is_code(chunk)) for chunk in chunks(phrase)]
        stems = {each for found, _ in parts for each in found}
        # An identifier that most members do not have is one place in the code.
        if len(stems) < _LEAST_WORDS or any(shares.get(s, 0) <= 0.5 for found, code in parts if code for s in found):
            return 0
        in_common = sum(min(1, 2 * shares.get(each, 0)) for each in stems) / len(stems)
        covered = sum(weight for each, weight in weights.items() if each in stems) / (sum(weights.values()) or 1)
        return float(in_common**0.6 * covered**0.4)

    titles = [Title(phrase, fit(phrase)) for phrase in dict.fromkeys(chain.from_iterable(map(_phrases, findings)))]
    # What follows a dash or a colon in a rule is its reason, or an example.
    rule = re.split(r" [—–] |[:;] ", house_rule(findings) or "")[0]
    if _is_general(rule) and fit(rule):
        titles.append(Title(rule, fit(rule) + _HOUSE_RULE))
    best = max(titles, key=lambda title: title.fit, default=None)
    if best and best.fit:
        return best
    return Title(f"Findings about {', '.join(list(shared.values())[:3])}" if shared else UNNAMED)


def _phrases(finding: Finding) -> Iterator[str]:
    """The start of the title, and the clauses of the text that state a rule."""
    sentences = _clauses(finding.title)[:1]
    clauses = [clause for sentence in sentences for clause in sentence[:2]]
    if _STATES_A_RULE.search(finding.text):
        clauses += [
            each for sentence in _clauses(finding.text[:600]) for each in sentence if _STATES_A_RULE.search(each)
        ]
    for clause in clauses:
        phrase = _FILLER.sub("", _PREAMBLE.sub("", clause.strip())).rstrip(" .!:。")
        if phrase and _is_general(phrase) and not _UNFINISHED.search(phrase):
            yield (
                phrase[0].upper() + phrase[1:]
                if phrase.split()[0].isalpha() and phrase.split()[0].islower()
                else phrase
            )


def _clauses(text: str) -> list[list[str]]:
    """Of each sentence that is no question. Punctuation inside a code span ends nothing."""
    text = _ASIDE.sub("", _CODE.sub(lambda span: span[0].replace(" ", "\0"), text))
    sentences = [each for each in _SENTENCE_END.split(text) if not each.endswith(("?", "？"))]
    return [[clause.replace("\0", " ") for clause in _CLAUSE_END.split(each)] for each in sentences]


def _is_general(phrase: str) -> bool:
    is_balanced = phrase.count("`") % 2 == phrase.count('"') % 2 == 0 and phrase.count("(") == phrase.count(")")
    return len(phrase) <= _MOST_CHARACTERS and is_balanced and not _ABOUT_ONE_PLACE.search(phrase)


@lru_cache(maxsize=1 << 14)
def _stems(chunk: str) -> tuple[str, ...]:
    return tuple(map(stem, read(chunk)))
