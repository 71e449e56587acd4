"""The words of a finding, as far as they can tell one kind of mistake from another."""

import re
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

import Stemmer

# A reviewer makes the point early. What follows is mostly a list of places, or a log.
_MAX_TEXT = 700
_MAX_LETTERS = 24
_MAX_PARTS = 8

# Negations and quantifiers are not here: "not", "never" and "only" are often the mistake itself.
_FILLERS = frozenset(
    """
    about also an and any are as at be been being both but by can consider could currently did do does doing done
    each eg either else etc for from had has have having he her here ie if in into is it its just line lines may
    might now of on onto or other our over per please shall she should so some such than that the their them then
    there these they this those to too under us very via was we were what when where which while who whom will with
    would you your
    """.split()  # noqa: SIM905
)
_PUNCTUATION = "\"'“”‘’«»()[]{}<>*_.,;:!?…—–-"
_PROSE = re.compile(r"[^\W\d_][^\W\d_A-Z]*(?:[-/'—–][^\W\d_][^\W\d_A-Z]*){0,2}|[A-Z]{2,}s?")
_NEGATION = re.compile(r"cannot|[a-z]+n't")
_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+")
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]+")  # Thai, kana and Han.
_ADVICE = re.compile(
    r"[.!?;] ((?:[Pp]lease|[Cc]onsider|[Ee]ither|[Aa]dd|[Uu]se|[Rr]emove|[Rr]eplace|[Uu]pdate|[Mm]ake|[Kk]eep|[Ee]nsure"
    r"|[Pp]refer|[Aa]void|[Mm]ove|[Ww]rap|[Cc]hange) .*?)(?=[.!?;] |$)"
)
_STEMMER = Stemmer.Stemmer("english", 0)


class Chunk(NamedTuple):
    words: tuple[str, ...]
    is_code: bool


def after_title(title: str, text: str) -> str:
    """The text without the first sentence, where that serves as the title."""
    return text.removeprefix(title.removesuffix("…"))[:_MAX_TEXT]


def advice(text: str) -> list[str]:
    """The sentences that say what to do. Mistakes with one remedy are of one kind."""
    return _ADVICE.findall(text)


def chunks(text: str) -> list[str]:
    """What stands between spaces. A code span is one chunk, which begins with a backtick."""
    found: list[str] = []
    for n, part in enumerate(text.split("`")):
        if n % 2:
            found.append("`" + part)
        else:
            found += part.split()
    return found


@lru_cache(maxsize=1 << 16)
def read(chunk: str) -> Chunk:
    """A chunk's words in lower case. An identifier or a path is split into its parts."""
    if not chunk.isascii() and (runs := _UNSPACED.findall(chunk)):
        # Pairs of characters stand in for words in a script that has no spaces.
        pairs = [a + b for run in runs for a, b in pairwise(run)]
        return Chunk((*pairs, *read(_UNSPACED.sub(" ", chunk)).words), False)
    bare = chunk.replace("’", "'").strip(_PUNCTUATION)
    is_prose = _PROSE.fullmatch(bare) is not None and bare.count("/") < 2
    if is_prose:
        bare = _NEGATION.sub("not", bare.lower()).partition("'")[0]
    parts = [part.lower() for part in _PART.findall(bare) if 1 < len(part) <= _MAX_LETTERS]
    return Chunk(tuple([part for part in parts if part not in _FILLERS][:_MAX_PARTS]), not is_prose)


def words(text: str) -> list[str]:
    return list(chain.from_iterable([chunk.words for chunk in map(read, chunks(text))]))


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    return str(_STEMMER.stemWord(word))
