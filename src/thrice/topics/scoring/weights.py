"""The trained model: a vector for each term that it knows, and a layer from a finding's vector to the kinds."""

from dataclasses import dataclass, fields
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from thrice.errors import InputError
from thrice.topics.scoring.arrays import Floats, Integers

FILE = Path(__file__).with_name("weights.npz")
CHAT = "x"  # The label of what is not a finding.


@dataclass(frozen=True)
class Weights:
    columns: Integers  # Of the known terms.
    shares: Floats  # Of the training findings that use each known term.
    vectors: NDArray[np.int8]  # For each known term, to be multiplied by its scale.
    scales: Floats
    labels: NDArray[np.str_]  # Ids of kinds, `CHAT`, and labels for a finding of no kind.
    to_labels: Floats
    biases: Floats

    def save(self, file: Path) -> None:
        np.savez_compressed(file, allow_pickle=False, **vars(self))


def load(file: Path) -> Weights:
    try:
        with np.load(file, allow_pickle=False) as arrays:
            return Weights(**{field.name: arrays[field.name] for field in fields(Weights)})
    except (OSError, BadZipFile, EOFError, KeyError, ValueError) as error:
        raise InputError(
            f"The model in {file} cannot be read: {error}.",
            "Install Thrice again, or set `discovery: false` to use only your own keywords.",
        ) from error
