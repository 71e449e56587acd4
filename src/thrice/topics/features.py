"""Findings as vectors of length one, whose dot product is their likeness."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from thrice.model import Finding
from thrice.topics import catalogue
from thrice.topics.embedding import embed
from thrice.topics.terms import Terms, Vocabulary, count_terms
from thrice.topics.vectors import BATCH, Floats, Rows, Sparse, Vectors, averages, scale_rows, unit
from thrice.topics.words import advice, after_title

# Each view's share of the likeness.
WORDING = 0.43  # The same stems and pairs of stems.
THEMES = 0.2  # Words that this archive uses together.
MEANING = 0.2  # Word vectors.
KINDS = 0.11  # The same nearest kinds in the catalogue.
FILE_TYPE = 0.06

PAIR_WEIGHT = 0.5
THEME_COUNT = 64
THEME_SAMPLE = 3000
KIND_MEANING = 0.4  # Beside wording, in the likeness to a kind.
KIND_SHARPNESS = 8.0
# The catalogue's texts count as this many findings in every statistic. In an archive of five findings on one
# subject, they are what shows that the subject's words are rare and the five are alike.
BACKGROUND = 100
LEAST_USES = 3
EMBEDDED_WORDS = 10_000

_POINTS_ELSEWHERE = re.compile(r"(?i)(same|ditto|likewise|(as|see) (above|below))\b.{0,25}")
_TEST_PATH = re.compile(r"(?i:(^|[/_.-])(tests?|specs?|e2e)([/_.-]|$))|[a-z]Tests?[./]")
_SAME_TYPE = {
    "js": "ts", "jsx": "ts", "tsx": "ts", "mjs": "ts", "cjs": "ts", "mdx": "md", "rst": "md", "txt": "md",
    "yaml": "yml", "bash": "sh", "h": "c", "cc": "c", "cpp": "c", "hpp": "c", "scss": "css", "pyi": "py",
}  # fmt: skip


@dataclass(frozen=True)
class Space:
    vectors: Vectors  # A row for each finding, and then for each of the user's examples.
    kind_scores: NDArray[np.float16]  # How like each kind of the catalogue each row is.
    rarity: dict[str, float]  # Of each stem.
    vocabulary: Vocabulary


def build_space(findings: Sequence[Finding], examples: Sequence[str] = ()) -> Space:
    """The findings come in a fixed, shuffled order, so that the first ones are a fair sample."""
    descriptions = [(kind.name, ", ".join(kind.cues), kind.guidance, *kind.examples) for kind in catalogue.load()]
    written = [*examples, *chain.from_iterable(descriptions)]
    terms = count_terms(chain(map(_passages, findings), (("", text) for text in written)))
    size, background = len(findings) + len(examples), len(written) - len(examples)
    votes = np.r_[np.ones(size), np.full(background, BACKGROUND / background)].astype(np.float32)
    rarity = dict(zip(terms.stems, _rarity(terms.by_stem, votes).tolist(), strict=True))
    vocabulary = Vocabulary(terms)
    views = _Views(terms, votes, [len(description) for description in descriptions])
    del terms

    types = _file_types([finding.path for finding in findings] + [None] * len(examples))
    dense = np.empty((size, views.width), np.float32)
    scores = np.empty((size, len(descriptions)), np.float16)
    parts = []
    for start in range(0, size, BATCH):
        rows = slice(start, min(start + BATCH, size))
        vectors, scores[rows] = views.of(rows, types[rows])
        dense[rows] = vectors.dense
        parts.append(vectors.terms)
    del views
    return Space(Vectors(sparse.vstack(parts, "csr"), dense), scores, rarity, vocabulary)


class _Views:
    """The ways of looking at a text, fitted to this archive. The last rows are the catalogue's texts, kind by kind."""

    def __init__(self, terms: Terms, votes: Floats, texts_per_kind: list[int]) -> None:
        size = len(votes) - sum(texts_per_kind)
        sample = np.r_[: min(size, THEME_SAMPLE), size : len(votes)]
        self._wording = _wording(terms, votes)
        self._by_word, self._word_vectors = _word_vectors(terms)
        self._theme_terms, self._theme_axes = _theme_axes(scale_rows(self._wording[sample], np.sqrt(votes[sample])))
        shares = votes[sample] / votes[sample].sum()
        self._usual_theme, self._usual_meaning = shares @ self._themes(sample), shares @ self._meaning(sample)

        by_kind = averages(np.split(np.arange(len(votes) - size), np.cumsum(texts_per_kind)[:-1]), len(votes) - size)
        written = self._meaning(slice(size, None))
        self._usual_in_kinds = written.mean(axis=0)
        self._kind_meaning = unit(by_kind @ unit(written - self._usual_in_kinds)).T
        self._kind_wording = _unit_rows(by_kind @ self._wording[size:]).T.tocsr()
        self.width = len(self._usual_theme) + len(self._usual_meaning) + len(texts_per_kind)

    def of(self, rows: slice, file_types: Sparse) -> tuple[Vectors, Floats]:
        """The rows' vectors, and how like each kind they are."""
        wording, meaning = self._wording[rows], self._meaning(rows)
        scores = (wording @ self._kind_wording).toarray()
        scores += KIND_MEANING * unit(meaning - self._usual_in_kinds) @ self._kind_meaning
        dense = np.hstack(
            [
                THEMES**0.5 * unit(self._themes(rows) - self._usual_theme),
                MEANING**0.5 * unit(meaning - self._usual_meaning),
                KINDS**0.5 * _nearest(scores),
            ]
        )
        terms = sparse.hstack([WORDING**0.5 * wording, FILE_TYPE**0.5 * file_types], "csr")
        # A finding with no word to go by is like nothing, not like every other such finding.
        has_words = np.asarray(meaning.any(axis=1), np.float32)
        return Vectors(scale_rows(terms, has_words), dense * has_words[:, None]).normalise(), scores

    def _themes(self, rows: Rows | slice) -> Floats:
        return unit(self._wording[rows][:, self._theme_terms] @ self._theme_axes)

    def _meaning(self, rows: Rows | slice) -> Floats:
        return unit(self._by_word[rows] @ self._word_vectors)


