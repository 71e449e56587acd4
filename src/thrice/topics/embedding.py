"""Word vectors from the WordLlama weights that ship in its wheel.

The two files are read directly. Importing the package would take a second and configure the root logger,
and its tokenizer library has changed its API between versions that the package allows.
"""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from itertools import chain, pairwise
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from thrice.errors import InputError

_WEIGHTS = "weights/l2_supercat_256.safetensors"
_TOKENIZER = "tokenizers/l2_supercat_tokenizer_config.json"
_WORD_START = "▁"


class _Pairs(msgspec.Struct):
    vocab: dict[str, int]
    merges: list[str]


class _TokenizerFile(msgspec.Struct):
    model: _Pairs


def embed(words: Sequence[str]) -> NDArray[np.float32]:
    """A row for each word: the sum of its tokens' vectors."""
    tokens = [tokenize(word) for word in words]
    used, columns = np.unique(np.fromiter(chain.from_iterable(tokens), np.int32), return_inverse=True)
    starts = np.cumsum([0, *map(len, tokens)])
    counts = sparse.csr_array((np.ones(len(columns), np.float32), columns, starts), shape=(len(words), len(used)))
    vectors: NDArray[np.float32] = counts @ _weights()[used].astype(np.float32)
    return vectors


def tokenize(word: str) -> list[int]:
    """Byte-pair encoding: join the neighbours of best rank until none can be joined."""
    ids, ranks = _vocabulary()
    if (whole := ids.get(_WORD_START + word)) is not None:
        return [whole]
    pieces = [_WORD_START, *word]
    while joins := [(rank, at) for at, (a, b) in enumerate(pairwise(pieces)) if (rank := ranks.get(f"{a} {b}"))]:
        _, at = min(joins)
        pieces[at : at + 2] = [pieces[at] + pieces[at + 1]]
    return [ids[piece] for piece in pieces if piece in ids]


@cache
def _vocabulary() -> tuple[dict[str, int], dict[str, int]]:
    model = msgspec.json.decode(_read(_TOKENIZER), type=_TokenizerFile).model
    return model.vocab, {pair: rank for rank, pair in enumerate(model.merges, 1)}


@cache
def _weights() -> NDArray[np.float16]:
    # A safetensors file is the length of a JSON header, the header, and then the numbers.
    data = _read(_WEIGHTS)
    start = 8 + int.from_bytes(data[:8], "little")
    shape = msgspec.json.decode(data[8:start])["embedding.weight"]["shape"]
    return np.frombuffer(data, "<f2", offset=start).reshape(shape)


def _read(name: str) -> bytes:
    spec = find_spec("wordllama")
    if spec and spec.origin and (file := Path(spec.origin).parent / name).is_file():
        return file.read_bytes()
    raise InputError(
        "The word vectors of the WordLlama package are missing.",
        "Install Thrice again, or set `discovery: false` to use only your own keywords.",
    )
