"""Texts as weighted counts of their words, stems and pairs of stems."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from thrice.topics import words
from thrice.topics.vectors import BATCH, Floats, Rows, Sparse

TITLE_WEIGHT = 1.7
CODE_WEIGHT = 0.45  # An identifier says more about where a mistake is than about what it is.
REPEAT_POWER = 0.4  # A word said n times counts n to this power.
# Pairs are hashed, since a list of them all would be the largest thing in memory. Both numbers are prime.
_PAIR_COLUMNS = 4_194_301
_SCATTER = np.int64(2_654_435_761)


@dataclass(frozen=True)
class Terms:
    """Each matrix has a row for each text."""

    words: list[str]
    stems: list[str]
    stem_of: NDArray[np.int32]  # By word.
    by_word: Sparse
    by_stem: Sparse
    by_pair: Sparse


class Vocabulary:
    """The words of each text, kept so that nothing has to be read twice."""

    def __init__(self, terms: Terms) -> None:
        self._words, self._stems = np.array(terms.words, object), np.array(terms.stems, object)[terms.stem_of]
        # This leaves out the file's name, and code that is mentioned only in passing.
        self._said = terms.by_word > 1.01 * CODE_WEIGHT

    def of(self, row: int) -> dict[str, str]:
        """A word for each stem."""
        said = self._said.indices[self._said.indptr[row] : self._said.indptr[row + 1]]
        return dict(zip(self._stems[said].tolist(), self._words[said].tolist(), strict=True))


def count_terms(texts: Iterable[tuple[str, str]]) -> Terms:
    """Takes titles with their texts. Each distinct chunk is read once, and the rest is array arithmetic."""
    chunk_ids = _numbering()
    stream, lengths = array("i"), array("i")
    for passage in chain.from_iterable(texts):
        chunks = words.chunks(passage)
        stream.fromlist([*map(chunk_ids.__getitem__, chunks)])
        lengths.append(len(chunks))
    lexicon = _Lexicon(chunk_ids)
    del chunk_ids
    said, ends = np.asarray(stream), np.r_[0, np.cumsum(lengths)]
    batches = [lexicon.counts(said, ends[start : start + 2 * BATCH + 1]) for start in range(0, len(lengths), 2 * BATCH)]
    by_word, by_stem, by_pair = (sparse.vstack(parts, "csr") for parts in zip(*batches, strict=True))
    return Terms(lexicon.words, lexicon.stems, lexicon.stem_of, by_word, by_stem, by_pair)


class _Lexicon:
    """The words of each chunk, and the stem of each word, by number."""

    def __init__(self, chunks: Collection[str]) -> None:
        word_ids, stem_ids = _numbering(), _numbering()
        spelling, sizes = array("i"), array("i")
        for found in map(words.read, chunks):
            spelling.extend(map(word_ids.__getitem__, found))
            sizes.append(len(found))
        self._spelling, self._sizes = np.asarray(spelling), np.asarray(sizes)
        self._starts = _starts(self._sizes)
        self._weights = np.where(np.fromiter(map(words.is_code, chunks), bool), CODE_WEIGHT, 1).astype(np.float32)
        self.words = list(word_ids)
        self.stem_of = np.fromiter(map(stem_ids.__getitem__, words.stems(self.words)), np.int32)
        self.stems = list(stem_ids)

    def counts(self, stream: NDArray[np.int32], ends: Rows) -> tuple[Sparse, Sparse, Sparse]:
        """`ends` bounds the passages in the stream of chunks. Titles and texts take turns."""
        said = stream[ends[0] : ends[-1]]
        sizes = self._sizes[said]
        # From here on, each array has an entry for each word of each passage.
        word = self._spelling[_ranges(self._starts[said], sizes)]
        passage = np.repeat(np.repeat(np.arange(len(ends) - 1, dtype=np.int32), np.diff(ends)), sizes)
        weight = np.repeat(self._weights[said], sizes)
        weight[passage % 2 == 0] *= TITLE_WEIGHT
        row, stem, height = passage // 2, self.stem_of[word], len(ends) // 2
        adjacent = passage[1:] == passage[:-1]
        pair = ((stem[:-1] * _SCATTER + stem[1:]) % _PAIR_COLUMNS).astype(np.int32)[adjacent]
        return (
            _matrix(weight, row, word, (height, len(self.words))),
            _matrix(weight, row, stem, (height, len(self.stems))),
            _matrix(np.minimum(weight[1:], weight[:-1])[adjacent], row[1:][adjacent], pair, (height, _PAIR_COLUMNS)),
        )


def _numbering() -> dict[str, int]:
    """Gives each new key the next number."""
    return defaultdict(count().__next__)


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
