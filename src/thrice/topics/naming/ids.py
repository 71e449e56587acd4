"""The id of a discovered topic, and the way back from an id in the settings to its habit.

An id is the catalogue's, or a few words that the findings share and a code for one of them. The code is exact while
that finding is in the window, and the words go on working after it has gone.
"""

import re
import unicodedata
from base64 import b32decode, b32encode
from bisect import bisect_left
from collections.abc import Container, Sequence
from difflib import get_close_matches
from statistics import fmean, median

from thrice.topics import catalogue
from thrice.topics.groups import Group
from thrice.topics.naming.profiles import Profile, stems_of
from thrice.topics.pool import Likes, Pool, digest
from thrice.topics.words import stem

LEAST_MATCH = 0.4  # The share of an id's words that the average member has.
_TYPICAL = 0.9  # Of the median member's likeness.
_WORDS, _LONGEST_WORD = 4, 16
_CODE = re.compile("[a-z2-7]{6}")


def new_id(profile: Profile, kind: str | None, used: Container[str]) -> str:
    if kind and kind not in used:
        return kind
    # The oldest of the typical members: new findings rarely displace it, and it is unlikely to leave the group.
    pool = profile.pool
    typical = [row for row in profile.rows if pool.findings[row].quotable] or profile.rows
    likeness = dict(zip(profile.rows, profile.likeness, strict=True))
    least = _TYPICAL * median(profile.likeness)
    founder = min([row for row in typical if likeness[row] >= least] or typical, key=lambda row: _age(pool, row))
    said = stems_of(pool.findings[founder]) if profile.typical else {}
    telling = [each for each in profile.shared if each in said][:_WORDS]
    start = "-".join(_spelled(word) for each, word in said.items() if each in telling) or "topic"
    code = _code(pool.findings[founder].id)
    id_, n = f"{start}-{code}", 1
    while id_ in used:
        n += 1
        id_ = f"{start}-{n}-{code}"
    return id_


def founder_of(id_: str, pool: Pool) -> int | None:
    """Codes begin the hashes that give the pool its order, so they can be bisected."""
    code = id_.rpartition("-")[2]
    if not _CODE.fullmatch(code):
        return None
    row = bisect_left(pool.findings, b32decode(code.upper() + "AA"), key=lambda finding: digest(finding.id))
    return row if row < len(pool.findings) and _code(pool.findings[row].id) == code else None


def known_group(id_: str, groups: Sequence[Group], profiles: Sequence[Profile], pool: Pool) -> Group | None:
    """The group that holds the id's finding, or is of the kind that the id names."""
    founder = founder_of(id_, pool)
    matches = [
        group
        for group, profile in zip(groups, profiles, strict=True)
        if (founder is not None and founder in group.rows)
        or id_ == (group.label.catalogue if group.label else profile.kind)
    ]
    return max(matches, key=lambda group: len(group.rows), default=None)


def likely_group(id_: str, groups: Sequence[Group], profiles: Sequence[Profile], pool: Pool) -> Group | None:
    """The best guess, for an id whose findings have gone or are grouped differently now."""
    if catalogue.by_id(id_):
        fits = [len(profile.rows) * (profile.likely_kind == id_) * 1.0 for profile in profiles]
    elif (founder := founder_of(id_, pool)) is not None:
        [near] = pool.near([Likes((pool.findings[founder],))])
        fits = [len(near.keys() & group.rows) ** 2 / len(group.rows) for group in groups]
        fits = fits if any(fits) else _by_words(id_, profiles)
    else:
        fits = _by_words(id_, profiles)
    return groups[fits.index(max(fits))] if any(fits) else None


def _by_words(id_: str, profiles: Sequence[Profile]) -> list[float]:
    *words, code = id_.split("-")
    stems = {stem(word) for word in words if not word.isdigit()}
    # Six letters end many an id that is only misspelt.
    is_misspelt = get_close_matches(id_, [kind.id for kind in catalogue.load()], 1, 0.85)
    if not _CODE.fullmatch(code) or len(stems) < 2 or is_misspelt:
        return [0.0] * len(profiles)
    return [_fit(stems, profile) for profile in profiles]


def _fit(stems: set[str], profile: Profile) -> float:
    if not profile.said:
        return 0.0
    rarity = {each: profile.rarity(each) for each in stems}
    said = [{stem(_spelled(word)) for word in each.values()} for each in profile.said]
    share = fmean(sum(rarity[s] for s in stems & each) for each in said) / sum(rarity.values())
    # Two findings may have the words by chance, so of two groups that fit, the one on more PRs is likelier.
    return share * len(said) / (len(said) + 2) if share >= LEAST_MATCH else 0.0


def _spelled(word: str) -> str:
    """In the letters that an id allows. A word in another script becomes a short code of its own."""
    if not word.isascii():
        bare = "".join(each for each in unicodedata.normalize("NFKD", word) if not unicodedata.combining(each))
        word = bare if bare.isascii() else f"x{digest(word).hex()[:3]}0"
    return re.sub("[^a-z0-9]", "", word)[:_LONGEST_WORD] if not word.isalnum() else word[:_LONGEST_WORD]


def _code(finding_id: str) -> str:
    return b32encode(digest(finding_id)[:5]).decode().lower()[:6]


def _age(pool: Pool, row: int) -> tuple[float, int]:
    at = pool.findings[row].at
    return at.timestamp() if at else 0, row
