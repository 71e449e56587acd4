"""A repository on GitHub: what it is, and the files on its default branch."""

import base64
from urllib.parse import quote, urlparse

from thrice.errors import GitHubError
from thrice.github.client import Client
from thrice.github.payloads import time_of
from thrice.model import Repo

_NEED = "contents: read"


class Repository:
    def __init__(self, client: Client, name: str) -> None:
        answer = client.get(f"/repos/{name}", _NEED, allow=(404,))
        if answer.status == 404:
            raise GitHubError(
                f"GitHub has no repository {name} that this token can see.",
                "Check the name, and that the token has access to it.",
                404,
            )
        self.client = client
        self.id: int = answer.data["id"]  # Unlike the name, it survives a rename or a transfer.
        # GitHub's own spelling, which also follows a rename.
        self.repo = Repo(urlparse(answer.data["html_url"]).netloc.lower(), answer.data["full_name"])
        self.path = f"/repos/{self.repo.name}"
        self.default_branch: str = answer.data["default_branch"]
        self.has_issues: bool = answer.data["has_issues"]
        self.created_at = time_of(answer.data["created_at"])
        self.variables = dict(zip(("owner", "name"), self.repo.name.split("/"), strict=True))

    def read_file(self, path: str) -> bytes | None:
        """From the default branch as it is now: a checkout may be stale, or a PR's."""
        answer = self.client.get(f"{self.path}/contents/{quote(path)}", _NEED, allow=(404,), ref=self.default_branch)
        if answer.status == 404 or not isinstance(answer.data, dict):
            return None
        if answer.data["size"] and not answer.data.get("content"):  # Over 1 MB.
            return self.read_blob(answer.data["sha"])
        return base64.b64decode(answer.data.get("content") or "")

    def list_folder(self, path: str) -> list[str]:
        answer = self.client.get(f"{self.path}/contents/{quote(path)}", _NEED, allow=(404,), ref=self.default_branch)
        return [each["path"] for each in answer.data if each["type"] == "file"] if isinstance(answer.data, list) else []

    def read_blob(self, sha: str) -> bytes:
        return base64.b64decode(self.client.get(f"{self.path}/git/blobs/{sha}", _NEED).data["content"])
