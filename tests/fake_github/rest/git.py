"""Contents and git data."""

import base64
from urllib.parse import quote

from ..git import FOLDER
from ..wire import Refusal, Response, stamp
from .routing import route

MEGABYTE = 1024 * 1024
RULES = {
    ("ruleset", "POST"): "Repository rule violations found\n\nCannot create ref due to creations being restricted.\n\n",
    ("ruleset", "PATCH"): "Repository rule violations found\n\nChanges must be made through a pull request.\n\n",
    ("protection", "POST"): "Reference update failed",
    ("protection", "PATCH"): "Changes must be made through a pull request.",
}


def _raw(data):
    return Response(200, headers={"content-type": "application/vnd.github.raw+json"}, raw=data)


def _encoded(data):
    return {"encoding": "base64", "content": base64.encodebytes(data).decode()}


def _check_push(call):
    if not call.grant.can_triage:
        raise Refusal  # GitHub does not tell a person without push access that the endpoint exists.


def _pointer(call, kind, sha):
    return {"sha": sha, "url": f"{call.shapes.api}/git/{kind}s/{sha}"}


@route("GET /contents/{path}", "contents")
def get_contents(call, path):
    git, path, ref = call.gh.git, path.strip("/"), call.query.get("ref") or call.gh.default_branch
    if not (commit := git.resolve(ref)):
        raise Refusal(404, f"No commit found for the ref {ref}")
    entries = {"": (FOLDER, commit.tree)} | {name: (mode, sha) for name, mode, sha in git.walk(commit.tree)}
    if path not in entries:
        raise Refusal
    mode, sha = entries[path]
    if mode == FOLDER:
        inside = list(git.trees[sha].items())[:1000]
        return [_content(call, ref, f"{path}/{name}".lstrip("/"), *entry) for name, entry in inside]
    data = git.blobs[sha]
    if call.wants_raw:
        return _raw(data)
    content = {"encoding": "none", "content": ""} if len(data) > MEGABYTE else _encoded(data)
    return _content(call, ref, path, mode, sha) | content


def _content(call, ref, path, mode, sha):
    url = f"{call.shapes.api}/contents/{quote(path)}?ref={quote(ref)}"
    git_url = _pointer(call, "tree" if mode == FOLDER else "blob", sha)["url"]
    html_url = f"{call.shapes.html}/blob/{quote(ref)}/{quote(path)}"
    return {
        "type": "dir" if mode == FOLDER else "file",
        "name": path.rpartition("/")[2],
        "path": path,
        "sha": sha,
        "size": len(call.gh.git.blobs.get(sha, b"")),
        "url": url,
        "git_url": git_url,
        "html_url": html_url,
        "download_url": None,
        "_links": {"self": url, "git": git_url, "html": html_url},
    }


def _ref(call, name):
    return {
        "ref": f"refs/{name}",
        "node_id": f"REF_{name}",
        "url": f"{call.shapes.api}/git/refs/{quote(name)}",
        "object": {"type": "commit", **_pointer(call, "commit", call.gh.git.refs[name])},
    }


def _check_ref_write(call, sha):
    _check_push(call)
    if sha not in call.gh.git.commits:
        raise Refusal(422, "Object does not exist")
    if call.gh.branch_rule:
        raise Refusal(422, RULES[call.gh.branch_rule, call.request.method])


@route("GET /git/ref/{name}", "contents")
def get_ref(call, name):
    if name not in call.gh.git.refs:
        raise Refusal
    return _ref(call, name)


@route("POST /git/refs", "contents")
def create_ref(call):
    ref, sha = call.need("ref", "sha")
    name = ref.removeprefix("refs/")
    if name == ref or "/" not in name:
        raise Refusal(422, "Reference name must start with 'refs/' and have at least two slashes.")
    if name in call.gh.git.refs:
        raise Refusal(422, "Reference already exists")
    _check_ref_write(call, sha)
    call.gh.git.refs[name] = sha
    return _ref(call, name)


@route("PATCH /git/refs/{name}", "contents")
def update_ref(call, name):
    git, (sha,) = call.gh.git, call.need("sha")
    if name not in git.refs:
        raise Refusal(422, "Reference does not exist")
    _check_ref_write(call, sha)
    if call.body.get("force"):
        call.gh.forced_updates.append(name)
    elif git.refs[name] not in git.ancestry(sha):
        raise Refusal(422, "Update is not a fast forward")
    git.refs[name] = sha
    return _ref(call, name)


@route("GET /branches/{name}", "contents")
def get_branch(call, name):
    if f"heads/{name}" not in call.gh.git.refs:
        raise Refusal(404, "Branch not found")
    commit, url = call.gh.git.resolve(name), f"{call.shapes.api}/branches/{quote(name)}"
    inner, author = _commit(call, commit), call.shapes.user(commit.author)
    return {
        "name": name,
        "commit": {
            **{key: inner[key] for key in ("sha", "node_id", "url", "html_url", "parents")},
            "commit": {key: inner[key] for key in ("author", "committer", "message", "tree", "url")}
            | {"comment_count": 0},
            "author": author,
            "committer": author,
            "comments_url": f"{call.shapes.api}/commits/{commit.sha}/comments",
        },
        "protected": bool(call.gh.branch_rule),
        "protection": {"enabled": call.gh.branch_rule == "protection"},
        "protection_url": f"{url}/protection",
        "_links": {"self": url, "html": f"{call.shapes.html}/tree/{quote(name)}"},
    }


