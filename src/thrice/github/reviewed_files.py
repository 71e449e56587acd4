"""A file as it stood at a reviewed commit, for when the local clone lacks that commit."""

import base64
from urllib.parse import quote

from thrice.checks.files import MAX_BYTES, NOT_A_FILE, TOO_LARGE, Untestable
from thrice.github.repository import Repository


def read_reviewed(repository: Repository, commit: str, path: str) -> bytes:
    address = f"{repository.path}/contents/{quote(path)}"
    answer = repository.client.get(address, "contents: read", allow=(404, 422), ref=commit)
    if answer.status != 200:
        raise Untestable("the commit is not in this clone, and GitHub does not have the file at it")
    # For a link, GitHub may answer with the file that it leads to.
    if not isinstance(answer.data, dict) or answer.data["type"] != "file" or answer.data["path"] != path:
        raise Untestable(NOT_A_FILE)
    if answer.data["size"] > MAX_BYTES:
        raise Untestable(TOO_LARGE)
    if answer.data["size"] and not answer.data.get("content"):  # Over 1 MB.
        return repository.read_blob(answer.data["sha"])
    return base64.b64decode(answer.data.get("content") or "")
