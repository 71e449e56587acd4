"""A place where Thrice runs: its files, and what they must hold by the oracle's own reckoning."""

import os
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from thrice.settings import DEFAULT_ARCHIVE as ARCHIVE


@dataclass(frozen=True)
class Memory:
    """Follows an archive through copies, concatenation and loss."""

    counted: frozenset = frozenset()  # Tokens that a finished sync had to read.
    issues: frozenset = frozenset()  # Numbers of our issues that a finished run had to see.
    forgotten: frozenset = frozenset()  # Tokens.
    synced_at: datetime | None = None  # No sync of it has read anything later.

    def __or__(self, other):
        synced_at = max(filter(None, (self.synced_at, other.synced_at)), default=None)
        return Memory(
            self.counted | other.counted, self.issues | other.issues, self.forgotten | other.forgotten, synced_at
        )


class Machine:
    def __init__(self, name, folder, env):
        self.name, self.folder = name, Path(folder, name)
        self.folder.mkdir()
        self.env = {**env, "THRICE_DEBUG": "1", "XDG_CACHE_HOME": str(self.folder / "cache")}
        self.memory = Memory()
        self.caches = []

    @property
    def archive(self):
        return self.folder / ARCHIVE

    def read_archive(self):
        return self.archive.read_bytes() if self.archive.exists() else b""

    def whole_lines(self):
        """The archive without a torn last line, which a person must remove before appending to it."""
        data = self.read_archive()
        return data[: data.rfind(b"\n") + 1]

    def _paths(self):
        return [Path(root, name) for root, _, names in os.walk(self.folder) for name in names]

    def files(self):
        return {path: path.read_bytes() for path in self._paths() if path.suffix != ".lock"}

    def put(self, files):
        for path in self._paths():
            path.unlink()
        for path, data in files.items():
            path.write_bytes(data)

    def learn(self, **more):
        self.memory |= Memory(**more)

    def keep_cache(self):
        self.caches.append((self.files(), self.memory))

    def restore(self, cache):
        files, self.memory = cache
        self.put(files)

    def lose_archive(self):
        self.restore(({}, Memory()))

    def concatenate(self, other, theirs_first):
        parts = [self.whole_lines(), other.whole_lines()]
        self.archive.write_bytes(b"".join(parts[::-1] if theirs_first else parts))
        self.memory |= other.memory
