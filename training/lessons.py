"""What the teacher leaves for the student: a vector for each example and each word. Reading it needs no PyTorch."""

from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from training.examples import Example


class Lessons(NamedTuple):
    examples: list[Example]
    example_vectors: np.ndarray
    words: list[str]
    word_vectors: np.ndarray

    def without(self, source: str) -> "Lessons":
        kept = [n for n, example in enumerate(self.examples) if example.source != source]
        return self._replace(examples=[self.examples[n] for n in kept], example_vectors=self.example_vectors[kept])


def write(lessons: Lessons, folder: Path) -> None:
    (folder / "lessons.json").write_bytes(msgspec.json.encode([lessons.examples, lessons.words]))
    np.savez(folder / "lessons.npz", examples=lessons.example_vectors, words=lessons.word_vectors)


def read(folder: Path) -> Lessons:
    examples, words = msgspec.json.decode((folder / "lessons.json").read_bytes(), type=tuple[list[Example], list[str]])
    with np.load(folder / "lessons.npz") as vectors:
        return Lessons(examples, vectors["examples"], words, vectors["words"])
