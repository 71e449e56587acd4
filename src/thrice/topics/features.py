"""Findings as vectors of length one, whose dot product is their likeness."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np
from scipy import sparse

from thrice.model import Finding
from thrice.topics import catalogue
from thrice.topics.embedding import embed
from thrice.topics.terms import Terms, count_terms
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
KIND_SHARPNESS = 8.0
# The catalogue's texts count as this many findings in every statistic. In an archive of five findings on one
# subject, they are what shows that the subject's words are rare and the five are alike.
BACKGROUND = 100
LEAST_USES = 3

_TEST_PATH = re.compile(r"(?i:(^|[/_.-])(tests?|specs?|e2e)([/_.-]|$))|[a-z]Tests?[./]")
_SAME_TYPE = {
    "js": "ts", "jsx": "ts", "tsx": "ts", "mjs": "ts", "cjs": "ts", "mdx": "md", "rst": "md", "txt": "md",
    "yaml": "yml", "bash": "sh", "h": "c", "cc": "c", "cpp": "c", "hpp": "c", "scss": "css", "pyi": "py",
}  # fmt: skip


@dataclass(frozen=True)
class Space:
    vectors: Vectors  # A row for each finding, and then for each of the user's examples.
    kind_scores: Floats  # How like each kind of the catalogue each row is.
    rarity: dict[str, float]  # Of each stem.


def build_space(findings: Sequence[Finding], examples: Sequence[str] = ()) -> Space:
    """The findings come in a fixed, shuffled order, so that the first ones are a fair sample."""
    kinds = catalogue.load()
    described = [(kind.name, ", ".join(kind.cues), kind.guidance, *kind.examples) for kind in kinds]
    others = [*examples, *chain.from_iterable(described)]
    size, total = len(findings) + len(examples), len(findings) + len(others)
    votes = np.r_[np.ones(size), np.full(total - size, BACKGROUND / (total - size))].astype(np.float32)
    by_kind = averages(np.split(np.arange(size, total), np.cumsum([len(d) for d in described])[:-1]), total)

    terms = count_terms(chain(map(_passages, findings), (("", text) for text in others)))
    rarity = dict(zip(terms.stems, _rarity(terms.by_stem, votes).tolist(), strict=True))
    wording = _wording(terms, votes)
    word_vectors = _word_vectors(terms.words)
    by_word = terms.by_word
    del terms

    sample = np.r_[: min(size, THEME_SAMPLE), size:total]
    used, axes = _theme_axes(scale_rows(wording[sample], np.sqrt(votes[sample])))
    themes = unit(wording[:, used] @ axes)
    themes = unit(themes - votes @ themes / votes.sum())
    usual_meaning = np.average(unit(by_word[sample] @ word_vectors), axis=0, weights=votes[sample])
    described_meaning = unit(by_word[size:] @ word_vectors)
    kind_meaning = unit(by_kind[:, size:] @ unit(described_meaning - described_meaning.mean(axis=0)))
    kind_wording = _unit_rows(by_kind @ wording).T.tocsr()

    dense = np.empty((size, themes.shape[1] + word_vectors.shape[1] + len(kinds)), np.float32)
    scores = np.empty((size, len(kinds)), np.float32)
    for start in range(0, size, BATCH):
        rows = slice(start, min(start + BATCH, size))
        plain = unit(by_word[rows] @ word_vectors)
        scores[rows] = (wording[rows] @ kind_wording).toarray()
        scores[rows] += 0.4 * unit(plain - described_meaning.mean(axis=0)) @ kind_meaning.T
        views = ((THEMES, themes[rows]), (MEANING, unit(plain - usual_meaning)), (KINDS, _nearest(scores[rows])))
        dense[rows] = np.hstack([share**0.5 * view for share, view in views])

    wording = wording[:size]
    # A finding with no word to go by is like nothing, not like every other such finding.
    has_words = (np.diff(by_word.indptr[: size + 1]) > 0).astype(np.float32)
    dense *= has_words[:, None]
    types = scale_rows(_file_types([f.path for f in findings] + [None] * len(examples)), has_words)
    vectors = Vectors(sparse.hstack([WORDING**0.5 * wording, FILE_TYPE**0.5 * types], "csr"), dense)
    return Space(vectors.normalise(), scores, rarity)


def _passages(finding: Finding) -> tuple[str, str]:
    """The title, and the rest: the file's name as code, the text, and its advice a second time."""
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


def _word_vectors(words: list[str]) -> Floats:
    vectors = embed(words)
    # A vector's length is the word's weight, and a rare word of many tokens has too much of it.
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6) ** 0.4
    return vectors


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
