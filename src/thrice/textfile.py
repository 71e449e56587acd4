"""Decode files as people save them: with a BOM, CRLF, or UTF-16 from PowerShell."""

import codecs
from pathlib import Path

from thrice.errors import InputError

MAX_FILE_BYTES = 1024**3

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # Before UTF-16, whose BOM it begins with.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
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
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{name}, line {line}: not valid {encoding.upper()} text.", "Save the file as UTF-8."
        ) from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise InputError(f"{path} is larger than {limit // 1024**2} MiB.", "Split it into smaller files.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.", "Check the path and its permissions.") from None


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    return decode(read_bytes(path, limit), str(path))
