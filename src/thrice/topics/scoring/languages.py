"""Findings that are not in English. The model cannot read them, so only their wording can tie them together."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

import Stemmer
import yaml

_UNSPACED = {"japanese": "[ぁ-ゟ]", "korean": "[가-힣]", "chinese": "[一-鿿]"}  # Japanese has Han too, so it is first.
_WORD = re.compile(r"[^\W\d_]+")
_RECOGNISED = 0.25  # The share of a text's words that are fillers of its language, at the least.


def without_fillers(text: str) -> str | None:
    """Takes out what unrelated findings share, such as "which may cause a problem, please fix it".

    None for a language whose fillers are not listed.
    """
    for language, script in _UNSPACED.items():
        if re.search(script, text):
            return _pattern(language).sub(" ", text)
    said = _WORD.findall(text.lower())
    spaced = {name: listed for name, listed in fillers_by_language().items() if name not in _UNSPACED}
    uses = {name: sum(map(listed.__contains__, said)) for name, listed in spaced.items()}
    language = max(uses, key=uses.__getitem__)
    return _WORD.sub(_stem_unless_filler(language), text) if uses[language] > _RECOGNISED * len(said) else None


@cache
def fillers_by_language() -> dict[str, frozenset[str]]:
    listed = yaml.safe_load(Path(__file__).with_name("fillers.yaml").read_bytes())
    return {language: frozenset(fillers.split()) for language, fillers in listed.items()}


@cache
def _pattern(language: str) -> re.Pattern[str]:
    return re.compile("|".join(sorted(fillers_by_language()[language], key=lambda filler: (-len(filler), filler))))


@cache
def _stem_unless_filler(language: str) -> Callable[[re.Match[str]], str]:
    stemmer = Stemmer.Stemmer(language)
    unwanted = set(stemmer.stemWords(fillers_by_language()[language]))

    def kept(word: re.Match[str]) -> str:
        stem: str = stemmer.stemWord(word[0].lower())
        return "" if stem in unwanted else stem

    return kept
