"""The archive as one file: locked while written, and safe against a crash in mid-write."""

from collections.abc import Callable
from pathlib import Path

from filelock import FileLock, Timeout

from thrice import textfile
from thrice.archive import lines
from thrice.archive.forgetting import may_hold_words
from thrice.archive.holdings import Holdings
from thrice.archive.merging import Archive
from thrice.errors import InputError

LOCK_WAIT_SECONDS = 60


def read_archive(path: Path, warn: Callable[[str], None]) -> list[lines.Entry]:
    """Read a file, or a folder of them such as a checkout of the data branch."""
    files = sorted(path.rglob("*.jsonl")) if path.is_dir() else [path] if path.exists() else []
    if not files:
        raise InputError(
            f"There is no archive at {path}.",
            "Make one with `thrice sync` or `thrice import`, or name yours with --archive.",
        )
    return [entry for file in files for entry in read_entries(textfile.read_bytes(file), str(file), warn)]


def read_entries(data: bytes, name: str, warn: Callable[[str], None]) -> list[lines.Entry]:
    contents = lines.read(data, name)
    if contents.torn:
        warn(f"The last line of {name} is cut short, and was left out.")
    return contents.entries


class FileStore:
    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path = path
        self._warn = warn
        self._read()

    def __str__(self) -> str:
        return str(self.path)

    @property
    def archive(self) -> Archive:
        return self._holdings.archive

    def save(self, archive: Archive, *, coverage_alone: bool = False) -> bool:
        """Add what the file lacks. True if it changed."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{self.path}.lock", timeout=LOCK_WAIT_SECONDS):
                if self._seen is None or self._seen != self._file_state():
                    self._read()
                return self._write(archive, coverage_alone)
        except Timeout:
            raise InputError(f"Another process is writing {self.path}.", "Run again when it has finished.") from None
        except OSError as error:
            raise InputError(
                f"Cannot write {self.path}: {error.strerror}.",
                "Free some space or mend the permissions, then run again; what was saved before is intact.",
            ) from None

    def _file_state(self) -> tuple[int, int, int] | None:
        if not self.path.exists():
            return None
        status = self.path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns

    def _read(self) -> None:
        self._seen = self._file_state()
        data = textfile.read_bytes(self.path) if self._seen else b""
        entries, self._torn = lines.read(data, str(self.path))
        if self._torn:
            self._warn(f"The last line of {self.path} is cut short. Saving sets it aside in {self.path}.torn.")
        self._holdings = Holdings({"": entries})
        is_utf8 = textfile.encoding_of(data) == "utf-8"
        self._can_append = is_utf8 and not self._torn and data[-1:] in (b"", b"\n")

    def _write(self, archive: Archive, coverage_alone: bool) -> bool:
        self._seen = None  # If the write fails, the holdings no longer describe the file.
        fresh, rewritten = self._holdings.take(archive, coverage_alone=coverage_alone)
        self._holdings.files[""] += fresh
        changed = bool(fresh or rewritten or self._torn)
        self._set_aside(archive)
        if rewritten or (changed and not self._can_append):
            textfile.replace_bytes(self.path, lines.join(self._holdings.files[""]))
            self._can_append = True
        elif changed or not self.path.exists():
            textfile.write_through(self.path, "ab", lines.join(fresh))
        self._seen = self._file_state()
        return changed

    def _set_aside(self, archive: Archive) -> None:
        path = Path(f"{self.path}.torn")
        held = path.read_bytes().splitlines() if path.exists() else []
        kept = [each for each in (*held, self._torn) if each and not may_hold_words(each, archive.forgotten)]
        if kept != held:
            textfile.replace_bytes(path, b"".join(each + b"\n" for each in kept))
        self._torn = None
