import numpy as np
import pytest

from thrice.errors import InputError
from thrice.topics import embedding
from thrice.topics.vectors import unit


def test_related_words_are_closer_than_unrelated_ones():
    error, exception, banana = unit(embedding.embed(["error", "exception", "banana"]))
    assert error @ exception > error @ banana + 0.2


@pytest.mark.parametrize("word", ["error", "idempotency", "größe"])
def test_a_words_tokens_spell_it(word):
    spelling = {id_: piece for piece, id_ in embedding._vocabulary()[0].items()}
    tokens = embedding.tokenize(word)
    assert "".join(spelling[token] for token in tokens) == f"▁{word}"
    assert len(tokens) < len(word)


def test_a_word_of_unknown_letters_still_has_a_vector():
    assert np.isfinite(embedding.embed(["𐌰𐌱"])).all()


def test_missing_weights_give_a_remedy(monkeypatch):
    monkeypatch.setattr(embedding, "find_spec", lambda name: None)
    with pytest.raises(InputError, match="discovery: false"):
        embedding._read("weights")
