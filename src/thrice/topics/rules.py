"""The user's topics by keyword, pattern, path and example."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from thrice.errors import InputError
from thrice.model import Finding
from thrice.settings import TopicSetting
from thrice.topics import paths
from thrice.topics.drafts import Draft
from thrice.topics.words import stem

if TYPE_CHECKING:
    from thrice.topics.likeness import Likeness

# Trailing signs keep "C++" and "C#" apart from "C".
_WORD = re.compile(r"[^\W_]+(?:\+\+|#)?")
_ENDING = re.compile(r"(?:ing|ion|ed|at|[esyi]|(?<=(.))\1)$")  # The last is a doubled letter.
_LONGEST = 40


def defines(rule: TopicSetting) -> bool:
    """Whether the rule picks findings, rather than only adjusting a topic that exists."""
    return bool(rule.keywords or rule.pattern or rule.paths or rule.examples)


def assign(
    rules: Sequence[TopicSetting],
    findings: Sequence[Finding],
    rows: list[int],
    drafts: Mapping[str, Draft],
    likeness: "Likeness | None",
) -> list[int]:
    """Adds the rows that the rules pick to their drafts, and returns the others."""
    if not any(map(defines, rules)):
        return rows
    matcher = _Matcher(rules)
    picked: dict[int, str] = {}
    for row in rows:
        if hit := matcher.by_words(findings[row]):
            picked[row] = hit[0].id
            drafts[hit[0].id].keywords += [hit[1]] if hit[1] else []
        elif rule := matcher.by_path(findings[row]):
            picked[row] = rule.id
    best: dict[int, float] = {}
    rest = [row for row in rows if row not in picked]
    for rule in rules:
        if rule.examples and likeness:
            for row, score in likeness.to_examples(rest, rule.examples).items():
                if score > best.get(row, 0) and _in_scope(rule, findings[row]):
                    best[row], picked[row] = score, rule.id
    for row, id_ in picked.items():
        drafts[id_].rows.append(row)
    return [row for row in rows if row not in picked]


def _in_scope(rule: TopicSetting, finding: Finding) -> bool:
    return not rule.paths or paths.matches(finding.path, rule.paths)


class _Matcher:
    """Finds the rule that a finding belongs to: the longest keyword or a pattern, then a rule of paths alone."""

    def __init__(self, rules: Sequence[TopicSetting]) -> None:
        self._rules = rules
        self._patterns = [(order, _compile(rule)) for order, rule in enumerate(rules) if rule.pattern]
        self._phrases: dict[str, list[tuple[list[str], int, str]]] = defaultdict(list)
        for order, rule in enumerate(rules):
            for keyword in rule.keywords:
                if bases := _bases(keyword):
                    self._phrases[bases[0]].append((bases, order, keyword))

    def by_words(self, finding: Finding) -> tuple[TopicSetting, str | None] | None:
        """The rule whose keyword or pattern is in the finding, and the keyword."""
        # Longest phrase, then the rule written first. A pattern ranks as one word.
        hits: list[tuple[int, int, str]] = []
        if self._phrases:
            for passage in (finding.title, finding.text):
                bases = _bases(passage)
                for at, base in enumerate(bases):
                    for phrase, order, keyword in self._phrases.get(base, ()):
                        if bases[at : at + len(phrase)] == phrase:
                            hits.append((-len(phrase), order, keyword))
        for order, pattern in self._patterns:
            if pattern.search(finding.title) or pattern.search(finding.text):
                hits.append((-1, order, ""))
        for _, order, keyword in sorted(hits):
            if _in_scope(self._rules[order], finding):
                return self._rules[order], keyword or None
        return None

    def by_path(self, finding: Finding) -> TopicSetting | None:
        for rule in self._rules:
            if rule.paths and not (rule.keywords or rule.pattern or rule.examples) and _in_scope(rule, finding):
                return rule
        return None


def _bases(text: str) -> list[str]:
    return list(map(_base, _WORD.findall(text.casefold())))


@lru_cache(maxsize=1 << 16)
def _base(word: str) -> str:
    """Equal for a word's inflections. Its stem alone would make "tokenizer" a token, and "preceding" precedence."""
    bare = word[-_LONGEST:]
    while (shorter := _ENDING.sub("", bare, 1)) != bare:
        bare = shorter
    # Twice, since "embedded" becomes "embed", and "embed" becomes "emb".
    return f"{stem(stem(word))} {bare}"


def _compile(rule: TopicSetting) -> re.Pattern[str]:
    try:
        return re.compile(rule.pattern or "", re.IGNORECASE)
    except re.error as error:
        raise InputError(
            f"The pattern of topic `{rule.id}` is not a regular expression: {error}.",
            "Correct it, or use `keywords` for plain words.",
        ) from error
