from contextlib import closing

import pytest

from thrice.github.client import Client
from thrice.github.repository import Repository


def read(gh, *paths):
    with closing(Client(gh.url, gh.token, print)) as client:
        repository = Repository(client, "acme/shop", paths)
        return repository, [repository.read_file(path) for path in paths]


def test_the_repository_and_its_files_take_one_request_and_agree_with_rest(gh, repository):
    gh.put_file("a/b.yml", "name: Zoë\r\n")
    gh.clear_log()
    queried, files = read(gh, "a/b.yml", "missing", "a")
    assert files[:2] == ["name: Zoë\r\n".encode(), None]
    assert [request.line for request in gh.requests] == ["graphql Repository", "GET /contents/a"]
    for name in ("id", "repo", "default_branch", "has_issues", "created_at"):
        assert getattr(queried, name) == getattr(repository, name)


@pytest.mark.parametrize("data", ["a: é".encode("utf-16"), b"caf\xe9", b"x" * 600_000], ids=["UTF-16", "Latin", "long"])
def test_a_file_that_graphql_would_alter_is_read_whole(gh, data):
    gh.put_file("file", data)
    assert read(gh, "file")[1] == [data]


def test_without_graphql_rest_serves(gh):
    gh.graphql_enabled = False
    assert read(gh, "README.md")[1] == [b"# A shop\n"]


def test_an_old_name_leads_to_the_new_one(gh):
    gh.rename("other/store")
    assert [read(gh, *paths)[0].repo.name for paths in ((), ("README.md",))] == ["other/store"] * 2
