"""Texts as weighted counts of their words, stems and pairs of stems."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from thrice.topics import words
from thrice.topics.vectors import Floats, Sparse

TITLE_WEIGHT = 1.7
CODE_WEIGHT = 0.45  # An identifier says more about where a mistake is than about what it is.
REPEAT_POWER = 0.4  # A word said n times counts n to this power.


@dataclass(frozen=True)
class Terms:
    """Each matrix has a row for each text."""

    words: list[str]
    stems: list[str]
    by_word: Sparse
    by_stem: Sparse
    by_pair: Sparse


def count_terms(texts: Iterable[tuple[str, str]]) -> Terms:
    """Takes titles with their texts. Each distinct chunk is read once, and the rest is array arithmetic."""
    chunk_ids: dict[str, int] = defaultdict(count().__next__)
    stream, ends = array("i"), [0]
    for title, text in texts:
        for passage in (title, text):
            stream.extend(map(chunk_ids.__getitem__, words.chunks(passage)))
            ends.append(len(stream))
    chunks = [words.read(chunk) for chunk in chunk_ids]
    word_ids: dict[str, int] = defaultdict(count().__next__)
    spelling = np.fromiter(map(word_ids.__getitem__, chain.from_iterable(c.words for c in chunks)), np.int32)
    stem_ids: dict[str, int] = defaultdict(count().__next__)
    stem_of = np.array([stem_ids[words.stem(word)] for word in word_ids], np.int32)

    # From here on, each array has an entry for each word of each passage.
    chunk_sizes = np.array([len(chunk.words) for chunk in chunks], np.int32)
    said = np.asarray(stream, np.int32)
    sizes = chunk_sizes[said]
    word = spelling[_ranges(_starts(chunk_sizes)[said], sizes)]
    passage_of = np.repeat(np.repeat(np.arange(len(ends) - 1, dtype=np.int32), np.diff(ends)), sizes)
    weight = np.repeat(np.array([CODE_WEIGHT if c.is_code else 1 for c in chunks], np.float32)[said], sizes)
    weight[passage_of % 2 == 0] *= TITLE_WEIGHT
    row, stem, height = passage_of // 2, stem_of[word], len(ends) // 2

    adjacent = passage_of[1:] == passage_of[:-1]
    pairs, pair = np.unique((stem[:-1].astype(np.int64) * len(stem_ids) + stem[1:])[adjacent], return_inverse=True)
    pair_weight = np.minimum(weight[1:], weight[:-1])[adjacent]
    return Terms(
        words=list(word_ids),
        stems=list(stem_ids),
        by_word=_matrix(weight, row, word, (height, len(word_ids))),
        by_stem=_matrix(weight, row, stem, (height, len(stem_ids))),
        by_pair=_matrix(pair_weight, row[1:][adjacent], pair.astype(np.int32), (height, len(pairs))),
    )


def _starts(sizes: NDArray[np.int32]) -> NDArray[np.int32]:
    return np.cumsum(sizes, dtype=np.int32) - sizes


def _ranges(starts: NDArray[np.int32], sizes: NDArray[np.int32]) -> NDArray[np.int32]:
    """`range(start, start + size)` for each, one after another."""
    return np.repeat(starts - _starts(sizes), sizes) + np.arange(sizes.sum(), dtype=np.int32)


def _matrix(weight: Floats, row: NDArray[np.int32], column: NDArray[np.int32], shape: tuple[int, int]) -> Sparse:
    # The imaginary part counts the repeats while the real part sums their weights, so one sort does both.
    sums = sparse.csr_array((weight + np.complex64(1j), (row, column)), shape=shape)
    damped = sums.data.real / sums.data.imag ** np.float32(1 - REPEAT_POWER)
    return sparse.csr_array((damped, sums.indices, sums.indptr), shape=shape)
