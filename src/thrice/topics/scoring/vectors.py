"""Rows of features, part dense and part sparse. The dot product of two rows is their likeness."""

from collections.abc import Sequence
from dataclasses import dataclass

from thrice.topics.scoring.arrays import Floats, Rows, Sparse, averages


@dataclass(frozen=True)
class Vectors:
    meaning: Floats
    wording: Sparse

    def __len__(self) -> int:
        return len(self.meaning)

    def __getitem__(self, rows: Rows | slice) -> "Vectors":
        return Vectors(self.meaning[rows], self.wording[rows])

    def against(self, others: "Vectors") -> Floats:
        """The likeness of each row to each of the others."""
        likeness: Floats = (self.wording @ others.wording.T).toarray()
        likeness += self.meaning @ others.meaning.T
        return likeness

    def means(self, groups: Sequence[Rows]) -> "Vectors":
        """The likeness to a group's mean is the average likeness to its members."""
        mix = averages(groups, len(self))
        return Vectors(mix @ self.meaning, mix @ self.wording)
