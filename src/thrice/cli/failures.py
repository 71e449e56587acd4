"""One message and an exit code for every failure, never a traceback."""

import errno
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from thrice.errors import InputError, ThriceError

_OUTPUT_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF, errno.EROFS)
_FAR_DATE = re.compile(r"date value out of range|year -?[0-9]+ is out of range|year must be in")


@contextmanager
def reporting_failures() -> Iterator[None]:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()  # Left to the interpreter's exit, a failure would be a traceback.
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        _discard(sys.stdout)
        sys.exit(1)
    except Exception as error:
        if known := _explained(error):
            _show(str(known))
            sys.exit(known.exit_code)
        if os.environ.get("THRICE_DEBUG"):
            raise
        _show(f"Thrice has a bug: {error!r}. Please report it, with the output of a run with THRICE_DEBUG=1.")
        sys.exit(1)


def _explained(error: Exception) -> ThriceError | None:
    """What can go wrong almost anywhere, through no fault of Thrice's."""
    if isinstance(error, ThriceError):
        return error
    if isinstance(error, OSError) and error.filename:
        return InputError(f"Cannot use {error.filename}: {error.strerror}.", "Check the path and its permissions.")
    if isinstance(error, OSError) and error.errno in _OUTPUT_ERRORS:
        return InputError(f"Cannot write the output: {error.strerror}.", "Free some space, or send it elsewhere.")
    if isinstance(error, OverflowError | ValueError) and _FAR_DATE.match(str(error)):
        return InputError(
            "A date in the archive or the input is out of range: it is too close to year 1 or year 9999.",
            "Correct that date, or delete its record.",
        )
    if isinstance(error, MemoryError):
        return InputError("The memory ran out.", "Use a shorter `window`, or run `thrice compact`.")
    return None


def _show(message: str) -> None:
    from thrice.cli.console import Console

    with suppress(OSError):  # Then the exit code is all that can be said.
        Console().error(message)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            _discard(stream)


def _discard(stream: TextIO) -> None:
    """Or the interpreter would try again to write what is left, and change the exit code."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