def _passages(finding: Finding) -> tuple[str, str]:
    """The title, and the rest: the file's name as code, the text, and its advice a second time."""
    if _POINTS_ELSEWHERE.fullmatch(finding.text or finding.title):
        return "", ""
    text = after_title(finding.title, finding.text)
    file = " ".join((finding.path or "").replace("`", "").split("/")[-2:])
    return finding.title, " ".join([f"`{file}`", text, *advice(text)])


def _rarity(counts: Sparse, votes: Floats) -> Floats:
    uses = np.bincount(counts.indices, np.repeat(votes, np.diff(counts.indptr)), counts.shape[1])
    rarity: Floats = (np.log((votes.sum() + 1) / (uses + 1)) + 1).astype(np.float32)
    return rarity


def _wording(terms: Terms, votes: Floats) -> Sparse:
    """TF-IDF without the terms that are too rare to tie findings together."""
    parts = []
    for counts, weight in ((terms.by_stem, 1.0), (terms.by_pair, PAIR_WEIGHT)):
        kept = counts[:, np.flatnonzero(np.bincount(counts.indices, minlength=counts.shape[1]) >= LEAST_USES)]
        kept.data *= weight * _rarity(kept, votes)[kept.indices]
        parts.append(kept)
    return _unit_rows(sparse.hstack(parts, "csr"))


def _word_vectors(terms: Terms) -> tuple[Sparse, Floats]:
    """The counts and the vectors of the commonest words. In a large archive the rest are mostly identifiers."""
    common = np.sort(np.argsort(-np.bincount(terms.by_word.indices), kind="stable")[:EMBEDDED_WORDS])
    vectors = embed([terms.words[n] for n in common])
    # A vector's length is the word's weight, and a rare word of many tokens has too much of it.
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6) ** 0.4
    return terms.by_word[:, common], vectors


def _theme_axes(sample: Sparse) -> tuple[Rows, Floats]:
    """The terms in use and the main directions among them: latent semantic analysis, by subspace iteration."""
    used = np.flatnonzero(np.bincount(sample.indices))
    sample = sample[:, used]
    transposed = sample.T.tocsr()
    basis = sample @ np.random.default_rng(0).standard_normal((len(used), THEME_COUNT + 32), np.float32)
    for _ in range(3):
        basis, _ = np.linalg.qr(sample @ (transposed @ basis))
    axes = transposed @ basis
    strengths, turn = np.linalg.eigh(axes.T @ axes)
    return used, axes @ turn[:, -THEME_COUNT:] / np.sqrt(strengths[-THEME_COUNT:])


def _nearest(scores: Floats) -> Floats:
    """Scores with all but the best few pressed towards zero."""
    sharp = np.exp(KIND_SHARPNESS * (scores - scores.max(axis=1, keepdims=True)))
    return unit(sharp - sharp.mean(axis=1, keepdims=True))


def _file_types(paths: list[str | None]) -> Sparse:
    names, columns = np.unique([_file_type(path) for path in paths], return_inverse=True)
    return sparse.eye_array(len(names), dtype=np.float32, format="csr")[columns]


@lru_cache(maxsize=1 << 14)
def _file_type(path: str | None) -> str:
    if not path:
        return ""
    extension = path.rpartition("/")[2].rpartition(".")[2].lower()[:12]
    extension = _SAME_TYPE.get(extension, extension)
    return f"{extension} test" if extension != "md" and _TEST_PATH.search(path) else extension


def _unit_rows(rows: Sparse) -> Sparse:
    return scale_rows(rows, 1 / np.maximum(np.sqrt(rows.power(2).sum(axis=1)), 1e-6))
