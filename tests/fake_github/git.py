"""A git object store with real object ids, and helpers for the files on a branch."""

import hashlib
from dataclasses import dataclass
from datetime import datetime

from .people import MAINTAINER, User
from .world import World, locked

FILE, FOLDER = "100644", "040000"


@dataclass(frozen=True)
class Commit:
    sha: str
    tree: str
    parents: tuple
    message: str
    author: User
    at: datetime


def _hash(kind, data):
    return hashlib.sha1(f"{kind} {len(data)}\0".encode() + data).hexdigest()


class Git:
    def __init__(self):
        self.blobs = {}
        self.trees = {}  # sha: {name: (mode, sha)}
        self.commits = {}
        self.refs = {}  # "heads/main": sha

    def add_blob(self, content):
        data = content.encode() if isinstance(content, str) else content
        sha = _hash("blob", data)
        self.blobs[sha] = data
        return sha

    def add_tree(self, files):
        """`files` maps whole paths to (mode, blob)."""
        entries, folders = {}, {}
        for path, entry in files.items():
            name, _, rest = path.partition("/")
            if rest:
                folders.setdefault(name, {})[rest] = entry
            else:
                entries[name] = entry
        entries |= {name: (FOLDER, self.add_tree(inside)) for name, inside in folders.items()}
        # Git sorts a folder as if its name ended in a slash.
        ordered = sorted(entries.items(), key=lambda item: item[0] + "/" * (item[1][0] == FOLDER))
        data = b"".join(f"{mode.lstrip('0')} {name}\0".encode() + bytes.fromhex(sha) for name, (mode, sha) in ordered)
        sha = _hash("tree", data)
        self.trees[sha] = dict(ordered)
        return sha

    def add_commit(self, tree, parents, message, author, at):
        who = f"{author.login} <{author.id}@example.com> {int(at.timestamp())} +0000"
        lines = [f"tree {tree}", *(f"parent {sha}" for sha in parents), f"author {who}", f"committer {who}"]
        sha = _hash("commit", "\n".join([*lines, "", message]).encode())
        self.commits[sha] = Commit(sha, tree, tuple(parents), message, author, at)
        return self.commits[sha]

    def walk(self, tree, prefix=""):
        for name, (mode, sha) in self.trees[tree].items():
            yield prefix + name, mode, sha
            if mode == FOLDER:
                yield from self.walk(sha, f"{prefix}{name}/")

    def flatten(self, tree, prefix=""):
        return {path: (mode, sha) for path, mode, sha in self.walk(tree, prefix) if mode != FOLDER}

    def resolve(self, name):
        """The commit that a branch, a ref or an id names, or None."""
        return self.commits.get(self.refs.get(f"heads/{name}") or self.refs.get(name.removeprefix("refs/")) or name)

    def ancestry(self, sha):
        seen, queue = {}, [sha]
        while queue:
            commit = self.commits[queue.pop()]
            if commit.sha not in seen:
                seen[commit.sha] = commit
                queue.extend(commit.parents)
        return seen


class Files(World):
    def __init__(self, *args):
        super().__init__(*args)
        self.git = Git()
        self.forced_updates = []  # Every ref that a request moved with force, needed or not.
        self.put_file("README.md", "# A shop\n")

    @locked
    def put_file(self, path, content, branch=None):
        """Commit one file. A branch that does not exist starts as an orphan."""
        return self._commit(branch, f"Write {path}", {path: (FILE, self.git.add_blob(content))})

    @locked
    def put_commit(self, sha, files):
        """Make {path: content} readable at a commit of a pull request, such as `pr.sha`."""
        tree = self.git.add_tree({path: (FILE, self.git.add_blob(content)) for path, content in files.items()})
        self.git.commits[sha] = Commit(sha, tree, (), "A change", MAINTAINER, self.now)

    @locked
    def remove_file(self, path, branch=None):
        return self._commit(branch, f"Remove {path}", {path: None})

    def _commit(self, branch, message, changes):
        branch = branch or self.default_branch
        head = self.git.resolve(branch)
        files = (self.git.flatten(head.tree) if head else {}) | changes
        tree = self.git.add_tree({path: entry for path, entry in files.items() if entry})
        commit = self.git.add_commit(tree, [head.sha] if head else [], message, MAINTAINER, self.now)
        self.git.refs[f"heads/{branch}"] = commit.sha
        return commit.sha

    def files(self, branch=None):
        """{path: bytes}; empty if there is no such branch."""
        head = self.git.resolve(branch or self.default_branch)
        return {path: self.git.blobs[sha] for path, (_, sha) in self.git.flatten(head.tree).items()} if head else {}

    def history(self, branch=None):
        """The branch's commits, newest first."""
        head = self.git.resolve(branch or self.default_branch)
        return list(self.git.ancestry(head.sha).values()) if head else []