@route("POST /git/blobs", "contents")
def create_blob(call):
    _check_push(call)
    (content,) = call.need("content")
    data = base64.b64decode(content) if call.body.get("encoding") == "base64" else content
    if (secret := call.gh.secret_scanning) and secret.encode() in (data if isinstance(data, bytes) else data.encode()):
        found = {"placeholder_id": "2k4dM4tseyC5lPIsjl5emX9sPNk", "token_type": "EXAMPLE_TOKEN"}
        metadata = {"secret_scanning": {"bypass_placeholders": [found]}}
        raise Refusal(422, "Repository rule violations found\n\nSecret detected in content\n\n", metadata=metadata)
    return _pointer(call, "blob", call.gh.git.add_blob(data))


@route("GET /git/blobs/{sha}", "contents")
def get_blob(call, sha):
    if (data := call.gh.git.blobs.get(sha)) is None:
        raise Refusal
    if call.wants_raw:
        return _raw(data)
    return {**_pointer(call, "blob", sha), "node_id": f"B_{sha}", "size": len(data), **_encoded(data)}


def _tree(call, sha, recursive=False):
    git, entries = call.gh.git, []
    for path, mode, inner in git.walk(sha):
        if recursive or "/" not in path:
            kind, size = ("tree", {}) if mode == FOLDER else ("blob", {"size": len(git.blobs[inner])})
            entries.append({"path": path, "mode": mode, "type": kind, **_pointer(call, kind, inner), **size})
    return {**_pointer(call, "tree", sha), "tree": entries, "truncated": False}


def _find_tree(git, name):
    commit = git.resolve(name)
    return commit.tree if commit else name if name in git.trees else None


@route("POST /git/trees", "contents")
def create_tree(call):
    _check_push(call)
    git, (entries,), files = call.gh.git, call.need("tree"), {}
    if not entries:
        raise Refusal(422, "Invalid tree info")
    if base := call.body.get("base_tree"):
        if not (base := _find_tree(git, base)):
            raise Refusal(422, "base_tree is not a valid tree oid")
        files = git.flatten(base)
    for entry in entries:
        _apply_entry(git, files, entry)
    return _tree(call, git.add_tree(files))


def _apply_entry(git, files, entry):
    path, mode, sha = entry.get("path"), entry.get("mode"), entry.get("sha")
    if not path or not mode or ("sha" in entry) == ("content" in entry):
        raise Refusal(422, "Must supply a path, a mode, and either tree.sha or tree.content.")
    replaced = [name for name in files if name == path or name.startswith(f"{path}/")]
    for name in replaced:
        del files[name]
    if "content" in entry:
        files[path] = (mode, git.add_blob(entry["content"]))
    elif sha is None:
        if not replaced:
            raise Refusal(422, "GitRPC::BadObjectState")
    elif mode == FOLDER and sha in git.trees:
        files |= git.flatten(sha, f"{path}/")
    elif mode != FOLDER and sha in git.blobs:
        files[path] = (mode, sha)
    else:
        raise Refusal(422, f"tree.sha {sha} is not a valid {entry.get('type', 'blob')}")


@route("GET /git/trees/{name}", "contents")
def get_tree(call, name):
    if not (sha := _find_tree(call.gh.git, name)):
        raise Refusal
    return _tree(call, sha, "recursive" in call.query)  # Any value turns it on, even "false".


def _commit(call, commit):
    def link(sha):
        return {**_pointer(call, "commit", sha), "html_url": f"{call.shapes.html}/commit/{sha}"}

    who = {"name": commit.author.login, "email": f"{commit.author.id}@example.com", "date": stamp(commit.at)}
    unsigned = {"verified": False, "reason": "unsigned", "signature": None, "payload": None, "verified_at": None}
    return {
        **link(commit.sha),
        "node_id": f"C_{commit.sha}",
        "message": commit.message,
        "author": who,
        "committer": who,
        "tree": _pointer(call, "tree", commit.tree),
        "parents": [link(sha) for sha in commit.parents],
        "verification": unsigned,
    }


@route("POST /git/commits", "contents")
def create_commit(call):
    _check_push(call)
    git, (message, tree), parents = call.gh.git, call.need("message", "tree"), call.body.get("parents") or []
    if tree not in git.trees:
        raise Refusal(422, "Tree SHA does not exist")
    if any(sha not in git.commits for sha in parents):
        raise Refusal(422, "Parent SHA does not exist or is not a commit object")
    return _commit(call, git.add_commit(tree, parents, message, call.grant.user, call.gh.now))


@route("GET /git/commits/{sha}", "contents")
def get_commit(call, sha):
    if sha not in call.gh.git.commits:
        raise Refusal
    return _commit(call, call.gh.git.commits[sha])
