from contextlib import closing

import pytest

from thrice.github.client import Client
from thrice.github.repository import Repository


@pytest.fixture
def repository(gh):
    with closing(Client(gh.url, gh.token, print)) as client:
        yield Repository(client, gh.repo)
