"""The model that ships: a vector for each term, such that a finding's terms add up to what it is about.

It is fitted by ridge regression to two targets at once: the teacher's vector for each example, and its label.
"""

from pathlib import Path

import numpy as np
from scipy import sparse

from thrice.topics import words
from thrice.topics.scoring.arrays import Floats, Sparse, sparse_unit, unit
from thrice.topics.scoring.languages import fillers_by_language
from thrice.topics.scoring.model import Weights
from thrice.topics.scoring.terms import COLUMNS, STEM_COLUMNS, column, count_terms, file_type
from training.examples import Example
from training.lessons import Lessons

WIDTH = 256
TEACHER_WIDTH = 96
TEACHER_SHARE = 0.4  # Of the fitted vectors' variance. The labels have the rest.
BALANCE = 0.3  # A label used n times is marked down by n to this power, or the rare kinds would never win.
LEAST_STEM_USES, LEAST_PAIR_USES = 2, 3
ALSO_ENGLISH = 25  # The uses which show that a filler of another language, such as "code", is English too.
PENALTY, WORD_PENALTY = 2.5, 10
SHARPNESS = 12  # Turns cosines into probabilities that are about as sure as they are right.
FORMATS = ("md", "yml")
LEVELS = 7  # Each number is rounded to one of 15 values, which keeps the file small.


def train(lessons: Lessons, file: Path) -> None:
    # The model must not know a few words of another language, or it would take that language for English.
    english = [n for n, example in enumerate(lessons.examples) if _is_mostly_ascii(example.text)]
    examples = [lessons.examples[n] for n in english]
    counts = sparse.vstack(list(count_terms(examples)), "csr")
    uses = np.bincount(counts.indices, minlength=COLUMNS)
    word_columns = _columns(lessons.words)
    common = np.flatnonzero(uses >= np.where(np.arange(COLUMNS) < STEM_COLUMNS, LEAST_STEM_USES, LEAST_PAIR_USES))
    columns = np.union1d(common, word_columns)
    rarities = (np.log(len(examples) / (uses[columns] + 5)) + 1).astype(np.float32)
    inputs = sparse_unit(counts[:, columns] @ sparse.diags_array(rarities))

    labels, label_of = np.unique([example.kind for example in examples], return_inverse=True)
    labelled = np.eye(len(labels), dtype=np.float32)[label_of]
    labelled /= labelled.sum(axis=0) ** BALANCE
    taught = _centred(lessons.example_vectors[english])
    taught = unit(taught @ _main_axes(taught, TEACHER_WIDTH))

    word_vectors = np.zeros((len(columns), lessons.word_vectors.shape[1]), np.float32)
    word_vectors[np.searchsorted(columns, word_columns)] = _centred(lessons.word_vectors)
    vectors = _fitted(inputs, np.hstack([taught, labelled]), word_vectors)

    fitted = inputs @ vectors
    shares = (fitted[:, :TEACHER_WIDTH], TEACHER_SHARE), (fitted[:, TEACHER_WIDTH:], 1 - TEACHER_SHARE)
    stretch = np.concatenate([np.full(part.shape[1], share**0.5 / np.linalg.norm(part)) for part, share in shares])
    axes = _main_axes(fitted * stretch, WIDTH)
    vectors = rarities[:, None] * (vectors @ (stretch[:, None] * axes))
    scales = np.maximum(np.abs(vectors).max(axis=1), 1e-12) / LEVELS
    # A label's direction is that of its own target, and of its examples in the teacher's eyes.
    centres = unit(labelled.T @ taught)
    directions = np.hstack([TEACHER_SHARE**0.5 * centres, (1 - TEACHER_SHARE) ** 0.5 * np.eye(len(labels))])
    foreign = _columns([word for fillers in fillers_by_language().values() for word in fillers])
    kept = ~np.isin(columns, foreign) | (uses[columns] >= ALSO_ENGLISH)
    weights = Weights(
        columns=columns[kept].astype(np.int32),
        shares=(uses[columns[kept]] / len(examples)).astype(np.float32),
        vectors=np.round(vectors / scales[:, None])[kept].astype(np.int8),
        scales=(scales / scales.mean())[kept].astype(np.float32),
        labels=labels,
        to_labels=(SHARPNESS * directions @ axes).T.astype(np.float32),
        formats=np.array([_format_of([each for each in examples if each.kind == label]) for label in labels]),
    )
    np.savez_compressed(file, **weights._asdict())


def _fitted(inputs: Sparse, targets: Floats, word_vectors: Floats) -> Floats:
    """Each word starts from the teacher's vector for it, so that even one which no example uses means something."""
    summed = inputs @ word_vectors
    spread = summed.T @ summed + WORD_PENALTY * np.eye(summed.shape[1], dtype=np.float32)
    start = word_vectors @ np.linalg.solve(spread, summed.T @ targets)
    return start + _ridge(inputs, targets - inputs @ start)


def _ridge(inputs: Sparse, targets: Floats, steps: int = 12) -> Floats:
    """Conjugate gradients on all the targets together. scipy's solvers take one at a time, and are far slower."""
    transposed = inputs.T.tocsr()
    error = transposed @ targets
    solution, direction, size = np.zeros_like(error), error.copy(), _dots(error, error)
    for _ in range(steps):
        change = transposed @ (inputs @ direction) + PENALTY * direction
        step = size / _dots(direction, change)
        solution += step * direction
        error -= step * change
        size, before = _dots(error, error), size
        direction = error + size / before * direction
    return solution


def _format_of(examples: list[Example]) -> str:
    """The format of nearly all the examples' files, if there is one. A programming language would be chance."""
    types = [file_type(example.path) for example in examples if example.path]
    return next((each for each in FORMATS if types.count(each) >= max(5, 0.9 * len(types))), "")


def _columns(spellings: list[str]) -> list[int]:
    return [column(stem) for stem in words.stems(spellings)]


def _dots(a: Floats, b: Floats) -> Floats:
    return np.einsum("ij,ij->j", a, b)


def _centred(rows: Floats) -> Floats:
    return rows - rows.mean(axis=0)


def _main_axes(rows: Floats, count: int) -> Floats:
    return np.linalg.eigh(rows.T @ rows)[1][:, ::-1][:, :count].astype(np.float32)


def _is_mostly_ascii(text: str) -> bool:
    return len(text.encode("ascii", "ignore")) > 0.9 * len(text)
