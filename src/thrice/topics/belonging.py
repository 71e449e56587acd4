"""Whether a finding belongs with some examples. Importing this module loads numpy and scipy."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from thrice.model import Finding, RememberedFinding
from thrice.topics.scoring import Scores, score
from thrice.topics.scoring.arrays import Floats

# A finding must be nearly as like the examples as they are like each other. A fixed bar would let few later findings
# into a loose topic, and that would look like a cure.
NEARLY = 0.65
# Within these bounds, since a few examples may be copies of one text, or have nothing in common.
LOWEST_BAR, HIGHEST_BAR = 0.27, 0.42
FOREIGN = 0.55  # Scales the bounds in other languages, where likeness has only equal words to go by.
SURELY_OF_KIND = 0.5
_CELLS_AT_ONCE = 1 << 22

Test = tuple[Sequence[Finding | RememberedFinding], frozenset[str]]


def belonging(scores: Scores, tests: Sequence[Test]) -> list[dict[int, float]]:
    """For each set of examples and kinds, the rows that belong, and how like the examples they are."""
    given = [each for examples, _ in tests for each in examples]
    among, everyone = score(given), range(len(given))
    spans = [slice(*ends) for ends in pairwise(accumulate((len(examples) for examples, _ in tests), initial=0))]
    bars = [_bar(among, everyone[span]) for span in spans]
    columns = [[n for n, kind in enumerate(scores.kinds) if kind in kinds] for _, kinds in tests]
    found: list[dict[int, float]] = [{} for _ in tests]
    candidates = np.flatnonzero(~scores.is_chat)
    for rows in np.array_split(candidates, len(candidates) * (len(given) + len(scores.kinds)) // _CELLS_AT_ONCE + 1):
        to_each, of_kind = scores.likeness(rows, everyone, among=among), scores.kind_scores(rows)
        for belongs, span, bar, kinds in zip(found, spans, bars, columns, strict=True):
            likeness = _to_nearer_half(to_each[:, span])
            passes = (likeness >= bar) | (of_kind[:, kinds].sum(axis=1) >= SURELY_OF_KIND)
            belongs.update(zip(rows[passes].tolist(), likeness[passes].tolist(), strict=True))
    return found


def _bar(among: Scores, rows: range) -> float:
    scale = 1 if 2 * among.is_english[rows.start : rows.stop].sum() >= len(rows) else FOREIGN
    lowest, highest = scale * LOWEST_BAR, scale * HIGHEST_BAR
    if len(rows) < 3:
        return (lowest + highest) / 2
    to_each = among.likeness(rows, rows)
    to_others = to_each[~np.eye(len(rows), dtype=bool)].reshape(len(rows), -1)
    return float(np.clip(NEARLY * np.median(_to_nearer_half(to_others)), lowest, highest))


def _to_nearer_half(to_each: Floats) -> Floats:
    """One stray example brings nothing in, and each of two merged topics still brings in its own."""
    half = max(1, (to_each.shape[1] + 1) // 2)
    # Rounded, so that the last bit of a sum never decides.
    likeness: Floats = (np.sort(to_each, axis=1)[:, -half:].sum(axis=1) / half).round(4)
    return likeness
