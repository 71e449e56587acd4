"""Word vectors from the WordLlama weights that ship in its wheel."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from scipy import sparse
from tokenizers import Tokenizer

from thrice.errors import ThriceError

_WEIGHTS = "weights/l2_supercat_256.safetensors"
_TOKENIZER = "tokenizers/l2_supercat_tokenizer_config.json"


def embed(words: Sequence[str]) -> NDArray[np.float32]:
    """A row for each word: the sum of its tokens' vectors."""
    tokenizer, weights = _model()
    tokens = [tokenizer.encode(word, add_special_tokens=False).ids for word in words]
    used, columns = np.unique(np.fromiter(chain.from_iterable(tokens), np.int32), return_inverse=True)
    starts = np.cumsum([0, *map(len, tokens)])
    counts = sparse.csr_array((np.ones(len(columns), np.float32), columns, starts), shape=(len(words), len(used)))
    vectors: NDArray[np.float32] = counts @ weights[used].astype(np.float32)
    return vectors


@cache
def _model() -> tuple[Tokenizer, NDArray[np.float16]]:
    # Importing the package would take a second, configure the root logger and allow a download.
    spec = find_spec("wordllama")
    folder = Path(spec.origin).parent if spec and spec.origin else None
    if folder is None or not all((folder / name).is_file() for name in (_WEIGHTS, _TOKENIZER)):
        raise ThriceError(
            "The word vectors of the WordLlama package are missing.",
            "Install Thrice again, or set `discovery: false` to use only your own keywords.",
        )
    return Tokenizer.from_file(str(folder / _TOKENIZER)), load_file(folder / _WEIGHTS)["embedding.weight"]
