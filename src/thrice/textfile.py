"""Read and write files as people save them: with a BOM, CRLF, or UTF-16 from PowerShell."""

import codecs
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from thrice.errors import InputError

MAX_FILE_BYTES = 1024**3

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),  # Before UTF-16, whose BOM it begins with.
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


def encoding_of(data: bytes) -> str:
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return encoding
    # JSON and YAML begin with ASCII, so every other byte of BOM-less UTF-16 is zero.
    if len(data) >= 4 and data[0] and not data[1] and not data[3]:
        return "utf-16-le"
    if len(data) >= 4 and data[1] and not data[0] and not data[2]:
        return "utf-16-be"
    return "utf-8"


def decode(data: bytes, name: str) -> str:
    return _decode(data, name).replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes, name: str) -> str:
    encoding = encoding_of(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{name}, line {line}: not valid {encoding.upper()} text.", "Save the file as UTF-8."
        ) from None


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise InputError(f"{path} is larger than {limit // 1024**2} MiB.", "Split it into smaller files.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.", "Check the path and its permissions.") from None


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    return decode(read_bytes(path, limit), str(path))


def read_stdin() -> str:
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"Standard input is larger than {MAX_FILE_BYTES // 1024**2} MiB.", "Send it in parts.")
    return decode(data, "standard input")


def rewrite(path: Path, change: Callable[[str], str]) -> bool:
    """Change a file's text, keeping its encoding and BOM. True if it differs."""
    data = read_bytes(path) if path.exists() else b""
    encoding = encoding_of(data)
    bom = "\ufeff".encode(encoding)
    changed = bom * data.startswith(bom) + change(_decode(data, str(path))).encode(encoding)
    if changed == data:
        return False
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_bytes(path, changed)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.", "Check the path and its permissions.") from None
    return True


def replace_bytes(path: Path, data: bytes) -> None:
    """All or nothing, and through a symbolic link."""
    target = path.resolve()
    draft = Path(f"{target}.thrice-new")
    write_through(draft, "wb", data)
    if target.exists():
        shutil.copymode(target, draft)
    draft.replace(target)


def write_through(path: Path, mode: str, data: bytes) -> None:
    with path.open(mode) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
