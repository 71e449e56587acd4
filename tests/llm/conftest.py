import pytest

from tests.scripted_model import ModelServer


@pytest.fixture
def model():
    with ModelServer() as server:
        yield server
