"""Whether a group of findings is one of the catalogue's kinds. A wrong name or remedy is worse than none."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import islice
from statistics import mean

import numpy as np

from thrice.topics import catalogue
from thrice.topics.catalogue import Kind
from thrice.topics.vectors import Floats
from thrice.topics.words import stem, words

LIKELY_SCORE = 0.3
LIKELY_AGREEMENT = 0.5
CLEAR_SCORE = 0.4
CERTAIN_SCORE = 0.5
CLEAR_LEAD = 0.1  # Over the next kind.
CLEAR_AGREEMENT = 0.7  # The share of members that are nearest to the kind themselves.
CLEAR_CUES = 1.3  # In the average member. One cue may be only the subject: a licence, but not a missing one.
_READ = 40
# A kind that only one of these tools checks is a mistake in that tool's files.
_FILES_OF = {"markdownlint": (".md", ".mdx", ".markdown"), "zizmor": (".yml", ".yaml")}


def match_kind(
    member_scores: Floats, shares: Floats, member_stems: Iterable[Mapping[str, str]], paths: Iterable[str | None]
) -> tuple[str | None, str | None]:
    """The kind that the group clearly is, and the kind that it is likely to be. Either may be none."""
    scores = np.einsum("i,ij->j", shares, member_scores)
    second, best = np.argsort(scores)[-2:].tolist()
    agreement = shares[member_scores.argmax(axis=1) == best].sum()
    if scores[best] < LIKELY_SCORE or agreement < LIKELY_AGREEMENT:
        return None, None
    kind = catalogue.load()[best]
    if _is_in_other_files(kind, paths):
        return None, None
    is_clear = (
        scores[best] >= CLEAR_SCORE
        and scores[best] - scores[second] >= CLEAR_LEAD
        and agreement >= CLEAR_AGREEMENT
        and (scores[best] >= CERTAIN_SCORE or _cues_used(kind, member_stems) >= CLEAR_CUES)
    )
    return kind.id if is_clear else None, kind.id


def _is_in_other_files(kind: Kind, paths: Iterable[str | None]) -> bool:
    """Findings on a Markdown parser use all the words of mistakes in Markdown."""
    endings = _FILES_OF.get(next(iter(kind.rules))) if len(kind.rules) == 1 else None
    fits = [path.lower().endswith(endings) for path in paths if path] if endings else []
    return 2 * sum(fits) < len(fits)


def _cues_used(kind: Kind, member_stems: Iterable[Mapping[str, str]]) -> float:
    return mean(sum(cue <= said.keys() for cue in _cues(kind)) for said in islice(member_stems, _READ))


@cache
def _cues(kind: Kind) -> list[set[str]]:
    return [stems for cue in kind.cues if (stems := set(map(stem, words(cue))))]
